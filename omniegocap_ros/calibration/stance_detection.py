"""Detection of time windows in which the wearer stands, and the standing head height."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.body.skeleton import FPS, HEAD
from omniegocap_ros.calibration.gait import measure_walking_head_z
from omniegocap_ros.tracking.frames import CalibratedFrames

STANCE_WINDOW_FRAMES = FPS
_RELAXED_STANCE_OFFSET_M = 0.01  # the head is this much lower in a relaxed stance than in the rest pose
_MAX_ROTATION_RANGE = 0.2  # norm of the element-wise range of the rotation matrix in a window
_MAX_POSITION_RANGE_M = 0.06
_MAX_UPRIGHT_TILT_RAD = np.radians(30)
_STANDING_Z_PERCENTILE = 90
_STANDING_Z_TOLERANCE_M = 0.06
SAME_LEVEL_TOLERANCE_M = 0.15  # between two head heights of one posture on one floor
MAX_SEATED_HEAD_HEIGHT_M = 1.35
_RISE_RANGE_M = (0.2, 1.2)  # of the head, when a wearer stands up from a seat or from the floor


@lru_cache(maxsize=8)
def compute_standing_head_height(height: float) -> float:
    """Return the height of the head joint above the floor for a standing wearer of `height`, both in metres."""
    body = load_open_body()
    betas = body.fit_betas_to_height(np.zeros(BETA_COUNT), height)
    sole_z = body.compute_rest_vertices(betas)[:, 2].min()
    return float(body.compute_rest_joints(betas)[HEAD, 2] - sole_z - _RELAXED_STANCE_OFFSET_M)


def find_first_stationary_window(frames: CalibratedFrames, metric: bool) -> slice | None:
    """Return the first window within one segment in which the head is stationary. Tests positions only if `metric`."""
    is_stationary = _compute_window_range(frames.head_rotation.reshape(-1, 9)) < _MAX_ROTATION_RANGE
    is_stationary &= _compute_window_range(frames.segment[:, None]) == 0
    if metric:
        is_stationary &= _compute_window_range(frames.head_position) < _MAX_POSITION_RANGE_M
    if not is_stationary.any():
        return None
    start = is_stationary.argmax()
    return slice(start, start + STANCE_WINDOW_FRAMES)


def measure_stance_head_z(frames: CalibratedFrames) -> np.ndarray:
    """Return the mean head z (N,) of each window in which the head is upright and its z is constant."""
    head_z = frames.head_position[:, 2]
    is_tilted = frames.head_rotation[:, 2, 2] < np.cos(_MAX_UPRIGHT_TILT_RAD)
    is_stance = _compute_window_range(head_z[:, None]) < _MAX_POSITION_RANGE_M
    is_stance &= _compute_window_range(np.column_stack([is_tilted.cumsum(), frames.segment])) == 0
    if not is_stance.any():
        return np.zeros(0)
    return sliding_window_view(head_z, STANCE_WINDOW_FRAMES)[is_stance].mean(1)


def estimate_standing_head_z(frames: CalibratedFrames) -> float | None:
    """Return the head's z while the wearer stands, or None if no window has an upright head at a constant z.

    That is the highest common level, unless the wearer never walks there and also holds a higher one.
    """
    stance_z = measure_stance_head_z(frames)
    if not len(stance_z):
        return None
    level = compute_top_level(stance_z)
    walking_z = measure_walking_head_z(frames)
    if (np.abs(walking_z - level) < SAME_LEVEL_TOLERANCE_M).any():
        return level
    higher_level = find_higher_level(np.r_[stance_z, walking_z], level)
    return level if higher_level is None else higher_level


def measure_standing_head_height(frames: CalibratedFrames) -> float | None:
    """Return the head's height while the wearer walks, else in the highest stance unless that may be sitting."""
    walking_heights = measure_walking_head_z(frames)
    if len(walking_heights):
        height = float(np.median(walking_heights))
        return height if height > 0 else None
    stance_heights = measure_stance_head_z(frames)
    stance_heights = stance_heights[stance_heights > MAX_SEATED_HEAD_HEIGHT_M]
    return compute_top_level(stance_heights) if len(stance_heights) else None


def find_higher_level(head_z: np.ndarray, level: float) -> float | None:
    """Return the standing head z of a wearer who sat at `level`, from the steady values `head_z` (N,), or None."""
    min_rise, max_rise = _RISE_RANGE_M
    higher_z = head_z[(head_z > level + min_rise) & (head_z < level + max_rise)]
    return compute_top_level(higher_z) if len(higher_z) else None


def compute_top_level(head_z: np.ndarray) -> float:
    """Return the median of the highest cluster in `head_z` (N,) that has a tenth of the values."""
    min_z = np.percentile(head_z, _STANDING_Z_PERCENTILE) - _STANDING_Z_TOLERANCE_M
    return float(np.median(head_z[head_z > min_z]))


def _compute_window_range(values: np.ndarray) -> np.ndarray:
    """Return the norm of the per-column range of `values` (T, N) in each complete sliding window."""
    if len(values) < STANCE_WINDOW_FRAMES:
        return np.zeros(0)
    return np.linalg.norm(np.ptp(sliding_window_view(values, STANCE_WINDOW_FRAMES, axis=0), axis=-1), axis=-1)
