"""The calibration that a device preset and the parameters define, before any estimation."""

import numpy as np

from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.config import CalibrationConfig
from omniegocap_ros.calibration.mount.corrections import HAND_OFFSET, HEAD_OFFSET, HEAD_TILT, Correction
from omniegocap_ros.calibration.saved_calibration import (
    compute_preset_digest,
)
from omniegocap_ros.geometry.vectors import validate_offset
from omniegocap_ros.options import parse_points
from omniegocap_ros.tracking.config import METRES_PER_UNIT
from omniegocap_ros.tracking.devices import DevicePreset, list_preset_names


def make_preset_calibration(config: CalibrationConfig, device: DevicePreset) -> Calibration:
    """Return the calibration that the preset and parameters define before any estimation, with the floor at z = 0."""
    head_offset = parse_points("head_offset", config.head_offset)[0] if config.head_offset else device.head_offset
    T_output_input = np.eye(4)
    T_output_input[:3, :3] = device.world_axes.T * METRES_PER_UNIT[config.units]
    return Calibration(
        device=device.name,
        input_frame="",
        T_output_input=T_output_input,
        R_device_head=device.head_axes,
        head_offset=validate_offset(head_offset),
        floor=0.0,
        height=config.height,
        method="given",
        preset_digest=compute_preset_digest(device),
        corrections={name: Correction() for name in _list_unmeasured_values(config, device)},
    )


def _list_unmeasured_values(config: CalibrationConfig, device: DevicePreset) -> list[str]:
    """Return the names of the corrections to estimate. An offset in the user's own preset file counts as measured."""
    if not config.estimate_mount:
        return []
    is_shipped = (config.device or device.name).lower() in list_preset_names()
    is_head_measured = not is_shipped and device.head_offset.any()
    names = []
    if not (is_head_measured or config.head_offset):
        names.append(HEAD_OFFSET)
    if not (is_head_measured or config.level_head or device.level_head):
        names.append(HEAD_TILT)
    # Hand tracking has no offset, because it measures the wrist itself.
    if is_shipped and device.cue_offsets[:2].any():
        names.append(HAND_OFFSET)
    return names
