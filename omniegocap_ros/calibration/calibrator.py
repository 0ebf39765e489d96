"""Decides when and from what to calibrate: parameters, a saved file, point clouds or the wearer's stance."""

from collections import deque
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.calibration import Calibration, load_calibration
from omniegocap_ros.calibration.config import CalibrationConfig
from omniegocap_ros.calibration.errors import CalibrationIncompleteError
from omniegocap_ros.calibration.floor_refinement import FloorRefiner
from omniegocap_ros.calibration.floor_selection import estimate_floor
from omniegocap_ros.calibration.frame_conversion import convert_rows_to_frames
from omniegocap_ros.calibration.point_buffer import PointBuffer
from omniegocap_ros.calibration.preset_calibration import make_preset_calibration
from omniegocap_ros.calibration.saved_calibration import (
    RECALIBRATION_REMEDY,
    describe_unconfirmed_floor,
    select_saved_corrections,
    validate_saved_calibration,
)
from omniegocap_ros.calibration.setup.scorer import SetupAssessment, SetupScorer
from omniegocap_ros.calibration.setup.validation import raise_with_setup_hint, validate_up_axis
from omniegocap_ros.calibration.stance_detection import (
    measure_standing_head_height,
)
from omniegocap_ros.calibration.stance_estimation import (
    estimate_gravity_and_initial_scale,
    estimate_head_tilt,
    estimate_scale_and_floor,
    select_stationary_rows,
)
from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.config import METRES_PER_UNIT
from omniegocap_ros.tracking.events import PointCloud
from omniegocap_ros.tracking.frames import CalibratedFrames, ResampledRow, stack_rows
from omniegocap_ros.tracking.sample_router import SampleRouter

_MAX_ROW_COUNT = 30 * FPS
_RETRY_INTERVAL_ROWS = FPS // 2
_RECENT_ROW_COUNT = 2 * FPS
_NO_HEAD_STATUS = Status(StatusCode.HEAD_NOT_RECEIVED, "Waiting for head samples.")


