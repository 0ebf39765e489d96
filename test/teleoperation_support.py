"""Analytic bodies for the tests of teleoperation."""

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.teleoperation.target import build_target, make_neutral_stance

GROUND_Z_M = -1.5
HEADING_RAD = 2.0
WALKING_SPEED_M_PER_S = 1.2
SEATED_PITCHES_RAD = {1: -1.5, 2: -1.5, 4: 1.5, 5: 1.5}  # by joint index: hips and knees
SQUATTING_PITCHES_RAD = {0: 0.6, 1: -2.0, 2: -2.0, 4: 2.0, 5: 2.0, 7: -0.6, 8: -0.6}
LYING_PITCHES_RAD = {0: -1.5}


def make_frame(stamp, pitches_rad=None, distance_m=0.0, segment=0):
    """Return the mean body with its left arm raised, `distance_m` along its heading from (3, -2)."""
    rotvecs = make_neutral_stance().as_rotvec()
    rotvecs[sk.SHOULDERS[0]] = [0.5, 0, 0]
    for joint, pitch_rad in (pitches_rad or {}).items():
        rotvecs[joint] = [0, pitch_rad, 0]
    planar_pose = [3 + distance_m * np.cos(HEADING_RAD), -2 + distance_m * np.sin(HEADING_RAD), HEADING_RAD]
    pose = build_target(stamp, Rotation.from_rotvec(rotvecs), np.array(planar_pose))
    joints = pose.joints[None] + [0, 0, GROUND_Z_M]
    return Motion(
        stamps=np.array([stamp]),
        segment=np.array([segment]),
        observed=np.ones((1, sk.CUE_COUNT), bool),
        head_position=joints[:, sk.HEAD],
        head_rotation=pose.rotations[None, sk.HEAD],
        rotations=pose.rotations[None],
        joints=joints,
        radius95=np.full((1, sk.JOINT_COUNT), 0.1),
        radius_margin=np.zeros((1, sk.JOINT_COUNT)),
        contacts=np.ones((1, len(sk.FEET))),
        ground=np.array([GROUND_Z_M]),
        open_betas=np.zeros((1, BETA_COUNT)),
        forecast=np.zeros((1, 0, sk.JOINT_COUNT, 3)),
        forecast_radius95=np.zeros((1, 0, sk.JOINT_COUNT)),
        frame_id="world",
        floor=GROUND_Z_M,
        T_output_input=np.eye(4),
        body=load_open_body(),
    )


def make_walking_frame(stamp, extra_distance_m=0.0, segment=0):
    swing_rad = 0.35 * np.sin(2 * np.pi * stamp)
    pitches_rad = dict(zip(sk.HIPS, (swing_rad, -swing_rad), strict=True))
    return make_frame(stamp, pitches_rad, WALKING_SPEED_M_PER_S * stamp + extra_distance_m, segment)


def make_random_target(seed=0):
    rotvecs = np.random.default_rng(seed).normal(0, 0.4, (sk.JOINT_COUNT, 3))
    return build_target(12.5, Rotation.from_rotvec(rotvecs), np.array([1.0, -2.0, HEADING_RAD]))
