"""Replacement of a bag's missing and broken header stamps by log times."""

import numpy as np

from omniegocap_ros.readers.source_names import TF_PREFIX
from omniegocap_ros.tracking.events import TF_ROLES, Role
from omniegocap_ros.tracking.recording import PoseStream

# A first stamp of zero is valid, and not missing, if the second stamp is below this: the clock started at zero.
_MAX_ZERO_START_STAMP_S = 1.0
_MIN_SAMPLE_COUNT = 8
_LOG_PERIOD_RANGE_S = (0.0009, 0.25)  # outside it, the log times are not those of a tracker's arrivals
# The stamps are in a wrong unit if their period differs from the log's by more than this factor. A simulator's clock
# may run at any ordinary speed, so the period must also be one that no tracker has.
_MAX_PERIOD_RATIO = 4.0
_STAMP_PERIOD_RANGE_S = (0.0004, 0.9)
_MIN_WRAP_COUNT = 2
_WRAP_STEP_RANGE_S = (-1.0, -0.5)  # of stamps whose `sec` is constant


def repair_stamps(streams: list[PoseStream], log_times_s: list[np.ndarray]) -> tuple[bool, list[str]]:
    """Replace bad stamps in place by `log_times_s`, converted to the head's clock.

    Return whether the head's stamps were broken, in which case every stream gets the log's clock, and the notes.
    """
    all_pairs = zip(streams, log_times_s, strict=True)
    pairs = [(stream, times_s) for stream, times_s in all_pairs if stream.channel.role != Role.TF_STATIC]
    is_broken = [_has_broken_stamps(stream.samples[:, 0], times_s) for stream, times_s in pairs]
    head_index = _find_head_index([stream for stream, _ in pairs])
    is_head_broken = head_index is not None and is_broken[head_index]
    clock_offset_s = 0.0
    if head_index is not None and not is_head_broken:
        head_stamps = pairs[head_index][0].samples[:, 0]
        offsets_s = (head_stamps - pairs[head_index][1])[head_stamps != 0]
        clock_offset_s = float(np.median(offsets_s)) if len(offsets_s) else 0.0

    broken_names = []
    incomplete_names = []
    for (stream, times_s), is_stream_broken in zip(pairs, is_broken, strict=True):
        stamps = stream.samples[:, 0]
        is_replaced = _find_missing_stamps(stamps) | is_stream_broken | is_head_broken
        stamps[is_replaced] = times_s[is_replaced] + clock_offset_s
        name = TF_PREFIX + stream.channel.child_frame_id if stream.channel.role in TF_ROLES else stream.topic
        if is_stream_broken:
            broken_names.append(name)
        elif is_replaced.any() and not is_head_broken:
            incomplete_names.append(name)
    notes = []
    if broken_names:
        notes.append(
            f"The header stamps of {', '.join(broken_names)} do not advance with the bag's log time, which was used "
            "instead. Check the publisher's sec and nanosec."
        )
    if incomplete_names:
        notes.append(f"Messages of {', '.join(incomplete_names)} have no stamp; the bag's log time was used instead.")
    return is_head_broken, notes


def _find_head_index(streams: list[PoseStream]) -> int | None:
    """Return the index of the head stream with the most stamps, or else of the TF edge with the most."""
    stamp_counts = {
        index: np.count_nonzero(stream.samples[:, 0])
        for index, stream in enumerate(streams)
        if stream.channel.role in (Role.HEAD, Role.TF)
    }
    return max(
        stamp_counts,
        key=lambda index: (streams[index].channel.role == Role.HEAD and stamp_counts[index] > 0, stamp_counts[index]),
        default=None,
    )


def _has_broken_stamps(stamps: np.ndarray, log_times_s: np.ndarray) -> bool:
    """Return whether the stamps are constant, whole seconds, in a wrong unit, or without their seconds."""
    has_stamp = stamps != 0
    if np.count_nonzero(has_stamp) < _MIN_SAMPLE_COUNT:
        return False
    order = log_times_s[has_stamp].argsort(kind="stable")
    stamps = stamps[has_stamp][order]
    log_times_s = log_times_s[has_stamp][order]
    stride = _MIN_SAMPLE_COUNT // 2  # averages out arrivals in bursts
    log_period_s = np.median(log_times_s[stride:] - log_times_s[:-stride]) / stride
    if not _LOG_PERIOD_RANGE_S[0] < log_period_s < _LOG_PERIOD_RANGE_S[1]:
        return False
    steps_s = np.diff(stamps)
    if not (steps_s > 0).any():
        return True
    wrap_count = np.count_nonzero((steps_s >= _WRAP_STEP_RANGE_S[0]) & (steps_s < _WRAP_STEP_RANGE_S[1]))
    if wrap_count >= _MIN_WRAP_COUNT and np.ptp(stamps) <= 1:
        return True
    period_s = np.median(steps_s[steps_s > 0])
    is_too_short = period_s < min(_STAMP_PERIOD_RANGE_S[0], log_period_s / _MAX_PERIOD_RATIO)
    return bool(is_too_short or period_s > max(_STAMP_PERIOD_RANGE_S[1], log_period_s * _MAX_PERIOD_RATIO))


def _find_missing_stamps(stamps: np.ndarray) -> np.ndarray:
    is_missing = stamps == 0
    if len(stamps) > 1 and 0 < stamps[1] < _MAX_ZERO_START_STAMP_S:
        is_missing[0] = False
    return is_missing
