"""The recurrent state of a stream, as named tensors."""

from collections.abc import Mapping

import torch
from torch import Tensor


class StreamingState:
    """The state during one frame: reads return the previous frame's slots, and writes fill `next_slots`.

    `previous_slots` is the `next_slots` of the previous frame, or empty in the first frame.
    """

    def __init__(self, previous_slots: Mapping[str, Tensor]) -> None:
        self._previous_slots = previous_slots
        self.next_slots: dict[str, Tensor] = {}

    def read_state(self, name: str, template: Tensor) -> Tensor:
        """Return the previous frame's slot `name`. In the first frame, return zeros with the shape of `template`."""
        if not self._previous_slots:
            return torch.zeros_like(template)
        return self._previous_slots[name]

    def write_state(self, name: str, value: Tensor) -> None:
        """Store `value` in the slot `name` for the next frame."""
        if name in self.next_slots:
            raise ValueError(f"State slot {name!r} was written twice in one frame.")
        self.next_slots[name] = value
