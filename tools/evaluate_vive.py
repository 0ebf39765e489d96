"""Scores the whole pipeline on recordings of a real headset whose wearer's joints were measured with body trackers.

The input directory has `VARIANT/TAKE.csv`, a recording, and `VARIANT/TAKE.truth.npz` with these arrays: `stamps` (T,),
joint `names` (N,), `joints` (T, N, 3) in metres with z up and NaN where unmeasured, and the command's `options`.
docs/benchmarks.md names the source. It is test data: do not choose settings on it.
"""

import argparse
import json
import shlex
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from omniegocap_ros import api
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.cli.arguments import add_options
from omniegocap_ros.geometry.vectors import normalize_vectors

VARIANTS = ("raw", "wrists", "fov120", "ankles")
MODES = ("offline", "live")
JOINT_GROUPS = ("hip", "knee", "ankle", "elbow", "wrist")
SUMMARY_GROUP_COUNT = 4  # the mean and the minimum coverage exclude the wrists, which are inputs
SCORED_NAMES = [f"{side}_{group}" for group in JOINT_GROUPS for side in ("left", "right")]
# In these takes the wearer stands, and moves only the arms.
STANDING_TAKE_PREFIXES = ("standing", "elbow_", "hand_", "rotation_", "shoulder_")


class TakeResult(NamedTuple):
    """The frames of one or more takes. Joint axes are (group, side), and lengths are in metres."""

    joints: np.ndarray  # (T, 5, 2, 3)
    true_joints: np.ndarray  # (T, 5, 2, 3)
    radius95: np.ndarray  # (T, 5, 2)
    is_standing: np.ndarray  # (T,)


def parse_settings(options: str) -> dict[str, Any]:
    """Return the API's keyword arguments for the command-line `options`."""
    parser = argparse.ArgumentParser()
    add_options(parser, api.Settings)
    return {name: value for name, value in vars(parser.parse_args(shlex.split(options))).items() if value is not None}


def reconstruct_take(path: Path, live: bool, overrides: dict[str, Any]) -> tuple[TakeResult, float]:
    """Reconstruct the recording at `path`. Return the result, and the input's duration in seconds."""
    with np.load(path.with_suffix(".truth.npz")) as truth:
        stamps = truth["stamps"]
        true_joints = truth["joints"][:, [truth["names"].tolist().index(name) for name in SCORED_NAMES]]
        settings = parse_settings(str(truth["options"])) | overrides
    motion = api.reconstruct(path, live=live, **settings)
    joint_indices = [api.JOINT_NAMES.index(name) for name in SCORED_NAMES]
    shape = (len(motion.stamps), len(JOINT_GROUPS), 2)
    sample_indices = np.abs(motion.stamps[:, None] - stamps).argmin(1)
    result = TakeResult(
        joints=motion.joints[:, joint_indices].reshape(*shape, 3),
        true_joints=true_joints[sample_indices].reshape(*shape, 3),
        radius95=motion.radius95[:, joint_indices].reshape(shape),
        is_standing=np.full(len(motion.stamps), path.stem.startswith(STANDING_TAKE_PREFIXES)),
    )
    return result, motion.summary.input_duration_s


def compute_knee_flexion_deg(joints: np.ndarray) -> np.ndarray:
    """Return the angle (T, 2) between the thigh and the shank, from `joints` (T, 5, 2, 3)."""
    thighs, shanks = normalize_vectors(np.diff(joints[:, :3], axis=1)).swapaxes(0, 1)
    return np.degrees(np.arccos((thighs * shanks).sum(-1).clip(-1, 1)))


def compute_scores(result: TakeResult) -> dict[str, Any]:
    """Return each joint group's mean error, coverage and mean radius, and the median standing knee flexion."""
    errors = np.linalg.norm(result.joints - result.true_joints, axis=-1)
    errors_mm = 1000 * np.nanmean(errors, axis=(0, 2))
    coverages = (errors <= result.radius95).sum((0, 2)) / np.isfinite(errors).sum((0, 2))
    radii_mm = 1000 * result.radius95.mean((0, 2), dtype=float)
    scores: dict[str, Any] = {
        "mean_error_mm": round(errors_mm[:SUMMARY_GROUP_COUNT].mean(), 1),
        "min_coverage": round(coverages[:SUMMARY_GROUP_COUNT].min(), 3),
        "error_mm": dict(zip(JOINT_GROUPS, errors_mm.round(1).tolist(), strict=True)),
        "coverage": dict(zip(JOINT_GROUPS, coverages.round(3).tolist(), strict=True)),
        "radius95_mm": dict(zip(JOINT_GROUPS, radii_mm.round(1).tolist(), strict=True)),
    }
    for name, joints in (("knee_flexion_deg", result.joints), ("measured_knee_flexion_deg", result.true_joints)):
        scores[name] = round(float(np.nanmedian(compute_knee_flexion_deg(joints[result.is_standing]))), 1)
    return scores


def evaluate_variant(directory: Path, live: bool, overrides: dict[str, Any]) -> dict[str, Any]:
    """Score every take in `directory`. `body_fraction` is the fraction of the input that gave a body."""
    paths = sorted(directory.glob("*.csv"))
    results = []
    duration_s = 0.0
    for path in paths:
        take_result, take_duration_s = reconstruct_take(path, live, overrides)
        results.append(take_result)
        duration_s += take_duration_s
    if not results:
        raise SystemExit(f"{directory} contains no .csv recording.")
    result = TakeResult._make(map(np.concatenate, zip(*results, strict=True)))
    return compute_scores(result) | {"body_fraction": round(min(1.0, len(result.joints) / FPS / duration_s), 3)}


def format_row(label: str, scores: dict[str, Any]) -> str:
    """Return one row of the Markdown table."""
    cells = [f"{scores['error_mm'][group]:.0f} ({scores['coverage'][group]:.0%})" for group in JOINT_GROUPS]
    flexion = f"{scores['knee_flexion_deg']:.0f}° ({scores['measured_knee_flexion_deg']:.0f}°)"
    cells = [label, f"{scores['mean_error_mm']:.0f}", *cells, flexion, f"{scores['body_fraction']:.0%}"]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="the converted recordings")
    parser.add_argument("--weights", help="a weights file; the shipped one if unset")
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=VARIANTS)
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES)
    parser.add_argument("--json", dest="output", type=Path, help="the .json file to write")
    args = parser.parse_args()

    overrides = {"weights": args.weights} if args.weights else {}
    groups = " | ".join(f"{group.capitalize()}s" for group in JOINT_GROUPS)
    print(f"| mm (coverage) | Mean without wrists | {groups} | Standing knee flexion (measured) | Frames |")
    print("|---|" + "---:|" * (len(JOINT_GROUPS) + 3))
    scores: dict[str, dict[str, Any]] = {variant: {} for variant in args.variants}
    for variant in args.variants:
        for mode in args.modes:
            scores[variant][mode] = evaluate_variant(args.directory / variant, mode == "live", overrides)
            print(format_row(f"`{variant}`, {mode}", scores[variant][mode]), flush=True)
    if args.output:
        args.output.write_text(json.dumps(scores, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
