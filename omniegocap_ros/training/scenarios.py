"""The posture and ground of a training sequence."""

from enum import Enum, auto

import numpy as np

from omniegocap_ros.training.clip_classes import ClipClasses


class Scenario(Enum):
    UNCHANGED = auto()
    LYING = auto()  # stationary segments lie on the floor
    PARTLY_SEATED = auto()  # stationary segments are seated
    SEATED = auto()  # every segment is seated, so that a low head does not imply a short wearer
    SLOPE = auto()  # walking segments cross a ramp
    UNEVEN = auto()  # recorded stairs, ladders and platforms

    @property
    def is_seated(self) -> bool:
        return self in (Scenario.PARTLY_SEATED, Scenario.SEATED)

    @property
    def has_flat_floor(self) -> bool:
        return self not in (Scenario.SLOPE, Scenario.UNEVEN)

    def select_clips(self, classes: ClipClasses) -> np.ndarray:
        """Return the mask of the clips that this scenario samples from."""
        if self is Scenario.UNEVEN:
            return classes.uneven
        if self is Scenario.SEATED:
            return classes.stationary & ~classes.uneven
        if self is Scenario.SLOPE:
            return classes.upright & ~classes.stationary & ~classes.uneven
        return ~classes.uneven


# At a `variety` of 1. The remaining sequences are unchanged.
SCENARIO_PROBABILITIES = {
    Scenario.LYING: 0.06,
    Scenario.PARTLY_SEATED: 0.08,
    Scenario.SEATED: 0.06,
    Scenario.SLOPE: 0.05,
    Scenario.UNEVEN: 0.07,
}


def sample_scenarios(rng: np.random.Generator, count: int, classes: ClipClasses, variety: float) -> list[Scenario]:
    """Sample `count` scenarios, among those for which the corpus has clips."""
    scenarios = [scenario for scenario in SCENARIO_PROBABILITIES if scenario.select_clips(classes).any()]
    probabilities = [SCENARIO_PROBABILITIES[scenario] * min(variety, 1) for scenario in scenarios]
    scenarios.append(Scenario.UNCHANGED)
    probabilities.append(1 - sum(probabilities))
    return [scenarios[index] for index in rng.choice(len(scenarios), count, p=probabilities)]
