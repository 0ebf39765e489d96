"""Argument definitions, validation and progress reporting that several commands share."""

import argparse
import re
import sys
from collections.abc import Collection, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from omniegocap_ros.errors import InputError
from omniegocap_ros.files import validate_writable
from omniegocap_ros.options import Options
from omniegocap_ros.parameter_names import format_cli_flag, format_parameter_value
from omniegocap_ros.tracking.devices import list_preset_names

_PROGRESS_DELAY_S = 1.0
_PROGRESS_INTERVAL_S = 0.5


def add_options(parser: argparse.ArgumentParser, options: type[Options], names: Collection[str] | None = None) -> None:
    """Add an option for each field of `options`, or only for those in `names`.

    An omitted option is parsed as None, so the dataclass holds the only default.
    """
    if sys.version_info < (3, 14):
        # Older versions of argparse parse a value such as -0.1,0,0 as an option.
        parser._negative_number_matcher = re.compile(r"-\.?\d")
    value_types = options.get_value_types()
    for field in fields(options):  # type: ignore[arg-type]
        if names is not None and field.name not in names:
            continue
        flag = format_cli_flag(field.name)
        help_text = field.metadata["help"].replace("%", "%%")
        group = _get_group(parser, _find_group_title(options, field.name))
        if field.name == "device":
            help_text += f"; the presets are {', '.join(list_preset_names())}"
        if value_types[field.name] is bool:
            if field.default:
                help_text += " (default: on)"
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=help_text)
            continue
        if valid_range := field.metadata["valid_range"]:
            help_text += f" (range: {format_range(*valid_range)})"
        if field.default is not None:
            help_text += f" (default: {field.default})"
        choices = field.metadata["choices"] or None
        metavar = None if choices else field.name.split("_")[-1].upper()
        group.add_argument(flag, type=value_types[field.name], choices=choices, metavar=metavar, help=help_text)


def add_flag(parser: argparse.ArgumentParser, flag: str, help_text: str) -> None:
    """Add a flag that is off by default, with its `--no-` form."""
    parser.add_argument(flag, action=argparse.BooleanOptionalAction, default=False, help=help_text)


def _find_group_title(options: type[Options], name: str) -> str:
    """Return the title for the class that defines the field `name`: `input options` for `InputConfig`."""
    owner = next(base for base in reversed(options.__mro__) if name in getattr(base, "__dataclass_fields__", ()))
    return f"{owner.__name__.removesuffix('Config').lower()} options"


def _get_group(parser: argparse.ArgumentParser, title: str) -> Any:
    # argparse has no public list of a parser's groups.
    return next((group for group in parser._action_groups if group.title == title), None) or parser.add_argument_group(
        title
    )


def format_range(minimum: float, maximum: float) -> str:
    """Format an inclusive range, without exponents."""
    return f"{minimum:.12g} to {maximum:.12g}"


def validate_output_option(name: str, path: Path | None, *suffixes: str) -> None:
    """Raise `InputError` if the option `name` is set to a `path` that has none of the `suffixes` or is not writable."""
    if path is None:
        return
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{format_parameter_value(name, path)} must end in {' or '.join(suffixes)}.")
    validate_writable(path)


def show_progress(items: list[Any]) -> Iterable[Any]:
    """Iterate over `items` with a progress bar, which appears only in a terminal and after 1 s."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(
        items,
        delay=_PROGRESS_DELAY_S,
        leave=False,
        mininterval=_PROGRESS_INTERVAL_S,
        bar_format="{l_bar}{bar}| {elapsed}<{remaining}",
    )
