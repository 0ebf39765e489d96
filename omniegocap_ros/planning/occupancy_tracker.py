"""Keeps the latest occupied space, which expands with its age until it is replaced or cleared."""

from typing import NamedTuple

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.planning.alignment import RobotAlignment
from omniegocap_ros.planning.config import DEFAULT_BODY_TIMEOUT_S, DEFAULT_CONFIDENCE
from omniegocap_ros.planning.occupied_space import OccupiedSpace
from omniegocap_ros.tracking.frames import STAMP_TOLERANCE_S


class Occupancy(NamedTuple):
    """A motion of one frame and its occupied space, both in the robot's frame."""

    motion: Motion
    space: OccupiedSpace
    stamp: float  # on the head's clock: the motion's stamp, advanced to the present if the space is stale
    alignment: RobotAlignment
    world_frame: str  # the wearer's


class TrackingLoss(NamedTuple):
    """The bodies of the last `duration_s` up to `stamp`, on the head's clock, were wrong."""

    stamp: float
    duration_s: float

    def compute_undetected_time(self, stamp: float) -> float:
        """Return how long tracking had been lost at the body with `stamp`, or 0 if that body is not affected."""
        if stamp > self.stamp + STAMP_TOLERANCE_S:
            return 0.0
        return max(0.0, self.duration_s - (self.stamp - stamp))


class OccupancyTracker:
    """Holds the latest occupancy in the frame `frame_id`. Times are seconds on any one monotonic clock."""

    def __init__(
        self,
        frame_id: str,
        max_growth_m: float,
        timeout_s: float = DEFAULT_BODY_TIMEOUT_S,
        confidence: float = DEFAULT_CONFIDENCE,
    ) -> None:
        self.is_cleared = False
        self._frame_id = frame_id
        self._max_growth_m = max_growth_m
        self._timeout_s = timeout_s
        self._confidence = confidence
        self._occupancy: Occupancy | None = None
        self._sample_time = 0.0
        self._loss: TrackingLoss | None = None

    @property
    def is_unknown(self) -> bool:
        """Whether neither `add_motion` nor `clear` was called: the wearer may be anywhere."""
        return self._occupancy is None and not self.is_cleared

    def add_motion(self, motion: Motion, alignment: RobotAlignment, sample_time: float) -> None:
        """Replace the occupancy with that of `motion`, one frame in the wearer's world, measured at `sample_time`."""
        stamp = float(motion.stamps[0])
        self._occupancy = Occupancy(
            motion=alignment.transform_motion(motion, self._frame_id),
            space=OccupiedSpace.from_motion(motion, alignment, self._confidence),
            stamp=stamp,
            alignment=alignment,
            world_frame=motion.frame_id,
        )
        self._sample_time = sample_time
        self.is_cleared = False
        # A `TrackingLoss` can arrive before the bodies that it affects, so keep it until an unaffected body arrives.
        if self._loss and not self._loss.compute_undetected_time(stamp):
            self._loss = None

    def add_loss(self, loss: TrackingLoss) -> None:
        """Count the age of the affected bodies from the start of `loss`."""
        self._loss = loss

    def compute_age(self, now: float) -> float | None:
        """Return the seconds since the wearer was last measured, or None if there is no occupancy."""
        if self._occupancy is None:
            return None
        undetected_s = self._loss.compute_undetected_time(self._occupancy.stamp) if self._loss else 0.0
        return max(0.0, now - self._sample_time) + undetected_s

    def is_stale(self, now: float) -> bool:
        """Return whether there is an occupancy older than the timeout."""
        age = self.compute_age(now)
        return age is not None and age > self._timeout_s

    def compute_occupancy(self, now: float) -> Occupancy | None:
        """Return the occupancy, inflated for its age, if there is one."""
        age = self.compute_age(now)
        if self._occupancy is None or age is None:
            return None
        space = self._occupancy.space.inflate_for_age(age, self._max_growth_m, self._timeout_s)
        stamp = self._occupancy.stamp + (now - self._sample_time if space.stale else 0.0)
        return self._occupancy._replace(space=space, stamp=stamp)

    def clear(self, now: float) -> Motion | None:
        """Declare the workspace empty, and return the last motion, if any. Raises `InputError` while tracking."""
        if self.is_cleared:
            raise InputError("There is no occupied space to clear.")
        if self._occupancy and not self.is_stale(now):
            timeout = format_parameter_value("body_timeout", self._timeout_s)
            raise InputError(f"The wearer is being tracked: the age of the last body is below {timeout}.")
        motion = self._occupancy.motion if self._occupancy else None
        self._occupancy = None
        self.is_cleared = True
        return motion
