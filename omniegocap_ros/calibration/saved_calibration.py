"""Checks that a saved calibration still fits the device preset and the tracker's origin."""

import hashlib

import numpy as np

from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.config import CalibrationConfig
from omniegocap_ros.calibration.errors import CalibrationIncompleteError
from omniegocap_ros.calibration.gait import measure_walking_head_z
from omniegocap_ros.calibration.mount.corrections import HAND_OFFSET, Corrections
from omniegocap_ros.calibration.stance_detection import (
    SAME_LEVEL_TOLERANCE_M,
    compute_standing_head_height,
    measure_stance_head_z,
)
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.devices import DevicePreset
from omniegocap_ros.tracking.frames import CalibratedFrames

RECALIBRATION_REMEDY = "Calibrate again: for the nodes, call calibration_node/recalibrate, or set calibration to none."
_MEASURED_HEIGHT_TOLERANCE_M = 0.08
_DIGEST_STEPS_PER_UNIT = 10_000
_DIGEST_LENGTH = 16


def compute_preset_digest(device: DevicePreset) -> str:
    """Return a digest of the preset's settings that a calibration incorporates."""
    flags = [device.gravity, device.metric, device.level_head]
    values = np.r_[device.world_axes.ravel(), device.head_axes.ravel(), device.head_offset, flags]
    integers = np.rint(values * _DIGEST_STEPS_PER_UNIT).astype(int).tolist()
    return hashlib.sha256(str(integers).encode()).hexdigest()[:_DIGEST_LENGTH]


def validate_saved_calibration(
    saved: Calibration, preset: Calibration, config: CalibrationConfig, device: DevicePreset, world_frame: str
) -> Status:
    """Raise if `saved` contradicts the input or `preset`, the calibration of `config`. Return any warning."""
    source = format_parameter_value("calibration", config.calibration)
    device_name = format_parameter_value("device", device.name)
    if mismatch := saved.describe_mismatch(device.name, world_frame):
        raise CalibrationIncompleteError(
            f"{source} {mismatch}. {RECALIBRATION_REMEDY}", StatusCode.CALIBRATION_MISMATCH
        )
    if saved.preset_digest not in (None, preset.preset_digest):
        raise CalibrationIncompleteError(
            f"The world or head settings of {device_name} have changed since {source} was saved. "
            f"{RECALIBRATION_REMEDY}",
            StatusCode.CALIBRATION_MISMATCH,
        )
    has_explicit_units = config.units != CalibrationConfig.units
    if has_explicit_units and device.metric and not np.isclose(saved.scale, preset.scale):
        raise CalibrationIncompleteError(
            f"{source} has {saved.scale:g} m per input unit, which contradicts "
            f"{format_parameter_value('units', config.units)}. {RECALIBRATION_REMEDY}",
            StatusCode.CALIBRATION_MISMATCH,
        )
    if saved.preset_digest is None and (keys := _list_overridden_preset_keys(saved, device)):
        return Status(
            StatusCode.CALIBRATION_MISMATCH,
            f"{source} overrides the {' and '.join(keys)} of {device_name}, which may have been edited "
            f"since. {RECALIBRATION_REMEDY}",
        )
    return OK_STATUS


def _list_overridden_preset_keys(calibration: Calibration, device: DevicePreset) -> list[str]:
    """Return the preset's settings from which `calibration` differs, although calibration does not estimate them."""
    keys = []
    if device.gravity and not np.allclose(calibration.R_output_input, device.world_axes.T):
        keys.append("world axes")
    if not device.level_head and not np.allclose(calibration.R_device_head, device.head_axes):
        keys.append("head axes")
    if not np.allclose(calibration.head_offset, device.head_offset):
        keys.append("head offset")
    return keys


def select_saved_corrections(saved: Calibration, preset: Calibration) -> Corrections:
    """Return the corrections that `preset` leaves open, with their `saved` values. The saved head mount is retained."""
    return {
        name: saved.corrections.get(name, unmeasured)
        for name, unmeasured in preset.corrections.items()
        if name in saved.corrections or name == HAND_OFFSET
    }


def describe_unconfirmed_floor(calibration: Calibration, frames: CalibratedFrames) -> str:
    """Return why `frames` do not confirm the floor of `calibration`, or "" if the head is at its standing height."""
    if calibration.standing_head_height:
        expected_height = calibration.standing_head_height
        tolerance = _MEASURED_HEIGHT_TOLERANCE_M
    elif calibration.height:
        expected_height = compute_standing_head_height(calibration.height)
        tolerance = SAME_LEVEL_TOLERANCE_M
    else:
        return (
            "it records no height of the wearer, so a move of the tracker's origin cannot be detected. "
            f"Set {format_parameter('height')}, or set {format_parameter('calibration')} to the path to use it anyway."
        )
    steady_heights = np.r_[measure_stance_head_z(frames), measure_walking_head_z(frames)]
    if (np.abs(steady_heights - expected_height) < tolerance).any():
        return ""
    return (
        f"the head, now at {frames.head_position[-1, 2]:.2f} m, has not been in the standing range "
        f"{expected_height - tolerance:.2f} to {expected_height + tolerance:.2f} m for 1 s. Stand up to confirm it. "
        "If the wearer is standing, the tracker's origin has moved or the wearer is another person."
    )
