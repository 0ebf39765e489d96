"""JSON tables, files for each device, long tables' keys and the `columns` parameter."""

import json

import layout_writers as layouts
import numpy as np
import pandas as pd
import pytest
from reader_support import read_input
from scipy.spatial.transform import Rotation

from omniegocap_ros.errors import InputError
from omniegocap_ros.tracking.events import Role

HEAD_POSES = layouts.make_poses()["head"]
WXYZ_POSES = HEAD_POSES[:, [0, 1, 2, 6, 3, 4, 5]]


def assert_poses_match(recording, role=Role.HEAD, expected_poses=HEAD_POSES):
    samples = recording.get_samples(role)
    assert np.allclose(samples[:, :4], np.c_[layouts.STAMPS, expected_poses[:, :3]], atol=1e-6)
    assert np.allclose(np.abs((samples[:, 4:] * expected_poses[:, 3:]).sum(axis=1)), 1)


def make_json_records(convert_pose):
    return [{"t": stamp, "head": convert_pose(pose)} for stamp, pose in zip(layouts.STAMPS, HEAD_POSES, strict=True)]


JSON_DOCUMENTS = {
    "list of 7": make_json_records(list),
    "position and quaternion": make_json_records(lambda pose: {"position": list(pose[:3]), "rotation": list(pose[3:])}),
    "wxyz": make_json_records(lambda pose: {"xyz": list(pose[:3]), "quat_wxyz": [pose[6], *pose[3:6]]}),
    "text": make_json_records(lambda pose: f"({', '.join(map(str, pose))})"),
    "nested matrix": {"frames": make_json_records(lambda pose: layouts.to_matrices(pose[None])[0].tolist())},
    "column-major matrix": make_json_records(lambda pose: layouts.to_matrices(pose[None])[0].T.ravel().tolist()),
    "columns": {"version": 1, "time": layouts.STAMPS.tolist(), "hmd_pose": HEAD_POSES.tolist()},
}


@pytest.mark.parametrize("document", JSON_DOCUMENTS.values(), ids=JSON_DOCUMENTS)
def test_json_document_is_read(tmp_path, document):
    (tmp_path / "a.json").write_text(json.dumps(document, indent=1))
    assert_poses_match(read_input(tmp_path / "a.json"))


@pytest.mark.parametrize("key", ["controllers", "inputSources"])
def test_json_list_items_are_identified_by_handedness_in_any_order(tmp_path, key):
    def convert_pose(pose):
        return {"position": list(pose[:3]), "orientation": list(pose[3:])}

    poses = {"left": HEAD_POSES + [0, 0.2, -0.5, 0, 0, 0, 0], "right": HEAD_POSES + [0, -0.2, -0.5, 0, 0, 0, 0]}
    records = make_json_records(convert_pose)
    for index, record in enumerate(records):
        sides = ("left", "right") if index % 2 else ("right", "left")
        record[key] = [{"handedness": side, **convert_pose(poses[side][index])} for side in sides]
    (tmp_path / "a.json").write_text(json.dumps(records))
    recording = read_input(tmp_path / "a.json")
    assert_poses_match(recording, Role.LEFT_WRIST, poses["left"])
    assert_poses_match(recording, Role.RIGHT_WRIST, poses["right"])


def test_only_the_last_json_line_may_be_incomplete(tmp_path):
    path = tmp_path / "a.jsonl"
    text = "# a comment\n" + "\n".join(map(json.dumps, make_json_records(list))) + '\n{"t": 5.0, "he'
    path.write_text(text)
    recording = read_input(path)
    assert_poses_match(recording)
    assert "incomplete" in recording.notes[0]
    for ending in ('\n{"t": 6}', 'ad": 1,}'):
        path.write_text(text + ending)
        with pytest.raises(InputError, match="Line 152 is not valid JSON"):
            read_input(path)


