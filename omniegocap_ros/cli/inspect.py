"""`omniegocap inspect`: summarize recordings, and print the command that reconstructs each."""

import argparse
import shlex
from dataclasses import fields, replace
from pathlib import Path

import numpy as np

from omniegocap_ros import api
from omniegocap_ros.body.skeleton import CUE_NAMES
from omniegocap_ros.calibration.errors import CalibrationIncompleteError
from omniegocap_ros.cli.arguments import add_options, show_progress
from omniegocap_ros.cli.batch import expand_inputs
from omniegocap_ros.errors import InputError
from omniegocap_ros.fusion.config import FusionConfig
from omniegocap_ros.parameter_names import format_cli_flag
from omniegocap_ros.pipeline.offline import OfflinePipeline, TrackingResult
from omniegocap_ros.pipeline.tracking_report import describe_tracking
from omniegocap_ros.readers.bag import list_topics
from omniegocap_ros.readers.config import RecordingConfig
from omniegocap_ros.readers.dispatch import is_bag
from omniegocap_ros.readers.setup_detection import rank_setups
from omniegocap_ros.tracking.events import Role

_RANKED_PRESET_COUNT = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", type=Path, metavar="INPUT", help="a recording, or a directory of recordings"
    )
    add_options(parser, RecordingConfig)
    add_options(parser, FusionConfig)


def run(args: argparse.Namespace) -> int:
    settings = api.Settings.from_values(vars(args))
    exit_code = 0
    for input_path, _ in expand_inputs(args.inputs):
        print(input_path)
        try:
            _inspect_recording(input_path, settings)
        except (InputError, OSError) as error:
            print(f"  Cannot be reconstructed with these options: {error}")
            exit_code = 1
    return exit_code


def _inspect_recording(input_path: Path, settings: api.Settings) -> None:
    if input_path.exists() and is_bag(input_path):
        for topic, (message_type, message_count) in sorted(list_topics(input_path).items()):
            print(f"  topic {topic}: {message_count} of {message_type}")
    recording = api.read_source(input_path, settings)
    for note in recording.notes:
        print(f"  {note}")
    is_device_required = False
    if not settings.device and not recording.device:
        ranking = rank_setups(recording, settings)
        print(f"  presets, best fit first, with their extra cost: {ranking.format_presets(_RANKED_PRESET_COUNT)}")
        is_device_required = bool(ranking.candidates) and ranking.candidates[0].device not in (None, "generic")
    pipeline = OfflinePipeline(recording, settings, show_progress)
    tracking = pipeline.track_recording()
    selected_settings = replace(settings, device=pipeline.settings.device, units=pipeline.settings.units)
    command = _format_reconstruct_command(input_path, selected_settings)
    if is_device_required:
        command += " --device NAME"
    try:
        result = pipeline.calibrate_recording(tracking)
    except InputError as error:
        _print_summary(pipeline, tracking, describe_tracking(tracking.router))
        if not isinstance(error, CalibrationIncompleteError):
            raise
        if pipeline.settings.device is None and not is_device_required:
            command += " --device NAME"
        if pipeline.settings.height is None:
            command += " --height METRES"
        print(f"  floor: not found. {error}\n  To reconstruct with these values: {command}")
        return
    _print_summary(pipeline, result.tracking, result.notes)
    print(f"  floor: {result.calibration}\n  To reconstruct: {command}")


def _print_summary(pipeline: OfflinePipeline, tracking: TrackingResult, notes: list[str]) -> None:
    print(f"  head: {_describe_stream(pipeline, tracking, Role.HEAD)}")
    for cue_index, cue_name in enumerate(CUE_NAMES):
        print(f"  {cue_name}: {_describe_stream(pipeline, tracking, Role(cue_index))}")
    gap_durations_s = tracking.get_gap_durations_s()
    longest_gap = f", the longest {gap_durations_s.max():.1f} s" if len(gap_durations_s) else ""
    print(f"  {tracking.get_duration_s():.1f} s tracked, {len(gap_durations_s)} gap(s){longest_gap}")
    print(f"  cloud: {sum(len(cloud.points) for cloud in pipeline.recording.get_clouds())} points read")
    for note in notes:
        print(f"  {note}")


def _describe_stream(pipeline: OfflinePipeline, tracking: TrackingResult, role: Role) -> str:
    """Return the topic, the median sample rate and the seen fraction of `role`."""
    recorded_topics = (stream.topic for stream in pipeline.recording.streams if stream.channel.role == role)
    topic = pipeline.settings.get_pose_topics()[role] or next(recorded_topics, None)
    seen_fraction = tracking.get_seen_fraction(role)
    if not topic and pipeline.settings.rig:
        topic = "camera rig"
    if not topic:
        return "none"
    intervals_s = np.diff(pipeline.recording.get_samples(role)[:, 0])
    intervals_s = intervals_s[intervals_s > 0]
    rate = f", {1 / np.median(intervals_s):.0f} Hz" if len(intervals_s) else ""
    return f"{topic}{rate}, seen in {seen_fraction:.0%} of frames"


def _format_reconstruct_command(input_path: Path, settings: api.Settings) -> str:
    """Return a shell command that passes every setting that differs from its default."""
    arguments = ["omniegocap", "reconstruct", str(input_path), "-o", "motion.npz"]
    for field in fields(settings):
        value = getattr(settings, field.name)
        if value == field.default:
            continue
        if isinstance(value, bool):
            arguments.append(format_cli_flag(field.name if value else f"no_{field.name}"))
        else:
            arguments.append(f"{format_cli_flag(field.name)}={value}")
    return shlex.join(arguments)
