"""Evidence, from its motion alone, that a headset was taken off.

Positions are in metres. A rotation is twice the quaternion, so that a small Euclidean distance is an angle in radians.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import repeat
from operator import attrgetter
from typing import NamedTuple

# No hand takes a headset off and puts it down without one of these.
_MIN_HANDLING_ROTATION_RAD = math.radians(2.0)
_MIN_HANDLING_DESCENT_M = 0.1
_MAX_HANDLING_AGE_S = 5.0  # at the start of the rest
_MIN_TRAVEL_M = 0.25  # more than an impact moves a resting headset

_STOP_TOLERANCE_M = 0.010  # a stop lasts while the pose stays within both tolerances
_STOP_TOLERANCE_RAD = math.radians(0.35)
_STAMP_TOLERANCE_S = 0.005
_ARRIVAL_DURATION_S = 1.0  # a tentative stop must follow its displacement within this duration
_get_stamp = attrgetter("stamp")
_get_position = attrgetter("position")


class PoseSample(NamedTuple):
    """One pose, with the jumps of the tracker's world removed."""

    stamp: float
    position: tuple[float, ...]
    rotation: tuple[float, ...]


class _StopRule(NamedTuple):
    """The pose stays within both tolerances for `duration_s`, after at least this displacement and descent."""

    duration_s: float
    tolerance_m: float
    tolerance_rad: float
    min_displacement_m: float = 0.0
    min_descent_m: float = 0.0


# The more the preceding motion resembles a removal, the shorter the stop that is required. The tolerances of 2 mm and
# 0.2 degrees are 5 standard deviations of a resting tracker's noise.
_RIGID_STOP_RULE = _StopRule(duration_s=0.3, tolerance_m=0.002, tolerance_rad=math.radians(0.2), min_displacement_m=0.2)
_STOP_RULES = (
    _StopRule(duration_s=0.03, tolerance_m=0.004, tolerance_rad=_STOP_TOLERANCE_RAD, min_descent_m=0.6),
    _RIGID_STOP_RULE,
    _StopRule(duration_s=1.0, tolerance_m=_STOP_TOLERANCE_M, tolerance_rad=_STOP_TOLERANCE_RAD, min_displacement_m=0.1),
)


class Stop(NamedTuple):
    """A stop that may be the start of a rest."""

    start_stamp: float
    descent_m: float  # from the highest recent position
    anchor: PoseSample
    is_tentative: bool = False  # so far, it is as short as those of a wearer

    def contains_sample(self, sample: PoseSample) -> bool:
        """Return whether the stop continues at `sample`."""
        return _is_within(sample, self.anchor, _STOP_TOLERANCE_M, _STOP_TOLERANCE_RAD)


def find_stop(samples: Sequence[PoseSample], up_axis: Sequence[float] | None) -> Stop | None:
    """Return the stop at the end of `samples`, if it is as rigid as on a table and follows a removal-like motion.

    `up_axis` is a unit vector in the tracker's world, or None if it is unknown.
    """
    latest = samples[-1]
    if len(samples) < 2 or not _is_within(samples[-2], latest, _STOP_TOLERANCE_M, _STOP_TOLERANCE_RAD):
        return None
    displacement_m = max(map(math.dist, map(_get_position, samples), repeat(latest.position)))
    tentative_stop = None
    for rule in _STOP_RULES:
        if displacement_m < max(rule.min_displacement_m, rule.min_descent_m):
            continue
        start_stamp = _find_stop_start(samples, rule)
        duration_s = latest.stamp - start_stamp
        is_short = duration_s < rule.duration_s - _STAMP_TOLERANCE_S
        if is_short and not (rule is _RIGID_STOP_RULE and duration_s > 0 and _is_arrival(samples, start_stamp)):
            continue
        descent_m = _measure_descent(samples, up_axis)
        if descent_m < rule.min_descent_m:
            continue
        stop = Stop(start_stamp=start_stamp, descent_m=descent_m, anchor=latest, is_tentative=is_short)
        if not is_short:
            return stop
        tentative_stop = stop
    return tentative_stop


def _measure_descent(samples: Sequence[PoseSample], up_axis: Sequence[float] | None) -> float:
    if up_axis is None:
        return 0.0
    x, y, z = up_axis
    heights = [position[0] * x + position[1] * y + position[2] * z for position in map(_get_position, samples)]
    return max(heights) - heights[-1]


def _is_arrival(samples: Sequence[PoseSample], start_stamp: float) -> bool:
    first = samples[bisect_left(samples, start_stamp - _ARRIVAL_DURATION_S, key=_get_stamp)]
    return math.dist(first.position, samples[-1].position) >= _RIGID_STOP_RULE.min_displacement_m


def _find_stop_start(samples: Sequence[PoseSample], rule: _StopRule) -> float:
    latest = samples[-1]
    start_stamp = latest.stamp
    for sample in reversed(samples):
        if not _is_within(sample, latest, rule.tolerance_m, rule.tolerance_rad):
            break
        start_stamp = sample.stamp
    return start_stamp


class HandlingMonitor:
    """Records when a headset last rotated or descended, and whether it has travelled since."""

    def __init__(self, up_axis: Sequence[float], first_sample: PoseSample) -> None:
        self._up_axis = up_axis
        self._anchor = first_sample
        self._max_height_m = _compute_height(first_sample, up_axis)
        self._handling_stamp = -math.inf
        self._has_travelled = False

    def add_sample(self, sample: PoseSample) -> None:
        """Add the next pose."""
        height_m = _compute_height(sample, self._up_axis)
        self._max_height_m = max(self._max_height_m, height_m)
        has_rotated = math.dist(sample.rotation, self._anchor.rotation) > _MIN_HANDLING_ROTATION_RAD
        if has_rotated or self._max_height_m - height_m > _MIN_HANDLING_DESCENT_M:
            self._anchor = sample
            self._max_height_m = height_m
            self._handling_stamp = sample.stamp
            self._has_travelled = False
        elif math.dist(sample.position, self._anchor.position) > _MIN_TRAVEL_M:
            self._has_travelled = True

    def excludes_removal(self, rest_start_stamp: float) -> bool:
        """Return whether the headset travelled to its position of `rest_start_stamp` without being handled."""
        return self._has_travelled and rest_start_stamp - self._handling_stamp > _MAX_HANDLING_AGE_S


def _is_within(sample: PoseSample, other: PoseSample, tolerance_m: float, tolerance_rad: float) -> bool:
    return (
        math.dist(sample.rotation, other.rotation) < tolerance_rad
        and math.dist(sample.position, other.position) < tolerance_m
    )


def _compute_height(sample: PoseSample, up_axis: Sequence[float]) -> float:
    x, y, z = sample.position
    return x * up_axis[0] + y * up_axis[1] + z * up_axis[2]
