"""Detects a headset or controller that has been put down, or whose position has frozen, from its poses alone.

The tests compare distances between poses, so they need no calibration. Only the evidence of a removal uses the up axis.
"""

import math
from collections import deque
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.tracking.removal_evidence import HandlingMonitor, PoseSample, Stop, find_stop


class RestThresholds(NamedTuple):
    """A device rests if its smoothed pose stays within both tolerances for `duration_s`."""

    duration_s: float
    tolerance_m: float
    tolerance_rad: float


# The minimum head rotation over 2.5 s in the CMU train and validation clips is 0.72 degrees.
HEAD_THRESHOLDS = RestThresholds(duration_s=2.5, tolerance_m=0.010, tolerance_rad=math.radians(0.35))
HAND_THRESHOLDS = RestThresholds(duration_s=5.0, tolerance_m=0.004, tolerance_rad=math.radians(0.35))
SMOOTHING_SAMPLE_COUNT = 6
MAX_WORN_STILLNESS_S = 20.0  # a headset that was not taken off rests only after this duration

# A position is frozen if it stays within the tolerance for the rest duration, or for less during a clear rotation.
FROZEN_TOLERANCE_M = 1e-4
FROZEN_TOLERANCE_UNSCALED = 1e-9  # in the tracker's unit, while metres_per_unit is unknown
FROZEN_MIN_DURATION_S = 0.5
FROZEN_MIN_ROTATION_RAD = math.radians(3.0)
FROZEN_SUSPICION_DURATION_S = 0.5  # without a clear rotation

# Sustained motion exceeds a rest tolerance and advances in one direction between each of four consecutive blocks of
# samples. Noise, vibration, an outlier and a relocalization step do not.
BLOCK_COUNT = 4
INITIAL_BLOCK_LENGTHS = (2, 3, 5, 8, 12, 16)  # samples
RESUME_BLOCK_LENGTHS = (5, 8, 12, 16)  # samples; longer, to reject a short impact on a resting device
MIN_ADVANCE_FRACTION = 0.15  # of the total displacement, between each pair of consecutive blocks

MIN_SAMPLE_INTERVAL_S = 0.025  # faster streams are decimated
MAX_GAP_S = 1.0  # after a longer gap, wear must be confirmed again
HANDLING_DURATION_S = 1.0  # offline, excluded before and after a rest: the device is in someone's hand
MAX_REPLAY_DURATION_S = 1.2  # live, unconfirmed samples may be used if the confirmation takes no longer than this

_POSITION = slice(0, 3)
_ROTATION = slice(3, 7)


class WearState(IntEnum):
    UNCONFIRMED = 0
    WORN = 1
    RESTING = 2
    POSITION_FROZEN = 3


def describe_head_state(state: WearState) -> str:
    """Return why a headset in `state` gives no body, or "" if it is worn."""
    if state == WearState.WORN:
        return ""
    if state == WearState.UNCONFIRMED:
        return "Waiting for head motion to confirm that the headset is worn."
    remedy = f"For a simulator, set {format_parameter('keep_repeats')}."
    if state == WearState.POSITION_FROZEN:
        return f"The head position is frozen while its rotation changes: positional tracking is lost. {remedy}"
    return (
        f"The headset is not worn: it moved less than {1000 * HEAD_THRESHOLDS.tolerance_m:g} mm and "
        f"{math.degrees(HEAD_THRESHOLDS.tolerance_rad):g} degrees in {HEAD_THRESHOLDS.duration_s:g} s. {remedy}"
    )


