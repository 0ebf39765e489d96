"""After a cue has been seen for 5 frames, its joint is within the cue's spread, for any network output."""

import numpy as np
import pytest

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M
from support import compute_distance, reconstruct_arrays

pytestmark = pytest.mark.parametrize("live", [False, True], ids=["offline", "live"])

STAMPS = np.arange(150) / sk.FPS
CONVERGED_FRAMES = slice(5, None)


def compute_cue_errors(cue_name, positions, live):
    """Reconstruct with a stationary head, and return the distances in metres from the joint to its cue."""
    head = np.c_[STAMPS, np.tile([0, 0, 0, 0, 0, 0, 1], (len(STAMPS), 1))]
    motion = reconstruct_arrays({"head": head, cue_name: np.c_[STAMPS, positions]}, live=live, keep_repeats=True)
    return compute_distance(motion.joints[:, sk.JOINT_NAMES.index(cue_name)], positions)[CONVERGED_FRAMES]


def test_foot_locking_does_not_override_a_tracked_ankle(live):
    lift_m = np.interp(STAMPS, [1, 3], [0, 0.12])
    positions = np.c_[lift_m - 0.05, np.full(len(STAMPS), 0.12), FLOOR_Z_M + 0.12 + lift_m]
    assert compute_cue_errors("left_ankle", positions, live).max() < sk.BASE_SPREAD_M + 0.002


def test_smoothing_does_not_lag_a_fast_wrist(live):
    phase = 2 * np.pi * 4 * STAMPS
    positions = np.c_[np.full(len(STAMPS), 0.25), 0.15 * np.cos(phase) - 0.2, 0.2 * np.sin(phase) - 0.25]
    assert compute_cue_errors("right_wrist", positions, live).max() < sk.BASE_SPREAD_M + 0.002
