"""Restores the arrival order of a recording's cues, if it was derived from stamps that have a clock offset.

A table or an array has no arrival times, so its samples are ordered by their stamps. A cue then has no lead, whatever
its clock offset: `CueClock` cannot estimate the offset, and takes a configured one for latency.
"""

from dataclasses import replace

import numpy as np

from omniegocap_ros.tracking.config import InputConfig
from omniegocap_ros.tracking.events import CUE_ROLES, Role
from omniegocap_ros.tracking.offset_estimation import Confidence, estimate_wrist_offset
from omniegocap_ros.tracking.recording import PoseStream, Recording, find_valid_head_samples
from omniegocap_ros.tracking.sample_limits import MAX_COORDINATE, MAX_STAMP_S
from omniegocap_ros.tracking.sample_router import SampleRouter

_MAX_LEAD_S = 0.15  # plus the head's sample interval; `CueClock` rarely explains a smaller lead
_WRIST_ROLES = (Role.LEFT_WRIST, Role.RIGHT_WRIST)


class _HeadTimeline:
    """The valid head samples, on a time axis that does not decrease at a clock reset."""

    def __init__(self, arrival: np.ndarray, samples: np.ndarray) -> None:
        order = arrival.argsort(kind="stable")
        self._arrival = arrival[order]
        self._stamps = samples[order, 0]
        self._times = np.diff(self._stamps, prepend=self._stamps[0]).clip(0).cumsum()
        self._interval_s = float(np.median(np.diff(self._times)))
        self.track = np.c_[self._times, samples[order, 1:4]]

    def has_stamp_order(self, stream: PoseStream) -> bool:
        """Return whether the samples of `stream` arrive with the head samples that have the same stamps."""
        stamps = stream.samples[:, 0]
        if np.median(stream.arrival == stamps) and np.median(self._arrival == self._stamps):
            return True
        leads_s = stamps - self._stamps[self._find_indices(stream)]
        return bool(np.median(np.abs(leads_s)) <= _MAX_LEAD_S + self._interval_s)

    def convert_stamps(self, stream: PoseStream) -> np.ndarray:
        """Return the stamps (N,) of `stream` on the time axis."""
        indices = self._find_indices(stream)
        return self._times[indices] + (stream.samples[:, 0] - self._stamps[indices])

    def compute_arrival(self, times: np.ndarray) -> np.ndarray:
        """Return sort keys (N,) that put each sample just before the first head sample from its time on."""
        indices = self._times.searchsorted(times).clip(max=len(self._times) - 1)
        return np.nextafter(self._arrival[indices], -np.inf)

    def _find_indices(self, stream: PoseStream) -> np.ndarray:
        return self._arrival.searchsorted(stream.arrival).clip(max=len(self._arrival) - 1)


def align_cue_streams(recording: Recording, router: SampleRouter, expose_suspected_offset: bool = False) -> Recording:
    """Return `recording` with its cues in the order of the head's clock, to be passed to the unused `router`.

    If `hand_clock_offset` is unset, it is estimated from the motion, and the estimate is set in `router`. With
    `expose_suspected_offset`, an unconfirmed estimate also sets the order, so that another router sees it as a lead.
    """
    head_streams = [stream for stream in recording.streams if stream.channel.role == Role.HEAD]
    if len(head_streams) != 1 or len(recording.streams) == 1:
        return recording
    [head] = head_streams
    is_valid = find_valid_head_samples(head.samples)
    if np.count_nonzero(is_valid) < 2:
        return recording
    timeline = _HeadTimeline(head.arrival[is_valid], head.samples[is_valid])
    cue_streams = {}  # by index in `recording.streams`
    for index, stream in enumerate(recording.streams):
        if stream.channel.role in CUE_ROLES:
            valid_stream = _select_samples(stream, np.abs(stream.samples[:, 0]) < MAX_STAMP_S)
            if len(valid_stream.samples) and timeline.has_stamp_order(valid_stream):
                cue_streams[index] = valid_stream
    if router.config.hand_clock_offset is None:
        world_wrists = [
            stream
            for stream in cue_streams.values()
            if stream.channel.role in _WRIST_ROLES and _is_in_world_frame(stream, head, router)
        ]
        _estimate_offset(timeline, world_wrists, router)

    streams = list(recording.streams)
    for index, stream in cue_streams.items():
        clock = router.resampler.cue_buffers[stream.channel.role].clock
        if offset_s := clock.estimate.offset_s if clock.estimate and expose_suspected_offset else clock.offset_s:
            arrival = timeline.compute_arrival(timeline.convert_stamps(stream) - offset_s)
            streams[index] = stream._replace(arrival=arrival)
    return replace(recording, streams=streams)


def prepare_replay(recording: Recording, config: InputConfig) -> tuple[Recording, dict[str, float]]:
    """Return `recording` in the order in which to publish it, with a note on any estimate, and the nodes' offsets.

    The stamps are unchanged. Nodes that lack the offsets, which are keyed by parameter name, see them as a lead.
    """
    router = SampleRouter(config)
    recording = align_cue_streams(recording, router, expose_suspected_offset=True)
    offsets_s = {"hand_clock_offset": config.hand_clock_offset, "foot_clock_offset": config.foot_clock_offset}
    estimates = [buffer.clock.estimate for buffer in router.resampler.cue_buffers if buffer.clock.estimate]
    if estimates:
        offset_s, confidence, _ = estimates[0]
        if confidence is Confidence.CONFIRMED:
            offsets_s["hand_clock_offset"] = round(offset_s, 3)
        note = (
            f"The wrists' motion suggests a clock offset of {offset_s:+.2f} s from the head "
            f"({confidence.name.lower()}), so they are published in that order. To correct it, set the nodes' "
            "hand_clock_offset."
        )
        recording = replace(recording, notes=[*recording.notes, note])
    return recording, {name: offset_s for name, offset_s in offsets_s.items() if offset_s is not None}


def _is_in_world_frame(stream: PoseStream, head: PoseStream, router: SampleRouter) -> bool:
    config = router.config
    return (config.hand_frame or stream.channel.frame_id) in ("", "world", head.channel.frame_id, config.world_frame)


def _estimate_offset(timeline: _HeadTimeline, wrists: list[PoseStream], router: SampleRouter) -> None:
    metres_per_unit = router.resampler.metres_per_unit
    if metres_per_unit is None:
        return
    scale = np.array([1, metres_per_unit, metres_per_unit, metres_per_unit])
    tracks = [track * scale for stream in wrists if len(track := _build_track(timeline, stream))]
    if tracks and (estimate := estimate_wrist_offset(timeline.track * scale, tracks)):
        for stream in wrists:
            router.resampler.cue_buffers[stream.channel.role].clock.set_estimate(estimate)


def _build_track(timeline: _HeadTimeline, stream: PoseStream) -> np.ndarray:
    """Return `time x y z` (N, 4) of the valid samples of `stream`, in order of time."""
    magnitudes = np.abs(stream.samples[:, 1:4]).max(axis=1)
    stream = _select_samples(stream, (magnitudes > 0) & (magnitudes < MAX_COORDINATE))
    times = timeline.convert_stamps(stream)
    return np.c_[times, stream.samples[:, 1:4]][times.argsort(kind="stable")]


def _select_samples(stream: PoseStream, mask: np.ndarray) -> PoseStream:
    return stream._replace(arrival=stream.arrival[mask], samples=stream.samples[mask])
