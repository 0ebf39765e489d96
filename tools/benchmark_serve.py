"""Measure the latency and the memory of `omniegocap serve`, through its TLS socket on the loopback interface.

A client in the same process streams the synthetic recording at 90 Hz, as tracked hands, and receives the bodies.
The latency runs from just before a frame is sent to the body that it completes, so it includes the encryption.
The first part is paced in real time, and gives the latencies. The rest runs as fast as possible, on a simulated clock.
"""

import argparse
import asyncio
import json
import os
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import aiohttp
import msgspec
import numpy as np
import psutil

from omniegocap_ros import api
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.server.body_stream import BodyListener
from omniegocap_ros.server.config import FLOOR_HEIGHT_M, HAND_PRESET, ServerConfig
from omniegocap_ros.server.headset_input import InputListener
from omniegocap_ros.server.live_service import LiveService
from omniegocap_ros.server.recorder import BagRecorder
from omniegocap_ros.server.samples import HeadsetSample
from omniegocap_ros.simulation.webxr_frames import iterate_frame_messages, make_tracker_samples

FRAME_RATE_HZ = 90
WARM_UP_S = 3  # until wear is confirmed, bodies are held
MEMORY_READING_COUNT = 12
SAMPLE_TIMEOUT_S = 30


class BenchmarkClient(BodyListener, InputListener):
    """Is both the page and a listener of the server, whose clock is `now`."""

    def __init__(self) -> None:
        self.now = 0.0
        self.latencies_s: dict[str, list[float]] = {"body": [], "body_cpu": [], "page": []}
        self.memory_mb: dict[str, float] = {}
        self.body_count = 0
        self._send_time = self._send_cpu_time = 0.0
        self._send_time_by_stamp: dict[float, float] = {}
        self._is_timing = False
        self._is_processed = asyncio.Event()

    def on_body(self, motion: Motion) -> None:
        self.body_count += 1
        if self._is_timing:
            self.latencies_s["body"].append(time.perf_counter() - self._send_time)
            self.latencies_s["body_cpu"].append(time.thread_time() - self._send_cpu_time)
            self._send_time_by_stamp[float(motion.stamps[0])] = self._send_time

    def on_sample(self, sample: HeadsetSample) -> None:
        self._is_processed.set()

    async def receive_bodies(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for socket_message in socket:
            message = msgspec.json.decode(socket_message.data)
            if message["type"] == "ping":
                await socket.send_json({"type": "pong", "server_time": message["server_time"], "page_time": self.now})
            elif send_time := self._send_time_by_stamp.pop(message.get("stamp"), None):
                self.latencies_s["page"].append(time.perf_counter() - send_time)

    async def send_frames(self, socket: aiohttp.ClientWebSocketResponse, duration_s: float, paced_s: float) -> None:
        await socket.send_json({"type": "pong", "server_time": self.now, "page_time": self.now})
        await socket.send_json({"type": "start", "page_id": "benchmark"})
        samples = make_tracker_samples(HAND_PRESET, duration_s, FRAME_RATE_HZ)
        frames_per_reading = max(1, len(samples["head"]) // MEMORY_READING_COUNT)
        for frame_count, frame in enumerate(iterate_frame_messages(samples, as_hands=True), start=1):
            text = msgspec.json.encode(frame).decode()
            if frame["time"] < paced_s:
                await asyncio.sleep(self._send_time + 1 / FRAME_RATE_HZ - time.perf_counter())
            self.now = frame["time"]
            self._is_timing = WARM_UP_S < self.now < paced_s
            self._is_processed.clear()
            self._send_time = time.perf_counter()
            self._send_cpu_time = time.thread_time()
            await socket.send_str(text)
            await asyncio.wait_for(self._is_processed.wait(), SAMPLE_TIMEOUT_S)
            if frame_count % frames_per_reading == 0:
                self.memory_mb[f"{self.now / 60:.1f}"] = round(psutil.Process().memory_info().rss / 1e6, 1)


async def run_benchmark(duration_s: float, paced_s: float, recorders: list[BagRecorder]) -> dict[str, object]:
    client = BenchmarkClient()
    service = LiveService(
        ServerConfig(host="127.0.0.1", port=0),
        api.Settings(),
        body_listeners=[client],
        input_listeners=[*recorders, client],
        read_clock=lambda: client.now,
    )
    is_listening = asyncio.Event()
    server_task = asyncio.create_task(service.run(is_listening.set))
    await asyncio.wait_for(is_listening.wait(), SAMPLE_TIMEOUT_S)
    [url] = service.server.get_urls()
    socket_url = url.with_path("/ws").with_query(url.query)
    async with aiohttp.ClientSession() as session, session.ws_connect(socket_url, ssl=False) as socket:
        receiver_task = asyncio.create_task(client.receive_bodies(socket))
        await client.send_frames(socket, duration_s, paced_s)
        receiver_task.cancel()
    server_task.cancel()
    return {
        "bodies": client.body_count,
        "dropped_messages": service.server.headset_input.drop_counts,
        "latency_ms": {
            name: {f"p{rank}": round(1000 * np.percentile(values, rank), 2) for rank in (50, 99, 100)}
            for name, values in client.latencies_s.items()
        },
        "resident_memory_mb_by_minute": client.memory_mb,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60, help="duration of the input (default: %(default)s)")
    parser.add_argument("--paced-seconds", type=float, default=120, help="of real time (default: %(default)s)")
    parser.add_argument("--record", action="store_true", help="also record to a temporary bag")
    args = parser.parse_args()
    with ExitStack() as exit_stack:
        directory = Path(exit_stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["XDG_STATE_HOME"] = str(directory)  # for the certificate
        recorders = [exit_stack.enter_context(BagRecorder(directory / "a.mcap", FLOOR_HEIGHT_M))] if args.record else []
        print(json.dumps(asyncio.run(run_benchmark(60 * args.minutes, args.paced_seconds, recorders)), indent=2))


if __name__ == "__main__":
    main()
