"""The files of a format that has one file per segment, and the manifest that identifies them to a later run.

A name does not identify a segment file: `take_1.bvh` may be a segment of `take.bvh`, or the output for another input.
"""

import hashlib
import json
from pathlib import Path

from omniegocap_ros.files import write_atomically


def get_segment_path(path: Path, segment: int) -> Path:
    """Return the path of one segment of the output `path`: `take_1.bvh` for segment 1 of `take.bvh`."""
    return path.with_stem(f"{path.stem}_{segment}")


def list_segment_paths(path: Path) -> list[Path]:
    """Return the existing files that are named like a segment of the output `path`."""
    siblings = path.parent.glob(f"*_*{path.suffix}")
    return sorted(
        sibling
        for sibling in siblings
        if (index := sibling.stem.rpartition("_")[2]).isdecimal() and sibling == get_segment_path(path, int(index))
    )


def find_written_segments(path: Path) -> list[Path]:
    """Return the segment files that the last write of the output `path` created, and that are unmodified."""
    try:
        digest_by_name = dict(json.loads(_get_manifest_path(path).read_bytes()))
    except (OSError, TypeError, ValueError):
        return []
    return [
        segment_path
        for segment_path in list_segment_paths(path)
        if segment_path.is_file() and digest_by_name.get(segment_path.name) == _compute_digest(segment_path)
    ]


def write_manifest(path: Path, segment_paths: list[Path]) -> None:
    """Record `segment_paths` as the segments of the output `path`. An empty list removes the manifest."""
    if not segment_paths:
        _get_manifest_path(path).unlink(missing_ok=True)
        return
    digest_by_name = {segment_path.name: _compute_digest(segment_path) for segment_path in segment_paths}
    with write_atomically(_get_manifest_path(path)) as temporary_path:
        temporary_path.write_text(json.dumps(digest_by_name, indent=1))


def _get_manifest_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.segments")


def _compute_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
