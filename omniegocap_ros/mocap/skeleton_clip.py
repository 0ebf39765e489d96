"""The common output of the BVH and ASF/AMC readers."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class SkeletonClip:
    """The joints of a mocap file, in the file's axes and length unit."""

    names: list[str]
    rest_positions: np.ndarray  # (J, 3) in the zero pose, where every rotation is the identity
    rotations: np.ndarray  # (T, J, 3, 3) in the world frame
    positions: np.ndarray  # (T, J, 3) in the world frame
    fps: float
