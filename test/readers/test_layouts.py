"""Every layout of one motion gives the solver the same frames as a plain table."""

from functools import partial

import layout_writers as layouts
import numpy as np
import pytest
from reader_support import calibrate_input

from omniegocap_ros import api

OPENXR = {"device": "openxr"}
UNITY = {"device": "unity"}
MATRIX_COLUMNS = "time,head:4x4,left_valid,left:4x4,right_valid,right:4x4"
FIELD_TOPICS = {f"{name}_topic": f"/xr/frame:{name}.pose" for name in ("head", "left", "right")}
# The name of the input, its writer, the settings and the reference.
LAYOUTS = [
    ("millisecond_stamps.mcap", layouts.write_millisecond_stamps, {}, "hands"),
    ("wrists_on_tf.mcap", layouts.write_wrists_on_tf, {}, "hands"),
    ("digit_in_topic_name.mcap", layouts.write_digit_in_topic_name, {}, "hands"),
    ("webxr_joints.mcap", layouts.write_pose_arrays, {}, "hands"),
    ("openxr_joints.mcap", partial(layouts.write_pose_arrays, joint_count=26, wrist_index=1), {}, "hands"),
    ("transform_topics.mcap", layouts.write_transform_topics, {}, "hands"),
    ("custom_message.mcap", layouts.write_custom_messages, OPENXR, "hands"),
    ("field_paths.mcap", layouts.write_custom_messages, OPENXR | FIELD_TOPICS, "hands"),
    ("labelled_tum.txt", layouts.write_labelled_tum, {}, "head"),
    ("euroc.csv", layouts.write_euroc, {}, "head"),
    ("topic_echo.csv", layouts.write_topic_echo, {}, "head"),
    ("aria_renamed.csv", layouts.write_aria_trajectory, {}, "head"),
    (
        "aria_trajectory",
        partial(layouts.write_aria_directory, trajectory="trajectory/closed_loop_trajectory.csv"),
        {},
        "hands",
    ),
    ("aria_2", partial(layouts.write_aria_directory, device="aria2"), {}, "hands"),
    ("touch_columns.csv", layouts.write_touch_columns, OPENXR, "hands"),
    ("other_time_name.csv", partial(layouts.write_wide_csv, delta_time_ms=layouts.STAMPS * 1000), {}, "hands"),
    ("iso_dates.csv", layouts.write_iso_dates, {}, "hands"),
    ("long_table.csv", layouts.write_long_table, {}, "hands"),
    ("device_files", layouts.write_device_files, OPENXR, "hands"),
    ("euler_files", layouts.write_euler_files, UNITY, "unity"),
    ("wide_euler.csv", layouts.write_wide_euler, UNITY, "unity"),
    ("wide_euler_without_device.csv", layouts.write_wide_euler, {}, "unity"),
    ("lines.jsonl", layouts.write_json_lines, OPENXR, "hands"),
    ("nested.json", layouts.write_nested_json, OPENXR, "hands"),
    ("matrices.csv", layouts.write_matrices_without_header, OPENXR | {"columns": MATRIX_COLUMNS}, "hands"),
]


def assert_frames_match(actual, expected):
    assert np.array_equal(actual.seen, expected.seen)
    assert np.array_equal(actual.oriented, expected.oriented)
    assert not actual.segment.any()
    assert np.abs(actual.head_position - expected.head_position).max() < 2e-4
    assert np.abs(actual.head_rotation - expected.head_rotation).max() < 1e-3
    # A frame without a sample is filled in relative to the head's tracker, whose offset depends on the device.
    has_sample = np.isfinite([layouts.make_joint_poses()[side][:, 0] for side in ("left", "right")]).T
    errors_m = np.abs(actual.cue_position - expected.cue_position)
    assert errors_m[:, :2][has_sample & expected.seen[:, :2]].max(initial=0) < 2e-4
    assert errors_m[expected.seen].max(initial=0) < 0.01
    assert np.abs(actual.cue_rotation - expected.cue_rotation)[expected.oriented].max(initial=0) < 1e-3


@pytest.fixture(scope="module")
def references(tmp_path_factory):
    directory = tmp_path_factory.mktemp("references")
    path = layouts.write_wide_csv(directory / "reference.csv")
    unity_path = layouts.write_wide_csv(directory / "unity.csv", "unity")
    return {
        "hands": calibrate_input(path, floor=0)[1],
        "head": calibrate_input(path, floor=0, left_topic="none", right_topic="none")[1],
        "unity": calibrate_input(unity_path, floor=0, device="unity")[1],
    }


def test_reference_has_the_synthetic_poses(references):
    poses = layouts.make_joint_poses()
    assert np.allclose(references["hands"].head_position, poses["head"][:, :3], atol=1e-5)
    for index, side in enumerate(("left", "right")):
        is_seen = np.isfinite(poses[side][:, 0])
        assert is_seen.sum() > 30
        for name in ("hands", "unity"):
            assert np.allclose(references[name].cue_position[is_seen, index], poses[side][is_seen, :3], atol=1e-5)


@pytest.mark.parametrize(("name", "write", "settings", "reference"), LAYOUTS, ids=[layout[0] for layout in LAYOUTS])
def test_layout_gives_the_reference_frames(tmp_path, references, name, write, settings, reference):
    recording, frames = calibrate_input(write(tmp_path / name), floor=0, **settings)
    assert_frames_match(frames, references[reference])
    assert not any("Warning" in note for note in recording.notes)


@pytest.mark.parametrize("name", ["trajectory", "trajectory/closed_loop_trajectory.csv"])
def test_aria_hands_are_found_beside_the_trajectory_directory(tmp_path, references, name):
    layouts.write_aria_directory(tmp_path, trajectory="trajectory/closed_loop_trajectory.csv")
    assert_frames_match(calibrate_input(tmp_path / name, floor=0)[1], references["hands"])


def test_head_file_is_read_with_the_hand_files_of_its_trial(tmp_path, references):
    layouts.write_euler_files(tmp_path, "T001")
    layouts.write_euler_files(tmp_path, "T002")
    recording, frames = calibrate_input(tmp_path / "head_movement_T002.csv", floor=0, **UNITY)
    assert_frames_match(frames, references["unity"])
    assert [stream.topic[-8:] for stream in recording.streams] == ["T002.csv"] * 3
    with pytest.raises(api.InputError, match="head_topic: head_movement_T001.csv, head_movement_T002.csv"):
        calibrate_input(tmp_path, **UNITY)


def test_matrices_without_names_are_rejected_with_the_parameter(tmp_path):
    with pytest.raises(api.InputError, match="columns time,head:4x4"):
        calibrate_input(layouts.write_matrices_without_header(tmp_path / "a.csv"), **OPENXR)
