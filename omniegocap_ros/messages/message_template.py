"""Serialization of many messages with one layout, by copying their values into a serialized template with numpy.

rosbags builds and serializes an object for each point and quaternion, which is much slower.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from omniegocap_ros.messages import ros_types as ros

STAMP_DTYPE = np.dtype([("sec", "<i4"), ("nanosec", "<u4")])

# Each byte of a record is located by its index, which is serialized one digit at a time. A digit is stored as 1 to 64,
# so that it differs from an empty record, and no float is a NaN.
_DIGIT_BASE = 64
_DIGIT_COUNT = 3


class MessageTemplate:
    """Serializes records of the little-endian `dtype`. `build_message` must copy a record's values unchanged."""

    def __init__(self, dtype: np.dtype, build_message: Callable[[Any], Any]) -> None:
        def serialize_record(record_bytes: np.ndarray) -> np.ndarray:
            [record] = record_bytes.astype(np.uint8).view(dtype)
            return np.frombuffer(ros.serialize_message(build_message(record)), np.uint8)

        self.dtype = dtype
        self._payload = serialize_record(np.zeros(dtype.itemsize))
        digit_weights = _DIGIT_BASE ** np.arange(_DIGIT_COUNT)
        digits = np.arange(dtype.itemsize) // digit_weights[:, None] % _DIGIT_BASE
        payloads = np.array([serialize_record(row + 1) for row in digits])
        is_variable = payloads[0] != self._payload
        # Into a record that is followed by the template.
        self._source_indices = np.where(
            is_variable, digit_weights @ (payloads.astype(int) - 1), dtype.itemsize + np.arange(len(self._payload))
        )

    def make_records(self, stamps: np.ndarray) -> np.ndarray:
        """Return a zero record for each of `stamps` (T,) in seconds, with its field `stamp` set."""
        records = np.zeros(len(stamps), self.dtype)
        records["stamp"] = [ros.split_stamp(stamp) for stamp in stamps.tolist()]
        return records

    def serialize_records(self, records: np.ndarray) -> list[bytes]:
        """Return the CDR payload of each of `records` (T,)."""
        sources = np.empty((len(records), self.dtype.itemsize + len(self._payload)), np.uint8)
        sources[:, : self.dtype.itemsize] = records.view(np.uint8).reshape(len(records), -1)
        sources[:, self.dtype.itemsize :] = self._payload
        return [source.take(self._source_indices).tobytes() for source in sources]


def make_record_header(record: Any, frame_id: str) -> Any:
    """Build a Header from a record whose field `stamp` has `STAMP_DTYPE`."""
    types = ros.get_message_classes()
    return types.Header(types.Time(*record["stamp"].tolist()), frame_id)
