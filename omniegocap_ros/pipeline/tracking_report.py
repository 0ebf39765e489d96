"""Validation and summary of the sample counts of a tracked recording."""

import numpy as np

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.errors import InputError
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.drop_statistics import (
    HEAD_SOURCE,
    JUMPS,
    MAX_HEAD_GAP_S,
    POSE_OUTLIER,
    RECEIVED,
    SampleCounters,
)
from omniegocap_ros.tracking.sample_router import SampleRouter

# Fractions of the received head samples.
_MAX_OUTLIER_FRACTION = 0.1
_MAX_UNREPORTED_DROP_FRACTION = 0.2
_MIN_DROP_FRACTION_AS_CAUSE = 0.3  # above this, drops are reported as the cause of an empty result
_OUTLIERS_PER_JUMP = 2  # the samples that confirm a jump


def validate_head_tracking(router: SampleRouter) -> None:
    """Raise `InputError` if too many head samples were discontinuous, or if none was accepted."""
    counters = router.resampler.counters
    outliers = SampleCounters()
    outliers[HEAD_SOURCE, RECEIVED] = counters[HEAD_SOURCE, RECEIVED]
    outliers[HEAD_SOURCE, POSE_OUTLIER] = counters[HEAD_SOURCE, POSE_OUTLIER]
    outliers[HEAD_SOURCE, POSE_OUTLIER] += _OUTLIERS_PER_JUMP * counters[HEAD_SOURCE, JUMPS]
    if message := outliers.describe_drops(HEAD_SOURCE, _MAX_OUTLIER_FRACTION):
        raise InputError(message, StatusCode.HEAD_SAMPLES_DROPPED)
    if router.resampler.latest_stamp is not None:
        return
    if message := counters.describe_drops(HEAD_SOURCE, _MIN_DROP_FRACTION_AS_CAUSE):
        raise InputError(message, StatusCode.HEAD_SAMPLES_DROPPED)
    messages = ["The recording has fewer than two head samples.", *router.describe_cue_problems(counters)]
    raise InputError(" ".join(messages), StatusCode.HEAD_NOT_RECEIVED)


def describe_gaps(stamps: np.ndarray) -> list[str]:
    """Return a note on the gaps between the rows' `stamps` (T,), if there are any."""
    intervals_s = np.diff(stamps)
    gaps_s = intervals_s[intervals_s > MAX_HEAD_GAP_S] - 1 / FPS
    if not len(gaps_s):
        return []
    return [
        f"No body for {gaps_s.sum():.1f} s ({StatusCode.HEAD_TIMEOUT.value}): {len(gaps_s)} gap(s) of over "
        f"{MAX_HEAD_GAP_S:g} s without a usable head sample."
    ]


def describe_tracking(router: SampleRouter) -> list[str]:
    """Return notes on high drop rates, followed by the drop counts."""
    counters = router.resampler.counters
    notes = []
    if message := counters.describe_drops(HEAD_SOURCE, _MAX_UNREPORTED_DROP_FRACTION):
        notes.append(message)
    notes += router.describe_cue_problems(counters)
    if drop_counts := counters.get_drop_counts():
        notes.append("Samples dropped: " + ", ".join(f"{count} {name}" for name, count in drop_counts.items()) + ".")
    return notes
