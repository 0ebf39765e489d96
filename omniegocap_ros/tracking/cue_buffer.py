"""Validation, buffering and interpolation of the samples of one wrist or ankle."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from omniegocap_ros.geometry.rigid_transforms import IDENTITY_POSE, Pose, compose_poses, interpolate_pose, rotate_vector
from omniegocap_ros.tracking import drop_statistics as drops
from omniegocap_ros.tracking.cue_clock import CueClock
from omniegocap_ros.tracking.frames import (
    NO_RAY,
    SPREAD_GROWTH_M_PER_S,
    STAMP_TOLERANCE_S,
    UNSEEN_CUE,
    CueState,
    ResampledCue,
)
from omniegocap_ros.tracking.pose_buffer import PoseBuffer
from omniegocap_ros.tracking.sample_limits import (
    MAX_COORDINATE,
    MAX_QUATERNION_NORM_SQUARED,
    MAX_STAMP_S,
    MIN_QUATERNION_NORM_SQUARED,
)
from omniegocap_ros.tracking.wear_detection import HAND_THRESHOLDS, WearDetector, WearState

# A sample expires after a multiple of the cue's median sample interval.
_TIMEOUT_INTERVAL_RATIO = 1.5
_MIN_TIMEOUT_S = 0.15
_INITIAL_TIMEOUT_S = 0.3  # until an interval has been measured
_MAX_SAMPLE_INTERVAL_S = 0.35  # a longer interval is a loss of tracking, not the sample rate
_INTERVAL_COUNT = 7

# To save time, rest detection runs only on a wrist that has stayed within this distance for this duration.
_STATIONARY_WRIST_DISTANCE_M = 0.02
_STATIONARY_DURATION_S = 1.0
_STATIONARY_HEAD_DISTANCE_M = 0.001  # in the same duration; less than a wearer's sway

_MAX_ACCELERATION_M_PER_S2 = 8.0  # bounds the error of linear interpolation between two samples
_MAX_BUFFERED_LEAD_S = 0.3  # of a buffered stamp over both the new stamp and the head's
_MAX_SAMPLE_COUNT = 4000  # reached only while no rows are produced
_get_stamp = attrgetter("stamp")


@dataclass(slots=True)
class CueSample:
    """One validated sample of a cue."""

    stamp: float
    pose: Pose  # the quaternion is zero if only the position is known
    head_relative: bool  # `pose` is in the head tracker's frame, not in the world frame
    spread: float  # metres
    ray: Sequence[float]  # in the head tracker's frame, or `NO_RAY`


class CueBuffer:
    """The recent samples of one cue. Dropped samples are counted in `counters` under `name`."""

    def __init__(
        self, name: str, is_wrist: bool, keep_repeats: bool, counters: drops.SampleCounters, clock: CueClock
    ) -> None:
        self.name = name
        self.clock = clock
        self._is_wrist = is_wrist
        self._max_head_distance_m = drops.MAX_WRIST_DISTANCE_M if is_wrist else drops.MAX_ANKLE_DISTANCE_M
        self._keep_repeats = keep_repeats
        self._counters = counters
        self._samples: list[CueSample] = []  # stamped on the cue's clock
        self._previous_pose: Pose = ()
        self._timeout_s = _INITIAL_TIMEOUT_S
        self._intervals: deque[float] = deque(maxlen=_INTERVAL_COUNT)
        self._last_sample: CueSample | None = None
        self._previous_stamp = -math.inf  # of the sample before `_last_sample`
        self._stamp_difference_s: float | None = None  # from the head, of the last arrival since `update_statistics`
        self._wear_detector = WearDetector(HAND_THRESHOLDS)
        self._stationary_anchor: CueSample | None = None
        self._detects_rest = False
        self._metres_per_unit: float | None = None

    def validate_sample(self, stamp: float, pose: Pose, head_stamp: float | None, allow_repeat: bool = False) -> bool:
        """Count a raw sample, and return whether it is valid. `head_stamp` is the latest accepted head stamp."""
        x, y, z, qx, qy, qz, qw = pose
        norm_squared = qx * qx + qy * qy + qz * qz + qw * qw
        is_repeat = pose == self._previous_pose
        self._previous_pose = pose
        samples = self._samples
        expected_stamp = stamp if head_stamp is None else head_stamp + self.clock.lead_s
        while samples and samples[-1].stamp > max(stamp, expected_stamp) + _MAX_BUFFERED_LEAD_S:
            samples.pop()  # its stamp was an outlier, or the clock was reset

        self._counters[self.name, drops.RECEIVED] += 1
        if not (
            0 < abs(x) + abs(y) + abs(z) < MAX_COORDINATE
            and (norm_squared == 0 or MIN_QUATERNION_NORM_SQUARED < norm_squared < MAX_QUATERNION_NORM_SQUARED)
            and abs(stamp) < MAX_STAMP_S
        ):
            reason = drops.INVALID
        elif is_repeat and not (allow_repeat or self._keep_repeats):
            reason = drops.FROZEN
        else:
            if head_stamp is not None:
                self._stamp_difference_s = stamp - head_stamp
            if samples and stamp <= samples[-1].stamp:
                reason = drops.OUT_OF_ORDER
            elif not -drops.MAX_CUE_LAG_S < stamp - expected_stamp < drops.MAX_CUE_LEAD_S:
                reason = drops.CLOCK_OFFSET
            else:
                return True
        self._counters[self.name, reason] += 1
        return False

    def start_segment(self, is_clock_reset: bool) -> None:
        """Discard the last arrival, which was measured against a head stamp from before the gap."""
        self._stamp_difference_s = None
        if is_clock_reset:
            self._samples.clear()

    def add_sample(self, sample: CueSample) -> None:
        """Append a sample that passed `validate_sample`."""
        if self._last_sample:
            self._previous_stamp = self._last_sample.stamp
        self._last_sample = sample
        if self._detects_rest and self._is_resting(sample):
            self._counters[self.name, drops.RESTING] += 1
            return
        if not self.clock.is_usable:
            self._counters[self.name, drops.CLOCK_OFFSET] += 1
            return
        self._samples.append(sample)
        if len(self._samples) > _MAX_SAMPLE_COUNT:
            del self._samples[: _MAX_SAMPLE_COUNT // 2]

    def update_statistics(self, head_interval_s: float, metres_per_unit: float | None) -> None:
        """Update the clock, the timeout and rest detection from the last sample. Call at about 10 Hz."""
        if self._stamp_difference_s is None:
            return
        if sample := self._last_sample:
            self._update_timeout(sample.stamp - self._previous_stamp)
            if self._is_wrist and not sample.head_relative and self._wear_detector.state != WearState.RESTING:
                self.clock.add_position(sample.stamp, sample.pose, metres_per_unit)
                self._metres_per_unit = metres_per_unit
                self._detects_rest = self._measure_stationary_duration(sample) > _STATIONARY_DURATION_S
        self.clock.add_lead(self._stamp_difference_s, head_interval_s)
        self._stamp_difference_s = None

    def _update_timeout(self, interval_s: float) -> None:
        if 0 < interval_s <= _MAX_SAMPLE_INTERVAL_S:
            self._intervals.append(interval_s)
            median_s = sorted(self._intervals)[len(self._intervals) // 2]
            self._timeout_s = max(_MIN_TIMEOUT_S, _TIMEOUT_INTERVAL_RATIO * median_s)

    def _measure_stationary_duration(self, sample: CueSample) -> float:
        metres_per_unit = self._metres_per_unit
        if metres_per_unit is None or self._keep_repeats:
            return 0.0
        anchor = self._stationary_anchor
        if anchor and math.dist(anchor.pose[:3], sample.pose[:3]) * metres_per_unit < _STATIONARY_WRIST_DISTANCE_M:
            return abs(sample.stamp - anchor.stamp)
        self._stationary_anchor = sample
        return 0.0

    def _is_resting(self, sample: CueSample) -> bool:
        if sample.head_relative or not any(sample.pose[3:]):
            return False
        return self._wear_detector.update(sample.stamp, sample.pose, self._metres_per_unit) == WearState.RESTING

    def resample_cue(
        self, stamp: float, head_pose: Pose, jump_count: int, head_buffer: PoseBuffer, metres_per_unit: float | None
    ) -> ResampledCue:
        """Return the cue at `stamp`, where the head has `head_pose` and `jump_count`. Discards expired samples.

        Without a later sample to interpolate to, the last one is translated with the head.
        """
        samples = self._samples
        if not samples:
            return UNSEEN_CUE
        clock = self.clock
        if not clock.is_usable:
            samples.clear()
            return UNSEEN_CUE
        stamp += clock.offset_s
        max_age_s = self._timeout_s + clock.latency_s + STAMP_TOLERANCE_S
        del samples[: bisect_left(samples, stamp - max_age_s, key=_get_stamp)]
        next_index = bisect_left(samples, stamp + STAMP_TOLERANCE_S, key=_get_stamp)
        resolved = None
        while next_index and not (
            resolved := self._resolve_or_drop_sample(next_index - 1, head_buffer, metres_per_unit)
        ):
            next_index -= 1
        if not resolved:
            return UNSEEN_CUE
        pose, sample_head_pose, sample_jump_count = resolved
        if sample_jump_count != jump_count:
            return UNSEEN_CUE

        sample = samples[next_index - 1]
        elapsed_s = max(0.0, stamp - sample.stamp)
        next_pose = None
        if elapsed_s > STAMP_TOLERANCE_S:
            next_pose = self._find_next_pose(next_index, jump_count, head_buffer, metres_per_unit)
        if next_pose:
            time_to_next_s = samples[next_index].stamp - stamp
            pose = interpolate_pose(pose, next_pose, elapsed_s / (elapsed_s + time_to_next_s))
            spread = sample.spread + _MAX_ACCELERATION_M_PER_S2 * elapsed_s * time_to_next_s
        else:
            pose = (
                pose[0] + head_pose[0] - sample_head_pose[0],
                pose[1] + head_pose[1] - sample_head_pose[1],
                pose[2] + head_pose[2] - sample_head_pose[2],
                *pose[3:],
            )
            spread = sample.spread + SPREAD_GROWTH_M_PER_S * elapsed_s
        spread += clock.added_spread_m
        ray = NO_RAY if sample.ray is NO_RAY else rotate_vector(sample_head_pose, *sample.ray)
        if any(pose[3:]):
            return ResampledCue(state=CueState.FULL_POSE, pose=pose, spread=spread, ray=ray)
        return ResampledCue(state=CueState.POSITION_ONLY, pose=(*pose[:3], *IDENTITY_POSE[3:]), spread=spread, ray=ray)

    def _find_next_pose(
        self, index: int, jump_count: int, head_buffer: PoseBuffer, metres_per_unit: float | None
    ) -> Pose | None:
        """Return the world pose of the first valid sample from `index` on, if it can be interpolated to."""
        samples = self._samples
        while index < len(samples):
            sample = samples[index]
            if sample.stamp - samples[index - 1].stamp > self._timeout_s:
                return None
            if sample.head_relative and sample.stamp - self.clock.offset_s > head_buffer.stamps[-1]:
                return None
            if resolved := self._resolve_or_drop_sample(index, head_buffer, metres_per_unit):
                pose, _, sample_jump_count = resolved
                return pose if sample_jump_count == jump_count else None
        return None

    def _resolve_or_drop_sample(
        self, index: int, head_buffer: PoseBuffer, metres_per_unit: float | None
    ) -> tuple[Pose, Pose, int] | None:
        """Return a sample's world pose, with the head's pose and jump count at its stamp.

        A sample that is too far from the head is deleted, and None is returned.
        """
        sample = self._samples[index]
        head_stamp = sample.stamp - self.clock.offset_s
        head_pose, jump_count = head_buffer.get_pose_at(head_stamp)
        pose = compose_poses(head_pose, sample.pose) if sample.head_relative else sample.pose
        if metres_per_unit is None or math.dist(pose[:3], head_pose[:3]) * metres_per_unit <= self._max_head_distance_m:
            return pose, head_pose, jump_count
        earlier_pose, _ = head_buffer.get_pose_at(head_stamp - _STATIONARY_DURATION_S)
        head_distance_m = math.dist(earlier_pose[:3], head_pose[:3]) * metres_per_unit
        is_head_stationary = head_distance_m < _STATIONARY_HEAD_DISTANCE_M and not self._keep_repeats
        self._counters[self.name, drops.HEAD_STATIONARY if is_head_stationary else drops.TOO_FAR_FROM_HEAD] += 1
        del self._samples[index]
        return None
