"""The offline pipeline: each stage processes a whole recording before the next one starts."""

import ctypes
import platform
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from omniegocap_ros.body.body_model import load_body_model
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.calibrator import Calibrator
from omniegocap_ros.calibration.frame_conversion import add_fused_cues, convert_rows_to_frames
from omniegocap_ros.calibration.ground_status import suggest_zero_floor
from omniegocap_ros.calibration.mount.corrections import apply_corrections
from omniegocap_ros.calibration.mount.estimator import MountEstimator
from omniegocap_ros.calibration.plausibility import validate_head
from omniegocap_ros.calibration.radius_margins import compute_clock_margins
from omniegocap_ros.calibration.setup.scorer import SetupAssessment, SetupScorer
from omniegocap_ros.errors import InputError
from omniegocap_ros.model.weights import load_weights
from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.pipeline.ground_report import describe_ground_track, describe_seated_start
from omniegocap_ros.pipeline.live import LivePipeline
from omniegocap_ros.pipeline.output_rate import stack_output_rows, upsample_recording
from omniegocap_ros.pipeline.playback import play_recording
from omniegocap_ros.pipeline.status_durations import StatusDurations
from omniegocap_ros.pipeline.tracking_report import describe_gaps, describe_tracking, validate_head_tracking
from omniegocap_ros.pipeline.wear_gate import select_worn_rows
from omniegocap_ros.progress import ProgressReporter
from omniegocap_ros.reconstruction.ground_solvers import solve_on_ground
from omniegocap_ros.reconstruction.jump_compensation import JumpCompensator
from omniegocap_ros.reconstruction.motion_builder import add_radius_margins, build_motion
from omniegocap_ros.reconstruction.offline_solver import OfflineSolver
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from omniegocap_ros.tracking.arrival_order import align_cue_streams
from omniegocap_ros.tracking.events import FusedCues, PointCloud, Role
from omniegocap_ros.tracking.frames import CalibratedFrames, CueState, ResampledRow, stack_rows
from omniegocap_ros.tracking.recording import Recording
from omniegocap_ros.tracking.sample_router import SampleRouter

LOOKAHEAD_S = 0.3  # each row is delayed by this, so that it includes cue samples that arrive late
_ROWS_PER_BLOCK = 4096  # rows are converted to arrays in blocks, which bounds memory


class TrackingResult(NamedTuple):
    """A resampled recording, with the stages that hold its drop counts and its point cloud."""

    rows: np.ndarray  # (T,) of `ROW_DTYPE`
    router: SampleRouter
    calibrator: Calibrator
    output_rows: np.ndarray  # of `ROW_DTYPE`, at `output_rate`; empty at 30 Hz

    def get_duration_s(self) -> float:
        """Return the tracked time, which excludes gaps."""
        return len(self.rows) / FPS

    def get_gap_durations_s(self) -> np.ndarray:
        """Return the absolute stamp difference across each segment boundary."""
        return np.abs(np.diff(self.rows["stamp"])[np.diff(self.rows["segment"]) > 0])

    def get_seen_fraction(self, role: Role) -> float:
        """Return the fraction of rows in which `role`, a cue or the head, is seen."""
        if role == Role.HEAD:
            return 1.0
        return float((self.rows["cues"]["state"][:, role] != CueState.UNSEEN).mean())


class CalibrationResult(NamedTuple):
    """A calibrated recording."""

    tracking: TrackingResult
    calibration: Calibration
    frames: CalibratedFrames
    setup: SetupAssessment
    notes: list[str]  # which samples and frames were dropped, and why


