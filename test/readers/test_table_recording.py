import numpy as np
import pandas as pd
import pytest
from reader_support import HEAD_COLUMNS
from scipy.spatial.transform import Rotation

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.table_recording import build_recording
from omniegocap_ros.readers.table_source import SourceTable
from omniegocap_ros.tracking.config import InputConfig
from omniegocap_ros.tracking.events import Role

STAMPS = np.arange(40) / 30
POSITIONS = np.random.default_rng(0).normal(size=(40, 3))
ROTATIONS = Rotation.from_rotvec(np.random.default_rng(1).normal(size=(40, 3)))
HEAD = pd.DataFrame(np.c_[STAMPS, POSITIONS, ROTATIONS.as_quat()], columns=HEAD_COLUMNS.split(","))
HEAD_POSITION = HEAD.iloc[:, :4]
LEFT_POSITION = {"left_x": 1.0, "left_y": 2.0, "left_z": 3.0}
UNNAMED_POSE = HEAD.rename(columns=lambda name: name.removeprefix("head_"))
MATRICES = np.tile(np.eye(4), (40, 1, 1))
MATRICES[:, :3, :3] = ROTATIONS.as_matrix()
MATRICES[:, :3, 3] = POSITIONS


def convert_table(table, device=None, file_name="a.csv", **topics):
    source = SourceTable(name=file_name, rows=table.set_axis(range(table.shape[1]), axis=1), column_names=list(table))
    return build_recording([source], InputConfig(device=device, **topics))


def append_columns(table, names, values):
    return table.assign(**dict(zip(names, values.reshape(len(table), -1).T, strict=True)))


def assert_head_matches(recording):
    samples = recording.get_samples(Role.HEAD)
    np.testing.assert_allclose(samples[:, :4], HEAD_POSITION, atol=1e-9)
    assert (Rotation.from_quat(samples[:, 4:]).inv() * ROTATIONS).magnitude().max() < 1e-9


@pytest.mark.parametrize(
    ("table", "names", "matrices"),
    [
        (HEAD[["time"]], [f"head_m{row}{column}" for row in range(4) for column in range(4)], MATRICES),
        (HEAD[["time"]], [f"M{row}{column}" for row in "1234" for column in "1234"], MATRICES.swapaxes(1, 2)),
        (HEAD[["time"]], [f"head_matrix_{index}" for index in range(16)], MATRICES.swapaxes(1, 2)),
        (HEAD[["time"]], [f"pose_{index}" for index in range(12)], MATRICES[:, :3]),
        (HEAD_POSITION, [f"head_r{row}{column}" for row in "123" for column in "123"], MATRICES[:, :3, :3]),
    ],
    ids=["4x4", "transposed", "flat column-major", "flat 3x4", "3x3"],
)
def test_matrix_is_converted(table, names, matrices):
    assert_head_matches(convert_table(append_columns(table, names, matrices)))
    with pytest.raises(InputError, match="rotation matrix"):
        convert_table(append_columns(table, names, 2 * matrices))


@pytest.mark.parametrize(
    ("device", "names", "angles"),
    [
        ("unity", ["head_rot_z", "head_rot_x", "head_rot_y"], ROTATIONS.as_euler("zxy", degrees=True) % 360),
        ("generic", ["yaw", "pitch", "roll"], ROTATIONS.as_euler("ZYX")),
        ("openxr", ["ry (rad)", "rx (rad)", "rz (rad)"], ROTATIONS.as_euler("YXZ")),
    ],
)
def test_euler_angles_follow_the_preset(device, names, angles):
    table = append_columns(HEAD_POSITION, names, angles)
    assert_head_matches(convert_table(table, device))
    with pytest.raises(InputError, match="require device"):
        convert_table(table)


@pytest.mark.parametrize(
    ("values", "expected_message"),
    [(ROTATIONS.as_rotvec(), "rotation vector"), (ROTATIONS.as_euler("XYZ", degrees=True), "exceeds 90 degrees")],
)
def test_ambiguous_angles_reject_the_head_but_not_a_cue(values, expected_message):
    with pytest.raises(InputError, match=expected_message):
        convert_table(append_columns(HEAD_POSITION, ["rx", "ry", "rz"], values), "unity")
    table = append_columns(HEAD.assign(**LEFT_POSITION), ["left_rx", "left_ry", "left_rz"], values)
    recording = convert_table(table, "unity")
    assert (recording.get_samples(Role.LEFT_WRIST)[:, 1:] == [1, 2, 3, 0, 0, 0, 0]).all()
    assert expected_message in recording.notes[0]


