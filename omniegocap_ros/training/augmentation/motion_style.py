"""Random changes of skeleton, posture and gait, which add variation that the motion capture's subjects lack."""

import numpy as np
import torch
from torch import Tensor
from torch.linalg import cross
from torch.nn.functional import avg_pool1d, max_pool1d, normalize

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.kinematics import LIMBS, solve_two_bone_ik
from omniegocap_ros.geometry.rotations import from_6d, from_rotvec, to_6d
from omniegocap_ros.simulation.ground_truth import GroundTruthBatch, compute_joints_from_hips, compute_size_change
from omniegocap_ros.training.augmentation.low_poses import FLOOR_CLEARANCE_M, sample_stoop
from omniegocap_ros.training.augmentation.smooth_noise import sample_smooth_noise

# The magnitudes below apply at a `motion_scale` and `skeleton_scale` of 1. Angle triples are roll, pitch and yaw.
STOOP_PROBABILITY = 0.1
_JOINT_OFFSET_STD_M = 0.008

_POSTURE_STD_DEG = {
    sk.PELVIS: (1, 5, 2),
    sk.SPINE1: (1, 4, 2),
    sk.SPINE2: (1, 4, 2),
    sk.CHEST: (1, 4, 2),
    sk.NECK: (2, 8, 2),
    **dict.fromkeys(sk.COLLARS, (6, 0, 6)),
    sk.HEAD: (0, 0, 0),
}
_POSTURE_JOINTS = list(_POSTURE_STD_DEG)
_POSTURE_NOISE_STD_DEG = 1.5
_POSTURE_NOISE_PERIOD_FRAMES = 45

# Headset wearers rotate their heads much more than motion capture subjects do.
_GAZE_SHIFT_PROBABILITY = 0.4
_GAZE_SHIFT_STD_DEG = (2, 10, 18)
_GAZE_SHIFT_PERIOD_FRAMES = 30
_GAZE_SHIFT_NECK_GAIN = 0.4
_HEAD_JITTER_STD_DEG = 0.6  # the mean over sequences
_HEAD_JITTER_PERIOD_FRAMES = 5

# Relative changes in the amplitude of high-frequency motion.
_UPPER_BODY_AMPLITUDE_STD = 0.25
_HIP_AMPLITUDE_STD = 0.25
_MAX_HIGH_PASS_6D = 0.4
_HIGH_PASS_LAGS = (1, 3, 5, 7)  # in frames

_LOG_STRIDE_SCALE_STD = 0.07
_CROUCH_STD_M = 0.012
_MAX_LEG_EXTENSION_RATIO = 0.99
_MAX_HIP_DROP_M = 0.05

_WRIST_OFFSET_STD_M = 0.03
_ELBOW_SWIVEL_STD_RAD = np.radians(8)
_ARM_NOISE_RATIO = 0.7  # per-arm smooth noise, relative to the constant symmetric offset
_ARM_NOISE_PERIOD_FRAMES = 40

_MAX_COLLAR_GAIN = 0.2
_COLLAR_ELEVATION_GAIN = 1.5
_COLLAR_ELEVATION_ONSET_Z = -0.6  # the z component of the upper arm's direction above which the collar rises

_ARM_JOINTS = sk.SHOULDERS + sk.ELBOWS + sk.WRISTS
_ARM_CHAINS = sk.COLLARS + _ARM_JOINTS  # alternately left and right
_TRUNK_JOINTS = [*sk.HIPS, *sk.SPINE, sk.NECK, *sk.COLLARS, sk.HEAD, *sk.SHOULDERS]
_UPPER_BODY_JOINTS = _POSTURE_JOINTS + _ARM_JOINTS

# The arms, the head and neck, and the trunk each have one amplitude change.
_ARM_GROUP, _HEAD_GROUP, _TRUNK_GROUP = range(3)
_GROUP_BY_JOINT = dict.fromkeys(_ARM_JOINTS, _ARM_GROUP) | dict.fromkeys([sk.NECK, sk.HEAD], _HEAD_GROUP)
_UPPER_BODY_GROUPS = [_GROUP_BY_JOINT.get(joint, _TRUNK_GROUP) for joint in _UPPER_BODY_JOINTS]

