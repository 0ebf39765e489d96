"""Normalisation and validation of numpy vectors."""

from typing import Any

import numpy as np

from omniegocap_ros.errors import InputError

MAX_OFFSET_M = 0.6


def normalize_vectors(vectors: np.ndarray) -> np.ndarray:
    """Scale `vectors` (..., N) to unit length. A zero vector stays zero."""
    return vectors / np.sqrt((vectors * vectors).sum(-1, keepdims=True) + 1e-18)


def validate_offset(value: Any, name: str = "offset") -> np.ndarray:
    """Return a sensor's mounting offset as an array (3,) in metres, or raise an `InputError` that cites `name`."""
    offset = np.array(value, float)
    if offset.shape != (3,) or not np.linalg.norm(offset) < MAX_OFFSET_M:
        raise InputError(f"{name} is {value}, but must be three numbers in metres with a norm below {MAX_OFFSET_M} m")
    return offset
