"""The REP 155 human model: the standard links, joints and axes, with the wearer's bone lengths and wider limits."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.skeleton import Link
from omniegocap_ros.geometry.vectors import normalize_vectors

HINGE_PRIOR_WEIGHT = 0.05  # against the sine of the elbow's or knee's flexion angle
HEAD_RADIUS_M = 0.1  # human_description puts the head frame this far above the pivot, and half as far forward
MAX_LYING_TRUNK_Z = 0.5  # of the unit vector from the pelvis to the neck
MAX_LYING_HEAD_HEIGHT_M = 0.6
MAX_SITTING_THIGH_Z = 0.6  # of the unit vector from a knee to its hip

_Axis = tuple[int, int, int]
_ZERO_OFFSET = (0.0, 0.0, 0.0)


class _Limb(NamedTuple):
    """A chain of three links: proximal (a ball joint), middle (a hinge) and distal (fixed)."""

    side: str  # "l" or "r"
    names: tuple[str, str, str]
    joints: tuple[int, int, int]  # skeleton joint indices
    parent_link: str
    ball_axes: tuple[_Axis, _Axis, _Axis]  # yaw, pitch and roll
    hinge_axis: _Axis  # in the frame of the proximal skeleton joint
    flexion_sign: int  # 1 if the middle joint flexes forward, -1 if backward

    @property
    def link_names(self) -> list[str]:
        return [f"{self.side}_{name}" for name in self.names]

    @property
    def ball_joint_names(self) -> list[str]:
        return [f"{self.side}_{axis}_{self.names[0]}" for axis in "ypr"]


def _define_limbs(side: str, index: int, y_sign: int) -> list[_Limb]:
    arm = _Limb(
        side=side,
        names=("shoulder", "elbow", "wrist"),
        joints=(sk.SHOULDERS[index], sk.ELBOWS[index], sk.WRISTS[index]),
        parent_link="torso",
        ball_axes=((0, 0, -y_sign), (y_sign, 0, 0), (0, 0, y_sign)),
        hinge_axis=(0, 0, y_sign),
        flexion_sign=1,
    )
    leg = _Limb(
        side=side,
        names=("hip", "knee", "ankle"),
        joints=(sk.HIPS[index], sk.KNEES[index], sk.ANKLES[index]),
        parent_link="body",
        ball_axes=((0, 0, -1), (y_sign, 0, 0), (0, -1, 0)),
        hinge_axis=(0, 1, 0),
        flexion_sign=-1,
    )
    return [arm, leg]


_LIMBS = [*_define_limbs("l", index=0, y_sign=1), *_define_limbs("r", index=1, y_sign=-1)]
_HEAD_JOINT_NAMES = ["r_head", "y_head", "p_head"]
_HEAD_AXES = ((1, 0, 0), (0, 0, 1), (0, -1, 0))

# The skeleton joint at each link's origin.
LINK_JOINTS = {"p_head": sk.HEAD} | {
    name: joint for limb in _LIMBS for name, joint in zip(limb.link_names, limb.joints, strict=True)
}


def build_links(rest_joints: np.ndarray, body_id: str) -> list[Link]:
    """Return the links for a skeleton with `rest_joints` (22, 3). Every name ends in `_<body_id>`."""
    links = []

    def add_link(name: str, parent: str, origin: tuple, axis: _Axis | None = None, joint: str = "") -> None:
        links.append(
            Link(
                name=f"{name}_{body_id}",
                parent=f"{parent}_{body_id}",
                origin=origin,
                joint=f"{joint or name}_{body_id}",
                axis=axis,
            )
        )

    def compute_distance(first_joints: list[int], second_joints: list[int]) -> float:
        return float(np.linalg.norm(rest_joints[first_joints].mean(0) - rest_joints[second_joints].mean(0)))

    add_link("waist", "body", _ZERO_OFFSET, (0, 1, 0))
    add_link("torso", "waist", (0, 0, compute_distance(sk.HIPS, sk.SHOULDERS)))
    add_link("r_head", "torso", (0, 0, compute_distance(sk.SHOULDERS, [sk.HEAD])), _HEAD_AXES[0])
    add_link("y_head", "r_head", _ZERO_OFFSET, _HEAD_AXES[1])
    add_link("p_head", "y_head", _ZERO_OFFSET, _HEAD_AXES[2])
    add_link("head", "p_head", (HEAD_RADIUS_M / 2, 0, HEAD_RADIUS_M))
    for limb in _LIMBS:
        proximal, middle, distal = limb.link_names
        yaw, pitch, roll = limb.ball_joint_names
        # Both sides use the left limb's bone lengths, so the model is symmetric.
        left_limb, right_limb = (other for other in _LIMBS if other.names == limb.names)
        half_width = compute_distance([left_limb.joints[0]], [right_limb.joints[0]]) / 2
        upper_length = compute_distance([left_limb.joints[0]], [left_limb.joints[1]])
        lower_length = compute_distance([left_limb.joints[1]], [left_limb.joints[2]])
        add_link(yaw, limb.parent_link, (0, half_width if limb.side == "l" else -half_width, 0), limb.ball_axes[0])
        add_link(pitch, yaw, _ZERO_OFFSET, limb.ball_axes[1])
        add_link(proximal, pitch, _ZERO_OFFSET, limb.ball_axes[2], joint=roll)
        add_link(middle, proximal, (0, 0, -upper_length), (0, -1, 0))
        add_link(distal, middle, (0, 0, -lower_length))
    return links


def fit_joint_angles(joints: np.ndarray, rotations: np.ndarray) -> tuple[np.ndarray, np.ndarray, dict[str, float]]:
    """Return the root's position (3,) and rotation (3, 3), and each moving joint's angle in radians.

    `joints` (22, 3) and `rotations` (22, 3, 3) are one frame. The model's waist has only a pitch axis, so the root's
    heading lies between those of the hips and the shoulders.
    """
    root_position = joints[sk.HIPS].mean(0)
    left_hip, right_hip, left_shoulder, right_shoulder = joints[sk.HIPS + sk.SHOULDERS]
    left_direction = (left_hip - right_hip) + (left_shoulder - right_shoulder)
    R_world_torso = _make_rotation(up=joints[sk.SHOULDERS].mean(0) - root_position, left=left_direction)
    _, torso_left, torso_up = R_world_torso.T
    pelvis_up = rotations[sk.PELVIS, :, 2]
    R_world_root = _make_rotation(up=pelvis_up - torso_left * (pelvis_up @ torso_left), left=torso_left)
    root_forward, _, root_up = R_world_root.T

    angles = {"waist": float(np.arctan2(torso_up @ root_forward, torso_up @ root_up))}
    head_angles = _decompose_rotation(R_world_torso.T @ rotations[sk.HEAD], _HEAD_AXES)
    angles.update(zip(_HEAD_JOINT_NAMES, head_angles, strict=True))
    for limb in _LIMBS:
        R_world_parent = R_world_torso if limb.parent_link == "torso" else R_world_root
        angles.update(_fit_limb_angles(limb, joints, rotations, R_world_parent))
    return root_position, R_world_root, angles


def classify_posture(joints: np.ndarray, floor: float) -> str:
    """Return `standing`, `sitting` or `lying` for `joints` (22, 3). A squat is classified as sitting."""
    trunk_z = normalize_vectors(joints[sk.NECK] - joints[sk.PELVIS])[2]
    if trunk_z < MAX_LYING_TRUNK_Z and joints[sk.HEAD, 2] - floor < MAX_LYING_HEAD_HEIGHT_M:
        return "lying"
    thigh_z = normalize_vectors(joints[sk.HIPS] - joints[sk.KNEES])[:, 2]
    return "sitting" if thigh_z.max() < MAX_SITTING_THIGH_Z else "standing"


def _fit_limb_angles(
    limb: _Limb, joints: np.ndarray, rotations: np.ndarray, R_world_parent: np.ndarray
) -> dict[str, float]:
    proximal, middle, distal = joints[list(limb.joints)]
    upper_direction = normalize_vectors(middle - proximal)
    lower_direction = normalize_vectors(distal - middle)
    # The plane of a nearly straight limb is ill-conditioned, so add a prior from the proximal joint's rotation.
    hinge_prior = HINGE_PRIOR_WEIGHT * rotations[limb.joints[0]] @ limb.hinge_axis
    hinge_direction = limb.flexion_sign * np.cross(lower_direction, upper_direction) + hinge_prior
    R_world_upper = _make_rotation(up=-upper_direction, left=hinge_direction)
    upper_forward, _, upper_up = R_world_upper.T

    angles = {limb.link_names[1]: float(np.arctan2(lower_direction @ upper_forward, -lower_direction @ upper_up))}
    ball_angles = _decompose_rotation(R_world_parent.T @ R_world_upper, limb.ball_axes)
    angles.update(zip(limb.ball_joint_names, ball_angles, strict=True))
    return angles


def _make_rotation(up: np.ndarray, left: np.ndarray) -> np.ndarray:
    """Return the rotation whose z axis is along `up`, and whose y axis is closest to `left`."""
    z_axis = normalize_vectors(up)
    x_axis = normalize_vectors(np.cross(left, up))
    return np.column_stack([x_axis, np.cross(z_axis, x_axis), z_axis])


def _decompose_rotation(rotation: np.ndarray, axes: tuple[_Axis, _Axis, _Axis]) -> list[float]:
    """Return the intrinsic Euler angles about `axes`, each a positive or negative coordinate axis."""
    sequence = "".join("XYZ"[index] for index in np.abs(axes).argmax(1))
    signs = np.sum(axes, axis=1)
    return (Rotation.from_matrix(rotation).as_euler(sequence) * signs).tolist()
