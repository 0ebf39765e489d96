"""Evidence of the offset from a controller to the wrist, accumulated as sufficient statistics."""

import numpy as np

from omniegocap_ros.calibration.mount import hand_model
from omniegocap_ros.calibration.mount.hand_features import CENTER_INDEX, HAND_MIRROR_SIGNS, compute_hand_features
from omniegocap_ros.calibration.mount.posterior import Posterior
from omniegocap_ros.tracking.devices import DevicePreset
from omniegocap_ros.tracking.frames import CalibratedFrames

_MIN_EVIDENCE_S = 0.5
_PRIOR = Posterior(log_likelihood_ratio=0.0, mean=np.zeros(3), deviation=np.full(3, 0.08))
_DEVIATION_SCALE = 1.2  # for real wearers, who differ from the training set

_MIN_HELD_MOTION_M = 0.0005  # in a window; a controller that was put down moves less
_MAX_HELD_DISTANCE_M = 1.3  # from the head
_MAX_SPREAD_M = 0.08  # a larger spread marks an extrapolated sample
# A preset that ignores rotations has the controller's axes. In a grip, the back of the left hand faces its left.
_R_CONTROLLER_LEFT_HAND = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])


class HandEvidence:
    """Sums the hand model's statistics over both hands, while the controllers are held and tracked."""

    def __init__(self, device: DevicePreset) -> None:
        self._R_cue_hand = np.eye(3) if device.cue_oriented[0] else _R_CONTROLLER_LEFT_HAND
        self._sums = 0.0
        self._sample_count = 0
        self._duration_s = 0.0

    def add_samples(
        self, frames: CalibratedFrames, windows: np.ndarray, head_heights: np.ndarray, sample_duration_s: float
    ) -> None:
        """Add the `windows` (N, 5) of indices into `frames`. `head_heights` (N,) is inf on an unknown floor."""
        head_position = frames.head_position[windows[:, CENTER_INDEX]]
        positions = frames.cue_position[windows, :2].swapaxes(1, 2)
        rotations = frames.cue_rotation[windows, :2].swapaxes(1, 2)
        is_tracked = frames.seen[windows, :2] & (frames.spread[windows, :2] < _MAX_SPREAD_M)
        is_valid = is_tracked.all(1) & rotations.any((3, 4)).all(2)
        is_valid &= np.ptp(positions, axis=2).max(-1) > _MIN_HELD_MOTION_M
        distances = np.linalg.norm(positions[:, :, CENTER_INDEX] - head_position[:, None], axis=-1)
        is_valid &= distances < _MAX_HELD_DISTANCE_M
        if not is_valid.any():
            return
        R_cue_hand = HAND_MIRROR_SIGNS[:, :, None] * self._R_cue_hand * HAND_MIRROR_SIGNS[:, None]
        features = compute_hand_features(
            head_position=head_position,
            head_rotation=frames.head_rotation[windows[:, CENTER_INDEX]],
            head_height=head_heights,
            positions=positions,
            rotations=rotations @ R_cue_hand[:, None],
            is_valid=is_valid,
        )[is_valid]
        self._sums += hand_model.encode_samples(hand_model.load_parameters(), features).sum(0)
        self._sample_count += len(features)
        self._duration_s += len(features) * sample_duration_s / 2

    def compute_posterior(self) -> Posterior:
        """Return the posterior of the offset on the left cue's axes, or the prior if there is too little evidence."""
        if self._duration_s < _MIN_EVIDENCE_S:
            return _PRIOR
        log_duration = np.log([min(self._duration_s, hand_model.MAX_EVIDENCE_S)])
        means = self._sums / self._sample_count
        posterior = hand_model.decode_statistics(hand_model.load_parameters(), means, log_duration)
        return posterior._replace(
            mean=self._R_cue_hand @ posterior.mean,
            deviation=_DEVIATION_SCALE * np.abs(self._R_cue_hand) @ posterior.deviation,
        )