# The left arm, the right arm, both arms, or both arms and the head.
_MIXED_JOINT_SETS = [_ARM_CHAINS[0::2], _ARM_CHAINS[1::2], _ARM_CHAINS, [*_ARM_CHAINS, sk.NECK, sk.HEAD]]
_MIXED_JOINT_SET_PROBABILITIES = [0.15, 0.15, 0.4, 0.3]


def mix_body_parts(
    truth: GroundTruthBatch, source_poses: Tensor, rows: np.ndarray, rng: np.random.Generator
) -> GroundTruthBatch:
    """In `rows` (R,), copy a random joint set's rotations relative to the chest from `source_poses` (R, T, 22, 6).

    Only `rotations` is updated. `augment_motion` then recomputes the joint positions.
    """
    rotations = truth.rotations.clone()
    for row, source in zip(rows, source_poses, strict=True):
        joints = _MIXED_JOINT_SETS[rng.choice(len(_MIXED_JOINT_SETS), p=_MIXED_JOINT_SET_PROBABILITIES)]
        chest_alignment = rotations[row][:, [sk.CHEST]] @ from_6d(source[:, [sk.CHEST]]).mT
        rotations[row][:, joints] = chest_alignment @ from_6d(source[:, joints])
    return truth._replace(rotations=rotations)


def augment_motion(
    truth: GroundTruthBatch, rng: np.random.Generator, motion_scale: np.ndarray, skeleton_scale: np.ndarray
) -> GroundTruthBatch:
    """Perturb each sequence's motion by `motion_scale` (B,) and its skeleton by `skeleton_scale` (B,).

    Feet that are in contact with the floor remain stationary.
    """
    batch_size, frame_count = truth.segment.shape
    to_tensor = truth.joints.new_tensor
    scale = motion_scale[:, None, None]

    offset_change = _sample_offset_change(rng, skeleton_scale)
    offsets = truth.offsets + to_tensor(offset_change)
    height_change, arm_span_change = compute_size_change(offset_change)

    rotations = truth.rotations.clone()
    hips = truth.joints[:, :, sk.HIPS].mean(2)
    stoop_rows = np.flatnonzero(rng.random(batch_size) < STOOP_PROBABILITY * motion_scale).tolist()
    if stoop_rows:
        stoop_truth = GroundTruthBatch._make(values[stoop_rows] for values in truth)
        rotations[stoop_rows], hip_displacement = sample_stoop(stoop_truth, rng)
        hips[stoop_rows] += hip_displacement
    _perturb_upper_body(rotations, truth.segment, rng, scale)

    # Gait. The hips have one amplitude change for x and y, and another for z.
    hip_amplitude_change = _HIP_AMPLITUDE_STD * scale * rng.standard_normal((batch_size, 1, 2))[..., [0, 0, 1]]
    hips = hips + _apply_high_pass(hips, truth.segment) * to_tensor(hip_amplitude_change)
    stride_scale = to_tensor(
        np.exp(_LOG_STRIDE_SCALE_STD * scale * rng.standard_normal((batch_size, 1, 1)) * [1, 1, 0])
    )
    crouch_depth = _CROUCH_STD_M * scale * np.abs(rng.standard_normal((batch_size, 1, 1)))
    hips = hips * stride_scale - to_tensor(crouch_depth * [0, 0, 1])
    ankle_targets = truth.joints[:, :, sk.ANKLES] * stride_scale[:, None]
    joints = compute_joints_from_hips(rotations, offsets, hips)
    hip_drop = _compute_hip_drop(truth, joints, ankle_targets)
    hips[..., 2] -= hip_drop
    joints[..., 2] -= hip_drop[..., None]

    # Limbs. The wrists keep their rotations relative to the forearms.
    wrist_noise = _sample_arm_noise(rng, batch_size, frame_count, mirror_signs=[1, -1, 1])
    wrist_offsets = to_tensor(_WRIST_OFFSET_STD_M * scale[..., None] * wrist_noise) @ rotations[:, :, sk.CHEST].mT
    wrist_targets = joints[:, :, sk.WRISTS] + wrist_offsets
    min_wrist_heights = truth.joints[:, :, sk.WRISTS, 2].clamp(max=FLOOR_CLEARANCE_M)
    wrist_targets[..., 2] = wrist_targets[..., 2].maximum(min_wrist_heights)
    R_elbow_wrist = rotations[:, :, sk.ELBOWS].mT @ rotations[:, :, sk.WRISTS]
    rotations = solve_two_bone_ik(rotations, joints, torch.cat([wrist_targets, ankle_targets], 2), LIMBS)
    swivel_noise = _sample_arm_noise(rng, batch_size, frame_count, mirror_signs=[-1])
    swivel_axes = normalize(wrist_targets - joints[:, :, sk.SHOULDERS], dim=-1)
    swivel = from_rotvec(swivel_axes * to_tensor(_ELBOW_SWIVEL_STD_RAD * scale[..., None] * swivel_noise))
    rotations[:, :, sk.SHOULDERS] = swivel @ rotations[:, :, sk.SHOULDERS]
    rotations[:, :, sk.ELBOWS] = swivel @ rotations[:, :, sk.ELBOWS]
    rotations[:, :, sk.WRISTS] = rotations[:, :, sk.ELBOWS] @ R_elbow_wrist
    return truth._replace(
        rotations=rotations,
        joints=compute_joints_from_hips(rotations, offsets, hips),
        offsets=offsets,
        height=truth.height + to_tensor(height_change),
        arm_span=truth.arm_span + to_tensor(arm_span_change),
    )


