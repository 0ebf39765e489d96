"""The cosine noise schedule."""

import math

from torch import Tensor

_LEVEL_OFFSET = 0.008  # keeps the first noise increments from vanishing


def compute_signal_scale(noise_level: Tensor) -> Tensor:
    """Return √ᾱ for a `noise_level` from 0 (no noise) to 1 (pure noise)."""
    angle = (noise_level + _LEVEL_OFFSET) / (1 + _LEVEL_OFFSET) * math.pi / 2
    initial_angle = _LEVEL_OFFSET / (1 + _LEVEL_OFFSET) * math.pi / 2
    return (angle.cos() / math.cos(initial_angle)).clamp(0, 1)


def compute_noise_scale(signal_scale: Tensor) -> Tensor:
    """Return √(1 - ᾱ) for `signal_scale`, which is √ᾱ."""
    return (1 - signal_scale**2).sqrt()
