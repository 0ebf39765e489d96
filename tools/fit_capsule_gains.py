"""Fit the gains of the occupied space's capsules on the validation split. Run it after the weights or radii change.

    python tools/fit_capsule_gains.py corpus.npz

A gain is the quantile, at each confidence, of the distance from a part's true surface to its estimated capsule, divided
by the part's error radius. Both sides share a gain. Parts that end at a seen joint are fitted apart from the others.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.body.capsules import (
    BODY_PARTS,
    PART_END_JOINTS,
    Capsules,
    compute_body_capsules,
    find_observed_parts,
)
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.evaluation.cases import EvaluationCase, load_corpus_cases
from omniegocap_ros.evaluation.config import EvaluationConfig
from omniegocap_ros.evaluation.evaluator import Evaluator
from omniegocap_ros.evaluation.occupancy_metrics import (
    compute_occupancy_metrics,
    compute_true_vertices,
    find_part_masks,
    sample_surface_vertices,
)
from omniegocap_ros.planning.capsules import GAIN_CONFIDENCES, GAINS_PATH, get_part_kind
from omniegocap_ros.reconstruction.motion_builder import build_motion

SETUP_NAMES = ("standard", "rough", "ankle-trackers")
CUE_ONLY_SETUP = "ankle-trackers"  # adds samples only for the observed parts, since no other setup sees the ankles
STRIDE_FRAMES = sk.FPS // 2
SolvedCases = tuple[list[EvaluationCase], list[Motion]]
GainTables = dict[str, dict[str, list[float]]]  # indexed by inferred or observed, and then by the kind of part


def solve_cases(corpus_path: Path, setup: str) -> SolvedCases:
    """Reconstruct the validation split live."""
    evaluator = Evaluator(EvaluationConfig())
    cases = load_corpus_cases(corpus_path, "validation", setup)
    return cases, [build_motion(case.frames, evaluator.solve_live(case), load_open_body()) for case in cases]


def collect_distance_ratios(case: EvaluationCase, motion: Motion) -> list[tuple[str, bool, np.ndarray]]:
    """Return, for each sampled frame and part, its kind, whether it is observed, and its surface points' ratios."""
    vertex_indices = sample_surface_vertices(np.random.default_rng(1))
    part_masks = find_part_masks(vertex_indices)
    frame_indices = np.arange(STRIDE_FRAMES // 2, len(motion.stamps), STRIDE_FRAMES)
    samples = []
    for frame, surface in zip(
        frame_indices, compute_true_vertices(case, frame_indices)[:, vertex_indices], strict=True
    ):
        capsules = map(Capsules, *compute_body_capsules(motion, frame))
        radii = motion.radius95[frame, PART_END_JOINTS].mean(1)
        is_observed = find_observed_parts(motion.observed[frame])
        for index, (name, capsule) in enumerate(zip(BODY_PARTS, capsules, strict=True)):
            ratios = capsule.distance(surface[part_masks[index]]) / radii[index]
            samples.append((get_part_kind(name), bool(is_observed[index]), ratios))
    return samples


def fit_gains(results_by_setup: dict[str, SolvedCases]) -> GainTables:
    """Return the gains at `GAIN_CONFIDENCES`. A part that has only one state gets the same gains for both."""
    ratios_by_key = defaultdict(list)
    for setup, (cases, motions) in results_by_setup.items():
        for case, motion in zip(cases, motions, strict=True):
            for kind, is_observed, ratios in collect_distance_ratios(case, motion):
                if is_observed or setup != CUE_ONLY_SETUP:
                    ratios_by_key[kind, is_observed].append(ratios)
    tables: GainTables = {"inferred": {}, "observed": {}}
    for kind in map(get_part_kind, BODY_PARTS):
        for state, is_observed in (("inferred", False), ("observed", True)):
            samples = ratios_by_key[kind, is_observed] or ratios_by_key[kind, not is_observed]
            tables[state][kind] = np.quantile(np.concatenate(samples), GAIN_CONFIDENCES).clip(0).round(3).tolist()
    return tables


def format_gains(tables: GainTables) -> str:
    """Return JSON with one line for each kind of part."""
    sections = []
    for state, table in tables.items():
        rows = ",\n".join(f'    "{kind}": {json.dumps(gains)}' for kind, gains in table.items())
        sections.append(f'  "{state}": {{\n{rows}\n  }}')
    return "{\n" + ",\n".join(sections) + "\n}\n"


def main(corpus_path: Path) -> None:
    results_by_setup = {setup: solve_cases(corpus_path, setup) for setup in SETUP_NAMES}
    GAINS_PATH.write_text(format_gains(fit_gains(results_by_setup)))
    print(f"Wrote {GAINS_PATH}. On the validation split, at the default confidence:")
    for name, value in compute_occupancy_metrics(*results_by_setup["standard"]).items():
        print(f"{name}: {value:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
