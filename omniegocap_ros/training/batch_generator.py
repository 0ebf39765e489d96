"""Generates training batches: augmented crops of the corpus, on random bodies, observed by random sensors."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.mocap.corpus import Corpus
from omniegocap_ros.model.features import Features, compute_features, set_augmentation_flags
from omniegocap_ros.simulation.ground_truth import (
    GroundTruthBatch,
    interpolate_poses,
    sample_betas,
    sample_bone_scales,
    sample_ground_truth,
)
from omniegocap_ros.simulation.sensors import simulate_observations
from omniegocap_ros.training.augmentation.limb_style import lock_wrists, straighten_knees
from omniegocap_ros.training.augmentation.low_poses import apply_lying_pose
from omniegocap_ros.training.augmentation.motion_style import augment_motion, mix_body_parts
from omniegocap_ros.training.augmentation.seated_poses import apply_seated_pose
from omniegocap_ros.training.augmentation.terrain import apply_slope
from omniegocap_ros.training.crop_sampler import CropSampler
from omniegocap_ros.training.scenarios import Scenario, sample_scenarios
from omniegocap_ros.training.sensor_distribution import sample_sensor_model

TRAINING_HEIGHT_RANGE_M = (1.42, 2.02)
# Probabilities per sequence, at a `variety` of 1.
STYLE_PROBABILITY = 0.8
MIXED_ARMS_PROBABILITY = 0.2
REVERSAL_PROBABILITY = 0.3
EXAGGERATED_PROBABILITY = 0.3
STRAIGHT_KNEE_PROBABILITY = 0.7  # at 0.35, the stance leg of a real walker stays bent by 21°
LOCKED_WRIST_PROBABILITY = 0.2
UNKNOWN_FLOOR_PROBABILITY = 0.16  # on a flat floor; it is always unknown on slopes and stairs
FLOOR_SWITCH_PROBABILITY = 0.3  # given an unknown flat floor: it is known in a part of the sequence

ROUGH_HEAD_OFFSET_STD_M = 0.02  # at this sensor error, bone lengths vary by BONE_LENGTH_STD
BONE_LENGTH_STD = 0.047
MAX_SKELETON_SCALE = 2.0
_MAX_CHUNK_FRAMES = 4096  # keeps the working arrays in the CPU cache
_CONTEXT_TARGET_ANGLE_UNIT = 0.3
_CONTEXT_TARGET_LENGTH_UNIT_M = 0.03

Augmentation = Callable[[GroundTruthBatch, np.random.Generator], GroundTruthBatch]


class TrainingBatch(NamedTuple):
    """The network's input and the loss targets for B sequences of T frames. Lengths are in metres."""

    features: Features
    truth: GroundTruthBatch
    head_error: Tensor  # (B, T, 3) the reported head position minus the true one
    context_targets: Tensor  # (B, N) body proportions and sensor errors, normalised to about 1
    floor_known: Tensor  # (B, T) bool


def map_batch_tensors(
    function: Callable[[Sequence[Tensor]], Tensor], batches: Sequence[TrainingBatch]
) -> TrainingBatch:
    """Return the batch whose every tensor is `function` of the corresponding tensors of `batches`."""
    features, truths, *tensor_groups = zip(*batches, strict=True)
    return TrainingBatch(
        Features._make(map(function, zip(*features, strict=True))),
        GroundTruthBatch._make(map(function, zip(*truths, strict=True))),
        *map(function, tensor_groups),
    )


