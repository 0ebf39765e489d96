"""Incremental resampling of head and cue samples to 30 Hz rows, for both nodes and recordings."""

import math
from typing import NamedTuple

from omniegocap_ros.body.skeleton import CUE_NAMES, FPS
from omniegocap_ros.geometry.rigid_transforms import Pose
from omniegocap_ros.tracking import drop_statistics as drops
from omniegocap_ros.tracking.config import InputConfig
from omniegocap_ros.tracking.cue_buffer import CueBuffer
from omniegocap_ros.tracking.cue_clock import CueClock, MotionTest
from omniegocap_ros.tracking.drop_statistics import HEAD_SOURCE, MAX_HEAD_GAP_S
from omniegocap_ros.tracking.events import CUE_ROLES, Role
from omniegocap_ros.tracking.frames import STAMP_TOLERANCE_S, OutputRow, ResampledRow
from omniegocap_ros.tracking.pose_buffer import PoseBuffer
from omniegocap_ros.tracking.sample_limits import (
    MAX_COORDINATE,
    MAX_QUATERNION_NORM_SQUARED,
    MAX_STAMP_S,
    MIN_QUATERNION_NORM_SQUARED,
)

_MIN_CLOCK_RESET_S = 0.5  # a smaller backward step of the stamp is an out-of-order sample
_UNIT_NORM_TOLERANCE = 1e-9
_STATISTICS_INTERVAL_S = 0.09  # just under 3 frames

# Two head poses are consistent if they differ by less than tolerance + speed * interval.
_POSITION_TOLERANCE_M = 0.04
_MAX_RESIDUAL_SPEED_M_PER_S = 1.5  # relative to the last accepted pose, or to its linear extrapolation
_MAX_PENDING_SPEED_M_PER_S = 8.0  # between pending samples, which have no velocity estimate
_HALF_ANGLE_TOLERANCE_RAD = 0.08
_MAX_HALF_ANGLE_RATE_RAD_PER_S = 6.0

# Consistent samples that confirm a discontinuity.
_CONFIRMATION_SAMPLE_COUNT = 2
_CLOCK_RESET_CONFIRMATION_SAMPLE_COUNT = 3


class _HeadSample(NamedTuple):
    stamp: float
    pose: Pose


