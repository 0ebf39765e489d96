"""If a comparison with torch fails after a change to a graph's definition, run `make artifacts`."""

from dataclasses import replace

import numpy as np
import pytest

from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.errors import InputError
from omniegocap_ros.model.weights import load_weights
from omniegocap_ros.reconstruction.graphs import llvm_runtime
from omniegocap_ros.reconstruction.graphs.llvm_runtime import LlvmRuntime
from omniegocap_ros.reconstruction.graphs.onnx_runtime import OnnxRuntime
from omniegocap_ros.reconstruction.graphs.selection import select_live_runtime, select_runtime
from omniegocap_ros.reconstruction.graphs.torch_runtime import TorchRuntime
from omniegocap_ros.reconstruction.live.solver import LiveSolver
from omniegocap_ros.reconstruction.offline_solver import OfflineSolver
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from solver_inputs import make_mixed_frames

LIVE_RUNTIMES = (LlvmRuntime, TorchRuntime)
OFFLINE_RUNTIMES = (OnnxRuntime, TorchRuntime)


@pytest.fixture(scope="module")
def frames(motion):
    frames = make_mixed_frames(motion).select_frames(slice(150, 330))
    assert frames.oriented.any(0).all()
    assert (frames.seen & ~frames.oriented & ~frames.ray.any(-1)).any(0).all()
    assert frames.ray.any(-1).any(0).all()
    assert frames.segment[0] != frames.segment[-1]
    return frames._replace(floor_known=np.arange(len(frames.stamps)) < 150)


@pytest.fixture(scope="module")
def weights():
    """The shipped weights with 5% of noise, because the graphs must serve any weights of their size."""
    rng = np.random.default_rng(0)
    shipped = load_weights()
    tensors = {name: values * rng.uniform(0.95, 1.05, values.shape) for name, values in shipped.tensors.items()}
    return replace(shipped, tensors={name: values.astype(np.float16) for name, values in tensors.items()})


def assert_estimates_match(actual, expected):
    for name in PoseEstimates._fields:
        np.testing.assert_allclose(getattr(actual, name), getattr(expected, name), rtol=0, atol=5e-4, err_msg=name)


@pytest.mark.parametrize(("steps", "height", "start_index"), [(1, None, 0), (3, 1.9, 70)])
def test_live_graphs_match_torch(frames, weights, steps, height, start_index):
    solvers = [LiveSolver(weights, load_open_body(), steps, seed=0, make_runtime=runtime) for runtime in LIVE_RUNTIMES]
    for solver in solvers:
        solver.reset(height)
    assert_estimates_match(*(solver.solve_frames(frames.select_frames(slice(start_index, None))) for solver in solvers))


@pytest.mark.parametrize(("steps", "height"), [(1, None), (3, 1.9)])
def test_offline_graphs_match_torch(frames, weights, steps, height):
    solvers = [
        OfflineSolver(weights, load_open_body(), steps, seed=0, make_runtime=runtime) for runtime in OFFLINE_RUNTIMES
    ]
    for frame_count in (1, 33, 180, 300):
        selected_frames = frames.select_frames(np.arange(frame_count) % len(frames.stamps))
        assert_estimates_match(*(solver.solve_frames(selected_frames, height) for solver in solvers))


@pytest.mark.parametrize("runtime", LIVE_RUNTIMES)
def test_reset_clears_all_state(frames, weights, runtime):
    solver = LiveSolver(weights, load_open_body(), steps=2, seed=0, make_runtime=runtime)
    frames = frames.select_frames(slice(0, 11))
    expected = solver.solve_frames(frames)
    solver.reset()
    assert np.array_equal(solver.solve_frames(frames).joints, expected.joints)


def test_live_graphs_match_on_the_oldest_cpu(frames, weights, monkeypatch):
    """On x86-64, the generic CPU has neither AVX nor an instruction that converts float16."""
    frames = frames.select_frames(slice(0, 5))
    expected = LiveSolver(weights, load_open_body(), steps=1, seed=0).solve_frames(frames)
    engine = llvm_runtime.compile_kernels("generic", "")
    monkeypatch.setattr(llvm_runtime, "compile_kernels", lambda *_: engine)
    assert_estimates_match(LiveSolver(weights, load_open_body(), steps=1, seed=0).solve_frames(frames), expected)


@pytest.mark.parametrize(
    "segment", [np.zeros((1, 32), np.int64), np.zeros((1, 64), np.int32), np.zeros((1, 128), np.int64)[:, ::2]]
)
def test_live_buffer_with_another_layout_raises_value_error(weights, segment):
    buffers = {
        "height": np.zeros(1, np.float32),
        "chunk.network_inputs": np.zeros((1, 64, 122), np.float32),
        "chunk.sum_mask": np.ones((1, 64), bool),
        "chunk.segment": segment,
    }
    with pytest.raises(ValueError, match=r"chunk.segment.*int64 with shape \[1, 64\]"):
        LlvmRuntime(weights).open_stream("live_context", buffers).run_step()


def test_default_size_selects_the_exported_graphs_for_any_dropout(weights):
    weights = replace(weights, config=replace(weights.config, dropout=0.1))
    assert isinstance(select_runtime(weights), OnnxRuntime)
    assert isinstance(select_live_runtime(weights), LlvmRuntime)


@pytest.mark.parametrize("runtime", [OnnxRuntime, LlvmRuntime])
def test_missing_or_misshapen_tensor_raises_input_error(weights, runtime):
    tensors = dict(weights.tensors)
    tensors["mean_pose"] = tensors["mean_pose"][:5]
    with pytest.raises(InputError, match=r"mean_pose.*\[5\].*\[132\]"):
        runtime(replace(weights, tensors=tensors))
    del tensors["mean_pose"]
    with pytest.raises(InputError, match="no tensor mean_pose"):
        runtime(replace(weights, tensors=tensors))
