import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.evaluation.cases import build_pose_estimates, load_corpus_cases
from omniegocap_ros.evaluation.controller_metrics import compute_first_step_delays
from omniegocap_ros.evaluation.metrics import compute_metrics
from support import ROOT


def make_walk(start_frame, speed_m_per_s=1.0):
    joints = np.zeros((150, sk.JOINT_COUNT, 3))
    joints[..., 0] = (np.arange(150) - start_frame).clip(0)[:, None] * speed_m_per_s / sk.FPS
    return joints


def test_rotation_errors_are_in_degrees_and_pitch_ignores_heading():
    case = load_corpus_cases(ROOT / "test/stored/v1/corpus.npz", "validation", "standard")[0]
    rotations = case.truth.rotations.copy()
    heading, pitch, twist = Rotation.from_rotvec([[0, 0, 40], [0, 7, 0], [12, 0, 0]], degrees=True).as_matrix()
    rotations[:, sk.PELVIS] = heading @ rotations[:, sk.PELVIS] @ pitch
    rotations[:, sk.WRISTS] = rotations[:, sk.WRISTS] @ twist
    metrics = compute_metrics([case], [build_pose_estimates(rotations, case.truth.joints, case.betas)])
    assert metrics["Pelvis pitch, °"] == pytest.approx(7, abs=0.01)
    assert metrics["Pelvis pitch bias of a clip, °"] == pytest.approx(7, abs=0.01)
    assert metrics["Wrist rotation, °"] == pytest.approx(12, abs=0.01)


@pytest.mark.parametrize("delay_frames", [-3, 0, 6])
def test_first_step_delay_is_signed(delay_frames):
    delays_s = compute_first_step_delays(make_walk(40, 1.1), make_walk(40 + delay_frames, 1.1))
    assert delays_s == pytest.approx([delay_frames / sk.FPS])


def test_a_missing_step_is_late_and_standing_has_no_samples():
    assert compute_first_step_delays(make_walk(40), make_walk(150))[0] > 1.5
    assert not compute_first_step_delays(make_walk(150), make_walk(40)).size
