"""The calibration record and its YAML file format."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from omniegocap_ros.calibration.config import WEARER_HEIGHT_RANGE_M
from omniegocap_ros.calibration.mount.corrections import Corrections, parse_corrections, serialize_corrections
from omniegocap_ros.errors import InputError
from omniegocap_ros.files import read_yaml, validate_format_version, write_atomically
from omniegocap_ros.geometry.vectors import validate_offset

FORMAT_VERSION = 2
_ORTHONORMALITY_TOLERANCE = 0.01


@dataclass(frozen=True)
class Calibration:
    """The mapping from tracker coordinates to a metric, z-up world. The field names are the YAML keys."""

    device: str  # preset name
    input_frame: str
    T_output_input: np.ndarray  # (4, 4) a rotation, with optional scale and reflection
    R_device_head: np.ndarray  # (3, 3) includes a reflection if `T_output_input` does
    head_offset: np.ndarray  # (3,) metres from the tracker to the head joint, in the head's axes
    floor: float  # z in the output frame, in metres
    height: float | None  # the wearer's height, in metres
    method: str  # the source of `floor`: "given", "cloud", "standing", or "feet" if `floor` is only nominal
    # The keys of these fields are optional.
    standing_head_height: float | None = None  # as measured, in metres above the floor
    preset_digest: str | None = None  # identifies the preset's world and head settings at the time of calibration
    estimated_height: float | None = None  # the stature fitted to the motion, if `height` is None
    corrections: Corrections = field(default_factory=dict)  # estimated from the motion; applied before the solver

    @cached_property
    def scale(self) -> float:
        """Metres per input unit."""
        return float(np.linalg.norm(self.T_output_input[:3, 0]))

    @cached_property
    def R_output_input(self) -> np.ndarray:
        """The orthonormal part (3, 3) of `T_output_input`."""
        return self.T_output_input[:3, :3] / self.scale

    @cached_property
    def frame_id(self) -> str:
        """The output frame's name: `input_frame`, with the suffix `_z_up` unless the transform is the identity."""
        return self.input_frame if np.allclose(self.T_output_input, np.eye(4)) else f"{self.input_frame}_z_up"

    @property
    def is_floor_measured(self) -> bool:
        """Whether `floor` is independent of the wearer's posture."""
        return self.method not in ("standing", "feet")

    def describe_mismatch(self, device: str, world_frame: str) -> str:
        """Return a clause that says how `device` or `world_frame` differs from the calibration's, or "" if equal."""
        if self.device == device and self.input_frame == world_frame:
            return ""
        return (
            f"is for device {self.device} and world frame {self.input_frame!r}, "
            f"but the input has device {device} and world frame {world_frame!r}"
        )

    def __str__(self) -> str:
        return f"{self.describe_floor()}; scale {self.scale:.4g}; device {self.device}"

    def describe_floor(self) -> str:
        """Return the floor's height and source."""
        if self.method == "feet":
            return f"estimated from the feet in {self.frame_id}"
        return f"z = {self.floor:.3f} in {self.frame_id} ({self.method})"

    def save(self, path: Path) -> None:
        """Write the calibration to `path` atomically, as YAML."""
        content = {item.name: np.asarray(getattr(self, item.name)).tolist() for item in fields(self)}
        content["corrections"] = serialize_corrections(self.corrections)
        content = {key: value for key, value in content.items() if value is not None or key == "height"}
        text = yaml.safe_dump({"format_version": FORMAT_VERSION} | content, sort_keys=False, default_flow_style=None)
        with write_atomically(path) as temporary_path:
            temporary_path.write_text(text, encoding="utf-8")


def load_calibration(path: Path) -> Calibration:
    """Read and validate a file written by `Calibration.save`."""
    content = read_yaml(path, {"format_version", *(item.name for item in fields(Calibration))})
    try:
        validate_format_version(int(content["format_version"]), FORMAT_VERSION)
        calibration = Calibration(
            device=str(content["device"]),
            input_frame=str(content["input_frame"]),
            T_output_input=np.array(content["T_output_input"], float).reshape(4, 4),
            R_device_head=np.array(content["R_device_head"], float).reshape(3, 3),
            head_offset=validate_offset(content["head_offset"]),
            floor=float(content["floor"]),
            height=_parse_optional_float(content["height"]),
            method=str(content["method"]),
            standing_head_height=_parse_optional_float(content.get("standing_head_height")),
            preset_digest=str(content["preset_digest"]) if content.get("preset_digest") else None,
            estimated_height=_parse_optional_float(content.get("estimated_height")),
            corrections=parse_corrections(content.get("corrections") or {}),
        )
        _validate_calibration(calibration)
    except KeyError as error:
        raise InputError(f"Invalid calibration file {path}: the key {error} is missing.") from error
    except (TypeError, ValueError) as error:
        raise InputError(f"Invalid calibration file {path}: {error}.") from error
    return calibration


def _parse_optional_float(value: Any) -> float | None:
    return None if value is None else float(value)


def _validate_calibration(calibration: Calibration) -> None:
    if not np.isfinite(calibration.floor):
        raise ValueError(f"floor is {calibration.floor}, but must be finite")
    min_height, max_height = WEARER_HEIGHT_RANGE_M
    for name, height in (("height", calibration.height), ("estimated_height", calibration.estimated_height)):
        if height and not min_height <= height <= max_height:
            raise ValueError(f"{name} is {height:g}, but must be from {min_height:g} to {max_height:g} m")
    head_height = calibration.standing_head_height
    if head_height is not None and not 0 < head_height < np.inf:
        raise ValueError(f"standing_head_height is {head_height:g}, but must be finite and above 0 m")
    if not calibration.scale > 0:
        raise ValueError(f"the scale of T_output_input is {calibration.scale:g}, but must be above 0")
    rotation = calibration.R_output_input @ calibration.R_device_head
    if not np.allclose(rotation @ rotation.T, np.eye(3), atol=_ORTHONORMALITY_TOLERANCE) or np.linalg.det(rotation) < 0:
        raise ValueError("T_output_input and R_device_head must be orthogonal and have the same handedness")