class BatchGenerator:
    """Batches of `batch_size` sequences of `frame_count` frames. `variety` scales the motion augmentation."""

    def __init__(self, corpus: Corpus, batch_size: int, frame_count: int, variety: float) -> None:
        self.corpus = corpus
        self.batch_size = batch_size
        self.variety = variety
        self._crop_sampler = CropSampler(corpus, frame_count, variety)

    def sample_batch(self, rng: np.random.Generator) -> TrainingBatch:
        """Sample one batch on the CPU. The result depends only on the state of `rng`."""
        chunk_size = max(1, _MAX_CHUNK_FRAMES // self._crop_sampler.frame_count)
        chunk_sizes = [min(chunk_size, self.batch_size - start) for start in range(0, self.batch_size, chunk_size)]
        return map_batch_tensors(
            lambda tensors: torch.cat(tuple(tensors)), [self._sample_chunk(rng, size) for size in chunk_sizes]
        )

    def _sample_mask(self, rng: np.random.Generator, sequence_count: int, probability: float) -> np.ndarray:
        return rng.random(sequence_count) < probability * min(self.variety, 1)

    def _sample_chunk(self, rng: np.random.Generator, sequence_count: int) -> TrainingBatch:
        scenarios = sample_scenarios(rng, sequence_count, self._crop_sampler.classes, self.variety)
        is_reversed = self._sample_mask(rng, sequence_count, REVERSAL_PROBABILITY)
        is_exaggerated = self._sample_mask(rng, sequence_count, EXAGGERATED_PROBABILITY)
        sensors = [sample_sensor_model(rng) for _ in range(sequence_count)]
        head_offset_std = np.array([sensor.head_offset_std for sensor in sensors])
        skeleton_scale = (head_offset_std / ROUGH_HEAD_OFFSET_STD_M).clip(max=MAX_SKELETON_SCALE)
        truth = self._sample_motion(rng, scenarios, is_reversed, is_exaggerated, skeleton_scale)
        observations, observed_truth = simulate_observations(truth, sensors, rng)

        floor_known = self._sample_floor_mask(rng, scenarios)
        features = compute_features(observations._replace(floor_known=floor_known))
        features = set_augmentation_flags(features, torch.from_numpy(is_reversed), torch.from_numpy(is_exaggerated))

        # The head offset is constant on the head's axes. Averaging it there keeps its jitter out of the losses.
        R_head = observed_truth.rotations[:, :, sk.HEAD]
        head_error = observations.head_position - observed_truth.joints[:, :, sk.HEAD]
        head_offset = (head_error[:, :, None] @ R_head).mean(1, keepdim=True)
        mount_error = R_head.mT @ observations.head_rotation
        return TrainingBatch(
            features=features,
            truth=observed_truth,
            head_error=(head_offset @ R_head.mT)[:, :, 0],
            context_targets=_compute_context_targets(truth, observed_truth, mount_error, head_offset[:, 0, 0]),
            floor_known=floor_known,
        )

    def _sample_motion(
        self,
        rng: np.random.Generator,
        scenarios: list[Scenario],
        is_reversed: np.ndarray,
        is_exaggerated: np.ndarray,
        skeleton_scale: np.ndarray,
    ) -> GroundTruthBatch:
        sequence_count = len(scenarios)
        mix_arms = rng.random(sequence_count) < MIXED_ARMS_PROBABILITY * self.variety * np.where(is_exaggerated, 2.5, 1)
        time_warp_scale = np.where(is_exaggerated, 2, 1)
        sequences = [
            self._crop_sampler.sample_frame_indices(
                rng,
                clip_mask=scenario.select_clips(self._crop_sampler.classes),
                mix_arms=mix_arms[index],
                is_reversed=is_reversed[index],
                time_warp_scale=time_warp_scale[index],
            )
            for index, scenario in enumerate(scenarios)
        ]
        body_indices, arm_indices, segment = map(np.stack, zip(*sequences, strict=True))

        betas = sample_betas(rng, sequence_count, TRAINING_HEIGHT_RANGE_M)
        bone_scales = sample_bone_scales(rng, BONE_LENGTH_STD * skeleton_scale)
        bone_scales[:, sk.ELBOWS + sk.WRISTS] **= skeleton_scale.clip(1, 1.6)[:, None]  # arm lengths vary the most
        truth = sample_ground_truth(self.corpus, body_indices, rng.random(sequence_count) < 0.5, betas, bone_scales)
        truth = truth._replace(segment=torch.from_numpy(segment).long())
        arm_source_poses = interpolate_poses(self.corpus, arm_indices[mix_arms])
        truth = mix_body_parts(truth, arm_source_poses, np.flatnonzero(mix_arms), rng)

        motion_scale = np.where(
            rng.random(sequence_count) < STYLE_PROBABILITY, self.variety * rng.uniform(0.3, 1.4, sequence_count), 0
        )
        motion_scale[is_exaggerated] += 1.3
        truth = augment_motion(truth, rng, motion_scale, min(self.variety, 1) * 0.6 * skeleton_scale**2)

        masked_augmentations: list[tuple[Augmentation, Sequence[bool] | np.ndarray]] = [
            (straighten_knees, self._sample_mask(rng, sequence_count, STRAIGHT_KNEE_PROBABILITY)),
            (lock_wrists, self._sample_mask(rng, sequence_count, LOCKED_WRIST_PROBABILITY)),
            (apply_lying_pose, [scenario is Scenario.LYING for scenario in scenarios]),
            (apply_seated_pose, [scenario.is_seated for scenario in scenarios]),
            (apply_slope, [scenario is Scenario.SLOPE for scenario in scenarios]),
        ]
        for augmentation, mask in masked_augmentations:
            _augment_in_place(truth, augmentation, torch.as_tensor(mask), rng)
        return truth

    def _sample_floor_mask(self, rng: np.random.Generator, scenarios: list[Scenario]) -> Tensor:
        """Return the frames (B, T) in which the network is given the head's height above the floor."""
        floor_known = torch.ones(len(scenarios), self._crop_sampler.frame_count, dtype=torch.bool)
        floor_unknown_mask = self._sample_mask(rng, len(scenarios), UNKNOWN_FLOOR_PROBABILITY)
        for mask, scenario, is_floor_unknown in zip(floor_known, scenarios, floor_unknown_mask, strict=True):
            if not scenario.has_flat_floor:
                mask[:] = False
            elif is_floor_unknown and rng.random() < FLOOR_SWITCH_PROBABILITY:
                start, stop = np.sort(rng.integers(-len(mask) // 2, len(mask), 2)).clip(0)
                mask[start:] = False
                mask[stop + len(mask) // 3 :] = True
            elif is_floor_unknown:
                mask[:] = False
        return floor_known


def _augment_in_place(
    truth: GroundTruthBatch, augmentation: Augmentation, mask: Tensor, rng: np.random.Generator
) -> None:
    if not mask.any():
        return
    augmented = augmentation(GroundTruthBatch._make(values[mask] for values in truth), rng)
    for values, augmented_values in zip(truth, augmented, strict=True):
        values[mask] = augmented_values


def _compute_context_targets(
    truth: GroundTruthBatch, observed_truth: GroundTruthBatch, mount_error: Tensor, head_offset: Tensor
) -> Tensor:
    """Return (B, N): the mount and floor errors, the mean wrist bend, and the skeleton's proportions."""
    wrist_bend = truth.rotations[:, :, sk.WRISTS].mT @ observed_truth.rotations[:, :, sk.WRISTS]
    rotations = torch.cat([mount_error[:, :, None], wrist_bend / 2], 2).mean(1)
    skew = rotations - rotations.mT
    angles = torch.stack([skew[..., 2, 1], skew[..., 0, 2], skew[..., 1, 0]], -1).flatten(1)

    floor_error = (observed_truth.joints - truth.joints)[:, 0, :1, 2]
    bone_change = truth.offsets - truth.offsets.new_tensor(load_open_body().compute_offsets(np.zeros(BETA_COUNT)))
    joint_change = bone_change.new_tensor(sk.ANCESTOR_MATRIX - sk.ANCESTOR_MATRIX[sk.HEAD]) @ bone_change
    lengths = [
        head_offset,
        floor_error,
        joint_change[:, sk.HIPS[0]],
        joint_change[:, sk.ANKLES[0], 2:] / 4,
        joint_change[:, sk.SHOULDERS[0]],
        bone_change[:, [sk.ELBOWS[0], sk.WRISTS[0]], 1],
    ]
    return torch.cat([angles / _CONTEXT_TARGET_ANGLE_UNIT, torch.cat(lengths, 1) / _CONTEXT_TARGET_LENGTH_UNIT_M], 1)
