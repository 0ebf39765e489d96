"""Learns the head's standing height above the calibrated floor."""

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.ground.head_history import HeadHistory

STANDING_HEIGHT_RANGE_M = (1.4, 1.85)  # of the head joint, while the wearer's height is not set
USUAL_STANDING_HEIGHT_RANGE_M = (1.35, 1.8)  # outside it, a wrong floor is as likely as such a wearer
HOLD_FRAMES = FPS // 2  # longer than the top of a jump


class StandingHeight:
    """The given height, else the first walking height, and until then the highest that was held without travelling."""

    def __init__(self, given_m: float | None) -> None:
        self.is_given = given_m is not None
        self.is_final = self.is_given
        self.value_m = given_m  # clipped to `STANDING_HEIGHT_RANGE_M` if it is learned
        self.is_unusual = False  # the learned height is outside `USUAL_STANDING_HEIGHT_RANGE_M`
        self.measured_m: float | None = None  # the learned height before clipping

    def refine_height(self, history: HeadHistory, floor_z: float) -> None:
        """Update the height from the latest frame, in which the wearer is on the floor."""
        walking_z = history.walking_z
        if self.is_final:
            if self.is_unusual and walking_z is not None:  # the first gait may have been crouched
                self._set_height(walking_z - floor_z)
            return
        if walking_z is not None:
            self.is_final = True
            self._set_height(max(self.value_m or 0.0, walking_z - floor_z))
            return
        min_height = self.value_m or STANDING_HEIGHT_RANGE_M[0]
        if history.z - floor_z > min_height and (self.value_m is None or not history.is_travelling()):
            held_height = history.compute_min_z(HOLD_FRAMES) - floor_z
            if held_height > min_height:
                self._set_height(held_height)

    def _set_height(self, height_m: float) -> None:
        self.measured_m = height_m
        self.value_m = min(max(height_m, STANDING_HEIGHT_RANGE_M[0]), STANDING_HEIGHT_RANGE_M[1])
        self.is_unusual = not USUAL_STANDING_HEIGHT_RANGE_M[0] < height_m < USUAL_STANDING_HEIGHT_RANGE_M[1]
