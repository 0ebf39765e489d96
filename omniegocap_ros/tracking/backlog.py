"""Computes how many queued head samples to skip, to bound the latency of an overloaded node."""

from collections.abc import Sequence
from itertools import pairwise

from omniegocap_ros.tracking.drop_statistics import MAX_HEAD_GAP_S

MAX_BACKLOG_S = 0.5  # a shorter backlog is processed, because a skip starts a new segment
RETAINED_SAMPLE_COUNT = 3  # enough for the resampler to confirm the new segment


def count_skipped_samples(stamps: Sequence[float]) -> int:
    """Return the number of leading samples to skip, of the queued head samples with `stamps`."""
    # Gaps and clock steps produce no frames, so they are not part of the backlog.
    intervals = (later - earlier for earlier, later in pairwise(stamps))
    backlog_s = sum(interval for interval in intervals if 0 < interval <= MAX_HEAD_GAP_S)
    return max(0, len(stamps) - RETAINED_SAMPLE_COUNT) if backlog_s > MAX_BACKLOG_S else 0
