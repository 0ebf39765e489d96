"""Inference of a topic's or TF frame's owner from its name: the wearer, another person or a robot."""

from collections.abc import Iterable

from omniegocap_ros.readers.name_tokens import tokenize_name
from omniegocap_ros.readers.name_vocabulary import BODY_PART_WORDS

TF_PREFIX = "tf:"

# The parts of a robot, and commands or goals, which are not measurements.
_ROBOT_TOKENS = {
    "robot", "ee", "eef", "effector", "gripper", "tool", "tcp", "flange", "manipulator", "wheel", "wheels", "footprint",
    "amcl", "diff", "goal", "target", "cmd", "command", "commanded", "desired", "setpoint", "initialpose",
}  # fmt: skip
_ROBOT_TOPIC_NAMES = {"cmd_vel", "joint_states", "scan", "robot_description"}
_HUMAN_MODEL_TOKENS = {"body", "bodies", "humans"}  # this package and REP 155 publish joint states too
_PERSON_TOKENS = {"wearer", "user", "person", "human", "operator", "player", "subject", "participant"}
# Tokens that describe the role or the message, not the owner.
_GENERIC_TOKENS = BODY_PART_WORDS | {
    "left", "right", "l", "r", "pose", "poses", "odom", "odometry", "stamped", "point", "position", "palm", "grip",
    "aim", "link", "frame", "tracking", "tracker", "tf",
}  # fmt: skip


def get_owner_tokens(name: str) -> set[str]:
    """Return the tokens that can identify an owner: wearer and b for `/wearer_b/hands/left`."""
    return set(tokenize_name(name)) - _GENERIC_TOKENS


def has_robot_name(name: str, head_name: str = "") -> bool:
    """Return whether `name` refers to a robot. Tokens that are also in `head_name` are the wearer's namespace."""
    return bool((set(tokenize_name(name)) - set(tokenize_name(head_name))) & _ROBOT_TOKENS)


def find_robot_namespaces(topics: Iterable[str]) -> set[str]:
    """Return the namespaces, which include "" for the root, of the topics that only a robot has."""
    return {
        namespace
        for namespace, _, name in (topic.rpartition("/") for topic in topics)
        if name in _ROBOT_TOPIC_NAMES and not set(tokenize_name(namespace)) & _HUMAN_MODEL_TOKENS
    }


def are_sibling_names(first_name: str, second_name: str) -> bool:
    """Return whether two names have different owners of one kind, as `/quest_1/head` and `/quest_2/left` do."""
    first_tokens = get_owner_tokens(first_name)
    second_tokens = get_owner_tokens(second_name)
    if first_tokens <= second_tokens or second_tokens <= first_tokens:
        return False
    differs_by_index = all(token.isdecimal() or len(token) == 1 for token in first_tokens ^ second_tokens)
    return differs_by_index or bool(first_tokens & second_tokens & _PERSON_TOKENS)
