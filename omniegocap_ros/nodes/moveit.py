"""Publishes the occupied space as a MoveIt 2 collision object."""

import math
import time
from collections.abc import Sequence

from geometry_msgs.msg import Point, Pose, Quaternion
from rclpy.exceptions import InvalidTopicNameException
from shape_msgs.msg import SolidPrimitive

from omniegocap_ros.errors import InputError
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.nodes.alignment_source import subscribe_to_tf
from omniegocap_ros.nodes.base import BaseNode, get_message_class
from omniegocap_ros.nodes.config import PlannerParameters
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.planning.config import parse_body_parts
from omniegocap_ros.planning.occupancy_tracker import Occupancy
from omniegocap_ros.planning.occupied_space import UNKNOWN_SPACE_RADIUS_M
from omniegocap_ros.planning.solids import SOLID_SHAPES, Shape, convert_to_solids
from omniegocap_ros.planning.tf_bridge import TfBridge

# Without an alignment the TF trees cannot be joined, and each object makes MoveIt log a warning for each wearer frame.
UNKNOWN_REPEAT_PERIOD_S = 10.0
NEW_SUBSCRIBER_REPEAT_DURATION_S = 1.0  # a subscriber may discover the publisher later than the reverse


class MoveItPublisher:
    """Publishes one object on `moveit_topic`, and a touch or identity alignment on TF."""

    def __init__(self, node: BaseNode[PlannerParameters]) -> None:
        self._node = node
        self._frame_id = node.config.target_frame or ""
        self._part_names = parse_body_parts(node.config.body_parts)
        self._message_class = get_message_class("moveit_msgs/msg/CollisionObject")
        try:
            self._publisher = node.create_publisher(self._message_class, node.config.moveit_topic, 10)
        except InvalidTopicNameException as error:
            parameter = format_parameter_value("moveit_topic", node.config.moveit_topic)
            raise InputError(f"{parameter} must be a valid topic name, such as /arm/collision_object.") from error
        self._subscription_count = 0
        self._subscription_change_time = -math.inf
        self._unknown_publish_time = -math.inf
        self._tf_bridge: TfBridge | None = None
        if node.config.alignment in ("touch", "identity"):
            self._tf_bridge = TfBridge(self._frame_id, node.frame_prefix)
            subscribe_to_tf(node, self._tf_bridge.add_transform)
            node.create_publishers({"/tf_static": ros.TF_MESSAGE})

    @property
    def warning(self) -> str:
        """Why the wearer's frames are not in the robot's TF tree, if they cannot be."""
        return self._tf_bridge.refusal if self._tf_bridge else ""

    def publish_occupancy(self, occupancy: Occupancy) -> None:
        """Publish the selected parts, swept until the next update and clipped at the ground."""
        self._publish_bridge(occupancy)
        space = occupancy.space.select_parts(self._part_names)
        solids = convert_to_solids(space.compute_swept_capsules(), space.min_z)
        shapes = [SOLID_SHAPES[index] for index in solids.is_used.nonzero()[1]]
        primitives = list(map(_make_primitive, shapes, solids.sizes[solids.is_used].tolist()))
        poses = [_make_pose(pose[:3], pose[3:]) for pose in solids.poses[solids.is_used].tolist()]
        # ADD replaces the object. MOVE would ignore the new radii.
        self._publish_object(operation=self._message_class.ADD, primitives=primitives, primitive_poses=poses)

    def publish_unknown_occupancy(self) -> None:
        """Publish one sphere that covers the whole workspace, if a subscriber is new or a repetition is due."""
        now = time.monotonic()
        if (subscription_count := self._publisher.get_subscription_count()) != self._subscription_count:
            self._subscription_count = subscription_count
            self._subscription_change_time = now
        has_new_subscriber = now - self._subscription_change_time < NEW_SUBSCRIBER_REPEAT_DURATION_S
        if not has_new_subscriber and now - self._unknown_publish_time < UNKNOWN_REPEAT_PERIOD_S:
            return
        self._unknown_publish_time = now
        sphere = SolidPrimitive(type=SolidPrimitive.SPHERE, dimensions=[UNKNOWN_SPACE_RADIUS_M])
        origin = _make_pose((0.0, 0.0, 0.0))
        self._publish_object(operation=self._message_class.ADD, primitives=[sphere], primitive_poses=[origin])

    def clear_occupancy(self) -> None:
        """Remove the object from the planning scene."""
        self._publish_object(operation=self._message_class.REMOVE)

    def _publish_bridge(self, occupancy: Occupancy) -> None:
        if self._tf_bridge is None:
            return
        if bridge := self._tf_bridge.update_bridge(occupancy.world_frame, occupancy.alignment.to_pose()):
            stamp = self._node.get_clock_seconds()
            transform = ros.make_transform(stamp, self._frame_id, bridge.root_frame, bridge.T_target_root)
            self._node.publish_transforms([transform], "/tf_static")

    def _publish_object(self, **fields: object) -> None:
        message = self._message_class(id=self._node.frame_prefix + "body", pose=_make_pose((0.0, 0.0, 0.0)), **fields)
        message.header.frame_id = self._frame_id
        message.header.stamp = self._node.get_clock().now().to_msg()
        self._publisher.publish(message)


def _make_primitive(shape: Shape, size: list[float]) -> SolidPrimitive:
    diameter, _, height = size
    match shape:
        case Shape.BOX:
            return SolidPrimitive(type=SolidPrimitive.BOX, dimensions=size)
        case Shape.CYLINDER:
            return SolidPrimitive(type=SolidPrimitive.CYLINDER, dimensions=[height, diameter / 2])
        case Shape.SPHERE:
            return SolidPrimitive(type=SolidPrimitive.SPHERE, dimensions=[diameter / 2])


def _make_pose(position: Sequence[float], quaternion_xyzw: Sequence[float] = (0.0, 0.0, 0.0, 1.0)) -> Pose:
    x, y, z = position
    qx, qy, qz, qw = quaternion_xyzw
    return Pose(position=Point(x=x, y=y, z=z), orientation=Quaternion(x=qx, y=qy, z=qz, w=qw))
