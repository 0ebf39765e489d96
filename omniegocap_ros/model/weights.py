"""The weights file: safetensors with the network's configuration and a format version. Reading needs no torch."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save

from omniegocap_ros.errors import InputError
from omniegocap_ros.files import validate_format_version, write_atomically
from omniegocap_ros.model.config import NetworkConfig

if TYPE_CHECKING:
    from omniegocap_ros.model.network import MotionDenoiser

FORMAT_VERSION = 1
SHIPPED_WEIGHTS_PATH = Path(__file__).with_name("weights.safetensors")


@dataclass(frozen=True)
class Weights:
    """The contents of a weights file."""

    config: NetworkConfig
    tensors: dict[str, np.ndarray]  # float16, by `state_dict` key
    training_settings: dict[str, Any] = field(default_factory=dict)  # includes the digests of the training files

    @classmethod
    def from_network(cls, network: "MotionDenoiser") -> "Weights":
        """Copy the parameters of `network`, rounded to float16."""
        return cls(network.config, {name: value.cpu().half().numpy() for name, value in network.state_dict().items()})

    def build_network(self) -> "MotionDenoiser":
        """Return the network in evaluation mode, in float32 on the CPU."""
        import torch

        from omniegocap_ros.model.network import MotionDenoiser

        network = MotionDenoiser(self.config)
        network.load_state_dict({name: torch.from_numpy(values) for name, values in self.tensors.items()})
        return network.eval().requires_grad_(False)

    def save(self, path: Path) -> None:
        metadata = {
            "format_version": str(FORMAT_VERSION),
            "config": json.dumps(asdict(self.config)),
            "training": json.dumps(self.training_settings),
        }
        with write_atomically(path) as temporary_path:
            temporary_path.write_bytes(save(self.tensors, metadata))


def load_weights(path: str | Path | None = None) -> Weights:
    """Load the weights file at `path`, or the shipped weights if it is None."""
    path = Path(path).expanduser() if path else SHIPPED_WEIGHTS_PATH
    try:
        with safe_open(path, "np") as file:
            metadata = file.metadata() or {}
        if "config" not in metadata:
            raise ValueError("it has no network configuration; for a checkpoint, use the weights.safetensors beside it")
        validate_format_version(int(metadata["format_version"]), FORMAT_VERSION)
        return Weights(
            config=NetworkConfig(**json.loads(metadata["config"])),
            tensors=load_file(path),
            training_settings=json.loads(metadata.get("training", "{}")),
        )
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"Cannot load the weights {path}: {error}") from error
