"""The change between two consecutive frames, which the causal filters share."""

from typing import NamedTuple

from torch import Tensor

from omniegocap_ros.model.features import Observations


class FrameDelta(NamedTuple):
    """The change from the previous frame. Both fields broadcast against positions (..., N, 3)."""

    same_segment: Tensor  # (..., 1, 1) a mask that resets filter state: 0.0 in a segment's first frame, else 1.0
    head_displacement: Tensor  # (..., 1, 3) in metres


def compute_frame_delta(current: Observations, previous: Observations) -> FrameDelta:
    """Compare two observations of one frame each, (B, 1, ...)."""
    return FrameDelta(
        same_segment=(current.segment == previous.segment).float()[..., None, None],
        head_displacement=(current.head_position - previous.head_position).float()[..., None, :],
    )
