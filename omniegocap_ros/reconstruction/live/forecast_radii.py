"""Adapts the forecast radii to the wearer: each tracked joint shows whether an earlier forecast of it held."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.model.config import FORECAST_HORIZONS_S
from omniegocap_ros.reconstruction.pose_estimates import PoseEstimates
from omniegocap_ros.tracking.frames import CalibratedFrames

TARGET_MISS_RATE = 0.04  # below 5%, because the scale lags a change of activity by the forecast's horizon
ADAPTATION_RATE = 0.03  # the change of a log scale for each miss
MAX_SCALE = 8.0

# The arms and the legs each have one scale for each horizon, from their cues. The head's applies to the other joints.
_ARMS, _LEGS, _TRUNK = range(3)
_TRACKED_JOINTS = np.array([*sk.WRISTS, *sk.ANKLES, sk.HEAD])
_GROUP_BY_JOINT = np.full(sk.JOINT_COUNT, _TRUNK)
_GROUP_BY_JOINT[sk.ELBOWS + sk.WRISTS] = _ARMS
_GROUP_BY_JOINT[sk.KNEES + sk.ANKLES + sk.TOES] = _LEGS
_TRACKED_GROUPS = _GROUP_BY_JOINT[_TRACKED_JOINTS].tolist()

_HORIZON_FRAMES = [horizon_s * sk.FPS for horizon_s in FORECAST_HORIZONS_S]
_MAX_LOG_SCALE = math.log(MAX_SCALE)
_MAX_FRAME_INTERVAL_S = 1.5 / sk.FPS


class _Record(NamedTuple):
    """One frame's measurements and forecasts of `_TRACKED_JOINTS`. At this size, lists are faster than numpy."""

    stamp: float
    positions: list[list[float] | None]  # (5, 3); None if not measured
    forecast: list[list[list[float]]]  # (H, 5, 3)
    forecast_radii: list[list[float]]  # (H, 5) as output, so after scaling


class ForecastRadiusAdapter:
    """Scales the forecast radii by online quantile tracking, which drives the miss rate to `TARGET_MISS_RATE`.

    A scale is at least 1, since the joints that are not tracked give no evidence for smaller radii.
    """

    def __init__(self) -> None:
        self._log_scales = [[0.0, 0.0, 0.0] for _ in FORECAST_HORIZONS_S]
        self._history: deque[_Record] = deque(maxlen=math.ceil(max(_HORIZON_FRAMES)))

    def adapt_radii(self, frame: CalibratedFrames, poses: PoseEstimates) -> PoseEstimates:
        """Return `poses` (1, ...) with scaled `forecast_radius95`, after scoring earlier forecasts on `frame`."""
        stamp = float(frame.stamps[0])
        if self._history and (frame.jumped[0] or not 0 < stamp - self._history[-1].stamp < _MAX_FRAME_INTERVAL_S):
            self._history.clear()
        cues = zip(frame.cue_position[0].tolist(), frame.seen[0].tolist(), frame.ray[0].tolist(), strict=True)
        # A cue from a single camera is only a line of sight.
        positions = [position if is_seen and not any(ray) else None for position, is_seen, ray in cues]
        positions.append(frame.head_position[0].tolist())
        self._update_scales(positions)

        scales = np.exp(np.array(self._log_scales, poses.forecast_radius95.dtype))
        radii = poses.forecast_radius95 * scales.take(_GROUP_BY_JOINT, 1)
        record = _Record(
            stamp=stamp,
            positions=positions,
            forecast=poses.forecast[0].take(_TRACKED_JOINTS, 1).tolist(),
            forecast_radii=radii[0].take(_TRACKED_JOINTS, 1).tolist(),
        )
        self._history.append(record)
        return poses._replace(forecast_radius95=radii)

    def _update_scales(self, positions: list[list[float] | None]) -> None:
        for horizon_index, horizon_frames in enumerate(_HORIZON_FRAMES):
            delay = math.ceil(horizon_frames)  # after which the forecast's time lies between two tracked frames
            if len(self._history) < delay:
                break
            previous_weight = delay - horizon_frames
            issued = self._history[-delay]
            log_scales = self._log_scales[horizon_index]
            for index, (position, previous) in enumerate(zip(positions, self._history[-1].positions, strict=True)):
                if position and previous:
                    pairs = zip(position, previous, strict=True)
                    true_position = [new + previous_weight * (old - new) for new, old in pairs]
                    error = math.dist(true_position, issued.forecast[horizon_index][index])
                    is_missed = error > issued.forecast_radii[horizon_index][index]
                    log_scales[_TRACKED_GROUPS[index]] += ADAPTATION_RATE * (is_missed - TARGET_MISS_RATE)
            log_scales[:] = [min(max(log_scale, 0.0), _MAX_LOG_SCALE) for log_scale in log_scales]
