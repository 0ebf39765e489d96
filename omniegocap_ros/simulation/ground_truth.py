"""Ground-truth motion: corpus clips retargeted to randomly sampled bodies."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.body.kinematics import LEGS, compute_joints_from_head, solve_two_bone_ik
from omniegocap_ros.geometry.rotations import from_6d
from omniegocap_ros.mocap.corpus import Corpus

ADULT_HEIGHT_RANGE_M = (1.50, 1.95)
_BETA_LIMIT_STD = 2
_BONE_SCALE_LIMIT_STD = 2.5

# Reflection in the xz plane.
_MIRROR_POSITION_SIGNS = [1, -1, 1]
_MIRROR_6D_SIGNS = [1, -1, 1, -1, 1, -1]
_MIRRORED_CONTACTS = [sk.FEET.index(sk.MIRRORED_JOINTS[joint]) for joint in sk.FEET]


class GroundTruthBatch(NamedTuple):
    """B sequences of T frames, each on its own body. Lengths are in metres, and the floor is at z = 0."""

    rotations: Tensor  # (B, T, 22, 3, 3) in the world frame
    joints: Tensor  # (B, T, 22, 3)
    contacts: Tensor  # (B, T, 4) 0 or 1: ankles, then toes
    segment: Tensor  # (B, T) increments at each discontinuity
    offsets: Tensor  # (B, 22, 3) each joint's rest position relative to its parent
    height: Tensor  # (B,) stature
    arm_span: Tensor  # (B,) between the fingertips in the T-pose

    def compute_leg_length(self) -> Tensor:
        """Return the sum (B,) of the thigh and shank lengths, in metres."""
        return self.offsets[:, [sk.KNEES[0], sk.ANKLES[0]]].norm(dim=-1).sum(1)


def sample_betas(
    rng: np.random.Generator, count: int, height_range: tuple[float, float] = ADULT_HEIGHT_RANGE_M
) -> np.ndarray:
    """Sample open-body shapes (count, 16) whose statures are uniform in `height_range`, in metres."""
    betas = rng.standard_normal((count, BETA_COUNT)).clip(-_BETA_LIMIT_STD, _BETA_LIMIT_STD)
    return load_open_body().fit_betas_to_height(betas, rng.uniform(*height_range, count))


def sample_bone_scales(rng: np.random.Generator, scale_std: np.ndarray) -> np.ndarray:
    """Sample left-right symmetric bone scales (B, 22) with mean 1 and standard deviation `scale_std` (B,).

    Feet are not scaled, which preserves their contact positions.
    """
    noise = rng.standard_normal((len(scale_std), sk.JOINT_COUNT)).clip(-_BONE_SCALE_LIMIT_STD, _BONE_SCALE_LIMIT_STD)
    scales = 1 + scale_std[:, None] * noise
    scales[:, sk.TOES] = 1
    left_or_central_joints = np.minimum(sk.MIRRORED_JOINTS, range(sk.JOINT_COUNT))
    return scales[:, left_or_central_joints]


def compute_joints_from_hips(rotations: Tensor, offsets: Tensor, hips: Tensor) -> Tensor:
    """Return joints (B, T, 22, 3) for bone `offsets` (B, 22, 3), with the hip joints' midpoint at `hips` (B, T, 3)."""
    joints = compute_joints_from_head(rotations, offsets[:, None])
    return joints + (hips - joints[:, :, sk.HIPS].mean(2))[:, :, None]


def compute_size_change(offset_change: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the changes (B,) in stature and arm span caused by a symmetric `offset_change` (B, 22, 3)."""
    joint_change = sk.ANCESTOR_MATRIX @ offset_change
    height_change = joint_change[:, sk.HEAD, 2] - joint_change[:, sk.ANKLES[0], 2]
    arm_span_change = 2 * joint_change[:, sk.WRISTS[0], 1]
    return height_change, arm_span_change


def interpolate_poses(corpus: Corpus, frame_indices: np.ndarray) -> Tensor:
    """Return the 6D world rotations (B, T, 22, 6) at the fractional `frame_indices` (B, T)."""
    floor_indices, ceiling_indices, fraction = _split_frame_indices(frame_indices)
    return corpus.poses[floor_indices].lerp(corpus.poses[ceiling_indices], fraction[..., None])


def sample_ground_truth(
    corpus: Corpus, frame_indices: np.ndarray, mirror_mask: np.ndarray, betas: np.ndarray, bone_scales: np.ndarray
) -> GroundTruthBatch:
    """Interpolate `corpus` at the fractional `frame_indices` (B, T), and retarget each row to its own body.

    `mirror_mask` (B,) selects the rows to reflect. `betas` (B, 16) and `bone_scales` (B, 22) define the bodies.
    """
    to_tensor = corpus.hips.new_tensor
    floor_indices, ceiling_indices, fraction = _split_frame_indices(frame_indices)
    poses = interpolate_poses(corpus, frame_indices)
    hips = corpus.hips[floor_indices].lerp(corpus.hips[ceiling_indices], fraction)
    contacts = corpus.contacts[floor_indices] * corpus.contacts[ceiling_indices]

    is_mirrored = torch.tensor(mirror_mask)
    poses[is_mirrored] = poses[is_mirrored][:, :, sk.MIRRORED_JOINTS] * to_tensor(_MIRROR_6D_SIGNS)
    hips[is_mirrored] = hips[is_mirrored] * to_tensor(_MIRROR_POSITION_SIGNS)
    contacts[is_mirrored] = contacts[is_mirrored][..., _MIRRORED_CONTACTS]
    rotations = from_6d(poses)

    # Scale the hip and ankle trajectories by the leg length, and solve the legs by IK, so that contacts do not slide.
    body = load_open_body()
    mean_betas = np.zeros(BETA_COUNT)
    mean_offsets = body.compute_offsets(mean_betas)
    unscaled_offsets = body.compute_offsets(betas)
    offsets = unscaled_offsets * bone_scales[..., None]
    leg_scale = sk.compute_leg_length(offsets) / sk.compute_leg_length(mean_offsets)
    z_offset = body.compute_foot_heights(betas)[:, 0] - leg_scale * body.compute_foot_heights(mean_betas)[0]
    hips = hips * to_tensor(leg_scale)[:, None, None] + to_tensor(np.outer(z_offset, [0, 0, 1]))[:, None]
    scaled_mean_joints = compute_joints_from_hips(rotations, to_tensor(mean_offsets * leg_scale[:, None, None]), hips)
    joints = compute_joints_from_hips(rotations, to_tensor(offsets), hips)
    rotations = solve_two_bone_ik(rotations, joints, scaled_mean_joints[:, :, sk.ANKLES], LEGS)

    height_change, arm_span_change = compute_size_change(offsets - unscaled_offsets)
    return GroundTruthBatch(
        rotations=rotations,
        joints=compute_joints_from_hips(rotations, to_tensor(offsets), hips),
        contacts=contacts,
        segment=torch.zeros(frame_indices.shape, dtype=torch.long),
        offsets=to_tensor(offsets),
        height=to_tensor(body.compute_height(betas) + height_change),
        arm_span=to_tensor(body.compute_arm_span(betas) + arm_span_change),
    )


def _split_frame_indices(frame_indices: np.ndarray) -> tuple[Tensor, Tensor, Tensor]:
    """Return the floor (B, T), ceiling (B, T) and fractional part (B, T, 1) of `frame_indices`."""
    indices = torch.from_numpy(frame_indices)
    return indices.floor().long(), indices.ceil().long(), (indices % 1).float()[..., None]
