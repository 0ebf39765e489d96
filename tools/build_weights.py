"""Train the network, and replace the shipped weights and every file that is fitted to them.

It takes the arguments of `omniegocap train`, and the same command resumes an interrupted training. The stages after the
training use the first training file, and always run from the start.
"""

import argparse
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from omniegocap_ros.cli import train
from omniegocap_ros.errors import USER_ERRORS, InputError
from omniegocap_ros.mocap.prepare import find_mocap_files
from omniegocap_ros.model.weights import SHIPPED_WEIGHTS_PATH, load_weights
from omniegocap_ros.parameter_names import use_cli_flags

ROOT = Path(__file__).resolve().parents[1]


def parse_arguments(arguments: list[str]) -> argparse.Namespace:
    """Parse the options of `omniegocap train`, and `--other-skeleton`."""
    parser = argparse.ArgumentParser(description=__doc__)
    train.add_arguments(parser)
    parser.add_argument(
        "--other-skeleton", type=Path, help="a directory of one subject's mocap, on which the radii are also fitted"
    )
    return parser.parse_args(arguments)


def validate_arguments(args: argparse.Namespace) -> None:
    """Raise `InputError` for an argument that would fail only after the training."""
    if ROOT not in SHIPPED_WEIGHTS_PATH.resolve().parents:
        raise InputError(f"omniegocap_ros is not imported from {ROOT}. Run `make dev`, and source .venv/env.sh.")
    if args.size not in (None, "default"):
        raise InputError(f"--size is {args.size}, but the exported graphs require the size default.")
    if args.other_skeleton:
        find_mocap_files([args.other_skeleton])


def install_weights(trained_path: Path, destination: Path) -> None:
    """Copy the weights of a finished training to `destination`."""
    settings = load_weights(trained_path).training_settings
    if settings["completed_steps"] < settings["steps"]:
        raise InputError(
            f"The training stopped at step {settings['completed_steps']} of {settings['steps']}. "
            "Run the same command to resume it."
        )
    shutil.copyfile(trained_path, destination)


def list_stages(corpus_path: Path, other_skeleton: Path | None) -> list[list[Path]]:
    """Return each script with its arguments. Each stage runs the solvers with the results of the earlier ones."""
    other_skeletons = [other_skeleton] if other_skeleton else []
    return [
        [ROOT / "tools/fit_easing.py", corpus_path],
        [ROOT / "tools/export_graphs.py"],
        [ROOT / "tools/calibrate_radii.py", corpus_path, SHIPPED_WEIGHTS_PATH, *other_skeletons],
        [ROOT / "tools/fit_capsule_gains.py", corpus_path],
        [ROOT / "test/reference_cases.py"],
    ]


def build_weights(args: argparse.Namespace) -> None:
    """Run the training and the stages. Raises `CalledProcessError` if a stage fails."""
    validate_arguments(args)
    train.run(args)
    install_weights(args.output / "weights.safetensors", SHIPPED_WEIGHTS_PATH)
    corpus_path = train.get_corpus_paths(args.data, args.output, args.index)[0]
    for stage in list_stages(corpus_path, args.other_skeleton):
        print(shlex.join(map(str, stage)), flush=True)
        subprocess.run([sys.executable, *stage], check=True)


if __name__ == "__main__":
    try:
        with use_cli_flags():
            build_weights(parse_arguments(sys.argv[1:]))
    except (*USER_ERRORS, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
