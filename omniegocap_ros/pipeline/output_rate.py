"""The last stage of both pipelines for an `output_rate` above 30 Hz: it matches the output's rows with the steps."""

from collections import deque
from dataclasses import replace
from functools import partial

import numpy as np

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.frame_conversion import FrameConverter
from omniegocap_ros.calibration.mount.corrections import Corrections, apply_corrections
from omniegocap_ros.model.weights import Weights, load_weights
from omniegocap_ros.reconstruction.config import ModelConfig
from omniegocap_ros.reconstruction.graphs.selection import select_live_runtime, select_runtime
from omniegocap_ros.reconstruction.upsampling import FILTER_STEP_COUNT, LiveLimbSolver, MotionUpsampler
from omniegocap_ros.tracking.devices import DevicePreset
from omniegocap_ros.tracking.frames import STAMP_TOLERANCE_S, OutputRow, ResampledRow, stack_rows
from omniegocap_ros.tracking.resampler import Resampler
from omniegocap_ros.tracking.sample_router import SampleRouter

_MAX_BUFFERED_DURATION_S = 10  # exceeds the time for which calibration and wear detection delay a body
_MAX_STEP_INTERVAL_S = 1.5 / FPS
_STEPS_PER_BLOCK = 512  # bounds memory


class LiveUpsampler:
    """Emits a body for each output row, once the step before it has one."""

    def __init__(self, weights: Weights, rate_hz: int, router: SampleRouter) -> None:
        router.resampler.enable_output_rows(rate_hz)
        self._router = router
        self._limb_solver = LiveLimbSolver(select_live_runtime(weights))
        self._queue: deque[OutputRow] = deque(maxlen=_MAX_BUFFERED_DURATION_S * (rate_hz + FPS))
        self._step_rows: deque[ResampledRow] = deque(maxlen=FILTER_STEP_COUNT)
        self._steps: Motion | None = None  # the bodies of `_step_rows`
        self._calibration: Calibration | None = None  # of the last step

    def buffer_rows(self) -> None:
        """Take the resampler's new rows. Call this after each event."""
        self._queue.extend(self._router.resampler.take_output_rows())

    def upsample_motions(self, steps: list[Motion], calibration: Calibration, corrections: Corrections) -> list[Motion]:
        """Add the single-frame `steps`, and return a single-frame motion for each buffered row that has its step."""
        motions = self._solve_rows()
        for step in steps:
            self._add_step(step)
            self._create_upsampler(calibration, corrections)
            motions += self._solve_rows()
        return motions

    def _add_step(self, step: Motion) -> None:
        """Find the row of `step`, and discard the rows before it, whose steps had no body."""
        while self._queue:
            row, is_step = self._queue.popleft()
            if is_step and row.stamp == step.stamps[0]:
                break
        else:
            self._steps = None
            return
        previous = self._steps
        if (
            previous
            and previous.segment[-1] == step.segment[0]
            and row.stamp - previous.stamps[-1] < _MAX_STEP_INTERVAL_S
        ):
            self._steps = Motion.concatenate([previous.select_frames(slice(1 - FILTER_STEP_COUNT, None)), step])
        else:
            self._steps = step
            self._step_rows.clear()
        self._step_rows.append(row)

    def _create_upsampler(self, calibration: Calibration, corrections: Corrections) -> None:
        """Prepare the last steps. The rows until the next step use the same `calibration` and `corrections`."""
        if self._steps is None:
            return
        if calibration is not self._calibration:
            self._calibration = calibration
            self._converter = _make_output_converter(calibration, self._router.device)
        self._corrections = dict(corrections)
        step_frames = apply_corrections(self._converter.convert_rows(stack_rows(self._step_rows)), corrections)
        self._upsampler = MotionUpsampler(self._steps, step_frames, self._limb_solver, is_causal=True)

    def _solve_rows(self) -> list[Motion]:
        """Return the bodies of the rows up to the next step."""
        motions = []
        while self._steps and self._queue and not self._queue[0].is_step:
            row = self._queue.popleft().row
            step_row = self._step_rows[-1]
            if row.segment == step_row.segment and row.stamp - step_row.stamp < 1 / FPS - STAMP_TOLERANCE_S:
                frame = apply_corrections(self._converter.convert_row(row), self._corrections)
                motions.append(self._upsampler.upsample_motion(frame))
        return motions


def make_live_upsampler(config: ModelConfig, rate_hz: int, router: SampleRouter) -> LiveUpsampler | None:
    """Return the stage that `rate_hz` requires, or None at the network's rate."""
    return LiveUpsampler(load_weights(config.weights), rate_hz, router) if rate_hz > FPS else None


def stack_output_rows(resampler: Resampler) -> np.ndarray:
    """Take the rows at the output rate from `resampler`, as an array of `ROW_DTYPE`."""
    return stack_rows(row for row, is_step in resampler.take_output_rows() if not is_step)


def upsample_recording(
    motion: Motion,
    weights: Weights,
    step_rows: np.ndarray,
    output_rows: np.ndarray,
    calibration: Calibration,
    device: DevicePreset,
) -> Motion:
    """Return the offline `motion` at the stamps of `output_rows`. Its frames are a subsequence of `step_rows`."""
    solve_limbs = partial(select_runtime(weights).run_graph, "upsampling_limbs")
    converter = _make_output_converter(calibration, device)
    parts = []
    for steps in motion.split_segments():
        step_rows = step_rows[np.argmax(step_rows["stamp"] == steps.stamps[0]) :]
        step_count = len(steps.stamps)
        is_in_segment = output_rows["segment"] == step_rows["segment"][0]
        rows = output_rows[is_in_segment]
        # The index of each step's first row. A segment ends at its last step.
        boundaries = np.searchsorted(rows["stamp"], steps.stamps - STAMP_TOLERANCE_S)
        boundaries = np.append(boundaries, np.searchsorted(rows["stamp"], steps.stamps[-1] + STAMP_TOLERANCE_S))
        for start in range(0, step_count, _STEPS_PER_BLOCK):
            stop = min(start + _STEPS_PER_BLOCK, step_count)
            block_rows = rows[boundaries[start] : boundaries[stop]]
            if not len(block_rows):
                continue
            context = slice(max(0, start - FILTER_STEP_COUNT), min(stop + FILTER_STEP_COUNT, step_count))
            step_frames = apply_corrections(converter.convert_rows(step_rows[context]), calibration.corrections)
            frames = apply_corrections(converter.convert_rows(block_rows), calibration.corrections)
            upsampler = MotionUpsampler(steps.select_frames(context), step_frames, solve_limbs, is_causal=False)
            parts.append(upsampler.upsample_motion(frames))
        step_rows = step_rows[step_count:]
    return Motion.concatenate(parts) if parts else motion


def _make_output_converter(calibration: Calibration, device: DevicePreset) -> FrameConverter:
    """Return a converter to the output world, whose floor is not at z = 0."""
    return FrameConverter(replace(calibration, floor=0.0), device)
