"""Evaluates a launch file with minimal `launch` and `launch_ros` modules, and prints its nodes as JSON.

Usage: python -I -S launch_stand_in.py MODULE_DIRECTORY LAUNCH_FILE [NAME:=VALUE ...]
MODULE_DIRECTORY holds the only importable modules besides the standard library. No registry has the real `launch`.
"""

import json
import runpy
import sys
from types import SimpleNamespace


def declare_argument(name, description, default_value=None):
    def execute(context):
        context.launch_configurations.setdefault(name, default_value)

    return SimpleNamespace(name=name, execute=execute)


def make_node(executable, parameters=(), arguments=(), **_):
    overrides = {name: value for entry in parameters if isinstance(entry, dict) for name, value in entry.items()}
    node = {"parameters": overrides, "arguments": arguments}
    return SimpleNamespace(execute=lambda context: context.nodes.update({executable: node}))


def make_group(actions):
    return SimpleNamespace(execute=lambda context: [action.execute(context) for action in actions])


def make_opaque_function(function):
    return SimpleNamespace(execute=lambda context: make_group(function(context)).execute(context))


def main(module_directory, launch_path, *argv):
    sys.path.append(module_directory)
    sys.modules["launch"] = SimpleNamespace(LaunchDescription=make_group)
    sys.modules["launch.actions"] = SimpleNamespace(
        DeclareLaunchArgument=declare_argument,
        GroupAction=make_group,
        LogInfo=lambda msg: make_group([]),
        OpaqueFunction=make_opaque_function,
        Shutdown=None,
    )
    sys.modules["launch_ros.actions"] = SimpleNamespace(Node=make_node)
    sys.modules["launch_ros.parameter_descriptions"] = SimpleNamespace(ParameterValue=lambda value, value_type: value)
    context = SimpleNamespace(argv=argv, launch_configurations=dict(item.split(":=", 1) for item in argv), nodes={})
    runpy.run_path(launch_path)["generate_launch_description"]().execute(context)
    print(json.dumps(context.nodes))


if __name__ == "__main__":
    main(*sys.argv[1:])
