"""Builds a live program: it allocates the tensors, selects the kernels, and computes their index tables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from graph_kernels import INSTRUCTION_WIDTH, PARAMETER_COUNT, Access, Kernel, select_compute_dtype
from torch import Tensor

from omniegocap_ros.reconstruction.graphs.program_format import (
    ALIGNMENT_BYTES,
    CONSTANT_BUFFER,
    PANEL_WIDTH,
    SCRATCH_BUFFER,
    STATE_BUFFER,
    WEIGHT_BUFFER,
)

_VECTOR_WIDTH = 8  # LLVM splits or merges vectors to fit the CPU's registers
_MIN_VECTORIZED_SIZE = 64  # elements; a smaller tensor does not repay the compilation of another kernel


@dataclass(frozen=True)
class Operand:
    """A tensor whose values are known only at run time."""

    buffer: int
    dtype: torch.dtype
    indices: Tensor  # int64, with the tensor's shape: the index of each element in the buffer

    def with_indices(self, indices: Tensor) -> "Operand":
        """Return a view of the same buffer."""
        return replace(self, indices=indices)


Value = Operand | Tensor | float  # a `Tensor` or a number is a constant


class ProgramBuilder:
    """Collects the instructions of one program. It appends to `kernels`, which all programs share."""

    def __init__(self, kernels: list[Kernel]) -> None:
        self.byte_counts = dict.fromkeys((CONSTANT_BUFFER, STATE_BUFFER, SCRATCH_BUFFER, WEIGHT_BUFFER), 0)
        self._kernels = kernels
        self._instructions: list[list[int]] = []
        self._index_tables: list[int] = []
        self._table_starts: dict[tuple[int, ...], int] = {}
        self._constants: dict[tuple[torch.dtype, bytes], Operand] = {}

    def build_arrays(self) -> dict[str, np.ndarray]:
        """Return the program's entries in the programs file."""
        constants = np.zeros(self.byte_counts[CONSTANT_BUFFER], np.uint8)
        for (dtype, data), operand in self._constants.items():
            constants[int(operand.indices[0]) * dtype.itemsize :][: len(data)] = np.frombuffer(data, np.uint8)
        return {
            "instructions": np.array(self._instructions, np.int32),
            "index_tables": np.array(self._index_tables, np.int32),
            "constants": constants,
        }

    def allocate_operand(self, shape: Sequence[int], dtype: torch.dtype, buffer: int = SCRATCH_BUFFER) -> Operand:
        """Return a new contiguous tensor."""
        size = math.prod(shape)
        alignment = ALIGNMENT_BYTES if size >= _MIN_VECTORIZED_SIZE else dtype.itemsize
        start_byte = alignment * math.ceil(self.byte_counts[buffer] / alignment)
        self.byte_counts[buffer] = start_byte + size * dtype.itemsize
        return Operand(buffer, dtype, start_byte // dtype.itemsize + torch.arange(size).view(tuple(shape)))

    def to_operand(self, value: Value, constant_dtype: torch.dtype) -> Operand:
        """Return `value`, which is stored as `constant_dtype` if it is a constant."""
        if isinstance(value, Operand):
            return value
        constant = torch.as_tensor(value, dtype=constant_dtype)
        key = (constant_dtype, constant.numpy().tobytes())
        if key not in self._constants:
            self._constants[key] = self.allocate_operand([constant.numel()], constant_dtype, CONSTANT_BUFFER)
        return self._constants[key].with_indices(self._constants[key].indices.view(constant.shape))

    def add_elementwise(self, operation: str, output: Operand, inputs: Sequence[Value]) -> Operand:
        """Write `operation` of the broadcast `inputs` to `output`, and return that."""
        dtype = select_compute_dtype([value.dtype for value in (output, *inputs) if isinstance(value, Operand)])
        operands = [output, *(self.to_operand(value, dtype) for value in inputs)]
        tables = [operand.indices.expand(output.indices.shape).flatten() for operand in operands]
        lane_counts = [_find_lane_count(table) for table in tables]
        is_float = all(operand.dtype in (torch.float16, torch.float32) for operand in operands)
        if is_float and all(lane_counts) and operation != "asinh":  # asinh has no vector form
            tables = [table[::_VECTOR_WIDTH] for table in tables]
        else:
            lane_counts = [1] * len(operands)
        self._add_instruction(operation, list(map(Operand.with_indices, operands, tables)), lane_counts)
        return output

    def add_copy(self, source: Value, output: Operand) -> Operand:
        """Copy `source` to `output`, and return that."""
        return self.add_elementwise("_to_copy", output, [source])

    def copy_to_scratch(self, source: Operand) -> Operand:
        """Return a contiguous copy of `source`."""
        return self.add_copy(source, self.allocate_operand(source.indices.shape, source.dtype))

    def add_matmul(self, left: Operand, right: Operand) -> Operand:
        """Return the product (B, M, N) of `left` (B, M, K) and `right` (B, K, N)."""
        left = self._make_strided(left, axis=2)
        batch_size, row_count, depth = left.indices.shape
        column_count = right.indices.shape[2]
        output = self.allocate_operand((batch_size, row_count, column_count), torch.float32)
        # A weight's last panel may be narrower, which gives it another stride.
        panel_stop = column_count - column_count % PANEL_WIDTH
        for start, stop in ((0, panel_stop), (panel_stop, column_count)):
            if start < stop:
                right_columns = self._make_strided(right.with_indices(right.indices[..., start:stop]), axis=1)
                self._add_columns(output.with_indices(output.indices[..., start:stop]), left, right_columns, depth)
        return output

    def _add_columns(self, output: Operand, left: Operand, right: Operand, depth: int) -> None:
        """Add a product with vectors along the columns, else along the depth, else with no vectors."""
        strides = [_find_stride(left.indices, 2), _find_stride(right.indices, 1)]
        column_count = output.indices.shape[2]
        widths = [width for width in (PANEL_WIDTH, _VECTOR_WIDTH) if width <= column_count]
        width = next((width for width in widths if _has_runs(right.indices[:, 0], width)), 1)
        stop = column_count - column_count % width
        lane_counts = [width, 1, width]
        parameters = [depth, *strides]
        if width == 1 and strides == [1, 1] and depth % _VECTOR_WIDTH == 0:
            term_count = PANEL_WIDTH if depth % PANEL_WIDTH == 0 else _VECTOR_WIDTH
            lane_counts = [1, term_count, term_count]
            parameters = [depth // term_count, term_count, term_count]
        tables = torch.broadcast_tensors(output.indices, left.indices[..., :1], right.indices[:, :1])
        # The rows vary fastest, so that a panel stays in the cache.
        tables = [table[..., :stop:width].mT for table in tables]
        operands = list(map(Operand.with_indices, (output, left, right), tables))
        self._add_instruction("matmul", operands, lane_counts, parameters)
        if stop < column_count:
            output, right = (operand.with_indices(operand.indices[..., stop:]) for operand in (output, right))
            self._add_columns(output, left, right, depth)

    def add_gather(self, source: Operand, axis: int, index: Operand) -> Operand:
        """Return `torch.gather(source, axis, index)`. The shapes must be equal on the other axes."""
        source = self._make_strided(source, axis)
        output = self.allocate_operand(index.indices.shape, source.dtype)
        origin, parameters = _split_axis(source, axis, index.indices.shape)
        self._add_instruction("gather", [output, origin, index], [1, 1, 1], parameters)
        return output

    def add_scatter(self, output: Operand, axis: int, index: Operand, source: Operand) -> Operand:
        """Apply `output.scatter_(axis, index, source)`, and return `output`, which must be contiguous."""
        origin, parameters = _split_axis(output, axis, index.indices.shape)
        self._add_instruction("scatter", [origin, source, index], [1, 1, 1], parameters)
        return output

    def _make_strided(self, operand: Operand, axis: int) -> Operand:
        return self.copy_to_scratch(operand) if _find_stride(operand.indices, axis) is None else operand

    def _add_instruction(
        self, operation: str, operands: list[Operand], lane_counts: list[int], parameters: Sequence[int] = ()
    ) -> None:
        iteration_count = operands[0].indices.numel()
        if not iteration_count:
            return
        kernel = Kernel(operation, tuple(map(Access, (operand.dtype for operand in operands), lane_counts)))
        if kernel not in self._kernels:
            self._kernels.append(kernel)
        fields = [self._kernels.index(kernel), iteration_count, *parameters, *[0] * (PARAMETER_COUNT - len(parameters))]
        for operand in operands:
            offset = int(operand.indices.min())
            fields += [operand.buffer, self._add_index_table(operand.indices.flatten() - offset), offset]
        self._instructions.append(fields + [0] * (INSTRUCTION_WIDTH - len(fields)))

    def _add_index_table(self, indices: Tensor) -> int:
        table = tuple(indices.tolist())
        if table not in self._table_starts:
            self._table_starts[table] = len(self._index_tables)
            self._index_tables += table
        return self._table_starts[table]


def _find_stride(indices: Tensor, axis: int) -> int | None:
    """Return the difference between neighbours on `axis`, or None if it varies."""
    differences = indices.diff(dim=axis).unique().tolist() or [0]
    return differences[0] if len(differences) == 1 else None


def _has_runs(indices: Tensor, length: int) -> bool:
    """Return whether each complete group of `length` indices on the last axis is consecutive."""
    return _find_stride(indices.unfold(-1, length, length), -1) == 1


def _find_lane_count(table: Tensor) -> int | None:
    """Return the `Access.lane_count` with which a vector kernel can read `table`, or None if it cannot."""
    if len(table) < _MIN_VECTORIZED_SIZE or len(table) % _VECTOR_WIDTH:
        return None
    return {0: 1, 1: _VECTOR_WIDTH}.get(_find_stride(table.view(-1, _VECTOR_WIDTH), 1))


def _split_axis(operand: Operand, axis: int, shape: Sequence[int]) -> tuple[Operand, list[int]]:
    """Return the operand at index 0 of `axis`, broadcast to `shape`, and that axis's size and stride."""
    origin = operand.with_indices(operand.indices.narrow(axis, 0, 1).expand(shape))
    return origin, [operand.indices.shape[axis], _find_stride(operand.indices, axis)]
