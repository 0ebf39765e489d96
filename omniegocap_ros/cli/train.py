"""The `omniegocap train` command."""

import argparse
import os
from pathlib import Path

from omniegocap_ros.cli.arguments import add_options, show_progress
from omniegocap_ros.cli.prepare import INDEX_HELP
from omniegocap_ros.errors import InputError
from omniegocap_ros.optional_imports import require_torch
from omniegocap_ros.training.config import TrainingConfig


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
        nargs="+",
        type=Path,
        help="files from `omniegocap prepare`, the first of which supplies the validation clips; "
        "or one directory of mocap, which is prepared first",
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help="the output directory; a checkpoint in it is resumed"
    )
    parser.add_argument("--index", type=Path, help=INDEX_HELP)
    add_options(parser, TrainingConfig)


def run(args: argparse.Namespace) -> None:
    config = TrainingConfig.from_values(vars(args))
    require_torch("`omniegocap train`")
    corpus_paths = get_corpus_paths(args.data, args.output, args.index)

    from tqdm import tqdm

    from omniegocap_ros.training.trainer import Trainer

    trainer = Trainer(corpus_paths, args.output, config)
    with tqdm(total=config.steps, initial=trainer.step, disable=trainer.rank > 0, mininterval=1) as progress_bar:
        for loss_values in trainer.run():
            progress_bar.update()
            if "validation_position" in loss_values:
                progress_bar.write(
                    f"Step {trainer.step}: validation error {1000 * loss_values['validation_position']:.1f} mm"
                )
    if trainer.rank == 0:
        print(f"Step {trainer.step} of {config.steps}; wrote {args.output / 'weights.safetensors'}")


def get_corpus_paths(data_paths: list[Path], output_directory: Path, index_path: Path | None) -> list[Path]:
    """Return the training files. A directory of mocap is prepared once, into `output_directory`."""
    directories = [path for path in data_paths if path.is_dir()]
    if not directories:
        return data_paths
    if len(data_paths) > 1:
        raise InputError(
            f"The directory {directories[0]} must be the only input. Run `omniegocap prepare` on it first."
        )
    corpus_path = output_directory / "corpus.npz"
    if not corpus_path.exists():
        from omniegocap_ros.mocap.prepare import prepare_corpus

        if int(os.environ.get("WORLD_SIZE", 1)) > 1:
            raise InputError("Under torchrun, run `omniegocap prepare` first and pass its output file.")
        print(*prepare_corpus(directories, corpus_path, index_path, show_progress), sep="\n")
    return [corpus_path]
