"""Synthesis of squatting, bending and lying poses from upright clips.

The head is below 0.6 m in only 1 of 170 frames of the motion capture.
"""

import numpy as np
import torch
from torch import Tensor

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.kinematics import LEGS, LIMBS, solve_two_bone_ik
from omniegocap_ros.geometry.canonical_frame import compute_canonical_rotation
from omniegocap_ros.geometry.rotations import from_rotvec
from omniegocap_ros.simulation.ground_truth import GroundTruthBatch, compute_joints_from_hips
from omniegocap_ros.training.augmentation.smooth_noise import sample_smooth_noise

FLOOR_CLEARANCE_M = 0.05  # the height of a wrist or an ankle that rests on the floor

# The fraction of a trunk flexion that each joint's world rotation receives. The arms stay nearly vertical.
_FLEXION_GAIN_BY_JOINT = {
    sk.PELVIS: 0.55,
    sk.SPINE1: 0.7,
    sk.SPINE2: 0.85,
    sk.CHEST: 1,
    sk.NECK: 0.9,
    **dict.fromkeys(sk.COLLARS, 1),
    sk.HEAD: 0.7,
    **dict.fromkeys(sk.SHOULDERS + sk.ELBOWS + sk.WRISTS, 0.15),
}
_FLEXION_JOINTS = list(_FLEXION_GAIN_BY_JOINT)
_FLEXION_GAINS = torch.tensor(list(_FLEXION_GAIN_BY_JOINT.values()))[:, None]
_TRUNK_JOINTS = [sk.PELVIS, *sk.HIPS, *sk.SPINE, sk.NECK, sk.HEAD, *sk.SHOULDERS]

# The standing weight is 0 at each minimum, and rises linearly to 1 over the ramp above it.
_MIN_PELVIS_HEIGHT_RATIO = 0.38  # relative to stature
_PELVIS_HEIGHT_RAMP = 0.12
_MIN_CHEST_COSINE = 0.3  # of the chest's angle to the vertical
_CHEST_COSINE_RAMP = 0.6

# A stoop combines a squat with trunk flexion. Their amounts are from 0 to 1.
_MAX_SQUAT_DEPTH_M = 0.5  # at `_REFERENCE_HEIGHT_M`
_REFERENCE_HEIGHT_M = 1.7
_MAX_FLEXION_RAD = np.radians(75)
_MAX_STOOP_SPEED_M_S = 2  # the depth decreases linearly with the pelvis's speed, to 0 at this speed
_STOOP_ENVELOPE_GAIN = 4
_STOOP_ENVELOPE_PERIOD_FRAMES = 50
_STOOP_AMOUNT_MEAN = 0.5
_STOOP_AMOUNT_STD = 0.35
_STOOP_AMOUNT_PERIOD_FRAMES = 120
_FLEXION_PER_SQUAT = 0.3  # a squat adds this much flexion
_FLEXION_ATTENUATION_PER_SQUAT = 0.6  # and attenuates the independent flexion by this much
_HIP_DROP_M_PER_RAD = 0.03
_HIP_RETRACTION_PER_DROP = 0.25
_MAX_FLEXION_RETRACTION_M = 0.14

# Lying poses. Each parameter is constant within a segment, plus smooth noise.
_LYING_NOISE_RATIO = 0.3
_LYING_NOISE_PERIOD_FRAMES = 90
_ROLL_STD_RAD = 1.7  # about the body's long axis; a roll of 0 is supine
_HEAD_YAW_STD_RAD = 0.5
_MAX_HEAD_YAW_RAD = 1.2
_INCLINE_STD_RAD = 0.45
_MAX_INCLINE_RAD = 0.7
_LEG_RETRACTION_STD = 0.3  # as a fraction of the distance from ankle to hip
_MAX_LEG_RETRACTION = 0.6
_MIN_RETRACTION_ROLL_COSINE = -0.3
_RETRACTION_ROLL_COSINE_RAMP = 0.5
_LIMB_HEIGHT_SCALES = [0.8, 0.8, 0.5, 0.5]  # in the order of the cues
_MIN_LIMB_END_HEIGHT_M = FLOOR_CLEARANCE_M + 0.03
_TRUNK_CLEARANCE_M = 0.08
_MIN_JOINT_HEIGHT_M = 0.02
_MAX_LYING_HIP_HEIGHT_M = 0.22
_MIN_ELIGIBLE_FRACTION = 0.6  # of a segment's frames


