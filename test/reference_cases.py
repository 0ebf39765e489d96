"""Inputs whose reconstruction by the shipped weights is stored in `test/reference`.

Run this file to record the outputs again after an intended change of the weights or the method.
"""

from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.fusion.rig import load_rig
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording
from omniegocap_ros.tracking.events import Detections, Role
from omniegocap_ros.tracking.recording import Recording

REFERENCE_DIRECTORY = Path(__file__).with_name("reference")
STORED_FIELDS = ("stamps", "segment", "observed", "joints", "radius95", "forecast", "forecast_radius95")
FRAME_STRIDE = 7
DURATION_S = 10


def make_hand_samples():
    recording = make_synthetic_recording(DURATION_S)
    return {
        "head": recording.get_samples(Role.HEAD),
        "left_wrist": recording.get_samples(Role.LEFT_WRIST),
        "right_wrist": recording.get_samples(Role.RIGHT_WRIST),
    }


def compute_ankle_positions(head, side):
    """Positions (N, 3) below the head samples (N, 8); each foot lifts once in 2 s. `side` is 1 (left) or -1."""
    heading = Rotation.from_quat(head[:, 4:]).as_euler("ZYX")[:, :1]
    positions = head[:, 1:4] + Rotation.from_euler("z", heading).apply([-0.05, 0.11 * side, 0])
    positions[:, 2] = FLOOR_Z_M + 0.08 + 0.12 * np.sin(side * np.pi * head[:, 0]).clip(0) ** 2
    return positions


def make_hands_case():
    return api.from_arrays(**make_hand_samples()), {}


def make_ankles_case():
    samples = make_hand_samples()
    head = samples["head"][::2]
    samples["left_ankle"] = np.c_[head[:, 0], compute_ankle_positions(head, 1)]
    samples["right_ankle"] = np.c_[head[:, 0], compute_ankle_positions(head, -1), head[:, 4:]]
    return api.from_arrays(**samples), {"height": 1.7}


def make_rig_case():
    recording = make_synthetic_recording(DURATION_S)
    head = recording.get_samples(Role.HEAD)[::2]
    R_head_world = Rotation.from_quat(head[:, 4:]).inv()
    ankles = [R_head_world.apply(compute_ankle_positions(head, side) - head[:, 1:4]) for side in (1, -1)]
    arm_swing = np.sin(2 * head[:, :1])
    wrists = [[0.2, 0.2 * side, -0.45] + side * arm_swing * [0.1, 0, 0.05] for side in (1, -1)]
    cameras = load_rig("front-rear")
    views = []
    for stamp, points in zip(head[:, 0].tolist(), np.stack(wrists + ankles, 1), strict=True):
        for camera in cameras:
            pixels, in_view = camera.project_points(points)
            views.append((stamp - 0.02, Detections(camera.name, stamp, pixels, 1.0 * in_view, np.ones(4))))
    return Recording(recording.streams[-1:], views), {"rig": "front-rear"}


def make_gap_case():
    """A 1 s loss of tracking at 3 s, and a 0.5 m jump of the tracker's world at 6 s."""
    samples = {}
    for name, rows in make_hand_samples().items():
        elapsed_s = rows[:, 0] - 1000
        rows[elapsed_s > 6, 1] += 0.5
        samples[name] = rows[(elapsed_s < 3) | (elapsed_s > 4)]
    return api.from_arrays(**samples), {}


def make_sampling_case():
    return api.from_arrays(**make_hand_samples()), {"steps": 2, "seed": 1}


CASES = {
    "hands": make_hands_case,
    "ankles": make_ankles_case,
    "rig": make_rig_case,
    "gap": make_gap_case,
    "sampling": make_sampling_case,
}
MODES = ("offline", "live")


def get_reference_path(case, mode):
    return REFERENCE_DIRECTORY / f"{case}_{mode}.npz"


def reconstruct_case(case, mode):
    """Return the `STORED_FIELDS` of every `FRAME_STRIDE`-th frame."""
    recording, settings = CASES[case]()
    motion = api.reconstruct(recording, live=mode == "live", floor=FLOOR_Z_M, **settings)
    return {name: getattr(motion, name)[::FRAME_STRIDE] for name in STORED_FIELDS}


if __name__ == "__main__":
    for case in CASES:
        for mode in MODES:
            np.savez_compressed(get_reference_path(case, mode), **reconstruct_case(case, mode))
