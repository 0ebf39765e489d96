"""Selection of the preset for a Project Aria trajectory. The generations have the same files, but other axes."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.tracking.devices import load_device_preset
from omniegocap_ros.tracking.recording import find_valid_head_samples

_MPS_PRESETS = ("aria", "aria2")
_MAX_SAMPLE_COUNT = 1000


def has_aria_columns(column_names: Sequence[str]) -> bool:
    """Return whether a table is an Aria trajectory."""
    return {"tracking_timestamp_us", "qw_world_device"}.issubset(name.strip() for name in column_names)


def select_aria_preset(head_samples: np.ndarray) -> str:
    """Return the generation whose head is the more upright in `head_samples` (N, 8), whose world is z up."""
    samples = head_samples[:: len(head_samples) // _MAX_SAMPLE_COUNT + 1]
    quaternions = samples[find_valid_head_samples(samples), 4:]
    if not len(quaternions):
        return _MPS_PRESETS[0]
    mean_up = Rotation.from_quat(quaternions).as_matrix()[:, 2].mean(axis=0)
    return max(_MPS_PRESETS, key=lambda name: mean_up @ load_device_preset(name).head_axes[:, 2])
