"""Deserialization of a bag's messages, with the bag's own definitions for types that are not standard."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rosbags.typesys import Stores, get_types_from_idl, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from omniegocap_ros.errors import InputError
from omniegocap_ros.messages import ros_types as ros

_IDL_SEPARATOR_PATTERN = re.compile(r"^=+\nIDL: .*$", re.MULTILINE)


class MessageDeserializer:
    """Deserializes payloads. `definitions` holds each type's .msg or IDL text, which is parsed on first use."""

    def __init__(self, definitions: Mapping[str, bytes], is_ros1: bool = False) -> None:
        self._definitions = definitions
        self._is_ros1 = is_ros1

    def __call__(self, payload: bytes, message_type: str) -> Any:
        if not self._is_ros1 and message_type in ros.load_typestore().types:
            return ros.deserialize_message(payload, message_type)
        if message_type not in self._typestore.types:
            self._register_type(message_type)
        if self._is_ros1:
            return self._typestore.deserialize_ros1(payload, message_type)
        return self._typestore.deserialize_cdr(payload, message_type)

    @cached_property
    def _typestore(self) -> Typestore:
        """A store of this file's own, because two bags may define one type differently."""
        return get_typestore(Stores.ROS1_NOETIC if self._is_ros1 else Stores.ROS2_JAZZY)

    def _register_type(self, message_type: str) -> None:
        text = (self._definitions.get(message_type) or b"").decode(errors="replace")
        if not text.strip():
            raise InputError(
                f"The bag has no definition of {message_type}, as SQLite bags before Iron have none. Convert it to "
                "MCAP with `ros2 bag convert` where that type is installed, or pass the poses to api.from_arrays."
            )
        if _IDL_SEPARATOR_PATTERN.search(text):
            types = {}
            for part in filter(str.strip, _IDL_SEPARATOR_PATTERN.split(text)):
                types.update(get_types_from_idl(part))
        else:
            types = get_types_from_msg(text, message_type)
        self._typestore.register({name: fields for name, fields in types.items() if name not in self._typestore.types})
