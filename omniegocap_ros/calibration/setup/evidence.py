"""Measures how untypical of a wearer each explanation makes each sample.

Every kind of evidence gives a sample a weight and a misfit from 0 to 1. A constant that is a pair of numbers is a
ramp: 0 at the first value and 1 at the second.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from omniegocap_ros.calibration.setup.costs import EVIDENCE_KINDS, KIND_INDEX
from omniegocap_ros.calibration.setup.interpretation import Poses

SAMPLE_STRIDE_FRAMES = 6  # 5 Hz
LAG_SAMPLES = 3  # a step is the motion over this many samples: 0.6 s

STATIC_WEIGHT = 0.1  # of a sample without motion, which repeats the previous sample's information

ROLL_SINE = (0.2, 0.6)
PITCH_UP_SINE = (0.35, 0.8)
PITCH_DOWN_SINE = (0.7, 1.3)  # never reaches 1: looking down and pitched mounts are common
INVERTED_UP_Z = (-0.2, -0.6)
SIDEWAYS_ROLL_SINE = (0.75, 0.9)
INVERTED_HEIGHT_M = (0.9, 1.3)  # a head below this may be on its side or upside down
LOW_HEAD_M = (0.9, 0.1)
BELOW_FLOOR_M = (0.05, -0.15)
HEIGHT_CHANGE_M = (1.7, 2.3)  # since the first sample
HIGH_HEAD_M = (2.2, 2.7)
HEAD_ABOVE_STATURE_M = (0.2, 0.7)
FLOOR_ORIGIN_HEIGHTS_M = (0.9, 2.1)  # a range, not a ramp

TURN_ANGLE_RAD = (0.01, 0.6)
LARGE_TURN_ANGLE_RAD = (0.4, 1.0)
BOUNCE_M = (0.005, 0.02)  # second difference of positions at the sample rate
SWAY_STEP_M = (0.001, 0.003)
SWAY_MAX_STEP_M = (0.08, 0.04)
SWAY_MAX_ANGLE_RAD = (0.2, 0.1)
SWAY_SLOPE_SINE = (0.25, 0.65)
TRAVEL_STEP_M = (0.15, 0.4)
CLIMB_SLOPE_SINE = (0.4, 0.8)
COURSE_COSINE = (0.7, -0.7)
PIVOT_ANGLE_RAD = (0.08, 0.3)
PIVOT_MAX_STEP_M = (0.25, 0.12)
PIVOT_TRACKER_LEVER_M = (0.01, 0.03)  # a tracker that only rotates says nothing about the pivot
PIVOT_LEVER_M = (-0.01, -0.08)  # how far the head joint is in front of the point that it pivots about

FAST_STEP_M = (9.0, 15.0)
FAST_VERTICAL_STEP_M = (1.5, 2.5)
FAR_FROM_FLOOR_M = (20.0, 40.0)
TURNING_ANGLE_RAD = (0.03, 0.1)
TINY_STEP_PER_ANGLE_M = (0.006, 0.003)  # per radian
NEAR_HAND_M = (0.05, 0.02)
FAR_HAND_M = (2.5, 5.0)
OUT_OF_REACH_M = (1.1, 1.3)

HELD_HAND_STEP_M = (0.001, 0.003)  # a controller that was put down moves less
ACTIVE_HAND_STEP_M = (0.01, 0.08)
HAND_BEHIND_M = (0.0, 0.25)
HAND_NOT_AHEAD_M = (0.25, 0.0)
HAND_NOT_AHEAD_MISFIT = 0.3
RAISED_HAND_DROP_M = (0.5, 0.3)
RAISED_HAND_BEHIND_M = (0.03, 0.2)
HAND_ABOVE_M = (-0.15, 0.1)
HAND_CROSSED_M = (0.0, 0.18)
FOLDED_ARMS_DROP_M = (0.62, 0.52)
FOLDED_ARMS_DISTANCE_M = (0.48, 0.38)  # horizontal, from the head
FOLDED_ARMS_MISFIT = 0.3
SHOULDER_DROP_M = 0.2
FINGERS_OUTWARD_COSINE = (0.0, -0.6)
HAND_BACK_INWARD_COSINE = (0.1, 0.6)
UNKNOWN_WRIST_MISFIT = 0.2  # for a preset that ignores hand rotations, so that it has no advantage

_SIDE_SIGNS = np.array([1.0, -1.0])[:, None, None]
_EPSILON = 1e-12

Term = tuple[str, np.ndarray, np.ndarray]  # a key of EVIDENCE_KINDS, weights and misfits (..., E, N)


class _Steps(NamedTuple):
    """The head's motion over the last LAG_SAMPLES samples; zero across a discontinuity."""

    translation: np.ndarray  # (3, E, N) metres
    length: np.ndarray  # (E, N) metres
    second_difference: np.ndarray  # (3, E, N) metres, over the last 3 samples
    axes_change: np.ndarray  # (3, 3, E, N)
    angle: np.ndarray  # (E, N) chord of the rotation angle, close to radians


