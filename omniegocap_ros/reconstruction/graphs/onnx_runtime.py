"""Runs the offline graphs on ONNX Runtime, which is faster than torch and a small fraction of its size."""

from threading import Lock

import numpy as np
import onnxruntime

from omniegocap_ros.model.weights import Weights
from omniegocap_ros.reconstruction.graphs.interface import NamedArrays, prefix_keys
from omniegocap_ros.reconstruction.graphs.metadata import GRAPH_DIRECTORY, read_graph_metadata, validate_weight_shapes

# Prefixes of names in a graph.
WEIGHT_PREFIX = "network."
STATE_INPUT_PREFIX = "state."
STATE_OUTPUT_PREFIX = "next_state."

_DTYPE_BY_ONNX_TYPE = {"tensor(float)": np.float32, "tensor(double)": np.float64}
_LOG_SEVERITY_FATAL = 4  # errors are raised as exceptions
# This optimiser replaces two operators by three.
_DISABLED_OPTIMIZERS = ["MatMulAddFusion"]


class OnnxGraph:
    """A session for one graph. Each run uses one thread."""

    def __init__(self, name: str, weights: Weights) -> None:
        metadata = read_graph_metadata()["graphs"][name]
        # The session does not own these buffers, so they must live as long as it does.
        self._initializers = {
            WEIGHT_PREFIX + key: onnxruntime.OrtValue.ortvalue_from_numpy(weights.tensors[key].astype(np.float32))
            for key in metadata["weights"]
        }
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = _LOG_SEVERITY_FATAL
        options.enable_mem_pattern = False  # a pattern would hold a second copy of the buffers
        options.enable_mem_reuse = False  # a buffer that is reserved for a later operator could not be used until then
        if self._initializers:
            options.add_external_initializers(list(self._initializers), list(self._initializers.values()))
        self.session = onnxruntime.InferenceSession(
            (GRAPH_DIRECTORY / f"{name}.onnx").read_bytes(),
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=_DISABLED_OPTIMIZERS,
        )
        self._input_names = [value.name for value in self.session.get_inputs()]
        self._output_names = [value.name for value in self.session.get_outputs()]

    def compute_outputs(self, inputs: NamedArrays) -> NamedArrays:
        """Run the graph on those of `inputs` that it uses."""
        outputs = self.session.run(self._output_names, {name: inputs[name] for name in self._input_names})
        return dict(zip(self._output_names, outputs, strict=True))


class OnnxStream:
    """Implements `Stream`."""

    def __init__(self, graph: OnnxGraph, buffers: NamedArrays) -> None:
        self._graph = graph
        self._buffers = buffers
        self._slots: NamedArrays = {}
        self.reset_state()

    def run_step(self) -> None:
        outputs = self._graph.compute_outputs(self._buffers | prefix_keys(STATE_INPUT_PREFIX, self._slots))
        self._slots = {name: outputs.pop(STATE_OUTPUT_PREFIX + name) for name in self._slots}
        for name, values in outputs.items():
            self._buffers.setdefault(name, values)[...] = values

    def reset_state(self) -> None:
        self._slots = {
            value.name.removeprefix(STATE_INPUT_PREFIX): np.zeros(value.shape, _DTYPE_BY_ONNX_TYPE[value.type])
            for value in self._graph.session.get_inputs()
            if value.name.startswith(STATE_INPUT_PREFIX)
        }


class OnnxRuntime:
    """Implements `Runtime` for the graphs that are not live. Each graph is loaded at its first use."""

    def __init__(self, weights: Weights) -> None:
        validate_weight_shapes(weights)
        self.config = weights.config
        self._weights = weights
        self._graphs: dict[str, OnnxGraph] = {}
        self._lock = Lock()

    def run_graph(self, name: str, inputs: NamedArrays) -> NamedArrays:
        return self._load_graph(name).compute_outputs(inputs)

    def open_stream(self, name: str, buffers: NamedArrays) -> OnnxStream:
        return OnnxStream(self._load_graph(name), buffers)

    def release_memory(self) -> None:
        with self._lock:
            self._graphs.clear()

    def _load_graph(self, name: str) -> OnnxGraph:
        with self._lock:
            if name not in self._graphs:
                self._graphs[name] = OnnxGraph(name, self._weights)
            return self._graphs[name]
