"""Estimates the gravity direction, the scale and the mount's tilt from a stationary, standing wearer."""

from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.errors import CalibrationIncompleteError
from omniegocap_ros.calibration.floor import find_floor, find_up_direction
from omniegocap_ros.calibration.frame_conversion import convert_rows_to_frames
from omniegocap_ros.calibration.stance_detection import (
    compute_standing_head_height,
    find_first_stationary_window,
)
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.devices import DevicePreset
from omniegocap_ros.tracking.frames import CalibratedFrames

_MIN_FORWARD_TO_UP_SINE = 0.3  # below this, levelling cannot determine the heading

# The initial scale of a non-metric world only has to bring the floor into the range that `find_floor` searches.
_NOMINAL_MEDIAN_POINT_DISTANCE_M = 2.5
NOMINAL_FLOOR_DEPTH_M = 1.5
_MIN_FLOOR_DEPTH_M = 0.1
_FLOOR_DEPTH_PERCENTILE = 3
_FLOOR_DEPTH_RADIUS_M = 6.0
_INITIAL_SCALE_HEAD_HEIGHT_RANGE_M = (1.0, 2.4)

STANCE_INSTRUCTION = "The wearer must stand upright and look ahead for 1 s."
_SCAN_INSTRUCTION = "Look at the floor, then stand and look ahead."


def select_stationary_rows(rows: np.ndarray, calibration: Calibration, device: DevicePreset) -> np.ndarray:
    """Return the first second of `rows` in which the head is stationary."""
    window = find_first_stationary_window(_compute_tracker_frames(rows, calibration, device), device.metric)
    if window is None:
        raise CalibrationIncompleteError(STANCE_INSTRUCTION, StatusCode.STANCE_REQUIRED)
    return rows[window]


def estimate_gravity_and_initial_scale(
    rows: np.ndarray, calibration: Calibration, device: DevicePreset, points: np.ndarray
) -> Calibration:
    """Level the world by the floor's normal in `points` (N, 3), which are in the output frame of `calibration`."""
    frames = _compute_tracker_frames(rows, calibration, device)
    points = points - frames.head_position.mean(0)
    scale = 1.0
    if not device.metric:
        scale = _NOMINAL_MEDIAN_POINT_DISTANCE_M / np.median(np.linalg.norm(points, axis=1))
    rotation = np.eye(3)
    if not device.gravity:
        rotation = _compute_rotation_to_z(frames.head_rotation[:, :, 2].mean(0))
        up = find_up_direction(scale * points @ rotation.T)
        if up is None:
            raise CalibrationIncompleteError(
                f"No horizontal plane was detected in the point cloud. {_SCAN_INSTRUCTION}",
                StatusCode.FLOOR_UNKNOWN,
            )
        rotation = _compute_rotation_to_z(up) @ rotation
    if not device.metric:
        points = scale * points @ rotation.T
        nearby_z = points[np.linalg.norm(points, axis=1) < _FLOOR_DEPTH_RADIUS_M, 2]
        floor_depth = max(_MIN_FLOOR_DEPTH_M, -np.percentile(nearby_z, _FLOOR_DEPTH_PERCENTILE))
        scale *= NOMINAL_FLOOR_DEPTH_M / floor_depth
    return _transform_output_frame(calibration, scale * rotation)


def estimate_head_tilt(rows: np.ndarray, calibration: Calibration, device: DevicePreset) -> Calibration:
    """Rotate the mount so that the head is level, on average, in `rows`."""
    up = convert_rows_to_frames(rows, calibration, device).head_rotation[:, 2].mean(0)  # in the head's axes
    left = np.cross(up, [1, 0, 0])
    if np.linalg.norm(left) < _MIN_FORWARD_TO_UP_SINE:
        raise CalibrationIncompleteError(
            f"The tracker's forward axis is nearly vertical. {STANCE_INSTRUCTION} "
            f"If the wearer does, the axes of {format_parameter_value('device', device.name)} are wrong.",
            StatusCode.STANCE_REQUIRED,
        )
    axes = np.column_stack([np.cross(left, up), left, up])
    return replace(calibration, R_device_head=calibration.R_device_head @ (axes / np.linalg.norm(axes, axis=0)))


def estimate_scale_and_floor(
    rows: np.ndarray, calibration: Calibration, device: DevicePreset, points: np.ndarray
) -> Calibration:
    """Scale the world so that the head in `rows` is at the wearer's standing height above the detected floor."""
    tracker_positions = _compute_tracker_frames(rows, calibration, device).head_position
    floor = find_floor(points, tracker_positions, _INITIAL_SCALE_HEAD_HEIGHT_RANGE_M)
    if floor is None:
        raise CalibrationIncompleteError(
            f"No floor was detected in the point cloud. {_SCAN_INSTRUCTION}", StatusCode.FLOOR_UNKNOWN
        )
    head_offset_z = (convert_rows_to_frames(rows, calibration, device).head_position - tracker_positions)[:, 2].mean()
    tracker_height = compute_standing_head_height(calibration.height or 0) - head_offset_z
    scale = tracker_height / (tracker_positions[:, 2].mean() - floor)
    scaled = _transform_output_frame(calibration, scale * np.eye(3))
    return replace(scaled, floor=float(scale * floor), method="cloud")


def _compute_tracker_frames(rows: np.ndarray, calibration: Calibration, device: DevicePreset) -> CalibratedFrames:
    """Convert `rows` with a zero head offset, so that `head_position` is the tracker's position."""
    return convert_rows_to_frames(rows, replace(calibration, head_offset=np.zeros(3)), device)


def _compute_rotation_to_z(direction: np.ndarray) -> np.ndarray:
    """Return the smallest rotation (3, 3) that takes `direction` to +z."""
    rotation, _ = Rotation.align_vectors([0, 0, 1], direction)
    return rotation.as_matrix()


def _transform_output_frame(calibration: Calibration, matrix: np.ndarray) -> Calibration:
    """Return `calibration` with `T_output_input` premultiplied by `matrix` (3, 3)."""
    T_output_input = calibration.T_output_input.copy()
    T_output_input[:3] = matrix @ T_output_input[:3]
    return replace(calibration, T_output_input=T_output_input)
