"""Finds the explanations of the head's height that remain open, besides the tracked ground."""

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.ground.arm_reach import ArmReach
from omniegocap_ros.calibration.ground.head_history import HeadHistory
from omniegocap_ros.calibration.ground.hidden_seat import HiddenSeat
from omniegocap_ros.calibration.ground.standing_height import (
    STANDING_HEIGHT_RANGE_M,
    USUAL_STANDING_HEIGHT_RANGE_M,
    StandingHeight,
)
from omniegocap_ros.calibration.ground.state import LEVEL_TOLERANCE_M, MAX_UNDETECTED_FLOOR_ERROR_M, GroundState
from omniegocap_ros.calibration.stance_detection import MAX_SEATED_HEAD_HEIGHT_M

_TYPICAL_STANDING_HEIGHT_M = 1.58
_LOW_STANCE_HEIGHT_FRACTIONS = (0.55, 0.7)  # of the standing height; on a chair it is about 0.77
_LOW_STANCE_FRAMES = FPS // 2
_MIN_STANCE_UP_Z = 0.95
_MAX_TALLER_WEARER_RISE_M = 0.5
_MIN_FLOOR_ERROR_M = 0.18
_MIN_CROUCHED_HEIGHT_M = 0.6
_MAX_CROUCHED_GAIT_FRAMES = 10 * FPS

# A floor that is derived from the head has the errors of the stature and of the head offset, which gait cannot show.
_DERIVED_FLOOR_SPREAD_M = 0.12
_STANDING_HEIGHT_NOISE_M = 0.06  # from posture and shoes; a smaller deficit is no evidence
_SHORT_WEARER_RANGE_M = 0.1  # above the lowest usual standing height, in which a wrong floor becomes improbable


