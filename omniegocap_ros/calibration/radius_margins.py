"""Enlarges the error radii, so that the occupied space contains the wearer under every hypothesis not yet rejected."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.ground.state import LEVEL_TOLERANCE_M, GroundState
from omniegocap_ros.calibration.setup.explanations import Explanation
from omniegocap_ros.calibration.setup.interpretation import WXYZ_TO_XYZW
from omniegocap_ros.calibration.setup.scorer import SetupAssessment
from omniegocap_ros.geometry.quaternions import to_quaternions_xyzw, to_rotation_matrices
from omniegocap_ros.tracking.frames import CalibratedFrames

# An adult on a chair or in a wheelchair: the knees, ankles and toes, relative to the head.
_LOWER_LEG_JOINTS = sk.KNEES + sk.ANKLES + sk.TOES
_SEATED_FORWARD_M = np.repeat([0.42, 0.42, 0.54], 2)
_SEATED_LEFT_M = np.tile([0.1, -0.1], 3)
_SEATED_DEPTH_M = np.repeat([0.67, 1.09, 1.15], 2)
_POSTURE_RADIUS_M = 0.15  # around the nominal seated or standing legs, for other statures and seats
_FULL_FLOOR_ERROR_DEPTH_M = 1.0  # a joint this far below the head has the floor's whole error
_FLOOR_SPREAD_SENSITIVITY = np.zeros(sk.JOINT_COUNT)
_FLOOR_SPREAD_SENSITIVITY[_LOWER_LEG_JOINTS] = 1.0
_FLOOR_SPREAD_SENSITIVITY[[sk.PELVIS, *sk.HIPS]] = 0.3  # a wrong floor scales the body about the head

_SAME_UP_MIN_COSINE = 0.9
_STANDING_RADIUS_RATIO = 0.3  # a standing wearer's joint is within this fraction of its depth from the vertical
_MIN_HEADING_NORM = 1e-6
_FRAMES_PER_BLOCK = 256  # bounds the memory of the arrays that have one entry per alternative
_MIRRORED_JOINTS = np.array(sk.MIRRORED_JOINTS)
_CROSS_PRODUCT_BASIS = np.cross(np.eye(3)[:, None], np.eye(3)).reshape(3, 9)

_FOREARM_JOINTS = sk.ELBOWS + sk.WRISTS
_OPPOSITE_FOREARM_JOINTS = [sk.MIRRORED_JOINTS[joint] for joint in _FOREARM_JOINTS]
_MAX_FOREARM_DISTANCES_M = np.repeat([0.65, 0.9], 2)  # from the head
_ELBOW_DISPLACEMENT_RATIO = 0.5  # of the wrist's, as in a straight arm that rotates about the shoulder
_LEG_DISPLACEMENT_RATIO = 0.25


def compute_floor_margins(
    states: Sequence[GroundState], frames: CalibratedFrames, joints: np.ndarray, radius95: np.ndarray
) -> np.ndarray:
    """Return the metres (T, 22) to add to `radius95` (T, 22) of `joints` (T, 22, 3) for an uncertain floor."""
    floor_errors = np.array([state.floor_error_m for state in states])
    depths = frames.head_position[:, None, 2] - joints[..., 2]
    margins = floor_errors[:, None] * (depths / _FULL_FLOOR_ERROR_DEPTH_M).clip(0, 1)
    legs = joints[:, _LOWER_LEG_JOINTS]
    distances = np.linalg.norm(legs - _compute_seated_legs(frames), axis=-1)
    standing_legs = frames.head_position[:, None] - _compute_standing_depths()[_LOWER_LEG_JOINTS, None] * [0, 0, 1]
    may_be_standing = np.array([state.may_be_standing for state in states])
    distances = np.maximum(distances, may_be_standing[:, None] * np.linalg.norm(legs - standing_legs, axis=-1))
    may_be_seated = np.array([state.may_be_seated for state in states])
    seated_margins = np.where(
        may_be_seated[:, None], distances + _POSTURE_RADIUS_M - radius95[:, _LOWER_LEG_JOINTS], 0.0
    )
    # The feet's margin also lowers the occupied space's clipping plane, which must be below the standing legs.
    ground_z = np.array([[state.z] for state in states])
    depth_margins = may_be_standing[:, None] * (ground_z - standing_legs[..., 2] - LEVEL_TOLERANCE_M)
    leg_margins = np.maximum(seated_margins, depth_margins)
    margins[:, _LOWER_LEG_JOINTS] = np.maximum(margins[:, _LOWER_LEG_JOINTS], leg_margins)
    margins[:, sk.CUE_JOINTS] *= ~frames.seen
    return margins


def compute_floor_spread_growth(
    states: Sequence[GroundState], frames: CalibratedFrames, radius95: np.ndarray
) -> np.ndarray:
    """Return the metres (T, 22) to add to `radius95` (T, 22) for `floor_spread_m`, which is an independent error."""
    spreads = np.array([[state.floor_spread_m] for state in states]) * _FLOOR_SPREAD_SENSITIVITY
    spreads[:, sk.CUE_JOINTS] *= ~frames.seen
    return np.hypot(radius95, spreads) - radius95


def _compute_seated_legs(frames: CalibratedFrames) -> np.ndarray:
    """Return the positions (T, 6, 3) of `_LOWER_LEG_JOINTS` for a seated wearer who faces where the head does."""
    left = frames.head_rotation[:, None, :, 1] * [1, 1, 0]
    forward = left[..., [1, 0, 2]] * [1, -1, 0]
    legs = frames.head_position[:, None] + _SEATED_FORWARD_M[:, None] * forward + _SEATED_LEFT_M[:, None] * left
    legs[..., 2] -= _SEATED_DEPTH_M
    return legs


def compute_clock_margins(cue_margins_m: Sequence[float], seen: np.ndarray) -> np.ndarray:
    """Return the metres (T, 22) to add to the radii for cues, `seen` (T, 4), that may have a clock offset."""
    margins = np.zeros((len(seen), sk.JOINT_COUNT))
    margins[:, sk.CUE_JOINTS] = seen * cue_margins_m
    margins[:, sk.ELBOWS] = _ELBOW_DISPLACEMENT_RATIO * margins[:, sk.WRISTS]
    # The network infers the gait's phase from the arms' swing, so the wrists' time error also displaces unseen legs.
    leg_margin_m = _LEG_DISPLACEMENT_RATIO * max(cue_margins_m[: len(sk.WRISTS)])
    for knee, ankle, toe, is_seen in zip(sk.KNEES, sk.ANKLES, sk.TOES, seen[:, len(sk.WRISTS) :].T, strict=True):
        margins[np.ix_(~is_seen, [knee, ankle, toe])] = leg_margin_m
    return margins


def compute_setup_margins(
    assessment: SetupAssessment,
    calibration: Calibration,
    frames: CalibratedFrames,
    joints: np.ndarray,
    radius95: np.ndarray,
) -> np.ndarray:
    """Return the metres (T, 22) to add to `radius95` (T, 22) of `joints` (T, 22, 3) for alternative setups.

    Under an alternative, the body is taken to be the estimate, moved rigidly with the head. Each enlarged sphere
    contains that body's sphere of the same joint, or of the opposite side's if that is nearer. An elbow's or
    a wrist's sphere also contains that joint itself if the hands are swapped or in another frame.
    """
    if len(joints) > _FRAMES_PER_BLOCK:
        blocks = [slice(start, start + _FRAMES_PER_BLOCK) for start in range(0, len(joints), _FRAMES_PER_BLOCK)]
        return np.concatenate(
            [
                compute_setup_margins(
                    assessment, calibration, frames.select_frames(block), joints[block], radius95[block]
                )
                for block in blocks
            ]
        )
    alternatives = assessment.alternatives
    R_input_tracker = calibration.R_output_input.T @ frames.head_rotation @ calibration.R_device_head.T
    axes, origins = _compute_body_frames((assessment.configured, *alternatives), R_input_tracker, calibration)
    relative_joints = joints - frames.head_position[:, None]
    offsets = relative_joints - (origins[1:] - origins[0])[:, :, None]  # (A, T, 22, 3)
    moved_joints = relative_joints @ axes[0] @ axes[1:].swapaxes(2, 3)
    same_side_radii = _compute_norms(offsets - moved_joints) + radius95
    mirrored_radii = _compute_norms(offsets - moved_joints[:, :, _MIRRORED_JOINTS]) + radius95[:, _MIRRORED_JOINTS]
    is_same_side_nearer = same_side_radii.sum(2, keepdims=True) <= mirrored_radii.sum(2, keepdims=True)
    radii = np.maximum(radius95, np.where(is_same_side_nearer, same_side_radii, mirrored_radii).max(0))
    # Under another up axis the estimated posture is arbitrary, so a standing wearer is included too.
    has_other_up = [has_different_up_axis(alternative, assessment.configured) for alternative in alternatives]
    if any(has_other_up):
        depths = _compute_standing_depths()
        distances = _compute_norms(offsets + depths[:, None] * axes[1:, :, None, :, 2])[has_other_up]
        radii = np.maximum(radii, distances.max(0) + _STANDING_RADIUS_RATIO * depths)
    for alternative in alternatives:
        if alternative.hands_swapped or alternative.R_tracker_hand_frame is not None:
            forearm_radii = _compute_forearm_radii(alternative, frames, relative_joints, radius95)
            radii[:, _FOREARM_JOINTS] = np.maximum(radii[:, _FOREARM_JOINTS], forearm_radii)
    return radii - radius95


def _compute_norms(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("...c,...c->...", vectors, vectors))


def _compute_forearm_radii(
    alternative: Explanation, frames: CalibratedFrames, relative_joints: np.ndarray, radius95: np.ndarray
) -> np.ndarray:
    """Return radii (T, 4) of `_FOREARM_JOINTS` for misread hands, which are 0 while no wrist is seen."""
    joints = relative_joints[:, _FOREARM_JOINTS]
    if alternative.hands_swapped:
        radii = _compute_norms(joints - relative_joints[:, _OPPOSITE_FOREARM_JOINTS])
        radii += radius95[:, _OPPOSITE_FOREARM_JOINTS]
    else:
        radii = _compute_norms(joints) + _MAX_FOREARM_DISTANCES_M
    return np.where(frames.seen[:, : len(sk.WRISTS)].any(axis=1, keepdims=True), radii, 0.0)


def has_different_up_axis(alternative: Explanation, configured: Explanation) -> bool:
    """Return whether the two explanations disagree on the world's or the head's up axis."""
    world_cosine = alternative.world_axes[:, 2] @ configured.world_axes[:, 2]
    head_cosine = alternative.head_axes[:, 2] @ configured.head_axes[:, 2]
    return alternative.scalar_first or min(world_cosine, head_cosine) < _SAME_UP_MIN_COSINE


@cache
def _compute_standing_depths() -> np.ndarray:
    """Return each joint's distance (22,) from the head in the rest pose: its depth, if the arms hang down."""
    joints = load_open_body().compute_rest_joints(np.zeros(BETA_COUNT))
    return np.linalg.norm(joints - joints[sk.HEAD], axis=1)


