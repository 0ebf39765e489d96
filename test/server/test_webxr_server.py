import asyncio
import re
import signal
import ssl
import subprocess
import sys
import time

import aiohttp
import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.body import colors
from omniegocap_ros.cli.main import main
from omniegocap_ros.server.access import MAX_PAIRING_FAILURE_COUNT
from omniegocap_ros.server.page import STATIC_DIRECTORY
from omniegocap_ros.simulation.webxr_frames import iterate_frame_messages
from server_support import SocketClient, make_reach_samples, wait_until
from support import ROOT

SOCKET_HEADERS = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def request_path(service, path, method="GET", **options):
    """Return the status and the body. The certificate must be valid for a client that trusts the served authority."""

    async def send_request():
        context = ssl.create_default_context(cadata=service.server.tls_identity.authority_der)
        url = service.url.with_path(path)
        async with aiohttp.ClientSession() as session, session.request(method, url, ssl=context, **options) as response:
            return response.status, b"" if response.status == 101 else await response.read()

    return asyncio.run(send_request())


def test_socket_requires_the_token_and_the_origin(service):
    def get_status(token, origin=None):
        headers = SOCKET_HEADERS | ({"Origin": origin} if origin else {})
        return request_path(service, "/ws", params={"token": token}, headers=headers)[0]

    token = service.server.credentials.token
    own_origin = str(service.url.origin())
    assert [get_status(token, own_origin), get_status(token)] == [101, 101]
    invalid_tokens = ("", token[:-1], "é", service.server.credentials.pairing_code)
    assert {get_status(invalid_token, own_origin) for invalid_token in invalid_tokens} == {401}
    other_origins = ("null", "https://127.0.0.1:1", own_origin.replace("https", "http"))
    assert {get_status(token, origin) for origin in other_origins} == {403}
    assert [request_path(service, path)[0] for path in ("/", "/session", "/mesh")] == [200, 401, 401]
    assert request_path(service, "/mesh", params={"token": token, "betas": "1,x"})[0] == 400
    assert request_path(service, "/certificate.cer") == (200, service.server.tls_identity.authority_der)


def test_pairing_code_gives_the_token_until_pairing_is_locked(service):
    credentials = service.server.credentials
    code = credentials.pairing_code
    assert request_path(service, "/pair", "POST", data=f" {code[:3]} {code[3:]}") == (200, credentials.token.encode())
    for _ in range(MAX_PAIRING_FAILURE_COUNT):
        assert request_path(service, "/pair", "POST", data="wrong")[0] in (403, 429)
    assert request_path(service, "/pair", "POST", data=code)[0] == 429


def test_socket_survives_bad_messages_and_returns_the_body(service):
    with SocketClient(service.url, lambda: service.now, offset_s=service.now) as client:
        client.start_wearer()
        client.send_message("not JSON")
        client.send_message(" " * 100_000)
        start_time = service.now
        for index, frame in enumerate(iterate_frame_messages(make_reach_samples("openxr"), as_hands=True)):
            service.now = start_time + frame["time"]
            client.send_message(frame)
            wait_until(lambda index=index: len(service.listener.samples) > index)
        motion = service.listener.motions[-1]
        body = client.receive_message("body", stamp=motion.stamps[0])
    assert np.allclose(body["joints"], motion.joints[0], atol=1e-4)
    assert service.input.drop_counts == {"malformed": 1, "too large": 1}
    wait_until(lambda: "connection" in service.listener.statuses[-1].message)


def test_used_port_is_named(service, capsys):
    assert main(["serve", "--host", "127.0.0.1", "--port", str(service.url.port)]) == 1
    assert f"--port ({service.url.port})" in capsys.readouterr().err


def test_command_prints_its_url_and_finishes_the_recording_on_sigterm(tmp_path):
    bag_path = tmp_path / "new" / "walk.mcap"
    options = ["--host", "127.0.0.1", "--port", "0", "--record", bag_path]
    command = [sys.executable, "-m", "omniegocap_ros", "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            banner = "".join(iter(lambda: server.stdout.readline() or "Ctrl-C stops.\n", "Ctrl-C stops.\n"))
            assert "this computer only" in banner
            assert re.search(r"pairing code \d{6}", banner)
            [url] = re.findall(r"https://127\.0\.0\.1:\d+/\?token=\w+", banner)
            with SocketClient(url, time.time, offset_s=0) as client:
                client.start_wearer()
                for frame in iterate_frame_messages(make_reach_samples("openxr"), as_hands=True):
                    client.send_message(frame | {"time": time.time()})
                    time.sleep(0.01)
                client.send_message({"type": "loss", "reason": "blurred"})
                client.receive_message("status", message="Tracking is paused while the headset's system menu is open.")
        finally:
            server.send_signal(signal.SIGTERM)
    recording = api.read_source(bag_path, api.Settings())
    assert (recording.device, recording.floor, recording.notes) == ("openxr", 0, [])


def test_page_has_the_colors_of_the_rendered_figures():
    style = (STATIC_DIRECTORY / "style.css").read_text()
    for name in ("seen", "inferred", "background", "floor", "text", "grid"):
        assert f"--{name}: #{bytes(colors.to_rgb8(getattr(colors, f'{name.upper()}_COLOR'))).hex()};" in style


def test_shipped_three_js_is_the_locked_release():
    package_directory = ROOT / "node_modules" / "three"
    if not package_directory.exists():
        pytest.skip("requires `npm ci`")
    for path in (STATIC_DIRECTORY / "three").glob("*.js"):
        assert path.read_bytes() == (package_directory / "build" / path.name).read_bytes()
