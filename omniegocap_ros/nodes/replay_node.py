"""Publishes a recording on the nodes' input topics, and records the bodies that they publish."""

import time
from dataclasses import replace
from typing import Any

import numpy as np
from rclpy.executors import SingleThreadedExecutor

from omniegocap_ros.body.body_model import BodyModel
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.errors import InputError
from omniegocap_ros.messages import playback
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_messages import decode_body_state, decode_calibration
from omniegocap_ros.nodes.base import SerializedMessageNode, get_topic_qos, run_until_interrupted
from omniegocap_ros.nodes.replay_pacing import PROGRESS_TOPIC, ProgressTracker
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.frames import STAMP_TOLERANCE_S
from omniegocap_ros.tracking.recording import Recording

HEAD_SUBSCRIBER_COUNT = 2  # calibration_node and reconstruction_node
DISCOVERY_TIMEOUT_S = 60.0  # for the first subscriber
SECOND_SUBSCRIBER_TIMEOUT_S = 5.0
DISCOVERY_POLL_PERIOD_S = 0.05
MATCHING_DELAY_S = 1.0  # for DDS to match the other topics, once the head topic is matched
OUTPUT_TIMEOUT_S = 1.0  # the output is complete after this long without a body
PROGRESS_TIMEOUT_S = 10.0  # for the nodes to process the end of the recording
MAX_PAUSE_S = 2.0  # longer gaps in the recording are shortened to this
MAX_REORDER_S = 0.5  # a head stamp that decreases by more is a clock reset, not an out-of-order sample
MIN_CLOCK_INTERVAL_S = 0.02  # between /clock messages
INITIAL_CLOUD_DELAY_S = 0.3  # so that a cloud that precedes the first head sample also arrives before it