def _compute_body_frames(
    explanations: Sequence[Explanation], R_input_tracker: np.ndarray, calibration: Calibration
) -> tuple[np.ndarray, np.ndarray]:
    """Return level axes (E, T, 3, 3) along the head's heading, and the head joint's offset (E, T, 3) from the tracker.

    Both are on the output world's axes. Swapped hands mirror the axes, and so the arms.
    """
    rotations = R_input_tracker[None]
    is_scalar_first = [item.scalar_first for item in explanations]
    if any(is_scalar_first):
        reordered_rotations = to_rotation_matrices(to_quaternions_xyzw(R_input_tracker)[:, WXYZ_TO_XYZW])
        rotations = np.array([reordered_rotations if flag else R_input_tracker for flag in is_scalar_first])
    head_axes = calibration.R_output_input @ rotations @ np.array([[item.head_axes] for item in explanations])
    up = np.array([[item.world_axes[:, 2]] for item in explanations]) @ calibration.R_output_input.T
    forward = head_axes[..., 0]
    head_up = head_axes[..., 2]
    forward_rise, _, head_up_rise = (up[:, :, None] @ head_axes).transpose(3, 0, 1, 2)
    # The forward axis after the shortest rotation that makes the head's up axis vertical.
    heading = forward * (1 + head_up_rise) - forward_rise * (head_up + up)
    norms = _compute_norms(heading)[..., None]
    heading = np.where(norms > _MIN_HEADING_NORM, heading / np.maximum(norms, _MIN_HEADING_NORM), forward)
    signs = np.array([[[-1.0 if item.hands_swapped else 1.0]] for item in explanations])
    axes = np.empty(head_axes.shape)
    axes[..., 0] = heading
    axes[..., 1] = signs * heading @ (up @ _CROSS_PRODUCT_BASIS).reshape(-1, 3, 3)  # np.cross(up, heading), but faster
    axes[..., 2] = up
    offsets = np.array([item.head_offset for item in explanations])
    return axes, np.einsum("etij,ej->eti", head_axes, offsets)
