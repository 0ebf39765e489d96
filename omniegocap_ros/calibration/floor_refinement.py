"""Live refinement of a calibration, until the wearer's gait shows the standing head height."""

from dataclasses import replace

import numpy as np

from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.gait import measure_walking_head_z
from omniegocap_ros.calibration.stance_detection import (
    SAME_LEVEL_TOLERANCE_M,
    compute_standing_head_height,
    find_higher_level,
    measure_stance_head_z,
    measure_standing_head_height,
)
from omniegocap_ros.tracking.frames import CalibratedFrames

_MIN_INCREASE_M = 0.01  # of the recorded standing head height


class FloorRefiner:
    """Corrects a floor that was derived from a seated wearer, and records the standing head height above any floor."""

    def __init__(self, calibration: Calibration) -> None:
        self.is_finished = False
        self._initial_floor = calibration.floor

    def refine_calibration(self, calibration: Calibration, frames: CalibratedFrames) -> Calibration:
        """Return `calibration`, updated from the latest `frames`, which it has converted."""
        walking_heights = measure_walking_head_z(frames)
        walking_height = float(walking_heights.max()) if len(walking_heights) else None
        if calibration.method == "standing":
            return self._correct_floor(calibration, measure_stance_head_z(frames), walking_height)
        self.is_finished = walking_height is not None
        height = measure_standing_head_height(frames)
        if height and (self.is_finished or height > (calibration.standing_head_height or 0.0) + _MIN_INCREASE_M):
            return replace(calibration, standing_head_height=height)
        return calibration

    def _correct_floor(
        self, calibration: Calibration, stance_heights: np.ndarray, walking_height: float | None
    ) -> Calibration:
        standing_height = calibration.standing_head_height or compute_standing_head_height(calibration.height or 0)
        if walking_height is None:
            height = find_higher_level(stance_heights, standing_height)
            if height is None:
                return calibration
            return replace(calibration, floor=calibration.floor + height - standing_height)
        floor = calibration.floor + walking_height - standing_height
        if floor < self._initial_floor - SAME_LEVEL_TOLERANCE_M:  # bent knees, or a lower floor
            return calibration
        self.is_finished = True
        return (
            replace(calibration, floor=floor)
            if abs(floor - calibration.floor) > SAME_LEVEL_TOLERANCE_M
            else calibration
        )
