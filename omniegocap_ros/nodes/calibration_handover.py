"""Keeps the calibration that reconstruction_node is using when calibration_node restarts, and reports a new floor."""

from dataclasses import fields

import numpy as np

from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.config import CalibrationConfig
from omniegocap_ros.calibration.preset_calibration import make_preset_calibration
from omniegocap_ros.tracking.devices import DevicePreset

MIN_FLOOR_CHANGE_M = 0.02
HANDOVER_TIMEOUT_S = 3.0  # for DDS to discover a running reconstruction_node
MAX_OFFER_DELAY_S = 15.0  # for a discovered reconstruction_node to publish its calibration
_REFINED_FIELDS = ("standing_head_height", "estimated_height", "corrections")


class CalibrationHandover:
    """Stores reconstruction_node's calibration until the head's world frame is known. Times are monotonic seconds.

    While it is pending, calibration_node publishes nothing, because any message would replace that calibration.
    """

    def __init__(self, start_time: float) -> None:
        self._start_time = start_time
        self._accepts_offer = True
        self._candidate: Calibration | None = None

    def offer_calibration(self, calibration: Calibration | None) -> None:
        """Record the calibration in use. Only the first offer counts: later ones originate from this node."""
        if self._accepts_offer:
            self._accepts_offer = False
            self._candidate = calibration

    def take_calibration(self, device: str, world_frame: str) -> Calibration | None:
        """Return the offered calibration once, if it is for `device` and `world_frame`."""
        candidate = self._candidate
        self._candidate = None
        return candidate if candidate and not candidate.describe_mismatch(device, world_frame) else None

    def cancel_handover(self) -> None:
        """Discard the offered calibration, and accept no other."""
        self._accepts_offer = False
        self._candidate = None

    def is_pending(self, now: float, has_publisher: bool = False) -> bool:
        """Return whether a calibration may still be adopted. After the timeout, offers are no longer accepted."""
        timeout_s = MAX_OFFER_DELAY_S if has_publisher else HANDOVER_TIMEOUT_S
        if now - self._start_time >= timeout_s:
            self._accepts_offer = False
        return self._accepts_offer or self._candidate is not None


def is_same_calibration(first: Calibration | None, second: Calibration | None) -> bool:
    """Return whether both are None, or equal except in the estimates that are refined without a solver reset."""
    if first is None or second is None:
        return first is second
    names = [field.name for field in fields(first) if field.name not in _REFINED_FIELDS]
    is_equal = all(np.array_equal(getattr(first, name), getattr(second, name)) for name in names)
    return is_equal and first.corrections.keys() == second.corrections.keys()


def is_consistent_with_config(calibration: Calibration, config: CalibrationConfig, device: DevicePreset) -> bool:
    """Return whether `calibration` agrees with every parameter that is set. A changed parameter takes precedence."""
    preset = make_preset_calibration(config, device)
    has_preset_axes = np.allclose(calibration.T_output_input, preset.T_output_input)
    has_preset_mount = np.allclose(calibration.R_device_head, preset.R_device_head)
    return bool(
        config.floor in (None, calibration.floor)
        and calibration.preset_digest in (None, preset.preset_digest)
        and calibration.corrections.keys() <= preset.corrections.keys()
        and config.height in (None, calibration.height)
        and (not config.head_offset or np.allclose(calibration.head_offset, preset.head_offset))
        and (has_preset_axes or not (device.gravity and device.metric))
        and not (config.level_head and has_preset_mount)
    )


def describe_floor_change(previous: Calibration | None, current: Calibration) -> str:
    """Return a message if `current` moves the floor of the same world frame, and otherwise ""."""
    if previous is None or previous.frame_id != current.frame_id:
        return ""
    if abs(current.floor - previous.floor) < MIN_FLOOR_CHANGE_M:
        return ""
    return (
        f"The floor moved from z = {previous.floor:.3f} ({previous.method}) to z = {current.floor:.3f} "
        f"({current.method}) in {current.frame_id}. If that is wrong, stand upright and call "
        "calibration_node/recalibrate."
    )
