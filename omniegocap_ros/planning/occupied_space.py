"""The capsules that the wearer may occupy, in the robot's frame."""

import math
from dataclasses import dataclass, replace

import numpy as np

from omniegocap_ros.body.capsules import BODY_PARTS, Capsules
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import FEET
from omniegocap_ros.model.config import FORECAST_HORIZONS_S
from omniegocap_ros.planning.alignment import RobotAlignment
from omniegocap_ros.planning.capsules import compute_occupied_capsules
from omniegocap_ros.planning.config import DEFAULT_CONFIDENCE

UNKNOWN_SPACE_RADIUS_M = 1000.0  # around the origin of the robot's frame, while the wearer may be anywhere
FLOOR_TOLERANCE_M = 0.3  # a floor that is up to this much too high can pass for a shorter wearer
WALKING_SPEED_M_PER_S = 1.6  # from ISO 13855
PLANNER_UPDATE_INTERVAL_S = 0.13  # the longest time between two outputs to a planner: 0.1 s, plus a timer's period


@dataclass(frozen=True)
class OccupiedSpace:
    """The points above `min_z` in capsules (1 + H, P): for the current frame, and then for each forecast horizon."""

    capsules: Capsules
    age: float = 0.0  # seconds since the wearer was measured
    stale: bool = False  # `age` exceeds the timeout
    min_z: float = -math.inf  # the lowest that the ground under the wearer may be, in metres
    part_names: tuple[str, ...] = tuple(BODY_PARTS)  # (P,)

    @classmethod
    def from_motion(
        cls, motion: Motion, alignment: RobotAlignment, confidence: float = DEFAULT_CONFIDENCE
    ) -> "OccupiedSpace":
        """Compute the space of the first frame of `motion`, with the alignment's error added to the radii."""
        ends, radius = compute_occupied_capsules(motion, confidence=confidence)
        alignment_error = alignment.estimate_error(ends).max(-1)
        # The ground may be tilted in the robot's frame, so take its lowest point under the current capsules.
        ground_points = ends[0] * [1, 1, 0] + [0, 0, compute_min_ground(motion)]
        tilt_drop = np.linalg.norm(alignment.R_robot_world[2, :2]) * radius[0].max()
        min_z = alignment.transform_points(ground_points)[..., 2].min() - tilt_drop - alignment_error[0].max()
        capsules = Capsules(ends=alignment.transform_points(ends), radius=radius + alignment_error)
        return cls(capsules, min_z=float(min_z))

    @property
    def horizons(self) -> tuple[float, ...]:
        """The prediction time of each row of `capsules`, in seconds."""
        return (0.0, *FORECAST_HORIZONS_S)[: len(self.capsules.radius)]

    def select_parts(self, part_names: tuple[str, ...]) -> "OccupiedSpace":
        """Keep only the capsules of `part_names`."""
        indices = [self.part_names.index(name) for name in part_names]
        capsules = Capsules(ends=self.capsules.ends[:, indices], radius=self.capsules.radius[:, indices])
        return replace(self, capsules=capsules, part_names=part_names)

    def inflate_for_age(self, age: float, max_growth_m: float, timeout_s: float) -> "OccupiedSpace":
        """Add to every radius the distance walked in `age` seconds, up to `max_growth_m`."""
        growth = min(WALKING_SPEED_M_PER_S * age, max_growth_m)
        capsules = self.capsules._replace(radius=self.capsules.radius + growth)
        is_stale = age > timeout_s
        min_z = self.min_z - growth if is_stale else self.min_z  # an untracked wearer may descend stairs
        return replace(self, capsules=capsules, age=age, stale=is_stale, min_z=min_z)

    def compute_swept_capsules(self, duration_s: float = PLANNER_UPDATE_INTERVAL_S) -> Capsules:
        """Return capsules (P,) that contain the parts for the next `duration_s` seconds, at most the first horizon.

        Each encloses the current capsule, and the one interpolated towards the first forecast at `age + duration_s`.
        """
        ends, radius = self.capsules
        if len(radius) == 1:
            return Capsules(ends=ends[0], radius=radius[0] + WALKING_SPEED_M_PER_S * duration_s)
        fraction = min(1.0, (self.age + duration_s) / FORECAST_HORIZONS_S[0])
        displacements = fraction * (ends[1] - ends[0])
        growth = fraction * (radius[1] - radius[0]).clip(0)
        distances = np.linalg.norm(displacements, axis=-1)
        swept_growth = np.maximum(growth, (distances.max(1) + growth) / 2)
        # Shift each end only as far as is needed to contain the later capsule's end.
        shifts = (distances + (growth - swept_growth)[:, None]).clip(0)
        shift_fractions = np.divide(shifts, distances, out=np.zeros_like(shifts), where=distances > 0)
        return Capsules(ends=ends[0] + shift_fractions[..., None] * displacements, radius=radius[0] + swept_growth)


def compute_min_ground(motion: Motion, frame: int = 0) -> float:
    """Return the z coordinate below which no part of the wearer can be in `frame`, under any open hypothesis."""
    lowest_z = min(motion.ground[frame], motion.joints[frame, :, 2].min())  # on stairs, a foot is below the ground
    return float(lowest_z - FLOOR_TOLERANCE_M - motion.radius_margin[frame, FEET].max())
