"""Encoding and decoding of sensor messages: poses, transforms, point clouds, keypoints, heatmaps and cues."""

import struct
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from omniegocap_ros.errors import InputError
from omniegocap_ros.fusion.heatmaps import extract_keypoints
from omniegocap_ros.fusion.rig import Camera
from omniegocap_ros.geometry.rigid_transforms import Pose
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.tracking.events import (
    MAX_CLOUD_POINTS,
    TF_ROLES,
    Channel,
    Detections,
    FusedCues,
    PointCloud,
    Role,
    downsample_points,
)

# Takes a payload and its message type, and returns the message.
Deserializer = Callable[[Any, str], Any]

_STAMP_STRUCT = struct.Struct("<iI")
_POINT_STRUCT = struct.Struct("<3d")
_POSE_STRUCT = struct.Struct("<7d")
_STAMP_OFFSET = 4  # after the CDR encapsulation header
_FRAME_ID_OFFSET = _STAMP_OFFSET + _STAMP_STRUCT.size
_COVARIANCE_LENGTH = 36
_COVARIANCE_BYTES = 8 * _COVARIANCE_LENGTH
_TWIST_BYTES = 8 * 6
# The number of bytes from the position to the end of the payload.
_SUFFIX_BYTES = {
    ros.POINT_STAMPED: _POINT_STRUCT.size,
    ros.POSE_STAMPED: _POSE_STRUCT.size,
    ros.TRANSFORM_STAMPED: _POSE_STRUCT.size,
    ros.POSE_WITH_COVARIANCE: _POSE_STRUCT.size + _COVARIANCE_BYTES,
    ros.ODOMETRY: _POSE_STRUCT.size + _COVARIANCE_BYTES + _TWIST_BYTES + _COVARIANCE_BYTES,
}
_ZERO_QUATERNION = (0.0, 0.0, 0.0, 0.0)  # marks a position-only sample

# The numpy dtype of each PointField.datatype.
_POINT_FIELD_DTYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 8: "f8"}
_FLOAT32_BYTES = 4
_HEATMAP_ENCODING = "32FC4"
_HEATMAP_CHANNEL_COUNT = 4


class PoseDecoder:
    """Decodes the serialized pose messages of one topic.

    While the frame IDs are unchanged, so is the byte layout, and the stamp and pose are unpacked without deserializing.
    """

    def __init__(self, role: Role, message_type: str, deserialize: Deserializer = ros.deserialize_message) -> None:
        self._role = role
        self._message_type = message_type
        self._deserialize = deserialize
        self._suffix_bytes = _SUFFIX_BYTES[message_type]
        self._is_position_only = message_type == ros.POINT_STAMPED
        self._frame_id_bytes: bytes | None = None  # None while direct unpacking is disabled
        self._channel = Channel(role)

    def __call__(self, payload: bytes) -> tuple[Channel, float, Pose]:
        """Return the channel, the header stamp in seconds (0 if unset) and `x y z qx qy qz qw`."""
        frame_id_bytes = payload[_FRAME_ID_OFFSET : -self._suffix_bytes]
        if frame_id_bytes == self._frame_id_bytes:
            sec, nanosec = _STAMP_STRUCT.unpack_from(payload, _STAMP_OFFSET)
            return self._channel, sec + nanosec * 1e-9, self._unpack_pose(payload)

        message = self._deserialize(payload, self._message_type)
        self._channel = Channel(
            role=self._role,
            frame_id=message.header.frame_id.lstrip("/"),
            child_frame_id=getattr(message, "child_frame_id", "").lstrip("/"),
        )
        if self._is_position_only:
            pose: tuple[float, ...] = (message.point.x, message.point.y, message.point.z, *_ZERO_QUATERNION)
        elif self._message_type == ros.TRANSFORM_STAMPED:
            pose = tuple(ros.to_pose_values(message.transform.translation, message.transform.rotation))
        else:
            pose_message = getattr(message.pose, "pose", message.pose)
            pose = tuple(ros.to_pose_values(pose_message.position, pose_message.orientation))
        # Direct unpacking must reproduce the deserialized pose, which rules out big-endian and padded payloads.
        can_unpack = bool(frame_id_bytes) and self._unpack_pose(payload) == pose
        self._frame_id_bytes = frame_id_bytes if can_unpack else None
        return self._channel, ros.get_stamp_seconds(message), pose

    def _unpack_pose(self, payload: bytes) -> Pose:
        offset = len(payload) - self._suffix_bytes
        if self._is_position_only:
            return _POINT_STRUCT.unpack_from(payload, offset) + _ZERO_QUATERNION
        return _POSE_STRUCT.unpack_from(payload, offset)


