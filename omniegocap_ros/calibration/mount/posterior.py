"""The posterior of a correction, and the decision that follows from it."""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, logit

_APPLIED_PROBABILITY_RANGE = (0.5, 0.85)  # the applied fraction of a correction rises from 0 to 1 over this range
_MISS_PROBABILITY = 0.05
_NORMAL_SAMPLES = np.random.default_rng(0).standard_normal((256, 3))

Array = Any  # a numpy array, or a torch tensor in training


class Posterior(NamedTuple):
    """Two hypotheses: the preset's value is right, or it needs a correction that is normally distributed."""

    log_likelihood_ratio: Array  # (...) of a wrong to a right value
    mean: Array  # (..., 3) of the correction, if the value is wrong
    deviation: Array  # (..., 3)

    def compute_fault_probability(self, prior_probability: float) -> float:
        """Return the probability that the preset's value is wrong."""
        return float(expit(self.log_likelihood_ratio + logit(prior_probability)))

    def select_value(self, fault_probability: float, max_norm: float) -> np.ndarray:
        """Return the correction (3,) to apply. It is exactly 0 while the preset's value is the more probable."""
        value = np.interp(fault_probability, _APPLIED_PROBABILITY_RANGE, (0, 1)) * self.mean
        return value / max(1.0, np.linalg.norm(value) / max_norm)

    def compute_error_radius(self, fault_probability: float, value: np.ndarray) -> float:
        """Return the 95% bound on the error of the correction `value` (3,), under both hypotheses."""
        if fault_probability <= _MISS_PROBABILITY:
            return 0.0
        fault_errors = np.linalg.norm(self.mean - value + self.deviation * _NORMAL_SAMPLES, axis=1)
        errors = np.append(fault_errors, np.linalg.norm(value))
        weights = np.append(np.full(len(fault_errors), fault_probability / len(fault_errors)), 1 - fault_probability)
        order = errors.argsort()
        return float(errors[order[np.searchsorted(weights[order].cumsum(), 1 - _MISS_PROBABILITY)]])


def compute_normal_posterior(measurement: np.ndarray, covariance: np.ndarray, fault_std: np.ndarray) -> Posterior:
    """Return the posterior for a `measurement` (3,) of the correction, whose deviation is `fault_std` (3,) if wrong."""
    fault_covariance = np.diag(fault_std**2)
    covariances = np.stack([covariance, covariance + fault_covariance])
    information = np.linalg.inv(covariances)
    right_cost, wrong_cost = (information @ measurement @ measurement + np.log(np.linalg.det(covariances))) / 2
    gain = fault_covariance @ information[1]
    return Posterior(
        log_likelihood_ratio=right_cost - wrong_cost,
        mean=gain @ measurement,
        deviation=np.sqrt(np.diag(gain @ covariance)),
    )
