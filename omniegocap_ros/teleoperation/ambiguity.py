"""Detects that the input also fits a different body, so that a robot must not copy the estimate.

`radius_margin` is the distance to such a body, under an unconfirmed tracker setup or floor.
"""

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.teleoperation.posture import Posture, classify_posture

MAX_ENGAGE_MARGIN_M = 0.25  # an uncertain controller offset gives a smaller margin
MAX_FOLLOW_MARGIN_M = 0.5  # of the upper body, once engaged
# A seated knee is further than this from a standing one. The network's own radius may cover it, with no margin.
MAX_KNEE_RADIUS_M = 0.4
_UPPER_BODY_JOINTS = [sk.HEAD, *sk.SHOULDERS, *sk.ELBOWS, *sk.WRISTS]


def compute_upper_body_margins(motion: Motion) -> np.ndarray:
    """Return the largest margin (T,) of the head and the arms, in metres."""
    return motion.radius_margin[:, _UPPER_BODY_JOINTS].max(1)


def find_uncertain_legs(motion: Motion) -> np.ndarray:
    """Return a mask (T,) of the frames in which a standing estimate may be of a seated wearer."""
    return motion.radius95[:, sk.KNEES].max(1) > MAX_KNEE_RADIUS_M


def find_engage_frame(motion: Motion) -> int:
    """Return the first frame at which to engage, in the longest interval that no ambiguity interrupts.

    A frame at which the legs can engage is preferred, and then one at which the upper body can.
    """
    upper_body_margins = compute_upper_body_margins(motion)
    interval_indices = np.cumsum(upper_body_margins > MAX_FOLLOW_MARGIN_M)
    is_in_longest = interval_indices == np.bincount(interval_indices).argmax()
    can_engage = is_in_longest & (upper_body_margins <= MAX_ENGAGE_MARGIN_M)
    for index in np.flatnonzero(can_engage & ~find_uncertain_legs(motion)).tolist():
        frame = motion.select_frames(slice(index, index + 1))
        if classify_posture(frame, float(frame.body.compute_pelvis_height(frame.betas))) is Posture.STANDING:
            return index
    return int(can_engage.argmax())
