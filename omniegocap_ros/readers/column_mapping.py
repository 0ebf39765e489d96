"""The `columns` parameter, which names the columns of a table that are not recognized."""

from collections.abc import Sequence

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.readers.table_columns import parse_column_name
from omniegocap_ros.readers.table_source import SourceTable, format_names

KEY_COLUMN_NAME = "device"
_IGNORED_NAME = "_"
_WILDCARD = "*"
_FIELDS_BY_GROUP = {
    "xyz": ["x", "y", "z"],
    "xyzw": ["qx", "qy", "qz", "qw"],
    "wxyz": ["qw", "qx", "qy", "qz"],
    "pose": ["x", "y", "z", "qx", "qy", "qz", "qw"],
    **{
        f"{row_count}x{column_count}": [f"m{row}{column}" for row in range(row_count) for column in range(column_count)]
        for row_count, column_count in ((3, 3), (3, 4), (4, 4))
    },
}


def apply_column_mapping(tables: list[SourceTable], mapping: str) -> list[SourceTable]:
    """Return `tables` with the names that `mapping`, the value of `columns`, assigns. Ignored columns get ""."""
    entries = [entry.strip() for entry in mapping.split(",")]
    assignments = [entry for entry in entries if "=" in entry]
    if not assignments:
        names = [name for entry in entries for name in _expand_group(entry)]
        return [table._replace(column_names=_replace_names(table, names)) for table in tables]
    if any(entry and "=" not in entry for entry in entries):
        raise InputError(f"{format_parameter('columns')} must be a list of names or of NAME=COLUMN, but has both.")

    name_by_index: list[dict[int, str]] = [{} for _ in tables]
    for assignment in assignments:
        matches = [_match_assignment(assignment, table.column_names) for table in tables]
        if not any(matches):
            all_names = dict.fromkeys(name.strip() for table in tables for name in table.column_names)
            raise InputError(
                f"{format_parameter('columns')} has {assignment!r}; expected NAME=COLUMN, where NAME is like time, "
                f"head_x or left_qw, and COLUMN is a number from 1 or one of {format_names(list(all_names))}."
            )
        for table_names, match in zip(name_by_index, matches, strict=True):
            table_names.update(match)
    return [
        table._replace(column_names=_rename_columns(table.column_names, table_names))
        for table, table_names in zip(tables, name_by_index, strict=True)
    ]


def _expand_group(entry: str) -> list[str]:
    """Return the names of an entry such as `time`, `_` or `left:pose`."""
    prefix, separator, group = entry.rpartition(":")
    if not separator:
        return ["" if entry == _IGNORED_NAME else entry]
    if group not in _FIELDS_BY_GROUP:
        raise InputError(
            f"{format_parameter('columns')} has {entry!r}; expected one of {', '.join(_FIELDS_BY_GROUP)} after ':'."
        )
    return [f"{prefix}_{field}".lstrip("_") for field in _FIELDS_BY_GROUP[group]]


def _replace_names(table: SourceTable, names: list[str]) -> list[str]:
    column_count = len(table.column_names)
    if len(names) > column_count:
        raise InputError(
            f"{format_parameter('columns')} names {len(names)} columns, but {table.name} has {column_count}."
        )
    return [*names, *(f"column {index + 1}" for index in range(len(names), column_count))]


def _match_assignment(assignment: str, column_names: Sequence[str]) -> dict[int, str]:
    """Return the new names, by column index, of `NAME=COLUMN` or `COLUMN=NAME`."""
    first, _, second = (part.strip() for part in assignment.partition("="))
    return _match_columns(first, second, column_names) or _match_columns(second, first, column_names)


def _match_columns(new_name: str, column: str, column_names: Sequence[str]) -> dict[int, str]:
    old_names = [name.strip() for name in column_names]
    if column.endswith(_WILDCARD) and new_name.endswith((_WILDCARD, _IGNORED_NAME)):
        old_prefix = column.removesuffix(_WILDCARD)
        matches = {
            index: new_name.replace(_WILDCARD, name.removeprefix(old_prefix))
            for index, name in enumerate(old_names)
            if name.startswith(old_prefix)
        }
    elif column in old_names:
        matches = {old_names.index(column): new_name}
    else:
        matches = {index: new_name for index in range(len(old_names)) if column == str(index + 1)}
    return {
        index: "" if name == _IGNORED_NAME else name
        for index, name in matches.items()
        if name in (_IGNORED_NAME, KEY_COLUMN_NAME) or parse_column_name(name)
    }


def _rename_columns(column_names: Sequence[str], name_by_index: dict[int, str]) -> list[str]:
    """Apply the new names. Another column that has the meaning of a renamed one is ignored."""
    assigned_fields = {
        (column.role, column.field) for column in map(parse_column_name, name_by_index.values()) if column
    }
    names = []
    for index, name in enumerate(column_names):
        column = parse_column_name(name)
        is_replaced = column is not None and (column.role, column.field) in assigned_fields
        names.append(name_by_index.get(index, "" if is_replaced else name))
    return names
