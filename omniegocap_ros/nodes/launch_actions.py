"""Arguments and actions that both launch files share. No other module of the package imports `launch`.

`ros2 launch` runs in the system's Python, so this module may import only the standard library, yaml and ROS 2.
"""

from collections.abc import Callable, Sequence
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ament_index_python.packages import get_package_share_directory, get_packages_with_prefixes
from launch.actions import DeclareLaunchArgument, GroupAction, LogInfo, OpaqueFunction, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from launch import LaunchDescription  # type: ignore[attr-defined]  # mypy finds the directory launch/ instead
from omniegocap_ros.errors import InputError
from omniegocap_ros.files import load_yaml
from omniegocap_ros.nodes.config import LaunchParameters, NodeConfig
from omniegocap_ros.server.config import add_webxr_parameters

PACKAGE = "omniegocap_ros"
MIN_TYPO_SIMILARITY = 0.8  # difflib's ratio between an unknown argument and a declared one
_PLANNER_PARAMETERS = ("target_frame", "alignment", "moveit", "nav2", "hri")  # any of them starts planner_node


def make_launch_description(
    make_actions: Callable[[Any], list[Any]], extra_arguments: Sequence[Any] = ()
) -> LaunchDescription:
    """Declare the shared arguments and `extra_arguments`, and call `make_actions` with the launch context."""
    actions = [*extra_arguments, *_declare_arguments(), OpaqueFunction(function=make_actions)]
    # The group keeps our defaults, such as an empty use_sim_time, out of an including launch file's other actions.
    return LaunchDescription([GroupAction(actions)])


def _declare_arguments() -> list[Any]:
    """Declare the launch-only arguments, and one argument for each node parameter."""
    arguments = [
        DeclareLaunchArgument("namespace", default_value="", description="namespace of this wearer's nodes and topics"),
        DeclareLaunchArgument(
            "config",
            default_value=_get_config_path("omniegocap.yaml"),
            description="path of a parameter file; launch arguments override it",
        ),
        DeclareLaunchArgument("rviz", default_value="true", description="start RViz"),
    ]
    for option in fields(LaunchParameters):
        description = option.metadata["help"]
        if option.default is not None:
            description += f" ({option.default} if unset)"
        arguments.append(DeclareLaunchArgument(option.name, default_value="", description=description))
    return arguments


def read_parameters(context: Any) -> dict[str, Any]:
    """Return the parameters in the parameter file's `/**` section, overridden by the launch arguments."""
    _reject_misspelt_arguments(context.argv)
    arguments = context.launch_configurations
    sections = load_yaml(Path(arguments["config"]).expanduser()) or {}
    wildcard_section = sections.get("/**") or {}
    parameters = dict(wildcard_section.get("ros__parameters") or {})
    for name in LaunchParameters.get_value_types():
        if arguments[name]:
            parameters[name] = LaunchParameters.coerce_value(name, arguments[name])
    return parameters


def handle_process_exit(event: Any, context: Any) -> Any:
    """Shut the launch down when a process exits. Only an exception gives the launch a non-zero exit status."""
    if event.returncode and not context.is_shutdown:
        raise InputError(f"{event.process_name} failed with exit status {event.returncode}; see its output above.")
    return Shutdown()


def make_node_actions(context: Any, parameters: dict[str, Any]) -> list[Any]:
    """Return the actions that start the nodes that `parameters` enables, and RViz."""
    arguments = context.launch_configurations
    executables = ["calibration_node", "reconstruction_node"]
    has_planner = any(parameters.get(name) for name in _PLANNER_PARAMETERS)
    if has_planner:
        executables.append("planner_node")
    if parameters.get("rig"):
        executables.append("fusion_node")
    if parameters.get("teleoperation"):
        executables.append("teleoperation_node")
    if parameters.get("webxr"):
        executables.append("webxr_node")
        parameters = add_webxr_parameters(parameters)
    # launch_ros would parse an untyped string as YAML.
    typed_parameters = {
        name: ParameterValue(value, value_type=str) if isinstance(value, str) else value
        for name, value in parameters.items()
    }
    actions = [
        Node(
            package=PACKAGE,
            executable=executable,
            namespace=arguments["namespace"],
            parameters=[str(Path(arguments["config"]).expanduser()), typed_parameters],
            output="screen",
            # planner_node must continue to publish the occupied space if another node exits.
            on_exit=None if has_planner and executable != "planner_node" else handle_process_exit,
        )
        for executable in executables
    ]
    if arguments["rviz"].lower() == "true":
        actions.append(_make_rviz_action(arguments["namespace"], parameters))
    return actions


def _get_config_path(file_name: str) -> str:
    return str(Path(get_package_share_directory(PACKAGE)) / "config" / file_name)


def _reject_misspelt_arguments(argv: list[str]) -> None:
    """Reject only names that resemble a declared argument: others may belong to an including launch file."""
    declared_names = [argument.name for argument in _declare_arguments()]
    for argument in argv:
        name = argument.partition(":=")[0]
        if name in declared_names:
            continue
        if matches := get_close_matches(name, declared_names, n=1, cutoff=MIN_TYPO_SIMILARITY):
            raise InputError(f"There is no argument {name}. Did you mean {matches[0]}?")


def _make_rviz_action(namespace: str, parameters: dict[str, Any]) -> Any:
    if "rviz2" not in get_packages_with_prefixes():
        return LogInfo(msg="rviz2 is not installed, so the nodes run without it.")
    fixed_frame = NodeConfig(frame_prefix=parameters.get("frame_prefix")).resolve_frame_prefix(namespace) + "floor"
    return Node(
        package="rviz2",
        executable="rviz2",
        namespace=namespace,
        arguments=["-d", _get_config_path("omniegocap.rviz"), "-f", fixed_frame],
        parameters=[{"use_sim_time": parameters["use_sim_time"]}] if "use_sim_time" in parameters else [],
    )
