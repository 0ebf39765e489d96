"""Train the model that estimates the offset from a controller to the wrist, on training splits with simulated faults.

python tools/fit_hand_model.py corpus.npz [other_corpus.npz ...]
"""

import argparse
from collections import deque
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import save_file
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import trange

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.calibration.mount import hand_model
from omniegocap_ros.calibration.mount.hand_features import (
    CENTER_INDEX,
    HAND_MIRROR_SIGNS,
    WINDOW_OFFSETS,
    compute_hand_features,
)
from omniegocap_ros.geometry.rotations import from_6d, from_rotvec, to_6d
from omniegocap_ros.mocap.corpus import read_corpus
from omniegocap_ros.simulation.ground_truth import ADULT_HEIGHT_RANGE_M, compute_joints_from_hips

SEED = 0
HIDDEN_SIZE = 64
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.02
SHARD_SESSION_COUNT = 512
BATCH_SESSION_COUNT = 96
STEPS_PER_SHARD = 24
REPLAY_SHARD_COUNT = 40
SAMPLE_COUNT = 36  # in each session
MAX_CLIP_COUNT = 3  # in each session
MIN_DURATION_S = 0.5
MIN_CLIP_FRAMES = 2 * sk.FPS
SMOOTHING_SIGMA_FRAMES = 1.0  # removes marker noise, whose pivot is exactly the joint

# Standard deviations of the faults. Half of the sessions have a right setup.
RIGHT_OFFSET_STD_M = 0.012
WRONG_OFFSET_STD_RANGE_M = (0.04, 0.12)
# Half of the faults are a pose at the controller's tip, such as OpenXR's aim pose or OpenVR's raw pose.
TIP_DISTANCE_RANGE_M = (0.04, 0.18)
TIP_TO_PALM_DIRECTION = np.array([-0.3, 0.95, 0.0], np.float32)  # along the handle, on the left hand's axes
TIP_OFFSET_STD_M = 0.03

# Procedural exercises add arm poses and stiff wrists, which are common with controllers and rare in motion capture.
EXERCISE_COUNT = 1200
EXERCISE_FRAMES = 6 * sk.FPS
# The left arm's azimuth, depression and twist; elbow flexion; pronation; wrist flexion and deviation.
ARM_ANGLE_RANGES_RAD = np.array([(-0.5, 1.7), (-1.2, 1.55), (-1, 0.8), (-2.2, 0), (-2.6, 0), (-0.6, 0.6), (-0.4, 0.4)])
HEAD_ANGLE_RANGES_RAD = np.array([(-0.6, 0.6), (-0.15, 0.45)])  # yaw and pitch

_JOINTS = [sk.HEAD, *sk.SHOULDERS, *sk.WRISTS]
_ROTATED_JOINTS = [sk.HEAD, *sk.ELBOWS, *sk.WRISTS]
_MIRRORED_ORDER = [0, 2, 1, 4, 3]
_MIRROR_SIGNS = np.array([1, -1, 1], np.float32)
_CHUNK_FRAMES = 16384


class MotionTable(NamedTuple):
    """The frames of a corpus split on the mean body, and the clips that are long enough."""

    positions: np.ndarray  # (F, 5, 3) of _JOINTS
    rotations: np.ndarray  # (F, 5, 3, 3) of _ROTATED_JOINTS
    starts: np.ndarray
    lengths: np.ndarray


class Sessions(NamedTuple):
    """B simulated sessions, each with S samples of a hand."""

    features: Tensor  # (B, S, F)
    is_valid: Tensor  # (B, S)
    log_duration: Tensor  # (B, 1)
    is_wrong: Tensor  # (B,)
    offsets: Tensor  # (B, 3) from the left controller to the wrist


