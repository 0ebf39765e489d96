import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from omniegocap_ros.body.skeleton import BASE_SPREAD_M
from omniegocap_ros.model.features import Observations
from omniegocap_ros.model.streaming_state import StreamingState
from omniegocap_ros.reconstruction.live.frame_delta import FrameDelta
from omniegocap_ros.reconstruction.live.target_filter import TargetFilter


@torch.no_grad()
def compute_lags(target_filter, targets, seen, segment_starts=(0,)):
    """Return the distance (T, 4) from the filter's output to its input `targets` (T, 4, 3), for a stationary head."""
    observations = Observations(**dict.fromkeys(Observations._fields))
    observations = observations._replace(spread=torch.full((4,), BASE_SPREAD_M), ray=torch.zeros(4, 3))
    slots = {}
    outputs = []
    for index, frame_targets in enumerate(targets):
        state = StreamingState(slots)
        same_segment = torch.zeros(1, 1) if index in segment_starts else torch.ones(1, 1)
        delta = FrameDelta(same_segment=same_segment, head_displacement=torch.zeros(1, 3))
        outputs.append(target_filter(state, frame_targets, observations._replace(seen=seen[index]), delta))
        slots = state.next_slots
    return (torch.stack(outputs) - targets).norm(dim=-1)


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_lag_vanishes_at_constant_velocity_for_any_weights(seed):
    torch.manual_seed(seed)
    unstable_filter = TargetFilter().requires_grad_(False)
    unstable_filter.mix[-1].weight *= 30
    targets = torch.cat([torch.randn(10, 4, 3), torch.arange(35.0)[:, None, None] * 0.05 * torch.randn(4, 3)])
    lags = compute_lags(unstable_filter, targets, torch.rand(45, 4) < 0.5)
    assert lags[:12].max() > 0.1
    assert lags[-1].max() < 0.002


def test_segment_start_resets_the_filter():
    targets = torch.cat([torch.randn(8, 4, 3, generator=torch.Generator().manual_seed(0)), torch.ones(8, 4, 3)])
    seen = torch.ones(16, 4, dtype=torch.bool)
    assert compute_lags(TargetFilter.load_shipped(), targets, seen, segment_starts=(0, 8))[8:].max() == 0


@pytest.mark.parametrize("seen_before_step", [False, True])
@pytest.mark.parametrize("seen_after_step", [False, True])
def test_step_response_is_bounded_and_settles_for_seen_cues(seen_before_step, seen_after_step):
    step_sizes = torch.tensor([0.05, 1.5, 0.05, 1.5])
    is_after_step = (torch.arange(40) >= 10)[:, None].expand(-1, 4)
    seen = torch.where(is_after_step, seen_after_step, seen_before_step)
    targets = torch.where(is_after_step, step_sizes, 0)[..., None] * torch.tensor([0.6, 0, 0.8])
    relative_lags = compute_lags(TargetFilter.load_shipped(), targets, seen) / step_sizes
    assert relative_lags.max() <= 1
    if seen_after_step:
        assert relative_lags[16:].max() < 0.05
