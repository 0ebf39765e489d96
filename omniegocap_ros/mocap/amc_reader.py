"""Read Acclaim motion capture (AMC)."""

from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.errors import InputError
from omniegocap_ros.mocap.asf_reader import (
    ROTATION_CHANNELS,
    TRANSLATION_CHANNELS,
    AsfSkeleton,
    find_asf_file,
    read_asf,
    read_token_lines,
)
from omniegocap_ros.mocap.skeleton_clip import SkeletonClip

DEFAULT_AMC_FPS = 120.0  # AMC stores no frame rate; this is the rate of most CMU clips

# Vicon writes zeros for these bones until its solver has initialised them.
_LEG_BONES = ("lfemur", "rfemur", "lfoot", "rfoot")


def read_amc(path: Path, fps: float = DEFAULT_AMC_FPS) -> SkeletonClip:
    """Parse the file at `path` with its ASF skeleton, and run forward kinematics. Each joint is a bone's start.

    Leading frames with zeroed legs are dropped. Raise `InputError` if either file is missing or malformed.
    """
    asf_path = find_asf_file(path)
    if asf_path is None:
        raise InputError(f"{path} has no skeleton: {path.stem.split('_')[0]}.asf must be in the same directory.")
    skeleton = read_asf(asf_path)
    lines = read_token_lines(path)
    try:
        curves = _parse_frames(lines, skeleton)
    except ValueError as error:
        raise InputError(f"{path} is not a valid AMC file for {asf_path.name}: {error}") from error
    uses_degrees = [":degrees"] in lines or (skeleton.uses_degrees and [":radians"] not in lines)
    return _compute_forward_kinematics(skeleton, _drop_zeroed_frames(curves), uses_degrees, fps)


def _parse_frames(lines: list[list[str]], skeleton: AsfSkeleton) -> dict[str, np.ndarray]:
    """Return the values (T, channel count) of each bone that has channels."""
    channel_counts = {bone.name: len(bone.channels) for bone in skeleton.bones}
    frames: dict[int, dict[str, list[str]]] = {}
    frame_number = None
    for line_number, tokens in enumerate(lines, 1):
        if not tokens or tokens[0].startswith(":"):
            continue
        name, *values = tokens
        if not values and name.isdecimal():
            if frame_number is not None and int(name) != frame_number + 1:
                raise ValueError(f"line {line_number} starts frame {name}, but must start frame {frame_number + 1}")
            frame_number = int(name)
            frames[frame_number] = {}
        elif name not in channel_counts:
            raise ValueError(f"line {line_number} has the unknown bone {name[:40]!r}")
        elif len(values) != channel_counts[name]:
            raise ValueError(
                f"line {line_number} has {len(values)} values for {name}, but must have {channel_counts[name]}"
            )
        elif frame_number is None or name in frames[frame_number]:
            raise ValueError(f"a frame number is missing before line {line_number}")
        else:
            frames[frame_number][name] = values
    if not frames:
        raise ValueError("it contains no frames")
    return {name: _stack_bone_values(frames, name) for name, count in channel_counts.items() if count > 0}


def _stack_bone_values(frames: dict[int, dict[str, list[str]]], name: str) -> np.ndarray:
    for frame_number, frame in frames.items():
        if name not in frame:
            raise ValueError(f"frame {frame_number} is truncated: it has no line for {name}")
    values = np.array([frame[name] for frame in frames.values()], dtype=float)
    if not np.isfinite(values).all():
        raise ValueError(f"{name} has non-finite values")
    return values


def _drop_zeroed_frames(curves: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Start at the first frame by which each of `_LEG_BONES` that ever moves has had a nonzero value."""
    first_frame = max((curves[name].any(1).argmax() for name in _LEG_BONES if name in curves), default=0)
    return {name: values[first_frame:] for name, values in curves.items()}


def _compute_forward_kinematics(
    skeleton: AsfSkeleton, curves: dict[str, np.ndarray], uses_degrees: bool, fps: float
) -> SkeletonClip:
    bones = skeleton.bones
    frame_count = max(map(len, curves.values()), default=0)
    rest_positions = np.zeros((len(bones), 3))
    rotations = np.tile(np.eye(3), (frame_count, len(bones), 1, 1))
    positions = np.zeros((frame_count, len(bones), 3))
    for joint, bone in enumerate(bones):
        channel_curves = {channel: curves[bone.name][:, index] for index, channel in enumerate(bone.channels)}
        if axes := "".join(channel[1] for channel in bone.channels if channel in ROTATION_CHANNELS):
            angles = np.column_stack([channel_curves["r" + axis] for axis in axes])
            bone_rotations = Rotation.from_euler(axes, angles, uses_degrees).as_matrix()
            rotations[:, joint] = bone.R_world_bone @ bone_rotations @ bone.R_world_bone.T
        if bone.parent < 0:
            for index, channel in enumerate(TRANSLATION_CHANNELS):
                positions[:, joint, index] = channel_curves.get(channel, 0)
        else:
            parent_vector = bones[bone.parent].vector
            rest_positions[joint] = rest_positions[bone.parent] + parent_vector
            positions[:, joint] = positions[:, bone.parent] + rotations[:, bone.parent] @ parent_vector
            rotations[:, joint] = rotations[:, bone.parent] @ rotations[:, joint]
    return SkeletonClip(
        names=[bone.name for bone in bones],
        rest_positions=rest_positions,
        rotations=rotations,
        positions=positions,
        fps=fps,
    )
