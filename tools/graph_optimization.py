"""Reduces the operator count of an ONNX graph, which shortens its loading and its runs."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import onnx
import onnxscript.optimizer
import torch
from graph_rewrites import RULES, merge_reshapes
from onnxscript import ir, opset20
from onnxscript.rewriter import pattern

OPSET_VERSION = 20
_IR_VERSION = 9  # the newest that the lowest supported ONNX Runtime reads

# The cross product is `((a @ _CROSS_LEFT) * (b @ _CROSS_RIGHT)) @ _CROSS_SIGNS`.
_CROSS_LEFT = np.eye(3, dtype=np.float32)[:, [1, 2, 0, 2, 0, 1]]
_CROSS_RIGHT = np.eye(3, dtype=np.float32)[:, [2, 0, 1, 1, 2, 0]]
_CROSS_SIGNS = np.vstack([np.eye(3), -np.eye(3)]).astype(np.float32)


def _make_constant(values: np.ndarray) -> Any:
    return opset20.Constant(value=ir.tensor(np.ascontiguousarray(values)))


def _translate_cross(self, other, dim: int = -1):  # noqa: ANN001, ANN202
    left = opset20.MatMul(self, _make_constant(_CROSS_LEFT))
    right = opset20.MatMul(other, _make_constant(_CROSS_RIGHT))
    return opset20.MatMul(opset20.Mul(left, right), _make_constant(_CROSS_SIGNS))


def _translate_index(self, indices: Sequence[onnxscript.INT64 | None]):  # noqa: ANN001, ANN202
    [(axis, index)] = [(axis, index) for axis, index in enumerate(indices) if index is not None]
    return opset20.Gather(self, index, axis=axis)


# The exporter reads these functions' annotations. They support only the arguments that the graphs use.
TRANSLATIONS = {torch.ops.aten.linalg_cross.default: _translate_cross, torch.ops.aten.index.Tensor: _translate_index}


def optimize_graph(model: onnx.ModelProto, weight_names: Collection[str]) -> onnx.ModelProto:
    """Optimise `model`, and replace the data of the initializers in `weight_names` with external references."""
    weights = [tensor for tensor in model.graph.initializer if tensor.name in weight_names]
    input_count = len(model.graph.input)
    # The weights are graph inputs during optimisation, which excludes them from constant folding.
    for tensor in weights:
        model.graph.initializer.remove(tensor)
        model.graph.input.append(onnx.helper.make_tensor_value_info(tensor.name, tensor.data_type, tensor.dims))
    model = _rewrite_model(model)
    graph = model.graph
    used_names = {name for node in graph.node for name in node.input}
    used_inputs = [value for value in graph.input[:input_count] if value.name in used_names]
    del graph.input[:]
    graph.input.extend(used_inputs)
    for tensor in weights:
        if tensor.name in used_names:
            onnx.external_data_helper.set_external_data(tensor, "weights")
            tensor.ClearField("raw_data")
            graph.initializer.append(tensor)
    _remove_debug_metadata(model)
    model.ir_version = _IR_VERSION
    return model


def _rewrite_model(proto: onnx.ModelProto) -> onnx.ModelProto:
    model = onnxscript.optimizer.optimize(ir.from_proto(proto))
    pattern.RewriteRuleSet(RULES, commute=True).apply_to_model(model)
    merge_reshapes(model.graph)
    return ir.to_proto(onnxscript.optimizer.optimize(model))


def _remove_debug_metadata(model: onnx.ModelProto) -> None:
    """Remove inferred shapes, and stack traces, which contain local file paths."""
    graph = model.graph
    for message in (model, graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        message.ClearField("metadata_props")
    graph.ClearField("value_info")
