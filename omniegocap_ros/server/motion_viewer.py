"""Serves a recorded motion to the page, over HTTP on the loopback interface."""

import asyncio
from collections.abc import Callable

import msgspec
import numpy as np
from aiohttp import web
from aiohttp.typedefs import Handler

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.server.addresses import LOOPBACK_HOST, is_loopback_host
from omniegocap_ros.server.page import create_page_application, encode_body, make_mesh_response
from omniegocap_ros.tracking.events import downsample_points

BLOCK_FRAME_COUNT = 60  # the page loads the frames in blocks, so that a long recording opens at once
_MAX_CLOUD_POINTS = 60_000
_SHUTDOWN_TIMEOUT_S = 1.0


@web.middleware
async def _check_host(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse other host names, which a web site could resolve to this computer in order to read the motion."""
    if not is_loopback_host(request.url.host or ""):
        raise web.HTTPForbidden(text=f"The Host header must be {LOOPBACK_HOST} or localhost.")
    return await handler(request)


def create_viewer_application(motion: Motion, cloud_points: np.ndarray) -> web.Application:
    """Return the application that shows `motion` and `cloud_points` (N, 3), which share one world frame."""
    frame_count = len(motion.stamps)
    # Browsers render in float32, so the page draws everything relative to this origin.
    origin = motion.joints[0, 0].round()

    async def get_session(_request: web.Request) -> web.Response:
        session = {
            "mode": "recorded",
            "frame_count": frame_count,
            "block_frame_count": BLOCK_FRAME_COUNT,
            "first_stamp": float(motion.stamps[0]),
            "origin": origin.tolist(),
        }
        return web.json_response(session)

    async def get_block(request: web.Request) -> web.Response:
        start_index = int(request.match_info["index"]) * BLOCK_FRAME_COUNT
        frame_indices = range(start_index, min(start_index + BLOCK_FRAME_COUNT, frame_count))
        bodies = [encode_body(motion, frame_index) for frame_index in frame_indices]
        return web.Response(body=msgspec.json.encode(bodies), content_type="application/json")

    async def get_mesh(request: web.Request) -> web.Response:
        return make_mesh_response(request, motion.body)

    async def get_cloud(_request: web.Request) -> web.Response:
        points = downsample_points(cloud_points, _MAX_CLOUD_POINTS) - origin
        return web.Response(body=points.astype("<f4").tobytes())

    application = create_page_application([_check_host])
    application.router.add_get("/session", get_session)
    application.router.add_get(r"/blocks/{index:\d{1,9}}", get_block)
    application.router.add_get("/mesh", get_mesh)
    application.router.add_get("/cloud", get_cloud)
    return application


async def run_viewer(application: web.Application, port: int, on_listening: Callable[[str], None]) -> None:
    """Serve until cancelled, and pass the URL to `on_listening`. A `port` of 0 selects a free port."""
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=_SHUTDOWN_TIMEOUT_S)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, LOOPBACK_HOST, port).start()
        except (OSError, OverflowError) as error:
            raise InputError(f"Cannot listen on {format_parameter_value('port', port)}: {error}.") from error
        on_listening(f"http://{LOOPBACK_HOST}:{runner.addresses[0][1]}")
        await asyncio.Event().wait()
    finally:
        await runner.cleanup()
