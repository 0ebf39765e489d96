"""Guidance (Eq. 11 of the paper): correct the predicted wrists and ankles with their cues."""

import torch
from torch import Tensor
from torch.nn.functional import normalize

from omniegocap_ros.body.kinematics import LEGS, replace_rotations
from omniegocap_ros.body.skeleton import (
    BASE_SPREAD_M,
    CUE_JOINTS,
    HINGE_JOINTS,
    JOINT_COUNT,
    LIMB_ROOT_JOINTS,
    R_JOINT_CUE,
)
from omniegocap_ros.geometry.rotations import dot
from omniegocap_ros.model.features import Observations

CUE_WEIGHT = 30.0  # of a cue whose spread is BASE_SPREAD_M
PRIOR_WEIGHT = 1.0  # constant, because the paper's √ᾱ would disable the prior at pure noise
# The error radius of a cue is an affine function of its spread.
CUE_RADIUS_OFFSET_M = 0.008
CUE_RADIUS_PER_SPREAD = 1.4
MIN_NETWORK_RADIUS_M = 2 * BASE_SPREAD_M  # lower bound on the network's radius beyond a seen joint's residual

# (22, 4). A product with this matrix scatters one value per cue to the cues' joints.
CUE_SELECTION_MATRIX = torch.eye(JOINT_COUNT)[:, CUE_JOINTS]
# A prediction that misses a seen cue by more than its spread plus this shows a wearer or a rig unlike the training set.
_TYPICAL_MISS_M = torch.tensor([0.01, 0.01, 0.035, 0.035])
_MAX_EXCESS_MISS_M = 0.1
# (4, 22). The error that one metre of excess miss implies at the limb's elbow or knee, and at its shoulder or hip.
_MISS_SENSITIVITY = 2.0 * torch.eye(JOINT_COUNT)[HINGE_JOINTS] + 0.7 * torch.eye(JOINT_COUNT)[LIMB_ROOT_JOINTS]
# A seen wrist makes the network confident of the elbow, but that confidence assumes the training set's arm proportions.
# This value gives a coverage of 91% instead of 50% on CMU subject 5's own skeleton.
ELBOW_PROPORTION_RADIUS_M = 0.08
_PROPORTION_VARIANCES_M2 = ELBOW_PROPORTION_RADIUS_M**2 * torch.eye(JOINT_COUNT)[HINGE_JOINTS]  # (4, 22)
_PROPORTION_VARIANCES_M2[LEGS] = 0
_R_CUE_JOINT = torch.tensor(R_JOINT_CUE, dtype=torch.float32).mT


def compute_cue_residuals(joints: Tensor, observations: Observations) -> Tensor:
    """Return the vector from each cue's joint to the cue, (..., 4, 3) in metres.

    `joints` (..., 22, 3) are relative to the head, on world axes.
    """
    cue_offsets = observations.cue_position - observations.head_position[..., None, :]
    return cue_offsets.float() - joints[..., CUE_JOINTS, :]


def compute_guidance_offsets(joints: Tensor, observations: Observations, weight_scale: float | Tensor = 1.0) -> Tensor:
    """Return the displacement of each cue's joint that minimises Eq. 11, (..., 4, 3) in metres.

    The minimum is a weighted mean of joint and cue, so it needs no optimiser. `weight_scale` multiplies CUE_WEIGHT.
    """

    def compute_gain(spread: Tensor) -> Tensor:
        prior_variance = CUE_WEIGHT / PRIOR_WEIGHT * BASE_SPREAD_M**2 * weight_scale
        return prior_variance / (prior_variance + spread.square())

    residual = compute_cue_residuals(joints, observations)
    ray = observations.ray.float()
    spread = observations.spread.float()[..., None]
    ray_direction = normalize(ray, dim=-1)
    axial_residual = dot(residual, ray_direction) * ray_direction
    lateral_offset = compute_gain(spread) * (residual - axial_residual)
    axial_offset = compute_gain(spread + ray.norm(dim=-1, keepdim=True)) * axial_residual
    return (lateral_offset + axial_offset) * observations.seen[..., None]


def apply_observed_rotations(rotations: Tensor, observations: Observations) -> Tensor:
    """Replace the world rotations (..., 22, 3, 3) of the joints whose cue is oriented."""
    R_world_joint = observations.cue_rotation.float() @ _R_CUE_JOINT
    cue_rotations = torch.where(observations.oriented[..., None, None], R_world_joint, rotations[..., CUE_JOINTS, :, :])
    return replace_rotations(rotations, CUE_JOINTS, cue_rotations)


def compute_error_radii(
    log_radius: Tensor, joints: Tensor, predicted_joints: Tensor, observations: Observations
) -> Tensor:
    """Return the 95% error radius of each joint, (..., 22) in metres.

    This is the network's radius, except at a seen joint: there it is the distance to the cue plus the cue's own
    radius, unless the network's radius is smaller. A limb's radii grow if `predicted_joints`, which precede guidance,
    miss its cue.
    """
    radius = log_radius.exp()
    network_radius = radius[..., CUE_JOINTS]
    cue_distance = compute_cue_residuals(joints, observations).norm(dim=-1)
    total_spread = (observations.spread + observations.ray.norm(dim=-1)).float()
    cue_radius = CUE_RADIUS_OFFSET_M + CUE_RADIUS_PER_SPREAD * total_spread
    network_margin = (network_radius - cue_distance).clamp(min=MIN_NETWORK_RADIUS_M)
    seen_radius = cue_distance + torch.minimum(cue_radius, network_margin)
    miss = compute_cue_residuals(predicted_joints, observations).norm(dim=-1)
    excess_miss = (miss - total_spread - _TYPICAL_MISS_M).clamp(0.0, _MAX_EXCESS_MISS_M) * observations.seen
    added_variance = (excess_miss @ _MISS_SENSITIVITY).square() + observations.seen.float() @ _PROPORTION_VARIANCES_M2
    radius = (radius.square() + added_variance).sqrt()
    return radius + ((seen_radius - network_radius) * observations.seen) @ CUE_SELECTION_MATRIX.T
