"""Retargeting of source clips to the mean open body, with marker-offset correction and foot locking."""

import numpy as np
import torch
from scipy.ndimage import gaussian_filter1d, maximum_filter1d, minimum_filter1d
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.body.foot_locking import compute_floor_offset, compute_foot_offsets
from omniegocap_ros.body.kinematics import LEGS, compute_joints_from_head, solve_two_bone_ik
from omniegocap_ros.geometry.canonical_frame import compute_canonical_rotation
from omniegocap_ros.mocap.corpus import UNEVEN_SUFFIX, RetargetedClip
from omniegocap_ros.mocap.loaders import SourceClip

# Neutral-pose corrections. The cosines are of a bone's angle to the vertical.
_WALKING_PITCH_RAD = {sk.NECK: 0.0, sk.HEAD: np.radians(8)}  # the expected forward pitch during walking
_MIN_TRUNK_COSINE = 0.96
_MIN_THIGH_COSINE = 0.9
_MIN_SHIN_COSINE = 0.95
_MIN_WALKING_SPEED_M_S = 0.5
_MAX_WALKING_SPEED_M_S = 2
_MAX_FLAT_FOOT_SPEED_M_S = 0.25
_MIN_WALKING_FRAMES = 2 * sk.FPS
_MIN_NEUTRAL_FRAMES = sk.FPS
_MIN_FLAT_FOOT_FRAMES = 10
_MAX_FOOT_CORRECTION_RAD = 0.2  # a larger tilt means a raised heel rather than a marker offset

# Path scale.
_MAX_STANCE_SLIDE_RATIO = 0.3  # a supporting foot's speed, relative to the hips' speed
_PATH_SCALE_PRIOR_M2 = 0.01  # the weight of a scale of 1
_PATH_SCALE_RANGE = (0.88, 1.12)

# Floor estimation.
MAX_FLOOR_HEIGHT_M = 0.25  # a higher floor is a platform; there is no lower limit, as the origin may be at the head
_JOINT_CLEARANCE_M = 0.05  # the height of a joint, other than a foot joint, whose body part touches the floor
_MAX_SUPPORT_SPEED_M_S = 0.4
_MAX_SUPPORT_HEIGHT_M = 0.1
_MIN_SUPPORT_FRAMES = 4
_FLOOR_PERCENTILE = 25
_LOWEST_SUPPORT_PERCENTILE = 5
_FLOOR_DRIFT_STIFFNESS = 30.0

# Detection of clips that are not on a flat floor.
_ELEVATED_HEIGHT_M = 0.12
_MAX_STATIONARY_SPEED_M_S = 0.2
_MAX_ELEVATED_STATIONARY_FRAMES = 0.4 * sk.FPS
_MAX_JUMP_FRAMES = sk.FPS
_MAX_PENETRATION_M = 0.15

# Such a clip is kept only if the feet support the body, which excludes recumbent motion on a raised surface.
_MIN_FOOT_SUPPORT_FRACTION = 0.25
_MAX_RECUMBENT_COSINE = 0.5  # of the angle from the vertical to the line through the ankles and the head
_MAX_RECUMBENT_FRACTION = 0.2

# Foot locking. A contact weight is 0 at each maximum, and rises linearly to 1 over the ramp below it.
_MAX_LOCK_SPEED_M_S = 0.5
_LOCK_SPEED_RAMP_M_S = 0.25
_MAX_LOCK_HEIGHT_M = 0.07
_LOCK_HEIGHT_RAMP_M = 0.035
_LOCK_SMOOTHING_STD_FRAMES = 0.7
_MAX_LEG_EXTENSION_RATIO = 0.998
_MAX_HIP_DROP_M = 0.04
_HIP_DROP_WINDOW_FRAMES = 5
_HIP_DROP_SMOOTHING_STD_FRAMES = 2.0

# Contact labels.
_MAX_CONTACT_SPEED_M_S = 0.15
_MAX_CONTACT_HEIGHT_M = 0.04


