"""Selection of a table's time column, and its conversion to seconds."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.name_vocabulary import SECONDS_PER_UNIT
from omniegocap_ros.readers.table_cells import build_cell_error, parse_numbers
from omniegocap_ros.readers.table_schema import SourceColumn

# (unit, seconds from the epoch to 1970): Unix time, .NET ticks, Windows FILETIME and spreadsheet day numbers.
_EPOCHS = (
    *((unit, 0) for unit in ("s", "ms", "us", "ns", "ticks")),
    ("ticks", 62_135_596_800),
    ("ticks", 11_644_473_600),
    ("days", 2_209_161_600),
)
_MIN_DATE_S = 9e8  # 1998
_MAX_DATE_S = 4e9  # 2096
# An unstated unit is the first of `SECONDS_PER_UNIT` that gives a typical rate, or else a valid one.
_TYPICAL_RATE_RANGE_HZ = (9.5, 1100.0)
_VALID_RATE_RANGE_HZ = (2.0, 10_000.0)
_MIN_MICROSECOND_RATE_HZ = 14.5  # 10 to 14.4 Hz in microseconds equals the common 100 to 144 Hz in ticks
_MAX_UNREPORTED_RATE_HZ = 500.0  # a higher rate in seconds may be a low rate in minutes
_PERIOD_STRIDE = 16  # rows; averages out stamps that were taken on arrival, in bursts
_MIN_MONOTONIC_FRACTION = 0.75
_MAX_RESOLUTION_S = 0.09  # of stamps that most rows repeat
_MIN_START_AFTER_ZERO_S = 60.0  # if the other stamps start later than this, a stamp of zero means "not set"
_CLOCK_PATTERN = re.compile(r"(?i)(?:(\d+):)?(\d+):(\d\d)(?:[.,:](\d+))?\s*([ap]m)?")


class TableStamps(NamedTuple):
    """A table's stamps, with the columns that they were read from."""

    seconds: np.ndarray  # (N,) NaN for a row without a stamp
    is_descending: bool
    unit: str
    columns: list[SourceColumn]
    notes: list[str]


def read_stamps(table: pd.DataFrame, candidates: list[SourceColumn], is_head_row: np.ndarray) -> TableStamps:
    """Convert the first usable time column. If none is usable, raise the `InputError` of the first."""
    errors = []
    for column in candidates:
        try:
            return _convert_column(table, column, candidates, is_head_row)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _convert_column(
    table: pd.DataFrame, column: SourceColumn, candidates: list[SourceColumn], is_head_row: np.ndarray
) -> TableStamps:
    cells = table[column.column_index]
    if cells.isna().all():
        raise InputError(f"The time column {column.name!r} is empty.")
    columns = [column]
    notes = []
    unit = column.unit
    first_text = str(cells.iloc[cells.notna().argmax()])
    if ":" in first_text:
        times = _parse_date_times(cells, first_text, column.name)
        unit = "s"
    else:
        times = parse_numbers(cells, column.name)
    if unit == "s" and (nanosecond_column := _find_nanosecond_column(table, times, candidates)):
        times = times + table[nanosecond_column.column_index].to_numpy(float) * SECONDS_PER_UNIT["ns"]
        columns.append(nanosecond_column)

    head_times = times[is_head_row & np.isfinite(times)]
    period = _measure_period(head_times, column.name)
    median_time = float(np.median(head_times)) if len(head_times) else 0.0
    if unit is None:
        unit = _infer_unit(abs(period), median_time, column.name)
        rate_hz = 1 / abs(period * SECONDS_PER_UNIT[unit])
        if unit != "s" or rate_hz > _MAX_UNREPORTED_RATE_HZ:
            notes.append(
                f"The unit of the time column {column.name!r} was inferred as {unit}, which gives {rate_hz:.4g} Hz. "
                "To set it, name the column like time_ms."
            )
    _validate_resolution(head_times, abs(period) * SECONDS_PER_UNIT[unit], column.name)
    seconds = times * SECONDS_PER_UNIT[unit]
    if not ((seconds != 0) & (seconds < _MIN_START_AFTER_ZERO_S)).any() and seconds.any():
        seconds[seconds == 0] = np.nan
    seconds -= _find_epoch_offset(unit, median_time) or 0
    return TableStamps(seconds=seconds, is_descending=period < 0, unit=unit, columns=columns, notes=notes)


def _parse_date_times(cells: pd.Series, first_text: str, column_name: str) -> np.ndarray:
    """Convert ISO 8601 dates to Unix time (UTC without an offset), and other text to seconds since midnight."""
    if pd.notna(pd.to_datetime(first_text, format="ISO8601", errors="coerce")):
        dates = pd.to_datetime(cells, format="ISO8601", utc=True, errors="coerce")
        seconds = ((dates - pd.Timestamp("1970-01-01T00:00Z")) / pd.Timedelta(seconds=1)).to_numpy(float)
    else:
        # The order of day and month is ambiguous in other dates, and only the intervals matter.
        seconds = np.array([_parse_clock_time(str(text)) for text in cells.tolist()])
        is_finite = np.isfinite(seconds)
        wrap_unit = "days" if first_text.count(":") > 1 else "h"
        seconds[is_finite] = np.unwrap(seconds[is_finite], period=SECONDS_PER_UNIT[wrap_unit])
    is_invalid = np.isnan(seconds) & cells.notna().to_numpy()
    if is_invalid.any():
        raise build_cell_error(cells, is_invalid, column_name, f"a time like {first_text!r}")
    return seconds


