"""Reports a head stream whose samples keep arriving but are all dropped, so that no row is produced."""

from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.drop_statistics import HEAD_SOURCE, RECEIVED, SampleCounters
from omniegocap_ros.tracking.resampler import Resampler

_MIN_DROPPED_SAMPLE_COUNT = 3  # fewer may be the samples that confirm a discontinuity
_MAX_ACCEPTED_AGE_S = 0.1  # a driver may repeat each pose until the tracker's next one


class HeadDropoutMonitor:
    """Tracks the consecutive head samples that `resampler` has dropped since it last accepted one."""

    def __init__(self, resampler: Resampler) -> None:
        self._resampler = resampler
        self._accepted_stamp: float | None = None
        self._received_count = 0
        self._received_stamp = 0.0
        self._counters_at_first_drop: SampleCounters | None = None

    def add_sample_stamp(self, stamp: float) -> None:
        """Call after each pose sample, with its `stamp`."""
        received_count = self._resampler.counters[HEAD_SOURCE, RECEIVED]
        if received_count == self._received_count:
            return
        self._received_count = received_count
        self._received_stamp = stamp
        if self._resampler.latest_stamp != self._accepted_stamp:
            self._accepted_stamp = self._resampler.latest_stamp
            self._counters_at_first_drop = None
        elif self._counters_at_first_drop is None:
            self._counters_at_first_drop = SampleCounters(self._resampler.counters)

    def get_status(self) -> Status:
        if self._counters_at_first_drop is None or self._accepted_stamp is None:
            return OK_STATUS
        if 0 < self._received_stamp - self._accepted_stamp < _MAX_ACCEPTED_AGE_S:
            return OK_STATUS
        counters = SampleCounters(self._resampler.counters - self._counters_at_first_drop)
        description = counters.describe_drops(HEAD_SOURCE)
        if description and counters[HEAD_SOURCE, RECEIVED] >= _MIN_DROPPED_SAMPLE_COUNT:
            return Status(StatusCode.HEAD_SAMPLES_DROPPED, description)
        return OK_STATUS
