"""Decides whether a robot that has no seat can copy the wearer's legs."""

from enum import Enum, auto

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.motion import Motion

# Heights are fractions of the standing pelvis height.
MIN_STANDING_HEIGHT = 0.9
MIN_SQUATTING_HEIGHT = 0.35
MAX_STANDING_TILT_RAD = np.radians(45)
MAX_OVERHANG_M = 0.05  # of the centre of mass behind the rear ankle; above it, a seat carries the wearer
# Approximate fractions of the body's mass, lumped at joints.
_MASS_JOINTS = [sk.PELVIS, sk.CHEST, sk.HEAD, *sk.ELBOWS, *sk.KNEES, *sk.ANKLES]
_MASS_FRACTIONS = np.array([0.3, 0.3, 0.08, 0.05, 0.05, 0.08, 0.08, 0.03, 0.03])


class Posture(Enum):
    STANDING = auto()  # the legs may be engaged
    CROUCHING = auto()  # or bending; engaged legs continue to follow
    SUPPORTED = auto()  # seated or lying; the legs stop


def compute_heading(R_world_pelvis: np.ndarray) -> float:
    """Return the yaw in radians. It comes from the lateral axis, which stays horizontal during a bend."""
    return float(np.arctan2(-R_world_pelvis[0, 1], R_world_pelvis[1, 1]))


def classify_posture(frame: Motion, standing_pelvis_height: float) -> Posture:
    """Classify a one-frame motion, for a wearer with `standing_pelvis_height` in metres."""
    joints = frame.joints[0]
    height = (joints[sk.PELVIS, 2] - frame.ground[0]) / standing_pelvis_height
    if height >= MIN_STANDING_HEIGHT:
        trunk = joints[sk.NECK] - joints[sk.PELVIS]
        is_upright = trunk[2] >= np.cos(MAX_STANDING_TILT_RAD) * np.linalg.norm(trunk)
        return Posture.STANDING if is_upright else Posture.CROUCHING
    heading = compute_heading(frame.rotations[0, sk.PELVIS])
    forward_positions = joints[:, :2] @ [np.cos(heading), np.sin(heading)]
    overhang_m = forward_positions[sk.ANKLES].min() - _MASS_FRACTIONS @ forward_positions[_MASS_JOINTS]
    if height < MIN_SQUATTING_HEIGHT or overhang_m > MAX_OVERHANG_M:
        return Posture.SUPPORTED
    return Posture.CROUCHING
