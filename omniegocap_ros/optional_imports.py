"""Imports of optional dependencies, with installation instructions on failure."""

from importlib import import_module
from typing import Any

from omniegocap_ros.errors import InputError


def import_extra(module: str, extra: str, purpose: str) -> Any:
    """Import `module`, or raise `InputError` saying that `purpose` requires the pip extra `extra`."""
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(f'{purpose} requires the {extra} extra: pip install "omniegocap_ros[{extra}]"') from error


def require_torch(purpose: str) -> None:
    """Raise `InputError` with the installation command unless torch, which `purpose` needs, can be imported."""
    import_extra("torch", "train", purpose)


def load_open3d() -> Any:
    """Import Open3D, or raise `InputError` listing the system libraries that it links to."""
    try:
        import open3d
    except (ImportError, OSError) as error:
        raise InputError(
            f"Open3D, required for ray casting, failed to load: {error}. On Debian or Ubuntu: "
            "apt install libusb-1.0-0 libegl1 libgl1 libx11-6 libudev1"
        ) from error
    return open3d
