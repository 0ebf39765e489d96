"""The body's capsules, inflated by margins derived from the joints' error radii."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from omniegocap_ros.body.capsules import (
    BODY_PARTS,
    PART_END_JOINTS,
    Capsules,
    compute_body_capsules,
    find_observed_parts,
)
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.planning.config import DEFAULT_CONFIDENCE, PART_GROUPS

__all__ = ["Capsules", "compute_occupied_capsules"]  # user code imports Capsules from this module

# A part's margin is its gain times the mean error radius of its two end joints. Most gains are below 1: an error along
# a bone, or towards the inside of a part, leaves the surface in the capsule. tools/fit_capsule_gains.py writes them.
GAINS_PATH = Path(__file__).with_name("capsule_gains.json")
GAIN_CONFIDENCES = (0.8, 0.9, 0.95, 0.97, 0.98, 0.99, 0.995)
FULL_RADIUS_MARGIN_M = 0.02  # from this `radius_margin` on, a capsule contains its end joints' whole error spheres
HEADSET_THICKNESS_M = 0.06  # added to the head's capsule; the body model has no headset
_EQUIPMENT_MARGINS_M = np.array([HEADSET_THICKNESS_M if name == "head" else 0.0 for name in BODY_PARTS])
_IS_ARM_PART = np.isin(list(BODY_PARTS), PART_GROUPS["arms"])
_IS_FOOT_PART = np.isin(list(BODY_PARTS), PART_GROUPS["feet"])


def compute_occupied_capsules(motion: Motion, frame: int = 0, confidence: float = DEFAULT_CONFIDENCE) -> Capsules:
    """Return capsules (1 + H, 16) inflated by the error radii: for `frame`, and then for each forecast horizon.

    `confidence`, from 0.8 to 0.995, is the expected fraction of each part's true surface in its own current capsule.
    """
    body_capsules = compute_body_capsules(motion, frame)
    joints = motion.joints[frame]
    joint_displacements = np.concatenate([joints[None], motion.forecast[frame]]) - joints
    joint_radii = np.concatenate([motion.radius95[frame][None], motion.forecast_radius95[frame]])
    forecast_growth = (joint_radii - joint_radii[0])[:, PART_END_JOINTS].mean(-1)
    forecast_gain = _interpolate_gains(confidence).mean() / _interpolate_gains(DEFAULT_CONFIDENCE).mean()
    return Capsules(
        ends=body_capsules.ends + joint_displacements[:, PART_END_JOINTS],
        radius=body_capsules.radius + _compute_margins(motion, frame, confidence) + forecast_gain * forecast_growth,
    )


def _compute_margins(motion: Motion, frame: int, confidence: float) -> np.ndarray:
    """Return the metres (16,) to add to the radii of the body's capsules in `frame`."""
    inferred_gains, observed_gains = _interpolate_gains(confidence)
    gains = np.where(find_observed_parts(motion.observed[frame]), observed_gains, inferred_gains)
    end_radii = motion.radius95[frame, PART_END_JOINTS]
    end_margins = motion.radius_margin[frame, PART_END_JOINTS]
    # `radius_margin` is the distance to another hypothesis, not an error distribution, so no gain applies to it.
    hypothesis_margins = end_margins.max(1)
    margins = gains * (end_radii - end_margins).mean(1) + hypothesis_margins
    deficits = (end_radii.max(1) - margins).clip(0)
    return _EQUIPMENT_MARGINS_M + margins + deficits * (hypothesis_margins / FULL_RADIUS_MARGIN_M).clip(0, 1)


@cache
def _interpolate_gains(confidence: float) -> np.ndarray:
    """Return the gains (2, 16) of inferred and of observed parts."""
    tables = json.loads(GAINS_PATH.read_text())
    level, *levels = -np.log1p(-np.array([confidence, *GAIN_CONFIDENCES]))
    gains = np.array(
        [
            [np.interp(level, levels, tables[state][get_part_kind(name)]) for name in BODY_PARTS]
            for state in ("inferred", "observed")
        ]
    )
    # A seen joint's radius is its distance to the cue, so a gain below 1 would exclude a measurement.
    gains[1, _IS_FOOT_PART] = gains[1, _IS_FOOT_PART].clip(1)
    # That holds for hands too. No cue shows an elbow's swivel, which varies more among wearers than in the corpus.
    gains[:, _IS_ARM_PART] = gains[:, _IS_ARM_PART].clip(1)
    return gains


def get_part_kind(name: str) -> str:
    """Return the name of a body part without its side."""
    return name.removeprefix("left_").removeprefix("right_")
