"""The non-causal solver: it processes a whole recording, so each estimate may depend on later frames."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.ndimage import gaussian_filter1d

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BodyModel
from omniegocap_ros.body.foot_locking import compute_foot_offsets, solve_smoothing_least_squares
from omniegocap_ros.body.segments import find_segment_slices
from omniegocap_ros.model.config import HISTORY_FRAMES, POSE_SIZE
from omniegocap_ros.model.weights import Weights
from omniegocap_ros.progress import ProgressReporter
from omniegocap_ros.reconstruction.chunking import read_chunk, run_in_chunks
from omniegocap_ros.reconstruction.graphs.interface import (
    OBSERVATION_LAYOUT,
    NamedArrays,
    Runtime,
    compute_noise_levels,
)
from omniegocap_ros.reconstruction.graphs.selection import select_runtime
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from omniegocap_ros.tracking.frames import CalibratedFrames

CONTEXT_CHUNK_FRAMES = 512  # pooled at a time; a dimension of the exported graph
# From this length, the network's 0.1 GB is freed before the results are allocated. Reloading it takes 0.1 s.
MIN_FRAMES_TO_RELEASE_NETWORK = 10_000

# Gaussian smoothing.
ROTATION_SIGMA_FRAMES = 0.8
GUIDANCE_SIGMA_FRAMES = 0.6
FOOT_OFFSET_SIGMA_FRAMES = 0.5
KERNEL_RADIUS_FRAMES = 4

# Least-squares smoothing of the guidance offsets. The weights are relative to a cue with spread BASE_SPREAD_M.
GUIDANCE_SMOOTHNESS_WEIGHT = 0.5
MIN_GUIDANCE_WEIGHT = 0.02

_ANKLE_CUES = [sk.CUE_JOINTS.index(ankle) for ankle in sk.ANKLES]
_FOOT_JOINT_CUES = _ANKLE_CUES * 2  # the cue that moves each of sk.FEET


class OfflineSolver:
    """Runs the offline graphs, and the filters between them, on whole recordings."""

    def __init__(
        self,
        weights: Weights,
        body: BodyModel,
        steps: int,
        seed: int,
        make_runtime: Callable[[Weights], Runtime] = select_runtime,
    ) -> None:
        self._runtime = make_runtime(weights)
        self._skeleton_basis = body.skeleton_basis.astype(np.float32, order="C")
        self._steps = steps
        self._seed = seed

    def solve_frames(
        self, frames: CalibratedFrames, height: float | None = None, progress: ProgressReporter = iter
    ) -> PoseEstimates:
        """Estimate the pose in each of `frames`, with one shape. `height` is the wearer's in metres, if known."""
        # Each per-frame array is removed after its last use, which bounds the peak memory.
        arrays = {name: getattr(frames, name) for name in OBSERVATION_LAYOUT}
        constants = {"height": np.array([height or 0], np.float32), "skeleton_basis": self._skeleton_basis}
        self._sample_rotations(arrays, constants, progress)
        self._postprocess_rotations(frames, arrays, constants)
        frame_count = len(frames.stamps)
        betas = constants["betas"][0, 0]
        return PoseEstimates(
            rotations=arrays["rotations"],
            joints=arrays["joints"] + frames.head_position[:, None],
            radius95=arrays["radius95"],
            radius_margin=np.zeros((frame_count, sk.JOINT_COUNT), np.float32),
            contacts=arrays["contacts"],
            open_betas=np.broadcast_to(betas, (frame_count, len(betas))),
            forecast=np.empty((frame_count, 0, sk.JOINT_COUNT, 3)),
            forecast_radius95=np.empty((frame_count, 0, sk.JOINT_COUNT)),
        )

    def _sample_rotations(self, arrays: NamedArrays, constants: NamedArrays, progress: ProgressReporter) -> None:
        """Add `rotation_columns`, `contacts` and `log_radius` to `arrays`, and the context to `constants`."""
        config = self._runtime.config
        run_graph = partial(run_in_chunks, self._runtime, arrays=arrays, constants=constants)
        feature_names = ["network_inputs", "R_world_canonical"]
        arrays |= run_graph("offline_features", output_names=feature_names, margin_frames=HISTORY_FRAMES)
        constants |= self._pool_context(arrays, constants["height"])

        decoder_margin = config.window * config.decoder_layers
        arrays |= run_graph(
            "offline_predict",
            output_names=["pose", "contacts", "log_radius", *(["summary"] if self._steps > 1 else [])],
            margin_frames=config.window * config.encoder_layers + decoder_margin,
            progress=progress,
        )
        del arrays["network_inputs"]
        if self._steps > 1:
            noise_shape = (len(arrays["segment"]), POSE_SIZE)
            arrays["noisy_pose"] = np.random.default_rng(self._seed).standard_normal(noise_shape, np.float32)
            for noise_levels in progress(list(compute_noise_levels(self._steps))):
                constants["noise_levels"] = noise_levels
                output_names = ["next_pose", "next_noisy_pose"]
                outputs = run_graph("offline_refine", output_names=output_names, margin_frames=decoder_margin)
                arrays |= {name.removeprefix("next_"): values for name, values in outputs.items()}
            del arrays["noisy_pose"], arrays["summary"]
        if len(arrays["segment"]) >= MIN_FRAMES_TO_RELEASE_NETWORK:
            self._runtime.release_memory()
        arrays |= run_graph("offline_rotations", output_names=["rotation_columns"])
        del arrays["pose"], arrays["R_world_canonical"]

    def _pool_context(self, arrays: NamedArrays, height: np.ndarray) -> NamedArrays:
        """Return the `betas`, `offsets` and `condition` of the whole recording, each (1, 1, ...)."""
        margin = self._runtime.config.window * self._runtime.config.context_layers
        inputs = {name: arrays[name] for name in ("network_inputs", "segment")}
        frame_count = len(inputs["segment"])
        buffers = {"height": height}
        stream = self._runtime.open_stream("offline_context", buffers)
        for start in range(0, frame_count, CONTEXT_CHUNK_FRAMES):
            chunk = read_chunk(inputs, start - margin, start + CONTEXT_CHUNK_FRAMES + margin)
            chunk["sum_mask"] = np.zeros(chunk["segment"].shape, np.bool_)
            chunk["sum_mask"][0, margin : margin + min(CONTEXT_CHUNK_FRAMES, frame_count - start)] = True
            for name, values in chunk.items():
                buffers.setdefault(f"chunk.{name}", values)[:] = values
            stream.run_step()
        return {name: buffers[name] for name in ("betas", "offsets", "condition")}

    def _postprocess_rotations(self, frames: CalibratedFrames, arrays: NamedArrays, constants: NamedArrays) -> None:
        """Apply smoothing, guidance, foot locking and the constraints; add `rotations`, `joints` and `radius95`.

        This is the non-causal counterpart of `live.postprocessing.postprocess_frame`. Joints are relative to the head.
        """
        run_graph = partial(run_in_chunks, self._runtime, arrays=arrays, constants=constants)
        segments = find_segment_slices(frames.segment)
        for segment in segments:
            for joint in range(sk.JOINT_COUNT):  # one at a time, because the filter makes two copies
                columns = arrays["rotation_columns"][segment, joint]
                columns[:] = _apply_gaussian_filter(columns, ROTATION_SIGMA_FRAMES)
        guidance = run_graph("offline_guidance", output_names=["target_offsets", "feet", "foot_heights"])
        arrays["target_offsets"] = guidance["target_offsets"]
        arrays["seen_frame_count"] = np.empty(frames.seen.shape, np.float32)
        for segment in segments:
            arrays["seen_frame_count"][segment] = _compute_frames_to_unseen(frames.seen[segment])
            if segment.stop - segment.start > 1:
                arrays["target_offsets"][segment] = _smooth_offsets_and_lock_feet(
                    frames.select_frames(segment),
                    target_offsets=guidance["target_offsets"][segment].astype(np.float64),
                    feet=guidance["feet"][segment],
                    contacts=arrays["contacts"][segment].astype(np.float64),
                    foot_heights=guidance["foot_heights"][0],
                )
        del guidance
        arrays |= run_graph("offline_constraints", output_names=["rotations", "joints", "radius95"])
        del arrays["rotation_columns"], arrays["log_radius"], arrays["target_offsets"]