class Resampler:
    """Validates head samples, detects gaps and jumps, and interpolates the head and the cues at 30 Hz.

    `metres_per_unit` is None while the scale is unknown, which disables the distance checks. Each row is delayed by
    `lookahead_s`, so that it includes cue samples that arrive late.
    """

    def __init__(self, metres_per_unit: float | None, config: InputConfig, lookahead_s: float = 0.0) -> None:
        self.metres_per_unit = metres_per_unit
        self.counters = drops.SampleCounters()
        self.head_buffer = PoseBuffer()
        self.cue_buffers: list[CueBuffer] = []  # indexed by `Role`
        for role in CUE_ROLES:
            is_wrist = role in (Role.LEFT_WRIST, Role.RIGHT_WRIST)
            parameter_name = "hand_clock_offset" if is_wrist else "foot_clock_offset"
            clock = CueClock(parameter_name, getattr(config, parameter_name), lookahead_s)
            self.cue_buffers.append(CueBuffer(CUE_NAMES[role], is_wrist, config.keep_repeats, self.counters, clock))
        self.latest_stamp: float | None = None  # of the last accepted head sample
        self._motion_test = MotionTest([cue_buffer.clock for cue_buffer in self.cue_buffers])
        self._next_statistics_stamp = math.inf
        self._keep_repeats = config.keep_repeats
        self._lookahead_s = lookahead_s
        self._pending_samples: list[_HeadSample] = []
        self._previous_pose: Pose = ()
        self._grid_origin_stamp = 0.0
        self._next_row_index = 0
        self._output_rate_hz: int | None = None
        self._output_rows: list[OutputRow] = []
        self._next_output_index = 0
        self._segment = -1
        self._jump_count = 0
        self._previous_row_jump_count = 0

    def enable_output_rows(self, rate_hz: int) -> None:
        """Also resample at `rate_hz`, for `take_output_rows`. Call this before the first sample."""
        self._output_rate_hz = rate_hz

    def take_output_rows(self) -> list[OutputRow]:
        """Remove and return the rows of both rates, in order of stamp."""
        rows = self._output_rows
        self._output_rows = []
        return rows

    def add_head_pose(self, stamp: float, pose: Pose) -> list[ResampledRow]:
        """Add a head sample `x y z qx qy qz qw`, and return the rows that it completes."""
        self.counters[HEAD_SOURCE, drops.RECEIVED] += 1
        x, y, z, qx, qy, qz, qw = pose
        norm_squared = qx * qx + qy * qy + qz * qz + qw * qw
        if not (
            abs(x) + abs(y) + abs(z) < MAX_COORDINATE
            and MIN_QUATERNION_NORM_SQUARED < norm_squared < MAX_QUATERNION_NORM_SQUARED
            and abs(stamp) < MAX_STAMP_S
        ):
            return self._drop_sample(drops.INVALID)
        if pose == self._previous_pose and not self._keep_repeats:
            return self._drop_sample(drops.FROZEN)
        self._previous_pose = pose
        if abs(norm_squared - 1) > _UNIT_NORM_TOLERANCE:
            norm = norm_squared**0.5
            pose = x, y, z, qx / norm, qy / norm, qz / norm, qw / norm
        if self.latest_stamp is None or not self._is_continuous(stamp, pose):
            return self._buffer_discontinuity(stamp, pose)
        if self._pending_samples:
            is_in_order = self._pending_samples[0].stamp > self.latest_stamp
            self._drop_pending_samples(drops.POSE_OUTLIER if is_in_order else drops.OUT_OF_ORDER)
        return self._accept_sample(stamp, pose)

    def is_before_next_row(self, stamp: float) -> bool:
        """Return whether `stamp` follows the last head sample, and is too early to complete a row of either rate."""
        next_offset_s = self._next_row_index / FPS
        if self._output_rate_hz:
            next_offset_s = min(next_offset_s, self._next_output_index / self._output_rate_hz)
        next_stamp = self._grid_origin_stamp + next_offset_s
        return self.latest_stamp is not None and self.latest_stamp < stamp and stamp + STAMP_TOLERANCE_S < next_stamp

    def flush(self) -> list[ResampledRow]:
        """Return the rows that the lookahead still delays."""
        return [] if self.latest_stamp is None else self._emit_rows_until(self.latest_stamp)

    def _drop_sample(self, reason: str) -> list[ResampledRow]:
        self.counters[HEAD_SOURCE, reason] += 1
        return []

    def _drop_pending_samples(self, reason: str) -> None:
        self.counters[HEAD_SOURCE, reason] += len(self._pending_samples)
        self._pending_samples = []

    def _is_continuous(self, stamp: float, pose: Pose) -> bool:
        """Return whether a sample is consistent with the last accepted pose, or with its linear extrapolation."""
        stamps = self.head_buffer.stamps
        poses = self.head_buffer.poses
        interval = stamp - stamps[-1]
        if not 0 < interval <= MAX_HEAD_GAP_S:
            return False
        if self._are_consistent(poses[-1], pose, interval, _MAX_RESIDUAL_SPEED_M_PER_S):
            return True
        ratio = interval / (stamps[-1] - stamps[-2])
        position = [last + ratio * (last - prior) for prior, last in zip(poses[-2][:3], poses[-1][:3], strict=True)]
        return self._are_consistent((*position, *poses[-1][3:]), pose, interval, _MAX_RESIDUAL_SPEED_M_PER_S)

    def _are_consistent(self, previous_pose: Pose, pose: Pose, interval_s: float, max_speed: float) -> bool:
        x0, y0, z0, qx0, qy0, qz0, qw0 = previous_pose
        x1, y1, z1, qx1, qy1, qz1, qw1 = pose
        if self.metres_per_unit is not None:
            distance = math.hypot(x1 - x0, y1 - y0, z1 - z0) * self.metres_per_unit
            if distance >= _POSITION_TOLERANCE_M + max_speed * interval_s:
                return False
        cosine = abs(qx0 * qx1 + qy0 * qy1 + qz0 * qz1 + qw0 * qw1)
        return cosine > math.cos(_HALF_ANGLE_TOLERANCE_RAD + _MAX_HALF_ANGLE_RATE_RAD_PER_S * interval_s)

    def _buffer_discontinuity(self, stamp: float, pose: Pose) -> list[ResampledRow]:
        """Buffer a head sample that is discontinuous in time or pose, and accept the buffer once it is confirmed."""
        previous = self._pending_samples[-1] if self._pending_samples else None
        if _is_out_of_order(stamp, self.latest_stamp) or (previous and _is_out_of_order(stamp, previous.stamp)):
            return self._drop_sample(drops.OUT_OF_ORDER)
        if previous:
            interval = stamp - previous.stamp
            if not 0 < interval <= MAX_HEAD_GAP_S:
                self._drop_pending_samples(drops.ISOLATED)
            elif not self._are_consistent(previous.pose, pose, interval, _MAX_PENDING_SPEED_M_PER_S):
                self._drop_pending_samples(drops.POSE_OUTLIER)
        self._pending_samples.append(_HeadSample(stamp=stamp, pose=pose))

        first_stamp = self._pending_samples[0].stamp
        is_clock_reset = self.latest_stamp is not None and first_stamp < self.latest_stamp
        required_count = _CLOCK_RESET_CONFIRMATION_SAMPLE_COUNT if is_clock_reset else _CONFIRMATION_SAMPLE_COUNT
        if len(self._pending_samples) < required_count:
            return []

        rows = []
        if self.latest_stamp is None or is_clock_reset or first_stamp - self.latest_stamp > MAX_HEAD_GAP_S:
            rows = self.flush()
            self._start_segment(first_stamp, is_clock_reset)
        else:
            self._jump_count += 1
            self.counters[HEAD_SOURCE, drops.JUMPS] += 1
        for sample in self._pending_samples:
            rows += self._accept_sample(sample.stamp, sample.pose)
        self._pending_samples = []
        return rows

    def _start_segment(self, first_stamp: float, is_clock_reset: bool) -> None:
        if self.latest_stamp is None or is_clock_reset:
            self._grid_origin_stamp = first_stamp
        for cue_buffer in self.cue_buffers:
            cue_buffer.start_segment(is_clock_reset)
        self._next_statistics_stamp = first_stamp + _STATISTICS_INTERVAL_S
        self._next_row_index = math.ceil((first_stamp - self._grid_origin_stamp - STAMP_TOLERANCE_S) * FPS)
        self._next_output_index = math.ceil(self._next_row_index * (self._output_rate_hz or FPS) / FPS)
        self._segment += 1
        self._previous_row_jump_count = self._jump_count
        self.head_buffer = PoseBuffer()

    def _accept_sample(self, stamp: float, pose: Pose) -> list[ResampledRow]:
        self.latest_stamp = stamp
        self.head_buffer.add_pose(stamp, pose, self._jump_count)
        if stamp >= self._next_statistics_stamp:
            self._update_cue_statistics(stamp)
        return self._emit_rows_until(stamp - self._lookahead_s)

    def _update_cue_statistics(self, stamp: float) -> None:
        self._next_statistics_stamp = stamp + _STATISTICS_INTERVAL_S
        head_interval_s = stamp - self.head_buffer.stamps[-2]
        for cue_buffer in self.cue_buffers:
            cue_buffer.update_statistics(head_interval_s, self.metres_per_unit)
        if self.metres_per_unit is not None:
            self._motion_test.update_clocks(self.head_buffer, self.metres_per_unit)

    def _emit_rows_until(self, end_stamp: float) -> list[ResampledRow]:
        rows = []
        while (stamp := self._grid_origin_stamp + self._next_row_index / FPS) <= end_stamp + STAMP_TOLERANCE_S:
            if self._output_rate_hz:
                self._emit_output_rows_until(stamp - STAMP_TOLERANCE_S, self._output_rate_hz)
            row, self._previous_row_jump_count = self._resample_row(stamp)
            rows.append(row)
            self._next_row_index += 1
            if self._output_rate_hz:
                self._output_rows.append(OutputRow(row=row, is_step=True))
        if self._output_rate_hz:
            next_step_stamp = stamp
            last_stamp = min(end_stamp + STAMP_TOLERANCE_S, next_step_stamp - STAMP_TOLERANCE_S)
            self._emit_output_rows_until(last_stamp, self._output_rate_hz)
        return rows

    def _emit_output_rows_until(self, end_stamp: float, rate_hz: int) -> None:
        while (stamp := self._grid_origin_stamp + self._next_output_index / rate_hz) <= end_stamp:
            row, _ = self._resample_row(stamp)
            self._output_rows.append(OutputRow(row=row, is_step=False))
            self._next_output_index += 1

    def _resample_row(self, stamp: float) -> tuple[ResampledRow, int]:
        """Return the row at `stamp`, and the number of jumps before it."""
        head_pose, jump_count = self.head_buffer.get_pose_at(stamp)
        cues = [
            cue_buffer.resample_cue(stamp, head_pose, jump_count, self.head_buffer, self.metres_per_unit)
            for cue_buffer in self.cue_buffers
        ]
        jumped = jump_count != self._previous_row_jump_count
        row = ResampledRow(stamp=stamp, segment=self._segment, jumped=jumped, head_pose=head_pose, cues=cues)
        return row, jump_count


def _is_out_of_order(stamp: float, previous_stamp: float | None) -> bool:
    return previous_stamp is not None and 0 <= previous_stamp - stamp < _MIN_CLOCK_RESET_S
