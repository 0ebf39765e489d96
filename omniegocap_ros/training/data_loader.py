"""Supplies each step's batch from worker processes.

A GPU consumes batches faster than 12 CPU cores generate them, so each batch may be reused in several steps.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from omniegocap_ros.mocap.corpus import Corpus, read_corpus
from omniegocap_ros.training.batch_generator import BatchGenerator, TrainingBatch, map_batch_tensors
from omniegocap_ros.training.config import TrainingConfig

REUSE_INTERVAL_BATCHES = 16  # the number of new batches between two uses of one batch


class _SeededBatchDataset(Dataset[TrainingBatch]):
    """A batch depends only on its index, so neither the worker count nor resuming changes a run."""

    def __init__(self, generator: BatchGenerator, seed: list[int]) -> None:
        self._generator = generator
        self._seed = seed

    def __getitem__(self, index: int) -> TrainingBatch:
        return self._generator.sample_batch(np.random.default_rng([*self._seed, index]))


def read_training_clips(paths: Sequence[Path]) -> Corpus:
    """Concatenate the training splits of the files at `paths`."""
    corpora = [read_corpus(path, "train") for path in paths]
    lengths = np.concatenate([corpus.lengths for corpus in corpora])
    return Corpus(
        names=[name for corpus in corpora for name in corpus.names],
        starts=lengths.cumsum() - lengths,
        lengths=lengths,
        poses=torch.cat([corpus.poses for corpus in corpora]),
        hips=torch.cat([corpus.hips for corpus in corpora]),
        contacts=torch.cat([corpus.contacts for corpus in corpora]),
    )


def move_batch_to_device(batch: TrainingBatch, device: torch.device) -> TrainingBatch:
    return map_batch_tensors(lambda tensors: tensors[0].to(device, non_blocking=True), [batch])


def get_batch_index(step: int, repeats: int) -> int:
    """Return the batch of `step`: each new batch is followed by `repeats` - 1 earlier ones."""
    newest_index, reuse_count = divmod(step, repeats)
    return (newest_index - REUSE_INTERVAL_BATCHES * reuse_count) % (newest_index + 1)


def iterate_batches(
    generator: BatchGenerator, config: TrainingConfig, rank: int, first_step: int, device: torch.device
) -> Iterator[TrainingBatch]:
    """Yield the batches of the steps from `first_step` to `config.steps`, on `device`."""
    cache_size = REUSE_INTERVAL_BATCHES * (config.repeats - 1)
    indices = range(max(0, first_step // config.repeats - cache_size), config.steps)
    loader = DataLoader(
        _SeededBatchDataset(generator, [config.seed, rank]),
        batch_size=None,
        sampler=indices,
        num_workers=config.workers,
        pin_memory=device.type == "cuda",
    )
    indexed_batches = zip(indices, loader, strict=True)
    cache: dict[int, TrainingBatch] = {}
    for step in range(first_step, config.steps):
        batch_index = get_batch_index(step, config.repeats)
        while batch_index not in cache:
            index, batch = next(indexed_batches)
            cache[index] = move_batch_to_device(batch, device)
            cache.pop(index - cache_size - 1, None)
        yield cache[batch_index]
