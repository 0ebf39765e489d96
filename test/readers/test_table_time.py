import numpy as np
import pandas as pd
import pytest

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.table_schema import build_schema
from omniegocap_ros.readers.table_time import read_stamps

INDICES = np.arange(90)
SECONDS = INDICES / 30
UNIX_S = 1_700_000_000 + SECONDS
MIDNIGHT_DATES = pd.Timestamp("2026-03-01T23:59:59") + pd.to_timedelta(SECONDS, "s")
MIDNIGHT_UNIX_S = 1_772_409_599 + SECONDS
BURST_SECONDS = INDICES // 4 * 4 / 90 + INDICES % 4 * 1e-5
VALID_COLUMNS = {
    "ticks from zero at 90 Hz": ({"time": INDICES * 111_111}, INDICES / 90),
    "ticks from zero at 30 Hz": ({"time": INDICES * 333_333}, SECONDS),
    "us from zero at 20 Hz": ({"time": INDICES * 50_000}, INDICES / 20),
    "ns from zero at 1 kHz": ({"time": INDICES * 1_000_000}, INDICES / 1000),
    "Unix us at 10 Hz": ({"time": 1.7e15 + INDICES * 1e5}, 1.7e9 + INDICES / 10),
    "FILETIME": ({"time": (UNIX_S + 11_644_473_600) * 1e7}, UNIX_S),
    "spreadsheet days": ({"time": UNIX_S / 86400 + 25569}, UNIX_S),
    "fraction of a day": ({"time": 0.5 + SECONDS / 86400}, 43200 + SECONDS),
    "minutes": ({"time": SECONDS / 60}, SECONDS),
    "bursts": ({"time": BURST_SECONDS}, BURST_SECONDS),
    "zero before Unix times": ({"time": np.r_[0, UNIX_S[1:]]}, np.r_[np.nan, UNIX_S[1:]]),
    "ISO 8601": ({"time": MIDNIGHT_DATES.strftime("%Y-%m-%dT%H:%M:%S.%fZ")}, MIDNIGHT_UNIX_S),
    "ISO 8601 with offset": ({"time": MIDNIGHT_DATES.strftime("%Y-%m-%d %H:%M:%S.%f+01:00")}, MIDNIGHT_UNIX_S - 3600),
    "clock across midnight": ({"time": MIDNIGHT_DATES.strftime("%H:%M:%S.%f")}, 86399 + SECONDS),
    "local date": ({"time": MIDNIGHT_DATES.strftime("%m/%d/%Y %I:%M:%S,%f %p")}, 86399 + SECONDS),
    "minutes and seconds": ({"time": MIDNIGHT_DATES.strftime("%M:%S.%f")}, 3599 + SECONDS),
    "date and time": ({"date": ["2026-03-01"] * 90, "time": SECONDS}, SECONDS),
    "coarse time and timestamp": ({"time": MIDNIGHT_DATES.strftime("%H:%M:%S"), "timestamp": UNIX_S}, UNIX_S),
    "interval and total": ({"deltaTime": 0.033 + np.sin(INDICES**2) / 1e3, "totalTime": SECONDS}, SECONDS),
    "log time and header stamp": ({"time": UNIX_S + 0.2, "field.header.stamp": UNIX_S * 1e9}, UNIX_S),
    "unset header stamp": ({"time": UNIX_S, "field.header.stamp": 0 * INDICES}, UNIX_S),
    "sec and nanosec": ({"stamp.sec": UNIX_S // 1, "stamp.nanosec": UNIX_S % 1 * 1e9}, UNIX_S),
}
INVALID_COLUMNS = {
    "us or ticks": ({"time": INDICES * 100_000}, "time_us or time_ticks"),
    "rounded days": ({"time": (UNIX_S / 86400 + 25569).round(5)}, "resolution of 0.864 s"),
    "whole seconds": ({"time": MIDNIGHT_DATES.strftime("%H:%M:%S")}, "resolution of 1 s"),
    "constant": ({"time": UNIX_S.round(-3)}, "in every row"),
    "intervals": ({"delta_time": 0.033 + np.sin(INDICES**2) / 1e3}, "does not increase"),
    "invalid date": ({"time": ["10:00:00.1"] * 89 + ["end"]}, "row 90 has 'end'"),
}


def read_columns(columns):
    schema = build_schema([*columns, "x", "y", "z", "qx", "qy", "qz", "qw"])
    return read_stamps(pd.DataFrame(dict(enumerate(columns.values()))), schema.time_candidates, INDICES >= 0)


@pytest.mark.parametrize(("columns", "expected"), VALID_COLUMNS.values(), ids=VALID_COLUMNS)
def test_time_is_converted_to_seconds(columns, expected):
    np.testing.assert_allclose(read_columns(columns).seconds, expected, rtol=0, atol=1e-5)


@pytest.mark.parametrize(("columns", "expected_message"), INVALID_COLUMNS.values(), ids=INVALID_COLUMNS)
def test_unusable_time_is_rejected(columns, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_columns(columns)


def test_inferred_unit_is_reported():
    assert "ticks, which gives 90 Hz" in read_columns({"time": INDICES * 111_111}).notes[0]
    assert read_columns({"time": SECONDS}).notes == []
