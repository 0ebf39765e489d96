"""Accumulates the evidence in calibrated frames, and decides which corrections it supports."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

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
from omniegocap_ros.calibration.mount.hand_evidence import HandEvidence
from omniegocap_ros.calibration.mount.hand_features import CENTER_INDEX, WINDOW_OFFSETS
from omniegocap_ros.calibration.mount.head_evidence import LAG_FRAMES, PivotEvidence, TiltEvidence
from omniegocap_ros.calibration.mount.posterior import Posterior
from omniegocap_ros.calibration.mount.stature import StatureEstimator
from omniegocap_ros.tracking.devices import DevicePreset
from omniegocap_ros.tracking.frames import CalibratedFrames

_WINDOW_SPAN_FRAMES = int(np.ptp(WINDOW_OFFSETS))
_STRIDE_FRAMES = 3
_MAX_WINDOW_COUNT = 20_000  # in one call; a longer recording has a longer stride
# The network's radii include a typical head mount's errors, so only evidence of a fault widens them.
_MIN_WIDENING_LOG_RATIO = 0.3


class _Prior(NamedTuple):
    fault_probability: float  # that the preset's value is wrong
    max_norm: float  # of a correction, in metres or radians
    min_radius95: float = 0.0


_PRIORS = {
    HEAD_OFFSET: _Prior(fault_probability=0.12, max_norm=0.3),
    HEAD_TILT: _Prior(fault_probability=0.08, max_norm=1.0),
    # Runtimes disagree about the origin of a controller's pose, and grips differ even if the preset is right.
    HAND_OFFSET: _Prior(fault_probability=0.35, max_norm=0.35, min_radius95=0.02),
}


class MountEstimator:
    """Estimates the corrections that `calibration` names, and the stature if it has no `height`."""

    def __init__(self, calibration: Calibration, device: DevicePreset) -> None:
        self.corrections: Corrections = dict(calibration.corrections)
        self._saved_corrections = calibration.corrections
        # A floor that was derived from the head's height contains the vertical error, so neither is corrected.
        self._is_head_z_fixed = calibration.method == "standing"
        self._has_floor = calibration.method != "feet"
        self._has_camera_rig = False
        self._pivot = PivotEvidence()
        self._tilt = TiltEvidence()
        self._hands = HandEvidence(device)
        self._stature = None if calibration.height else StatureEstimator(calibration.estimated_height)
        if HAND_OFFSET in self.corrections:
            self._update_correction(HAND_OFFSET, self._hands.compute_posterior())

    @property
    def estimated_height(self) -> float | None:
        """The fitted stature in metres, or None if it is given or unknown."""
        return self._stature.height if self._stature else None

    def attach_estimates(self, calibration: Calibration) -> Calibration:
        """Return `calibration` with the latest estimates."""
        return replace(calibration, corrections=dict(self.corrections), estimated_height=self.estimated_height)

    def add_frames(self, frames: CalibratedFrames, repeated_count: int = 0) -> None:
        """Update the estimates from uncorrected `frames`, of which `repeated_count` ended the previous call."""
        frames = frames._replace(floor_known=frames.floor_known & self._has_floor)
        frame_count = len(frames.stamps)
        stride = max(_STRIDE_FRAMES, math.ceil(frame_count / _MAX_WINDOW_COUNT))
        starts = np.arange(max(0, repeated_count - _WINDOW_SPAN_FRAMES), frame_count - _WINDOW_SPAN_FRAMES, stride)
        interval_indices = np.cumsum(frames.jumped | (np.diff(frames.segment, prepend=0) != 0))
        starts = starts[interval_indices[starts] == interval_indices[starts + _WINDOW_SPAN_FRAMES]]
        windows = starts[:, None] + WINDOW_OFFSETS - WINDOW_OFFSETS[0]
        # A rig's cameras are measured in the head's frame, so that frame counts as given.
        self._has_camera_rig |= bool(frames.ray.any())
        if not self._has_camera_rig:
            self._add_head_samples(frames, windows[:, CENTER_INDEX], stride / FPS)
        frames = apply_corrections(
            frames, {name: item for name, item in self.corrections.items() if name != HAND_OFFSET}
        )
        if HAND_OFFSET in self.corrections:
            head_heights = _compute_head_heights(frames)[windows[:, CENTER_INDEX]]
            self._hands.add_samples(frames, windows, head_heights, stride / FPS)
            self._update_correction(HAND_OFFSET, self._hands.compute_posterior())
        if self._stature:
            self._stature.add_frames(frames)

    def _add_head_samples(self, frames: CalibratedFrames, centers: np.ndarray, sample_duration_s: float) -> None:
        indices = centers[:, None] + [-LAG_FRAMES, 0, LAG_FRAMES]
        positions = frames.head_position[indices]
        rotations = frames.head_rotation[indices]
        if HEAD_OFFSET in self.corrections:
            self._pivot.add_samples(positions, rotations)
            self._update_correction(HEAD_OFFSET, self._pivot.compute_posterior())
        if HEAD_TILT in self.corrections:
            self._tilt.add_samples(positions, rotations, _compute_head_heights(frames)[centers], sample_duration_s)
            self._update_correction(HEAD_TILT, self._tilt.compute_posterior())

    def _update_correction(self, name: str, posterior: Posterior | None) -> None:
        estimate = Correction()
        if posterior:
            prior = _PRIORS[name]
            probability = posterior.compute_fault_probability(prior.fault_probability)
            value = posterior.select_value(probability, prior.max_norm)
            if name == HEAD_OFFSET and self._is_head_z_fixed:
                value[2] = 0
            radius95 = max(prior.min_radius95, posterior.compute_error_radius(probability, value))
            if name != HAND_OFFSET and posterior.log_likelihood_ratio < _MIN_WIDENING_LOG_RATIO:
                radius95 = 0.0
            estimate = Correction(value=tuple((value + 0.0).tolist()), radius95=radius95)  # the sum removes -0.0
        self.corrections[name] = _select_correction(self._saved_corrections[name], estimate)


def _compute_head_heights(frames: CalibratedFrames) -> np.ndarray:
    """Return the head's height (T,) above the floor, or inf where the floor is unknown."""
    return np.where(frames.floor_known, frames.head_position[:, 2] - frames.floor_z, np.inf)


def _select_correction(saved: Correction, estimate: Correction) -> Correction:
    """Return the one that has detected a fault, and otherwise the more certain one. A radius of 0 is no evidence."""
    if any(saved.value) != any(estimate.value):
        return saved if any(saved.value) else estimate
    return saved if 0 < saved.radius95 <= estimate.radius95 else estimate
