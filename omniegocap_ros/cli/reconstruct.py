"""`omniegocap reconstruct`: estimate motion from recordings, or convert saved motions."""

import argparse
import sys
from collections import Counter
from functools import partial
from pathlib import Path

from omniegocap_ros import api
from omniegocap_ros.cli.arguments import add_flag, add_options, show_progress
from omniegocap_ros.cli.batch import expand_inputs, run_jobs
from omniegocap_ros.cli.reporting import print_notes, print_summary, save_outputs
from omniegocap_ros.errors import USER_ERRORS, InputError, convert_allocation_errors
from omniegocap_ros.parameter_names import format_cli_flag, format_parameter_value
from omniegocap_ros.pipeline.run_summary import measure_tracked_duration
from omniegocap_ros.readers.dataset_files import find_omniegocap_input
from omniegocap_ros.writers.dispatch import validate_output_duration, validate_output_path
from omniegocap_ros.writers.segment_files import find_written_segments

_DEFAULT_OUTPUT_PATTERN = "{name}_motion.npz"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help="a recording (a bag, a table or a data set's sequence), a directory of recordings, "
        "or a saved motion (.npz) to convert",
    )
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        metavar="FILE",
        help="an output file (.npz, .mcap, .bvh, .glb, .csv, .gif or .mp4) or directory; {name} is replaced by the "
        f"input's name; may be repeated (default: {_DEFAULT_OUTPUT_PATTERN})",
    )
    add_flag(parser, "--live", "use the nodes' causal pipeline, not the offline one")
    parser.add_argument(
        "-j",
        "--jobs",
        type=int,
        default=1,
        metavar="COUNT",
        help="the number of recordings to process in parallel (default: %(default)s)",
    )
    add_flag(parser, "--skip-existing", "skip a recording if all of its outputs exist")
    add_options(parser, api.Settings)


def run(args: argparse.Namespace) -> int:
    settings = api.Settings.from_values(vars(args))
    if args.jobs < 1:
        raise InputError(f"{format_parameter_value('jobs', args.jobs)} must be at least 1.")
    if all(is_saved_motion(path) for path in args.inputs):
        validate_saved_motion_options(settings, args.live)
    inputs = expand_inputs(args.inputs)
    output_lists = [_expand_output_patterns(name, args.output or [_DEFAULT_OUTPUT_PATTERN]) for _, name in inputs]
    model_paths = [Path(path).expanduser() for path in (settings.body_model, settings.weights) if path]
    all_output_paths = [path for output_paths in output_lists for path in output_paths]
    _validate_output_paths(all_output_paths, [input_path for input_path, _ in inputs] + model_paths)

    jobs = []
    for (input_path, _), output_paths in zip(inputs, output_lists, strict=True):
        if args.skip_existing and all(path.exists() or find_written_segments(path) for path in output_paths):
            print(f"Skipped {input_path}: its outputs exist.")
        else:
            protected_paths = [input_path, *model_paths]
            jobs.append(partial(_process_input, input_path, output_paths, settings, args.live, protected_paths))
    return run_jobs(jobs, args.jobs)


def _process_input(
    input_path: Path, output_paths: list[Path], settings: api.Settings, live: bool, protected_paths: list[Path]
) -> int:
    """Reconstruct one input, write its outputs, and return the exit code."""
    try:
        with convert_allocation_errors():
            motion = _compute_motion(input_path, output_paths, settings, live)
    except USER_ERRORS as error:
        print(f"omniegocap: {input_path}: {error}", file=sys.stderr)
        return 1
    try:
        print_summary(input_path, motion)
    finally:  # write the outputs even if stdout is closed
        exit_code = save_outputs(motion, output_paths, protected_paths)
    return exit_code


def _compute_motion(input_path: Path, output_paths: list[Path], settings: api.Settings, live: bool) -> api.Motion:
    if is_saved_motion(input_path):
        return api.load(input_path, settings.body_model)
    recording = api.read_source(input_path, settings)
    _validate_output_durations(output_paths, measure_tracked_duration(recording, settings))
    try:
        return api.reconstruct(recording, live=live, progress=show_progress, **vars(settings))
    except InputError:
        print_notes(input_path, recording.notes)  # they may show the cause, such as a selected preset
        raise


def _validate_output_durations(output_paths: list[Path], duration_s: float) -> None:
    """Raise `InputError` if `duration_s` exceeds the maximum duration of every output's format."""
    errors = []
    for path in output_paths:
        try:
            validate_output_duration(path, duration_s)
        except InputError as error:
            errors.append(f"Cannot write {path}: {error}")
    if len(errors) == len(output_paths):
        raise InputError(" ".join(errors))


def is_saved_motion(path: Path) -> bool:
    """Return whether `path` names a reconstructed motion, as opposed to a recording."""
    return path.suffix.lower() == ".npz" and not find_omniegocap_input(path)


def validate_saved_motion_options(settings: api.Settings, live: bool) -> None:
    """Raise `InputError` if an option is set that has no effect on a saved motion."""
    defaults = api.Settings(body_model=settings.body_model)
    unused_names = [name for name, value in vars(settings).items() if value != getattr(defaults, name)]
    if live:
        unused_names.append("live")
    if unused_names:
        raise InputError(
            f"{', '.join(map(format_cli_flag, unused_names))} cannot be applied to a saved motion (.npz), "
            "which is not reconstructed again. Only --body-model applies."
        )


def _expand_output_patterns(input_name: str, patterns: list[str]) -> list[Path]:
    output_paths = []
    for pattern in patterns:
        if pattern.endswith("/") or Path(pattern).is_dir():
            pattern += "/{name}.npz"
        output_paths.append(Path(pattern.replace("{name}", input_name)).expanduser())
    return output_paths


def _validate_output_paths(output_paths: list[Path], protected_paths: list[Path]) -> None:
    write_counts = Counter(path.resolve() for path in output_paths)
    protected_by_target = {path.resolve(): path for path in protected_paths}
    for path in output_paths:
        # A directory may hold thousands of recordings, so each output is not compared with all of them.
        targets = [path.resolve(), *path.resolve().parents]
        validate_output_path(path, [protected_by_target[target] for target in targets if target in protected_by_target])
        if write_counts[path.resolve()] > 1:
            raise InputError(
                f"{path} would be written twice. Include {{name}} in --output, and use inputs with distinct names."
            )
