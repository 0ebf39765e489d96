"""Corrupt input raises only `InputError`, and memory grows linearly with the input's size."""

import contextlib
import json
import tracemalloc

import layout_writers as layouts
import numpy as np
import pytest
from reader_support import read_input

from omniegocap_ros.errors import InputError

MUTATION_COUNT = 25
FRAGMENTS = [
    *(character.encode() for character in '\n\t ,;:#"-e{}[]\0'),
    *(b"inf", b"1e999", b"null", b"true", b"left_x", b"\xff\xff\xff\x7f", b"9" * 400, b"[[", b'"a":{},', b""),
]
FUZZED_LAYOUTS = {
    "lines.jsonl": (layouts.write_json_lines, {}),
    "nested.json": (layouts.write_nested_json, {}),
    "long.csv": (layouts.write_long_table, {"start": 0.01}),
    "dates.csv": (layouts.write_iso_dates, {}),
    "euler.csv": (layouts.write_wide_euler, {"device": "unity"}),
    "matrices.csv": (layouts.write_matrices_without_header, {"columns": "time,head:4x4,left_valid,left:4x4"}),
    "closed_loop_trajectory.csv": (layouts.write_aria_trajectory, {}),
    "custom.mcap": (layouts.write_custom_messages, {}),
    "tf.mcap": (layouts.write_wrists_on_tf, {}),
    "input.npz": (layouts.write_omniegocap_input, {}),
}


def mutate_content(content, rng, is_text):
    if is_text and not content.startswith(b'{"leftHand"'):
        content = content[: rng.integers(5000)]
    for index in rng.integers(len(content) + 1, size=rng.integers(1, 4)):
        fragment = FRAGMENTS[rng.integers(len(FRAGMENTS))]
        content = content[:index] + fragment + content[index + (rng.integers(9) if is_text else len(fragment)) :]
    return content


@pytest.mark.parametrize("name", FUZZED_LAYOUTS)
def test_corrupt_input_raises_only_input_error(tmp_path, name):
    write, parameters = FUZZED_LAYOUTS[name]
    path = write(tmp_path / name)
    content = path.read_bytes()
    rng = np.random.default_rng(0)
    for _ in range(MUTATION_COUNT):
        path.write_bytes(mutate_content(content, rng, is_text=path.suffix not in (".mcap", ".npz")))
        with contextlib.suppress(InputError):
            read_input(path, **parameters)


def test_random_json_values_raise_only_input_error(tmp_path):
    rng = np.random.default_rng(0)
    values = [
        None,
        True,
        10**400,
        1e308,
        "x",
        "1,2,e",
        [],
        {},
        [[]],
        [None] * 7,
        [1, "a", {}],
        {"x": [1, 2, 3]},
        [0] * 16,
    ]
    for _ in range(40):
        records = [{"t": index / 30, "head": [0, 0, 1.6, 0, 0, index / 99, 1], "left": [1, 2, 3]} for index in range(9)]
        for index in rng.integers(9, size=rng.choice([1, 40])):
            records[index][str(rng.choice(["t", "head", "left", "device", ""]))] = values[rng.integers(len(values))]
        (tmp_path / "a.json").write_text(json.dumps(records))
        with contextlib.suppress(InputError):
            read_input(tmp_path / "a.json")


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
def test_peak_memory_grows_linearly(tmp_path, suffix):
    peaks = []
    for repeat_count in (1, 2, 20):  # the first run imports the reader
        poses = np.tile(layouts.make_poses()["head"], (repeat_count, 1))
        table = layouts.make_table({"head_": poses}, time=np.arange(len(poses)) / 30)
        path = tmp_path / f"a{suffix}"
        path.write_text(table.to_csv() if suffix == ".csv" else table.to_json(orient="records", lines=True))
        tracemalloc.start()
        read_input(path, detect_setup=False)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 12 * peaks[1]
