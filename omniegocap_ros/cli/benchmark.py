"""`omniegocap benchmark`: measure speed and memory use."""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

from omniegocap_ros.benchmark.timing import Measurements
from omniegocap_ros.cli.arguments import format_range, validate_output_option
from omniegocap_ros.cli.demo import DEMO_RECORDING_PATH
from omniegocap_ros.errors import InputError
from omniegocap_ros.files import write_atomically
from omniegocap_ros.nodes.processes import get_ros_import_error, isolate_ros_domain
from omniegocap_ros.optional_imports import require_torch
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.tracking.recording import MAX_DURATION_HOURS

SECTION_NAMES = ("model", "delay", "startup", "stages", "nodes")
MIN_DURATION_S = 2
MAX_DURATION_S = 3600 * MAX_DURATION_HOURS
_DURATION_RANGE = format_range(MIN_DURATION_S, MAX_DURATION_S)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--only", nargs="+", choices=SECTION_NAMES, default=SECTION_NAMES, help="the sections to run (default: all)"
    )
    parser.add_argument(
        "--seconds",
        nargs="+",
        type=float,
        default=[10, 300, 3600],
        help=f"the durations of the synthetic recordings (range: {_DURATION_RANGE}) (default: 10 300 3600)",
    )
    parser.add_argument("--json", type=Path, help="a .json file in which to save the measurements and the environment")


def run(args: argparse.Namespace) -> None:
    for duration_s in args.seconds:
        if not MIN_DURATION_S <= duration_s <= MAX_DURATION_S:
            raise InputError(f"{format_parameter_value('seconds', duration_s)} must be from {_DURATION_RANGE}.")
    validate_output_option("json", args.json, ".json")
    require_torch("The baseline transformer of `omniegocap benchmark`")
    from omniegocap_ros.benchmark.environment import describe_environment
    from omniegocap_ros.benchmark.model_baselines import measure_baseline_frame_time, measure_models
    from omniegocap_ros.benchmark.output_delay import INPUT_RATE_HZ, measure_output_delay
    from omniegocap_ros.benchmark.ratios import compute_ratios
    from omniegocap_ros.benchmark.stage_timing import measure_stages, measure_startup

    results: dict[str, Any] = {"environment": describe_environment()}
    baseline_frame_time_s = measure_baseline_frame_time()
    if "model" in args.only:
        results["model"] = measure_models(baseline_frame_time_s)
        _print_table("One thread", results["model"])
    if "delay" in args.only:
        results["delay"] = measure_output_delay()
        _print_table(f"Motion to output, for a {INPUT_RATE_HZ} Hz input", results["delay"])
    if "startup" in args.only:
        with tempfile.TemporaryDirectory() as directory:
            results["startup"] = measure_startup(DEMO_RECORDING_PATH, Path(directory))
        _print_table("Start-up", results["startup"])
    if "stages" in args.only:
        results["stages"] = {}
        for duration_s in args.seconds:
            with tempfile.TemporaryDirectory() as directory:
                measurements = measure_stages(Path(directory), duration_s, baseline_frame_time_s)
            results["stages"][f"{duration_s:g}"] = measurements
            _print_table(f"{duration_s:g} s of input", measurements)
    if "nodes" in args.only:
        if import_error := get_ros_import_error():
            print(f"\nThe nodes were not measured, because ROS 2 is not available: {import_error}.")
        else:
            from omniegocap_ros.benchmark.node_latency import measure_node_latency, measure_node_memory

            isolate_ros_domain()
            results["nodes"] = measure_node_latency() | measure_node_memory(max(args.seconds))
            _print_table("Over DDS", results["nodes"])
    if ratios := compute_ratios(results):
        results["ratios"] = ratios
        _print_table("Ratios", ratios)
    if args.json:
        with write_atomically(args.json) as temporary_path:
            temporary_path.write_text(json.dumps(results, indent=1))


def _print_table(title: str, measurements: Measurements) -> None:
    print(f"\n| {title} | Value |\n|---|---:|")
    for name, value in measurements.items():
        print(f"| {name} | {value:.{0 if value >= 100 else 3}f} |", flush=True)
