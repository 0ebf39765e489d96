"""Conversion of the tables of any file format to a recording."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.readers.name_tokens import tokenize_name
from omniegocap_ros.readers.name_vocabulary import HEAD_WORDS, METRES_PER_TABLE_UNIT
from omniegocap_ros.readers.role_inference import infer_role, names_body_part, names_hand
from omniegocap_ros.readers.table_cells import parse_numbers
from omniegocap_ros.readers.table_keys import find_key_column, split_rows_by_role
from omniegocap_ros.readers.table_rotations import convert_euler_angles, convert_matrices
from omniegocap_ros.readers.table_schema import (
    PREFIX_BY_ROLE,
    PoseColumns,
    RotationForm,
    SourceColumn,
    TableSchema,
    build_schema,
)
from omniegocap_ros.readers.table_source import SourceTable, format_names
from omniegocap_ros.readers.table_time import TableStamps, read_stamps
from omniegocap_ros.tracking.config import METRES_PER_UNIT, InputConfig
from omniegocap_ros.tracking.events import CUE_ROLES, Channel, Role
from omniegocap_ros.tracking.recording import PoseStream, Recording

_MIN_CONFIDENCE = 0.2
_MAX_CONFIDENCE_LEVEL = 10  # a column with larger values is a percentage
_MAX_EYE_STAMP_DIFFERENCE_S = 0.02  # between the two eyes' rows of one frame


class _ConvertedTable(NamedTuple):
    recording: Recording
    stamps: TableStamps


def build_recording(tables: Sequence[SourceTable], config: InputConfig) -> Recording:
    """Convert the head's table, which is first, and any cues' tables. `config.device` defines Euler angles' axes."""
    head_table, *cue_tables = tables
    recording, head_stamps = _convert_table(head_table, config)
    if not cue_tables:
        return recording
    streams = [_order_by_stamp(stream, head_table.name) for stream in recording.streams]
    for table in cue_tables:
        try:
            cue_recording, _ = _convert_table(table, config, head_stamps)
            if cue_recording.units not in (None, recording.units or "m"):
                raise InputError(f"The unit is {cue_recording.units}, but the head's is {recording.units or 'm'}.")
        except InputError as error:
            raise InputError(f"{table.name}: {error}") from error
        streams += [_order_by_stamp(stream, table.name) for stream in cue_recording.streams]
        recording.notes += cue_recording.notes
    recording.streams = sorted(streams, key=lambda stream: stream.channel.role)
    recording.notes = list(dict.fromkeys(recording.notes))
    recording.topics = config.get_pose_topics()
    return recording


def has_euler_angles(tables: Sequence[SourceTable]) -> bool:
    """Return whether a rotation in `tables` depends on the device preset."""
    try:
        schemas = [build_schema(table.column_names, _get_default_role(table)) for table in tables]
    except InputError:
        return False  # `build_recording` reports the error with the table's name
    forms = {pose.rotation_form for schema in schemas for pose in schema.poses.values()}
    return bool(forms - {None, RotationForm.QUATERNION, RotationForm.MATRIX})


def _get_default_role(table: SourceTable) -> Role:
    return Role.HEAD if table.role is None else table.role


