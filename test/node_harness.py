"""A test node that acts as the drivers and the user, and the scenarios that node and launch tests share."""

import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import rclpy
from std_srvs.srv import Trigger

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.messages import playback
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.nodes.base import get_message_class, get_topic_qos
from omniegocap_ros.nodes.processes import run_nodes
from omniegocap_ros.nodes.replay_node import HEAD_SUBSCRIBER_COUNT, MATCHING_DELAY_S, ReplayNode
from omniegocap_ros.pipeline.live import LivePipeline
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.tracking.recording import Recording
from support import compute_distance

SHORT_RECORDING = make_synthetic_recording(3)
WAIT_TIMEOUT_S = 40
POLL_PERIOD_S = 0.002
SERVICE_MATCHING_DELAY_S = 0.3  # for DDS to match the response topic too
CUE_DELIVERY_DELAY_S = 0.01  # before a head sample, so that the cues published earlier also arrive earlier


def get_diagnostic_values(diagnostic):
    return {pair.key: pair.value for pair in diagnostic.values}


class HarnessNode(ReplayNode):
    def __init__(self, namespace, recording):
        super().__init__(recording, record_output=True, namespace=namespace)
        self.diagnostics = self.collect_messages("/diagnostics", "diagnostic_msgs/msg/DiagnosticArray")

    def collect_messages(self, topic, message_type):
        """Return a list to which each message is appended, decoded by rclpy and not by the code under test."""
        messages = []
        self.create_subscription(get_message_class(message_type), topic, messages.append, get_topic_qos(topic))
        return messages

    def wait_until(self, predicate):
        """Spin until `predicate` returns a true value, and return that value."""
        deadline = time.monotonic() + WAIT_TIMEOUT_S
        while not (result := predicate()):
            assert time.monotonic() < deadline, [array.status[0].message for array in self.diagnostics[-4:]]
            self.spin_for_duration(POLL_PERIOD_S)
        return result

    def wait_for_status(self, node_name, code):
        """Return the node's first diagnostic with `code` since the previous call."""
        full_name = f"{self.get_namespace()}/{node_name}"

        def find_diagnostic():
            for array in self.diagnostics:
                for diagnostic in array.status:
                    if diagnostic.name == full_name and get_diagnostic_values(diagnostic)["status_code"] == code.value:
                        return diagnostic
            return None

        diagnostic = self.wait_until(find_diagnostic)
        self.diagnostics.clear()
        return diagnostic

    def wait_for_nodes(self):
        expected_counts = {
            topic: HEAD_SUBSCRIBER_COUNT if topic == "head/odom" else 1
            for topic in self.topic_publishers
            if topic.startswith(("head/", "hands/", "cameras/"))
        }
        for topic, count in expected_counts.items():
            publisher = self.topic_publishers[topic]
            self.wait_until(lambda publisher=publisher, count=count: publisher.get_subscription_count() >= count)
        self.spin_for_duration(MATCHING_DELAY_S)
        self.discover_stages()

    def is_any_node_behind(self):
        return bool(self._progress.find_lagging_stages())

    def call_service(self, service_name):
        client = self.create_client(Trigger, service_name)
        self.wait_until(client.service_is_ready)
        self.spin_for_duration(SERVICE_MATCHING_DELAY_S)
        return self.wait_until(client.call_async(Trigger.Request()).result)

    def wait_for_motion(self):
        self.wait_until(lambda: self.received_states)  # under load, calibration can take longer than the recording
        self.wait_for_output()
        return self.decode_motion(load_open_body())

    def play_recording(self, recording):
        self.recording = recording
        self.play_samples()

    def play_in_lockstep(self, **settings):
        """Publish each message only after the nodes' output for the previous one, so that load cannot reorder them.

        An in-process pipeline with the nodes' `settings` gives the number of output messages to wait for.
        """
        pipeline = LivePipeline.from_settings(api.Settings(**settings))
        cue_messages = self.collect_messages("cues", ros.CUES)
        self.spin_for_duration(MATCHING_DELAY_S)
        expected_state_count = 0
        expected_cue_count = 0

        def is_output_complete():
            return len(self.received_states) >= expected_state_count and len(cue_messages) >= expected_cue_count

        messages = playback.iterate_playback_messages(self.recording)
        for event, (topic, stamp, message) in zip(self.recording.iterate_events(), messages, strict=True):
            if topic == "head/odom":
                self.spin_for_duration(CUE_DELIVERY_DELAY_S)
                self.advance_clock(stamp)
            self.publish_message(topic, message)
            result = pipeline.process_event(event)
            expected_state_count += len(result.motions)
            if result.fused_cues:
                expected_cue_count += 1
            self.wait_until(is_output_complete)


