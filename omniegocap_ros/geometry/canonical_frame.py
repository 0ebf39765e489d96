"""The canonical frame: z up, and x along the head's heading."""

import math

import torch
from torch import Tensor
from torch.nn.functional import normalize

_PITCH_UP_RAD = math.radians(30)
_COS, _SIN = math.cos(_PITCH_UP_RAD), math.sin(_PITCH_UP_RAD)

# Maps a flattened rotation to a multiple of the twist's cosine and sine: `forward_x + left_y, forward_y - left_x`.
_HEADING_MATRIX = torch.tensor(
    [[_COS, 0, _SIN, 0, 1, 0, 0, 0, 0], [0, -1, 0, _COS, 0, _SIN, 0, 0, 0]], dtype=torch.float64
).T
_SINGULAR_HEADING = torch.tensor([1e-11, 0])  # added, so that the singularity has a yaw of 0
# A flattened yaw rotation is `(cos, sin) @ _YAW_MATRIX + _YAW_OFFSET`.
_YAW_MATRIX = torch.tensor([[1.0, 0, 0, 0, 1, 0, 0, 0, 0], [0, -1, 0, 1, 0, 0, 0, 0, 0]])
_YAW_OFFSET = torch.tensor([0.0, 0, 0, 0, 0, 0, 0, 0, 1])


def compute_canonical_rotation(R_world_head: Tensor) -> Tensor:
    """Return `R_world_canonical` (..., 3, 3): the twist of `R_world_head` (..., 3, 3) about the vertical axis.

    The projected forward axis is singular when the wearer looks straight down. The twist is singular only upside down,
    and pitching the head up by `_PITCH_UP_RAD` first moves that singularity away from forward-bending poses.
    """
    heading = R_world_head.flatten(-2) @ _HEADING_MATRIX.to(R_world_head) + _SINGULAR_HEADING.to(R_world_head)
    return (normalize(heading, dim=-1) @ _YAW_MATRIX.to(heading) + _YAW_OFFSET.to(heading)).unflatten(-1, (3, 3))