class Calibrator:
    """Buffers rows and point clouds, and estimates a `Calibration` from them.

    With `confirm_saved`, a saved calibration is returned only once it puts the head at standing height.
    """

    def __init__(self, config: CalibrationConfig, router: SampleRouter, confirm_saved: bool = False) -> None:
        self._config = config
        self._router = router
        self._device = router.device
        self._confirm_saved = confirm_saved
        self._preset_calibration = make_preset_calibration(config, router.device)
        self.saved_calibration = load_calibration(Path(config.calibration).expanduser()) if config.calibration else None
        self._requires_cloud = not (router.device.gravity and router.device.metric)
        if not router.device.metric and config.height is None and not self.saved_calibration:
            raise InputError(
                f"{self._format_device()} has no scale, so {format_parameter('height')}, the wearer's height, "
                "is required."
            )
        if config.floor is not None and self._requires_cloud:
            raise InputError(
                f"{self._format_device()} has no gravity direction or no scale, so it requires a point cloud, "
                f"and {format_parameter_value('floor', config.floor)} must be unset."
            )
        self._points = PointBuffer(router)
        self.warning = OK_STATUS  # about the saved calibration
        self._refiner: FloorRefiner | None = None
        self.discard_rows()

    @property
    def requires_stationary_head(self) -> bool:
        """Whether the mount's tilt, the gravity direction or the scale is estimated from a stationary head."""
        if self.saved_calibration:
            return self._is_levelling_missing(self.saved_calibration)
        return self._device.level_head or self._config.level_head or self._requires_cloud

    def _is_levelling_missing(self, saved: Calibration) -> bool:
        return self._config.level_head and np.allclose(saved.R_device_head, self._device.head_axes)

    def discard_rows(self, status: Status = _NO_HEAD_STATUS) -> None:
        """Discard the buffered rows, and report `status` until the next row. The point clouds are retained."""
        self._rows: deque[ResampledRow] = deque(maxlen=_MAX_ROW_COUNT)
        self._row_count = 0
        self.status = status

    def add_cloud(self, cloud: PointCloud) -> None:
        """Buffer a point cloud."""
        self._points.add_cloud(cloud)

    def get_points(self) -> np.ndarray:
        """Return the buffered points (N, 3), downsampled, in the input's world frame and unit."""
        return self._points.get_points()

    def add_row(self, row: ResampledRow) -> Calibration | None:
        """Buffer a live row, and try to calibrate on the first one and then at 2 Hz. `status` holds a failure."""
        self._rows.append(row)
        self._row_count += 1
        if self._row_count % _RETRY_INTERVAL_ROWS == 1:
            try:
                calibration = self._solve_calibration(stack_rows(self._rows))
            except InputError as error:
                self.status = error.status
                return None
            is_unchanged_file = self.saved_calibration and not self._confirm_saved
            self._refiner = None if is_unchanged_file else FloorRefiner(calibration)
            return calibration
        return None

    def adopt_calibration(self, calibration: Calibration) -> None:
        """Let `refine_calibration` continue from `calibration`, which another calibrator has estimated."""
        self._refiner = FloorRefiner(calibration)

    def refine_calibration(self, row: ResampledRow, calibration: Calibration) -> Calibration:
        """Buffer a live row, and return `calibration`, a result of `add_row`, as `FloorRefiner` updates it."""
        if calibration.method == "feet":
            return self._retry_cloud_floor(row, calibration)
        if self._refiner is None or self._refiner.is_finished:
            return calibration
        self._rows.append(row)
        self._row_count += 1
        if self._row_count % _RETRY_INTERVAL_ROWS != 1:
            return calibration
        frames = self._convert_rows(stack_rows(list(self._rows)[-_RECENT_ROW_COUNT:]), calibration)
        return self._refiner.refine_calibration(calibration, frames)

    def _retry_cloud_floor(self, row: ResampledRow, calibration: Calibration) -> Calibration:
        """Return `calibration`, which has no floor, with the floor of the point cloud once that has one."""
        self._rows.append(row)
        self._row_count += 1
        if not self._points.has_new_points or self._row_count % _RECENT_ROW_COUNT:
            return calibration
        self._points.has_new_points = False
        estimate = self._estimate_floor(stack_rows(self._rows), replace(calibration, floor=0.0))
        return estimate if estimate.method == "cloud" else calibration

    def solve_calibration(self, rows: np.ndarray) -> Calibration:
        """Calibrate from `rows` (T,) of `ROW_DTYPE`. Raises `CalibrationIncompleteError` if they are insufficient."""
        calibration = self._solve_calibration(rows)
        if self.saved_calibration or calibration.method == "feet":
            return calibration
        head_height = measure_standing_head_height(self._convert_rows(rows, calibration))
        return replace(calibration, standing_head_height=head_height)

    def _solve_calibration(self, rows: np.ndarray) -> Calibration:
        """Calibrate. If the rows are insufficient and fit another setup better, the error names that setup."""
        self.warning = OK_STATUS
        if self.saved_calibration:
            return self._apply_saved_calibration(rows, self.saved_calibration)
        try:
            calibration = self._estimate_calibration(rows)
        except CalibrationIncompleteError as error:
            raise_with_setup_hint(error, self._score_setup(rows), self._device.name)
        if calibration.method == "feet":
            validate_up_axis(self._score_setup(rows), self._device.name)
        return calibration

    def _score_setup(self, rows: np.ndarray) -> SetupAssessment:
        self._setup_scorer.reset()
        return self._setup_scorer.add_rows(rows)

    @cached_property
    def _setup_scorer(self) -> SetupScorer:
        config = self._config
        return SetupScorer(
            self._device,
            METRES_PER_UNIT[config.units] if self._device.metric else 0.0,
            floor=config.floor,
            stature=config.height,
            head_offset=self._preset_calibration.head_offset if config.head_offset else None,
            level_head=config.level_head,
            is_trusted=config.trust_setup,
        )

    def _estimate_calibration(self, rows: np.ndarray) -> Calibration:
        config = self._config
        device = self._device
        calibration = replace(self._preset_calibration, input_frame=self._router.world_frame)
        stance_rows = select_stationary_rows(rows, calibration, device) if self.requires_stationary_head else rows
        if self._requires_cloud:
            points = self._transform_points(calibration)
            if not len(points):
                raise CalibrationIncompleteError(
                    f"{self._format_device()} has no gravity direction or no scale, so it requires a point cloud. "
                    f"None was received: check {format_parameter_value('points_topic', config.points_topic)}.",
                    StatusCode.FLOOR_UNKNOWN,
                )
            calibration = estimate_gravity_and_initial_scale(stance_rows, calibration, device, points)
        if device.level_head or config.level_head:
            calibration = estimate_head_tilt(stance_rows, calibration, device)
        if not device.metric:
            return estimate_scale_and_floor(stance_rows, calibration, device, self._transform_points(calibration))
        return self._estimate_floor(rows, calibration)

    def _apply_saved_calibration(self, rows: np.ndarray, saved: Calibration) -> Calibration:
        """Return `saved` with the parameters that override it."""
        config = self._config
        preset = self._preset_calibration
        self.warning = validate_saved_calibration(saved, preset, config, self._device, self._router.world_frame)
        calibration = replace(saved, corrections=select_saved_corrections(saved, preset))
        if self._is_levelling_missing(saved):
            stance_rows = select_stationary_rows(rows, calibration, self._device)
            calibration = estimate_head_tilt(stance_rows, calibration, self._device)
        if config.head_offset:
            calibration = replace(calibration, head_offset=preset.head_offset)
        if config.height and config.height != saved.height:
            calibration = replace(calibration, height=config.height, standing_head_height=None, estimated_height=None)
        if config.floor is not None:
            return replace(calibration, floor=config.floor, method="given")
        if saved.method == "feet":
            return self._estimate_floor(rows, replace(calibration, floor=0.0))
        if not self._confirm_saved:
            return calibration
        if cause := describe_unconfirmed_floor(calibration, self._convert_rows(rows[-_RECENT_ROW_COUNT:], calibration)):
            source = format_parameter_value("calibration", config.calibration)
            raise CalibrationIncompleteError(
                f"{source} is not confirmed: {cause} {RECALIBRATION_REMEDY}", StatusCode.CALIBRATION_UNCONFIRMED
            )
        # A seated wearer and a raised origin pass the check too, so the floor now depends on the stance.
        return replace(calibration, method="standing")

    def _format_device(self) -> str:
        return format_parameter_value("device", self._device.name)

    def _convert_rows(self, rows: np.ndarray, calibration: Calibration) -> CalibratedFrames:
        return convert_rows_to_frames(rows, calibration, self._device)

    def _transform_points(self, calibration: Calibration) -> np.ndarray:
        return self.get_points() @ calibration.T_output_input[:3, :3].T

    def _estimate_floor(self, rows: np.ndarray, calibration: Calibration) -> Calibration:
        if self._config.floor is not None:
            return replace(calibration, floor=self._config.floor)
        return estimate_floor(
            self._convert_rows(rows, calibration),
            self._transform_points(calibration),
            calibration,
            self._config,
            waits_for_cloud=0 < self._row_count < _RETRY_INTERVAL_ROWS,
        )
