"""Atomic file writes, format version checks, and YAML loading that rejects unknown and duplicate keys."""

import os
import shutil
import signal
import stat
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from omniegocap_ros.errors import InputError, WriteError

_TERMINATION_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_WRITE_PERMISSIONS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path with the same file name, and move it to `path` if the block raises no exception.

    A symbolic link is followed, and an existing file keeps its permissions. An `OSError` becomes a `WriteError`.
    """
    validate_writable(path)
    target_path = Path(os.path.realpath(path))
    try:
        target_path.parent.mkdir(parents=True, exist_ok=True)
        with unwind_on_termination(), tempfile.TemporaryDirectory(dir=target_path.parent, prefix=".partial-") as name:
            temporary_path = Path(name) / path.name
            yield temporary_path
            if target_path.exists():
                shutil.copymode(target_path, temporary_path)
            temporary_path.replace(target_path)
    except WriteError:
        raise
    except OSError as error:
        write_error = WriteError(f"Cannot write {path}: {error.strerror or error}")
        write_error.errno = error.errno
        raise write_error from error


def validate_writable(path: Path) -> None:
    """Raise `InputError` if `path` is write-protected or not a regular file, or if its directory is not writable."""
    target_path = Path(os.path.realpath(path))
    if os.path.lexists(target_path) and not target_path.is_file():
        raise InputError(f"Cannot write {path}: it exists and is not a regular file.")
    if os.path.exists(target_path) and is_write_protected(target_path):
        raise InputError(f"Cannot write {path}: the file is write-protected.")
    directory = next(parent for parent in target_path.parents if os.path.exists(parent))
    if not directory.is_dir() or not os.access(directory, os.W_OK | os.X_OK):
        raise InputError(f"Cannot write {path}: {directory} is not a writable directory.")


def is_write_protected(path: Path) -> bool:
    """Return whether this user may not write the existing file `path`. A read-only mode applies to root too."""
    return not os.access(path, os.W_OK) or not path.stat().st_mode & _WRITE_PERMISSIONS


@contextmanager
def unwind_on_termination() -> Iterator[None]:
    """On SIGTERM or SIGHUP, run the block's cleanup before the signal ends the process.

    A signal that is ignored or has a handler is not affected. Only the main thread can set handlers.
    """
    received_signals: list[int] = []

    def raise_exit(signal_number: int, _frame: object) -> None:
        received_signals.append(signal_number)
        if len(received_signals) == 1:  # a second signal must not interrupt the cleanup
            raise SystemExit(128 + signal_number)

    handled_signals = []
    if threading.current_thread() is threading.main_thread():
        handled_signals = [number for number in _TERMINATION_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in handled_signals:
            signal.signal(number, raise_exit)
        yield
    finally:
        for number in handled_signals:
            signal.signal(number, signal.SIG_DFL)
        if received_signals:
            signal.raise_signal(received_signals[0])


def validate_format_version(version: int, supported_version: int) -> None:
    """Raise `ValueError` if a file's `version` is newer than `supported_version`."""
    if version > supported_version:
        raise ValueError(
            f"format_version is {version}, and this release supports up to {supported_version}; "
            "upgrade omniegocap_ros to read files from a later release"
        )


def read_yaml(path: Path, keys: set[str]) -> dict[str, Any]:
    """Load a YAML mapping. Raises `InputError` for a key that is not in `keys`, to detect misspelt settings."""
    return validate_keys(load_yaml(path), keys, str(path))


def load_yaml(path: Path) -> Any:
    """Load a YAML file. Raises `InputError` for a duplicate key, of which PyYAML would keep only the last value."""
    import yaml  # training does not require PyYAML

    class UniqueKeyLoader(yaml.SafeLoader):
        def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
            node = super().compose_mapping_node(anchor)
            line_by_key: dict[str, int] = {}
            for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
                line = key.start_mark.line + 1
                if key.value in line_by_key:
                    raise InputError(
                        f"{path} has the key {key.value!r} twice, in lines {line_by_key[key.value]} and {line}. "
                        "Merge the two entries."
                    )
                line_by_key[key.value] = line
            return node

    try:
        return yaml.load(path.read_bytes(), UniqueKeyLoader)
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"Cannot read {path}: {error}") from error


def validate_keys(content: Any, keys: set[str], name: str) -> dict[str, Any]:
    """Return `content` if it is a mapping whose keys are all in `keys`. `name` identifies it in the error."""
    if not isinstance(content, dict):
        raise InputError(f"{name} must contain `key: value` lines, with keys among {', '.join(sorted(keys))}.")
    if unknown_keys := set(content) - keys:
        raise InputError(f"{name} has the unknown key {unknown_keys.pop()!r}. Valid keys: {', '.join(sorted(keys))}.")
    return content
