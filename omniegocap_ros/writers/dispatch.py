"""Selection of a motion writer by file extension."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.errors import InputError
from omniegocap_ros.files import is_write_protected, validate_writable, write_atomically
from omniegocap_ros.optional_imports import import_extra
from omniegocap_ros.progress import ProgressReporter
from omniegocap_ros.writers import segment_files
from omniegocap_ros.writers.signatures import is_own_output

# Each function imports its writer on first use, so that start-up does not load rosbags, mcap or Pillow.


def _write_npz(motion: Motion, path: Path, progress: ProgressReporter) -> None:
    from omniegocap_ros.writers.npz import write_npz

    write_npz(motion, path)


def _write_mcap(motion: Motion, path: Path, progress: ProgressReporter) -> None:
    from omniegocap_ros.writers.mcap_bag import write_mcap

    write_mcap(motion, path, progress)


def _write_bvh(motion: Motion, path: Path, progress: ProgressReporter) -> None:
    from omniegocap_ros.writers.bvh import write_bvh

    write_bvh(motion, path)


def _write_glb(motion: Motion, path: Path, progress: ProgressReporter) -> None:
    from omniegocap_ros.writers.gltf import write_glb

    write_glb(motion, path)


def _write_csv(motion: Motion, path: Path, progress: ProgressReporter) -> None:
    from omniegocap_ros.writers.joints_csv import write_csv

    write_csv(motion, path)


def _write_gif(motion: Motion, path: Path, progress: ProgressReporter) -> None:
    from omniegocap_ros.writers.animation import write_gif

    write_gif(motion, path, progress)


def _write_mp4(motion: Motion, path: Path, progress: ProgressReporter) -> None:
    from omniegocap_ros.writers.animation import write_mp4

    write_mp4(motion, path, progress)


_WRITERS: dict[str, Callable[[Motion, Path, ProgressReporter], None]] = {
    "npz": _write_npz,
    "mcap": _write_mcap,
    "bvh": _write_bvh,
    "glb": _write_glb,
    "csv": _write_csv,
    "gif": _write_gif,
    "mp4": _write_mp4,
}
_PER_SEGMENT_FORMATS = ("bvh", "glb")
# An existing file of such a format may be a raw recording, and so may a new one inside an input directory.
_RECORDING_FORMATS = ("mcap", "csv")


def validate_output_path(path: Path, inputs: Iterable[Path] = ()) -> str:
    """Return the format of `path`, such as `npz`.

    Raise `InputError` if the format is unsupported or unavailable, if `path` is not writable, or if writing would
    modify one of `inputs` or replace a raw recording.
    """
    output_format = path.suffix.lower().removeprefix(".")
    if output_format not in _WRITERS or path.is_dir():
        extensions = ", ".join(f".{name}" for name in _WRITERS)
        raise InputError(f"The output path {path} must be a file with one of the extensions {extensions}.")
    if output_format == "mp4":
        import_extra("imageio_ffmpeg", "video", "MP4")
    for input_path in filter(Path.exists, map(Path, inputs)):
        is_inside_input = output_format in _RECORDING_FORMATS and input_path.resolve() in path.resolve().parents
        if is_inside_input or (path.exists() and path.samefile(input_path)):
            raise InputError(
                f"The output {path} would overwrite or modify the input {input_path}. Use a different output path."
            )
    validate_writable(path)
    has_content = path.exists() and path.stat().st_size > 0
    if has_content and output_format in _RECORDING_FORMATS and not is_own_output(path, output_format):
        raise InputError(
            f"The output {path} exists and is not a motion from omniegocap, so it may be a raw recording. "
            "Use a different output path, or delete the file."
        )
    return output_format


def validate_output_duration(path: Path, duration_s: float) -> None:
    """Raise `InputError` if the format of `path` cannot hold a motion of `duration_s`."""
    if path.suffix.lower() == ".gif":
        from omniegocap_ros.writers.animation import validate_gif_duration

        validate_gif_duration(duration_s)


def save(
    motion: Motion, path: str | Path, inputs: Iterable[Path] = (), progress: ProgressReporter = iter
) -> list[Path]:
    """Write `motion` atomically in the format of the extension of `path`, and return the paths written.

    If the motion has several segments, BVH and glTF write one file per segment: `name_0.bvh`, `name_1.bvh` and so on.
    The files of an earlier write to `path` are replaced or deleted, once all the new ones are complete.
    """
    path = Path(path).expanduser()
    inputs = list(inputs)
    output_format = validate_output_path(path, inputs)
    if output_format in _PER_SEGMENT_FORMATS:
        return _save_segments(motion, path, output_format, inputs, progress)
    with write_atomically(path) as temporary_path:
        _WRITERS[output_format](motion, temporary_path, progress)
    return [path]


def find_unrelated_segment_files(path: Path, written_paths: list[Path]) -> list[Path]:
    """Return the files that are named like a part of the output `path`, but that `save` did not write."""
    if path.suffix.lower().removeprefix(".") not in _PER_SEGMENT_FORMATS:
        return []
    candidates = [path, *segment_files.list_segment_paths(path)]
    return [candidate for candidate in candidates if candidate.exists() and candidate not in written_paths]


def _save_segments(
    motion: Motion, path: Path, output_format: str, inputs: list[Path], progress: ProgressReporter
) -> list[Path]:
    motions = motion.split_segments()
    previous_paths = segment_files.find_written_segments(path)
    segment_paths = []
    if len(motions) > 1:
        segment_paths = [segment_files.get_segment_path(path, part.segment[0]) for part in motions]
    for segment_path in segment_paths:
        validate_output_path(segment_path, inputs)
        if segment_path.exists() and segment_path not in previous_paths:
            raise InputError(
                f"A segment of {path} would replace {segment_path}, which is not an unmodified segment of an earlier "
                "run. Use a different output path, or delete the file."
            )
    if path.exists() and is_own_output(path, output_format):
        previous_paths.append(path)

    output_paths = segment_paths or [path]
    with ExitStack() as exit_stack:
        for part, output_path in zip(motions, output_paths, strict=True):
            _WRITERS[output_format](part, exit_stack.enter_context(write_atomically(output_path)), progress)
    segment_files.write_manifest(path, segment_paths)
    for stale_path in set(previous_paths) - set(output_paths):
        if not stale_path.is_symlink() and not is_write_protected(stale_path):
            stale_path.unlink()
    return output_paths
