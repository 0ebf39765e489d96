"""A bag's sources other than pose topics, its broken stamps, and its warnings."""

import layout_writers as layouts
import numpy as np
import pytest
from reader_support import read_input
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from omniegocap_ros.errors import InputError
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.readers.message_definitions import MessageDeserializer
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.writers.mcap_bag import write_messages

BROKEN_STAMPS = {
    "constant": lambda seconds: 5.0,
    "whole seconds": lambda seconds: 5 + int(seconds),
    "microseconds as nanoseconds": lambda seconds: 5 + int(seconds) + seconds % 1 * 1e-3,
    "milliseconds as seconds": lambda seconds: 5 + seconds * 1000,
    "no seconds": lambda seconds: (seconds + 0.01) % 1,
}


def write_stamped_bag(path, convert_stamp):
    return layouts.write_sample_bag(
        path,
        lambda name, stamp, pose: (
            f"/{name}",
            layouts.make_pose_stamped(convert_stamp(stamp - layouts.UNIX_START_S), pose),
        ),
    )


@pytest.mark.parametrize("convert_stamp", BROKEN_STAMPS.values(), ids=BROKEN_STAMPS)
def test_broken_stamps_are_replaced_by_log_times(tmp_path, convert_stamp):
    recording = read_input(write_stamped_bag(tmp_path / "a.mcap", convert_stamp))
    assert recording.get_samples(Role.HEAD)[:, 0] - layouts.UNIX_START_S == pytest.approx(layouts.STAMPS, abs=1e-6)
    assert recording.get_samples(Role.LEFT_WRIST)[0, 0] > layouts.UNIX_START_S
    assert "log time" in recording.notes[0]


@pytest.mark.parametrize("speed", [0.05, 1, 10])
def test_simulated_clock_is_kept(tmp_path, speed):
    recording = read_input(
        write_stamped_bag(tmp_path / "a.mcap", lambda seconds: 5 + seconds * speed), device="generic"
    )
    assert recording.get_samples(Role.HEAD)[:, 0] == pytest.approx(5 + layouts.STAMPS * speed, abs=1e-5)


@pytest.mark.parametrize(
    ("topics", "expected_message"),
    [
        ({"left_topic": "/xr/frame:lift.pose"}, "no pose in lift.pose.*head, left, right"),
        ({"left_topic": "/xr/frame:left.status"}, "no pose in left.status"),
        ({"left_topic": "/xr/frame:left..pose"}, "field path"),
        ({"head_topic": "/xr/frame"}, "Fields with a pose: head, left, right"),
    ],
)
def test_invalid_field_path_is_rejected(tmp_path, topics, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_input(layouts.write_custom_messages(tmp_path / "a.mcap"), **topics)


def test_custom_message_without_a_definition_is_rejected(tmp_path):
    path = layouts.write_custom_messages(tmp_path / "a.mcap", definition="")
    with pytest.raises(InputError, match="TOPIC:FIELD.*api.from_arrays"):
        read_input(path)
    with pytest.raises(InputError, match="no definition of vendor_msgs/msg/Frame"):
        read_input(path, head_topic="/xr/frame:head")


def test_pose_array_of_an_unknown_skeleton_needs_an_index(tmp_path):
    path = layouts.write_pose_arrays(tmp_path / "a.mcap", joint_count=6, wrist_index=2)
    recording = read_input(path)
    assert not len(recording.get_samples(Role.LEFT_WRIST))
    assert "not used: /xr/hand_right/joints" in recording.notes[0]
    assert "/xr/hand_left/joints" in recording.notes[0]
    samples = read_input(path, left_topic="/xr/hand_left/joints:poses[2]").get_samples(Role.LEFT_WRIST)
    poses = layouts.make_poses()["left"]
    assert np.allclose(samples[:, 1:], poses[np.isfinite(poses[:, 0])])


def test_wrist_of_an_articulated_model_on_tf_is_not_used(tmp_path):
    def make_message(name, stamp, pose):
        if name == "head":
            return "/head", layouts.make_pose_stamped(stamp, pose)
        return "/tf", layouts.make_tf_message(stamp, f"{name}_elbow", f"{name}_wrist", pose)

    recording = read_input(layouts.write_sample_bag(tmp_path / "a.mcap", make_message))
    assert recording.topics == [None, None, None, None, "/head"]
    assert "tf:left_wrist (part of an articulated model)" in recording.notes[0]


def test_pose_that_is_labelled_with_its_own_frame_is_applied_once(tmp_path):
    messages = []
    for name, stamp, pose in layouts.iterate_samples():
        if name == "head":
            messages.append(("/head", stamp, layouts.make_pose_stamped(stamp, pose)))
            continue
        messages.append((f"/hands/{name}/wrist_pose", stamp, layouts.make_pose_stamped(stamp, pose, f"{name}_wrist")))
        messages.append(("/tf", stamp, layouts.make_tf_message(stamp, "world", f"{name}_wrist", pose)))
    write_messages(messages, tmp_path / "a.mcap")
    recording = read_input(tmp_path / "a.mcap")
    assert {stream.channel.frame_id for stream in recording.streams} == {"world"}
    assert recording.topics[Role.LEFT_WRIST] == "/hands/left/wrist_pose"


def test_transform_topic_does_not_make_a_pose_topic_ambiguous(tmp_path):
    messages = []
    for name, stamp, pose in layouts.iterate_samples():
        messages.append((f"/{name}/pose", stamp, layouts.make_pose_stamped(stamp, pose)))
        messages.append((f"/{name}/transform", stamp, ros.make_transform(stamp, "world", name, pose)))
    write_messages(messages, tmp_path / "a.mcap")
    assert read_input(tmp_path / "a.mcap").topics == ["/left/pose", "/right/pose", None, None, "/head/pose"]


@pytest.mark.parametrize("is_ros1", [False, True])
def test_custom_message_is_read_from_sqlite_and_ros1_bags(tmp_path, is_ros1):
    typestore = get_typestore(Stores.EMPTY)
    typestore.register(get_types_from_msg("float64[7] hmd_pose", "vendor_msgs/msg/Head"))
    serialize = typestore.serialize_ros1 if is_ros1 else typestore.serialize_cdr
    path = tmp_path / ("a.bag" if is_ros1 else "a")
    poses = layouts.make_poses()["head"]
    with rosbag1.Writer(path) if is_ros1 else rosbag2.Writer(path, version=9) as writer:
        connection = writer.add_connection("/xr", "vendor_msgs/msg/Head", typestore=typestore)
        for stamp_ns, pose in zip(layouts.make_unix_nanoseconds().tolist(), poses, strict=True):
            writer.write(connection, stamp_ns, serialize(typestore.types[connection.msgtype](pose), connection.msgtype))
    recording = read_input(path)
    assert recording.topics[Role.HEAD] == "/xr:hmd_pose"
    assert np.array_equal(recording.get_samples(Role.HEAD)[:, 1:], poses)


def test_idl_definition_is_parsed():
    idl = "module vendor_msgs { module msg { struct Height { double value; }; }; };"
    deserialize = MessageDeserializer(
        {"vendor_msgs/msg/Height": f"{'=' * 80}\nIDL: vendor_msgs/msg/Height\n{idl}".encode()}
    )
    assert deserialize(b"\0\1\0\0" + np.float64(1.5).tobytes(), "vendor_msgs/msg/Height").value == 1.5
