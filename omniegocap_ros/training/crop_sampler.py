"""Selects the corpus frames of a training sequence: crops of several clips, with a segment break between them.

The body and the sensor are constant in a sequence, so the network can estimate the mount error from several actions.
"""

from typing import NamedTuple

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.mocap.corpus import Corpus
from omniegocap_ros.training.clip_classes import classify_clips, compute_chest_up_cosine, compute_hip_speed

SHORT_CROP_PROBABILITY = 0.4
SHORT_CROP_FRAME_RANGE = (45, 260)
PAUSE_PROBABILITY = 0.16
PAUSE_FRAME_RANGE = (sk.FPS, 16 * sk.FPS)
MAX_PAUSE_HIP_SPEED_M_PER_S = 0.12
CLIP_LENGTH_EXPONENT = 0.85  # long clips are repetitive, so the sampling weight is sublinear in the length
LOW_POSE_WEIGHT = 8.0  # the extra weight of a frame near the floor, which is rare in the mocap
SEAT_TRANSITION_WEIGHT = 8.0  # the extra weight of a clip that is seated in half of its frames
_PAUSE_RAMP_FRAMES = 6
_EXCLUDED_CLIP_WEIGHT = 1e-9  # if a mask excludes every clip, all of them are used


class SequenceIndices(NamedTuple):
    """Each field is (T,): fractional corpus frame indices for the body and for the arms, and segment indices."""

    body_indices: np.ndarray
    arm_indices: np.ndarray
    segment: np.ndarray


class CropSampler:
    """Samples sequences of `frame_count` frames from `corpus`. `variety` scales the weight of rare poses."""

    def __init__(self, corpus: Corpus, frame_count: int, variety: float) -> None:
        self.corpus = corpus
        self.frame_count = frame_count
        self.classes = classify_clips(corpus)

        hip_speed = compute_hip_speed(corpus)
        self._can_pause = corpus.contacts[:, 2:].numpy().all(1) & (hip_speed < MAX_PAUSE_HIP_SPEED_M_PER_S)

        typical_crop_frames = np.minimum(corpus.lengths, min(frame_count, SHORT_CROP_FRAME_RANGE[1]))
        low_pose_fraction = np.add.reduceat(_score_low_poses(corpus), corpus.starts) / corpus.lengths
        low_pose_fraction[self.classes.uneven] = 0
        self._weights = corpus.lengths**CLIP_LENGTH_EXPONENT / typical_crop_frames
        # Synthetic sitting has no sitting down or standing up, so the few recorded transitions are sampled more often.
        transition_score = 4 * self.classes.seated_fraction * (1 - self.classes.seated_fraction)
        extra_weights = np.maximum(LOW_POSE_WEIGHT * low_pose_fraction, SEAT_TRANSITION_WEIGHT * transition_score**2)
        self._weights *= 1 + min(variety, 1) * extra_weights

    def sample_frame_indices(
        self, rng: np.random.Generator, clip_mask: np.ndarray, mix_arms: bool, is_reversed: bool, time_warp_scale: float
    ) -> SequenceIndices:
        """Sample one sequence from the clips in `clip_mask`. With `mix_arms`, the arms come from other clips."""
        if mix_arms and (clip_mask & self.classes.upright).any():
            clip_mask = clip_mask & self.classes.upright
        direction = -1 if is_reversed else 1
        crops: list[SequenceIndices] = []
        remaining_frames = self.frame_count
        while remaining_frames:
            clip_index = self._sample_clip(rng, clip_mask)
            body_indices = self._sample_crop(rng, clip_index, remaining_frames, time_warp_scale)
            arm_indices = body_indices
            arm_clip_mask = self.classes.upright & (self.corpus.lengths > len(body_indices))
            if mix_arms and self.classes.upright[clip_index] and arm_clip_mask.any():
                arm_clip_index = self._sample_clip(rng, arm_clip_mask)
                start = self.corpus.starts[arm_clip_index] + rng.integers(
                    self.corpus.lengths[arm_clip_index] - len(body_indices)
                )
                arm_indices = start + np.arange(len(body_indices), dtype=float)
            segment = np.full(len(body_indices), len(crops))
            crops.append(SequenceIndices(body_indices[::direction], arm_indices[::direction], segment))
            remaining_frames -= len(body_indices)
        return SequenceIndices._make(np.concatenate(parts) for parts in zip(*crops, strict=True))

    def _sample_clip(self, rng: np.random.Generator, clip_mask: np.ndarray) -> int:
        weights = np.where(clip_mask, self._weights, _EXCLUDED_CLIP_WEIGHT * self._weights)
        return int(rng.choice(len(weights), p=weights / weights.sum()))

    def _sample_crop(
        self, rng: np.random.Generator, clip_index: int, max_frames: int, time_warp_scale: float
    ) -> np.ndarray:
        """Return at most `max_frames` frame indices within `clip_index`, at a playback speed that varies smoothly."""
        frame_count = max_frames
        if rng.random() < SHORT_CROP_PROBABILITY:
            frame_count = min(max_frames, int(rng.integers(*SHORT_CROP_FRAME_RANGE)))
        phase = rng.uniform(0.02, 0.2) * np.arange(frame_count) + rng.uniform(0, 2 * np.pi)
        log_speed = rng.uniform(-0.25, 0.2) + rng.uniform(0, 0.12) * np.sin(phase)
        speed = np.exp(time_warp_scale * log_speed)

        last_index = self.corpus.lengths[clip_index] - 1
        frame_indices = speed.cumsum() - speed[0] + rng.uniform(0, max(0, last_index - speed.sum()))
        frame_indices = self.corpus.starts[clip_index] + frame_indices[frame_indices <= last_index]
        if rng.random() < PAUSE_PROBABILITY:
            return self._insert_pause(rng, frame_indices)[:max_frames]
        return frame_indices

    def _insert_pause(self, rng: np.random.Generator, frame_indices: np.ndarray) -> np.ndarray:
        """Repeat a stationary frame, if one exists. Real recordings have much longer pauses than the mocap."""
        candidates = np.flatnonzero(self._can_pause[frame_indices.astype(int)])
        if not len(candidates):
            return frame_indices
        pause_start = rng.choice(candidates)
        pause_frames = rng.integers(*PAUSE_FRAME_RANGE)
        first_frame = pause_start + sk.FPS if rng.random() < 0.5 else 0
        output_indices = np.arange(first_frame, len(frame_indices) + pause_frames)
        ramp = (output_indices - pause_start) / _PAUSE_RAMP_FRAMES
        delay = np.logaddexp(0, ramp) - np.logaddexp(0, ramp - pause_frames / _PAUSE_RAMP_FRAMES)
        index_oscillation = rng.uniform(0, 1.5) * np.sin(output_indices * rng.uniform(0.02, 0.1))
        return np.interp(
            output_indices - _PAUSE_RAMP_FRAMES * delay + index_oscillation,
            np.arange(len(frame_indices)),
            frame_indices,
        )


def _score_low_poses(corpus: Corpus) -> np.ndarray:
    """Return a score (N,) from 0 (standing) to 1 (both the chest and the hips are near the floor)."""
    hip_height = corpus.hips[:, 2].numpy()
    chest_height = hip_height + 0.5 * compute_chest_up_cosine(corpus)
    return np.interp(chest_height, [0.55, 1.05], [1, 0]) * np.interp(hip_height, [0.57, 0.72], [1, 0])