def _smooth_offsets_and_lock_feet(
    frames: CalibratedFrames,
    *,
    target_offsets: np.ndarray,
    feet: np.ndarray,
    contacts: np.ndarray,
    foot_heights: np.ndarray,
) -> np.ndarray:
    """Return the final `target_offsets` (T, 4, 3) of one segment. `feet` (T, 4, 3) are relative to the head."""
    target_offsets = _smooth_guidance_offsets(target_offsets, frames)
    feet = feet + frames.head_position[:, None] + target_offsets[:, _FOOT_JOINT_CUES]
    feet[..., 2] -= frames.floor_z[:, None]
    feet[~frames.floor_known, :, 2] = foot_heights  # no vertical correction
    foot_offsets = compute_foot_offsets(feet, contacts, foot_heights)
    target_offsets[:, _ANKLE_CUES] += _apply_gaussian_filter(foot_offsets, FOOT_OFFSET_SIGMA_FRAMES)
    return target_offsets


def _compute_frames_to_unseen(seen: np.ndarray) -> np.ndarray:
    """Return the distance in frames (T, 4) from each frame of `seen` to the nearest one in which its cue is unseen."""
    frame_index = np.arange(len(seen))[:, None]
    previous_unseen = np.maximum.accumulate(np.where(seen, -np.inf, frame_index))
    next_unseen = np.minimum.accumulate(np.where(seen, np.inf, frame_index)[::-1])[::-1]
    return np.minimum(frame_index - previous_unseen, next_unseen - frame_index)


def _smooth_guidance_offsets(offsets: np.ndarray, frames: CalibratedFrames) -> np.ndarray:
    """Smooth `offsets` (T, 4, 3), so that each ramps up before its cue is seen and decays after it is lost."""
    cue_weights = (frames.seen * (sk.BASE_SPREAD_M / frames.spread) ** 2).clip(MIN_GUIDANCE_WEIGHT, 1)
    difference_weights = np.full(len(offsets) - 1, GUIDANCE_SMOOTHNESS_WEIGHT)
    zero_differences = np.zeros((len(offsets) - 1, 3))
    smoothed = np.empty_like(offsets)
    for cue_index in range(sk.CUE_COUNT):
        smoothed[:, cue_index] = solve_smoothing_least_squares(
            cue_weights[:, cue_index], offsets[:, cue_index], difference_weights, zero_differences
        )
    return _apply_gaussian_filter(smoothed, GUIDANCE_SIGMA_FRAMES)


def _apply_gaussian_filter(values: np.ndarray, sigma_frames: float) -> np.ndarray:
    """Filter `values` (T, ...) along time. Padding by odd reflection preserves the velocity at both ends."""
    radius = KERNEL_RADIUS_FRAMES
    padded = np.pad(values, [(radius, radius)] + [(0, 0)] * (values.ndim - 1), "reflect", reflect_type="odd")
    return gaussian_filter1d(padded, sigma_frames, axis=0, radius=radius)[radius:-radius]