def sum_evidence(
    poses: Poses, segment: np.ndarray, first_height: np.ndarray, floor: float | None, stature: float | None
) -> np.ndarray:
    """Return summed weights and weighted misfits (2, kinds, E). The first LAG_SAMPLES samples are history only.

    `first_height` (E, 1) is the tracker's z in the first sample of the input, in metres.
    """
    is_valid = segment[LAG_SAMPLES:] == segment[:-LAG_SAMPLES]
    current = Poses(*(values[..., LAG_SAMPLES:] for values in poses))
    previous = Poses(*(values[..., :-LAG_SAMPLES] for values in poses))
    translation = (current.head_position - previous.head_position) * is_valid
    axes_change = (current.head_axes - previous.head_axes) * is_valid
    angle = np.sqrt(np.einsum("acen,acen->en", axes_change, axes_change) / 2)
    second_difference = np.diff(poses.head_position[..., LAG_SAMPLES - 2 :], 2) * is_valid
    steps = _Steps(translation, _compute_norm(translation), second_difference, axes_change, angle)

    terms = [*_measure_posture(current, steps, floor, stature), *_measure_motion(current, previous, steps)]
    height_change = np.abs(current.tracker_position[2] - first_height)
    terms.append(("height_range", np.ones_like(angle), _apply_ramp(height_change, HEIGHT_CHANGE_M)))
    if current.hand_seen.any():
        terms += _measure_hands(current, previous, is_valid)
    sums = np.zeros((2, len(EVIDENCE_KINDS), angle.shape[0]))
    for name, weight, misfit in terms:
        axes = (0, 2) if weight.ndim == 3 else 1
        sums[0, KIND_INDEX[name]] += weight.sum(axes)
        sums[1, KIND_INDEX[name]] += (weight * misfit).sum(axes)
    return sums


def _measure_posture(poses: Poses, steps: _Steps, floor: float | None, stature: float | None) -> Iterator[Term]:
    forward_z, left_z, up_z = poses.head_axes[:, 2]
    activity = np.maximum(_apply_ramp(steps.length, TRAVEL_STEP_M), _apply_ramp(steps.angle, TURN_ANGLE_RAD))
    weight = np.maximum(activity, STATIC_WEIGHT)
    inversion = _apply_ramp(up_z, INVERTED_UP_Z)
    pitch = _apply_ramp(forward_z, PITCH_UP_SINE) + _apply_ramp(-forward_z, PITCH_DOWN_SINE)
    yield "tilt", weight, np.minimum(_apply_ramp(np.abs(left_z), ROLL_SINE) + pitch + inversion, 1.0)

    unit_weight = np.ones_like(weight)
    height = poses.tracker_position[2] - (floor or 0.0)
    if floor is None:
        yield "origin", unit_weight, (height < FLOOR_ORIGIN_HEIGHTS_M[0]) | (height > FLOOR_ORIGIN_HEIGHTS_M[1])
        return
    too_high = _apply_ramp(height - stature, HEAD_ABOVE_STATURE_M) if stature else _apply_ramp(height, HIGH_HEAD_M)
    is_overturned = np.maximum(inversion, _apply_ramp(np.abs(left_z), SIDEWAYS_ROLL_SINE))
    yield "inversion", weight, is_overturned * _apply_ramp(height, INVERTED_HEIGHT_M)
    yield "low_head", unit_weight, _apply_ramp(height, LOW_HEAD_M)
    yield "height", unit_weight, _apply_ramp(height, BELOW_FLOOR_M) + too_high
    is_far = _apply_ramp(np.abs(height), FAR_FROM_FLOOR_M)
    yield "scale", is_far, is_far


