"""Extraction of keypoints from a detector's heatmaps."""

import numpy as np

from omniegocap_ros.body.skeleton import CUE_COUNT
from omniegocap_ros.fusion.rig import Camera
from omniegocap_ros.tracking.events import Detections

_BACKGROUND_FRACTION = 0.2  # of the peak; subtracted before the moments are computed
_TRUNCATED_STD_RATIO = 0.65  # the factor by which that subtraction scales a Gaussian's standard deviation
_MIN_STD_CELLS = 0.25


def extract_keypoints(camera: Camera, stamp: float, heatmaps: np.ndarray) -> Detections:
    """Return each cue's centroid in `heatmaps` (H, W, 4), which span the whole image at any resolution.

    A heatmap's peak value gives the confidence, and its standard deviation in pixels gives the deviation.
    """
    scores = np.nan_to_num(heatmaps.astype(float), posinf=0).clip(0)
    peaks = scores.max((0, 1))
    weights = (scores - _BACKGROUND_FRACTION * peaks).clip(0) + 1e-30
    weights /= weights.sum((0, 1))
    row_count, column_count = scores.shape[:2]
    cell_size = camera.image_size / (column_count, row_count)
    pixels = np.zeros((CUE_COUNT, 2))
    variance = np.zeros(CUE_COUNT)
    for axis, marginal in enumerate([weights.sum(0), weights.sum(1)]):
        cell_centres = (np.arange(len(marginal)) + 0.5) * cell_size[axis] - 0.5
        pixels[:, axis] = cell_centres @ marginal
        variance += ((cell_centres[:, None] - pixels[:, axis]) ** 2 * marginal).sum(0) / 2
    return Detections(
        camera=camera.name,
        stamp=stamp,
        pixels=pixels,
        confidence=peaks.clip(max=1),
        deviation=np.maximum(variance**0.5 / _TRUNCATED_STD_RATIO, _MIN_STD_CELLS * cell_size.max()),
    )
