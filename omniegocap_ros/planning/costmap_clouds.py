"""The points that mark the occupied space in a 2D costmap, and the ray ends that clear its earlier marks."""

from collections import deque
from typing import NamedTuple

import numpy as np

from omniegocap_ros.planning.occupied_space import OccupiedSpace

CLOUD_HEIGHT_M = 0.3  # above the ground; the collision monitor keeps 0.05 to 0.5 m by default
MARKING_SPACING_M = 0.035  # puts a point in every 5 cm cell, at any yaw of the costmap
_DISCS_PER_CAPSULE = 5

# A costmap reads only the latest cloud, at 1 Hz by default, so each cloud also clears the marks of earlier ones.
CLEARING_HISTORY_S = 10.0
CLEARING_PADDING_M = 1.0  # for a shift of the costmap's frame, as when the robot's localisation is corrected
# Rays leave no cell between them if they end in cells that share an edge. Two outlines of this spacing ensure that.
CLEARING_SPACING_M = 0.025
_CLEARING_OUTLINE_OFFSETS_M = (0.0, 0.04)


def compute_footprint(space: OccupiedSpace) -> np.ndarray:
    """Return grid points (N, 2) that fill the vertical projection of all horizons and of the swept capsules."""
    swept = space.compute_swept_capsules()
    ends = np.concatenate([*space.capsules.ends, swept.ends])[..., :2]
    radii = np.concatenate([*space.capsules.radius, swept.radius])
    axes = ends[:, 1] - ends[:, 0]
    centres = (ends[:, :1] + np.linspace(0, 1, _DISCS_PER_CAPSULE)[:, None] * axes[:, None]).reshape(-1, 2)
    half_steps = np.linalg.norm(axes, axis=1) / (2 * (_DISCS_PER_CAPSULE - 1))
    disc_radii = np.hypot(radii + MARKING_SPACING_M, half_steps).repeat(_DISCS_PER_CAPSULE)
    return _rasterize_discs(centres / MARKING_SPACING_M, disc_radii / MARKING_SPACING_M) * MARKING_SPACING_M


def _rasterize_discs(centres: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """Return the integer points (N, 2) in any of the discs with `centres` (D, 2) and `radii` (D,)."""
    origin = np.floor((centres - radii[:, None]).min(0))
    centres = centres - origin
    row_count, column_count = np.ceil((centres + radii[:, None]).max(0)).astype(int) + 2
    squared_half_widths = radii**2 - (np.arange(row_count)[:, None] - centres[:, 0]) ** 2
    rows, discs = np.nonzero(squared_half_widths >= 0)
    half_widths = np.sqrt(squared_half_widths[rows, discs])
    starts = rows * column_count + np.ceil(centres[discs, 1] - half_widths).astype(int)
    stops = rows * column_count + np.floor(centres[discs, 1] + half_widths).astype(int) + 1
    cell_count = row_count * column_count
    disc_counts = np.cumsum(np.bincount(starts, minlength=cell_count) - np.bincount(stops, minlength=cell_count))
    return np.argwhere(disc_counts.reshape(row_count, column_count) > 0) + origin


class _Bounds(NamedTuple):
    time: float
    lower: np.ndarray  # (2,)
    upper: np.ndarray


class ClearingRegion:
    """The rectangles that contain the recent footprints. Rays from any origin to their outlines cross every mark."""

    def __init__(self) -> None:
        self._history: deque[_Bounds] = deque()

    def add_footprint(self, points: np.ndarray, now: float) -> None:
        """Add `points` (N, 2), and forget the footprints that were replaced over `CLEARING_HISTORY_S` ago."""
        while len(self._history) > 1 and now - self._history[1].time > CLEARING_HISTORY_S:
            self._history.popleft()
        lower = points.min(0) - CLEARING_PADDING_M
        upper = points.max(0) + CLEARING_PADDING_M
        self._history.append(_Bounds(time=now, lower=lower, upper=upper))

    def compute_outline(self) -> np.ndarray:
        """Return the ray ends (N, 2)."""
        outlines = [
            _sample_rectangle(lower - offset, upper + offset)
            for lower, upper in self._merge_overlapping_bounds()
            for offset in _CLEARING_OUTLINE_OFFSETS_M
        ]
        return np.concatenate([np.zeros((0, 2)), *outlines])

    def _merge_overlapping_bounds(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Return one rectangle for each continuous path, so that a jump does not span the distance between two."""
        rectangles: list[tuple[np.ndarray, np.ndarray]] = []
        for _, lower, upper in self._history:
            for index, (other_lower, other_upper) in enumerate(rectangles):
                if (lower <= other_upper).all() and (other_lower <= upper).all():
                    rectangles[index] = (np.minimum(lower, other_lower), np.maximum(upper, other_upper))
                    break
            else:
                rectangles.append((lower, upper))
        return rectangles


def _sample_rectangle(lower: np.ndarray, upper: np.ndarray) -> np.ndarray:
    corners = np.array([lower, [upper[0], lower[1]], upper, [lower[0], upper[1]]])
    sides = [
        np.linspace(start, end, int(np.linalg.norm(end - start) / CLEARING_SPACING_M) + 1, endpoint=False)
        for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True)
    ]
    return np.concatenate(sides)
