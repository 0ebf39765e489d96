"""Corrections that make an estimated pose easier for a humanoid's controller to balance."""

import math

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk

MIN_KNEE_FLEXION_RAD = 0.3  # that of the neutral stance; it lowers the hips by about 10 mm


def align_pelvis_with_trunk(rotations: np.ndarray, joints: np.ndarray) -> np.ndarray:
    """Return world `rotations` (22, 3, 3) with the pelvis pitched so that its z axis points at the neck.

    A headset cannot observe the pelvis's own pitch, and a controller takes an error in it as a command to lean.
    """
    forward_m, _, up_m = (joints[sk.NECK] - joints[sk.PELVIS]) @ rotations[sk.PELVIS]
    correction = Rotation.from_rotvec([0, math.atan2(forward_m, up_m), 0]).as_matrix()
    aligned_rotations = rotations.copy()
    aligned_rotations[sk.PELVIS] = rotations[sk.PELVIS] @ correction
    return aligned_rotations


def flex_knees(rotations: np.ndarray) -> np.ndarray:
    """Return world `rotations` (22, 3, 3) with each knee flexed by at least MIN_KNEE_FLEXION_RAD.

    A person stands on straight knees, from which a robot cannot step to recover its balance. Adding the flexion in
    quadrature shortens both legs by nearly the same length in every pose, so the feet keep their positions.
    """
    thighs = rotations[sk.HIPS]
    shanks = rotations[sk.KNEES]
    forward, _, up = np.einsum("lab,la->bl", thighs, shanks[..., 2])
    flexion_rad = np.arctan2(forward, up)
    added_flexion_rad = np.hypot(flexion_rad, MIN_KNEE_FLEXION_RAD) - flexion_rad
    half_flexion = Rotation.from_rotvec(thighs[..., 1] * added_flexion_rad[:, None] / 2).as_matrix()
    flexed_rotations = rotations.copy()
    flexed_rotations[sk.HIPS] = half_flexion.swapaxes(1, 2) @ thighs
    flexed_rotations[sk.KNEES] = half_flexion @ shanks
    return flexed_rotations
