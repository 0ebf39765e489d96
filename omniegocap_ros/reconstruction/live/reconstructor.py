"""Live reconstruction: converts each resampled row, checks it, and solves for one body."""

from collections import deque
from functools import partial

import numpy as np

from omniegocap_ros.body.body_model import load_body_model
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.frame_conversion import FrameConverter, add_fused_cues
from omniegocap_ros.calibration.ground_smoothing import GroundTrack
from omniegocap_ros.calibration.ground_status import describe_ground
from omniegocap_ros.calibration.mount.live import LiveMountCorrector
from omniegocap_ros.calibration.plausibility import PlausibilityMonitor
from omniegocap_ros.calibration.radius_margins import compute_clock_margins
from omniegocap_ros.calibration.setup.live import LiveSetupScorer
from omniegocap_ros.calibration.setup.scorer import SetupAssessment, SetupScorer
from omniegocap_ros.model.weights import load_weights
from omniegocap_ros.reconstruction.config import ModelConfig
from omniegocap_ros.reconstruction.ground_solvers import LiveGroundSolver
from omniegocap_ros.reconstruction.jump_compensation import JumpCompensator
from omniegocap_ros.reconstruction.live.forecast_radii import ForecastRadiusAdapter
from omniegocap_ros.reconstruction.live.solver import LiveSolver
from omniegocap_ros.reconstruction.motion_builder import add_radius_margins, build_motion
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.events import FusedCues
from omniegocap_ros.tracking.frames import STAMP_TOLERANCE_S, CalibratedFrames, ResampledRow
from omniegocap_ros.tracking.sample_router import SampleRouter

_SETUP_FIELDS = ("input_frame", "T_output_input", "R_device_head", "head_offset")
_MAX_PENDING_ROW_COUNT = 4 * FPS
_SCORED_HISTORY_S = 1.0  # the rows before a calibration's start that count as evidence of the setup


class LiveReconstructor:
    """Turns the rows of `router` into single-frame motions, once a calibration is set."""

    def __init__(self, config: ModelConfig, router: SampleRouter) -> None:
        self.body = load_body_model(config.body_model)
        self.calibration: Calibration | None = None
        self.status = OK_STATUS  # why the last row produced no body
        self.warning = OK_STATUS  # why the last body's radii are enlarged
        self._router = router
        self._solver = LiveSolver(load_weights(config.weights), self.body, config.steps, config.seed)
        # Rows are buffered until calibration, so that the output does not depend on the calibration's latency.
        self._pending_rows: deque[ResampledRow] = deque(maxlen=_MAX_PENDING_ROW_COUNT)
        self._forecast_adapter = ForecastRadiusAdapter()
        self._output_segment = -1
        self._input_segment: int | None = None  # of the last solved row; None starts a new output segment

    def set_calibration(self, calibration: Calibration | None, start_stamp: float = 0.0) -> list[Motion]:
        """Reset the solver, and return the motions of the rows buffered since `start_stamp`. None stops the output."""
        is_floor_correction = _differs_only_in_estimated_floor(self.calibration, calibration)
        self.calibration = calibration
        self._input_segment = None
        if calibration is None:
            return []
        if not is_floor_correction:
            self.mount_corrector = LiveMountCorrector(calibration, self._router.device)
            earlier_rows = [
                row for row in self._pending_rows if 0 < start_stamp - STAMP_TOLERANCE_S - row.stamp < _SCORED_HISTORY_S
            ]
            scorer = SetupScorer.from_calibration(self._router.device, calibration, self._router.config.trust_setup)
            self._setup_scorer = LiveSetupScorer(scorer, earlier_rows)
        self._converter = FrameConverter(calibration, self._router.device)
        self._monitor = PlausibilityMonitor(calibration)
        self._ground_solver = LiveGroundSolver(calibration)
        self._solve_frame = partial(JumpCompensator().solve_frames, solver=self._solver.step)
        self._solver.reset(calibration.height)
        rows = [row for row in self._pending_rows if row.stamp >= start_stamp - STAMP_TOLERANCE_S]
        self._pending_rows.clear()
        return [motion for row in rows if (motion := self.add_row(row))]

    def get_setup_assessment(self) -> SetupAssessment:
        """Return the latest assessment of the tracker setup. A calibration must have been set."""
        return self._setup_scorer.assessment

    def end_segment(self) -> None:
        """Discard the buffered rows, and start a new output segment at the next row."""
        self._pending_rows.clear()
        self._input_segment = None

    def add_cues(self, cues: FusedCues) -> None:
        """Add camera cues for the next rows. They are ignored until a calibration is set."""
        if self.calibration:
            add_fused_cues(self._router.resampler, cues, self.calibration)

    def add_row(self, row: ResampledRow) -> Motion | None:
        """Return the row's motion, or None if there is no calibration or `status` reports a fault."""
        if self.calibration is None:
            self._pending_rows.append(row)
            return None
        frame = self._converter.convert_row(row)
        self._setup_scorer.add_row(row)
        self.status = self._find_fault(frame, self.calibration)
        self.warning = OK_STATUS
        if not self.status.is_ok:
            self._input_segment = None
            return None
        if row.segment != self._input_segment:
            self._input_segment = row.segment
            self._output_segment += 1
        frame.segment[0] = self._output_segment
        frame = self.mount_corrector.correct_frame(frame)
        self._solver.set_height(self.mount_corrector.applied_height)
        poses, ground = self._ground_solver.solve_frame(frame, self._solve_frame)
        poses = self._forecast_adapter.adapt_radii(frame, poses)
        setup = self._setup_scorer.assessment
        self.warning = describe_ground(ground, self.calibration) if setup.status.is_ok else setup.status
        poses = add_radius_margins(
            frame, poses, self.calibration, setup, [ground], self.mount_corrector.applied_corrections
        )
        if any(clock_margins_m := self._router.get_clock_margins()):
            poses = poses.enlarge_radii(compute_clock_margins(clock_margins_m, frame.seen))
        track = GroundTrack(floor_z=self._ground_solver.get_floor_z(ground), states=[ground])
        return build_motion(frame, poses, self.body, self.calibration, track)

    def _find_fault(self, frame: CalibratedFrames, calibration: Calibration) -> Status:
        if mismatch := calibration.describe_mismatch(self._router.device.name, self._router.world_frame):
            return Status(StatusCode.CALIBRATION_MISMATCH, f"The calibration {mismatch}. Calibrate again.")
        if self._setup_scorer.assessment.is_rejected:
            return self._setup_scorer.assessment.status
        return self._monitor.check_frame(frame, 0, self._router.config.units) or OK_STATUS


def _differs_only_in_estimated_floor(previous: Calibration | None, current: Calibration | None) -> bool:
    if previous is None or current is None or not previous.method == current.method == "standing":
        return False
    return all(np.array_equal(getattr(previous, name), getattr(current, name)) for name in _SETUP_FIELDS)
