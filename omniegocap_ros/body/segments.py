"""Segments: runs of frames between losses of tracking."""

from itertools import pairwise

import numpy as np


def find_segment_slices(segment: np.ndarray) -> list[slice]:
    """Return a slice for each run of equal values in the segment indices `segment` (T,)."""
    boundaries = [0, *(np.flatnonzero(np.diff(segment)) + 1).tolist(), len(segment)]
    return [slice(start, stop) for start, stop in pairwise(boundaries)]
