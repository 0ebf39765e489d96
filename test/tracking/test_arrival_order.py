"""Hand clock offsets in recordings that have no arrival times."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter1d

from omniegocap_ros import api
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.arrival_order import prepare_replay
from omniegocap_ros.tracking.frames import CueState, stack_rows
from omniegocap_ros.tracking.sample_router import SampleRouter
from support import get_shared_path

TIMES = np.arange(900) / 30


def generate_noise(seed, sigma_frames):
    noise = gaussian_filter1d(np.random.default_rng(seed).normal(size=(len(TIMES), 3)), sigma_frames, axis=0)
    return noise / noise.std()


ARM_MOTION = 0.06 * generate_noise(0, 4)
WRIST_POSITIONS = ARM_MOTION + [0.3, 0.2, 1.1]


def make_recording(offset_s, recoil_ratio=0.1):
    """The head moves against the arm by `recoil_ratio`, in addition to its own sway."""
    head_positions = [0, 0, 1.6] - recoil_ratio * ARM_MOTION + 0.005 * generate_noise(1, 6)
    head = np.c_[TIMES, head_positions, np.tile([0, 0, 0, 1], (len(TIMES), 1))]
    return api.from_arrays(head, left_wrist=np.c_[TIMES + offset_s, WRIST_POSITIONS])


def track_wrist(recording, **settings):
    """Return the left wrist's resampled cues, and their status."""
    tracking = OfflinePipeline(recording, api.Settings(**settings)).track_recording()
    return tracking.rows["cues"][:, 0], tracking.router.get_cue_status(tracking.router.resampler.counters)


def compute_max_error(cues):
    return np.linalg.norm(cues["pose"][:, :3] - WRIST_POSITIONS, axis=1)[5:-70].max()


@pytest.mark.parametrize("offset_s", [-2.0, -0.1, 0.25, 2.0])
def test_offset_is_estimated_and_corrected(offset_s):
    cues, status = track_wrist(make_recording(offset_s))
    assert compute_max_error(cues) < 0.02
    assert status.code is StatusCode.CUE_CLOCK_OFFSET
    assert f"corrected for a clock offset of {offset_s:+.2f} s" in status.message


def test_offset_with_a_small_lead_is_corrected():
    wrist, head = make_recording(0.12).streams
    cues, _ = track_wrist(replace(make_recording(0.0), streams=[wrist._replace(arrival=TIMES), head]))
    assert compute_max_error(cues) < 0.02


def test_offset_is_corrected_in_a_table_whose_rows_share_one_stamp():
    wrist, head = make_recording(0.0).streams
    row_indices = np.arange(len(TIMES), dtype=float)
    wrist = wrist._replace(arrival=row_indices[9:], samples=np.c_[TIMES[9:], wrist.samples[:-9, 1:]])
    cues, _ = track_wrist(replace(make_recording(0.0), streams=[wrist, head._replace(arrival=row_indices)]))
    assert compute_max_error(cues) < 0.02


@pytest.mark.parametrize("offset_s", [-1000.0, 2.0, 1.7e9])
def test_configured_offset_of_any_size_keeps_the_hand(offset_s):
    cues, status = track_wrist(make_recording(offset_s), hand_clock_offset=offset_s)
    assert compute_max_error(cues) < 1e-3
    assert status.is_ok


def test_configured_offset_of_zero_disables_the_estimate():
    cues, status = track_wrist(make_recording(0.3), hand_clock_offset=0)
    assert compute_max_error(cues) > 0.1
    assert status.is_ok


@pytest.mark.parametrize("recoil_ratio", [0.0, 0.1])
def test_synchronized_hand_is_unchanged(recoil_ratio):
    cues, status = track_wrist(make_recording(0.0, recoil_ratio))
    assert compute_max_error(cues) < 1e-6
    assert status.is_ok


def test_hand_is_unseen_if_several_offsets_fit():
    recording = make_recording(0.4)
    for stream in recording.streams:
        period = stream.samples[:22, 1:4]
        stream.samples[:, 1:4] = np.resize(np.r_[period, period[::-1]], (len(TIMES), 3))
    cues, status = track_wrist(recording)
    assert (cues["state"] == CueState.UNSEEN).all()
    assert "treated as unseen" in status.message


