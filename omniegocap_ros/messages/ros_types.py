"""ROS message types and their CDR serialization, without a ROS installation. Bags and nodes both use them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

ODOMETRY = "nav_msgs/msg/Odometry"
POSE_STAMPED = "geometry_msgs/msg/PoseStamped"
POINT_STAMPED = "geometry_msgs/msg/PointStamped"
POSE_WITH_COVARIANCE = "geometry_msgs/msg/PoseWithCovarianceStamped"
TRANSFORM_STAMPED = "geometry_msgs/msg/TransformStamped"
POSE_ARRAY = "geometry_msgs/msg/PoseArray"
TF_MESSAGE = "tf2_msgs/msg/TFMessage"
POINT_CLOUD = "sensor_msgs/msg/PointCloud2"
IMAGE = "sensor_msgs/msg/Image"
JOINT_STATE = "sensor_msgs/msg/JointState"
MARKER_ARRAY = "visualization_msgs/msg/MarkerArray"
STRING = "std_msgs/msg/String"
HEADER = "std_msgs/msg/Header"
BODY_STATE = "omniegocap_ros/msg/BodyState"
CALIBRATION = "omniegocap_ros/msg/Calibration"
KEYPOINTS = "omniegocap_ros/msg/Keypoints"
CUES = "omniegocap_ros/msg/Cues"
OCCUPIED_SPACE = "omniegocap_ros/msg/OccupiedSpace"
TRACKING_LOSS = "omniegocap_ros/msg/TrackingLoss"

HEAD_TYPES = (ODOMETRY, POSE_STAMPED, POSE_WITH_COVARIANCE, TRANSFORM_STAMPED)
CUE_TYPES = (POSE_STAMPED, POINT_STAMPED, POSE_WITH_COVARIANCE, ODOMETRY, TRANSFORM_STAMPED)
HEADERLESS_POSE_TYPES = ("geometry_msgs/msg/Pose", "geometry_msgs/msg/Transform")

_MESSAGE_PACKAGES = {
    "builtin_interfaces",
    "geometry_msgs",
    "nav_msgs",
    "omniegocap_ros",
    "rosgraph_msgs",
    "sensor_msgs",
    "std_msgs",
    "tf2_msgs",
    "visualization_msgs",
}
_MAX_NANOSEC = 999_999_999


def get_topic_types(is_head: bool) -> tuple[str, ...]:
    """Return the types that a configured topic may have without a field path."""
    return (*HEAD_TYPES, *HEADERLESS_POSE_TYPES) if is_head else (*CUE_TYPES, POSE_ARRAY, *HEADERLESS_POSE_TYPES)


@cache
def load_typestore() -> Typestore:
    """Load Jazzy's message types and this package's. The standard types in use are unchanged since Humble."""
    typestore = get_typestore(Stores.ROS2_JAZZY)
    definitions = {}
    for path in Path(__file__).with_name("msg").glob("*.msg"):
        definitions.update(get_types_from_msg(path.read_text(), f"omniegocap_ros/msg/{path.stem}"))
    typestore.register(definitions)
    return typestore


@cache
def get_message_classes() -> SimpleNamespace:
    """Return the message classes by unqualified name, such as `.PoseStamped`."""
    classes = {
        message_type.split("/")[-1]: message_class
        for message_type, message_class in load_typestore().types.items()
        if message_type.split("/")[0] in _MESSAGE_PACKAGES
    }
    return SimpleNamespace(**classes)


def serialize_message(message: Any) -> bytes:
    """Serialize `message` as CDR. A `bytes` argument is already serialized, and is returned unchanged."""
    if isinstance(message, bytes):
        return message
    return bytes(load_typestore().serialize_cdr(message, message.__msgtype__))


def deserialize_message(payload: bytes | memoryview, message_type: str) -> Any:
    """Deserialize a CDR `payload` of a qualified type, such as `nav_msgs/msg/Odometry`."""
    return load_typestore().deserialize_cdr(payload, message_type)


def split_stamp(stamp: float) -> tuple[int, int]:
    """Return the `sec` and `nanosec` of `stamp` in seconds."""
    sec = int(stamp // 1)
    return sec, min(round((stamp - sec) * 1e9), _MAX_NANOSEC)


def make_header(stamp: float, frame_id: str) -> Any:
    """Build a Header from `stamp` in seconds."""
    types = get_message_classes()
    return types.Header(types.Time(*split_stamp(stamp)), frame_id)


def get_stamp_seconds(message: Any) -> float:
    """Return `message.header.stamp` in seconds."""
    return message.header.stamp.sec + message.header.stamp.nanosec * 1e-9


def make_points(coordinates: np.ndarray) -> list[Any]:
    """Build a flat list of Point messages from `coordinates` (..., 3)."""
    point_class = get_message_classes().Point
    return [point_class(*xyz) for xyz in coordinates.reshape(-1, 3).tolist()]


def to_coordinates(points: list[Any]) -> np.ndarray:
    """Convert Point or Vector3 messages to an array (N, 3)."""
    return np.array([(point.x, point.y, point.z) for point in points]).reshape(-1, 3)


def make_pose(pose: Sequence[float] | np.ndarray) -> Any:
    """Build a Pose from `x y z qx qy qz qw`."""
    types = get_message_classes()
    return types.Pose(position=types.Point(*pose[:3]), orientation=types.Quaternion(*pose[3:]))


def to_pose_values(position: Any, orientation: Any) -> list[float]:
    """Convert a Point or Vector3 and a Quaternion to `x y z qx qy qz qw`."""
    return [position.x, position.y, position.z, orientation.x, orientation.y, orientation.z, orientation.w]


def make_transform(stamp: float, frame_id: str, child_frame_id: str, pose: Sequence[float] | np.ndarray) -> Any:
    """Build a TransformStamped from the child frame's pose, `x y z qx qy qz qw`."""
    types = get_message_classes()
    return types.TransformStamped(
        header=make_header(stamp, frame_id),
        child_frame_id=child_frame_id,
        transform=types.Transform(types.Vector3(*pose[:3]), types.Quaternion(*pose[3:])),
    )
