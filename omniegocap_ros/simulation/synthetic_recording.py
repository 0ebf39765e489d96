"""A procedural recording for the demo, tests and benchmarks: a wearer stands, walks an arc, reaches and crouches."""

from typing import NamedTuple

import numpy as np
from scipy.integrate import cumulative_trapezoid
from scipy.spatial.transform import Rotation

from omniegocap_ros.tracking.events import Channel, PointCloud, Role
from omniegocap_ros.tracking.recording import PoseStream, Recording

START_STAMP_S = 1000.0
HEAD_HEIGHT_M = 1.52
FLOOR_Z_M = -HEAD_HEIGHT_M  # as in SLAM, the origin is the initial head position

# The actions repeat with this period, and each is active during its interval of the cycle.
CYCLE_DURATION_S = 14.0
WALK_INTERVAL_S = (1.5, 7.0)
REACH_INTERVAL_S = (7.3, 10.0)
CROUCH_INTERVAL_S = (10.2, 13.6)
_WALK_RAMP_S = 0.9
_REACH_RAMP_S = 0.9
_CROUCH_RAMP_S = 1.2

_GAIT_PERIOD_S = 1.15  # two steps
_WALK_SPEED_M_S = 1.1
_PATH_CURVATURE_RAD_PER_M = 0.28
_INTEGRATION_STEP_S = 0.01
_MAX_HAND_DEPRESSION_RAD = np.radians(70)  # the lower limit of the hand tracker's field of view
_POINT_NOISE_STD_M = 0.005


class _Trajectories(NamedTuple):
    """World poses (N, 7): `x y z qx qy qz qw`."""

    left_wrist: np.ndarray
    right_wrist: np.ndarray
    head: np.ndarray


def _compute_envelope(times: np.ndarray, interval: tuple[float, float], ramp_duration: float) -> np.ndarray:
    """Return weights (N,) that are 0 outside `interval` of each cycle, and ramp to 1 inside it by smootherstep."""
    start, end = interval
    cycle_times = times % CYCLE_DURATION_S
    fraction = (np.minimum(cycle_times - start, end - cycle_times) / ramp_duration).clip(0, 1)
    return fraction**3 * (10 - 15 * fraction + 6 * fraction**2)


def _compute_heading(times: np.ndarray) -> np.ndarray:
    """Return the yaw (N,) in radians, by integrating the walking speed along the arc."""
    grid_times = np.arange(0, times[-1] + 2 * _INTEGRATION_STEP_S, _INTEGRATION_STEP_S)
    speed = _WALK_SPEED_M_S * _compute_envelope(grid_times, WALK_INTERVAL_S, _WALK_RAMP_S)
    return _PATH_CURVATURE_RAD_PER_M * np.interp(times, grid_times, cumulative_trapezoid(speed, grid_times, initial=0))


