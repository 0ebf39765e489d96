"""The live pipeline: causal processing of one input event at a time."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.calibrator import Calibrator
from omniegocap_ros.calibration.frame_conversion import convert_rows_to_frames
from omniegocap_ros.fusion.fuser import KeypointFuser
from omniegocap_ros.fusion.rig import load_rig
from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.pipeline.head_dropout import HeadDropoutMonitor
from omniegocap_ros.pipeline.output_rate import LiveUpsampler, make_live_upsampler
from omniegocap_ros.pipeline.status_durations import StatusDurations
from omniegocap_ros.pipeline.wear_gate import WearGate
from omniegocap_ros.reconstruction.live.reconstructor import LiveReconstructor
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.drop_statistics import HEAD_SOURCE
from omniegocap_ros.tracking.events import Detections, FusedCues, PointCloud
from omniegocap_ros.tracking.frames import CalibratedFrames, ResampledRow, stack_rows
from omniegocap_ros.tracking.recording import Event
from omniegocap_ros.tracking.sample_router import SampleRouter
from omniegocap_ros.tracking.wear_detection import HANDLING_DURATION_S, MAX_REPLAY_DURATION_S, WearState

FLOOR_CORRECTION_WARNING_S = 10.0


@dataclass(slots=True)
class LiveResult:
    """The output of each stage for one event."""

    rows: list[ResampledRow] = field(default_factory=list)
    calibration_stamp: float | None = None  # of the first calibrated row, if this event set a new calibration
    fused_cues: FusedCues | None = None
    motions: list[Motion] = field(default_factory=list)  # one frame each


class _CalibrationChange(NamedTuple):
    stamp: float
    previous_calibration: Calibration | None


class LivePipeline:
    """Runs the stages that it is given. The API passes all of them; each node passes those of its own process.

    `allow_recalibration` keeps buffering point clouds after calibration, for `restart_calibration`.
    """

    def __init__(
        self,
        router: SampleRouter,
        *,
        calibrator: Calibrator | None = None,
        reconstructor: LiveReconstructor | None = None,
        fuser: KeypointFuser | None = None,
        upsampler: LiveUpsampler | None = None,
        allow_recalibration: bool = True,
    ) -> None:
        self.router = router
        self.calibrator = calibrator
        self.reconstructor = reconstructor
        self.fuser = fuser
        self._upsampler = upsampler
        self.calibration: Calibration | None = None
        self.missing_frames = StatusDurations()
        self.warnings = StatusDurations()
        self._floor_correction: _CalibrationChange | None = None
        self._allow_recalibration = allow_recalibration
        self._wear_gate = WearGate(router, self.missing_frames)
        self._head_dropout = HeadDropoutMonitor(router.resampler)
        self._calibration_changes: list[_CalibrationChange] = []

    @classmethod
    def from_settings(cls, settings: Settings) -> "LivePipeline":
        """Build a pipeline with every stage that `settings` enables. It calibrates once."""
        router = SampleRouter(settings)
        return cls(
            router,
            calibrator=Calibrator(settings, router),
            reconstructor=LiveReconstructor(settings, router),
            fuser=KeypointFuser(load_rig(settings.rig)) if settings.rig else None,
            upsampler=make_live_upsampler(settings, settings.output_rate, router),
            allow_recalibration=False,
        )

    @property
    def accepts_clouds(self) -> bool:
        """Whether a point cloud can still affect a calibration."""
        has_floor = self.calibration is not None and self.calibration.method != "feet"
        return self.calibrator is not None and (not has_floor or self._allow_recalibration)

    @property
    def undetected_loss_s(self) -> float:
        """The detection latency in seconds of the current resting or frozen state, or 0 if there is none."""
        return self._wear_gate.undetected_loss_s

    def process_event(self, event: Event) -> LiveResult:
        """Run resampling or fusion, then reconstruction and calibration, on one input event."""
        result = self._route_event(event)
        if result.fused_cues and self.reconstructor:
            self.reconstructor.add_cues(result.fused_cues)
        for row in result.rows:
            self._process_row(row, result)
        if self._upsampler:
            result.motions = self._upsample_motions(result.motions)
        return result

    def flush(self) -> list[Motion]:
        """Return the bodies that still wait for the confirmation of wear, at the end of a recording."""
        return self._upsample_motions(self._wear_gate.release_motions())

    def _upsample_motions(self, motions: list[Motion]) -> list[Motion]:
        """Return the bodies at the output rate that `motions`, or the samples since the last call, complete."""
        if self._upsampler is None or self.reconstructor is None:
            return motions
        self._upsampler.buffer_rows()
        if self.calibration is None:
            return []
        corrections = self.reconstructor.mount_corrector.applied_corrections
        return self._upsampler.upsample_motions(motions, self.calibration, corrections)

    def _process_row(self, row: ResampledRow, result: LiveResult) -> None:
        """Add the row's output to `result`.

        A row is solved even while wear is unconfirmed, so that the output does not depend on when that is confirmed.
        """
        was_unconfirmed = self._wear_gate.state == WearState.UNCONFIRMED
        state_start = self._wear_gate.state_start
        if self._wear_gate.add_row(row):
            self._handle_wear_change(row.stamp, was_unconfirmed, state_start, result)
        motions = [] if self._wear_gate.is_lost else self._solve_row(row, result)
        if not motions:
            self.missing_frames.add_frames(self._get_row_status())
        else:
            self.warnings.add_frames(self.get_warning(), len(motions))
            if self.fuser:
                self.fuser.set_body_prior(motions[-1])
        result.motions += self._wear_gate.filter_motions(motions)

    def _solve_row(self, row: ResampledRow, result: LiveResult) -> list[Motion]:
        motions = []
        if self.reconstructor and (motion := self.reconstructor.add_row(row)):
            motions.append(motion)
        if self.calibrator is None:
            return motions
        previous = self.calibration
        calibration = self.calibrator.refine_calibration(row, previous) if previous else self.calibrator.add_row(row)
        if calibration is None or calibration is previous:
            return motions
        self._calibration_changes.append(_CalibrationChange(row.stamp, previous))
        if previous and calibration.floor == previous.floor:
            self.calibration = calibration  # only its standing head height has changed
            return motions
        result.calibration_stamp = row.stamp
        if previous and previous.method != "feet":
            self._floor_correction = _CalibrationChange(row.stamp, previous)
        return motions + self._apply_calibration(calibration, row.stamp)

    def _handle_wear_change(
        self, stamp: float, was_unconfirmed: bool, previous_state_start: float, result: LiveResult
    ) -> None:
        """Discard the bodies and calibrations of a time in which the headset was, or may have been, not worn."""
        gate = self._wear_gate
        if gate.is_lost:
            self.missing_frames.add_frames(gate.get_status(), len(gate.release_motions()))
            self._revoke_calibrations(gate.state_start - HANDLING_DURATION_S, stamp, result)
            if self.reconstructor:
                self.reconstructor.end_segment()
            return
        # After a late confirmation, calibration may have used a resting headset. Only the floor is refined later.
        is_late = was_unconfirmed and stamp - previous_state_start > MAX_REPLAY_DURATION_S
        if is_late and self.calibrator and self.calibrator.requires_stationary_head:
            self._revoke_calibrations(previous_state_start, stamp, result)
            if self.calibration is None:
                self.missing_frames.add_frames(self.calibrator.status, len(gate.release_motions()))

    def _revoke_calibrations(self, start_stamp: float, stamp: float, result: LiveResult) -> None:
        """Revert the calibration changes from `start_stamp` to the current `stamp`."""
        changes = self._calibration_changes
        while changes and start_stamp <= changes[-1].stamp <= stamp:
            self._floor_correction = None
            self._apply_calibration(changes.pop().previous_calibration, stamp)
            result.calibration_stamp = stamp if self.calibration else None
        if self.calibrator:
            self.calibrator.discard_rows(
                Status(StatusCode.STANCE_REQUIRED, "Calibration waits until the headset is worn.")
            )

    def _route_event(self, event: Event) -> LiveResult:
        """Pass a pose to the resampler, keypoints to the fuser, or a point cloud to the calibrator."""
        channel, stamp, payload = event
        if channel:
            rows = self.router.add_pose(channel, stamp, payload)
            self._head_dropout.add_sample_stamp(stamp)
            return LiveResult(rows=rows)
        if isinstance(payload, FusedCues):
            return LiveResult(fused_cues=payload)
        if isinstance(payload, Detections) and self.fuser:
            return LiveResult(fused_cues=self.fuser.add_detections(payload))
        if isinstance(payload, PointCloud) and self.calibrator and self.accepts_clouds:
            self.calibrator.add_cloud(payload)
        return LiveResult()

    def set_calibration(self, calibration: Calibration | None, start_stamp: float = 0.0) -> list[Motion]:
        """Apply `calibration` from `start_stamp` on, and return the bodies of buffered rows. None stops the output."""
        self._calibration_changes.clear()
        self._floor_correction = None
        motions = self._wear_gate.filter_motions(self._apply_calibration(calibration, start_stamp))
        return self._upsample_motions(motions)

    def get_refined_calibration(self) -> Calibration | None:
        """Return the calibration with the latest estimates from the motion, which the reconstructor accumulates."""
        if self.calibration and self.reconstructor:
            return self.reconstructor.mount_corrector.estimator.attach_estimates(self.calibration)
        return self.calibration

    def _apply_calibration(self, calibration: Calibration | None, start_stamp: float) -> list[Motion]:
        self.calibration = calibration
        if calibration:
            self.router.set_scale(calibration.scale)
        if self.reconstructor:
            return self.reconstructor.set_calibration(calibration, start_stamp)
        return []

    def restart_calibration(self) -> None:
        """Discard the current and the saved calibration, and calibrate again from the next rows."""
        self.set_calibration(None)
        if self.calibrator:
            self.calibrator.saved_calibration = None
            self.calibrator.discard_rows()

    def convert_rows(self, rows: list[ResampledRow]) -> CalibratedFrames:
        """Apply the current calibration, which must be set, to `rows`."""
        assert self.calibration is not None
        return convert_rows_to_frames(stack_rows(rows), self.calibration, self.router.device)

    def get_status(self) -> Status:
        """Return why the last head sample produced no body or no calibration, or `OK_STATUS`."""
        if not (status := self._head_dropout.get_status()).is_ok:
            return status
        if not self.calibration and (description := self.router.resampler.counters.describe_drops(HEAD_SOURCE)):
            return Status(StatusCode.HEAD_SAMPLES_DROPPED, description)
        return self._get_row_status()

    def get_warning(self) -> Status:
        """Return what degrades the bodies or the calibration that are being produced, or `OK_STATUS`."""
        if self.calibration is None:
            return OK_STATUS
        if not (wear_warning := self._wear_gate.get_warning()).is_ok:
            return wear_warning
        correction = self._floor_correction
        elapsed_s = (self.router.resampler.latest_stamp or 0.0) - correction.stamp if correction else math.inf
        if correction and correction.previous_calibration and 0 <= elapsed_s < FLOOR_CORRECTION_WARNING_S:
            return Status(
                StatusCode.FLOOR_CHANGED,
                f"The floor was corrected from z = {correction.previous_calibration.floor:.2f} to "
                f"{self.calibration.floor:.2f} m, because the wearer's standing height differed from the estimate. "
                "Earlier bodies are on the previous floor.",
            )
        if self.reconstructor and not self.reconstructor.warning.is_ok:
            return self.reconstructor.warning
        return self.calibrator.warning if self.calibrator else OK_STATUS

    def _get_row_status(self) -> Status:
        if self._wear_gate.is_lost:
            return self._wear_gate.get_status()
        if self.calibration:
            if self.reconstructor and not self.reconstructor.status.is_ok:
                return self.reconstructor.status
            return self._wear_gate.get_status()
        if self.calibrator:
            return self.calibrator.status
        return Status(StatusCode.CALIBRATION_NOT_RECEIVED, "No calibration was received. Is calibration_node running?")
