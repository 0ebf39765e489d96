"""Read Acclaim skeleton files (ASF)."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.errors import InputError

ROOT_NAME = "root"
ROTATION_CHANNELS = ("rx", "ry", "rz")
TRANSLATION_CHANNELS = ("tx", "ty", "tz")

_Fields = dict[str, list[str]]  # the tokens after the keyword of each line


@dataclass(frozen=True)
class AsfBone:
    """A bone that starts at the end of its parent, and rotates about its own start."""

    name: str
    parent: int  # -1 for the root
    vector: np.ndarray  # (3,) from start to end in the zero pose, in the file's length unit
    R_world_bone: np.ndarray  # (3, 3) the axes of `channels` in the zero pose
    channels: list[str]  # in the order of an AMC line, which is also the order in which rotations apply


@dataclass(frozen=True)
class AsfSkeleton:
    """The bones of an ASF file, with the root first and parents before their children."""

    bones: list[AsfBone]
    uses_degrees: bool


def find_asf_file(amc_path: Path) -> Path | None:
    """Return the ASF file in the same directory whose stem is the longest `_`-delimited prefix of the AMC file's."""
    candidates = [
        path
        for path in amc_path.parent.glob("*.[aA][sS][fF]")
        if f"{amc_path.stem}_".lower().startswith(f"{path.stem}_".lower())
    ]
    return max(candidates, key=lambda path: len(path.stem), default=None)


def read_token_lines(path: Path) -> list[list[str]]:
    """Return the lower-case tokens of each line of an ASF or AMC file, without `#` comments."""
    # Vicon writes a Windows path, in any code page, in a comment.
    text = path.read_text(encoding="utf-8-sig", errors="replace").lower()
    return [line.split() for line in re.sub("#.*", "", text).split("\n")]


def read_asf(path: Path) -> AsfSkeleton:
    """Parse the file at `path`. Raise `InputError` if it is malformed."""
    try:
        return _parse_asf(read_token_lines(path))
    except ValueError as error:
        raise InputError(f"{path} is not a valid ASF file: {error}") from error


def _parse_asf(lines: list[list[str]]) -> AsfSkeleton:
    sections = _split_sections(lines)
    for keyword in (":root", ":bonedata", ":hierarchy"):
        if keyword not in sections:
            raise ValueError(f"the {keyword} section is missing")
    units = _index_fields(sections.get(":units", []))
    angle_unit = " ".join(units.get("angle", ["deg"]))
    if not angle_unit.startswith(("deg", "rad")):
        raise ValueError(f"the angle unit is {angle_unit!r}, but must be deg or rad")
    uses_degrees = angle_unit.startswith("deg")

    fields_by_name = _index_bone_blocks(sections[":bonedata"])
    children_by_name: dict[str, list[str]] = {}
    for parent_name, *child_names in sections[":hierarchy"]:
        children_by_name.setdefault(parent_name, []).extend(child_names)

    bones = [_parse_root(_index_fields(sections[":root"]), uses_degrees)]
    for parent, parent_bone in enumerate(bones):  # a breadth-first traversal: the list grows
        for name in children_by_name.get(parent_bone.name, []):
            if name not in fields_by_name:
                raise ValueError(f"bone {name!r} of :hierarchy is repeated, or is not in :bonedata")
            bones.append(_parse_bone(name, parent, fields_by_name.pop(name), uses_degrees))
    if fields_by_name:
        raise ValueError(f":hierarchy does not connect {', '.join(fields_by_name)} to the root")
    return AsfSkeleton(bones=bones, uses_degrees=uses_degrees)


def _split_sections(lines: list[list[str]]) -> dict[str, list[list[str]]]:
    sections: dict[str, list[list[str]]] = {}
    section_lines: list[list[str]] = []
    for tokens in filter(None, lines):
        if tokens[0].startswith(":"):
            section_lines = sections.setdefault(tokens[0], [])
        else:
            section_lines.append(tokens)
    return sections


def _index_fields(lines: list[list[str]]) -> _Fields:
    return {keyword: values for keyword, *values in lines}


def _index_bone_blocks(lines: list[list[str]]) -> dict[str, _Fields]:
    """Return the fields of each block between `begin` and `end`, by bone name."""
    fields_by_name = {}
    fields: _Fields = {}
    for keyword, *values in lines:
        if keyword == "end":
            name = " ".join(fields.get("name", []))
            if not name or name in fields_by_name:
                raise ValueError(f"the bone name {name!r} in :bonedata is empty or repeated")
            fields_by_name[name] = fields
            fields = {}
        else:
            fields[keyword] = values
    return fields_by_name


def _parse_root(fields: _Fields, uses_degrees: bool) -> AsfBone:
    orientation = _parse_numbers(ROOT_NAME, "orientation", fields.get("orientation", ["0"] * 3), count=3)
    return AsfBone(
        name=ROOT_NAME,
        parent=-1,
        vector=np.zeros(3),
        R_world_bone=_compute_axes(ROOT_NAME, orientation, fields.get("axis", []), uses_degrees),
        channels=_validate_channels(ROOT_NAME, fields.get("order", []), TRANSLATION_CHANNELS + ROTATION_CHANNELS),
    )


def _parse_bone(name: str, parent: int, fields: _Fields, uses_degrees: bool) -> AsfBone:
    direction = _parse_numbers(name, "direction", fields.get("direction", []), count=3)
    length = _parse_numbers(name, "length", fields.get("length", []), count=1)
    axis_tokens = fields.get("axis", [])
    axis_angles = _parse_numbers(name, "axis", axis_tokens[:3], count=3)
    return AsfBone(
        name=name,
        parent=parent,
        vector=direction * length,
        R_world_bone=_compute_axes(name, axis_angles, axis_tokens[3:], uses_degrees),
        channels=_validate_channels(name, fields.get("dof", []), ROTATION_CHANNELS),
    )


def _parse_numbers(bone_name: str, keyword: str, tokens: list[str], count: int) -> np.ndarray:
    message = f"the {keyword} of {bone_name} is {' '.join(tokens)!r}, but must be {count} finite number(s)"
    try:
        values = np.array(tokens, dtype=float)
    except ValueError as error:
        raise ValueError(message) from error
    if len(values) != count or not np.isfinite(values).all():
        raise ValueError(message)
    return values


def _compute_axes(bone_name: str, angles: np.ndarray, order_tokens: list[str], uses_degrees: bool) -> np.ndarray:
    """Return the rotation (3, 3) of the x, y and z `angles`, applied about fixed axes in the given order."""
    order = "".join(order_tokens)
    if sorted(order) != list("xyz"):
        raise ValueError(f"the axis order of {bone_name} is {order!r}, but must be a permutation of XYZ")
    return Rotation.from_euler(order, angles[["xyz".index(axis) for axis in order]], uses_degrees).as_matrix()


def _validate_channels(bone_name: str, channels: list[str], supported: tuple[str, ...]) -> list[str]:
    if len(set(channels) & set(supported)) != len(channels):
        raise ValueError(
            f"the channels of {bone_name} are {' '.join(channels)}, but must be a subset of {' '.join(supported)}"
        )
    return channels
