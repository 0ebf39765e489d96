"""Classifies the clips of a corpus by their floor and posture."""

from typing import NamedTuple

import numpy as np
import torch

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.geometry.rotations import from_6d
from omniegocap_ros.mocap.corpus import Corpus
from omniegocap_ros.simulation.ground_truth import compute_joints_from_hips

MIN_UPRIGHT_CHEST_COSINE = 0.55
MIN_UPRIGHT_HIP_HEIGHT_M = 0.55
MIN_STANDING_HIP_HEIGHT_M = 0.7
MAX_STATIONARY_HIP_STD_M = 0.13
MAX_FLOOR_DISTANCE_M = 0.12
MAX_RESTING_FOOT_SPEED_M_PER_S = 0.2
MAX_OFF_FLOOR_FRAMES = 8
MIN_STOOL_FRACTION = 0.65  # of the off-floor frames; if this many are seated, the clip's floor counts as flat
MAX_SEATED_THIGH_COSINE = 0.75
MAX_SEATED_HIP_SPEED_M_PER_S = 0.12
_FRAMES_PER_BLOCK = 8192


class ClipClasses(NamedTuple):
    """Each field has one element per clip."""

    upright: np.ndarray
    stationary: np.ndarray  # stands at one position throughout
    uneven: np.ndarray  # rests on stairs, a ladder or a platform, so its floor height is undefined
    seated_fraction: np.ndarray  # of the frames; a squat counts as seated


def compute_chest_up_cosine(corpus: Corpus) -> np.ndarray:
    """Return the vertical component (N,) of the chest's up axis in every frame."""
    return _compute_up_cosine(corpus.poses[:, sk.CHEST].numpy())


def compute_hip_speed(corpus: Corpus) -> np.ndarray:
    """Return the speed (N,) of the hips in every frame, in m/s."""
    hips = corpus.hips.numpy()
    return np.linalg.norm(np.diff(hips, axis=0, prepend=hips[:1]), axis=1) * sk.FPS


def _compute_up_cosine(poses: np.ndarray) -> np.ndarray:
    return np.cross(poses[..., :3], poses[..., 3:])[..., 2]


def classify_clips(corpus: Corpus) -> ClipClasses:
    """Classify each clip by its hip height, chest tilt, horizontal motion and distance from the floor."""
    hips = corpus.hips.numpy()
    min_hip_height = np.minimum.reduceat(hips[:, 2], corpus.starts)
    min_chest_cosine = np.minimum.reduceat(compute_chest_up_cosine(corpus), corpus.starts)
    hip_std = np.array([clip[:, :2].std(0).max() for clip in np.split(hips, corpus.starts[1:])])
    is_seated = _find_seated_frames(corpus)
    is_off_floor = _find_off_floor_frames(corpus)
    off_floor_counts, on_stool_counts, seated_counts = np.add.reduceat(
        [is_off_floor, is_off_floor & is_seated, is_seated], corpus.starts, axis=1, dtype=int
    )
    return ClipClasses(
        upright=(min_chest_cosine > MIN_UPRIGHT_CHEST_COSINE) & (min_hip_height > MIN_UPRIGHT_HIP_HEIGHT_M),
        stationary=(hip_std < MAX_STATIONARY_HIP_STD_M) & (min_hip_height > MIN_STANDING_HIP_HEIGHT_M),
        uneven=(off_floor_counts > MAX_OFF_FLOOR_FRAMES) & (on_stool_counts < MIN_STOOL_FRACTION * off_floor_counts),
        seated_fraction=seated_counts / corpus.lengths,
    )


def _find_seated_frames(corpus: Corpus) -> np.ndarray:
    """Return a mask (N,) of the frames with stationary hips, an upright chest and both thighs raised."""
    has_raised_thighs = (_compute_up_cosine(corpus.poses[:, sk.HIPS].numpy()) < MAX_SEATED_THIGH_COSINE).all(1)
    is_upright = compute_chest_up_cosine(corpus) > MIN_UPRIGHT_CHEST_COSINE
    return has_raised_thighs & is_upright & (compute_hip_speed(corpus) < MAX_SEATED_HIP_SPEED_M_PER_S)


def _find_off_floor_frames(corpus: Corpus) -> np.ndarray:
    """Return a mask (N,) of the frames in which a foot is at rest while the body's lowest point is off the floor."""
    offsets = torch.from_numpy(load_open_body().compute_offsets(np.zeros(BETA_COUNT))).float()[None]
    masks = []
    for poses, hips in zip(corpus.poses.split(_FRAMES_PER_BLOCK), corpus.hips.split(_FRAMES_PER_BLOCK), strict=True):
        joints = compute_joints_from_hips(from_6d(poses)[None], offsets, hips[None])[0]
        feet = joints[:, sk.FEET]
        foot_speed = feet.diff(dim=0, prepend=feet[:1]).norm(dim=-1).amin(1) * sk.FPS
        is_off_floor = joints[..., 2].amin(1).abs() > MAX_FLOOR_DISTANCE_M
        masks.append(is_off_floor & (foot_speed < MAX_RESTING_FOOT_SPEED_M_PER_S))
    return torch.cat(masks).numpy()
