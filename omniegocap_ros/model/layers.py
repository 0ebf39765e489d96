"""Pre-norm transformer blocks and attention pooling.

The names of submodules and parameters are state_dict keys, and checkpoints depend on their order.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm

from omniegocap_ros.model.temporal_attention import BatchBackend, TemporalBackend

# Pooling logits are bounded, so that the softmax over time can use a cumulative sum without overflow.
_MAX_POOLING_LOGIT = 12.0
_POOLING_TEMPERATURE = 4
_POOLING_QUERY_INIT_STD = 0.1
_IDENTITY_MODULATION = (0, 0, 1, 0, 0, 1)  # shift, scale and gate for the attention, then for the MLP


def make_mlp(input_width: int, hidden_width: int, output_width: int) -> nn.Sequential:
    """Return two linear layers with a GELU between them."""
    return nn.Sequential(nn.Linear(input_width, hidden_width), nn.GELU(), nn.Linear(hidden_width, output_width))


def zero_parameters(layer: nn.Linear) -> nn.Linear:
    """Set the weight and bias of `layer` to zero in place, and return it."""
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


def apply_layer_norm(tokens: Tensor) -> Tensor:
    """Normalise the last axis, with no learned scale or shift."""
    return layer_norm(tokens, tokens.shape[-1:])


class Attention(nn.Module):
    """Multi-head attention within a time window."""

    def __init__(self, width: int, head_count: int) -> None:
        super().__init__()
        self.head_count = head_count
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width, bias=False)
        self.out = nn.Linear(width, width)

    def forward(self, tokens: Tensor, source: Tensor, backend: TemporalBackend) -> Tensor:
        """Attend from `tokens` to `source`. Both are (B, T, width), as is the result."""
        query = self.query(tokens).unflatten(-1, (self.head_count, -1)).transpose(1, 2)
        key, value = self.key_value(source).unflatten(-1, (2 * self.head_count, -1)).transpose(1, 2).chunk(2, 1)
        return self.out(backend.compute_attention(self, query, key, value).transpose(1, 2).flatten(2))


class TransformerBlock(nn.Module):
    """Windowed self-attention, optional cross-attention and an MLP, with AdaLN-Zero if `condition_width` > 0."""

    def __init__(
        self,
        width: int,
        head_count: int,
        mlp_ratio: int,
        dropout: float,
        condition_width: int = 0,
        has_cross_attention: bool = False,
    ) -> None:
        super().__init__()
        self.attention = Attention(width, head_count)
        self.cross = Attention(width, head_count) if has_cross_attention else None
        self.mlp = make_mlp(width, mlp_ratio * width, width)
        self.dropout = nn.Dropout(dropout)
        modulation_width = len(_IDENTITY_MODULATION) * width
        self.modulation = zero_parameters(nn.Linear(condition_width, modulation_width)) if condition_width else None

    def forward(
        self, tokens: Tensor, backend: TemporalBackend, condition: Tensor | None = None, source: Tensor | None = None
    ) -> Tensor:
        """Transform `tokens` (B, T, width). `source` is the input of the cross-attention's keys and values."""
        modulation = _IDENTITY_MODULATION
        if self.modulation is not None:
            modulation = self.modulation(condition).chunk(len(_IDENTITY_MODULATION), -1)
        attention_shift, attention_scale, attention_gate, mlp_shift, mlp_scale, mlp_gate = modulation
        attention_input = apply_layer_norm(tokens) * (1 + attention_scale) + attention_shift
        tokens = tokens + attention_gate * self.dropout(self.attention(attention_input, attention_input, backend))
        if self.cross is not None:
            tokens = tokens + self.dropout(self.cross(apply_layer_norm(tokens), source, backend))
        mlp_input = apply_layer_norm(tokens) * (1 + mlp_scale) + mlp_shift
        return tokens + mlp_gate * self.dropout(self.mlp(mlp_input))


class AttentionPooling(nn.Module):
    """Pools a sequence into one vector: learned queries attend to every frame, then to each other."""

    def __init__(self, width: int, head_count: int, query_count: int, output_width: int) -> None:
        super().__init__()
        self.head_count = head_count
        # The product of a learned query and a key projection is a single linear map.
        self.logits = nn.Linear(width, query_count * head_count)
        self.value = nn.Linear(width, width)
        self.queries = nn.Parameter(_POOLING_QUERY_INIT_STD * torch.randn(query_count, width))
        # The input (query, key, value) and output projections of the self-attention between pooled tokens.
        self.mix = nn.Linear(width, 3 * width)
        self.mix_out = nn.Linear(width, width)
        self.out = make_mlp(query_count * width, 2 * width, output_width)

    def forward(self, tokens: Tensor, backend: BatchBackend) -> Tensor:
        """Pool `tokens` (B, T, width) to (B, T, output_width), or to (B, 1, output_width) if not causal."""
        pooled = self._pool_frames(apply_layer_norm(tokens), backend) + self.queries
        pooled = pooled + self._apply_self_attention(apply_layer_norm(pooled))
        return self.out(pooled.flatten(2))

    def _pool_frames(self, tokens: Tensor, backend: BatchBackend) -> Tensor:
        logits = _MAX_POOLING_LOGIT * torch.tanh(self.logits(tokens).float() / _POOLING_TEMPERATURE)
        weights = logits.exp().unflatten(-1, (-1, self.head_count, 1))
        weighted_values = weights * self.value(tokens).unflatten(-1, (1, self.head_count, -1))
        value_sum = backend.sum_over_time(self, "value_sum", weighted_values.flatten(2))
        weight_sum = backend.sum_over_time(self, "weight_sum", weights.flatten(2))
        means = value_sum.unflatten(2, weighted_values.shape[2:]) / weight_sum.unflatten(2, weights.shape[2:])
        return means.flatten(3)

    def _apply_self_attention(self, pooled: Tensor) -> Tensor:
        # With so few tokens, broadcasting is faster than matrix multiplication.
        query, key, value = self.mix(pooled).unflatten(-1, (3, self.head_count, -1)).unbind(-3)
        scores = (query[:, :, :, None] * key[:, :, None]).sum(-1, keepdim=True) * query.shape[-1] ** -0.5
        return self.mix_out((scores.softmax(3) * value[:, :, None]).sum(3).flatten(3))
