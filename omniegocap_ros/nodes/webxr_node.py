"""A driver for WebXR headsets: serves the page, publishes its poses and buttons, and shows the nodes' body in it."""

import asyncio
import sys
import threading
import time
from concurrent.futures import Future
from typing import Any

import rclpy

from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_messages import decode_body_state
from omniegocap_ros.messages.headset_messages import METADATA_TOPIC, encode_metadata
from omniegocap_ros.nodes.base import (
    DEFAULT_QUEUE_DEPTH,
    DIAGNOSTICS_PERIOD_S,
    OK,
    WARN,
    BaseNode,
    NodeStatus,
    make_best_effort_qos,
    spin_node,
)
from omniegocap_ros.nodes.config import WebXrParameters
from omniegocap_ros.server.banner import format_banner
from omniegocap_ros.server.config import FLOOR_HEIGHT_M, WRIST_PRESET
from omniegocap_ros.server.headset_input import HeadsetInput, InputListener
from omniegocap_ros.server.sample_messages import JOY_TOPIC, SAMPLE_TOPIC_TYPES, encode_joy, encode_sample
from omniegocap_ros.server.samples import Controls, HeadsetSample
from omniegocap_ros.server.webxr_server import WebXrServer
from omniegocap_ros.status import OK_STATUS, Status, StatusCode

METADATA_PERIOD_S = 1.0  # repeated, so that a bag that starts later has it
PAGE_STATUS_PERIOD_S = 0.05
_DIAGNOSTICS_TIMEOUT_S = 4 * DIAGNOSTICS_PERIOD_S
_PUBLISHING_PREFIX = "Publishing the body."  # of reconstruction_node's message, before its warnings
_NO_BODY_STATUS = Status(StatusCode.BODY_NOT_RECEIVED, "Waiting for a body from reconstruction_node.")


class WebXrNode(BaseNode[WebXrParameters], InputListener):
    """The server runs on its own thread, which also publishes the samples and owns the state that the page shows."""

    def __init__(self) -> None:
        super().__init__("webxr_node", WebXrParameters)
        self._input = HeadsetInput([self], self.config.body_timeout)
        self._server = WebXrServer(self.config, self._input, self.get_clock_seconds)
        self._reconstruction_name = f"{self.get_namespace().rstrip('/')}/reconstruction_node"
        self._reconstruction_status = OK_STATUS
        self._is_reconstruction_publishing = False
        self._reconstruction_status_time = 0.0  # on the steady clock
        self._body_stamp = 0.0
        self._page_statuses: tuple[Status, Status] | None = None
        self.create_publishers(SAMPLE_TOPIC_TYPES | {METADATA_TOPIC: ros.STRING})

        listening_loop: Future[asyncio.AbstractEventLoop] = Future()
        threading.Thread(target=asyncio.run, args=(self._run_server(listening_loop),), daemon=True).start()
        self._loop = listening_loop.result()
        print(format_banner(self._server, sys.stdout.encoding), flush=True)

        self.subscribe_topic("body/state", ros.BODY_STATE, self._on_body_state, make_best_effort_qos(1))
        diagnostics_type = "diagnostic_msgs/msg/DiagnosticArray"
        self.subscribe_topic(
            "/diagnostics", diagnostics_type, self._on_diagnostics, make_best_effort_qos(DEFAULT_QUEUE_DEPTH)
        )
        self.create_steady_timer(METADATA_PERIOD_S, self._publish_metadata)

    def get_status(self) -> NodeStatus:
        status = self._input.status
        return NodeStatus(
            level=OK if status.is_ok else WARN, code=status.code, message=status.message or "Receiving the headset."
        )

    def get_diagnostic_values(self) -> dict[str, object]:
        drop_counts = dict.copy(self._input.drop_counts)  # atomic, while the server's thread may add a key
        return {
            "samples": self._input.sample_count,
            "delay (ms)": round(1000 * self._input.delay_s, 1),
            **{f"dropped: {reason}": count for reason, count in drop_counts.items()},
        }

    def on_sample(self, sample: HeadsetSample) -> None:
        if not rclpy.ok():
            return
        if not self._input.status.is_ok:  # late buttons must not move a robot
            sample = sample._replace(controls=Controls())
        for topic, message in encode_sample(sample):
            self.publish_message(topic, message)

    def on_input_status(self, status: Status) -> None:
        if rclpy.ok() and not status.is_ok:
            self.publish_message(JOY_TOPIC, encode_joy(self.get_clock_seconds(), Controls()))

    async def _run_server(self, listening_loop: Future[asyncio.AbstractEventLoop]) -> None:
        try:
            async with self._server.accept_connections():
                listening_loop.set_result(asyncio.get_running_loop())
                await asyncio.gather(self._server.run_output(self.get_clock_seconds), self._refresh_page_status())
        except Exception as error:
            if listening_loop.done():
                raise
            listening_loop.set_exception(error)

    async def _refresh_page_status(self) -> None:
        while True:
            self._update_page_status()
            await asyncio.sleep(PAGE_STATUS_PERIOD_S)

    def _update_page_status(self) -> None:
        is_reported = time.monotonic() - self._reconstruction_status_time < _DIAGNOSTICS_TIMEOUT_S
        problem = self._reconstruction_status if is_reported else OK_STATUS
        if not self._input.status.is_ok:
            statuses = (self._input.status, OK_STATUS)
        elif self.get_clock_seconds() - self._body_stamp <= self.config.body_timeout:
            statuses = (OK_STATUS, problem if self._is_reconstruction_publishing else OK_STATUS)
        else:
            statuses = (_NO_BODY_STATUS if problem.is_ok else problem, OK_STATUS)
        if statuses != self._page_statuses:
            self._page_statuses = statuses
            self._server.on_status(*statuses)

    def _show_body(self, motion: Motion) -> None:
        self._body_stamp = float(motion.stamps[0])
        self._update_page_status()
        self._server.on_body(motion)

    def _on_body_state(self, message: Any) -> None:
        self._loop.call_soon_threadsafe(self._show_body, decode_body_state(message, load_open_body()))

    def _on_diagnostics(self, message: Any) -> None:
        for diagnostic in message.status:
            if diagnostic.name == self._reconstruction_name:
                values = {pair.key: pair.value for pair in diagnostic.values}
                text = diagnostic.message.removeprefix(_PUBLISHING_PREFIX).strip()
                self._is_reconstruction_publishing = diagnostic.message.startswith(_PUBLISHING_PREFIX)
                self._reconstruction_status = Status(StatusCode(values["status_code"]), text)
                self._reconstruction_status_time = time.monotonic()

    def _publish_metadata(self) -> None:
        self.publish_message(METADATA_TOPIC, encode_metadata(WRIST_PRESET, FLOOR_HEIGHT_M))


if __name__ == "__main__":
    spin_node(WebXrNode)
