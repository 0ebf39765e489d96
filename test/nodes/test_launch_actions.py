"""Tests of the launch files in a Python that has, like apt's, none of the pip libraries."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from support import ROOT, require_ros, write_bag

require_ros()

from ament_index_python.packages import get_package_prefix

from omniegocap_ros.files import load_yaml
from omniegocap_ros.simulation.synthetic_recording import make_synthetic_recording

STAND_IN_PATH = Path(__file__).with_name("launch_stand_in.py")


@pytest.fixture
def evaluate_launch_file(tmp_path):
    module_directory = tmp_path / "modules"
    module_directory.mkdir()
    for name in ("yaml", "ament_index_python", "omniegocap_ros"):
        (module_directory / name).symlink_to(Path(find_spec(name).origin).parent)

    def evaluate_file(file_name, *arguments):
        command = [sys.executable, "-I", "-S", STAND_IN_PATH, module_directory, ROOT / "launch" / file_name]
        result = subprocess.run([*command, "rviz:=false", *arguments], capture_output=True, text=True, timeout=120)
        if result.returncode:
            raise RuntimeError(result.stderr.splitlines()[-1])
        return json.loads(result.stdout)

    return evaluate_file


def test_arguments_select_nodes_and_become_typed_parameters(evaluate_launch_file):
    nodes = evaluate_launch_file("omniegocap.launch.py", "height:=1.75", "nav2:=true", "rig:=front")
    assert set(nodes) == {"calibration_node", "reconstruction_node", "planner_node", "fusion_node"}
    assert nodes["calibration_node"]["parameters"]["height"] == 1.75


@pytest.mark.parametrize(("value", "expected"), [("True", True), ("false", False), ("", None)])
def test_use_sim_time_is_passed_only_if_given(evaluate_launch_file, value, expected):
    config_path = ROOT / "config" / "omniegocap.yaml"
    nodes = evaluate_launch_file("omniegocap.launch.py", f"config:={config_path}", f"use_sim_time:={value}")
    assert [node["parameters"].get("use_sim_time") for node in nodes.values()] == [expected, expected]
    # A value in the file would override an including launch file's SetParameter, and rcl rejects an empty section.
    file_parameters = load_yaml(config_path)["/**"]["ros__parameters"]
    assert file_parameters
    assert "use_sim_time" not in file_parameters


def test_webxr_starts_the_driver_with_its_conventions(evaluate_launch_file):
    nodes = evaluate_launch_file("omniegocap.launch.py", "webxr:=true")
    assert set(nodes) == {"calibration_node", "reconstruction_node", "webxr_node"}
    assert {"device": "webxr-wrists", "floor": 0}.items() <= nodes["calibration_node"]["parameters"].items()
    with pytest.raises(RuntimeError, match=r"device \(unity\)"):
        evaluate_launch_file("omniegocap.launch.py", "webxr:=true", "device:=unity")


def test_replay_reads_the_recorded_topic_and_publishes_on_the_default(evaluate_launch_file, tmp_path):
    bag_path = write_bag(tmp_path / "a bag.mcap", make_synthetic_recording(1), {"head/odom": "vio/odom"})
    nodes = evaluate_launch_file("replay.launch.py", f"bag:={bag_path}", "head_topic:=/vio/odom", "device:=openxr")
    assert "--head-topic=/vio/odom" in nodes["omniegocap"]["arguments"]
    expected = {"head_topic": "", "device": "openxr", "use_sim_time": True, "calibration": "none"}
    assert expected.items() <= nodes["reconstruction_node"]["parameters"].items()


def test_replay_passes_the_units_of_the_recording(evaluate_launch_file, tmp_path):
    table_path = tmp_path / "head.csv"
    rows = [f"{index / 30},{index},0,1600,0,0,0,1" for index in range(60)]
    table_path.write_text("\n".join(["time,x (mm),y (mm),z (mm),qx,qy,qz,qw", *rows]))
    nodes = evaluate_launch_file("replay.launch.py", f"bag:={table_path}")
    assert nodes["calibration_node"]["parameters"]["units"] == "mm"


def test_unreadable_recording_is_named(evaluate_launch_file, tmp_path):
    with pytest.raises(RuntimeError, match=r"InputError: .*missing\.mcap"):
        evaluate_launch_file("replay.launch.py", f"bag:={tmp_path / 'missing.mcap'}")


def test_misspelt_argument_is_rejected(evaluate_launch_file):
    with pytest.raises(RuntimeError, match="Did you mean use_sim_time"):
        evaluate_launch_file("omniegocap.launch.py", "use_simtime:=true")


def test_installed_node_ignores_the_python_on_path(tmp_path):
    (tmp_path / "python3").symlink_to("/bin/false")
    executable = Path(get_package_prefix("omniegocap_ros")) / "lib" / "omniegocap_ros" / "calibration_node"
    command = [executable, "--ros-args", "-p", "height:=175.0"]
    environment = os.environ | {"PATH": str(tmp_path)}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert "height (175)" in result.stderr
