"""Bodies between the network's 30 Hz steps, which follow the head and cue samples at their own stamps."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.motion import PER_FRAME_FIELDS, Motion
from omniegocap_ros.reconstruction.graphs.interface import NamedArrays, StreamRuntime
from omniegocap_ros.tracking.frames import STAMP_TOLERANCE_S, CalibratedFrames

FILTER_STEP_COUNT = 4

# A filter's rows are the coefficients of 1, phase, phase² and phase³, and its columns are four consecutive steps.
# The phase is the time since the current step, in step intervals.
_PHASE_EXPONENTS = np.arange(4)
_CATMULL_ROM_FILTER = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
_CATMULL_ROM_STEP_OFFSETS = np.arange(-1, 3)
# Extrapolation would be discontinuous at each step. A quadratic B-spline has a continuous velocity, but a delay of 1.5
# steps, so its control points are extrapolated by `_LEAD_STEPS`. A larger value would add jerk.
_LEAD_STEPS = 0.5
_B_SPLINE_FILTER = np.array([[1, 1, 0], [-2, 2, 0], [1, -2, 1], [0, 0, 0]]) / 2
_CAUSAL_FILTER = _B_SPLINE_FILTER @ ((1 + _LEAD_STEPS) * np.eye(3, 4, 1) - _LEAD_STEPS * np.eye(3, 4))
_CAUSAL_STEP_OFFSETS = np.arange(-3, 1)

_CUE_JOINTS = np.array(sk.CUE_JOINTS)
_TRACKED_JOINTS = np.append(_CUE_JOINTS, sk.HEAD)
_IS_WRIST = np.isin(sk.CUE_JOINTS, sk.WRISTS)

# The filtered 3-vectors: rows of the joints' rotations, and of `R_tracker_joint`, and then two sets of positions.
_ROW_COUNTS = [3 * sk.JOINT_COUNT, 3 * len(_TRACKED_JOINTS), len(_TRACKED_JOINTS), len(_TRACKED_JOINTS)]
_ROTATION_ROWS, _TRACKER_ROTATION_ROWS, _JOINT_ROWS, _TRACKER_POSITION_ROWS = (
    slice(start, stop) for start, stop in pairwise(accumulate(_ROW_COUNTS, initial=0))
)

LimbSolver = Callable[[NamedArrays], NamedArrays]  # runs the graph `upsampling_limbs` or `live_limbs`


class LiveLimbSolver:
    """Implements `LimbSolver` for one frame at a time."""

    def __init__(self, runtime: StreamRuntime) -> None:
        self._buffers: NamedArrays = {}
        self._stream = runtime.open_stream("live_limbs", self._buffers)

    def __call__(self, inputs: NamedArrays) -> NamedArrays:
        for name, values in inputs.items():
            self._buffers.setdefault(name, values)[...] = values
        self._stream.run_step()
        return {name: self._buffers[name].copy() for name in ("rotations", "joints")}


class MotionUpsampler:
    """Filters the pose over the bodies `steps` of `step_frames` (K, ...), and attaches it to other samples.

    The steps are consecutive frames of one segment. With `is_causal`, no later step is used. All positions are in the
    output world.
    """

    def __init__(self, steps: Motion, step_frames: CalibratedFrames, solve_limbs: LimbSolver, is_causal: bool) -> None:
        self._steps = steps
        self._step_frames = step_frames
        self._solve_limbs = solve_limbs
        self._is_causal = is_causal
        self._indices = _select_steps(step_frames.jumped, is_causal)
        self._is_always_seen = step_frames.seen[self._indices].all(1)
        self._is_always_oriented = step_frames.oriented[self._indices].all(1)
        tracker_positions, R_world_tracker = _stack_trackers(step_frames)
        R_tracker_joint = R_world_tracker.swapaxes(-1, -2) @ steps.rotations[:, _TRACKED_JOINTS]
        # One array (K, N, 3), so that one product filters everything.
        parts = steps.rotations, R_tracker_joint, steps.joints[:, _TRACKED_JOINTS], tracker_positions
        self._values = np.concatenate([part.reshape(len(part), -1, 3) for part in parts], 1)

    def upsample_motion(self, frames: CalibratedFrames) -> Motion:
        """Return the body in each of `frames` (T, ...), which must not precede the steps.

        A frame is `jumped` if the world has moved since its step, and then uses the step's samples.
        """
        steps = self._steps
        stamps = frames.stamps
        current = steps.stamps.searchsorted(stamps + STAMP_TOLERANCE_S, "right") - 1
        phases = (stamps - steps.stamps[current]) * sk.FPS
        if frames.jumped.any():
            own_indices = len(steps.stamps) + np.arange(len(stamps))
            all_frames = CalibratedFrames.concatenate([self._step_frames, frames])
            frames = all_frames.select_frames(np.where(frames.jumped, current, own_indices))
        indices = self._indices[current]
        weights = phases[:, None] ** _PHASE_EXPONENTS @ (_CAUSAL_FILTER if self._is_causal else _CATMULL_ROM_FILTER)
        values = weights[:, None] @ self._values[indices].reshape(*indices.shape, -1)
        rotations, joints = self._solve_poses(frames, current, values.reshape(len(stamps), -1, 3))

        fields = {name: getattr(steps, name).take(current, 0) for name in PER_FRAME_FIELDS}
        if self._is_causal:
            # The radii are those of the extrapolated step, so they must also cover the distance to it.
            displacements = phases[:, None, None] * (fields["joints"] - steps.joints[indices[:, -2]])
            fields["radius95"] += np.sqrt(np.square(fields["joints"] + displacements - joints).sum(-1))
            fields["forecast"] += displacements[:, None]
            fields["forecast_radius95"] = np.maximum(fields["forecast_radius95"], fields["radius95"][:, None])
        else:
            fields["radius95"] = steps.radius95[indices[:, 1:3]].max(1)
        fields.update(
            stamps=stamps,
            head_position=frames.head_position,
            head_rotation=frames.head_rotation,
            rotations=rotations,
            joints=joints,
        )
        return replace(steps, **fields)

    def _solve_poses(
        self, frames: CalibratedFrames, current: np.ndarray, values: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the rotations (T, 22, 3, 3) and joints (T, 22, 3), for `values` filtered at the steps `current`."""
        # A cue from a single camera is only a line of sight.
        is_followed = frames.seen & ~frames.ray.any(-1) & self._is_always_seen[current]
        is_oriented = is_followed & frames.oriented & self._is_always_oriented[current]
        tracker_positions, R_world_tracker = _stack_trackers(frames)

        rotations = values[:, _ROTATION_ROWS].reshape(len(values), -1, 3, 3)
        tracked_rotations = R_world_tracker @ values[:, _TRACKER_ROTATION_ROWS].reshape(R_world_tracker.shape)
        rotations[:, sk.HEAD] = tracked_rotations[:, -1]
        rotations[:, _CUE_JOINTS] = np.where(
            is_oriented[..., None, None], tracked_rotations[:, :-1], rotations[:, _CUE_JOINTS]
        )

        # Without a cue, a wrist moves with the head, and an ankle does not, so that a planted foot does not slide.
        joints = values[:, _JOINT_ROWS]
        residuals = tracker_positions - values[:, _TRACKER_POSITION_ROWS]
        head_residual = residuals[:, -1:]
        cue_residuals = np.where(is_followed[..., None], residuals[:, :-1], _IS_WRIST[:, None] * head_residual)
        head_joint = joints[:, -1:] + head_residual
        inputs = {
            "rotations_estimate": rotations[None],
            "limb_targets": (joints[:, :-1] + cue_residuals - head_joint)[None],
            "limb_weights": is_followed[None, ..., None],
            "open_betas": self._steps.open_betas[None, current],
            "skeleton_basis": self._steps.body.skeleton_basis,
        }
        outputs = self._solve_limbs({name: array.astype(np.float32, order="C") for name, array in inputs.items()})
        return outputs["rotations"][0], outputs["joints"][0] + head_joint


def _select_steps(jumped: np.ndarray, is_causal: bool) -> np.ndarray:
    """Return the indices (K, 4) of the steps to filter after each step. They are clamped, so that none spans a jump."""
    jump_counts = jumped.cumsum()
    first = jump_counts.searchsorted(jump_counts, "left")
    last = jump_counts.searchsorted(jump_counts, "right") - 1
    indices = np.arange(len(jumped))[:, None] + (_CAUSAL_STEP_OFFSETS if is_causal else _CATMULL_ROM_STEP_OFFSETS)
    return indices.clip(first[:, None], last[:, None])


def _stack_trackers(frames: CalibratedFrames) -> tuple[np.ndarray, np.ndarray]:
    """Return the positions (T, 5, 3) and the rotations (T, 5, 3, 3) of the cues and the head."""
    positions = np.concatenate([frames.cue_position, frames.head_position[:, None]], 1)
    return positions, np.concatenate([frames.cue_rotation, frames.head_rotation[:, None]], 1)
