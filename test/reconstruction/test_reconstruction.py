"""Behaviour of both solvers with the shipped weights, through the public API."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, START_STAMP_S
from support import compute_distance, make_sample_arrays, make_yaw_rotation, reconstruct_arrays, transform_samples

RIGHT_WRIST = sk.JOINT_NAMES.index("right_wrist")
RIGHT_WRIST_CUE = sk.CUE_NAMES.index("right_wrist")

parametrize_modes = pytest.mark.parametrize("live", [False, True], ids=["offline", "live"])


@pytest.fixture(params=["motion", "live_motion"])
def motion_by_mode(request):
    return request.getfixturevalue(request.param)


def test_synthetic_recording_yields_walking_and_crouching(motion_by_mode):
    joints = motion_by_mode.joints
    walking_frames = slice(80, 180)
    forward = motion_by_mode.rotations[walking_frames, sk.PELVIS, :, 0]
    assert (np.gradient(joints[walking_frames, sk.PELVIS], axis=0) * forward).sum(1).min() > 0.015
    left_ankle, right_ankle = sk.ANKLES
    ankle_separation = ((joints[walking_frames, left_ankle] - joints[walking_frames, right_ankle]) * forward).sum(1)
    assert ankle_separation.min() < -0.25
    assert ankle_separation.max() > 0.25
    assert 5 <= np.count_nonzero(np.diff(ankle_separation > 0)) <= 7
    assert joints[360, sk.PELVIS, 2] < joints[20, sk.PELVIS, 2] - 0.25
    assert joints[..., 2].min() > FLOOR_Z_M - 0.02
    assert np.median(joints[:, sk.TOES, 2].min(1)) < FLOOR_Z_M + 0.05


def test_seen_wrist_matches_its_cue_and_has_a_smaller_radius(motion_by_mode):
    samples = make_sample_arrays()["right_wrist"]
    frame_indices = np.rint((samples[:, 0] - START_STAMP_S) * sk.FPS).astype(int)
    assert np.median(compute_distance(motion_by_mode.joints[frame_indices, RIGHT_WRIST], samples[:, 1:4])) < 0.015
    seen = motion_by_mode.observed[:, RIGHT_WRIST_CUE]
    radius = motion_by_mode.radius95[:, RIGHT_WRIST]
    assert np.median(radius[seen]) < 0.05 < np.median(radius[~seen])


@parametrize_modes
@settings(max_examples=3)
@given(st.floats(0.3, 6), st.floats(0, 6))
def test_output_is_equivariant_to_world_yaw_and_translation(live, yaw, bearing):
    samples = make_sample_arrays(4)
    rotation = make_yaw_rotation(yaw)
    translation = [5000 * np.cos(bearing), 5000 * np.sin(bearing), 70]
    actual = reconstruct_arrays(transform_samples(samples, rotation, translation), live=live, floor=FLOOR_Z_M + 70)
    expected_joints = reconstruct_arrays(samples, live=live).joints @ rotation.as_matrix().T + translation
    assert compute_distance(actual.joints, expected_joints).max() < 1e-3


def test_live_wrist_converges_smoothly_within_200_ms_of_reentry():
    stamps = np.arange(90) / sk.FPS
    head_samples = np.c_[stamps, np.tile([0, 0, 0, 0, 0, 0, 1], (90, 1))]
    cue_position = np.array([0.3, -0.2, -0.15])
    wrist_samples = np.c_[stamps, np.tile(cue_position, (90, 1))][60:]
    motion = reconstruct_arrays({"head": head_samples, "right_wrist": wrist_samples}, live=True, keep_repeats=True)
    wrist = motion.joints[:, RIGHT_WRIST]
    errors = compute_distance(wrist, cue_position)
    assert errors[59] > 0.3
    assert compute_distance(wrist[1:], wrist[:-1])[59:].max() < 0.4 * errors[59]
    assert errors[66:].max() < 0.02


def test_live_output_is_causal(live_motion):
    truncated_samples = {name: rows[rows[:, 0] <= START_STAMP_S + 8] for name, rows in make_sample_arrays().items()}
    truncated_motion = reconstruct_arrays(truncated_samples, live=True)
    assert len(truncated_motion.stamps) == 241
    assert np.array_equal(truncated_motion.joints, live_motion.joints[:241])


@parametrize_modes
def test_seed_determines_the_sample(live):
    samples = {"head": make_sample_arrays(2)["head"]}
    original, same_seed, other_seed = (
        reconstruct_arrays(samples, live=live, steps=10, seed=seed) for seed in (1, 1, 2)
    )
    assert np.array_equal(original.joints, same_seed.joints)
    assert 0.01 < compute_distance(original.joints, other_seed.joints)[:, sk.WRISTS].mean() < 0.4


@parametrize_modes
def test_feet_are_stationary_during_a_minute_of_standing(live):
    stamps = np.arange(0, 60, 1 / sk.FPS)
    sway = 0.008 * np.c_[np.sin(0.9 * stamps), np.sin(1.3 * stamps), 0.2 * np.sin(stamps)]
    positions = sway + np.random.default_rng(0).normal(0, 2e-4, sway.shape)
    quaternions = np.c_[0 * stamps, 0.03 * np.sin(0.5 * stamps), 0.05 * np.sin(0.7 * stamps), np.ones_like(stamps)]
    feet = reconstruct_arrays({"head": np.c_[stamps, positions, quaternions]}, live=live).joints[90:, sk.FEET]
    assert sk.FPS * compute_distance(feet[1:], feet[:-1]).mean() < 0.01
    assert compute_distance(feet, feet.mean(0)).max() < 0.05


@parametrize_modes
def test_height_parameter_sets_the_body_height(live):
    motion = reconstruct_arrays(make_sample_arrays(2), live=live, height=1.66)
    assert motion.body.compute_height(motion.betas) == pytest.approx(1.66, abs=0.01)


def test_gap_splits_segments_that_share_one_shape():
    samples = make_sample_arrays(8)
    samples["head"] = np.delete(samples["head"], np.s_[200:300], 0)
    motion = reconstruct_arrays(samples)
    assert [len(segment.stamps) for segment in motion.split_segments()] == [100, 90]
    assert (motion.open_betas == motion.open_betas[0]).all()


def test_live_api_matches_live_reconstruction(live_motion):
    live = api.Live(floor=FLOOR_Z_M)
    assert "Waiting" in live.status
    # At equal stamps, cues sort before the head.
    events = [
        (row[0], name == "head", name, row[1:]) for name, rows in make_sample_arrays().items() for row in rows.tolist()
    ]
    motions = []
    for stamp, is_head, name, pose in sorted(events):
        if is_head:
            motions += live.head(stamp, pose)
        else:
            live.cue(name, stamp, pose)
    assert np.array_equal(api.Motion.concatenate(motions).joints, live_motion.joints)


@pytest.mark.parametrize(
    ("call", "message_pattern"),
    [
        (lambda: api.from_arrays(np.zeros((5, 7))), r"head.*shape"),
        (lambda: api.from_arrays(np.zeros((5, 8)), nose=np.zeros((5, 4))), r"nose.*left_wrist"),
        (lambda: reconstruct_arrays(make_sample_arrays(2), height=175), r"height.*175"),
        (lambda: reconstruct_arrays(make_sample_arrays(2), weights=__file__), r"Cannot load the weights"),
        (lambda: api.from_arrays([[0, 0, 0, 0, 0, 0, 0, 1], [1e9, 0, 0, 0, 0, 0, 0, 1]]), r"(limit|maximum).* 6"),
    ],
    ids=["array_shape", "cue_name", "height_range", "weights_file", "duration"],
)
def test_invalid_arguments_raise_input_error(call, message_pattern):
    with pytest.raises(api.InputError, match=message_pattern):
        call()
