import numpy as np

from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.playback import get_playback_topics, iterate_playback_messages
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.recording import PoseStream, Recording


def make_stream(role, stamps, quaternion=(0, 0, 0, 1)):
    samples = np.array([[stamp, 1, 2, 3, *quaternion] for stamp in stamps], float)
    return PoseStream.from_ordered_samples("", Channel(role, "odom"), samples)


def test_message_type_depends_on_the_role_and_quaternion():
    recording = Recording(
        [
            make_stream(Role.HEAD, [1]),
            make_stream(Role.LEFT_WRIST, [1]),
            make_stream(Role.RIGHT_ANKLE, [1], quaternion=(0, 0, 0, 0)),
            make_stream(Role.TF_STATIC, [1]),
        ]
    )
    expected = {
        "head/odom": ros.ODOMETRY,
        "hands/left": ros.POSE_STAMPED,
        "feet/right": ros.POINT_STAMPED,
        "/tf_static": ros.TF_MESSAGE,
    }
    assert get_playback_topics(recording) == expected
    assert {topic: message.__msgtype__ for topic, _, message in iterate_playback_messages(recording)} == expected


def test_stamps_that_overflow_a_header_are_skipped():
    recording = Recording([make_stream(Role.HEAD, [1, np.nan, 2, 2**31])])
    assert [stamp for _, stamp, _ in iterate_playback_messages(recording)] == [1, 2]
