"""The causal solver: it processes one frame at a time, so no estimate depends on a later frame."""

from collections.abc import Callable

import numpy as np

from omniegocap_ros.body.body_model import BodyModel
from omniegocap_ros.body.skeleton import JOINT_COUNT
from omniegocap_ros.model.config import HISTORY_FRAMES, PADDING_SEGMENT, POSE_SIZE
from omniegocap_ros.model.weights import Weights
from omniegocap_ros.reconstruction.graphs.interface import (
    OBSERVATION_LAYOUT,
    NamedArrays,
    StreamRuntime,
    compute_noise_levels,
)
from omniegocap_ros.reconstruction.graphs.selection import select_live_runtime
from omniegocap_ros.reconstruction.live.context_updater import ContextUpdater
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from omniegocap_ros.tracking.frames import CalibratedFrames


class LiveSolver:
    """Maintains the history of observations, and runs the live graphs on it."""

    def __init__(
        self,
        weights: Weights,
        body: BodyModel,
        steps: int,
        seed: int,
        make_runtime: Callable[[Weights], StreamRuntime] = select_live_runtime,
    ) -> None:
        self._seed = seed
        history_frames = max(HISTORY_FRAMES, weights.config.window) + 1
        self._history: NamedArrays = {  # the newest frame is last
            name: np.zeros((history_frames, *shape), dtype) for name, (shape, dtype) in OBSERVATION_LAYOUT.items()
        }
        self._buffers: NamedArrays = {
            "frame_index": np.zeros(1, np.int64),
            "height": np.zeros(1, np.float32),
            "noisy_pose": np.zeros((1, 1, POSE_SIZE), np.float32),
            "noise_levels": np.zeros(2, np.float32),
            "skeleton_basis": body.skeleton_basis.astype(np.float32, order="C"),
        }
        for name, values in self._history.items():
            self._buffers[f"history.{name}"] = values[None]
            self._buffers[f"previous.{name}"] = values[None, -2:-1]
            self._buffers[name] = values[None, -1:]
        # The older, the newer and the newest frames of each field. numpy shifts flat views without a temporary copy.
        self._history_views = [
            (name, values[:-1].ravel(), values[1:].ravel(), values[-1:]) for name, values in self._history.items()
        ]

        runtime = make_runtime(weights)
        self._features = runtime.open_stream("live_features", self._buffers)
        self._context = ContextUpdater(runtime, self._buffers)
        self._prediction = runtime.open_stream("live_predict", self._buffers)
        self._noise_levels = compute_noise_levels(steps)
        self._refinements = [runtime.open_stream("live_refine", self._buffers) for _ in self._noise_levels]
        self._postprocessing = runtime.open_stream("live_postprocess", self._buffers)
        self.reset()

    def reset(self, height: float | None = None) -> None:
        """Clear all state for a new wearer. `height` is the wearer's in metres, if known."""
        for values in self._history.values():
            values.fill(0)
        self._history["segment"].fill(PADDING_SEGMENT)
        self.set_height(height)
        self._frame_count = 0
        self._rng = np.random.default_rng(self._seed)
        self._context.reset()
        for stream in (self._prediction, *self._refinements, self._postprocessing):
            stream.reset_state()

    def set_height(self, height: float | None) -> None:
        """Set the wearer's height in metres, or None if unknown, for the next frames. The state is retained."""
        self._buffers["height"][0] = height or 0

    def step(self, frame: CalibratedFrames) -> PoseEstimates:
        """Estimate the pose in the stream's next frame. `frame` and the result are (1, ...)."""
        buffers = self._buffers
        for name, older_values, newer_values, newest_values in self._history_views:
            older_values[...] = newer_values
            newest_values[...] = getattr(frame, name)
        buffers["frame_index"][0] = self._frame_count
        self._frame_count += 1
        self._features.run_step()
        self._context.add_frame()
        self._prediction.run_step()
        if self._refinements:
            self._refine_pose()
        self._postprocessing.run_step()
        return PoseEstimates(
            rotations=buffers["rotations"][0].copy(),
            joints=buffers["joints"][0] + frame.head_position,
            radius95=buffers["radius95"][0].copy(),
            radius_margin=np.zeros((1, JOINT_COUNT), np.float32),
            contacts=buffers["contacts"][0].copy(),
            open_betas=buffers["open_betas"][0].copy(),
            forecast=buffers["forecast"][0] + frame.head_position,
            forecast_radius95=buffers["forecast_radius95"][0].copy(),
        )

    def solve_frames(self, frames: CalibratedFrames) -> PoseEstimates:
        """Call `step` on each of `frames` (T, ...), and concatenate the estimates."""
        return PoseEstimates.concatenate(
            self.step(frames.select_frames(slice(index, index + 1))) for index in range(len(frames.stamps))
        )

    def _refine_pose(self) -> None:
        buffers = self._buffers
        self._rng.standard_normal(dtype=np.float32, out=buffers["noisy_pose"])
        for stream, noise_levels in zip(self._refinements, self._noise_levels, strict=True):
            buffers["noise_levels"][:] = noise_levels
            stream.run_step()
            buffers["pose"][:] = buffers["next_pose"]
            buffers["noisy_pose"][:] = buffers["next_noisy_pose"]
