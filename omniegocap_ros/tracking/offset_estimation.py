"""Estimates the wrists' clock offset from a whole recording, by correlating their accelerations with the head's.

A force that accelerates an arm accelerates the head at the same instant, and so does a footfall. Velocities lack this
property: a hand may lead or trail the head by 0.2 s. The direction of the coupling depends on the movement, so each
window is scored by the squared norm of its 3 x 3 cross-correlation matrix.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import gaussian_filter1d

from omniegocap_ros.body.skeleton import FPS

SEARCH_RADIUS_S = 2.5
LAG_COUNT = round(SEARCH_RADIUS_S * FPS)  # in each direction
WINDOW_S = 1
_HOP_S = 0.5
_OVERLAP_VARIANCE_FACTOR = 1.5  # of a mean over windows, whose scores correlate by 0.25 with each neighbour's
_MAX_WINDOW_COUNT = 480  # bounds the time for a long recording
MIN_WINDOW_COUNT = 15
_SMOOTHING_SIGMA_FRAMES = 0.7
_PADDING_FRAMES = 4  # the support of the smoothing and of the second difference
_MAX_SAMPLE_INTERVAL_S = 0.15
_MIN_SCORE_DEVIATION = 1e-6  # over the lags; a window with less has no acceleration
_HEAD_SATURATION_M_PER_S2 = 0.5  # a larger acceleration counts by its direction only
_WRIST_SATURATION_M_PER_S2 = 1.5

# Selected on the CMU train clips. The statistic is Student's t of the paired differences between two lags' scores.
_MIN_OFFSET_S = 0.06
_MIN_SCORE_DIFFERENCE = 0.2  # between the best lag and the lag 0, in standard deviations over the lags
_MIN_DETECTION_T = 3.5  # against the lag 0
_MIN_UNIQUENESS_T = 1.5  # against every lag outside the peak
_PEAK_RADIUS_FRAMES = 3
# A peak of noise is rarely this close to 0, and a tracker's latency usually is, so less evidence is required.
# With few windows, the peak of a synchronized controller is up to 0.07 s from 0, and t has heavier tails.
_SUSPECTED_OFFSET_RANGE_S = (0.08, 0.4)
_MIN_SUSPICION_T = 1.4
_SUSPICION_T_WINDOW_COUNT = 14  # this over the window count is added to `_MIN_SUSPICION_T`

_RESIDUAL_OFFSET_S = 0.04  # bounds the error of 9 in 10 confirmed offsets, with 3 mm of noise
_DISPLACEMENT_PERCENTILE = 95


class Confidence(Enum):
    """How strongly the motion supports an offset."""

    SUSPECTED = auto()  # it fits better than the stamps, but not clearly
    AMBIGUOUS = auto()  # it fits clearly better than the stamps, and so does another
    CONFIRMED = auto()


class OffsetEstimate(NamedTuple):
    """Evidence that the wrists' stamps are wrong."""

    offset_s: float  # the wrists' clock minus the head's
    confidence: Confidence
    spread_m: float  # how far a wrist moves in the time error that remains: after correction, if it is confirmed


def estimate_wrist_offset(head_track: np.ndarray, wrist_tracks: Sequence[np.ndarray]) -> OffsetEstimate | None:
    """Return the offset, or None if the motion does not contradict the stamps.

    Each track is `stamp x y z` (N, 4), in seconds and metres, with stamps that do not decrease.
    """
    scores = score_lags(head_track, wrist_tracks)
    if len(scores) < MIN_WINDOW_COUNT:
        return None
    means = scores.mean(axis=0)
    best_index = int(means.argmax())
    t_values = compute_paired_t(scores, best_index)
    offset_s = (LAG_COUNT - _interpolate_peak(means, best_index)) / FPS
    if abs(offset_s) < _MIN_OFFSET_S or means[best_index] - means[LAG_COUNT] < _MIN_SCORE_DIFFERENCE:
        return None
    is_outside_peak = np.abs(np.arange(len(means)) - best_index) > _PEAK_RADIUS_FRAMES
    min_suspicion_t = _MIN_SUSPICION_T + _SUSPICION_T_WINDOW_COUNT / len(scores)
    min_offset_s, max_offset_s = _SUSPECTED_OFFSET_RANGE_S
    if t_values[LAG_COUNT] > _MIN_DETECTION_T:
        is_unique = t_values[is_outside_peak].min() > _MIN_UNIQUENESS_T
        confidence = Confidence.CONFIRMED if is_unique else Confidence.AMBIGUOUS
    elif t_values[LAG_COUNT] > min_suspicion_t and min_offset_s <= abs(offset_s) <= max_offset_s:
        confidence = Confidence.SUSPECTED
    else:
        return None
    time_error_s = _RESIDUAL_OFFSET_S if confidence is Confidence.CONFIRMED else abs(offset_s)
    return OffsetEstimate(
        offset_s=offset_s, confidence=confidence, spread_m=_measure_displacement(wrist_tracks, time_error_s)
    )


