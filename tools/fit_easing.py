"""Train the live target filter on the shipped network's output for the training split.

python tools/fit_easing.py corpus.npz && make artifacts
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import save
from torch import Tensor
from tqdm import trange

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.kinematics import compute_joints_from_head
from omniegocap_ros.evaluation.metrics import JERK_SCALE_KM_PER_S3, REENTRY_WINDOW_FRAMES, find_reentry_mask
from omniegocap_ros.mocap.corpus import Corpus, read_corpus
from omniegocap_ros.model.features import Observations, compute_features
from omniegocap_ros.model.network import MotionDenoiser
from omniegocap_ros.model.sampler import compute_world_rotations, predict_initial_pose
from omniegocap_ros.model.streaming_state import StreamingState
from omniegocap_ros.model.weights import load_weights
from omniegocap_ros.reconstruction.live.frame_delta import FrameDelta, compute_frame_delta
from omniegocap_ros.reconstruction.live.postprocessing import compute_guided_targets
from omniegocap_ros.reconstruction.live.target_filter import FILTER_WEIGHTS_PATH, TargetFilter
from omniegocap_ros.simulation.ground_truth import sample_betas, sample_ground_truth
from omniegocap_ros.simulation.sensors import SensorModel, sample_camera, simulate_observations
from omniegocap_ros.training.losses import compute_soft_norm
from omniegocap_ros.training.sensor_distribution import sample_sensor_model

SEED = 0

# The dataset.
SEQUENCE_FRAMES = 160
SHARD_COUNT = 50
SEQUENCES_PER_SHARD = 64
MIRROR_PROBABILITY = 0.5
RANDOM_SENSOR_PROBABILITY = 0.5  # otherwise the sensor model is an accurate headset
# Mocap has neither slow motion nor discontinuities, but real input has both.
SLOW_SEQUENCE_PROBABILITY = 0.15
SLOW_SPEED_RANGE = (-0.3, 0.4)  # relative to real time; negative values give a stationary sequence
JUMP_SEQUENCE_PROBABILITY = 0.15
JUMP_FRAME_PROBABILITY = 0.01  # per cue, within such a sequence
JUMP_LOG_SIZE_MEAN = -3  # of the logarithm of the size in metres
JUMP_LOG_SIZE_STD = 1

# The optimisation.
STEP_COUNT = 4000
BATCH_SIZE = 128
CROP_FRAMES = 48
MAX_LEARNING_RATE = 0.005
WARMUP_FRACTION = 0.05
ADAM_BETAS = (0.9, 0.97)
MAX_GRADIENT_NORM = 2.0
INITIAL_GAINS = (0.3, 0, 0, 0.4, 0, 0)  # a stable filter with weak smoothing
INITIAL_WEIGHT_SCALE = 0.05
NORM_SOFTENING_M = 1e-6
# Position errors are in mm, velocity errors in cm/s, and jerks in km/s³.
LOSS_WEIGHTS = {"seen": 1.0, "error": 0.3, "velocity": 0.15, "jerk": 3.0, "re-entry": 8.0}
MM_PER_M = 1000
CM_PER_M = 100

StreamingStage = Callable[[StreamingState, Tensor, Observations, FrameDelta], Tensor]


class FilterTrainingData(NamedTuple):
    """Sequences (B, T, ...). Positions are in metres relative to the head."""

    observations: Observations
    targets: Tensor  # (4, 3) the filter's input
    true_positions: Tensor  # (4, 3)

    @classmethod
    def concatenate(cls, shards: list["FilterTrainingData"]) -> "FilterTrainingData":
        """Join `shards` along the batch axis."""
        observation_fields = zip(*(shard.observations for shard in shards), strict=True)
        return cls(
            observations=Observations._make(torch.cat(values) for values in observation_fields),
            targets=torch.cat([shard.targets for shard in shards]),
            true_positions=torch.cat([shard.true_positions for shard in shards]),
        )

    def select_crops(self, sequence_indices: Tensor, frame_slice: slice) -> "FilterTrainingData":
        """Index the batch and time axes."""
        return FilterTrainingData(
            observations=Observations._make(values[sequence_indices, frame_slice] for values in self.observations),
            targets=self.targets[sequence_indices, frame_slice],
            true_positions=self.true_positions[sequence_indices, frame_slice],
        )


def run_streaming_stage(stage: StreamingStage, values: Tensor, observations: Observations) -> Tensor:
    """Run `stage` on each frame of `values` (B, T, ...), starting a new segment at the first frame."""
    outputs = []
    slots: dict[str, Tensor] = {}
    first_frame = observations.select_frames(slice(0, 1))
    previous = first_frame._replace(segment=first_frame.segment - 1)
    for frame_index, frame_values in enumerate(values.split(1, 1)):
        current = observations.select_frames(slice(frame_index, frame_index + 1))
        state = StreamingState(slots)
        outputs.append(stage(state, frame_values, current, compute_frame_delta(current, previous)))
        slots = state.next_slots
        previous = current
    return torch.cat(outputs, 1)


def sample_frame_indices(corpus: Corpus, rng: np.random.Generator) -> np.ndarray:
    """Return fractional frame indices into `corpus`, (SEQUENCES_PER_SHARD, SEQUENCE_FRAMES)."""
    max_starts = (corpus.lengths - SEQUENCE_FRAMES).clip(0)
    clip_indices = rng.choice(len(max_starts), SEQUENCES_PER_SHARD, p=max_starts / max_starts.sum())
    is_slow = rng.random(SEQUENCES_PER_SHARD) < SLOW_SEQUENCE_PROBABILITY
    speeds = np.where(is_slow, rng.uniform(*SLOW_SPEED_RANGE, SEQUENCES_PER_SHARD).clip(0), 1)
    starts = corpus.starts[clip_indices] + rng.uniform(0, max_starts[clip_indices])
    return starts[:, None] + np.outer(speeds, range(SEQUENCE_FRAMES))


def sample_jump_offsets(rng: np.random.Generator) -> np.ndarray:
    """Return piecewise constant position offsets in metres, (SEQUENCES_PER_SHARD, SEQUENCE_FRAMES, 4, 3)."""
    shape = (SEQUENCES_PER_SHARD, SEQUENCE_FRAMES, sk.CUE_COUNT)
    has_jumps = rng.random((SEQUENCES_PER_SHARD, 1, 1)) < JUMP_SEQUENCE_PROBABILITY
    is_jump = has_jumps & (rng.random(shape) < JUMP_FRAME_PROBABILITY)
    sizes = np.where(is_jump, rng.lognormal(JUMP_LOG_SIZE_MEAN, JUMP_LOG_SIZE_STD, shape), 0)
    return (sizes[..., None] * rng.standard_normal((*shape, 3))).cumsum(1)


def predict_joints(network: MotionDenoiser, observations: Observations) -> Tensor:
    """Return the causal, single-step prediction of the joints, (B, T, 22, 3) relative to the head."""
    features = compute_features(observations)
    backend = network.make_batch_backend(observations.segment, causal=True)
    context = network.encode_context(features, torch.zeros(len(observations.segment)), backend)
    encoding = network.encode_frames(context, backend)
    pose = predict_initial_pose(network, encoding, backend)
    rotations = compute_world_rotations(pose, observations, features.R_world_canonical)
    return compute_joints_from_head(rotations, encoding.offsets)


@torch.no_grad()
def generate_shard(corpus: Corpus, network: MotionDenoiser, rng: np.random.Generator) -> FilterTrainingData:
    """Simulate SEQUENCES_PER_SHARD sequences, and compute the guided targets that the filter receives for them."""
    frame_indices = sample_frame_indices(corpus, rng)
    is_mirrored = rng.random(SEQUENCES_PER_SHARD) < MIRROR_PROBABILITY
    betas = sample_betas(rng, SEQUENCES_PER_SHARD)
    bone_scales = np.ones((SEQUENCES_PER_SHARD, sk.JOINT_COUNT))
    ground_truth = sample_ground_truth(corpus, frame_indices, is_mirrored, betas, bone_scales)
    sensor_models = [
        sample_sensor_model(rng) if rng.random() < RANDOM_SENSOR_PROBABILITY else SensorModel(sample_camera(rng))
        for _ in range(SEQUENCES_PER_SHARD)
    ]
    observations, ground_truth = simulate_observations(ground_truth, sensor_models, rng)
    targets = run_streaming_stage(compute_guided_targets, predict_joints(network, observations), observations)
    true_positions = ground_truth.joints[:, :, sk.CUE_JOINTS] - observations.head_position[:, :, None]
    jump_offsets = targets.new_tensor(sample_jump_offsets(rng))
    return FilterTrainingData(
        observations=observations, targets=targets + jump_offsets, true_positions=true_positions + jump_offsets
    )


def compute_losses(target_filter: TargetFilter, data: FilterTrainingData) -> dict[str, Tensor]:
    """Return the unweighted loss for each key of LOSS_WEIGHTS."""
    compute_norm = partial(compute_soft_norm, softness=NORM_SOFTENING_M)
    seen = data.observations.seen
    filtered = run_streaming_stage(target_filter, data.targets, data.observations)
    residuals = filtered - data.true_positions
    errors = MM_PER_M * compute_norm(residuals)
    world_positions = filtered + data.observations.head_position[:, :, None]
    jerk = compute_norm(world_positions.diff(n=3, dim=1)) * JERK_SCALE_KM_PER_S3
    peak_jerk = jerk.unfold(1, REENTRY_WINDOW_FRAMES, 1).amax(-1)
    is_reentry = find_reentry_mask(seen.transpose(0, 1)).transpose(0, 1)
    return {
        "seen": errors[seen].mean(),
        "error": errors.mean(),
        "velocity": CM_PER_M * sk.FPS * compute_norm(residuals.diff(dim=1)).mean(),
        "jerk": jerk.mean(),
        "re-entry": peak_jerk[is_reentry[:, : peak_jerk.shape[1]]].mean(),
    }


def train_filter(data: FilterTrainingData, rng: np.random.Generator) -> TargetFilter:
    """Return a new filter, trained on random crops of `data`."""
    target_filter = TargetFilter()
    with torch.no_grad():
        output_layer = target_filter.mix[-1]
        output_layer.weight *= INITIAL_WEIGHT_SCALE
        output_layer.bias[:] = torch.tensor(INITIAL_GAINS)
    optimizer = torch.optim.Adam(target_filter.parameters(), betas=ADAM_BETAS)
    scheduler = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, MAX_LEARNING_RATE, STEP_COUNT, pct_start=WARMUP_FRACTION, cycle_momentum=False
    )
    for _ in trange(STEP_COUNT):
        start = rng.integers(SEQUENCE_FRAMES - CROP_FRAMES)
        batch = data.select_crops(torch.randint(len(data.targets), (BATCH_SIZE,)), slice(start, start + CROP_FRAMES))
        losses = compute_losses(target_filter, batch)
        optimizer.zero_grad()
        torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in losses.items()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(target_filter.parameters(), MAX_GRADIENT_NORM)
        optimizer.step()
        scheduler.step()
    return target_filter.requires_grad_(False)


def main(corpus_path: Path) -> None:
    torch.manual_seed(SEED)
    rng = np.random.default_rng(SEED)
    network = load_weights().build_network()
    corpus = read_corpus(corpus_path, "train")
    data = FilterTrainingData.concatenate([generate_shard(corpus, network, rng) for _ in trange(SHARD_COUNT)])
    target_filter = train_filter(data, rng)
    FILTER_WEIGHTS_PATH.write_bytes(save(target_filter.state_dict()))
    print({name: round(loss.item(), 3) for name, loss in compute_losses(target_filter, data).items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
