"""Conversion of JSON lines and JSON documents to tables, with a column for each nested value."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import pandas as pd

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.table_columns import parse_column_name
from omniegocap_ros.readers.table_source import SourceTable

_JSON_START_PATTERN = re.compile(r'\s*((#|//|```).*\n\s*)*(\[\s*)?\{\s*["}]')
_COMMENT_LINE_PATTERN = re.compile(r"^[ \t]*(#|//|```).*", re.MULTILINE)
_NUMBER_LIST_PATTERN = re.compile(r"[(\[]?\s*([-+.\deE]+(?:[,;\s]+[-+.\deE]+){2,15})\s*[)\]]?")
_MAX_COLUMN_COUNT = 2000
_MATRIX_SIZES = (9, 12, 16)
_QUATERNION_ORDER_PATTERN = re.compile(r"(?i)(xyzw|wxyz|xyz)$")


def is_json(text: str) -> bool:
    """Return whether `text` starts with a JSON object, or a list of them, after any comment lines."""
    return _JSON_START_PATTERN.match(text) is not None


def parse_json_tables(text: str, file_name: str, notes: list[str]) -> list[SourceTable]:
    """Return one table for JSON lines or a list of records, or else one for each such list in the document."""
    text = _COMMENT_LINE_PATTERN.sub("", text)
    try:
        document, end = json.JSONDecoder().raw_decode(text, len(text) - len(text.lstrip()))
        if text[end:].strip():
            return [_build_table(file_name, _iterate_lines(text, notes))]
        tables = [_build_table(path or file_name, records) for path, records in _find_record_lists(document, "")]
    except InputError:
        raise
    except (ValueError, RecursionError, OverflowError) as error:
        raise InputError(f"The file is not valid JSON: {error}.") from error
    if not tables:
        raise InputError("The JSON document has no list of records; expected one object for each time.")
    return tables


def _iterate_lines(text: str, notes: list[str]) -> Iterator[dict[str, Any]]:
    lines = text.rstrip().split("\n")
    for line_number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line.rstrip().removesuffix(","))
        except json.JSONDecodeError as error:
            if line_number < len(lines) or line.count("{") <= line.count("}"):
                raise InputError(f"Line {line_number} is not valid JSON: {error.msg}, at {error.colno}.") from error
            notes.append("The last line is incomplete, and was skipped.")
            return
        if not isinstance(record, dict):
            raise InputError(f"Line {line_number} is a JSON {type(record).__name__}; expected an object.")
        yield record


def _find_record_lists(value: Any, path: str) -> Iterator[tuple[str, Iterable[dict[str, Any]]]]:
    """Yield the path and the records of each list of objects, and of each object of lists that includes the times."""
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        yield path, value
    if not isinstance(value, dict):
        return
    lists = {key: item for key, item in value.items() if isinstance(item, list) and item}
    time_key = next((key for key in lists if _is_time_name(key) and not isinstance(lists[key][0], dict)), None)
    if time_key is not None:
        row_count = len(lists[time_key])
        columns = {key: item if len(item) == row_count else None for key, item in lists.items()}
        yield path, ({key: item and item[index] for key, item in columns.items()} for index in range(row_count))
        return
    for key, item in value.items():
        yield from _find_record_lists(item, f"{path}.{key}" if path else key)


def _is_time_name(name: str) -> bool:
    column = parse_column_name(name)
    return column is not None and column.field == "time"


def _build_table(name: str, records: Iterable[dict[str, Any]]) -> SourceTable:
    cells_by_name: dict[str, list[Any]] = {}
    row_count = 0
    for record in records:
        row: dict[str, Any] = {}
        _flatten_value(record, "", row)
        for column_name, cell in row.items():
            cells = cells_by_name.setdefault(column_name, [])
            if len(cells) < row_count:
                cells += [None] * (row_count - len(cells))
            cells.append(cell)
        row_count += 1
        if len(cells_by_name) > _MAX_COLUMN_COUNT:
            raise InputError(f"The records of {name} have more than the maximum of {_MAX_COLUMN_COUNT} fields.")
    columns = {
        index: pd.Series(cells + [None] * (row_count - len(cells)))
        for index, cells in enumerate(cells_by_name.values())
    }
    return SourceTable(name=name, rows=pd.DataFrame(columns), column_names=list(cells_by_name))


def _flatten_value(value: Any, path: str, row: dict[str, Any]) -> None:
    """Add the scalars in `value` to `row`. A list of numbers, or text that holds one, is a vector or a matrix."""
    if isinstance(value, str) and (match := _NUMBER_LIST_PATTERN.fullmatch(value)):
        value = match[1].replace(",", " ").replace(";", " ").split()
    if isinstance(value, dict):
        for key, item in value.items():
            _flatten_value(item, f"{path}.{key}" if path else key, row)
    elif not isinstance(value, list):
        row[path] = value
    else:
        if len(value) in (3, 4) and all(isinstance(item, list) and len(item) in (3, 4) for item in value):
            value = [element for matrix_row in value for element in matrix_row]
        is_numeric = not any(isinstance(item, dict | list) for item in value)
        if is_numeric and (names := _name_components(path, len(value))):
            row.update(zip(names, value, strict=True))
            return
        sides = [_get_handedness(item) for item in value]
        side_path = path.replace("inputSources", "hands")  # WebXR's key does not name a body part
        for index, (item, side) in enumerate(zip(value, sides, strict=True)):
            item_path = f"{side_path}.{side}" if side and sides.count(side) == 1 else f"{path}.item{index}"
            _flatten_value(item, item_path, row)


def _get_handedness(item: Any) -> str | None:
    """Return `left` or `right` for an object such as WebXR's input source, whose index in its list can change."""
    side = str(item.get("handedness")).lower() if isinstance(item, dict) else None
    return side if side in ("left", "right") else None


@lru_cache(maxsize=_MAX_COLUMN_COUNT)
def _name_components(path: str, count: int) -> list[str]:
    """Return the column names of a list of `count` numbers. A quaternion is x y z w, unless its key ends in wxyz."""
    quaternion = ["qw", "qx", "qy", "qz"] if path.lower().endswith("wxyz") else ["qx", "qy", "qz", "qw"]
    fields_by_count = {3: ["x", "y", "z"], 4: quaternion, 7: ["x", "y", "z", *quaternion]}
    fields_by_count |= {size: [f"m{index}" for index in range(size)] for size in _MATRIX_SIZES}
    prefix = _QUATERNION_ORDER_PATTERN.sub("", path)
    return [f"{prefix}.{field}" for field in fields_by_count.get(count, [])]
