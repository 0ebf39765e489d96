"""Inference of a pose's role from the name of its topic, TF frame, column or file."""

from omniegocap_ros.readers.name_tokens import tokenize_name
from omniegocap_ros.readers.name_vocabulary import (
    BODY_PART_WORDS,
    FOOT_WORDS,
    HAND_WORDS,
    HEAD_WORDS,
    LEFT_WORDS,
    RIGHT_WORDS,
)
from omniegocap_ros.tracking.events import Role

_CAMERA_WORDS = {"cam", "camera", "eye", "gaze", "fisheye"}


def infer_role(name: str) -> Role | None:
    """Return the cue or head role that `name` refers to, or None.

    A side without a body part means a wrist, unless the name refers to a camera, as `left_camera` does.
    """
    tokens = set(tokenize_name(name))
    words = tokens - {"l", "r"}
    names_only_head = words & HEAD_WORDS and not words & (HAND_WORDS | FOOT_WORDS)
    if names_only_head or words & (LEFT_WORDS | RIGHT_WORDS):
        tokens = words  # the letter is part of another name, as in xr2r_left_hand
    is_left = bool(tokens & LEFT_WORDS)
    is_right = bool(tokens & RIGHT_WORDS)
    if is_left != is_right:
        if tokens & FOOT_WORDS:
            return Role.LEFT_ANKLE if is_left else Role.RIGHT_ANKLE
        if tokens & HAND_WORDS or not tokens & _CAMERA_WORDS:
            return Role.LEFT_WRIST if is_left else Role.RIGHT_WRIST
    return Role.HEAD if tokens & HEAD_WORDS else None


def names_body_part(name: str) -> bool:
    """Return whether `name` has a word for the head, a hand or a foot, and not only a side."""
    return not BODY_PART_WORDS.isdisjoint(tokenize_name(name))


def names_hand(name: str) -> bool:
    """Return whether `name` has a word for a hand or its controller."""
    return not HAND_WORDS.isdisjoint(tokenize_name(name))
