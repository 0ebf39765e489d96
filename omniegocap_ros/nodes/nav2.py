"""Publishes the occupied space for Nav2, as a marking cloud and a clearing cloud."""

import numpy as np

from omniegocap_ros.body.skeleton import PELVIS
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.sensor_messages import encode_point_cloud
from omniegocap_ros.nodes.base import BaseNode
from omniegocap_ros.planning.costmap_clouds import CLOUD_HEIGHT_M, ClearingRegion, compute_footprint
from omniegocap_ros.planning.occupancy_tracker import Occupancy
from omniegocap_ros.tracking.events import PointCloud


class Nav2Publisher:
    """Publishes `body/obstacles` and `body/clearing`, in a frame on the ground under the pelvis.

    While the wearer's position is unknown, no cloud is published: `expected_update_rate` then stops the robot.
    """

    def __init__(self, node: BaseNode) -> None:
        self._node = node
        self._footprint_frame = node.frame_prefix + "footprint"
        self._target_frame = node.config.target_frame or ""
        self._origin = np.zeros(3)  # of the footprint frame
        self._clearing_region = ClearingRegion()
        node.create_publishers(
            {"body/obstacles": ros.POINT_CLOUD, "body/clearing": ros.POINT_CLOUD, "/tf": ros.TF_MESSAGE}
        )

    def publish_occupancy(self, occupancy: Occupancy) -> None:
        """Clear the recent footprints, and mark that of the whole body at all horizons."""
        motion = occupancy.motion
        self._origin = np.r_[motion.joints[0, PELVIS, :2], motion.ground[0]]
        footprint = compute_footprint(occupancy.space)
        self._clearing_region.add_footprint(footprint, self._node.read_clock().elapsed_time)
        self._publish_clouds(footprint)

    def clear_occupancy(self) -> None:
        """Clear the last footprints, and mark none."""
        self._publish_clouds(np.zeros((0, 2)))

    def _publish_clouds(self, footprint: np.ndarray) -> None:
        # Use the node's clock, not the tracker's: the costmap looks up the robot's transforms at this stamp.
        stamp = self._node.get_clock_seconds()
        origin = self._origin
        transform = ros.make_transform(stamp, self._target_frame, self._footprint_frame, [*origin, 0, 0, 0, 1])
        self._node.publish_transforms([transform])
        for topic, xy in (("body/clearing", self._clearing_region.compute_outline()), ("body/obstacles", footprint)):
            points = np.column_stack([xy - origin[:2], np.full(len(xy), CLOUD_HEIGHT_M)])
            cloud = PointCloud(stamp=stamp, frame_id=self._footprint_frame, points=points)
            self._node.publish_message(topic, encode_point_cloud(cloud))
