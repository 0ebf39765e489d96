"""The network's forward pass on a training batch."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from omniegocap_ros.geometry.rotations import to_6d
from omniegocap_ros.model.network import EncoderOutput, MotionDenoiser
from omniegocap_ros.model.schedule import compute_noise_scale, compute_signal_scale
from omniegocap_ros.training.batch_generator import TrainingBatch

# Probabilities per sequence.
PURE_NOISE_PROBABILITY = 0.8
CAUSAL_PROBABILITY = 0.6
HEIGHT_GIVEN_PROBABILITY = 0.25
GIVEN_HEIGHT_STD_M = 0.007


class Prediction(NamedTuple):
    """The network's output for B sequences of T frames, with the noise level and attention mode of each."""

    pose: Tensor  # (B, T, 132) in the canonical frame
    target_pose: Tensor  # (B, T, 132) the ground truth of `pose`
    betas: Tensor  # (B, T, 16)
    height: Tensor  # (B, T) stature in metres
    condition: Tensor  # (B, T, condition_width) the global context
    encoding: EncoderOutput
    noise_level: Tensor  # (B,) from 0 (clean) to 1 (pure noise)
    causal: Tensor  # (B,) bool


def apply_inverse_yaw(points: Tensor, yaw_rotation: Tensor) -> Tensor:
    """Rotate points (B, T, N, 3) by the inverse of `yaw_rotation` (B, T, 3, 3); faster than a matrix product."""
    x, y, z = points.unbind(-1)
    cos = yaw_rotation[..., 0, :1]
    sin = yaw_rotation[..., 1, :1]
    return torch.stack([cos * x + sin * y, cos * y - sin * x, z], -1)


class BatchPredictor(nn.Module):
    """Runs the network's three stages in one `forward`, as DistributedDataParallel requires."""

    def __init__(self, network: MotionDenoiser, use_bfloat16: bool, pure_noise_probability: float) -> None:
        super().__init__()
        self.network = network
        self._use_bfloat16 = use_bfloat16
        self._pure_noise_probability = pure_noise_probability

    def forward(self, batch: TrainingBatch) -> Prediction:
        """Sample for each sequence whether its height is given, whether attention is causal, and its noise level."""
        network = self.network
        truth = batch.truth
        device = truth.height.device
        height_draw, causal_draw, pure_noise_draw, noise_level = torch.rand(4, len(truth.height), device=device)
        noisy_height = truth.height + GIVEN_HEIGHT_STD_M * torch.randn_like(truth.height)
        given_height = torch.where(height_draw < HEIGHT_GIVEN_PROBABILITY, noisy_height, 0)
        causal = causal_draw < CAUSAL_PROBABILITY
        noise_level = torch.where(pure_noise_draw < self._pure_noise_probability, 1, noise_level)

        columns = to_6d(truth.rotations).reshape(*truth.segment.shape, -1, 3)
        target_pose = apply_inverse_yaw(columns, batch.features.R_world_canonical).flatten(2)
        signal_scale = compute_signal_scale(noise_level)
        noise = compute_noise_scale(signal_scale)[:, None, None] * torch.randn_like(target_pose)
        noisy_pose = signal_scale[:, None, None] * target_pose + noise

        backend = network.make_batch_backend(truth.segment, causal)
        with torch.autocast(device.type, torch.bfloat16, self._use_bfloat16):
            context = network.encode_context(batch.features, given_height, backend)
            encoding = network.encode_frames(context, backend)
            pose = network.denoise(noisy_pose, signal_scale, encoding, backend)
        return Prediction(
            pose=pose,
            target_pose=target_pose,
            betas=context.betas,
            height=network.height_basis[0] + (context.betas * network.height_basis[1:]).sum(-1),
            condition=context.condition.float(),
            encoding=encoding,
            noise_level=noise_level,
            causal=causal,
        )
