"""Decides whether a small lead is a clock offset or latency, from a stream's accelerations.

Velocities cannot decide that, because a hand may lead or trail the head by as much. See `offset_estimation`.
"""

import math
from collections.abc import Sequence

import numpy as np

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.tracking.offset_estimation import (
    LAG_COUNT,
    MIN_WINDOW_COUNT,
    SEARCH_RADIUS_S,
    WINDOW_S,
    compute_paired_t,
    score_lags,
)

MAX_LEAD_S = 0.4
_BLOCK_DURATION_S = 2.0  # of the windows that are scored together
_HISTORY_S = 2 * SEARCH_RADIUS_S + WINDOW_S  # of the head, for one window
_MAX_WINDOW_COUNT = 600
_MIN_T = 3.0
_MAX_PEAK_DISTANCE_S = 0.05  # from the best lag to the selected explanation


class LeadClassifier:
    """Accumulates the evidence for one `lead_s`. `offset_s` becomes 0 or `lead_s`, and then stays."""

    def __init__(self, lead_s: float) -> None:
        self.lead_s = lead_s
        self.offset_s: float | None = None
        self._head_track = np.zeros((0, 4))
        self._scores = np.zeros((0, 2 * LAG_COUNT + 1))

    def add_tracks(
        self, head_track: np.ndarray, wrist_tracks: Sequence[Sequence[Sequence[float]]], metres_per_unit: float
    ) -> None:
        """Add the latest `stamp x y z` (N, 4) of the head and of each wrist. They may overlap earlier ones."""
        last_stamp = self._head_track[-1, 0] if len(self._head_track) else -math.inf
        if head_track[-1, 0] < last_stamp:  # a clock reset
            self._head_track = head_track
            return
        new_samples = head_track[head_track[:, 0] > last_stamp]
        track = self._head_track = np.concatenate([self._head_track, new_samples])
        if track[-1, 0] - track[0, 0] < _HISTORY_S + _BLOCK_DURATION_S:
            return
        self._head_track = track[track[:, 0] > track[-1, 0] - _HISTORY_S]
        scale = np.array([1, metres_per_unit, metres_per_unit, metres_per_unit])
        scores = score_lags(track * scale, [np.array(wrist_track) * scale for wrist_track in wrist_tracks])
        self._scores = np.concatenate([self._scores[-_MAX_WINDOW_COUNT:], scores])
        if len(self._scores) >= MIN_WINDOW_COUNT:
            self.offset_s = self._select_offset()

    def _select_offset(self) -> float | None:
        offsets_s = (LAG_COUNT - np.arange(self._scores.shape[1])) / FPS
        is_near = np.abs(offsets_s - self.lead_s / 2) <= MAX_LEAD_S
        peak_index = int(np.where(is_near, self._scores.mean(axis=0), -np.inf).argmax())
        t_values = compute_paired_t(self._scores, peak_index)
        for offset_s, other_s in ((self.lead_s, 0.0), (0.0, self.lead_s)):
            distance_s = abs(offsets_s[peak_index] - offset_s)
            if distance_s <= min(_MAX_PEAK_DISTANCE_S, abs(self.lead_s) / 2):
                return offset_s if t_values[LAG_COUNT - round(other_s * FPS)] > _MIN_T else None
        return None
