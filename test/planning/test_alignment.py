from dataclasses import fields, replace

import numpy as np
import pytest

from omniegocap_ros.planning.alignment import RobotAlignment

# A yaw of 90 degrees and a translation: (x, y, z) maps to (10 - y, x, z + 2).
ALIGNMENT = RobotAlignment.from_pose([10, 0, 2, 0, 0, np.sqrt(0.5), np.sqrt(0.5)])


def rotate_vectors(vectors):
    return np.stack([-vectors[..., 1], vectors[..., 0], vectors[..., 2]], axis=-1)


def test_transform_motion_transforms_every_frame_dependent_field(live_motion):
    finger_poses = np.tile([1.0, 0, 0, 0, 0, 0, 1], (2, 2, 25, 1))
    motion = replace(live_motion.select_frames(slice(100, 102)), finger_poses=finger_poses)
    expected = {
        "finger_poses": np.tile([10, 1, 2, 0, 0, 0.5**0.5, 0.5**0.5], (2, 2, 25, 1)),
        "frame_id": "map",
        "floor": motion.floor + 2,
        "ground": motion.ground + 2,
        "T_output_input": np.array([[0, -1, 0, 10], [1, 0, 0, 0], [0, 0, 1, 2], [0, 0, 0, 1]]) @ motion.T_output_input,
    }
    for name in ("joints", "head_position", "forecast"):
        expected[name] = rotate_vectors(getattr(motion, name)) + [10, 0, 2]
    for name in ("rotations", "head_rotation"):
        expected[name] = rotate_vectors(getattr(motion, name).swapaxes(-1, -2)).swapaxes(-1, -2)
    invariant_names = {
        "stamps",
        "segment",
        "observed",
        "contacts",
        "radius95",
        "radius_margin",
        "forecast_radius95",
        "open_betas",
        "body",
        "notes",
        "summary",
    }
    assert {field.name for field in fields(motion)} == set(expected) | invariant_names

    result = ALIGNMENT.transform_motion(motion, "map")
    for name, expected_value in expected.items():
        assert getattr(result, name) == pytest.approx(expected_value, abs=1e-6), name
    for name in invariant_names:
        assert getattr(result, name) is getattr(motion, name)


def test_error_grows_with_horizontal_distance_outside_the_touched_area():
    alignment = RobotAlignment(
        R_robot_world=np.eye(3),
        translation=np.zeros(3),
        residual=0.02,
        touch_centroid=np.array([1, 0, 0]),
        touch_spread=0.5,
    )
    points = np.array([[1, 0, 9], [1.5, 0, 0], [1, 2, 0]])
    assert alignment.estimate_error(points) == pytest.approx([0.02, 0.02, 0.08])
