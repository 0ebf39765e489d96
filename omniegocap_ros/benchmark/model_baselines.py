"""The CPU time of the live and offline solvers against two baselines, in one process and on one thread."""

import torch

from omniegocap_ros.benchmark.timing import Measurements, measure_cpu_time
from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.model.config import NETWORK_SIZES
from omniegocap_ros.model.network import MotionDenoiser
from omniegocap_ros.model.weights import Weights, load_weights
from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.reconstruction.live.solver import LiveSolver
from omniegocap_ros.reconstruction.offline_solver import OfflineSolver
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording

_BASELINE_WINDOW_FRAMES = 40
_BASELINE_WIDTH = 256
_PAPER_DIFFUSION_STEPS = 30


@torch.inference_mode()
def measure_baseline_frame_time() -> float:
    """Return the CPU seconds per frame of a standard transformer with the dimensions of EgoPoser.

    EgoPoser is the baseline because it was the fastest of the live methods that were measured.
    """
    torch.set_num_threads(1)
    layer = torch.nn.TransformerEncoderLayer(d_model=_BASELINE_WIDTH, nhead=8, dim_feedforward=2048, batch_first=True)
    network = torch.nn.TransformerEncoder(layer, num_layers=3).eval()
    window = torch.randn(1, _BASELINE_WINDOW_FRAMES, _BASELINE_WIDTH)
    return measure_cpu_time(lambda: network(window), repeat_count=300)


def measure_models(baseline_frame_time_s: float, frame_count: int = 512) -> Measurements:
    """Time the live step against the baseline transformer, and the offline solver against the paper's network."""
    settings = Settings(floor=FLOOR_Z_M)
    recording = make_synthetic_recording(frame_count / FPS)
    frames = OfflinePipeline(recording, settings).calibrate_recording().frames
    weights = load_weights()
    body = load_open_body()

    live_solver = LiveSolver(weights, body, steps=settings.steps, seed=settings.seed)
    live_step_s = measure_cpu_time(lambda: live_solver.solve_frames(frames), repeat_count=5) / len(frames.stamps)

    offline_solver = OfflineSolver(weights, body, steps=settings.steps, seed=settings.seed)
    offline_s = measure_cpu_time(lambda: offline_solver.solve_frames(frames), repeat_count=7)
    paper_weights = Weights.from_network(MotionDenoiser(NETWORK_SIZES["paper"]))
    paper_solver = OfflineSolver(paper_weights, body, steps=_PAPER_DIFFUSION_STEPS, seed=settings.seed)
    paper_s = measure_cpu_time(lambda: paper_solver.solve_frames(frames))
    return {
        "Live step, ms": 1000 * live_step_s,
        "Baseline transformer, ms per frame": 1000 * baseline_frame_time_s,
        "Live speedup": baseline_frame_time_s / live_step_s,
        f"Offline, {frame_count} frames, ms": 1000 * offline_s,
        f"`paper` size at {_PAPER_DIFFUSION_STEPS} steps, {frame_count} frames, ms": 1000 * paper_s,
        "Offline speedup": paper_s / offline_s,
    }
