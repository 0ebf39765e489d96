"""The rigid transform from the wearer's world frame to the robot's, and its error."""

from dataclasses import dataclass, field, replace

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import PELVIS
from omniegocap_ros.geometry.rigid_transforms import Pose


@dataclass(frozen=True)
class RobotAlignment:
    """`p_robot = R_robot_world @ p_world + translation`. Lengths are in metres."""

    R_robot_world: np.ndarray
    translation: np.ndarray
    residual: float = 0.0
    touch_centroid: np.ndarray = field(default_factory=lambda: np.zeros(3))  # in the wearer's world
    touch_spread: float = np.inf  # horizontal RMS distance of the touched points from their centroid

    @classmethod
    def from_pose(cls, T_robot_world: Pose, residual: float = 0.0) -> "RobotAlignment":
        """Construct from `x y z qx qy qz qw`, with the same error everywhere."""
        return cls(
            R_robot_world=Rotation.from_quat(T_robot_world[3:]).as_matrix(),
            translation=np.array(T_robot_world[:3]),
            residual=residual,
        )

    def to_pose(self) -> Pose:
        """Return `T_robot_world` as `x y z qx qy qz qw`."""
        return (*self.translation.tolist(), *Rotation.from_matrix(self.R_robot_world).as_quat().tolist())

    def transform_points(self, points: np.ndarray) -> np.ndarray:
        """Transform points (..., 3) from the wearer's world to the robot's frame."""
        return points @ self.R_robot_world.T + self.translation

    def estimate_error(self, points: np.ndarray) -> np.ndarray:
        """Return the position error (...) at points (..., 3) in the wearer's world.

        It is `residual` within the touched area, and proportional to distance outside it, where yaw error dominates.
        """
        horizontal_distance = np.linalg.norm((points - self.touch_centroid)[..., :2], axis=-1)
        return self.residual * np.maximum(1, horizontal_distance / self.touch_spread)

    def transform_motion(self, motion: Motion, frame_id: str) -> Motion:
        """Express every frame-dependent field of `motion` in the robot's frame, named `frame_id`."""
        T_robot_world = np.eye(4)
        T_robot_world[:3, :3] = self.R_robot_world
        T_robot_world[:3, 3] = self.translation
        # A transform from TF may be tilted, so measure the floor height under the first frame's pelvis.
        floor_point = np.r_[motion.joints[0, PELVIS, :2], motion.floor]
        ground_points = np.column_stack([motion.joints[:, PELVIS, :2], motion.ground])
        return replace(
            motion,
            head_position=self.transform_points(motion.head_position),
            head_rotation=self.R_robot_world @ motion.head_rotation,
            rotations=self.R_robot_world @ motion.rotations,
            joints=self.transform_points(motion.joints),
            forecast=self.transform_points(motion.forecast),
            ground=self.transform_points(ground_points)[:, 2],
            finger_poses=None if motion.finger_poses is None else self._transform_poses(motion.finger_poses),
            frame_id=frame_id,
            floor=self.transform_points(floor_point)[2],
            T_output_input=T_robot_world @ motion.T_output_input,
        )

    def _transform_poses(self, poses: np.ndarray) -> np.ndarray:
        """Transform poses (..., 7), each `x y z qx qy qz qw` or NaN."""
        is_measured = np.isfinite(poses).all(-1)
        result = poses.copy()
        result[..., :3] = self.transform_points(poses[..., :3])
        if is_measured.any():
            rotations = Rotation.from_matrix(self.R_robot_world) * Rotation.from_quat(poses[is_measured, 3:])
            result[is_measured, 3:] = rotations.as_quat()
        return result


IDENTITY_ALIGNMENT = RobotAlignment(R_robot_world=np.eye(3), translation=np.zeros(3))
