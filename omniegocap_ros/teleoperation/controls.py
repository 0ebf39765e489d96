"""Engages and stops a `Teleoperator` from the controllers' buttons, or from a two-handed pinch."""

import math
from typing import NamedTuple

from omniegocap_ros.errors import InputError
from omniegocap_ros.teleoperation.teleoperator import Engagement, Teleoperator

GESTURE_DURATION_S = 1.0
MIN_TRIGGER_VALUE = 0.5
CONTROLS_HELP = f"A or X engages, B or Y stops, and pinching with both hands for {GESTURE_DURATION_S:g} s does either."


class OperatorInput(NamedTuple):
    """The state of the controls at one instant."""

    engage_pressed: bool  # A or X
    stop_pressed: bool  # B or Y
    triggers: tuple[float, float]  # 0 to 1; a tracked hand's is 1 while it pinches


class EngagementControls:
    """Acts once on each press or gesture. A control that was already held when tracking returned cannot engage."""

    def __init__(self, teleoperator: Teleoperator) -> None:
        self._teleoperator = teleoperator
        self._release_time = -math.inf  # when all controls were last released; an action resets it
        self._gesture_start_time: float | None = None
        self._gesture_engages = False

    def process_input(self, operator_input: OperatorInput, time: float) -> None:
        """Handle one sample. A refusal to engage is put in the teleoperator's `message`."""
        teleoperator = self._teleoperator
        is_gesturing = min(operator_input.triggers) > MIN_TRIGGER_VALUE
        if not is_gesturing:
            self._gesture_start_time = None
        elif self._gesture_start_time is None:
            self._gesture_start_time = time
            # Decided at the start, so that a fault during a stop gesture does not turn it into an engage gesture.
            self._gesture_engages = teleoperator.engagement is Engagement.DISENGAGED
        has_gesture = self._gesture_start_time is not None and time - self._gesture_start_time >= GESTURE_DURATION_S
        is_armed = teleoperator.has_current_body(time) and self._release_time >= teleoperator.tracking_start_time

        if operator_input.stop_pressed or (has_gesture and not self._gesture_engages):
            teleoperator.stop("The wearer stopped.")
            self._release_time = -math.inf
        elif not (operator_input.engage_pressed or is_gesturing):
            self._release_time = time
        elif is_armed and (operator_input.engage_pressed or has_gesture):
            self._release_time = -math.inf
            try:
                teleoperator.engage(time)
            except InputError as error:
                teleoperator.message = str(error)
