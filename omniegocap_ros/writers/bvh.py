"""BVH writer."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.writers.y_up_skeleton import build_y_up_skeleton

_CM_PER_M = 100
_ROOT_CHANNELS = "CHANNELS 6 Xposition Yposition Zposition Yrotation Xrotation Zrotation"
_JOINT_CHANNELS = "CHANNELS 3 Yrotation Xrotation Zrotation"
_END_SITE_OFFSETS_CM = {
    "left_foot": (0, 0, 5),
    "right_foot": (0, 0, 5),
    "head": (0, 18, 0),
    "left_wrist": (16, 0, 0),
    "right_wrist": (-16, 0, 0),
}


def write_bvh(motion: Motion, path: Path) -> None:
    """Write `motion` as BVH: y up, in centimetres, with YXZ Euler angles in degrees."""
    skeleton = build_y_up_skeleton(motion)
    frame_count = len(motion.stamps)
    bone_offsets_cm = _CM_PER_M * sk.compute_bone_offsets(skeleton.rest_joints)
    header_lines = [
        "HIERARCHY",
        *_format_hierarchy(sk.PELVIS, bone_offsets_cm),
        "MOTION",
        f"Frames: {frame_count}",
        f"Frame Time: {1 / motion.frame_rate:.9f}",
    ]
    channel_values = np.empty((frame_count, 1 + sk.JOINT_COUNT, 3))
    channel_values[:, 0] = _CM_PER_M * skeleton.pelvis_positions
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Gimbal lock")  # the angles still represent the correct rotation
        for index, joint in enumerate(_iterate_depth_first(sk.PELVIS), start=1):
            angles = Rotation.from_quat(skeleton.local_quaternions[:, joint]).as_euler("YXZ", degrees=True)
            channel_values[:, index] = np.unwrap(angles, period=360, axis=0)
    np.savetxt(path, channel_values.reshape(frame_count, -1), fmt="%.4f", header="\n".join(header_lines), comments="")


def _find_children(joint: int) -> list[int]:
    return [child for child, parent in enumerate(sk.PARENTS) if parent == joint]


def _iterate_depth_first(joint: int) -> Iterator[int]:
    """Yield `joint` and its descendants in the order of `_format_hierarchy`, which is also the channel order."""
    yield joint
    for child in _find_children(joint):
        yield from _iterate_depth_first(child)


def _format_hierarchy(joint: int, bone_offsets_cm: np.ndarray) -> list[str]:
    """Return the HIERARCHY lines of `joint` and its descendants."""
    name = sk.JOINT_NAMES[joint]
    is_root = joint == sk.PELVIS
    block_lines = [
        "OFFSET {:.4f} {:.4f} {:.4f}".format(*bone_offsets_cm[joint]),
        _ROOT_CHANNELS if is_root else _JOINT_CHANNELS,
    ]
    for child in _find_children(joint):
        block_lines += _format_hierarchy(child, bone_offsets_cm)
    if name in _END_SITE_OFFSETS_CM:
        block_lines += ["End Site", "{", "\tOFFSET {} {} {}".format(*_END_SITE_OFFSETS_CM[name]), "}"]
    keyword = "ROOT" if is_root else "JOINT"
    return [f"{keyword} {name}", "{", *("\t" + line for line in block_lines), "}"]
