"""SMPL's 22 joints.

Inside this package the rest pose is SMPL's T-pose on ROS axes (x forward, y left, z up), and a pose is each joint's
rotation in the world frame. The head's and ankles' rotations then equal the head and ankle frames of the public API.
"""

from typing import NamedTuple

import numpy as np

FPS = 30

JOINT_NAMES = (
    "pelvis", "left_hip", "right_hip", "spine1", "left_knee", "right_knee", "spine2", "left_ankle", "right_ankle",
    "spine3", "left_foot", "right_foot", "neck", "left_collar", "right_collar", "head", "left_shoulder",
    "right_shoulder", "left_elbow", "right_elbow", "left_wrist", "right_wrist",
)  # fmt: skip
JOINT_COUNT = len(JOINT_NAMES)
PARENTS = (-1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19)
PARENT_OR_SELF = [max(parent, 0) for parent in PARENTS]

# Indices into `JOINT_NAMES`. Pairs are left, then right.
PELVIS = 0
SPINE1 = 3
SPINE2 = 6
CHEST = 9
NECK = 12
HEAD = 15
HIPS = [1, 2]
KNEES = [4, 5]
ANKLES = [7, 8]
TOES = [10, 11]
COLLARS = [13, 14]
SHOULDERS = [16, 17]
ELBOWS = [18, 19]
WRISTS = [20, 21]
SPINE = [SPINE1, SPINE2, CHEST]
FEET = ANKLES + TOES

# The index of each joint after left-right mirroring.
MIRRORED_JOINTS = [0, 2, 1, 3, 5, 4, 6, 8, 7, 9, 11, 10, 12, 14, 13, 15, 17, 16, 19, 18, 21, 20]

# The joints that a tracker may observe, in the order used everywhere.
CUE_JOINTS = WRISTS + ANKLES
CUE_NAMES = tuple(JOINT_NAMES[joint] for joint in CUE_JOINTS)
CUE_COUNT = len(CUE_JOINTS)
MIRRORED_CUES = [1, 0, 3, 2]
BASE_SPREAD_M = 0.01  # the spread of a current sample from an accurate tracker

# The limbs that end at `CUE_JOINTS`. A positive rotation about a hinge axis, in the root joint's frame, is flexion.
LIMB_ROOT_JOINTS = SHOULDERS + HIPS
HINGE_JOINTS = ELBOWS + KNEES
HINGE_AXES = np.array([[0, 0, -1], [0, 0, 1], [0, 1, 0], [0, 1, 0]])

# A wrist frame has x towards the fingers, which in the T-pose is sideways.
_R_YAW_90 = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
R_JOINT_CUE = np.stack([_R_YAW_90, _R_YAW_90.T, np.eye(3), np.eye(3)])

# SMPL's axes are x left, y up, z forward.
R_ROS_SMPL = np.array([[0.0, 0, 1], [1, 0, 0], [0, 1, 0]])


def _build_ancestor_matrix() -> np.ndarray:
    matrix = np.eye(JOINT_COUNT)
    for joint in range(1, JOINT_COUNT):
        matrix[joint] += matrix[PARENTS[joint]]
    return matrix


# Row j is 1 at j and its ancestors, so multiplying bone vectors by this matrix gives joint positions.
ANCESTOR_MATRIX = _build_ancestor_matrix()


def compute_bone_offsets(rest_joints: np.ndarray) -> np.ndarray:
    """Return each joint's position (..., 22, 3) relative to its parent; zero for the pelvis."""
    return rest_joints - rest_joints[..., PARENT_OR_SELF, :]


def compute_leg_length(offsets: np.ndarray) -> np.ndarray:
    """Return the length (...) of thigh plus shin, averaged over both sides, from bone `offsets` (..., 22, 3)."""
    return np.linalg.norm(offsets[..., KNEES + ANKLES, :], axis=-1).sum(-1) / 2


def to_local(rotations: np.ndarray) -> np.ndarray:
    """Convert world rotations (..., 22, 3, 3) to rotations relative to each joint's parent."""
    local_rotations = rotations[..., PARENT_OR_SELF, :, :].swapaxes(-1, -2) @ rotations
    local_rotations[..., PELVIS, :, :] = rotations[..., PELVIS, :, :]
    return local_rotations


def to_global(local_rotations: np.ndarray, parents: tuple[int, ...] = PARENTS) -> np.ndarray:
    """Convert parent-relative rotations (..., J, 3, 3) to world rotations. Each parent must precede its children."""
    rotations = local_rotations.copy()
    for joint, parent in enumerate(parents[1:], 1):
        rotations[..., joint, :, :] = rotations[..., parent, :, :] @ local_rotations[..., joint, :, :]
    return rotations


def to_smpl(rotations: np.ndarray) -> np.ndarray:
    """Convert world rotations (..., 22, 3, 3) to SMPL's local rotation matrices, for a z-up world as in AMASS."""
    return to_local(rotations @ R_ROS_SMPL)


def from_smpl(local_rotations: np.ndarray) -> np.ndarray:
    """Convert SMPL's local rotation matrices (..., 22, 3, 3) to world rotations; the inverse of `to_smpl`."""
    return to_global(local_rotations) @ R_ROS_SMPL.T


class Link(NamedTuple):
    """A URDF link, and the joint that connects it to its parent."""

    name: str
    parent: str
    origin: tuple[float, float, float]  # in the parent's frame, in metres
    joint: str
    axis: tuple[int, int, int] | None = None  # None for a fixed joint