def _measure_motion(poses: Poses, previous: Poses, steps: _Steps) -> Iterator[Term]:
    # The world's up axis, expressed on the head's axes, is unchanged by a rotation about the vertical.
    tilt_change = _compute_norm(steps.axes_change[:, 2])
    tilt_fraction = (tilt_change / (steps.angle + _EPSILON)) ** 2
    turn_weight = _apply_ramp(steps.angle, TURN_ANGLE_RAD)
    yield "turn", turn_weight, tilt_fraction
    yield "large_turn", _apply_ramp(steps.angle, LARGE_TURN_ANGLE_RAD), tilt_fraction
    forward_change = steps.axes_change[0]
    forward_angle = _compute_norm(forward_change)
    yield "roll", turn_weight, 1 - (forward_angle / (steps.angle + _EPSILON)) ** 2

    tracker_translation = poses.tracker_position - previous.tracker_position
    tracker_step = _compute_norm(tracker_translation)
    tracker_rise = np.abs(tracker_translation[2])
    slope = tracker_rise / (tracker_step + _EPSILON)
    is_quiet = _apply_ramp(steps.length, SWAY_MAX_STEP_M) * _apply_ramp(steps.angle, SWAY_MAX_ANGLE_RAD)
    is_swaying = is_quiet * _apply_ramp(tracker_step, SWAY_STEP_M) * (steps.length > 0)
    yield "sway", is_swaying, _apply_ramp(slope, SWAY_SLOPE_SINE)
    yield "climb", _apply_ramp(steps.length, TRAVEL_STEP_M), _apply_ramp(slope, CLIMB_SLOPE_SINE)

    distance = np.hypot(steps.translation[0], steps.translation[1])
    course = _project_on_heading(steps.translation, poses.head_axes[1]) / (distance + _EPSILON)
    yield "course", _apply_ramp(distance, TRAVEL_STEP_M), _apply_ramp(course, COURSE_COSINE)

    bounce = _compute_norm(steps.second_difference)
    is_walking = _apply_ramp(steps.length, TRAVEL_STEP_M) * _apply_ramp(bounce, BOUNCE_M)
    yield "bounce", is_walking, 1 - (steps.second_difference[2] / (bounce + _EPSILON)) ** 2

    lever = _compute_dot(steps.translation, forward_change) / (forward_angle**2 + _EPSILON)
    is_pivoting = _apply_ramp(forward_angle, PIVOT_ANGLE_RAD) * _apply_ramp(steps.length, PIVOT_MAX_STEP_M)
    is_pivoting *= _apply_ramp(tracker_step / (forward_angle + _EPSILON), PIVOT_TRACKER_LEVER_M)
    yield "pivot", is_pivoting, _apply_ramp(lever, PIVOT_LEVER_M)

    # Discontinuities count here: the tracker reports positions in too small a unit as frequent jumps.
    too_fast = np.maximum(_apply_ramp(tracker_step, FAST_STEP_M), _apply_ramp(tracker_rise, FAST_VERTICAL_STEP_M))
    is_turning = _apply_ramp(steps.angle, TURNING_ANGLE_RAD)
    too_slow = is_turning * _apply_ramp(tracker_step / (steps.angle + _EPSILON), TINY_STEP_PER_ANGLE_M)
    yield "scale", np.maximum(is_turning, STATIC_WEIGHT), np.maximum(too_fast, too_slow)


