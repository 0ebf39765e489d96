"""Export the solvers' graphs, with their metadata. `make artifacts` runs this script.

The live graphs become programs for `LlvmRuntime`, and the others ONNX files.
Export again after a change to the graphs' code, the target filter's weights or the open body. New network weights need
no export, because the graphs only refer to them by name.
"""

import argparse
import json
import warnings
from collections.abc import Collection
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import onnx
import torch
from graph_kernels import Kernel, build_kernel_module
from graph_lowering import lower_graph
from graph_optimization import OPSET_VERSION, TRANSLATIONS, optimize_graph

from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.model.config import NetworkConfig
from omniegocap_ros.model.network import MotionDenoiser
from omniegocap_ros.model.weights import Weights
from omniegocap_ros.reconstruction.graphs.definitions import GRAPH_FUNCTIONS, GraphModule
from omniegocap_ros.reconstruction.graphs.fingerprint import compute_fingerprint
from omniegocap_ros.reconstruction.graphs.interface import OBSERVATION_LAYOUT, NamedArrays, prefix_keys
from omniegocap_ros.reconstruction.graphs.metadata import GRAPH_DIRECTORY, GRAPH_METADATA_PATH, read_graph_metadata
from omniegocap_ros.reconstruction.graphs.onnx_runtime import (
    STATE_INPUT_PREFIX,
    STATE_OUTPUT_PREFIX,
    WEIGHT_PREFIX,
)
from omniegocap_ros.reconstruction.graphs.program_format import KERNELS_PATH, PROGRAMS_PATH
from omniegocap_ros.reconstruction.graphs.torch_runtime import TorchRuntime, TorchStream
from omniegocap_ros.reconstruction.live.solver import LiveSolver
from omniegocap_ros.reconstruction.motion_builder import build_motion
from omniegocap_ros.reconstruction.offline_solver import OfflineSolver
from omniegocap_ros.reconstruction.upsampling import LiveLimbSolver, MotionUpsampler
from omniegocap_ros.tracking.frames import CalibratedFrames

# In attention windows. It selects the blockwise attention, which is valid for any length.
EXAMPLE_BLOCK_COUNT = 7
LIVE_GRAPH_NAMES = [name for name in GRAPH_FUNCTIONS if name.startswith("live_")]


class Example(NamedTuple):
    """The inputs with which a solver runs a graph."""

    inputs: NamedArrays
    is_dynamic: bool  # the frame count varies


class RecordingRuntime(TorchRuntime):
    """Records an example for each graph that it runs."""

    def __init__(self, weights: Weights) -> None:
        super().__init__(weights)
        self.examples: dict[str, Example] = {}

    def run_graph(self, name: str, inputs: NamedArrays) -> NamedArrays:
        self.examples[name] = Example(inputs=inputs, is_dynamic=True)
        return super().run_graph(name, inputs)

    def open_stream(self, name: str, buffers: NamedArrays) -> TorchStream:
        self.examples[name] = Example(inputs=buffers, is_dynamic=False)
        return super().open_stream(name, buffers)


def record_examples(weights: Weights) -> RecordingRuntime:
    """Run both solvers and the upsampler on constant frames, with two diffusion steps."""
    frame_count = EXAMPLE_BLOCK_COUNT * weights.config.window
    fields = {name: np.ones((frame_count, *shape), dtype) for name, (shape, dtype) in OBSERVATION_LAYOUT.items()}
    frames = CalibratedFrames(**fields, stamps=np.zeros(frame_count), jumped=np.zeros(frame_count, bool))
    runtime = RecordingRuntime(weights)
    arguments: dict[str, Any] = {"steps": 2, "seed": 0, "make_runtime": lambda _: runtime}
    poses = OfflineSolver(weights, load_open_body(), **arguments).solve_frames(frames)
    motion = build_motion(frames, poses, load_open_body())
    solve_limbs = partial(runtime.run_graph, "upsampling_limbs")
    MotionUpsampler(motion, frames, solve_limbs, is_causal=False).upsample_motion(frames)
    live_upsampler = MotionUpsampler(motion, frames, LiveLimbSolver(runtime), is_causal=True)
    live_upsampler.upsample_motion(frames.select_frames(slice(1)))
    LiveSolver(weights, load_open_body(), **arguments).step(frames.select_frames(slice(1)))
    return runtime


