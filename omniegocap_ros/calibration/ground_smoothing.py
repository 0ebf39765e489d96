"""Offline ground tracking: runs `GroundTracker` over a whole recording, and removes the effects of its delay."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d

from omniegocap_ros.body.segments import find_segment_slices
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.gait import LocomotionWindow, detect_locomotion
from omniegocap_ros.calibration.ground.arm_reach import measure_reach
from omniegocap_ros.calibration.ground.level_changes import follow_level_changes, is_stationary
from omniegocap_ros.calibration.ground.state import LEVEL_TOLERANCE_M, MIN_SEATED_DROP_M, GroundState, HeadSample
from omniegocap_ros.calibration.ground.tracker import GroundTracker
from omniegocap_ros.calibration.stance_detection import (
    MAX_SEATED_HEAD_HEIGHT_M,
    SAME_LEVEL_TOLERANCE_M,
    compute_standing_head_height,
)
from omniegocap_ros.tracking.frames import CalibratedFrames

_FRAMES_PER_BLOCK = 4096  # the tracker takes Python lists, so blocks bound memory
_DETECTION_DELAY_FRAMES = 3 * FPS // 2
_MAX_FALSE_DEPARTURE_FRAMES = FPS
_SMOOTHING_SIGMA_FRAMES = 5
_AGREEMENT_PERCENTILE = 90
_TOP_HEAD_PERCENTILE = 95


class Soles(NamedTuple):
    """The body's lowest point in each of T frames."""

    z: np.ndarray  # (T,)
    contact: np.ndarray  # (T,) the highest contact probability


class GroundTrack(NamedTuple):
    """The ground in each frame of a recording, in the coordinates of the calibrated frames."""

    floor_z: float  # the calibrated floor if it is measured or confirmed, else the level on which the wearer stands
    states: list[GroundState]

    def apply_levels(self, frames: CalibratedFrames) -> CalibratedFrames:
        """Return `frames` with the floor that the network is given."""
        return frames._replace(
            floor_z=np.array([state.z for state in self.states]),
            floor_known=np.array([state.is_on_level for state in self.states]),
        )


def track_ground(frames: CalibratedFrames, calibration: Calibration, solve_soles: Callable[[], Soles]) -> GroundTrack:
    """Track the ground. `solve_soles` solves with no floor, and is called only if the head's path is not enough."""
    standing_height = compute_standing_head_height(calibration.height) if calibration.height else None
    head_z = frames.head_position[:, 2]
    windows = detect_locomotion(frames)
    is_walking = np.array([window is not None and window.has_gait for window in windows])
    is_floor_known = calibration.is_floor_measured
    if calibration.method == "standing" and standing_height:
        is_floor_known = bool((np.abs(head_z[is_walking] - standing_height) < SAME_LEVEL_TOLERANCE_M).any())
    make_tracker = partial(
        GroundTracker,
        is_measured=calibration.is_floor_measured,
        starts_on_floor=is_floor_known,
        walks_later=bool(is_walking.any()),
    )
    if is_floor_known:
        states = _run_tracker(make_tracker(0.0, standing_height=standing_height), frames, windows, None)
        if len(states) == len(head_z):
            return GroundTrack(floor_z=0.0, states=_resolve_initial_posture(states))

    soles = solve_soles()
    floor_z = 0.0
    if not is_floor_known:
        floor_z = _estimate_floor_from_soles(head_z, soles, is_walking, calibration)
        if is_walking.any() and not standing_height:
            is_on_floor = is_walking & (np.abs(soles.z - floor_z) < LEVEL_TOLERANCE_M)
            standing_height = float(np.median(head_z[is_on_floor])) - floor_z
    tracker = make_tracker(floor_z, standing_height=standing_height)
    tracker.is_floor_confirmed = True
    ground_z = _smooth_soles(soles, frames)
    states = _remove_detection_delay(_run_tracker(tracker, frames, windows, soles), frames, ground_z, floor_z)
    if not is_floor_known:
        states = follow_level_changes(states, frames.head_position, ground_z, soles.contact)
    if not is_floor_known and not is_walking.any():
        return GroundTrack(floor_z, [state._replace(may_be_seated=True, may_be_standing=True) for state in states])
    return GroundTrack(floor_z=floor_z, states=_resolve_initial_posture(states))


def iterate_head_samples(frames: CalibratedFrames, windows: Sequence[LocomotionWindow | None]) -> Iterator[HeadSample]:
    """Yield the tracker's input for `frames`, whose `windows` come from `detect_locomotion`."""
    for start in range(0, len(windows), _FRAMES_PER_BLOCK):
        block = slice(start, start + _FRAMES_PER_BLOCK)
        yield from map(
            HeadSample,
            frames.head_position[block].tolist(),
            frames.head_rotation[block, 2, 2].tolist(),
            frames.segment[block].tolist(),
            frames.jumped[block].tolist(),
            windows[block],
            measure_reach(frames.select_frames(block)).tolist(),
        )


