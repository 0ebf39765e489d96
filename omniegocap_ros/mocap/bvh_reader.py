"""Read BVH motion capture."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body.skeleton import to_global
from omniegocap_ros.errors import InputError
from omniegocap_ros.mocap.skeleton_clip import SkeletonClip


class _Hierarchy(NamedTuple):
    """One entry per joint, with parents before their children."""

    names: list[str]
    parents: list[int]
    offsets: list[list[float]]
    channels: list[list[str]]


def read_bvh(path: Path) -> SkeletonClip:
    """Parse the file at `path` and run forward kinematics. Raise `InputError` if it is malformed."""
    try:
        return _parse_bvh(path.read_text(encoding="utf-8-sig"))
    except StopIteration as error:
        raise InputError(f"{path} is not a valid BVH file: the HIERARCHY section is truncated") from error
    except (ValueError, IndexError) as error:
        raise InputError(f"{path} is not a valid BVH file: {error}") from error


def _parse_bvh(text: str) -> SkeletonClip:
    header = re.search(r"MOTION\s+Frames\s*:\s*(\d+)\s+Frame\s+Time\s*:\s*(\S+)", text, re.IGNORECASE)
    if header is None:
        raise ValueError("the MOTION section, with Frames and Frame Time, is missing")
    frame_count = int(header[1])
    frame_time = float(header[2])
    if frame_count == 0 or not frame_time > 0:
        raise ValueError(f"Frames is {frame_count} and Frame Time is {frame_time:g}, but both must be greater than 0")
    hierarchy = _parse_hierarchy(text[: header.start()])
    channel_count = sum(map(len, hierarchy.channels))
    values = np.array(text[header.end() :].split(), dtype=float)
    if values.size != frame_count * channel_count:
        raise ValueError(f"expected {frame_count} frames of {channel_count} values, but found {values.size} values")
    if not np.isfinite(values).all():
        raise ValueError("the MOTION section contains non-finite values")

    columns = iter(values.reshape(frame_count, channel_count).T)
    local_rotations = np.tile(np.eye(3), (frame_count, len(hierarchy.names), 1, 1))
    positions = np.tile(hierarchy.offsets, (frame_count, 1, 1))
    for joint, labels in enumerate(hierarchy.channels):
        curves = {label: next(columns) for label in labels}
        if axes := "".join(label[0] for label in labels if label.endswith("ROTATION")):
            angles = np.column_stack([curves[axis + "ROTATION"] for axis in axes])
            local_rotations[:, joint] = Rotation.from_euler(axes, angles, degrees=True).as_matrix()
        for index, axis in enumerate("XYZ"):
            positions[:, joint, index] = curves.get(axis + "POSITION", hierarchy.offsets[joint][index])

    rotations = to_global(local_rotations, tuple(hierarchy.parents))
    rest_positions = np.array(hierarchy.offsets)
    for joint, parent in enumerate(hierarchy.parents[1:], 1):
        rest_positions[joint] += rest_positions[parent]
        positions[:, joint] = positions[:, parent] + np.einsum("tab,tb->ta", rotations[:, parent], positions[:, joint])
    return SkeletonClip(
        names=hierarchy.names,
        rest_positions=rest_positions,
        rotations=rotations,
        positions=positions,
        fps=1 / frame_time,
    )


def _parse_hierarchy(text: str) -> _Hierarchy:
    hierarchy = _Hierarchy(names=[], parents=[], offsets=[], channels=[])
    joint_stack = [-1]
    tokens = iter(re.sub(r"End\s+Site\s*\{[^}]*\}", "", text, flags=re.IGNORECASE).split())
    for token in map(str.upper, tokens):
        if token in ("ROOT", "JOINT"):
            hierarchy.parents.append(joint_stack[-1])
            joint_stack.append(len(hierarchy.names))
            hierarchy.names.append(next(tokens))
        elif token == "OFFSET":
            hierarchy.offsets.append([float(next(tokens)) for _ in range(3)])
        elif token == "CHANNELS":
            channel_count = int(next(tokens))
            hierarchy.channels.append([next(tokens).upper() for _ in range(channel_count)])
        elif token == "}":
            joint_stack.pop()
    if not hierarchy.names or not len(hierarchy.names) == len(hierarchy.offsets) == len(hierarchy.channels):
        raise ValueError(
            f"found {len(hierarchy.names)} joints, {len(hierarchy.offsets)} OFFSET lines and "
            f"{len(hierarchy.channels)} CHANNELS lines, but the counts must be equal and greater than 0"
        )
    return hierarchy
