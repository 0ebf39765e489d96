import msgspec
import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.benchmark.output_delay import estimate_delay, measure_output_delay
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.server.body_stream import BodyStream
from omniegocap_ros.server.protocol import Frame
from omniegocap_ros.server.samples import convert_frame
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M
from omniegocap_ros.simulation.webxr_frames import iterate_frame_messages
from omniegocap_ros.status import OK_STATUS
from server_support import StoringListener, make_reach_samples
from support import compute_distance, make_sample_arrays, reconstruct_arrays

both_pipelines = pytest.mark.parametrize("live", [False, True])


@pytest.fixture(scope="module")
def samples():
    return make_sample_arrays(10, head_rate=90, hand_rate=90)


def select_rows(rows, stamps):
    return rows[np.searchsorted(rows[:, 0], stamps - 1e-4).clip(max=len(rows) - 1)]


def compute_jerk(joints):
    return np.linalg.norm(np.diff(joints, 3, axis=0), axis=-1).mean()


@both_pipelines
def test_bodies_follow_every_sample_and_agree_with_the_steps(samples, live):
    steps = reconstruct_arrays(samples, live=live)
    motion = reconstruct_arrays(samples, live=live, output_rate=90)
    assert (steps.frame_rate, motion.frame_rate) == (30, 90)
    assert np.allclose(motion.stamps[::3], steps.stamps, rtol=0, atol=1e-6)
    assert motion.summary.body_duration_s == pytest.approx(steps.summary.body_duration_s, abs=1 / 30)

    assert compute_distance(motion.joints[:, sk.HEAD], motion.head_position).max() < 1e-3
    assert compute_distance(motion.head_position[::3], steps.head_position).max() < 1e-3
    assert np.allclose(motion.rotations[::3, sk.HEAD], steps.rotations[:, sk.HEAD], atol=0.1)
    is_seen = np.convolve(motion.observed[:, 1], np.ones(31), "same") == 31
    wrist_samples = select_rows(samples["right_wrist"], motion.stamps[is_seen])
    assert np.median(compute_distance(motion.joints[is_seen, sk.WRISTS[1]], wrist_samples[:, 1:4])) < 0.005

    distances = compute_distance(motion.joints[::3], steps.joints)
    assert distances.mean() < (0.015 if live else 1e-4)
    assert (motion.radius95[::3] >= steps.radius95 + distances - 0.002).mean() > 0.999
    assert compute_jerk(motion.joints[1::3]) < 1.3 * compute_jerk(steps.joints)
    bones = motion.joints - motion.joints[:, sk.PARENT_OR_SELF]
    expected_lengths = np.linalg.norm(motion.body.compute_offsets(motion.open_betas), axis=-1)
    assert np.allclose(np.linalg.norm(bones, axis=-1), expected_lengths, atol=1e-4)


def test_each_live_sample_returns_its_own_body(samples):
    live = api.Live(floor=FLOOR_Z_M, output_rate=90)
    results = [live.head(row[0], row[1:]) for row in samples["head"][:450]]
    for [motion], row in zip(results[-90:], samples["head"][360:450], strict=True):
        assert motion.stamps[0] == pytest.approx(row[0], abs=1e-6)


@both_pipelines
def test_no_body_spans_a_gap_a_jump_or_a_clock_reset(samples, live):
    head = samples["head"][:700].copy()
    head[302:, 1] += 3  # between two steps
    head[400:, 0] += 2.005
    head[550:, 0] -= 5
    steps = reconstruct_arrays({"head": head}, live=live)
    motion = reconstruct_arrays({"head": head}, live=live, output_rate=72)
    assert motion.frame_rate == 72
    assert len(motion.split_segments()) == 3
    for part, step_part in zip(motion.split_segments(), steps.split_segments(), strict=True):
        assert np.allclose(np.diff(part.stamps), 1 / 72)
        assert np.allclose(part.stamps[[0, -1]], step_part.stamps[[0, -1]], rtol=0, atol=1 / 30)
        indices = np.searchsorted(step_part.stamps, part.stamps + 1e-4) - 1
        assert compute_distance(part.joints, step_part.joints[indices]).max() < 0.25


def test_serve_emits_the_output_rate():
    listener = StoringListener()
    stream = BodyStream(api.Settings(output_rate=60), [listener])
    stream.on_input_status(OK_STATUS)
    for frame in iterate_frame_messages(make_reach_samples("openxr"), as_hands=True):
        stream.on_sample(convert_frame(msgspec.convert(frame, Frame), frame["time"]))
    assert np.allclose(np.diff(api.Motion.concatenate(listener.motions).stamps), 1 / 60)


def test_files_state_the_rate(samples, tmp_path):
    motion = reconstruct_arrays({"head": samples["head"][:300]}, output_rate=60)
    api.save(motion, tmp_path / "motion.npz")
    api.save(motion, tmp_path / "motion.bvh")
    assert np.load(tmp_path / "motion.npz")["mocap_frame_rate"] == 60
    assert api.load(tmp_path / "motion.npz").frame_rate == 60
    assert "Frame Time: 0.016666667" in (tmp_path / "motion.bvh").read_text()


def test_cross_correlation_recovers_a_known_delay():
    times = np.arange(4000) / 1000
    assert estimate_delay(np.sin(5 * times), np.sin(5 * (times - 0.023))) == pytest.approx(0.023)


def test_tracked_joints_are_delayed_by_half_an_output_interval():
    delays_ms = measure_output_delay()
    for name in ("the head", "a tracked wrist"):
        for rate_hz in (30, 90):
            assert delays_ms[f"Delay of {name} at `output_rate` {rate_hz}, ms"] == pytest.approx(500 / rate_hz, abs=3)
