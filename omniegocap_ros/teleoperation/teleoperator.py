"""The engage and stop state machine. Every `time` is in seconds, on one monotonic clock of the caller's choice."""

import math
from collections import deque
from collections.abc import Iterator
from enum import Enum

import numpy as np

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.errors import InputError
from omniegocap_ros.planning.config import DEFAULT_BODY_TIMEOUT_S
from omniegocap_ros.planning.jump_detection import detect_world_jump
from omniegocap_ros.status import StatusCode
from omniegocap_ros.teleoperation.ambiguity import (
    MAX_ENGAGE_MARGIN_M,
    MAX_FOLLOW_MARGIN_M,
    compute_upper_body_margins,
    find_engage_frame,
    find_uncertain_legs,
)
from omniegocap_ros.teleoperation.blending import BLEND_DURATION_S, PoseBlender
from omniegocap_ros.teleoperation.config import OUTPUT_PERIOD_S
from omniegocap_ros.teleoperation.posture import Posture, classify_posture
from omniegocap_ros.teleoperation.target import BodyTarget

STOP_DURATION_S = BLEND_DURATION_S + 0.4  # until the smoothed target is at rest
_AMBIGUOUS_BODY_MESSAGE = (
    "The input also fits a different body, as it does while the tracker setup is not confirmed. "
    "Look left and right, walk a few steps forwards, and show both hands."
)


class Engagement(str, Enum):
    """The part of the wearer that the target follows."""

    DISENGAGED = "disengaged"
    UPPER_BODY = "upper_body"
    WHOLE_BODY = "whole_body"


