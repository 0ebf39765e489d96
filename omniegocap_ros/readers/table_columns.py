"""Parsing of a table's column names into a role, a field and a unit."""

import re
from functools import lru_cache
from typing import NamedTuple

from omniegocap_ros.readers.name_tokens import AXIS_PATTERN, list_words
from omniegocap_ros.readers.name_vocabulary import (
    CUE_WORDS,
    EULER_WORDS,
    FIELD_BY_WORD,
    HEAD_TRACKER_WORDS,
    HEAD_WORDS,
    MATRIX_WORDS,
    METRES_PER_TABLE_UNIT,
    QUALIFIER_WORDS,
    QUATERNION_WORDS,
    RADIANS_PER_UNIT,
    ROTATION_WORDS,
    SECONDS_PER_UNIT,
    TIME_WORDS,
    UNITS,
)
from omniegocap_ros.readers.role_inference import infer_role
from omniegocap_ros.tracking.events import Role

_SHORT_TIME_WORDS = {"t", "ts", "unix", "epoch"}  # these name a time only if no other word is present
_MATRIX_SYMBOLS = {"m", "r", "t", "pose", "transform", *MATRIX_WORDS, *ROTATION_WORDS}  # precede an element's index
_MATRIX_INDEX_PATTERN = re.compile(r"(\d\d?)(?:\W{1,2}|_)?(\d?)\W*$")


class Column(NamedTuple):
    """The meaning of a column name.

    `field` is `time`, `valid`, `confidence`, `x` to `z`, `qx` to `qw`, `ex` to `ez` (Euler angles), `roll`, `pitch`,
    `yaw`, `rx` to `rz` (a rotation of unstated form), or `m` followed by the index of a matrix element.
    """

    role: Role | None  # None if the name has no body part
    field: str
    unit: str | None  # None if the name has no unit


def parse_unit(text: str) -> str | None:
    """Return the unit that a cell such as `[mm]` or `seconds` names, or None."""
    words = list_words(text)
    return words[0] if len(words) == 1 and words[0] in UNITS else None


@lru_cache(maxsize=4096)
def parse_column_name(name: str) -> Column | None:
    """Parse a name such as `HeadPosX` or `time_ms`. Return None for an unsupported column, such as a velocity."""
    all_words = list_words(name)
    # The last unit applies, so that `in` is a preposition in `x in cm`.
    unit = next((word for word in reversed(all_words) if word in UNITS), None)
    words = [word for word in all_words if word not in UNITS]
    role = infer_role(" ".join(words))
    time_unit = unit if unit in SECONDS_PER_UNIT else None
    if not TIME_WORDS.isdisjoint(words) or (_SHORT_TIME_WORDS.issuperset(words) and (words or time_unit)):
        if role not in (None, Role.HEAD):
            return None
        if words != ["t"] or not _MATRIX_INDEX_PATTERN.search(name):  # `T_03` is a matrix element
            return Column(role=None, field="time", unit=time_unit)

    if matrix_column := _parse_matrix_element(name, all_words):
        return matrix_column
    field_words = _select_field_words(words, role)
    if len(field_words) != 1 or time_unit:  # a time unit marks a rate, such as `x (m/s)`
        return None
    field = FIELD_BY_WORD.get(field_words[0]) or _parse_axis(field_words[0], set(all_words))
    if field is None:
        return None
    valid_units = METRES_PER_TABLE_UNIT if field in ("x", "y", "z") else RADIANS_PER_UNIT
    return Column(role=role, field=field, unit=unit if unit in valid_units else None)


def _parse_axis(word: str, all_words: set[str]) -> str | None:
    """Return the field of an axis word such as `x` or `qx`, given the other words of the name."""
    match = AXIS_PATTERN.fullmatch(word)
    if match is None:
        return None
    prefix, axis = match.groups()
    is_rotation = prefix == "r" or not all_words.isdisjoint(ROTATION_WORDS)
    if prefix == "q" or not all_words.isdisjoint(QUATERNION_WORDS) or (is_rotation and axis == "w"):
        return f"q{axis}"
    if axis == "w":
        return None
    if not all_words.isdisjoint({*EULER_WORDS, *RADIANS_PER_UNIT}):
        return f"e{axis}"
    return f"r{axis}" if is_rotation else axis


def _parse_matrix_element(name: str, all_words: list[str]) -> Column | None:
    """Parse a name such as `head_m00`, `r11`, `left_matrix_15` or `pose[0][3]`."""
    match = _MATRIX_INDEX_PATTERN.search(name)
    if match is None or not all_words or all_words[-1] not in _MATRIX_SYMBOLS:
        return None
    source_words = all_words[:-1]  # a final `r` means rotation, not right
    role = infer_role(" ".join(source_words))
    if _select_field_words(source_words, role):
        return None
    return Column(role=role, field=f"m{int(match[1] + match[2])}", unit=None)


def _select_field_words(words: list[str], role: Role | None) -> list[str]:
    """Return the words that neither name the tracker of `role` nor qualify a field."""
    source_words = HEAD_WORDS | HEAD_TRACKER_WORDS if role in (None, Role.HEAD) else CUE_WORDS
    return [word for word in words if word not in source_words and word not in QUALIFIER_WORDS]