@pytest.mark.parametrize(
    ("name", "tracked_value", "untracked_value"),
    [
        ("left_valid", 1, np.nan),
        ("left_valid", "yes", "no"),
        ("left_confidence", 0.6, 0.01),
        ("left_confidence", 60, 1),
        ("left_confidence", "High", "Low"),
        ("left_x", 1, np.nan),
    ],
)
def test_untracked_cue_rows_are_skipped(name, tracked_value, untracked_value):
    table = HEAD.assign(**LEFT_POSITION).assign(**{name: [tracked_value] * 10 + [untracked_value] * 30})
    assert convert_table(table).get_samples(Role.LEFT_WRIST)[:, 0].tolist() == STAMPS[:10].tolist()


def test_inches_are_converted_to_metres():
    table = HEAD.copy()
    table.iloc[:, 1:4] /= 0.0254
    recording = convert_table(table.rename(columns={f"head_{axis}": f"head_{axis} (in)" for axis in "xyz"}))
    assert_head_matches(recording)
    assert recording.units == "m"


def test_descending_rows_arrive_in_time_order():
    assert [stamp for _, stamp, _ in convert_table(HEAD[::-1]).iterate_events()] == STAMPS.tolist()


@pytest.mark.parametrize("sort_column", ["time", "device"])
def test_long_table_is_split_by_device(sort_column):
    parts = [UNNAMED_POSE.assign(device=name, x=7.0) for name in ("LeftHand", "LeftElbow")]
    table = pd.concat([UNNAMED_POSE.assign(device="HMD"), *parts]).sort_values(sort_column, kind="stable")
    recording = convert_table(table)
    assert_head_matches(recording)
    assert [channel.role for channel, _, _ in recording.iterate_events()] == [Role.LEFT_WRIST, Role.HEAD] * 40
    assert "LeftElbow" in recording.notes[0]


def test_key_column_is_recognized_by_its_values():
    head = UNNAMED_POSE.assign(owner=["Head", "HEAD "] * 20)
    assert_head_matches(convert_table(pd.concat([head, UNNAMED_POSE.assign(owner="right", x=7.0)])))
    with pytest.raises(InputError, match="right_hand, right_controller"):
        convert_table(pd.concat([head, UNNAMED_POSE.assign(owner=["right_hand", "right_controller"] * 20)]))


def test_unnamed_devices_are_not_merged_into_the_head():
    with pytest.raises(InputError, match="column 'tracker_id', whose values are 0, 1"):
        convert_table(UNNAMED_POSE.assign(tracker_id=np.arange(40) % 2))
    assert_head_matches(convert_table(UNNAMED_POSE.assign(frame=np.arange(40), device="Quest 3")))


def test_controller_file_is_not_read_as_the_head():
    with pytest.raises(InputError, match="refers to a hand"):
        convert_table(UNNAMED_POSE, file_name="left_controller_poses.csv")
    assert_head_matches(convert_table(UNNAMED_POSE, file_name="turn_left.csv"))
    assert_head_matches(convert_table(HEAD, file_name="left_hand_wave.csv"))


@pytest.mark.parametrize(
    ("angle", "axis", "expected_direction"),
    [("pitch", [1, 0, 0], [0, 0, 1]), ("yaw", [1, 0, 0], [0, 1, 0]), ("roll", [0, 1, 0], [0, 0, -1])],
)
def test_unreal_rotator_pitches_up_yaws_right_and_rolls_right(angle, axis, expected_direction):
    table = HEAD_POSITION.assign(**{"roll": 0.0, "pitch": 0.0, "yaw": 0.0} | {angle: 90.0})
    quaternion = convert_table(table, "unreal").get_samples(Role.HEAD)[0, 4:]
    assert np.allclose(Rotation.from_quat(quaternion).apply(axis), expected_direction)
