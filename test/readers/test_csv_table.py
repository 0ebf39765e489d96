import contextlib

import numpy as np
import pytest
from reader_support import HEAD_COLUMNS, assert_samples_match, format_head_csv, read_input

from omniegocap_ros import api
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording
from omniegocap_ros.tracking.events import Role
from support import get_shared_path, make_sample_arrays

HEAD_CSV = format_head_csv()
HEAD_ROWS = HEAD_CSV.splitlines()[1:]
TUM_NAMES = "timestamp tx ty tz qx qy qz qw"
EUROC_HEADER = "#timestamp [ns], p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], q_RS_z []"
ECHO_HEADER = ",".join(
    ["%time,field.header.stamp"]
    + [f"field.pose.position.{axis}" for axis in "xyz"]
    + [f"field.pose.orientation.{axis}" for axis in "xyzw"]
)
MICROSECOND_CSV = format_head_csv(HEAD_COLUMNS.replace("time", "time (\N{MICRO SIGN}s)"), time_scale=1e6)


def format_rows(header, template="{}", separator=","):
    return "\n".join([header, *(template.format(row.replace(",", separator)) for row in HEAD_ROWS)]) + "\n"


def insert_line(text, line, index=30):
    lines = text.split("\n")
    return "\n".join([*lines[:index], line, *lines[index:]])


VALID_TABLES = {
    "default": HEAD_CSV,
    "decimal commas": HEAD_CSV.replace(",", ";").replace(".", ","),
    "tabs and upper case": HEAD_CSV.replace(",", "\t").upper(),
    "BOM, CRLF and empty rows": "\ufeff" + HEAD_CSV.replace("\n", "\r\n\r\n"),
    "title rows": "Session 3, morning\n,,,,,,,\n" + HEAD_CSV,
    "ms and wxyz order": format_head_csv("Time (ms),X,Y,Z,qw,qx,qy,qz", [0, 1, 2, 3, 7, 4, 5, 6], time_scale=1e3),
    "inferred ms": format_head_csv(time_scale=1e3),
    "inferred us": format_head_csv(time_scale=1e6),
    "inferred ns": format_head_csv(time_scale=1e9),
    "TUM": format_head_csv("# timestamp tx ty tz qx qy qz qw").replace(",", " "),
    "TUM without header": format_head_csv("").replace(",", " "),
    "TUM with a label": format_rows(f"# format: {TUM_NAMES}", separator=" "),
    "TUM with a label without a colon": format_rows(f"# estimated poses {TUM_NAMES}", separator=" "),
    "TUM with commas": format_rows(""),
    "TUM with commas and a comment": format_rows(f"# {TUM_NAMES}"),
    "TUM with extra columns": format_rows("", "{} 0.1 0.2", " "),
    "TUM with a comment and extra columns": format_rows(f"# {TUM_NAMES}", "{} 0.1 0.2", " "),
    "TUM with trailing comments": format_rows("", "{} # good fix", " "),
    "TUM with terminal colours": format_rows("", "\x1b[32m{}\x1b[0m", " "),
    "EuRoC": format_head_csv(EUROC_HEADER, [0, 1, 2, 3, 7, 4, 5, 6], time_scale=1e9),
    "rostopic echo": format_head_csv(ECHO_HEADER, [0, *range(8)], time_scale=1e9),
    "undelimited upper case": HEAD_CSV.replace("_q", "rot").replace("_", "pos").upper(),
    "hash in a cell": format_rows(f"note,{HEAD_COLUMNS}", "trial #2,{}"),
    "hash at the start of a row": format_rows(f"note,{HEAD_COLUMNS}", "#2,{}"),
    "comment lines": insert_line(insert_line(HEAD_CSV, '# "paused, 1, 2'), f"#{HEAD_ROWS[0]}"),
    "description before the header": "# time and x y z of the head\n" + HEAD_CSV,
    "row of units": insert_line(format_head_csv(time_scale=1e3), "[ms],m,m,m,-,-,-,-", index=1),
    "repeated header": insert_line(HEAD_CSV, f"\ufeff{HEAD_COLUMNS}"),
    "text line": insert_line(HEAD_CSV, "Recording paused"),
    "first row of zeros": insert_line(HEAD_CSV, "0,0,0,0,0,0,0,0", index=1),
    "last line cut in an exponent": HEAD_CSV + "1001.0,0,0,1.6,0,0,1,1.5e-",
    "last line cut in a row": HEAD_CSV + "1001.0,0,0,1.",
    "trailing NUL bytes": HEAD_CSV + "\0" * 100,
    "bare CR": HEAD_CSV.replace("\n", "\r"),
    **{encoding: MICROSECOND_CSV.encode(encoding) for encoding in ("utf-8", "cp1252", "utf-16")},
}
INVALID_TABLES = {
    "empty": ("", "No header"),
    "binary": (bytes(range(256)) * 4, "binary"),
    "JSON": ('{"time": 0, "x": 1, "y": 2, "z": 3}\n', "JSON"),
    "unknown names": (format_head_csv("a,b,c,e,f,g,i,j"), "names a, b, c"),
    "KITTI": ("1 0 0 0 0 1 0 0 0 0 1 0\n" * 3, "KITTI poses have no times"),
    "matrix without a header": ("0.5,1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n" * 3, "head_m00"),
    "joined with another column order": (insert_line(HEAD_CSV, "time,qw,qx,qy,qz,x,y,z"), "row 30 has 'time'"),
    "no rows": (HEAD_COLUMNS + "\n", "no data rows"),
    "non-numeric cell": (HEAD_CSV.replace("1000.0500000", "text"), "row 4 has 'text' in column 'time'"),
    "ambiguous commas": (HEAD_CSV.replace(".", ","), "decimal commas"),
    "outlier stamp": (HEAD_CSV.replace("1000.0500000", "1700000000"), "span.* hours"),
    "frame index": (HEAD_COLUMNS + "\n0,0,0,1.6,0,0,0,1\n1,0,0,1.6,0,0,0,1\n", "time_ms"),
    "mixed units": (format_head_csv("t,x_cm,y_mm,z_cm,qx,qy,qz,qw"), "cm, mm"),
}


