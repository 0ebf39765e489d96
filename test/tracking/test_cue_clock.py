"""Clock offsets, latency, low rates and resting controllers, through the router and without the network."""

import numpy as np
import pytest

from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.frames import CueState, stack_rows
from omniegocap_ros.tracking.recording import PoseStream, Recording
from omniegocap_ros.tracking.sample_router import SampleRouter

TIMES = np.arange(600) / 30
parametrize_modes = pytest.mark.parametrize("live", [False, True], ids=["offline", "live"])


def compute_head_positions(times, amplitude=1.0):
    return amplitude * np.c_[np.sin(0.9 * times), np.sin(1.4 * times), 0.02 * np.sin(11 * times)] + [0, 0, 1.6]


def compute_cue_positions(times, amplitude=1.0):
    return compute_head_positions(times, amplitude) + [0.3, 0, -0.5] + np.outer(np.sin(3 * times), [0, 0.03, 0])


def make_stream(role, positions, times=TIMES, offset_s=0.0, latency_s=0.0, frame_id=""):
    quaternions = np.tile([0, 0, 0, 1], (len(times), 1))
    return PoseStream("", Channel(role, frame_id), times + latency_s, np.c_[times + offset_s, positions, quaternions])


def make_streams(roles=(Role.LEFT_WRIST,), amplitude=1.0, times=TIMES, **timing):
    """An `amplitude` of 0.01 is a wearer who stands, whose motion gives no evidence."""
    cues = [make_stream(role, compute_cue_positions(times, amplitude), times, **timing) for role in roles]
    return [*cues, make_stream(Role.HEAD, compute_head_positions(TIMES, amplitude))]


def track_streams(streams, live=False, **settings):
    """Return the rows and the router."""
    recording = Recording(streams)
    if not live:
        tracking = OfflinePipeline(recording, Settings(**settings)).track_recording()
        return tracking.rows, tracking.router
    router = SampleRouter(Settings(**settings))
    return stack_rows(row for event in recording.iterate_events() for row in router.add_pose(*event)), router


def get_status(router):
    return router.get_cue_status(router.resampler.counters)


def find_seen_rows(rows, role=Role.LEFT_WRIST):
    return rows["cues"]["state"][:, role] != CueState.UNSEEN


def compute_errors(rows, role=Role.LEFT_WRIST, amplitude=1.0):
    return np.linalg.norm(rows["cues"]["pose"][:, role, :3] - compute_cue_positions(rows["stamp"], amplitude), axis=1)


@parametrize_modes
def test_synchronized_cue_is_unchanged_and_needs_no_second_pass(live):
    rows, router = track_streams(make_streams(), live)
    assert compute_errors(rows).max() < 1e-6
    assert np.ptp(rows["cues"]["spread"][:, Role.LEFT_WRIST]) < 1e-6
    assert get_status(router).is_ok
    assert router.create_second_pass_router() is None


@parametrize_modes
@pytest.mark.parametrize("offset_s", [-900.0, -0.8, -0.3, 0.3, 2.0, 1.7e9])
def test_offset_is_corrected_and_never_used_uncorrected(offset_s, live):
    rows, router = track_streams(make_streams(offset_s=offset_s), live)
    seen = find_seen_rows(rows)
    assert seen[300 if live else 10 :].all()
    assert compute_errors(rows)[10:][seen[10:]].max() < 0.05
    assert get_status(router).code is StatusCode.CUE_CLOCK_OFFSET
    assert "corrected" in get_status(router).message


def test_ankle_shares_the_evidence_of_a_wrist_with_the_same_lead():
    rows, _ = track_streams(make_streams((Role.LEFT_WRIST, Role.LEFT_ANKLE), offset_s=-0.3))
    assert compute_errors(rows, Role.LEFT_ANKLE)[10:].max() < 0.05


def test_clock_step_gives_two_offsets():
    rows, _ = track_streams(make_streams(offset_s=np.where(TIMES < 10, 0.6, -0.5)))
    errors = compute_errors(rows)
    assert errors[10:270].max() < 0.05
    assert errors[360:].max() < 0.05


@pytest.mark.parametrize(
    ("role", "amplitude", "latency_s"),
    [(Role.LEFT_WRIST, 1, 0.3), (Role.LEFT_WRIST, 1, 0.8), (Role.LEFT_WRIST, 0.01, 0.3), (Role.LEFT_ANKLE, 1, 0.3)],
)
def test_late_cue_is_used_offline(role, amplitude, latency_s):
    rows, _ = track_streams(make_streams((role,), amplitude, latency_s=latency_s))
    assert compute_errors(rows, role, amplitude)[30:-30].max() < 0.05


