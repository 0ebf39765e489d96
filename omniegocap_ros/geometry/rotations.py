"""Rotation matrices in torch, over any leading dimensions."""

import torch
from torch import Tensor
from torch.linalg import cross
from torch.nn.functional import normalize

# A flattened rotation matrix is the identity plus these multiples of the products of a unit quaternion's components.
_FIRST_FACTORS = torch.eye(4)[:, [0, 1, 2, 0, 0, 1, 0, 1, 2]]
_SECOND_FACTORS = torch.eye(4)[:, [0, 1, 2, 1, 2, 2, 3, 3, 3]]
_PRODUCT_COEFFICIENTS = 2 * torch.tensor(
    [
        [0.0, 0, 0, 0, -1, 0, 0, 0, -1],  # xx
        [-1, 0, 0, 0, 0, 0, 0, 0, -1],  # yy
        [-1, 0, 0, 0, -1, 0, 0, 0, 0],  # zz
        [0, 1, 0, 1, 0, 0, 0, 0, 0],  # xy
        [0, 0, 1, 0, 0, 0, 1, 0, 0],  # xz
        [0, 0, 0, 0, 0, 1, 0, 1, 0],  # yz
        [0, 0, 0, 0, 0, -1, 0, 1, 0],  # xw
        [0, 0, 1, 0, 0, 0, -1, 0, 0],  # yw
        [0, -1, 0, 1, 0, 0, 0, 0, 0],  # zw
    ]
)
_FLAT_IDENTITY = torch.eye(3).flatten()


def rotate_vectors(rotation: Tensor, vector: Tensor) -> Tensor:
    """Apply `rotation` (..., 3, 3) to `vector` (..., 3)."""
    return (rotation @ vector[..., None])[..., 0]


def dot(a: Tensor, b: Tensor) -> Tensor:
    """Return the dot product (..., 1) over the last dimension."""
    return (a * b).sum(-1, keepdim=True)


def from_quaternion(xyzw: Tensor) -> Tensor:
    """Convert quaternions (..., 4) of any nonzero length to rotation matrices (..., 3, 3)."""
    xyzw = normalize(xyzw, dim=-1)
    products = (xyzw @ _FIRST_FACTORS.to(xyzw)) * (xyzw @ _SECOND_FACTORS.to(xyzw))
    return (products @ _PRODUCT_COEFFICIENTS.to(xyzw) + _FLAT_IDENTITY.to(xyzw)).unflatten(-1, (3, 3))


def from_axis_angle(axis: Tensor, angle: Tensor) -> Tensor:
    """Return the rotation (..., 3, 3) about the unit `axis` (..., 3) by `angle` (..., 1) in radians."""
    return from_quaternion(torch.cat([axis * torch.sin(angle / 2), torch.cos(angle / 2)], -1))


def from_rotvec(rotvec: Tensor) -> Tensor:
    """Convert rotation vectors (..., 3) in radians to rotation matrices (..., 3, 3)."""
    return from_axis_angle(normalize(rotvec, dim=-1), rotvec.norm(dim=-1, keepdim=True))


def align_vectors(source: Tensor, target: Tensor) -> Tensor:
    """Return the smallest rotation (..., 3, 3) from the direction `source` (..., 3) to `target` (..., 3).

    The result is undefined for opposite directions.
    """
    source = normalize(source, dim=-1)
    target = normalize(target, dim=-1)
    return from_quaternion(torch.cat([cross(source, target), 1 + dot(source, target)], -1))


def to_6d(rotation: Tensor) -> Tensor:
    """Return the 6D representation (..., 6) of `rotation` (..., 3, 3): its first two columns."""
    return torch.cat([rotation[..., 0], rotation[..., 1]], -1)


def from_6d(columns: Tensor) -> Tensor:
    """Convert the 6D representation (..., 6) to rotation matrices (..., 3, 3), by Gram-Schmidt orthonormalisation."""
    x, y = columns.chunk(2, -1)
    x = normalize(x, dim=-1)
    y = normalize(y - dot(x, y) * x, dim=-1)
    return torch.stack([x, y, cross(x, y)], -1)