class Teleoperator:
    """Gives a humanoid's target: a neutral stance until `engage`, and again after any fault, until the next `engage`.

    Pass each live frame to `add_body`, and call `update_target` at 50 Hz. A body is stale after `body_timeout` seconds.
    """

    def __init__(self, body_timeout: float = DEFAULT_BODY_TIMEOUT_S) -> None:
        self.engagement = Engagement.DISENGAGED
        self.message = "Disengaged."  # describes `engagement` and its cause
        self.tracking_start_time = -math.inf  # the arrival of the first body after the last loss
        self._body_timeout_s = body_timeout
        self._blender = PoseBlender()
        self._recent_frames: deque[Motion] = deque(maxlen=2)
        self._capture_time = -math.inf  # of the last frame
        self._posture = Posture.SUPPORTED

    @property
    def is_neutral(self) -> bool:
        """Whether the target does not depend on the wearer: it has not blended in, or has fully blended out."""
        return self._blender.is_neutral

    def has_current_body(self, time: float) -> bool:
        """Return whether the last body is valid, and not stale at `time`."""
        return time - self._capture_time <= self._body_timeout_s

    def add_body(self, frame: Motion, time: float, age: float = 0.0) -> None:
        """Add a one-frame motion that arrived at `time`, `age` seconds after it was captured."""
        if len(frame.stamps) != 1:
            raise InputError(f"frame has {len(frame.stamps)} frames, but must have 1.")
        arrays = (frame.stamps, frame.joints, frame.rotations, frame.ground, frame.open_betas, frame.head_position, age)
        if not all(np.isfinite(array).all() for array in arrays):
            self.report_loss("The body has non-finite values.")
            return
        self._stop_if_stale(time)
        if discontinuity := detect_world_jump(self._recent_frames, frame):
            self.report_loss(discontinuity.value)
        if not self.has_current_body(time):
            self.tracking_start_time = time
        self._recent_frames.append(frame)
        self._capture_time = time - age
        self._stop_if_stale(time)
        if compute_upper_body_margins(frame)[0] > MAX_FOLLOW_MARGIN_M:
            self.stop(_AMBIGUOUS_BODY_MESSAGE)

        pelvis_height = float(frame.body.compute_pelvis_height(frame.betas))
        self._posture = classify_posture(frame, pelvis_height)
        if self.engagement is Engagement.WHOLE_BODY and self._posture is Posture.SUPPORTED:
            self.engagement = Engagement.UPPER_BODY
            self.message = "The legs stopped, because the wearer is seated or lying. Stop, stand and engage again."
        if self.engagement is not Engagement.DISENGAGED:
            self._blender.add_body(frame, pelvis_height, time)

    def engage(self, time: float) -> None:
        """Start to follow: with the legs only if the wearer stands. Raise `InputError` if that is not possible now."""
        self._stop_if_stale(time)
        if self.engagement is not Engagement.DISENGAGED:
            return
        if not self.has_current_body(time):
            raise InputError(
                f"Cannot engage: there is no body from the last {self._body_timeout_s:g} s.",
                StatusCode.BODY_NOT_RECEIVED,
            )
        if not self.is_neutral:
            raise InputError(f"Cannot engage during the {BLEND_DURATION_S:g} s blend to the neutral stance.")
        frame = self._recent_frames[-1]
        if compute_upper_body_margins(frame)[0] > MAX_ENGAGE_MARGIN_M:
            raise InputError(f"Cannot engage. {_AMBIGUOUS_BODY_MESSAGE}", StatusCode.SETUP_UNCONFIRMED)
        self._blender.clear_keyframe()
        if self._posture is not Posture.STANDING:
            self.engagement = Engagement.UPPER_BODY
            self.message = "Engaged without the legs, because the wearer is not standing upright."
        elif find_uncertain_legs(frame)[0]:
            self.engagement = Engagement.UPPER_BODY
            self.message = (
                "Engaged without the legs, because the wearer may be seated. Walk a few steps, or set floor and height."
            )
        else:
            self.engagement = Engagement.WHOLE_BODY
            self.message = "Engaged."

    def stop(self, reason: str = "A stop was requested.") -> None:
        """Blend to the neutral stance, and stay there."""
        if self.engagement is not Engagement.DISENGAGED:
            self.engagement = Engagement.DISENGAGED
            self.message = f"Disengaged. {reason}"

    def report_loss(self, reason: str) -> None:
        """Stop, and discard the last body, so that `engage` requires a new one."""
        self.stop(reason)
        self._recent_frames.clear()
        self._capture_time = -math.inf

    def update_target(self, time: float) -> BodyTarget:
        """Return the target for `time`."""
        self._stop_if_stale(time)
        return self._blender.update_target(
            time,
            follows_upper_body=self.engagement is not Engagement.DISENGAGED,
            follows_legs=self.engagement is Engagement.WHOLE_BODY,
        )

    def _stop_if_stale(self, time: float) -> None:
        if not self.has_current_body(time):
            self.stop(f"The last body is older than {self._body_timeout_s:g} s.")


def replay_targets(motion: Motion, teleoperator: Teleoperator | None = None) -> Iterator[BodyTarget]:
    """Yield 50 Hz targets for a wearer who engages once `motion` is unambiguous, until the stop after its end.

    A fault within `motion` disengages for the remainder. Pass a new `teleoperator` to read its `message`.
    """
    teleoperator = teleoperator or Teleoperator()
    motion = motion.select_frames(slice(find_engage_frame(motion), None))
    start_time = float(motion.stamps[0])
    stop_time = motion.stamps[-1] + DEFAULT_BODY_TIMEOUT_S
    duration_s = stop_time - start_time + STOP_DURATION_S
    teleoperator.add_body(motion.select_frames(slice(0, 1)), start_time)
    teleoperator.engage(start_time)
    frame_index = 1
    for tick in range(math.ceil(duration_s / OUTPUT_PERIOD_S)):
        time = start_time + tick * OUTPUT_PERIOD_S
        while frame_index < len(motion.stamps) and motion.stamps[frame_index] <= time:
            frame = motion.select_frames(slice(frame_index, frame_index + 1))
            teleoperator.add_body(frame, float(frame.stamps[0]))
            frame_index += 1
        if time + OUTPUT_PERIOD_S > stop_time:  # before the last body is stale
            teleoperator.stop("The motion ended.")
        yield teleoperator.update_target(time)
