"""Runs the live graphs' programs, with kernels that LLVM compiles for this CPU.

A live step has about a thousand operators on a few numbers each. A general runtime's overhead for an operator exceeds
that arithmetic, and it would read the weights as float32, which is twice their stored size.
"""

import ctypes
from functools import cache
from typing import Any

import llvmlite.binding as llvm
import numpy as np

from omniegocap_ros.model.weights import Weights
from omniegocap_ros.reconstruction.graphs.interface import NamedArrays
from omniegocap_ros.reconstruction.graphs.metadata import read_graph_metadata, validate_weight_shapes
from omniegocap_ros.reconstruction.graphs.program_format import (
    ALIGNMENT_BYTES,
    ENTRY_POINT,
    KERNELS_PATH,
    PROGRAMS_PATH,
    pack_weight,
)

_ENTRY_POINT_TYPE = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)


@cache
def compile_kernels(cpu_name: str, cpu_features: str) -> llvm.ExecutionEngine:
    """Return the engine that owns the kernels' machine code."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    llvm.check_jit_execution()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    machine = target.create_target_machine(cpu=cpu_name, features=cpu_features, opt=1, jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(KERNELS_PATH.read_text()), machine)
    engine.finalize_object()
    return engine


class LlvmProgram:
    """The read-only arrays of one graph, which its streams share."""

    def __init__(self, engine: llvm.ExecutionEngine, name: str, weights: Weights) -> None:
        self._engine = engine  # it owns the machine code
        self.entry_point = _ENTRY_POINT_TYPE(engine.get_function_address(ENTRY_POINT))
        self.metadata = read_graph_metadata()["graphs"][name]
        with np.load(PROGRAMS_PATH) as programs:
            self.instructions = programs[f"{name}.instructions"]
            self.index_tables = programs[f"{name}.index_tables"]
            stored_constants = programs[f"{name}.constants"]
        self.constants = _allocate_aligned(len(stored_constants))
        self.constants[:] = stored_constants
        self.weights = _pack_weights(weights, self.metadata)


class LlvmStream:
    """Implements `Stream`. The buffers are bound once, so that a step is one native call."""

    def __init__(self, program: LlvmProgram, buffers: NamedArrays) -> None:
        self._program = program
        self._buffers = buffers
        self._state = _allocate_aligned(program.metadata["state_bytes"])
        self._call_arguments: tuple[int, ...] = ()

    def run_step(self) -> None:
        if not self._call_arguments:  # not all input buffers exist before the first step
            self._bind_buffers()
        self._program.entry_point(*self._call_arguments)

    def reset_state(self) -> None:
        self._state.fill(0)

    def _bind_buffers(self) -> None:
        program = self._program
        for name, layout in program.metadata["outputs"].items():
            self._buffers.setdefault(name, np.zeros(layout["shape"], layout["dtype"]))
        layouts = program.metadata["inputs"] | program.metadata["outputs"]
        for name, layout in layouts.items():
            _validate_buffer(name, self._buffers[name], layout)
        scratch = _allocate_aligned(program.metadata["scratch_bytes"])
        # A call receives only the addresses of these arrays, so they must live as long as the stream does.
        self._bound_arrays = [program.constants, self._state, scratch, program.weights]
        self._bound_arrays += [self._buffers[name] for name in layouts]
        self._addresses = np.array([values.ctypes.data for values in self._bound_arrays], np.uintp)
        self._call_arguments = (
            program.instructions.ctypes.data,
            len(program.instructions),
            self._addresses.ctypes.data,
            program.index_tables.ctypes.data,
        )


class LlvmRuntime:
    """Implements `StreamRuntime` for the live graphs."""

    def __init__(self, weights: Weights) -> None:
        validate_weight_shapes(weights)
        self.config = weights.config
        self._weights = weights
        self._engine = compile_kernels(llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten())
        self._programs: dict[str, LlvmProgram] = {}

    def open_stream(self, name: str, buffers: NamedArrays) -> LlvmStream:
        if name not in self._programs:
            self._programs[name] = LlvmProgram(self._engine, name, self._weights)
        return LlvmStream(self._programs[name], buffers)


def _validate_buffer(name: str, values: np.ndarray, layout: dict[str, Any]) -> None:
    """The kernels check no bounds, so a buffer must have exactly the layout for which its program was exported."""
    if list(values.shape) != layout["shape"] or values.dtype != layout["dtype"] or not values.flags.c_contiguous:
        raise ValueError(
            f"Buffer {name} is {values.dtype} with shape {list(values.shape)} and strides {list(values.strides)}, "
            f"but must be C-contiguous {layout['dtype']} with shape {layout['shape']}."
        )


def _allocate_aligned(byte_count: int) -> np.ndarray:
    memory = np.zeros(byte_count + ALIGNMENT_BYTES, np.uint8)
    return memory[-memory.ctypes.data % ALIGNMENT_BYTES :][:byte_count]


def _pack_weights(weights: Weights, metadata: dict[str, Any]) -> np.ndarray:
    """Return a program's weight buffer. As one large array, it gets huge pages, which makes a step 8% faster."""
    buffer = _allocate_aligned(metadata["weight_bytes"]).view(np.float16)
    for key, start in metadata["weight_starts"].items():
        values = weights.tensors[key]
        buffer[start : start + values.size] = pack_weight(values)
    return buffer
