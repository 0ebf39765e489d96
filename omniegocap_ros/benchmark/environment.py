"""The hardware and software versions that a speed measurement depends on."""

import os
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch

_CPU_INFO_PATH = Path("/proc/cpuinfo")
_DISTRIBUTION_NAMES = ("numpy", "scipy", "onnxruntime", "llvmlite", "pandas", "mcap", "rosbags")


def describe_environment() -> dict[str, Any]:
    """Return the CPU, the operating system, and the versions of Python and the main libraries."""
    # Unlike the distribution's metadata, torch.__version__ always identifies the CPU or CUDA build.
    libraries = {"torch": str(torch.__version__)}
    libraries |= {name: version(name) for name in _DISTRIBUTION_NAMES}
    return {
        "cpu": _read_cpu_model(),
        "cpu_count": os.cpu_count(),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "libraries": libraries,
    }


def _read_cpu_model() -> str:
    if _CPU_INFO_PATH.exists():
        for line in _CPU_INFO_PATH.read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
