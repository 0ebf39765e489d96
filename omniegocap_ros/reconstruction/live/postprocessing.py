"""Causal post-processing of the network's output: shape smoothing, guidance, target filtering and foot locking."""

import torch
from torch import Tensor

from omniegocap_ros.body.kinematics import LEGS, compute_joints_from_head
from omniegocap_ros.body.skeleton import ANKLES, CUE_JOINTS, FEET
from omniegocap_ros.model.features import Observations
from omniegocap_ros.model.guidance import CUE_SELECTION_MATRIX, compute_guidance_offsets
from omniegocap_ros.model.streaming_state import StreamingState
from omniegocap_ros.reconstruction.cue_constraints import CONVERGENCE_FRAMES, constrain_targets_to_cues
from omniegocap_ros.reconstruction.limb_constraints import BONE_OFFSET_COLUMNS, apply_limb_constraints, get_floor_depth
from omniegocap_ros.reconstruction.live.frame_delta import FrameDelta
from omniegocap_ros.reconstruction.live.target_filter import TargetFilter

# Gains and decay factors are per frame.
SHAPE_GAIN = 0.15
MIN_BONE_CHANGE_M = 0.005  # the output shape is updated when a bone differs from the estimate by this much

# These were tuned on the validation split.
GUIDANCE_OFFSET_DECAY = 0.88
GUIDANCE_WEIGHT_SCALE = 0.4  # multiplies the cue weight of Eq. 11
CONTACT_STIFFNESS = 10.0  # the weight of zero velocity at a certain contact, relative to the predicted velocity
FOOT_OFFSET_DECAY = 0.75  # of the horizontal offset of a foot without contact
FOOT_DECAY_EXPONENT = 1.5  # a higher value reduces that decay during contact
MAX_FOOT_OFFSET_M = 0.06  # horizontal
FOOT_HEIGHT_GAIN = 0.7
SEEN_FOOT_GAIN = 0.08  # moves a locked foot towards its cue


def smooth_shape(state: StreamingState, betas: Tensor, skeleton_basis: Tensor) -> Tensor:
    """Low-pass filter `betas` (..., 16), with a dead band that keeps the output constant between updates."""
    initialized = state.read_state("shape.initialized", betas[..., :1])
    previous_estimate = state.read_state("shape.estimate", betas)
    previous_output = state.read_state("shape.output", betas)
    estimate = betas + initialized * (1 - SHAPE_GAIN) * (previous_estimate - betas)
    bone_changes = ((estimate - previous_output) @ skeleton_basis[1:, BONE_OFFSET_COLUMNS]).unflatten(-1, (-1, 3))
    max_bone_change = bone_changes.norm(dim=-1).amax(-1, keepdim=True)
    output = torch.where(max_bone_change >= MIN_BONE_CHANGE_M * initialized, estimate, previous_output)
    state.write_state("shape.initialized", torch.ones_like(initialized))
    state.write_state("shape.estimate", estimate)
    state.write_state("shape.output", output)
    return output


def postprocess_frame(
    state: StreamingState,
    target_filter: TargetFilter,
    current: Observations,
    delta: FrameDelta,
    rotations: Tensor,
    contacts: Tensor,
    bone_offsets: Tensor,
    foot_heights: Tensor,
) -> tuple[Tensor, Tensor]:
    """Apply guidance, the target filter, foot locking and the cue constraints to the frame `current`.

    `contacts` (B, 1, 4) are probabilities. Return the rotations (B, 1, 22, 3, 3), and the joints (B, 1, 22, 3) in
    metres relative to the head.
    """
    head_height = get_floor_depth(current)
    joints = compute_joints_from_head(rotations, bone_offsets)
    targets = compute_guided_targets(state, joints, current, delta)
    targets = target_filter(state, targets, current, delta)

    ankle_offsets = targets[..., LEGS, :] - joints[..., ANKLES, :]
    sole_z_offsets = (head_height - foot_heights)[..., None] * joints.new_tensor([0, 0, 1])
    soles = joints[..., FEET, :] + torch.cat([ankle_offsets, ankle_offsets], -2) + sole_z_offsets
    # On an unknown floor, a height of zero disables the vertical correction.
    soles = torch.cat([soles[..., :2], soles[..., 2:] * current.floor_known[..., None, None]], -1)
    foot_offsets = compute_foot_lock_offsets(state, soles, contacts, current.seen[..., LEGS], delta)
    targets = targets + torch.cat([torch.zeros_like(foot_offsets), foot_offsets], -2)
    targets = constrain_targets_to_cues(targets, current, _count_seen_frames(state, current, delta))
    return apply_limb_constraints(rotations, joints, targets, bone_offsets, head_height)


