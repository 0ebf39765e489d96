"""Offline: finds the steps onto another level that `GroundTracker` misses, from a body solved with no floor.

The tracker sees only the head while the wearer is on a level, so it misses a low step, and takes a descent without
travel for a crouch. The solved feet show both. They cannot be used alone, because a wearer who has sat still for a few
seconds is solved as standing on a lower ground.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from omniegocap_ros.body.segments import find_segment_slices
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.ground.state import GroundState

_MIN_DEVIATION_M = 0.04  # of the feet from the level, throughout a departure
_MIN_STEP_HEIGHT_M = 0.07
_MIN_STANCE_FRAMES = 4  # upright on the other level; a jump has no such contact
_MIN_CONTACT = 0.5
_STANDING_PERCENTILE = 90
_MAX_STANCE_DROP_M = 0.12  # of the head's height above the feet, from its standing value
_MAX_STEP_DROP_M = 0.25  # the same during a step; sitting down or standing up exceeds it
_TRANSITION_FRAMES = FPS
_PADDING_FRAMES = FPS // 2
_MAX_STATIONARY_RANGE_M = 0.8


def is_stationary(head_position: np.ndarray) -> bool:
    """Whether the head (T, 3) moves no further horizontally than in standing up from a chair."""
    extents = np.ptp(head_position[:, :2], axis=0)
    return bool(np.linalg.norm(extents) < _MAX_STATIONARY_RANGE_M)


def follow_level_changes(
    states: Sequence[GroundState], head_position: np.ndarray, ground_z: np.ndarray, contact: np.ndarray
) -> list[GroundState]:
    """Return `states` with the wearer off the level wherever the feet, at `ground_z` (T,), step away from it."""
    deviations = np.where([state.is_on_level for state in states], ground_z - [state.z for state in states], 0.0)
    head_heights = head_position[:, 2] - ground_z
    head_drops = np.percentile(head_heights, _STANDING_PERCENTILE) - head_heights
    is_stance = (np.abs(deviations) > _MIN_STEP_HEIGHT_M) & (contact > _MIN_CONTACT) & (head_drops < _MAX_STANCE_DROP_M)
    result = list(states)
    for interval in _find_departures(deviations, head_drops, is_stance):
        # A wearer who starts seated has not been seen to sit down.
        if interval.start == 0 and deviations[0] < 0 and is_stationary(head_position[interval]):
            continue
        for index in range(max(0, interval.start - _PADDING_FRAMES), min(interval.stop + _PADDING_FRAMES, len(states))):
            # A lower ground may still be a crouch.
            floor_error_m = max(states[index].floor_error_m, -float(deviations[index]))
            result[index] = states[index]._replace(
                z=float(ground_z[index]), is_on_level=False, floor_error_m=floor_error_m
            )
    return result


def _find_departures(deviations: np.ndarray, head_drops: np.ndarray, is_stance: np.ndarray) -> Iterator[slice]:
    """Yield each interval in which the wearer stands above the level, or below it without having sat down."""
    directions = np.sign(deviations) * (np.abs(deviations) > _MIN_DEVIATION_M)
    for interval in find_segment_slices(directions):
        if is_stance[interval].sum() < _MIN_STANCE_FRAMES:
            continue
        transition_drops = [
            head_drops[max(0, index - _TRANSITION_FRAMES) : index + _TRANSITION_FRAMES].max()
            for index in (interval.start, interval.stop)
        ]
        if directions[interval.start] > 0 or max(transition_drops) < _MAX_STEP_DROP_M:
            yield interval
