"""Operations along the time axis: over whole sequences, or one frame at a time with a key-value cache.

The layers use only the `TemporalBackend` interface, so streaming and causal batch inference share their code.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from omniegocap_ros.model.streaming_state import StreamingState

_ROPE_BASE = 200.0
_MAX_DENSE_WINDOW_COUNT = 6  # up to this length, in attention windows, dense attention is faster than blocks
_PADDING_SEGMENT = -2  # equals no frame's segment
_MASKED_LOGIT = -1e9


def compute_rope_table(frame_indices: Tensor, width: int) -> tuple[Tensor, Tensor]:
    """Return the cosines and sines (T, width / 2) of the rotary position embedding (RoPE)."""
    exponents = torch.linspace(0, 1, width // 2, dtype=torch.float64, device=frame_indices.device)
    # The angles are reduced in float64, so they stay accurate in a stream of any length.
    angles = (frame_indices.double()[:, None] * _ROPE_BASE**-exponents).fmod(math.tau).float()
    return angles.cos(), angles.sin()


def apply_rope(vectors: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    """Rotate `vectors` (..., T, width) by a table from `compute_rope_table`."""
    real, imaginary = vectors.chunk(2, -1)
    return torch.cat([real * cos - imaginary * sin, real * sin + imaginary * cos], -1).to(vectors.dtype)


def _compute_attention(query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
    # torch's fused kernel trains five times slower than this on a CPU in bfloat16.
    return (query @ key.mT * query.shape[-1] ** -0.5 + bias.to(query.dtype)).softmax(-1) @ value


class TemporalBackend(ABC):
    """The attention between frames. `layer` is the calling module, which identifies its streaming state.

    It is a module and not a name because torch.compile would compile a block again for each distinct string.
    """

    @abstractmethod
    def compute_attention(self, layer: nn.Module, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        """Apply windowed attention with RoPE to tensors (B, heads, T, head width), within each segment."""


class BatchBackend(TemporalBackend):
    """Processes whole sequences, at a cost linear in their length.

    `segment` is (B, T). `causal` is one flag, or one per sequence, (B,). `window` is the attention radius in frames.
    """

    def __init__(self, segment: Tensor, causal: bool | Tensor, window: int, head_widths: set[int]) -> None:
        frame_count = segment.shape[1]
        frame_indices = torch.arange(frame_count, device=segment.device)
        self._rope_tables = {width: compute_rope_table(frame_indices, width) for width in head_widths}
        self._causal = causal
        self._frame_count = frame_count
        # Each block of queries attends to its own keys and to an overlap on both sides.
        is_dense = frame_count <= _MAX_DENSE_WINDOW_COUNT * window
        self._block_frames = frame_count if is_dense else window
        self._overlap_frames = 0 if is_dense else window
        self._padding_frames = -frame_count % self._block_frames
        self._bias = self._compute_bias(segment, window)

    def _compute_bias(self, segment: Tensor, window: int) -> Tensor:
        """Return the additive attention mask, (B, 1, blocks, queries, keys)."""
        device = segment.device
        overlap = self._overlap_frames
        key_count = self._block_frames + 2 * overlap
        padded_segment = pad(segment, (overlap, overlap + self._padding_frames), value=_PADDING_SEGMENT)
        key_segment = padded_segment.unfold(1, key_count, self._block_frames)
        query_segment = key_segment[..., overlap : overlap + self._block_frames]
        same_segment = query_segment[..., None] == key_segment[..., None, :]
        query_indices = torch.arange(self._block_frames, device=device)[:, None]
        key_offsets = torch.arange(key_count, device=device) - overlap - query_indices
        is_causal = torch.as_tensor(self._causal, device=device).reshape(-1, 1, 1, 1)
        in_window = (key_offsets >= -window) & (key_offsets <= torch.where(is_causal, 0, window))
        return torch.where(same_segment & in_window, 0.0, -torch.inf)[:, None]

    def compute_attention(self, layer: nn.Module, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        rope_table = self._rope_tables[query.shape[-1]]
        query = apply_rope(query, *rope_table)
        key = apply_rope(key, *rope_table)
        if not self._overlap_frames:
            return _compute_attention(query, key, value, self._bias[:, :, 0])
        query_blocks = pad(query, (0, 0, 0, self._padding_frames)).unflatten(2, (-1, self._block_frames))
        key_blocks = self._split_overlapping_blocks(key)
        value_blocks = self._split_overlapping_blocks(value)
        output_blocks = _compute_attention(query_blocks, key_blocks, value_blocks, self._bias)
        return output_blocks.flatten(2, 3)[:, :, : self._frame_count]

    def _split_overlapping_blocks(self, values: Tensor) -> Tensor:
        padded = pad(values, (0, 0, self._overlap_frames, self._overlap_frames + self._padding_frames))
        blocks = padded.unflatten(2, (-1, self._block_frames))
        return torch.cat([blocks[:, :, :-2], blocks[:, :, 1:-1], blocks[:, :, 2:]], 3)

    def sum_over_time(self, layer: nn.Module, name: str, values: Tensor) -> Tensor:
        """Sum `values` (B, T, N) over time: cumulatively if causal, else in total, which may have shape (B, 1, N).

        `name` distinguishes the sums of one layer.
        """
        if self._causal is False:
            return values.sum(1, keepdim=True)
        cumulative_sum = values.cumsum(1)
        if self._causal is True:
            return cumulative_sum
        return torch.where(self._causal[:, None, None], cumulative_sum, cumulative_sum[:, -1:])


class ChunkBackend(BatchBackend):
    """Processes one chunk of a longer sequence, and adds the frames in `sum_mask` (B, T) to the sums in `state`.

    The other frames are margins, which only serve the attention. `layer_names` gives each layer's prefix for its slots.
    """

    def __init__(
        self,
        segment: Tensor,
        causal: bool,
        window: int,
        head_widths: set[int],
        *,
        sum_mask: Tensor,
        state: StreamingState,
        layer_names: Mapping[nn.Module, str],
    ) -> None:
        super().__init__(segment, causal, window, head_widths)
        self._sum_weights = sum_mask.float()[:, None]
        self._state = state
        self._layer_names = layer_names

    def sum_over_time(self, layer: nn.Module, name: str, values: Tensor) -> Tensor:
        """Return the sum (B, 1, N) over this chunk and all earlier ones."""
        slot = f"{self._layer_names[layer]}.{name}"
        chunk_sum = (self._sum_weights @ values).double()  # a float32 total would lose precision in a long stream
        total = self._state.read_state(slot, chunk_sum) + chunk_sum
        self._state.write_state(slot, total)
        return total.float()


class StreamingBackend(TemporalBackend):
    """Processes frame `frame_index` (1,) of a stream, with the keys and values of earlier frames in ring buffers.

    `window_mask` (window + 1,) is true for the cached frames of the current segment; the current frame is last.
    `layer_names` gives each layer's prefix for its slots in `state`.
    """

    def __init__(
        self,
        state: StreamingState,
        window_mask: Tensor,
        frame_index: Tensor,
        head_width: int,
        layer_names: Mapping[nn.Module, str],
    ) -> None:
        self._state = state
        self._layer_names = layer_names
        cache_size = len(window_mask)
        self._ring_index = frame_index % cache_size
        window_indices = (torch.arange(cache_size) - 1 - self._ring_index) % cache_size
        self._bias = torch.where(window_mask[window_indices], 0.0, _MASKED_LOGIT)
        # As a matrix, RoPE is one operator in each layer.
        self._rope_matrix = apply_rope(torch.eye(head_width), *compute_rope_table(frame_index, head_width))

    def compute_attention(self, layer: nn.Module, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        keys = self._update_cache(f"{self._layer_names[layer]}.keys", key @ self._rope_matrix)
        values = self._update_cache(f"{self._layer_names[layer]}.values", value)
        return _compute_attention(query @ self._rope_matrix, keys, values, self._bias)

    def _update_cache(self, slot: str, entry: Tensor) -> Tensor:
        previous_cache = self._state.read_state(slot, entry.expand(-1, -1, len(self._bias), -1))
        cache = previous_cache.scatter(2, self._ring_index.expand_as(entry), entry)
        self._state.write_state(slot, cache)
        return cache
