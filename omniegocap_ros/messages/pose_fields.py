"""Decoding of a pose from any field of any message, for sources such as `/xr:left.pose`.

The functions only read attributes, so they accept the message classes of both rosbags and rclpy.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from omniegocap_ros.errors import InputError
from omniegocap_ros.geometry.rigid_transforms import Pose
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.sensor_messages import Deserializer, PoseDecoder
from omniegocap_ros.tracking.events import Channel, Role

SampleDecoder = Callable[[bytes], tuple[Channel, float, Pose] | None]

_FIELD_PATH_PATTERN = re.compile(r"([A-Za-z]\w*(\[\d+\])?(\.(?!$)|$))*")
_POSITION_NAMES = ("position", "translation", "point", "pos")
_ROTATION_NAMES = ("orientation", "rotation", "rot", "quaternion", "quat")
_WRAPPER_NAMES = ("pose", "transform", "wrist", "wrist_pose", "poses", "joints")
_VALIDITY_NAMES = ("valid", "is_valid", "tracked", "is_tracked", "active", "is_active")
_STAMP_NAMES = ("stamp", "timestamp")
_NANOSECOND_STAMP_NAMES = ("stamp_ns", "timestamp_ns")
# One pose, and the hand skeletons of MediaPipe, Oculus, WebXR, OpenXR (which starts with the palm) and visionOS.
_WRIST_INDEX_BY_JOINT_COUNT = {1: 0, 21: 0, 24: 0, 25: 0, 26: 1, 27: 0}
_NO_ROTATION = [0.0, 0.0, 0.0, 0.0]
_MAX_SEARCH_DEPTH = 3


def split_field_source(source: str) -> tuple[str, str]:
    """Return the topic and the field path, which may be "", of `TOPIC` or `TOPIC:FIELD`."""
    topic, _, field_path = source.partition(":")
    if not _FIELD_PATH_PATTERN.fullmatch(field_path):
        raise InputError(f"The field path in {source!r} is invalid; expected a path like left.pose or poses[0].")
    return topic, field_path


def create_pose_decoder(role: Role, message_type: str, field_path: str, deserialize: Deserializer) -> SampleDecoder:
    """Return the fast decoder for a whole message of a stamped pose type, and else a `FieldPoseDecoder`."""
    if not field_path and message_type in ros.CUE_TYPES:
        return PoseDecoder(role, message_type, deserialize)
    return FieldPoseDecoder(role, message_type, field_path, deserialize)


class FieldPoseDecoder:
    """Decodes the pose at `field_path` in the serialized messages of one topic. An empty path is the whole message."""

    def __init__(self, role: Role, message_type: str, field_path: str, deserialize: Deserializer) -> None:
        self._role = role
        self._message_type = message_type
        self._field_path = field_path
        self._deserialize = deserialize
        self._keys = [int(key) if key.isdecimal() else key for key in re.findall(r"\w+", field_path)]

    def __call__(self, payload: bytes) -> tuple[Channel, float, Pose] | None:
        """Return the channel, the stamp in seconds (0 if unset) and `x y z qx qy qz qw`, or None if it is untracked.

        Raise `InputError` if the message has no such field, or if the field is not a pose.
        """
        values = [self._deserialize(payload, self._message_type)]
        try:
            for key in self._keys:
                values.append(values[-1][key] if isinstance(key, int) else getattr(values[-1], key))
            pose = _extract_pose(values)
        except IndexError:
            return None  # trackers send an empty list for a hand that is out of view
        except (AttributeError, TypeError):
            pose = None
        if pose is None or (self._role == Role.HEAD and len(pose) == 3):
            field_paths = ", ".join(path for path, _ in find_pose_fields(values[0]) if path) or "none"
            raise InputError(
                f"{self._message_type} has no pose in {self._field_path or 'its usual fields'}; expected a pose, a "
                f"transform, 7 numbers, or for a cue a point or a hand's joints. Fields with a pose: {field_paths}. "
                "Select one as TOPIC:FIELD, or an element of a list as TOPIC:poses[0]."
            )
        is_tracked = all(np.all(getattr(value, name, True)) for value in values for name in _VALIDITY_NAMES)
        if not is_tracked or (self._role != Role.HEAD and not any(pose[:3])):
            return None
        header = next((value.header for value in reversed(values) if hasattr(value, "header")), None)
        child_frame_id = next((value.child_frame_id for value in values if hasattr(value, "child_frame_id")), "")
        channel = Channel(self._role, getattr(header, "frame_id", "").lstrip("/"), child_frame_id.lstrip("/"))
        return channel, _find_stamp([header, *reversed(values)]), pose if len(pose) == 7 else pose + _NO_ROTATION


def find_pose_fields(message: Any, path: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """Yield the path of each outermost field that holds a pose, with POSE_STAMPED, or POINT_STAMPED for a position."""
    try:
        pose = _extract_pose([message])
    except (IndexError, TypeError):
        pose = None
    if pose is not None:
        yield path, ros.POSE_STAMPED if len(pose) == 7 else ros.POINT_STAMPED
    if depth < _MAX_SEARCH_DEPTH and (pose is None or depth == 0):
        for name in _list_field_names(message):
            if pose is None or name not in _WRAPPER_NAMES + _POSITION_NAMES + _ROTATION_NAMES:
                yield from find_pose_fields(getattr(message, name), f"{path}.{name}" if path else name, depth + 1)


def _list_field_names(message: Any) -> list[str]:
    if hasattr(message, "get_fields_and_field_types"):
        return list(message.get_fields_and_field_types())
    return [name for name in getattr(message, "__dataclass_fields__", ()) if name[0].islower()]


def _extract_pose(values: list[Any]) -> list[float] | None:
    """Return the pose (7) or position (3) in the last of `values`, and append the nested messages that lead to it."""
    value = values[-1]
    if isinstance(value, list) and not value:
        raise IndexError("the list is empty")
    if isinstance(value, list) and len(value) in _WRIST_INDEX_BY_JOINT_COUNT:
        values.append(value[_WRIST_INDEX_BY_JOINT_COUNT[len(value)]])
        pose = _extract_pose(values)
        # Landmark detectors leave the orientation at its default.
        return pose[:3] if pose and len(value) > 1 and not any(pose[3:6]) else pose
    if position := _read_vector(_find_attribute(value, _POSITION_NAMES), "xyz"):
        return position + (_read_vector(_find_attribute(value, _ROTATION_NAMES), "xyzw") or [])
    if (nested_value := _find_attribute(value, _WRAPPER_NAMES)) is not None:
        values.append(nested_value)
        return _extract_pose(values)
    if hasattr(value, "w"):
        return None  # a quaternion
    return _read_vector(value, ("x", "y", "z", "qx", "qy", "qz", "qw")) or _read_vector(value, "xyz")


def _find_attribute(value: Any, names: tuple[str, ...]) -> Any:
    return next((getattr(value, name) for name in names if hasattr(value, name)), None)


def _read_vector(value: Any, names: str | tuple[str, ...]) -> list[float] | None:
    """Return the attributes `names` of `value`, or its elements if it is an array of that many floats."""
    if all(hasattr(value, name) for name in names):
        value = [getattr(value, name) for name in names]
    elif isinstance(value, str | bytes | list) or not hasattr(value, "__len__") or len(value) != len(names):
        return None
    return list(map(float, value)) if all(isinstance(item, float | np.floating) for item in value) else None


def _find_stamp(messages: list[Any]) -> float:
    for message in messages:
        stamp = _find_attribute(message, _STAMP_NAMES)
        if hasattr(stamp, "nanosec"):
            return stamp.sec + stamp.nanosec * 1e-9
        if isinstance(stamp_ns := _find_attribute(message, _NANOSECOND_STAMP_NAMES), int):
            return stamp_ns * 1e-9
    return 0.0
