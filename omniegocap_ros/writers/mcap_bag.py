"""ROS 2 bag writer. A bag is a single MCAP file."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from mcap.writer import Writer

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.segments import find_segment_slices
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_frames import BodyMessageBuilder
from omniegocap_ros.messages.body_messages import (
    BODY_TOPICS,
    LATCHED_TOPICS,
    encode_floor_transform,
)
from omniegocap_ros.messages.markers import encode_delete_markers
from omniegocap_ros.progress import ProgressReporter

_MARKER_DELETE_DELAY_S = 0.1  # after the last frame of a segment
_MAX_BLOCK_FRAMES = 128  # a block's messages fit in the CPU cache

# The numeric values of rmw's QoS policies, which every rosbag2 since Humble can read.
_HISTORY_KEEP_LAST = 1
_RELIABILITY_RELIABLE = 1
_DURABILITY_TRANSIENT_LOCAL = 1
_DURABILITY_VOLATILE = 2
_LIVELINESS_AUTOMATIC = 1


def write_mcap(motion: Motion, path: Path, progress: ProgressReporter = iter) -> None:
    """Write the messages that the nodes publish for `motion`: `BODY_TOPICS` and the floor transform."""
    write_messages(_iterate_motion_messages(motion, progress), path)


def write_messages(messages: Iterable[tuple[str, float, Any]], path: Path) -> None:
    """Write `(topic, stamp, message)` tuples. The log time is the running maximum of the stamps, so it is monotonic."""
    channel_ids: dict[str, int] = {}
    log_time_ns = 0
    with path.open("wb") as file:
        writer = Writer(file)
        writer.start(profile="ros2")
        for topic, stamp, message in messages:
            if topic not in channel_ids:
                channel_ids[topic] = _register_channel(writer, topic, BODY_TOPICS.get(topic) or message.__msgtype__)
            log_time_ns = max(log_time_ns, round(stamp * 1e9))
            payload = ros.serialize_message(message)
            writer.add_message(channel_ids[topic], log_time=log_time_ns, data=payload, publish_time=log_time_ns)
        writer.finish()


def _iterate_motion_messages(motion: Motion, progress: ProgressReporter) -> Iterator[tuple[str, float, Any]]:
    builder = BodyMessageBuilder()
    stamps = motion.stamps.tolist()
    floor_transform = encode_floor_transform(stamps[0], motion.frame_id, motion.floor)
    yield "/tf_static", stamps[0], ros.get_message_classes().TFMessage(transforms=[floor_transform])
    for block in progress(_find_blocks(motion)):
        start = block.start
        if start > 0 and motion.segment[start] != motion.segment[start - 1]:
            yield "body/markers", stamps[start - 1] + _MARKER_DELETE_DELAY_S, encode_delete_markers()
        payloads_by_topic = dict(builder.build_messages(motion.select_frames(block)))
        for index, stamp in enumerate(stamps[block]):
            for topic, payloads in payloads_by_topic.items():
                if index < len(payloads):  # there is only one URDF
                    yield topic, stamp, payloads[index]


def _find_blocks(motion: Motion) -> list[slice]:
    """Split the frames into blocks that each have one segment and one body shape."""
    starts_block = (np.diff(motion.segment) != 0) | np.diff(motion.open_betas, axis=0).any(1)
    starts_block[_MAX_BLOCK_FRAMES - 1 :: _MAX_BLOCK_FRAMES] = True
    return find_segment_slices(np.r_[0, starts_block.cumsum()])


def _register_channel(writer: Writer, topic: str, message_type: str) -> int:
    definition, _ = ros.load_typestore().generate_msgdef(message_type, ros_version=2)
    schema_id = writer.register_schema(name=message_type, encoding="ros2msg", data=definition.encode())
    return writer.register_channel(
        topic="/" + topic.lstrip("/"),
        message_encoding="cdr",
        schema_id=schema_id,
        metadata={"offered_qos_profiles": _format_qos_profiles(is_latched=topic in LATCHED_TOPICS)},
    )


def _format_qos_profiles(is_latched: bool) -> str:
    profile = {
        "history": _HISTORY_KEEP_LAST,
        "depth": 10,
        "reliability": _RELIABILITY_RELIABLE,
        "durability": _DURABILITY_TRANSIENT_LOCAL if is_latched else _DURABILITY_VOLATILE,
        "liveliness": _LIVELINESS_AUTOMATIC,
        # A zero duration means no limit.
        "deadline": {"sec": 0, "nsec": 0},
        "lifespan": {"sec": 0, "nsec": 0},
        "liveliness_lease_duration": {"sec": 0, "nsec": 0},
        "avoid_ros_namespace_conventions": False,
    }
    return yaml.safe_dump([profile])
