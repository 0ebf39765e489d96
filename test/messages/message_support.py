"""Helpers for the message tests."""

from omniegocap_ros.messages import ros_types as ros


def round_trip_message(message):
    """Serialize `message` as CDR, and deserialize it."""
    return ros.deserialize_message(ros.serialize_message(message), message.__msgtype__)


def get_xyz(point):
    return [point.x, point.y, point.z]
