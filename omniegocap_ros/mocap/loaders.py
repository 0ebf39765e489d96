"""Load BVH, AMC and AMASS files as filtered 30 Hz clips of SMPL's 22 joints, with the source's bone lengths."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
import torch
from scipy.interpolate import CubicSpline
from scipy.signal import butter, sosfiltfilt
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.body.kinematics import compute_joints_from_head
from omniegocap_ros.errors import InputError
from omniegocap_ros.geometry.rotations import align_vectors, from_6d
from omniegocap_ros.mocap.amc_reader import DEFAULT_AMC_FPS, read_amc
from omniegocap_ros.mocap.asf_reader import find_asf_file
from omniegocap_ros.mocap.bvh_reader import read_bvh
from omniegocap_ros.mocap.skeleton_clip import SkeletonClip
from omniegocap_ros.mocap.zero_pose import find_world_axes, find_zero_pose_axes

CUTOFF_HZ = 6.0
MIN_CLIP_DURATION_S = 1.0
_MIN_CLIP_FRAMES = 4
_RATE_RATIO_TOLERANCE = 0.01  # a rounded frame time can put the source's rate slightly above a multiple of 30 Hz

# Faster motion between two frames is a capture discontinuity.
MAX_JOINT_SPEED_M_S = 15.0
MAX_TRUNK_ANGULAR_SPEED_RAD_S = 25.0

# BVH declares no length unit, and ASF only a factor. The selected candidate gives the most typical leg length.
_UNIT_CANDIDATES_M = np.array([1, 0.01, 0.001, 0.0254, 0.0254 / 0.45])  # m, cm, mm, inch and the CMU data set's unit
_TYPICAL_LEG_LENGTH_M = 0.82

# For each of `sk.JOINT_NAMES`, the BVH joint names that can supply it, in order of priority.
_BVH_JOINT_NAMES = (
    "Hips", "LeftUpLeg", "RightUpLeg", "LowerBack ToSpine Spine", "LeftLeg", "RightLeg", "Spine", "LeftFoot",
    "RightFoot", "Spine2 Spine1", "LeftToeBase", "RightToeBase", "Neck", "LeftShoulder", "RightShoulder", "Head",
    "LeftArm", "RightArm", "LeftForeArm", "RightForeArm", "LeftHand", "RightHand",
)  # fmt: skip
# The forearm is two bones: `lradius` flexes the elbow, and `lwrist` twists. `lhand` starts at the wrist.
_ASF_JOINT_NAMES = (
    "root", "lfemur", "rfemur", "lowerback", "ltibia", "rtibia", "upperback", "lfoot", "rfoot", "thorax", "ltoes",
    "rtoes", "lowerneck", "lclavicle", "rclavicle", "head", "lhumerus", "rhumerus", "lradius", "rradius", "lhand",
    "rhand",
)  # fmt: skip
_UPPER_NECK_NAMES = ("neck1", "upperneck")


@dataclass(frozen=True)
class SourceClip:
    """A continuous 30 Hz clip before retargeting."""

    name: str
    rotations: np.ndarray  # (T, 22, 3, 3) world rotations, in the convention of `body.skeleton`
    joints: np.ndarray  # (T, 22, 3) in metres, z up


class _RawMotion(NamedTuple):
    """A whole file at its own frame rate, in the conventions of `SourceClip`."""

    rotations: np.ndarray
    joints: np.ndarray
    fps: float


def is_amc_file(path: Path) -> bool:
    return path.suffix.lower() == ".amc"


def get_subject_name(path: Path) -> str:
    """Return the stem of an AMC file's skeleton, a BVH file's stem up to `_`, or an AMASS file's parent directory."""
    if is_amc_file(path):
        return (find_asf_file(path) or path).stem
    return path.stem.split("_")[0] if path.suffix.lower() == ".bvh" else str(path.parent)


