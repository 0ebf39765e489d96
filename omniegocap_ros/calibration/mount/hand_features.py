"""Per-sample evidence of a controller's offset: the pivot of its rotations, and its pose relative to the body.

A sample is a window of 5 poses at `WINDOW_OFFSETS`. Leading axes `...` index samples. Lengths are in metres.
"""

import numpy as np

from omniegocap_ros.geometry.vectors import normalize_vectors

WINDOW_OFFSETS = np.array([-6, -3, 0, 3, 6])  # in frames
CENTER_INDEX = 2
HAND_MIRROR_SIGNS = np.array([[1.0, 1.0, 1.0], [1.0, -1.0, 1.0]])  # (side, axis) from the left hand's axes

# Each row is a finite difference over a window: two accelerations, and a velocity.
_DIFFERENCE_KERNELS = np.array([[0, 1, -2, 1, 0], [1, 0, -2, 0, 1], [0, -1, 0, 1, 0]], np.float32)
DIFFERENCE_COUNT = len(_DIFFERENCE_KERNELS)
PIVOT_FEATURE_COUNT = 14 * DIFFERENCE_COUNT  # these end the features
_PIVOT_DAMPING_RAD2 = 0.001
_MIN_DIFFERENCE_M2 = 1e-5
_MAX_PIVOT_DISTANCE_M = 0.4
_FEATURE_SCALE_PER_M = 4.0
_LOG_SCALE = 0.3
_MEAN_HEAD_HEIGHT_M = 1.5
_HEAD_HEIGHT_RANGE_M = (0.0, 2.1)  # outside it, the wearer is not on the calibrated floor
_HEAD_TO_NECK_M = np.array([-0.02, 0.0, -0.09], np.float32)  # on the head's axes
_NECK_TO_SHOULDER_M = np.array([0.0, 0.17, -0.06], np.float32)  # on the heading's axes, for the left side


def compute_hand_features(
    head_position: np.ndarray,
    head_rotation: np.ndarray,
    head_height: np.ndarray,
    positions: np.ndarray,
    rotations: np.ndarray,
    is_valid: np.ndarray,
) -> np.ndarray:
    """Return the features (..., 2, 70) of both hands. The right hand is mirrored, so both describe one offset.

    The head's pose and `head_height` (...), which is inf on an unknown floor, are those of each window's centre.
    The hands have `positions` (..., 2, 5, 3) and `rotations` (..., 2, 5, 3, 3).
    `is_valid` (..., 2) marks complete windows.
    """
    signs = HAND_MIRROR_SIGNS.astype(positions.dtype)
    R_heading_world = _compute_heading_axes(head_rotation).swapaxes(-1, -2)
    neck = head_position + head_rotation @ _HEAD_TO_NECK_M
    to_side_axes = signs[:, :, None] * R_heading_world[..., None, :, :]
    positions = (positions - neck[..., None, None, :]) @ to_side_axes.swapaxes(-1, -2)
    rotations = to_side_axes[..., None, :, :] @ rotations * signs[:, None, None, :]

    position = positions[..., CENTER_INDEX, :]
    rotation = rotations[..., CENTER_INDEX, :, :]
    arm = position - _NECK_TO_SHOULDER_M
    other_is_valid = is_valid[..., ::-1, None]
    has_height = (head_height > _HEAD_HEIGHT_RANGE_M[0]) & (head_height < _HEAD_HEIGHT_RANGE_M[1])
    relative_height = np.where(has_height, head_height - _MEAN_HEAD_HEIGHT_M, 0)
    height_features = np.stack([has_height, _FEATURE_SCALE_PER_M * relative_height], -1)
    lengths = [
        position,
        _rotate_to_local(rotation, arm),
        np.linalg.norm(arm, axis=-1, keepdims=True),
        position[..., ::-1, :] * other_is_valid,
    ]
    features = [
        _FEATURE_SCALE_PER_M * np.concatenate(lengths, -1),
        other_is_valid,
        rotation.reshape(*rotation.shape[:-2], 9),
        _rotate_to_local(rotation, normalize_vectors(arm)),
        head_rotation[..., None, 2, :] * signs,
        np.repeat(height_features[..., None, :], 2, -2),
        _compute_pivot_features(positions, rotations),
    ]
    return np.concatenate(features, -1)


def _compute_pivot_features(positions: np.ndarray, rotations: np.ndarray) -> np.ndarray:
    """Return the normal equations (..., 42) of the offset d that minimises each finite difference of p + R d."""
    position_differences = _DIFFERENCE_KERNELS @ positions
    rotation_differences = _DIFFERENCE_KERNELS @ rotations.reshape(*rotations.shape[:-2], 9)
    energy = np.square(rotation_differences).sum(-1, keepdims=True) / 2 + _PIVOT_DAMPING_RAD2
    jacobians = rotation_differences.reshape(*rotation_differences.shape[:-1], 3, 3)
    information_matrix = (jacobians.swapaxes(-1, -2) @ jacobians).reshape(rotation_differences.shape)
    information_vector = -_rotate_to_local(jacobians, position_differences)
    # An acceleration that no pivot explains reduces the weight of its equations.
    normalizer = energy + np.square(position_differences).sum(-1, keepdims=True) / _MAX_PIVOT_DISTANCE_M**2
    features = [
        2 * _FEATURE_SCALE_PER_M * information_vector / normalizer,
        2 * information_matrix / normalizer,
        _LOG_SCALE * np.log(energy / _PIVOT_DAMPING_RAD2),
        _LOG_SCALE * np.log1p(np.square(position_differences).sum(-1, keepdims=True) / _MIN_DIFFERENCE_M2),
    ]
    return np.concatenate(features, -1).reshape(*positions.shape[:-2], -1)


def _compute_heading_axes(head_rotation: np.ndarray) -> np.ndarray:
    """Return level axes (..., 3, 3) whose y is the horizontal direction of the head's left axis."""
    left = normalize_vectors(head_rotation[..., :2, 1])
    axes = np.zeros_like(head_rotation)
    axes[..., 0, 0] = left[..., 1]
    axes[..., 1, 0] = -left[..., 0]
    axes[..., :2, 1] = left
    axes[..., 2, 2] = 1
    return axes


def _rotate_to_local(rotations: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    return np.einsum("...ki,...k->...i", rotations, vectors)
