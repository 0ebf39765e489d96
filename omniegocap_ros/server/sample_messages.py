"""The ROS messages of a headset sample, which webxr_node publishes and `serve --record` writes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.headset_messages import FINGER_TOPICS, POSE_ARRAY, encode_finger_poses
from omniegocap_ros.messages.sensor_messages import encode_pose
from omniegocap_ros.server.samples import HEAD_CHANNEL, WORLD_FRAME, WRIST_CHANNELS, Controls, HeadsetSample
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS

HEAD_TOPIC = DEFAULT_POSE_TOPICS["head_topic"]
WRIST_TOPICS = (DEFAULT_POSE_TOPICS["left_topic"], DEFAULT_POSE_TOPICS["right_topic"])
JOY_TOPIC = "joy"
SAMPLE_TOPIC_TYPES = {
    HEAD_TOPIC: ros.ODOMETRY,
    **dict.fromkeys(WRIST_TOPICS, ros.POSE_STAMPED),
    **dict.fromkeys(FINGER_TOPICS, POSE_ARRAY),
    JOY_TOPIC: "sensor_msgs/msg/Joy",
}


def encode_sample(sample: HeadsetSample) -> Iterator[tuple[str, Any]]:
    """Yield `(topic, message)`. The wrists precede the head, whose sample completes a frame."""
    for topic, channel, hand in zip(WRIST_TOPICS, WRIST_CHANNELS, sample.hands, strict=True):
        if hand:
            yield topic, encode_pose(channel, sample.stamp, hand.wrist, ros.POSE_STAMPED)
    yield HEAD_TOPIC, encode_pose(HEAD_CHANNEL, sample.stamp, sample.head, ros.ODOMETRY)
    yield JOY_TOPIC, encode_joy(sample.stamp, sample.controls)
    for topic, hand in zip(FINGER_TOPICS, sample.hands, strict=True):
        if hand and hand.joints:
            yield topic, encode_finger_poses(sample.stamp, WORLD_FRAME, hand.joints)


def encode_joy(stamp: float, controls: Controls) -> Any:
    """Encode a Joy with 4 axes and 3 buttons for each hand, the left first. docs/webxr.md lists them."""
    axes = [(hand.stick_left, hand.stick_forward, hand.trigger, hand.squeeze) for hand in controls]
    buttons = [(hand.primary, hand.secondary, hand.stick_pressed) for hand in controls]
    return ros.get_message_classes().Joy(
        header=ros.make_header(stamp, HEAD_CHANNEL.child_frame_id),
        axes=np.array(axes, np.float32).ravel(),
        buttons=np.array(buttons, np.int32).ravel(),
    )
