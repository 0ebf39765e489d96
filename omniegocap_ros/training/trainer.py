"""The training loop. It needs only torch, numpy, scipy and safetensors, and runs in one process or under torchrun."""

import hashlib
import json
import math
import os
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, distributed, nn
from torch.nn.parallel import DistributedDataParallel
from torch.optim.lr_scheduler import LambdaLR
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from omniegocap_ros.errors import InputError
from omniegocap_ros.mocap.corpus import read_corpus
from omniegocap_ros.model.config import NETWORK_SIZES
from omniegocap_ros.model.layers import TransformerBlock
from omniegocap_ros.model.network import MotionDenoiser
from omniegocap_ros.model.weights import Weights, load_weights
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value
from omniegocap_ros.training.batch_generator import BatchGenerator, TrainingBatch
from omniegocap_ros.training.checkpoint import TrainingState
from omniegocap_ros.training.config import TrainingConfig
from omniegocap_ros.training.data_loader import iterate_batches, move_batch_to_device, read_training_clips
from omniegocap_ros.training.losses import LOSS_WEIGHTS, compute_losses
from omniegocap_ros.training.muon import Muon
from omniegocap_ros.training.prediction import PURE_NOISE_PROBABILITY, BatchPredictor

WARM_UP_STEPS = 150
DECAY_FRACTION = 0.6  # the learning rate falls linearly to 0 over this final fraction of the steps
ADAMW_WEIGHT_DECAY = 0.06
ADAMW_BETAS = (0.9, 0.98)
MAX_GRADIENT_NORM = 2.0
MAX_AVERAGE_DECAY = 0.9999  # the paper's value
AVERAGE_WINDOW_DIVISOR = 30  # until it reaches that decay, the average spans about step / 30 steps
VALIDATION_BATCH_COUNT = 6
VALIDATION_BATCH_SIZE = 16
# Muon trains the matrices whose stored names contain one of these; AdamW trains inputs, outputs and gates.
_HIDDEN_MATRIX_NAMES = (".attention.", ".cross.", ".mlp.", "embed.2.", "embed_summary", "extras.0.")


