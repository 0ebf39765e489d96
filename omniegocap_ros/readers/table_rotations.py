"""Conversion of a table's matrices and Euler angles to quaternions."""

import math

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.readers.matrix_streams import convert_rigid_matrices, find_rigid_matrices
from omniegocap_ros.readers.name_vocabulary import RADIANS_PER_UNIT
from omniegocap_ros.readers.table_schema import RotationForm, SourceColumn
from omniegocap_ros.tracking.devices import load_device_preset

_MAX_ANGLE_RAD = 2 * math.pi + 0.01  # larger angles are in degrees
_MIN_PITCH_COSINE = -0.01
_MAX_INVERTED_FRACTION = 0.02  # of the rows whose pitch is beyond 90 degrees


def convert_matrices(elements: np.ndarray, columns: list[SourceColumn]) -> np.ndarray:
    """Convert matrices (N, 9, 12 or 16) to poses (N, 7), which are NaN where the matrix is not a rigid transform.

    A 3x3 matrix is row-major and gives a zero position. The order of a larger one is detected.
    """
    if len(columns) == 9:
        layouts = [np.pad(elements.reshape(-1, 3, 3), ((0, 0), (0, 0), (0, 1)))]
    else:
        row_count = len(columns) // 4
        layouts = [elements.reshape(-1, row_count, 4), elements.reshape(-1, 4, row_count).swapaxes(1, 2)]
    matrices, is_rigid = max(
        ((layout, find_rigid_matrices(layout)) for layout in layouts), key=lambda pair: pair[1].sum()
    )
    if is_rigid.sum() < np.count_nonzero(np.nan_to_num(matrices[:, :3, :3]).any(axis=(1, 2))) / 2:
        raise InputError(f"The columns {_format_columns(columns)} do not hold a rotation matrix in most rows.")
    return convert_rigid_matrices(matrices)


def convert_euler_angles(
    angles: np.ndarray, columns: list[SourceColumn], form: RotationForm, device: str | None
) -> tuple[np.ndarray, str]:
    """Convert angles (N, 3) to quaternions (N, 4), and describe the convention that was applied.

    Roll, pitch and yaw are applied in that order about the fixed forward, lateral and up axes of the preset's world.
    This is x, y, z in ROS, and z, x, y in Unity and A-Frame.
    """
    if device is None:
        raise InputError(
            f"The Euler angles in {_format_columns(columns)} require {format_parameter('device')}, "
            "which defines their axes."
        )
    is_finite = np.isfinite(angles).all(axis=1)
    unit = _select_angle_unit(angles[is_finite], columns, form)
    preset = load_device_preset(device)
    axis_indices = np.abs(preset.world_axes).argmax(axis=0)
    radians = angles[is_finite] * RADIANS_PER_UNIT[unit]
    if form != RotationForm.ROLL_PITCH_YAW:
        radians = radians[:, axis_indices]
    sequence = "".join("xyz"[index] for index in axis_indices)
    convention = f"Euler angles in {unit}, applied about the fixed axes {', then '.join(sequence)}"
    if np.count_nonzero(np.cos(radians[:, 1]) < _MIN_PITCH_COSINE) > _MAX_INVERTED_FRACTION * len(radians):
        raise InputError(
            f"The columns {_format_columns(columns)} are not {convention}: the angle about {sequence[1]} exceeds 90 "
            f"degrees. Check {format_parameter('device')} ({device}), or save quaternions."
        )
    quaternions = np.full((len(angles), 4), np.nan)
    if len(radians):
        quaternions[is_finite] = Rotation.from_euler(sequence, radians * preset.euler_signs).as_quat()
    return quaternions, f"The columns {_format_columns(columns)} were read as {convention}."


def _select_angle_unit(angles: np.ndarray, columns: list[SourceColumn], form: RotationForm) -> str:
    if unit := next((column.unit for column in columns if column.unit), None):
        return unit
    if np.abs(angles).max(initial=0) > _MAX_ANGLE_RAD:
        return "deg"
    if form == RotationForm.UNSTATED_XYZ and angles.any():
        raise InputError(
            f"The columns {_format_columns(columns)} may be Euler angles, a rotation vector or part of a quaternion. "
            f"Add the quaternion's w column, or the unit of Euler angles, as in '{columns[0].name} (rad)'."
        )
    return "rad"


def _format_columns(columns: list[SourceColumn]) -> str:
    return f"{columns[0].name} to {columns[-1].name}"
