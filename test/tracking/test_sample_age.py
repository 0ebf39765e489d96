import numpy as np
import pytest

from omniegocap_ros.tracking.backlog import count_skipped_samples
from omniegocap_ros.tracking.sample_age import AgeEstimator, ClockReading, SimulatedClockMonitor

UNIX_TIME = 1.8e9
BOOT_OFFSET_S = 500 - UNIX_TIME
PERIOD_S = 1 / 30


class SampleSource:
    """Delivers samples whose stamps are `offset_s` from the node's clock."""

    def __init__(self, offset_s=0.0, mode="auto"):
        self.estimator = AgeEstimator(mode)
        self.offset_s = offset_s
        self.ros_offset_s = UNIX_TIME
        self.elapsed_time = 0.0

    def deliver_samples(self, duration_s, delay_s=0.0, drift_rate=0.0):
        """Return the estimated age of each sample."""
        ages = []
        for _ in range(round(duration_s / PERIOD_S)):
            self.elapsed_time += PERIOD_S
            self.offset_s += drift_rate * PERIOD_S
            now = ClockReading(ros_time=self.elapsed_time + self.ros_offset_s, elapsed_time=self.elapsed_time)
            stamp = UNIX_TIME + self.elapsed_time + self.offset_s - delay_s
            self.estimator.add_stamp(stamp, now)
            ages.append(self.estimator.compute_age(stamp, now))
        return np.array(ages)


@pytest.mark.parametrize("delay_s", [0.02, 1.5, 5, 29])
def test_constant_delay_on_the_shared_clock_is_the_age_from_the_first_sample(delay_s):
    assert SampleSource().deliver_samples(60, delay_s) == pytest.approx(delay_s, abs=1e-3)


@pytest.mark.parametrize(("offset_s", "mode"), [(BOOT_OFFSET_S, "auto"), (5, "auto"), (-5, "separate")])
def test_age_on_a_separate_clock_is_the_excess_over_the_minimum_delay(offset_s, mode):
    source = SampleSource(offset_s, mode)
    assert source.deliver_samples(1).max() < 1e-3
    source.elapsed_time += 2
    assert source.deliver_samples(600, delay_s=1.5) == pytest.approx(1.5, abs=0.01)
    assert source.deliver_samples(1).max() < 1e-3


@pytest.mark.parametrize("offset_s", [BOOT_OFFSET_S, 5])
def test_stamp_of_another_clock_is_never_fresh_in_the_mode_shared(offset_s):
    assert SampleSource(offset_s, "shared").deliver_samples(5).min() > 4.9


@pytest.mark.parametrize("drift_rate", [-2e-4, 2e-4])
def test_drift_does_not_accumulate(drift_rate):
    assert SampleSource(BOOT_OFFSET_S).deliver_samples(1000, drift_rate=drift_rate).max() < 1e-3


@pytest.mark.parametrize("step_s", [3600, -7200, -0.3])
@pytest.mark.parametrize("stepped_clocks", ["head", "node", "both"])
def test_age_recovers_from_a_clock_step(step_s, stepped_clocks):
    source = SampleSource(0 if stepped_clocks == "both" else BOOT_OFFSET_S)
    source.deliver_samples(1)
    if stepped_clocks != "node":
        source.offset_s += step_s
    if stepped_clocks != "head":
        source.ros_offset_s += step_s
    assert source.deliver_samples(1)[2:].max() < 1e-3


def test_one_outlying_stamp_does_not_change_the_offset():
    source = SampleSource(BOOT_OFFSET_S)
    source.deliver_samples(1)
    for delay_s in (-100, 100):
        source.deliver_samples(PERIOD_S, delay_s)
        assert source.deliver_samples(1)[2:].max() < 1e-3


def test_paused_head_clock_is_a_delay_until_it_is_implausible_or_reset():
    source = SampleSource(BOOT_OFFSET_S)
    source.deliver_samples(1)
    source.elapsed_time += 100
    ages = source.deliver_samples(3, delay_s=100)
    assert ages[0] == pytest.approx(100, abs=0.1)
    assert ages[-1] < 1e-3
    source.elapsed_time += 5
    assert source.deliver_samples(10, delay_s=105).min() > 4.9
    source.estimator.reset()
    assert source.deliver_samples(1, delay_s=105).max() < 1e-3


def test_lag_of_simulated_time_does_not_affect_later_ages():
    estimator = AgeEstimator()
    estimator.add_stamp(13.0, ClockReading(ros_time=10.0, elapsed_time=0.0, is_simulated=True))
    now = ClockReading(ros_time=14.0, elapsed_time=4.0, is_simulated=True)
    estimator.add_stamp(13.9, now)
    assert estimator.compute_age(13.9, now) == pytest.approx(0.1)


@pytest.mark.parametrize("rate", [0.1, 1, 20])
def test_elapsed_time_follows_simulated_time_and_continues_if_it_stops(rate):
    monitor = SimulatedClockMonitor()
    readings = [monitor.read_clock(100 + index * PERIOD_S, index * PERIOD_S / rate) for index in range(31)]
    assert readings[-1].elapsed_time - readings[0].elapsed_time == pytest.approx(1)
    assert all(reading.is_simulated for reading in readings)
    stopped = monitor.read_clock(readings[-1].ros_time, 1 / rate + 2)
    assert not stopped.is_simulated
    assert stopped.elapsed_time - readings[-1].elapsed_time == pytest.approx(2)
    assert monitor.read_clock(50, 1 / rate + 2).elapsed_time == stopped.elapsed_time


def test_only_a_long_backlog_is_skipped():
    assert count_skipped_samples([]) == 0
    assert count_skipped_samples(np.arange(10) * PERIOD_S) == 0
    assert count_skipped_samples(np.arange(90) * PERIOD_S) == 87
    assert count_skipped_samples([0, 0.03, 3600, 0.07, 0.1, 0.13]) == 0
