"""Gait detection: horizontal motion with a vertical oscillation, during which the head is at standing height."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.tracking.frames import CalibratedFrames

_WINDOW_FRAMES = 3 * FPS // 2
_EVALUATION_INTERVAL_FRAMES = 5
_HALF_STEP_FRAMES = 8  # at 1.9 steps per second
_MIN_DISPLACEMENT_M = 0.6  # in one window
_MAX_Z_RANGE_M = 0.12  # a larger range is sitting down, standing up or climbing
_MIN_OSCILLATION_M = 0.004  # median absolute value of z, band-passed at the step frequency
_MIN_UPRIGHT_UP_Z = 0.7


class LocomotionWindow(NamedTuple):
    """A window in which the head moves upright over level ground."""

    head_z: float  # the highest in the window
    has_gait: bool  # false for wheeled motion, such as in a wheelchair


class GaitDetector:
    """Classifies the sliding window that ends at each frame of a stream, as `detect_locomotion` does."""

    def __init__(self) -> None:
        self._positions: deque[list[float]] = deque(maxlen=_WINDOW_FRAMES)
        self._segment = -1
        self._frame_count = 0
        self._latest_window: LocomotionWindow | None = None

    def add_frame(self, position: list[float], up_z: float, segment: int, jumped: bool) -> LocomotionWindow | None:
        """Return the frame's window, or None if the head does not travel in it. `up_z` is of the head's up axis."""
        positions = self._positions
        if jumped or segment != self._segment or up_z < _MIN_UPRIGHT_UP_Z:
            positions.clear()
        self._segment = segment
        positions.append(position)
        self._frame_count += 1
        if self._frame_count % _EVALUATION_INTERVAL_FRAMES == 0:
            self._latest_window = None
            if len(positions) == _WINDOW_FRAMES and math.dist(positions[0][:2], position[:2]) >= _MIN_DISPLACEMENT_M:
                self._latest_window = _classify_window([position[2] for position in positions])
        return self._latest_window


def detect_locomotion(frames: CalibratedFrames) -> list[LocomotionWindow | None]:
    """Return the window of each frame, or None if the head does not travel in it."""
    frame_count = len(frames.stamps)
    is_restart = frames.jumped | (frames.head_rotation[:, 2, 2] < _MIN_UPRIGHT_UP_Z)
    is_restart[1:] |= frames.segment[1:] != frames.segment[:-1]
    restart_counts = is_restart.cumsum()
    ends = np.arange(_WINDOW_FRAMES - 1, frame_count, _EVALUATION_INTERVAL_FRAMES)
    starts = ends - (_WINDOW_FRAMES - 1)
    window_offsets = frames.head_position[ends, :2] - frames.head_position[starts, :2]
    displacements = np.linalg.norm(window_offsets, axis=1)
    is_candidate = (restart_counts[starts] == restart_counts[ends]) & (displacements >= _MIN_DISPLACEMENT_M)
    z = frames.head_position[:, 2].tolist()
    windows: list[LocomotionWindow | None] = [None] * frame_count
    for end in ends[is_candidate].tolist():
        window = _classify_window(z[end + 1 - _WINDOW_FRAMES : end + 1])
        windows[end : end + _EVALUATION_INTERVAL_FRAMES] = [window] * _EVALUATION_INTERVAL_FRAMES
    return windows[:frame_count]


def _classify_window(z: list[float]) -> LocomotionWindow | None:
    max_z = max(z)
    if max_z - min(z) > _MAX_Z_RANGE_M:
        return None
    triples = zip(z, z[_HALF_STEP_FRAMES:], z[2 * _HALF_STEP_FRAMES :], strict=False)
    oscillations = sorted([abs(first - 2 * middle + last) for first, middle, last in triples])
    # The median ignores a single bump, such as a wheel crossing a threshold.
    return LocomotionWindow(head_z=max_z, has_gait=oscillations[len(oscillations) // 2] / 4 > _MIN_OSCILLATION_M)


def measure_walking_head_z(frames: CalibratedFrames) -> np.ndarray:
    """Return the head's z (N,) for each frame that ends a window of gait."""
    return np.array([window.head_z for window in detect_locomotion(frames) if window and window.has_gait])
