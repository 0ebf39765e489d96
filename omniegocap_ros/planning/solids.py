"""Converts capsules that are clipped at the ground to solid primitives, for MoveIt and RViz."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from omniegocap_ros.body.capsules import Capsules
from omniegocap_ros.geometry.vectors import normalize_vectors

MIN_SIZE_M = 1e-3


class Shape(Enum):
    SPHERE = auto()
    CYLINDER = auto()  # along z
    BOX = auto()


# The section of a capsule that clears the ground is exact. The rest is bounded by a prism that stands on the ground.
_CAPSULE_SHAPES = (Shape.CYLINDER, Shape.SPHERE, Shape.SPHERE)
_PRISM_SHAPES = (Shape.BOX, Shape.CYLINDER, Shape.CYLINDER)
SOLID_SHAPES = _CAPSULE_SHAPES + _PRISM_SHAPES


class Solids(NamedTuple):
    """One solid of each of `SOLID_SHAPES` for each of N capsules."""

    poses: np.ndarray  # (N, 6, 7) x y z qx qy qz qw of the centre
    sizes: np.ndarray  # (N, 6, 3) the extent along each local axis, in metres
    is_used: np.ndarray  # (N, 6)


def convert_to_solids(capsules: Capsules, min_z: float) -> Solids:
    """Return solids that contain every point of `capsules` (N,) above `min_z`, and no point below it."""
    ends, radius = capsules
    is_ascending = ends[:, :1, 2:] <= ends[:, 1:, 2:]
    lower_end, upper_end = np.where(is_ascending, ends, ends[:, ::-1]).swapaxes(0, 1)
    axis = upper_end - lower_end
    clearance_z = min_z + radius  # a sphere at this height touches the ground
    split_fraction = ((clearance_z - lower_end[:, 2]) / axis[:, 2].clip(1e-12)).clip(0, 1)
    split_point = lower_end + split_fraction[:, None] * axis

    poses = np.zeros((len(radius), len(SOLID_SHAPES), 7))
    poses[..., 6] = 1
    sizes = np.tile(2 * radius[:, None, None], (1, len(SOLID_SHAPES), 3))

    x, y, z = normalize_vectors(axis).T
    poses[:, 0, :3] = (split_point + upper_end) / 2
    poses[:, 0, 3:] = normalize_vectors(np.column_stack([-y, x, np.zeros_like(z), 1 + z]))
    sizes[:, 0, 2] = np.linalg.norm(upper_end - split_point, axis=1)
    poses[:, 1, :3] = split_point
    poses[:, 2, :3] = upper_end

    top_z = split_point[:, 2] + radius
    has_prism = (lower_end[:, 2] < clearance_z) & (top_z > min_z)
    prism_height = np.where(has_prism, top_z - min_z, 0)
    half_yaw = np.arctan2(y, x) / 2
    poses[:, 3, :2] = (lower_end + split_point)[:, :2] / 2
    poses[:, 3, 5] = np.sin(half_yaw)
    poses[:, 3, 6] = np.cos(half_yaw)
    sizes[:, 3, 0] = np.linalg.norm((split_point - lower_end)[:, :2], axis=1)
    poses[:, 4, :2] = lower_end[:, :2]
    poses[:, 5, :2] = split_point[:, :2]
    poses[:, 3:, 2] = (top_z - prism_height / 2)[:, None]
    sizes[:, 3:, 2] = prism_height[:, None]

    has_capsule = upper_end[:, 2] >= clearance_z
    is_used = np.repeat(np.column_stack([has_capsule, has_prism]), [len(_CAPSULE_SHAPES), len(_PRISM_SHAPES)], axis=1)
    return Solids(poses=poses, sizes=sizes.clip(MIN_SIZE_M), is_used=is_used)