class ReplayNode(SerializedMessageNode):
    """Publishes `recording` with /clock. It owns its executor.

    With `record_output`, it also records the output. With `is_paced`, it blocks while a node lags, so that the
    output does not depend on the CPU load.
    """

    def __init__(self, recording: Recording, record_output: bool, namespace: str = "", is_paced: bool = True) -> None:
        super().__init__("omniegocap_replay", namespace)
        self.recording = recording
        # Times are on the steady clock.
        self.received_states: list[tuple[float, bytes]] = []  # (receive time, serialised BodyState)
        self.published_head_samples: list[tuple[float, float]] = []  # (stamp, publish time) of each head sample
        self._record_output = record_output
        self._calibration: Calibration | None = None
        self._calibration_status_text = ""
        self._is_paced = is_paced
        self._progress = ProgressTracker()
        self._clock_stamp = 0.0
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(self)

        message_types = playback.get_playback_topics(recording)
        self._head_topic = "head/odom" if "head/odom" in message_types else "/tf"
        self.create_publishers(message_types | {"/clock": "rosgraph_msgs/msg/Clock"})
        if is_paced:
            self.subscribe_topic(PROGRESS_TOPIC, ros.HEADER, self._on_progress)
        if self._record_output:
            self.subscribe_serialized("body/state", ros.BODY_STATE, self._on_body_state, get_topic_qos("body/state"))
            self.subscribe_topic("calibration", ros.CALIBRATION, self._on_calibration)

    def spin_until_time(self, deadline: float) -> None:
        """Process callbacks until `time.monotonic()` reaches `deadline`."""
        while (remaining_s := deadline - time.monotonic()) > 0:
            self._executor.spin_once(remaining_s)

    def spin_for_duration(self, duration_s: float) -> None:
        """Process callbacks for `duration_s`."""
        self.spin_until_time(time.monotonic() + duration_s)

    def wait_for_nodes(self) -> None:
        """Wait for two subscribers to the head topic, or for one and `SECOND_SUBSCRIBER_TIMEOUT_S`."""
        start_time = time.monotonic()
        last_unmatched_time = start_time
        publisher = self.topic_publishers[self._head_topic]
        while (subscriber_count := publisher.get_subscription_count()) < HEAD_SUBSCRIBER_COUNT:
            now = time.monotonic()
            if subscriber_count == 0:
                last_unmatched_time = now
            elif now - last_unmatched_time >= SECOND_SUBSCRIBER_TIMEOUT_S:
                break
            if now - start_time > DISCOVERY_TIMEOUT_S:
                topic = self.resolve_topic_name(self._head_topic)
                raise InputError(f"No node subscribed to {topic} within {DISCOVERY_TIMEOUT_S:g} s. Start the nodes.")
            self.spin_for_duration(DISCOVERY_POLL_PERIOD_S)
        self.spin_for_duration(MATCHING_DELAY_S)
        self.discover_stages()

    def discover_stages(self) -> None:
        """Pace the replay on the running nodes from its first sample, before they report any progress."""
        if self._is_paced:
            publishers = self.get_publishers_info_by_topic(self.resolve_topic_name(PROGRESS_TOPIC))
            self._progress.add_stages(publisher.node_name for publisher in publishers)

    def wait_for_progress(self) -> None:
        """Wait until no node lags, or until more input must be sent in case the last messages were lost."""
        start_time = time.monotonic()
        while stages := self._progress.find_blocking_stages():
            stage = min(stages, key=self._progress.get_retry_timeout)
            remaining_s = start_time + self._progress.get_retry_timeout(stage) - time.monotonic()
            if remaining_s > 0:
                self._executor.spin_once(remaining_s)
            elif not self._progress.retry_stage(stage):
                self.get_logger().warning(f"No progress from {stage}. It is not waited for until it reports again.")
                self._progress.remove_stages([stage])

    def advance_clock(self, stamp: float) -> None:
        """Wait for the nodes, and publish /clock for the head sample with `stamp`, which must be published next."""
        self.wait_for_progress()
        if abs(stamp - self._clock_stamp) > MIN_CLOCK_INTERVAL_S:
            self._clock_stamp = stamp
            self.publish_message("/clock", ros.get_message_classes().Clock(clock=ros.make_header(stamp, "").stamp))
        self._progress.add_head_stamp(stamp)

    def play_samples(self, rate: float = 1.0) -> None:
        """Publish the recording once, paced by its head stamps at `rate` times real time."""
        deadline = time.monotonic()
        head_stamp: float | None = None
        static_transforms: list[Any] = []
        for topic, stamp, message in playback.iterate_playback_messages(self.recording):
            is_out_of_order = head_stamp is not None and head_stamp - MAX_REORDER_S < stamp <= head_stamp
            if topic == self._head_topic and not is_out_of_order:
                if head_stamp is not None:
                    deadline += float(np.clip(stamp - head_stamp, 0, MAX_PAUSE_S)) / rate
                head_stamp = stamp
                self.spin_until_time(deadline)
                self.advance_clock(stamp)
                if self._record_output:
                    self.published_head_samples.append((stamp, time.monotonic()))
            elif topic == self._head_topic:
                self._progress.add_head_stamp(stamp)
            if topic == "/tf_static":  # a late subscriber may receive only the last message, so accumulate them
                static_transforms += message.transforms
                message.transforms = static_transforms
            self.publish_message(topic, message)
            if topic == "points" and head_stamp is None:
                deadline = time.monotonic() + INITIAL_CLOUD_DELAY_S
                self.spin_until_time(deadline)

    def wait_for_output(self) -> None:
        """Wait until the nodes have processed their input, and no body is received for `OUTPUT_TIMEOUT_S`."""
        deadline = time.monotonic() + PROGRESS_TIMEOUT_S
        while stages := self._progress.find_lagging_stages(STAMP_TOLERANCE_S):
            remaining_s = deadline - time.monotonic()
            if remaining_s <= 0:
                self.get_logger().warning(f"No progress from {', '.join(stages)} for {PROGRESS_TIMEOUT_S:g} s.")
                break
            self._executor.spin_once(remaining_s)
        state_count = -1
        while state_count < len(self.received_states):
            state_count = len(self.received_states)
            self.spin_for_duration(OUTPUT_TIMEOUT_S)

    def decode_motion(self, body: BodyModel) -> Motion:
        """Return the recorded bodies as one motion, or raise `InputError` if there are none."""
        if not self.received_states or not self._calibration:
            cause = self._calibration_status_text or "See their log and /diagnostics."
            raise InputError(f"The nodes published no body. {cause}", StatusCode.BODY_NOT_RECEIVED)
        messages = (ros.deserialize_message(serialized, ros.BODY_STATE) for _, serialized in self.received_states)
        motion = Motion.concatenate([decode_body_state(message, body) for message in messages])
        return replace(motion, T_output_input=self._calibration.T_output_input)

    def _on_body_state(self, serialized: bytes) -> None:
        self.received_states.append((time.monotonic(), serialized))

    def _on_calibration(self, message: Any) -> None:
        self._calibration = decode_calibration(message) or self._calibration
        self._calibration_status_text = message.status

    def _on_progress(self, header: Any) -> None:
        self._progress.add_report(header.frame_id, header.stamp.sec + header.stamp.nanosec * 1e-9)


def replay_recording(
    recording: Recording, rate: float = 1.0, loop: bool = False, body: BodyModel | None = None
) -> Motion | None:
    """Publish `recording` until it ends or until SIGINT. If `body` is given, return the nodes' output."""
    node = None
    with run_until_interrupted():
        node = ReplayNode(recording, record_output=body is not None)
        node.wait_for_nodes()
        node.play_samples(rate)
        while loop:
            node.play_samples(rate)
        node.wait_for_output()
    return node.decode_motion(body) if node and body else None
