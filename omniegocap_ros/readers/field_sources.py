"""Discovery of a bag's poses that are not a pose topic: hands' PoseArrays, and fields of custom messages."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from omniegocap_ros.errors import is_allocation_error
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.pose_fields import find_pose_fields, split_field_source
from omniegocap_ros.readers.bag_storage import BagFile, iterate_payloads
from omniegocap_ros.readers.role_inference import infer_role, names_body_part, names_hand
from omniegocap_ros.readers.source_names import TF_PREFIX, has_robot_name
from omniegocap_ros.tracking.config import InputConfig
from omniegocap_ros.tracking.events import POSE_ROLES, Role

_NON_POSE_PACKAGES = (
    "sensor_msgs/",
    "lifecycle_msgs/",
    "trajectory_msgs/",
    "control_msgs/",
    "controller_manager_msgs/",
)
_MAX_INSPECTED_MESSAGE_COUNT = 1000  # of a PoseArray topic, whose messages are empty while the hand is out of view


def build_source_types(bag_files: list[BagFile], topic_types: dict[str, str], config: InputConfig) -> dict[str, str]:
    """Return `topic_types` with the configured and the discovered field sources, each under an equivalent pose type.

    A source is discovered only for a role that no pose topic names.
    """
    source_types = dict(topic_types)
    configured_roles = set()
    for role, value in zip(POSE_ROLES, config.get_pose_topics(), strict=True):
        if value:
            configured_roles.add(role)
        if value and not value.startswith(TF_PREFIX):
            source_types |= _resolve_configured_source(value, topic_types)
    named_roles = {infer_role(topic) for topic, type_name in topic_types.items() if type_name in ros.CUE_TYPES}
    missing_roles = set(POSE_ROLES) - configured_roles - named_roles

    for topic, message_type in topic_types.items():
        if message_type == ros.POSE_ARRAY and names_hand(topic) and infer_role(topic) in missing_roles - {Role.HEAD}:
            messages = _iterate_messages(bag_files, topic, message_type, _MAX_INSPECTED_MESSAGE_COUNT)
            source_types |= _list_sources(topic, next((message for message in messages if message.poses), None))
        elif message_type not in ros.load_typestore().types and missing_roles - {Role.LEFT_ANKLE, Role.RIGHT_ANKLE}:
            sources = _list_sources(topic, next(_iterate_messages(bag_files, topic, message_type, 1), None))
            has_head = any(infer_role(source) == Role.HEAD for source in sources)
            source_types |= {
                source: source_type
                for source, source_type in sources.items()
                if infer_role(source) in missing_roles and (has_head or names_body_part(source))
            }
    return source_types


def describe_unused_hand_topics(topic_types: dict[str, str], sources: list[str | None], notes: list[str]) -> str:
    """Return the topics that are named like a missing hand, and that neither `sources` nor `notes` mention."""
    missing_roles = {role for role in (Role.LEFT_WRIST, Role.RIGHT_WRIST) if sources[role] is None}
    used_topics = {source.partition(":")[0] for source in sources if source}
    return ", ".join(
        f"{topic} ({message_type})"
        for topic, message_type in topic_types.items()
        if missing_roles
        and names_hand(topic)
        and infer_role(topic) in (None, *missing_roles)
        and not message_type.startswith(_NON_POSE_PACKAGES)
        and not has_robot_name(topic)
        and topic not in used_topics
        and not any(topic in note for note in notes)
    )


def _resolve_configured_source(value: str, topic_types: dict[str, str]) -> dict[str, str]:
    """Return the source of a topic parameter if it needs a field decoder. Decoding validates the field."""
    topic_name, field_path = split_field_source(value)
    for topic, message_type in topic_types.items():
        if topic.lstrip("/") != topic_name.lstrip("/"):
            continue
        if field_path:
            return {f"{topic}:{field_path}": ros.POSE_STAMPED}
        if message_type in ros.HEADERLESS_POSE_TYPES or message_type not in ros.load_typestore().types:
            return {topic: ros.POSE_STAMPED}
        if message_type == ros.POSE_ARRAY:
            return {topic: ros.POINT_STAMPED}
    return {}


def _list_sources(topic: str, message: Any) -> dict[str, str]:
    """Return the pose fields of `message`. A vector may be a velocity, so it must be named like a body part."""
    return {
        f"{topic}:{path}" if path else topic: source_type
        for path, source_type in find_pose_fields(message)
        if source_type == ros.POSE_STAMPED or not path or names_body_part(path.rpartition(".")[2])
    }


def _iterate_messages(bag_files: list[BagFile], topic: str, message_type: str, max_count: int) -> Iterator[Any]:
    """Yield the first messages of `topic`, or none if the bag's definition of their type is missing or invalid."""
    payloads = ((file, payload) for file in bag_files for _, _, payload in iterate_payloads(file, {topic}))
    for bag_file, payload in islice(payloads, max_count):
        try:
            yield bag_file.deserialize(payload, message_type)
        except Exception as error:  # an unreadable topic that nothing selects must not reject the bag
            if is_allocation_error(error):
                raise
            return
