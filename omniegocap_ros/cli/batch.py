"""Expansion of directories into recordings, and parallel execution of one job for each."""

import io
import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from omniegocap_ros.parameter_names import use_cli_flags
from omniegocap_ros.readers.recording_files import find_recordings, remove_cue_files
from omniegocap_ros.writers.signatures import is_own_output

Job = Callable[[], int]  # returns an exit code

_THREAD_COUNT_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")


class NamedInput(NamedTuple):
    """A recording, and the text that replaces `{name}` in its output paths."""

    path: Path
    name: str


def expand_inputs(paths: list[Path]) -> list[NamedInput]:
    """Replace each directory of several recordings by those, named by their paths within it."""
    inputs = []
    for path in remove_cue_files(paths):
        recordings = [found for found in find_recordings(path) if found == path or not _is_motion_output(found)]
        if len(recordings) <= 1:
            inputs.append(NamedInput(path=recordings[0] if recordings else path, name=_get_name(path)))
            continue
        for recording in recordings:
            parent_names = recording.relative_to(path).parts[:-1]
            inputs.append(NamedInput(path=recording, name="_".join([*parent_names, _get_name(recording)])))
    return inputs


def run_jobs(jobs: Sequence[Job], process_count: int) -> int:
    """Run every job, in up to `process_count` processes, and return the highest exit code. Output stays in order."""
    process_count = min(process_count, len(jobs))
    if process_count <= 1:
        return max((job() for job in jobs), default=0)
    for name in _THREAD_COUNT_VARIABLES:
        os.environ.setdefault(name, str(max(1, (os.cpu_count() or 1) // process_count)))
    exit_code = 0
    # Forking is unsafe once a numerical library has started its threads.
    executor = ProcessPoolExecutor(process_count, mp_context=multiprocessing.get_context("spawn"))
    try:
        for job_exit_code, output, error_output in executor.map(_run_captured, jobs):
            print(output, end="", flush=True)
            print(error_output, end="", file=sys.stderr)
            exit_code = max(exit_code, job_exit_code)
    except BrokenProcessPool as error:
        raise MemoryError(
            f"A worker was killed, possibly for lack of memory. Lower --jobs ({process_count}), "
            "and resume with --skip-existing."
        ) from error
    finally:
        executor.shutdown(cancel_futures=True)
    return exit_code


def _run_captured(job: Job) -> tuple[int, str, str]:
    with use_cli_flags(), redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as error_output:
        return job(), output.getvalue(), error_output.getvalue()


def _get_name(path: Path) -> str:
    return path.resolve().name if path.is_dir() else path.stem


def _is_motion_output(path: Path) -> bool:
    output_format = path.suffix.lower().removeprefix(".")
    return output_format in ("csv", "mcap") and path.is_file() and is_own_output(path, output_format)
