"""The kernels of the live programs, as LLVM IR that is independent of the CPU.

A kernel is a loop over its instruction's index tables. Each iteration finds one address in each operand, of which the
first is the output, and processes one element or one vector there.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import torch
from llvmlite import ir

from omniegocap_ros.reconstruction.graphs.program_format import ALIGNMENT_BYTES, ENTRY_POINT, PANEL_WIDTH

# An instruction is a row of int32: the kernel's index, the iteration count, the parameters, then the operands.
PARAMETER_COUNT = 3
MAX_OPERAND_COUNT = 4
_HEADER_WIDTH = 2 + PARAMETER_COUNT
_OPERAND_WIDTH = 3  # the buffer's index, the start of the index table, and an offset that is added to its entries
INSTRUCTION_WIDTH = _HEADER_WIDTH + MAX_OPERAND_COUNT * _OPERAND_WIDTH

_INT32 = ir.IntType(32)
_INT64 = ir.IntType(64)
_FLOAT = ir.FloatType()
_POINTER = ir.PointerType()
_TYPE_BY_DTYPE = {
    torch.bool: ir.IntType(8),
    torch.int64: _INT64,
    torch.float16: ir.HalfType(),
    torch.float32: _FLOAT,
    torch.float64: ir.DoubleType(),
}
_KERNEL_TYPE = ir.FunctionType(ir.VoidType(), [_POINTER] * 3)  # instruction, buffer addresses, index tables
_PREFETCH_DISTANCE_BYTES = 8192

# erfc(x) is this polynomial to the power of -16, within 3e-7 for x >= 0 (Abramowitz and Stegun, formula 7.1.28).
_ERFC_COEFFICIENTS = (1, 0.0705230784, 0.0422820123, 0.0092705272, 0.0001520143, 0.0002765672, 0.0000430638)


class Access(NamedTuple):
    """How a kernel reads or writes one operand."""

    dtype: torch.dtype
    lane_count: int = 1  # consecutive elements; a single one is broadcast to a wider kernel's lanes


@dataclass(frozen=True)
class Kernel:
    """An operation, specialised for its operands."""

    operation: str  # a key of ELEMENTWISE_OPERATIONS or _INDEXED_OPERATIONS
    accesses: tuple[Access, ...]

    def format_name(self) -> str:
        """Return the name of the LLVM function."""
        suffixes = [f"{str(dtype).removeprefix('torch.')}x{lane_count}" for dtype, lane_count in self.accesses]
        return ".".join([self.operation, *suffixes])


def select_compute_dtype(dtypes: Sequence[torch.dtype]) -> torch.dtype:
    """Return the type of a kernel's arithmetic. Integers use float64, in which they are exact up to 2**53."""
    return torch.float64 if {torch.float64, torch.int64}.intersection(dtypes) else torch.float32


