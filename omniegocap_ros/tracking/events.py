"""Input event types, common to topics, bags, CSV files and arrays."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from omniegocap_ros.tracking.sample_limits import MAX_COORDINATE


class Role(IntEnum):
    """The source of a pose. The four cues come first, in the order of `CUE_NAMES`."""

    LEFT_WRIST = 0
    RIGHT_WRIST = 1
    LEFT_ANKLE = 2
    RIGHT_ANKLE = 3
    HEAD = 4
    TF = 5
    TF_STATIC = 6


CUE_ROLES = (Role.LEFT_WRIST, Role.RIGHT_WRIST, Role.LEFT_ANKLE, Role.RIGHT_ANKLE)
POSE_ROLES = (*CUE_ROLES, Role.HEAD)
TF_ROLES = (Role.TF, Role.TF_STATIC)
MAX_CLOUD_POINTS = 20_000_000  # in one input message
DOWNSAMPLED_CLOUD_POINTS = 200_000


class Channel(NamedTuple):
    """The role and the coordinate frames of a sequence of poses."""

    role: Role
    frame_id: str = ""
    child_frame_id: str = ""


class PointCloud(NamedTuple):
    """Points for floor detection, in the frame `frame_id`."""

    stamp: float
    frame_id: str
    points: np.ndarray  # (N, 3) input units


class Detections(NamedTuple):
    """One camera's keypoints for the four cues."""

    camera: str
    stamp: float
    pixels: np.ndarray  # (4, 2)
    confidence: np.ndarray  # (4,) 0 if not detected
    deviation: np.ndarray  # (4,) standard deviation in pixels; 0 if unknown


class FusedCues(NamedTuple):
    """The four cues in the head frame, triangulated from several cameras."""

    stamp: float
    seen: np.ndarray  # (4,)
    position: np.ndarray  # (4, 3) metres
    spread: np.ndarray  # (4,) metres
    ray: np.ndarray  # (4, 3)


def downsample_points(points: np.ndarray, max_count: int = DOWNSAMPLED_CLOUD_POINTS) -> np.ndarray:
    """Return at most `max_count` of `points` (N, 3) at a constant stride, without non-finite or out-of-range ones."""
    stride = max(1, math.ceil(len(points) / max_count))
    points = points[::stride].astype(float)
    return points[(np.abs(points) < MAX_COORDINATE).all(1)]
