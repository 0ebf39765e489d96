import pytest
from reader_support import assert_samples_match, read_input

from omniegocap_ros.errors import InputError
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.playback import iterate_playback_messages
from omniegocap_ros.parameter_names import use_cli_flags
from omniegocap_ros.readers.source_motion import SourceMotion
from omniegocap_ros.readers.topic_selection import select_cloud_topic, select_pose_topics
from omniegocap_ros.simulation.synthetic_recording import make_synthetic_recording
from omniegocap_ros.tracking.config import InputConfig
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.recording import PoseStream
from omniegocap_ros.writers.mcap_bag import write_messages
from support import write_bag


def test_ambiguous_head_topics_are_listed(tmp_path):
    expected = make_synthetic_recording(1)
    messages = [
        (duplicate_topic, stamp, message)
        for topic, stamp, message in iterate_playback_messages(expected)
        if topic == "head/odom"
        for duplicate_topic in ("/a/odom", "/b/odom")
    ]
    write_messages(messages, tmp_path / "a.mcap")
    with use_cli_flags(), pytest.raises(InputError, match="--head-topic: /a/odom, /b/odom"):
        read_input(tmp_path / "a.mcap")
    assert_samples_match(read_input(tmp_path / "a.mcap", head_topic="b/odom"), expected, [Role.HEAD])


def test_driver_specific_topic_names_are_recognized(tmp_path):
    remappings = {
        "head/odom": "/ov_msckf/odomimu",
        "hands/left": "/xr/LeftHand/pose",
        "hands/right": "/hands/right/wrist",
    }
    expected = make_synthetic_recording(3)
    assert_samples_match(read_input(write_bag(tmp_path / "a.mcap", expected, remappings)), expected)


def make_tf_motion(frames):
    samples = make_synthetic_recording(3).get_samples(Role.HEAD)
    streams = [PoseStream.from_ordered_samples("/tf", Channel(Role.TF, "odom", frame), samples) for frame in frames]
    return SourceMotion(streams)


def test_wrist_topic_and_body_part_frames_take_precedence():
    topic_types = {"/left/palm": ros.POSE_STAMPED, "/left/wrist": ros.POINT_STAMPED}
    motion = make_tf_motion(["head", "left_hand", "right_wheel", "right_foot"])
    selection = select_pose_topics(topic_types, InputConfig(), motion)
    assert selection.sources == ["/left/wrist", None, None, "tf:right_foot", "tf:head"]


@pytest.mark.parametrize(
    ("parameters", "expected_message"),
    [
        ({"left_topic": "/image"}, r"left_topic \(/image\).*/odom"),
        ({"head_topic": "tf:hmd"}, r"head_topic \(tf:hmd\).*base_link"),
        ({"head_topic": "none"}, "head_topic: /odom, tf:base_link"),
    ],
)
def test_invalid_topic_parameter_lists_the_valid_values(parameters, expected_message):
    with pytest.raises(InputError, match=expected_message):
        topic_types = {"/odom": ros.ODOMETRY, "/image": ros.IMAGE}
        select_pose_topics(topic_types, InputConfig(**parameters), make_tf_motion(["base_link"]))


@pytest.mark.parametrize(("points_topic", "expected"), [(None, "/slam/map"), ("depth", "/depth"), ("none", None)])
def test_cloud_topic_selection(points_topic, expected):
    topic_types = {"/depth": ros.POINT_CLOUD, "/slam/map": ros.POINT_CLOUD}
    assert select_cloud_topic(topic_types, InputConfig(points_topic=points_topic)) == expected
