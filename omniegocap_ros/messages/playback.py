"""Conversion of a recording to the nodes' input messages, on their default topics."""

from collections.abc import Iterator
from typing import Any

from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.sensor_messages import encode_keypoints, encode_point_cloud, encode_pose
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS
from omniegocap_ros.tracking.events import TF_ROLES, Detections, PointCloud, Role
from omniegocap_ros.tracking.recording import Recording

_TOPIC_BY_ROLE = dict(zip(Role, (*DEFAULT_POSE_TOPICS.values(), "/tf", "/tf_static"), strict=True))
_CLOUD_TOPIC = "points"
_KEYPOINTS_TOPIC = "cameras/{camera}/keypoints"
_MAX_STAMP_S = 2**31  # header.stamp.sec is an int32


def get_playback_topics(recording: Recording) -> dict[str, str]:
    """Return the message type of each topic that `iterate_playback_messages` yields."""
    roles = {stream.channel.role for stream in recording.streams}
    topic_types = {_TOPIC_BY_ROLE[role]: _select_message_type(recording, role) for role in roles}
    for _, event in recording.auxiliary_events:
        if isinstance(event, Detections):
            topic_types[_KEYPOINTS_TOPIC.format(camera=event.camera)] = ros.KEYPOINTS
    if recording.get_clouds():
        topic_types[_CLOUD_TOPIC] = ros.POINT_CLOUD
    return topic_types


def iterate_playback_messages(recording: Recording) -> Iterator[tuple[str, float, Any]]:
    """Yield `(topic, stamp, message)` in arrival order, skipping stamps that are NaN or overflow a header."""
    topic_types = get_playback_topics(recording)
    for channel, stamp, payload in recording.iterate_events():
        if not abs(stamp) < _MAX_STAMP_S:
            continue
        if channel is not None:
            topic = _TOPIC_BY_ROLE[channel.role]
            yield topic, stamp, encode_pose(channel, stamp, payload, topic_types[topic])
        elif isinstance(payload, PointCloud):
            yield _CLOUD_TOPIC, stamp, encode_point_cloud(payload)
        elif isinstance(payload, Detections):
            yield _KEYPOINTS_TOPIC.format(camera=payload.camera), stamp, encode_keypoints(payload)


def _select_message_type(recording: Recording, role: Role) -> str:
    if role in TF_ROLES:
        return ros.TF_MESSAGE
    if role == Role.HEAD:
        return ros.ODOMETRY
    quaternions = recording.get_samples(role)[:, 4:]
    return ros.POSE_STAMPED if quaternions.any() else ros.POINT_STAMPED