def read_source_clips(path: Path, amc_fps: float = DEFAULT_AMC_FPS) -> list[SourceClip]:
    """Split the file at its discontinuities, and return the intervals longer than `MIN_CLIP_DURATION_S`."""
    rotations, joints, fps = _load_motion(path, amc_fps)
    joint_speed = np.linalg.norm(np.diff(joints, axis=0), axis=-1).max(1) * fps
    # For a small rotation, the Frobenius norm of the matrix difference is sqrt(2) times the angle.
    trunk_differences = np.diff(rotations[:, [sk.PELVIS, sk.HEAD]], axis=0)
    angular_speed = np.linalg.norm(trunk_differences, axis=(2, 3)).max(1) * fps / 2**0.5
    is_discontinuous = (joint_speed > MAX_JOINT_SPEED_M_S) | (angular_speed > MAX_TRUNK_ANGULAR_SPEED_RAD_S)
    intervals = np.split(np.arange(len(joints)), np.flatnonzero(is_discontinuous) + 1)
    return [
        _resample_clip(path.stem, rotations[rows], joints[rows], fps)
        for rows in intervals
        if len(rows) > max(MIN_CLIP_DURATION_S * fps, _MIN_CLIP_FRAMES)
    ]


def _load_motion(path: Path, amc_fps: float) -> _RawMotion:
    if is_amc_file(path):
        return _convert_skeleton(path, read_amc(path, amc_fps), _ASF_JOINT_NAMES)
    if path.suffix.lower() != ".bvh":
        return _load_amass(path)
    rotations, joints, fps = _convert_skeleton(path, read_bvh(path), _BVH_JOINT_NAMES)
    # Drop the first frame, which is often an inserted T-pose.
    return _RawMotion(rotations=rotations[1:], joints=joints[1:], fps=fps)


def _convert_skeleton(path: Path, clip: SkeletonClip, joint_names: tuple[str, ...]) -> _RawMotion:
    """Select SMPL's joints by `joint_names`, or by their own names, and convert the axes, unit and rest pose."""
    index_by_name = {name.split(":")[-1].lower(): joint for joint, name in enumerate(clip.names)}
    joint_indices = []
    for candidates in sk.JOINT_NAMES if "pelvis" in index_by_name else joint_names:
        matches = [index_by_name[name] for name in candidates.lower().split() if name in index_by_name]
        if not matches:
            raise InputError(f"{path} has no joint named {' or '.join(candidates.split())}.")
        joint_indices.append(matches[0])

    rest_joints = clip.rest_positions[joint_indices]
    positions = clip.positions[:, joint_indices]
    R_ros_rest = find_zero_pose_axes(path, rest_joints)
    R_ros_world = find_world_axes(R_ros_rest, positions)
    leg_length = np.linalg.norm(rest_joints[sk.HIPS[0]] - rest_joints[sk.ANKLES[0]])
    unit_errors = np.abs(np.log(_UNIT_CANDIDATES_M * leg_length / _TYPICAL_LEG_LENGTH_M))
    metres_per_unit = _UNIT_CANDIDATES_M[unit_errors.argmin()]

    rotations = R_ros_world @ clip.rotations[:, joint_indices] @ R_ros_rest.T
    for name in _UPPER_NECK_NAMES:
        if name in index_by_name:  # SMPL's one neck bone spans the file's two
            upper_neck = R_ros_world @ clip.rotations[:, index_by_name[name]] @ R_ros_rest.T
            rotations[:, sk.NECK] = (rotations[:, sk.NECK] + upper_neck) / 2
    rotations = rotations @ _compute_rest_alignment(rest_joints @ R_ros_rest.T)
    return _RawMotion(rotations=rotations, joints=positions @ R_ros_world.T * metres_per_unit, fps=clip.fps)


