"""The interface between the solvers and the runtimes of their graphs."""

from typing import Any, Protocol

import numpy as np

from omniegocap_ros.body.skeleton import CUE_COUNT
from omniegocap_ros.model.config import NetworkConfig

NamedArrays = dict[str, np.ndarray]

# The per-frame shape and dtype of each field of `Observations`, which is not imported because it needs torch.
OBSERVATION_LAYOUT: dict[str, tuple[tuple[int, ...], type]] = {
    "head_position": ((3,), np.float64),
    "head_rotation": ((3, 3), np.float32),
    "cue_position": ((CUE_COUNT, 3), np.float64),
    "cue_rotation": ((CUE_COUNT, 3, 3), np.float32),
    "seen": ((CUE_COUNT,), np.bool_),
    "oriented": ((CUE_COUNT,), np.bool_),
    "spread": ((CUE_COUNT,), np.float32),
    "ray": ((CUE_COUNT, 3), np.float32),
    "segment": ((), np.int64),
    "floor_z": ((), np.float64),
    "floor_known": ((), np.bool_),
}


class Stream(Protocol):
    """A graph with fixed shapes, and its state. It reads and writes named buffers, which must not be replaced."""

    def run_step(self) -> None:
        """Run the graph. The first call adds any missing output buffers, and later calls overwrite them."""

    def reset_state(self) -> None:
        """Make the next step the first of a new stream."""


class StreamRuntime(Protocol):
    """Runs the graphs of `definitions.GRAPH_FUNCTIONS` with one set of weights. A graph ignores unused inputs."""

    config: NetworkConfig

    def open_stream(self, name: str, buffers: NamedArrays) -> Stream:
        """Return a stream with its own state."""


class Runtime(StreamRuntime, Protocol):
    """Also runs the graphs whose frame count varies."""

    def run_graph(self, name: str, inputs: NamedArrays) -> NamedArrays:
        """Run a stateless graph, whose frame count is a multiple of `config.window`. This method is thread-safe."""

    def release_memory(self) -> None:
        """Free the working memory of the graphs that have run. Their next run takes longer."""


def prefix_keys(prefix: str, mapping: dict[str, Any]) -> dict[str, Any]:
    """Return a copy of `mapping` with `prefix` before each key."""
    return {prefix + name: value for name, value in mapping.items()}


def compute_noise_levels(steps: int) -> np.ndarray:
    """Return the input `noise_levels` (steps - 1, 2) of each diffusion step after the first."""
    levels = np.linspace(1, 0, steps + 1, dtype=np.float32)
    return np.stack([levels[:-2], levels[1:-1]], 1)
