"""Provides planner_node's alignment by the configured method: tf, touch or identity."""

from collections.abc import Callable
from functools import partial

import numpy as np

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.errors import InputError
from omniegocap_ros.geometry.rigid_transforms import IDENTITY_POSE, Pose
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.transform_decoder import TransformDecoder
from omniegocap_ros.nodes.base import DEFAULT_QUEUE_DEPTH, BaseNode, get_topic_qos, make_best_effort_qos
from omniegocap_ros.nodes.config import PlannerParameters
from omniegocap_ros.options import parse_points
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.planning.alignment import RobotAlignment
from omniegocap_ros.planning.touch_alignment import TouchAligner
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.tracking.sample_age import MAX_DELAY_S
from omniegocap_ros.tracking.tf_tree import TfTree

QUATERNION_NORM_TOLERANCE = 0.01


def subscribe_to_tf(node: BaseNode, add_transform: Callable[[str, str, float, Pose, bool], None]) -> None:
    """Call `add_transform(parent, child, stamp, pose, static)` for each transform on /tf and /tf_static."""

    def on_message(decode: TransformDecoder, serialized: bytes) -> None:
        for channel, stamp, pose in decode(serialized):
            add_transform(channel.frame_id, channel.child_frame_id, stamp, pose, channel.role == Role.TF_STATIC)

    for topic, role, qos in (
        ("/tf_static", Role.TF_STATIC, get_topic_qos("/tf_static")),
        ("/tf", Role.TF, make_best_effort_qos(DEFAULT_QUEUE_DEPTH)),
    ):
        node.subscribe_serialized(topic, ros.TF_MESSAGE, partial(on_message, TransformDecoder(role)), qos)


class AlignmentSource:
    """Subscribes to TF or owns a `TouchAligner`, depending on the node's `alignment` parameter."""

    def __init__(self, node: BaseNode[PlannerParameters]) -> None:
        self._config = node.config
        self._tf_tree = TfTree()
        self._touch_aligner: TouchAligner | None = None
        self.configuration_status = self._check_configuration()
        if self._config.alignment == "tf":
            subscribe_to_tf(node, self._tf_tree.add_transform)
        elif self._config.alignment == "touch":
            self._touch_aligner = TouchAligner(
                reference_points=np.array(parse_points("touch_points", self._config.touch_points or "")),
                hand=self._config.touch_hand,
                service_name=f"{node.get_fully_qualified_name()}/touch",
            )

    def resolve_alignment(self, motion: Motion, now: float, sample_ros_time: float) -> RobotAlignment:
        """Return the alignment for `motion`, received at `now`, or raise `InputError` naming what is missing.

        `sample_ros_time` is the time of `motion` on the node's ROS clock.
        """
        if self._touch_aligner:
            self._touch_aligner.add_motion(motion, now)
        if not self.configuration_status.is_ok:
            raise InputError(self.configuration_status.message, self.configuration_status.code)
        if self._touch_aligner:
            return self._touch_aligner.get_alignment()
        if self._config.alignment == "identity":
            return RobotAlignment.from_pose(IDENTITY_POSE, self._config.alignment_error)
        return self._lookup_tf_alignment(motion, sample_ros_time)

    def record_touch(self, now: float) -> str:
        """Forward a touch request to the `TouchAligner`, and return its message."""
        if self._touch_aligner is None:
            parameter = format_parameter_value("alignment", self._config.alignment)
            raise InputError(f"{parameter} must be touch, with touch_points set.", StatusCode.ALIGNMENT_NOT_CONFIGURED)
        return self._touch_aligner.record_touch(now)

    def _check_configuration(self) -> Status:
        instructions = []
        if not self._config.target_frame:
            instructions.append("Set target_frame.")
        if not self._config.alignment:
            instructions.append("Set alignment to tf, touch or identity.")
        return Status(StatusCode.ALIGNMENT_NOT_CONFIGURED, " ".join(instructions)) if instructions else OK_STATUS

    def _lookup_tf_alignment(self, motion: Motion, sample_ros_time: float) -> RobotAlignment:
        target_frame = self._config.target_frame or ""
        parameter = format_parameter_value("target_frame", target_frame)
        if motion.frame_id == target_frame:
            raise InputError(
                f"The wearer's world frame has the same name as {parameter}, but may be a different frame. "
                "Rename it with world_frame or, if they are the same frame, set alignment to identity.",
                StatusCode.ALIGNMENT_NOT_CONFIGURED,
            )
        stamp = float(motion.stamps[0])
        pose = self._tf_tree.lookup_transform(target_frame, motion.frame_id, sample_ros_time)
        # The head's driver may publish the transform on its own clock. With a small offset, though, this second
        # lookup would find an old transform of the node's clock.
        if not pose and abs(stamp - sample_ros_time) > MAX_DELAY_S:
            pose = self._tf_tree.lookup_transform(target_frame, motion.frame_id, stamp)
        mismatch = "" if pose else self._tf_tree.describe_stamp_mismatch(target_frame, motion.frame_id, sample_ros_time)
        if mismatch:
            raise InputError(
                f"TF has no transform from {motion.frame_id} to {parameter} at the time of the body, which is "
                f"{sample_ros_time:.2f} s on the node's clock and {stamp:.2f} s on the head's clock. {mismatch}",
                StatusCode.TRANSFORM_CLOCK_MISMATCH,
            )
        if not pose or not np.isfinite(pose).all() or abs(np.linalg.norm(pose[3:]) - 1) > QUATERNION_NORM_TOLERANCE:
            raise InputError(
                f"TF has no recent, valid transform from {motion.frame_id} to {parameter}.",
                StatusCode.TRANSFORM_UNAVAILABLE,
            )
        return RobotAlignment.from_pose(pose, self._config.alignment_error)
