"""Infer the axes of a mocap file, which BVH and ASF do not declare, from its zero pose and its motion."""

from pathlib import Path

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.errors import InputError

_MAX_TRUNK_ERROR_DEG = 25
_MAX_LEG_ERROR_DEG = 40  # CMU's legs are splayed by 20°
_MAX_ARM_ERROR_DEG = 60  # from an A-pose at 45°, so that a T-pose and hanging arms both pass
_MAX_FOOT_ERROR_DEG = 80  # a toe is below the ankle as well as ahead of it
_MIN_UPRIGHT_COSINE = 0.7


def find_zero_pose_axes(path: Path, rest_joints: np.ndarray) -> np.ndarray:
    """Return the rotation (3, 3) from the axes of the zero pose `rest_joints` (22, 3) to ROS axes.

    Raise `InputError` unless that pose stands upright along a coordinate axis. In files whose offsets are in bone-local
    axes it does not, and the rotation of each joint about its bone is then unknown.
    """
    left = _snap_to_axis(rest_joints[sk.HIPS[0]] - rest_joints[sk.HIPS[1]])
    up = _snap_to_axis(rest_joints[sk.HEAD] - rest_joints[sk.PELVIS])
    forward = np.cross(left, up)
    # Each is a start joint, an end joint, the expected direction and the tolerance.
    checks = [
        (sk.PELVIS, sk.HEAD, up, _MAX_TRUNK_ERROR_DEG),
        (sk.HIPS[1], sk.HIPS[0], left, _MAX_TRUNK_ERROR_DEG),
        (sk.SHOULDERS[1], sk.SHOULDERS[0], left, _MAX_TRUNK_ERROR_DEG),
    ]
    for side, outward in enumerate([left, -left]):
        checks += [
            (sk.HIPS[side], sk.KNEES[side], -up, _MAX_LEG_ERROR_DEG),
            (sk.KNEES[side], sk.ANKLES[side], -up, _MAX_LEG_ERROR_DEG),
            (sk.ANKLES[side], sk.TOES[side], forward, _MAX_FOOT_ERROR_DEG),
            (sk.SHOULDERS[side], sk.ELBOWS[side], outward - up, _MAX_ARM_ERROR_DEG),
            (sk.ELBOWS[side], sk.WRISTS[side], outward - up, _MAX_ARM_ERROR_DEG),
        ]
    for start, end, expected_direction, max_error_deg in checks:
        error_deg = _compute_angle_deg(rest_joints[end] - rest_joints[start], expected_direction)
        if error_deg > max_error_deg:
            raise InputError(
                f"The zero pose of {path} is not upright: the direction from {sk.JOINT_NAMES[start]} to "
                f"{sk.JOINT_NAMES[end]} is off by {error_deg:.0f}°, but at most {max_error_deg}° is supported. "
                "Export it with a T-pose or an A-pose as the rest pose."
            )
    return np.stack([forward, left, up])


def find_world_axes(R_ros_rest: np.ndarray, joints: np.ndarray) -> np.ndarray:
    """Return the rotation (3, 3) from the world axes of `joints` (T, 22, 3) to ROS axes.

    They are the zero pose's axes, unless the motion is upright along +y, the formats' conventional vertical, and the
    zero pose is not. Other axes are not inferred from the motion, because a recumbent body would look the same.
    """
    body_axis = np.median(joints[:, sk.HEAD] - joints[:, sk.ANKLES].mean(1), 0)
    is_motion_y_up = body_axis[1] > _MIN_UPRIGHT_COSINE * np.linalg.norm(body_axis)
    is_zero_pose_y_up = R_ros_rest[2, 1] == 1
    return sk.R_ROS_SMPL if is_motion_y_up and not is_zero_pose_y_up else R_ros_rest


def _snap_to_axis(direction: np.ndarray) -> np.ndarray:
    """Return the signed coordinate axis (3,) nearest to `direction`."""
    axis = np.abs(direction).argmax()
    return np.where(np.arange(3) == axis, np.sign(direction), 0.0)


def _compute_angle_deg(first: np.ndarray, second: np.ndarray) -> float:
    """Return the angle between two vectors (3,); 180 if either is zero."""
    if not (first.any() and second.any()):
        return 180.0
    return float(np.degrees(np.arctan2(np.linalg.norm(np.cross(first, second)), first @ second)))
