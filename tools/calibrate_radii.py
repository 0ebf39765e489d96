"""Scale the error radii of a weights file, per joint, on the validation split. The file is modified in place.

    python tools/calibrate_radii.py corpus.npz weights.safetensors [OTHER_SKELETON_MOCAP]

Every joint first gets a coverage of `MIN_ROUGH_COVERAGE` in the rough setup, live and offline. The mean radius may be
at most `MAX_RADIUS_TO_ERROR_RATIO` times the mean error of the standard setup; within that limit, the radii are
enlarged at the joints where this adds the most coverage, including on the other skeleton.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.evaluation.cases import EvaluationCase, load_corpus_cases, load_own_skeleton_cases
from omniegocap_ros.evaluation.config import EvaluationConfig
from omniegocap_ros.evaluation.evaluator import Evaluator
from omniegocap_ros.evaluation.metrics import compute_future_joints
from omniegocap_ros.model.config import FORECAST_HORIZONS_S
from omniegocap_ros.model.weights import load_weights
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates

MIN_ROUGH_COVERAGE = 0.93
MAX_RADIUS_TO_ERROR_RATIO = 2.35  # keeps the ratio below 2.5 on smoother mocap, whose errors are smaller
FORECAST_COVERAGE = 0.955
LOG_SCALE_CANDIDATES = np.arange(-1.5, 1.5, 0.01)
SolvedCases = list[tuple[EvaluationCase, PoseEstimates]]


class JointErrors(NamedTuple):
    """Each field is (T, 22). Errors and radii are in metres."""

    error: np.ndarray
    radius: np.ndarray
    is_scalable: np.ndarray  # false for an observed joint, whose radius comes from its cue


def collect_joint_errors(results: SolvedCases) -> JointErrors:
    """Concatenate the position errors and radii of all frames in `results`."""
    error = np.concatenate([np.linalg.norm(poses.joints - case.truth.joints, axis=-1) for case, poses in results])
    first_case = results[0][0]
    is_scalable = np.zeros(error.shape, bool)
    is_scalable[:, first_case.scored_joints] = True
    is_scalable[:, sk.CUE_JOINTS] &= ~np.concatenate([case.frames.seen for case, _ in results])
    return JointErrors(error, np.concatenate([poses.radius95 for _, poses in results]), is_scalable)


def average_sides(values: np.ndarray) -> np.ndarray:
    """Average (..., 22) over left and right, so that the handedness of a few subjects has no effect."""
    return (values + values[..., sk.MIRRORED_JOINTS]) / 2


def compute_coverage(results: SolvedCases) -> np.ndarray:
    """Return the coverage (candidate, joint) after scaling the radii by each candidate."""
    error, radius, is_scalable = collect_joint_errors(results)
    covered_counts = [((error <= radius * scale) & is_scalable).sum(0) for scale in np.exp(LOG_SCALE_CANDIDATES)]
    return average_sides(np.array(covered_counts) / is_scalable.sum(0).clip(1))


def compute_radius_ratios(results: SolvedCases) -> np.ndarray:
    """Return each joint's mean radius (candidate, joint) divided by the mean error of all joints."""
    error, radius, is_scalable = collect_joint_errors(results)
    scaled_part = np.outer(np.exp(LOG_SCALE_CANDIDATES), np.where(is_scalable, radius, 0).mean(0))
    fixed_part = np.where(is_scalable, 0, radius).mean(0)
    return average_sides(scaled_part + fixed_part) / error.mean()


def fit_current_log_scales(results_by_mode: list[dict[str, SolvedCases]]) -> np.ndarray:
    """Return the log scale (22,) of the current radii. Each of `results_by_mode` holds the results of every setup."""
    rough_coverage = np.min([compute_coverage(results_by_setup["rough"]) for results_by_setup in results_by_mode], 0)
    total_coverage = np.mean(
        [sum(map(compute_coverage, results_by_setup.values())) for results_by_setup in results_by_mode], 0
    )
    objective = np.where(rough_coverage >= MIN_ROUGH_COVERAGE, total_coverage, -np.inf)
    ratios = np.array([compute_radius_ratios(results_by_setup["standard"]) for results_by_setup in results_by_mode])
    for lagrange_multiplier in np.geomspace(0.005, 10, 300):
        best_candidates = (objective - lagrange_multiplier * ratios.mean(0)).argmax(0)
        if ratios[:, best_candidates, range(sk.JOINT_COUNT)].mean(1).max() <= MAX_RADIUS_TO_ERROR_RATIO:
            break
    return LOG_SCALE_CANDIDATES[best_candidates]


def fit_forecast_log_scales(results: SolvedCases, horizon_index: int) -> np.ndarray:
    """Return the log scale (22,) at which the forecast radii of one horizon reach `FORECAST_COVERAGE`."""
    ratios = []
    for case, poses in results:
        future_joints = compute_future_joints(case.truth.joints, FORECAST_HORIZONS_S[horizon_index])
        error = np.linalg.norm(poses.forecast[: len(future_joints), horizon_index] - future_joints, axis=-1)
        ratios.append(error / poses.forecast_radius95[: len(future_joints), horizon_index])
    return average_sides(np.log(np.quantile(np.concatenate(ratios), FORECAST_COVERAGE, axis=0)))


def main(corpus_path: Path, weights_path: Path, other_skeleton_directory: Path | None = None) -> None:
    cases_by_setup = {setup: load_corpus_cases(corpus_path, "validation", setup) for setup in ("standard", "rough")}
    if other_skeleton_directory:
        cases_by_setup["other skeleton"] = load_own_skeleton_cases(other_skeleton_directory)
    evaluator = Evaluator(EvaluationConfig(weights=str(weights_path)))
    live_results = {}
    offline_results = {}
    for setup, cases in cases_by_setup.items():
        live_results[setup] = [(case, evaluator.solve_live(case)) for case in cases]
        offline_results[setup] = [(case, evaluator.solve_offline(case)) for case in cases]

    log_scales = [fit_current_log_scales([live_results, offline_results])]
    for horizon_index in range(len(FORECAST_HORIZONS_S)):
        log_scales.append(fit_forecast_log_scales(live_results["standard"] + live_results["rough"], horizon_index))
    weights = load_weights(weights_path)
    weights.tensors["log_radius_shift"] += np.array(log_scales, np.float16)
    weights.save(weights_path)
    print("Radius scale factors at horizons of 0 and", *FORECAST_HORIZONS_S, "s:")
    for name, factors in zip(sk.JOINT_NAMES, np.exp(log_scales).T.round(2), strict=True):
        print(name, *factors)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
