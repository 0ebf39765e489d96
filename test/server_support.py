"""A server on the loopback interface with a simulated clock, and listeners that store what they receive."""

import asyncio
import json
import threading
import time
from contextlib import suppress

import aiohttp
from yarl import URL

from omniegocap_ros import api
from omniegocap_ros.server.body_stream import BodyListener
from omniegocap_ros.server.config import ServerConfig
from omniegocap_ros.server.headset_input import InputListener
from omniegocap_ros.server.live_service import LiveService
from omniegocap_ros.simulation.webxr_frames import make_tracker_samples

TIMEOUT_S = 60
SERVER_START_TIME_S = 5000.0


def wait_until(condition, sleep=time.sleep):
    deadline = time.monotonic() + TIMEOUT_S
    while not condition():
        assert time.monotonic() < deadline, "timeout"
        sleep(0.002)


def make_reach_samples(device):
    """Return 3 s at 30 Hz in which the wearer lowers one hand, and crouches with both in view."""
    return {name: rows[rows[:, 0] >= 9] for name, rows in make_tracker_samples(device, 12, rate_hz=30).items()}


class StoringListener(BodyListener, InputListener):
    def __init__(self):
        self.motions = []
        self.statuses = []
        self.controls = []
        self.samples = []
        self.wearer_change_count = 0

    def on_body(self, motion):
        self.motions.append(motion)

    def on_status(self, status, warning):
        self.statuses.append(status)

    def on_controls(self, stamp, controls):
        self.controls.append(controls)

    def on_sample(self, sample):
        self.samples.append(sample)

    def on_wearer_change(self):
        self.wearer_change_count += 1


class RunningService:
    """A context manager that runs a `LiveService` in a thread. Its clock is the attribute `now`."""

    def __init__(self):
        self.now = SERVER_START_TIME_S
        self.listener = StoringListener()
        self._service = LiveService(
            ServerConfig(host="127.0.0.1", port=0),
            api.Settings(),
            body_listeners=[self.listener],
            input_listeners=[self.listener],
            read_clock=lambda: self.now,
        )
        self.server = self._service.server
        self.input = self.server.headset_input
        self._is_listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run_service()), daemon=True)

    def __enter__(self):
        self._thread.start()
        assert self._is_listening.wait(TIMEOUT_S)
        [self.url] = self.server.get_urls()
        return self

    def __exit__(self, *_exception):
        self._task.get_loop().call_soon_threadsafe(self._task.cancel)
        self._thread.join(TIMEOUT_S)

    async def _run_service(self):
        self._task = asyncio.current_task()
        with suppress(asyncio.CancelledError):
            await self._service.run(self._is_listening.set)


class SocketClient:
    """Speaks the page's protocol. Its clock is `read_server_time` minus `offset_s`."""

    def __init__(self, url, read_server_time, offset_s):
        self._read_server_time = read_server_time
        self._offset_s = offset_s
        self._loop = asyncio.new_event_loop()
        self._loop.run_until_complete(self._open_socket(URL(str(url))))

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        self._loop.run_until_complete(self._session.close())
        self._loop.close()

    async def _open_socket(self, url):
        self._session = aiohttp.ClientSession()
        socket_url = url.with_path("/ws").with_query(url.query)
        self._socket = await self._session.ws_connect(socket_url, ssl=False, origin=str(url.origin()))

    def send_message(self, message):
        self._loop.run_until_complete(
            self._socket.send_str(message if isinstance(message, str) else json.dumps(message))
        )

    def receive_message(self, message_type, **expected_fields):
        """Return the next message that has these fields."""
        expected_items = {"type": message_type, **expected_fields}.items()
        deadline = time.monotonic() + TIMEOUT_S
        while True:
            assert time.monotonic() < deadline, "timeout"
            message = self._loop.run_until_complete(self._socket.receive_json(timeout=TIMEOUT_S))
            if expected_items <= message.items():
                return message

    def start_wearer(self):
        """Synchronize the clock, and become the wearer. The pong is stamped when it is sent, like its ping."""
        self.receive_message("ping")
        self.pong_time = self._read_server_time()
        self.send_message({"type": "pong", "server_time": self.pong_time, "page_time": self.pong_time - self._offset_s})
        self.send_message({"type": "start", "page_id": "test"})
        self.receive_message("status", message="Waiting for the headset's first pose.")
