"""`omniegocap prepare`: convert mocap files to a training file."""

import argparse
from pathlib import Path

from omniegocap_ros.cli.arguments import show_progress, validate_output_option
from omniegocap_ros.errors import InputError
from omniegocap_ros.optional_imports import require_torch
from omniegocap_ros.parameter_names import format_parameter_value

INDEX_HELP = (
    "`cmu` for the packaged split of the CMU database, or a CSV file with the columns clip and split, and optionally "
    "duplicate_of and fps (for AMC files; 120 if absent); if unset, 5%% of subjects form the validation split"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        type=Path,
        metavar="MOCAP",
        help="BVH, AMC (next to their ASF) or AMASS files, or their directories",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, help="the training file to write (.npz)")
    parser.add_argument("--index", type=Path, help=INDEX_HELP)
    parser.add_argument("--split", help="train, validation or test: the split of every clip, instead of --index")


def run(args: argparse.Namespace) -> None:
    require_torch("`omniegocap prepare`")
    from omniegocap_ros.mocap.prepare import prepare_corpus

    validate_output_option("output", args.output, ".npz")
    output_path = args.output.resolve()
    for input_path in args.inputs:
        if output_path.is_relative_to(input_path.resolve()):
            raise InputError(
                f"{format_parameter_value('output', args.output)} must be outside the input {input_path}, "
                "where a later run would read it as a clip."
            )
    print(*prepare_corpus(args.inputs, args.output, args.index, show_progress, args.split), sep="\n")
