"""Turns 30 Hz bodies into a continuous target, blended between the wearer's pose and the neutral stance."""

import math
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.geometry.quaternions import to_scipy_rotation
from omniegocap_ros.teleoperation.balance import align_pelvis_with_trunk, flex_knees
from omniegocap_ros.teleoperation.posture import compute_heading
from omniegocap_ros.teleoperation.target import (
    BodyTarget,
    build_target,
    get_target_pelvis_height,
    make_neutral_stance,
    make_yaw_matrix,
)

BLEND_DURATION_S = 1.0
SMOOTHING_TIME_CONSTANT_S = 0.04
# After the last body, velocities decay with these time constants, so that the target never halts abruptly.
JOINT_DECAY_TIME_CONSTANT_S = 0.1
ROOT_DECAY_TIME_CONSTANT_S = 0.4
MAX_JOINT_SPEED_RAD_PER_S = 12.0
MAX_ROOT_SPEED_M_PER_S = 2.5
MAX_YAW_RATE_RAD_PER_S = 5.0
# Above those of walking. They attenuate a world jump that is too small to be distinguished from real motion.
MAX_ROOT_ACCELERATION_M_PER_S2 = 10.0
MAX_YAW_ACCELERATION_RAD_PER_S2 = 40.0
MAX_TIME_STEP_S = 0.04  # a late update advances by this much only

# The neck, head and arms. The other joints carry the robot's weight, and are engaged together as "the legs".
_IS_UPPER_BODY_JOINT = np.arange(sk.JOINT_COUNT) >= sk.NECK


class _Keyframe(NamedTuple):
    """A body, with its velocities since the previous one."""

    stamp: float
    arrival_time: float
    local_rotations: Rotation  # the pelvis's has no yaw
    angular_velocities: np.ndarray  # (22, 3)
    world_pose: np.ndarray  # the pelvis's x, y and yaw in the tracker's world
    path_pose: np.ndarray  # the sum of its steps, scaled to the target's size; yaw is unwrapped
    path_velocity: np.ndarray


