"""Estimates the standing head height from the length of the arms, which does not depend on the floor."""

from collections import deque

import numpy as np

from omniegocap_ros.body.skeleton import FPS, WRISTS
from omniegocap_ros.tracking.frames import CalibratedFrames

_MAX_WRIST_SPREAD_M = 0.05
_REACH_PERCENTILE = 95
_MAX_SAMPLE_COUNT = 60 * FPS
_UPDATE_INTERVAL_SAMPLES = FPS
# Ratios of the reach to the standing head height.
_SHORT_ARM_REACH_RATIO = 0.45  # gives an upper bound on that height
_UNUSUAL_REACH_RATIO_RANGE = (0.51, 0.53)  # about 97% of the validation clips are below this range
_MAX_HEIGHT_DEFICIT_M = 0.4  # a controller on a table gives any reach


def measure_reach(frames: CalibratedFrames) -> np.ndarray:
    """Return the distance (T,) from the head to the farther precisely seen wrist, or 0 if there is none."""
    count = len(WRISTS)
    offsets = frames.cue_position[:, :count] - frames.head_position[:, None]
    is_precise = frames.seen[:, :count] & (frames.spread[:, :count] < _MAX_WRIST_SPREAD_M)
    is_precise &= ~frames.ray[:, :count].any(-1)
    return np.sqrt(((offsets * offsets).sum(-1) * is_precise).max(1))


class ArmReach:
    """Holds a high percentile of the latest distances from `measure_reach`."""

    def __init__(self) -> None:
        self._reach_m = 0.0
        self._samples: deque[float] = deque(maxlen=_MAX_SAMPLE_COUNT)
        self._sample_count = 0

    def add_sample(self, reach_m: float) -> None:
        """Add a distance that was measured while the wearer stood upright."""
        self._samples.append(reach_m)
        self._sample_count += 1
        if self._sample_count % _UPDATE_INTERVAL_SAMPLES == 0:
            self._reach_m = sorted(self._samples)[len(self._samples) * _REACH_PERCENTILE // 100]

    def compute_height_deficit(self, head_height_m: float) -> float:
        """Return how much higher than `head_height_m` such arms may put the head, or 0 if they fit that height."""
        min_ratio, max_ratio = _UNUSUAL_REACH_RATIO_RANGE
        if head_height_m <= 0 or self._reach_m <= min_ratio * head_height_m:
            return 0.0
        weight = min((self._reach_m / head_height_m - min_ratio) / (max_ratio - min_ratio), 1.0)
        return weight * min(self._reach_m / _SHORT_ARM_REACH_RATIO - head_height_m, _MAX_HEIGHT_DEFICIT_M)
