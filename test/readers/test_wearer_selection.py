"""Bags that also contain a robot or a second wearer."""

from typing import NamedTuple

import numpy as np
import pytest
from reader_support import read_input
from scipy.spatial.transform import Rotation

from omniegocap_ros.errors import InputError
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.sensor_messages import encode_pose
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.writers.mcap_bag import write_messages
from support import make_sample_arrays


class Source(NamedTuple):
    topic: str
    poses: np.ndarray
    child_frame: str = ""
    frame: str = "odom"


def translate_poses(poses, *offset):
    return poses + np.r_[offset, 0, 0, 0, 0]


def make_base_poses(tilt_std_deg):
    angles = np.linspace(0, 1, len(STAMPS))
    noise = np.random.default_rng(0).normal(0, np.radians(tilt_std_deg), (len(STAMPS), 2))
    return np.c_[
        3 + np.sin(angles), np.cos(angles), 0 * angles, Rotation.from_euler("xyz", np.c_[noise, angles]).as_quat()
    ]


STAMPS = make_sample_arrays(7)["head"][::12, 0]
HEAD = translate_poses(make_sample_arrays(7)["head"][::12, 1:], 0, 0, 1.52)
HAND = translate_poses(HEAD, 0.2, 0.2, -0.5)
HAND_IN_HEAD_FRAME = np.c_[np.linspace([0.3, 0.2, -0.4], [0.4, 0.1, -0.3], len(STAMPS)), HEAD[:, 3:]]
NEARBY_HEAD = translate_poses(HEAD, 0.5, 0.4, 0)
NEARBY_HAND = translate_poses(HAND, 0.5, 0.4, 0)
FIXED_ARM = np.c_[np.linspace([0.6, 0.2, 1.3], [0.6, 0.4, 1.3], len(STAMPS)), HEAD[:, 3:]]
WHEELED_BASE = make_base_poses(0)
LEGGED_BASE = make_base_poses(2)


def read_sources(tmp_path, sources, **parameters):
    messages = []
    for index, stamp in enumerate(STAMPS):
        for source in sources:
            role, message_type = (Role.TF, ros.TF_MESSAGE) if source.topic == "/tf" else (Role.HEAD, ros.ODOMETRY)
            channel = Channel(role, source.frame, source.child_frame)
            message = encode_pose(channel, stamp, source.poses[index].tolist(), message_type)
            if source.topic.endswith("cmd_vel"):
                message = ros.make_header(stamp, "")  # only the topic's name is read
            messages.append((source.topic, stamp, message))
    write_messages(messages, tmp_path / "a.mcap")
    return read_input(tmp_path / "a.mcap", **parameters)


@pytest.mark.parametrize(
    "names",
    [
        ("/head/odom", "/hands/left", "/hands/right"),
        ("/odom", "/left", "/right"),
        ("/t265/odom/sample", "/leap/left_hand", "/leap/right_hand"),
        ("/quest2/hmd", "/quest2/left_controller/pose", "/quest2/right_controller/pose"),
        ("/vr/head_pose", "/vr/l/pose", "/vr/r/pose"),
        ("/zed/zed_node/odom", "/manus/glove_left", "/manus/glove_right"),
        ("/robot_teleop/headset", "/robot_teleop/left_hand", "/robot_teleop/right_hand"),
        ("/xr2r_head_pose", "/xr2r_left_hand_pose", "/xr2r_right_hand_pose"),
        ("/vrpn/Head/pose", "/vrpn/LeftHand/pose", "/vrpn/RightHand/pose"),
    ],
)
@pytest.mark.parametrize(("hand_poses", "hand_frame"), [(HAND, "odom"), (HAND_IN_HEAD_FRAME, "base_link")])
def test_single_wearer_bag_requires_no_parameters(tmp_path, names, hand_poses, hand_frame):
    head, left, right = names
    hands = [Source(topic, hand_poses, frame=hand_frame) for topic in (left, right)]
    recording = read_sources(tmp_path, [Source(head, HEAD, "base_link"), *hands])
    assert recording.topics == [left, right, None, None, head]
    assert recording.notes == []


@pytest.mark.parametrize(
    ("robot_sources", "wearer_source", "expected_head"),
    [
        ([Source("/odom", WHEELED_BASE, "base_link")], Source("/tf", HEAD, "headset"), "tf:headset"),
        ([Source("/odom", make_base_poses(0.2))], Source("/vio/odom", HEAD), "/vio/odom"),
        ([Source("/odom", LEGGED_BASE, "base_link"), Source("/cmd_vel", HEAD)], Source("/vio", HEAD), "/vio"),
        ([Source("/robot/head/pose", NEARBY_HEAD)], Source("/tf", HEAD, "hmd"), "tf:hmd"),
    ],
)
def test_robot_is_not_the_head(tmp_path, robot_sources, wearer_source, expected_head):
    recording = read_sources(tmp_path, [*robot_sources, wearer_source])
    assert recording.topics[Role.HEAD] == expected_head
    assert np.allclose(recording.get_head_samples(expected_head)[:, 1:], HEAD)
    assert robot_sources[0].topic in recording.notes[0]


