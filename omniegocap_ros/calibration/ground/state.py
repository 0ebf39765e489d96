"""The input and output of ground tracking in one frame, and the thresholds that its parts share."""

from typing import NamedTuple

from omniegocap_ros.calibration.gait import LocomotionWindow

LEVEL_TOLERANCE_M = 0.12  # between a level and the ground that the feet give
MIN_SEATED_DROP_M = 0.27  # of the head; a floor derived from a stance yields only to feet that are this far from it
MAX_UNDETECTED_FLOOR_ERROR_M = 0.17  # a head that walks at most this far below its standing height is on the floor


class HeadSample(NamedTuple):
    """The head in one calibrated frame."""

    position: list[float]
    up_z: float  # the z component of the head's up axis
    segment: int
    jumped: bool
    locomotion: LocomotionWindow | None
    reach_m: float  # the distance to the farther seen wrist, or 0


class GroundState(NamedTuple):
    """The result for one frame. Heights are in the coordinates of the calibrated frames."""

    z: float  # of the ground under the wearer
    is_on_level: bool  # the network is given `z` as the floor
    floor_error_m: float  # the distance from `z` to the ground of another explanation
    floor_spread_m: float  # the 95th percentile of the error in `z` or in the leg length, without such an explanation
    may_be_seated: bool  # the head travels without gait, `HiddenSeat` applies, or `may_be_standing` is set
    may_be_standing: bool  # sitting cannot be told from standing, because nothing has confirmed the floor yet

    @property
    def is_floor_uncertain(self) -> bool:
        """Whether another explanation of the head's height is open."""
        return self.floor_error_m > 0 or self.may_be_seated