def _run_tracker(
    tracker: GroundTracker, frames: CalibratedFrames, windows: Sequence[LocomotionWindow | None], soles: Soles | None
) -> list[GroundState]:
    """Return each frame's state. Without `soles`, stop at the first frame that needs them."""
    states: list[GroundState] = []
    for head in iterate_head_samples(frames, windows):
        level_z = tracker.select_level(head)
        if level_z is not None:
            states.append(tracker.update_ground(level_z, 1.0))
        elif soles is None:
            break
        else:
            states.append(tracker.update_ground(float(soles.z[len(states)]), float(soles.contact[len(states)])))
    return states


def _resolve_initial_posture(states: list[GroundState]) -> list[GroundState]:
    """Remove the standing explanation from a low start, if the wearer later confirms the floor."""
    count = next((index for index, state in enumerate(states) if not state.may_be_standing), len(states))
    later_states = states[count : count + _DETECTION_DELAY_FRAMES]
    if not later_states or any(state.floor_error_m or not state.is_on_level for state in later_states):
        return states
    resolved_states = [
        state._replace(may_be_seated=later_states[0].may_be_seated, may_be_standing=False) for state in states[:count]
    ]
    return resolved_states + states[count:]


def _estimate_floor_from_soles(
    head_z: np.ndarray, soles: Soles, is_walking: np.ndarray, calibration: Calibration
) -> float:
    """Return the z of the level on which the wearer walks, or else stands, most."""
    is_standing = is_walking
    if not is_walking.any():
        is_standing = head_z > np.percentile(head_z, _TOP_HEAD_PERCENTILE) - LEVEL_TOLERANCE_M
        # A wearer who stands at the start and later has a higher head has climbed.
        if np.median((head_z - soles.z)[:FPS]) > MAX_SEATED_HEAD_HEIGHT_M and calibration.method == "feet":
            is_standing = np.abs(head_z - np.median(head_z[:FPS])) < LEVEL_TOLERANCE_M
    floor_z = _find_most_common_level(soles.z[is_standing])
    return 0.0 if calibration.method == "standing" and abs(floor_z) < MIN_SEATED_DROP_M else floor_z


def _find_most_common_level(sole_z: np.ndarray) -> float:
    sorted_z = np.sort(sole_z)
    stop_indices = sorted_z.searchsorted(sorted_z + LEVEL_TOLERANCE_M)
    start_index = int((stop_indices - np.arange(len(sorted_z))).argmax())
    return float(np.median(sorted_z[start_index : stop_indices[start_index]]))


def _smooth_soles(soles: Soles, frames: CalibratedFrames) -> np.ndarray:
    """Return the z (T,) of the ground that the feet give."""
    return np.concatenate(
        [
            gaussian_filter1d(soles.z[segment], _SMOOTHING_SIGMA_FRAMES, mode="nearest")
            for segment in find_segment_slices(frames.segment)
        ]
    )


def _remove_detection_delay(
    states: Sequence[GroundState], frames: CalibratedFrames, ground_z: np.ndarray, floor_z: float
) -> list[GroundState]:
    """Put the wearer on a level throughout each false departure from it, and start each true one earlier."""
    result = list(states)
    for interval in find_segment_slices(np.array([state.is_on_level for state in states], int)):
        if states[interval.start].is_on_level:
            continue
        level_z = states[interval.stop].z if interval.stop < len(states) else floor_z
        if _is_false_departure(interval, states, frames, ground_z, level_z):
            neighbor = states[interval.stop if interval.stop < len(states) else max(0, interval.start - 1)]
            floor_error_m = neighbor.floor_error_m if neighbor.is_on_level else 0.0
            result[interval] = [
                state._replace(
                    z=level_z, is_on_level=True, floor_error_m=floor_error_m, floor_spread_m=neighbor.floor_spread_m
                )
                for state in states[interval]
            ]
            continue
        for index in range(max(0, interval.start - _DETECTION_DELAY_FRAMES), interval.stop):
            floor_error_m = states[max(index, interval.start)].floor_error_m
            result[index] = states[index]._replace(
                z=float(ground_z[index]), is_on_level=False, floor_error_m=floor_error_m
            )
    return result


def _is_false_departure(
    interval: slice, states: Sequence[GroundState], frames: CalibratedFrames, ground_z: np.ndarray, level_z: float
) -> bool:
    """Whether the wearer was on `level_z`, the next level, throughout `interval`."""
    if np.percentile(np.abs(ground_z[interval] - level_z), _AGREEMENT_PERCENTILE) < LEVEL_TOLERANCE_M:
        return True
    if interval.stop == len(states):
        return False
    if interval.start > 0:
        is_brief = interval.stop - interval.start < _MAX_FALSE_DEPARTURE_FRAMES
        return is_brief and states[interval.start - 1].z == level_z
    # A wearer who starts seated is on the level on which they then stand.
    return is_stationary(frames.head_position[interval])
