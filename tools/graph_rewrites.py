"""Rewrite rules that compute the same values with fewer or faster operators."""

from typing import Any

import numpy as np
from onnxscript import ir
from onnxscript.rewriter import pattern

_NORMALIZE_EPSILON = np.float32(1e-12)  # of torch's `normalize`


def get_static_shape(value: ir.Value) -> list[int] | None:
    """Return the shape of `value`, or None if it is unknown or dynamic."""
    return list(value.shape) if value.shape is not None and value.shape.is_static() else None


def _get_constant(value: ir.Value) -> Any:
    tensor = ir.convenience.get_const_tensor(value)
    return None if tensor is None else tensor.numpy().tolist()


def _is_last_axis(axes: ir.Value, x: ir.Value) -> bool:
    return _get_constant(axes) in ([-1], [x.shape.rank() - 1])


class Normalize(pattern.RewriteRuleClassBase):
    """The four operators of torch's `normalize` are one."""

    def pattern(self, op: Any, x: Any, axes: Any, epsilon: Any, shape: Any) -> Any:
        return op.Div(x, op.Expand(op.Clip(op.ReduceL2(x, axes), epsilon), shape))

    def check(self, _: Any, x: Any, axes: Any, epsilon: Any, **__: Any) -> bool:
        return _is_last_axis(axes, x) and _get_constant(epsilon) == _NORMALIZE_EPSILON

    def rewrite(self, op: Any, x: Any, **_: Any) -> Any:
        return op.LpNormalization(x, axis=-1, p=2)


class SumOfSquares(pattern.RewriteRuleClassBase):
    """`dot(x, x)` is one operator."""

    def pattern(self, op: Any, x: Any, axes: Any) -> Any:
        return op.ReduceSum(op.Mul(x, x), axes, keepdims=1)

    def rewrite(self, op: Any, x: Any, axes: Any) -> Any:
        return op.ReduceSumSquare(x, axes, keepdims=1)


class Division(pattern.RewriteRuleClassBase):
    """A product with a reciprocal is a division."""

    def pattern(self, op: Any, x: Any, y: Any) -> Any:
        return op.Mul(op.Reciprocal(x), y)

    def rewrite(self, op: Any, x: Any, y: Any) -> Any:
        return op.Div(y, x)


class ModulatedLayerNorm(pattern.RewriteRuleClassBase):
    """A scale and a shift that all frames share are the layer norm's own."""

    def pattern(self, op: Any, norm: Any, scale: Any, shift: Any) -> Any:
        return op.Add(op.Mul(norm, scale), shift)

    def check(self, _: Any, norm: Any, scale: Any, shift: Any) -> bool:
        is_norm = norm.producer() is not None and norm.producer().op_type == "LayerNormalization"
        shapes = [get_static_shape(scale), get_static_shape(shift)]
        return is_norm and all(shape and shape[:-1] == [1, 1] for shape in shapes)

    def rewrite(self, op: Any, norm: Any, scale: Any, shift: Any) -> Any:
        node = norm.producer()  # it has no scale or shift of its own; see `apply_layer_norm`
        return op.LayerNormalization(node.inputs[0], scale, shift, epsilon=node.attributes["epsilon"].value)


class RotaryEmbedding(pattern.RewriteRuleClassBase):
    """The eight operators of `apply_rope` are one of ONNX Runtime's own."""

    def pattern(self, op: Any, vectors: Any, cos: Any, sin: Any) -> Any:
        real, imaginary = op.Split(vectors, axis=3, num_outputs=2, _outputs=2)
        rotated_real = op.Sub(op.Mul(real, cos), op.Mul(imaginary, sin))
        return op.Concat(rotated_real, op.Add(op.Mul(real, sin), op.Mul(imaginary, cos)), axis=-1)

    def check(self, _: Any, vectors: Any, cos: Any, **__: Any) -> bool:
        return vectors.shape.rank() == 4 and cos.shape.rank() == 2

    def rewrite(self, op: Any, vectors: Any, cos: Any, sin: Any) -> Any:
        first_position = op.Constant(value_ints=[0])
        return op.RotaryEmbedding(vectors, first_position, cos, sin, _domain="com.microsoft")


RULES = [rule.rule() for rule in (Normalize, SumOfSquares, Division, ModulatedLayerNorm, RotaryEmbedding)]


def merge_reshapes(graph: ir.Graph) -> None:
    """Replace each operator that only changes a static shape by a `Reshape` of the first value of its chain."""
    for node in graph:
        if not _is_reshape(node):
            continue
        source = node.inputs[0]
        if source.producer() and source.producer().op_type == "Reshape":
            source = source.producer().inputs[0]
        shape = ir.node("Constant", [], {"value": ir.tensor(np.array(get_static_shape(node.outputs[0]), np.int64))})
        graph.insert_before(node, shape)
        node.op_type = "Reshape"
        node.attributes.clear()
        node.resize_inputs(2)
        node.replace_input_with(0, source)
        node.replace_input_with(1, shape.outputs[0])


def _is_reshape(node: ir.Node) -> bool:
    if node.op_type not in ("Reshape", "Squeeze", "Unsqueeze", "Transpose", "Gather"):
        return False
    input_shape = get_static_shape(node.inputs[0])
    if input_shape is None or get_static_shape(node.outputs[0]) is None:
        return False
    if node.op_type == "Transpose":
        axes = [axis for axis in node.attributes["perm"].value if input_shape[axis] > 1]
        return axes == sorted(axes)
    if node.op_type == "Gather":
        return input_shape[node.attributes.get_int("axis", 0)] == 1 and get_static_shape(node.inputs[1]) == []
    return True
