"""The split index: a table that assigns each mocap file to a split."""

import csv
import math
import re
from pathlib import Path
from typing import NamedTuple

from omniegocap_ros.errors import InputError
from omniegocap_ros.mocap.corpus import SPLITS
from omniegocap_ros.parameter_names import format_parameter_value

CMU_INDEX_NAME = "cmu"
CMU_INDEX_PATH = Path(__file__).with_name("cmu_index.csv")
_MIN_FPS = 1
_MAX_FPS = 2000


class IndexEntry(NamedTuple):
    """One row of the index. Only the columns `clip` and `split` are required."""

    split: str
    fps: float | None = None  # applies to AMC files only, because the other formats store their rate
    duplicate_of: str = ""  # the clip that this one repeats


def read_split_index(path: Path) -> dict[str, IndexEntry]:
    """Return the entries by clip name, from a table delimited by `,`, `;` or tabs.

    The path `cmu` selects the packaged index of the CMU database, unless it is a file.
    """
    label = format_parameter_value("index", path)
    if str(path) == CMU_INDEX_NAME and not path.is_file():
        path = CMU_INDEX_PATH
    if not path.is_file():
        raise InputError(f"{label} must be a CSV file, or {CMU_INDEX_NAME}.")
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    delimiter = re.search("[,;\t]", "".join(lines))
    reader = csv.reader(lines, delimiter=delimiter[0] if delimiter else ",", skipinitialspace=True)
    rows = [[cell.strip() for cell in row] for row in reader if "".join(row).strip()]
    header = [cell.lower().replace(" ", "_") for cell in rows[0]] if rows else []
    if "clip" not in header or "split" not in header:
        raise InputError(f"{label} has columns {header}, but must have clip and split.")

    entries: dict[str, IndexEntry] = {}
    for row in rows[1:]:
        cells = dict(zip(header, row, strict=False))
        clip_name = cells.get("clip", "")
        entry = _parse_entry(cells, label)
        if entries.setdefault(clip_name, entry) != entry:
            raise InputError(f"In {label}, {clip_name!r} has two rows with different values.")
    return entries


def _parse_entry(cells: dict[str, str], label: str) -> IndexEntry:
    clip_name = cells.get("clip", "")
    split = cells.get("split", "").lower()
    if split not in SPLITS:
        raise InputError(
            f"In {label}, the split of {clip_name!r} is {split!r}, but must be one of {', '.join(SPLITS)}."
        )
    fps = None
    if fps_text := cells.get("fps"):
        try:
            fps = float(fps_text)
        except ValueError:
            fps = math.nan
        if not _MIN_FPS <= fps <= _MAX_FPS:
            raise InputError(
                f"In {label}, the fps of {clip_name!r} is {fps_text!r}, "
                f"but must be empty or a number from {_MIN_FPS} to {_MAX_FPS}."
            )
    return IndexEntry(split=split, fps=fps, duplicate_of=cells.get("duplicate_of", ""))
