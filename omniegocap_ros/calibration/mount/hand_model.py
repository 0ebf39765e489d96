"""A small set regressor for the controllers' offset: each sample adds to fixed-size sums, which are then decoded.

The sums are weighted normal equations of the hand's pivot, and learned statistics of the arm's pose, which separate
the wrist from the elbow and the shoulder. The functions also accept the torch tensors of tools/fit_hand_model.py.
"""

from functools import cache
from pathlib import Path
from types import ModuleType

import numpy as np
from safetensors.numpy import load_file

from omniegocap_ros.calibration.mount.hand_features import DIFFERENCE_COUNT, PIVOT_FEATURE_COUNT
from omniegocap_ros.calibration.mount.posterior import Array, Posterior

MODEL_PATH = Path(__file__).with_name("hand_model.safetensors")
POSE_STATISTIC_COUNT = 24
ENCODER_OUTPUT_COUNT = 2 * POSE_STATISTIC_COUNT + DIFFERENCE_COUNT
DECODER_INPUT_COUNT = 2 * POSE_STATISTIC_COUNT + 6 * DIFFERENCE_COUNT + 1
DECODER_OUTPUT_COUNT = 7
MAX_EVIDENCE_S = 60.0  # the longest duration in training; a longer one does not reduce the uncertainty further
OUTPUT_SCALE_M = 0.1
_MIN_DEVIATION_M = 0.005
_MIN_MEAN_WEIGHT = 0.02
_PIVOT_REGULARIZATION = 0.003
_PIVOT_INPUT_SCALE = 2.0
_EQUATION_SIZE = 12  # a vector (3,), then a matrix (3, 3)

Parameters = dict[str, Array]  # the keys are `LAYER.weight` and `LAYER.bias`


@cache
def load_parameters() -> Parameters:
    """Return the shipped parameters."""
    return load_file(MODEL_PATH)


def encode_samples(parameters: Parameters, features: Array, xp: ModuleType = np) -> Array:
    """Return each sample's terms of the sums, for `features` (..., F). `xp` is numpy or torch."""
    outputs = _run_layers(parameters, "encoder", features)
    weights = (1 + xp.tanh(outputs[..., POSE_STATISTIC_COUNT:])) / 2
    pose_weights = weights[..., :POSE_STATISTIC_COUNT]
    pivot_features = features[..., -PIVOT_FEATURE_COUNT:].reshape(*features.shape[:-1], DIFFERENCE_COUNT, -1)
    equations = weights[..., POSE_STATISTIC_COUNT:, None] * pivot_features[..., :_EQUATION_SIZE]
    equations = equations.reshape(*features.shape[:-1], DIFFERENCE_COUNT * _EQUATION_SIZE)
    return xp.concatenate([pose_weights * outputs[..., :POSE_STATISTIC_COUNT], pose_weights, equations], -1)


def decode_statistics(parameters: Parameters, means: Array, log_duration: Array, xp: ModuleType = np) -> Posterior:
    """Return the posterior for the `means` of `encode_samples` over exp(`log_duration`) (..., 1) seconds."""
    shape = means.shape[:-1]
    pose_sums = means[..., :POSE_STATISTIC_COUNT]
    pose_weights = means[..., POSE_STATISTIC_COUNT : 2 * POSE_STATISTIC_COUNT]
    equations = means[..., 2 * POSE_STATISTIC_COUNT :].reshape(*shape, DIFFERENCE_COUNT, _EQUATION_SIZE)
    matrices = equations[..., 3:].reshape(*shape, DIFFERENCE_COUNT, 3, 3) + _PIVOT_REGULARIZATION * xp.eye(3)
    covariances = xp.linalg.inv(matrices)
    pivots = _PIVOT_INPUT_SCALE * covariances @ equations[..., :3, None]
    log_variances = xp.log(_PIVOT_REGULARIZATION * covariances[..., [0, 1, 2], [0, 1, 2]]) / 2 + 1
    inputs = [
        pose_sums / (pose_weights + _MIN_MEAN_WEIGHT),
        pose_weights,
        pivots.reshape(*shape, -1),
        log_variances.reshape(*shape, -1),
        log_duration / 2,
    ]
    outputs = _run_layers(parameters, "decoder", xp.concatenate(inputs, -1))
    return Posterior(
        log_likelihood_ratio=outputs[..., 0],
        mean=OUTPUT_SCALE_M * outputs[..., 1:4],
        deviation=OUTPUT_SCALE_M * xp.exp(outputs[..., 4:] / 2) + _MIN_DEVIATION_M,
    )


def _run_layers(parameters: Parameters, prefix: str, values: Array) -> Array:
    """Apply a perceptron with two hidden ReLU layers."""

    def apply_layer(index: int, inputs: Array) -> Array:
        return inputs @ parameters[f"{prefix}{index}.weight"] + parameters[f"{prefix}{index}.bias"]

    return apply_layer(2, apply_layer(1, apply_layer(0, values).clip(min=0)).clip(min=0))
