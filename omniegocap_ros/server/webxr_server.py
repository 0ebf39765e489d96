"""The HTTPS server of the WebXR page: it receives the wearer's input, and sends the body to every open page."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import numpy as np
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler
from yarl import URL

from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.server.access import MAX_PAIRING_FAILURE_COUNT, Credentials, RateLimiter
from omniegocap_ros.server.addresses import list_interface_addresses, select_addresses
from omniegocap_ros.server.body_stream import BodyListener
from omniegocap_ros.server.certificate import load_tls_identity
from omniegocap_ros.server.config import ServerConfig
from omniegocap_ros.server.headset_input import NO_WEARER_STATUS, HeadsetInput, PageState
from omniegocap_ros.server.page import create_page_application, encode_body, make_mesh_response
from omniegocap_ros.server.page_socket import PageSender
from omniegocap_ros.status import OK_STATUS, Status
from omniegocap_ros.visualization.mannequin import build_rest_mesh

MAX_SOCKET_COUNT = 16
_MAX_BUFFERED_MESSAGE_BYTES = 1 << 18  # a larger message closes its socket, because it cannot be skipped
_HEARTBEAT_INTERVAL_S = 10.0
_TIMEOUT_CHECK_INTERVAL_S = 0.02
_SHUTDOWN_TIMEOUT_S = 1.0
_TOKEN_PATHS = ("/ws", "/session", "/mesh")


class WebXrServer(BodyListener):
    """Serves the page for `headset_input`. `read_clock` returns the time of the samples' stamps, in seconds."""

    def __init__(self, config: ServerConfig, headset_input: HeadsetInput, read_clock: Callable[[], float]) -> None:
        self.headset_input = headset_input
        self.credentials = Credentials()
        self.addresses = select_addresses(config.host, list_interface_addresses())
        self.tls_identity = load_tls_identity(config, self.addresses.url_hosts)
        self.port = config.port
        self._config = config
        self._read_clock = read_clock
        self._senders: set[PageSender] = set()
        self._unsent_motion: Motion | None = None
        self.on_status(NO_WEARER_STATUS, OK_STATUS)
        build_rest_mesh(load_open_body(), np.zeros(BETA_COUNT))  # fills a cache, so that no request delays a sample

    def get_urls(self) -> list[URL]:
        """Return the page's URL, with the token, for each address. A `port` of 0 is resolved while listening."""
        query = {"token": self.credentials.token}
        return [
            URL.build(scheme="https", host=host, port=self.port, path="/", query=query)
            for host in self.addresses.url_hosts
        ]

    def on_body(self, motion: Motion) -> None:
        # Encoding is deferred, so that it follows the other listeners, and skips all but the last of held frames.
        if self._unsent_motion is None:
            asyncio.get_running_loop().call_soon(self._broadcast_body)
        self._unsent_motion = motion

    def on_status(self, status: Status, warning: Status) -> None:
        self._status_message = {
            "type": "status",
            "code": status.code.value,
            "message": status.message,
            "warning": warning.message,
        }
        self._broadcast_message(self._status_message)

    @asynccontextmanager
    async def accept_connections(self) -> AsyncIterator[None]:
        """Accept connections within the block."""
        application = create_page_application([self._check_access])
        application.router.add_get("/session", self._get_session)
        application.router.add_get("/mesh", self._get_mesh)
        application.router.add_get("/ws", self._serve_socket)
        application.router.add_get("/certificate.cer", self._get_authority)
        application.router.add_post("/pair", self._pair_page)
        application.on_shutdown.append(self._close_sockets)
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=_SHUTDOWN_TIMEOUT_S)
        await runner.setup()
        try:
            await self._bind_addresses(runner)
            yield
        finally:
            await runner.cleanup()

    async def run_output(self, read_clock: Callable[[], float]) -> None:
        while True:
            await asyncio.sleep(_TIMEOUT_CHECK_INTERVAL_S)
            self.headset_input.check_timeout(read_clock())

    async def _bind_addresses(self, runner: web.AppRunner) -> None:
        for host in self.addresses.bind_hosts:
            try:
                await web.TCPSite(runner, host, self.port, ssl_context=self.tls_identity.context).start()
            except OSError as error:
                raise InputError(
                    f"Cannot listen with {format_parameter_value('host', self._config.host)} and "
                    f"{format_parameter_value('port', self._config.port)}: {error.strerror or error}."
                ) from error
            self.port = runner.addresses[0][1]

    def _broadcast_body(self) -> None:
        motion = self._unsent_motion
        self._unsent_motion = None
        if motion is not None and self._senders:
            self._broadcast_message(encode_body(motion, 0))

    def _broadcast_message(self, message: dict[str, Any]) -> None:
        for sender in self._senders:
            sender.queue_message(message)

    @web.middleware
    async def _check_access(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Browsers always send Origin with a socket or a POST. Other clients need only the token.
        own_origin = f"https://{request.host}"
        if request.headers.get("Origin", own_origin) != own_origin:
            raise web.HTTPForbidden(text="The Origin header must be this server's origin.")
        if request.path in _TOKEN_PATHS and not self.credentials.is_valid_token(request.query.get("token", "")):
            raise web.HTTPUnauthorized(text="The query parameter token must be the token in the printed URL.")
        return await handler(request)

    async def _get_session(self, _request: web.Request) -> web.Response:
        return web.json_response({"mode": "live"})

    async def _get_mesh(self, request: web.Request) -> web.Response:
        return make_mesh_response(request, load_open_body())

    async def _get_authority(self, _request: web.Request) -> web.Response:
        if self.tls_identity.authority_der is None:
            raise web.HTTPNotFound(text="The server uses a certificate that it did not generate.")
        return web.Response(body=self.tls_identity.authority_der, content_type="application/x-x509-ca-cert")

    async def _pair_page(self, request: web.Request) -> web.Response:
        if token := self.credentials.redeem_pairing_code(await request.read()):
            return web.Response(text=token)
        if self.credentials.is_pairing_locked:
            raise web.HTTPTooManyRequests(
                text=f"Pairing is locked after {MAX_PAIRING_FAILURE_COUNT} wrong codes. "
                "Open the printed URL, or restart the server."
            )
        raise web.HTTPForbidden(text="The pairing code is wrong. It changes each time that the server starts.")

    async def _serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._senders) >= MAX_SOCKET_COUNT:
            raise web.HTTPServiceUnavailable(text=f"The limit of {MAX_SOCKET_COUNT} open pages is reached.")
        socket = web.WebSocketResponse(
            timeout=_SHUTDOWN_TIMEOUT_S,
            heartbeat=_HEARTBEAT_INTERVAL_S,
            compress=False,
            max_msg_size=_MAX_BUFFERED_MESSAGE_BYTES,
        )
        await socket.prepare(request)
        page = PageState(rate_limiter=RateLimiter(self._read_clock()))
        sender = PageSender(socket, self._read_clock)
        sender.queue_message(self._status_message)
        self._senders.add(sender)
        tasks = [asyncio.create_task(sender.send_pings()), asyncio.create_task(sender.send_messages())]
        try:
            async for message in socket:
                if message.type is WSMsgType.ERROR:
                    self.headset_input.drop_counts["socket error"] += 1
                elif not self.headset_input.handle_text(page, message.data, self._read_clock()):
                    sender.queue_message({"type": "refused"})
        finally:
            self._senders.discard(sender)
            self.headset_input.remove_page(page)
            for task in tasks:
                task.cancel()
        return socket

    async def _close_sockets(self, _application: web.Application) -> None:
        await asyncio.gather(*(sender.socket.close(code=WSCloseCode.GOING_AWAY) for sender in self._senders))
