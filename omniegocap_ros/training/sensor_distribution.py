"""The distribution of simulated sensors in training."""

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.kinematics import ARMS, LEGS
from omniegocap_ros.simulation.sensors import FULL_VIEW_CAMERA, NO_VIEW_CAMERA, SensorModel, sample_camera

CAMERA_PROBABILITIES = (0.72, 0.22, 0.06)  # a limited field of view, controllers, no hand tracking
DROPOUT_PROBABILITY = 0.75
CONTROLLER_DROPOUT_PROBABILITY = 0.4
RIG_ERROR_PROBABILITY = 0.65
LARGE_PITCH_ERROR_PROBABILITY = 0.3  # given rig errors
CALIBRATION_FAULT_PROBABILITY = 0.07
HAND_LATENCY_PROBABILITY = 0.08
GRIP_OFFSET_PROBABILITY = 0.04
ANKLE_TRACKER_PROBABILITY = 0.16
ANKLE_OFFSET_PROBABILITY = 0.6  # given ankle trackers
BODY_CAMERA_PROBABILITY = 0.15
SLOW_TRACKER_PROBABILITY = 0.1
HEAD_JITTER_PROBABILITY = 0.3


def sample_sensor_model(rng: np.random.Generator) -> SensorModel:
    """Sample a camera, the cues that it reports, and its errors."""
    cameras = [sample_camera(rng, either_tilt_bound=rng.random() < 0.5), FULL_VIEW_CAMERA, NO_VIEW_CAMERA]
    camera = cameras[rng.choice(len(cameras), p=CAMERA_PROBABILITIES)]
    dropout_probability = CONTROLLER_DROPOUT_PROBABILITY if camera is FULL_VIEW_CAMERA else DROPOUT_PROBABILITY
    sensor = SensorModel(camera, has_dropouts=rng.random() < dropout_probability)
    if rng.random() < RIG_ERROR_PROBABILITY:
        _add_rig_errors(sensor, rng)
    if rng.random() < CALIBRATION_FAULT_PROBABILITY:
        _add_calibration_fault(sensor, rng)
    if rng.random() < HAND_LATENCY_PROBABILITY:
        sensor.cue_latency_s = rng.uniform(0.01, 0.1)
    if rng.random() < GRIP_OFFSET_PROBABILITY:
        sensor.tracker_offset_std[ARMS] = rng.uniform(0.01, 0.06)
        sensor.cue_rotation_std = np.radians(rng.uniform(5, 25))
    if rng.random() < HEAD_JITTER_PROBABILITY:
        sensor.head_jitter_std = rng.uniform(0, 0.0012)
    _select_cue_sources(sensor, rng)
    return sensor


def _add_rig_errors(sensor: SensorModel, rng: np.random.Generator) -> None:
    sensor.add_rig_errors(rng, scale=rng.uniform(0.4, 1.5))
    sensor.mount_rotation_std[1] *= 1.3
    if rng.random() < LARGE_PITCH_ERROR_PROBABILITY:
        sensor.mount_rotation_std[1] = np.radians(17)
        sensor.head_offset_std = 0.04
    # Jitter is independent of the mount error, so that the network cannot infer one from the other.
    sensor.cue_jitter_std = np.full(sk.CUE_COUNT, max(0, rng.uniform(-0.004, 0.008)))
    sensor.wrist_bend_std *= rng.choice([0.6, 1.5], p=[0.85, 0.15])


def _add_calibration_fault(sensor: SensorModel, rng: np.random.Generator) -> None:
    """Set large mount and floor errors, which train the network to predict larger error radii."""
    sensor.mount_rotation_std = np.radians([6, 20, 12]) * rng.uniform(0.3, 1, 3)
    sensor.head_offset_std = rng.uniform(0.02, 0.09)
    sensor.floor_error_std = rng.uniform(0.02, 0.18)
    sensor.cue_offset_std = rng.uniform(0.005, 0.03)


def _select_cue_sources(sensor: SensorModel, rng: np.random.Generator) -> None:
    has_ankle_trackers = rng.random() < ANKLE_TRACKER_PROBABILITY
    ankle_probability = 0.9 if has_ankle_trackers else 0
    sensor.available = tuple(rng.random(sk.CUE_COUNT) < [0.98, 0.98, ankle_probability, ankle_probability])
    if has_ankle_trackers and rng.random() < ANKLE_OFFSET_PROBABILITY:
        sensor.tracker_offset_std[LEGS] = rng.uniform(0.005, 0.025)
    sensor.oriented = tuple(np.repeat(rng.random(2) < [0.75, 0.5], 2))
    if rng.random() < BODY_CAMERA_PROBABILITY:
        sensor.body_camera_count = int(rng.choice([1, 2, 4], p=[0.1, 0.25, 0.65]))
    elif rng.random() < SLOW_TRACKER_PROBABILITY:
        sensor.cue_period_frames = int(rng.integers(2, 7))
    elif rng.random() < (0.15 if has_ankle_trackers else 0.05):
        sensor.cue_jitter_std = rng.uniform(0.005, 0.03, sk.CUE_COUNT)
