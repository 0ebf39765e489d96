"""Long-format tables, in which a key column names the device whose pose each row holds."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.readers.name_tokens import list_words
from omniegocap_ros.readers.table_columns import parse_column_name
from omniegocap_ros.readers.table_schema import PREFIX_BY_ROLE
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS
from omniegocap_ros.tracking.events import POSE_ROLES, Role

# The words in the usual names of a key column.
_KEY_WORDS = {
    "device", "tracker", "role", "name", "id", "type", "index", "node", "object", "body", "part", "joint", "source",
    "sensor", "eye", "view", "topic", "child", "frame", "label", "field",
}  # fmt: skip
_EYE_WORDS = {"eye", "view"}
_MAX_KEY_COUNT = 100
_MIN_KEY_CHANGE_FRACTION = 0.25  # of the rows; unnamed devices are recognized by their interleaved rows


def find_key_column(table: pd.DataFrame, column_names: Sequence[str]) -> int | None:
    """Return the index of the key column, or None if all rows belong to one device."""
    interleaved_index = None
    for index, name in enumerate(column_names):
        words = list_words(name)
        has_key_name = bool(words) and _KEY_WORDS.issuperset(words)
        if not has_key_name and pd.api.types.is_numeric_dtype(table[index]):
            continue
        codes, keys = pd.factorize(table[index])
        if len(keys) > _MAX_KEY_COUNT:
            continue
        roles = set(map(_parse_key, keys)) - {None}
        if (has_key_name and roles) or roles > {Role.HEAD}:
            return index
        # A counter, such as `frame`, changes often too, but does not return to an earlier value.
        revisit_count = np.count_nonzero(np.diff(codes)) - len(keys)
        if has_key_name and revisit_count > _MIN_KEY_CHANGE_FRACTION * len(table):
            interleaved_index = index
    return interleaved_index


def split_rows_by_role(
    cells: pd.Series, column_name: str, configured_keys: Sequence[str | None], notes: list[str]
) -> dict[Role, list[np.ndarray]]:
    """Return the row masks of each role, in the order of `POSE_ROLES`: one, or two for a head given by its eyes.

    `cells` is the key column. `configured_keys` holds the values of the topic parameters, indexed by `Role`.
    """
    codes, raw_keys = pd.factorize(cells, use_na_sentinel=False)
    keys = ["(empty)" if pd.isna(key) else str(key).strip() for key in raw_keys]
    is_eye_column = not _EYE_WORDS.isdisjoint(list_words(column_name))
    masks_by_role = {}
    used_keys: set[str] = set()
    for role, parameter, configured_key in zip(POSE_ROLES, DEFAULT_POSE_TOPICS, configured_keys, strict=True):
        if configured_key not in (None, "none", *keys):
            raise InputError(
                f"{format_parameter_value(parameter, configured_key)} must be a value of column {column_name!r}: "
                f"{', '.join(keys)}."
            )
        if configured_key:
            role_keys = [key for key in keys if key == configured_key]
        else:
            unassigned_keys = [key for key in keys if key not in configured_keys]
            role_keys = [key for key in unassigned_keys if _parse_key(f"{key} eye" if is_eye_column else key) == role]
        if len({key.lower() for key in role_keys}) > 1:
            raise InputError(
                f"The values {', '.join(role_keys)} in column {column_name!r} map to the same role. "
                f"Select one with {format_parameter(parameter)}."
            )
        key_groups = [role_keys] if role_keys else []
        if role == Role.HEAD and not role_keys:
            key_groups = [[key] for key in keys if is_eye_column or "eye" in list_words(key)]
            if not 1 <= len(key_groups) <= 2:
                raise InputError(
                    f"No row has the head in column {column_name!r}, whose values are {', '.join(keys)}; expected "
                    f"{', '.join(PREFIX_BY_ROLE.values())}. Select the head's value with {format_parameter(parameter)}."
                )
        if key_groups:
            masks_by_role[role] = [np.isin(keys, group)[codes] for group in key_groups]
        used_keys.update(*key_groups)
    if unused_keys := [key for key in keys if key not in used_keys]:
        notes.append(f"Rows not used: those whose {column_name!r} is {', '.join(unused_keys)}.")
    return masks_by_role


def _parse_key(key: object) -> Role | None:
    column = parse_column_name(f"{key} x")
    return column.role if column else None
