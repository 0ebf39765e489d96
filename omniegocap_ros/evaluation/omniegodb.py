"""Scores the pipelines on a directory in OmniEgoDB's layout, by that benchmark's protocol."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import FPS, JOINT_NAMES
from omniegocap_ros.errors import InputError
from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.pipeline.live import LivePipeline
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.pipeline.playback import play_recording
from omniegocap_ros.progress import ProgressReporter
from omniegocap_ros.readers.matrix_streams import validate_array
from omniegocap_ros.readers.omniegocap_input import load_arrays, read_omniegocap_input
from omniegocap_ros.tracking.recording import Recording

_INPUT_PATTERN_BY_TRACK = {
    "aria": "aria/*/input.npz",
    "aria_rgb": "aria/*/input_rgb.npz",
    "gopro": "gopro/*/input.npz",
    "quest": "quest/*/input.npz",
}
_TRUTH_NAME = "gt.npz"
_SEGMENT_BY_JOINT = {
    "pelvis": "Pelvis",
    "neck": "Neck",
    "head": "Head",
    **{
        f"{side.lower()}_{joint}": f"{side}{segment}"
        for joint, segment in {
            "hip": "UpperLeg", "knee": "LowerLeg", "ankle": "Foot",
            "shoulder": "UpperArm", "elbow": "ForeArm", "wrist": "Hand",
        }.items()
        for side in ("Left", "Right")
    },
}  # fmt: skip
_JOINT_INDICES = [JOINT_NAMES.index(name) for name in _SEGMENT_BY_JOINT]
_WRIST_COLUMNS = [list(_SEGMENT_BY_JOINT).index(name) for name in ("left_wrist", "right_wrist")]
_MODES = ("offline", "live")


def find_track_inputs(root: Path) -> dict[str, list[Path]]:
    """Return the input files that have ground truth, for each track that has any."""
    inputs_by_track = {
        track: [path for path in sorted(root.glob(pattern)) if path.with_name(_TRUTH_NAME).exists()]
        for track, pattern in _INPUT_PATTERN_BY_TRACK.items()
    }
    if not any(inputs_by_track.values()):
        raise InputError(
            f"{root} has no captures in OmniEgoDB's layout: DEVICE/NAME/input.npz with {_TRUTH_NAME}, "
            "where DEVICE is aria, gopro or quest."
        )
    return {track: paths for track, paths in inputs_by_track.items() if paths}


def evaluate_track(
    input_paths: list[Path], settings: Settings, notes: list[str], progress: ProgressReporter = iter
) -> dict[str, dict[str, float]]:
    """Return the offline and live metrics, as means of the captures' that are weighted by their scored frames.

    A frame without a body is not scored, and lowers `Frames scored, %`. A rejected capture is added to `notes`.
    """
    scores: dict[str, dict[str, list[tuple[float, int]]]] = {mode: defaultdict(list) for mode in _MODES}
    scored_counts = dict.fromkeys(_MODES, 0)
    valid_count = 0
    for input_path in progress(input_paths):
        try:
            recording = read_omniegocap_input(input_path)
            is_visible = load_arrays(input_path, ["visible"])["visible"].astype(bool)
            true_joints = _load_true_joints(input_path.with_name(_TRUTH_NAME), len(is_visible))
        except InputError as error:
            raise InputError(f"{input_path.parent}: {error}") from error
        valid_count += int(np.isfinite(true_joints[:, 0, 0]).sum())
        for mode in _MODES:
            try:
                motion = _reconstruct_motion(recording, settings, mode)
            except InputError as error:
                notes.append(f"{input_path} gave no {mode} body: {error}")
                continue
            metrics, frame_count = score_capture(_align_joints(motion, len(true_joints)), true_joints, is_visible)
            scored_counts[mode] += frame_count
            for name, value in metrics.items():
                scores[mode][name].append((value, frame_count))
    table = {}
    for mode in _MODES:
        table[mode] = {name: _compute_weighted_mean(pairs) for name, pairs in scores[mode].items()}
        table[mode]["Frames scored, %"] = 100 * scored_counts[mode] / max(valid_count, 1)
    return table


def score_capture(joints: np.ndarray, true_joints: np.ndarray, is_visible: np.ndarray) -> tuple[dict[str, float], int]:
    """Return the unaligned metrics that are defined, and the number of frames in which neither array is NaN.

    `joints` and `true_joints` are (L, 15, 3) in metres at 30 Hz, and `is_visible` (L, 2) marks the observed wrists.
    """
    errors = joints - true_joints
    is_scored = np.isfinite(errors).all(axis=(1, 2))
    scored_joints = np.where(is_scored[:, None, None], joints, np.nan)
    vectors_by_metric = {
        "MPJPE, mm": errors * 1000,
        "MPJVE, cm/s": np.diff(errors, axis=0) * FPS * 100,
        "Jerk, km/s³": np.diff(scored_joints, n=3, axis=0) * FPS**3 / 1000,
        "Hands, mm": errors[:, _WRIST_COLUMNS] * 1000,
        "Seen hands, mm": errors[:, _WRIST_COLUMNS][is_visible] * 1000,
    }
    lengths = {name: np.linalg.norm(vectors, axis=-1) for name, vectors in vectors_by_metric.items()}
    metrics = {name: float(np.nanmean(values)) for name, values in lengths.items() if np.isfinite(values).any()}
    return metrics, int(is_scored.sum())


def _compute_weighted_mean(pairs: list[tuple[float, int]]) -> float:
    values, weights = zip(*pairs, strict=True)
    return float(np.average(values, weights=weights))


def _load_true_joints(path: Path, frame_count: int) -> np.ndarray:
    """Return the origins (L, 15, 3) of the scored segments, which are NaN in the frames that are not valid."""
    arrays = load_arrays(path, ("segments", "segment_names", "valid"))
    names = arrays["segment_names"].astype(str).ravel().tolist()
    if missing_names := [name for name in _SEGMENT_BY_JOINT.values() if name not in names]:
        raise InputError(f"segment_names in {path.name} lacks {', '.join(missing_names)}.")
    segments = validate_array("segments", arrays["segments"], (frame_count, len(names), 4, 4))
    is_valid = validate_array("valid", arrays["valid"], (frame_count,)) > 0
    origins = segments[..., :3, 3][:, [names.index(name) for name in _SEGMENT_BY_JOINT.values()]]
    origins[~is_valid] = np.nan
    return origins


def _reconstruct_motion(recording: Recording, settings: Settings, mode: str) -> Motion:
    if mode == "offline":
        return OfflinePipeline(recording, settings).run()
    return play_recording(LivePipeline.from_settings(recording.merge_metadata_into(settings)), recording).motion


def _align_joints(motion: Motion, frame_count: int) -> np.ndarray:
    """Return the scored joints (L, 15, 3) on the input's frames, which are NaN where there is no body."""
    joints = np.full((frame_count, len(_JOINT_INDICES), 3), np.nan)
    indices = np.rint(motion.stamps * FPS).astype(int)
    is_input_frame = indices < frame_count
    joints[indices[is_input_frame]] = motion.joints[is_input_frame][:, _JOINT_INDICES]
    return joints
