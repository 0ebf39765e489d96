"""Triangulation of wrists and ankles from the rays of several cameras."""

from typing import NamedTuple

import numpy as np

from omniegocap_ros.geometry.vectors import normalize_vectors

# Gaussian prior on the distance from a head-mounted camera to each cue. It determines the depth of a single ray.
PRIOR_DEPTHS_M = np.array([0.6, 0.6, 1.35, 1.35])
PRIOR_DEPTH_STD_M = 0.25
_MAX_DEPTH_EXCESS_M = 0.6  # over `PRIOR_DEPTHS_M`, measured from the origin
_MIN_DISTANCE_M = 0.1
_MAX_SPREAD_M = 1
_MIN_WEIGHT = 1e-6  # in 1/rad²; keeps the result finite for a cue that no camera observes
_REGULARIZATION = 1e-3  # in 1/m²
_ITERATION_COUNT = 2


class TriangulationResult(NamedTuple):
    """Triangulated cues, in metres. A spread is two standard deviations."""

    position: np.ndarray  # (..., 4, 3)
    spread: np.ndarray  # (..., 4) perpendicular to the line of sight
    ray: np.ndarray  # (..., 4, 3) the line of sight, scaled to the spread along it


def triangulate_rays(origins: np.ndarray, directions: np.ndarray, weights: np.ndarray) -> TriangulationResult:
    """Triangulate the four cues from cameras at `origins` (C, 3) and unit `directions` (..., 4, C, 3).

    `weights` (..., 4, C) are inverse variances in 1/rad², and 0 where a camera does not observe a cue.
    """
    weights = weights + _MIN_WEIGHT
    normalized_weights = weights / weights.sum(-1, keepdims=True)
    axis = normalize_vectors((normalized_weights[..., None] * directions).sum(-2))
    prior_position = normalized_weights @ origins + PRIOR_DEPTHS_M[:, None] * axis
    prior_information = axis[..., None] * axis[..., None, :] / PRIOR_DEPTH_STD_M**2 + _REGULARIZATION * np.eye(3)

    # Gauss-Newton on angular residuals. Point-to-ray distances would bias the result towards a short-baseline rig.
    position = prior_position
    for _ in range(_ITERATION_COUNT):
        displacement = position[..., None, :] - origins
        distance = np.linalg.norm(displacement, axis=-1).clip(_MIN_DISTANCE_M)
        bearing = normalize_vectors(displacement)
        precision = weights / distance**2
        axial_information = (precision[..., None] * bearing).swapaxes(-1, -2) @ bearing
        information = precision.sum(-1)[..., None, None] * np.eye(3) - axial_information
        residual = directions - bearing * (bearing * directions).sum(-1, keepdims=True)
        ray_gradient = ((precision * distance)[..., None] * residual).sum(-2)[..., None]
        prior_gradient = prior_information @ (prior_position - position)[..., None]
        covariance = np.linalg.inv(prior_information + information)
        position = position + (covariance @ (ray_gradient + prior_gradient))[..., 0]
        position *= np.minimum(1, (PRIOR_DEPTHS_M + _MAX_DEPTH_EXCESS_M) / np.linalg.norm(position, axis=-1))[..., None]

    depth_variance = (axis[..., None, :] @ covariance @ axis[..., None])[..., 0]
    depth_spread = 2 * np.sqrt(depth_variance.clip(0, PRIOR_DEPTH_STD_M**2))
    lateral_spread = 2 * np.sqrt(1 / precision.sum(-1))
    return TriangulationResult(
        position=position, spread=lateral_spread.clip(max=_MAX_SPREAD_M), ray=depth_spread * axis
    )