def compute_speed(points: np.ndarray) -> np.ndarray:
    """Return the speeds (T, ...) in m/s of 30 Hz `points` (T, ..., 3), by central differences."""
    return np.linalg.norm(np.gradient(points, axis=0), axis=-1) * sk.FPS


def compute_neutral_corrections(clips: list[SourceClip]) -> np.ndarray:
    """Return local rotations (22, 3, 3) that cancel the marker offsets of the neck, head and feet.

    All `clips` must be of one subject. A joint with too few neutral frames gets the identity.
    """
    rotations = np.concatenate([clip.rotations for clip in clips])
    speeds = np.concatenate([compute_speed(clip.joints) for clip in clips])
    joints = np.concatenate([clip.joints for clip in clips])
    trunk = joints[:, sk.SHOULDERS].mean(1) - joints[:, sk.HIPS].mean(1)
    is_upright = trunk[:, 2] > _MIN_TRUNK_COSINE * np.linalg.norm(trunk, axis=1)
    is_upright &= rotations[:, sk.HIPS, 2, 2].mean(1) > _MIN_THIGH_COSINE
    pelvis_speed = speeds[:, sk.PELVIS]
    is_walking = is_upright & (pelvis_speed > _MIN_WALKING_SPEED_M_S) & (pelvis_speed < _MAX_WALKING_SPEED_M_S)
    is_neutral = is_walking if is_walking.sum() >= _MIN_WALKING_FRAMES else is_upright

    corrections = np.tile(np.eye(3), (sk.JOINT_COUNT, 1, 1))
    if is_neutral.sum() >= _MIN_NEUTRAL_FRAMES:
        R_world_canonical = compute_canonical_rotation(torch.tensor(rotations[is_neutral, sk.PELVIS])).numpy()
        for joint, pitch in _WALKING_PITCH_RAD.items():
            rotvecs = Rotation.from_matrix(R_world_canonical.swapaxes(1, 2) @ rotations[is_neutral, joint]).as_rotvec()
            median_rotation = Rotation.from_rotvec(np.median(rotvecs, 0))
            corrections[joint] = (median_rotation.inv() * Rotation.from_rotvec([0, pitch, 0])).as_matrix()
    for knee, ankle, toe in zip(sk.KNEES, sk.ANKLES, sk.TOES, strict=True):
        is_stationary = speeds[:, [ankle, toe]].max(1) < _MAX_FLAT_FOOT_SPEED_M_S
        is_flat = is_upright & is_stationary & (rotations[:, knee, 2, 2] > _MIN_SHIN_COSINE)
        if is_flat.sum() >= _MIN_FLAT_FOOT_FRAMES:
            local_up = np.median(rotations[is_flat, ankle, 2], 0)
            tilt = Rotation.align_vectors(local_up, [0, 0, 1])[0].as_rotvec()
            tilt = tilt.clip(-_MAX_FOOT_CORRECTION_RAD, _MAX_FOOT_CORRECTION_RAD)
            corrections[[ankle, toe]] = Rotation.from_rotvec(tilt).as_matrix()
    return corrections


def compute_wrist_corrections(clips: list[SourceClip]) -> np.ndarray:
    """Return local rotations (2, 3, 3) that cancel each wrist's median flexion and deviation.

    In AMC these are marker offsets of up to 45°. The forearm's twist is kept. All `clips` must be of one subject.
    """
    rotations = np.concatenate([clip.rotations[:, sk.WRISTS] for clip in clips])
    joints = np.concatenate([clip.joints for clip in clips])
    forearms = joints[:, sk.WRISTS] - joints[:, sk.ELBOWS]
    local_forearms = np.einsum("tjab,tja->tjb", rotations, forearms)
    rest_forearms = load_open_body().compute_offsets(np.zeros(BETA_COUNT))[sk.WRISTS]
    corrections = np.tile(np.eye(3), (2, 1, 1))
    for axis in np.eye(3)[[0, 2]]:  # flexion is about the hand's x axis, and deviation about its z axis
        projected_forearms = local_forearms - (local_forearms @ axis)[..., None] * axis
        sines = np.cross(rest_forearms, projected_forearms) @ axis
        cosines = (rest_forearms * projected_forearms).sum(-1)
        correction = Rotation.from_rotvec(np.outer(np.median(np.arctan2(sines, cosines), 0), axis)).as_matrix()
        local_forearms = np.einsum("jab,tja->tjb", correction, local_forearms)
        corrections = corrections @ correction
    return corrections


