"""The last stage of both solvers: inverse kinematics for the limbs, and the floor constraint."""

from torch import Tensor

from omniegocap_ros.body.kinematics import LIMBS, compute_joints_from_head, solve_two_bone_ik
from omniegocap_ros.body.skeleton import FEET
from omniegocap_ros.model.features import Observations

MIN_TARGET_HEIGHT_M = 0.02  # of a wrist or ankle above the floor
MAX_FLOOR_PENETRATION_M = 0.015  # of any joint
_UNCONSTRAINED_HEAD_HEIGHT_M = 10.0  # no joint reaches a floor this far below the head

# Columns of `BodyModel.skeleton_basis`.
BONE_OFFSET_COLUMNS = slice(None, -len(FEET))
FOOT_HEIGHT_COLUMNS = slice(-len(FEET), None)


def compute_skeleton(open_betas: Tensor, skeleton_basis: Tensor) -> tuple[Tensor, Tensor]:
    """Return the bone offsets (..., 22, 3) and the rest heights of ankles and toes (..., 4), in metres."""
    skeleton = skeleton_basis[0] + open_betas @ skeleton_basis[1:]
    return skeleton[..., BONE_OFFSET_COLUMNS].unflatten(-1, (-1, 3)), skeleton[..., FOOT_HEIGHT_COLUMNS]


def get_floor_depth(observations: Observations) -> Tensor:
    """Return the `head_height` (..., 1) of `apply_limb_constraints`. An unknown floor constrains no joint."""
    head_height = (observations.head_position[..., 2] - observations.floor_z).float()
    return head_height.where(observations.floor_known, _UNCONSTRAINED_HEAD_HEIGHT_M)[..., None]


def apply_limb_constraints(
    rotations: Tensor, joints: Tensor, targets: Tensor, bone_offsets: Tensor, head_height: Tensor
) -> tuple[Tensor, Tensor]:
    """Move wrists and ankles to `targets` (..., 4, 3), and raise the body if it penetrates the floor.

    Return the rotations (..., 22, 3, 3) and joints (..., 22, 3). Joints and targets are in metres relative to the
    tracked head, which is `head_height` (..., 1) above the floor.
    """
    z_axis = joints.new_tensor([0, 0, 1])
    target_z_offsets = (MIN_TARGET_HEIGHT_M - head_height - targets[..., 2]).relu()
    rotations = solve_two_bone_ik(rotations, joints, targets + target_z_offsets[..., None] * z_axis, LIMBS)
    joints = compute_joints_from_head(rotations, bone_offsets)
    body_z_offset = (-MAX_FLOOR_PENETRATION_M - head_height - joints[..., 2].amin(-1, keepdim=True)).relu()
    return rotations, joints + body_z_offset[..., None] * z_axis
