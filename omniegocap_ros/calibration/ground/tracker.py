"""Tracks the ground under the wearer, and decides in each frame whether the network is given a floor.

The wearer is either on a *level*, whose height the network is given, or off every level. Then the body hangs from the
head, and the ground follows its feet. A level is the calibrated floor, or the ground on which the wearer last stood
before sitting or crouching: a long stay at one height gives the network no evidence of the posture.
"""

import math
from collections import deque
from typing import NamedTuple

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.ground.head_history import HISTORY_FRAMES, HeadHistory
from omniegocap_ros.calibration.ground.standing_height import HOLD_FRAMES, STANDING_HEIGHT_RANGE_M, StandingHeight
from omniegocap_ros.calibration.ground.state import (
    LEVEL_TOLERANCE_M,
    MAX_UNDETECTED_FLOOR_ERROR_M,
    MIN_SEATED_DROP_M,
    GroundState,
    HeadSample,
)
from omniegocap_ros.calibration.ground.uncertainty import GroundUncertainty

_GROUND_GAIN = 0.2  # per frame, at a certain contact
_MIN_CONTACT_WEIGHT = 0.2

# Leaving a level.
_MAX_ABOVE_STANDING_M = 0.13
_MIN_HEAD_HEIGHT_M = -0.05  # above the level

# Returning to a level.
_STANDING_TOLERANCE_M = 0.09
_AGREEMENT_FRAMES = FPS
_ACCEPTED_HEIGHT_TOLERANCE_M = 0.2
# A descent that stops within the first distance is a change of posture. Up to the second, it may also be two steps.
_MAX_POSTURE_CHANGE_TRAVEL_M = 0.3
_MAX_FALSE_DESCENT_TRAVEL_M = 0.6
_MIN_POSTURE_DROP_M = 0.25
_MAX_GROUND_DROP_FRACTION = 0.4  # of the head's drop, in a change of posture


class _Level(NamedTuple):
    z: float
    standing_height: float | None  # of the head above `z`; None on the calibrated floor, where it is still refined


