"""Applies the estimated corrections to a stream, at a limited rate, so that the body does not jump."""

import math

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.mount.corrections import (
    HAND_OFFSET,
    HEAD_OFFSET,
    HEAD_TILT,
    Correction,
    Corrections,
    apply_corrections,
)
from omniegocap_ros.calibration.mount.estimator import MountEstimator
from omniegocap_ros.tracking.devices import DevicePreset
from omniegocap_ros.tracking.frames import CalibratedFrames

MAX_RATES_PER_S = {HEAD_OFFSET: 0.05, HEAD_TILT: 0.15, HAND_OFFSET: 0.12}  # metres or radians
_MAX_HEIGHT_RATE_M_PER_S = 0.02
_INITIAL_HEIGHT_EXCESS_M = 0.02  # the network's own stature, with slightly bent knees, exceeds the fit by about this
# An update costs about as much as solving one frame, so the interval grows as the estimates converge.
_UPDATE_INTERVAL_RANGE_FRAMES = (FPS, 4 * FPS)
_UPDATE_INTERVAL_STEP_FRAMES = 3
_REPEATED_FRAMES = FPS // 2  # so that a block is as long as a window of gait


class LiveMountCorrector:
    """Updates the estimates every 1 to 4 s, and moves the applied corrections towards them in each frame."""

    def __init__(self, calibration: Calibration, device: DevicePreset) -> None:
        self.estimator = MountEstimator(calibration, device)
        self._frames: list[CalibratedFrames] = []
        self._repeated_count = 0
        self._interval_frames = _UPDATE_INTERVAL_RANGE_FRAMES[0]
        # Each radius includes the distance to the estimate.
        self.applied_corrections: Corrections = dict(self.estimator.corrections)
        self._given_height = calibration.height
        self.applied_height = calibration.height or calibration.estimated_height  # the solver's input

    def correct_frame(self, frame: CalibratedFrames) -> CalibratedFrames:
        """Add the stream's next `frame` (1, ...) to the evidence, and return it with `applied_corrections`."""
        self._frames.append(frame)
        if len(self._frames) >= self._repeated_count + self._interval_frames:
            block = CalibratedFrames.concatenate(self._frames)
            self.estimator.add_frames(block, self._repeated_count)
            del self._frames[:-_REPEATED_FRAMES]
            self._repeated_count = _REPEATED_FRAMES
            self._interval_frames = min(
                self._interval_frames + _UPDATE_INTERVAL_STEP_FRAMES, _UPDATE_INTERVAL_RANGE_FRAMES[1]
            )
        for name, target in self.estimator.corrections.items():
            current = self.applied_corrections[name]
            if current is not target:
                self.applied_corrections[name] = _step_towards(current, target, MAX_RATES_PER_S[name] / FPS)
        self._step_height()
        return apply_corrections(frame, self.applied_corrections)

    def _step_height(self) -> None:
        """Move `applied_height` towards the estimate. The solver smooths the change from or to None."""
        target = self._given_height or self.estimator.estimated_height
        if target is None or self.applied_height is None:
            self.applied_height = target and target + _INITIAL_HEIGHT_EXCESS_M
            return
        max_step = _MAX_HEIGHT_RATE_M_PER_S / FPS
        self.applied_height += min(max(target - self.applied_height, -max_step), max_step)


def _step_towards(current: Correction, target: Correction, max_step: float) -> Correction:
    distance = math.dist(current.value, target.value)
    if distance <= max_step:
        return target
    fraction = max_step / distance
    value = tuple(start + fraction * (end - start) for start, end in zip(current.value, target.value, strict=True))
    return Correction(value=value, radius95=target.radius95 + distance - max_step)
