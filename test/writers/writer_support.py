"""Helpers for the writer tests, which read each format with a library that did not write it."""

import numpy as np

FRAME_COUNT = 12


def subsample_motion(motion):
    """Return `FRAME_COUNT` frames that span the synthetic motion."""
    return motion.select_frames(slice(0, None, 35))


def convert_to_z_up(points):
    return np.asarray(points) @ np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
