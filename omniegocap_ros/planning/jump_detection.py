"""Detects discontinuities of the tracker's world frame, which invalidate a touch alignment."""

from collections.abc import Sequence
from enum import Enum

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import FPS

# Limits of real head motion, each as (metres, radians): the displacement in one frame, and its change between frames.
# Resampling can distribute a jump over two frames, so detection is guaranteed only above 2 * MAX_DISPLACEMENT_CHANGE.
MAX_DISPLACEMENT = np.array([0.35, 0.6])
MAX_DISPLACEMENT_CHANGE = np.array([0.12, 0.25])
MAX_INTERVAL_FRAMES = 4  # dropped frames raise the displacement limit, up to this interval


class Discontinuity(Enum):
    """An event after which the world frame may differ. The values are messages for the user."""

    RESTART = "The tracker restarted."
    TRACKING_LOSS = "Tracking was lost."
    JUMP = "The tracker's world frame jumped."


def detect_world_jump(history: Sequence[Motion], current: Motion) -> Discontinuity | None:
    """Return the discontinuity between `history` and `current`, if any. Each motion is one frame."""
    if not history:
        return None
    previous = history[-1]
    if current.frame_id != previous.frame_id or current.stamps[0] <= previous.stamps[0]:
        return Discontinuity.RESTART
    if current.segment[0] != previous.segment[0]:  # relocalisation can move the origin arbitrarily
        return Discontinuity.TRACKING_LOSS

    interval, displacement = _compute_head_displacement(previous, current)
    displacement_limit = MAX_DISPLACEMENT * (1 + min(interval, MAX_INTERVAL_FRAMES)) / 2
    if (np.linalg.norm(displacement, axis=1) > displacement_limit).any():
        return Discontinuity.JUMP
    if len(history) > 1:
        previous_interval, previous_displacement = _compute_head_displacement(history[-2], previous)
        predicted_displacement = previous_displacement * interval / previous_interval
        change_limit = MAX_DISPLACEMENT_CHANGE * interval * (interval + previous_interval) / 2
        if (np.linalg.norm(displacement - predicted_displacement, axis=1) > change_limit).any():
            return Discontinuity.JUMP
    return None


def _compute_head_displacement(start: Motion, end: Motion) -> tuple[float, np.ndarray]:
    """Return the interval in frames, and the head's translation and rotation vector (2, 3)."""
    interval = max(1.0, (end.stamps[0] - start.stamps[0]) * FPS)
    translation = end.head_position[0] - start.head_position[0]
    rotation_vector = Rotation.from_matrix(end.head_rotation[0] @ start.head_rotation[0].T).as_rotvec()
    return interval, np.array([translation, rotation_vector])
