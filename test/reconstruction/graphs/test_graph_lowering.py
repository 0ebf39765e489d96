"""Lowers small functions, to test the cases of tools/graph_lowering.py that the shipped graphs rarely reach."""

import sys
from pathlib import Path

import numpy as np
import pytest
import torch

from omniegocap_ros.model.config import NetworkConfig
from omniegocap_ros.model.streaming_state import StreamingState
from omniegocap_ros.model.weights import Weights
from omniegocap_ros.reconstruction.graphs import llvm_runtime
from omniegocap_ros.reconstruction.graphs.interface import prefix_keys

sys.path.append(str(Path(__file__).parents[3] / "tools"))
from graph_kernels import build_kernel_module
from graph_lowering import lower_graph


class FunctionModule(torch.nn.Module):
    """A `GraphModule` for `function(network, state, **inputs)`. The layer has a full panel, a vector and a scalar."""

    def __init__(self, function):
        super().__init__()
        torch.manual_seed(0)
        self.network = torch.nn.Linear(5, 64 + 8 + 1).half().float().requires_grad_(False)
        self._function = function

    def forward(self, inputs, previous_slots):
        state = StreamingState(previous_slots)
        return {"output": self._function(self.network, state, **inputs)}, state.next_slots


@pytest.fixture
def open_stream(tmp_path, monkeypatch):
    def lower_and_open(module, buffers):
        kernels = []
        arrays, metadata = lower_graph(module, buffers, kernels)
        monkeypatch.setattr(llvm_runtime, "KERNELS_PATH", tmp_path / "kernels.ll")
        monkeypatch.setattr(llvm_runtime, "PROGRAMS_PATH", tmp_path / "programs.npz")
        monkeypatch.setattr(llvm_runtime, "read_graph_metadata", lambda: {"graphs": {"test": metadata}})
        llvm_runtime.KERNELS_PATH.write_text(build_kernel_module(kernels))
        np.savez(llvm_runtime.PROGRAMS_PATH, **prefix_keys("test.", arrays))
        engine = llvm_runtime.compile_kernels.__wrapped__("generic", "")
        tensors = {name: values.half().numpy() for name, values in module.network.state_dict().items()}
        program = llvm_runtime.LlvmProgram(engine, "test", Weights(NetworkConfig(), tensors))
        return llvm_runtime.LlvmStream(program, buffers)

    return lower_and_open


def swap_slots(_, state, x):
    first, second = state.read_state("first", x), state.read_state("second", x)
    state.write_state("second", first + x)
    state.write_state("first", second.T)
    return first


def scatter_into_shared_slot(_, state, x):
    previous = state.read_state("cache", x)
    cache = previous.scatter(0, (x[:1] > 0).long(), x[:1])
    state.write_state("cache", cache)
    return cache - previous


@pytest.mark.parametrize(
    "function",
    [
        lambda network, _, x: network(x),
        lambda _, __, x: torch.nn.functional.gelu(x[..., None] * torch.logspace(-3, 3, 64)) / 1000,
        lambda _, __, x: x[:, [4, 0, 1]] @ x[[0, 1, 3]] + x.softmax(0) + x.amin(1),
        lambda _, __, x: (x > 0).float().max(1).indices,
        swap_slots,
        scatter_into_shared_slot,
    ],
    ids=["linear", "gelu", "irregular strides", "first of equal maxima", "swapped slots", "shared slot"],
)
def test_program_matches_torch(open_stream, function):
    rng = np.random.default_rng(0)
    module = FunctionModule(function)
    buffers = {"x": np.ones((5, 5), np.float32)}
    stream = open_stream(module, buffers)
    slots = {}
    for _ in range(4):
        buffers["x"][:] = rng.normal(size=(5, 5))
        stream.run_step()
        expected, slots = module({"x": torch.tensor(buffers["x"])}, slots)
        np.testing.assert_allclose(buffers["output"], expected["output"], rtol=0, atol=2e-6)


def test_index_out_of_bounds_selects_the_last_row(open_stream):
    buffers = {"x": np.arange(3, dtype=np.float32), "index": np.zeros(3, np.int64)}
    stream = open_stream(FunctionModule(lambda _, __, x, index: x[index]), buffers)
    buffers["index"][:] = [1, 2**40, -(2**40)]
    stream.run_step()
    assert buffers["output"].tolist() == [1, 2, 2]


def test_operator_with_no_kernel_raises_not_implemented_error():
    with pytest.raises(NotImplementedError, match="cumsum"):
        lower_graph(FunctionModule(lambda _, __, x: x.cumsum(0)), {"x": np.ones(3, np.float32)}, [])
