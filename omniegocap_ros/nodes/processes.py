"""Runs nodes as child processes, for environments without `ros2 launch`."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

PRIVATE_DOMAIN_IDS = range(60, 100)
SHUTDOWN_TIMEOUT_S = 10


def get_ros_import_error() -> str:
    """Return the error from importing the ROS packages that the nodes require, or an empty string."""
    try:
        for module in ("rclpy", "omniegocap_ros.msg", "tf2_msgs.msg"):
            import_module(module)
    except ImportError as error:
        return str(error)
    return ""


def isolate_ros_domain() -> None:
    """Restrict the ROS traffic of this process and its children to localhost and a non-default domain."""
    os.environ["ROS_DOMAIN_ID"] = str(PRIVATE_DOMAIN_IDS[os.getpid() % len(PRIVATE_DOMAIN_IDS)])
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    os.environ.pop("ROS_STATIC_PEERS", None)
    os.environ.pop("ROS_DISCOVERY_SERVER", None)
    if os.environ.get("ROS_DISTRO") == "humble":
        os.environ["ROS_LOCALHOST_ONLY"] = "1"


@contextmanager
def run_nodes(names: list[str], namespace: str = "", **parameters: Any) -> Iterator[list[subprocess.Popen]]:
    """Run `<name>_node` for each name, and send SIGINT on exit.

    ROS_HOME is a temporary directory, so that the user's saved calibration is not loaded.
    """
    arguments = ["--ros-args", "-r", f"__ns:=/{namespace}"]
    for name, value in parameters.items():
        arguments += ["-p", f"{name}:={value!r}"]
    with tempfile.TemporaryDirectory() as ros_home:
        commands = [[sys.executable, "-m", f"omniegocap_ros.nodes.{name}_node", *arguments] for name in names]
        processes = [subprocess.Popen(command, env=os.environ | {"ROS_HOME": ros_home}) for command in commands]
        try:
            yield processes
        finally:
            for process in processes:
                process.send_signal(signal.SIGINT)
            for process in processes:
                try:
                    process.wait(SHUTDOWN_TIMEOUT_S)
                except subprocess.TimeoutExpired:
                    process.kill()
