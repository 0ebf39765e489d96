"""`omniegocap replay`: publish a recording to running nodes."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from omniegocap_ros import api
from omniegocap_ros.body.body_model import load_body_model
from omniegocap_ros.cli.arguments import add_options
from omniegocap_ros.cli.reporting import save_outputs
from omniegocap_ros.errors import InputError
from omniegocap_ros.nodes.config import REPLAY_PARAMETERS
from omniegocap_ros.nodes.processes import get_ros_import_error
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.pipeline.run_summary import get_sources
from omniegocap_ros.tracking.arrival_order import prepare_replay
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS
from omniegocap_ros.tracking.recording import Recording
from omniegocap_ros.writers.dispatch import validate_output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Poses are published on the nodes' default topics, with /clock, regardless of their recorded topic names. "
        "The only effect of --floor and --calibration is to omit the point cloud. The nodes apply --device and --units."
    )
    parser.add_argument("input", type=Path, metavar="INPUT", help="a bag, a table or a data set's sequence")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        action="append",
        default=[],
        help="a file in which to save the motion that the nodes publish; may be repeated",
    )
    parser.add_argument(
        "--rate",
        type=float,
        default=1.0,
        help="the playback speed relative to real time (range: above 0) (default: %(default)s)",
    )
    parser.add_argument("--loop", action="store_true", help="repeat the recording until Ctrl-C")
    parser.add_argument(
        "--print-parameters",
        action="store_true",
        help="print the parameter file that the nodes require for this recording, and publish nothing",
    )
    add_options(parser, api.Settings, (*REPLAY_PARAMETERS, "calibration", "columns", "start", "end", "detect_setup"))


def make_node_parameters(recording: Recording, settings: api.Settings) -> dict[str, Any]:
    """Return the node parameters for the replayed topics, with the recording's device, units, floor and clocks."""
    settings = recording.merge_metadata_into(settings)
    parameters = {
        "device": settings.device or "",
        "units": settings.units,
        "trust_setup": settings.trust_setup,
        "points_topic": "",
        "head_type": "",
        "use_sim_time": True,
    }
    if settings.floor is not None:
        parameters["floor"] = settings.floor
    # Replay publishes on the default topics, which an empty string selects. Only tf:FRAME sources keep their names.
    for name in DEFAULT_POSE_TOPICS:
        topic = getattr(settings, name) or ""
        parameters[name] = topic if topic.startswith("tf:") else ""
    _, clock_offsets_s = prepare_replay(recording, settings)
    return parameters | clock_offsets_s


def run(args: argparse.Namespace) -> int:
    settings = api.Settings.from_values(vars(args))
    if not args.rate > 0:
        raise InputError(f"{format_parameter_value('rate', args.rate)} must be above 0.")
    if args.loop and args.output:
        raise InputError("--loop cannot be combined with --output.")
    if args.print_parameters:
        parameters = make_node_parameters(api.read_source(args.input, settings), settings)
        print(json.dumps({"/**": {"ros__parameters": parameters}}, indent=2, ensure_ascii=False))  # JSON is YAML
        return 0
    if import_error := get_ros_import_error():
        raise InputError(f"Replay requires ROS 2 and this package's colcon build to be sourced: {import_error}.")
    for output_path in args.output:
        validate_output_path(output_path, [args.input])
    recording = api.read_source(args.input, settings)
    for name, source in get_sources(recording, recording.merge_metadata_into(settings)).items():
        print(f"{name}: {source}", flush=True)
    recording, _ = prepare_replay(recording, recording.merge_metadata_into(settings))
    for note in recording.notes:
        print(f"{args.input}: {note}", file=sys.stderr)
    body = load_body_model(settings.body_model)
    from omniegocap_ros.nodes.replay_node import replay_recording

    if motion := replay_recording(recording, args.rate, args.loop, body if args.output else None):
        return save_outputs(motion, args.output, [args.input])
    return 0
