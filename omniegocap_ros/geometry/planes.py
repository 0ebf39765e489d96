"""Robust plane fitting."""

import numpy as np

_HYPOTHESIS_COUNT = 500
_MAX_SCORED_POINT_COUNT = 2000  # hypotheses are ranked on a random subset of this size
_MIN_DOUBLE_AREA_M2 = 1e-12  # of the triangle that defines a hypothesis


def fit_plane_ransac(points: np.ndarray, inlier_distance_m: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the upward unit normal (3,) of the plane with the most of `points` (N, 3), and its inliers' indices.

    If the points are collinear, they are all inliers, and the normal is horizontal.
    """
    rng = np.random.default_rng(seed)
    corners = points[rng.integers(len(points), size=(3, _HYPOTHESIS_COUNT))]
    normals = np.cross(corners[1] - corners[0], corners[2] - corners[0])
    double_areas = np.linalg.norm(normals, axis=1)
    is_valid = double_areas > _MIN_DOUBLE_AREA_M2
    if not is_valid.any():
        return np.array([1.0, 0, 0]), np.arange(len(points))
    normals = normals[is_valid] / double_areas[is_valid, None]
    offsets = (normals * corners[0, is_valid]).sum(1)

    scored_points = rng.choice(points, min(len(points), _MAX_SCORED_POINT_COUNT), replace=False)
    distances = np.abs(scored_points @ normals.T - offsets)
    best_index = (distances < inlier_distance_m).sum(0).argmax()
    inliers = np.flatnonzero(np.abs(points @ normals[best_index] - offsets[best_index]) < inlier_distance_m)
    # The least-squares normal of the inliers is their direction of least variance.
    normal = np.linalg.eigh(np.cov(points[inliers].T))[1][:, 0]
    return normal * np.copysign(1, normal[2]), inliers
