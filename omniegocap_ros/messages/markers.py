"""RViz markers of the body and the floor."""

from typing import Any

import numpy as np

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.colors import BACKGROUND_COLOR, GRID_COLOR, INFERRED_COLOR, SEEN_COLOR, find_seen_joints
from omniegocap_ros.body.ellipsoids import ELLIPSOID_JOINTS, HEAD_ELLIPSOID, compute_figure_ellipsoids
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.geometry.quaternions import to_quaternions_xyzw
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.marker_template import (
    CYLINDER,
    DELETE_ALL,
    SPHERE,
    make_marker,
    make_marker_template,
)

_SEEN_RGBA = (*SEEN_COLOR, 1.0)
_INFERRED_RGBA = (*INFERRED_COLOR, 1.0)
_VISOR_RGBA = (*BACKGROUND_COLOR, 1.0)
_FLOOR_RGBA = (*GRID_COLOR, 0.45)

# Relative to the head's diameters, along its axes.
_VISOR_OFFSET_RATIOS = np.array([0.3, 0.0, 0.05])
_VISOR_SIZE_RATIOS = np.array([0.5, 0.9, 0.3])
_FLOOR_DIAMETER_M = 2.0
_FLOOR_THICKNESS_M = 0.01
_IDENTITY_QUATERNION = (0.0, 0.0, 0.0, 1.0)

_BODY_LAYOUT = (("body", (SPHERE,) * len(ELLIPSOID_JOINTS)), ("face", (SPHERE,)), ("floor", (CYLINDER,)))


def serialize_body_markers(motion: Motion) -> list[bytes]:
    """Serialize a MarkerArray for each frame: the figure, a visor that shows the heading, and the floor.

    `motion` must have one body shape.
    """
    template = make_marker_template(motion.frame_id, _BODY_LAYOUT)
    records = template.make_records(motion.stamps)
    figure = records["markers"][:, :-2]
    centres, diameters = compute_figure_ellipsoids(motion)
    is_seen = find_seen_joints(motion.observed)
    figure["pose"][..., :3] = centres
    figure["pose"][..., 3:] = to_quaternions_xyzw(motion.rotations)[:, ELLIPSOID_JOINTS]
    figure["scale"] = diameters
    colors = np.where(is_seen[:, ELLIPSOID_JOINTS, None], _SEEN_RGBA, _INFERRED_RGBA)
    figure["color"] = colors

    visor = records["markers"][:, -2]
    visor["pose"] = figure["pose"][:, HEAD_ELLIPSOID]
    visor["pose"][:, :3] += motion.rotations[:, sk.HEAD] @ (_VISOR_OFFSET_RATIOS * diameters[HEAD_ELLIPSOID])
    visor["scale"] = _VISOR_SIZE_RATIOS * diameters[HEAD_ELLIPSOID]
    visor["color"] = _VISOR_RGBA

    floor = records["markers"][:, -1]
    floor["pose"][:, :2] = motion.joints[:, sk.PELVIS, :2]
    floor["pose"][:, 2] = motion.ground - _FLOOR_THICKNESS_M / 2
    floor["pose"][:, 3:] = _IDENTITY_QUATERNION
    floor["scale"] = (_FLOOR_DIAMETER_M, _FLOOR_DIAMETER_M, _FLOOR_THICKNESS_M)
    floor["color"] = _FLOOR_RGBA
    return template.serialize_records(records)


def encode_delete_markers() -> Any:
    """Encode a MarkerArray that deletes all markers of its topic."""
    return ros.get_message_classes().MarkerArray(markers=[make_marker(ros.make_header(0, ""), action=DELETE_ALL)])