def _parse_clock_time(text: str) -> float:
    match = _CLOCK_PATTERN.search(text)
    if match is None:
        return np.nan
    hour_text, minutes, seconds, fraction, meridiem = match.groups("")
    hours = int(hour_text or 0)
    if meridiem:
        hours = hours % 12 + (12 if meridiem.lower() == "pm" else 0)
    return hours * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")


def _find_nanosecond_column(
    table: pd.DataFrame, seconds: np.ndarray, candidates: list[SourceColumn]
) -> SourceColumn | None:
    """Return the column that completes whole `seconds`, as `nanosec` does in a ROS stamp."""
    for column in candidates:
        cells = table[column.column_index]
        if column.unit == "ns" and pd.api.types.is_numeric_dtype(cells) and cells.max() < 1e9:
            return None if (seconds % 1 > 0).any() else column
    return None


def _measure_period(times: np.ndarray, column_name: str) -> float:
    """Return the typical interval between distinct `times`, which is negative if they descend."""
    if len(times) < 2:
        return 1 / _TYPICAL_RATE_RANGE_HZ[0]
    distinct_times = times[np.diff(times, prepend=np.nan) != 0]
    if len(distinct_times) == 1:
        raise InputError(f"The time column {column_name!r} is {times[0]:g} in every row. Save it at full precision.")
    stride = int(np.clip(len(distinct_times) // 4, 1, _PERIOD_STRIDE))
    periods = (distinct_times[stride:] - distinct_times[:-stride]) / stride
    period = float(np.median(periods))
    if (
        np.mean(np.sign(np.diff(distinct_times)) == np.sign(period)) < _MIN_MONOTONIC_FRACTION
        and len(periods) > _PERIOD_STRIDE
    ):
        period = 0.0
    if period == 0:
        raise InputError(f"The time column {column_name!r} does not increase; expected the time of each row, in order.")
    return period


def _find_epoch_offset(unit: str, time: float) -> int | None:
    """Return the offset in seconds of the epoch from which `time` is a date, or None if it is an elapsed time."""
    for epoch_unit, offset_s in _EPOCHS:
        if epoch_unit == unit and _MIN_DATE_S < time * SECONDS_PER_UNIT[unit] - offset_s < _MAX_DATE_S:
            return offset_s
    return None


def _infer_unit(period: float, median_time: float, column_name: str) -> str:
    if period == 1:
        raise InputError(
            f"The time column {column_name!r} increases in steps of 1, so it may be a frame index or whole seconds. "
            "If it is in milliseconds, rename it to time_ms."
        )
    rates_hz = {unit: 1 / (period * scale) for unit, scale in SECONDS_PER_UNIT.items()}
    valid_units = [unit for unit, rate in rates_hz.items() if _VALID_RATE_RANGE_HZ[0] < rate <= _VALID_RATE_RANGE_HZ[1]]
    for unit in valid_units:
        if _find_epoch_offset(unit, median_time) is not None:
            return unit
    if rates_hz["s"] > _TYPICAL_RATE_RANGE_HZ[1] and _find_epoch_offset("days", median_time):
        return "days"  # rounded day numbers, which the caller rejects for their resolution
    if _TYPICAL_RATE_RANGE_HZ[0] <= rates_hz["us"] < _MIN_MICROSECOND_RATE_HZ:
        raise InputError(
            f"The time column {column_name!r} gives {rates_hz['us']:.3g} Hz in microseconds and "
            f"{rates_hz['ticks']:.3g} Hz in 100 ns ticks. Rename it to time_us or time_ticks."
        )
    typical_units = [
        unit for unit in valid_units if _TYPICAL_RATE_RANGE_HZ[0] <= rates_hz[unit] <= _TYPICAL_RATE_RANGE_HZ[1]
    ]
    if not valid_units:
        raise InputError(
            f"The time column {column_name!r} increases in steps of {period:g}, which is not a rate of "
            f"{_VALID_RATE_RANGE_HZ[0]:g} to {_VALID_RATE_RANGE_HZ[1]:g} Hz in any unit. Name it like time_ms."
        )
    return (typical_units or valid_units)[0]


def _validate_resolution(times: np.ndarray, period_s: float, column_name: str) -> None:
    if period_s > _MAX_RESOLUTION_S and np.count_nonzero(np.diff(times) == 0) > len(times) / 2:
        raise InputError(
            f"The time column {column_name!r} has a resolution of {period_s:.3g} s, so most rows repeat a stamp. "
            "Save it at full precision."
        )
