"""Defines the ATen operators that have no kernel in terms of those that have one. Each reduces only one axis."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor

aten = torch.ops.aten


def _sum_axis(x: Tensor, axes: list[int], keepdim: bool = False) -> Tensor:
    if not axes:
        return x.flatten().sum(0)
    [axis] = axes
    terms = x.movedim(axis, -1).float()
    total = (terms @ torch.ones(terms.shape[-1], 1)).movedim(-1, axis)
    total = total if x.is_floating_point() else total.long()
    return total if keepdim else total.squeeze(axis)


def _reduce_axis(
    combine: Callable[[Tensor, Tensor], Tensor], x: Tensor, axes: list[int], keepdim: bool = False
) -> Tensor:
    """Combine the two halves until one element is left. The halves overlap if the size is odd."""
    [axis] = axes
    while (size := x.shape[axis]) > 1:
        half_size = (size + 1) // 2
        x = combine(x.narrow(axis, 0, half_size), x.narrow(axis, size - half_size, half_size))
    return x if keepdim else x.squeeze(axis)


def _find_max_and_index(x: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    x = x.movedim(axis, -1)
    maximum = x.amax(-1, keepdim=True)
    size = x.shape[-1]
    return maximum[..., 0], torch.where(x == maximum, torch.arange(size), size - 1).amin(-1)


def _compute_softmax(x: Tensor, axis: int, _: bool) -> Tensor:
    weights = (x - x.amax(axis, keepdim=True)).exp()
    return weights / weights.sum(axis, keepdim=True)


def _normalize_layer(x: Tensor, shape: list[int], weight: None, bias: None, epsilon: float) -> tuple[Tensor, ...]:
    [size] = shape
    if weight is not None or bias is not None:
        raise NotImplementedError("The weight and the bias of a layer norm must be None.")
    mean = x.sum(-1, keepdim=True) / size
    centered = x - mean
    inverse_deviation = (centered.square().sum(-1, keepdim=True) / size + epsilon).rsqrt()
    return centered * inverse_deviation, mean, inverse_deviation


def _clamp_values(x: Tensor, low: float | None = None, high: float | None = None) -> Tensor:
    if low is not None:
        x = x.maximum(torch.tensor(low, dtype=x.dtype))
    return x if high is None else x.minimum(torch.tensor(high, dtype=x.dtype))


def _raise_to_power(x: Tensor, exponent: float) -> Tensor:
    if exponent == 2:
        return x * x
    return x.sqrt() if exponent == 0.5 else NotImplemented


def _invert_values(x: Tensor) -> Tensor:
    return torch.ones(()) / x


DECOMPOSITIONS = torch.export.default_decompositions().materialize() | {
    aten.addmm.default: lambda bias, left, right: left @ right + bias,
    aten.mm.default: lambda left, right: left[None].bmm(right[None])[0],
    aten.sum.dim_IntList: _sum_axis,
    aten.amax.default: partial(_reduce_axis, torch.maximum),
    aten.amin.default: partial(_reduce_axis, torch.minimum),
    aten.max.dim: _find_max_and_index,
    aten._softmax.default: _compute_softmax,
    aten.native_layer_norm.default: _normalize_layer,
    aten.clamp.default: _clamp_values,
    aten.relu.default: lambda x: x.clamp(min=0),
    aten.pow.Tensor_Scalar: _raise_to_power,
    aten.lerp.Tensor: lambda start, end, weight: start + weight * (end - start),
    aten.abs.default: lambda x: x.maximum(-x),
    aten.neg.default: lambda x: x * -1,
    aten.reciprocal.default: _invert_values,
    aten.rsqrt.default: lambda x: _invert_values(x.sqrt()),
    aten.sigmoid.default: lambda x: _invert_values(1 + (-x).exp()),
    aten.lt.Scalar: lambda x, bound: torch.tensor(bound) > x,
    aten.bitwise_and.Tensor: lambda left, right: left * right if left.dtype == torch.bool else NotImplemented,
    aten.remainder.Scalar: lambda x, divisor: (x - divisor * (x.double() / divisor).floor()).to(x.dtype),
    aten.constant_pad_nd.default: lambda x, padding, _=0: NotImplemented if any(padding) else x.clone(),
}
