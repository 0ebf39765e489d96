"""`omniegocap serve`: reconstruct the body of a headset's wearer, from the headset's browser."""

import argparse
import asyncio
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from omniegocap_ros import api
from omniegocap_ros.cli.arguments import add_options, validate_output_option
from omniegocap_ros.files import unwind_on_termination
from omniegocap_ros.server.banner import format_banner
from omniegocap_ros.server.body_stream import BodyListener
from omniegocap_ros.server.config import FLOOR_HEIGHT_M, ServerConfig
from omniegocap_ros.server.headset_input import HeadsetInput
from omniegocap_ros.server.live_service import LiveService
from omniegocap_ros.server.recorder import BagRecorder
from omniegocap_ros.server.teleoperation_listener import TeleoperationListener
from omniegocap_ros.status import Status, StatusCode
from omniegocap_ros.teleoperation.config import TeleoperationConfig
from omniegocap_ros.teleoperation.controls import CONTROLS_HELP
from omniegocap_ros.teleoperation.output import TeleoperationOutput

_SETTING_NAMES = ("floor", "height", "body_model", "weights", "output_rate", "keep_repeats")
_RECORDER_CHECK_INTERVAL_S = 1.0


class _ConsoleReporter(BodyListener):
    """Prints each change of the status, and a failure of the recording."""

    def __init__(self, recorder: BagRecorder | None) -> None:
        self._recorder = recorder
        self._printed_key: tuple[str, StatusCode] | None = None

    def on_status(self, status: Status, warning: Status) -> None:
        key = ("".join(filter(str.isalpha, status.message)), warning.code)  # ignores a change of numbers only
        if key != self._printed_key:
            self._printed_key = key
            _print_message(status.message or f"Tracking. {warning.message}".strip())

    async def run_output(self, read_clock: Callable[[], float]) -> None:
        if self._recorder is None:
            return
        while not self._recorder.has_failed:
            await asyncio.sleep(_RECORDER_CHECK_INTERVAL_S)
        print("omniegocap: Recording has stopped after a write error. Tracking continues.", file=sys.stderr)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, ServerConfig)
    parser.add_argument("--record", type=Path, metavar="PATH", help="record the headset's input to a new .mcap file")
    add_options(parser, api.Settings, _SETTING_NAMES)
    add_options(parser, TeleoperationConfig)


def run(args: argparse.Namespace) -> None:
    config = ServerConfig.from_values(vars(args))
    settings = api.Settings.from_values(vars(args))
    validate_output_option("record", args.record, ".mcap")
    recorder = None
    if args.record:
        recorder = BagRecorder(args.record, FLOOR_HEIGHT_M if settings.floor is None else settings.floor)
    body_listeners: list[BodyListener] = [_ConsoleReporter(recorder)]
    teleoperation_config = TeleoperationConfig.from_values(vars(args))
    teleoperation_output = None
    if teleoperation_config.teleoperation:
        teleoperation_output = TeleoperationOutput(teleoperation_config)
        body_listeners.append(TeleoperationListener(teleoperation_output, _print_message))
    service = LiveService(
        config, settings, body_listeners=body_listeners, input_listeners=[recorder] if recorder else []
    )

    def print_banner() -> None:
        if teleoperation_output:
            print(f"Targets for a humanoid are on {teleoperation_output.publisher.address}. {CONTROLS_HELP}")
        print(format_banner(service.server, sys.stdout.encoding), "Ctrl-C stops.", sep="\n", flush=True)

    with unwind_on_termination(), ExitStack() as exit_stack, suppress(KeyboardInterrupt):
        if recorder:
            exit_stack.enter_context(recorder)
        if teleoperation_output:
            exit_stack.callback(teleoperation_output.close)
        asyncio.run(service.run(print_banner))
    _print_counts(service.server.headset_input)
    if recorder:
        print(f"Wrote {args.record}" if recorder.sample_count else f"{args.record} was not written: no samples.")


def _print_message(message: str) -> None:
    with suppress(BrokenPipeError):
        print(message, flush=True)


def _print_counts(headset_input: HeadsetInput) -> None:
    drops = ", ".join(f"{count} {reason}" for reason, count in headset_input.drop_counts.most_common())
    print(f"Received {headset_input.sample_count} samples. Dropped messages: {drops or 'none'}.")
