"""`omniegocap calibrate`: estimate a recording's calibration, and optionally save it."""

import argparse
from pathlib import Path

from omniegocap_ros.calibration.mount.corrections import describe_corrections
from omniegocap_ros.cli.arguments import add_options, show_progress, validate_output_option
from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.pipeline.run_summary import get_sources
from omniegocap_ros.readers.config import RecordingConfig
from omniegocap_ros.readers.dispatch import read_recording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input", type=Path, metavar="INPUT", help="a recording: a bag, a table or a data set's sequence"
    )
    parser.add_argument(
        "-o", "--output", type=Path, help="the .yaml file to write, which the calibration parameter loads"
    )
    add_options(parser, RecordingConfig)


def run(args: argparse.Namespace) -> None:
    settings = Settings.from_values(vars(args))
    validate_output_option("output", args.output, ".yaml", ".yml")
    protected_paths = [args.input.resolve() / "metadata.yaml"]
    if settings.device:
        protected_paths.append(Path(settings.device).resolve())
    if args.output and args.output.resolve() in protected_paths:
        raise InputError(f"{format_parameter_value('output', args.output)} would overwrite an input file.")

    recording = read_recording(args.input, settings, with_cloud=settings.floor is None)
    for name, source in get_sources(recording, recording.merge_metadata_into(settings)).items():
        print(f"{name}: {source}")
    calibration = OfflinePipeline(recording, settings, show_progress).calibrate_recording().calibration
    print(f"floor: {calibration}")
    if calibration.estimated_height:
        print(f"height: {calibration.estimated_height:.2f} m (estimated)")
    for line in describe_corrections(calibration.corrections):
        print(line)
    if args.output:
        calibration.save(args.output)
        print(f"Wrote {args.output}")