def _compute_rest_alignment(source_joints: np.ndarray) -> np.ndarray:
    """Return rotations (22, 3, 3) that align the open body's limbs and trunk with the rest pose `source_joints`.

    Hands and feet take their limb's rotation. At rest, CMU's trunk is pitched back 9° more than the open body's;
    without alignment, the head would be 9 cm too far ahead of the hips.
    """
    bone_ends = sk.KNEES + sk.ANKLES + sk.ELBOWS + sk.WRISTS

    def compute_directions(joints: np.ndarray) -> torch.Tensor:
        trunk = joints[sk.SHOULDERS].mean(0) - joints[sk.HIPS].mean(0)
        return torch.tensor(np.vstack([sk.compute_bone_offsets(joints)[bone_ends], trunk]))

    open_joints = load_open_body().compute_rest_joints(np.zeros(BETA_COUNT))
    *limb_rotations, trunk_rotation = align_vectors(
        compute_directions(open_joints), compute_directions(source_joints)
    ).numpy()
    rotations = np.tile(np.eye(3), (sk.JOINT_COUNT, 1, 1))
    rotations[[sk.PARENTS[joint] for joint in bone_ends]] = limb_rotations
    rotations[[sk.PELVIS, *sk.SPINE, *sk.COLLARS]] = trunk_rotation
    rotations[sk.ANKLES + sk.TOES + sk.WRISTS] = rotations[sk.KNEES + sk.KNEES + sk.ELBOWS]
    return rotations


def _load_amass(path: Path) -> _RawMotion:
    """Apply the file's rotations to the mean open body, because AMASS stores no skeleton."""
    try:
        with np.load(path) as file:
            rate_key = "mocap_framerate" if "mocap_framerate" in file else "mocap_frame_rate"
            fps = float(file[rate_key])
            poses = file["poses"][:, : 3 * sk.JOINT_COUNT]
            translations = file["trans"]
        if not fps > 0:
            raise ValueError(f"{rate_key} is {fps:g}, but must be greater than 0")
        if translations.shape != (len(poses), 3):
            raise ValueError(f"trans has shape {translations.shape}, but must have shape {(len(poses), 3)}")
        if not (np.isfinite(poses).all() and np.isfinite(translations).all()):
            raise ValueError("poses or trans contains non-finite values")
        matrices = Rotation.from_rotvec(poses.reshape(-1, 3)).as_matrix()
        local_rotations = matrices.reshape(len(poses), sk.JOINT_COUNT, 3, 3)
    except (KeyError, IndexError, ValueError, EOFError, BadZipFile) as error:
        raise InputError(f"{path} is not a valid AMASS file: {error}") from error
    rotations = sk.from_smpl(local_rotations)
    offsets = load_open_body().compute_offsets(np.zeros(BETA_COUNT))
    joints = compute_joints_from_head(torch.tensor(rotations), torch.tensor(offsets)).numpy()
    return _RawMotion(rotations=rotations, joints=joints - joints[:, [sk.PELVIS]] + translations[:, None], fps=fps)


def _resample_clip(name: str, rotations: np.ndarray, joints: np.ndarray, fps: float) -> SourceClip:
    """Interpolate to a multiple of 30 Hz, apply the anti-aliasing filter at that rate, and decimate."""
    curves = np.concatenate([rotations[..., 0], rotations[..., 1], joints], -1)
    decimation_factor = math.ceil(fps / sk.FPS - _RATE_RATIO_TOLERANCE)
    upsampled_rate = decimation_factor * sk.FPS
    times = np.arange(len(curves)) / fps
    upsampled = CubicSpline(times, curves)(np.arange(0, times[-1] + 1e-6, 1 / upsampled_rate))
    filtered = sosfiltfilt(butter(2, CUTOFF_HZ, fs=upsampled_rate, output="sos"), upsampled, axis=0)
    decimated = filtered[::decimation_factor].copy()
    return SourceClip(name=name, rotations=from_6d(torch.tensor(decimated[..., :6])).numpy(), joints=decimated[..., 6:])
