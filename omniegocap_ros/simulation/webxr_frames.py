"""The synthetic recording as a WebXR headset would report it, for the tests and the benchmark of the server."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, START_STAMP_S, make_synthetic_recording
from omniegocap_ros.tracking.devices import load_device_preset
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.tracking.finger_joints import FINGER_JOINT_COUNT

_FINGER_JOINT_SPACING_M = 0.007
_DECIMALS = 6  # as the page rounds


def make_tracker_samples(device_name: str, seconds: float, rate_hz: float) -> dict[str, np.ndarray]:
    """Return the arguments of `api.from_arrays` for the preset `device_name`, with stamps from 0 and the floor at 0."""
    device = load_device_preset(device_name)
    recording = make_synthetic_recording(seconds, head_rate=rate_hz, hand_rate=rate_hz)
    mounts = {
        "head": (Role.HEAD, device.head_axes, device.head_offset),
        "left_wrist": (Role.LEFT_WRIST, device.cue_axes[0], device.cue_offsets[0]),
        "right_wrist": (Role.RIGHT_WRIST, device.cue_axes[1], device.cue_offsets[1]),
    }
    arrays = {}
    for name, (role, axes, offset) in mounts.items():
        samples = recording.get_samples(role)
        R_ros_joint = Rotation.from_quat(samples[:, 4:]).as_matrix()
        positions = (samples[:, 1:4] - [0, 0, FLOOR_Z_M] - R_ros_joint @ offset) @ device.world_axes.T
        quaternions = Rotation.from_matrix(device.world_axes @ R_ros_joint @ axes.T).as_quat()
        arrays[name] = np.c_[samples[:, 0] - START_STAMP_S, positions, quaternions]
    return arrays


def iterate_frame_messages(arrays: dict[str, np.ndarray], as_hands: bool) -> Iterator[dict[str, Any]]:
    """Yield the page's frame messages for `make_tracker_samples`. The finger joints lie on a line from the wrist."""
    pose_by_stamp = {side: {row[0]: row[1:] for row in arrays[f"{side}_wrist"]} for side in ("left", "right")}
    for stamp, *head in arrays["head"].tolist():
        frame = {"type": "frame", "time": stamp, "head": np.round(head, _DECIMALS).tolist()}
        for side, poses in pose_by_stamp.items():
            if stamp in poses and as_hands:
                frame[side] = {"joints": _make_finger_poses(poses[stamp]).round(_DECIMALS).tolist()}
            elif stamp in poses:
                frame[side] = {"grip": poses[stamp].round(_DECIMALS).tolist()}
        yield frame


def _make_finger_poses(wrist_pose: np.ndarray) -> np.ndarray:
    poses = np.tile(wrist_pose, (FINGER_JOINT_COUNT, 1))
    step = Rotation.from_quat(wrist_pose[3:]).apply([0, 0, -_FINGER_JOINT_SPACING_M])
    poses[:, :3] += np.outer(np.arange(FINGER_JOINT_COUNT), step)
    return poses
