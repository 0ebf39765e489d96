"""Traces a live graph to ATen operators, and translates those to a program."""

import operator
from typing import Any

import numpy as np
import torch
from graph_decompositions import DECOMPOSITIONS
from graph_kernels import ELEMENTWISE_OPERATIONS, Kernel
from graph_program import Operand, ProgramBuilder, Value
from torch import Tensor, fx
from torch.fx.experimental.proxy_tensor import make_fx

from omniegocap_ros.reconstruction.graphs.definitions import GraphModule, NamedTensors
from omniegocap_ros.reconstruction.graphs.interface import NamedArrays
from omniegocap_ros.reconstruction.graphs.program_format import SCRATCH_BUFFER, STATE_BUFFER, WEIGHT_BUFFER, pack_weight

# These only select or rearrange elements, so torch applies them to an operand's indices.
_VIEW_OPERATORS = {
    "alias", "clone", "expand", "index", "index_select", "permute", "select", "slice", "split_with_sizes", "squeeze",
    "unfold", "unsqueeze", "view",
}  # fmt: skip


def lower_graph(module: GraphModule, example: NamedArrays, kernels: list[Kernel]) -> tuple[NamedArrays, dict[str, Any]]:
    """Return the arrays and the metadata of the program for inputs like `example`, and add its `kernels`."""
    inputs = {name: torch.tensor(values) for name, values in example.items()}
    outputs, slots = module(inputs, {})
    inputs = {name: values for name, values in inputs.items() if name not in outputs}
    weights = module.network.state_dict()
    traced = _trace_graph(module, weights, inputs, slots)
    placeholders = iter(traced.graph.find_nodes(op="placeholder"))
    weight_nodes, input_nodes, slot_nodes = (
        dict(zip(names, placeholders, strict=False)) for names in (weights, inputs, slots)
    )
    inputs = {name: values for name, values in inputs.items() if input_nodes[name].users}

    builder = ProgramBuilder(kernels)
    weight_operands = _allocate_weights(builder, traced.graph, weight_nodes)
    operands = {weight_nodes[name]: operand for name, operand in weight_operands.items()}
    bound_operands = {
        name: Operand(buffer, values.dtype, torch.arange(values.numel()).view(values.shape))
        for buffer, (name, values) in enumerate((inputs | outputs).items(), WEIGHT_BUFFER + 1)
    }
    operands |= {input_nodes[name]: bound_operands[name] for name in inputs}
    slot_operands = [builder.allocate_operand(values.shape, values.dtype, STATE_BUFFER) for values in slots.values()]
    operands |= dict(zip(slot_nodes.values(), slot_operands, strict=True))

    results = _lower_nodes(traced, operands, builder)
    for name, result in zip(outputs, results, strict=False):
        builder.add_copy(result, bound_operands[name])
    _write_slots(builder, slot_operands, results[len(outputs) :])
    metadata = {
        "weight_starts": {name: int(operand.indices.min()) for name, operand in weight_operands.items()},
        "weight_bytes": builder.byte_counts[WEIGHT_BUFFER],
        "inputs": _describe_layouts(inputs),
        "outputs": _describe_layouts(outputs),
        "state_bytes": builder.byte_counts[STATE_BUFFER],
        "scratch_bytes": builder.byte_counts[SCRATCH_BUFFER],
    }
    return builder.build_arrays(), metadata


def _trace_graph(
    module: GraphModule, weights: NamedTensors, inputs: NamedTensors, slots: NamedTensors
) -> fx.GraphModule:
    """Return a graph from all the tensors in order, to the outputs and then the next slots."""

    def run_module(*tensors: Tensor) -> list[Tensor]:
        values = iter(tensors)
        parameters = {f"network.{name}": next(values) for name in weights}
        arguments = ({name: next(values) for name in inputs}, {name: next(values) for name in slots})
        outputs, next_slots = torch.func.functional_call(module, parameters, arguments)
        return [*outputs.values(), *(next_slots[name] for name in slots)]

    tensors = [values.clone() for group in (weights, inputs, slots) for values in group.values()]
    traced = make_fx(run_module, decomposition_table=DECOMPOSITIONS)(*tensors)
    traced.graph.eliminate_dead_code()
    return traced


