"""Evidence of the head tracker's offset and tilt, accumulated as sufficient statistics.

A sample is three poses at intervals of `LAG_FRAMES`: `positions` (N, 3, 3) in metres, and `rotations` (N, 3, 3, 3).
"""

import numpy as np

from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.mount.posterior import Posterior, compute_normal_posterior

LAG_FRAMES = 2

_MIN_ROTATION_DIFFERENCE_RAD = 0.004  # a smaller one may be the tracker's noise, whose pivot is the tracker
_MAX_PIVOT_DISTANCE_M = 0.3  # a farther pivot is in the trunk or the legs
_POSITION_NOISE_M = 0.001
_PIVOT_SCATTER_M = 0.06  # between single movements of one wearer
_ITERATION_COUNT = 4
_REGULARIZATION_PER_M2 = 10.0
# The pivot's distance from the head joint differs between wearers and activities, most of all vertically.
_PIVOT_BIAS_M = np.array([0.0, 0.0, 0.03])
_PIVOT_BIAS_STD_M = np.array([0.025, 0.025, 0.08])
_OFFSET_FAULT_STD_M = np.array([0.1, 0.07, 0.1])

_MIN_UPRIGHT_HEAD_HEIGHT_M = 1.2
_MIN_WALKING_SPEED_M_PER_S = 0.4
_MIN_TURN_RATE_RAD_PER_S = 0.3
# Rows are walking, and turning on the spot. Columns are roll, downward pitch, and yaw, which is not estimated.
_TYPICAL_TILT_RAD = np.radians([[0, 6, 0], [0, 10, 0]])
_TILT_BIAS_STD_RAD = np.radians([[4, 11, 1], [5, 17, 1]])  # between wearers and activities
_ONE_SECOND_TILT_STD_RAD = np.radians([9, 22, 0])
_TILT_FAULT_STD_RAD = np.radians([14, 25, 0])
_MAX_TILT_RAD = np.radians(55)  # a larger tilt is a wrong preset, which the setup scorer reports


class PivotEvidence:
    """Fits the point on the head's axes whose acceleration is the smallest, by reweighted linear least squares."""

    def __init__(self) -> None:
        self._information_matrix = _REGULARIZATION_PER_M2 * np.eye(3)
        self._information_vector = np.zeros(3)
        self._pivot = np.zeros(3)

    def add_samples(self, positions: np.ndarray, rotations: np.ndarray) -> None:
        """Add the samples' normal equations. Those that no pivot explains, such as steps, have small weights."""
        accelerations = np.diff(positions, 2, axis=1)[:, 0]
        jacobians = np.diff(rotations, 2, axis=1)[:, 0]
        squared_angles = np.square(jacobians).sum((1, 2)) / 2
        is_turning = squared_angles > _MIN_ROTATION_DIFFERENCE_RAD**2
        is_turning &= np.square(accelerations).sum(1) < _MAX_PIVOT_DISTANCE_M**2 * squared_angles
        if not is_turning.any():
            return
        variances = _POSITION_NOISE_M**2 + _PIVOT_SCATTER_M**2 * squared_angles
        for _ in range(_ITERATION_COUNT):
            weights = is_turning / (variances + np.square(accelerations + jacobians @ self._pivot).sum(1))
            weighted_jacobians = (weights[:, None, None] * jacobians).reshape(-1, 3).T
            matrix = self._information_matrix + weighted_jacobians @ jacobians.reshape(-1, 3)
            vector = self._information_vector - weighted_jacobians @ accelerations.ravel()
            self._pivot = np.linalg.solve(matrix, vector)
        self._information_matrix = matrix
        self._information_vector = vector

    def compute_posterior(self) -> Posterior:
        """Return the posterior of the offset from the tracked point to the head joint."""
        covariance = np.linalg.inv(self._information_matrix) + np.diag(_PIVOT_BIAS_STD_M**2)
        return compute_normal_posterior(self._pivot - _PIVOT_BIAS_M, covariance, _OFFSET_FAULT_STD_M)


class TiltEvidence:
    """Compares the mean direction of gravity on the head's axes, while walking or turning, with a typical wearer's."""

    def __init__(self) -> None:
        self._up_sums = np.zeros((2, 3))
        self._durations_s = np.zeros(2)

    def add_samples(
        self, positions: np.ndarray, rotations: np.ndarray, head_heights: np.ndarray, sample_duration_s: float
    ) -> None:
        """Add samples whose heads are `head_heights` (N,) above the floor, or inf if that is unknown."""
        interval_s = 2 * LAG_FRAMES / FPS
        displacements = positions[:, 2, :2] - positions[:, 0, :2]
        speeds = np.linalg.norm(displacements, axis=1) / interval_s
        turns = rotations[:, 2, :2] @ rotations[:, 0, :2].swapaxes(1, 2)
        turn_rates = np.abs(turns[:, 1, 0] - turns[:, 0, 1]) / 2 / interval_s
        is_walking = speeds > _MIN_WALKING_SPEED_M_PER_S
        is_turning = ~is_walking & (turn_rates > _MIN_TURN_RATE_RAD_PER_S)
        masks = np.stack([is_walking, is_turning]) & (head_heights > _MIN_UPRIGHT_HEAD_HEIGHT_M)
        self._up_sums += masks @ rotations[:, 1, 2]
        self._durations_s += masks.sum(1) * sample_duration_s

    def compute_posterior(self) -> Posterior | None:
        """Return the posterior of the rotation vector that levels the head, or None if there is no usable evidence."""
        variances = _TILT_BIAS_STD_RAD**2 + _ONE_SECOND_TILT_STD_RAD**2 / self._durations_s.clip(1e-6)[:, None]
        activity = variances[:, 1].argmin()
        forward, left, up = self._up_sums[activity]
        horizontal = np.hypot(forward, left)
        angle = np.arctan2(horizontal, up)
        if not horizontal or angle > _MAX_TILT_RAD:
            return None
        measurement = angle / horizontal * np.array([-left, forward, 0]) + _TYPICAL_TILT_RAD[activity]
        return compute_normal_posterior(measurement, np.diag(variances[activity]), _TILT_FAULT_STD_RAD)
