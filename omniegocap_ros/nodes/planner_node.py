"""Publishes the space that the wearer may occupy, in the robot's frame. This is not a certified safety function."""

import math
import time
from typing import Any

from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.errors import InputError
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_messages import (
    decode_body_state,
    encode_cleared_space,
    encode_occupied_space,
    encode_unknown_space,
)
from omniegocap_ros.messages.markers import encode_delete_markers
from omniegocap_ros.messages.space_markers import encode_space_markers
from omniegocap_ros.nodes.alignment_source import AlignmentSource
from omniegocap_ros.nodes.base import ERROR, OK, WARN, BaseNode, NodeStatus, make_best_effort_qos, spin_node
from omniegocap_ros.nodes.config import PlannerParameters
from omniegocap_ros.nodes.hri import HriPublisher
from omniegocap_ros.nodes.moveit import MoveItPublisher
from omniegocap_ros.nodes.nav2 import Nav2Publisher
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.planning.alignment import IDENTITY_ALIGNMENT
from omniegocap_ros.planning.config import parse_body_parts
from omniegocap_ros.planning.occupancy_tracker import Occupancy, OccupancyTracker, TrackingLoss
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.sample_age import AgeEstimator

STALE_PUBLISH_PERIOD_S = 0.04
MIN_PLANNER_INTERVAL_S = 0.09  # limits planning scenes and costmaps to 10 Hz: every third frame, allowing for jitter
NO_BODY_PUBLISH_PERIOD_S = 0.5
BODY_QUEUE_DEPTH = 3  # an overloaded node drops the oldest bodies
BODY_STATUS_TIMEOUT_S = 1.0  # a problem of the last body is reported for this long
MARKERS_TOPIC = "body/occupied_markers"
WORLD_MARKERS_TOPIC = "body/occupied_markers_in_wearer_world"  # RViz can draw these without the alignment on TF
_TRANSFORM_CODES = (StatusCode.TRANSFORM_UNAVAILABLE, StatusCode.TRANSFORM_CLOCK_MISMATCH)


