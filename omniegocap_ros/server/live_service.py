"""The server with the live pipeline in one process, as `omniegocap serve` runs it."""

import asyncio
import time
from collections.abc import Callable, Sequence

from omniegocap_ros.pipeline.config import Settings
from omniegocap_ros.server.body_stream import BodyListener, BodyStream
from omniegocap_ros.server.config import ServerConfig
from omniegocap_ros.server.headset_input import HeadsetInput, InputListener
from omniegocap_ros.server.webxr_server import WebXrServer

_UNIX_MINUS_MONOTONIC_S = time.time() - time.monotonic()


def read_steady_unix_time() -> float:
    """Return Unix time in seconds, without the steps that the system clock has made since the process started."""
    return time.monotonic() + _UNIX_MINUS_MONOTONIC_S


class LiveService:
    """Passes the headset's samples to `input_listeners`, and its bodies to `body_listeners` and the pages."""

    def __init__(
        self,
        config: ServerConfig,
        settings: Settings,
        *,
        body_listeners: Sequence[BodyListener] = (),
        input_listeners: Sequence[InputListener] = (),
        read_clock: Callable[[], float] = read_steady_unix_time,
    ) -> None:
        self._body_listeners = list(body_listeners)
        self._read_clock = read_clock
        headset_input = HeadsetInput([BodyStream(settings, self._body_listeners), *input_listeners])
        self.server = WebXrServer(config, headset_input, read_clock)
        self._body_listeners.append(self.server)

    async def run(self, on_listening: Callable[[], None]) -> None:
        """Serve until cancelled, or until a listener's `run_output` raises."""
        async with self.server.accept_connections():
            on_listening()
            await asyncio.gather(*(listener.run_output(self._read_clock) for listener in self._body_listeners))
