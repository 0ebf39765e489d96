"""The kinds of evidence, and the cost of each one's accumulated misfit.

A cost grows with the weighted mean misfit up to `max_cost`, so an unusual posture held for an hour costs no more than
one held for a minute. The numbers are a maximum-likelihood fit to training clips, with adjustments.
"""

from typing import NamedTuple

import numpy as np


class EvidenceKind(NamedTuple):
    max_cost: float
    half_weight: float  # the summed sample weight at which half of the mean misfit counts
    mean_misfit_ramp: tuple[float, float]  # the cost is 0 at the first value and `max_cost` at the second
    description: str  # of the misfit, for messages


# An unusual wearer can produce all of these at once, by lying down, bowing repeatedly or walking backwards.
MOVEMENT_KINDS = {
    "tilt": EvidenceKind(5.5, 0.05, (0.0, 0.85), "the head is not upright"),
    "low_head": EvidenceKind(4.0, 0.2, (0.0, 0.8), "the head is near the floor"),
    "origin": EvidenceKind(2.0, 0.2, (0.0, 0.8), "another axis holds a plausible head height"),
    "turn": EvidenceKind(1.5, 0.3, (0.45, 1.0), "the head does not turn about the vertical axis"),
    "large_turn": EvidenceKind(2.0, 2.0, (0.5, 1.0), "the head turns far about a horizontal axis"),
    "roll": EvidenceKind(1.75, 0.2, (0.0, 0.8), "the head rolls more than it turns or nods"),
    "bounce": EvidenceKind(3.3, 1.5, (0.4, 0.9), "the gait oscillation is not vertical"),
    "sway": EvidenceKind(4.0, 1.5, (0.0, 0.5), "the head sways vertically"),
    "climb": EvidenceKind(3.0, 3.0, (0.0, 0.7), "the head travels vertically"),
    "course": EvidenceKind(4.0, 2.5, (0.0, 0.6), "the wearer does not travel forwards"),
    "pivot": EvidenceKind(3.5, 3.0, (0.0, 0.75), "the head pivots about a point in front of it"),
}
GEOMETRY_KINDS = {
    "inversion": EvidenceKind(5.0, 2.0, (0.45, 0.9), "the head is on its side or upside down at standing height"),
    "height": EvidenceKind(7.0, 0.2, (0.0, 0.8), "the head's height above the floor is implausible"),
    "height_range": EvidenceKind(3.0, 2.0, (0.0, 0.3), "the head's height varies by more than a wearer's"),
    "scale": EvidenceKind(24.0, 3.0, (0.03, 0.5), "distances are implausible"),
    "reach": EvidenceKind(16.0, 1.0, (0.0, 0.2), "the hands are out of reach"),
    "hands_behind": EvidenceKind(7.0, 3.0, (0.0, 0.8), "the hands are behind the head"),
    "raised_hands_behind": EvidenceKind(6.0, 6.0, (0.05, 0.55), "raised hands are behind the head"),
    "hands_above": EvidenceKind(4.0, 2.0, (0.0, 0.65), "the hands are not below the head"),
    "hands_crossed": EvidenceKind(11.5, 2.5, (0.0, 0.8), "the hands are on the wrong sides"),
    "wrists": EvidenceKind(3.0, 1.0, (0.1, 0.7), "the wrists are rotated implausibly"),
}
EVIDENCE_KINDS = MOVEMENT_KINDS | GEOMETRY_KINDS
KIND_INDEX = {name: index for index, name in enumerate(EVIDENCE_KINDS)}

SCALE_FREE_KINDS = ("tilt", "turn", "large_turn", "roll")  # usable while the scale is unknown
UNIT_KINDS = ("scale", "height", "low_head", "origin")  # comparable between explanations with different units

_MAX_COSTS, _HALF_WEIGHTS, _RAMP_STARTS, _RAMP_ENDS = np.array(
    [(kind.max_cost, kind.half_weight, *kind.mean_misfit_ramp) for kind in EVIDENCE_KINDS.values()]
).T[..., None]


def compute_costs(sums: np.ndarray) -> np.ndarray:
    """Return the costs (kinds, E) from summed weights and weighted misfits (2, kinds, E)."""
    mean_misfit = sums[1] / (sums[0] + _HALF_WEIGHTS)
    return _MAX_COSTS * ((mean_misfit - _RAMP_STARTS) / (_RAMP_ENDS - _RAMP_STARTS)).clip(0, 1)