def write_table(directory, text):
    path = directory / "a.csv"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


@pytest.mark.parametrize("text", VALID_TABLES.values(), ids=VALID_TABLES)
def test_table_dialect_is_read(tmp_path, text):
    assert_samples_match(read_input(write_table(tmp_path, text)), make_synthetic_recording(1), [Role.HEAD])


@pytest.mark.parametrize(("text", "expected_message"), INVALID_TABLES.values(), ids=INVALID_TABLES)
def test_invalid_table_is_rejected(tmp_path, text, expected_message):
    with pytest.raises(api.InputError, match=expected_message):
        read_input(write_table(tmp_path, text))


def test_position_unit_is_read_from_the_column_names(tmp_path):
    path = write_table(tmp_path, format_head_csv("t,x_cm,y_cm,z_cm,qx,qy,qz,qw", position_scale=100))
    result = api.reconstruct(path, floor=FLOOR_Z_M)
    assert np.allclose(result.head_position, make_sample_arrays(1)["head"][::2, 1:4], atol=1e-6)


def test_dotnet_ticks_are_converted_to_unix_time(tmp_path):
    rows = [f"{638_000_000_000_000_000 + index * 200_000},0,0,1.6,0,0,0,1" for index in range(3)]
    stamps = read_input(write_table(tmp_path, "\n".join([HEAD_COLUMNS, *rows]))).get_samples(Role.HEAD)[:, 0]
    assert stamps - 1_664_403_200 == pytest.approx([0, 0.02, 0.04], abs=1e-4)


def test_empty_and_invalid_cue_rows_are_skipped(tmp_path):
    cue_columns = "left_x,left_y,left_z,left_qx,left_qy,left_qz,left_qw,left_valid"
    cue_cells = ["1,2,3,0,0,0,1,true", ",,,,,,,true", "4,5,6,0,0,0,1,false", "7,8,9,0,0,0,1,", "7,8,9,,,,,1"]
    rows = [f"{index / 10},0,0,1.6,0,0,0,1,{cells}" for index, cells in enumerate(cue_cells)]
    path = write_table(tmp_path, "\n".join([f"{HEAD_COLUMNS},{cue_columns}", *rows]))
    expected = [[0, 1, 2, 3, 0, 0, 0, 1], [0.4, 7, 8, 9, 0, 0, 0, 0]]
    assert read_input(path).get_samples(Role.LEFT_WRIST).tolist() == expected


@pytest.mark.parametrize("missing_value", ["", "#N/A", "#NUM!", "-nan(ind)"])
def test_missing_value_affects_only_its_cue(tmp_path, missing_value):
    header = f"left_x,left_y,left_z,{HEAD_COLUMNS},right_x,right_y,right_z"
    recording = read_input(write_table(tmp_path, format_rows(header, f"{missing_value}," * 3 + "{},1,2,3")))
    assert [len(stream.samples) for stream in recording.streams] == [0, 60, 60]


def test_corrupt_table_raises_only_input_error(tmp_path):
    rng = np.random.default_rng(0)
    texts = [text for text in VALID_TABLES.values() if isinstance(text, str)]
    fragments = [*'\n\t ,;:#"-e', "inf", "1e999", "left_x", "\n\n", ""]
    for text in texts * 3:
        text = text[: rng.integers(1500)]
        for index in rng.integers(len(text) + 1, size=3):
            text = text[:index] + rng.choice(fragments) + text[index + rng.integers(9) :]
        with contextlib.suppress(api.InputError):
            read_input(write_table(tmp_path, text))


def test_unused_columns_are_listed(tmp_path):
    text = HEAD_CSV.replace("\n", ",1\n").replace("head_qw,1", "head_qw,lh_x")
    assert "not used: lh_x" in read_input(write_table(tmp_path, text)).notes[0]


def test_real_unity_recording_is_reconstructed():
    result = api.reconstruct(get_shared_path("recordings/vr-play/unity-controllers.csv"), device="unity", floor=0)
    assert len(result.stamps) > 3500
    assert result.observed[:, :2].mean() > 0.95