def _convert_table(table: SourceTable, config: InputConfig, head_stamps: TableStamps | None = None) -> _ConvertedTable:
    rows = table.rows
    default_role = _get_default_role(table)
    schema = build_schema(table.column_names, default_role)
    recording = Recording(streams=[])
    notes = recording.notes
    masks_by_role = {role: [np.ones(len(rows), bool)] for role in schema.poses}
    has_unnamed_head = default_role == Role.HEAD and _has_unnamed_pose(schema)
    key_index = find_key_column(rows, table.column_names) if has_unnamed_head else None
    if key_index is not None:
        recording.topics = config.get_pose_topics()
        masks_by_role = split_rows_by_role(rows[key_index], table.column_names[key_index], recording.topics, notes)
    elif has_unnamed_head and table.role is None:
        _validate_file_name(table.name)

    is_default_row = masks_by_role[default_role][0]
    stamps = read_stamps(rows, _match_time_candidates(schema.time_candidates, head_stamps), is_default_row)
    notes += stamps.notes
    has_stamp = np.isfinite(stamps.seconds)
    if not has_stamp.all():
        notes.append(f"Rows skipped because their time is empty or zero: {np.count_nonzero(~has_stamp)}.")
    arrival = np.arange(len(rows), dtype=float)
    if stamps.is_descending:
        arrival = arrival[::-1]
    elif key_index is not None and (np.diff(stamps.seconds[has_stamp & is_default_row]) >= 0).all():
        arrival = stamps.seconds  # the rows of a long table may be grouped by device

    unit = _get_position_unit(schema)
    used_indices = {key_index, *(column.column_index for column in stamps.columns)}
    for role, masks in masks_by_role.items():
        pose_columns = schema.poses[role if key_index is None else Role.HEAD]
        streams = []
        for is_row in masks:
            role_rows = rows if is_row.all() else rows[is_row]
            poses = _read_poses(role_rows, pose_columns, role, config.device, notes)
            if unit and unit not in METRES_PER_UNIT:
                poses[:, :3] *= METRES_PER_TABLE_UNIT[unit]
            is_sample = _find_tracked_rows(role_rows, poses, pose_columns, role, notes) & has_stamp[is_row]
            streams.append(
                PoseStream(
                    topic=" ".join(column.name.strip() for column in pose_columns.list_columns()),
                    channel=Channel(role=role, frame_id="world"),
                    arrival=arrival[is_row][is_sample],
                    samples=np.column_stack([stamps.seconds[is_row], poses])[is_sample],
                )
            )
        recording.streams.append(_average_eyes(*streams) if len(streams) > 1 else streams[0])
        used_indices.update(column.column_index for column in pose_columns.list_columns())

    unused_names = [name.strip() for index, name in enumerate(table.column_names) if index not in used_indices]
    notes += _describe_unused_columns(list(filter(None, unused_names)), set(masks_by_role))
    recording.notes = list(dict.fromkeys(notes))
    recording.units = "m" if unit and unit not in METRES_PER_UNIT else unit
    recording.row_stamps = stamps.seconds
    return _ConvertedTable(recording=recording, stamps=stamps)


def _match_time_candidates(candidates: list[SourceColumn], head_stamps: TableStamps | None) -> list[SourceColumn]:
    """Prefer the head's time column in a cue's table, with its unit: a cue's few rows may not show their rate."""
    if head_stamps is None:
        return candidates
    head_name = head_stamps.columns[0].name
    matches = [column._replace(unit=head_stamps.unit) for column in candidates if column.name == head_name]
    return matches + candidates


def _order_by_stamp(stream: PoseStream, table_name: str) -> PoseStream:
    """Replace the arrival keys of one table's rows by times, which are comparable between tables."""
    samples = stream.samples[stream.arrival.argsort(kind="stable")]
    return PoseStream.from_ordered_samples(table_name, stream.channel, samples)


def _average_eyes(first_eye: PoseStream, second_eye: PoseStream) -> PoseStream:
    """Return the pose midway between the eyes, for the frames that have both."""
    others = second_eye.samples[second_eye.samples[:, 0].argsort()]
    if not len(others):
        return second_eye
    midpoints = (others[:-1, 0] + others[1:, 0]) / 2
    others = others[np.searchsorted(midpoints, first_eye.samples[:, 0])]
    is_paired = np.abs(others[:, 0] - first_eye.samples[:, 0]) < _MAX_EYE_STAMP_DIFFERENCE_S
    has_opposite_sign = np.einsum("nq,nq->n", others[:, 4:], first_eye.samples[:, 4:]) < 0
    others[has_opposite_sign, 4:] *= -1
    samples = (first_eye.samples + others) / 2
    return first_eye._replace(arrival=first_eye.arrival[is_paired], samples=samples[is_paired])


