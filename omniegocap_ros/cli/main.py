"""The entry point. Each command is implemented by the module of the same name, which is imported on demand."""

import argparse
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from typing import Any

from omniegocap_ros.errors import USER_ERRORS, convert_allocation_errors
from omniegocap_ros.parameter_names import use_cli_flags

COMMAND_SUMMARIES = {
    "reconstruct": "estimate full-body motion from recordings",
    "inspect": "summarize recordings, and print the command that reconstructs each",
    "calibrate": "estimate a recording's floor height and head mount, and save them",
    "view": "show a recording or a saved motion in the browser",
    "serve": "reconstruct the wearer of a headset live, from the headset's browser",
    "replay": "publish a recording to the ROS 2 nodes",
    "demo": "reconstruct the bundled recording with the nodes, or offline if ROS 2 is unavailable",
    "prepare": "convert mocap files to a training file",
    "train": "train the network",
    "evaluate": "measure accuracy",
    "benchmark": "measure speed",
}
_EXIT_INTERRUPTED = 130  # 128 + SIGINT


class _VersionAction(argparse.Action):
    """Reads the package's metadata only on request, because importing its reader slows down the start."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"{parser.prog} {version('omniegocap_ros')}")
        parser.exit()


def build_parser(selected_command: str | None) -> argparse.ArgumentParser:
    """Build a parser that lists every command, and defines the arguments of `selected_command` only."""
    parser = argparse.ArgumentParser(
        prog="omniegocap", description="Estimate full-body motion from a head-worn device."
    )
    parser.add_argument("--version", action=_VersionAction, nargs=0, help="print the version, and exit")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMAND_SUMMARIES.items():
        subparser = subparsers.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == selected_command:
            module = import_module(f"omniegocap_ros.cli.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser


@contextmanager
def _freeze_new_objects() -> Iterator[None]:
    """Exempt the imported modules from garbage collection, during the block and at exit. It takes 0.1 s of a run."""
    gc.disable()
    yield
    gc.freeze()
    gc.enable()


def main(argv: list[str] | None = None) -> int:
    """Run the command in `argv` (by default the process's arguments), and return its exit code."""
    is_entry_point = argv is None
    if argv is None:
        argv = sys.argv[1:]
    if "--ros-args" in argv:
        # `ros2 launch` appends these arguments, and rclpy reads them from sys.argv.
        argv = argv[: argv.index("--ros-args")]
    with _freeze_new_objects() if is_entry_point else nullcontext():
        parser = build_parser(argv[0] if argv else None)
    args = parser.parse_args(argv)
    try:
        with use_cli_flags(), convert_allocation_errors():
            return args.run(args) or 0
    except USER_ERRORS as error:
        print(f"omniegocap: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _EXIT_INTERRUPTED
