"""Fits the wearer's stature, so that the legs are straight at the head's standing height."""

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.calibration.config import WEARER_HEIGHT_RANGE_M
from omniegocap_ros.calibration.gait import measure_walking_head_z
from omniegocap_ros.calibration.stance_detection import (
    MAX_SEATED_HEAD_HEIGHT_M,
    SAME_LEVEL_TOLERANCE_M,
    compute_standing_head_height,
    compute_top_level,
    measure_stance_head_z,
)
from omniegocap_ros.tracking.frames import CalibratedFrames

_MAX_LEVEL_DIFFERENCE_M = 0.11  # less than a step
_MAX_HEAD_HEIGHT_M = 1.81  # that of a 2.05 m wearer; a higher head is more probably on a step
_MIN_MEASUREMENT_COUNT = 15  # one for each frame that ends a window, so 1.5 s of standing
_MAX_RETAINED_COUNT = 3000  # of earlier measurements of each kind
_PLANTED_ANKLE_PERCENTILE = 30  # of an ankle's heights; a walker's foot is planted for 60% of the time
_MAX_ANKLE_RISE_M = 0.05  # from shoes, a strap or a wrong floor
_ANKLE_CUES = [sk.CUE_JOINTS.index(ankle) for ankle in sk.ANKLES]


class StatureEstimator:
    """Collects the head's height while the wearer stands or walks on a known floor."""

    def __init__(self, saved_height: float | None) -> None:
        self.height = saved_height  # in metres; None leaves the stature to the network
        self._head_height_range = [compute_standing_head_height(height) for height in WEARER_HEIGHT_RANGE_M]
        self._first_level: float | None = None
        self._stance_heights = np.zeros(0)
        self._walking_heights = np.zeros(0)
        self._ankle_heights = np.zeros((0, len(sk.ANKLES)))

    def add_frames(self, frames: CalibratedFrames) -> None:
        """Update `height` from corrected `frames`."""
        ankle_heights = frames.cue_position[:, _ANKLE_CUES, 2] - frames.floor_z[:, None]
        has_ankles = frames.floor_known & frames.seen[:, _ANKLE_CUES].all(1)
        self._ankle_heights = np.concatenate([self._ankle_heights[-_MAX_RETAINED_COUNT:], ankle_heights[has_ankles]])
        frames = frames._replace(head_position=frames.head_position - np.outer(frames.floor_z, [0, 0, 1]))
        if not frames.floor_known.all():
            interval_indices = frames.segment + np.cumsum(~frames.floor_known)
            frames = frames._replace(segment=interval_indices).select_frames(frames.floor_known)
        # Without gait, a low head may be that of a seated wearer.
        self._stance_heights = self._append_heights(
            self._stance_heights, measure_stance_head_z(frames), MAX_SEATED_HEAD_HEIGHT_M
        )
        self._walking_heights = self._append_heights(
            self._walking_heights, measure_walking_head_z(frames), MAX_SEATED_HEAD_HEIGHT_M - SAME_LEVEL_TOLERANCE_M
        )
        levels = [
            compute_top_level(heights) for heights in (self._stance_heights, self._walking_heights) if len(heights)
        ]
        if len(self._stance_heights) + len(self._walking_heights) < _MIN_MEASUREMENT_COUNT:
            return
        self._first_level = self._first_level or float(np.r_[self._stance_heights, self._walking_heights][0])
        # Two levels may be a crouch or a step, which only the solver and the ground tracker can distinguish.
        is_ambiguous = np.ptp([*levels, self._first_level]) > _MAX_LEVEL_DIFFERENCE_M
        head_height = max(levels) - self._measure_ankle_rise()
        height = float(np.interp(head_height, self._head_height_range, WEARER_HEIGHT_RANGE_M))
        self.height = None if is_ambiguous else height

    def _measure_ankle_rise(self) -> float:
        """Return how far tracked, planted ankles are above the body's. The knees would absorb it: 20° for 15 mm."""
        if len(self._ankle_heights) < sk.FPS:
            return 0.0
        planted_heights = np.percentile(self._ankle_heights, _PLANTED_ANKLE_PERCENTILE, axis=0)
        rest_height = load_open_body().compute_foot_heights(np.zeros(BETA_COUNT))[0]
        return float(np.clip(planted_heights.mean() - rest_height, 0, _MAX_ANKLE_RISE_M))

    def _append_heights(self, previous: np.ndarray, heights: np.ndarray, min_height: float) -> np.ndarray:
        is_plausible = (heights > min_height) & (heights < _MAX_HEAD_HEIGHT_M)
        return np.concatenate([previous[-_MAX_RETAINED_COUNT:], heights[is_plausible]])
