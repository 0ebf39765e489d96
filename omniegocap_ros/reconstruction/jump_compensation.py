"""Removes the tracker's loop-closure jumps from the solver's input, where they would appear as fast motion."""

from collections import deque
from collections.abc import Callable

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from omniegocap_ros.tracking.frames import CalibratedFrames

# Per frame. The vertical compensation decays because a jump does not move the calibrated floor.
VERTICAL_OFFSET_DECAY = 0.93


class JumpCompensator:
    """Runs a solver in a continuous world, which has no jumps, and transforms its output to the tracker's world."""

    def __init__(self) -> None:
        self._has_jumped = False
        # The transform from the tracker's world to the continuous world.
        self._rotation = np.eye(3)
        self._translation: np.ndarray = np.zeros(3)
        # The position and rotation of the last two head poses, in the continuous world.
        self._recent_head_poses: deque[tuple[np.ndarray, np.ndarray]] = deque(maxlen=2)

    def solve_frames(
        self, frames: CalibratedFrames, solver: Callable[[CalibratedFrames], PoseEstimates]
    ) -> PoseEstimates:
        """Return the estimates of `solver` for `frames`, which continue the frames of the previous call."""
        if not (self._has_jumped or frames.jumped.any()):
            self._recent_head_poses.extend(zip(frames.head_position[-2:], frames.head_rotation[-2:], strict=True))
            return solver(frames)
        self._has_jumped = True
        rotation = np.empty((len(frames.stamps), 3, 3))
        translation = np.empty((len(frames.stamps), 1, 3))
        for index, jumped in enumerate(frames.jumped):
            self._update_transform(frames.head_position[index], frames.head_rotation[index], jumped)
            rotation[index] = self._rotation
            translation[index] = self._translation
        inverse_rotation = rotation.swapaxes(1, 2)
        # Positions are row vectors, so they are multiplied by the transposed rotation.
        continuous_frames = frames._replace(
            head_position=(frames.head_position[:, None] @ inverse_rotation + translation)[:, 0],
            head_rotation=rotation @ frames.head_rotation,
            cue_position=frames.cue_position @ inverse_rotation + translation,
            cue_rotation=rotation[:, None] @ frames.cue_rotation,
            ray=frames.ray @ inverse_rotation,
        )
        poses = solver(continuous_frames).enlarge_radii(np.abs(translation[..., 2]))
        return poses._replace(
            rotations=inverse_rotation[:, None].astype(np.float32) @ poses.rotations,
            joints=(poses.joints - translation) @ rotation,
            forecast=(poses.forecast - translation[:, None]) @ rotation[:, None],
        )

    def _update_transform(self, head_position: np.ndarray, head_rotation: np.ndarray, jumped: bool) -> None:
        """Advance by one frame. At a jump, map the head to its constant-velocity extrapolation, in yaw and position."""
        self._translation = self._translation * [1, 1, VERTICAL_OFFSET_DECAY]
        if jumped and self._recent_head_poses:
            older_position, older_rotation = self._recent_head_poses[0]
            last_position, last_rotation = self._recent_head_poses[-1]
            extrapolated_position = 2 * last_position - older_position
            extrapolated_rotation = last_rotation @ older_rotation.T @ last_rotation
            correction = extrapolated_rotation @ head_rotation.T
            yaw = np.arctan2(correction[1, 0] - correction[0, 1], correction[0, 0] + correction[1, 1])
            self._rotation = Rotation.from_rotvec([0, 0, yaw]).as_matrix()
            self._translation = extrapolated_position - self._rotation @ head_position
        continuous_position = self._rotation @ head_position + self._translation
        self._recent_head_poses.append((continuous_position, self._rotation @ head_rotation))
