"""Scores candidate clock offsets by how well a wrist's velocity matches the head's once the offset is removed."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Sequence

import numpy as np

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.tracking.pose_buffer import PoseBuffer

_SEARCH_RADIUS_S = 1.2
_SEARCH_STEP_S = 0.05
_MIN_VELOCITY_SPAN_S = 0.15
_MAX_VELOCITY_SPAN_S = 0.3
_VELOCITY_SCALE_M_PER_S = 0.1  # of the heavy-tailed distribution of the wrist's velocity relative to the head
_MIN_HEAD_SPEED_M_PER_S = 0.1  # a slower head gives no evidence
_PRIOR_SPAN_COUNT = 60  # shrinks the scores towards zero while there are few spans
_MAX_POSITION_COUNT = 72  # at 10 Hz, covers the motion that `score_positions` and `LeadClassifier` have not scored yet


def sample_head_track(head_buffer: PoseBuffer, duration_s: float) -> np.ndarray:
    """Return `stamp x y z` (4, N) at about 30 Hz, enough to score the wrist positions of the last `duration_s`."""
    stamps = head_buffer.stamps
    history_s = duration_s + 2 * (_SEARCH_RADIUS_S + _MAX_VELOCITY_SPAN_S)
    start = bisect_left(stamps, stamps[-1] - history_s)
    rate_hz = (len(stamps) - start) / max(stamps[-1] - stamps[start], 1 / FPS)
    rows = slice(start, None, max(1, round(rate_hz / FPS)))
    x, y, z, *_ = zip(*head_buffer.poses[rows], strict=True)
    return np.array([stamps[rows], x, y, z])


class OffsetScores:
    """The log-likelihood of each of `offsets_s` (wrist stamp minus head stamp), which surround `center_s`."""

    def __init__(self, center_s: float) -> None:
        step_count = round(_SEARCH_RADIUS_S / _SEARCH_STEP_S)
        self.offsets_s = (round(center_s / _SEARCH_STEP_S) + np.arange(-step_count, step_count + 1)) * _SEARCH_STEP_S
        self.span_count = 0  # of the velocity spans that were scored
        self.positions: deque[tuple[float, ...]] = deque(maxlen=_MAX_POSITION_COUNT)  # stamp x y z, in the world frame
        self._score_sums = np.zeros(len(self.offsets_s))
        self._scored_stamp = -math.inf

    def has_new_positions(self) -> bool:
        """Return whether `positions` extends beyond the spans that were scored."""
        return bool(self.positions) and self.positions[-1][0] > self._scored_stamp

    def score_positions(self, head_track: np.ndarray, metres_per_unit: float) -> None:
        """Score each new velocity span of `positions` that `head_track` (4, N) covers at every offset."""
        positions = np.array(self.positions)
        stamps = positions[:, 0]
        ends = positions[stamps.searchsorted(stamps + _MIN_VELOCITY_SPAN_S).clip(max=len(stamps) - 1)]
        durations_s = ends[:, 0] - stamps
        last_stamp = head_track[0, -1] + self.offsets_s[0]
        is_selected = (durations_s >= _MIN_VELOCITY_SPAN_S) & (durations_s <= _MAX_VELOCITY_SPAN_S)
        is_selected &= stamps >= head_track[0, 0] + self.offsets_s[-1]
        is_selected &= (ends[:, 0] > self._scored_stamp) & (ends[:, 0] <= last_stamp)
        self._scored_stamp = last_stamp

        spans = np.array([positions[is_selected].T, ends[is_selected].T])[..., None]  # (2, 4, spans, 1)
        head_stamps = spans[:, 0] - self.offsets_s  # (2, spans, offsets)
        head_positions = np.array([np.interp(head_stamps, head_track[0], axis) for axis in head_track[1:]])
        differences = spans[1] - spans[0]
        scale = metres_per_unit / differences[0]
        head_velocity = (head_positions[:, 1] - head_positions[:, 0]) * scale  # (3, spans, offsets)
        is_moving = (head_velocity**2).sum(axis=0).max(axis=1) > _MIN_HEAD_SPEED_M_PER_S**2
        squared_errors = ((differences[1:] * scale - head_velocity) ** 2).sum(axis=0)[is_moving]
        self._score_sums -= np.log1p(squared_errors / _VELOCITY_SCALE_M_PER_S**2).sum(axis=0)
        self.span_count += len(squared_errors)

    def compute_mean(self, sources: Sequence["OffsetScores"]) -> np.ndarray:
        """Return the mean score of all `sources` at each of `offsets_s`. Only differences between scores matter."""
        score_sums = sum(np.interp(self.offsets_s, source.offsets_s, source._score_sums) for source in sources)
        return np.asarray(score_sums) / (sum(source.span_count for source in sources) + _PRIOR_SPAN_COUNT)
