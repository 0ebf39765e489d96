"""Self-validating dataclass fields, from which command options, ROS parameters and launch arguments are generated."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import Field, field, fields
from functools import cache
from numbers import Real
from typing import Any, ClassVar, TypeVar, get_args, get_type_hints

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter, format_parameter_value

T = TypeVar("T")
OptionsT = TypeVar("OptionsT", bound="Options")

MAX_POINT_L1_NORM_M = 1e9  # the comparison also rejects NaN and infinity
_BOOLEANS = {"true": True, "false": False}


def define_option(
    default: T, help: str, *, valid_range: tuple[float, float] | None = None, choices: tuple[str, ...] = ()
) -> T:
    """Return a dataclass field with help text and, optionally, an inclusive range or a list of valid values."""
    return field(default=default, metadata={"help": help, "valid_range": valid_range, "choices": choices})


class Options:
    """Base class of frozen dataclasses whose fields come from `define_option`. Construction coerces and validates."""

    __dataclass_fields__: ClassVar[dict[str, Field]]

    def __post_init__(self) -> None:
        for option in fields(self):
            value = getattr(self, option.name)
            if value is not None:
                value = self.coerce_value(option.name, value)
                _validate_value(option, value)
                object.__setattr__(self, option.name, value)

    @classmethod
    def get_value_types(cls) -> dict[str, type]:
        """Return each field's type, without `| None`."""
        options_class: type = cls
        return dict(_resolve_value_types(options_class))

    @classmethod
    def coerce_value(cls, name: str, value: Any) -> Any:
        """Convert `value`, which may be text, to the type of the field `name`. Raise `InputError` if impossible."""
        value_type = cls.get_value_types()[name]
        try:
            return _convert_value(value, value_type)
        except (KeyError, TypeError, ValueError) as error:
            help_text = cls.__dataclass_fields__[name].metadata["help"]
            raise InputError(
                f"{format_parameter_value(name, repr(value))} must be of type {value_type.__name__}: {help_text}."
            ) from error

    @classmethod
    def from_values(cls: type[OptionsT], values: Mapping[str, Any]) -> OptionsT:
        """Construct from `values`, ignoring None and keys that are not fields."""
        return cls(**{name: values[name] for name in cls.get_value_types() if values.get(name) is not None})


@cache
def _resolve_value_types(options_class: type) -> dict[str, type]:
    hints = get_type_hints(options_class)
    value_types = {}
    for option in fields(options_class):
        hint = hints[option.name]
        value_types[option.name] = get_args(hint)[0] if type(None) in get_args(hint) else hint
    return value_types


def _convert_value(value: Any, value_type: type) -> Any:
    if value_type is bool:
        return _BOOLEANS[str(value).lower()] if value not in (0, 1) else bool(value)
    if value_type not in (int, float, str):
        return value
    if isinstance(value, bool):  # YAML 1.1 reads yes, no, on and off as Booleans
        raise TypeError(value)
    if value_type is str:
        return _convert_to_text(value)
    if value_type is int and isinstance(value, Real) and value % 1 != 0:
        raise TypeError(value)  # int() would truncate it
    return value_type(value)


def _convert_to_text(value: Any) -> str:
    """Accept paths, numbers and sequences too: YAML reads `[0, 0, 1]` as a list, and the API takes tuples."""
    if isinstance(value, bytes | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ", ".join(map(str, value))
    return str(value)


def _validate_value(option: Field, value: Any) -> None:
    parameter = format_parameter_value(option.name, value)
    if valid_range := option.metadata["valid_range"]:
        minimum, maximum = valid_range
        if not minimum <= value <= maximum:
            raise InputError(f"{parameter} must be from {minimum:g} to {maximum:g}: {option.metadata['help']}.")
    choices = option.metadata["choices"]
    if choices and value not in choices:
        raise InputError(f"{parameter} must be one of {', '.join(choices)}.")


def parse_points(name: str, text: str) -> list[list[float]]:
    """Parse `x, y, z; x, y, z`, the value of the parameter `name`, into one or more points."""
    coordinate_lists = [part.strip(" []()").replace(",", " ").split() for part in str(text).split(";")]
    try:
        points = [[float(number) for number in coordinates] for coordinates in coordinate_lists if coordinates]
    except ValueError:
        points = []
    if points and all(len(point) == 3 and sum(map(abs, point)) < MAX_POINT_L1_NORM_M for point in points):
        return points
    raise InputError(
        f"{format_parameter(name)} ({text!r}) must be x,y,z in metres, with decimal points and ; between points."
    )
