"""The steps of the DDIM sampler, with guidance between them.

The last step has no position guidance: the solvers apply it, together with smoothing and foot locking.
"""

import torch
from torch import Tensor

from omniegocap_ros.body.kinematics import LIMBS, compute_joints_from_head, solve_two_bone_ik
from omniegocap_ros.body.skeleton import CUE_JOINTS
from omniegocap_ros.geometry.rotations import from_6d, to_6d
from omniegocap_ros.model.config import POSE_SIZE
from omniegocap_ros.model.features import Observations
from omniegocap_ros.model.guidance import apply_observed_rotations, compute_guidance_offsets
from omniegocap_ros.model.network import DecoderInput, EncoderOutput, MotionDenoiser
from omniegocap_ros.model.schedule import compute_noise_scale, compute_signal_scale
from omniegocap_ros.model.temporal_attention import TemporalBackend


def predict_initial_pose(network: MotionDenoiser, encoding: EncoderOutput, backend: TemporalBackend) -> Tensor:
    """Return the pose (B, T, 132) of the first diffusion step, which is independent of the noise."""
    return network.denoise(torch.zeros(1, 1, POSE_SIZE), torch.zeros(1), encoding, backend)


def compute_world_rotations(pose: Tensor, observations: Observations, R_world_canonical: Tensor) -> Tensor:
    """Convert `pose` (B, T, 132) to world rotations (B, T, 22, 3, 3), which equal those of oriented cues."""
    # Rotating the columns before orthonormalising them is one matrix product per frame, instead of 22.
    world_columns = pose.unflatten(-1, (-1, 3)) @ R_world_canonical.mT
    rotations = from_6d(world_columns.unflatten(-2, (-1, 2)).flatten(-2))
    return apply_observed_rotations(rotations, observations)


def refine_pose(
    network: MotionDenoiser,
    encoding: DecoderInput,
    backend: TemporalBackend,
    *,
    observations: Observations,
    R_world_canonical: Tensor,
    pose: Tensor,
    noisy_pose: Tensor,
    noise_levels: Tensor,
) -> tuple[Tensor, Tensor]:
    """Run one more diffusion step, and return its `pose` and `noisy_pose`, both (B, T, 132).

    The arguments of those names are the previous step's. `noise_levels` (2,) are that step's level, then this one's.
    """
    signal_scale, next_signal_scale = compute_signal_scale(noise_levels).chunk(2)
    noise_scale = compute_noise_scale(signal_scale)
    rotations = compute_world_rotations(pose, observations, R_world_canonical)
    joints = compute_joints_from_head(rotations, encoding.offsets)
    targets = joints[:, :, CUE_JOINTS] + compute_guidance_offsets(joints, observations, noise_scale)
    guided_rotations = solve_two_bone_ik(rotations, joints, targets, LIMBS)
    # Add only the difference, because DDIM needs the posterior mean, which is the unnormalised pose.
    pose = pose + to_6d(R_world_canonical[:, :, None].mT @ (guided_rotations - rotations)).flatten(2)
    noise_ratio = compute_noise_scale(next_signal_scale) / noise_scale
    noisy_pose = next_signal_scale * pose + noise_ratio * (noisy_pose - signal_scale * pose)
    return network.denoise(noisy_pose, next_signal_scale, encoding, backend), noisy_pose
