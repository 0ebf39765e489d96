"""Detection of the header and the dialect of a CSV file or TUM trajectory."""

import csv
import re
from typing import NamedTuple

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.readers.table_columns import parse_column_name, parse_unit
from omniegocap_ros.readers.table_schema import REQUIRED_COLUMNS_TEXT
from omniegocap_ros.readers.table_source import format_names

MAX_HEADER_LINES = 100
WHITESPACE_SEPARATOR = " "  # matches any sequence of whitespace characters
_SEPARATORS = ("\t", ";", ",", "|", WHITESPACE_SEPARATOR)
_MAX_LINE_LENGTH = 100_000
_MIN_COLUMN_COUNT = 4  # of recognized names in a header, and of numbers in a data row
_NUMBER_PATTERN = re.compile(r"\s*[-+\N{MINUS SIGN}]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?\s*")
_COMMENT_PATTERN = re.compile(r"\s*(#|%|//)[#%\s]*")
_LABEL_PATTERN = re.compile(r"^[\w ()]+[:=]\s+")  # as in `# format: timestamp tx ty tz`
_WORD_WITH_UNIT_PATTERN = re.compile(r"\"[^\"]*\"|\S+(?:\s+[(\[]\S*[)\]])?")
_TUM_COLUMN_NAMES = ["timestamp", "tx", "ty", "tz", "qx", "qy", "qz", "qw"]
_KITTI_COLUMN_COUNT = 12
_MAX_QUATERNION_NORM_ERROR = 0.01  # of the squared norm


class TableHeader(NamedTuple):
    line_count: int  # the number of lines before the first data row
    separator: str
    column_names: list[str]


def detect_header(lines: list[str], allow_unknown_names: bool = False) -> TableHeader:
    """Find the column names in the first `lines` of a file, or else recognize the rows of a TUM trajectory.

    With `allow_unknown_names`, the names need not be recognized, and columns without a header are numbered.
    """
    lines = [line[:_MAX_LINE_LENGTH] for line in lines]
    data_indices = [index for index, line in enumerate(lines) if _is_data_row(line)]
    candidates = []
    for index, line in enumerate(lines):
        if index not in data_indices:
            header = _parse_header_line(line, index)
            if _count_recognized_names(header) >= _MIN_COLUMN_COUNT:
                candidates.append(header)
        elif candidates:
            break
    if candidates:
        # A comment that describes the columns may precede the header.
        return _align_with_data(max(reversed(candidates), key=_count_recognized_names), lines)
    if data_indices:
        return _build_fallback_header(lines, data_indices, allow_unknown_names)
    raise InputError(
        f"No header was found in the first {MAX_HEADER_LINES} lines; expected the columns {REQUIRED_COLUMNS_TEXT}, "
        f"or TUM trajectory rows ({' '.join(_TUM_COLUMN_NAMES)})."
    )


def split_line(line: str, separator: str) -> list[str]:
    """Return the cells of one line."""
    if separator == WHITESPACE_SEPARATOR:
        return _WORD_WITH_UNIT_PATTERN.findall(line)
    return next(csv.reader([line[:_MAX_LINE_LENGTH]], delimiter=separator, skipinitialspace=True), [])


def is_number(cell: str) -> bool:
    """Return whether `cell` is a number with a decimal point or comma."""
    return _NUMBER_PATTERN.fullmatch(cell) is not None


def _detect_separator(data_row: str) -> str:
    """Return the first separator that yields enough numbers, or "". `;` precedes `,`, which may be a decimal comma."""
    for separator in _SEPARATORS:
        if len(list(filter(is_number, split_line(data_row, separator)))) >= _MIN_COLUMN_COUNT:
            return separator
    return ""


def _is_data_row(line: str) -> bool:
    return not _COMMENT_PATTERN.match(line) and bool(_detect_separator(line))


def _parse_header_line(line: str, line_index: int) -> TableHeader:
    if comment_match := _COMMENT_PATTERN.match(line):
        names_text = line[comment_match.end() :]
        line = _LABEL_PATTERN.sub("", names_text)
    headers = [
        TableHeader(line_count=line_index + 1, separator=separator, column_names=split_line(line, separator))
        for separator in _SEPARATORS
    ]
    # Whitespace is the fallback separator, because names such as `head x` contain it.
    header = max(headers[:-1], key=_count_recognized_names)
    return header if _count_recognized_names(header) >= _MIN_COLUMN_COUNT else headers[-1]


def _count_recognized_names(header: TableHeader) -> int:
    # In a hand's own file, names such as `controller_x` omit the side.
    return sum(bool(parse_column_name(name) or parse_column_name(f"left {name}")) for name in header.column_names)


