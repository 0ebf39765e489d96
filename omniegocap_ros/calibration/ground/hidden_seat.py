"""Detects that a head at a standing height may be that of a seated wearer."""

from omniegocap_ros.calibration.ground.head_history import HISTORY_FRAMES, HeadHistory
from omniegocap_ros.calibration.ground.state import MIN_SEATED_DROP_M
from omniegocap_ros.calibration.stance_detection import MAX_SEATED_HEAD_HEIGHT_M

_MAX_STOOL_HEAD_HEIGHT_M = 1.45  # a 1.8 m wearer on a 0.75 m stool, or a 1.66 m wearer who stands
_MAX_SITTING_DROP_M = 0.7
_MAX_SITTING_TRAVEL_M = 0.6


class HiddenSeat:
    """Tracks two explanations: a high stool on the floor, and a chair on a ground that is a few steps higher."""

    def __init__(self, history: HeadHistory, is_stature_known: bool) -> None:
        self._history = history
        self._is_stature_known = is_stature_known
        self._on_floor_count = HISTORY_FRAMES
        self._top_z: float | None = None  # of the head, before it dropped on the spot from another ground

    def update_state(self, height: float, is_on_floor: bool) -> bool:
        """Return whether the latest frame, with the head `height` metres above its ground, may have a hidden seat."""
        history = self._history
        self._on_floor_count = self._on_floor_count + 1 if is_on_floor else 0
        if history.head.locomotion or (is_on_floor and height > _MAX_STOOL_HEAD_HEIGHT_M):
            self._is_stature_known = True
        if self._top_z is not None:
            self._top_z += history.vertical_jump_m
            if history.walking_z is not None or not MIN_SEATED_DROP_M < self._top_z - history.z < _MAX_SITTING_DROP_M:
                self._top_z = None
        elif self._on_floor_count < HISTORY_FRAMES:
            top = history.find_highest_position()
            if top[2] - history.z > MIN_SEATED_DROP_M and history.measure_travel(top) < _MAX_SITTING_TRAVEL_M:
                self._top_z = top[2]
        may_be_on_stool = is_on_floor and not self._is_stature_known
        return height > MAX_SEATED_HEAD_HEIGHT_M and (may_be_on_stool or self._top_z is not None)
