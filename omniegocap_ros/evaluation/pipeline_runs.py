"""Runs evaluation cases through the whole pipeline, so that tracking, calibration and ground tracking are scored."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body.skeleton import CUE_COUNT, FPS
from omniegocap_ros.errors import InputError
from omniegocap_ros.evaluation.cases import EvaluationCase
from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.pipeline.live import LivePipeline
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.pipeline.playback import play_recording
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.frames import CalibratedFrames
from omniegocap_ros.tracking.recording import PoseStream, Recording

_START_STAMP_S = 1000.0
_SEGMENT_GAP_S = 2.0  # a loss of tracking separates the clips of one case


class PipelineRun(NamedTuple):
    """The frames of a case that gave a body, with their estimates."""

    case: EvaluationCase
    poses: PoseEstimates


def _compute_stamps(frames: CalibratedFrames) -> np.ndarray:
    return _START_STAMP_S + frames.stamps + _SEGMENT_GAP_S * frames.segment


def build_recording(frames: CalibratedFrames) -> Recording:
    """Return what a `generic` device would send for `frames`: every head pose, and each cue while it is seen."""
    stamps = _compute_stamps(frames)
    streams = []
    for index in range(CUE_COUNT):
        quaternions = Rotation.from_matrix(frames.cue_rotation[:, index]).as_quat() * frames.oriented[:, index, None]
        samples = np.column_stack([stamps, frames.cue_position[:, index], quaternions])[frames.seen[:, index]]
        if len(samples):
            streams.append(PoseStream.from_ordered_samples(Role(index).name.lower(), Channel(Role(index)), samples))
    head_samples = np.column_stack([stamps, frames.head_position, Rotation.from_matrix(frames.head_rotation).as_quat()])
    return Recording([*streams, PoseStream.from_ordered_samples("head", Channel(Role.HEAD), head_samples)])


def run_pipeline(case: EvaluationCase, settings: Settings, live: bool) -> PipelineRun | None:
    """Reconstruct `case` with `settings`. Return None if the pipeline refuses it."""
    recording = build_recording(case.frames)
    try:
        if live:
            motion = play_recording(LivePipeline.from_settings(settings), recording).motion
        else:
            motion = OfflinePipeline(recording, settings).run()
    except InputError:
        return None
    indices = _compute_stamps(case.frames).searchsorted(motion.stamps - 0.5 / FPS)
    truth = case.truth
    return PipelineRun(
        case=replace(
            case,
            frames=case.frames.select_frames(indices)._replace(segment=motion.segment),
            truth=truth._replace(
                rotations=truth.rotations[indices], joints=truth.joints[indices], contacts=truth.contacts[indices]
            ),
        ),
        poses=PoseEstimates._make(getattr(motion, name) for name in PoseEstimates._fields),
    )
