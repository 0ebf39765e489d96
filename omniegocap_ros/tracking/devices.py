"""Device presets: the axes and offsets of a tracker's frames, relative to this package's conventions."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from omniegocap_ros.errors import InputError
from omniegocap_ros.files import read_yaml, validate_keys
from omniegocap_ros.geometry.vectors import validate_offset
from omniegocap_ros.parameter_names import format_parameter_value

PRESET_DIRECTORY = Path(__file__).with_name("presets")
_DATASET_PRESET_DIRECTORY = PRESET_DIRECTORY / "datasets"  # the readers select these, and setup scoring omits them
_MAX_SPREAD_M = 0.5
_MAX_AXIS_COSINE = 0.05  # between `forward` and `up`
_CUE_SECTIONS = ("left_hand", "right_hand", "left_foot", "right_foot")
_DEFAULT_AXES = {"forward": "x", "up": "z"}
_SECTION_DEFAULTS: dict[str, dict[str, Any]] = {
    "world": {**_DEFAULT_AXES, "left_handed": False, "gravity": True, "metric": True, "euler_signs": [1, 1, 1]},
    "head": {**_DEFAULT_AXES, "offset": [0, 0, 0], "level": False},
    **{name: {**_DEFAULT_AXES, "offset": [0, 0, 0], "oriented": True, "spread": 0.01} for name in _CUE_SECTIONS},
}
_VECTOR_BY_AXIS_NAME = {
    prefix + name: sign * unit_vector
    for name, unit_vector in zip("xyz", np.eye(3), strict=True)
    for prefix, sign in (("", 1), ("+", 1), ("-", -1))
}


@dataclass(frozen=True)
class DevicePreset:
    """A tracker's conventions. The columns of each axes matrix are forward, left and up in tracker coordinates."""

    name: str
    world_axes: np.ndarray  # (3, 3)
    gravity: bool  # the world's up axis is aligned with gravity
    metric: bool  # positions have a known scale
    euler_signs: np.ndarray  # (3,) of a table's roll, pitch and yaw
    head_axes: np.ndarray  # (3, 3)
    head_offset: np.ndarray  # (3,) metres from the tracker to the joint, in the joint's axes
    level_head: bool  # calibration estimates the mount's pitch and roll
    cue_axes: np.ndarray  # (4, 3, 3)
    cue_offsets: np.ndarray  # (4, 3) as `head_offset`
    cue_oriented: np.ndarray  # (4,) the cue's rotation is used
    cue_spread: np.ndarray  # (4,) metres


def list_preset_names() -> list[str]:
    """Return the names of the shipped presets, sorted."""
    return sorted(path.stem for path in PRESET_DIRECTORY.glob("*.yaml"))


def load_device_preset(name: str | None) -> DevicePreset:
    """Load a shipped preset by name, or a preset file by path. None selects `generic`."""
    name = name or "generic"
    shipped_paths = [*PRESET_DIRECTORY.glob("*.yaml"), *_DATASET_PRESET_DIRECTORY.glob("*.yaml")]
    path = next((path for path in shipped_paths if path.stem == name.lower()), Path(name).expanduser())
    if not path.is_file():
        raise InputError(
            f"{format_parameter_value('device', name)} must be a file or one of {', '.join(list_preset_names())}."
        )
    content = read_yaml(path, set(_SECTION_DEFAULTS))
    try:
        return _build_preset(path.stem, {key: _read_section(content, key) for key in _SECTION_DEFAULTS})
    except (ValueError, TypeError) as error:
        raise InputError(f"Invalid device preset {path}: {error}") from error


def _read_section(content: dict[str, Any], section: str) -> dict[str, Any]:
    """Return one section of a preset file, with defaults for its missing keys."""
    defaults = _SECTION_DEFAULTS[section]
    values = defaults | validate_keys(content.get(section) or {}, set(defaults), f"section `{section}`")
    for key, default in defaults.items():
        if isinstance(default, bool) and not isinstance(values[key], bool):
            raise ValueError(f"{section}.{key} is {values[key]!r}, but must be true or false")
    return values


def _build_preset(name: str, sections: dict[str, dict[str, Any]]) -> DevicePreset:
    world = sections["world"]
    head = sections["head"]
    cues = [sections[key] for key in _CUE_SECTIONS]
    spreads = np.array([cue["spread"] for cue in cues], float)
    for key, spread in zip(_CUE_SECTIONS, spreads, strict=True):
        if not 0 < spread < _MAX_SPREAD_M:
            raise ValueError(f"{key}.spread is {spread}, but must be above 0 and below {_MAX_SPREAD_M:g} m")
    euler_signs = np.array(world["euler_signs"], float)
    if np.abs(euler_signs).tolist() != [1, 1, 1]:
        raise ValueError(f"world.euler_signs is {world['euler_signs']}, but must be three values of 1 or -1")
    left_handed = world["left_handed"]
    return DevicePreset(
        name=name,
        world_axes=_build_axes(world, left_handed),
        gravity=world["gravity"],
        metric=world["metric"],
        euler_signs=euler_signs,
        head_axes=_build_axes(head, left_handed),
        head_offset=validate_offset(head["offset"]),
        level_head=head["level"],
        cue_axes=np.array([_build_axes(cue, left_handed) for cue in cues]),
        cue_offsets=np.array([validate_offset(cue["offset"]) for cue in cues]),
        cue_oriented=np.array([cue["oriented"] for cue in cues]),
        cue_spread=spreads,
    )


def _build_axes(section: dict[str, Any], left_handed: bool) -> np.ndarray:
    """Return the orthonormal matrix (3, 3) whose columns are the section's forward, left and up."""
    forward = _parse_direction(section["forward"])
    up = _parse_direction(section["up"])
    if abs(forward @ up) > _MAX_AXIS_COSINE:
        raise ValueError(f"forward ({section['forward']}) and up ({section['up']}) must be perpendicular")
    up = _parse_direction(up - forward * (forward @ up))
    left = np.cross(forward, up) if left_handed else np.cross(up, forward)
    return np.column_stack([forward, left, up])


def _parse_direction(value: Any) -> np.ndarray:
    """Return the unit vector (3,) for an axis name or for three numbers."""
    vector = _VECTOR_BY_AXIS_NAME.get(value.lower(), np.zeros(3)) if isinstance(value, str) else np.array(value, float)
    if vector.shape != (3,) or not 0 < np.linalg.norm(vector) < np.inf:
        raise ValueError(f"the direction {value!r} must be an axis name, such as -z, or a nonzero vector of 3 numbers")
    return vector / np.linalg.norm(vector)
