"""Parameter names in messages, spelt as the user types them: `--head-topic` in the command, else `head_topic`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_USE_CLI_FLAGS = ContextVar("use_cli_flags", default=False)


@contextmanager
def use_cli_flags() -> Iterator[None]:
    """Make `format_parameter` return command-line flags within this block."""
    token = _USE_CLI_FLAGS.set(True)
    try:
        yield
    finally:
        _USE_CLI_FLAGS.reset(token)


def format_cli_flag(name: str) -> str:
    """Return the command-line flag of the parameter `name`."""
    return "--" + name.replace("_", "-")


def format_parameter(name: str) -> str:
    """Return the parameter `name` as the active interface spells it."""
    return format_cli_flag(name) if _USE_CLI_FLAGS.get() else name


def format_parameter_value(name: str, value: object) -> str:
    """Return the parameter with its current value, such as `--floor (0)` or `height (not set)`."""
    if value is None:
        return f"{format_parameter(name)} (not set)"
    if isinstance(value, float):
        return f"{format_parameter(name)} ({value:g})"
    return f"{format_parameter(name)} ({value})"
