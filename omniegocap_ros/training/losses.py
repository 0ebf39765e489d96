"""The paper's losses (Eq. 6 to 10), and losses for smoothness, contact, error radii and the forecast."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.kinematics import compute_joints_from_head
from omniegocap_ros.geometry.rotations import from_6d
from omniegocap_ros.model.config import FORECAST_HORIZONS_S
from omniegocap_ros.model.guidance import CUE_SELECTION_MATRIX
from omniegocap_ros.model.schedule import compute_signal_scale
from omniegocap_ros.training.batch_generator import TrainingBatch
from omniegocap_ros.training.prediction import Prediction, apply_inverse_yaw

# The keys are those of log.jsonl. Position losses use the distance, not its square: the benchmark measures distance,
# and rare poses then do not dominate.
LOSS_WEIGHTS = {
    "simple": 3.0,  # Eq. 6: the denoised pose
    "shape": 3.0,  # the rest skeleton and the height
    "position": 10.0,
    "skate": 8.0,  # the speed of feet in contact
    "velocity": 30.0,
    "acceleration": 30.0,
    "cue": 3.0,  # the position of observed wrists and ankles
    "return": 8.0,  # their position just before they are observed again, which sets the jump at re-entry
    "floor": 5.0,  # penetration
    "planted_height": 2.0,  # the height of feet in contact
    "knee": 0.3,  # knee flexion, which the position loss alone overestimates
    "oddness": 0.1,  # the shape prior
    "contact": 0.15,
    "radius": 1.0,
    "forecast": 5.0,
    "traits": 0.2,  # regression of `context_targets`, without which the global context collapses to a constant
}
MIN_AUXILIARY_WEIGHT = 0.7  # Eq. 10 weights by ᾱ, which is 0 at pure noise
MAX_UNPENALIZED_BETA = 3.5  # larger coefficients fit an unusual skeleton at the cost of a distorted surface
RADIUS_QUANTILE = 0.95
FORECAST_RADIUS_WEIGHT = 0.1
MIN_RADIUS_M = 0.003
MAX_FLOOR_PENETRATION_M = 0.02
POSITION_SOFTNESS_M = 0.005
_ANCESTOR_MATRIX = torch.tensor(sk.ANCESTOR_MATRIX, dtype=torch.float32)


def compute_soft_norm(vectors: Tensor, softness: float = 1e-3) -> Tensor:
    """Return the norm over the last axis, made differentiable at zero."""
    return (vectors.square().sum(-1) + softness**2).sqrt()


def compute_losses(batch: TrainingBatch, prediction: Prediction) -> dict[str, Tensor]:
    """Return the unweighted scalar loss for each key of `LOSS_WEIGHTS`."""
    truth = batch.truth
    encoding = prediction.encoding
    rotations = from_6d(prediction.pose.unflatten(-1, (-1, 6)))
    canonical_joints = compute_joints_from_head(rotations, encoding.offsets)
    reported_head = truth.joints[:, :, sk.HEAD] + batch.head_error
    joints = apply_inverse_yaw(canonical_joints, batch.features.R_world_canonical.mT) + reported_head[:, :, None]
    error = joints - truth.joints

    # Radii and forecasts are used only after a step from pure noise.
    pure_noise_mask = (prediction.noise_level == 1)[:, None].expand_as(truth.segment).float()
    radius_loss = _compute_quantile_loss(encoding.log_radius[:, :, 0], compute_soft_norm(error))
    return {
        "simple": (prediction.pose - prediction.target_pose).square().mean(),
        "contact": binary_cross_entropy_with_logits(encoding.contact_logits, truth.contacts),
        "radius": _compute_weighted_mean(radius_loss, pure_noise_mask),
        "forecast": _compute_forecast_loss(batch, prediction, error.detach(), pure_noise_mask),
        **_compute_context_losses(batch, prediction),
        **_compute_joint_losses(batch, prediction, rotations, joints),
    }


def _compute_weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    """Average `values` (B, T, ...) with `weights` (B, T) over the frames, and uniformly over the other axes."""
    return (values.reshape(*weights.shape, -1).mean(-1) * weights).sum() / weights.sum().clamp(min=1)


def _compute_quantile_loss(log_radius: Tensor, distance: Tensor) -> Tensor:
    residual = (distance.detach() + MIN_RADIUS_M).log() - log_radius
    return torch.maximum(RADIUS_QUANTILE * residual, (RADIUS_QUANTILE - 1) * residual)


def _compute_same_segment_mask(segment: Tensor, lag: int) -> Tensor:
    return segment[:, lag:] == segment[:, :-lag]


def _compute_knee_flexion(rotations: Tensor) -> Tensor:
    """Return both knee angles (..., 2) in radians, for rotations (..., 22, 3, 3) in any common frame."""
    thigh = rotations[..., sk.HIPS, :, :]
    shank_up = rotations[..., sk.KNEES, :, 2]
    return torch.atan2((thigh[..., 0] * shank_up).sum(-1), (thigh[..., 2] * shank_up).sum(-1))


def _compute_context_losses(batch: TrainingBatch, prediction: Prediction) -> dict[str, Tensor]:
    bone_error = prediction.encoding.offsets - batch.truth.offsets[:, None]
    rest_joint_error = (bone_error.mT @ _ANCESTOR_MATRIX.to(bone_error).T).mT
    height_error = prediction.height - batch.truth.height[:, None]
    # The first channels of the condition regress `context_targets`. Its SiLU output sets their lower bound.
    target_count = min(batch.context_targets.shape[-1], prediction.condition.shape[-1])
    predicted_targets = 4 * (prediction.condition[..., :target_count] - 0.5)
    target_error = predicted_targets - batch.context_targets[:, None, :target_count].clamp(min=-3)
    return {
        "shape": compute_soft_norm(rest_joint_error).mean() + height_error.abs().mean(),
        "traits": compute_soft_norm(target_error[..., None], 0.5).mean(),
        "oddness": (prediction.betas.abs() - MAX_UNPENALIZED_BETA).relu().mean(),
    }


def _compute_joint_losses(
    batch: TrainingBatch, prediction: Prediction, rotations: Tensor, joints: Tensor
) -> dict[str, Tensor]:
    truth = batch.truth
    seen = batch.features.seen
    alpha_bar = compute_signal_scale(prediction.noise_level) ** 2
    weights = alpha_bar.clamp(min=MIN_AUXILIARY_WEIGHT)[:, None].expand_as(truth.segment)
    pair_weights = weights[:, 1:] * _compute_same_segment_mask(truth.segment, 1)
    triple_weights = weights[:, 2:] * _compute_same_segment_mask(truth.segment, 2)

    error = joints - truth.joints
    velocity_error = error.diff(dim=1)
    cue_error = compute_soft_norm(error[:, :, sk.CUE_JOINTS], POSITION_SOFTNESS_M)
    precedes_reentry = (seen[:, 1:-1] | seen[:, 2:]) & ~seen[:, :-2]
    has_sustained_contact = truth.contacts[:, 1:] * truth.contacts[:, :-1]
    foot_displacement = compute_soft_norm(joints[:, :, sk.FEET].diff(dim=1))
    penetration = (-joints[..., 2] - MAX_FLOOR_PENETRATION_M).relu()
    knee_error = _compute_knee_flexion(rotations) - _compute_knee_flexion(truth.rotations)
    return {
        "position": _compute_weighted_mean(compute_soft_norm(error, POSITION_SOFTNESS_M), weights),
        "skate": _compute_weighted_mean(foot_displacement * has_sustained_contact, pair_weights),
        "velocity": _compute_weighted_mean(compute_soft_norm(velocity_error), pair_weights),
        "acceleration": _compute_weighted_mean(compute_soft_norm(velocity_error.diff(dim=1)), triple_weights),
        "cue": _compute_weighted_mean(cue_error * seen, weights),
        "return": _compute_weighted_mean(cue_error[:, :-2] * precedes_reentry, triple_weights),
        "floor": _compute_weighted_mean(penetration, weights * batch.floor_known),
        "planted_height": _compute_weighted_mean(error[:, :, sk.FEET, 2].abs() * truth.contacts, weights),
        "knee": _compute_weighted_mean(compute_soft_norm(knee_error[..., None], 0.03), weights),
    }


def _compute_forecast_loss(batch: TrainingBatch, prediction: Prediction, error: Tensor, weights: Tensor) -> Tensor:
    truth = batch.truth
    encoding = prediction.encoding
    # A forecast starts from the predicted body, in which guidance has corrected the observed joints.
    is_observed = batch.features.seen.float() @ CUE_SELECTION_MATRIX.to(error).T
    start_joints = truth.joints + error * (1 - is_observed)[..., None]
    loss = error.new_zeros(())
    for index, horizon_s in enumerate(FORECAST_HORIZONS_S):
        lag = int(horizon_s * sk.FPS) + 1
        future_joints = truth.joints[:, lag - 1 : -1].lerp(truth.joints[:, lag:], horizon_s * sk.FPS % 1)
        R_world_canonical = batch.features.R_world_canonical[:, :-lag]
        displacement = apply_inverse_yaw(encoding.displacement[:, :-lag, index], R_world_canonical.mT)
        distance = compute_soft_norm(start_joints[:, :-lag] + displacement - future_joints)
        radius_loss = _compute_quantile_loss(encoding.log_radius[:, :-lag, 1 + index], distance)
        frame_weights = weights[:, lag:] * _compute_same_segment_mask(truth.segment, lag) * prediction.causal[:, None]
        loss = loss + _compute_weighted_mean(distance + FORECAST_RADIUS_WEIGHT * radius_loss, frame_weights)
    return loss