def test_live_playback_applies_the_estimate():
    recording = make_recording(0.3)
    streams = [
        stream._replace(arrival=stream.arrival[:450], samples=stream.samples[:450]) for stream in recording.streams
    ]
    motion = api.reconstruct(replace(recording, streams=streams), floor=0, live=True)
    assert np.linalg.norm(motion.joints[-100:, 20] - WRIST_POSITIONS[350:450], axis=1).mean() < 0.06
    assert any("corrected for a clock offset" in note for note in motion.notes)


@pytest.mark.parametrize("applies_offsets", [False, True])
def test_replay_gives_the_nodes_the_offset_as_a_parameter_and_as_a_lead(applies_offsets):
    recording, offsets_s = prepare_replay(make_recording(0.25), api.Settings())
    assert offsets_s == {"hand_clock_offset": pytest.approx(0.25, abs=0.02)}
    assert "+0.25 s" in recording.notes[-1]
    router = SampleRouter(api.Settings(**offsets_s) if applies_offsets else api.Settings())
    cues = stack_rows(row for event in recording.iterate_events() for row in router.add_pose(*event))["cues"][:, 0]
    is_seen = cues["state"][30:-30] != CueState.UNSEEN
    errors = np.linalg.norm(cues["pose"][:, :3] - WRIST_POSITIONS, axis=1)[30:-30]
    assert (errors[is_seen] < 0.06).all()
    assert is_seen.all() or not applies_offsets


@pytest.mark.parametrize(("offset_s", "latency_s"), [(0.1, 0.0), (-0.1, 0.0), (0.0, 0.1)])
def test_small_lead_of_a_stream_is_resolved_into_an_offset_or_latency(offset_s, latency_s):
    wrist, head = make_recording(offset_s).streams
    is_seen = (TIMES < 1) | (TIMES > 10)
    wrist = wrist._replace(arrival=TIMES[is_seen] + latency_s, samples=wrist.samples[is_seen])
    router = SampleRouter(api.Settings())
    for event in replace(make_recording(0.0), streams=[wrist, head]).iterate_events():
        router.add_pose(*event)
    assert router.resampler.cue_buffers[0].clock.offset_s == pytest.approx(offset_s, abs=0.02)
    assert not any(router.get_clock_margins())


def read_real_controllers(offset_s, **settings):
    """Return the rhythm game, with the controllers' poses delayed by `offset_s`, which is at most 0.3."""
    path = get_shared_path("recordings/vr-play/unity-controllers.csv")
    recording = api.read_source(path, api.Settings(device="unity", floor=0, **settings))
    for stream in recording.streams[:2]:
        stream.samples[27:, 1:] = stream.samples[27 - round(90 * offset_s) :][: len(stream.samples) - 27, 1:]
    return recording


@pytest.mark.parametrize(
    ("offset_s", "interval", "expected_text"),
    [(0.0, {}, ""), (0.0, {"start": 60, "end": 75}, ""), (0.1, {}, "weakly suggests"), (0.3, {}, "corrected")],
)
def test_offset_of_real_controllers_is_reported_only_if_present(offset_s, interval, expected_text):
    _, status = track_wrist(read_real_controllers(offset_s, **interval), device="unity")
    assert status.is_ok == (offset_s == 0)
    assert expected_text in status.message


@pytest.mark.parametrize("live", [False, True])
def test_suspected_offset_enlarges_the_radii_and_does_not_move_the_wrists(live):
    recording = read_real_controllers(0.1, end=15)
    settings = {"device": "unity", "floor": 0, "live": live}
    motion = api.reconstruct(recording, **settings)
    expected = api.reconstruct(recording, hand_clock_offset=0, **settings)
    assert any("weakly suggests a clock offset" in note for note in motion.notes)
    np.testing.assert_allclose(motion.joints, expected.joints, atol=1e-3)
    assert np.median((motion.radius95 - expected.radius95)[:, 20:22]) > 0.3
