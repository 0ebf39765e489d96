"""Walks on a slope, synthesised from walks on a flat floor."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize, softplus

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.kinematics import LEGS, solve_two_bone_ik
from omniegocap_ros.simulation.ground_truth import GroundTruthBatch, compute_joints_from_hips
from omniegocap_ros.training.augmentation.segment_statistics import SegmentSampler

MAX_GRADIENT = 0.65  # vertical over horizontal distance: 33 degrees, the gradient of stairs
MIN_MEAN_DISTANCE_M = 0.4  # of the hips from a segment's centre, to classify it as walking
MIN_WALKING_HIP_FRACTION = 0.42  # of the wearer's height
MIN_UPRIGHT_FRACTION = 0.95  # of a segment's frames
HIP_DROP_PER_GRADIENT_M = 0.05
_CORNER_SHARPNESS_PER_M = 8
_HORIZONTAL_MASK = torch.tensor([1.0, 1, 0])
_UP_AXIS = torch.tensor([0.0, 0, 1])


def apply_slope(truth: GroundTruthBatch, rng: np.random.Generator) -> GroundTruthBatch:
    """Project each walking segment onto a ramp, with shorter strides. Feet in contact remain stationary."""
    sampler = SegmentSampler(truth.segment, rng)
    hips = truth.joints[:, :, sk.HIPS].mean(2)
    centre = sampler.compute_mean(hips) * _HORIZONTAL_MASK
    centred_path = hips * _HORIZONTAL_MASK - centre
    frame_indices = torch.arange(truth.segment.shape[1]).expand_as(truth.segment)[..., None]
    direction = normalize(
        sampler.compute_mean(centred_path * (frame_indices - sampler.compute_mean(frame_indices))), dim=-1
    )

    mean_distance = sampler.compute_mean((centred_path * direction).sum(-1, keepdim=True).abs())
    is_upright = hips[..., 2:] > MIN_WALKING_HIP_FRACTION * truth.height[:, None, None]
    is_walking = (mean_distance > MIN_MEAN_DISTANCE_M) & (sampler.compute_mean(is_upright) > MIN_UPRIGHT_FRACTION)
    gradient = sampler.sample_uniform(-MAX_GRADIENT, MAX_GRADIENT) * is_walking
    stride_scale = 1 - gradient.abs() * sampler.sample_uniform(0.5, 0.85)
    ramp_start = sampler.sample_uniform(-2.5, 0.3)
    ramp_length = sampler.sample_uniform(0.5, 5)

    def project_onto_ramp(points: Tensor) -> Tensor:
        horizontal_offset = (points - centre) * _HORIZONTAL_MASK * stride_scale
        distance = (horizontal_offset * direction).sum(-1, keepdim=True) - ramp_start
        ramp_distance = softplus(distance, _CORNER_SHARPNESS_PER_M) - softplus(
            distance - ramp_length, _CORNER_SHARPNESS_PER_M
        )
        return centre + horizontal_offset + (points[..., 2:] + gradient * ramp_distance) * _UP_AXIS

    ankles = torch.stack([project_onto_ramp(truth.joints[:, :, ankle]) for ankle in sk.ANKLES], 2)
    hips = project_onto_ramp(hips) - HIP_DROP_PER_GRADIENT_M * gradient.abs() * _UP_AXIS
    joints = compute_joints_from_hips(truth.rotations, truth.offsets, hips)
    rotations = solve_two_bone_ik(truth.rotations, joints, ankles, LEGS)
    return truth._replace(rotations=rotations, joints=compute_joints_from_hips(rotations, truth.offsets, hips))
