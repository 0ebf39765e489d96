"""Subscriptions to the trackers' topics, whose message types are discovered at run time."""

import math
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from rclpy.qos import QoSProfile
from rclpy.serialization import deserialize_message

from omniegocap_ros.errors import InputError
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.pose_fields import create_pose_decoder, split_field_source
from omniegocap_ros.messages.sensor_messages import decode_transforms
from omniegocap_ros.messages.transform_decoder import TransformDecoder
from omniegocap_ros.nodes.base import BaseNode, get_message_class
from omniegocap_ros.nodes.pose_queues import PoseQueues, PoseSample, QueuedSample
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.pipeline.live import LivePipeline, LiveResult
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.backlog import count_skipped_samples
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS
from omniegocap_ros.tracking.drop_statistics import SampleCounters
from omniegocap_ros.tracking.events import CUE_ROLES, POSE_ROLES, TF_ROLES, Role
from omniegocap_ros.tracking.recording import Event
from omniegocap_ros.tracking.sample_age import AgeEstimator

DISCOVERY_PERIOD_S = 0.25
STATISTICS_WINDOW_S = 2.0  # for the rates and drop fractions in diagnostics
MAX_HEAD_DROP_FRACTION = 0.2  # above this, drops are reported as the cause of a head timeout
TYPE_CHANGE_TIMEOUT_S = 2.0  # without a message, after which another advertised type of the topic is tried

# Receives a topic's publishers, and returns whether it subscribed.
DiscoveryCallback = Callable[[list[Any]], bool]


class _CounterSnapshot(NamedTuple):
    time: float  # on the steady clock
    counters: SampleCounters


@dataclass
class _PoseTopicState:
    subscription: Any = None
    message_type: str = ""  # of the current or the last subscription
    has_field_error: bool = False  # the last message had no pose in the configured field
    last_activity_time: float = -math.inf  # of the last message or of subscribing, on the steady clock


