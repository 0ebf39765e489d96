"""Serialization of MarkerArray messages in which only each marker's stamp, pose, scale and colour change."""

from functools import lru_cache
from typing import Any

import numpy as np

from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.message_template import STAMP_DTYPE, MessageTemplate, make_record_header

# Values of Marker.type and Marker.action.
SPHERE = 2
CYLINDER = 3
ADD = 0
DELETE_ALL = 3

# A marker's pose (x y z qx qy qz qw), scale and RGBA colour.
MARKER_FIELDS = np.dtype([("pose", "<f8", 7), ("scale", "<f8", 3), ("color", "<f4", 4)])
# Each namespace, with the Marker.type of each of its markers.
MarkerLayout = tuple[tuple[str, tuple[int, ...]], ...]

_LIFETIME_S = 1  # RViz removes the markers if their publisher exits


def make_marker(
    header: Any, *, namespace: str = "", marker_id: int = 0, marker_type: int = 0, action: int = ADD
) -> Any:
    """Build a translucent grey Marker with an identity pose and unit scale."""
    types = ros.get_message_classes()
    no_data = np.zeros(0, np.uint8)
    return types.Marker(
        header=header,
        ns=namespace,
        id=marker_id,
        type=marker_type,
        action=action,
        pose=ros.make_pose([0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0]),
        scale=types.Vector3(x=1.0, y=1.0, z=1.0),
        color=types.ColorRGBA(r=0.4, g=0.42, b=0.4, a=0.45),
        lifetime=types.Duration(sec=_LIFETIME_S, nanosec=0),
        frame_locked=False,
        points=[],
        colors=[],
        texture_resource="",
        texture=types.CompressedImage(header=ros.make_header(0, ""), format="", data=no_data),
        uv_coordinates=[],
        text="",
        mesh_resource="",
        mesh_file=types.MeshFile(filename="", data=no_data),
        mesh_use_embedded_materials=False,
    )


def serialize_markers(header: Any, layout: MarkerLayout, fields: np.ndarray) -> bytes:
    """Serialize a MarkerArray. `fields` (N,) has the dtype `MARKER_FIELDS`, and is in the order of `layout`."""
    template = make_marker_template(header.frame_id, layout)
    records = np.empty(1, template.dtype)
    records["stamp"] = (header.stamp.sec, header.stamp.nanosec)
    records["markers"] = fields
    return template.serialize_records(records)[0]


@lru_cache(maxsize=8)
def make_marker_template(frame_id: str, layout: MarkerLayout) -> MessageTemplate:
    """Return the template of a MarkerArray. Its records have a `stamp`, and `markers` (N,) of `MARKER_FIELDS`."""
    types = ros.get_message_classes()

    def build_message(record: Any) -> Any:
        header = make_record_header(record, frame_id)
        markers = [
            make_marker(header, namespace=namespace, marker_id=marker_id, marker_type=marker_type)
            for namespace, marker_types in layout
            for marker_id, marker_type in enumerate(marker_types)
        ]
        for marker, fields in zip(markers, record["markers"], strict=True):
            marker.pose = ros.make_pose(fields["pose"].tolist())
            marker.scale = types.Vector3(*fields["scale"].tolist())
            marker.color = types.ColorRGBA(*fields["color"].tolist())
        return types.MarkerArray(markers=markers)

    marker_count = sum(len(marker_types) for _, marker_types in layout)
    dtype = np.dtype([("stamp", STAMP_DTYPE), ("markers", MARKER_FIELDS, (marker_count,))])
    return MessageTemplate(dtype, build_message)
