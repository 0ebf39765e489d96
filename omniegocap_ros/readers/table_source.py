"""A table as a file holds it, before its columns are interpreted."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from omniegocap_ros.tracking.events import Role

_MAX_LISTED_NAME_COUNT = 24


class SourceTable(NamedTuple):
    """The rows of a CSV file, or of one list of JSON records."""

    name: str  # the file's name, or the list's path in a JSON document
    rows: pd.DataFrame  # columns are labelled by index
    column_names: Sequence[str]
    role: Role | None = None  # of the columns that name no body part; None is the head, unless `name` contradicts it


def format_names(names: Sequence[str]) -> str:
    """Join `names` for a message, abbreviating a long list."""
    text = ", ".join(names[:_MAX_LISTED_NAME_COUNT])
    omitted_count = len(names) - _MAX_LISTED_NAME_COUNT
    return f"{text} and {omitted_count} more" if omitted_count > 0 else text