class TrackerSubscriber:
    """Passes the poses of `roles` to `pipeline`, and calls `on_result` for each pose that completes a row or a body.

    Poses are buffered until one may complete a row, because a batch takes less CPU time than its separate samples.
    Once the pipeline is calibrated, a backlog is skipped. `age_estimator` gives the age of the head's stamps.
    """

    def __init__(
        self, node: BaseNode, pipeline: LivePipeline, roles: Collection[Role], on_result: Callable[[LiveResult], None]
    ) -> None:
        self._node = node
        self._pipeline = pipeline
        self._router = pipeline.router
        self._on_result = on_result
        self._topics = {
            role: getattr(node.config, parameter) or default_topic
            for role, (parameter, default_topic) in zip(POSE_ROLES, DEFAULT_POSE_TOPICS.items(), strict=True)
            if role in roles
        }
        self._discovery_callbacks: list[tuple[str, DiscoveryCallback]] = []  # several roles may share a topic
        self._type_errors: dict[str, str] = {}
        self._is_subscribed_to_tf = False
        self._snapshots = [_CounterSnapshot(time=time.monotonic(), counters=SampleCounters())]
        self._last_row_time = -math.inf  # elapsed time of the node's clock
        self._skipped_count = 0
        self._queues = PoseQueues(node, self._is_due, self._on_samples)
        self._topic_states = {role: _PoseTopicState() for role in self._topics}
        head_topic = self._topics[Role.HEAD]
        self._head_tf_frame = head_topic.removeprefix("tf:").lstrip("/") if head_topic.startswith("tf:") else None
        self.age_estimator = AgeEstimator(node.config.head_clock)

        if self._topics[Role.HEAD] == "none":
            raise InputError(f"{format_parameter_value('head_topic', 'none')} must be a topic or tf:FRAME.")
        for role, topic in self._topics.items():
            if topic.startswith("tf:"):
                self._subscribe_to_tf()
            elif role == Role.HEAD and node.config.head_type:
                head_types = {message_type.split("/")[-1]: message_type for message_type in ros.HEAD_TYPES}
                self._subscribe_to_poses(role, head_types[node.config.head_type])
            elif topic != "none":
                self.add_discovery_callback(split_field_source(topic)[0], partial(self._update_subscription, role))
        node.create_steady_timer(DISCOVERY_PERIOD_S, self._on_timer)

    def add_discovery_callback(self, topic: str, callback: DiscoveryCallback) -> None:
        """Call `callback` periodically while `topic` has publishers, until it returns True."""
        try:
            self._discovery_callbacks.append((self._node.resolve_topic_name(topic), callback))
        except Exception as error:  # rclpy does not export the type of this exception
            raise InputError(f"{topic!r} is not a valid topic name: {error}") from error

    def process_event(self, event: Event) -> None:
        """Pass a point cloud or camera cues to the pipeline, after the poses that arrived before them."""
        self._queues.flush()
        self._pipeline.process_event(event)

    @property
    def is_head_timed_out(self) -> bool:
        """Whether no row was completed in the last `body_timeout`."""
        return self._node.read_clock().elapsed_time - self._last_row_time > self._node.config.body_timeout

    def get_head_status(self) -> Status:
        """Return the cause of a head timeout, or `OK_STATUS`."""
        if not self.is_head_timed_out:
            return OK_STATUS
        topic = self._topics[Role.HEAD]
        if type_error := self._type_errors.get(topic):
            return Status(StatusCode.WRONG_MESSAGE_TYPE, type_error)
        if description := self._get_recent_counters().describe_drops("head", MAX_HEAD_DROP_FRACTION):
            return Status(StatusCode.HEAD_SAMPLES_DROPPED, description)
        if not topic.startswith("tf:"):
            name, separator, field_path = topic.partition(":")
            topic = self._node.resolve_topic_name(name) + separator + field_path
        parameter = format_parameter_value("head_topic", topic)
        if self._router.resampler.counters["head", "received"]:
            timeout = format_parameter_value("body_timeout", self._node.config.body_timeout)
            return Status(StatusCode.HEAD_TIMEOUT, f"No head pose on {parameter} for over {timeout} seconds.")
        return Status(StatusCode.HEAD_NOT_RECEIVED, f"No head pose has been received on {parameter}.")

    def get_cue_status(self) -> Status:
        """Return why wrist or ankle samples are unusable, or `OK_STATUS`."""
        status = self._router.get_cue_status(self._get_recent_counters())
        if not self._type_errors:
            return status
        return Status(StatusCode.WRONG_MESSAGE_TYPE, " ".join([*self._type_errors.values(), status.message]).strip())

    def get_diagnostic_values(self) -> dict[str, object]:
        """Return each source's recent sample rate, and the total counts of jumps and dropped samples."""
        resampler = self._router.resampler
        window_s = max(DISCOVERY_PERIOD_S, time.monotonic() - self._snapshots[0].time)
        recent_counters = self._get_recent_counters()
        cue_names = [buffer.name for role, buffer in enumerate(resampler.cue_buffers) if role in self._topics]
        values: dict[str, object] = {}
        for source in ["head", *cue_names]:
            values[f"{source} rate (Hz)"] = round(recent_counters[source, "received"] / window_s, 1)
        values["jumps"] = resampler.counters["head", "jumps"]
        values["skipped head samples"] = self._skipped_count
        for reason, count in resampler.counters.get_drop_counts().items():
            values[f"dropped: {reason}"] = count
        return values

    def _on_timer(self) -> None:
        self._queues.flush()
        for topic, callback in list(self._discovery_callbacks):
            publishers = self._node.get_publishers_info_by_topic(topic)
            if publishers and callback(publishers):
                self._discovery_callbacks.remove((topic, callback))
        if self._router.unresolved_frames:  # TF can be most of a robot's traffic, so subscribe only on demand
            self._subscribe_to_tf()

        now = time.monotonic()
        self._snapshots = [snapshot for snapshot in self._snapshots if now - snapshot.time < STATISTICS_WINDOW_S]
        self._snapshots.append(_CounterSnapshot(time=now, counters=SampleCounters(self._router.resampler.counters)))

    def _get_recent_counters(self) -> SampleCounters:
        return SampleCounters(self._router.resampler.counters - self._snapshots[0].counters)

    def _update_subscription(self, role: Role, publishers: list[Any]) -> bool:
        """Follow the topic's type. Returns False, so that discovery continues: a restarted driver may change it."""
        topic = self._topics[role]
        state = self._topic_states[role]
        if state.subscription and time.monotonic() - state.last_activity_time < TYPE_CHANGE_TIMEOUT_S:
            return False
        supported_types = ros.get_topic_types(is_head=role == Role.HEAD)
        _, field_path = split_field_source(topic)
        message_types = [
            publisher.topic_type for publisher in publishers if field_path or publisher.topic_type in supported_types
        ]
        if not message_types:
            self._type_errors[topic] = (
                f"The type of {topic} is {publishers[0].topic_type}, but must be one of {', '.join(supported_types)}. "
                "For a pose in another message, set the topic's parameter to TOPIC:FIELD."
            )
            return False
        # A killed driver stays in the graph until its lease expires, so the advertised types are tried in turn.
        later_types = [message_type for message_type in message_types if message_type > state.message_type]
        next_type = min(later_types or message_types)
        if next_type == state.message_type and not state.has_field_error:
            self._type_errors.pop(topic, None)
        if state.subscription is None:
            try:
                self._subscribe_to_poses(role, next_type)
            except InputError as error:  # the type's package is not installed
                self._type_errors[topic] = str(error)
        elif next_type != state.message_type:
            # DDS allows one type per topic and process, and releases the old one only after this callback.
            self._queues.remove_subscription(state.subscription)
            state.subscription = None
        return False

    def _subscribe_to_poses(self, role: Role, message_type: str) -> None:
        source = self._topics[role]
        topic, field_path = split_field_source(source)
        message_class = get_message_class(message_type)

        def deserialize_installed_type(serialized: bytes, _: str) -> Any:
            return deserialize_message(serialized, message_class)

        deserialize = deserialize_installed_type if field_path else ros.deserialize_message
        decode_pose = create_pose_decoder(role, message_type, field_path, deserialize)
        state = self._topic_states[role]

        def decode_samples(serialized: bytes) -> list[PoseSample]:
            state.last_activity_time = time.monotonic()
            try:
                sample = decode_pose(serialized)
            except InputError as error:
                self._type_errors[source] = f"{source}: {error}"
                state.has_field_error = True
                return []
            if state.has_field_error:
                self._type_errors.pop(source, None)
                state.has_field_error = False
            return [sample] if sample else []

        state.subscription = self._queues.subscribe_topic(topic, message_type, decode_samples)
        self._type_errors.pop(source, None)
        state.message_type = message_type
        state.last_activity_time = time.monotonic()

    def _subscribe_to_tf(self) -> None:
        if self._is_subscribed_to_tf:
            return
        self._is_subscribed_to_tf = True
        self._node.subscribe_topic("/tf_static", ros.TF_MESSAGE, self._on_static_transforms)
        self._queues.subscribe_topic("/tf", ros.TF_MESSAGE, TransformDecoder(Role.TF))

    def _on_static_transforms(self, message: Any) -> None:
        for sample in decode_transforms(message, Role.TF_STATIC):
            self._process_sample(sample)

    def _is_due(self, sample: QueuedSample) -> bool:
        return sample.channel.role not in CUE_ROLES and not self._router.resampler.is_before_next_row(sample.stamp)

    def _on_samples(self, samples: list[QueuedSample]) -> None:
        head_stamps = {
            index: sample.stamp if sample.channel.role in TF_ROLES else sample.stamp or self._get_send_time(sample)
            for index, sample in enumerate(samples)
            if self._is_head_sample(sample)
        }
        if head_stamps:
            now = self._node.read_clock()
            for stamp in head_stamps.values():
                self.age_estimator.add_stamp(stamp, now)
        # Calibration needs consecutive rows, and no output depends on their age.
        skipped_count = count_skipped_samples(list(head_stamps.values())) if self._pipeline.calibration else 0
        self._skipped_count += skipped_count
        first_index = list(head_stamps)[skipped_count] if skipped_count else 0

        for index, sample in enumerate(samples):
            is_transform = sample.channel.role in TF_ROLES and index not in head_stamps
            if is_transform:  # never skipped: a low-rate edge may have no later message in the queue
                self._process_sample((sample.channel, sample.stamp, sample.pose))
            elif index >= first_index:
                known_stamp = head_stamps.get(index, sample.stamp or self._router.resampler.latest_stamp)
                self._process_sample((sample.channel, known_stamp or self._get_send_time(sample), sample.pose))

        head_topic_role = Role.TF if self._head_tf_frame else Role.HEAD
        if head_topic_stamps := [sample.stamp for sample in samples if sample.channel.role == head_topic_role]:
            self._node.report_progress(self._node.stage_name, head_topic_stamps[-1])

    def _is_head_sample(self, sample: QueuedSample) -> bool:
        if sample.channel.role != Role.TF or self._head_tf_frame is None:
            return sample.channel.role == Role.HEAD
        # Until the first transform is stored, the tree has no dynamic ancestor.
        head_edge = self._router.tf_tree.find_dynamic_ancestor(self._head_tf_frame) or self._head_tf_frame
        return sample.channel.child_frame_id == head_edge

    def _get_send_time(self, sample: QueuedSample) -> float:
        """Return the replacement of a zero stamp. The processing time would omit the queueing delay."""
        if sample.send_time and not self._node.uses_simulated_time:
            return sample.send_time
        return self._node.get_clock_seconds()

    def _process_sample(self, sample: PoseSample) -> None:
        result = self._pipeline.process_event(sample)
        if result.rows:
            self._last_row_time = self._node.read_clock().elapsed_time
        if result.rows or result.motions:
            self._on_result(result)


def match_publisher_qos(publishers: list[Any]) -> QoSProfile:
    """Return the strictest QoS that all `publishers` offer. Best effort would lose large or latched clouds."""
    profiles = [publisher.qos_profile for publisher in publishers]
    # In both enums, the weaker policy has the greater value.
    return QoSProfile(
        depth=2,
        reliability=max(profile.reliability for profile in profiles),
        durability=max(profile.durability for profile in profiles),
    )