def encode_pose(channel: Channel, stamp: float, pose: Pose, message_type: str) -> Any:
    """Encode `x y z qx qy qz qw` as a TFMessage for a TF role, and as Odometry for the head.

    A cue is encoded as PointStamped if `message_type` names that type, and as PoseStamped otherwise.
    """
    types = ros.get_message_classes()
    if channel.role in TF_ROLES:
        return types.TFMessage(transforms=[ros.make_transform(stamp, channel.frame_id, channel.child_frame_id, pose)])
    header = ros.make_header(stamp, channel.frame_id)
    if message_type == ros.POINT_STAMPED:
        return types.PointStamped(header=header, point=types.Point(*pose[:3]))
    if channel.role != Role.HEAD:
        return types.PoseStamped(header=header, pose=ros.make_pose(pose))
    zero_covariance = np.zeros(_COVARIANCE_LENGTH)
    zero_velocity = types.Vector3(0.0, 0.0, 0.0)
    zero_twist = types.Twist(linear=zero_velocity, angular=zero_velocity)
    return types.Odometry(
        header=header,
        child_frame_id=channel.child_frame_id,
        pose=types.PoseWithCovariance(pose=ros.make_pose(pose), covariance=zero_covariance),
        twist=types.TwistWithCovariance(twist=zero_twist, covariance=zero_covariance),
    )


def decode_transforms(message: Any, role: Role) -> Iterator[tuple[Channel, float, Pose]]:
    """Yield the channel, the stamp in seconds and `x y z qx qy qz qw` of each transform in a TFMessage."""
    for edge in message.transforms:
        channel = Channel(role, edge.header.frame_id.lstrip("/"), edge.child_frame_id.lstrip("/"))
        pose = ros.to_pose_values(edge.transform.translation, edge.transform.rotation)
        yield channel, ros.get_stamp_seconds(edge), pose


def decode_point_cloud(message: Any) -> PointCloud:
    """Decode the finite points of a PointCloud2, downsampled by `downsample_points`."""
    point_count = message.width * message.height
    if point_count > MAX_CLOUD_POINTS:
        raise InputError(f"A PointCloud2 has {point_count:,} points; the maximum is {MAX_CLOUD_POINTS:,}.")
    points = downsample_points(_extract_xyz(message)) if point_count else np.zeros((0, 3))
    return PointCloud(stamp=ros.get_stamp_seconds(message), frame_id=message.header.frame_id.lstrip("/"), points=points)


def _extract_xyz(message: Any) -> np.ndarray:
    fields = {field.name: field for field in message.fields}
    try:
        columns = [
            np.ndarray(
                shape=(message.height, message.width),
                dtype=_get_byte_order(message) + _POINT_FIELD_DTYPES[fields[axis].datatype],
                buffer=message.data,
                offset=fields[axis].offset,
                strides=(message.row_step, message.point_step),
            ).ravel()
            for axis in "xyz"
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"A PointCloud2 must have numeric fields x, y and z, and data for all {message.width} x {message.height} "
            f"points; this one has the fields {list(fields)} and {len(message.data)} bytes of data."
        ) from error
    return np.column_stack(columns)


