"""The 25 joints of a tracked hand, in the order of the WebXR Hand Input specification, and their resampling."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.tracking.frames import STAMP_TOLERANCE_S

_THUMB_JOINTS = ("metacarpal", "phalanx-proximal", "phalanx-distal", "tip")
_FINGER_JOINTS = ("metacarpal", "phalanx-proximal", "phalanx-intermediate", "phalanx-distal", "tip")
FINGER_JOINT_NAMES = (
    "wrist",
    *(f"thumb-{joint}" for joint in _THUMB_JOINTS),
    *(f"{finger}-finger-{joint}" for finger in ("index", "middle", "ring", "pinky") for joint in _FINGER_JOINTS),
)
FINGER_JOINT_COUNT = len(FINGER_JOINT_NAMES)
MAX_INTERPOLATED_GAP_S = 0.1


class FingerStream(NamedTuple):
    """One hand's samples, in the tracker's world frame."""

    stamps: np.ndarray  # (N,) increasing
    poses: np.ndarray  # (N, 25, 7) x y z qx qy qz qw


def resample_finger_poses(
    streams: tuple[FingerStream, FingerStream], stamps: np.ndarray, T_output_input: np.ndarray
) -> np.ndarray:
    """Return the left and right hand's poses (T, 2, 25, 7) at `stamps` (T,), in the output frame; NaN if unmeasured."""
    poses = np.stack([_interpolate_poses(stream, stamps) for stream in streams], axis=1)
    norms = np.linalg.norm(poses[..., 3:], axis=-1)
    is_measured = np.isfinite(poses).all(-1) & (norms > 0)
    poses[~is_measured] = np.nan
    if is_measured.any():
        measured_poses = poses[is_measured]
        rotations = Rotation.from_matrix(T_output_input[:3, :3]) * Rotation.from_quat(measured_poses[:, 3:])
        poses[is_measured] = np.c_[measured_poses[:, :3] @ T_output_input[:3, :3].T, rotations.as_quat()]
    return poses


def _interpolate_poses(stream: FingerStream, stamps: np.ndarray) -> np.ndarray:
    """Return poses (T, 25, 7) whose quaternions are not normalised."""
    poses = np.full((len(stamps), FINGER_JOINT_COUNT, 7), np.nan, np.float32)
    # A sample at the stamp itself is both the previous and the next one.
    previous_indices = np.searchsorted(stream.stamps, stamps + STAMP_TOLERANCE_S) - 1
    next_indices = np.searchsorted(stream.stamps, stamps - STAMP_TOLERANCE_S)
    frame_indices = np.flatnonzero((previous_indices >= 0) & (next_indices < len(stream.stamps)))
    previous_indices = previous_indices[frame_indices]
    next_indices = next_indices[frame_indices]
    gaps_s = stream.stamps[next_indices] - stream.stamps[previous_indices]
    fractions = ((stamps[frame_indices] - stream.stamps[previous_indices]) / gaps_s.clip(STAMP_TOLERANCE_S)).clip(0, 1)
    fractions[gaps_s > MAX_INTERPOLATED_GAP_S] = np.nan

    start = stream.poses[previous_indices]
    end = stream.poses[next_indices]
    end[..., 3:] *= np.copysign(1, (start[..., 3:] * end[..., 3:]).sum(-1, keepdims=True))  # the shorter arc
    poses[frame_indices] = start + fractions[:, None, None] * (end - start)
    return poses
