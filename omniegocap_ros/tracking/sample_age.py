"""The age of a stamped sample, whether its stamp is on the node's clock, on simulated time, or on another clock."""

import math
from typing import NamedTuple

MAX_DELAY_S = 30.0  # a larger difference between a stamp and the node's clock is a clock offset, not a delay
MAX_DRIFT_RATE = 5e-4  # between two clocks; also NTP's maximum slew rate
MAX_DRIFT_ERROR_S = 0.1  # a larger excess over the minimum delay is never attributed to drift
STEP_CONFIRMATION_SAMPLE_COUNT = 3  # consecutive stamps below the maximum; fewer are out-of-order samples
OFFSET_CONFIRMATION_S = 2.0  # for which an excess over MAX_DELAY_S must be constant, to be a new clock offset
MAX_OFFSET_JITTER_S = 0.2
SIMULATED_CLOCK_TIMEOUT_S = 0.5  # of steady time without a change, after which simulated time is considered stopped


class ClockReading(NamedTuple):
    """A node's clocks at one instant, in seconds."""

    ros_time: float  # may step
    elapsed_time: float  # monotonic; advances with simulated time while that runs, and otherwise with steady time
    is_simulated: bool = False  # simulated time is in use, and is running


class SimulatedClockMonitor:
    """Derives a monotonic time from simulated time, so that timeouts scale with its rate but expire if it stops."""

    def __init__(self) -> None:
        self._ros_time = 0.0  # a ROS clock reads 0 until the first /clock message
        self._change_steady_time: float | None = None
        self._change_elapsed_time = 0.0
        self._elapsed_time = 0.0

    def read_clock(self, ros_time: float, steady_time: float) -> ClockReading:
        """Return the reading for the simulated time `ros_time`, which was read at `steady_time`."""
        if self._change_steady_time is None:
            self._change_steady_time = steady_time
        if ros_time != self._ros_time:
            step_s = ros_time - self._ros_time if self._ros_time else 0.0
            self._elapsed_time = max(self._elapsed_time, self._change_elapsed_time + step_s)
            self._change_elapsed_time = self._elapsed_time
            self._change_steady_time = steady_time
            self._ros_time = ros_time
        stopped_s = steady_time - self._change_steady_time
        is_running = bool(ros_time) and stopped_s <= SIMULATED_CLOCK_TIMEOUT_S
        if not is_running:
            self._elapsed_time = self._change_elapsed_time + stopped_s
        return ClockReading(ros_time=ros_time, elapsed_time=self._elapsed_time, is_simulated=is_running)


class AgeEstimator:
    """Estimates how long ago a stamp of one source was taken. `mode` is a value of the parameter `head_clock`.

    On a shared clock, the age is the node's time minus the stamp. On a separate clock, the sample with the minimum
    delay is assumed to have had none. In the mode auto, the clock is shared if the minimum delay is from 0 to
    `MAX_DELAY_S`: an offset in that range cannot be distinguished from a delay, and a delay is the safe assumption.
    """

    def __init__(self, mode: str = "auto") -> None:
        self._mode = mode
        self._is_simulated = False
        self.reset()

    def reset(self) -> None:
        """Discard the estimate of the clock offset."""
        self._min_delay = math.inf  # elapsed time minus stamp, so that steps of the node's clock do not affect it
        self._max_stamp = -math.inf
        self._backward_count = 0
        self._previous_time = -math.inf
        self._offset_candidate: tuple[float, float] | None = None  # (delay, elapsed time of its first sample)

    def add_stamp(self, stamp: float, now: ClockReading) -> None:
        """Update the estimate with the stamp of a sample that was taken from the queue at `now`."""
        self._backward_count = self._backward_count + 1 if stamp < self._max_stamp else 0
        delay = now.elapsed_time - stamp
        if (
            self._backward_count >= STEP_CONFIRMATION_SAMPLE_COUNT
            or now.is_simulated != self._is_simulated
            or self._confirm_new_offset(delay, now.elapsed_time)
        ):
            self.reset()
        max_drift = MAX_DRIFT_RATE * (now.elapsed_time - self._previous_time)
        if delay - self._min_delay <= MAX_DRIFT_ERROR_S + max_drift:
            self._min_delay = min(delay, self._min_delay + max_drift)
        self._max_stamp = max(self._max_stamp, stamp)
        self._previous_time = now.elapsed_time
        self._is_simulated = now.is_simulated

    def is_clock_shared(self, stamp: float, now: ClockReading) -> bool:
        """Return whether `stamp` is treated as a time on the node's clock."""
        if self._mode != "auto":
            return self._mode == "shared"
        if now.is_simulated:  # /clock advances in steps and has its own queue, so it can lag behind the stamps
            return abs(now.ros_time - stamp) <= MAX_DELAY_S
        return 0 <= self._min_delay + now.ros_time - now.elapsed_time <= MAX_DELAY_S

    def compute_age(self, stamp: float, now: ClockReading) -> float:
        """Return the age of `stamp` in seconds. It is negative only by the lag of simulated time."""
        if not self.is_clock_shared(stamp, now):
            return max(0.0, now.elapsed_time - stamp - self._min_delay)
        age = now.ros_time - stamp
        return age if now.is_simulated else abs(age)  # a future stamp can also exceed the timeout

    def _confirm_new_offset(self, delay: float, elapsed_time: float) -> bool:
        """Return whether the source's clock was paused or stepped back during a gap. A backlog's delay would vary."""
        if delay - self._min_delay <= MAX_DELAY_S:
            self._offset_candidate = None
            return False
        if self._offset_candidate is None or abs(delay - self._offset_candidate[0]) > MAX_OFFSET_JITTER_S:
            self._offset_candidate = delay, elapsed_time
        return elapsed_time - self._offset_candidate[1] >= OFFSET_CONFIRMATION_S
