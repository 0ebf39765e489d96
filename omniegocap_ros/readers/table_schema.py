"""The schema of a table: which columns hold the time, and each role's position, rotation and validity."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.readers.name_tokens import list_words
from omniegocap_ros.readers.table_columns import parse_column_name
from omniegocap_ros.tracking.events import POSE_ROLES, Role

REQUIRED_COLUMNS_TEXT = "time, head_x, head_y, head_z, head_qx, head_qy, head_qz and head_qw"
PREFIX_BY_ROLE = {
    Role.LEFT_WRIST: "left",
    Role.RIGHT_WRIST: "right",
    Role.LEFT_ANKLE: "left_foot",
    Role.RIGHT_ANKLE: "right_foot",
    Role.HEAD: "head",
}
_POSITION_FIELDS = ("x", "y", "z")
_QUATERNION_FIELDS = ("qx", "qy", "qz", "qw")
_MATRIX_SHAPES = ((4, 4), (3, 4), (4, 3), (3, 3))
_ROTATION_MATRIX_SIZE = 9
# A sensor's clock is preferred to a logger's, which includes the transport delay.
_SENSOR_CLOCK_WORDS = {"header", "device", "sensor", "capture", "tracking"}
_PLAIN_TIME_WORDS = {"time", "timestamp", "timestamps", "stamp", "t", "ts", "elapsed", "in"}


class RotationForm(Enum):
    QUATERNION = "quaternion"
    MATRIX = "matrix"
    EULER_XYZ = "Euler angles named by axis"
    ROLL_PITCH_YAW = "Euler angles named roll, pitch and yaw"
    UNSTATED_XYZ = "three components, which may be Euler angles"


def _list_matrix_fields() -> list[tuple[str, ...]]:
    """Return the fields of each matrix layout, largest first: by row and column or flat, counted from 0 or 1."""
    layouts = []
    for row_count, column_count in _MATRIX_SHAPES:
        for base in (0, 1):
            rows = range(base, base + row_count)
            columns = range(base, base + column_count)
            layouts.append(tuple(f"m{10 * row + column}" for row in rows for column in columns))
            layouts.append(tuple(f"m{base + index}" for index in range(row_count * column_count)))
    return layouts


# In order of preference.
_ROTATION_LAYOUTS = {
    _QUATERNION_FIELDS: RotationForm.QUATERNION,
    ("rx", "ry", "rz", "qw"): RotationForm.QUATERNION,
    **dict.fromkeys(_list_matrix_fields(), RotationForm.MATRIX),
    ("ex", "ey", "ez"): RotationForm.EULER_XYZ,
    ("roll", "pitch", "yaw"): RotationForm.ROLL_PITCH_YAW,
    ("rx", "ry", "rz"): RotationForm.UNSTATED_XYZ,
}


class SourceColumn(NamedTuple):
    """A recognized column. `role`, `field` and `unit` are those of `table_columns.Column`."""

    column_index: int
    name: str
    role: Role | None
    field: str
    unit: str | None


class PoseColumns(NamedTuple):
    """The columns that hold one role's pose."""

    position: list[SourceColumn]  # empty if the matrix in `rotation` holds the position
    rotation: list[SourceColumn]  # empty for a position-only cue
    rotation_form: RotationForm | None
    flags: list[SourceColumn]  # `valid` and `confidence` columns

    def list_columns(self) -> list[SourceColumn]:
        return [*self.position, *self.rotation, *self.flags]


class TableSchema(NamedTuple):
    time_candidates: list[SourceColumn]  # in order of preference
    poses: dict[Role, PoseColumns]  # always includes the default role


