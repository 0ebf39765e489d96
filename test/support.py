"""Inputs and helpers that several test files use."""

import os
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.body.skeleton import CUE_JOINTS
from omniegocap_ros.fusion.rig import load_rig
from omniegocap_ros.messages.playback import iterate_playback_messages
from omniegocap_ros.nodes.processes import get_ros_import_error
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording
from omniegocap_ros.tracking.events import Detections, Role
from omniegocap_ros.tracking.recording import Recording
from omniegocap_ros.writers.mcap_bag import write_messages

ROOT = Path(__file__).parents[1]
DEMO_PATH = ROOT / "omniegocap_ros" / "demo.mcap"


def get_shared_path(name):
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"{name} is external data that is not in the repository")
    return path


def require_ros():
    if (import_error := get_ros_import_error()) and not os.environ.get("REQUIRE_ROS"):
        pytest.skip(f"ROS 2 is not available: {import_error}", allow_module_level=True)


def make_sample_arrays(seconds=14, **rates):
    """Return the synthetic recording as the keyword arguments of `from_arrays`."""
    recording = make_synthetic_recording(seconds, **rates)
    return {
        "head": recording.get_samples(Role.HEAD),
        "left_wrist": recording.get_samples(Role.LEFT_WRIST),
        "right_wrist": recording.get_samples(Role.RIGHT_WRIST),
    }


def reconstruct_arrays(samples, **settings):
    return api.reconstruct(api.from_arrays(**samples), **{"floor": FLOOR_Z_M} | settings)


def transform_samples(samples, rotation, translation=0.0):
    """Apply a rigid transform of the world frame to each array (N, 8) of `samples`."""
    transformed = {}
    for name, rows in samples.items():
        positions = rotation.apply(rows[:, 1:4]) + translation
        quaternions = (rotation * Rotation.from_quat(rows[:, 4:])).as_quat()
        transformed[name] = np.c_[rows[:, 0], positions, quaternions]
    return transformed


def write_bag(path, recording, names=None):
    """Write `recording` as an MCAP bag. `names` maps default topics to replacements."""
    names = names or {}
    messages = ((names.get(topic, topic), *fields) for topic, *fields in iterate_playback_messages(recording))
    write_messages(messages, path)
    return path


def compute_distance(first, second):
    return np.linalg.norm(first - second, axis=-1)


def make_yaw_rotation(angle):
    return Rotation.from_rotvec([0, 0, angle])


def make_rig_recording(motion, rig="front-rear"):
    """Return a recording of the synthetic head with keypoints, and the true cue positions (T, 4, 3).

    The keypoints are projections of the wrists of `motion`, and of its ankles displaced outwards by 0.12 m.
    """
    cameras = load_rig(rig)
    joints = motion.joints[:, CUE_JOINTS] + np.c_[[0, 0, 0.12, -0.12]] * motion.rotations[:, None, 0, :, 1]
    cues = (joints - motion.head_position[:, None]) @ motion.head_rotation
    events = []
    for stamp, points in zip(motion.stamps.tolist(), cues, strict=True):
        for camera in cameras:
            pixels, in_view = camera.project_points(points)
            detections = Detections(
                camera=camera.name, stamp=stamp, pixels=pixels, confidence=in_view.astype(float), deviation=np.ones(4)
            )
            events.append((stamp - 0.02, detections))
    return Recording(make_synthetic_recording(len(cues) / 30).streams[-1:], events), joints


def make_head_samples(*keyframes):
    """Return 30 Hz head samples (N, 8) that face +x and interpolate `keyframes`, each (stamp, x, z, activity).

    The activity applies until the next keyframe: "sway" for a worn headset, "walk" to add gait, or "rest".
    """
    key_stamps, key_x, key_z, key_activities = zip(*keyframes, strict=True)
    stamps = np.arange(round(30 * key_stamps[-1])) / 30
    activities = np.array(key_activities)[np.searchsorted(key_stamps, stamps, "right") - 1]
    rng = np.random.default_rng(0)
    positions = np.c_[np.interp(stamps, key_stamps, key_x), 0 * stamps, np.interp(stamps, key_stamps, key_z)]
    positions += rng.normal(0, 3e-4, positions.shape)
    rotation_vectors = rng.normal(0, 5e-4, positions.shape)
    is_worn = activities != "rest"
    positions[is_worn] += 0.007 * np.sin(np.outer(stamps[is_worn], [0.9, 1.3, 1.7])) * [1, 1, 0.15]
    rotation_vectors[is_worn] += np.sin(np.outer(stamps[is_worn], [0, 1.1, 0.7])) * [0, 0.02, 0.08]
    is_walking = activities == "walk"
    positions[is_walking, 2] -= 0.012 * (1 - np.cos(4 * np.pi * stamps[is_walking]))
    return np.c_[stamps, positions, Rotation.from_rotvec(rotation_vectors).as_quat()]


def add_head_samples(live, samples):
    """Pass `samples` (N, 8) to an `api.Live`, and return its motions."""
    return [motion for stamp, *pose in samples for motion in live.head(stamp, pose)]
