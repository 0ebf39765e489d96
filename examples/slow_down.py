"""Scales a robot's velocity by its distance from the space that the wearer may occupy within 0.5 s.

Republishes cmd_vel_in on cmd_vel. The robot's odom must be in planner_node's target_frame. Not a safety function.
Run it on the same clock as planner_node, including use_sim_time.
"""

import time
from contextlib import suppress

import numpy as np
import rclpy
from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from omniegocap_ros.msg import OccupiedSpace
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data

from omniegocap_ros.planning.capsules import Capsules

# Distances are horizontal, from the robot's centre.
STOP_DISTANCE_M = 0.5
FULL_SPEED_DISTANCE_M = 2.0
MESSAGE_TIMEOUT_S = 0.5
MAX_SPACE_AGE_S = 0.5  # from taking the head sample
WALKING_SPEED_M_PER_S = 1.6


class SlowDownNode(Node):
    def __init__(self) -> None:
        super().__init__("slow_down")
        self.latest_messages: dict[type, tuple[float, OccupiedSpace | Odometry]] = {}  # with their receive times
        self.create_subscription(OccupiedSpace, "body/occupied_space", self.store_message, qos_profile_sensor_data)
        self.create_subscription(Odometry, "odom", self.store_message, qos_profile_sensor_data)
        self.create_subscription(Twist, "cmd_vel_in", self.publish_scaled_twist, 10)
        self.publisher = self.create_publisher(Twist, "cmd_vel", 10)

    def store_message(self, message: OccupiedSpace | Odometry) -> None:
        self.latest_messages[type(message)] = time.monotonic(), message

    def get_recent_message(self, message_class: type) -> OccupiedSpace | Odometry | None:
        receive_time, message = self.latest_messages.get(message_class, (0.0, None))
        return message if time.monotonic() - receive_time < MESSAGE_TIMEOUT_S else None

    def compute_speed_scale(self) -> float:
        """Return a factor from 0 to 1. It is 0 unless both the wearer's and the robot's positions are known."""
        space = self.get_recent_message(OccupiedSpace)
        odometry = self.get_recent_message(Odometry)
        if not (space and odometry and space.capsules) or space.header.frame_id != odometry.header.frame_id:
            return 0.0
        # The radii cover the age at publishing. The absolute value also stops the robot if the clocks differ.
        transit_s = abs(self.get_clock().now().nanoseconds * 1e-9 - space.publish_time)
        if space.age + transit_s > MAX_SPACE_AGE_S:
            return 0.0
        ends = np.array([[(end.x, end.y, 0) for end in (capsule.start, capsule.end)] for capsule in space.capsules])
        radii = np.array([capsule.radius for capsule in space.capsules]) + WALKING_SPEED_M_PER_S * transit_s
        position = odometry.pose.pose.position
        distance = Capsules(ends, radii).distance(np.array([[position.x, position.y, 0]]))[0]
        if not np.isfinite(distance):
            return 0.0
        return float(np.interp(distance, [STOP_DISTANCE_M, FULL_SPEED_DISTANCE_M], [0, 1]))

    def publish_scaled_twist(self, twist: Twist) -> None:
        scale = self.compute_speed_scale()
        for velocity in (twist.linear, twist.angular):
            velocity.x *= scale
            velocity.y *= scale
            velocity.z *= scale
        self.publisher.publish(twist)


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(SlowDownNode())
