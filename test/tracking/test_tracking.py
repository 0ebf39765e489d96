"""Reconstruction from faulty samples, arbitrary rates and arbitrary coordinate frames."""

import re

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, START_STAMP_S
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.recording import PoseStream, Recording
from support import compute_distance, make_sample_arrays, make_yaw_rotation, reconstruct_arrays, transform_samples

parametrize_modes = pytest.mark.parametrize("live", [False, True], ids=["offline", "live"])
# Each function corrupts `rows`, given the `last` valid row before them.
FAULTS = {
    "zeros": lambda rows, last: rows * [1, *[0] * 7],
    "nan": lambda rows, last: rows * [1, np.nan, *[1] * 6],
    "huge": lambda rows, last: rows + [0, 4e27, *[0] * 6],
    "frozen": lambda rows, last: np.c_[rows[:, 0], np.tile(last[1:], (len(rows), 1))],
    "out of order": lambda rows, last: rows - [0.3, *[0] * 7],
    "out of reach": lambda rows, last: rows + [0, 3, *[0] * 6],
}


def inject_faults(samples, faults_by_name):
    """Return `samples` with the faults injected, and with the same samples deleted. A fault is (name, start, count)."""
    corrupted = {name: rows.copy() for name, rows in samples.items()}
    missing = {}
    for name, rows in samples.items():
        is_valid = np.ones(len(rows), bool)
        for fault, start, count in faults_by_name.get(name, ()):
            indices = slice(start, start + count)
            corrupted[name][indices] = FAULTS[fault](rows[indices], rows[start - 1])
            is_valid[indices] = False
        missing[name] = rows[is_valid]
    return corrupted, missing


@pytest.mark.parametrize("fault", FAULTS)
def test_faulty_cue_samples_are_dropped(fault):
    samples = make_sample_arrays(10)
    start = samples["right_wrist"][:, 0].searchsorted(START_STAMP_S + 8.4)
    corrupted, missing = (
        reconstruct_arrays(arrays) for arrays in inject_faults(samples, {"right_wrist": [(fault, start, 8)]})
    )
    assert not corrupted.observed[258, 1] and corrupted.observed[250, 1]
    assert compute_distance(corrupted.joints, missing.joints).max() < 1e-6
    assert "8 right_wrist" in " ".join(corrupted.notes)


@parametrize_modes
def test_combined_faults_are_equivalent_to_missing_samples(live):
    head = [(fault, 100 + 90 * i, 1 if fault == "out of reach" else 4) for i, fault in enumerate(FAULTS)]
    faults_by_name = {"head": head, "right_wrist": [(fault, 20 + 20 * i, 6) for i, fault in enumerate(FAULTS)]}
    corrupted, missing = (
        reconstruct_arrays(samples, live=live) for samples in inject_faults(make_sample_arrays(), faults_by_name)
    )
    assert np.array_equal(corrupted.stamps, missing.stamps)
    assert compute_distance(corrupted.joints, missing.joints).mean() < 1e-3
    assert "12 head invalid" in " ".join(corrupted.notes)


@pytest.mark.parametrize(("head_rate", "hand_rate"), [(10, 10), (1000, 70), (47, 200)])
def test_output_is_independent_of_input_rates(motion, head_rate, hand_rate):
    result = reconstruct_arrays(make_sample_arrays(head_rate=head_rate, hand_rate=hand_rate))
    assert np.allclose(np.diff(result.stamps), 1 / 30)
    assert compute_distance(result.joints[:410], motion.joints[:410]).mean() < 0.02


@parametrize_modes
def test_horizontal_world_jump_transforms_the_body_rigidly(live):
    samples = make_sample_arrays(10)
    rotation = make_yaw_rotation(0.5)
    translation = [1.0, -0.6, 0]
    transformed = transform_samples(samples, rotation, translation)
    jumped = {
        name: np.where(rows[:, :1] < START_STAMP_S + 8.01, rows, transformed[name]) for name, rows in samples.items()
    }
    result = reconstruct_arrays(jumped, live=live)
    baseline = reconstruct_arrays(samples, live=live)
    assert not result.segment.any()
    assert (
        compute_distance(result.joints[241:], baseline.joints[241:] @ rotation.as_matrix().T + translation)
        .mean(1)
        .max()
        < 0.02
    )


@parametrize_modes
def test_vertical_world_jump_moves_the_head_but_not_the_floor(live):
    head = make_sample_arrays(3)["head"]
    baseline = reconstruct_arrays({"head": head}, live=live)
    head[head[:, 0] > START_STAMP_S + 1.01, 3] += 0.12
    result = reconstruct_arrays({"head": head}, live=live)
    assert np.array_equal(result.stamps, baseline.stamps) and not result.segment.any()
    offsets = result.joints[:, sk.HEAD] - baseline.joints[:, sk.HEAD]
    assert np.allclose(offsets[:30], 0, atol=0.01)
    assert np.allclose(offsets[31:], [0, 0, 0.12], atol=0.01)
    assert result.floor == FLOOR_Z_M


def test_clock_reset_starts_a_new_segment():
    samples = make_sample_arrays(3)
    live = api.Live(floor=FLOOR_Z_M)
    passes = [
        api.Motion.concatenate([frame for row in samples["head"] for frame in live.head(row[0], row[1:])])
        for _ in range(2)
    ]
    assert np.allclose(passes[0].stamps, passes[1].stamps)
    assert (passes[1].segment == 1).all()
    assert compute_distance(passes[0].joints, passes[1].joints).mean() < 0.03


