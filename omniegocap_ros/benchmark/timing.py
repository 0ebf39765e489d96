"""Timing, and the result type of the speed benchmarks."""

import time
from collections.abc import Callable
from statistics import median

# Maps "quantity, unit" to its value. The names are the keys of `omniegocap benchmark --json`.
Measurements = dict[str, float]


def measure_duration(
    function: Callable[[], object], repeat_count: int = 1, clock: Callable[[], float] = time.perf_counter
) -> float:
    """Call `function` `repeat_count` times, and return the median duration in seconds on `clock`."""
    durations_s = []
    for _ in range(repeat_count):
        start_time = clock()
        function()
        durations_s.append(clock() - start_time)
    return median(durations_s)


def measure_cpu_time(function: Callable[[], object], repeat_count: int = 1) -> float:
    """Like `measure_duration`, but in CPU time of all threads, which excludes the time that other processes use."""
    return measure_duration(function, repeat_count, time.process_time)