class WearDetector:
    """The causal wear state of one device.

    `state_start` is the stamp from which `state` applies. For RESTING and POSITION_FROZEN it precedes the detection.
    With `up_axis`, a unit vector in the tracker's world, a rest after a motion that excludes a removal is delayed.
    """

    def __init__(self, thresholds: RestThresholds = HEAD_THRESHOLDS, up_axis: Sequence[float] | None = None) -> None:
        self.state = WearState.UNCONFIRMED
        self.state_start = -math.inf
        self._thresholds = thresholds
        self._up_axis = up_axis
        self._samples: deque[PoseSample] = deque()  # the shortest history that spans the rest duration
        self._frozen_anchor = PoseSample(0.0, (), ())  # the sample at which the position last changed
        self._previous_values: tuple[float, ...] = ()
        self._jump_offset: tuple[float, ...] = ()
        self._metres_per_unit: float | None = None
        self._handling_monitor: HandlingMonitor | None = None
        self._stillness_start: float | None = None
        self._stop: Stop | None = None

    def update(
        self, stamp: float, pose: Sequence[float], metres_per_unit: float | None = 1.0, jumped: bool = False
    ) -> WearState:
        """Add a finite world pose `x y z qx qy qz qw` at `stamp` (s), and return the state.

        With `metres_per_unit` None (unknown scale), only the rotation shows motion. `jumped` means that the tracker's
        world moved since the previous pose; that displacement is ignored.
        """
        interval_s = stamp - self._samples[-1].stamp if self._samples else math.inf
        if 0 <= interval_s < MIN_SAMPLE_INTERVAL_S and not jumped:
            return self.state
        if not 0 <= interval_s <= MAX_GAP_S:
            self._restart(stamp)
        if metres_per_unit != self._metres_per_unit:
            self._metres_per_unit = metres_per_unit
            self._clear_history()
        self._append_sample(stamp, pose, jumped)

        tolerance = self._thresholds.tolerance_m if metres_per_unit else math.inf
        frozen_tolerance = FROZEN_TOLERANCE_M if metres_per_unit else FROZEN_TOLERANCE_UNSCALED
        latest = self._samples[-1]
        if len(self._samples) == 1 or math.dist(latest.position, self._frozen_anchor.position) > frozen_tolerance:
            self._frozen_anchor = latest

        if self.state in (WearState.UNCONFIRMED, WearState.WORN):
            if (rest_start := self._find_rest_start(tolerance)) is not None:
                self._set_state(WearState.RESTING, rest_start)
            elif self._is_position_frozen():
                self._set_state(WearState.POSITION_FROZEN, self._frozen_anchor.stamp)
        if self.state != WearState.WORN and self._has_sustained_motion(tolerance):
            self._set_state(WearState.WORN, stamp)
        return self.state

    def update_suspected_loss(self) -> Stop | None:
        """Return the stop of a worn headset that may become a rest or a frozen position. Call after each `update`."""
        latest = self._samples[-1]
        if self.state != WearState.WORN:
            self._stop = None
            return None
        if self._stop is None or self._stop.is_tentative or not self._stop.contains_sample(latest):
            self._stop = find_stop(self._samples, self._up_axis) if self._metres_per_unit else None
        start_stamp = self._stillness_start
        if start_stamp is None and latest.stamp - self._frozen_anchor.stamp >= FROZEN_SUSPICION_DURATION_S:
            start_stamp = self._frozen_anchor.stamp
        if self._stop is None and start_stamp is not None:
            return Stop(start_stamp=start_stamp, descent_m=0.0, anchor=latest)
        return self._stop

    def _set_state(self, state: WearState, start: float) -> None:
        self.state = state
        self.state_start = start
        self._stillness_start = None
        if state != WearState.WORN:
            self._handling_monitor = None

    def _restart(self, stamp: float) -> None:
        self._clear_history()
        if self.state in (WearState.UNCONFIRMED, WearState.WORN):
            self._set_state(WearState.UNCONFIRMED, stamp)

    def _clear_history(self) -> None:
        self._samples.clear()
        self._previous_values = self._jump_offset = ()
        self._handling_monitor = self._stop = None

    def _find_rest_start(self, tolerance: float) -> float | None:
        """Return the stamp since which the device has been resting, or None if it moves or may still be worn."""
        latest = self._samples[-1]
        if self._handling_monitor:
            self._handling_monitor.add_sample(latest)
        elif self._up_axis is not None and self._metres_per_unit:
            self._handling_monitor = HandlingMonitor(self._up_axis, latest)
        if not self._is_still(tolerance):
            self._stillness_start = None
            return None
        if self._stillness_start is None:
            self._stillness_start = self._samples[0].stamp
        start = self._stillness_start
        is_removal_excluded = self._handling_monitor and self._handling_monitor.excludes_removal(start)
        return None if is_removal_excluded and latest.stamp - start < MAX_WORN_STILLNESS_S else start

    def _append_sample(self, stamp: float, pose: Sequence[float], jumped: bool) -> None:
        x, y, z, i, j, k, w = pose
        previous = self._previous_values
        samples = self._samples
        scale = 2 / math.hypot(i, j, k, w)
        if previous and i * previous[3] + j * previous[4] + k * previous[5] + w * previous[6] < 0:
            scale = -scale
        unit = self._metres_per_unit or 1.0
        values: tuple[float, ...] = (unit * x, unit * y, unit * z, scale * i, scale * j, scale * k, scale * w)
        self._previous_values = values
        if jumped and samples:
            stored = samples[-1].position + samples[-1].rotation
            self._jump_offset = tuple(old - new for old, new in zip(stored, values, strict=True))
        if self._jump_offset:
            values = tuple(value + offset for value, offset in zip(values, self._jump_offset, strict=True))
        samples.append(PoseSample(stamp, values[_POSITION], values[_ROTATION]))
        while len(samples) > 1 and stamp - samples[1].stamp >= self._thresholds.duration_s:
            samples.popleft()

    def _get_recent_values(self, count: int) -> np.ndarray:
        """Return the last `count` samples, (count, 7)."""
        return np.array([sample.position + sample.rotation for sample in list(self._samples)[-count:]])

    def _is_still(self, tolerance: float) -> bool:
        oldest, latest = self._samples[0], self._samples[-1]
        tolerance_rad = self._thresholds.tolerance_rad
        if latest.stamp - oldest.stamp < self._thresholds.duration_s or len(self._samples) < 2 * SMOOTHING_SAMPLE_COUNT:
            return False
        # Early exit for nearly all worn samples. The factor of 2 is a margin for unsmoothed noise.
        if math.dist(oldest.position, latest.position) > 2 * tolerance:
            return False
        if math.dist(oldest.rotation, latest.rotation) > 2 * tolerance_rad:
            return False
        values = self._get_recent_values(len(self._samples))
        sums = np.cumsum(values - values[0], axis=0)
        extent = np.ptp(sums[SMOOTHING_SAMPLE_COUNT:] - sums[:-SMOOTHING_SAMPLE_COUNT], axis=0) / SMOOTHING_SAMPLE_COUNT
        return math.hypot(*extent[_POSITION]) < tolerance and math.hypot(*extent[_ROTATION]) < tolerance_rad

    def _is_position_frozen(self) -> bool:
        anchor, latest = self._frozen_anchor, self._samples[-1]
        duration_s = latest.stamp - anchor.stamp
        if duration_s < FROZEN_MIN_DURATION_S:
            return False
        if duration_s > self._thresholds.duration_s + FROZEN_MIN_DURATION_S / 2:  # so that RESTING takes precedence
            return True
        return math.dist(anchor.rotation, latest.rotation) > FROZEN_MIN_ROTATION_RAD

    def _has_sustained_motion(self, tolerance: float) -> bool:
        samples = self._samples
        latest = samples[-1]
        tolerance_rad = self._thresholds.tolerance_rad
        is_initial = self.state == WearState.UNCONFIRMED
        for block_length in INITIAL_BLOCK_LENGTHS if is_initial else RESUME_BLOCK_LENGTHS:
            count = BLOCK_COUNT * block_length
            # Motion does not count if the position has been frozen throughout the last block.
            if count > len(samples) or self._frozen_anchor.stamp < samples[-block_length].stamp:
                continue
            first = samples[-count]
            has_moved = math.dist(first.position, latest.position) > tolerance
            has_rotated = math.dist(first.rotation, latest.rotation) > tolerance_rad
            if not (has_moved or has_rotated):
                continue
            blocks = self._get_recent_values(count).reshape(BLOCK_COUNT, block_length, -1).mean(axis=1)
            if _is_monotonic(blocks[:, _POSITION], tolerance):
                return True
            is_position_changing = np.diff(blocks[:, _POSITION], axis=0).any(axis=1).all()
            if is_position_changing and _is_monotonic(blocks[:, _ROTATION], tolerance_rad):
                return True
        return False