class PlannerNode(BaseNode[PlannerParameters]):
    """Connects an `AlignmentSource` and an `OccupancyTracker` to topics and services."""

    def __init__(self) -> None:
        super().__init__("planner_node", PlannerParameters)
        self._target_frame = self.config.target_frame or ""
        self._alignment_source = AlignmentSource(self)
        self._alignment_status = self._alignment_source.configuration_status
        self._alignment_residual = 0.0
        self._tracker = OccupancyTracker(
            self._target_frame,
            max_growth_m=self.config.most_growth,
            timeout_s=self.config.body_timeout,
            confidence=self.config.confidence,
        )
        self._part_names = parse_body_parts(self.config.body_parts)
        self._transit_estimator = AgeEstimator()  # reconstruction_node may run on another clock
        self._last_body_time = -math.inf  # on the steady clock
        self._delay_text = ""

        self._hri_publisher = HriPublisher(self) if self.config.hri else None
        self._moveit_publisher = MoveItPublisher(self) if self.config.moveit else None
        self._nav2_publisher = Nav2Publisher(self) if self.config.nav2 else None
        self._planner_publishers: list[MoveItPublisher | Nav2Publisher] = [
            publisher for publisher in (self._moveit_publisher, self._nav2_publisher) if publisher
        ]
        self._last_planner_publish_time = 0.0

        self.create_publishers(
            {
                "body/occupied_space": ros.OCCUPIED_SPACE,
                MARKERS_TOPIC: ros.MARKER_ARRAY,
                WORLD_MARKERS_TOPIC: ros.MARKER_ARRAY,
            }
        )
        self.subscribe_topic("body/state", ros.BODY_STATE, self._on_body_state, make_best_effort_qos(BODY_QUEUE_DEPTH))
        self.subscribe_topic("body/loss", ros.TRACKING_LOSS, self._on_loss)
        self.create_trigger_service("touch", lambda: self._alignment_source.record_touch(time.monotonic()))
        self.create_trigger_service("clear", self._clear_occupancy)
        self.create_steady_timer(STALE_PUBLISH_PERIOD_S, self._publish_if_due)
        self.create_steady_timer(NO_BODY_PUBLISH_PERIOD_S, self._publish_if_no_body)
        self._publish_if_no_body()

    def get_status(self) -> NodeStatus:
        is_receiving = time.monotonic() - self._last_body_time < BODY_STATUS_TIMEOUT_S
        cause = self._alignment_status
        if cause.code in _TRANSFORM_CODES and not is_receiving:  # without bodies, the lookup is not repeated
            cause = OK_STATUS
        if self._tracker.is_stale(self.read_clock().elapsed_time):
            delay_text = self._delay_text if is_receiving else ""
            messages = ["The occupied space is stale, and is kept until it is cleared.", delay_text, cause.message]
            return NodeStatus(level=ERROR, code=StatusCode.SPACE_STALE, message=" ".join(filter(None, messages)))
        if self._tracker.is_unknown or self._tracker.is_cleared:
            if cause.is_ok:
                cause = Status(StatusCode.BODY_NOT_RECEIVED, "No body is being received on body/state.")
            state_text = "is cleared" if self._tracker.is_cleared else "is unknown, and covers the whole workspace"
            return NodeStatus(level=WARN, code=cause.code, message=f"The occupied space {state_text}. {cause.message}")
        message = f"Publishing the occupied space in {self._target_frame}."
        if self._moveit_publisher and self._moveit_publisher.warning:
            message += f" {self._moveit_publisher.warning}"
        return NodeStatus(level=OK, code=StatusCode.OK, message=message)

    def get_diagnostic_values(self) -> dict[str, object]:
        values: dict[str, object] = {"alignment residual (m)": round(self._alignment_residual, 4)}
        if (age := self._tracker.compute_age(self.read_clock().elapsed_time)) is not None:
            values["age (ms)"] = round(1000 * age, 1)
        return values

    def _on_body_state(self, message: Any) -> None:
        self._add_body(message)
        self.report_progress(self.stage_name, ros.get_stamp_seconds(message))

    def _add_body(self, message: Any) -> None:
        now = self.read_clock()
        publish_time = message.publish_time or ros.get_stamp_seconds(message)
        self._transit_estimator.add_stamp(publish_time, now)
        transit_s = self._transit_estimator.compute_age(publish_time, now)
        age = message.age + transit_s
        self._last_body_time = time.monotonic()
        self._delay_text = self._describe_delay(message.age, transit_s)

        motion = decode_body_state(message, load_open_body())
        try:
            alignment = self._alignment_source.resolve_alignment(motion, self._last_body_time, now.ros_time - age)
        except InputError as error:
            self._alignment_status = error.status
            return
        self._alignment_status = OK_STATUS
        self._alignment_residual = alignment.residual
        self._tracker.add_motion(motion, alignment, sample_time=now.elapsed_time - max(0.0, age))
        self._publish_occupancy()

    def _describe_delay(self, publish_age: float, transit_s: float) -> str:
        if publish_age + transit_s <= self.config.body_timeout:
            return ""
        return (
            f"The last body was {publish_age:.2f} s old when it was published, and took {transit_s:.2f} s to arrive; "
            f"the sum exceeds {format_parameter_value('body_timeout', self.config.body_timeout)}. "
            "See the status of reconstruction_node, and check that the clocks of the two nodes are synchronised."
        )

    def _on_loss(self, message: Any) -> None:
        loss = TrackingLoss(stamp=ros.get_stamp_seconds(message), duration_s=message.undetected_duration)
        self._tracker.add_loss(loss)
        self._publish_if_stale()

    def _publish_if_due(self) -> None:
        """Publish a stale space, and keep the planners' update interval while bodies are late."""
        self._publish_if_stale()
        if self._is_planner_update_due() and (
            occupancy := self._tracker.compute_occupancy(self.read_clock().elapsed_time)
        ):
            self._publish_to_planners(occupancy)

    def _is_planner_update_due(self) -> bool:
        return time.monotonic() - self._last_planner_publish_time > MIN_PLANNER_INTERVAL_S

    def _publish_if_stale(self) -> None:
        if self._tracker.is_stale(self.read_clock().elapsed_time):
            self._publish_occupancy()

    def _publish_if_no_body(self) -> None:
        if self._tracker.is_unknown:
            message = encode_unknown_space(self._target_frame, self.get_clock_seconds())
            self.publish_message("body/occupied_space", message)
            if self._moveit_publisher and self._target_frame:
                self._moveit_publisher.publish_unknown_occupancy()
        elif self._tracker.is_cleared and self._nav2_publisher:  # keeps the costmap current
            self._nav2_publisher.clear_occupancy()

    def _publish_occupancy(self) -> None:
        now = self.read_clock()
        occupancy = self._tracker.compute_occupancy(now.elapsed_time)
        if occupancy is None:
            return
        header = ros.make_header(occupancy.stamp, self._target_frame)
        space = occupancy.space.select_parts(self._part_names)
        self.publish_message("body/occupied_space", encode_occupied_space(header, space, now.ros_time))
        if self._hri_publisher and not space.stale:  # REP 155 cannot mark a body as stale
            self._hri_publisher.publish_body(occupancy.motion)
        if self._is_planner_update_due():
            self._publish_to_planners(occupancy)

    def _publish_to_planners(self, occupancy: Occupancy) -> None:
        self._last_planner_publish_time = time.monotonic()
        for publisher in self._planner_publishers:
            publisher.publish_occupancy(occupancy)
        for topic, frame_id, alignment in (
            (MARKERS_TOPIC, self._target_frame, IDENTITY_ALIGNMENT),
            (WORLD_MARKERS_TOPIC, occupancy.world_frame, occupancy.alignment),
        ):
            if self.has_subscribers(topic):
                header = ros.make_header(occupancy.stamp, frame_id)
                space = occupancy.space.select_parts(self._part_names)
                self.publish_message(topic, encode_space_markers(header, space, alignment))

    def _clear_occupancy(self) -> str:
        now = self.read_clock()
        motion = self._tracker.clear(now.elapsed_time)
        header = ros.make_header(motion.stamps[0] if motion else now.ros_time, self._target_frame)
        self.publish_message("body/occupied_space", encode_cleared_space(header, now.ros_time))
        for topic in (MARKERS_TOPIC, WORLD_MARKERS_TOPIC):
            self.publish_message(topic, encode_delete_markers())
        for publisher in self._planner_publishers:
            publisher.clear_occupancy()
        if self._hri_publisher:
            self._hri_publisher.clear_body()
        return "Cleared."


if __name__ == "__main__":
    spin_node(PlannerNode)