def _align_with_data(header: TableHeader, lines: list[str]) -> TableHeader:
    """Merge a row of units into the names, and align a commented header with the data rows."""
    names = header.column_names
    following_lines = lines[header.line_count :]
    cells = split_line(following_lines[0], header.separator) if following_lines else []
    units = [parse_unit(cell) for cell in cells]
    is_aligned = header.separator != WHITESPACE_SEPARATOR or len(cells) == len(names)
    if any(units) and not any(map(is_number, cells)):
        if not is_aligned:
            raise InputError(f"The row of units has {len(cells)} values, but the header has {len(names)} columns.")
        units += [None] * len(names)
        names = [f"{name} ({unit})" if unit else name for name, unit in zip(names, units, strict=False)]
        return header._replace(line_count=header.line_count + 1, column_names=names)

    data_row = next(filter(_is_data_row, following_lines), None)
    if data_row is None or not _COMMENT_PATTERN.match(lines[header.line_count - 1]):
        return header
    separator = _detect_separator(data_row)
    cell_count = len(split_line(data_row, separator))
    if header.separator == WHITESPACE_SEPARATOR:
        while len(names) > cell_count and not parse_column_name(names[0]):  # a label without a colon
            names = names[1:]
        names = _name_extra_columns(names, cell_count)
    return header._replace(separator=separator, column_names=names)


def _name_extra_columns(names: list[str], column_count: int) -> list[str]:
    return [*names, *(f"column {index + 1}" for index in range(len(names), column_count))]


def _build_fallback_header(lines: list[str], data_indices: list[int], allow_unknown_names: bool) -> TableHeader:
    """Return the header of a file without recognized names. Only TUM rows need no `allow_unknown_names`."""
    first_index = data_indices[0]
    separator = _detect_separator(lines[first_index])
    rows = [split_line(lines[index], separator) for index in data_indices]
    column_count = max(map(len, rows)) if allow_unknown_names else len(rows[0])
    previous_line = lines[first_index - 1] if first_index else ""
    previous_cells = split_line(previous_line, separator)
    has_names = len(previous_cells) == column_count and all(previous_cells[1:-1])
    parameter = format_parameter("columns")
    if has_names and allow_unknown_names:
        names = [_COMMENT_PATTERN.sub("", previous_cells[0], count=1), *previous_cells[1:]]
    elif has_names and not _COMMENT_PATTERN.match(previous_line):
        raise InputError(
            f"No header was found: the names {format_names(previous_cells)} are unknown; expected "
            f"{REQUIRED_COLUMNS_TEXT}. Name the columns in order, as in {parameter} time,head:pose,left:pose."
        )
    elif len(list(filter(_has_tum_quaternion, rows))) > len(rows) / 2:
        names = _name_extra_columns(_TUM_COLUMN_NAMES, column_count)
    elif allow_unknown_names:
        names = _name_extra_columns([], column_count)
    else:
        hint = " KITTI poses have no times, so add those too." if column_count == _KITTI_COLUMN_COUNT else ""
        raise InputError(
            f"No header was found, and the rows of {column_count} values are not TUM trajectory rows "
            f"({' '.join(_TUM_COLUMN_NAMES)}). Add a header with the columns {REQUIRED_COLUMNS_TEXT} (head_m00 "
            "to head_m33 for a matrix), or name the columns in order, "
            f"as in {parameter} time,head:4x4,left_valid,left:4x4.{hint}"
        )
    return TableHeader(line_count=first_index, separator=separator, column_names=names)


def _has_tum_quaternion(cells: list[str]) -> bool:
    """Return whether `cells` may be a TUM row. Extra columns require a unit quaternion as evidence of the layout."""
    if len(cells) <= len(_TUM_COLUMN_NAMES):
        return len(cells) == len(_TUM_COLUMN_NAMES)
    try:
        values = [float(cell.replace(",", ".")) for cell in cells[: len(_TUM_COLUMN_NAMES)]]
    except ValueError:
        return False
    # A matrix whose translation is small also has unit rows: at 0 to 2 without a time, and at 1 to 3 with one.
    is_matrix = _is_unit_vector(values[4:7]) and _is_unit_vector(values[:3])
    is_matrix = is_matrix or (_is_unit_vector(values[5:8]) and _is_unit_vector(values[1:4]))
    return _is_unit_vector(values[4:]) and not is_matrix


def _is_unit_vector(values: list[float]) -> bool:
    return abs(sum(value * value for value in values) - 1) < _MAX_QUATERNION_NORM_ERROR