class PoseBlender:
    """Holds the target. Its speed is bounded whatever the input, and it moves only by the wearer's steps and turns."""

    def __init__(self) -> None:
        self._neutral_stance = make_neutral_stance()
        self._keyframe: _Keyframe | None = None
        self._local_rotations = self._neutral_stance
        self._path_pose = np.zeros(3)  # the smoothed `path_pose` of the keyframes
        self._path_velocity = np.zeros(3)  # the velocity of `_path_pose`, within the limits
        self._planar_pose = np.zeros(3)  # the target's x, y and yaw
        self._upper_body_progress = 0.0  # from 0, the neutral stance, to 1, the wearer's pose
        self._leg_progress = 0.0
        self._last_update_time: float | None = None

    @property
    def is_neutral(self) -> bool:
        return self._upper_body_progress == 0 and self._leg_progress == 0

    def clear_keyframe(self) -> None:
        """Make the next body the start of a new path. Call this only while `is_neutral`."""
        self._keyframe = None
        self._path_velocity = np.zeros(3)

    def add_body(self, frame: Motion, standing_pelvis_height: float, time: float) -> None:
        """Follow the one-frame motion that arrived at `time`. It must continue the previous one, with a later stamp."""
        yaw = compute_heading(frame.rotations[0, sk.PELVIS])
        rotations = flex_knees(align_pelvis_with_trunk(frame.rotations[0], frame.joints[0]))
        local_rotations = to_scipy_rotation(sk.to_local(make_yaw_matrix(-yaw) @ rotations))
        world_pose = np.array([*frame.joints[0, sk.PELVIS, :2], yaw])
        keyframe = _Keyframe(
            stamp=float(frame.stamps[0]),
            arrival_time=time,
            local_rotations=local_rotations,
            angular_velocities=np.zeros((sk.JOINT_COUNT, 3)),
            world_pose=world_pose,
            path_pose=np.array([0, 0, yaw]),
            path_velocity=np.zeros(3),
        )
        previous = self._keyframe
        if previous is None:
            self._path_pose = keyframe.path_pose
        else:
            interval_s = keyframe.stamp - previous.stamp
            step = world_pose - previous.world_pose
            step[:2] *= get_target_pelvis_height() / standing_pelvis_height
            step[2] = math.remainder(step[2], math.tau)
            keyframe = keyframe._replace(
                angular_velocities=(previous.local_rotations.inv() * local_rotations).as_rotvec() / interval_s,
                path_pose=previous.path_pose + step,
                path_velocity=step / interval_s,
            )
        self._keyframe = keyframe

    def update_target(self, time: float, follows_upper_body: bool, follows_legs: bool) -> BodyTarget:
        """Advance to `time`. Each part blends towards the wearer's pose if it follows, else to the neutral stance."""
        time_step_s = 0.0
        if self._last_update_time is not None:
            time_step_s = min(max(time - self._last_update_time, 0.0), MAX_TIME_STEP_S)
        self._last_update_time = time
        self._upper_body_progress = _advance_blend(self._upper_body_progress, follows_upper_body, time_step_s)
        self._leg_progress = _advance_blend(self._leg_progress, follows_legs, time_step_s)

        gain = -math.expm1(-time_step_s / SMOOTHING_TIME_CONSTANT_S)
        goal_rotations = self._neutral_stance
        if self._keyframe is not None:
            elapsed_s = max(time - self._keyframe.arrival_time, 0.0)
            goal_rotations = self._blend_rotations(self._keyframe, elapsed_s)
            self._move_root(self._keyframe, elapsed_s, gain, time_step_s)
        steps = gain * (self._local_rotations.inv() * goal_rotations).as_rotvec()
        steps = _limit_norms(steps, MAX_JOINT_SPEED_RAD_PER_S * time_step_s)
        self._local_rotations = self._local_rotations * Rotation.from_rotvec(steps)
        return build_target(time, self._local_rotations, self._planar_pose)

    def _blend_rotations(self, keyframe: _Keyframe, elapsed_s: float) -> Rotation:
        velocities = _limit_norms(keyframe.angular_velocities, MAX_JOINT_SPEED_RAD_PER_S)
        extrapolation = Rotation.from_rotvec(velocities * _integrate_decay(elapsed_s, JOINT_DECAY_TIME_CONSTANT_S))
        deviations = (self._neutral_stance.inv() * keyframe.local_rotations * extrapolation).as_rotvec()
        weights = np.where(
            _IS_UPPER_BODY_JOINT,
            _compute_smoothstep(self._upper_body_progress),
            _compute_smoothstep(self._leg_progress),
        )
        return self._neutral_stance * Rotation.from_rotvec(weights[:, None] * deviations)

    def _move_root(self, keyframe: _Keyframe, elapsed_s: float, gain: float, time_step_s: float) -> None:
        if time_step_s == 0:
            return
        goal = keyframe.path_pose + keyframe.path_velocity * _integrate_decay(elapsed_s, ROOT_DECAY_TIME_CONSTANT_S)
        step = gain * (goal - self._path_pose)
        R_target_path = make_yaw_matrix(self._planar_pose[2] - self._path_pose[2])
        self._path_pose = self._path_pose + step
        # Motion above the limits is dropped, so that the target does not continue after the wearer has stopped.
        velocity = _limit_planar_vector(step / time_step_s, MAX_ROOT_SPEED_M_PER_S, MAX_YAW_RATE_RAD_PER_S)
        acceleration = _limit_planar_vector(
            (velocity - self._path_velocity) / time_step_s,
            MAX_ROOT_ACCELERATION_M_PER_S2,
            MAX_YAW_ACCELERATION_RAD_PER_S2,
        )
        self._path_velocity = self._path_velocity + acceleration * time_step_s
        target_velocity = _compute_smoothstep(self._leg_progress) * R_target_path @ self._path_velocity
        self._planar_pose = self._planar_pose + target_velocity * time_step_s


def _advance_blend(progress: float, is_following: bool, time_step_s: float) -> float:
    if is_following:
        return min(progress + time_step_s / BLEND_DURATION_S, 1.0)
    return max(progress - time_step_s / BLEND_DURATION_S, 0.0)


def _compute_smoothstep(progress: float) -> float:
    """Return the smoothstep of `progress`, whose slope is zero at 0 and 1."""
    return progress**2 * (3 - 2 * progress)


def _integrate_decay(elapsed_s: float, time_constant_s: float) -> float:
    """Return the distance covered in `elapsed_s` at a unit velocity that decays exponentially."""
    return -time_constant_s * math.expm1(-elapsed_s / time_constant_s)


def _limit_planar_vector(vector: np.ndarray, max_linear: float, max_angular: float) -> np.ndarray:
    """Limit the norm of the x and y components of `vector` (3,), and separately its yaw component."""
    return np.concatenate([_limit_norms(vector[:2], max_linear), _limit_norms(vector[2:], max_angular)])


def _limit_norms(vectors: np.ndarray, max_norm: float) -> np.ndarray:
    norms = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors * np.divide(max_norm, norms, out=np.ones_like(norms), where=norms > max_norm)
