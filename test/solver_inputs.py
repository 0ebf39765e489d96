"""Calibrated frames for the tests of the network and the solvers."""

import numpy as np
import torch

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.model.features import Observations
from omniegocap_ros.tracking.frames import CalibratedFrames

SEGMENT_BREAK_INDEX = 240


def to_observations(frames):
    """Return `frames` as a batch of one sequence, (1, T, ...)."""
    return Observations._make(torch.from_numpy(getattr(frames, name))[None] for name in Observations._fields)


def make_mixed_frames(motion):
    """Return frames with every cue type, derived from `motion` with 1 cm of noise.

    Each wrist and ankle cycles, 25 frames at a time, through a full pose, a position, a position with a ray, and no
    observation. A second segment starts at SEGMENT_BREAK_INDEX.
    """
    rng = np.random.default_rng(0)
    frame_indices = np.arange(len(motion.stamps))
    cue_types = np.array(["pose", "position", "ray", "unseen"])
    cue_type = cue_types[(frame_indices[:, None] // 25 + np.arange(sk.CUE_COUNT)) % len(cue_types)]
    floor_offset = np.array([0, 0, motion.floor])
    head_position = motion.head_position - floor_offset
    cue_position = motion.joints[:, sk.CUE_JOINTS] - floor_offset + rng.normal(0, 0.01, (*cue_type.shape, 3))
    return CalibratedFrames(
        head_position=head_position,
        head_rotation=motion.head_rotation,
        cue_position=cue_position,
        cue_rotation=motion.rotations[:, sk.CUE_JOINTS] @ sk.R_JOINT_CUE,
        seen=cue_type != "unseen",
        oriented=cue_type == "pose",
        spread=sk.BASE_SPREAD_M * rng.uniform(1, 3, cue_type.shape),
        ray=np.where((cue_type == "ray")[..., None], 0.1 * (cue_position - head_position[:, None]), 0),
        segment=np.where(frame_indices < SEGMENT_BREAK_INDEX, 0, 1),
        floor_z=np.zeros(len(frame_indices)),
        floor_known=np.ones(len(frame_indices), bool),
        stamps=motion.stamps,
        jumped=np.zeros(len(frame_indices), bool),
    )
