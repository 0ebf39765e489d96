import torch
from hypothesis import given
from hypothesis import strategies as st

from omniegocap_ros.model.temporal_attention import BatchBackend, apply_rope, compute_rope_table

WINDOW_FRAMES = 4
HEAD_WIDTH = 8


@given(st.integers(30, 90), st.integers(1, 29), st.booleans())
def test_windowed_attention_matches_dense_masked_attention(frame_count, segment_break_index, causal):
    generator = torch.Generator().manual_seed(frame_count)
    query, key, value = torch.randn(3, 1, 2, frame_count, HEAD_WIDTH, generator=generator)
    frame_indices = torch.arange(frame_count)
    segment = (frame_indices >= segment_break_index).long()[None]
    key_offsets = frame_indices - frame_indices[:, None]
    max_key_offset = 0 if causal else WINDOW_FRAMES
    mask = (segment == segment.T) & (key_offsets >= -WINDOW_FRAMES) & (key_offsets <= max_key_offset)
    rope_table = compute_rope_table(frame_indices, HEAD_WIDTH)
    expected = torch.nn.functional.scaled_dot_product_attention(
        apply_rope(query, *rope_table), apply_rope(key, *rope_table), value, mask
    )
    backend = BatchBackend(segment, causal, WINDOW_FRAMES, {HEAD_WIDTH})
    assert torch.allclose(backend.compute_attention(torch.nn.Identity(), query, key, value), expected, atol=1e-5)
