import signal
import time
from itertools import count

import pytest

from support import require_ros

require_ros()

import rclpy

from node_harness import SHORT_RECORDING, WAIT_TIMEOUT_S, HarnessNode, get_diagnostic_values
from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_frames import serialize_body_states
from omniegocap_ros.nodes.processes import run_nodes
from omniegocap_ros.server.sample_messages import encode_joy
from omniegocap_ros.server.samples import Controls, HandControls
from omniegocap_ros.status import StatusCode
from omniegocap_ros.teleoperation.pico import decode_pico_body
from teleoperation_support import make_frame

NAMESPACE = "operator"


@pytest.fixture
def node_process():
    """Run the node. The long body timeout makes the test independent of the machine's load."""
    with run_nodes(["teleoperation"], NAMESPACE, zmq_port=0, body_timeout=5.0) as (process,):
        yield process


@pytest.fixture
def harness():
    if not rclpy.ok():
        rclpy.init()
    node = HarnessNode(NAMESPACE, SHORT_RECORDING)
    yield node
    node.destroy_node()


def test_service_engages_and_button_and_signal_stop(node_process, harness):
    messages = harness.collect_messages("xr_teleop/full_body", "std_msgs/msg/ByteMultiArray")
    harness.create_publishers({"body/state": ros.BODY_STATE, "joy": "sensor_msgs/msg/Joy"})

    def is_arm_raised():
        joints = decode_pico_body(b"".join(messages[-1].data)).joints
        return joints[sk.WRISTS[0], 2] > joints[sk.HEAD, 2]

    diagnostic = harness.wait_for_status("teleoperation_node", StatusCode.BODY_NOT_RECEIVED)
    assert next(api.receive_targets(get_diagnostic_values(diagnostic)["zmq_address"])).joints.shape == (22, 3)
    assert not harness.call_service("teleoperation_node/engage").success

    frame_indices = count()

    def publish_body():
        [state] = serialize_body_states(make_frame(next(frame_indices) / sk.FPS), publish_time=time.time())
        harness.publish_message("body/state", state)

    harness.create_steady_timer(1 / sk.FPS, publish_body)
    harness.wait_for_status("teleoperation_node", StatusCode.OK)
    assert not is_arm_raised()
    assert harness.call_service("teleoperation_node/engage").message == "Engaged."
    harness.wait_until(is_arm_raised)
    harness.publish_message("joy", encode_joy(0, Controls(right=HandControls(secondary=True))))
    harness.wait_until(lambda: not is_arm_raised())

    harness.wait_until(lambda: harness.call_service("teleoperation_node/engage").success)
    harness.wait_until(is_arm_raised)
    node_process.send_signal(signal.SIGTERM)
    harness.wait_until(lambda: not is_arm_raised())
    assert node_process.wait(WAIT_TIMEOUT_S) == 0