def load_motion_table(path: Path, split: str) -> MotionTable:
    """Run forward kinematics on one split of the corpus at `path`."""
    corpus = read_corpus(path, split)
    offsets = torch.tensor(load_open_body().compute_offsets(np.zeros(BETA_COUNT))).float()
    positions = []
    for poses, hips in zip(corpus.poses.split(_CHUNK_FRAMES), corpus.hips.split(_CHUNK_FRAMES), strict=True):
        positions.append(compute_joints_from_hips(from_6d(poses)[None], offsets[None], hips[None])[0, :, _JOINTS])
    smoothed_poses = gaussian_filter1d(corpus.poses[:, _ROTATED_JOINTS].numpy(), SMOOTHING_SIGMA_FRAMES, axis=0)
    is_long = corpus.lengths >= MIN_CLIP_FRAMES
    return MotionTable(
        positions=gaussian_filter1d(torch.cat(positions).numpy(), SMOOTHING_SIGMA_FRAMES, axis=0),
        rotations=from_6d(torch.from_numpy(smoothed_poses)).numpy(),
        starts=corpus.starts[is_long],
        lengths=corpus.lengths[is_long],
    )


def make_exercise_table(rng: np.random.Generator) -> MotionTable:
    """Return clips of a standing wearer, in which each joint angle is constant or oscillates."""
    frame_count = EXERCISE_COUNT * EXERCISE_FRAMES
    times = np.arange(EXERCISE_FRAMES)[:, None] / sk.FPS

    def sample_angles(ranges: np.ndarray) -> np.ndarray:
        shape = (EXERCISE_COUNT, 1, len(ranges))
        first, second = rng.uniform(*ranges.T, (2, *shape))
        activity = np.where(rng.random(shape) < 0.45, 1.0, 0.03)
        phases = rng.uniform(0.8, 6, shape) * times + rng.uniform(0, 2 * np.pi, shape)
        return (first + (second - first) * activity * (1 + np.sin(phases)) / 2).reshape(frame_count, -1)

    rest_joints = load_open_body().compute_rest_joints(np.zeros(BETA_COUNT))
    rest_joints[:, 2] -= load_open_body().sole_basis[0]
    left_arm = rest_joints[[sk.SHOULDERS[0], sk.ELBOWS[0], sk.WRISTS[0]]]
    upper_length, forearm_length = np.linalg.norm(np.diff(left_arm, axis=0), axis=1)
    positions = np.tile(rest_joints[_JOINTS], (frame_count, 1, 1))
    rotations = np.empty((frame_count, len(_ROTATED_JOINTS), 3, 3))
    rotations[:, 0] = Rotation.from_euler("ZY", sample_angles(HEAD_ANGLE_RANGES_RAD)).as_matrix()
    for side, signs in enumerate(HAND_MIRROR_SIGNS):
        angles = sample_angles(ARM_ANGLE_RANGES_RAD)
        angles[:, 3] *= np.repeat(rng.random(EXERCISE_COUNT) < 0.7, EXERCISE_FRAMES)  # straight arms
        upper_arm = Rotation.from_euler("ZYX", angles[:, :3])
        forearm = upper_arm * Rotation.from_euler("YX", angles[:, 3:5])
        hand = forearm * Rotation.from_euler("YZ", angles[:, 5:])
        upper_bone = upper_arm.apply([upper_length, 0, 0])
        shoulder = left_arm[0] + 0.15 * (upper_bone - [0, upper_length / 2, 0]) * [1, 0, 1]  # it follows the arm
        positions[:, 1 + side] = shoulder * signs
        positions[:, 3 + side] = (shoulder + upper_bone + forearm.apply([forearm_length, 0, 0])) * signs
        for index, segment in ((1, forearm), (3, hand)):
            rotations[:, index + side] = (signs[:, None] * segment.as_matrix() * signs) @ sk.R_JOINT_CUE[side].T
    return MotionTable(
        positions=positions.astype(np.float32),
        rotations=rotations.astype(np.float32),
        starts=np.arange(EXERCISE_COUNT) * EXERCISE_FRAMES,
        lengths=np.full(EXERCISE_COUNT, EXERCISE_FRAMES),
    )