def make_head_relative_streams(samples, frame):
    streams = []
    for role in (Role.LEFT_WRIST, Role.RIGHT_WRIST):
        name = sk.CUE_NAMES[role]
        rows = samples[name]
        head = samples["head"][samples["head"][:, 0].searchsorted(rows[:, 0] - 1e-6)]
        inverse_head_rotation = Rotation.from_quat(head[:, 4:]).inv()
        local = np.c_[
            inverse_head_rotation.apply(rows[:, 1:4] - head[:, 1:4]),
            (inverse_head_rotation * Rotation.from_quat(rows[:, 4:])).as_quat(),
        ]
        streams.append(PoseStream.from_ordered_samples(name, Channel(role, frame), np.c_[rows[:, 0], local]))
    return streams


@pytest.mark.parametrize(("frame", "settings"), [("visor", {}), ("left_wrist", {"hand_frame": "head"}), ("lens", {})])
def test_head_relative_hands_match_world_frame_hands(motion, frame, settings):
    samples = make_sample_arrays()
    streams = [
        *make_head_relative_streams(samples, frame),
        PoseStream.from_ordered_samples("", Channel(Role.HEAD, "odom", "visor"), samples["head"]),
    ]
    if frame == "lens":
        for stream in streams[:2]:
            stream.samples[:, 1] -= 0.1
        mount = np.array([[0, 0.1, 0, 0, 0, 0, 0, 1]])
        streams.append(PoseStream.from_ordered_samples("", Channel(Role.TF_STATIC, "visor", "lens"), mount))
    result = api.reconstruct(Recording(streams), floor=FLOOR_Z_M, **settings)
    assert compute_distance(result.joints, motion.joints).max() < 1e-3


def test_unresolved_frame_is_reported():
    samples = make_sample_arrays(4)
    streams = [
        *make_head_relative_streams(samples, "lens"),
        PoseStream.from_ordered_samples("", Channel(Role.HEAD, "odom"), samples["head"]),
    ]
    result = api.reconstruct(Recording(streams), floor=FLOOR_Z_M)
    assert not result.observed.any()
    assert "TF has no transform from 'lens' to 'odom'." in result.notes


def test_tf_input_matches_topic_input(motion):
    streams = [
        PoseStream.from_ordered_samples("", Channel(Role.TF, "odom", name), rows)
        for name, rows in make_sample_arrays().items()
    ]
    topics = {"head_topic": "tf:head", "left_topic": "tf:left_wrist", "right_topic": "tf:right_wrist"}
    result = api.reconstruct(Recording(streams), floor=FLOOR_Z_M, **topics)
    assert compute_distance(result.joints[30:], motion.joints[30:]).max() < 0.005


def test_ankle_joint_follows_ankle_cue(motion):
    ankle = motion.joints[:, sk.ANKLES[0]] + 0.1 * motion.rotations[:, sk.PELVIS, :, 1] + [0, 0, 0.02]
    result = reconstruct_arrays(make_sample_arrays() | {"left_ankle": np.c_[motion.stamps, ankle]})
    assert np.median(compute_distance(result.joints[:, sk.ANKLES[0]], ankle)) < 0.03


def scale_positions(samples, factor):
    return {name: rows * [1, *[factor] * 3, 1, 1, 1, 1] for name, rows in samples.items()}


def test_centimetre_input_matches_metre_input(motion):
    assert (
        compute_distance(
            reconstruct_arrays(scale_positions(make_sample_arrays(), 100), units="cm").joints, motion.joints
        ).max()
        < 1e-3
    )


def make_rotated_head_samples(rotvec):
    head = make_sample_arrays()["head"]
    return {"head": np.c_[head[:, :4], (Rotation.from_quat(head[:, 4:]) * Rotation.from_rotvec(rotvec)).as_quat()]}


@pytest.mark.parametrize(
    ("samples", "floor", "code", "text"),
    [
        (scale_positions(make_sample_arrays(), 100), FLOOR_Z_M, StatusCode.HEAD_SAMPLES_DROPPED, "units"),
        (make_sample_arrays(), FLOOR_Z_M - 1.5, StatusCode.HEAD_HEIGHT_OUT_OF_RANGE, r"floor \(-3.02\)"),
        (make_sample_arrays(), -0.1, StatusCode.HEAD_UNCONFIRMED, "robot's odometry"),
        (make_rotated_head_samples([np.pi / 2, 0, 0]), FLOOR_Z_M, StatusCode.WRONG_SETUP, "head.up"),
    ],
)
def test_implausible_input_is_rejected_with_its_status_code(samples, floor, code, text):
    with pytest.raises(api.InputError, match=text) as error:
        reconstruct_arrays(samples, floor=floor)
    assert error.value.code is code


def test_head_that_only_travels_backwards_gives_a_body_and_names_the_forward_axis():
    result = reconstruct_arrays(make_rotated_head_samples([0, 0, np.pi]))
    assert len(result.stamps) == 420
    assert "setup_unconfirmed" in result.notes[0]
    assert re.search(r"faces backwards\).* better", result.notes[0])


@parametrize_modes
def test_frames_above_standing_height_raise_the_ground(live):
    head = make_sample_arrays(10)["head"]
    head[:, 3] += 0.8 * (head[:, 0] - START_STAMP_S - 6).clip(0, 1)
    result = reconstruct_arrays({"head": head}, live=live)
    assert result.ground[-1] - result.floor == pytest.approx(0.8, abs=0.15)
    assert "has left that floor" in " ".join(result.notes)
