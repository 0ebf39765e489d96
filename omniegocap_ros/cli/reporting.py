"""The run summary, the saving of outputs and the error messages that several commands share."""

import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path

from omniegocap_ros import api
from omniegocap_ros.cli.arguments import show_progress
from omniegocap_ros.errors import USER_ERRORS, convert_allocation_errors
from omniegocap_ros.pipeline.run_summary import SummarizedMotion
from omniegocap_ros.writers.dispatch import find_unrelated_segment_files


def print_summary(input_path: Path, motion: api.Motion) -> None:
    """Print the summary of a reconstructed `motion` to stdout, and its notes to stderr."""
    if isinstance(motion, SummarizedMotion):
        print(input_path, textwrap.indent(str(motion.summary), "  "), sep="\n", flush=True)
    print_notes(input_path, motion.notes)


def print_notes(input_path: Path, notes: Iterable[str]) -> None:
    """Print each note on an input to stderr."""
    for note in notes:
        print(f"{input_path}: {note}", file=sys.stderr)


def save_outputs(motion: api.Motion, output_paths: list[Path], protected_paths: Iterable[Path] = ()) -> int:
    """Write each output, even if another fails, and return the exit code."""
    saved_outputs = []
    errors = []
    for output_path in output_paths:
        try:
            with convert_allocation_errors():
                saved_outputs.append((output_path, api.save(motion, output_path, protected_paths, show_progress)))
        except USER_ERRORS as error:
            errors.append(str(error) if str(output_path) in str(error) else f"Cannot write {output_path}: {error}")

    # Nothing is printed until all outputs are written, because printing fails if stdout is a closed pipe.
    for message in errors:
        print(f"omniegocap: {message}", file=sys.stderr)
    for output_path, written_paths in saved_outputs:
        print(
            f"Wrote {', '.join(map(str, written_paths))}: {len(motion.stamps)} frames, "
            f"{len(motion.split_segments())} segment(s), floor at z = {motion.floor:.2f} in {motion.frame_id}"
        )
        if unrelated_paths := find_unrelated_segment_files(output_path, written_paths):
            print(f"Not part of this output, and unchanged: {', '.join(map(str, unrelated_paths))}", file=sys.stderr)
    return 1 if errors else 0