def _sample_offset_change(rng: np.random.Generator, skeleton_scale: np.ndarray) -> np.ndarray:
    """Sample left-right symmetric changes (B, 22, 3) in metres to the trunk's bone offsets."""
    batch_size = len(skeleton_scale)
    noise = rng.standard_normal((batch_size, len(_TRUNK_JOINTS), 3))
    change = np.zeros((batch_size, sk.JOINT_COUNT, 3))
    change[:, _TRUNK_JOINTS] = _JOINT_OFFSET_STD_M * skeleton_scale[:, None, None] * noise
    # The divisors preserve the variance: a central joint is added to itself, and any other to an independent sample.
    is_central = np.equal(sk.MIRRORED_JOINTS, range(sk.JOINT_COUNT))[:, None]
    return (change + change[:, sk.MIRRORED_JOINTS] * [1, -1, 1]) / np.where(is_central, 2, 2**0.5)


def _perturb_upper_body(rotations: Tensor, segment: Tensor, rng: np.random.Generator, scale: np.ndarray) -> None:
    """Change the amplitude, posture and collars of `rotations` (B, T, 22, 3, 3) in place, by `scale` (B, 1, 1)."""
    batch_size, frame_count = segment.shape
    to_tensor = rotations.new_tensor
    poses = to_6d(rotations[:, :, _UPPER_BODY_JOINTS])
    high_pass = _apply_high_pass(poses.flatten(2), segment).view_as(poses).clamp(-_MAX_HIGH_PASS_6D, _MAX_HIGH_PASS_6D)
    amplitude_change = to_tensor(_UPPER_BODY_AMPLITUDE_STD * scale * rng.standard_normal((batch_size, 1, 3)))
    rotations[:, :, _UPPER_BODY_JOINTS] = from_6d(poses + amplitude_change[..., _UPPER_BODY_GROUPS, None] * high_pass)

    posture_rotvecs = scale[..., None] * _sample_posture(rng, batch_size, frame_count)
    rotations[:, :, _POSTURE_JOINTS] @= from_rotvec(to_tensor(posture_rotvecs))

    collar_gain = _MAX_COLLAR_GAIN * scale.clip(0, 1) * rng.uniform(0, 1, scale.shape)
    rotations[:, :, sk.COLLARS] @= _compute_collar_rotations(rotations, to_tensor(collar_gain))


