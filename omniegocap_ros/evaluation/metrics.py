"""The paper's accuracy metrics, and metrics of plausibility, error radii and forecasts.

A metric pools its samples over all frames of all clips. Its name is its key in `omniegocap evaluate --json`.
"""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.body.kinematics import ARMS, LEGS
from omniegocap_ros.body.segments import find_segment_slices
from omniegocap_ros.evaluation.cases import EvaluationCase
from omniegocap_ros.evaluation.controller_metrics import collect_controller_samples
from omniegocap_ros.geometry.vectors import normalize_vectors
from omniegocap_ros.model.config import FORECAST_HORIZONS_S
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates

JERK_SCALE_KM_PER_S3 = sk.FPS**3 / 1000  # converts the third difference of positions in metres
REENTRY_WINDOW_FRAMES = sk.FPS // 2

_MIN_CONTACT_PROBABILITY = 0.5
_MAX_HYPEREXTENSION_RAD = np.radians(5)
_LEG_JOINTS = sk.KNEES + sk.FEET
_FLOOR_PENETRATION_METRIC = "Deepest below the floor, cm"  # the only metric that is a maximum, not a mean

MetricSamples = dict[str, np.ndarray]


def compute_metrics(cases: list[EvaluationCase], estimates: list[PoseEstimates]) -> dict[str, float]:
    """Score one estimate for each case. A metric that has no samples or no ground truth is omitted."""
    sample_groups = []
    for case, poses in zip(cases, estimates, strict=True):
        for segment in find_segment_slices(case.frames.segment):
            segment_poses = poses.select_frames(segment)
            sample_groups.append(_collect_motion_samples(case, segment, segment_poses))
            sample_groups.append(collect_controller_samples(case, segment, segment_poses))
            if segment_poses.radius95.any():
                sample_groups.append(_collect_coverage_samples(case, segment, segment_poses))
                sample_groups.append(_collect_forecast_samples(case, segment, segment_poses))
        sample_groups.append(_collect_shape_samples(case, poses))

    pooled_samples = defaultdict(list)
    for group in sample_groups:
        for name, samples in group.items():
            pooled_samples[name].append(np.ravel(samples))
    metrics = {}
    for name, arrays in pooled_samples.items():
        samples = np.concatenate(arrays)
        if samples.size:
            metrics[name] = float(samples.max() if name == _FLOOR_PENETRATION_METRIC else samples.mean())
    if "Radius, mm" in metrics:
        metrics["Radius over error"] = metrics["Radius, mm"] / metrics["MPJPE, mm"]
    return {name: value for name, value in metrics.items() if np.isfinite(value)}


def format_metric(name: str, value: float) -> str:
    """Format `value` with the precision that suits the metric `name`."""
    if name.endswith("km/s³"):
        return f"{value:.3f}"
    if name == "Radius over error":
        return f"{value:.2f}"
    return f"{value:.1f}"


def compute_future_joints(joints: np.ndarray, seconds: float) -> np.ndarray:
    """Interpolate joints (T, ...) at `seconds` after each frame, omitting the last frames, which have no such time."""
    frame_offset, fraction = divmod(seconds * sk.FPS, 1)
    return (1 - fraction) * joints[int(frame_offset) : -1] + fraction * joints[int(frame_offset) + 1 :]


def find_reentry_mask(seen: Any) -> Any:
    """Mark the jerk samples (T - 3, ...) whose last frame is a cue's first after being unseen.

    `seen` is a Boolean array or tensor (T, ...). Jerk sample i spans the frames i to i + 3.
    """
    return seen[3:] & ~seen[2:-1]


def _compute_norms(vectors: np.ndarray) -> np.ndarray:
    return np.linalg.norm(vectors, axis=-1)


def _get_scored_leg_joints(case: EvaluationCase) -> list[int]:
    return [joint for joint in _LEG_JOINTS if joint in case.scored_joints]