class OfflinePipeline:
    """Reconstructs one recording. Each frame may use later input."""

    def __init__(self, recording: Recording, settings: Settings, progress: ProgressReporter = iter) -> None:
        self.recording = recording
        self.settings = recording.merge_metadata_into(settings)
        self.calibration: Calibration | None = None  # of the last run
        self._progress = progress

    def run(self) -> Motion:
        """Fuse cameras, resample, calibrate, and solve for the body and the ground."""
        body = load_body_model(self.settings.body_model)
        weights = load_weights(self.settings.weights)
        tracking: TrackingResult | None
        tracking, calibration, frames, setup, notes = self.calibrate_recording()
        self.calibration = calibration
        clock_margins_m = tracking.router.get_clock_margins()
        if self.settings.output_rate == FPS:
            tracking = None  # frees the rows before the solver, which has the peak memory use
        # The solver reads these as float32.
        frames = frames._replace(cue_rotation=frames.cue_rotation.astype(np.float32), ray=frames.ray.astype(np.float32))
        height = calibration.height or calibration.estimated_height
        solver = OfflineSolver(weights, body, self.settings.steps, self.settings.seed)
        _trim_heap()
        poses, ground = solve_on_ground(frames, calibration, partial(self._solve_poses, solver=solver, height=height))
        _trim_heap()
        poses = add_radius_margins(frames, poses, calibration, setup, ground.states, calibration.corrections)
        if any(clock_margins_m):
            poses = poses.enlarge_radii(compute_clock_margins(clock_margins_m, frames.seen))
        motion = build_motion(frames, poses, body, calibration, ground)
        notes += suggest_zero_floor(motion.floor, calibration)
        if tracking:
            motion = upsample_recording(
                motion, weights, tracking.rows, tracking.output_rows, calibration, tracking.router.device
            )
        return replace(motion, notes=self.recording.notes + notes + describe_ground_track(ground, calibration))

    def calibrate_recording(self, tracking: TrackingResult | None = None) -> CalibrationResult:
        """Run every stage before the solver. Raises `CalibrationIncompleteError` if the input is insufficient.

        `tracking`, a result of `track_recording()`, is reused unless a camera rig adds cues.
        """
        recording, calibration = self._fuse_cameras()
        if tracking is None or self.settings.rig:
            tracking = self.track_recording(recording, calibration)
        if calibration is None and not tracking.router.device.metric:
            # The distance and jump checks require the scale, which is known only after calibration.
            calibration = tracking.calibrator.solve_calibration(
                select_worn_rows(tracking.rows, tracking.router, StatusDurations())
            )
            tracking = self.track_recording(recording, calibration)
        missing_frames = StatusDurations()
        rows = select_worn_rows(tracking.rows, tracking.router, missing_frames)
        calibration = calibration or tracking.calibrator.solve_calibration(rows)
        device = tracking.router.device
        setup = SetupScorer.from_calibration(device, calibration, self.settings.trust_setup).add_rows(rows)
        if setup.is_rejected:
            raise InputError(setup.status.message, setup.status.code)
        frames = convert_rows_to_frames(rows, calibration, device)
        if fault := validate_head(frames, calibration, self.settings.units):
            raise InputError(fault.message, fault.code)
        frames = frames._replace(segment=np.r_[0, (np.diff(frames.segment) != 0).cumsum()])
        warnings = StatusDurations()
        warnings.add_frames(tracking.calibrator.warning, len(rows))
        warnings.add_frames(setup.status, len(rows))
        notes = describe_tracking(tracking.router) + describe_gaps(tracking.rows["stamp"])
        notes += missing_frames.format_notes("No body") + warnings.format_notes("Warning")
        notes += describe_seated_start(frames, calibration)
        estimator = MountEstimator(calibration, device)
        estimator.add_frames(frames)
        calibration = estimator.attach_estimates(calibration)
        frames = apply_corrections(frames, calibration.corrections)
        return CalibrationResult(tracking=tracking, calibration=calibration, frames=frames, setup=setup, notes=notes)

    def track_recording(
        self, recording: Recording | None = None, calibration: Calibration | None = None
    ) -> TrackingResult:
        """Resample `recording` (by default the pipeline's) to 30 Hz. Fused cues need a `calibration`."""
        tracking = self._resample_recording(SampleRouter(self.settings, LOOKAHEAD_S), recording, calibration)
        if router := tracking.router.create_second_pass_router():
            tracking = self._resample_recording(router, recording, calibration)
        return tracking

    def _resample_recording(
        self, router: SampleRouter, recording: Recording | None, calibration: Calibration | None
    ) -> TrackingResult:
        calibrator = Calibrator(self.settings, router)
        if calibration:
            router.set_scale(calibration.scale)
        if self.settings.output_rate > FPS:
            router.resampler.enable_output_rows(self.settings.output_rate)
        recording = align_cue_streams(recording or self.recording, router)
        rows: list[ResampledRow] = []
        blocks = []
        output_blocks = []
        for channel, stamp, payload in recording.iterate_events(self._progress):
            if channel:
                rows += router.add_pose(channel, stamp, payload)
            elif isinstance(payload, PointCloud):
                calibrator.add_cloud(payload)
            elif isinstance(payload, FusedCues) and calibration:
                add_fused_cues(router.resampler, payload, calibration)
            if len(rows) > _ROWS_PER_BLOCK:
                blocks.append(stack_rows(rows))
                output_blocks.append(stack_output_rows(router.resampler))
                rows = []
        blocks.append(stack_rows(rows + router.resampler.flush()))
        output_blocks.append(stack_output_rows(router.resampler))
        validate_head_tracking(router)
        return TrackingResult(
            rows=np.concatenate(blocks), router=router, calibrator=calibrator, output_rows=np.concatenate(output_blocks)
        )

    def _solve_poses(self, frames: CalibratedFrames, solver: OfflineSolver, height: float | None) -> PoseEstimates:
        """Run the network and its post-processing, with jumps of the tracker's world compensated."""
        return JumpCompensator().solve_frames(
            frames, partial(solver.solve_frames, height=height, progress=self._progress)
        )

    def _fuse_cameras(self) -> tuple[Recording, Calibration | None]:
        """Return the recording with fused cues instead of keypoints, and its calibration, if a rig is set.

        Fusion gates each detection by the latest body, so both come from a pass of the live pipeline.
        """
        if not self.settings.rig:
            return self.recording, None
        live_pipeline = LivePipeline.from_settings(replace(self.settings, output_rate=FPS))
        fused_cues = play_recording(live_pipeline, self.recording, self._progress).fused_cues
        return replace(self.recording, auxiliary_events=fused_cues), live_pipeline.calibration


def _trim_heap() -> None:
    """Return freed memory to the system. glibc would keep the arrays under 32 MB, which a larger one cannot reuse."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