def _describe_unused_columns(names: list[str], used_roles: set[Role]) -> list[str]:
    missing_roles = {Role.LEFT_WRIST, Role.RIGHT_WRIST} - used_roles if Role.HEAD in used_roles else set()
    hand_names = [name for name in names if infer_role(name) in missing_roles or (missing_roles and names_hand(name))]
    notes = []
    if other_names := [name for name in names if name not in hand_names]:
        notes.append(f"Columns not used: {format_names(other_names)}.")
    if hand_names:
        notes.append(
            f"Warning: named like a hand, but not used: the columns {format_names(hand_names)}. "
            f"Hand columns are named like left_x and right_x; map others with {format_parameter('columns')}."
        )
    return notes


def _has_unnamed_pose(schema: TableSchema) -> bool:
    """Return whether the table has one pose per row, whose columns name no body part."""
    return len(schema.poses) == 1 and schema.poses[Role.HEAD].list_columns()[0].role is None


def _validate_file_name(file_name: str) -> None:
    """Reject a file whose name refers to a hand or foot, because its unnamed pose would be read as the head."""
    is_cue_name = infer_role(file_name) in CUE_ROLES and names_body_part(file_name)
    if is_cue_name and HEAD_WORDS.isdisjoint(tokenize_name(file_name)):
        raise InputError(
            f"The file name {file_name!r} refers to a hand or foot, and no column names the head. Pass the head's "
            "file or its directory. If this file holds the head, rename it."
        )


def _get_position_unit(schema: TableSchema) -> str | None:
    units = {column.unit for pose in schema.poses.values() for column in pose.position if column.unit}
    if len(units) > 1:
        raise InputError(f"The position columns have the units {', '.join(sorted(units))}; expected a single unit.")
    return units.pop() if units else None


def _read_columns(rows: pd.DataFrame, columns: list[SourceColumn]) -> np.ndarray:
    return np.array([parse_numbers(rows[column.column_index], column.name) for column in columns]).T


def _read_poses(
    rows: pd.DataFrame, columns: PoseColumns, role: Role, device: str | None, notes: list[str]
) -> np.ndarray:
    """Return the poses (N, 7). A cue without a usable rotation has a zero quaternion."""
    poses = np.zeros((len(rows), 7), order="F")
    rotations = _read_columns(rows, columns.rotation)
    if columns.rotation_form == RotationForm.QUATERNION:
        poses[:, 3:] = rotations
    elif columns.rotation_form == RotationForm.MATRIX:
        poses[:] = convert_matrices(rotations, columns.rotation)
    elif columns.rotation_form is not None:
        try:
            poses[:, 3:], note = convert_euler_angles(rotations, columns.rotation, columns.rotation_form, device)
        except InputError as error:
            if role == Role.HEAD:
                raise
            note = f"Only the position of {PREFIX_BY_ROLE[role]} is used. {error}"
        notes.append(note)
    if columns.position:
        poses[:, :3] = _read_columns(rows, columns.position)
    if role != Role.HEAD:
        poses[np.isnan(poses[:, 3:]).any(axis=1), 3:] = 0
    return poses


def _find_tracked_rows(
    rows: pd.DataFrame, poses: np.ndarray, columns: PoseColumns, role: Role, notes: list[str]
) -> np.ndarray:
    """Return which rows have a position that no flag marks as untracked. An empty flag means untracked."""
    # An incomplete head pose is kept, so that the resampler counts it as invalid.
    is_sample = ~np.isnan(poses).all(axis=1) if role == Role.HEAD else ~np.isnan(poses[:, :3]).any(axis=1)
    for column in columns.flags:
        values = parse_numbers(rows[column.column_index], column.name, is_flag=True)
        if column.field == "valid":
            is_tracked = values > 0
            condition = "empty or false"
        else:
            threshold = _MIN_CONFIDENCE * 100 if (values > _MAX_CONFIDENCE_LEVEL).any() else _MIN_CONFIDENCE
            is_tracked = values >= threshold
            condition = f"empty or below {threshold:g}"
        if rejected_count := np.count_nonzero(is_sample & ~is_tracked):
            notes.append(
                f"Samples of {PREFIX_BY_ROLE[role]} skipped as {column.name} is {condition}: {rejected_count}."
            )
        is_sample &= is_tracked
    return is_sample
