"""The `start` and `end` parameters, which select a part of a recording."""

import math
from dataclasses import replace

import numpy as np

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.tracking.events import PointCloud, Role
from omniegocap_ros.tracking.recording import AuxiliaryEvent, PoseStream, Recording, find_valid_head_samples

_STAMP_TOLERANCE_S = 1e-6  # covers the rounding of Unix times


def select_time_range(recording: Recording, start_s: float | None, end_s: float | None) -> Recording:
    """Return the events from `start_s` up to `end_s`, in seconds after the first valid head sample.

    Other streams may be on other clocks, so they are cut by arrival. Static transforms and world clouds are kept.
    """
    head_streams = recording.get_head_streams(recording.topics[Role.HEAD] if recording.topics else None)
    arrivals = np.concatenate([np.zeros(0), *(stream.arrival for stream in head_streams)])
    samples = np.concatenate([np.zeros((0, 8)), *(stream.samples for stream in head_streams)])
    is_valid = find_valid_head_samples(samples)
    if not is_valid.any():
        return recording  # the tracking stage reports why there is no head
    arrivals = arrivals[is_valid]
    stamps = samples[is_valid, 0]
    first_stamp = stamps[arrivals.argmin()]
    start_stamp = first_stamp + (start_s or 0.0) - _STAMP_TOLERANCE_S
    end_stamp = math.inf if end_s is None else first_stamp + end_s - _STAMP_TOLERANCE_S
    selected_arrivals = arrivals[(stamps >= start_stamp) & (stamps < end_stamp)]
    if not len(selected_arrivals):
        raise InputError(
            f"No head sample lies between {format_parameter_value('start', start_s)} and "
            f"{format_parameter_value('end', end_s)}. The recording runs from 0 to {stamps.max() - first_stamp:.2f} s."
        )
    first_arrival = selected_arrivals.min()
    last_arrival = selected_arrivals.max()
    previous_arrival = arrivals[arrivals < first_arrival].max(initial=-math.inf)
    next_arrival = arrivals[arrivals > last_arrival].min(initial=math.inf)

    def cut_stream(stream: PoseStream) -> PoseStream:
        if stream.channel.role == Role.TF_STATIC:
            return stream
        is_kept = (stream.arrival > previous_arrival) & (stream.arrival < next_arrival)
        return stream._replace(arrival=stream.arrival[is_kept], samples=stream.samples[is_kept])

    world_frames = {"", *(stream.channel.frame_id for stream in head_streams)}
    auxiliary_events: list[tuple[float, AuxiliaryEvent]] = []
    for arrival, event in recording.auxiliary_events:
        if isinstance(event, PointCloud) and event.frame_id in world_frames:
            auxiliary_events.append((float(np.clip(arrival, first_arrival, last_arrival)), event))
        elif previous_arrival < arrival < next_arrival:
            auxiliary_events.append((arrival, event))
    return replace(
        recording,
        streams=list(map(cut_stream, recording.streams)),
        auxiliary_events=auxiliary_events,
        row_stamps=recording.row_stamps[(recording.row_stamps >= start_stamp) & (recording.row_stamps < end_stamp)],
    )