def retarget_clip(clip: SourceClip, corrections: np.ndarray) -> RetargetedClip | None:
    """Apply `corrections` (22, 3, 3) and move `clip` to the mean open body.

    A clip that leaves a flat floor gets `UNEVEN_SUFFIX`, and has its lowest support at z = 0. Return None if such a
    clip is not supported by its feet.
    """
    body = load_open_body()
    offsets = body.compute_offsets(np.zeros(BETA_COUNT))
    foot_heights = body.compute_foot_heights(np.zeros(BETA_COUNT))
    leg_length = sk.compute_leg_length(offsets)
    rotations = torch.tensor(clip.rotations @ corrections)
    joints = compute_joints_from_head(rotations, torch.tensor(offsets)).numpy()
    joints -= joints[:, sk.HIPS].mean(1, keepdims=True)
    body_scale = leg_length / sk.compute_leg_length(sk.compute_bone_offsets(clip.joints[0]))
    hips = clip.joints[:, sk.HIPS].mean(1) * body_scale
    hips *= _fit_path_scale(hips, joints)
    joints += hips[:, None]

    sole_heights = joints[:, sk.FEET, 2] - foot_heights
    foot_speeds = compute_speed(joints[:, sk.FEET])
    other_heights = np.delete(joints[..., 2], sk.FEET, axis=1) - _JOINT_CLEARANCE_M
    lowest_z = np.minimum(sole_heights.min(1), other_heights.min(1))
    has_support = foot_speeds.min(1) < _MAX_SUPPORT_SPEED_M_S
    floor_samples = lowest_z[has_support] if has_support.sum() >= _MIN_SUPPORT_FRAMES else lowest_z
    floor = np.percentile(floor_samples, _FLOOR_PERCENTILE)
    clearance = lowest_z - floor
    is_uneven = floor > MAX_FLOOR_HEIGHT_M or _is_off_floor(clearance, foot_speeds)
    if is_uneven and not _is_supported_by_feet(joints, has_support & (sole_heights.min(1) <= lowest_z)):
        return None

    contact_weights = ((_MAX_LOCK_SPEED_M_S - foot_speeds) / _LOCK_SPEED_RAMP_M_S).clip(0, 1)
    if is_uneven:
        joints[..., 2] -= np.percentile(floor_samples, _LOWEST_SUPPORT_PERCENTILE)
    else:
        # The source's floor height drifts by a few centimetres. A slowly varying offset of the whole body cancels that.
        is_on_floor = has_support & (clearance < _MAX_SUPPORT_HEIGHT_M)
        z_offset = compute_floor_offset(clearance, is_on_floor, stiffness=_FLOOR_DRIFT_STIFFNESS) - floor
        joints[..., 2] += z_offset[:, None]
        contact_weights *= ((_MAX_LOCK_HEIGHT_M - sole_heights - z_offset[:, None]) / _LOCK_HEIGHT_RAMP_M).clip(0, 1)
    contact_weights = gaussian_filter1d(contact_weights, _LOCK_SMOOTHING_STD_FRAMES, axis=0)
    foot_offsets = compute_foot_offsets(joints[:, sk.FEET], contact_weights, foot_heights)
    if is_uneven:
        foot_offsets[..., 2] = 0  # the height of the support is unknown
    foot_offsets = gaussian_filter1d(foot_offsets, _LOCK_SMOOTHING_STD_FRAMES, axis=0, mode="nearest")
    ankle_targets = joints[:, sk.ANKLES] + foot_offsets
    joints[..., 2] -= _compute_hip_drop(joints, ankle_targets, leg_length)[:, None]
    rotations = solve_two_bone_ik(rotations, torch.tensor(joints), torch.tensor(ankle_targets), LEGS)

    hips = joints[:, sk.HIPS].mean(1)
    joints = compute_joints_from_head(rotations, torch.tensor(offsets)).numpy()
    feet = joints[:, sk.FEET] + (hips - joints[:, sk.HIPS].mean(1))[:, None]
    contacts = compute_speed(feet) < _MAX_CONTACT_SPEED_M_S
    if not is_uneven:
        contacts &= feet[..., 2] - foot_heights < _MAX_CONTACT_HEIGHT_M
    hips[:, :2] -= hips[0, :2].copy()
    name = clip.name + UNEVEN_SUFFIX if is_uneven else clip.name
    return RetargetedClip(name=name, local_rotations=sk.to_local(rotations.numpy()), hips=hips, contacts=contacts)


