from dataclasses import replace
from pathlib import Path

import numpy as np

from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.evaluation.cases import build_pose_estimates, load_corpus_cases
from omniegocap_ros.evaluation.occupancy_metrics import compute_occupancy_metrics
from omniegocap_ros.reconstruction.motion_builder import build_motion

CORPUS_PATH = Path(__file__).with_name("walk_corpus.npz")
STANDING_SURFACE = "Surface held, standing with both hands seen, %"


def score_true_poses(setup, offset=(0, 0, 0), radius_m=0.1):
    case = load_corpus_cases(CORPUS_PATH, "validation", setup)[0]
    poses = build_pose_estimates(case.truth.rotations, case.truth.joints + offset, case.betas)
    motion = build_motion(case.frames, poses, load_open_body())
    return compute_occupancy_metrics([case], [replace(motion, radius95=np.full_like(motion.radius95, radius_m))])


def test_coverage_follows_the_error_and_the_volume_follows_the_radii():
    exact = score_true_poses("ankle-trackers")
    assert exact[STANDING_SURFACE] > 99
    assert exact["Surface of the hands held, %"] == 100
    assert score_true_poses("ankle-trackers", offset=(0.3, 0.3, 0))[STANDING_SURFACE] < 50
    enlarged = score_true_poses("ankle-trackers", radius_m=0.3)
    assert enlarged["Occupied volume, litres"] > 2 * exact["Occupied volume, litres"]


def test_standing_metrics_require_seen_hands():
    assert STANDING_SURFACE not in score_true_poses("head-only")
