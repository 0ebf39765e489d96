"""The settings of a training run."""

from dataclasses import asdict, dataclass
from typing import Any

from omniegocap_ros.model.config import NETWORK_SIZES
from omniegocap_ros.options import Options, define_option

# These do not affect the trained weights, so they may change when a run is resumed.
_EXECUTION_SETTINGS = ("checkpoint_every", "minutes", "workers", "compile")


@dataclass(frozen=True)
class TrainingConfig(Options):
    """The options of `omniegocap train`."""

    size: str = define_option("default", "the network size", choices=tuple(NETWORK_SIZES))
    start_from: str | None = define_option(None, "a weights file to fine-tune, or `shipped`; random weights if unset")
    steps: int = define_option(20_000, "the total number of optimiser steps", valid_range=(1, 1e9))
    batch: int = define_option(6, "the number of sequences per step in each process", valid_range=(1, 65_536))
    frames: int = define_option(512, "the number of frames per sequence", valid_range=(32, 65_536))
    variety: float = define_option(1.0, "the strength of posture, gait and skeleton augmentation", valid_range=(0, 3))
    dropout: float = define_option(0.0, "the dropout probability in the transformer blocks", valid_range=(0, 0.9))
    learning_rate: float = define_option(3.5e-3, "the peak learning rate", valid_range=(0, 1))
    weight_decay: float = define_option(0.08, "the weight decay of the hidden-layer matrices", valid_range=(0, 1))
    seed: int = define_option(0, "the random seed of the initial weights and the batches", valid_range=(0, 2**31))
    checkpoint_every: int = define_option(500, "the number of steps between checkpoints", valid_range=(1, 1e9))
    minutes: float | None = define_option(
        None, "the time limit, after which the run saves a checkpoint and stops", valid_range=(0, 1e9)
    )
    workers: int = define_option(0, "the number of extra processes that generate batches", valid_range=(0, 256))
    repeats: int = define_option(1, "the number of steps in which each batch is used", valid_range=(1, 16))
    compile: bool = define_option(False, "use torch.compile, which needs a C++ compiler")

    def get_hyperparameters(self) -> dict[str, Any]:
        """Return the settings that affect the trained weights."""
        return {name: value for name, value in asdict(self).items() if name not in _EXECUTION_SETTINGS}
