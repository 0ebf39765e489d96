"""Temporally correlated Gaussian noise."""

from functools import cache

import numpy as np


@cache
def _build_basis(frame_count: int, period: int) -> np.ndarray:
    """Return Gaussian basis functions (frame_count, K), centred `period` frames apart, with rows of unit norm."""
    centres = np.arange(-period, frame_count + period, period)
    basis = np.exp(-(((np.arange(frame_count)[:, None] - centres) / period) ** 2))
    return (basis / np.linalg.norm(basis, axis=1, keepdims=True)).astype(np.float32)


def sample_smooth_noise(
    rng: np.random.Generator, batch_size: int, frame_count: int, period: int, *shape: int
) -> np.ndarray:
    """Sample unit-variance noise (batch_size, frame_count, *shape) with a correlation time of about `period` frames."""
    basis = _build_basis(frame_count, period)
    coefficients = rng.standard_normal((batch_size, basis.shape[1], int(np.prod(shape))), np.float32)
    return (basis @ coefficients).reshape(batch_size, frame_count, *shape)