class KernelBuilder(ir.IRBuilder):
    """Builds one function, whose values all have the type `value_type`."""

    def __init__(self, function: ir.Function, dtype: torch.dtype = torch.float32, lane_count: int = 1) -> None:
        super().__init__(function.append_basic_block())
        function.attributes.add("nounwind")
        self.dtype = dtype
        self.lane_count = lane_count
        self.value_type = _get_type(dtype, lane_count)

    def make_constant(self, value: float) -> ir.Constant:
        """Return `value` in each lane."""
        return ir.Constant(self.value_type, [float(value)] * self.lane_count if self.lane_count > 1 else float(value))

    def call_function(self, name: str, *arguments: ir.Value, return_type: ir.Type | None = None) -> ir.Value:
        """Call an external function, which by default returns the type of its first argument."""
        function_type = ir.FunctionType(return_type or arguments[0].type, [argument.type for argument in arguments])
        return self.call(self.module.globals.get(name) or ir.Function(self.module, function_type, name), arguments)

    def call_intrinsic(self, *arguments: ir.Value, name: str) -> ir.Value:
        """Call the overload for `value_type` of an LLVM intrinsic."""
        prefix = f"v{self.lane_count}" if self.lane_count > 1 else ""
        return self.call_function(f"llvm.{name}.{prefix}f{8 * self.dtype.itemsize}", *arguments)

    def offset_pointer(self, pointer: ir.Value, element_type: ir.Type, index: ir.Value) -> ir.Value:
        """Return the address of element `index`."""
        return self.gep(pointer, [index], source_etype=element_type)

    def load_element(self, pointer: ir.Value, element_type: ir.Type, index: ir.Value) -> ir.Value:
        """Return element `index`."""
        return self.load(self.offset_pointer(pointer, element_type, index), typ=element_type)

    def load_value(self, pointer: ir.Value, access: Access) -> ir.Value:
        """Load an operand, and convert it to `value_type`."""
        value = self.load(pointer, typ=_get_type(*access), align=access.dtype.itemsize)
        value = self._convert_value(value, access.dtype, Access(self.dtype, access.lane_count))
        if access.lane_count == self.lane_count:
            return value
        vector = self.insert_element(self.value_type(ir.Undefined), value, _INT32(0))
        return self.shuffle_vector(vector, vector, ir.VectorType(_INT32, self.lane_count)(None))

    def store_value(self, value: ir.Value, pointer: ir.Value, access: Access) -> None:
        """Convert a result to the output's type, and store it."""
        self.store(self._convert_value(value, self.dtype, access), pointer, align=access.dtype.itemsize)

    def _convert_value(self, value: ir.Value, dtype: torch.dtype, target: Access) -> ir.Value:
        if dtype == target.dtype:
            return value
        if not dtype.is_floating_point:
            return self.sitofp(value, _get_type(*target))
        if not target.dtype.is_floating_point:
            return self.fptosi(value, _get_type(*target))
        return (self.fpext if dtype.itemsize < target.dtype.itemsize else self.fptrunc)(value, _get_type(*target))

    def build_loop(self, count: ir.Value, build_body: Callable[..., Sequence[ir.Value]], *initial: ir.Value) -> list:
        """Run `variables = build_body(index, *variables)` `count` times, at least once, and return the variables."""
        entry_block = self.block
        loop_block = self.append_basic_block()
        self.branch(loop_block)
        self.position_at_end(loop_block)
        initial_values = [count.type(0), *initial]
        index, *variables = phis = [self.phi(value.type) for value in initial_values]
        results = build_body(index, *variables)
        next_index = self.add(index, count.type(1))
        for phi, initial_value, next_value in zip(phis, initial_values, [next_index, *results], strict=True):
            phi.add_incoming(initial_value, entry_block)
            phi.add_incoming(next_value, self.block)
        exit_block = self.append_basic_block()
        self.cbranch(self.icmp_signed("<", next_index, count), loop_block, exit_block)
        self.position_at_end(exit_block)
        return list(results)


def _get_type(dtype: torch.dtype, lane_count: int = 1) -> ir.Type:
    return _TYPE_BY_DTYPE[dtype] if lane_count == 1 else ir.VectorType(_TYPE_BY_DTYPE[dtype], lane_count)


def _build_comparison(builder: KernelBuilder, left: ir.Value, right: ir.Value, operator: str) -> ir.Value:
    return builder.uitofp(builder.fcmp_ordered(operator, left, right), builder.value_type)


def _build_where(builder: KernelBuilder, condition: ir.Value, if_true: ir.Value, if_false: ir.Value) -> ir.Value:
    return builder.select(builder.fcmp_ordered("!=", condition, builder.make_constant(0)), if_true, if_false)


def _build_gelu(builder: KernelBuilder, x: ir.Value) -> ir.Value:
    """GELU is `(x + |x| - |x| * erfc(|x| / √2)) / 2`. The C library's erf would take a fifth of the live step."""
    magnitude = builder.call_intrinsic(x, name="fabs")
    coefficients = [
        builder.make_constant(value / math.sqrt(2**power)) for power, value in enumerate(_ERFC_COEFFICIENTS)
    ]
    inverse_erfc = coefficients.pop()
    for coefficient in reversed(coefficients):
        inverse_erfc = builder.call_intrinsic(inverse_erfc, magnitude, coefficient, name="fmuladd")
    for _ in range(4):
        inverse_erfc = builder.fmul(inverse_erfc, inverse_erfc)
    difference = builder.fsub(builder.fadd(x, magnitude), builder.fdiv(magnitude, inverse_erfc))
    return builder.fmul(difference, builder.make_constant(0.5))