def export_graph(module: GraphModule, example: Example) -> onnx.ModelProto:
    """Return the unoptimised graph, with each input, output and state slot named as in `GraphModule.forward`."""
    inputs = {name: torch.tensor(values) for name, values in example.inputs.items()}
    outputs, next_slots = module(inputs, {})
    inputs = {name: values for name, values in inputs.items() if name not in outputs}
    previous_slots = {name: values.clone() for name, values in next_slots.items()}
    dynamic_shapes = None
    if example.is_dynamic:
        window = module.network.config.window
        frame_axis = {1: window * torch.export.Dim("blocks", min=EXAMPLE_BLOCK_COUNT)}
        frame_shape = (1, EXAMPLE_BLOCK_COUNT * window)
        input_shapes = {
            name: frame_axis if values.shape[:2] == frame_shape else None for name, values in inputs.items()
        }
        dynamic_shapes = {"inputs": input_shapes, "previous_slots": {}}
    # The exporter flattens each dict in insertion order.
    program = torch.onnx.export(
        module,
        kwargs={"inputs": inputs, "previous_slots": previous_slots},
        input_names=[*inputs, *prefix_keys(STATE_INPUT_PREFIX, previous_slots)],
        output_names=[*outputs, *prefix_keys(STATE_OUTPUT_PREFIX, next_slots)],
        dynamic_shapes=dynamic_shapes,
        custom_translation_table=TRANSLATIONS,
        optimize=False,
        opset_version=OPSET_VERSION,
        verbose=False,
    )
    return program.model_proto


def save_graph(name: str, model: onnx.ModelProto, weight_names: Collection[str]) -> dict[str, Any]:
    """Write the graph, and return its entry in the metadata."""
    (GRAPH_DIRECTORY / f"{name}.onnx").write_bytes(model.SerializeToString())
    print(f"Wrote {name}.onnx: {len(model.graph.node)} operators", flush=True)
    used_names = [tensor.name for tensor in model.graph.initializer if tensor.name in weight_names]
    return {"weights": [name.removeprefix(WEIGHT_PREFIX) for name in used_names]}


def save_live_programs(runtime: RecordingRuntime) -> dict[str, Any]:
    """Write all live programs and the kernels that they share, and return their entries in the metadata."""
    kernels: list[Kernel] = []
    arrays = {}
    entries = {}
    for name in LIVE_GRAPH_NAMES:
        program, entries[name] = lower_graph(runtime.modules[name], runtime.examples[name].inputs, kernels)
        arrays |= prefix_keys(f"{name}.", program)
        print(f"Lowered {name}: {len(program['instructions'])} instructions", flush=True)
    np.savez_compressed(PROGRAMS_PATH, **arrays)
    KERNELS_PATH.write_text(build_kernel_module(kernels))
    return entries


def save_metadata(weights: Weights, graphs: dict[str, Any]) -> None:
    """Write the file that `read_graph_metadata` reads."""
    metadata = {
        "config": asdict(weights.config),
        "fingerprint": compute_fingerprint(),
        "weight_shapes": {name: values.shape for name, values in weights.tensors.items()},
        "graphs": graphs,
    }
    GRAPH_METADATA_PATH.write_text(json.dumps(metadata, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GRAPH_FUNCTIONS, help="the graphs that a change affects")
    warnings.filterwarnings("ignore", ".*dynamic axes will not be renamed")
    selected_names = parser.parse_args().only
    weights = Weights.from_network(MotionDenoiser(NetworkConfig()))
    runtime = record_examples(weights)
    graphs = read_graph_metadata()["graphs"] if selected_names else {}
    weight_names = prefix_keys(WEIGHT_PREFIX, weights.tensors).keys()
    names = set(selected_names or GRAPH_FUNCTIONS)
    if names.intersection(LIVE_GRAPH_NAMES):
        graphs |= save_live_programs(runtime)
    for name in sorted(names.difference(LIVE_GRAPH_NAMES)):
        model = optimize_graph(export_graph(runtime.modules[name], runtime.examples[name]), weight_names)
        graphs[name] = save_graph(name, model, weight_names)
    save_metadata(weights, graphs)


if __name__ == "__main__":
    main()
