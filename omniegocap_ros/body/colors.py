"""The colours of every visualization, as RGB in the range 0 to 1. server/static/style.css repeats them."""

import numpy as np

from omniegocap_ros.body import skeleton as sk

SEEN_COLOR = (0.95, 0.55, 0.1)  # a part whose cue is seen in this frame
INFERRED_COLOR = (0.78, 0.8, 0.82)  # a part that only the network estimates
BACKGROUND_COLOR = (0.11, 0.137, 0.188)
FLOOR_COLOR = (0.169, 0.208, 0.271)
GRID_COLOR = (0.275, 0.325, 0.416)
TEXT_COLOR = (0.91, 0.922, 0.941)


def to_rgb8(color: tuple[float, float, float]) -> tuple[int, int, int]:
    """Convert RGB in the range 0 to 1 to integers in the range 0 to 255."""
    red, green, blue = (round(255 * channel) for channel in color)
    return red, green, blue


def find_seen_joints(observed: np.ndarray) -> np.ndarray:
    """Return a mask (..., 22) of the joints whose skin is drawn as seen, given the cues `observed` (..., 4).

    These are the head, and the forearm and hand, or shin and foot, of each observed cue.
    """
    is_seen = np.zeros((*observed.shape[:-1], sk.JOINT_COUNT), bool)
    is_seen[..., sk.HEAD] = True
    is_seen[..., sk.CUE_JOINTS] = observed
    is_seen[..., sk.HINGE_JOINTS] = observed
    is_seen[..., sk.TOES] = is_seen[..., sk.ANKLES]
    return is_seen
