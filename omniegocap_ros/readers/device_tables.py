"""Selection of the tables that form one recording, when each device has its own file or list of JSON records."""

from collections.abc import Sequence
from pathlib import Path

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.readers.name_tokens import tokenize_name
from omniegocap_ros.readers.name_vocabulary import CUE_WORDS, HEAD_WORDS
from omniegocap_ros.readers.role_inference import infer_role, names_body_part, names_hand
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS, InputConfig
from omniegocap_ros.tracking.events import CUE_ROLES, POSE_ROLES, Role

_CAMERA_WORDS = {"camera", "cam", "main", "viewer"}  # the head's name in a game engine's scene
_DEVICE_WORDS = HEAD_WORDS | CUE_WORDS | _CAMERA_WORDS | {"anchor"}
_PARAMETER_BY_ROLE = dict(zip(POSE_ROLES, DEFAULT_POSE_TOPICS, strict=True))


def list_head_names(names: Sequence[str]) -> list[str]:
    """Return the names that refer to the head, or else those that refer to a camera without a side."""
    head_names = [name for name in names if infer_role(name) == Role.HEAD]
    token_sets = {name: set(tokenize_name(name)) for name in names}
    return head_names or [
        name for name, tokens in token_sets.items() if tokens & _CAMERA_WORDS and not tokens & CUE_WORDS
    ]


def list_cue_names(head_name: str, names: Sequence[str]) -> list[str]:
    """Return the names that refer to a cue of the same take: `lefthand_T001.csv` for `head_T001.csv`."""
    if head_name not in list_head_names([head_name]):
        return []
    take_tokens = _get_take_tokens(head_name)
    return [name for name in names if infer_role(name) in CUE_ROLES and _get_take_tokens(name) == take_tokens]


def select_head_name(names: Sequence[str], config: InputConfig) -> str:
    """Return the one of `names` that `head_topic` selects, or else the only one that refers to the head."""
    if config.head_topic:
        return _resolve_name(Role.HEAD, config.head_topic, names)
    head_names = list_head_names(names) or names
    if len(head_names) > 1:
        raise InputError(
            f"{len(head_names)} tables may hold the head. Select one with {format_parameter('head_topic')}: "
            f"{', '.join(head_names)}."
        )
    return head_names[0]


def select_cue_names(
    head_name: str, names: Sequence[str], config: InputConfig, is_single_take: bool, notes: list[str]
) -> dict[Role, str]:
    """Return the table of each cue that has one. With `is_single_take`, any name of a hand or foot is a candidate."""
    other_names = [name for name in names if name != head_name]
    take_names = list_cue_names(head_name, other_names)
    body_part_names = list(filter(names_body_part, other_names)) if is_single_take else []
    name_by_role = {}
    for role, configured_name in zip(CUE_ROLES, config.get_pose_topics(), strict=False):
        if configured_name == "none":
            continue
        candidates = _filter_by_role(take_names, role) or _filter_by_role(body_part_names, role)
        if configured_name:
            candidates = [_resolve_name(role, configured_name, other_names)]
        if len(candidates) > 1:
            raise InputError(
                f"{len(candidates)} tables match. Select one, or none, with "
                f"{format_parameter(_PARAMETER_BY_ROLE[role])}: {', '.join(candidates)}."
            )
        if candidates:
            name_by_role[role] = candidates[0]

    take_tokens = _get_take_tokens(head_name)
    is_device_table = head_name in list_head_names([head_name])
    unused_names = [
        name
        for name in other_names
        if names_hand(name)
        and name not in name_by_role.values()
        and (is_single_take or (is_device_table and _get_take_tokens(name) >= take_tokens))
    ]
    if unused_names and "none" not in (config.left_topic, config.right_topic):
        notes.append(
            f"Warning: named like a hand, but not used: {', '.join(unused_names)}. "
            f"Select one with {format_parameter('left_topic')} or {format_parameter('right_topic')}."
        )
    return name_by_role


def _filter_by_role(names: Sequence[str], role: Role) -> list[str]:
    return [name for name in names if infer_role(name) == role]


def _get_take_tokens(name: str) -> set[str]:
    return set(tokenize_name(name)) - _DEVICE_WORDS


def _resolve_name(role: Role, configured_name: str, names: Sequence[str]) -> str:
    """Match a file's name, with or without its directory and extension."""
    for name in names:
        if Path(configured_name).name in (name, Path(name).stem):
            return name
    raise InputError(
        f"{format_parameter_value(_PARAMETER_BY_ROLE[role], configured_name)} must be one of the tables "
        f"{', '.join(names) or '(there is no other)'}."
    )
