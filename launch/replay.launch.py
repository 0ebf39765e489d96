"""Replays a recording into the nodes under simulated time, and starts RViz."""

import json
import subprocess
from pathlib import Path
from typing import Any

from ament_index_python.packages import get_package_prefix
from launch.actions import DeclareLaunchArgument
from launch_ros.actions import Node

from launch import LaunchDescription
from omniegocap_ros.errors import InputError
from omniegocap_ros.nodes.config import REPLAY_PARAMETERS
from omniegocap_ros.nodes.launch_actions import (
    PACKAGE,
    handle_process_exit,
    make_launch_description,
    make_node_actions,
    read_parameters,
)
from omniegocap_ros.parameter_names import format_cli_flag


def make_replay_arguments(arguments: dict[str, str], parameters: dict[str, Any]) -> list[str]:
    """Return the command line of `omniegocap replay`."""
    bag_path = Path(arguments["bag"]).expanduser().resolve()
    command = ["replay", str(bag_path), f"--rate={arguments['rate']}"]
    if arguments["loop"].lower() == "true":
        command.append("--loop")
    if arguments["output"]:
        command.append(f"--output={arguments['output']}")
    names = [name for name in REPLAY_PARAMETERS if parameters.get(name, "") != ""]
    return command + [f"{format_cli_flag(name)}={parameters[name]}" for name in names]


def read_recording_parameters(replay_arguments: list[str]) -> dict[str, Any]:
    """Return the node parameters that the recording implies. A child process reads it, in the nodes' Python."""
    executable = Path(get_package_prefix(PACKAGE)) / "lib" / PACKAGE / "omniegocap"
    result = subprocess.run([executable, *replay_arguments, "--print-parameters"], capture_output=True, text=True)
    if result.returncode:
        raise InputError(result.stderr.strip())
    return json.loads(result.stdout)["/**"]["ros__parameters"]


def make_actions(context: Any) -> list[Any]:
    arguments = context.launch_configurations
    parameters = read_parameters(context)
    replay_arguments = make_replay_arguments(arguments, parameters)
    node_parameters = {"calibration": "none"} | parameters | read_recording_parameters(replay_arguments)
    replay_action = Node(
        package=PACKAGE,
        executable="omniegocap",
        namespace=arguments["namespace"],
        arguments=replay_arguments,
        output="screen",
        on_exit=handle_process_exit,
    )
    return [*make_node_actions(context, node_parameters), replay_action]


def generate_launch_description() -> LaunchDescription:
    replay_arguments = [
        DeclareLaunchArgument("bag", description="path of any recording that `omniegocap reconstruct` reads"),
        DeclareLaunchArgument("rate", default_value="1.0", description="playback speed, as a multiple of real time"),
        DeclareLaunchArgument("loop", default_value="false", description="restart at the end of the recording"),
        DeclareLaunchArgument("output", default_value="", description="path of a file for the reconstructed motion"),
    ]
    return make_launch_description(make_actions, replay_arguments)