def _compute_trajectories(times: np.ndarray) -> _Trajectories:
    """Evaluate the animation at `times` (N,) in seconds. The literals are its amplitudes, in metres and radians."""
    walk_weight = _compute_envelope(times, WALK_INTERVAL_S, _WALK_RAMP_S)
    reach_weight = _compute_envelope(times, REACH_INTERVAL_S, _REACH_RAMP_S)
    crouch_weight = _compute_envelope(times, CROUCH_INTERVAL_S, _CROUCH_RAMP_S)
    gait_phase = 2 * np.pi * times / _GAIT_PERIOD_S
    arm_swing = walk_weight * np.cos(gait_phase)
    postural_sway = 0.003 * np.column_stack([np.sin(0.9 * times), np.sin(1.3 * times), 0.3 * np.sin(1.7 * times)])

    # The base frame is on the floor below the wearer, with x along the heading.
    heading = _compute_heading(times)
    base_x = np.sin(heading) / _PATH_CURVATURE_RAD_PER_M
    base_y = (1 - np.cos(heading)) / _PATH_CURVATURE_RAD_PER_M
    base_position = np.column_stack([base_x, base_y, np.full(len(times), FLOOR_Z_M)])
    R_world_base = Rotation.from_euler("z", heading[:, None])

    def transform_to_world(position: np.ndarray, rotation: Rotation) -> np.ndarray:
        return np.c_[base_position + R_world_base.apply(position + postural_sway), (R_world_base * rotation).as_quat()]

    def compute_head_poses() -> np.ndarray:
        x = 0.006 * walk_weight * np.sin(2 * gait_phase) + 0.05 * reach_weight + 0.2 * crouch_weight
        y = -0.025 * walk_weight * np.sin(gait_phase)
        z = HEAD_HEIGHT_M - walk_weight * (0.022 + 0.018 * np.cos(2 * gait_phase)) - 0.58 * crouch_weight
        # Balance corrections. Without them, the head would stop after each action as rigidly as on a table.
        balance_amplitude = 0.005 * (times - WALK_INTERVAL_S[0]).clip(0, 1)
        yaw = 0.02 * arm_swing + 3 * postural_sway[:, 0] + balance_amplitude * np.sin(7 * times)
        pitch = 0.06 + 0.06 * walk_weight - 0.1 * reach_weight + 0.45 * crouch_weight
        pitch += balance_amplitude * np.cos(7 * times)
        roll = 2 * postural_sway[:, 1]
        return transform_to_world(np.c_[x, y, z], Rotation.from_euler("ZYX", np.c_[yaw, pitch, roll]))

    def compute_wrist_poses(y_sign: int, arm_reach_weight: np.ndarray) -> np.ndarray:
        x = 0.04 + 0.15 * y_sign * arm_swing + 0.5 * arm_reach_weight + 0.36 * crouch_weight
        y = y_sign * (0.22 - 0.06 * arm_reach_weight - 0.04 * crouch_weight)
        z = (
            0.87
            + 0.025 * arm_swing**2
            + 0.025 * y_sign * arm_swing
            + 0.52 * arm_reach_weight**1.5
            - 0.45 * crouch_weight
        )
        pitch = 1.35 - 0.4 * y_sign * arm_swing - 1.6 * arm_reach_weight - 0.7 * crouch_weight
        roll = -y_sign * (1.4 - arm_reach_weight - 0.5 * crouch_weight)
        return transform_to_world(np.c_[x, y, z], Rotation.from_euler("YX", np.c_[pitch, roll]))

    return _Trajectories(
        left_wrist=compute_wrist_poses(y_sign=1, arm_reach_weight=np.zeros_like(reach_weight)),
        right_wrist=compute_wrist_poses(y_sign=-1, arm_reach_weight=reach_weight),
        head=compute_head_poses(),
    )


def make_room_points(seed: int = 0) -> np.ndarray:
    """Return a point cloud (N, 3) of a room in metres. Its table has more points than its floor."""
    rng = np.random.default_rng(seed)
    boxes = [  # point count, minimum corner, maximum corner
        (1500, (-2, -2, 0), (6, 6, 0)),  # floor
        (1500, (-2, -2, 2.6), (6, 6, 2.6)),  # ceiling
        (1500, (-2, -2, 0), (6, -2, 2.6)),  # wall
        (1500, (-2, -2, 0), (-2, 6, 2.6)),  # wall
        (2500, (1, -1.6, 0.75), (2.6, -0.8, 0.75)),  # table
        (50, (-900, -900, -900), (900, 900, 900)),  # outliers
    ]
    points = np.concatenate([rng.uniform(low, high, (count, 3)) for count, low, high in boxes])
    return points + rng.normal(0, _POINT_NOISE_STD_M, points.shape) + [0, 0, FLOOR_Z_M]


def make_synthetic_recording(
    seconds: float = CYCLE_DURATION_S, head_rate: float = 60, hand_rate: float = 30
) -> Recording:
    """Return head and wrist streams at the given rates in Hz, and one point cloud.

    A wrist has samples only while it is less than 70° below the head's forward axis.
    """
    hand_times = np.arange(0, seconds, 1 / hand_rate)
    poses = _compute_trajectories(hand_times)
    R_head_world = Rotation.from_quat(poses.head[:, 3:]).inv()
    streams = []
    for role, wrist_poses in ((Role.LEFT_WRIST, poses.left_wrist), (Role.RIGHT_WRIST, poses.right_wrist)):
        forward, _, up = R_head_world.apply(wrist_poses[:, :3] - poses.head[:, :3]).T
        is_in_view = np.arctan2(-up, forward) < _MAX_HAND_DEPRESSION_RAD
        samples = np.c_[START_STAMP_S + hand_times, wrist_poses][is_in_view]
        streams.append(PoseStream.from_ordered_samples("hand", Channel(role=role, frame_id="odom"), samples))

    head_times = np.arange(0, seconds, 1 / head_rate)
    head_samples = np.c_[START_STAMP_S + head_times, _compute_trajectories(head_times).head]
    head_channel = Channel(role=Role.HEAD, frame_id="odom", child_frame_id="headset")
    streams.append(PoseStream.from_ordered_samples("head", head_channel, head_samples))
    cloud = PointCloud(stamp=START_STAMP_S, frame_id="odom", points=make_room_points())
    return Recording(streams=streams, auxiliary_events=[(START_STAMP_S, cloud)])
