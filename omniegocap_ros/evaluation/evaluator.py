"""Evaluates the offline and live solvers, with the ground truth and the mean pose as references."""

import numpy as np
import torch

from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.body.kinematics import compute_joints_from_head
from omniegocap_ros.errors import InputError
from omniegocap_ros.evaluation.cases import UNLABELLED_ACTION, EvaluationCase, build_pose_estimates
from omniegocap_ros.evaluation.config import EvaluationConfig
from omniegocap_ros.evaluation.metrics import compute_metrics, format_metric
from omniegocap_ros.evaluation.occupancy_metrics import compute_occupancy_metrics
from omniegocap_ros.evaluation.pipeline_runs import run_pipeline
from omniegocap_ros.evaluation.rig_simulation import project_true_keypoints, simulate_detector, solve_with_fusion
from omniegocap_ros.fusion.rig import Camera
from omniegocap_ros.geometry.canonical_frame import compute_canonical_rotation
from omniegocap_ros.geometry.rotations import from_6d, to_6d
from omniegocap_ros.model.weights import load_weights
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.progress import ProgressReporter
from omniegocap_ros.reconstruction.live.solver import LiveSolver
from omniegocap_ros.reconstruction.motion_builder import build_motion
from omniegocap_ros.reconstruction.offline_solver import OfflineSolver
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from omniegocap_ros.simulation.occlusion import OcclusionChecker

MetricTable = dict[str, dict[str, float]]  # indexed by column (offline, live, truth, mean pose), then by metric name


class Evaluator:
    """Scores the solvers on frames that are already calibrated, or the whole pipelines on their raw samples."""

    def __init__(self, config: EvaluationConfig, progress: ProgressReporter = iter) -> None:
        if config.body_model:
            raise InputError(
                f"{format_parameter_value('body_model', config.body_model)} must be unset, "
                "because the ground truth is defined on the open body."
            )
        weights = load_weights(config.weights)
        self._config = config
        self._progress = progress
        self._body = load_open_body()
        self._offline_solver = OfflineSolver(weights, self._body, steps=config.steps, seed=config.seed)
        self._live_solver = LiveSolver(weights, self._body, steps=config.steps, seed=config.seed)

    def solve_offline(self, case: EvaluationCase) -> PoseEstimates:
        """Run the offline solver on `case`, without the wearer's height."""
        return self._offline_solver.solve_frames(case.frames)

    def solve_live(self, case: EvaluationCase) -> PoseEstimates:
        """Run the live solver on `case` from its initial state, without the wearer's height."""
        self._live_solver.reset()
        return self._live_solver.solve_frames(case.frames)

    def evaluate_cases(self, cases: list[EvaluationCase]) -> MetricTable:
        """Score both solvers on the cues that `cases` contain."""
        return self._build_table(cases, [self.solve_live(case) for case in self._progress(cases)])

    def evaluate_pipelines(self, cases: list[EvaluationCase], has_floor: bool) -> MetricTable:
        """Score both pipelines with default settings, on the frames for which they give a body."""
        config = self._config
        floor = 0.0 if has_floor else None
        settings = Settings(device="generic", floor=floor, weights=config.weights, steps=config.steps, seed=config.seed)
        table = {}
        for column, live in (("offline", False), ("live", True)):
            runs = [run for case in self._progress(cases) if (run := run_pipeline(case, settings, live))]
            scored_cases = [run.case for run in runs]
            table[column] = self._score_estimates(scored_cases, [run.poses for run in runs]) if runs else {}
            table[column]["Frames with a body, %"] = 100 * _count_frames(scored_cases) / _count_frames(cases)
        return table

    def evaluate_rig(self, cases: list[EvaluationCase], cameras: list[Camera]) -> MetricTable:
        """Score both solvers on cues that are fused from the simulated keypoints of `cameras`."""
        camera_names = [camera.name for camera in cameras]
        if self._config.dead_camera not in (None, *camera_names):
            raise InputError(
                f"{format_parameter_value('dead_camera', self._config.dead_camera)} must be one of the rig's cameras: "
                f"{', '.join(camera_names)}."
            )
        occlusion_checker = OcclusionChecker(self._body)
        fused_cases = []
        live_estimates = []
        for case in self._progress(cases):
            true_keypoints = project_true_keypoints(case, cameras, occlusion_checker)
            keypoints = simulate_detector(true_keypoints, cameras, self._config, case.name)
            fused_case, poses = solve_with_fusion(case, keypoints, cameras, self._live_solver, self._config.pixel_noise)
            fused_cases.append(fused_case)
            live_estimates.append(poses)
        return self._build_table(fused_cases, live_estimates)

    def _build_table(self, cases: list[EvaluationCase], live_estimates: list[PoseEstimates]) -> MetricTable:
        true_poses = [build_pose_estimates(case.truth.rotations, case.truth.joints, case.betas) for case in cases]
        return {
            "offline": self._score_estimates(cases, [self.solve_offline(case) for case in cases]),
            "live": self._score_estimates(cases, live_estimates),
            "truth": compute_metrics(cases, true_poses),
            "mean pose": compute_metrics(cases, _compute_mean_pose_baseline(cases)),
        }

    def _score_estimates(self, cases: list[EvaluationCase], estimates: list[PoseEstimates]) -> dict[str, float]:
        metrics = compute_metrics(cases, estimates)
        if self._config.space and cases[0].betas is not None:
            motions = [
                build_motion(case.frames, poses, self._body) for case, poses in zip(cases, estimates, strict=True)
            ]
            metrics |= compute_occupancy_metrics(cases, motions)
        for action in sorted({case.action for case in cases} - {UNLABELLED_ACTION}):
            indices = [index for index, case in enumerate(cases) if case.action == action]
            action_metrics = compute_metrics(
                [cases[index] for index in indices], [estimates[index] for index in indices]
            )
            metrics[f"MPJPE, {action}, mm"] = action_metrics["MPJPE, mm"]
        return metrics


def _count_frames(cases: list[EvaluationCase]) -> int:
    return sum(len(case.frames.stamps) for case in cases)


def _compute_mean_pose_baseline(cases: list[EvaluationCase]) -> list[PoseEstimates]:
    """Return the mean pose of `cases` on the mean body shape, attached to each frame's head position and heading."""
    headings = [compute_canonical_rotation(torch.tensor(case.frames.head_rotation))[:, None] for case in cases]
    canonical_poses = [
        to_6d(R_world_canonical.mT @ torch.tensor(case.truth.rotations))
        for R_world_canonical, case in zip(headings, cases, strict=True)
    ]
    mean_pose = from_6d(torch.cat(canonical_poses).mean(0))
    offsets = torch.tensor(load_open_body().compute_offsets(np.zeros(BETA_COUNT))).float()
    estimates = []
    for R_world_canonical, case in zip(headings, cases, strict=True):
        rotations = R_world_canonical @ mean_pose
        joints = compute_joints_from_head(rotations, offsets).numpy() + case.frames.head_position[:, None]
        estimates.append(build_pose_estimates(rotations.numpy(), joints))
    return estimates


def format_markdown_table(title: str, table: MetricTable) -> str:
    """Format `table` with one row for each metric. A metric that a column lacks gives an empty cell."""
    lines = [f"| {title} | {' | '.join(table)} |", "|---|" + "---:|" * len(table)]
    for metric in dict.fromkeys(name for column in table.values() for name in column):
        cells = [format_metric(metric, column[metric]) if metric in column else "" for column in table.values()]
        lines.append(f"| {metric} | {' | '.join(cells)} |")
    return "\n".join(lines)
