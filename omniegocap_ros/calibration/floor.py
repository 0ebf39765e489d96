"""Floor detection in a point cloud: the lowest well-supported horizontal plane at a plausible depth below the head."""

import numpy as np
from scipy.spatial import KDTree

from omniegocap_ros.geometry.planes import fit_plane_ransac

STANDING_HEAD_HEIGHT_RANGE_M = (1.15, 2.05)  # of an adult's head joint

_MIN_POINT_DEPTH_M = 0.3  # depths are measured down from the head
_MAX_POINT_DEPTH_M = 2.6
_MAX_POINT_DISTANCE_M = 5.0
_VOXELS_PER_M = 100
_VOXEL_KEY_STRIDES = (1 << 40, 1 << 20, 1)

_INLIER_DISTANCE_M = 0.02
_MIN_INLIER_COUNT = 40

# Up direction.
_MAX_RANSAC_POINT_COUNT = 30_000
_MAX_PLANE_COUNT = 6
_MAX_UP_TILT_RAD = np.radians(40)
_MIN_INLIER_FRACTION = 0.04

# Candidate floor heights.
_HEAD_Z_PERCENTILE = 90
_MAX_HEAD_POSITION_COUNT = 500
_CANDIDATE_DEPTHS_M = np.arange(2.5, 0.4, -0.005)
_BACKGROUND_OFFSET_M = 0.1
_MIN_PEAK_TO_BACKGROUND_RATIO = 2
_MIN_RELATIVE_PEAK_SCORE = 0.03
_PEAK_WINDOW_CANDIDATES = 20
_MIN_PEAK_SEPARATION_M = 0.1

# Validation of a candidate.
_SLAB_HALF_THICKNESS_M = 0.06
_MAX_FLOOR_TILT_RAD = np.radians(4)
_MIN_FLOOR_DEVIATION_M = 0.15  # standard deviation of the inliers along their minor horizontal axis
_NEARBY_RADIUS_M = 2.0
_BELOW_FLOOR_MARGIN_M = 0.12
_MAX_BELOW_FLOOR_COUNT = 10
_MAX_BELOW_FLOOR_FRACTION = 0.08


def find_up_direction(points: np.ndarray, seed: int = 0) -> np.ndarray | None:
    """Return the upward normal (3,) of a horizontal surface below the head, or None if there is none.

    `points` (N, 3) are relative to the head, approximately metric and approximately z up.
    """
    in_range = (points[:, 2] < -_MIN_POINT_DEPTH_M) & (np.linalg.norm(points, axis=1) < _MAX_POINT_DISTANCE_M)
    points = _deduplicate_points(points[in_range])
    points = points[:: len(points) // _MAX_RANSAC_POINT_COUNT + 1]
    for _ in range(_MAX_PLANE_COUNT):
        if len(points) < _MIN_INLIER_COUNT:
            break
        normal, inliers = fit_plane_ransac(points, _INLIER_DISTANCE_M, seed)
        min_inlier_count = max(_MIN_INLIER_COUNT, _MIN_INLIER_FRACTION * len(points))
        if normal[2] > np.cos(_MAX_UP_TILT_RAD) and len(inliers) >= min_inlier_count:
            return normal
        points = np.delete(points, inliers, 0)
    return None


def find_floor(
    points: np.ndarray,
    head_positions: np.ndarray,
    head_height_range: tuple[float, float] = STANDING_HEAD_HEIGHT_RANGE_M,
    seed: int = 0,
) -> float | None:
    """Return the floor's z, or None, from `points` (N, 3) and `head_positions` (T, 3) in a metric, z-up world.

    `head_height_range` bounds the height of the standing head above the floor, in metres.
    """
    min_head_height, max_head_height = head_height_range
    head_z = np.percentile(head_positions[:, 2], _HEAD_Z_PERCENTILE)
    centre = head_positions.mean(0)
    points = points[(points[:, 2] < head_z - _MIN_POINT_DEPTH_M) & (points[:, 2] > head_z - _MAX_POINT_DEPTH_M)]
    trajectory = KDTree(head_positions[:: len(head_positions) // _MAX_HEAD_POSITION_COUNT + 1, :2])
    distances, _ = trajectory.query(points[:, :2], distance_upper_bound=_MAX_POINT_DISTANCE_M)
    nearby_z = points[distances < _NEARBY_RADIUS_M, 2]
    centred_points = _deduplicate_points(points[distances < _MAX_POINT_DISTANCE_M] - centre)
    points_z = centred_points[:, 2] + centre[2]

    for peak_z in _find_density_peaks(points_z, head_z - _CANDIDATE_DEPTHS_M):
        slab = centred_points[np.abs(points_z - peak_z) < _SLAB_HALF_THICKNESS_M]
        normal, inliers = fit_plane_ransac(slab, _INLIER_DISTANCE_M, seed)
        floor = float(np.median(slab[inliers, 2]) + centre[2])
        has_min_extent = np.linalg.eigvalsh(np.cov(slab[inliers, :2].T))[0] > _MIN_FLOOR_DEVIATION_M**2
        if normal[2] < np.cos(_MAX_FLOOR_TILT_RAD) or not has_min_extent or head_z - floor > max_head_height:
            continue
        # Nearby points below the plane indicate a raised surface, such as a table or a bed.
        below_count = np.count_nonzero(nearby_z < floor - _BELOW_FLOOR_MARGIN_M)
        is_raised = below_count > max(_MAX_BELOW_FLOOR_COUNT, _MAX_BELOW_FLOOR_FRACTION * len(nearby_z))
        return None if is_raised or head_z - floor < min_head_height else floor
    return None


def _find_density_peaks(points_z: np.ndarray, candidates_z: np.ndarray) -> list[float]:
    """Return those of the ascending `candidates_z` at which the density of `points_z` has a peak."""
    sorted_z = np.sort(points_z)

    def count_points(offset: float) -> np.ndarray:
        centres = candidates_z + offset
        return sorted_z.searchsorted(centres + _INLIER_DISTANCE_M) - sorted_z.searchsorted(centres - _INLIER_DISTANCE_M)

    # Walls contribute points at every height, so subtract the density just above or below each candidate.
    counts = count_points(0)
    background = np.maximum(count_points(-_BACKGROUND_OFFSET_M), count_points(_BACKGROUND_OFFSET_M))
    scores = np.where(counts > _MIN_PEAK_TO_BACKGROUND_RATIO * background, counts - background, 0)
    peaks_z: list[float] = []
    for start in np.flatnonzero(scores >= max(_MIN_INLIER_COUNT, _MIN_RELATIVE_PEAK_SCORE * scores.max())):
        if not peaks_z or candidates_z[start] >= peaks_z[-1] + _MIN_PEAK_SEPARATION_M:
            peaks_z.append(candidates_z[start + scores[start : start + _PEAK_WINDOW_CANDIDATES].argmax()])
    return peaks_z


def _deduplicate_points(points: np.ndarray) -> np.ndarray:
    """Keep one point per voxel, because SLAM systems publish their whole map repeatedly."""
    voxel_keys = np.rint(points * _VOXELS_PER_M).astype(np.int64) @ _VOXEL_KEY_STRIDES
    _, first_indices = np.unique(voxel_keys, return_index=True)
    return points[first_indices]