def _count_seen_frames(state: StreamingState, current: Observations, delta: FrameDelta) -> Tensor:
    """Return the number of consecutive frames (..., 4) in which each cue has been seen, up to CONVERGENCE_FRAMES."""
    seen = current.seen.float()
    previous_count = delta.same_segment[..., 0] * state.read_state("cues.seen_frame_count", seen)
    count = (previous_count + 1).clamp(max=CONVERGENCE_FRAMES) * seen
    state.write_state("cues.seen_frame_count", count)
    return count


def compute_guided_targets(state: StreamingState, joints: Tensor, current: Observations, delta: FrameDelta) -> Tensor:
    """Return the targets of wrists and ankles, (..., 4, 3) in metres relative to the head, like `joints`.

    The network's error changes slowly, so each frame only corrects the previous frame's guidance offset. This averages
    out a cue's noise without lag, and the offset decays smoothly when the cue is lost.
    """
    cue_joints = joints[..., CUE_JOINTS, :]
    offsets = GUIDANCE_OFFSET_DECAY * delta.same_segment * state.read_state("guidance.offsets", cue_joints)
    corrected_joints = joints + CUE_SELECTION_MATRIX @ offsets
    offsets = offsets + compute_guidance_offsets(corrected_joints, current, GUIDANCE_WEIGHT_SCALE)
    state.write_state("guidance.offsets", offsets)
    return cue_joints + offsets


def compute_foot_lock_offsets(
    state: StreamingState, soles: Tensor, contacts: Tensor, ankle_seen: Tensor, delta: FrameDelta
) -> Tensor:
    """Return the offset of each foot, (..., 2, 3) in metres, that keeps it stationary on the floor during contact.

    `soles` (..., 4, 3) are the points under the ankles, then the toes; x and y are relative to the head, and z to the
    floor. `contacts` (..., 4) are their contact probabilities, and `ankle_seen` is (..., 2).
    """
    previous_soles = state.read_state("foot_lock.soles", soles)
    previous_contacts = state.read_state("foot_lock.contacts", contacts)
    previous_offsets = delta.same_segment * state.read_state("foot_lock.offsets", soles[..., :2, :])

    # The unflattened axes are (ankle or toe, side).
    sole_displacements = (soles - previous_soles + delta.head_displacement)[..., :2].unflatten(-2, (2, 2))
    sustained_contacts = contacts * previous_contacts * delta.same_segment[..., 0]
    stiffness = CONTACT_STIFFNESS * sustained_contacts.square().unflatten(-1, (2, 2))[..., None]
    compliance = 1 / (1 + stiffness.sum(-3))
    horizontal_offsets = previous_offsets[..., :2] - (stiffness * sole_displacements).sum(-3) * compliance
    horizontal_offsets = horizontal_offsets * (1 - (1 - FOOT_OFFSET_DECAY) * compliance**FOOT_DECAY_EXPONENT)
    horizontal_offsets = horizontal_offsets * (1 - SEEN_FOOT_GAIN * ankle_seen.float()[..., None])
    offset_lengths = horizontal_offsets.norm(dim=-1, keepdim=True)
    horizontal_offsets = horizontal_offsets * (MAX_FOOT_OFFSET_M / offset_lengths.clamp(min=MAX_FOOT_OFFSET_M))

    # Cancel floor penetration fully, and clearance in proportion to the contact.
    min_sole_heights = soles[..., 2:].unflatten(-2, (2, 2)).amin(-3)
    target_z_offsets = torch.maximum(-min_sole_heights * (1 - compliance), -min_sole_heights)
    z_offsets = (1 - FOOT_HEIGHT_GAIN) * previous_offsets[..., 2:] + FOOT_HEIGHT_GAIN * target_z_offsets
    offsets = torch.cat([horizontal_offsets, z_offsets], -1)

    state.write_state("foot_lock.soles", soles)
    state.write_state("foot_lock.contacts", contacts)
    state.write_state("foot_lock.offsets", offsets)
    return offsets
