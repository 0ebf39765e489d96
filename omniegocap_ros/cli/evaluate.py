"""`omniegocap evaluate`: measure accuracy on simulated sensor input, or on OmniEgoDB's captures."""

import argparse
import json
import sys
from pathlib import Path

from omniegocap_ros.cli.arguments import add_options, show_progress, validate_output_option
from omniegocap_ros.errors import InputError
from omniegocap_ros.evaluation.config import EvaluationConfig
from omniegocap_ros.evaluation.setups import SETUPS
from omniegocap_ros.files import write_atomically
from omniegocap_ros.fusion.rig import load_rig
from omniegocap_ros.optional_imports import require_torch
from omniegocap_ros.pipeline.config import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus",
        type=Path,
        nargs="?",
        help="a training file from `omniegocap prepare`, or a directory in OmniEgoDB's layout",
    )
    parser.add_argument(
        "--setup",
        nargs="+",
        action="extend",
        choices=("all", *SETUPS),
        metavar="NAME",
        help=f"the sensor setups to simulate: all, or any of {', '.join(SETUPS)} (default: standard)",
    )
    parser.add_argument(
        "--rig",
        nargs="+",
        action="extend",
        default=[],
        help="the camera rigs to simulate: names of example rigs, or paths of rig files",
    )
    parser.add_argument(
        "--other-lab",
        type=Path,
        metavar="MOCAP",
        help="a directory of one subject's BVH files, evaluated on their own skeleton",
    )
    parser.add_argument(
        "--uneven",
        type=Path,
        metavar="CORPUS",
        help="a training file with clips on stairs or ladders, evaluated through the pipelines with no floor",
    )
    parser.add_argument("--json", type=Path, help="a .json file in which to save the metrics")
    # The ground truth is defined on the open body, so no other body model can be evaluated.
    add_options(parser, EvaluationConfig, EvaluationConfig.get_value_types().keys() - {"body_model"})


def run(args: argparse.Namespace) -> None:
    config = EvaluationConfig.from_values(vars(args))
    rigs = {name: load_rig(name) for name in args.rig}
    is_omniegodb = bool(args.corpus) and args.corpus.is_dir()
    if is_omniegodb and (args.setup or rigs):
        raise InputError(
            f"--setup and --rig require a file from `omniegocap prepare`, but {args.corpus} is a directory."
        )
    setup_names = [] if is_omniegodb else _select_setups(args)
    if (setup_names or rigs) and not args.corpus:
        raise InputError("The corpus argument, a file from `omniegocap prepare`, is required by --setup and --rig.")
    validate_output_option("json", args.json, ".json")
    require_torch("`omniegocap evaluate`")
    from omniegocap_ros.evaluation.cases import load_corpus_cases, load_own_skeleton_cases
    from omniegocap_ros.evaluation.evaluator import Evaluator, MetricTable, format_markdown_table
    from omniegocap_ros.evaluation.omniegodb import evaluate_track, find_track_inputs

    evaluator = Evaluator(config, show_progress)
    tables = {}

    def report_table(title: str, table: MetricTable) -> None:
        tables[title] = table
        print(format_markdown_table(title, table), end="\n\n", flush=True)

    if is_omniegodb:
        notes: list[str] = []
        settings = Settings(weights=config.weights, steps=config.steps, seed=config.seed)
        for track, input_paths in find_track_inputs(args.corpus).items():
            report_table(f"OmniEgoDB {track}", evaluate_track(input_paths, settings, notes, show_progress))
        for note in notes:
            print(note, file=sys.stderr)
    for setup_name in setup_names:
        cases = load_corpus_cases(args.corpus, config.split, setup_name)
        setup = SETUPS[setup_name]
        if setup.uses_pipeline:
            report_table(setup_name, evaluator.evaluate_pipelines(cases, setup.has_floor))
        else:
            report_table(setup_name, evaluator.evaluate_cases(cases))
    if args.uneven:
        cases = load_corpus_cases(args.uneven, config.split, "no-floor", uneven=True)
        report_table("uneven", evaluator.evaluate_pipelines(cases, has_floor=False))
    for rig_name, cameras in rigs.items():
        cases = load_corpus_cases(args.corpus, config.split, "head-only")
        report_table(rig_name, evaluator.evaluate_rig(cases, cameras))
    if args.other_lab:
        cases = load_own_skeleton_cases(args.other_lab)
        report_table("other lab", evaluator.evaluate_cases(cases))
        report_table("other lab, pipeline", evaluator.evaluate_pipelines(cases, has_floor=True))
    if args.json:
        with write_atomically(args.json) as temporary_path:
            temporary_path.write_text(json.dumps(tables, indent=1))


def _select_setups(args: argparse.Namespace) -> list[str]:
    if args.setup:
        return list(SETUPS) if "all" in args.setup else args.setup
    if args.rig or args.other_lab or args.uneven:
        return []
    return ["standard"]