def _measure_hands(poses: Poses, previous: Poses, is_valid: np.ndarray) -> Iterator[Term]:
    forward, left, up = poses.head_axes[:, :, None]
    relative = poses.hand_position - poses.head_position[:, None]
    has_step = previous.hand_seen & is_valid
    step = poses.hand_position - previous.hand_position
    relative_step = step - (poses.head_position - previous.head_position)[:, None]
    is_held = np.where(has_step, _apply_ramp(_compute_norm(step), HELD_HAND_STEP_M), 1.0)
    activity = _apply_ramp(_compute_norm(relative_step), ACTIVE_HAND_STEP_M) * has_step
    weight = poses.hand_seen * is_held * np.maximum(activity, 2 * STATIC_WEIGHT)

    distance = _compute_norm(poses.hand_position - poses.tracker_position[:, None])
    yield "scale", poses.hand_seen.astype(float), _apply_ramp(distance, NEAR_HAND_M) + _apply_ramp(distance, FAR_HAND_M)
    yield "reach", weight, _apply_ramp(distance, OUT_OF_REACH_M)

    # The trunk may follow gravity (looking down) or the head (bending over, lying): the better fit counts.
    ahead = np.maximum(_project_on_heading(relative, left), _compute_dot(relative, forward))
    above = np.minimum(relative[2], _compute_dot(relative, up))
    not_ahead = HAND_NOT_AHEAD_MISFIT * _apply_ramp(ahead, HAND_NOT_AHEAD_M)
    yield "hands_behind", weight, not_ahead + (1 - HAND_NOT_AHEAD_MISFIT) * _apply_ramp(-ahead, HAND_BEHIND_M)
    is_raised = _apply_ramp(-above, RAISED_HAND_DROP_M)
    yield "raised_hands_behind", weight * is_raised, _apply_ramp(-ahead, RAISED_HAND_BEHIND_M)
    yield "hands_above", weight, _apply_ramp(above, HAND_ABOVE_M)

    horizontal_distance = np.hypot(relative[0], relative[1])
    is_folded = _apply_ramp(-relative[2], FOLDED_ARMS_DROP_M) * _apply_ramp(horizontal_distance, FOLDED_ARMS_DISTANCE_M)
    crossed = _apply_ramp(-_SIDE_SIGNS * _compute_dot(relative, left), HAND_CROSSED_M)
    yield "hands_crossed", weight, crossed * (1 - (1 - FOLDED_ARMS_MISFIT) * is_folded)

    fingers, _, hand_back = poses.hand_axes
    arm = relative + SHOULDER_DROP_M * up
    outward = _compute_dot(fingers, arm) / (_compute_norm(arm) + _EPSILON)
    inward = -_SIDE_SIGNS * _compute_dot(hand_back, left)
    twisted = np.maximum(_apply_ramp(outward, FINGERS_OUTWARD_COSINE), _apply_ramp(inward, HAND_BACK_INWARD_COSINE))
    yield "wrists", weight * poses.hand_oriented, np.where(poses.hand_axes_known, twisted, UNKNOWN_WRIST_MISFIT)


def _project_on_heading(vectors: np.ndarray, left: np.ndarray) -> np.ndarray:
    """Return the component of vectors (3, ...) along left x up, which is the heading at any pitch."""
    return vectors[0] * left[1] - vectors[1] * left[0]


def _compute_dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.einsum("c...,c...->...", a, b)


def _compute_norm(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(_compute_dot(vectors, vectors))


def _apply_ramp(values: np.ndarray, ramp: tuple[float, float]) -> np.ndarray:
    return np.minimum(np.maximum((values - ramp[0]) / (ramp[1] - ramp[0]), 0.0), 1.0)