def compute_paired_t(scores: np.ndarray, index: int) -> np.ndarray:
    """Return Student's t (lags,) of the lag at `index` against each lag of `scores` (windows, lags)."""
    differences = scores[:, index, None] - scores
    standard_errors = np.sqrt(_OVERLAP_VARIANCE_FACTOR * differences.var(axis=0, ddof=1) / len(scores))
    return differences.mean(axis=0) / standard_errors.clip(_MIN_SCORE_DEVIATION)


def _measure_displacement(tracks: Sequence[np.ndarray], duration_s: float) -> float:
    """Return a high percentile of the distance that `tracks` move in `duration_s`."""
    displacements = [_interpolate_track(track, track[:, 0] + duration_s) - track[:, 1:] for track in tracks]
    distances = np.linalg.norm(np.concatenate(displacements), axis=1)
    return float(np.percentile(distances, _DISPLACEMENT_PERCENTILE))


def _interpolate_track(track: np.ndarray, stamps: np.ndarray) -> np.ndarray:
    return np.stack([np.interp(stamps, track[:, 0], values) for values in track[:, 1:].T], axis=-1)


def score_lags(head_track: np.ndarray, wrist_tracks: Sequence[np.ndarray]) -> np.ndarray:
    """Return z-scores (windows, lags). The index i pairs a wrist with the head `i - LAG_COUNT` frames later."""
    starts = np.unique(np.concatenate([track[:, 0] for track in wrist_tracks]) // _HOP_S) * _HOP_S
    # Every lag must be scored on the same data.
    is_covered = starts - SEARCH_RADIUS_S >= head_track[0, 0]
    is_covered &= starts + WINDOW_S + SEARCH_RADIUS_S <= head_track[-1, 0]
    starts = starts[is_covered]
    starts = starts[:: len(starts) // _MAX_WINDOW_COUNT + 1]
    frame_count = WINDOW_S * FPS
    head = _sample_accelerations(
        head_track, starts - SEARCH_RADIUS_S, frame_count + 2 * LAG_COUNT, _HEAD_SATURATION_M_PER_S2
    )
    shifted_head = sliding_window_view(head, frame_count, axis=1)  # (windows, lags, 3, frames)
    scores = np.zeros(shifted_head.shape[:2])
    for track in wrist_tracks:
        wrist = _sample_accelerations(track, starts, frame_count, _WRIST_SATURATION_M_PER_S2)
        scores += np.square(shifted_head @ wrist[:, None] / frame_count).sum(axis=(2, 3))
    scores = scores[scores.std(axis=1) > _MIN_SCORE_DEVIATION]
    return (scores - scores.mean(axis=1, keepdims=True)) / scores.std(axis=1, keepdims=True)


def _sample_accelerations(track: np.ndarray, starts: np.ndarray, frame_count: int, saturation: float) -> np.ndarray:
    """Return saturated accelerations (windows, frame_count, 3) from each of `starts`. They are zero near a gap."""
    stamps = starts[:, None] + np.arange(-_PADDING_FRAMES, frame_count + _PADDING_FRAMES) / FPS
    positions = _interpolate_track(track, stamps)
    intervals_s = np.diff(track[:, 0], prepend=-np.inf, append=np.inf)
    positions[intervals_s[track[:, 0].searchsorted(stamps)] > _MAX_SAMPLE_INTERVAL_S] = np.nan
    smoothed = gaussian_filter1d(positions, _SMOOTHING_SIGMA_FRAMES, axis=1, radius=2)
    accelerations = np.diff(smoothed, 2, axis=1)[:, _PADDING_FRAMES - 1 : 1 - _PADDING_FRAMES] * FPS**2
    accelerations = np.nan_to_num(accelerations)
    return accelerations / np.sqrt(np.square(accelerations).sum(axis=-1, keepdims=True) + saturation**2)


def _interpolate_peak(values: np.ndarray, index: int) -> float:
    """Return the fractional index of the vertex of the parabola through the maximum at `index` and its neighbours."""
    if not 0 < index < len(values) - 1:
        return index
    before, peak, after = values[index - 1 : index + 2]
    return float(index + (after - before) / (2 * (2 * peak - before - after)))