def _allocate_weights(builder: ProgramBuilder, graph: fx.Graph, nodes: dict[str, fx.Node]) -> dict[str, Operand]:
    """Allocate the used weights in the order of their first use, so that a step reads them sequentially."""
    names = {node: name for name, node in nodes.items()}
    used_nodes = dict.fromkeys(source for node in graph.nodes for source in node.all_input_nodes if source in names)
    operands = {}
    for node in used_nodes:
        shape = node.meta["val"].shape
        operand = builder.allocate_operand([shape.numel()], torch.float16, WEIGHT_BUFFER)
        packed_order = pack_weight(np.arange(shape.numel()).reshape(shape))
        operands[names[node]] = operand.with_indices(operand.indices[packed_order.argsort()].view(shape))
    return operands


def _lower_nodes(traced: fx.GraphModule, values: dict[fx.Node, Any], builder: ProgramBuilder) -> list[Value]:
    """Extend `values`, which has the placeholders, by each other node. Return the graph's results."""
    for node in traced.graph.nodes:
        if node.op == "get_attr":
            values[node] = operator.attrgetter(node.target)(traced)
        elif node.op == "call_function":
            arguments = fx.node.map_arg(node.args, values.__getitem__)
            is_constant = not any(isinstance(values[source], Operand) for source in node.all_input_nodes)
            if is_constant:  # or an item of a list of operands
                values[node] = node.target(*arguments, **node.kwargs)
            else:
                values[node] = _lower_operator(node, arguments, builder)
    return [values[node] for node in traced.graph.output_node().args[0]]


def _lower_operator(node: fx.Node, arguments: tuple, builder: ProgramBuilder) -> Value | list[Operand]:
    name = node.target.overloadpacket.__name__
    result = node.meta["val"]
    if name == "index" and isinstance(arguments[1][0], Operand):
        source, [index] = arguments
        return _lower_row_selection(builder, builder.to_operand(source, result.dtype), index)
    if name in _VIEW_OPERATORS:
        source, *parameters = arguments
        indices = node.target(source.indices.contiguous(), *parameters)
        return list(map(source.with_indices, indices)) if isinstance(indices, list) else source.with_indices(indices)
    if name == "full_like":
        return torch.full(result.shape, arguments[1], dtype=result.dtype)
    if name == "bmm":
        return builder.add_matmul(*(builder.to_operand(value, torch.float32) for value in arguments))
    if name == "cat":
        return _lower_concatenation(builder, builder.allocate_operand(result.shape, result.dtype), *arguments)
    if name == "gather":
        return builder.add_gather(*arguments)
    if name == "scatter":
        target, *parameters = arguments
        is_last_use_of_slot = (
            target.buffer == STATE_BUFFER and node.args[0].op == "placeholder" and len(node.args[0].users) == 1
        )
        return builder.add_scatter(target if is_last_use_of_slot else builder.copy_to_scratch(target), *parameters)
    if name in ELEMENTWISE_OPERATIONS and (name == "_to_copy" or not node.kwargs):
        return builder.add_elementwise(name, builder.allocate_operand(result.shape, result.dtype), arguments)
    raise NotImplementedError(f"{node.target} with kwargs={node.kwargs} needs a kernel or a decomposition.")


def _lower_row_selection(builder: ProgramBuilder, source: Operand, index: Operand) -> Operand:
    """Return `source[index]`."""
    rows = source.indices.reshape(len(source.indices), -1)
    row_index = index.with_indices(index.indices.reshape(-1, 1).expand(-1, rows.shape[1]))
    output = builder.add_gather(source.with_indices(rows), 0, row_index)
    return output.with_indices(output.indices.view(*index.indices.shape, *source.indices.shape[1:]))


def _lower_concatenation(builder: ProgramBuilder, output: Operand, parts: list[Value], axis: int = 0) -> Operand:
    operands = [builder.to_operand(part, output.dtype) for part in parts]
    sizes = [operand.indices.shape[axis] for operand in operands]
    for operand, indices in zip(operands, output.indices.split(sizes, axis), strict=True):
        builder.add_copy(operand, output.with_indices(indices))
    return output


def _write_slots(builder: ProgramBuilder, slots: list[Operand], next_values: list[Value]) -> None:
    """Overwrite the state. A value that is a view of it is copied first, unless it is its own slot."""
    pending_copies = []
    for slot, value in zip(slots, next_values, strict=True):
        if value is not slot:
            is_view = isinstance(value, Operand) and value.buffer == STATE_BUFFER
            pending_copies.append((builder.copy_to_scratch(value) if is_view else value, slot))
    for value, slot in pending_copies:
        builder.add_copy(value, slot)


def _describe_layouts(tensors: NamedTensors) -> dict[str, Any]:
    return {name: {"shape": list(values.shape), "dtype": values.numpy().dtype.name} for name, values in tensors.items()}
