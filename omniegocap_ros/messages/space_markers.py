"""RViz markers of the occupied space."""

from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body.capsules import Capsules
from omniegocap_ros.messages.marker_template import CYLINDER, MARKER_FIELDS, SPHERE, serialize_markers
from omniegocap_ros.planning.alignment import RobotAlignment
from omniegocap_ros.planning.occupied_space import OccupiedSpace
from omniegocap_ros.planning.solids import MIN_SIZE_M, SOLID_SHAPES, Shape, convert_to_solids

_CUBE = 1  # Marker.type
_MARKER_TYPE_BY_SHAPE = {Shape.BOX: _CUBE, Shape.SPHERE: SPHERE, Shape.CYLINDER: CYLINDER}
_PART_MARKER_TYPES = tuple(_MARKER_TYPE_BY_SHAPE[shape] for shape in SOLID_SHAPES)
_SPACE_RGB = (0.95, 0.8, 0.1)
_STALE_SPACE_RGB = (0.9, 0.1, 0.1)
_CURRENT_SPACE_ALPHA = 0.15
_FORECAST_SPACE_ALPHA = 0.04


def encode_space_markers(header: Any, space: OccupiedSpace, alignment: RobotAlignment) -> bytes:
    """Serialize a MarkerArray of `space`, now and at the last forecast horizon.

    The markers are in the frame of `header`, from which `alignment` leads to the frame of `space`.
    """
    part_count = len(space.part_names)
    ends = space.capsules.ends[[0, -1]].reshape(-1, 2, 3)
    solids = convert_to_solids(Capsules(ends=ends, radius=space.capsules.radius[[0, -1]].ravel()), space.min_z)
    poses = solids.poses.reshape(-1, 7)
    is_used = solids.is_used.ravel()
    world_robot_rotation = Rotation.from_matrix(alignment.R_robot_world.T)
    alphas = np.repeat([_CURRENT_SPACE_ALPHA, _FORECAST_SPACE_ALPHA], len(poses) // 2)

    # Unused solids are hidden, not omitted: RViz would keep an omitted marker until its lifetime ends.
    fields = np.empty(len(poses), MARKER_FIELDS)
    fields["pose"][:, :3] = (poses[:, :3] - alignment.translation) @ alignment.R_robot_world
    fields["pose"][:, 3:] = (world_robot_rotation * Rotation.from_quat(poses[:, 3:])).as_quat()
    fields["scale"] = np.where(is_used[:, None], solids.sizes.reshape(-1, 3), MIN_SIZE_M)
    fields["color"][:, :3] = _STALE_SPACE_RGB if space.stale else _SPACE_RGB
    fields["color"][:, 3] = alphas
    marker_types = _PART_MARKER_TYPES * part_count
    return serialize_markers(header, (("now", marker_types), ("forecast", marker_types)), fields)
