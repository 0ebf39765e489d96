"""The metadata of the exported graphs. tools/export_graphs.py writes them for the default network, without weights."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from omniegocap_ros.errors import InputError
from omniegocap_ros.model.weights import Weights

GRAPH_DIRECTORY = Path(__file__).with_name("exported")
GRAPH_METADATA_PATH = GRAPH_DIRECTORY / "metadata.json"


@cache
def read_graph_metadata() -> dict[str, Any]:
    """Return the exported network's `config` and `weight_shapes`, the `fingerprint`, and an entry for all `graphs`."""
    return json.loads(GRAPH_METADATA_PATH.read_text())


def validate_weight_shapes(weights: Weights) -> None:
    """Raise `InputError` unless `weights` has each tensor of the exported network, with its shape."""
    for name, expected_shape in read_graph_metadata()["weight_shapes"].items():
        if name not in weights.tensors:
            raise InputError(f"The weights file has no tensor {name}, which its network configuration requires.")
        shape = list(weights.tensors[name].shape)
        if shape != expected_shape:
            raise InputError(f"Tensor {name} of the weights file has shape {shape}, but must have {expected_shape}.")
