"""What `serve` and teleoperation_node share: a teleoperator with its controls and its socket."""

import math
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack

from omniegocap_ros.planning.config import DEFAULT_BODY_TIMEOUT_S
from omniegocap_ros.teleoperation.config import OUTPUT_PERIOD_S, TeleoperationConfig
from omniegocap_ros.teleoperation.controls import EngagementControls
from omniegocap_ros.teleoperation.sockets import TargetPublisher
from omniegocap_ros.teleoperation.teleoperator import STOP_DURATION_S, Teleoperator

EXIT_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class TeleoperationOutput:
    """Publishes the targets of `teleoperator` on ZeroMQ, and passes each PICO-shaped payload to `on_payload`.

    The owner calls `publish_target` at 50 Hz, and `close` at the end, from the main thread.
    """

    def __init__(
        self,
        config: TeleoperationConfig,
        body_timeout: float = DEFAULT_BODY_TIMEOUT_S,
        on_payload: Callable[[bytes], None] | None = None,
    ) -> None:
        self.teleoperator = Teleoperator(body_timeout)
        self.controls = EngagementControls(self.teleoperator)
        self.publisher = TargetPublisher(config)
        self._on_payload = on_payload
        self._last_time = 0.0
        self._last_stamp = 0.0

    def publish_target(self, now: float, stamp: float) -> None:
        """Publish the target for the teleoperator's time `now`, with `stamp`."""
        self._last_time = now
        self._last_stamp = stamp
        payload = self.publisher.publish_target(self.teleoperator.update_target(now)._replace(stamp=stamp))
        if self._on_payload:
            self._on_payload(payload)

    def blend_to_stance(self) -> None:
        """Stop, and publish until the target is in the neutral stance, since a controller holds the last one.

        This blocks for up to `STOP_DURATION_S`, and ignores `EXIT_SIGNALS` meanwhile.
        """
        self.teleoperator.stop("The process is exiting.")
        if self.teleoperator.is_neutral:
            return
        with ExitStack() as exit_stack:
            for number in EXIT_SIGNALS:
                previous_handler = signal.signal(number, signal.SIG_IGN)
                exit_stack.callback(signal.signal, number, previous_handler)
            for _ in range(math.ceil(STOP_DURATION_S / OUTPUT_PERIOD_S)):
                time.sleep(OUTPUT_PERIOD_S)
                self.publish_target(self._last_time + OUTPUT_PERIOD_S, self._last_stamp + OUTPUT_PERIOD_S)

    def close(self) -> None:
        """Call `blend_to_stance`, and close the socket."""
        try:
            self.blend_to_stance()
        finally:
            self.publisher.close()
