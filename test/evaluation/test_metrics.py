"""Each metric is checked on estimates whose error is known analytically."""

from dataclasses import replace

import numpy as np
import pytest

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.evaluation.cases import build_pose_estimates, load_corpus_cases
from omniegocap_ros.evaluation.metrics import compute_metrics
from support import ROOT


@pytest.fixture(scope="module")
def case():
    return load_corpus_cases(ROOT / "test/stored/v1/corpus.npz", "validation", "standard")[0]


def offset_truth(case, offsets_m):
    return build_pose_estimates(case.truth.rotations, case.truth.joints.astype(float) + offsets_m, case.betas)


def make_linear_case(case, speed_m_per_s):
    """Return `case` with its first pose translating along x."""
    joints = case.truth.joints[0] + case.frames.stamps[:, None, None] * [speed_m_per_s, 0, 0]
    return replace(case, truth=case.truth._replace(joints=joints))


def test_a_constant_offset_affects_position_metrics_only(case):
    metrics = compute_metrics([case], [offset_truth(case, [0.03, 0, 0.04])])
    for name in ("MPJPE, mm", "Hands, mm", "Hands when seen, mm", "Legs, mm"):
        assert metrics[name] == pytest.approx(50)
    assert metrics["MPJVE, cm/s"] == pytest.approx(0, abs=1e-6)


def test_a_wrist_offset_is_attributed_to_the_hands(case):
    offsets_m = np.zeros_like(case.truth.joints)
    hands_seen = case.frames.seen[:, :2]
    offsets_m[:, sk.WRISTS, 0] = np.where(hands_seen, 0.01, 0.11)
    metrics = compute_metrics([case], [offset_truth(case, offsets_m)])
    assert metrics["Hands when seen, mm"] == pytest.approx(10)
    assert metrics["Hands, mm"] == pytest.approx(110 - metrics["Hands seen, %"])
    assert metrics["MPJPE, mm"] == pytest.approx(metrics["Hands, mm"] * 2 / sk.JOINT_COUNT)
    assert metrics["Legs, mm"] == 0


def test_velocity_and_jerk_have_the_stated_units(case):
    case = make_linear_case(case, 0)
    times_s = case.frames.stamps[:, None, None]
    linear = compute_metrics([case], [offset_truth(case, times_s * [0.2, 0, 0])])
    assert linear["MPJVE, cm/s"] == pytest.approx(20)
    assert linear["Planted foot's speed, cm/s"] == pytest.approx(20)
    cubic = compute_metrics([case], [offset_truth(case, times_s**3 * [1, 0, 0])])
    assert cubic["Jerk, km/s³"] == pytest.approx(0.006)
    assert cubic["Peak jerk on re-entry, km/s³"] == pytest.approx(0.006)


def test_floor_penetration_is_the_maximum_over_frames(case):
    poses = offset_truth(case, 0)
    poses.joints[10, sk.TOES[0], 2] = -0.07
    assert compute_metrics([case], [poses])["Deepest below the floor, cm"] == pytest.approx(7)


def test_coverage_counts_the_joints_within_their_radius(case):
    poses = offset_truth(case, [0.05, 0, 0])
    poses.radius95[:] = 0.06
    poses.radius95[:, sk.WRISTS] = 0.04
    metrics = compute_metrics([case], [poses])
    assert metrics["Covered, %"] == pytest.approx(100 * 20 / 22)
    assert metrics["Covered, seen hands, %"] == metrics["Covered, unseen hands, %"] == 0
    assert metrics["Covered, legs, %"] == 100
    assert metrics["Radius over error"] == pytest.approx((20 * 60 + 2 * 40) / 22 / 50)


def test_forecasts_are_compared_with_the_truth_at_each_horizon(case):
    case = make_linear_case(case, 1)
    poses = offset_truth(case, 0.001)
    displacements_m = np.array([[0.25, 0.02, 0], [0.5, 0.04, 0]])
    forecast = case.truth.joints[:, None] + displacements_m[:, None]
    poses = poses._replace(
        radius95=poses.radius95 + 0.01, forecast=forecast, forecast_radius95=np.full(forecast.shape[:-1], 0.03)
    )
    metrics = compute_metrics([case], [poses])
    assert metrics["Forecast, 0.25 s, mm"] == pytest.approx(20)
    assert metrics["Forecast, 0.5 s, mm"] == pytest.approx(40)
    assert metrics["Holding still, 0.5 s, mm"] == pytest.approx(499, abs=0.01)
    assert metrics["Covered, 0.25 s ahead, %"] == 100
    assert metrics["Covered, 0.5 s ahead, %"] == 0
