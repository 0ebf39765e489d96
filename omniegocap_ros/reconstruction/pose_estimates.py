"""The solvers' output."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np


class PoseEstimates(NamedTuple):
    """Estimates for frames (T, ...), in metres, in the world of the input frames."""

    rotations: np.ndarray  # (22, 3, 3) world rotations; in the rest pose each joint has x forward, y left, z up
    joints: np.ndarray  # (22, 3)
    radius95: np.ndarray  # (22,) the 95th percentile of each joint's position error
    radius_margin: np.ndarray  # (22,) the part of `radius95` that `enlarge_radii` added
    contacts: np.ndarray  # (4,) the probability of ground contact of the left and right ankle, then of the toes
    open_betas: np.ndarray  # (16,) shape coefficients of the open body
    forecast: np.ndarray  # (H, 22, 3) the joints at each horizon; H is 2 live and 0 offline
    forecast_radius95: np.ndarray  # (H, 22)

    @classmethod
    def concatenate(cls, parts: Iterable["PoseEstimates"]) -> "PoseEstimates":
        """Join `parts` along the time axis."""
        return cls._make(np.concatenate(field_parts) for field_parts in zip(*parts, strict=True))

    def enlarge_radii(self, margins: np.ndarray) -> "PoseEstimates":
        """Add `margins` (T, 22), in metres, to the current and the forecast radii."""
        margins = margins.astype(self.radius95.dtype)
        return self._replace(
            radius95=self.radius95 + margins,
            radius_margin=self.radius_margin + margins,
            forecast_radius95=self.forecast_radius95 + margins[:, None],
        )

    def select_frames(self, frame_indices: np.ndarray | slice) -> "PoseEstimates":
        """Index every field along the time axis."""
        return PoseEstimates._make(values[frame_indices] for values in self)
