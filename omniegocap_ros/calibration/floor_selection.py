"""Selects the source of the floor in a metric, level world."""

from dataclasses import replace

import numpy as np

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.config import CalibrationConfig
from omniegocap_ros.calibration.errors import CalibrationIncompleteError
from omniegocap_ros.calibration.floor import STANDING_HEAD_HEIGHT_RANGE_M, find_floor
from omniegocap_ros.calibration.stance_detection import (
    SAME_LEVEL_TOLERANCE_M,
    compute_standing_head_height,
    estimate_standing_head_z,
)
from omniegocap_ros.calibration.stance_estimation import (
    NOMINAL_FLOOR_DEPTH_M,
    STANCE_INSTRUCTION,
)
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.frames import CalibratedFrames

_MIN_UPRIGHT_UP_Z = 0.5  # the z component of the head's up axis
_STANCE_TIMEOUT_FRAMES = 2 * FPS


def estimate_floor(
    frames: CalibratedFrames,
    points: np.ndarray,
    calibration: Calibration,
    config: CalibrationConfig,
    waits_for_cloud: bool,
) -> Calibration:
    """Take the floor from `points` (N, 3) or the wearer's stance, else leave it to the feet.

    `frames` and `points` are in the output frame of `calibration`. `waits_for_cloud` raises instead of using the feet.
    """
    if len(points):
        min_height, max_height = _compute_standing_range(calibration)
        floor = find_floor(points, frames.head_position, (min_height, max_height))
        if floor is not None:
            return replace(calibration, floor=floor, method="cloud")
        cause = f"The point cloud has no floor plane {min_height:.2f} to {max_height:.2f} m below the head."
    else:
        cause = "There is no point cloud."
    if calibration.height is None:
        if waits_for_cloud:
            raise CalibrationIncompleteError(f"Waiting 0.5 s for a floor. {cause}", StatusCode.FLOOR_UNKNOWN)
        return _leave_floor_to_feet(frames, calibration)
    head_z = estimate_standing_head_z(frames)
    if head_z is None and len(frames.stamps) >= _STANCE_TIMEOUT_FRAMES:  # for example on stairs
        return _leave_floor_to_feet(frames, calibration)
    if head_z is None:
        raise CalibrationIncompleteError(
            f"{STANCE_INSTRUCTION} If the wearer does, check {_format_device(calibration)} and "
            f"{format_parameter_value('units', config.units)}.",
            StatusCode.STANCE_REQUIRED,
        )
    return replace(calibration, floor=head_z - compute_standing_head_height(calibration.height), method="standing")


def _leave_floor_to_feet(frames: CalibratedFrames, calibration: Calibration) -> Calibration:
    """Return `calibration` with a nominal floor. With no floor, only an upright head shows that the axes fit."""
    upright_z = frames.head_position[frames.head_rotation[:, 2, 2] > _MIN_UPRIGHT_UP_Z, 2]
    if not len(upright_z):
        raise CalibrationIncompleteError(
            f"The head has not been upright. The wearer must sit or stand, or {format_parameter('floor')} must be "
            f"set. If the wearer does, check {_format_device(calibration)}.",
            StatusCode.STANCE_REQUIRED,
        )
    return replace(calibration, floor=float(upright_z[0]) - NOMINAL_FLOOR_DEPTH_M, method="feet")


def _compute_standing_range(calibration: Calibration) -> tuple[float, float]:
    """Return the minimum and maximum height of the standing wearer's head above the floor, in metres."""
    if not calibration.height:
        return STANDING_HEAD_HEIGHT_RANGE_M
    head_height = compute_standing_head_height(calibration.height)
    return head_height - SAME_LEVEL_TOLERANCE_M, head_height + SAME_LEVEL_TOLERANCE_M


def _format_device(calibration: Calibration) -> str:
    return format_parameter_value("device", calibration.device)
