"""Conversion of a CSV file or TUM trajectory to a table."""

import io
import re
import warnings

import pandas as pd

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.csv_header import (
    MAX_HEADER_LINES,
    WHITESPACE_SEPARATOR,
    TableHeader,
    detect_header,
    is_number,
    split_line,
)
from omniegocap_ros.readers.table_columns import parse_column_name
from omniegocap_ros.readers.table_source import SourceTable

_COMMENT_LINE_PATTERN = re.compile(r"\n[ \t]*#(?!N/A|[A-Z/0]+[!?]).*")  # spreadsheet errors are cells
_TRAILING_COMMENT_PATTERN = re.compile(r"[ \t]#[ \t].*")
_TERMINAL_COLOUR_PATTERN = re.compile(r"\x1b\[[\d;]*m")
# `parse_numbers` accepts these too, but pandas is several times faster.
_MISSING_VALUES = ["-", "-nan(ind)", "nan(ind)", "#VALUE!", "#DIV/0!"]


class EmptyTableError(InputError):
    """A file has no data rows."""


def parse_csv_table(text: str, file_name: str, notes: list[str], allow_unknown_names: bool = False) -> SourceTable:
    """Parse `text`, whose line ending is `\\n`. `allow_unknown_names` accepts any header, or none."""
    if not text.strip():
        raise EmptyTableError("No header was found, because the file is empty.")
    if "\x1b" in text:
        text = _TERMINAL_COLOUR_PATTERN.sub("", text)
    lines = text.split("\n", MAX_HEADER_LINES)[:MAX_HEADER_LINES]
    header = detect_header(lines, allow_unknown_names)
    text = _select_data_lines(text, header, lines[: header.line_count])
    text = _remove_truncated_line(text, header, notes)
    rows = _parse_rows(text, header, lines[header.line_count :], notes)
    return SourceTable(name=file_name, rows=rows, column_names=header.column_names)


def _select_data_lines(text: str, header: TableHeader, header_lines: list[str]) -> str:
    """Remove comments and the header, including its repetitions in concatenated files. Each line follows a `\\n`."""
    text = text[sum(map(len, header_lines)) + len(header_lines) - 1 :] if header_lines else "\n" + text
    for line in filter(None, header_lines):
        text = text.replace(f"\n{line}\n", "\n")
    if "#" not in text:
        return text
    if header.separator == WHITESPACE_SEPARATOR:
        text = _TRAILING_COMMENT_PATTERN.sub("", text)

    def replace_comment(match: re.Match[str]) -> str:
        """Keep a complete row whose first cell is free text, such as `#2`."""
        cells = split_line(match[0].strip(), header.separator)
        is_row = len(cells) >= len(header.column_names) and any(map(is_number, cells[1:]))
        return match[0] if is_row and not parse_column_name(header.column_names[0]) else ""

    return _COMMENT_LINE_PATTERN.sub(replace_comment, text)


def _remove_truncated_line(text: str, header: TableHeader, notes: list[str]) -> str:
    """Remove the last line if it has fewer cells than the line before it, or ends within a number."""
    end = len(text) - 1 if text.endswith("\n") else len(text)
    start = text.rfind("\n", 0, end)
    if start <= 0 or not text[start:end].strip():
        return text
    cells = split_line(text[start + 1 : end], header.separator)
    previous_cells = split_line(text[text.rfind("\n", 0, start) + 1 : start], header.separator)
    is_short = len(cells) < len(previous_cells) and end == len(text)
    if not is_short and not re.fullmatch(r"[-+]?[\d.,]+[eE][-+]?", cells[-1]):
        return text
    notes.append("The last line is incomplete, and was skipped.")
    return text[:start]


def _parse_rows(text: str, header: TableHeader, first_lines: list[str], notes: list[str]) -> pd.DataFrame:
    """Return the data rows, with columns labelled by index."""
    first_cells = [cell for line in first_lines for cell in split_line(line, header.separator)]
    has_decimal_commas = header.separator != "," and any("," in cell and is_number(cell) for cell in first_cells)
    column_count = len(header.column_names)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # `parse_numbers` accepts mixed types
            warnings.simplefilter("ignore", pd.errors.ParserWarning)  # rows that are too long are reported below
            table = pd.read_csv(
                io.BytesIO(text.encode()),
                sep=r"\s+" if header.separator == WHITESPACE_SEPARATOR else header.separator,
                decimal="," if has_decimal_commas else ".",
                names=range(column_count + 1),  # the extra column detects rows that are too long
                index_col=False,
                skipinitialspace=True,
                na_values=_MISSING_VALUES,
            )
    except pd.errors.ParserError as error:
        raise InputError(f"The data rows do not match the header's {column_count} columns: {error}") from error
    is_present = table.notna().to_numpy()
    is_too_long = is_present[:, column_count:].any(axis=1)
    if is_too_long.any():
        raise InputError(
            f"Data row {is_too_long.argmax() + 1} has more values than the header's {column_count} columns. "
            "With decimal commas, use ';' as the separator."
        )
    is_row = is_present[:, 1:].any(axis=1)
    # A row with only a time is a loss of tracking, and counts towards the recording's duration.
    if is_row.any():
        is_row[~is_row] = [is_number(str(cell)) for cell in table.loc[~is_row, 0].fillna("")]
    if text_line_count := (is_present[:, 0] & ~is_row).sum():
        notes.append(f"Lines skipped because they have only one value: {text_line_count}.")
    if not is_row.any():
        raise EmptyTableError("The file has a header but no data rows.")
    return table if is_row.all() else table[is_row]
