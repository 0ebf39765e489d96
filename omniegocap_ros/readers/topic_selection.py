"""Selection of a bag's head, hand, foot and point cloud topics, by parameter or by type, name and motion."""

from collections.abc import Container
from typing import NamedTuple

from omniegocap_ros.errors import InputError
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.readers.name_tokens import tokenize_name
from omniegocap_ros.readers.role_inference import infer_role, names_body_part
from omniegocap_ros.readers.source_motion import SourceMotion
from omniegocap_ros.readers.source_names import TF_PREFIX, has_robot_name
from omniegocap_ros.readers.wearer_selection import WearerSelector
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS, InputConfig
from omniegocap_ros.tracking.events import CUE_ROLES, POSE_ROLES, Role

_MAP_TOKENS = {"map", "slam"}


class PoseSelection(NamedTuple):
    sources: list[str | None]  # a topic, `tf:FRAME` or None for each of `POSE_ROLES`
    notes: list[str]  # the candidates that were not used, and why


def find_candidate_topics(topic_types: dict[str, str], config: InputConfig) -> dict[str, Role]:
    """Return the role of each topic that is configured, or that its type and name make a candidate.

    Every possible head is a candidate even if `head_topic` is set, because a cue may belong to another head.
    """
    configured_topics = config.get_pose_topics()
    role_by_topic = {}
    for topic in _filter_topics(topic_types, ros.CUE_TYPES):
        role = infer_role(topic)
        if role in CUE_ROLES and not configured_topics[role]:
            role_by_topic[topic] = role
        elif role not in CUE_ROLES and topic_types[topic] in ros.HEAD_TYPES:
            role_by_topic[topic] = Role.HEAD
    # A driver that publishes a pose in two types would otherwise make its role ambiguous.
    pose_roles = {infer_role(topic) for topic in role_by_topic if topic_types[topic] != ros.TRANSFORM_STAMPED}
    for topic in _filter_topics(topic_types, [ros.TRANSFORM_STAMPED]):
        if infer_role(topic) in pose_roles:
            role_by_topic.pop(topic, None)
    for role, source in _resolve_configured_sources(topic_types, config).items():
        if source in topic_types:
            role_by_topic[source] = role
    return role_by_topic


def may_have_poses_on_tf(topic_types: dict[str, str], config: InputConfig) -> bool:
    """Return whether a parameter names a TF frame, or whether neither a parameter nor a topic names the head."""
    if _has_tf_parameter(config):
        return True
    head_topics = [topic for topic in _filter_topics(topic_types, ros.HEAD_TYPES) if infer_role(topic) == Role.HEAD]
    return not config.head_topic and all(map(has_robot_name, head_topics))


def select_pose_topics(topic_types: dict[str, str], config: InputConfig, motion: SourceMotion) -> PoseSelection:
    """Select the source of each role: the configured one, or else the candidate that belongs to the wearer.

    `motion` has the samples of `find_candidate_topics`, and of TF. A topic takes precedence over a TF frame.
    """
    tf_frames = motion.get_tf_frames()
    sources = _resolve_configured_sources(topic_types, config)
    for role, parameter in zip(POSE_ROLES, DEFAULT_POSE_TOPICS, strict=True):
        if (source := sources.get(role)) and source.startswith(TF_PREFIX):
            _validate_tf_source(source, parameter, tf_frames)
    role_by_topic = find_candidate_topics(topic_types, config)

    def list_topics(role: Role) -> list[str]:
        return [topic for topic, topic_role in role_by_topic.items() if topic_role == role]

    def list_frames(role: Role) -> list[str]:
        return [source for source in _find_tf_candidates(role, tf_frames) if source not in sources.values()]

    selector = WearerSelector(topic_types, config, motion)
    head_candidates = list_topics(Role.HEAD) + list_frames(Role.HEAD)
    if Role.HEAD not in sources and head_candidates:
        sources[Role.HEAD] = selector.select_head(head_candidates)
    head = sources.get(Role.HEAD)
    if head is None:
        raise InputError(_describe_missing_head(topic_types, tf_frames))

    cue_candidates = {role: list_topics(role) for role in CUE_ROLES if role not in sources}
    sources |= selector.select_cues(cue_candidates, head, head_candidates)
    if head.startswith(TF_PREFIX) or _has_tf_parameter(config):
        frame_candidates = {role: list_frames(role) for role in cue_candidates if sources[role] is None}
        sources |= selector.select_cues(frame_candidates, head, head_candidates)
    else:
        wrist_roles = [role for role in cue_candidates if role < Role.LEFT_ANKLE and sources[role] is None]
        for role in wrist_roles:
            sources[role] = selector.select_optional_frame(role, list_frames(role), head, head_candidates)
    return PoseSelection(sources=[sources[role] for role in POSE_ROLES], notes=selector.notes)


