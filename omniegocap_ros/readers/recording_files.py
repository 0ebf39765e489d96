"""Listing of the files that form a recording, and of the recordings in a directory."""

import re
from collections import defaultdict
from pathlib import Path

from omniegocap_ros.readers.dataset_files import HDF5_SUFFIXES, find_omniegocap_input, is_sequence_directory
from omniegocap_ros.readers.device_tables import list_cue_names, list_head_names
from omniegocap_ros.readers.role_inference import infer_role, names_body_part
from omniegocap_ros.tracking.events import CUE_ROLES

_BAG_SUFFIXES = (".mcap", ".db3", ".bag", ".zstd")
_TABLE_SUFFIXES = (".csv", ".tsv", ".tum", ".jsonl", ".ndjson")
_AMBIGUOUS_TABLE_SUFFIXES = (".txt", ".json")  # also those of notes and settings
_SAMPLE_BYTES = 8192
_MIN_DECIMAL_COUNT = 50  # in the first `_SAMPLE_BYTES` of a table


def list_bag_files(path: Path) -> list[Path]:
    """Return the bag files that `path` is or contains, in the order of their split indices.

    A `.zstd` file is skipped if its decompressed copy is in the same directory.
    """
    candidates = path.iterdir() if path.is_dir() else [path]
    paths = {candidate for candidate in candidates if candidate.suffix.lower() in _BAG_SUFFIXES}
    paths = {file_path for file_path in paths if file_path.with_suffix("") not in paths}
    return sorted(paths, key=lambda file_path: (len(file_path.name), file_path.name))


def group_bag_files(paths: list[Path]) -> list[list[Path]]:
    """Group the splits of each bag, whose names differ only in a final `_INDEX`."""
    paths_by_name = defaultdict(list)
    for path in paths:
        paths_by_name[re.sub(r"_\d+$", "", path.name.split(".")[0])].append(path)
    return list(paths_by_name.values())


def list_table_files(directory: Path) -> list[Path]:
    """Return the files in `directory` that may be tables, sorted."""
    paths = [path for path in directory.iterdir() if not path.name.startswith(".")]
    return sorted(path for path in paths if path.suffix.lower() in _TABLE_SUFFIXES + _AMBIGUOUS_TABLE_SUFFIXES)


def find_recordings(path: Path) -> list[Path]:
    """Return `path` if it is one recording, or else the recordings in that directory and its subdirectories."""
    if not path.is_dir() or is_sequence_directory(path) or find_omniegocap_input(path):
        return [path]
    if (path / "metadata.yaml").exists() and list_bag_files(path):
        return [path]
    bags = group_bag_files(list_bag_files(path))
    table_paths = [file_path for file_path in list_table_files(path) if _may_hold_poses(file_path)]
    table_names = [file_path.name for file_path in table_paths]
    has_cue_file = any(infer_role(name) in CUE_ROLES and names_body_part(name) for name in table_names)
    if len(list_head_names(table_names)) == 1 and has_cue_file and not bags:
        return [path]

    recordings = remove_cue_files(table_paths)
    for bag_paths in bags:
        recordings += [path] if len(bags) == 1 and len(bag_paths) > 1 else bag_paths
    for child in sorted(path.iterdir()):
        if child.is_dir() and not child.name.startswith(".") and not child.is_symlink():
            recordings += find_recordings(child)
        elif child.is_file() and (child.suffix.lower() in HDF5_SUFFIXES or find_omniegocap_input(child)):
            recordings.append(child)
    return sorted(recordings)


def remove_cue_files(paths: list[Path]) -> list[Path]:
    """Return `paths` without the cue files that are read with a head's file in `paths`."""
    table_paths = [path for path in paths if path.suffix.lower() in _TABLE_SUFFIXES + _AMBIGUOUS_TABLE_SUFFIXES]
    cue_paths = [path for path in table_paths if infer_role(path.name) in CUE_ROLES]
    joined_paths: set[Path] = set()
    for head_path in table_paths:
        names = [path.name for path in cue_paths if path.parent == head_path.parent]
        joined_paths.update(map(head_path.with_name, list_cue_names(head_path.name, names)))
    return [path for path in paths if path not in joined_paths]


def _may_hold_poses(path: Path) -> bool:
    if path.suffix.lower() in _TABLE_SUFFIXES:
        return True
    with path.open("rb") as file:
        content = file.read(_SAMPLE_BYTES).replace(b"\0", b"")
    return len(re.findall(rb"\d[.,]\d", content)) >= _MIN_DECIMAL_COUNT
