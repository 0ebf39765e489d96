"""Wear detection on generated poses."""

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from omniegocap_ros.tracking.wear_detection import (
    HAND_THRESHOLDS,
    HEAD_THRESHOLDS,
    RestThresholds,
    WearDetector,
    WearState,
    classify_wear,
)

FPS = 30


def generate_poses(*phases: tuple[float, float], noise_sigma: float = 0.0, drift: float = 0.0) -> np.ndarray:
    """Return poses (T, 7) with 0.3 mm and 0.03 degrees of noise. A phase is a duration (s) and a sway rate."""
    rate = np.concatenate([np.full(round(duration_s * FPS), value) for duration_s, value in phases])
    angles = np.outer(np.cumsum(rate) / FPS, [0.9, 1.3, 1.7, 1.1, 0.7, 1.5])
    noise = np.random.default_rng(0).normal(size=angles.shape)
    if noise_sigma:
        noise = gaussian_filter1d(noise, noise_sigma, axis=0)
        noise /= noise.std()
    values = np.sin(angles) * [0.02, 0.02, 0.005, 0.03, 0.05, 0.1] + noise * np.repeat([3e-4, np.radians(0.03)], 3)
    values[:, [0, 5]] += np.outer(np.arange(len(rate)) / FPS * drift, [1e-3, np.radians(0.05)])
    return np.c_[values[:, :3], Rotation.from_rotvec(values[:, 3:]).as_quat()]


def get_stamps(poses: np.ndarray) -> np.ndarray:
    return 1.7e9 + np.arange(len(poses)) / FPS


def run_detector(poses: np.ndarray, unit=1.0, thresholds: RestThresholds = HEAD_THRESHOLDS) -> np.ndarray:
    detector = WearDetector(thresholds)
    samples = zip(get_stamps(poses).tolist(), poses.tolist(), strict=True)
    return np.array([detector.update(stamp, pose, unit) for stamp, pose in samples])


@pytest.mark.parametrize("noise", [{}, {"noise_sigma": 6.0}, {"drift": 1.5}])
def test_rest_is_detected_within_3_s_and_ends_within_1_s(noise):
    states = run_detector(generate_poses((4, 1), (20, 0), (4, 1), **noise))
    assert (states[10 : 4 * FPS] == WearState.WORN).all()
    assert (states[7 * FPS : 24 * FPS] == WearState.RESTING).all()
    assert (states[25 * FPS :] == WearState.WORN).all()


@pytest.mark.parametrize("noise", [{}, {"noise_sigma": 6.0}, {"drift": 1.5}])
def test_stream_that_starts_at_rest_is_never_worn(noise):
    assert WearState.WORN not in run_detector(generate_poses((30, 0), **noise))


@pytest.mark.parametrize("index", [20, 150])
@pytest.mark.parametrize("length", [1, 1000], ids=["outlier", "step"])
def test_discontinuity_at_rest_is_not_motion(index, length):
    poses = generate_poses((10, 0))
    poses[index : index + length, 0] += 0.03
    states = run_detector(poses)
    assert WearState.WORN not in states
    assert states[-1] == WearState.RESTING


def test_flagged_jumps_do_not_delay_detection():
    poses = generate_poses((2, 1), (6, 0))
    jumped = np.arange(len(poses)) % FPS == FPS - 1
    poses[:, 0] += np.cumsum(jumped)
    assert (classify_wear(get_stamps(poses), poses, jumped=jumped)[2 * FPS :] == WearState.RESTING).all()


def test_slow_wearer_stays_worn():
    assert (run_detector(generate_poses((2, 1), (60, 0.15)))[10:] == WearState.WORN).all()


def test_quaternion_sign_and_unit_do_not_matter():
    poses = generate_poses((4, 1), (5, 0), (2, 1))
    expected = run_detector(poses)
    poses[::2, 3:] *= -1
    poses[:, :3] *= 100
    assert np.array_equal(run_detector(poses, unit=0.01), expected)


def test_unknown_scale_uses_rotation():
    states = run_detector(generate_poses((4, 1), (4, 0)), unit=None)
    assert (states[3 * FPS], states[-1]) == (WearState.WORN, WearState.RESTING)


