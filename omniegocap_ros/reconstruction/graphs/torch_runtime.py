"""Runs the graphs' definitions in torch, for a network of any size."""

import numpy as np
import torch

from omniegocap_ros.model.weights import Weights
from omniegocap_ros.reconstruction.graphs.definitions import GRAPH_FUNCTIONS, GraphModule, NamedTensors
from omniegocap_ros.reconstruction.graphs.interface import NamedArrays


@torch.inference_mode()
def _run_module(module: GraphModule, inputs: NamedArrays, slots: NamedTensors) -> tuple[NamedArrays, NamedTensors]:
    # The inputs are copied, because a state slot may keep one that the caller overwrites.
    outputs, next_slots = module({name: torch.tensor(values) for name, values in inputs.items()}, slots)
    return {name: np.array(values.numpy(), order="C") for name, values in outputs.items()}, next_slots


class TorchStream:
    """Implements `Stream`."""

    def __init__(self, module: GraphModule, buffers: NamedArrays) -> None:
        self._module = module
        self._buffers = buffers
        self._slots: NamedTensors = {}

    def run_step(self) -> None:
        outputs, self._slots = _run_module(self._module, self._buffers, self._slots)
        for name, values in outputs.items():
            self._buffers.setdefault(name, values)[...] = values

    def reset_state(self) -> None:
        self._slots = {}


class TorchRuntime:
    """Implements `Runtime`."""

    def __init__(self, weights: Weights) -> None:
        self.config = weights.config
        network = weights.build_network()
        self.modules = {name: GraphModule(name, network).eval() for name in GRAPH_FUNCTIONS}

    def run_graph(self, name: str, inputs: NamedArrays) -> NamedArrays:
        return _run_module(self.modules[name], inputs, {})[0]

    def release_memory(self) -> None:
        """Torch keeps no working memory."""

    def open_stream(self, name: str, buffers: NamedArrays) -> TorchStream:
        return TorchStream(self.modules[name], buffers)
