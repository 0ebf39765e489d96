"""The outgoing half of one page's socket."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any

import msgspec
from aiohttp import web

PING_INTERVAL_S = 0.25


class PageSender:
    """Keeps only the latest unsent message of each type, so a slow page neither delays others nor uses more memory."""

    def __init__(self, socket: web.WebSocketResponse, read_clock: Callable[[], float]) -> None:
        self.socket = socket
        self._read_clock = read_clock
        self._pending_messages: dict[str, dict[str, Any]] = {}
        self._has_pending_messages = asyncio.Event()

    def queue_message(self, message: dict[str, Any]) -> None:
        """Replace the unsent message that has the same `type`, if any."""
        self._pending_messages[message["type"]] = message
        self._has_pending_messages.set()

    async def send_messages(self) -> None:
        """Send the queued messages until the socket closes."""
        with contextlib.suppress(ConnectionError):
            while await self._has_pending_messages.wait():
                self._has_pending_messages.clear()
                messages = self._pending_messages
                self._pending_messages = {}
                for message in messages.values():
                    await self._send_message(message)

    async def send_pings(self) -> None:
        """Send the server's time periodically, for `PageClock`, until the socket closes."""
        with contextlib.suppress(ConnectionError):
            while True:
                await self._send_message({"type": "ping", "server_time": self._read_clock()})
                await asyncio.sleep(PING_INTERVAL_S)

    async def _send_message(self, message: dict[str, Any]) -> None:
        await self.socket.send_str(msgspec.json.encode(message).decode())