def test_frozen_position_is_detected_and_ends():
    poses = generate_poses((12, 1))
    poses[4 * FPS : 9 * FPS, :3] = poses[4 * FPS, :3]
    states = run_detector(poses)
    assert (states[6 * FPS : 9 * FPS] == WearState.POSITION_FROZEN).all()
    assert (states[10 * FPS :] == WearState.WORN).all()
    offline = classify_wear(get_stamps(poses), poses)
    assert (offline[: 4 * FPS - 2] == WearState.WORN).all()
    assert (offline[4 * FPS : 9 * FPS] == WearState.POSITION_FROZEN).all()


def test_rotation_only_stream_is_never_worn():
    poses = generate_poses((6, 1))
    poses[:, :3] = [0, 0, 1.5]
    assert WearState.WORN not in run_detector(poses)


def test_offline_marks_rest_from_its_start():
    poses = generate_poses((5, 1), (10, 0), (5, 1))
    states = classify_wear(get_stamps(poses), poses)
    assert (states[: 3 * FPS] == WearState.WORN).all()
    assert (states[4 * FPS + 1 : 16 * FPS] == WearState.RESTING).all()
    assert (states[17 * FPS :] == WearState.WORN).all()


@pytest.mark.parametrize("shift_s", [60.0, -60.0])
def test_time_discontinuity_requires_new_confirmation(shift_s):
    poses = generate_poses((4, 1), (4, 0))
    stamps = get_stamps(poses)
    stamps[4 * FPS :] += shift_s
    states = classify_wear(stamps, poses)
    assert (states[: 4 * FPS] == WearState.WORN).all()
    assert (states[4 * FPS :] == WearState.RESTING).all()


def test_empty_recording_has_no_states():
    assert classify_wear(np.zeros(0), np.zeros((0, 7))).shape == (0,)


def test_controller_rests_later_than_headset():
    states = run_detector(generate_poses((2, 1), (6, 0)), thresholds=HAND_THRESHOLDS)
    assert (states[6 * FPS], states[-1]) == (WearState.WORN, WearState.RESTING)


@pytest.mark.parametrize(
    ("translation", "rotation_deg", "duration_s", "expected_state"),
    [
        ([0.3, 0, 0.3], 0, 15, WearState.WORN),
        ([0.3, 0, 0.3], 0, 25, WearState.RESTING),
        ([0.3, 0, 0.3], 5, 6, WearState.RESTING),
        ([0.3, 0, -0.15], 0, 6, WearState.RESTING),
        ([0.1, 0, 0], 0, 6, WearState.RESTING),
    ],
    ids=["translation", "timeout", "rotation", "descent", "impact"],
)
def test_stillness_is_a_rest_unless_the_motion_excludes_a_removal(
    translation, rotation_deg, duration_s, expected_state
):
    poses = generate_poses((duration_s, 0))
    fraction = (np.arange(len(poses)) / FPS - 1).clip(0, 1)[:, None]
    poses[:, :3] += fraction * translation
    poses[:, 4:5] += fraction * np.radians(rotation_deg) / 2
    states = classify_wear(get_stamps(poses), poses, up_axis=(0, 0, 1))
    assert (states[3 * FPS :] == expected_state).all()


@pytest.mark.parametrize("noise", [{}, {"noise_sigma": 6.0}, {"drift": 1.5}])
def test_loss_is_suspected_until_the_rest_is_detected_and_not_for_a_wearer(noise):
    poses = generate_poses((6, 1), (3, 0), **noise)
    poses[:, 0] += 0.4 * (np.arange(len(poses)) / FPS - 5).clip(0, 1)
    detector = WearDetector()
    for index, (stamp, pose) in enumerate(zip(get_stamps(poses).tolist(), poses.tolist(), strict=True)):
        is_worn = detector.update(stamp, pose) == WearState.WORN
        is_suspected = detector.update_suspected_loss() is not None
        if not 6 * FPS <= index <= 7 * FPS:
            assert is_suspected == (is_worn and index > 7 * FPS), index