class GroundTracker:
    """For each frame, call `select_level`, solve for the body, and call `update_ground`.

    `floor_z` is the calibrated floor, if there is one, and `is_measured` says that it does not derive from the head.
    Unless the wearer `starts_on_floor`, it is used only once they walk on it. `standing_height` is the head joint's
    height above the ground in metres, if known. `walks_later` says that a recording has gait, which shows the stature.
    """

    def __init__(
        self,
        floor_z: float | None,
        *,
        is_measured: bool,
        starts_on_floor: bool,
        standing_height: float | None,
        walks_later: bool = False,
    ) -> None:
        self.is_floor_confirmed = starts_on_floor
        self._floor = None if floor_z is None else _Level(z=floor_z, standing_height=None)
        self._level = self._floor if starts_on_floor else None
        self._ground_z = floor_z if starts_on_floor else None
        self._history = HeadHistory()
        self._standing = StandingHeight(standing_height)
        self._uncertainty = GroundUncertainty(floor_z or 0.0, is_measured, self._history, self._standing, walks_later)
        self._head_and_ground_z: deque[tuple[float, float]] = deque(maxlen=HISTORY_FRAMES)
        self._descent_start: tuple[_Level, list[float]] | None = None
        self._accepted_head_z: float | None = None  # an unusual one, at which the feet were on the floor
        self._above_standing_count = 0
        self._agreement_count = 0
        self._frame_count = 0

    def select_level(self, head: HeadSample) -> float | None:
        """Return the z of the level that the wearer is on in the next frame, or None."""
        self._history.add_sample(head, is_on_level=self._level is not None)
        if not self._history.is_continuous:
            self._head_and_ground_z.clear()
            self._apply_world_jump(self._history.vertical_jump_m)
        if self._level is None:
            self._level = self._find_level()
        elif self._has_left_level(self._level):
            self._level = None
            self._uncertainty.possible_descent_m = 0.0
            self._above_standing_count = 0
            self._agreement_count = 0
        return None if self._level is None else self._level.z

    def update_ground(self, sole_z: float, contact: float) -> GroundState:
        """Finish the frame, given the body's lowest point `sole_z` and the highest `contact` probability."""
        head_z = self._history.z
        is_on_level = self._level is not None
        if self._level is not None:
            self._ground_z = self._level.z
        elif self._ground_z is None:
            self._ground_z = sole_z
        else:
            self._ground_z += _GROUND_GAIN * max(contact, _MIN_CONTACT_WEIGHT) * (sole_z - self._ground_z)
        ground_z = self._ground_z if self.is_floor_confirmed else self._snap_to_floor(self._ground_z)
        self._head_and_ground_z.append((head_z, ground_z))
        self._frame_count += 1
        if (
            self._frame_count == _AGREEMENT_FRAMES
            and head_z - ground_z > STANDING_HEIGHT_RANGE_M[0] - LEVEL_TOLERANCE_M
        ):
            self._history.initial_standing_z = head_z
        is_on_floor = is_on_level and self._level is self._floor
        return self._uncertainty.update_state(ground_z, is_on_level, is_on_floor, self.is_floor_confirmed)

    def _apply_world_jump(self, jump_m: float) -> None:
        """Move the estimates with the world. The floor stays, since a loop closure may have corrected a drift."""
        if self._ground_z is not None:
            self._ground_z += jump_m
        if self._level is not None and self._level is not self._floor:
            self._level = self._level._replace(z=self._level.z + jump_m)

    def _has_left_level(self, level: _Level) -> bool:
        history = self._history
        height = history.z - level.z
        if level.standing_height is None:
            self._standing.refine_height(history, level.z)
        elif height > level.standing_height - _STANDING_TOLERANCE_M or history.is_at_walking_height(history.z):
            return True
        if self._accepted_head_z is not None:
            if abs(history.z - self._accepted_head_z) < _ACCEPTED_HEIGHT_TOLERANCE_M:
                return False
            self._accepted_head_z = None
            self._uncertainty.possible_descent_m = 0.0
        standing_height = level.standing_height or self._standing.value_m
        return self._has_ascended(height, standing_height) or self._has_descended(level, standing_height)

    def _has_ascended(self, height: float, standing_height: float | None) -> bool:
        max_standing_height = STANDING_HEIGHT_RANGE_M[1]
        if standing_height and (self._standing.is_final or self._history.is_travelling()):
            max_standing_height = standing_height
        is_above_standing = height > max_standing_height + _MAX_ABOVE_STANDING_M
        self._above_standing_count = self._above_standing_count + 1 if is_above_standing else 0
        return self._above_standing_count >= HOLD_FRAMES

    def _has_descended(self, level: _Level, standing_height: float | None) -> bool:
        history = self._history
        if history.z - level.z < _MIN_HEAD_HEIGHT_M:
            return True
        standing_z = level.z + (standing_height or STANDING_HEIGHT_RANGE_M[0])
        min_z = standing_z - MAX_UNDETECTED_FLOOR_ERROR_M
        if history.walking_z is not None and history.walking_z < min_z:
            return True
        if history.z < min_z and history.is_descending_from(standing_z - _STANDING_TOLERANCE_M):
            self._descent_start = (level, history.head.position)
            return True
        return False

    def _find_level(self) -> _Level | None:
        history = self._history
        if self._floor and self._is_on_floor(self._floor.z):
            self.is_floor_confirmed = True
            self._descent_start = None
            return self._floor
        if self._descent_start:
            level, start_position = self._descent_start
            travel_m = history.measure_travel(start_position)
            if travel_m > _MAX_FALSE_DESCENT_TRAVEL_M:
                self._descent_start = None
            elif not history.is_travelling():  # the wearer has sat down or bent over at the end of a walk
                self._descent_start = None
                self._accepted_head_z = history.z
                if travel_m > _MAX_POSTURE_CHANGE_TRAVEL_M:
                    descent_m = start_position[2] + MAX_UNDETECTED_FLOOR_ERROR_M - history.z
                    self._uncertainty.possible_descent_m = descent_m
                return level
        return self._find_level_before_drop()

    def _is_on_floor(self, floor_z: float) -> bool:
        """Whether the head is at its standing height above the floor, or the feet have stayed on the floor."""
        head_z = self._history.z if self.is_floor_confirmed else self._history.walking_z
        standing_z = floor_z + (self._standing.value_m or math.inf)
        if head_z is not None and abs(head_z - standing_z) < _STANDING_TOLERANCE_M:
            return True
        agrees = self._ground_z is not None and abs(self._ground_z - floor_z) < LEVEL_TOLERANCE_M
        self._agreement_count = self._agreement_count + 1 if agrees else 0
        if head_z is None or self._agreement_count < _AGREEMENT_FRAMES:
            return False
        self._accepted_head_z = self._history.z
        return True

    def _find_level_before_drop(self) -> _Level | None:
        """Return the earlier ground, if the head has dropped and the feet have not followed it."""
        if not self._head_and_ground_z:
            return None
        history = self._history
        top_head_z, top_ground_z = max(self._head_and_ground_z)
        head_drop = top_head_z - history.z
        ground_drop = top_ground_z - self._head_and_ground_z[-1][1]
        if head_drop < _MIN_POSTURE_DROP_M or ground_drop > _MAX_GROUND_DROP_FRACTION * head_drop:
            return None
        if history.is_travelling() or history.is_at_walking_height(history.z):
            return None
        if self._floor and self.is_floor_confirmed and abs(top_ground_z - self._floor.z) < LEVEL_TOLERANCE_M:
            return self._floor
        return _Level(z=top_ground_z, standing_height=top_head_z - top_ground_z)

    def _snap_to_floor(self, ground_z: float) -> float:
        """Prefer an unconfirmed floor to a nearby `ground_z`, continuously."""
        if self._floor is None:
            return ground_z
        difference = ground_z - self._floor.z
        weight = min(max(3 * abs(difference) / MIN_SEATED_DROP_M - 2, 0.0), 1.0)
        return self._floor.z + weight * difference
