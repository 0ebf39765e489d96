"""The checkpoint file: the network, its moving average, the optimiser states and the run's configuration."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.optim import Optimizer

from omniegocap_ros.errors import InputError
from omniegocap_ros.files import validate_format_version, write_atomically
from omniegocap_ros.parameter_names import format_parameter

FORMAT_VERSION = 1


@dataclass(frozen=True)
class TrainingState:
    """The objects that a checkpoint stores. `load` changes them in place."""

    network: nn.Module
    averaged_network: nn.Module
    optimizers: Sequence[Optimizer]

    def save(self, path: Path, step: int, hyperparameters: Mapping[str, Any]) -> None:
        """Write the state after `step` steps. `hyperparameters` holds every setting that affects the result."""
        tensors = _add_prefix(self.network.state_dict(), "network/")
        tensors |= _add_prefix(self.averaged_network.state_dict(), "average/")
        for index, optimizer in enumerate(self.optimizers):
            for parameter_index, state in optimizer.state_dict()["state"].items():
                tensors |= _add_prefix(state, f"optimiser{index}/{parameter_index}/")
        metadata = {
            "format_version": str(FORMAT_VERSION),
            "step": str(step),
            "size": hyperparameters["size"],
            "training": json.dumps(hyperparameters),
        }
        with write_atomically(path) as temporary_path:
            temporary_path.write_bytes(save(tensors, metadata))

    def load(self, path: Path, hyperparameters: Mapping[str, Any]) -> int:
        """Restore the state and return its step. Raises `InputError` if the run had different `hyperparameters`."""
        try:
            with safe_open(path, "pt") as file:
                metadata = file.metadata()
            validate_format_version(int(metadata["format_version"]), FORMAT_VERSION)
            stored_hyperparameters = {"size": metadata["size"], **json.loads(metadata.get("training", "{}"))}
            _validate_hyperparameters(stored_hyperparameters, hyperparameters)
            step = int(metadata["step"])
            tensors = load_file(path)
        except (SafetensorError, KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"Cannot resume from {path}: {error}. To continue with other settings, choose another output "
                f"directory and pass this run's weights as {format_parameter('start_from')}."
            ) from error

        self.network.load_state_dict(_select_prefix(tensors, "network/"))
        self.averaged_network.load_state_dict(_select_prefix(tensors, "average/"))
        for index, optimizer in enumerate(self.optimizers):
            optimizer_tensors = _select_prefix(tensors, f"optimiser{index}/")
            parameter_indices = {int(name.split("/")[0]) for name in optimizer_tensors}
            state = {key: _select_prefix(optimizer_tensors, f"{key}/") for key in parameter_indices}
            optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        return step


def _validate_hyperparameters(stored_hyperparameters: Mapping[str, Any], hyperparameters: Mapping[str, Any]) -> None:
    differences = [
        f"{format_parameter(name)} was {stored_value} and is now {hyperparameters[name]}"
        for name, stored_value in stored_hyperparameters.items()
        if name in hyperparameters and hyperparameters[name] != stored_value
    ]
    if differences:
        raise ValueError("; ".join(differences))


def _add_prefix(tensors: Mapping[str, Tensor], prefix: str) -> dict[str, Tensor]:
    return {prefix + name: tensor for name, tensor in tensors.items()}


def _select_prefix(tensors: Mapping[str, Tensor], prefix: str) -> dict[str, Tensor]:
    return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}
