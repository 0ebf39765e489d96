"""Conversion of a motion to the conventions of BVH and glTF: y up, with parent-relative rotations."""

from typing import NamedTuple

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.geometry.quaternions import to_quaternions_xyzw

# Importers such as Blender's apply the inverse rotation, which restores the motion's world coordinates.
R_YUP_WORLD = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])
_FRAMES_PER_BLOCK = 512  # bounds the memory of intermediate arrays


class YUpSkeleton(NamedTuple):
    """An animated skeleton in a y-up world, in metres."""

    rest_joints: np.ndarray  # (22, 3) SMPL's rest pose
    local_quaternions: np.ndarray  # (T, 22, 4) x y z w, relative to the parent joint
    pelvis_positions: np.ndarray  # (T, 3)


def build_y_up_skeleton(motion: Motion) -> YUpSkeleton:
    """Convert `motion` from its z-up world, using its final body shape."""
    local_quaternions = np.empty((*motion.rotations.shape[:2], 4))
    for start in range(0, len(local_quaternions), _FRAMES_PER_BLOCK):
        block = slice(start, start + _FRAMES_PER_BLOCK)
        local_rotations = sk.to_smpl(motion.rotations[block])
        local_rotations[:, sk.PELVIS] = R_YUP_WORLD @ local_rotations[:, sk.PELVIS]
        local_quaternions[block] = to_quaternions_xyzw(local_rotations)
    return YUpSkeleton(
        rest_joints=motion.body.compute_rest_joints(motion.betas) @ sk.R_ROS_SMPL,
        local_quaternions=local_quaternions,
        pelvis_positions=motion.joints[:, sk.PELVIS] @ R_YUP_WORLD.T,
    )
