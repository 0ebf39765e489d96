"""Decoding of serialized TF messages, which are most of a robot's traffic."""

import struct
from typing import Any, NamedTuple

from omniegocap_ros.geometry.rigid_transforms import Pose
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.sensor_messages import Deserializer, decode_transforms
from omniegocap_ros.tracking.events import Channel, Role

_MAX_LAYOUT_COUNT = 256  # bounds the memory and the search time if frames are created continually
# A layout unpacks the CDR header with the transform count, and then these values of each transform.
_SEC, _NANOSEC, _FRAME_ID, _CHILD_FRAME_ID, _POSE_START = range(5)
_VALUE_COUNT = _POSE_START + 7
_ENCAPSULATION_BYTES = 4  # alignment is relative to the end of these

TransformSample = tuple[Channel, float, Pose]


class _Layout(NamedTuple):
    """The byte layout of the messages that have one sequence of frame IDs."""

    payload_struct: struct.Struct
    constants: tuple[Any, ...]  # the result of `_select_constants`
    channels: list[Channel]

    def make_samples(self, values: tuple[Any, ...]) -> list[TransformSample]:
        """Group the `values` that `payload_struct` has unpacked."""
        return [
            (channel, values[i + _SEC] + values[i + _NANOSEC] * 1e-9, values[i + _POSE_START : i + _VALUE_COUNT])
            for channel, i in zip(self.channels, range(1, len(values), _VALUE_COUNT), strict=True)
        ]


class TransformDecoder:
    """Decodes the TFMessages of one topic. Only the first with each sequence of frame IDs is deserialized."""

    def __init__(self, role: Role, deserialize: Deserializer = ros.deserialize_message) -> None:
        self._role = role
        self._deserialize = deserialize
        self._layouts_by_size: dict[int, list[_Layout]] = {}
        self._layout_count = 0

    def __call__(self, payload: bytes) -> list[TransformSample]:
        """Return the channel, the stamp in seconds and `x y z qx qy qz qw` of each transform."""
        for layout in self._layouts_by_size.get(len(payload), ()):
            values = layout.payload_struct.unpack_from(payload)
            if _select_constants(values) == layout.constants:
                return layout.make_samples(values)
        message = self._deserialize(payload, ros.TF_MESSAGE)
        samples: list[TransformSample] = [
            (channel, stamp, tuple(pose)) for channel, stamp, pose in decode_transforms(message, self._role)
        ]
        self._add_layout(payload, _build_struct(message), samples)
        return samples

    def _add_layout(self, payload: bytes, payload_struct: struct.Struct, samples: list[TransformSample]) -> None:
        """Store the layout if it reproduces `samples`, which rules out ROS 1 and big-endian payloads."""
        if self._layout_count == _MAX_LAYOUT_COUNT or len(payload) < payload_struct.size:
            return
        values = payload_struct.unpack_from(payload)
        channels = [channel for channel, _, _ in samples]
        layout = _Layout(payload_struct=payload_struct, constants=_select_constants(values), channels=channels)
        if layout.make_samples(values) == samples:
            self._layouts_by_size.setdefault(len(payload), []).append(layout)
            self._layout_count += 1


def _select_constants(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return values[0], values[1 + _FRAME_ID :: _VALUE_COUNT], values[1 + _CHILD_FRAME_ID :: _VALUE_COUNT]


def _build_struct(message: Any) -> struct.Struct:
    """Return the little-endian CDR layout of a TFMessage. Each string is unpacked with its length and terminator."""
    codes = ["<8s"]
    offset = 8 - _ENCAPSULATION_BYTES
    for transform in message.transforms:
        names = transform.header.frame_id, transform.child_frame_id
        string_fields = [(f"{4 + len(name.encode()) + 1}s", 4) for name in names]
        for code, alignment in [("iI", 4), *string_fields, ("7d", 8)]:
            padding = -offset % alignment
            codes.append(f"{padding}x{code}")
            offset += padding + struct.calcsize(f"<{code}")
    return struct.Struct("".join(codes))
