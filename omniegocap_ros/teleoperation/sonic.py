"""Version 3 of the pose messages that NVIDIA's SONIC controller reads from ZeroMQ."""

import json
from collections import deque

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.geometry.quaternions import to_quaternions_xyzw, to_scipy_rotation
from omniegocap_ros.teleoperation.pico import append_hand_joints
from omniegocap_ros.teleoperation.target import BodyTarget

SONIC_TOPIC = b"pose"
HEADER_BYTE_COUNT = 1280
WINDOW_FRAME_COUNT = 5
_PROTOCOL_VERSION = 3
_G1_JOINT_COUNT = 29
_G1_WRIST_JOINTS = slice(23, 29)  # roll, pitch and yaw, each for the left and then the right
_G1_WRIST_SIGNS = np.array([[1, 1, 1], [-1, -1, 1]])  # of roll, pitch and yaw; the left wrist is first
_THUMB_OFFSETS_M = np.array([[0.06, 0.08, -0.02], [0.06, -0.08, -0.02]])  # from each wrist, in its axes
_DTYPE_NAMES = {"<f4": "f32", "<i8": "i64"}


class SonicEncoder:
    """Encodes a stream of targets. Each message holds the last `WINDOW_FRAME_COUNT`."""

    def __init__(self) -> None:
        self._window: deque[dict[str, np.ndarray]] = deque(maxlen=WINDOW_FRAME_COUNT)
        self._frame_count = 0

    def encode_target(self, target: BodyTarget) -> bytes:
        """Return the next message, with its topic. The first target fills the whole window."""
        fields = {name: values.astype("<f4") for name, values in _compute_fields(target).items()}
        for _ in range(1 if self._window else WINDOW_FRAME_COUNT):
            self._window.append(fields | {"frame_index": np.array(self._frame_count, "<i8")})
            self._frame_count += 1
        arrays = {name: np.stack([frame[name] for frame in self._window]) for name in self._window[0]}
        descriptions = [
            {"name": name, "dtype": _DTYPE_NAMES[array.dtype.str], "shape": array.shape}
            for name, array in arrays.items()
        ]
        header = json.dumps({"v": _PROTOCOL_VERSION, "endian": "le", "count": 1, "fields": descriptions})
        padded_header = header.encode().ljust(HEADER_BYTE_COUNT, b"\0")
        return b"".join([SONIC_TOPIC, padded_header, *(array.tobytes() for array in arrays.values())])


def _compute_fields(target: BodyTarget) -> dict[str, np.ndarray]:
    R_world_pelvis = target.rotations[sk.PELVIS]
    smpl_rotations = to_scipy_rotation(sk.to_smpl(target.rotations))
    joint_positions = np.zeros(_G1_JOINT_COUNT)
    joint_positions[_G1_WRIST_JOINTS] = _compute_wrist_angles(smpl_rotations).T.ravel()
    return {
        "smpl_pose": smpl_rotations.as_rotvec()[1:],
        "smpl_joints": (append_hand_joints(target, _THUMB_OFFSETS_M) - target.joints[sk.PELVIS]) @ R_world_pelvis,
        "body_quat_w": np.roll(to_quaternions_xyzw(R_world_pelvis), 1),
        "joint_pos": joint_positions,
        "joint_vel": np.zeros(_G1_JOINT_COUNT),
    }


def _compute_wrist_angles(smpl_rotations: Rotation) -> np.ndarray:
    """Return each G1 wrist's roll, pitch and yaw (2, 3). The elbow's rotation off its hinge is added to the wrist."""
    elbows = smpl_rotations[sk.ELBOWS]
    flexions = Rotation.from_quat(elbows.as_quat() * [0, 1, 0, 1])  # the twist about SMPL's y axis
    swing_angles = (flexions.inv() * elbows).as_euler("XYZ")
    return _G1_WRIST_SIGNS * (smpl_rotations[sk.WRISTS].as_euler("XYZ") + swing_angles * [1, 0, 1])
