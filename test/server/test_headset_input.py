import json

import numpy as np
import pytest

from omniegocap_ros.server.access import MAX_MESSAGE_BURST_COUNT, MAX_MESSAGE_RATE_HZ, RateLimiter
from omniegocap_ros.server.headset_input import HeadsetInput, PageState
from omniegocap_ros.server.page_clock import MAX_SLEW_PER_EXCHANGE_S, PageClock
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.drop_statistics import MAX_HEAD_GAP_S
from server_support import StoringListener

OFFSET_S = 1000.0  # the server's time minus the page's
POSE = [0, 1.6, 0, 0, 0, 0, 1]


class Client:
    def __init__(self, headset_input, page_id="first"):
        self.input = headset_input
        self.page = PageState(RateLimiter(OFFSET_S))
        self.send_message({"type": "pong", "server_time": OFFSET_S, "page_time": 0})
        self.is_accepted = self.send_message({"type": "start", "page_id": page_id})

    def send_message(self, message, page_time=0.0):
        text = json.dumps(message) if isinstance(message, dict) else message
        return self.input.handle_text(self.page, text, OFFSET_S + page_time)

    def send_frame(self, time, delay_s=0.0, **fields):
        self.send_message({"type": "frame", "time": time, "head": POSE} | fields, time + delay_s)


@pytest.fixture
def listener():
    return StoringListener()


@pytest.fixture
def client(listener):
    return Client(HeadsetInput([listener]))


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[" * 10_000,
        b"{}",
        {"type": "unknown"},
        {"type": "loss", "reason": "unknown"},
        {"type": "frame", "time": 1},
        {"type": "frame", "time": "1", "head": POSE},
        {"type": "frame", "time": 1, "head": POSE[:6]},
        {"type": "frame", "time": 1, "head": [float("nan"), *POSE[1:]]},
        {"type": "frame", "time": 1, "head": [1e9, *POSE[1:]]},
        {"type": "frame", "time": 1, "head": [0] * 7},
        {"type": "frame", "time": 1, "head": POSE, "left": {"joints": [POSE] * 24}},
        {"type": "frame", "time": 1, "head": POSE, "left": {"grip": [1] * 7}},
        {"type": "frame", "time": 1, "head": POSE, "right": {"axes": [0, 0, 2, 0]}},
    ],
    ids=lambda message: str(message)[-40:],
)
def test_malformed_message_is_dropped_and_counted(client, listener, message):
    client.send_message(message, page_time=1)
    client.send_frame(2)
    assert client.input.drop_counts == {"malformed": 1}
    assert [sample.stamp for sample in listener.samples] == [OFFSET_S + 2]


def test_size_and_rate_are_limited(client, listener):
    client.send_frame(0.5, padding="x" * 20_000)
    for index in range(1000):
        client.send_frame(2 + index / 1000)
    assert client.input.drop_counts["too large"] == 1
    assert len(listener.samples) == pytest.approx(MAX_MESSAGE_BURST_COUNT + MAX_MESSAGE_RATE_HZ, abs=2)
    assert client.input.drop_counts["over the rate limit"] == 1000 - len(listener.samples)


def test_stamps_keep_the_delay_and_late_or_future_frames_are_reported(client, listener):
    client.send_frame(1, delay_s=0.04)
    assert client.input.status.is_ok
    assert client.input.delay_s == pytest.approx(0.04)
    client.send_frame(1.1, delay_s=0.3)
    assert client.input.status.code is StatusCode.SAMPLES_DELAYED
    client.send_frame(1.2, delay_s=2)
    client.send_frame(1.05)
    client.send_frame(9, delay_s=-5)
    assert [sample.stamp for sample in listener.samples] == [OFFSET_S + 1, OFFSET_S + 1.1]
    assert client.input.drop_counts == {"too late": 1, "out of order or in the future": 2}


def test_silence_is_lost_tracking(client):
    client.send_frame(1)
    client.input.check_timeout(OFFSET_S + 1.1)
    assert client.input.status.is_ok
    client.input.check_timeout(OFFSET_S + 1.2)
    assert client.input.status.code is StatusCode.HEAD_TIMEOUT


@pytest.mark.parametrize("reason", ["hidden", "blurred", "emulated", "recentered"])
def test_momentary_loss_leaves_a_gap_that_starts_a_segment(client, listener, reason):
    client.send_frame(1)
    client.send_message({"type": "loss", "reason": reason}, page_time=1)
    assert client.input.status.code is StatusCode.HEAD_TIMEOUT
    for time in np.arange(1.01, 1.5, 0.01).tolist():
        client.send_frame(time)
    assert MAX_HEAD_GAP_S < listener.samples[1].stamp - listener.samples[0].stamp < 0.35
    assert client.input.status.is_ok


def test_second_wearer_is_refused_until_the_first_leaves(client, listener):
    second_client = Client(client.input, "second")
    assert not second_client.is_accepted
    second_client.send_frame(1)
    second_client.send_message({"type": "stop"})
    assert client.input.drop_counts == {"not from the wearer": 2}

    reconnected_client = Client(client.input, "first")
    client.input.remove_page(client.page)
    reconnected_client.send_frame(2)
    assert (len(listener.samples), listener.wearer_change_count) == (1, 0)

    client.input.remove_page(reconnected_client.page)
    assert Client(client.input, "second").is_accepted
    assert listener.wearer_change_count == 1


@pytest.mark.parametrize(("tip_distance_m", "expected_trigger"), [(0.01, 1), (0.05, 0)])
def test_pinch_is_the_trigger_of_a_tracked_hand(client, listener, tip_distance_m, expected_trigger):
    joints = [POSE] * 9 + [[tip_distance_m, *POSE[1:]]] + [POSE] * 15
    client.send_frame(1, left={"joints": joints})
    assert listener.samples[0].controls.left.trigger == expected_trigger


def test_clock_follows_drift_smoothly_through_network_jitter():
    rng = np.random.default_rng(0)
    clock = PageClock()
    errors_s = []
    offsets_s = []
    for sent_time in np.arange(0, 600, 0.25):
        offset_s = OFFSET_S + 1e-4 * sent_time
        outbound_s, return_s = 0.002 + rng.exponential([0.005, 0.03])
        page_time = sent_time + outbound_s - offset_s
        assert not clock.add_exchange(sent_time, page_time, sent_time + outbound_s + return_s, sent_time > 5)
        offsets_s.append(clock.offset_s)
        errors_s.append(clock.offset_s - offset_s)
    assert np.abs(errors_s[20:]).max() < 0.01
    assert np.abs(np.diff(offsets_s[21:])).max() <= MAX_SLEW_PER_EXCHANGE_S + 1e-9


def test_suspended_page_clock_interrupts_tracking_and_is_corrected(client, listener):
    client.send_frame(1)
    client.send_message({"type": "pong", "server_time": OFFSET_S + 1.1, "page_time": 0.2}, page_time=1.1)
    assert "clock" in client.input.status.message
    client.send_frame(0.6, delay_s=0.9)
    assert listener.samples[-1].stamp == pytest.approx(OFFSET_S + 1.5)
