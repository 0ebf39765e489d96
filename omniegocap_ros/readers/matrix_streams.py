"""Conversion of the arrays of 4x4 matrices in a data set's file to pose streams."""

import numpy as np

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.errors import InputError
from omniegocap_ros.geometry.quaternions import to_quaternions_xyzw
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.recording import PoseStream

_MAX_ORTHONORMALITY_ERROR = 0.05


def validate_array(name: str, array: np.ndarray, shape: tuple[int | None, ...]) -> np.ndarray:
    """Return `array` as floats, or raise `InputError` unless it is numeric with `shape`, where None is any length."""
    sizes_match = all(expected in (None, actual) for expected, actual in zip(shape, array.shape, strict=False))
    if array.dtype.kind not in "biuf" or array.ndim != len(shape) or not sizes_match:
        expected_shape = str(shape).replace("None", "N")
        raise InputError(f"{name} is {array.dtype} with the shape {array.shape}; expected numbers in {expected_shape}.")
    return array.astype(float)


def convert_rigid_matrices(matrices: np.ndarray) -> np.ndarray:
    """Convert matrices (N, 3 or 4, 4) to poses (N, 7), which are NaN where the matrix is not a rigid transform."""
    is_rigid = find_rigid_matrices(matrices)
    poses = np.full((len(matrices), 7), np.nan)
    if is_rigid.any():
        poses[is_rigid, :3] = matrices[is_rigid, :3, 3]
        poses[is_rigid, 3:] = to_quaternions_xyzw(matrices[is_rigid, :3, :3])
    return poses


def find_rigid_matrices(matrices: np.ndarray) -> np.ndarray:
    """Return which matrices (N, 3 or 4, 4) have a right-handed orthonormal basis, and no projective part."""
    x_axis, y_axis, z_axis = matrices[:, :3, :3].transpose(2, 0, 1)
    errors = np.column_stack(
        [
            np.cross(x_axis, y_axis) - z_axis,
            np.linalg.norm(matrices[:, :3, :3], axis=1) - 1,
            matrices[:, 3:, :3].sum(axis=1),
        ]
    )
    return (np.abs(errors) < _MAX_ORTHONORMALITY_ERROR).all(axis=1)


def build_matrix_stream(
    name: str, role: Role, matrices: np.ndarray, is_tracked: np.ndarray | None = None
) -> PoseStream:
    """Convert world poses (N, 4, 4) at 30 Hz, starting at 0 s. Only the rows in `is_tracked` (N,) become samples."""
    samples = np.c_[np.arange(len(matrices)) / FPS, convert_rigid_matrices(matrices)]
    if is_tracked is not None:
        samples = samples[is_tracked]
    return PoseStream.from_ordered_samples(name, Channel(role=role, frame_id="world"), samples)
