"""Seated and kneeling motion, synthesised from stationary upright clips. The mocap has almost no desk work."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize, softplus

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.kinematics import ARMS, LEGS, solve_two_bone_ik
from omniegocap_ros.geometry.canonical_frame import compute_canonical_rotation
from omniegocap_ros.geometry.rotations import from_6d, from_rotvec, to_6d
from omniegocap_ros.simulation.ground_truth import GroundTruthBatch, compute_joints_from_hips
from omniegocap_ros.training.augmentation.segment_statistics import SegmentSampler

DESK_PROBABILITY = 0.6
HAND_ON_DESK_PROBABILITY = 0.85
KNEELING_PROBABILITY = 0.1
ROLLING_PROBABILITY = 0.1  # an office chair or a wheelchair
REFERENCE_HEIGHT_M = 1.7
SEATED_HIP_HEIGHT_RANGE_M = (0.38, 0.62)  # from a low sofa to an office chair
DESK_ABOVE_HIPS_RANGE_M = (0.16, 0.3)
MIN_STANDING_HIP_FRACTION = 0.44  # of the wearer's height
MIN_CHEST_UP_COSINE = 0.75
MAX_HIP_EXCURSION_M = 0.45
MIN_ELIGIBLE_FRACTION = 0.9  # of a segment's frames

_FORWARD_AXIS, _LEFT_AXIS, _UP_AXIS = torch.eye(3)
_SIDE_SIGNS = torch.tensor([[1.0], [-1.0]])
_LEANING_JOINTS = [sk.PELVIS, *sk.SPINE, sk.NECK, *sk.COLLARS, sk.HEAD]
_LEAN_FRACTIONS = torch.tensor([0.3, 0.6, 0.85, 1, 1, 1, 1, 0.8])[:, None]


def apply_seated_pose(truth: GroundTruthBatch, rng: np.random.Generator) -> GroundTruthBatch:
    """Convert each stationary upright segment to a seated or kneeling pose, preserving its upper-body motion."""
    sampler = SegmentSampler(truth.segment, rng)
    is_at_desk = sampler.sample_mask(DESK_PROBABILITY)
    rotations = _pose_trunk(truth.rotations, is_at_desk, sampler)
    rotations, hips, is_kneeling = _pose_legs(truth, rotations, sampler)
    rotations = _pose_arms(rotations, truth.offsets, hips, is_at_desk, sampler)

    is_rolling = sampler.sample_mask(ROLLING_PROBABILITY) & ~is_kneeling
    heading, displacement = _sample_chair_path(is_rolling, sampler)
    rotations = heading[:, :, None] @ rotations
    joints = compute_joints_from_hips(rotations, truth.offsets, hips + displacement)
    contacts = (~is_rolling).float().expand_as(truth.contacts)

    is_seated = _find_stationary_segments(truth, sampler)
    return truth._replace(
        rotations=torch.where(is_seated[..., None, None, None], rotations, truth.rotations),
        joints=torch.where(is_seated[..., None, None], joints, truth.joints),
        contacts=torch.where(is_seated[..., None], contacts, truth.contacts),
    )


def _find_stationary_segments(truth: GroundTruthBatch, sampler: SegmentSampler) -> Tensor:
    """Return a mask (B, T) of the segments that stand upright at one position."""
    hips = truth.joints[:, :, sk.HIPS].mean(2)
    is_standing = hips[..., 2] > MIN_STANDING_HIP_FRACTION * truth.height[:, None]
    is_upright = truth.rotations[:, :, sk.CHEST, 2, 2] > MIN_CHEST_UP_COSINE
    is_stationary = (hips - sampler.compute_mean(hips)).norm(dim=-1) < MAX_HIP_EXCURSION_M
    return sampler.compute_mean(is_standing & is_upright & is_stationary) > MIN_ELIGIBLE_FRACTION


def _pose_trunk(source_rotations: Tensor, is_at_desk: Tensor, sampler: SegmentSampler) -> Tensor:
    """Return rotations (B, T, 22, 3, 3) that face +x, with a seated pelvis, a lean and a lowered gaze."""
    heading = compute_canonical_rotation(source_rotations[:, :, sk.PELVIS])
    mean_heading = from_6d(sampler.compute_mean(to_6d(heading)))
    # A fraction of the clip's rotation about the vertical remains, as a twist of the trunk.
    twist = (mean_heading.mT @ heading)[..., 1, :1] * sampler.sample_uniform(0, 0.5)
    rotations = (from_rotvec(twist * _UP_AXIS) @ heading.mT)[:, :, None] @ source_rotations
    pelvis_pitch = sampler.sample_uniform(-0.4, 0.05) + 0.02 * sampler.sample_noise(60, 1)
    rotations[:, :, sk.PELVIS] = from_rotvec(pelvis_pitch * _LEFT_AXIS + 0.3 * twist * _UP_AXIS)

    pitch = sampler.sample_uniform(-0.3, 0.3) + 0.2 * is_at_desk
    pitch = pitch + sampler.sample_uniform(0, 0.14) * sampler.sample_noise(50, 1)
    roll = sampler.sample_uniform(0, 0.06) * sampler.sample_noise(50, 1)
    lean_rotvecs = (pitch * _LEFT_AXIS + roll * _FORWARD_AXIS)[:, :, None] * _LEAN_FRACTIONS
    rotations[:, :, _LEANING_JOINTS] = from_rotvec(lean_rotvecs) @ rotations[:, :, _LEANING_JOINTS]
    gaze_rotvec = is_at_desk * sampler.sample_uniform(-0.1, 0.5) * _LEFT_AXIS
    rotations[:, :, sk.NECK] @= from_rotvec(0.5 * gaze_rotvec)
    rotations[:, :, sk.HEAD] @= from_rotvec(gaze_rotvec)
    return rotations


def _pose_legs(truth: GroundTruthBatch, rotations: Tensor, sampler: SegmentSampler) -> tuple[Tensor, Tensor, Tensor]:
    """Return the rotations with seated or kneeling legs, the hip centre (B, T, 3) and a kneeling mask (B, T, 1)."""
    body_scale = truth.height[:, None, None] / REFERENCE_HEIGHT_M
    seated_rotations = rotations.clone()
    abduction = from_rotvec(sampler.sample_uniform(-0.1, 0.35, 2) * _SIDE_SIGNS * _UP_AXIS)
    seated_rotations[:, :, sk.HIPS] = abduction @ from_rotvec(-1.45 * _LEFT_AXIS)
    seated_rotations[:, :, sk.KNEES] = abduction
    foot_yaw = from_rotvec(sampler.sample_uniform(-0.1, 0.4, 2) * _SIDE_SIGNS * _UP_AXIS)
    seated_rotations[:, :, sk.ANKLES] = foot_yaw
    seated_rotations[:, :, sk.TOES] = foot_yaw
    seated_hips = sampler.sample_uniform(*SEATED_HIP_HEIGHT_RANGE_M) * body_scale.sqrt() * _UP_AXIS

    min_ankle_height = truth.joints[:, :, sk.ANKLES, 2].amin(2).median(1).values
    ankle_height = min_ankle_height.clamp(0.05, 0.11)[:, None, None, None]
    ankle_forward = sampler.sample_uniform(0.18, 0.6, 1) + sampler.sample_uniform(-0.08, 0.08, 2)
    ankle_left = sampler.sample_uniform(0.06, 0.22, 2) * _SIDE_SIGNS
    ankles = ankle_forward * body_scale[..., None] * _FORWARD_AXIS + ankle_left * _LEFT_AXIS + ankle_height * _UP_AXIS
    seated_rotations = solve_two_bone_ik(
        seated_rotations, compute_joints_from_hips(seated_rotations, truth.offsets, seated_hips), ankles, LEGS
    )

    kneeling_rotations = rotations.clone()
    thigh_pitch = sampler.sample_uniform(0, 1.1)
    kneeling_rotations[:, :, sk.HIPS] = from_rotvec(-thigh_pitch * _LEFT_AXIS)[:, :, None]
    kneeling_rotations[:, :, sk.KNEES] = from_rotvec(1.62 * _LEFT_AXIS)
    kneeling_rotations[:, :, sk.FEET] = from_rotvec(2.3 * _LEFT_AXIS)
    thigh_length = truth.offsets[:, sk.KNEES[0]].norm(dim=-1)[:, None, None]
    kneeling_hips = (0.07 + thigh_length * thigh_pitch.cos()) * _UP_AXIS

    is_kneeling = sampler.sample_mask(KNEELING_PROBABILITY)
    rotations = torch.where(is_kneeling[..., None, None], kneeling_rotations, seated_rotations)
    return rotations, torch.where(is_kneeling, kneeling_hips, seated_hips), is_kneeling


def _pose_arms(rotations: Tensor, offsets: Tensor, hips: Tensor, is_at_desk: Tensor, sampler: SegmentSampler) -> Tensor:
    """Return the rotations with each wrist above the desk or the lap."""
    joints = compute_joints_from_hips(rotations, offsets, hips)
    wrists = joints[:, :, sk.WRISTS]
    is_on_desk = is_at_desk[:, :, None] & sampler.sample_mask(HAND_ON_DESK_PROBABILITY, 2)
    hip_height = hips[:, :, None, 2:]
    desk_height = hip_height + sampler.sample_uniform(*DESK_ABOVE_HIPS_RANGE_M, 1)

    desk_wrists = sampler.sample_uniform(0.28, 0.5, 2) * _FORWARD_AXIS
    desk_wrists += sampler.sample_uniform(0.04, 0.28, 2) * _SIDE_SIGNS * _LEFT_AXIS
    desk_wrists += (desk_height + sampler.sample_uniform(0, 0.08, 2)) * _UP_AXIS
    desk_wrists += sampler.sample_uniform(0.1, 1, 1) * (wrists - sampler.compute_mean(wrists))
    desk_wrists += sampler.sample_uniform(0, 0.07, 2) * sampler.sample_noise(20, 2, 3)
    targets = torch.where(is_on_desk, desk_wrists, wrists + sampler.sample_uniform(0.05, 0.2, 1) * _FORWARD_AXIS)
    min_height = torch.where(is_on_desk, desk_height, hip_height + 0.1)
    targets[..., 2:] = min_height + softplus(targets[..., 2:] - min_height, beta=60)

    wrist_flexion = rotations[:, :, sk.ELBOWS].mT @ rotations[:, :, sk.WRISTS]
    rotations = solve_two_bone_ik(rotations, joints, targets, ARMS)
    swivel_angle = sampler.sample_uniform(-0.1, 0.5, 1) + sampler.sample_uniform(-0.15, 0.15, 2)
    swivel_axis = normalize(targets - joints[:, :, sk.SHOULDERS], dim=-1)
    swivel = from_rotvec(swivel_axis * swivel_angle * _SIDE_SIGNS * is_on_desk)
    rotations[:, :, sk.SHOULDERS] = swivel @ rotations[:, :, sk.SHOULDERS]
    rotations[:, :, sk.ELBOWS] = swivel @ rotations[:, :, sk.ELBOWS]

    elbows = compute_joints_from_hips(rotations, offsets, hips)[:, :, sk.ELBOWS]
    pronation_angle = sampler.sample_uniform(0, 1.2, 2) + 0.3 * sampler.sample_noise(25, 2, 1)
    pronation = from_rotvec(normalize(targets - elbows, dim=-1) * pronation_angle * _SIDE_SIGNS * is_on_desk)
    rotations[:, :, sk.ELBOWS] = pronation @ rotations[:, :, sk.ELBOWS]
    rotations[:, :, sk.WRISTS] = rotations[:, :, sk.ELBOWS] @ wrist_flexion
    return rotations


def _sample_chair_path(is_rolling: Tensor, sampler: SegmentSampler) -> tuple[Tensor, Tensor]:
    """Return the chair's heading (B, T, 3, 3) and displacement (B, T, 3). Both are constant unless `is_rolling`."""
    heading = from_rotvec(is_rolling * sampler.sample_uniform(0, 1) * sampler.sample_noise(70, 1) * _UP_AXIS)
    speed = sampler.sample_uniform(-0.2, 1.0) + 0.35 * sampler.sample_noise(45, 1)
    return heading, (is_rolling * speed * heading[..., 0] / sk.FPS).cumsum(1)
