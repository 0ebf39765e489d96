"""The page's files, and the mesh and body messages that it draws. The live and the recorded viewer share them."""

from pathlib import Path
from typing import Any

import numpy as np
from aiohttp import web

from omniegocap_ros.body.body_model import BETA_COUNT, BodyModel
from omniegocap_ros.body.colors import find_seen_joints
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.geometry.quaternions import to_quaternions_xyzw
from omniegocap_ros.planning.capsules import compute_occupied_capsules
from omniegocap_ros.visualization.mannequin import build_rest_mesh

STATIC_DIRECTORY = Path(__file__).with_name("static")
_DECIMALS = 4
_MAX_REQUEST_BYTES = 1024
_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # so that an upgrade does not mix old and new scripts
}


def create_page_application(middlewares: list[Any]) -> web.Application:
    """Return an application that serves the page at `/`, and its files below `/static`."""

    async def get_index(_request: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC_DIRECTORY / "index.html")

    async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_RESPONSE_HEADERS)

    application = web.Application(middlewares=middlewares, client_max_size=_MAX_REQUEST_BYTES)
    application.on_response_prepare.append(add_headers)
    application.router.add_get("/", get_index)
    # `colcon build --symlink-install` installs each file as a link to the source tree.
    application.router.add_static("/static", (STATIC_DIRECTORY / "index.html").resolve().parent)
    return application


def make_mesh_response(request: web.Request, body: BodyModel) -> web.Response:
    """Return the rest mesh for the open body's shape in the query parameter `betas`, as mannequin.js reads it."""
    try:
        open_betas = np.array(request.query.get("betas", "").split(","), float).reshape(BETA_COUNT)
    except ValueError as error:
        raise web.HTTPBadRequest(text=f"betas must be {BETA_COUNT} comma-separated numbers.") from error
    mesh = build_rest_mesh(body, open_betas)
    arrays = [
        np.array([len(mesh.vertices), len(mesh.faces)], "<u4"),
        mesh.joints.astype("<f4"),
        mesh.vertices.astype("<f4"),
        mesh.skin_weights.astype("<f4"),
        mesh.skin_indices.astype("<u2"),
        mesh.faces.astype("<u2"),
    ]
    return web.Response(body=b"".join(array.tobytes() for array in arrays))


def encode_body(motion: Motion, frame_index: int) -> dict[str, Any]:
    """Return one frame as a `Body` of static/types.d.ts."""
    capsules = compute_occupied_capsules(motion, frame_index)
    arrays = {
        "joints": motion.joints[frame_index],
        "quaternions": to_quaternions_xyzw(motion.rotations[frame_index]),
        "radii": motion.radius95[frame_index],
        "forecast": motion.forecast[frame_index],
        "capsule_ends": capsules.ends[0],
        "capsule_radii": capsules.radius[0],
        "betas": motion.open_betas[frame_index],
    }
    return {
        "type": "body",
        "stamp": float(motion.stamps[frame_index]),
        "ground": float(motion.ground[frame_index]),
        "seen": find_seen_joints(motion.observed[frame_index]).tolist(),
        **{name: array.astype(float).round(_DECIMALS).tolist() for name, array in arrays.items()},
    }
