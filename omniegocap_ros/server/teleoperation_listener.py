"""The output of `serve --teleoperation`."""

import asyncio
from collections.abc import Callable

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.server.body_stream import BodyListener
from omniegocap_ros.server.live_service import read_steady_unix_time
from omniegocap_ros.server.samples import Controls
from omniegocap_ros.status import Status
from omniegocap_ros.teleoperation.config import OUTPUT_PERIOD_S
from omniegocap_ros.teleoperation.controls import OperatorInput
from omniegocap_ros.teleoperation.output import TeleoperationOutput


class TeleoperationListener(BodyListener):
    """Feeds `output`, and passes each change of its message to `on_message`. `read_clock` is the service's clock."""

    def __init__(
        self,
        output: TeleoperationOutput,
        on_message: Callable[[str], None],
        read_clock: Callable[[], float] = read_steady_unix_time,
    ) -> None:
        self._output = output
        self._on_message = on_message
        self._read_clock = read_clock

    def on_body(self, motion: Motion) -> None:
        now = self._read_clock()
        self._output.teleoperator.add_body(motion, now, age=now - float(motion.stamps[0]))

    def on_status(self, status: Status, warning: Status) -> None:
        if not status.is_ok:
            self._output.teleoperator.report_loss(status.message)

    def on_controls(self, stamp: float, controls: Controls) -> None:
        operator_input = OperatorInput(
            engage_pressed=controls.left.primary or controls.right.primary,
            stop_pressed=controls.left.secondary or controls.right.secondary,
            triggers=(controls.left.trigger, controls.right.trigger),
        )
        self._output.controls.process_input(operator_input, self._read_clock())

    async def run_output(self, read_clock: Callable[[], float]) -> None:
        try:
            await self._publish_targets(read_clock)
        finally:  # the server's shutdown can take seconds, during which the target would be frozen
            self._output.blend_to_stance()

    async def _publish_targets(self, read_clock: Callable[[], float]) -> None:
        loop = asyncio.get_running_loop()
        due_time = loop.time()
        reported_message = self._output.teleoperator.message
        while True:
            now = read_clock()
            self._output.publish_target(now, stamp=now)
            if self._output.teleoperator.message != reported_message:
                reported_message = self._output.teleoperator.message
                self._on_message(reported_message)
            due_time = max(due_time + OUTPUT_PERIOD_S, loop.time())
            await asyncio.sleep(due_time - loop.time())
