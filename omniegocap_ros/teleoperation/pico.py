"""PICO's 24-joint body, in the MessagePack payload of IsaacTeleop's `xr_teleop/full_body` topic."""

from typing import Annotated

import msgspec
import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.errors import InputError
from omniegocap_ros.geometry.quaternions import to_quaternions_xyzw
from omniegocap_ros.teleoperation.target import BodyTarget

PICO_JOINT_NAMES = (*(name.upper() for name in sk.JOINT_NAMES), "LEFT_HAND", "RIGHT_HAND")
_HAND_OFFSETS_M = np.array([[0, 0.08, 0], [0, -0.08, 0]])  # from each wrist, in its axes
# The inverse of the consumers' conversion to z up, so that they recover the target's heading.
_R_Y_UP_Z_UP = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])
# In the T-pose, a PICO joint has x right, y up and z backward.
_R_JOINT_PICO = np.array([[0.0, 0, -1], [-1, 0, 0], [0, 1, 0]])
_JOINT_LIST = msgspec.Meta(min_length=len(PICO_JOINT_NAMES), max_length=len(PICO_JOINT_NAMES))


class _FullBody(msgspec.Struct):
    timestamp: int  # in nanoseconds
    joint_names: tuple[str, ...]
    joint_positions: Annotated[list[tuple[float, float, float]], _JOINT_LIST]
    joint_orientations: Annotated[list[tuple[float, float, float, float]], _JOINT_LIST]  # xyzw
    joint_valid: list[bool]


def append_hand_joints(target: BodyTarget, offsets_m: np.ndarray) -> np.ndarray:
    """Return the target's joints (24, 3), with two more at `offsets_m` (2, 3) in the wrists' axes."""
    hand_joints = target.joints[sk.WRISTS] + (target.rotations[sk.WRISTS] @ offsets_m[..., None])[..., 0]
    return np.concatenate([target.joints, hand_joints])


def encode_pico_body(target: BodyTarget) -> bytes:
    """Encode `target` in a right-handed, y-up world. Each hand has its wrist's rotation."""
    rotations = np.concatenate([target.rotations, target.rotations[sk.WRISTS]])
    body = _FullBody(
        timestamp=round(target.stamp * 1e9),
        joint_names=PICO_JOINT_NAMES,
        joint_positions=(append_hand_joints(target, _HAND_OFFSETS_M) @ _R_Y_UP_Z_UP.T).tolist(),
        joint_orientations=to_quaternions_xyzw(_R_Y_UP_Z_UP @ rotations @ _R_JOINT_PICO).tolist(),
        joint_valid=[True] * len(PICO_JOINT_NAMES),
    )
    return msgspec.msgpack.encode(body)


def decode_pico_body(payload: bytes) -> BodyTarget:
    """Invert `encode_pico_body`. Raise `InputError` if `payload` is not such a body."""
    try:
        body = msgspec.msgpack.decode(payload, type=_FullBody)
        orientations = np.asarray_chkfinite(body.joint_orientations[: sk.JOINT_COUNT])
        positions = np.asarray_chkfinite(body.joint_positions[: sk.JOINT_COUNT])
        rotations = Rotation.from_quat(orientations).as_matrix()
    except (msgspec.DecodeError, ValueError) as error:
        raise InputError(f"The payload is not a 24-joint body: {error}") from error
    return BodyTarget(
        stamp=body.timestamp * 1e-9,
        rotations=_R_Y_UP_Z_UP.T @ rotations @ _R_JOINT_PICO.T,
        joints=positions @ _R_Y_UP_Z_UP,
    )