def _sample_posture(rng: np.random.Generator, batch_size: int, frame_count: int) -> np.ndarray:
    """Sample rotation vectors (B, T, J, 3) in radians for the J `_POSTURE_JOINTS`."""
    joint_count = len(_POSTURE_JOINTS)
    left_collar, right_collar = (_POSTURE_JOINTS.index(joint) for joint in sk.COLLARS)
    bias = rng.standard_normal((batch_size, 1, joint_count, 3)) * list(_POSTURE_STD_DEG.values())
    bias[:, :, right_collar] = bias[:, :, left_collar] * [-1, 1, -1]
    posture_noise = sample_smooth_noise(rng, batch_size, frame_count, _POSTURE_NOISE_PERIOD_FRAMES, joint_count, 3)
    angles = bias + _POSTURE_NOISE_STD_DEG * posture_noise

    has_gaze_shift = rng.random((batch_size, 1, 1)) < _GAZE_SHIFT_PROBABILITY
    gaze_noise = sample_smooth_noise(rng, batch_size, frame_count, _GAZE_SHIFT_PERIOD_FRAMES, 3)
    gaze_shift = np.where(has_gaze_shift, gaze_noise * _GAZE_SHIFT_STD_DEG, 0)
    jitter_std = _HEAD_JITTER_STD_DEG * rng.uniform(0, 2, (batch_size, 1, 1))
    jitter = jitter_std * sample_smooth_noise(rng, batch_size, frame_count, _HEAD_JITTER_PERIOD_FRAMES, 3)
    angles[:, :, _POSTURE_JOINTS.index(sk.NECK)] += _GAZE_SHIFT_NECK_GAIN * gaze_shift
    angles[:, :, _POSTURE_JOINTS.index(sk.HEAD)] += gaze_shift + jitter
    return np.radians(angles)


def _sample_arm_noise(
    rng: np.random.Generator, batch_size: int, frame_count: int, mirror_signs: list[int]
) -> np.ndarray:
    """Sample (B, T, 2, N): a constant, multiplied by `mirror_signs` (N,) for the right arm, plus smooth noise."""
    channel_count = len(mirror_signs)
    bias = rng.standard_normal((batch_size, 1, 1, channel_count)) * [[1] * channel_count, mirror_signs]
    noise = sample_smooth_noise(rng, batch_size, frame_count, _ARM_NOISE_PERIOD_FRAMES, 2, channel_count)
    return bias + _ARM_NOISE_RATIO * noise


def _compute_collar_rotations(rotations: Tensor, gain: Tensor) -> Tensor:
    """Return rotations (B, T, 2, 3, 3) that couple each collar to its arm's elevation and protraction."""
    rest_directions = rotations.new_tensor([[0, 1, 0], [0, -1, 0]])
    arm_directions = (rotations[:, :, sk.SHOULDERS, :, 1] * rest_directions[:, 1:2]) @ rotations[:, :, sk.CHEST]
    arm_directions[..., 2] = _COLLAR_ELEVATION_GAIN * (arm_directions[..., 2] - _COLLAR_ELEVATION_ONSET_Z).relu()
    return from_rotvec(gain[..., None] * cross(rest_directions.expand_as(arm_directions), arm_directions))


def _apply_high_pass(signals: Tensor, segment: Tensor) -> Tensor:
    """Return the high-frequency component of `signals` (B, T, N), filtering each segment separately."""
    residual_sum = torch.zeros_like(signals)
    for lag in _HIGH_PASS_LAGS:
        is_same_segment = (segment[:, 2 * lag :] == segment[:, : -2 * lag])[..., None]
        midpoints = (signals[:, 2 * lag :] + signals[:, : -2 * lag]) / 2
        residual_sum[:, lag:-lag] += torch.where(is_same_segment, signals[:, lag:-lag] - midpoints, 0)
    return residual_sum / len(_HIGH_PASS_LAGS)


def _compute_hip_drop(truth: GroundTruthBatch, joints: Tensor, ankle_targets: Tensor) -> Tensor:
    """Return a smooth downward offset (B, T) in metres that brings `ankle_targets` within the legs' range."""
    leg_length = truth.compute_leg_length()[:, None, None]
    original_distance = (truth.joints[:, :, sk.HIPS] - truth.joints[:, :, sk.ANKLES]).norm(dim=-1)
    max_distance = torch.maximum(original_distance, _MAX_LEG_EXTENSION_RATIO * leg_length)
    excess_distance = (joints[:, :, sk.HIPS] - ankle_targets).norm(dim=-1) - max_distance
    hip_drop = max_pool1d(excess_distance.amax(-1).clamp(0, _MAX_HIP_DROP_M), kernel_size=3, stride=1, padding=1)
    for _ in range(2):
        hip_drop = avg_pool1d(hip_drop, kernel_size=3, stride=1, padding=1)
    return hip_drop
