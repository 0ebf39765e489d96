"""Reader of Project Aria Machine Perception Services (MPS) output, and of Aria Digital Twin sequences."""

import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter
from omniegocap_ros.readers.aria_presets import select_aria_preset
from omniegocap_ros.readers.dataset_files import (
    ARIA_HAND_FILE_PATTERNS,
    TRAJECTORY_DIRECTORY_NAMES,
    list_trajectory_files,
)
from omniegocap_ros.readers.name_tokens import tokenize_name
from omniegocap_ros.tracking.events import MAX_CLOUD_POINTS, Channel, PointCloud, Role, downsample_points
from omniegocap_ros.tracking.recording import PoseStream, Recording

_DIGITAL_TWIN_NAME = "aria_trajectory.csv"
_CLOUD_FILE_PATTERNS = ("semidense_points.csv.gz", "global_points.csv.gz", "semidense_points.csv", "global_points.csv")
# The suffix of the wrist columns in each version of the hand file, newest first. Landmark 5 is the wrist.
_WRIST_COLUMN_SUFFIXES = ("{side}_device_wrist", "{side}_wrist_device", "{side}_landmark_5_device")
_TIME_COLUMN = "tracking_timestamp_us"
_POSITION_PREFIXES = ("tx", "ty", "tz")
_POSE_PREFIXES = (*_POSITION_PREFIXES, "qx", "qy", "qz", "qw")

# The point filter that the vendor uses.
_MAX_INVERSE_DISTANCE_STD_PER_M = 0.005
_MAX_DISTANCE_STD_M = 0.01


def read_aria(trajectory_path: Path, input_path: Path, with_cloud: bool) -> Recording:
    """Read a trajectory, and the hand file and point cloud beside it or in the directory `input_path`."""
    head_columns = [_TIME_COLUMN, *(f"{prefix}_world_device" for prefix in _POSE_PREFIXES)]
    head_channel = Channel(role=Role.HEAD, frame_id="world", child_frame_id="device")
    head = _build_stream(trajectory_path.name, head_channel, read_columns(trajectory_path, head_columns))
    device = "aria-digital-twin" if _is_y_up(trajectory_path) else select_aria_preset(head.samples)
    directories = _list_search_directories(trajectory_path, input_path)
    hand_paths = _find_files(directories, ARIA_HAND_FILE_PATTERNS)
    wrists = _read_wrist_streams(hand_paths[0]) if hand_paths else []
    recording = Recording(streams=[*wrists, head], device=device, is_device_certain=device == "aria", units="m")
    if unused_names := [path.name for path in hand_paths[1:]]:
        recording.notes.append(f"Hand files not used, in favour of {hand_paths[0].name}: {', '.join(unused_names)}.")

    # Aria Digital Twin's trajectory is not in the world of the cloud.
    if with_cloud and trajectory_path.name != _DIGITAL_TWIN_NAME and len(head.samples):
        for cloud_path in _find_files(directories, _CLOUD_FILE_PATTERNS)[:1]:
            cloud = PointCloud(stamp=head.samples[0, 0], frame_id="world", points=_read_points(cloud_path))
            recording.auxiliary_events.append((head.arrival[0], cloud))
    return recording


def read_column_names(path: Path) -> list[str]:
    """Return the header of a CSV file, which may be compressed."""
    return list(_read_csv(path, nrows=0))


def read_columns(path: Path, columns: list[str], max_row_count: int | None = None) -> np.ndarray:
    """Return the numeric `columns` (N, len(columns)) of a CSV file, which may be compressed."""
    return _read_csv(path, usecols=columns, dtype=float, nrows=max_row_count)[columns].to_numpy()


def _read_csv(path: Path, **options: Any) -> pd.DataFrame:
    try:
        return pd.read_csv(path, **options)
    except (ValueError, EOFError, OSError, zlib.error) as error:
        raise InputError(f"Cannot parse {path.name} with its vendor's columns: {error}") from error