def select_cloud_topic(topic_types: dict[str, str], config: InputConfig) -> str | None:
    """Return the configured topic, or else the only cloud topic. `points` and SLAM map topics take precedence."""
    cloud_topics = _filter_topics(topic_types, [ros.POINT_CLOUD])
    if config.points_topic:
        return _resolve_topic(config.points_topic, "points_topic", cloud_topics)
    map_topics = [
        topic for topic in cloud_topics if topic.lstrip("/") == "points" or _MAP_TOKENS & set(tokenize_name(topic))
    ]
    return _select_unique_topic(map_topics or cloud_topics, "points_topic")


def _filter_topics(topic_types: dict[str, str], allowed_types: Container[str]) -> list[str]:
    return sorted(topic for topic, message_type in topic_types.items() if message_type in allowed_types)


def _resolve_topic(configured_topic: str, parameter: str, compatible_topics: list[str]) -> str | None:
    """Match `configured_topic`, ignoring a leading slash. The value `none` selects no topic."""
    if configured_topic == "none":
        return None
    for topic in compatible_topics:
        if topic.lstrip("/") == configured_topic.lstrip("/"):
            return topic
    raise InputError(
        f"{format_parameter_value(parameter, configured_topic)} is not a topic of a supported type in the bag. "
        f"Valid topics: {_format_list(compatible_topics)}."
    )


def _validate_tf_source(source: str, parameter: str, tf_frames: list[str]) -> None:
    if source.removeprefix(TF_PREFIX) not in tf_frames:
        raise InputError(
            f"{format_parameter_value(parameter, source)} is not a child frame in the bag's TF. "
            f"Valid frames: {_format_list(tf_frames)}."
        )


def _has_tf_parameter(config: InputConfig) -> bool:
    return any(topic and topic.startswith(TF_PREFIX) for topic in config.get_pose_topics())


def _resolve_configured_sources(topic_types: dict[str, str], config: InputConfig) -> dict[Role, str | None]:
    """Return the source of each role whose parameter is set."""
    sources: dict[Role, str | None] = {}
    for role, parameter, value in zip(POSE_ROLES, DEFAULT_POSE_TOPICS, config.get_pose_topics(), strict=True):
        if value and value.startswith(TF_PREFIX):
            sources[role] = TF_PREFIX + value.removeprefix(TF_PREFIX).lstrip("/")
        elif value:
            allowed_types = ros.HEAD_TYPES if role == Role.HEAD else ros.CUE_TYPES
            sources[role] = _resolve_topic(value, parameter, _filter_topics(topic_types, allowed_types))
    return sources


def _find_tf_candidates(role: Role, tf_frames: list[str]) -> list[str]:
    # A frame must name a body part, which excludes robot frames such as left_wheel.
    body_frames = [frame for frame in tf_frames if names_body_part(frame)]
    return [TF_PREFIX + frame for frame in body_frames if infer_role(frame) == role]


def _select_unique_topic(candidates: list[str], parameter: str) -> str | None:
    if len(candidates) > 1:
        raise InputError(
            f"{len(candidates)} topics match. Select one with {format_parameter(parameter)}: "
            f"{_format_list(sorted(candidates))}."
        )
    return candidates[0] if candidates else None


def _describe_missing_head(topic_types: dict[str, str], tf_frames: list[str]) -> str:
    sources = _filter_topics(topic_types, ros.HEAD_TYPES) + [TF_PREFIX + frame for frame in tf_frames]
    if sources:
        return f"No head topic was found. Select one with {format_parameter('head_topic')}: {_format_list(sources)}."
    topics = [f"{topic} ({message_type})" for topic, message_type in topic_types.items()]
    return (
        f"The bag has no head topic; expected TF or one of the types {_format_list(list(ros.HEAD_TYPES))}. "
        f"Topics in the bag: {_format_list(topics)}. For a pose in another message, set "
        f"{format_parameter('head_topic')} to TOPIC:FIELD, or pass the poses to api.from_arrays."
    )


def _format_list(names: list[str]) -> str:
    return ", ".join(names) or "none"
