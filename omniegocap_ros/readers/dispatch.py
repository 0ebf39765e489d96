"""Selection of a recording reader by input path.

The readers are imported on first use, because importing all of them would double the start-up time.
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from omniegocap_ros.errors import InputError
from omniegocap_ros.fusion.rig import Camera
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.readers.aria_presets import has_aria_columns, select_aria_preset
from omniegocap_ros.readers.config import RecordingConfig
from omniegocap_ros.readers.dataset_files import (
    HDF5_SUFFIXES,
    HOT3D_TRAJECTORY_NAME,
    find_omniegocap_input,
    find_trajectory_file,
    is_sequence_directory,
)
from omniegocap_ros.readers.recording_files import list_bag_files, list_table_files
from omniegocap_ros.readers.setup_detection import apply_detected_setup, build_with_detected_euler_axes
from omniegocap_ros.readers.time_range import select_time_range
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS
from omniegocap_ros.tracking.events import POSE_ROLES, Role
from omniegocap_ros.tracking.recording import Recording


def is_bag(path: Path) -> bool:
    """Return whether `path` is a bag file, or a directory of bag files without an Aria trajectory."""
    return bool(list_bag_files(path)) and not is_sequence_directory(path)


def read_recording(
    path: Path, config: RecordingConfig, with_cloud: bool = True, cameras: Iterable[Camera] = ()
) -> Recording:
    """Read a bag, a table or a data set's sequence, without the roles whose topic is `none`.

    The result holds the device and the units that the format specifies, or that the motion clearly fits.
    """
    if not path.exists():
        raise InputError(f"No such file or directory: {path}.")
    if path.name == "metadata.yaml":
        path = path.parent
    if config.end is not None and config.end <= (config.start or 0.0):
        start = format_parameter_value("start", config.start)
        raise InputError(f"{format_parameter_value('end', config.end)} must be after {start}.")
    # Non-finite and huge values are valid input, which the tracking stage drops and counts.
    with np.errstate(all="ignore"):
        recording = _read_by_format(path, config, with_cloud, cameras)
        _remove_disabled_roles(recording, config)
        if config.start is not None or config.end is not None:
            recording = select_time_range(recording, config.start, config.end)
        recording.check_duration()
        if config.detect_setup:
            apply_detected_setup(recording, config)
    return recording


def _remove_disabled_roles(recording: Recording, config: RecordingConfig) -> None:
    configured_topics = config.get_pose_topics()
    topic_parameters = [
        format_parameter_value(parameter, topic)
        for parameter, topic in zip(DEFAULT_POSE_TOPICS, configured_topics, strict=True)
        if topic not in (None, "none")
    ]
    if topic_parameters and not recording.topics:
        recording.notes.append(f"Ignored {', '.join(topic_parameters)}: the input has no topics or named devices.")
    disabled_roles = [role for role, topic in zip(POSE_ROLES, configured_topics, strict=True) if topic == "none"]
    recording.streams = [stream for stream in recording.streams if stream.channel.role not in disabled_roles]


def _read_by_format(path: Path, config: RecordingConfig, with_cloud: bool, cameras: Iterable[Camera]) -> Recording:
    if is_bag(path):
        from omniegocap_ros.readers.bag import read_bag

        recording = read_bag(path, config, with_cloud, cameras)
    elif cameras:
        raise InputError(f"{format_parameter('rig')} requires a bag with keypoint topics, and the input is not a bag.")
    elif dataset_recording := _read_dataset(path, with_cloud and config.points_topic != "none"):
        recording = dataset_recording
    else:
        return _read_tables(path, config)
    if config.columns:
        recording.notes.append(f"Ignored {format_parameter('columns')}: the input is not a table.")
    return recording


def _read_dataset(path: Path, with_cloud: bool) -> Recording | None:
    if input_path := find_omniegocap_input(path):
        from omniegocap_ros.readers.omniegocap_input import read_omniegocap_input

        return read_omniegocap_input(input_path)
    if path.suffix.lower() in HDF5_SUFFIXES:
        from omniegocap_ros.readers.egodex import read_egodex

        return read_egodex(path)
    trajectory_path = find_trajectory_file(path)
    if trajectory_path is None:
        return None
    if trajectory_path.name == HOT3D_TRAJECTORY_NAME:
        from omniegocap_ros.readers.hot3d import has_hot3d_columns, read_hot3d

        return read_hot3d(trajectory_path) if has_hot3d_columns(trajectory_path) else None
    from omniegocap_ros.readers.aria import read_aria

    return read_aria(trajectory_path, path, with_cloud)


def _read_tables(path: Path, config: RecordingConfig) -> Recording:
    if path.is_dir() and not list_table_files(path):
        raise InputError("The directory contains no bag files, no tables and no Aria or HOT3D trajectory.")
    if path.suffix.lower() == ".npz":
        raise InputError(
            "The .npz file has no arrays head, wrist and visible; expected a recording. For a reconstructed motion, "
            "use `omniegocap reconstruct` to convert it, or `omniegocap view` to display it."
        )
    from omniegocap_ros.readers.table_files import load_tables
    from omniegocap_ros.readers.table_recording import build_recording, has_euler_angles

    notes: list[str] = []
    tables = load_tables(path, config, notes)
    if config.device is None and config.detect_setup and has_euler_angles(tables):
        recording = build_with_detected_euler_axes(
            lambda device: build_recording(tables, replace(config, device=device)), config
        )
    else:
        recording = build_recording(tables, config)
    recording.notes += notes
    if has_aria_columns(tables[0].column_names) and not config.columns:
        recording.device = select_aria_preset(recording.get_samples(Role.HEAD))
    return recording