_INTRINSIC_NAMES = ("acos", "atan2", "cos", "exp", "floor", "log", "maximum", "minimum", "pow", "sin", "sqrt", "tanh")
# By the name of the ATen operator. Each takes the builder, then one value for each input.
ELEMENTWISE_OPERATIONS: dict[str, Callable[..., ir.Value]] = {
    "_to_copy": lambda _, value: value,
    "add": KernelBuilder.fadd,
    "sub": KernelBuilder.fsub,
    "mul": KernelBuilder.fmul,
    "div": KernelBuilder.fdiv,
    "fmod": KernelBuilder.frem,
    "eq": partial(_build_comparison, operator="=="),
    "ge": partial(_build_comparison, operator=">="),
    "gt": partial(_build_comparison, operator=">"),
    "where": _build_where,
    "gelu": _build_gelu,
    "asinh": lambda builder, value: builder.call_function({4: "asinhf", 8: "asinh"}[builder.dtype.itemsize], value),
    **{name: partial(KernelBuilder.call_intrinsic, name=name) for name in _INTRINSIC_NAMES},
}


def _build_prefetch(builder: KernelBuilder, panel_row: ir.Value) -> None:
    """Request the cache lines of a later row of weights. A prefetch beyond the buffer has no effect."""
    is_write, locality, is_data = _INT32(0), _INT32(3), _INT32(1)
    for line_offset in range(0, PANEL_WIDTH * torch.float16.itemsize, ALIGNMENT_BYTES):
        address = builder.offset_pointer(panel_row, ir.IntType(8), _INT32(_PREFETCH_DISTANCE_BYTES + line_offset))
        builder.call_function("llvm.prefetch.p0", address, is_write, locality, is_data, return_type=ir.VoidType())


def _build_matmul(builder: KernelBuilder, kernel: Kernel, pointers: list[ir.Value], parameters: list[ir.Value]) -> None:
    """Sum products of the two inputs. The lanes are consecutive outputs, or terms if the output has one lane."""
    step_count, *strides = parameters

    def add_product(step: ir.Value, total: ir.Value) -> list[ir.Value]:
        factors = []
        for pointer, access, stride in zip(pointers[1:], kernel.accesses[1:], strides, strict=True):
            address = builder.offset_pointer(pointer, _get_type(access.dtype), builder.mul(step, stride))
            factors.append(builder.load_value(address, access))
        if kernel.accesses[2] == Access(torch.float16, PANEL_WIDTH):
            _build_prefetch(builder, address)
        return [builder.call_intrinsic(*factors, total, name="fmuladd")]

    [total] = builder.build_loop(step_count, add_product, builder.make_constant(0))
    if kernel.accesses[0].lane_count < builder.lane_count:
        total = builder.call_function(f"llvm.vector.reduce.fadd.v{builder.lane_count}f32", _FLOAT(-0.0), total)
        total.fastmath.add("reassoc")
    builder.store_value(total, pointers[0], kernel.accesses[0])


def _build_indexed_copy(
    builder: KernelBuilder, kernel: Kernel, pointers: list[ir.Value], parameters: list[ir.Value], indexed_operand: int
) -> None:
    """Copy the first input, with one address moved by the second input, which is clamped so that it is in bounds."""
    size, stride, _ = parameters
    index = builder.call_function("llvm.umin.i64", builder.load(pointers[2], typ=_INT64), builder.sub(size, _INT64(1)))
    element_type = _get_type(kernel.accesses[indexed_operand].dtype)
    pointers[indexed_operand] = builder.offset_pointer(
        pointers[indexed_operand], element_type, builder.mul(index, stride)
    )
    builder.store(builder.load(pointers[1], typ=element_type), pointers[0])


_INDEXED_OPERATIONS = {
    "matmul": _build_matmul,
    "gather": partial(_build_indexed_copy, indexed_operand=1),
    "scatter": partial(_build_indexed_copy, indexed_operand=0),
}


