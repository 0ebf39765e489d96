"""The pose that a humanoid is told to follow. It is always on the mean open body, whatever the wearer's size."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body

# The neutral stance, as rotation vectors relative to each joint's parent, for the left side.
# The ankles are behind the hips, so that the centre of mass is over the middle of the feet.
_NEUTRAL_LEFT_ROTVECS_RAD = {
    "left_hip": (0.03, -0.08, 0.0),
    "left_knee": (0.0, 0.3, 0.0),
    "left_ankle": (-0.03, -0.22, 0.0),
    "left_shoulder": (-1.25, 0.0, 0.0),
    "left_elbow": (0.0, 0.0, -0.35),
}
_MIRROR_ROTVEC = np.array([-1, 1, -1])


class BodyTarget(NamedTuple):
    """One pose, in a z-up world whose floor is at 0. The first target is at the origin and faces +x."""

    stamp: float  # in seconds
    rotations: np.ndarray  # (22, 3, 3) as in `Motion`
    joints: np.ndarray  # (22, 3) in metres


@cache
def get_target_pelvis_height() -> float:
    """Return the standing pelvis height of every `BodyTarget`, in metres."""
    return float(load_open_body().compute_pelvis_height(np.zeros(BETA_COUNT)))


def make_neutral_stance() -> Rotation:
    """Return the 22 local rotations of a stance with slightly bent knees and hanging arms."""
    rotvecs = np.zeros((sk.JOINT_COUNT, 3))
    for name, rotvec in _NEUTRAL_LEFT_ROTVECS_RAD.items():
        joint = sk.JOINT_NAMES.index(name)
        rotvecs[joint] = rotvec
        rotvecs[sk.MIRRORED_JOINTS[joint]] = _MIRROR_ROTVEC * rotvec
    return Rotation.from_rotvec(rotvecs)


def make_yaw_matrix(yaw_rad: float) -> np.ndarray:
    """Return the rotation (3, 3) about the z axis."""
    cosine = np.cos(yaw_rad)
    sine = np.sin(yaw_rad)
    return np.array([[cosine, -sine, 0], [sine, cosine, 0], [0, 0, 1]])


def build_target(stamp: float, local_rotations: Rotation, planar_pose: np.ndarray) -> BodyTarget:
    """Pose the mean body at `planar_pose` (x, y, yaw), with the lowest point of its feet on the floor."""
    offsets, foot_heights = _get_mean_skeleton()
    rotations = make_yaw_matrix(planar_pose[2]) @ sk.to_global(local_rotations.as_matrix())
    joints = sk.ANCESTOR_MATRIX @ (rotations[sk.PARENT_OR_SELF] @ offsets[..., None])[..., 0]
    pelvis_height = (foot_heights - joints[sk.FEET, 2]).max()
    return BodyTarget(stamp=stamp, rotations=rotations, joints=joints + [*planar_pose[:2], pelvis_height])


@cache
def _get_mean_skeleton() -> tuple[np.ndarray, np.ndarray]:
    betas = np.zeros(BETA_COUNT)
    return load_open_body().compute_offsets(betas), load_open_body().compute_foot_heights(betas)
