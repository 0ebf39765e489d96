"""Enlarges the error radii by the uncertainty of the corrections."""

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.calibration.mount.corrections import HAND_OFFSET, HEAD_OFFSET, HEAD_TILT, Corrections

# The displacement of a joint per metre of error in the wrist, (2, 22) by side.
_HAND_SENSITIVITY = np.zeros((2, sk.JOINT_COUNT))
for _joints, _sensitivity in ((sk.WRISTS, 1.0), (sk.ELBOWS, 0.9), (sk.SHOULDERS, 0.35)):
    _HAND_SENSITIVITY[[0, 1], _joints] = _sensitivity
_TILT_SENSITIVITY_M_PER_RAD = 0.25  # the body follows gravity more than it follows the head


def compute_mount_margins(corrections: Corrections, seen: np.ndarray, radius95: np.ndarray) -> np.ndarray:
    """Return the metres (T, 22) to add to `radius95` (T, 22), given which cues are `seen` (T, 4).

    The errors of the corrections and of the network are independent, so their squares add.
    """
    radii = {name: item.radius95 for name, item in corrections.items() if item.radius95 < np.inf}
    head_variance = radii.get(HEAD_OFFSET, 0.0) ** 2 + (_TILT_SENSITIVITY_M_PER_RAD * radii.get(HEAD_TILT, 0.0)) ** 2
    variances = np.full(radius95.shape, head_variance)
    variances[:, sk.CUE_JOINTS] *= ~seen
    variances += np.square(radii.get(HAND_OFFSET, 0.0) * seen[:, :2] @ _HAND_SENSITIVITY)
    return np.sqrt(np.square(radius95) + variances) - radius95