def _compute_standing_weight(truth: GroundTruthBatch) -> Tensor:
    """Return weights (B, T) from 0 to 1, which are 1 where the pelvis is high and the chest is upright."""
    pelvis_height_ratio = truth.joints[:, :, sk.PELVIS, 2] / truth.height[:, None]
    pelvis_weight = ((pelvis_height_ratio - _MIN_PELVIS_HEIGHT_RATIO) / _PELVIS_HEIGHT_RAMP).clamp(0, 1)
    chest_weight = ((truth.rotations[:, :, sk.CHEST, 2, 2] - _MIN_CHEST_COSINE) / _CHEST_COSINE_RAMP).clamp(0, 1)
    return pelvis_weight * chest_weight


def sample_stoop(truth: GroundTruthBatch, rng: np.random.Generator) -> tuple[Tensor, Tensor]:
    """Add random intervals of squatting and trunk flexion.

    Return the new rotations (B, T, 22, 3, 3) and the hips' displacement (B, T, 3) in metres. The hips move backwards
    as well as down, which keeps the centre of mass above the feet. The caller solves the legs.
    """
    batch_size, frame_count = truth.segment.shape
    to_tensor = truth.joints.new_tensor
    envelope_noise = sample_smooth_noise(rng, batch_size, frame_count, _STOOP_ENVELOPE_PERIOD_FRAMES, 1)
    envelope = 1 / (1 + np.exp(-_STOOP_ENVELOPE_GAIN * envelope_noise))
    amount_noise = sample_smooth_noise(rng, batch_size, frame_count, _STOOP_AMOUNT_PERIOD_FRAMES, 2)
    amounts = (_STOOP_AMOUNT_MEAN + _STOOP_AMOUNT_STD * amount_noise).clip(0, 1)
    squat_amount, waist_amount = np.split(amounts, 2, axis=-1)
    flexion_amount = _FLEXION_PER_SQUAT * squat_amount + waist_amount * (
        1 - _FLEXION_ATTENUATION_PER_SQUAT * squat_amount
    )

    speed = truth.joints[:, :, sk.PELVIS].diff(dim=1).norm(dim=-1).median(1).values * sk.FPS
    speed_weight = (1 - speed / _MAX_STOOP_SPEED_M_S).clamp(min=0)
    weight = to_tensor(envelope) * _compute_standing_weight(truth)[..., None] * speed_weight[:, None, None]
    squat_depth = (
        _MAX_SQUAT_DEPTH_M * weight * to_tensor(squat_amount) * truth.height[:, None, None] / _REFERENCE_HEIGHT_M
    )
    flexion = _MAX_FLEXION_RAD * weight * to_tensor(flexion_amount)

    forward, left, up = compute_canonical_rotation(truth.rotations[:, :, sk.PELVIS]).unbind(-1)
    rotations = truth.rotations.clone()
    flexion_rotations = from_rotvec((flexion * left)[:, :, None] * _FLEXION_GAINS)
    rotations[:, :, _FLEXION_JOINTS] = flexion_rotations @ rotations[:, :, _FLEXION_JOINTS]
    hip_drop = squat_depth + _HIP_DROP_M_PER_RAD * flexion
    hip_retraction = _HIP_RETRACTION_PER_DROP * squat_depth + _MAX_FLEXION_RETRACTION_M * flexion.sin()
    return rotations, -hip_drop * up - hip_retraction * forward


