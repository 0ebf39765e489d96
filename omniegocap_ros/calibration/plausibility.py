"""Checks that the input is a wearer's head, and not a robot's odometry or a head in the wrong unit or world."""

from collections import deque

import numpy as np

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.status import Status, StatusCode
from omniegocap_ros.tracking.frames import CalibratedFrames

# Head height above a measured floor.
_MIN_HEIGHT_M = 0.02
_MAX_HEIGHT_M = 2.7
_MIN_CONFIRMATION_HEIGHT_M = 0.7
_MAX_CONFIRMATION_HEIGHT_M = 2.2
_MIN_CONFIRMATION_UP_Z = 0.5  # the z component of the head's up axis

# With no measured floor, a source that travels must also tilt, oscillate vertically or have a cue.
# A set `height` declares a wearer, so then only exactly planar motion is refused.
_MAX_PLANAR_TRAVEL_M = 0.3
_MIN_TILT_RAD = np.radians(2)
_MIN_TILT_WITH_HEIGHT_RAD = np.radians(0.02)
_MIN_OSCILLATION_M = 0.01  # the range of z in one window
_OSCILLATION_WINDOW_FRAMES = FPS // 2


class PlausibilityMonitor:
    """Checks consecutive frames until one confirms a head. After that, ground tracking explains any height."""

    def __init__(self, calibration: Calibration) -> None:
        self.is_head_confirmed = False
        self._calibration = calibration
        self._first_pose: tuple[np.ndarray, np.ndarray] | None = None  # the position, and up on the head's axes
        self._recent_z: deque[float] = deque(maxlen=_OSCILLATION_WINDOW_FRAMES)

    def check_frame(self, frames: CalibratedFrames, index: int, units: str) -> Status | None:
        """Return why the frame at `index` gives no body, or None. `units` is the parameter's value."""
        if self.is_head_confirmed:
            return None
        if self._calibration.is_floor_measured:
            return self._check_height(frames.head_position[index, 2], frames.head_rotation[index, 2, 2], units)
        return self._check_motion(frames.head_position[index], frames.head_rotation[index, 2], frames.seen[index].any())

    def _check_height(self, height: float, up_z: float, units: str) -> Status | None:
        if _MIN_CONFIRMATION_HEIGHT_M < height < _MAX_CONFIRMATION_HEIGHT_M and up_z > _MIN_CONFIRMATION_UP_Z:
            self.is_head_confirmed = True
            return None
        parameters = (
            f"{format_parameter_value('floor', self._calibration.floor)}, {format_parameter_value('units', units)} "
            f"and {format_parameter_value('device', self._calibration.device)}"
        )
        if not _MIN_HEIGHT_M < height < _MAX_HEIGHT_M:
            return Status(
                StatusCode.HEAD_HEIGHT_OUT_OF_RANGE,
                f"Head height {height:.2f} m is outside {_MIN_HEIGHT_M:g} to {_MAX_HEIGHT_M:g} m. Check {parameters}.",
            )
        return Status(
            StatusCode.HEAD_UNCONFIRMED,
            f"Head height is {height:.2f} m, and the head has not yet been upright at {_MIN_CONFIRMATION_HEIGHT_M:g} "
            f"to {_MAX_CONFIRMATION_HEIGHT_M:g} m. Check that the input is a head pose and not a robot's odometry, "
            f"then check {parameters}.",
        )

    def _check_motion(self, position: np.ndarray, up: np.ndarray, has_cue: bool) -> Status | None:
        self._first_pose = self._first_pose or (position, up)
        first_position, first_up = self._first_pose
        self._recent_z.append(position[2])
        has_oscillation = max(self._recent_z) - min(self._recent_z) > _MIN_OSCILLATION_M
        min_tilt = _MIN_TILT_WITH_HEIGHT_RAD if self._calibration.height else _MIN_TILT_RAD
        self.is_head_confirmed = bool(has_cue or has_oscillation or up @ first_up < np.cos(min_tilt))
        if self.is_head_confirmed or np.linalg.norm(position - first_position) < _MAX_PLANAR_TRAVEL_M:
            return None
        return Status(
            StatusCode.HEAD_UNCONFIRMED,
            f"The head has travelled over {_MAX_PLANAR_TRAVEL_M:g} m without tilting or moving vertically. "
            "Check that the input is a head pose and not a robot's odometry. For a wearer on wheels, set "
            f"{format_parameter('floor')}.",
        )


def validate_head(frames: CalibratedFrames, calibration: Calibration, units: str) -> Status | None:
    """Return why `frames`, a whole recording, are not a head's, or None. A later frame confirms earlier ones."""
    monitor = PlausibilityMonitor(calibration)
    statuses: dict[StatusCode, list[Status]] = {}
    for index in range(len(frames.stamps)):
        if status := monitor.check_frame(frames, index, units):
            statuses.setdefault(status.code, []).append(status)
        if monitor.is_head_confirmed:
            return None
    most_frequent = max(statuses.values(), key=len, default=[])
    return most_frequent[len(most_frequent) // 2] if most_frequent else None