@pytest.mark.parametrize("tf_frame", ["camera", "head"])
def test_head_on_both_a_topic_and_tf_is_not_ambiguous(tmp_path, tf_frame):
    recording = read_sources(tmp_path, [Source("/odom", HEAD, "camera"), Source("/tf", HEAD, tf_frame)])
    assert recording.topics[Role.HEAD] == "/odom"


@pytest.mark.parametrize(
    ("sources", "expected_message"),
    [
        ([Source("/odom", WHEELED_BASE)], r"head_topic: /odom \(moves in a plane"),
        ([Source("/odom", LEGGED_BASE), Source("/tf", HEAD, "headset")], "head_topic: /odom, tf:headset"),
        ([Source("/a/head", HEAD), Source("/b/head", NEARBY_HEAD)], "head_topic: /a/head, /b/head"),
        ([Source("/head", HEAD), Source("/left_arm/pose", HAND)], "left_topic: /left_arm/pose"),
        ([Source("/head", HEAD), Source("/tiago/left_hand", FIXED_ARM)], r"left_topic: /tiago/left_hand \(within"),
        ([Source("/wearer_a/head", HEAD), Source("/wearer_b/hands/left", NEARBY_HAND)], "left_topic: /wearer_b"),
        (
            [Source("/ann/head", HEAD), Source("/ann/right_hand", HAND), Source("/bob/left_hand", NEARBY_HAND)],
            "left_topic: /bob/left_hand",
        ),
    ],
)
def test_ambiguous_owner_is_rejected_with_the_candidates(tmp_path, sources, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_sources(tmp_path, sources)


@pytest.mark.parametrize(
    ("head_topic", "other_sources"),
    [
        ("/head/odom", [Source("/left_arm/ee_pose", HAND)]),
        ("/head/odom", [Source("/tiago/left_hand", HAND), Source("/tiago/cmd_vel", HEAD)]),
        ("/ann/head", [Source("/bob/left_hand", translate_poses(HAND, 3, 0, 0))]),
        ("/ann/head", [Source("/bob/left_hand", NEARBY_HAND), Source("/bob/head", NEARBY_HEAD)]),
        ("/ann/odom", [Source("/bob/left_hand", NEARBY_HAND), Source("/bob/odom", NEARBY_HEAD)]),
        ("/head_1", [Source("/left_hand_2", NEARBY_HAND), Source("/head_2", NEARBY_HEAD)]),
        ("/guest/head", [Source("/hands/left", NEARBY_HAND), Source("/head", NEARBY_HEAD)]),
    ],
)
def test_hand_of_another_owner_is_used_only_if_configured(tmp_path, head_topic, other_sources):
    sources = [Source(head_topic, HEAD), *other_sources]
    hand_topic = other_sources[0].topic
    recording = read_sources(tmp_path, sources, head_topic=head_topic)
    assert [stream.topic for stream in recording.streams] == [head_topic]
    assert hand_topic in recording.notes[0]
    assert "left_topic" in recording.notes[0]
    recording = read_sources(tmp_path, sources, head_topic=head_topic, left_topic=hand_topic)
    assert np.allclose(recording.get_samples(Role.LEFT_WRIST)[:, 1:], other_sources[0].poses)


def test_each_wearer_gets_the_hand_in_their_namespace(tmp_path):
    sources = [
        Source("/a/head", HEAD),
        Source("/a/hands/left", HAND),
        Source("/b/head", NEARBY_HEAD),
        Source("/b/hands/left", NEARBY_HAND),
    ]
    for namespace in ("/a", "/b"):
        recording = read_sources(tmp_path, sources, head_topic=f"{namespace}/head")
        assert recording.topics[Role.LEFT_WRIST] == f"{namespace}/hands/left"


def test_tracked_object_does_not_own_a_hand(tmp_path):
    sources = [Source("/head", HEAD), Source("/xr/left_hand", HAND), Source("/xr/gaze", NEARBY_HAND)]
    assert read_sources(tmp_path, sources).topics[Role.LEFT_WRIST] == "/xr/left_hand"


def test_hand_frame_of_a_robot_is_not_used(tmp_path):
    sources = [
        Source("/tf", HEAD, "headset"),
        Source("/tf", HAND, "right_hand"),
        Source("/tf", translate_poses(HEAD, 0.5, 0, -1.5), "base_link"),
        Source("/tf", translate_poses(HAND_IN_HEAD_FRAME, -0.5, 0, 1.5), "left_hand", frame="base_link"),
    ]
    assert read_sources(tmp_path, sources).topics == [None, "tf:right_hand", None, None, "tf:headset"]


def test_robot_head_frame_does_not_own_a_hand_topic(tmp_path):
    sources = [
        Source("/quest/head", HEAD, "quest"),
        Source("/hands/left", HAND_IN_HEAD_FRAME, frame="lens"),
        Source("/tf", np.tile([0.05, 0, 0, 0, 0, 0, 1], (len(STAMPS), 1)), "lens", frame="quest"),
        Source("/tf", NEARBY_HEAD, "head_link"),
    ]
    assert read_sources(tmp_path, sources).topics[Role.LEFT_WRIST] == "/hands/left"


def test_configured_head_is_used_even_if_it_moves_like_a_robot(tmp_path):
    sources = [Source("/odom", WHEELED_BASE), Source("/tf", HEAD, "headset")]
    assert read_sources(tmp_path, sources, head_topic="/odom").topics[Role.HEAD] == "/odom"
