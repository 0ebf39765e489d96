"""Publishes the body on the topics and TF frames of REP 155 (ROS4HRI)."""

import re
import time
from typing import Any, NamedTuple

import numpy as np
from std_msgs.msg import Header

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import Link
from omniegocap_ros.geometry.quaternions import to_quaternions_xyzw, to_scipy_rotation
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.urdf import build_urdf
from omniegocap_ros.nodes.base import BaseNode, get_message_class, make_best_effort_qos
from omniegocap_ros.planning import rep155
from omniegocap_ros.planning.body_registry import BodyRegistry

TRACKED_TOPIC = "/humans/bodies/tracked"
SOURCES_TOPIC = "/humans/body_sources"  # each publisher's own IDs; `header.frame_id` names the publisher
SOURCE_PUBLISH_PERIOD_S = 0.25
SOURCE_DISCOVERY_DURATION_S = 1.0  # after the start; an earlier list could omit the other publishers' bodies
SOURCE_QUEUE_DEPTH = 10
MAX_VELOCITY_INTERVAL_S = 0.25  # no velocity is published across a longer gap between frames
_POSTURE_CONSTANTS = {"standing": "STANDING", "sitting": "SITTING", "lying": "LAYING"}  # of hri_msgs/BodyPosture
_MESSAGE_TYPES = {
    "joint_states": ros.JOINT_STATE,
    "position": ros.POINT_STAMPED,
    "velocity": "geometry_msgs/msg/TwistStamped",
    "urdf": ros.STRING,
}


class _RootPose(NamedTuple):
    stamp: float
    position: np.ndarray
    rotation: np.ndarray


