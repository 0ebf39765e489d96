"""A learned causal filter that smooths discontinuities and noise in the live targets of wrists and ankles.

The filter's state is the lag: its output minus its input. The next lag is a weighted sum of recent lags and
decelerations. The weights depend only on those vectors' lengths and mutual angles, so the filter is
rotation-equivariant.
"""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from omniegocap_ros.body.skeleton import BASE_SPREAD_M
from omniegocap_ros.model.features import Observations
from omniegocap_ros.model.layers import make_mlp
from omniegocap_ros.model.streaming_state import StreamingState
from omniegocap_ros.reconstruction.live.frame_delta import FrameDelta

# tools/fit_easing.py writes this file. It is used with any network weights.
FILTER_WEIGHTS_PATH = Path(__file__).with_name("target_filter.safetensors")
# For any filter weights, the lag is clamped to `bound = LAG_BOUND_DECAY * bound + norm(deceleration)`, per frame.
LAG_BOUND_DECAY = 0.75

_HISTORY_FRAMES = 3
_TERM_COUNT = 2 * _HISTORY_FRAMES  # the lag and its first two differences, then the recent decelerations
_CUE_FEATURE_COUNT = 7  # seen (3 frames), newly seen (2 frames), log spread, is ankle
_HIDDEN_WIDTH = 64
_DIFFERENCE_MATRIX = torch.tensor([[1.0, 0, 0], [1, -1, 0], [1, -2, 1]])
_IS_ANKLE = torch.tensor([[0.0], [0], [1], [1]])
_SQUARED_LENGTH_EPSILON_M2 = 1e-5
_LAG_EPSILON_M = 1e-6
# Normalisation of the MLP's input. The filter weights depend on these values.
_LOG_LENGTH_DIVISOR = 3
_LOG_LENGTH_BIAS = 2.5
_MAX_RELATIVE_SPREAD = 30  # in units of BASE_SPREAD_M


class TargetFilter(nn.Module):
    """Filters each of the four targets independently, with shared weights."""

    def __init__(self) -> None:
        super().__init__()
        input_width = _TERM_COUNT + _TERM_COUNT**2 + _CUE_FEATURE_COUNT
        self.mix = make_mlp(input_width, _HIDDEN_WIDTH, _TERM_COUNT)  # predicts the terms' gains; a state_dict key

    @classmethod
    def load_shipped(cls) -> "TargetFilter":
        """Return a frozen filter with the weights in FILTER_WEIGHTS_PATH."""
        target_filter = cls()
        target_filter.load_state_dict(load_file(FILTER_WEIGHTS_PATH))
        return target_filter.requires_grad_(False)

    def forward(self, state: StreamingState, targets: Tensor, current: Observations, delta: FrameDelta) -> Tensor:
        """Filter one frame of `targets`, (..., 4, 3) in metres relative to the head."""
        deceleration = _compute_deceleration(state, targets, delta)
        decelerations = _update_history(state, "target_filter.decelerations", deceleration, delta)
        seen_history = _update_history(state, "target_filter.seen", current.seen[..., None].float(), delta)[..., 0]
        deceleration_norm = deceleration.norm(dim=-1, keepdim=True)
        previous_bound = delta.same_segment * state.read_state("target_filter.lag_bound", deceleration_norm)
        lag_bound = LAG_BOUND_DECAY * previous_bound + deceleration_norm
        state.write_state("target_filter.lag_bound", lag_bound)

        previous_lags = delta.same_segment[..., None] * state.read_state("target_filter.lags", decelerations)
        terms = torch.cat([_DIFFERENCE_MATRIX @ previous_lags, decelerations], -2)
        gains = self.mix(_compute_gain_features(terms, seen_history, current))
        lag = (gains[..., None] * terms).sum(-2)
        lag = lag * (lag_bound / lag.norm(dim=-1, keepdim=True).clamp(min=_LAG_EPSILON_M)).clamp(max=1)
        state.write_state("target_filter.lags", torch.cat([lag[..., None, :], previous_lags[..., :-1, :]], -2))
        return targets + lag


def _compute_deceleration(state: StreamingState, targets: Tensor, delta: FrameDelta) -> Tensor:
    """Return the targets' negated world acceleration in metres per frame², or 0 in a segment's first two frames."""
    previous_targets = state.read_state("target_filter.targets", targets)
    previous_velocity = state.read_state("target_filter.velocity", targets)
    previous_same_segment = state.read_state("target_filter.same_segment", delta.same_segment)
    velocity = (targets - previous_targets + delta.head_displacement) * delta.same_segment
    state.write_state("target_filter.targets", targets)
    state.write_state("target_filter.velocity", velocity)
    state.write_state("target_filter.same_segment", delta.same_segment)
    return (previous_velocity - velocity) * previous_same_segment * delta.same_segment


def _update_history(state: StreamingState, name: str, value: Tensor, delta: FrameDelta) -> Tensor:
    """Prepend `value` (..., 4, N) to the slot `name`, and return its _HISTORY_FRAMES entries, (..., 4, 3, N)."""
    entry = value[..., None, :]
    previous_history = delta.same_segment[..., None] * state.read_state(name, torch.cat([entry] * _HISTORY_FRAMES, -2))
    history = torch.cat([entry, previous_history[..., :-1, :]], -2)
    state.write_state(name, history)
    return history


def _compute_gain_features(terms: Tensor, seen_history: Tensor, current: Observations) -> Tensor:
    """Return the MLP's rotation-invariant input, from `terms` (..., 4, 6, 3) and `seen_history` (..., 4, 3)."""
    squared_lengths = terms.square().sum(-1) + _SQUARED_LENGTH_EPSILON_M2
    log_lengths = squared_lengths.log() / _LOG_LENGTH_DIVISOR + _LOG_LENGTH_BIAS
    directions = terms * squared_lengths.rsqrt()[..., None]
    cosines = (directions @ directions.mT).flatten(-2)
    newly_seen = (seen_history[..., :-1] - seen_history[..., 1:]).relu()
    relative_spread = (current.spread + current.ray.norm(dim=-1)) / BASE_SPREAD_M
    log_spread = relative_spread.clamp(1, _MAX_RELATIVE_SPREAD).log()[..., None] * seen_history[..., :1]
    return torch.cat([log_lengths, cosines, seen_history, newly_seen, log_spread, _IS_ANKLE.expand_as(log_spread)], -1)
