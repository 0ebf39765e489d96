"""Recognition of the public data sets' files by name and layout, without importing their readers."""

import zipfile
from pathlib import Path

from omniegocap_ros.errors import InputError

HOT3D_TRAJECTORY_NAME = "headset_trajectory.csv"
HDF5_SUFFIXES = (".hdf5", ".h5")
ARIA_HAND_FILE_PATTERNS = ("hand_tracking_results*.csv", "wrist_and_palm_poses*.csv")
TRAJECTORY_DIRECTORY_NAMES = ("slam", "trajectory")
# In order of preference: a data set's ground truth, and then the output of Aria's Machine Perception Services.
_TRAJECTORY_NAMES = (
    HOT3D_TRAJECTORY_NAME,
    "aria_trajectory.csv",
    "closed_loop_trajectory.csv",
    "closed_loop_trajectory.csv.gz",
)
_TRAJECTORY_PATTERNS = ("{name}", "*/{name}", "*/*/{name}", "*/*/*/{name}")
_NYMERIA_HEAD_NAME = "recording_head"  # its siblings are the trajectories of wristbands and of an observer
_OMNIEGOCAP_INPUT_NAME = "input.npz"
_OMNIEGOCAP_MEMBERS = {"head.npy", "wrist.npy", "visible.npy"}


def list_trajectory_files(path: Path) -> list[Path]:
    """Return the Aria or HOT3D trajectories that `path` is or contains: the least deeply nested ones."""
    if not path.is_dir():
        return [path] if path.name in _TRAJECTORY_NAMES else []
    if (path / _NYMERIA_HEAD_NAME).is_dir():
        path = path / _NYMERIA_HEAD_NAME
    for pattern in _TRAJECTORY_PATTERNS:
        for name in _TRAJECTORY_NAMES:
            if matches := sorted(path.glob(pattern.format(name=name))):
                return matches
    return []


def is_sequence_directory(path: Path) -> bool:
    """Return whether `path` is the top directory of one Aria or HOT3D recording, and not a parent of that."""
    if (path / _NYMERIA_HEAD_NAME).is_dir():
        return True
    hand_paths = [hand_path for pattern in ARIA_HAND_FILE_PATTERNS for hand_path in path.glob(f"*/{pattern}")]
    if hand_paths and len(list_trajectory_files(path)) == 1 and not list_trajectory_files(hand_paths[0].parent):
        return True
    return any(
        (path / child / name).is_file() for child in ("", *TRAJECTORY_DIRECTORY_NAMES) for name in _TRAJECTORY_NAMES
    )


def find_trajectory_file(path: Path) -> Path | None:
    """Return the only result of `list_trajectory_files`, or None. Raise `InputError` if there are several."""
    matches = list_trajectory_files(path)
    if len(matches) > 1:
        names = ", ".join(str(match.parent.relative_to(path)) for match in matches)
        raise InputError(f"The directory contains {len(matches)} recordings. Pass one of them: {names}.")
    return matches[0] if matches else None


def find_omniegocap_input(path: Path) -> Path | None:
    """Return `path`, or the input.npz in the directory `path`, if it has the arrays of OmniEgoCap's input."""
    if path.is_dir():
        path = path / _OMNIEGOCAP_INPUT_NAME
    if path.suffix.lower() != ".npz":
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            return path if _OMNIEGOCAP_MEMBERS.issubset(archive.namelist()) else None
    except (OSError, zipfile.BadZipFile, NotImplementedError, ValueError):
        return None
