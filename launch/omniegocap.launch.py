"""Starts the nodes on live tracker topics, and RViz."""

from typing import Any

from launch import LaunchDescription
from omniegocap_ros.nodes.launch_actions import make_launch_description, make_node_actions, read_parameters


def make_actions(context: Any) -> list[Any]:
    return make_node_actions(context, read_parameters(context))


def generate_launch_description() -> LaunchDescription:
    return make_launch_description(make_actions)