def _is_monotonic(points: np.ndarray, min_distance: float) -> bool:
    """Return whether `points` (N, D) end over `min_distance` from their start, and every step advances that way."""
    total = points[-1] - points[0]
    squared_distance = total @ total
    advances = np.diff(points, axis=0) @ total
    return bool(squared_distance > min_distance**2 and advances.min() > MIN_ADVANCE_FRACTION * squared_distance)


def classify_wear(
    stamps: np.ndarray,
    poses: np.ndarray,
    metres_per_unit: float | None = 1.0,
    jumped: np.ndarray | None = None,
    thresholds: RestThresholds = HEAD_THRESHOLDS,
    up_axis: Sequence[float] | None = None,
) -> np.ndarray:
    """Return the `WearState` (T,) of `poses` (T, 7) at `stamps` (T,), using later samples too.

    A rest is marked from its start, plus HANDLING_DURATION_S on each side. Unconfirmed samples take the state that
    follows them, and remain UNCONFIRMED only if a gap or the end of the recording comes first.
    """
    detector = WearDetector(thresholds, up_axis)
    stamp_list = stamps.tolist()
    jump_list = [False] * len(stamps) if jumped is None else jumped.tolist()
    states = np.empty(len(stamps), np.int8)
    intervals = np.diff(stamps, prepend=-np.inf)
    run_starts = np.flatnonzero((intervals < 0) | (intervals > MAX_GAP_S)).tolist()
    for start, stop in zip(run_starts, [*run_starts[1:], len(stamps)], strict=False):
        previous_state = None
        for index, pose in enumerate(poses[start:stop].tolist(), start):
            state = states[index] = detector.update(stamp_list[index], pose, metres_per_unit, jump_list[index])
            if previous_state is not None and state != previous_state:
                first = start
                if previous_state != WearState.UNCONFIRMED:
                    first += int(np.searchsorted(stamps[start:index], detector.state_start))
                states[first:index] = state
            previous_state = state
        _extend_rests(stamps[start:stop], states[start:stop])
    return states


def _extend_rests(stamps: np.ndarray, states: np.ndarray) -> None:
    """Mark, in place, every sample within HANDLING_DURATION_S of a resting one. `stamps` (T,) increase."""
    rest_stamps = stamps[states == WearState.RESTING]
    first = np.searchsorted(rest_stamps, stamps - HANDLING_DURATION_S)
    last = np.searchsorted(rest_stamps, stamps + HANDLING_DURATION_S)
    states[last > first] = WearState.RESTING