def _build_kernel(module: ir.Module, kernel: Kernel) -> ir.Function:
    function = ir.Function(module, _KERNEL_TYPE, kernel.format_name())
    function.linkage = "internal"
    dtypes, lane_counts = zip(*kernel.accesses, strict=True)
    builder = KernelBuilder(function, select_compute_dtype(dtypes), max(lane_counts))
    instruction, buffer_addresses, index_tables = function.args

    def load_field(field_index: int) -> ir.Value:
        return builder.sext(builder.load_element(instruction, _INT32, _INT32(field_index)), _INT64)

    parameters = [load_field(2 + index) for index in range(PARAMETER_COUNT) if kernel.operation in _INDEXED_OPERATIONS]
    operands = []
    for index, dtype in enumerate(dtypes):
        buffer_index, table_start, offset = (
            load_field(_HEADER_WIDTH + _OPERAND_WIDTH * index + field_index) for field_index in range(_OPERAND_WIDTH)
        )
        buffer = builder.load_element(buffer_addresses, _POINTER, buffer_index)
        base = builder.offset_pointer(buffer, _get_type(dtype), offset)
        operands.append((base, _get_type(dtype), builder.offset_pointer(index_tables, _INT32, table_start)))

    def build_iteration(iteration: ir.Value) -> list[ir.Value]:
        pointers = [
            builder.offset_pointer(base, element_type, builder.load_element(table, _INT32, iteration))
            for base, element_type, table in operands
        ]
        if kernel.operation in _INDEXED_OPERATIONS:
            _INDEXED_OPERATIONS[kernel.operation](builder, kernel, pointers, parameters)
        else:
            inputs = map(builder.load_value, pointers[1:], kernel.accesses[1:])
            result = ELEMENTWISE_OPERATIONS[kernel.operation](builder, *inputs)
            builder.store_value(result, pointers[0], kernel.accesses[0])
        return []

    builder.build_loop(load_field(1), build_iteration)
    builder.ret_void()
    return function


def _build_entry_point(module: ir.Module, functions: list[ir.Function]) -> None:
    table_type = ir.ArrayType(functions[0].type, len(functions))
    kernel_table = ir.GlobalVariable(module, table_type, "kernels")
    kernel_table.initializer = table_type(functions)
    function_type = ir.FunctionType(ir.VoidType(), [_POINTER, _INT32, _POINTER, _POINTER])
    builder = KernelBuilder(ir.Function(module, function_type, ENTRY_POINT))
    instructions, instruction_count, buffer_addresses, index_tables = builder.function.args

    def call_kernel(index: ir.Value) -> list[ir.Value]:
        instruction = builder.offset_pointer(instructions, ir.ArrayType(_INT32, INSTRUCTION_WIDTH), index)
        kernel = builder.load(builder.gep(kernel_table, [_INT32(0), builder.load(instruction, typ=_INT32)]))
        builder.call(kernel, [instruction, buffer_addresses, index_tables])
        return []

    builder.build_loop(instruction_count, call_kernel)
    builder.ret_void()


def _build_half_conversion(module: ir.Module) -> None:
    """Define the conversion of a finite float16 that LLVM calls on a CPU without that instruction."""
    builder = KernelBuilder(ir.Function(module, ir.FunctionType(_FLOAT, [ir.HalfType()]), "__extendhfsf2"))
    bits = builder.sext(builder.bitcast(builder.function.args[0], ir.IntType(16)), _INT32)
    # Align the mantissas, and clear the copies of the sign. The product then corrects the exponent's bias.
    aligned_bits = builder.and_(builder.shl(bits, _INT32(23 - 10)), _INT32(~(0b111 << 28)))
    builder.ret(builder.fmul(builder.bitcast(aligned_bits, _FLOAT), _FLOAT(2.0 ** (127 - 15))))


def build_kernel_module(kernels: Sequence[Kernel]) -> str:
    """Return the IR of `kernels`, and of the function that runs instructions which refer to them by index."""
    module = ir.Module("live_kernels")
    module.triple = ""
    _build_entry_point(module, [_build_kernel(module, kernel) for kernel in kernels])
    _build_half_conversion(module)
    return str(module)