class SessionSimulator:
    """Samples sessions. Arrays have the axes (session, sample, ...); the literals are ranges of real variation."""

    def __init__(self, table: MotionTable, rng: np.random.Generator) -> None:
        self._table = table
        self._rng = rng

    def simulate_sessions(self) -> Sessions:
        """Return sessions in which the right controller's offset mirrors the left one's."""
        positions, rotations, durations_s = self._sample_motion()
        shoulders, wrists = positions[:, :, 1:3], positions[:, :, 3:]
        wrists = shoulders + (wrists - shoulders) * (1 + 0.04 * self._sample_normal(1, 1, 1, 1))
        wrists = wrists + 0.004 * self._sample_drift(2, 3).swapaxes(2, 3)

        # The hand's rotation relative to the forearm is attenuated, and a bend and a grip rotation are added.
        forearms, hands = rotations[:, :, 1:3], rotations[:, :, 3:]
        hands = _orthonormalize_matrices(forearms + (hands - forearms) * self._sample_uniform(0.3, 1.1, 1, 1, 1, 1, 1))
        bend = self._sample_drift(2, 3).swapaxes(2, 3) * self._sample_uniform(0, 0.5, 1, 1, 1, 1) ** 2
        bend = bend + self._sample_normal(SAMPLE_COUNT, 2, 1, 3) * self._sample_uniform(0, 0.25, 1, 1, 1, 1)
        signs = HAND_MIRROR_SIGNS[:, None]
        grip = self._sample_normal(1, 1, 1, 3) * self._sample_uniform(0.1, 0.5, 1, 1, 1, 1) * signs * signs[..., 1:2]
        hands = hands @ sk.R_JOINT_CUE[:2, None].astype(np.float32) @ _to_matrices(bend) @ _to_matrices(grip)

        is_wrong = self._sample_uniform(0, 1) < 0.5
        offsets = self._sample_offsets(is_wrong)
        side_offsets = offsets[:, None, None, None] * signs + 0.006 * self._sample_normal(1, 2, 1, 3)
        wrists, hands = self._add_tracker_noise(wrists - _rotate_vectors(hands, side_offsets), hands)

        gaze = self._sample_normal(1, 3) * [0.05, 0.17, 0.07] + self._sample_normal(SAMPLE_COUNT, 3) * [0, 0.1, 0.15]
        head_rotation = rotations[:, :, 0, CENTER_INDEX] @ _to_matrices(gaze)
        head_position = positions[:, :, 0, CENTER_INDEX]
        head_position = head_position + _rotate_vectors(head_rotation, 0.022 * self._sample_normal(1, 3))
        head_height = head_position[..., 2] + 0.05 * self._sample_normal(1)
        head_height = np.where(self._sample_uniform(0, 1, 1) < 0.7, head_height, np.inf)
        is_valid = self._sample_uniform(0, 1, SAMPLE_COUNT, 2) < self._sample_uniform(0.4, 2, 1, 2)
        features = compute_hand_features(head_position, head_rotation, head_height, wrists, hands, is_valid)
        features = features.reshape(SHARD_SESSION_COUNT, 2 * SAMPLE_COUNT, -1)
        is_valid = is_valid.reshape(features.shape[:2])
        log_duration = np.log(durations_s * is_valid.mean(1))[:, None]
        arrays = (features, is_valid, log_duration, is_wrong, offsets)
        return Sessions._make(torch.from_numpy(array).float() for array in arrays)

    def _sample_motion(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return positions (B, S, J, 5, 3) and rotations (B, S, J, 5, 3, 3) of random wearers, and durations (B,)."""
        table, rng = self._table, self._rng
        shape = (SHARD_SESSION_COUNT, MAX_CLIP_COUNT)
        durations_s = np.exp(self._sample_uniform(np.log(MIN_DURATION_S), np.log(hand_model.MAX_EVIDENCE_S), 1))
        clip_counts = np.where(durations_s > 10, rng.integers(1, MAX_CLIP_COUNT + 1, durations_s.shape), 1)
        clips = rng.choice(len(table.starts), shape, p=table.lengths / table.lengths.sum())
        margin = WINDOW_OFFSETS[-1] + 3
        usable_lengths = table.lengths[clips] - 2 * margin
        spans = np.minimum(usable_lengths, durations_s * sk.FPS / clip_counts)
        starts = table.starts[clips] + margin + rng.random(shape) * (usable_lengths - spans)
        slots = np.arange(SAMPLE_COUNT) % clip_counts
        fractions = (np.arange(SAMPLE_COUNT) + rng.random(slots.shape)) / SAMPLE_COUNT
        centers = np.take_along_axis(starts, slots, 1) + fractions * np.take_along_axis(spans, slots, 1)
        # A slower playback includes wearers who hardly move.
        speeds = self._sample_uniform(0, 3, 1, 1).clip(max=1)
        frames = centers.astype(int)[..., None, None] + np.rint(speeds[..., None] * WINDOW_OFFSETS).astype(int)
        is_mirrored = self._sample_uniform(0, 1, 1, 1, 1) < 0.5
        joint_indices = np.where(is_mirrored, np.c_[_MIRRORED_ORDER], np.c_[: len(_JOINTS)])
        signs = np.where(is_mirrored[..., None], _MIRROR_SIGNS, np.float32(1))
        mean_height = float(load_open_body().compute_height(np.zeros(BETA_COUNT)))
        scales = self._sample_uniform(*ADULT_HEIGHT_RANGE_M, 1, 1, 1, 1) / mean_height
        positions = table.positions[frames, joint_indices] * (signs * scales)
        rotations = table.rotations[frames, joint_indices] * (signs[..., None] * signs[..., None, :])
        return positions, rotations, durations_s[:, 0]

    def _sample_offsets(self, is_wrong: np.ndarray) -> np.ndarray:
        deviations = np.where(is_wrong[:, None], self._sample_uniform(*WRONG_OFFSET_STD_RANGE_M, 1), RIGHT_OFFSET_STD_M)
        tip_offsets = self._sample_uniform(*TIP_DISTANCE_RANGE_M, 1) * TIP_TO_PALM_DIRECTION
        tip_offsets += TIP_OFFSET_STD_M * self._sample_normal(3)
        is_at_tip = is_wrong & (self._sample_uniform(0, 1) < 0.5)
        return np.where(is_at_tip[:, None], tip_offsets, deviations * self._sample_normal(3))

    def _sample_drift(self, *shape: int) -> np.ndarray:
        """Return smooth noise (B, S, 5, *shape) over each window: a velocity plus an acceleration."""
        times = np.linspace(-1, 1, len(WINDOW_OFFSETS), dtype=np.float32).reshape(-1, *[1] * len(shape))
        velocity, acceleration = (self._sample_normal(SAMPLE_COUNT, 1, *shape) for _ in range(2))
        return velocity * times + 0.5 * acceleration * times**2

    def _add_tracker_noise(self, positions: np.ndarray, rotations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        level = self._sample_uniform(0, 1, *[1] * (positions.ndim - 1)) ** 2
        positions = positions + 0.002 * level * self._sample_normal(*positions.shape[1:])
        return positions, rotations @ _to_matrices(0.008 * level * self._sample_normal(*positions.shape[1:]))

    def _sample_normal(self, *shape: int) -> np.ndarray:
        return self._rng.standard_normal((SHARD_SESSION_COUNT, *shape), np.float32)

    def _sample_uniform(self, low: float, high: float, *shape: int) -> np.ndarray:
        return self._rng.uniform(low, high, (SHARD_SESSION_COUNT, *shape)).astype(np.float32)


def _to_matrices(rotvecs: np.ndarray) -> np.ndarray:
    return from_rotvec(torch.tensor(rotvecs).float()).numpy()


def _orthonormalize_matrices(matrices: np.ndarray) -> np.ndarray:
    return from_6d(to_6d(torch.from_numpy(matrices))).numpy()


def _rotate_vectors(rotations: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    return np.einsum("...ij,...j->...i", rotations, vectors.astype(np.float32))


def initialize_parameters(feature_count: int) -> hand_model.Parameters:
    """Return random parameters."""
    sizes = {
        "encoder": (feature_count, HIDDEN_SIZE, HIDDEN_SIZE, hand_model.ENCODER_OUTPUT_COUNT),
        "decoder": (hand_model.DECODER_INPUT_COUNT, HIDDEN_SIZE, HIDDEN_SIZE, hand_model.DECODER_OUTPUT_COUNT),
    }
    parameters = {}
    for name, layer_sizes in sizes.items():
        for index, (input_size, output_size) in enumerate(pairwise(layer_sizes)):
            parameters[f"{name}{index}.weight"] = torch.randn(input_size, output_size) / input_size**0.5
            parameters[f"{name}{index}.bias"] = torch.zeros(output_size)
    parameters["decoder2.weight"] *= 0.1
    return {name: values.requires_grad_() for name, values in parameters.items()}


def compute_loss(parameters: hand_model.Parameters, sessions: Sessions) -> Tensor:
    """Return the mean negative log posterior of the true hypotheses and offsets."""
    sample_weights = (sessions.is_valid / sessions.is_valid.sum(1, keepdim=True))[:, None]
    means = (sample_weights @ hand_model.encode_samples(parameters, sessions.features, torch))[:, 0]
    posterior = hand_model.decode_statistics(parameters, means, sessions.log_duration, torch)
    residuals = (posterior.mean - sessions.offsets) / posterior.deviation
    normal_losses = (residuals.square() / 2 + (posterior.deviation / hand_model.OUTPUT_SCALE_M).log()).sum(-1)
    hypothesis_loss = binary_cross_entropy_with_logits(posterior.log_likelihood_ratio, sessions.is_wrong)
    return hypothesis_loss + (normal_losses * sessions.is_wrong).mean()


def train_parameters(corpus_paths: list[Path], shard_count: int) -> hand_model.Parameters:
    """Train on `shard_count` simulated shards, which stay in a replay buffer. The first corpus also validates."""
    rng = np.random.default_rng(SEED)
    validation_sessions = SessionSimulator(load_motion_table(corpus_paths[0], "validation"), rng).simulate_sessions()
    tables = [load_motion_table(path, "train") for path in corpus_paths] + [make_exercise_table(rng)]
    table_weights = np.sqrt([table.lengths.sum() for table in tables])  # a small corpus adds diversity
    parameters = initialize_parameters(validation_sessions.features.shape[-1])
    optimizer = torch.optim.AdamW(parameters.values(), weight_decay=WEIGHT_DECAY, fused=True)
    step_count = shard_count * STEPS_PER_SHARD
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, step_count, pct_start=0.1)
    shards: deque[Sessions] = deque(maxlen=REPLAY_SHARD_COUNT)
    for _ in (progress := trange(shard_count, mininterval=10)):
        table = tables[rng.choice(len(tables), p=table_weights / table_weights.sum())]
        shards.append(SessionSimulator(table, rng).simulate_sessions())
        for shard_index in rng.integers(len(shards), size=STEPS_PER_SHARD):
            indices = torch.from_numpy(rng.choice(SHARD_SESSION_COUNT, BATCH_SESSION_COUNT, replace=False))
            batch = Sessions._make(values[indices] for values in shards[shard_index])
            optimizer.zero_grad()
            compute_loss(parameters, batch).backward()
            torch.nn.utils.clip_grad_norm_(parameters.values(), 1.0)
            optimizer.step()
            schedule.step()
        with torch.no_grad():
            progress.set_postfix(validation=float(compute_loss(parameters, validation_sessions)), refresh=False)
    return {name: values.detach() for name, values in parameters.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+", help="files from `omniegocap prepare`")
    parser.add_argument("--shards", type=int, default=200, help="the number of simulated shards")
    parser.add_argument("-o", "--output", type=Path, default=hand_model.MODEL_PATH)
    args = parser.parse_args()
    torch.manual_seed(SEED)
    save_file(train_parameters(args.corpora, args.shards), args.output)


if __name__ == "__main__":
    main()
