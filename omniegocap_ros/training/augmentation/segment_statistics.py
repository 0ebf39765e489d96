"""Means and random values that are constant within each segment of a batch."""

import numpy as np
import torch
from torch import Tensor

from omniegocap_ros.training.augmentation.smooth_noise import sample_smooth_noise


class SegmentSampler:
    """Computes one value per segment, given the segment indices `segment` (B, T), and broadcasts it to the frames."""

    def __init__(self, segment: Tensor, rng: np.random.Generator) -> None:
        self._segment = segment
        self._rng = rng
        self._membership = torch.nn.functional.one_hot(segment).float()

    def compute_mean(self, values: Tensor) -> Tensor:
        """Return the mean of `values` (B, T, ...) over each frame's segment."""
        flat_values = values.reshape(*self._segment.shape, -1).float()
        frame_counts = self._membership.sum(1).clamp(min=1)[..., None]
        means = self._membership.mT @ flat_values / frame_counts
        return (self._membership @ means).view(values.shape)

    def sample_uniform(self, low: float, high: float, *shape: int) -> Tensor:
        """Return one uniform sample per segment, (B, T, *shape, 1)."""
        sequence_count, _, segment_count = self._membership.shape
        values = self._rng.uniform(low, high, (sequence_count, segment_count, *shape, 1))
        return torch.from_numpy(values).float()[torch.arange(sequence_count)[:, None], self._segment]

    def sample_mask(self, probability: float, *shape: int) -> Tensor:
        """Return one Bernoulli sample per segment, (B, T, *shape, 1)."""
        return self.sample_uniform(0, 1, *shape) < probability

    def sample_noise(self, period_frames: int, *shape: int) -> Tensor:
        """Return smooth noise (B, T, *shape) of unit variance."""
        sequence_count, frame_count = self._segment.shape
        return torch.from_numpy(sample_smooth_noise(self._rng, sequence_count, frame_count, period_frames, *shape))