class HriPublisher:
    """Publishes one body under `/humans/bodies/`, with an ID derived from the node's frame prefix."""

    def __init__(self, node: BaseNode) -> None:
        self._node = node
        self._body_id = _make_body_id(node.frame_prefix)
        self._root_frame = f"body_{self._body_id}"
        self._topic_prefix = f"/humans/bodies/{self._body_id}/"
        self._ids_class = get_message_class("hri_msgs/msg/IdsList")
        self._posture_class = get_message_class("hri_msgs/msg/BodyPosture")
        self._ids_publisher = node.create_publisher(self._ids_class, TRACKED_TOPIC, 1)
        self._source_publisher = node.create_publisher(self._ids_class, SOURCES_TOPIC, 1)
        self._registry = BodyRegistry()
        self._own_ids: list[str] = []
        self._start_time = time.monotonic()
        node.create_subscription(
            self._ids_class, SOURCES_TOPIC, self._on_source, make_best_effort_qos(SOURCE_QUEUE_DEPTH)
        )
        node.create_steady_timer(SOURCE_PUBLISH_PERIOD_S, self._publish_id_lists)
        self._posture_publisher = node.create_publisher(self._posture_class, self._topic_prefix + "posture", 1)
        message_types = {self._topic_prefix + name: message_type for name, message_type in _MESSAGE_TYPES.items()}
        node.create_publishers(message_types | {"/tf": ros.TF_MESSAGE})
        self._shape_key = b""
        self._links: list[Link] = []
        self._previous_root: _RootPose | None = None

    def publish_body(self, motion: Motion) -> None:
        """Publish a motion of one frame on every topic, and the URDF if the body's shape changed."""
        self._update_urdf(motion)
        position, rotation, angles = rep155.fit_joint_angles(motion.joints[0], motion.rotations[0])
        root = _RootPose(stamp=motion.stamps[0], position=position, rotation=rotation)
        angles = {f"{name}_{self._body_id}": angle for name, angle in angles.items()}
        self._publish_transforms(motion.frame_id, root, angles)
        self._publish_joint_states(root.stamp, angles)
        self._publish_position(motion.frame_id, root)
        self._publish_velocity(root)
        self._publish_posture(motion)
        if not self._own_ids:
            self._own_ids = [self._body_id]
            self._publish_id_lists()

    def clear_body(self) -> None:
        """Withdraw this body from the list of tracked bodies."""
        self._own_ids = []
        self._publish_id_lists()

    def _on_source(self, message: Any) -> None:
        if message.header.frame_id != self._root_frame:
            self._registry.set_source_ids(message.header.frame_id, message.ids, time.monotonic())

    def _publish_id_lists(self) -> None:
        """Publish this node's IDs for the other publishers, and those of all publishers for the listeners."""
        now = time.monotonic()
        stamp = self._node.get_clock().now().to_msg()
        self._source_publisher.publish(
            self._ids_class(header=Header(stamp=stamp, frame_id=self._root_frame), ids=self._own_ids)
        )
        if now - self._start_time >= SOURCE_DISCOVERY_DURATION_S:
            self._registry.set_source_ids(self._root_frame, self._own_ids, now)
            self._ids_publisher.publish(self._ids_class(header=Header(stamp=stamp), ids=self._registry.list_ids(now)))

    def _update_urdf(self, motion: Motion) -> None:
        if motion.open_betas.tobytes() == self._shape_key:
            return
        self._shape_key = motion.open_betas.tobytes()
        self._links = rep155.build_links(motion.body.compute_rest_joints(motion.betas), self._body_id)
        urdf = build_urdf(f"human_{self._body_id}", self._links)
        self._node.publish_message(self._topic_prefix + "urdf", ros.get_message_classes().String(data=urdf))

    def _publish_transforms(self, frame_id: str, root: _RootPose, angles: dict[str, float]) -> None:
        root_pose = np.r_[root.position, to_quaternions_xyzw(root.rotation)].tolist()
        transforms = [ros.make_transform(root.stamp, frame_id, self._root_frame, root_pose)]
        for link in self._links:
            half_angle = angles.get(link.joint, 0) / 2
            axis = np.array(link.axis or (0, 0, 0))
            quaternion = [*(np.sin(half_angle) * axis), np.cos(half_angle)]
            transforms.append(ros.make_transform(root.stamp, link.parent, link.name, [*link.origin, *quaternion]))
        self._node.publish_transforms(transforms)

    def _publish_joint_states(self, stamp: float, angles: dict[str, float]) -> None:
        message = ros.get_message_classes().JointState(
            header=ros.make_header(stamp, ""),
            name=list(angles),
            position=np.array(list(angles.values())),
            velocity=np.zeros(0),
            effort=np.zeros(0),
        )
        self._node.publish_message(self._topic_prefix + "joint_states", message)

    def _publish_position(self, frame_id: str, root: _RootPose) -> None:
        message = ros.get_message_classes().PointStamped(
            header=ros.make_header(root.stamp, frame_id), point=ros.make_points(root.position)[0]
        )
        self._node.publish_message(self._topic_prefix + "position", message)

    def _publish_velocity(self, root: _RootPose) -> None:
        """Publish the root's finite-difference velocity, in the root's frame."""
        previous = self._previous_root
        self._previous_root = root
        if previous is None:
            return
        interval_s = root.stamp - previous.stamp
        if not 0 < interval_s < MAX_VELOCITY_INTERVAL_S:
            return
        linear = (root.position - previous.position) @ root.rotation / interval_s
        angular = to_scipy_rotation(previous.rotation.T @ root.rotation).as_rotvec()[0] / interval_s
        classes = ros.get_message_classes()
        twist = classes.Twist(linear=classes.Vector3(*linear), angular=classes.Vector3(*angular))
        message = classes.TwistStamped(header=ros.make_header(root.stamp, self._root_frame), twist=twist)
        self._node.publish_message(self._topic_prefix + "velocity", message)

    def _publish_posture(self, motion: Motion) -> None:
        constant_name = _POSTURE_CONSTANTS[rep155.classify_posture(motion.joints[0], motion.ground[0])]
        message = self._posture_class(posture=getattr(self._posture_class, constant_name))
        message.header.stamp = self._node.get_clock().now().to_msg()
        self._posture_publisher.publish(message)


def _make_body_id(frame_prefix: str) -> str:
    """Convert the prefix to a valid token of a topic name: ASCII word characters, starting with a letter."""
    name = re.sub(r"\W", "_", frame_prefix.rstrip("/_"), flags=re.ASCII)
    return name if name[:1].isalpha() else f"wearer{name}"