@pytest.mark.parametrize(
    ("names", "columns"),
    [
        (None, "time,head:xyz,head:wxyz"),
        (list("abcdefgh"), "time,x,y,z,qw,qx,qy,qz"),
        (["zeit", *(f"B3_{field}" for field in ("x", "y", "z", "qw", "qx", "qy", "qz"))], "time=zeit,head_*=B3_*"),
        (["zeit", "x", "y", "z", "qw", "qx", "qy", "qz"], "zeit=time"),
        (["time", "x", "y", "z", "qx", "qy", "qz", "qw"], "qw=5,qx=6,qy=7,qz=8"),
    ],
)
def test_columns_are_mapped(tmp_path, names, columns):
    table = pd.DataFrame(np.c_[layouts.STAMPS, WXYZ_POSES], columns=names)
    assert_poses_match(read_input(layouts.write_csv(tmp_path / "a.csv", table, header=bool(names)), columns=columns))


def test_mapped_column_replaces_a_recognized_one(tmp_path):
    path = layouts.write_wide_csv(tmp_path / "a.csv", time=layouts.STAMPS + 9, second_clock=layouts.STAMPS)
    assert_poses_match(read_input(path, columns="time=second_clock"))


@pytest.mark.parametrize(
    ("columns", "expected_message"),
    [
        ("time=missing", "'time=missing'.*left_x"),
        ("nose=head_yy", "expected NAME=COLUMN"),
        ("time,head_x=2", "has both"),
        ("time,head:5x5", "xyzw"),
        ("time,head:4x4,left:4x4", "names 33 columns, but a.csv has 22"),
    ],
)
def test_invalid_mapping_is_rejected(tmp_path, columns, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_input(layouts.write_wide_csv(tmp_path / "a.csv"), columns=columns)


@pytest.mark.parametrize(
    ("column", "keys"), [("eye", ("left", "right")), ("eye", (0, 1)), ("node", ("LeftEye", "RightEye"))]
)
def test_head_is_midway_between_the_eye_rows(tmp_path, column, keys):
    half_baseline = np.c_[Rotation.from_quat(HEAD_POSES[:, 3:]).apply([0, 0.032, 0]), np.zeros((len(HEAD_POSES), 4))]
    tables = [
        layouts.make_table({"": HEAD_POSES + sign * half_baseline}).assign(**{column: key})
        for sign, key in zip((1, -1), keys, strict=True)
    ]
    recording = read_input(layouts.write_csv(tmp_path / "a.csv", pd.concat(tables).sort_values("time", kind="stable")))
    assert_poses_match(recording)
    assert len(recording.streams) == 1


def test_topic_parameters_select_the_keys_of_a_long_table(tmp_path):
    tables = [layouts.make_table({"": HEAD_POSES + [0, 0, -key, 0, 0, 0, 0]}).assign(id=key) for key in (0, 1)]
    path = layouts.write_csv(tmp_path / "a.csv", pd.concat(tables).sort_values("time", kind="stable"))
    with pytest.raises(InputError, match="head_topic"):
        read_input(path)
    recording = read_input(path, head_topic="0", right_topic="1")
    assert_poses_match(recording)
    assert_poses_match(recording, Role.RIGHT_WRIST, HEAD_POSES - [0, 0, 1, 0, 0, 0, 0])


def test_unused_hand_columns_give_a_warning(tmp_path):
    table = layouts.make_table({"head_": HEAD_POSES, "left_palm_": HEAD_POSES}).assign(buttons=0)
    notes = read_input(layouts.write_csv(tmp_path / "a.csv", table)).notes
    assert notes[0] == "Columns not used: buttons."
    assert notes[1].startswith("Warning: named like a hand, but not used: the columns left_palm_x")


def test_unused_and_empty_hand_files_are_reported(tmp_path):
    layouts.write_device_files(tmp_path)
    (tmp_path / "left_controller_poses.csv").write_text("device_clock,pos_x,pos_y,pos_z\n")
    (tmp_path / "right_hand_joints.csv").write_text("")
    notes = " ".join(read_input(tmp_path, device="openxr").notes)
    assert "left_controller_poses.csv has no data rows" in notes
    assert "not used: right_hand_joints.csv" in notes


def test_short_hand_file_has_the_time_unit_of_the_head(tmp_path):
    layouts.write_csv(tmp_path / "head.csv", layouts.make_table({"": HEAD_POSES}, time=layouts.STAMPS * 1000))
    (tmp_path / "left.csv").write_text("time,hand_x,hand_y,hand_z\n2000,1,2,3\n")
    assert read_input(tmp_path).get_samples(Role.LEFT_WRIST).tolist() == [[2, 1, 2, 3, 0, 0, 0, 0]]