def _collect_motion_samples(case: EvaluationCase, segment: slice, poses: PoseEstimates) -> MetricSamples:
    residuals = poses.joints - case.truth.joints[segment]
    errors_mm = 1000 * _compute_norms(residuals)
    jerk = _compute_norms(np.diff(poses.joints, 3, axis=0)) * JERK_SCALE_KM_PER_S3
    hands_seen = case.frames.seen[segment, ARMS]
    contacts = case.truth.contacts[segment] > _MIN_CONTACT_PROBABILITY
    foot_speeds_cm_per_s = 100 * sk.FPS * _compute_norms(np.diff(poses.joints[:, sk.FEET], axis=0))
    samples = {
        "MPJPE, mm": errors_mm[:, case.scored_joints],
        "MPJVE, cm/s": 100 * sk.FPS * _compute_norms(np.diff(residuals, axis=0))[:, case.scored_joints],
        "Jerk, km/s³": jerk[:, case.scored_joints],
        "Hands, mm": errors_mm[:, sk.WRISTS],
        "Hands when seen, mm": errors_mm[:, sk.WRISTS][hands_seen],
        "Legs, mm": errors_mm[:, _get_scored_leg_joints(case)],
        "Hands seen, %": _to_percent(hands_seen),
        "Feet seen, %": _to_percent(case.frames.seen[segment, LEGS]),
        "Planted foot's speed, cm/s": foot_speeds_cm_per_s[contacts[1:] & contacts[:-1]],
        _FLOOR_PENETRATION_METRIC: -100 * poses.joints[..., 2].clip(max=0),
    }
    if len(jerk) >= REENTRY_WINDOW_FRAMES:
        peak_jerk = sliding_window_view(jerk[:, sk.WRISTS], REENTRY_WINDOW_FRAMES, axis=0).max(-1)
        samples["Peak jerk on re-entry, km/s³"] = peak_jerk[find_reentry_mask(hands_seen)[: len(peak_jerk)]]
    samples["Limbs bent backwards, %"] = _to_percent(_find_hyperextended_limbs(poses))
    return samples


def _find_hyperextended_limbs(poses: PoseEstimates) -> np.ndarray:
    """Return a mask (T, 4) of the elbows and knees that bend against their hinge axis."""
    hinge_positions = poses.joints[:, sk.HINGE_JOINTS]
    upper_directions = normalize_vectors(hinge_positions - poses.joints[:, sk.LIMB_ROOT_JOINTS])
    lower_directions = normalize_vectors(poses.joints[:, sk.CUE_JOINTS] - hinge_positions)
    hinge_axes = (poses.rotations[:, sk.LIMB_ROOT_JOINTS] @ sk.HINGE_AXES[..., None])[..., 0]
    flexion_sines = (np.cross(upper_directions, lower_directions) * hinge_axes).sum(-1)
    return flexion_sines < -np.sin(_MAX_HYPEREXTENSION_RAD)


def _collect_coverage_samples(case: EvaluationCase, segment: slice, poses: PoseEstimates) -> MetricSamples:
    hands_seen = case.frames.seen[segment, ARMS]
    coverage = _to_percent(_compute_norms(poses.joints - case.truth.joints[segment]) <= poses.radius95)
    return {
        "Radius, mm": 1000 * poses.radius95[:, case.scored_joints],
        "Covered, %": coverage[:, case.scored_joints],
        "Covered, seen hands, %": coverage[:, sk.WRISTS][hands_seen],
        "Covered, unseen hands, %": coverage[:, sk.WRISTS][~hands_seen],
        "Covered, legs, %": coverage[:, _get_scored_leg_joints(case)],
    }


def _collect_forecast_samples(case: EvaluationCase, segment: slice, poses: PoseEstimates) -> MetricSamples:
    """Score the forecast and two extrapolation baselines. Offline estimates have no forecast, and give no samples."""
    samples = {}
    velocities = np.diff(poses.joints, axis=0, prepend=poses.joints[:1]) * sk.FPS
    for horizon_index, horizon_s in enumerate(FORECAST_HORIZONS_S[: poses.forecast.shape[1]]):
        future_joints = compute_future_joints(case.truth.joints[segment], horizon_s)[:, case.scored_joints]
        frame_count = len(future_joints)
        predictions = {
            "Forecast": poses.forecast[:, horizon_index],
            "Holding still": poses.joints,
            "Constant velocity": poses.joints + horizon_s * velocities,
        }
        errors_m = {
            method: _compute_norms(joints[:frame_count, case.scored_joints] - future_joints)
            for method, joints in predictions.items()
        }
        for method, method_errors_m in errors_m.items():
            samples[f"{method}, {horizon_s} s, mm"] = 1000 * method_errors_m
        radii_m = poses.forecast_radius95[:frame_count, horizon_index, case.scored_joints]
        samples[f"Covered, {horizon_s} s ahead, %"] = _to_percent(errors_m["Forecast"] <= radii_m)
    return samples


def _collect_shape_samples(case: EvaluationCase, poses: PoseEstimates) -> MetricSamples:
    """Return the errors of the last frame's height and arm span, and their standard deviations over the clip."""
    heights_m = load_open_body().compute_height(poses.open_betas)
    spans_m = load_open_body().compute_arm_span(poses.open_betas)
    return {
        "Height error, cm": 100 * np.abs(heights_m[-1] - case.truth.height),
        "Height deviation, cm": 100 * heights_m.std(),
        "Span error, cm": 100 * np.abs(spans_m[-1] - case.truth.arm_span),
        "Span deviation, cm": 100 * spans_m.std(),
    }


def _to_percent(mask: np.ndarray) -> np.ndarray:
    """Return samples whose mean is the percentage of true elements in `mask`."""
    return np.where(mask, 100.0, 0.0)