def _get_byte_order(message: Any) -> str:
    return ">" if message.is_bigendian else "<"


def encode_point_cloud(cloud: PointCloud) -> Any:
    """Encode an unordered PointCloud2 with little-endian float32 fields x, y and z."""
    types = ros.get_message_classes()
    data = np.ascontiguousarray(cloud.points, "<f4").view(np.uint8).ravel()
    fields = [
        types.PointField(name=axis, offset=index * _FLOAT32_BYTES, datatype=types.PointField.FLOAT32, count=1)
        for index, axis in enumerate("xyz")
    ]
    point_step = len(fields) * _FLOAT32_BYTES
    return types.PointCloud2(
        header=ros.make_header(cloud.stamp, cloud.frame_id),
        height=1,
        width=len(data) // point_step,
        fields=fields,
        is_bigendian=False,
        point_step=point_step,
        row_step=len(data),
        data=data,
        is_dense=True,
    )


def decode_detections(camera: Camera, message: Any) -> Detections:
    """Decode a Keypoints message, or an Image with one heatmap channel per cue."""
    stamp = ros.get_stamp_seconds(message)
    if message.__msgtype__ != ros.KEYPOINTS:
        return extract_keypoints(camera, stamp, _decode_heatmaps(camera, message))
    return Detections(
        camera=camera.name,
        stamp=stamp,
        pixels=np.column_stack([message.x, message.y]).astype(float),
        confidence=message.confidence.astype(float),
        deviation=message.deviation.astype(float),
    )


def _decode_heatmaps(camera: Camera, image: Any) -> np.ndarray:
    """Return a view (height, width, 4) of the image's data."""
    if image.encoding != _HEATMAP_ENCODING:
        raise InputError(
            f"The heatmaps of camera {camera.name} have encoding {image.encoding!r}; expected {_HEATMAP_ENCODING!r}."
        )
    pixel_bytes = _HEATMAP_CHANNEL_COUNT * _FLOAT32_BYTES
    if not 0 < pixel_bytes * image.width * image.height <= image.step * image.height <= len(image.data):
        raise InputError(
            f"The heatmaps of camera {camera.name} have width {image.width}, height {image.height}, step {image.step} "
            f"and {len(image.data)} bytes of data; expected a non-empty image with step >= {pixel_bytes} * width and "
            "at least step * height bytes."
        )
    return np.ndarray(
        shape=(image.height, image.width, _HEATMAP_CHANNEL_COUNT),
        dtype=_get_byte_order(image) + "f4",
        buffer=image.data,
        strides=(image.step, pixel_bytes, _FLOAT32_BYTES),
    )


def encode_keypoints(detections: Detections) -> Any:
    """Encode a Keypoints message whose `frame_id` is the camera's name."""
    return ros.get_message_classes().Keypoints(
        header=ros.make_header(detections.stamp, detections.camera),
        x=detections.pixels[:, 0].astype(np.float32),
        y=detections.pixels[:, 1].astype(np.float32),
        confidence=detections.confidence.astype(np.float32),
        deviation=detections.deviation.astype(np.float32),
    )


def decode_cues(message: Any) -> FusedCues:
    """Decode a Cues message. Positions and rays are in the head's frame, in metres."""
    return FusedCues(
        stamp=ros.get_stamp_seconds(message),
        seen=message.seen,
        position=ros.to_coordinates(message.position),
        spread=message.spread,
        ray=ros.to_coordinates(message.ray),
    )


def encode_cues(cues: FusedCues, frame_id: str) -> Any:
    """Encode a Cues message. `frame_id` names the head's frame."""
    types = ros.get_message_classes()
    return types.Cues(
        header=ros.make_header(cues.stamp, frame_id),
        seen=cues.seen,
        position=ros.make_points(cues.position),
        spread=cues.spread.astype(np.float32),
        ray=[types.Vector3(*ray) for ray in cues.ray.tolist()],
    )
