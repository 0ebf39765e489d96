"""Reader of the headset's trajectory in a HOT3D sequence."""

import json
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.aria import read_column_names, read_columns
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.recording import PoseStream, Recording, find_valid_head_samples

_COLUMNS = ["timestamp[ns]", "t_wo_x[m]", "t_wo_y[m]", "t_wo_z[m]", "q_wo_x", "q_wo_y", "q_wo_z", "q_wo_w"]
_METADATA_NAME = "metadata.json"
_CAMERA_MODELS_NAME = "camera_models.json"
_QUEST_CAMERA_LABELS = ("camera-slam-left", "camera-slam-right")


def has_hot3d_columns(path: Path) -> bool:
    """Return whether a file is HOT3D's, and not another table with the same name."""
    return set(_COLUMNS).issubset(read_column_names(path))


def read_hot3d(trajectory_path: Path) -> Recording:
    """Read headset_trajectory.csv. The metadata.json beside it names the headset."""
    samples = read_columns(trajectory_path, _COLUMNS).copy()
    samples[:, 0] *= 1e-9
    # Each pose is listed once for each camera's stamp.
    samples = samples[np.diff(samples[:, 1:], axis=0, prepend=np.nan).any(axis=1)]
    directory = trajectory_path.parent
    try:
        is_aria = json.loads((directory / _METADATA_NAME).read_bytes())["headset"] == "Aria"
        if not is_aria:
            _move_to_quest_cameras(samples, directory / _CAMERA_MODELS_NAME)
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(
            f"A HOT3D sequence requires `headset` in {_METADATA_NAME}, and for a Quest the front cameras in "
            f"{_CAMERA_MODELS_NAME}: {error!r}."
        ) from error
    head = PoseStream.from_ordered_samples(trajectory_path.name, Channel(role=Role.HEAD, frame_id="world"), samples)
    recording = Recording(streams=[head], device="aria" if is_aria else "hot3d-quest", units="m")
    if hand_names := sorted(path.name for path in directory.glob("*hand_pose_trajectory.jsonl")):
        recording.notes.append(
            f"Warning: named like a hand, but not used: {', '.join(hand_names)}. Only HOT3D's headset is read."
        )
    return recording


def _move_to_quest_cameras(samples: np.ndarray, models_path: Path) -> None:
    """Replace the marker body's poses in `samples` (N, 8), whose frame is arbitrary, by the cameras' mean pose."""
    transforms = {model["label"]: model["T_Device_Camera"] for model in json.loads(models_path.read_bytes())}
    cameras = [transforms[label] for label in _QUEST_CAMERA_LABELS]
    R_device_cameras = Rotation.from_quat(np.roll([camera["quaternion_wxyz"] for camera in cameras], -1, axis=1)).mean()
    position = np.mean([camera["translation_xyz"] for camera in cameras], axis=0)
    is_valid = find_valid_head_samples(samples)
    if is_valid.any():
        R_world_device = Rotation.from_quat(samples[is_valid, 4:])
        samples[is_valid, 1:4] += R_world_device.apply(position)
        samples[is_valid, 4:] = (R_world_device * R_device_cameras).as_quat()
