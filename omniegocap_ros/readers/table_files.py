"""Reader of recordings in text files: CSV, TUM and JSON, as one file or with a file for each device."""

from pathlib import Path

import charset_normalizer

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.column_mapping import apply_column_mapping
from omniegocap_ros.readers.config import RecordingConfig
from omniegocap_ros.readers.csv_table import EmptyTableError, parse_csv_table
from omniegocap_ros.readers.device_tables import (
    list_head_names,
    select_cue_names,
    select_head_name,
)
from omniegocap_ros.readers.json_table import is_json, parse_json_tables
from omniegocap_ros.readers.recording_files import list_table_files
from omniegocap_ros.readers.table_columns import parse_column_name
from omniegocap_ros.readers.table_source import SourceTable
from omniegocap_ros.tracking.events import CUE_ROLES, Role

# Names and numbers are ASCII except for a few symbols, so other code pages may be read as Latin-1.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252", "latin_1"]
_MIN_POSE_COLUMN_COUNT = 3


def load_tables(path: Path, config: RecordingConfig, notes: list[str]) -> list[SourceTable]:
    """Return the tables of the recording at `path`, the head's first.

    `path` is a directory with a file for each device, or a file. A head's file includes the cue files of its take.
    """
    if path.is_dir():
        names = [file_path.name for file_path in list_table_files(path)]
        head_path = path / select_head_name(names, config)
        is_single_take = len(list_head_names(names)) <= 1
    else:
        head_path = path
        is_single_take = False
    tables = _load_file(head_path, config, notes)
    if len(tables) > 1:
        tables = _select_json_tables(tables, config, notes)
    elif not _has_cue_columns(tables[0]) and (path.is_dir() or list_head_names([path.name])):
        tables += _load_cue_files(head_path, config, is_single_take, notes)
    return apply_column_mapping(tables, config.columns) if config.columns else tables


def _load_file(path: Path, config: RecordingConfig, notes: list[str]) -> list[SourceTable]:
    match = charset_normalizer.from_path(path, cp_isolation=_ENCODINGS, threshold=1.0).best()
    text = "" if match is None else str(match).rstrip("\0")  # a power loss leaves NUL bytes at the end
    if match is None or "\0" in text:
        raise InputError("The file is binary; expected a bag, or a table as text. Save spreadsheets as CSV.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\N{BYTE ORDER MARK}", "")
    if is_json(text):
        return parse_json_tables(text, path.name, notes)
    return [parse_csv_table(text, path.name, notes, allow_unknown_names=bool(config.columns))]


def _load_cue_files(
    head_path: Path, config: RecordingConfig, is_single_take: bool, notes: list[str]
) -> list[SourceTable]:
    names = [path.name for path in list_table_files(head_path.parent)]
    tables = []
    for role, name in select_cue_names(head_path.name, names, config, is_single_take, notes).items():
        try:
            file_tables = _load_file(head_path.with_name(name), config, notes)
        except EmptyTableError:
            notes.append(f"{name} has no data rows.")
            continue
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
        tables.append(max(file_tables, key=lambda table: len(table.rows))._replace(name=name, role=role))
    return tables


def _select_json_tables(tables: list[SourceTable], config: RecordingConfig, notes: list[str]) -> list[SourceTable]:
    # Lists of other records, such as button events, are not candidates.
    tables = [table for table in tables if _count_pose_columns(table) >= _MIN_POSE_COLUMN_COUNT] or tables
    table_by_name = {table.name: table for table in tables}
    names = list(table_by_name)
    wide_names = [table.name for table in tables if Role.HEAD in _list_column_roles(table)]
    head_name = select_head_name(names if config.head_topic else wide_names or names, config)
    name_by_role = select_cue_names(head_name, names, config, is_single_take=True, notes=notes)
    cue_tables = [table_by_name[name]._replace(role=role) for role, name in name_by_role.items()]
    return [table_by_name[head_name]._replace(role=Role.HEAD), *cue_tables]


def _count_pose_columns(table: SourceTable) -> int:
    return sum(column.field != "time" for column in map(parse_column_name, table.column_names) if column)


def _list_column_roles(table: SourceTable) -> set[Role | None]:
    return {column.role for column in map(parse_column_name, table.column_names) if column}


def _has_cue_columns(table: SourceTable) -> bool:
    return not _list_column_roles(table).isdisjoint(CUE_ROLES)
