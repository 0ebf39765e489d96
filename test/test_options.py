import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from omniegocap_ros.errors import InputError
from omniegocap_ros.options import Options, define_option, parse_points
from omniegocap_ros.parameter_names import use_cli_flags
from support import ROOT


@dataclass(frozen=True)
class ExampleConfig(Options):
    body_height: float | None = define_option(None, "in metres", valid_range=(1.2, 2.2))
    count: int = define_option(1, "number of items")
    enabled: bool = define_option(False, "enable the feature")
    text: str | None = define_option(None, "any text")
    side: str = define_option("left", "a body side", choices=("left", "right"))


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("body_height", 2, 2.0),
        ("body_height", "1.5", 1.5),
        ("body_height", np.float32(1.5), 1.5),
        ("count", "3", 3),
        ("count", np.int64(3), 3),
        ("count", 3.0, 3),
        ("enabled", "True", True),
        ("enabled", "false", False),
        ("enabled", np.True_, True),
        ("text", 7, "7"),
        ("text", Path("a/b"), "a/b"),
    ],
)
def test_value_is_coerced_to_field_type(name, value, expected):
    actual = getattr(ExampleConfig(**{name: value}), name)
    assert actual == expected
    assert type(actual) is type(expected)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("body_height", "tall"),
        ("body_height", True),
        ("body_height", [1.5]),
        ("count", 1.5),
        ("count", float("inf")),
        ("count", "1.5"),
        ("enabled", "maybe"),
        ("enabled", 2),
        ("text", False),
    ],
)
def test_value_of_wrong_type_is_rejected(name, value):
    with pytest.raises(InputError, match=rf"^{name} \(.*\) must be of type"):
        ExampleConfig(**{name: value})


@pytest.mark.parametrize("value", [1.19, 2.21, float("nan")])
def test_range_error_names_parameter_value_and_range(value):
    with pytest.raises(InputError, match=rf"^body_height \({value}\) must be from 1.2 to 2.2"):
        ExampleConfig(body_height=value)
    with use_cli_flags(), pytest.raises(InputError, match="^--body-height "):
        ExampleConfig(body_height=value)


def test_choice_error_lists_valid_values():
    with pytest.raises(InputError, match=r"side \(up\) must be one of left, right"):
        ExampleConfig(side="up")


def test_from_values_ignores_none_and_unknown_keys():
    assert ExampleConfig.from_values({"count": None, "body_height": 1.2, "other": 1}) == ExampleConfig(body_height=1.2)


@pytest.mark.parametrize("value", ["-0.1, 0, 2", "[-0.1 0 2];", (-0.1, 0, 2), [-0.1, 0, 2], np.array([-0.1, 0, 2])])
def test_point_is_accepted_as_text_or_sequence(value):
    assert parse_points("text", ExampleConfig(text=value).text) == [[-0.1, 0, 2]]


@pytest.mark.parametrize("text", ["", "1,2", "1,2,3; 4", "0,1 0,2 0,3", "1,2,nan", "1,2,inf", "a,b,c"])
def test_malformed_points_are_rejected(text):
    with pytest.raises(InputError, match="^touch_points "):
        parse_points("touch_points", text)


def test_node_parameters_import_only_the_standard_library():
    # -S and -E exclude site-packages and PYTHONPATH: `ros2 launch` may run in a Python without the dependencies.
    subprocess.run([sys.executable, "-S", "-E", "-c", "import omniegocap_ros.nodes.config"], cwd=ROOT, check=True)