@contextmanager
def open_harness(namespace, recording=SHORT_RECORDING):
    if not rclpy.ok():
        rclpy.init()
    harness = HarnessNode(namespace, recording)
    try:
        harness.wait_for_nodes()
        yield harness
    finally:
        harness.destroy_node()


@contextmanager
def run_nodes_with_harness(namespace, recording=SHORT_RECORDING, extra_nodes=(), **parameters):
    """Also assert, after the block, that no node loaded torch, and that each exits with status 0 on SIGINT.

    The nodes use simulated time by default, which the harness paces on their progress.
    """
    parameters = {"use_sim_time": True} | parameters
    with run_nodes(["calibration", "reconstruction", *extra_nodes], namespace, **parameters) as processes:
        with open_harness(namespace, recording) as harness:
            yield harness
        for process in processes:
            is_torch_loaded = "libtorch" in Path(f"/proc/{process.pid}/maps").read_text()
            assert not is_torch_loaded, f"{process.args[2]} imported torch"
    return_codes = [process.returncode for process in processes]
    assert return_codes == [0] * len(processes), return_codes


def shift_stamps(recording, offset_s):
    sample_offset = [offset_s, 0, 0, 0, 0, 0, 0, 0]
    return Recording([stream._replace(samples=stream.samples + sample_offset) for stream in recording.streams])


def assert_nodes_match_live_api(harness):
    """The nodes must have been started with `floor`."""
    prefix = harness.get_namespace()[1:] + "/"
    tf_messages = harness.collect_messages("/tf", ros.TF_MESSAGE)
    joint_states = harness.collect_messages("body/joint_states", ros.JOINT_STATE)
    body_states = harness.collect_messages("body/state", ros.BODY_STATE)
    harness.play_in_lockstep(floor=FLOOR_Z_M)
    joints = harness.wait_for_motion().joints
    expected_joints = api.reconstruct(SHORT_RECORDING, live=True, floor=FLOOR_Z_M).joints
    assert compute_distance(joints, expected_joints).max() < 1e-3
    assert np.array_equal(ros.to_coordinates(body_states[-1].joints), joints[-1])
    assert len(joint_states[-1].position) == 63

    descriptions = harness.collect_messages("body/robot_description", ros.STRING)
    static_messages = harness.collect_messages("/tf_static", ros.TF_MESSAGE)
    harness.wait_until(lambda: descriptions and static_messages)
    assert f'"{prefix}pelvis"' in descriptions[0].data
    edges = {
        (transform.child_frame_id, transform.header.frame_id)
        for message in tf_messages + static_messages
        for transform in message.transforms
    }
    child_frames = [child for child, _ in edges]  # a frame with two parents appears twice
    wearer_frames = [frame.removeprefix(prefix) for frame in child_frames if frame.startswith(prefix)]
    assert sorted(wearer_frames) == sorted([*sk.JOINT_NAMES, "floor", "ground", "tracked_head"])
    assert {"odom", "headset"}.isdisjoint(child_frames)


def assert_recovery_from_timeouts_and_clock_resets(harness):
    marker_arrays = harness.collect_messages("body/markers", ros.MARKER_ARRAY)
    harness.spin_for_duration(MATCHING_DELAY_S)
    for offset_s in (1000, 2000, 0):
        recording = shift_stamps(SHORT_RECORDING, offset_s)
        harness.received_states.clear()
        harness.diagnostics.clear()
        harness.play_recording(recording)
        diagnostic = harness.wait_for_status("reconstruction_node", StatusCode.OK)
        assert "output rate (Hz)" in get_diagnostic_values(diagnostic)
        harness.wait_for_status("reconstruction_node", StatusCode.HEAD_TIMEOUT)
        harness.wait_until(lambda: (marker := marker_arrays[-1].markers[0]).action == marker.DELETEALL)
        stamps = harness.wait_for_motion().stamps
        assert len(stamps) > 80
        assert stamps[-1] <= recording.get_samples(Role.HEAD)[-1, 0]