def _is_y_up(trajectory_path: Path) -> bool:
    """Return whether gravity is along y, as in Aria Digital Twin. MPS worlds are z up."""
    columns = ["gravity_y_world", "gravity_z_world"]
    if not set(columns).issubset(read_column_names(trajectory_path)):
        return trajectory_path.name == _DIGITAL_TWIN_NAME
    gravity_y, gravity_z = np.abs(read_columns(trajectory_path, columns, max_row_count=1)).sum(axis=0)
    return bool(gravity_y > gravity_z)


def _list_search_directories(trajectory_path: Path, input_path: Path) -> list[Path]:
    """Return the directories that may hold the same recording's files: not those of another trajectory."""
    directory = trajectory_path.resolve().parent
    is_subdirectory = any(token in TRAJECTORY_DIRECTORY_NAMES for token in tokenize_name(directory.name))
    root = directory.parent if is_subdirectory else directory
    subdirectories = sorted(root.glob("*/")) + sorted(root.glob("mps*/*/"))
    if is_subdirectory:
        subdirectories = [path for path in subdirectories if not list_trajectory_files(path)]
    input_directory = input_path.resolve()
    if input_directory in root.parents:
        siblings = [path for path in sorted(root.parent.glob("*/")) if not list_trajectory_files(path)]
        subdirectories += [root.parent, *siblings]
    return list(dict.fromkeys([directory, root, *subdirectories]))


def _find_files(directories: list[Path], patterns: tuple[str, ...]) -> list[Path]:
    """Return the matches of `patterns`, in that order."""
    return [path for pattern in patterns for directory in directories for path in sorted(directory.glob(pattern))]


def _build_stream(name: str, channel: Channel, table: np.ndarray) -> PoseStream:
    """Convert rows of time in microseconds, position and optional quaternion. A missing quaternion becomes zeros."""
    samples = np.zeros((len(table), 1 + len(_POSE_PREFIXES)))
    samples[:, : table.shape[1]] = table
    samples[:, 0] *= 1e-6
    return PoseStream.from_ordered_samples(name, channel, samples)


def _read_wrist_streams(path: Path) -> list[PoseStream]:
    column_names = read_column_names(path)
    streams = []
    for role, side in ((Role.LEFT_WRIST, "left"), (Role.RIGHT_WRIST, "right")):
        suffixes = [template.format(side=side) for template in _WRIST_COLUMN_SUFFIXES]
        suffix = next((candidate for candidate in suffixes if f"tx_{candidate}" in column_names), suffixes[0])
        prefixes = _POSE_PREFIXES if f"qw_{suffix}" in column_names else _POSITION_PREFIXES
        pose_columns = [f"{prefix}_{suffix}" for prefix in prefixes]
        table = read_columns(path, [f"{side}_tracking_confidence", _TIME_COLUMN, *pose_columns])
        is_tracked = table[:, 0] > 0
        streams.append(_build_stream(path.name, Channel(role=role, frame_id="device"), table[is_tracked, 1:]))
    return streams


def _read_points(path: Path) -> np.ndarray:
    """Return the filtered, downsampled points (N, 3) in the world frame, in metres."""
    columns = ["px_world", "py_world", "pz_world", "inv_dist_std", "dist_std"]
    table = read_columns(path, columns, max_row_count=MAX_CLOUD_POINTS + 1)
    if len(table) > MAX_CLOUD_POINTS:
        raise InputError(
            f"{path.name} has more than the maximum of {MAX_CLOUD_POINTS:,} points. "
            f"Set {format_parameter('floor')} to skip the point cloud."
        )
    inverse_distance_std, distance_std = table[:, 3:].T
    is_accurate = (inverse_distance_std <= _MAX_INVERSE_DISTANCE_STD_PER_M) & (distance_std <= _MAX_DISTANCE_STD_M)
    return downsample_points(table[is_accurate, :3])