class Trainer:
    """Trains on the files `corpus_paths`, the first of which supplies the validation clips.

    Results go to `output_directory`, and a checkpoint there is resumed.
    """

    def __init__(self, corpus_paths: Sequence[Path], output_directory: Path, config: TrainingConfig) -> None:
        self.config = config
        self.output_directory = output_directory
        self.rank = int(os.environ.get("RANK", 0))
        self._is_distributed = int(os.environ.get("WORLD_SIZE", 1)) > 1
        if torch.cuda.is_available():
            self.device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
            self._use_bfloat16 = torch.cuda.is_bf16_supported()
        else:
            self.device = torch.device("cpu")
            self._use_bfloat16 = torch.cpu._is_avx512_bf16_supported()

        self._generator = BatchGenerator(read_training_clips(corpus_paths), config.batch, config.frames, config.variety)
        validation_clips = read_corpus(corpus_paths[0], "validation")
        self._validation_generator = BatchGenerator(validation_clips, VALIDATION_BATCH_SIZE, config.frames, variety=0)
        self._validation_batches: list[TrainingBatch] = []
        self._data_digests = [hashlib.sha256(path.read_bytes()).hexdigest()[:16] for path in corpus_paths]

        self.network = self._build_network()
        self.average = AveragedModel(self.network, multi_avg_fn=self._update_average).eval().requires_grad_(False)
        self._averaged_network = cast(MotionDenoiser, self.average.module)
        self._compute_losses = torch.compile(compute_losses, dynamic=False, disable=not config.compile)
        for block in self.network.modules():
            if isinstance(block, TransformerBlock):
                block.dropout.p = max(block.dropout.p, config.dropout)
                if config.compile:
                    block.compile(dynamic=False)  # blocks of one shape share their compiled code
        self.optimizers = self._build_optimizers()

        self._state = TrainingState(self.network, self._averaged_network, self.optimizers)
        self._checkpoint_path = output_directory / "checkpoint.safetensors"
        self.step = 0
        if self._checkpoint_path.exists():
            self.step = self._state.load(self._checkpoint_path, self._get_hyperparameters())
            self.average.n_averaged.fill_(self.step)
        self._schedulers = [LambdaLR(optimizer, self._make_schedule(self.step)) for optimizer in self.optimizers]

    def run(self) -> Iterator[dict[str, float]]:
        """Train up to `steps` or `minutes`. Yield each step's losses, with validation losses at checkpoints."""
        config = self.config
        deadline = math.inf if config.minutes is None else time.monotonic() + 60 * config.minutes
        predictor: nn.Module = BatchPredictor(self.network, self._use_bfloat16, PURE_NOISE_PROBABILITY)
        if self._is_distributed:
            self._join_process_group()
            predictor = DistributedDataParallel(predictor, broadcast_buffers=False)

        for batch in iterate_batches(self._generator, config, self.rank, self.step, self.device):
            loss_values = self._train_step(predictor, batch)
            timed_out = self._is_true_in_any_process(time.monotonic() > deadline)
            is_checkpoint_step = timed_out or self.step == config.steps or self.step % config.checkpoint_every == 0
            if is_checkpoint_step and self.rank == 0:
                loss_values |= self.compute_validation_losses()
                self._save_outputs(loss_values)
            yield loss_values
            if timed_out:
                break
        if self._is_distributed:
            distributed.barrier()
            distributed.destroy_process_group()

    @torch.no_grad()
    def compute_validation_losses(self) -> dict[str, float]:
        """Return the averaged network's losses on fixed validation batches."""
        if not self._validation_batches:
            rng = np.random.default_rng(0)
            batches = [self._validation_generator.sample_batch(rng) for _ in range(VALIDATION_BATCH_COUNT)]
            self._validation_batches = [move_batch_to_device(batch, self.device) for batch in batches]
        torch.manual_seed(0)
        predictor = BatchPredictor(self._averaged_network, self._use_bfloat16, pure_noise_probability=1)
        results = [compute_losses(batch, predictor(batch)) for batch in self._validation_batches]
        return {f"validation_{name}": fmean(losses[name].item() for losses in results) for name in LOSS_WEIGHTS}

    def _get_hyperparameters(self) -> dict[str, object]:
        return self.config.get_hyperparameters() | {"data": self._data_digests}

    def _build_network(self) -> MotionDenoiser:
        config = self.config
        torch.manual_seed(config.seed)
        network = MotionDenoiser(NETWORK_SIZES[config.size])
        if config.start_from:
            weights = load_weights(None if config.start_from == "shipped" else config.start_from)
            if weights.config != network.config:
                raise InputError(
                    f"The weights of {format_parameter_value('start_from', config.start_from)} do not have the size "
                    f"{config.size}. Set {format_parameter('size')} to the size that they were trained with."
                )
            network.load_state_dict(weights.build_network().state_dict())
            network.log_radius_shift.zero_()
        return network.to(self.device)

    def _build_optimizers(self) -> list[torch.optim.Optimizer]:
        """Checkpoints store optimiser state by index, so the order of optimisers and parameters is fixed."""
        hidden_matrices = []
        other_parameters = []
        for name, parameter in self.network.named_parameters():
            if parameter.ndim == 2 and any(part in name for part in _HIDDEN_MATRIX_NAMES):
                hidden_matrices.append(parameter)
            else:
                other_parameters.append(parameter)
        learning_rate = self.config.learning_rate
        dtype = torch.bfloat16 if self._use_bfloat16 else torch.float32
        return [
            Muon(hidden_matrices, learning_rate, self.config.weight_decay, dtype),
            torch.optim.AdamW(
                other_parameters, learning_rate, betas=ADAMW_BETAS, weight_decay=ADAMW_WEIGHT_DECAY, fused=True
            ),
        ]

    def _make_schedule(self, first_step: int) -> Callable[[int], float]:
        def compute_learning_rate_factor(step_offset: int) -> float:
            step = first_step + step_offset
            return min(1, (step + 1) / WARM_UP_STEPS, (1 - step / self.config.steps) / DECAY_FRACTION)

        return compute_learning_rate_factor

    def _update_average(self, averaged: Any, current: Any, update_count: Tensor | int) -> None:
        decay = min(MAX_AVERAGE_DECAY, 1 - AVERAGE_WINDOW_DIVISOR / (AVERAGE_WINDOW_DIVISOR + self.step))
        get_ema_multi_avg_fn(decay)(averaged, current, update_count)

    def _join_process_group(self) -> None:
        if self.device.type == "cuda":
            torch.cuda.set_device(self.device)
        distributed.init_process_group("nccl" if self.device.type == "cuda" else "gloo")
        first_rank_step = torch.tensor(self.step, device=self.device)
        distributed.broadcast(first_rank_step, src=0)
        if self._is_true_in_any_process(int(first_rank_step) != self.step):
            raise InputError(
                f"The processes resumed from different steps. Every machine must mount {self.output_directory}."
            )

    def _is_true_in_any_process(self, condition: bool) -> bool:
        if not self._is_distributed:
            return condition
        count = torch.tensor(int(condition), device=self.device)
        distributed.all_reduce(count)
        return bool(count)

    def _train_step(self, predictor: nn.Module, batch: TrainingBatch) -> dict[str, float]:
        # The random state depends only on the step, so a resumed run equals an uninterrupted one.
        step_rng = np.random.default_rng([self.config.seed, self.rank, self.step, 1])
        torch.manual_seed(int(step_rng.integers(2**62)))
        losses = self._compute_losses(batch, predictor(batch))
        self.network.zero_grad()
        torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in losses.items()]).sum().backward()
        gradient_norm = nn.utils.clip_grad_norm_(self.network.parameters(), MAX_GRADIENT_NORM)
        for optimizer, scheduler in zip(self.optimizers, self._schedulers, strict=True):
            optimizer.step()
            scheduler.step()
        self.average.update_parameters(self.network)
        self.step += 1
        if not gradient_norm.isfinite():
            raise InputError(
                f"Training diverged at step {self.step}. Train into another directory with a lower "
                f"{format_parameter_value('learning_rate', self.config.learning_rate)}."
            )
        return dict(zip(losses, torch.stack(list(losses.values())).tolist(), strict=True))

    def _save_outputs(self, loss_values: dict[str, float]) -> None:
        hyperparameters = self._get_hyperparameters()
        self._state.save(self._checkpoint_path, self.step, hyperparameters)
        weights = replace(
            Weights.from_network(self._averaged_network),
            training_settings=hyperparameters | {"completed_steps": self.step},
        )
        weights.save(self.output_directory / "weights.safetensors")
        with (self.output_directory / "log.jsonl").open("a") as log:
            print(json.dumps({"step": self.step, **loss_values}), file=log)
