"""Forward kinematics, and closed-form inverse kinematics of the arms and legs."""

import torch
from torch import Tensor
from torch.linalg import cross

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.geometry.rotations import align_vectors, dot, from_axis_angle, rotate_vectors

# Slices of the limbs, which are in the order of the cues: left arm, right arm, left leg, right leg.
ARMS = slice(0, 2)
LEGS = slice(2, 4)
LIMBS = slice(0, 4)

_HINGE_AXES = torch.tensor(sk.HINGE_AXES, dtype=torch.float32)
_HEAD_PATH_MATRIX = torch.tensor(sk.ANCESTOR_MATRIX - sk.ANCESTOR_MATRIX[sk.HEAD], dtype=torch.float32)
# (198, 66). It adds the three terms of each bone coordinate, and the bones between the head and each joint.
_BONE_SUM_MATRIX = torch.kron(_HEAD_PATH_MATRIX.T.contiguous(), torch.eye(3).repeat_interleave(3, 0))
_MIN_FLEXION_COSINE = -0.92  # limits flexion to 157°

# Near full extension, a limb's length barely depends on its flexion, so the exact solution would jump between frames.
_EXTENSION_DAMPING_RAD2 = 0.02


def compute_joints_from_head(rotations: Tensor, offsets: Tensor) -> Tensor:
    """Return joints (..., 22, 3) relative to the head, from `rotations` (..., 22, 3, 3) and `offsets` (..., 22, 3)."""
    bone_terms = rotations[..., sk.PARENT_OR_SELF, :, :] * offsets[..., None, :]
    return (bone_terms.flatten(-3) @ _BONE_SUM_MATRIX.to(bone_terms)).unflatten(-1, (-1, 3))


def solve_two_bone_ik(rotations: Tensor, joints: Tensor, targets: Tensor, limbs: slice) -> Tensor:
    """Return `rotations` (..., 22, 3, 3) with the ends of `limbs` moved to `targets` (..., L, 3), or towards them.

    `joints` (..., 22, 3) are the current positions, in the frame of `targets`. Each elbow or knee rotates only about
    its hinge axis, without hyperextension, and the whole limb then takes the smallest rotation towards its target.
    Hands and feet keep their world rotations.
    """
    root_joints = sk.LIMB_ROOT_JOINTS[limbs]
    hinge_joints = sk.HINGE_JOINTS[limbs]
    root_positions = joints[..., root_joints, :]
    hinge_positions = joints[..., hinge_joints, :]
    upper_bone = hinge_positions - root_positions
    lower_bone = joints[..., sk.CUE_JOINTS[limbs], :] - hinge_positions
    target_offset = targets - root_positions
    R_upper = rotations[..., root_joints, :, :]
    hinge_axis = rotate_vectors(R_upper, _HINGE_AXES[limbs].to(rotations))

    # The law of cosines, in the plane normal to the hinge. Sines and cosines are scaled by the projected bone lengths.
    axial_product = dot(upper_bone, hinge_axis) * dot(lower_bone, hinge_axis)
    sin = dot(hinge_axis, cross(upper_bone, lower_bone))
    cos = dot(upper_bone, lower_bone) - axial_product
    target_cos = (
        dot(target_offset, target_offset) - dot(upper_bone, upper_bone) - dot(lower_bone, lower_bone)
    ) / 2 - axial_product
    length_product = (sin * sin + cos * cos).clamp(min=1e-12).sqrt()
    target_angle = torch.acos((target_cos / length_product).clamp(_MIN_FLEXION_COSINE, 1.0))
    angle = torch.atan2(sin, cos)
    valid_angle = torch.where(angle < -torch.pi / 2, angle + 2 * torch.pi, angle.clamp(min=0))
    sensitivity = ((valid_angle + target_angle) / 2) ** 2
    correction = valid_angle - angle
    damped_step = (target_angle - valid_angle) * sensitivity**2 / (sensitivity**2 + _EXTENSION_DAMPING_RAD2**2)
    flexion = from_axis_angle(hinge_axis, correction + damped_step)

    swing = align_vectors(upper_bone + rotate_vectors(flexion, lower_bone), target_offset)
    R_lower = rotations[..., hinge_joints, :, :]
    limb_rotations = torch.cat([swing @ R_upper, swing @ flexion @ R_lower], -3)
    return replace_rotations(rotations, root_joints + hinge_joints, limb_rotations)


def replace_rotations(rotations: Tensor, joints: list[int], replacements: Tensor) -> Tensor:
    """Return `rotations` (..., 22, 3, 3) with those of the N `joints` set to `replacements` (..., N, 3, 3)."""
    # This exports to two operators, and an indexed assignment to many more.
    last_index_by_joint = {joint: index for index, joint in enumerate([*range(sk.JOINT_COUNT), *joints])}
    return torch.cat([rotations, replacements], -3)[..., list(last_index_by_joint.values()), :, :]