@pytest.mark.parametrize(("live", "latency_s"), [(False, 0.3), (True, -0.25)], ids=["late hand", "late head"])
def test_head_relative_hand_is_used_despite_unequal_latency(live, latency_s):
    positions = compute_cue_positions(TIMES) - compute_head_positions(TIMES)
    hand = make_stream(Role.LEFT_WRIST, positions, latency_s=latency_s, frame_id="head")
    rows, router = track_streams([hand, *make_streams(roles=())], live, hand_frame="head")
    assert compute_errors(rows)[10:-10].max() < 0.01
    assert "used as stamped" in get_status(router).message


def test_late_hand_is_reported_live():
    rows, router = track_streams(make_streams(latency_s=0.3), live=True)
    assert not find_seen_rows(rows)[20:].any()
    assert get_status(router).code is StatusCode.CUE_LATE


@parametrize_modes
def test_unexplained_lead_makes_the_hand_unseen_until_the_offset_is_set(live):
    streams = make_streams(amplitude=0.01, offset_s=0.8)
    rows, router = track_streams(streams, live)
    assert not find_seen_rows(rows).any()
    assert "hand_clock_offset to 0.8" in get_status(router).message

    rows, router = track_streams(streams, live, hand_clock_offset=0.8)
    assert compute_errors(rows, amplitude=0.01).max() < 1e-6
    assert get_status(router).is_ok


def test_spread_covers_a_small_unexplained_lead():
    rows, _ = track_streams(make_streams(amplitude=0.01, offset_s=0.1), live=True)
    assert (rows["cues"]["spread"][10:, Role.LEFT_WRIST] > 0.1).all()


@pytest.mark.parametrize("offset_s", [-0.1, 0.0, 0.1])
def test_radius_margin_covers_the_wrist_motion_during_an_unexplained_lead(offset_s):
    positions = [0.3, 0, 1.1] + np.outer(np.sin(6 * TIMES), [0, 0.3, 0])
    hand = make_stream(Role.LEFT_WRIST, positions, offset_s=offset_s)
    rows, router = track_streams([hand, *make_streams(roles=(), amplitude=0.01)], live=True)
    errors = np.linalg.norm(rows["cues"]["pose"][30:, Role.LEFT_WRIST, :3] - positions[30:], axis=1)
    margin_m = router.get_clock_margins()[Role.LEFT_WRIST]
    assert (margin_m > 0) == (offset_s != 0)
    if offset_s > 0:
        assert errors.max() < margin_m < 2 * errors.max()


def test_offset_in_stamp_order_is_not_used_uncorrected():
    rows, router = track_streams(make_streams(offset_s=0.5, latency_s=0.5))
    assert (compute_errors(rows)[20:][find_seen_rows(rows)[20:]] < 0.05).all()
    assert get_status(router).code is StatusCode.CUE_CLOCK_OFFSET


def test_head_gap_is_not_a_lead():
    hand, _ = make_streams()
    times = TIMES[(TIMES < 0.1) | (TIMES > 0.9)]
    rows, router = track_streams([hand, make_stream(Role.HEAD, compute_head_positions(times), times)], live=True)
    assert find_seen_rows(rows).all()
    assert not router.resampler.counters.get_drop_counts()


@parametrize_modes
def test_5_hz_hand_is_seen_in_every_row(live):
    times = TIMES[::6] + np.random.default_rng(0).uniform(0, 0.04, 100)
    rows, router = track_streams(make_streams(times=times), live)
    assert find_seen_rows(rows)[2:].all()
    assert get_status(router).is_ok


def test_dropouts_do_not_extend_the_timeout():
    rows, _ = track_streams(make_streams(times=TIMES[np.arange(600) % 30 < 21]), live=True)
    assert np.array_equal(find_seen_rows(rows), np.arange(600) % 30 < 25)


@pytest.mark.parametrize("keep_repeats", [False, True])
def test_resting_controller_is_unseen_until_it_moves(keep_repeats):
    motion_times = TIMES - (TIMES - 1).clip(0, 17)
    positions = compute_cue_positions(motion_times, 0.2) + np.random.default_rng(0).normal(0, 3e-4, (600, 3))
    streams = [make_stream(Role.LEFT_WRIST, positions), *make_streams(roles=(), amplitude=0.01)]
    rows, router = track_streams(streams, live=True, keep_repeats=keep_repeats)
    seen = find_seen_rows(rows)
    assert seen[:150].all() and seen[570:].all()
    assert (seen[225:540] == keep_repeats).all()
    assert ("not in a hand" in get_status(router).message) != keep_repeats


@pytest.mark.parametrize(("amplitude", "expected_text"), [(0.0, "positional tracking"), (1.0, "check units")])
def test_out_of_reach_message_names_units_only_if_the_head_moves(amplitude, expected_text):
    hand = make_stream(Role.LEFT_WRIST, compute_cue_positions(TIMES) + [5, 0, 0])
    head = make_stream(Role.HEAD, compute_head_positions(TIMES, amplitude))
    head.samples[:, 6] = 0.1 * np.sin(TIMES)
    _, router = track_streams([hand, head])
    assert expected_text in get_status(router).message
