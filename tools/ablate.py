"""Train equal short runs, each without one component of the method, and score them on the validation split.

python tools/ablate.py corpus.npz runs/ablations
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import torch

from omniegocap_ros.evaluation.cases import load_corpus_cases
from omniegocap_ros.evaluation.config import EvaluationConfig
from omniegocap_ros.evaluation.evaluator import Evaluator, format_markdown_table
from omniegocap_ros.evaluation.metrics import compute_metrics
from omniegocap_ros.model.layers import zero_parameters
from omniegocap_ros.simulation import sensors
from omniegocap_ros.training.config import TrainingConfig
from omniegocap_ros.training.losses import LOSS_WEIGHTS
from omniegocap_ros.training.trainer import Trainer

CONFIG = TrainingConfig(steps=1000, batch=4, frames=320, checkpoint_every=1000)
ABLATIONS = ("everything", "no shape conditioning", "no global context", "no auxiliary losses", "random visibility")
AUXILIARY_LOSSES = ("position", "skate", "velocity", "acceleration", "cue", "return", "floor", "planted_height", "knee")


def sample_random_visibility(points: torch.Tensor, _camera: torch.Tensor) -> torch.Tensor:
    """Replace `is_in_view` with a random mask (B, T, N) for `points` (B, T, N, 3)."""
    return torch.rand(points.shape[:-1]) < 0.5


def train_ablation(name: str, corpus_path: Path, output_directory: Path) -> None:
    """Train the variant `name`, one of `ABLATIONS`, into `output_directory`."""
    trainer = Trainer([corpus_path], output_directory, CONFIG)
    if name == "no shape conditioning":
        zero_parameters(trainer.network.embed_skeleton[-1]).requires_grad_(False)
    if name == "no global context":
        zero_parameters(trainer.network.global_encoder.pooler.out[-1]).requires_grad_(False)
    with ExitStack() as stack:
        if name == "no auxiliary losses":
            stack.enter_context(patch.dict(LOSS_WEIGHTS, dict.fromkeys(AUXILIARY_LOSSES, 0.0)))
        if name == "random visibility":
            stack.enter_context(patch.object(sensors, "is_in_view", sample_random_visibility))
        for _ in trainer.run():
            pass


def main(corpus_path: Path, output_directory: Path) -> None:
    evaluators = {}
    for name in ABLATIONS:
        train_ablation(name, corpus_path, output_directory / name)
        evaluators[name] = Evaluator(EvaluationConfig(weights=str(output_directory / name / "weights.safetensors")))
    for setup in ("standard", "rough"):
        cases = load_corpus_cases(corpus_path, "validation", setup)
        table = {
            name: compute_metrics(cases, [evaluator.solve_offline(case) for case in cases])
            for name, evaluator in evaluators.items()
        }
        print(format_markdown_table(f"{setup}, offline", table), end="\n\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
