"""Metrics of what a humanoid's controller reads from a body: pelvis pitch, wrist rotation and the first step."""

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.kinematics import ARMS
from omniegocap_ros.evaluation.cases import EvaluationCase
from omniegocap_ros.geometry.quaternions import to_scipy_rotation
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates

# A walk starts when both ankles have been still for STANCE_FRAMES, and the pelvis then travels MIN_WALK_DISTANCE_M.
STANCE_FRAMES = sk.FPS // 2
MAX_STANCE_DISPLACEMENT_M = 0.03
WALK_FRAMES = 2 * sk.FPS
MIN_WALK_DISTANCE_M = 0.5
STEP_DISPLACEMENT_M = 0.1  # a step counts once an ankle is this far from its stance position, horizontally


def collect_controller_samples(case: EvaluationCase, segment: slice, poses: PoseEstimates) -> dict[str, np.ndarray]:
    """Return the samples of each metric, for `poses` that cover `segment` of `case`."""
    true_rotations = case.truth.rotations[segment]
    pitch_errors_rad = _compute_pelvis_pitch(poses.rotations) - _compute_pelvis_pitch(true_rotations)
    pitch_errors_deg = (np.degrees(pitch_errors_rad) + 180) % 360 - 180
    wrist_residuals = poses.rotations[:, sk.WRISTS].swapaxes(-1, -2) @ true_rotations[:, sk.WRISTS]
    wrist_errors_deg = np.degrees(to_scipy_rotation(wrist_residuals).magnitude()).reshape(-1, len(sk.WRISTS))
    return {
        "Pelvis pitch, °": np.abs(pitch_errors_deg),
        "Pelvis pitch bias of a clip, °": np.abs(pitch_errors_deg.mean()),
        "Wrist rotation, °": wrist_errors_deg,
        "Wrist rotation when seen, °": wrist_errors_deg[case.frames.seen[segment, ARMS]],
        "First-step delay, ms": 1000 * compute_first_step_delays(case.truth.joints[segment], poses.joints),
    }


def compute_first_step_delays(true_joints: np.ndarray, joints: np.ndarray) -> np.ndarray:
    """Return the seconds by which the first step in `joints` (T, 22, 3) follows the true one, for each walk's start.

    A step that is missing counts as taken at the end of `WALK_FRAMES`.
    """
    delays_s = []
    start = STANCE_FRAMES
    while start + WALK_FRAMES < len(joints):
        if _is_walk_start(true_joints, start):
            # The window begins in the stance, so that an early step gives a negative delay.
            window = slice(start - STANCE_FRAMES, start + WALK_FRAMES)
            delays_s.append((_find_first_step(joints[window]) - _find_first_step(true_joints[window])) / sk.FPS)
            start += WALK_FRAMES
        start += 1
    return np.array(delays_s)


def _compute_pelvis_pitch(rotations: np.ndarray) -> np.ndarray:
    """Return the forward tilt (T,) in radians, which does not depend on the heading."""
    world_up_in_pelvis = rotations[:, sk.PELVIS, 2]
    return np.arctan2(-world_up_in_pelvis[:, 0], world_up_in_pelvis[:, 2])


def _compute_ankle_displacements(joints: np.ndarray) -> np.ndarray:
    """Return the larger of the ankles' horizontal distances (T,) from their positions in the first frame."""
    displacements = joints[:, sk.ANKLES, :2] - joints[0, sk.ANKLES, :2]
    return np.linalg.norm(displacements, axis=-1).max(1)


def _is_walk_start(joints: np.ndarray, index: int) -> bool:
    displacements_m = _compute_ankle_displacements(joints[index - STANCE_FRAMES : index + 1])
    is_stance_end = displacements_m[:-1].max() <= MAX_STANCE_DISPLACEMENT_M < displacements_m[-1]
    distance_m = np.linalg.norm(joints[index + WALK_FRAMES, sk.PELVIS, :2] - joints[index, sk.PELVIS, :2])
    return bool(is_stance_end and distance_m >= MIN_WALK_DISTANCE_M)


def _find_first_step(joints: np.ndarray) -> int:
    has_stepped = _compute_ankle_displacements(joints) > STEP_DISPLACEMENT_M
    return int(has_stepped.argmax()) if has_stepped.any() else len(joints)