def build_schema(column_names: Sequence[str], default_role: Role = Role.HEAD) -> TableSchema:
    """Assign the columns to roles, and those that name no body part to `default_role`.

    Raise `InputError` if a required column is missing or ambiguous.
    """
    # In a cue's own table, names such as `controller_x` omit the side.
    prefix = "" if default_role == Role.HEAD else PREFIX_BY_ROLE[default_role]
    columns = [
        SourceColumn(column_index=index, name=name.strip(), **column._asdict())
        for index, name in enumerate(column_names)
        if (column := parse_column_name(name) or parse_column_name(f"{prefix} {name}"))
    ]
    time_candidates = sorted((column for column in columns if column.field == "time"), key=_rank_time_column)
    if not time_candidates:
        raise InputError(
            f"The header has no time column; the required columns are {REQUIRED_COLUMNS_TEXT}. "
            + _format_mapping_hint("time")
        )
    roles = POSE_ROLES if default_role == Role.HEAD else [default_role]
    poses = {role: pose for role in roles if (pose := _select_pose_columns(role, columns, role == default_role))}
    return TableSchema(time_candidates=time_candidates, poses=poses)


def _rank_time_column(column: SourceColumn) -> int:
    words = set(list_words(column.name)) - {column.unit}
    if words & _SENSOR_CLOCK_WORDS:
        return 0
    return 1 if words <= _PLAIN_TIME_WORDS else 2


def _select_pose_columns(role: Role, all_columns: list[SourceColumn], is_default_role: bool) -> PoseColumns | None:
    """Return the columns of `role`, or None for an absent cue. Only the head requires a rotation."""
    # Columns without a body part belong to the default role, unless columns that name it supply the same values.
    column_groups = [[column for column in all_columns if column.role == role]]
    if is_default_role:
        column_groups.append([column for column in all_columns if column.role in (role, None)])
    rotation_fields, rotation = _find_layout(column_groups, list(_ROTATION_LAYOUTS))
    flags = [column for column in column_groups[-1] if column.field in ("valid", "confidence")]
    rotation_form = _ROTATION_LAYOUTS.get(rotation_fields)
    _, position = _find_layout(column_groups, [_POSITION_FIELDS])

    present_fields = {column.field for column in column_groups[-1]}
    if not position and len(rotation) <= _ROTATION_MATRIX_SIZE:
        if not is_default_role and present_fields.isdisjoint(_POSITION_FIELDS):
            return None
        raise InputError(
            f"The header has no column {_format_missing_columns(role, _POSITION_FIELDS, present_fields)}. "
            + _format_mapping_hint(f"{PREFIX_BY_ROLE[role]}_x")
        )
    if role == Role.HEAD and not rotation:
        raise InputError(
            f"The header has no column {_format_missing_columns(role, _QUATERNION_FIELDS, present_fields)}. "
            "The rotation may also be head_roll, head_pitch and head_yaw, or a matrix in head_m00 to head_m22. "
            + _format_mapping_hint("head_qw")
        )
    return PoseColumns(position=position, rotation=rotation, rotation_form=rotation_form, flags=flags)


def _find_layout(
    column_groups: list[list[SourceColumn]], layouts: list[tuple[str, ...]]
) -> tuple[tuple[str, ...], list[SourceColumn]]:
    """Return the first complete layout of the first group that has one, and its columns. Both are empty if none has."""
    for column_group in column_groups:
        present_fields = {column.field for column in column_group}
        for fields in layouts:
            if present_fields.issuperset(fields):
                return fields, [_get_unique_column(column_group, field) for field in fields]
    return (), []


def _get_unique_column(column_group: list[SourceColumn], field: str) -> SourceColumn:
    first_column, *duplicates = (column for column in column_group if column.field == field)
    if duplicates:
        raise InputError(
            f"The columns {first_column.name!r} and {duplicates[0].name!r} map to the same field. "
            f"Remove one, or select one with {format_parameter('columns')} NAME=COLUMN."
        )
    return first_column


def _format_mapping_hint(name: str) -> str:
    return f"To use a column with another name, set {format_parameter('columns')} {name}=COLUMN."


def _format_missing_columns(role: Role, fields: tuple[str, ...], present_fields: set[str]) -> str:
    return ", ".join(f"{PREFIX_BY_ROLE[role]}_{field}" for field in fields if field not in present_fields)
