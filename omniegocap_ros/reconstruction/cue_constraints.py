"""Keeps wrists and ankles within the stated noise of their cues, after all smoothing and foot locking."""

import torch
from torch import Tensor
from torch.nn.functional import normalize

from omniegocap_ros.geometry.rotations import dot
from omniegocap_ros.model.features import Observations

# A newly seen cue has a larger tolerance, so that its joint converges to it without a discontinuity.
CONVERGENCE_FRAMES = 5
REENTRY_TOLERANCE_M = 1.0  # added in the first frame; it falls quadratically to 0 at CONVERGENCE_FRAMES


def constrain_targets_to_cues(targets: Tensor, observations: Observations, seen_frame_count: Tensor) -> Tensor:
    """Return `targets` (..., 4, 3), relative to the head, with each seen one inside its cue's error ellipsoid.

    `seen_frame_count` (..., 4) is the number of consecutive frames in which each cue has been seen.
    """
    cues = (observations.cue_position - observations.head_position[..., None, :]).float()
    remaining_fraction = ((CONVERGENCE_FRAMES - seen_frame_count) / (CONVERGENCE_FRAMES - 1)).clamp(0, 1)
    tolerance = observations.spread.float() + REENTRY_TOLERANCE_M * remaining_fraction.square()
    ray = observations.ray.float()
    ray_direction = normalize(ray, dim=-1)
    residual = targets - cues
    axial_residual = dot(residual, ray_direction) * ray_direction
    lateral_residual = _limit_norm(residual - axial_residual, tolerance[..., None])
    axial_residual = _limit_norm(axial_residual, tolerance[..., None] + ray.norm(dim=-1, keepdim=True))
    return torch.where(observations.seen[..., None], cues + lateral_residual + axial_residual, targets)


def _limit_norm(vectors: Tensor, max_norm: Tensor) -> Tensor:
    """Saturate the norm smoothly, because a hard limit would add jerk. Short vectors are almost unchanged."""
    squared_ratio = dot(vectors, vectors) / max_norm.square()
    return vectors / (1 + squared_ratio.square()).sqrt().sqrt()
