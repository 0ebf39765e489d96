"""Batched conversion between rotation matrices and quaternions. scipy's validation takes several times as long."""

import numpy as np
from scipy.spatial.transform import Rotation


def _build_product_basis() -> np.ndarray:
    """Return the matrix (16, 9) that maps a unit quaternion's outer product to its rotation matrix."""
    basis = np.zeros((4, 4, 3, 3))
    identity = np.eye(3)
    basis[3, 3] = identity
    for row in range(3):
        basis[row, 3] = basis[3, row] = np.cross(identity, identity[row])
        for column in range(3):
            outer_product = np.outer(identity[row], identity[column])
            basis[row, column] = outer_product + outer_product.T - identity[row, column] * identity
    return basis.reshape(16, 9)


_PRODUCT_BASIS = _build_product_basis()
_FLAT_IDENTITY = np.eye(4).ravel()
_MIN_SINE = 1e-12  # avoids a division by zero at the identity


def to_rotation_matrices(quaternions: np.ndarray) -> np.ndarray:
    """Convert nonzero quaternions (..., 4), with the scalar last, to rotation matrices (..., 3, 3)."""
    products = (quaternions[..., None] * quaternions[..., None, :]).reshape(-1, 16)
    matrices = products @ _PRODUCT_BASIS / (products @ _FLAT_IDENTITY)[:, None]
    return matrices.reshape(*quaternions.shape[:-1], 3, 3)


def to_quaternions_xyzw(matrices: np.ndarray) -> np.ndarray:
    """Convert rotation matrices (..., 3, 3) to unit quaternions (..., 4), with the scalar last."""
    # Each row of 4 q qᵀ is a multiple of q. The row of the largest component is the best conditioned.
    products = matrices.reshape(-1, 9) @ _PRODUCT_BASIS.T + _FLAT_IDENTITY
    rows = products.reshape(-1, 4, 4)[np.arange(len(products)), products[:, ::5].argmax(1)]
    rows /= np.sqrt(np.einsum("ni,ni->n", rows, rows))[:, None]
    return rows.reshape(*matrices.shape[:-2], 4)


def to_rotation_vectors(matrices: np.ndarray) -> np.ndarray:
    """Convert rotation matrices (..., 3, 3) to rotation vectors (..., 3), with angles from 0 to pi."""
    quaternions = to_quaternions_xyzw(matrices)
    vectors = quaternions[..., :3]
    scalars = quaternions[..., 3]
    sines = np.maximum(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)), _MIN_SINE)
    angles = np.copysign(2 * np.arctan2(sines, np.abs(scalars)), scalars)
    return vectors * (angles / sines)[..., None]


def to_scipy_rotation(matrices: np.ndarray) -> Rotation:
    """Convert rotation matrices (..., 3, 3) to one `Rotation`, flattening the leading dimensions."""
    return Rotation.from_quat(to_quaternions_xyzw(matrices).reshape(-1, 4))
