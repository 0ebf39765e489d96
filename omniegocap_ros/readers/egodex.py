"""Reader of the HDF5 episodes of EgoDex."""

from pathlib import Path

import h5py
import numpy as np

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.matrix_streams import build_matrix_stream, validate_array
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.tracking.recording import Recording

_CAMERA_NAME = "transforms/camera"
_JOINT_BY_ROLE = {Role.LEFT_WRIST: "leftHand", Role.RIGHT_WRIST: "rightHand"}
_MIN_CONFIDENCE = 0.2
# The floor is usually at y = 0. It is assumed to be if that makes the camera's median height a seated or standing one.
_CAMERA_HEIGHT_RANGE_M = (0.9, 2.0)


def read_egodex(path: Path) -> Recording:
    """Read the camera as the head, and the wrists. Frame i has the stamp i / 30 s."""
    try:
        with h5py.File(path, "r") as file:
            camera = _read_dataset(file, _CAMERA_NAME, (None, 4, 4))
            streams = []
            for role, joint in _JOINT_BY_ROLE.items():
                name = f"transforms/{joint}"
                is_tracked = None
                if f"confidences/{joint}" in file:
                    is_tracked = _read_dataset(file, f"confidences/{joint}", (len(camera),)) >= _MIN_CONFIDENCE
                streams.append(build_matrix_stream(name, role, _read_dataset(file, name, camera.shape), is_tracked))
    except InputError:
        raise
    except (OSError, RuntimeError, KeyError, ValueError, TypeError) as error:
        raise InputError(f"Cannot read {path.name} as an HDF5 file: {error}") from error
    streams.append(build_matrix_stream(_CAMERA_NAME, Role.HEAD, camera))
    recording = Recording(streams=streams, device="egodex", units="m")
    if len(camera) and _CAMERA_HEIGHT_RANGE_M[0] < np.median(camera[:, 1, 3]) < _CAMERA_HEIGHT_RANGE_M[1]:
        recording.floor = 0.0
    return recording


def _read_dataset(file: h5py.File, name: str, shape: tuple[int | None, ...]) -> np.ndarray:
    dataset = file.get(name)
    if not isinstance(dataset, h5py.Dataset):
        raise InputError(f"The HDF5 file has no {name}; expected an EgoDex episode. Its groups: {', '.join(file)}.")
    return validate_array(name, np.asarray(dataset), shape)