def apply_lying_pose(truth: GroundTruthBatch, rng: np.random.Generator) -> GroundTruthBatch:
    """Convert each segment of stationary standing to a supine, lateral or prone pose, with a flat or inclined trunk."""
    batch_size, frame_count = truth.segment.shape
    to_tensor = truth.joints.new_tensor
    rows = torch.arange(batch_size)[:, None]
    segment_masks = torch.nn.functional.one_hot(truth.segment).float()  # (B, T, S)

    def sample_parameter(std: float) -> Tensor:
        segment_values = to_tensor(rng.standard_normal((batch_size, segment_masks.shape[-1], 1)))
        noise = to_tensor(sample_smooth_noise(rng, batch_size, frame_count, _LYING_NOISE_PERIOD_FRAMES, 1))
        return std * (segment_values[rows, truth.segment] + _LYING_NOISE_RATIO * noise)

    _, y_axis, z_axis = torch.eye(3)
    roll = sample_parameter(_ROLL_STD_RAD)
    R_lying_canonical = from_rotvec(-torch.pi / 2 * y_axis) @ from_rotvec(roll * z_axis)
    R_canonical_world = compute_canonical_rotation(truth.rotations[:, :, sk.PELVIS]).mT
    rotations = (R_lying_canonical @ R_canonical_world)[:, :, None] @ truth.rotations
    head_yaw = sample_parameter(_HEAD_YAW_STD_RAD).clamp(-_MAX_HEAD_YAW_RAD, _MAX_HEAD_YAW_RAD)
    rotations[:, :, sk.HEAD] @= from_rotvec(head_yaw * z_axis)
    incline = sample_parameter(_INCLINE_STD_RAD).clamp(0, _MAX_INCLINE_RAD)
    incline_rotations = from_rotvec((incline * y_axis)[:, :, None] * _FLEXION_GAINS**2)
    rotations[:, :, _FLEXION_JOINTS] = incline_rotations @ rotations[:, :, _FLEXION_JOINTS]
    joints = compute_joints_from_hips(rotations, truth.offsets, torch.zeros(batch_size, frame_count, 3))
    joints[..., 2] += _TRUNK_CLEARANCE_M - joints[:, :, _TRUNK_JOINTS, 2].amin(-1, keepdim=True)

    both_toes_in_contact = truth.contacts[..., 2:].amin(-1)
    has_low_hips = joints[:, :, sk.HIPS, 2].amin(-1) < _MAX_LYING_HIP_HEIGHT_M
    eligibility = torch.where(has_low_hips, _compute_standing_weight(truth) * both_toes_in_contact, 0)
    eligible_frame_counts = (eligibility[:, None] @ segment_masks)[:, 0]
    is_lying = (eligible_frame_counts > _MIN_ELIGIBLE_FRACTION * segment_masks.sum(1))[rows, truth.segment]

    # Retract the ankles towards the hips, except in prone poses, where the knees would penetrate the floor.
    retraction = torch.stack([sample_parameter(_LEG_RETRACTION_STD) for _ in sk.ANKLES], 2)
    roll_weight = ((roll.cos() - _MIN_RETRACTION_ROLL_COSINE) / _RETRACTION_ROLL_COSINE_RAMP).clamp(0, 1)
    retraction = retraction.clamp(0, _MAX_LEG_RETRACTION) * roll_weight[..., None]
    targets = joints[:, :, sk.CUE_JOINTS]
    targets[:, :, LEGS] = targets[:, :, LEGS].lerp(joints[:, :, sk.HIPS], retraction)
    targets[..., 2] = (targets[..., 2] * to_tensor(_LIMB_HEIGHT_SCALES)).clamp(min=_MIN_LIMB_END_HEIGHT_M)
    rotations = solve_two_bone_ik(rotations, joints, targets, LIMBS)
    joints = compute_joints_from_hips(rotations, truth.offsets, joints[:, :, sk.HIPS].mean(2))
    joints[..., 2] += (_MIN_JOINT_HEIGHT_M - joints[..., 2].amin(-1, keepdim=True)).clamp(min=0)
    return truth._replace(
        rotations=torch.where(is_lying[..., None, None, None], rotations, truth.rotations),
        joints=torch.where(is_lying[..., None, None], joints, truth.joints),
        contacts=truth.contacts.masked_fill(is_lying[..., None], 0),
    )
