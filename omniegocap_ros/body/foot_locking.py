"""Least-squares corrections that keep feet stationary and on the floor during contact."""

import numpy as np
from scipy.linalg import solveh_banded

_VERTICAL_REGULARIZATION = 0.02  # weight of a zero vertical offset; a certain contact has weight 1
_HORIZONTAL_REGULARIZATION = 0.03  # weight of a zero horizontal offset
_CONTACT_STIFFNESS = 40  # weight of zero sliding during a certain contact; the offset's smoothness has weight 1
_FULL_PENETRATION_M = 0.01  # a point this far below the floor has the weight of a certain contact


def solve_smoothing_least_squares(
    weight: np.ndarray, value: np.ndarray, step_weight: np.ndarray, step: np.ndarray
) -> np.ndarray:
    """Return the x (T, N) that minimises `sum(weight * (x - value)²) + sum(step_weight * (diff(x) - step)²)`.

    The shapes are `weight` (T,), `value` (T, N), `step_weight` (T - 1,) and `step` (T - 1, N).
    """
    diagonal = weight + np.r_[step_weight, 0] + np.r_[0, step_weight]
    banded_matrix = np.stack([np.r_[0, -step_weight], diagonal])
    weighted_steps = np.pad(step_weight[:, None] * step, [(1, 1), (0, 0)])
    return solveh_banded(banded_matrix, weight[:, None] * value - np.diff(weighted_steps, axis=0))


def compute_floor_offset(heights: np.ndarray, contacts: np.ndarray, stiffness: float) -> np.ndarray:
    """Return a smooth offset (T,) in metres that cancels `heights` (T,) where they are in contact or negative.

    `contacts` (T,) are weights from 0 to 1. `stiffness` weights the offset's frame-to-frame differences.
    """
    weight = _VERTICAL_REGULARIZATION + np.maximum(contacts, (-heights / _FULL_PENETRATION_M).clip(0, 1))
    target = -heights * (1 - _VERTICAL_REGULARIZATION / weight)
    steps = np.zeros((len(heights) - 1, 1))
    return solve_smoothing_least_squares(weight, target[:, None], np.full(len(steps), stiffness), steps)[:, 0]


def compute_foot_offsets(feet: np.ndarray, contacts: np.ndarray, foot_heights: np.ndarray) -> np.ndarray:
    """Return the translation (T, 2, 3) in metres of each foot that removes sliding and floor penetration.

    `feet` (T, 4, 3) are the ankles and toes, `contacts` (T, 4) their contact probabilities, and `foot_heights` (4,)
    their heights above the sole.
    """
    frame_count = len(feet)
    sole_heights = feet[..., 2] - foot_heights
    displacements = np.diff(feet[..., :2], axis=0)
    offsets = np.zeros((frame_count, 2, 3))
    for side in range(2):
        ankle_and_toe = [side, side + 2]
        contact_weight = _CONTACT_STIFFNESS * (contacts[1:, ankle_and_toe] * contacts[:-1, ankle_and_toe]) ** 2
        step_weight = 1 + contact_weight.sum(1)
        offsets[:, side, :2] = solve_smoothing_least_squares(
            weight=np.full(frame_count, _HORIZONTAL_REGULARIZATION),
            value=np.zeros((frame_count, 2)),
            step_weight=step_weight,
            step=-(contact_weight[..., None] * displacements[:, ankle_and_toe]).sum(1) / step_weight[:, None],
        )
        offsets[:, side, 2] = compute_floor_offset(
            sole_heights[:, ankle_and_toe].min(1), contacts[:, ankle_and_toe].max(1) ** 2, stiffness=1.0
        )
    return offsets
