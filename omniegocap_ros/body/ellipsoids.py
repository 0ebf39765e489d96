"""A figure of ellipsoids with the body's proportions, for displays that cannot skin a mesh, such as RViz."""

from functools import cache

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.body.motion import Motion

# Each part: the joints whose skin it spans, and its diameters relative to that skin's bounding box. It moves with
# the first joint. A ratio above 1 makes neighbouring parts overlap.
_PARTS = [
    ([sk.HEAD], (0.9, 0.9, 1.0)),
    ([sk.NECK], (0.6, 0.6, 1.6)),
    ([sk.CHEST, sk.SPINE2], (0.85, 0.85, 1.0)),
    ([sk.SPINE1], (0.9, 0.9, 3.4)),
    ([sk.PELVIS], (0.95, 0.92, 1.1)),
    *(([joint], (0.75, 1.5, 0.75)) for joint in sk.COLLARS),
    *(([joint], (0.85, 1.0, 0.8)) for joint in sk.SHOULDERS),
    *(([joint], (0.85, 1.15, 0.85)) for joint in sk.ELBOWS),
    *(([joint], (0.7, 1.0, 0.55)) for joint in sk.WRISTS),
    *(([joint], (0.85, 0.9, 1.05)) for joint in sk.HIPS),
    *(([joint], (0.85, 0.85, 1.15)) for joint in sk.KNEES),
    *(([ankle, toe], (1.05, 0.9, 0.8)) for ankle, toe in zip(sk.ANKLES, sk.TOES, strict=True)),
]
# Spheres close the gaps at these joints. Each diameter is relative to the wearer's height.
_SPHERES = [(sk.SHOULDERS, 0.055), (sk.ELBOWS, 0.038), (sk.WRISTS, 0.026), (sk.KNEES, 0.054), (sk.ANKLES, 0.038)]

HEAD_ELLIPSOID = 0
ELLIPSOID_JOINTS = np.array([joints[0] for joints, _ in _PARTS] + [joint for joints, _ in _SPHERES for joint in joints])


def compute_figure_ellipsoids(motion: Motion) -> tuple[np.ndarray, np.ndarray]:
    """Return the world centres (T, N, 3), and the diameters (N, 3) along the axes of `ELLIPSOID_JOINTS`, in metres.

    The shape is that of the last frame.
    """
    offsets, diameters = _fit_ellipsoid_basis() @ [1, *motion.open_betas[-1].tolist()]
    rotated_offsets = (motion.rotations[:, ELLIPSOID_JOINTS] @ offsets[..., None])[..., 0]
    return motion.joints[:, ELLIPSOID_JOINTS] + rotated_offsets, diameters


@cache
def _fit_ellipsoid_basis() -> np.ndarray:
    """Return the offsets from the joints and the diameters (2, N, 3, 17), as linear functions of the shape."""
    body = load_open_body()
    dominant_joints = body.skinning_weights.argmax(1)
    axes = np.arange(3)
    ellipsoids = []
    for joints, ratios in _PARTS:
        vertices = body.vertex_basis[:, np.isin(dominant_joints, joints)]
        minimum = vertices[:, vertices[0].argmin(0), axes]
        maximum = vertices[:, vertices[0].argmax(0), axes]
        ellipsoids.append(((minimum + maximum) / 2 - body.joint_basis[:, joints[0]], (maximum - minimum) * ratios))
    for joints, height_ratio in _SPHERES:
        diameters = np.outer(body.height_basis, np.full(3, height_ratio))
        ellipsoids += [(np.zeros_like(diameters), diameters)] * len(joints)
    return np.array(ellipsoids).transpose(1, 0, 3, 2)