def _fit_path_scale(hips: np.ndarray, relative_joints: np.ndarray) -> float:
    """Return the scale of the path `hips` (T, 3) that minimises the supporting foot's sliding; 1 if stationary.

    `relative_joints` (T, 22, 3) are relative to `hips`.
    """
    hip_steps = np.diff(hips[:, :2], axis=0)
    foot_steps = np.diff(relative_joints[:, sk.FEET, :2], axis=0)
    slide_distances = np.linalg.norm(hip_steps[:, None] + foot_steps, axis=-1)
    is_stance = slide_distances.min(1) < _MAX_STANCE_SLIDE_RATIO * np.linalg.norm(hip_steps, axis=-1)
    hip_steps = hip_steps[is_stance]
    support_steps = foot_steps[is_stance, slide_distances[is_stance].argmin(1)]
    numerator = _PATH_SCALE_PRIOR_M2 - (hip_steps * support_steps).sum()
    denominator = _PATH_SCALE_PRIOR_M2 + (hip_steps * hip_steps).sum()
    return float(np.clip(numerator / denominator, *_PATH_SCALE_RANGE))


def _is_off_floor(clearance: np.ndarray, foot_speeds: np.ndarray) -> bool:
    """Return whether the body is supported above the floor, is airborne for longer than a jump, or penetrates it.

    `clearance` (T,) is the height of the body's lowest point in metres, and `foot_speeds` (T, 4) are in m/s.
    """
    is_elevated_and_stationary = (clearance > _ELEVATED_HEIGHT_M) & (foot_speeds.min(1) < _MAX_STATIONARY_SPEED_M_S)
    return bool(
        is_elevated_and_stationary.sum() > _MAX_ELEVATED_STATIONARY_FRAMES
        or minimum_filter1d(clearance, _MAX_JUMP_FRAMES).max() > _ELEVATED_HEIGHT_M
        or clearance.min() < -_MAX_PENETRATION_M
    )


def _is_supported_by_feet(joints: np.ndarray, has_foot_support: np.ndarray) -> bool:
    """Return whether the body is rarely recumbent, and often has a slow foot as its lowest point (mask (T,))."""
    body_axes = joints[:, sk.HEAD] - joints[:, sk.ANKLES].mean(1)
    is_recumbent = body_axes[:, 2] < _MAX_RECUMBENT_COSINE * np.linalg.norm(body_axes, axis=1)
    return bool(is_recumbent.mean() < _MAX_RECUMBENT_FRACTION and has_foot_support.mean() > _MIN_FOOT_SUPPORT_FRACTION)


def _compute_hip_drop(joints: np.ndarray, ankle_targets: np.ndarray, leg_length: np.ndarray) -> np.ndarray:
    """Return a smooth downward offset (T,) in metres that brings `ankle_targets` (T, 2, 3) within the legs' range."""
    distances = np.linalg.norm(joints[:, sk.HIPS] - ankle_targets, axis=-1).max(1)
    excess = (distances - _MAX_LEG_EXTENSION_RATIO * leg_length).clip(0, _MAX_HIP_DROP_M)
    envelope = maximum_filter1d(excess, _HIP_DROP_WINDOW_FRAMES)
    return gaussian_filter1d(envelope, _HIP_DROP_SMOOTHING_STD_FRAMES, mode="nearest")
