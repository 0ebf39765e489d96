"""Runs a whole recording through the live pipeline."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.calibration.ground_status import suggest_zero_floor
from omniegocap_ros.calibration.setup.validation import validate_up_axis
from omniegocap_ros.errors import InputError
from omniegocap_ros.pipeline.live import LivePipeline
from omniegocap_ros.pipeline.tracking_report import describe_gaps, describe_tracking, validate_head_tracking
from omniegocap_ros.progress import ProgressReporter
from omniegocap_ros.tracking.arrival_order import align_cue_streams
from omniegocap_ros.tracking.events import Detections
from omniegocap_ros.tracking.recording import AuxiliaryEvent, Recording

_FRAMES_PER_BLOCK = 1024  # single-frame motions are concatenated in blocks, which bounds memory


class PlaybackResult(NamedTuple):
    """The concatenated output of the live pipeline."""

    motion: Motion
    fused_cues: list[tuple[float, AuxiliaryEvent]]  # each with the arrival time of the detections that completed it


def play_recording(pipeline: LivePipeline, recording: Recording, progress: ProgressReporter = iter) -> PlaybackResult:
    """Process the events of `recording` in arrival order.

    Raises `InputError` if no frame produces a body, or if there is no floor and the motion prefers another up axis.
    """
    recording = align_cue_streams(recording, pipeline.router)
    blocks: list[Motion] = []
    motions: list[Motion] = []
    fused_cues: list[tuple[float, AuxiliaryEvent]] = []
    undetected_loss_s = 0.0
    previous_loss_s = 0.0
    stamps: list[float] = []
    arrivals = iter(sorted(arrival for arrival, event in recording.auxiliary_events if isinstance(event, Detections)))
    for event in recording.iterate_events(progress):
        result = pipeline.process_event(event)
        if result.rows:
            undetected_loss_s += max(0.0, pipeline.undetected_loss_s - previous_loss_s)
            previous_loss_s = pipeline.undetected_loss_s
            stamps += [row.stamp for row in result.rows]
        motions += result.motions
        channel, _, payload = event
        if channel is None and isinstance(payload, Detections):
            arrival = next(arrivals)
            if result.fused_cues:
                fused_cues.append((arrival, result.fused_cues))
        if len(motions) > _FRAMES_PER_BLOCK:
            blocks.append(Motion.concatenate(motions))
            motions = []

    motions += pipeline.flush()
    validate_head_tracking(pipeline.router)
    if not blocks and not motions:
        status = pipeline.get_status()
        raise InputError(status.message, status.code)
    calibration = pipeline.calibration
    if calibration and calibration.method == "feet" and pipeline.reconstructor:
        validate_up_axis(pipeline.reconstructor.get_setup_assessment(), calibration.device)
    notes = describe_tracking(pipeline.router) + describe_gaps(np.array(stamps))
    notes += pipeline.missing_frames.format_notes("No body") + pipeline.warnings.format_notes("Warning")
    if undetected_loss_s:
        notes.append(
            f"The bodies of {undetected_loss_s:.1f} s may be wrong: they precede the detection of a resting or frozen "
            "headset. Offline reconstruction removes them."
        )
    motion = Motion.concatenate(blocks + motions)
    notes += suggest_zero_floor(motion.floor, calibration)
    return PlaybackResult(motion=replace(motion, notes=notes), fused_cues=fused_cues)
