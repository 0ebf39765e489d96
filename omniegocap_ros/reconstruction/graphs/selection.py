"""Selects the runtime for a weights file. Each runtime is imported only if it is used, because that takes time."""

from dataclasses import asdict

from omniegocap_ros.model.weights import Weights
from omniegocap_ros.optional_imports import require_torch
from omniegocap_ros.reconstruction.graphs.interface import Runtime, StreamRuntime
from omniegocap_ros.reconstruction.graphs.metadata import read_graph_metadata


def select_runtime(weights: Weights) -> Runtime:
    """Return the ONNX runtime if the graphs were exported for the size of `weights`, else the torch runtime."""
    if differences := _list_size_differences(weights):
        require_torch(f"A network of a non-default size ({', '.join(differences)})")
        from omniegocap_ros.reconstruction.graphs.torch_runtime import TorchRuntime

        return TorchRuntime(weights)
    from omniegocap_ros.reconstruction.graphs.onnx_runtime import OnnxRuntime

    return OnnxRuntime(weights)


def select_live_runtime(weights: Weights) -> StreamRuntime:
    """Return the LLVM runtime if the graphs were exported for the size of `weights`, else the torch runtime."""
    if _list_size_differences(weights):
        return select_runtime(weights)
    from omniegocap_ros.reconstruction.graphs.llvm_runtime import LlvmRuntime

    return LlvmRuntime(weights)


def _list_size_differences(weights: Weights) -> list[str]:
    exported_config = read_graph_metadata()["config"]
    return [
        f"{name}={value}"
        for name, value in asdict(weights.config).items()
        if value != exported_config[name] and name != "dropout"  # dropout applies only in training
    ]
