"""Conversion of motion capture files into one corpus file."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from omniegocap_ros.body.skeleton import FPS, WRISTS
from omniegocap_ros.errors import InputError
from omniegocap_ros.mocap.amc_reader import DEFAULT_AMC_FPS
from omniegocap_ros.mocap.corpus import SPLITS, UNEVEN_SUFFIX, QuantizedClip, write_corpus
from omniegocap_ros.mocap.loaders import (
    MIN_CLIP_DURATION_S,
    SourceClip,
    get_subject_name,
    is_amc_file,
    read_source_clips,
)
from omniegocap_ros.mocap.retarget import compute_neutral_corrections, compute_wrist_corrections, retarget_clip
from omniegocap_ros.mocap.split_index import IndexEntry, read_split_index
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.progress import ProgressReporter

_VALIDATION_SUBJECT_STRIDE = 20


def find_mocap_files(inputs: list[Path]) -> list[Path]:
    """Return the sorted .bvh, .amc and .npz files among `inputs`, searching directories recursively."""
    if missing_paths := [str(path) for path in inputs if not path.exists()]:
        raise InputError(f"No such file or directory: {', '.join(missing_paths)}.")
    candidates = {file for path in inputs for file in ([path] if path.is_file() else path.rglob("*"))}
    files = sorted(file for file in candidates if file.suffix.lower() in (".bvh", ".amc", ".npz"))
    if not files:
        raise InputError(
            f"Found no .bvh, .amc or AMASS .npz file in {', '.join(map(str, inputs))}. Extract archives first."
        )
    return files


def prepare_corpus(
    inputs: list[Path],
    output: Path,
    index: Path | None = None,
    progress: ProgressReporter = iter,
    split: str | None = None,
) -> list[str]:
    """Retarget the files in `inputs`, write the corpus to `output`, and return the lines of a report.

    `index` assigns clips to splits, or `split` assigns all of them to one. Without either, 5% of the subjects are
    assigned to the validation split.
    """
    if split is not None and (index is not None or split not in SPLITS):
        raise InputError(
            f"{format_parameter_value('split', split)} must be one of {', '.join(SPLITS)}, "
            f"and excludes {format_parameter_value('index', index)}."
        )
    report: list[str] = []
    entries = read_split_index(index) if index else {}
    files = find_mocap_files(inputs)
    if index:
        files = _select_listed_files(files, entries, index, report)
    files_by_subject = defaultdict(list)
    for file in files:
        files_by_subject[get_subject_name(file)].append(file)
    validation_subjects = _select_validation_subjects(files_by_subject)

    clips: list[QuantizedClip] = []
    for subject in progress(list(files_by_subject)):
        default_entry = IndexEntry(split=split or ("validation" if subject in validation_subjects else "train"))
        entry_by_file = {file: entries.get(file.stem, default_entry) for file in files_by_subject[subject]}
        clips += _prepare_subject(entry_by_file, report)
    if not clips:
        raise InputError("\n".join([f"Found no usable clip that is longer than {MIN_CLIP_DURATION_S:g} s.", *report]))

    write_corpus(output, clips)
    files_without_fps = [file for file in files if file.stem not in entries or entries[file.stem].fps is None]
    if default_fps_count := len(list(filter(is_amc_file, files_without_fps))):
        report.append(
            f"Assumed {DEFAULT_AMC_FPS:g} fps for {default_fps_count} AMC files. "
            f"For another rate, pass {format_parameter('index')} with an fps column."
        )
    report += [_summarize_split(clips, split_name) for split_name in SPLITS]
    report.append(f"Wrote {output}: {output.stat().st_size / 2**20:.1f} MiB")
    return report


def _select_listed_files(
    files: list[Path], entries: dict[str, IndexEntry], index: Path, report: list[str]
) -> list[Path]:
    """Return the files that have an entry and are not duplicates. Append the others to `report`."""
    selected_files = []
    duplicate_names = []
    for file in files:
        if file.stem not in entries:
            report.append(f"Skipped: {file} is not listed in {format_parameter_value('index', index)}.")
        elif entries[file.stem].duplicate_of:
            duplicate_names.append(file.stem)
        else:
            selected_files.append(file)
    if duplicate_names:
        report.append(f"Skipped, marked with duplicate_of: {' '.join(duplicate_names)}")
    return selected_files


def _prepare_subject(entry_by_file: dict[Path, IndexEntry], report: list[str]) -> Iterator[QuantizedClip]:
    """Retarget one subject's files. An AMC file supersedes its conversion of the same stem in another format."""
    amc_clips = _read_files({file: entry for file, entry in entry_by_file.items() if is_amc_file(file)}, report)
    amc_names = {clip.name for clip in amc_clips}
    other_entries = {file: entry for file, entry in entry_by_file.items() if not is_amc_file(file)}
    if superseded_files := [file.name for file in other_entries if file.stem in amc_names]:
        report.append(f"Skipped, also read as AMC: {' '.join(superseded_files)}")
    other_clips = _read_files(
        {file: entry for file, entry in other_entries.items() if file.stem not in amc_names}, report
    )

    split_by_name = {file.stem: entry.split for file, entry in entry_by_file.items()}
    # Each format has its own marker offsets.
    for source_clips, has_wrist_offsets in [(amc_clips, True), (other_clips, False)]:
        if not source_clips:
            continue
        corrections = compute_neutral_corrections(source_clips)
        if has_wrist_offsets:
            corrections[WRISTS] = compute_wrist_corrections(source_clips)
        for source_clip in source_clips:
            clip = retarget_clip(source_clip, corrections)
            if clip is None:
                report.append(f"Skipped: {source_clip.name} is neither on a flat floor nor supported by its feet.")
            else:
                yield QuantizedClip(
                    name=clip.name, split=split_by_name[source_clip.name], curves=clip.quantize_curves()
                )


def _read_files(entry_by_file: dict[Path, IndexEntry], report: list[str]) -> list[SourceClip]:
    """Return the clips of the valid files. Append the errors of the others to `report`."""
    clips = []
    for file, entry in entry_by_file.items():
        try:
            clips += read_source_clips(file, entry.fps or DEFAULT_AMC_FPS)
        except InputError as error:
            report.append(f"Skipped: {error}")
    return clips


def _summarize_split(clips: list[QuantizedClip], split: str) -> str:
    split_clips = [clip for clip in clips if clip.split == split]
    minutes = sum(len(clip.curves) for clip in split_clips) / FPS / 60
    uneven_count = len([clip for clip in split_clips if clip.name.endswith(UNEVEN_SUFFIX)])
    return f"{split}: {len(split_clips)} clips, {minutes:.1f} minutes; {uneven_count} of the clips leave a flat floor"


def _select_validation_subjects(subjects: Iterable[str]) -> list[str]:
    """Select subjects deterministically by the hash of their names. A single subject stays in the training split."""
    ordered_subjects = sorted(subjects, key=lambda subject: zlib.crc32(Path(subject).name.encode()))
    return ordered_subjects[1::_VALIDATION_SUBJECT_STRIDE]
