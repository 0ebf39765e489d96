"""The result of a reconstruction."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BodyModel
from omniegocap_ros.body.segments import find_segment_slices

# The fields of `Motion` whose first dimension is time.
PER_FRAME_FIELDS = (
    "stamps",
    "segment",
    "observed",
    "head_position",
    "head_rotation",
    "rotations",
    "joints",
    "radius95",
    "radius_margin",
    "contacts",
    "ground",
    "open_betas",
    "forecast",
    "forecast_radius95",
)


@dataclass(frozen=True)
class Motion:
    """T frames of body poses at `frame_rate`, in the world frame `frame_id`: metres, right-handed, z up."""

    stamps: np.ndarray  # (T,) in seconds
    segment: np.ndarray  # (T,) increments after each loss of tracking
    observed: np.ndarray  # (T, 4) bool: left wrist, right wrist, left ankle, right ankle
    head_position: np.ndarray  # (T, 3) as tracked
    head_rotation: np.ndarray  # (T, 3, 3)
    rotations: np.ndarray  # (T, 22, 3, 3) in the world frame; at rest every joint has x forward, y left, z up
    joints: np.ndarray  # (T, 22, 3)
    radius95: np.ndarray  # (T, 22) the 95% bound on each joint's position error
    radius_margin: np.ndarray  # (T, 22) the part of `radius95` that covers an uncertain setup, floor or world jump
    contacts: np.ndarray  # (T, 4) the probability of ground contact of the left and right ankle, then of the toes
    ground: np.ndarray  # (T,) the z coordinate of the ground under the wearer
    open_betas: np.ndarray  # (T, 16) the open body's shape; constant offline, and updated in each frame live
    forecast: np.ndarray  # (T, H, 22, 3) joints 0.25 and 0.5 s ahead; H is 0 offline
    forecast_radius95: np.ndarray  # (T, H, 22)
    frame_id: str
    floor: float  # the z coordinate of the calibrated floor, or else of the estimated ground
    T_output_input: np.ndarray  # (4, 4) from the tracker's world frame to `frame_id`
    body: BodyModel
    notes: list[str] = field(default_factory=list)  # messages about dropped or omitted input
    finger_poses: np.ndarray | None = None  # (T, 2, 25, 7) as measured, else NaN; None if the input has no fingers

    @staticmethod
    def concatenate(parts: list["Motion"]) -> "Motion":
        """Join `parts` in time. The fields that are not per-frame come from the last part."""
        arrays: dict[str, Any] = {
            name: np.concatenate([getattr(part, name) for part in parts]) for name in PER_FRAME_FIELDS
        }
        finger_poses = [part.finger_poses for part in parts if part.finger_poses is not None]
        arrays["finger_poses"] = np.concatenate(finger_poses) if len(finger_poses) == len(parts) else None
        return replace(parts[-1], **arrays)

    def select_frames(self, indices: slice | np.ndarray) -> "Motion":
        """Return the frames at `indices`. For a slice, their arrays are views of this motion's."""
        names = PER_FRAME_FIELDS if self.finger_poses is None else (*PER_FRAME_FIELDS, "finger_poses")
        return replace(self, **{name: getattr(self, name)[indices] for name in names})

    def split_segments(self) -> list["Motion"]:
        """Return one motion for each interval of continuous tracking."""
        return [self.select_frames(frame_slice) for frame_slice in find_segment_slices(self.segment)]

    @property
    def frame_rate(self) -> int:
        """The frames per second, from the stamps: `output_rate`, or 30 if no segment has two frames."""
        intervals_s = np.diff(self.stamps)
        intervals_s = intervals_s[(np.diff(self.segment) == 0) & (intervals_s > 0)]
        return max(sk.FPS, round(1 / np.median(intervals_s))) if len(intervals_s) else sk.FPS

    @property
    def betas(self) -> np.ndarray:
        """The last frame's shape (16,), in the coefficients of `body`."""
        return self.body.convert_open_betas(self.open_betas[-1])

    def compute_smpl_parameters(self) -> tuple[np.ndarray, np.ndarray]:
        """Return SMPL's rotation vectors (T, 22, 3) and translations (T, 3), for the shape `betas`."""
        return self.body.compute_smpl_parameters(self.betas, self.rotations, self.joints[:, sk.PELVIS])