class GroundUncertainty:
    """Completes each frame's `GroundState`. `floor_z` is the calibrated floor, which may be `is_measured`."""

    def __init__(
        self, floor_z: float, is_measured: bool, history: HeadHistory, standing: StandingHeight, walks_later: bool
    ) -> None:
        self.possible_descent_m = 0.0  # to a lower ground, if a descent that was taken for sitting down was two steps
        self._floor_z = floor_z
        self._min_spread_m = 0.0 if is_measured else _DERIVED_FLOOR_SPREAD_M
        self._history = history
        self._standing = standing
        self._arm_reach = ArmReach()
        self._hidden_seat = HiddenSeat(history, is_stature_known=standing.is_given or walks_later)
        self._upright_height_m: float | None = None  # the latest walking height, or a higher one since
        self._has_shown_posture = False  # the wearer has stood, walked or rolled
        self._is_wheeled = False  # the latest locomotion was at a seated height, without gait
        self._low_stance_count = 0
        self._off_floor_gait_count = 0
        self._vertical_jump_m = 0.0  # the sum of the world's jumps since the latest gait

    def update_state(self, z: float, is_on_level: bool, is_on_floor: bool, is_floor_confirmed: bool) -> GroundState:
        """Return the state of the latest frame, whose ground is at `z`."""
        history = self._history
        height = history.z - z
        self._vertical_jump_m += history.vertical_jump_m
        if history.walking_z is not None:
            self._vertical_jump_m = 0.0
            self._off_floor_gait_count += 1
        if height > MAX_SEATED_HEAD_HEIGHT_M and is_on_level:
            self._is_wheeled = False
        elif history.head.locomotion:
            self._is_wheeled = history.walking_z is None

        error_m = 0.0
        spread_m = self._min_spread_m if is_on_level else 0.0
        may_be_standing = not (history.has_walked or is_floor_confirmed)
        if is_on_floor:
            self._off_floor_gait_count = 0
            self._update_upright_height(height)
            error_m = self._update_floor_error(height)
            may_be_standing = not self._has_shown_posture
            spread_m = max(spread_m, self._compute_height_deficit(), self._update_reach_deficit(height))
        elif is_floor_confirmed:
            error_m = self._compute_off_floor_error(z)
        has_hidden_seat = self._hidden_seat.update_state(height, is_on_floor)
        return GroundState(
            z=z,
            is_on_level=is_on_level,
            floor_error_m=max(error_m, self.possible_descent_m),
            floor_spread_m=spread_m,
            may_be_seated=self._is_wheeled or may_be_standing or has_hidden_seat,
            may_be_standing=may_be_standing,
        )

    def _update_upright_height(self, height: float) -> None:
        """Until the head has been at standing height, a seated wearer may as well stand on a lower ground."""
        locomotion = self._history.head.locomotion
        # Travel above a chair's height is walking, even if it is too smooth for gait detection.
        if locomotion and (locomotion.has_gait or locomotion.head_z - self._floor_z > MAX_SEATED_HEAD_HEIGHT_M):
            self._upright_height_m = locomotion.head_z - self._floor_z
        elif self._upright_height_m is not None:
            self._upright_height_m = max(self._upright_height_m, height)
        elif height > self._get_min_standing_height():
            self._upright_height_m = height
        self._has_shown_posture |= self._upright_height_m is not None or self._history.has_walked or self._is_wheeled

    def _get_min_standing_height(self) -> float:
        if self._standing.value_m is None:
            return USUAL_STANDING_HEIGHT_RANGE_M[0]
        return self._standing.value_m - MAX_UNDETECTED_FLOOR_ERROR_M

    def _compute_height_deficit(self) -> float:
        """Return how far the upright head is too low: from a wrong floor, a shorter wearer or bent knees."""
        height = self._upright_height_m
        if height is None:
            return 0.0
        spread_m = 0.0
        deficit = (self._standing.value_m or height) - height
        if deficit > _STANDING_HEIGHT_NOISE_M:
            spread_m = deficit * min(deficit / _STANDING_HEIGHT_NOISE_M - 1, 1.0)
        shortness = 1 - (height - USUAL_STANDING_HEIGHT_RANGE_M[0]) / _SHORT_WEARER_RANGE_M
        if shortness <= 0 or self._standing.is_given or self._standing.is_unusual:
            return spread_m
        return max(spread_m, min(shortness, 1.0) * (_TYPICAL_STANDING_HEIGHT_M - height))

    def _update_reach_deficit(self, height: float) -> float:
        """Return how far the upright head is too low for the wearer's arms. A given height is better evidence."""
        upright_height = self._upright_height_m
        if upright_height is None or self._standing.is_given:
            return 0.0
        reach_m = self._history.head.reach_m
        # During travel, a clock offset would add to the distance.
        if reach_m and height > upright_height - _STANDING_HEIGHT_NOISE_M and not self._history.is_travelling():
            self._arm_reach.add_sample(reach_m)
        return self._arm_reach.compute_height_deficit(max(upright_height, self._standing.measured_m or 0.0))

    def _update_floor_error(self, height: float) -> float:
        """Return the distance to another ground: before a jump of the world, or for an unusual head height."""
        jump_m = abs(self._vertical_jump_m)
        jump_error_m = jump_m if jump_m > _MIN_FLOOR_ERROR_M else 0.0
        return max(jump_error_m, self._get_unusual_height_error(), self._update_low_stance_error(height))

    def _get_unusual_height_error(self) -> float:
        measured_m = self._standing.measured_m
        return abs(measured_m - _TYPICAL_STANDING_HEIGHT_M) if measured_m and self._standing.is_unusual else 0.0

    def _update_low_stance_error(self, height: float) -> float:
        """Return the drop to a lower ground, if the head stays upright between the heights of a chair and a floor seat.

        Few postures hold the head there, so standing after a descent on the spot is about as likely.
        """
        standing_height = self._standing.value_m or _TYPICAL_STANDING_HEIGHT_M
        min_fraction, max_fraction = _LOW_STANCE_HEIGHT_FRACTIONS
        is_low = min_fraction < height / standing_height < max_fraction
        is_low_stance = is_low and self._history.head.up_z > _MIN_STANCE_UP_Z
        self._low_stance_count = self._low_stance_count + 1 if is_low_stance else 0
        return standing_height - height if self._low_stance_count >= _LOW_STANCE_FRAMES else 0.0

    def _compute_off_floor_error(self, ground_z: float) -> float:
        """Return the distance to the floor if a taller or a crouching wearer may be on it."""
        rise = ground_z - self._floor_z
        if LEVEL_TOLERANCE_M < rise < _MAX_TALLER_WEARER_RISE_M:
            return rise
        height = self._history.z - self._floor_z
        drop = (self._standing.value_m or STANDING_HEIGHT_RANGE_M[0]) - height
        may_crouch = height > _MIN_CROUCHED_HEIGHT_M and self._off_floor_gait_count < _MAX_CROUCHED_GAIT_FRAMES
        if not may_crouch:
            return 0.0
        return max(drop if drop > _MIN_FLOOR_ERROR_M else 0.0, self._get_unusual_height_error())
