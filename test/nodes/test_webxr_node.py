import socket
import time

import numpy as np
import pytest

from support import require_ros

require_ros()

import re
import signal
import subprocess
import sys

import rclpy

from node_harness import SHORT_RECORDING, HarnessNode
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.nodes.processes import run_nodes
from omniegocap_ros.nodes.replay_node import MATCHING_DELAY_S
from omniegocap_ros.server.config import add_webxr_parameters
from omniegocap_ros.simulation.webxr_frames import iterate_frame_messages
from omniegocap_ros.status import StatusCode
from server_support import SocketClient, make_reach_samples

NAMESPACE = "headset"
PAGE_CLOCK_OFFSET_S = 1.7e9
CAPTURE_DELAY_S = 0.05


def start_driver(port):
    arguments = ["--ros-args", "-r", f"__ns:=/{NAMESPACE}", "-p", "host:=127.0.0.1", "-p", f"port:={port}"]
    command = [sys.executable, "-m", "omniegocap_ros.nodes.webxr_node", *arguments, "-p", "body_timeout:=5.0"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


@pytest.fixture(autouse=True)
def state_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))


@pytest.fixture
def page_url():
    """Run the driver and the nodes. The long body timeout makes the test independent of the machine's load."""
    parameters = add_webxr_parameters({"body_timeout": 5.0})
    with run_nodes(["calibration", "reconstruction"], NAMESPACE, **parameters), start_driver(port=0) as driver:
        try:
            yield next(match[0] for line in driver.stdout if (match := re.search(r"https://\S+token=\w+", line)))
        finally:
            driver.send_signal(signal.SIGINT)
        assert "Traceback" not in driver.stdout.read()
    assert driver.returncode == 0


@pytest.fixture
def harness():
    if not rclpy.ok():
        rclpy.init()
    node = HarnessNode(NAMESPACE, SHORT_RECORDING)
    yield node
    node.destroy_node()


def test_driver_publishes_the_headset_and_shows_the_body_of_the_nodes(page_url, harness):
    heads = harness.collect_messages("head/odom", ros.ODOMETRY)
    fingers = harness.collect_messages("fingers/right", "geometry_msgs/msg/PoseArray")
    joys = harness.collect_messages("joy", "sensor_msgs/msg/Joy")
    harness.wait_for_nodes()
    harness.wait_for_status("webxr_node", StatusCode.HEAD_NOT_RECEIVED)
    harness.spin_for_duration(MATCHING_DELAY_S)

    capture_times = []
    with SocketClient(page_url, time.time, PAGE_CLOCK_OFFSET_S) as client:
        client.start_wearer()
        for frame in iterate_frame_messages(make_reach_samples("openxr"), as_hands=True):
            capture_times.append(time.time() - CAPTURE_DELAY_S)
            left = {"buttons": [0.5, 0, 0, 0, 0, 1], "axes": [0, 0, 0.25, -1]}
            client.send_message(frame | {"time": capture_times[-1] - PAGE_CLOCK_OFFSET_S, "left": left})
            harness.spin_for_duration(1 / 30)
        assert len(client.receive_message("body")["joints"]) == 22
        harness.wait_until(lambda: len(heads) == len(capture_times) and fingers and joys)
        assert list(joys[-1].axes[:4]) == [-0.25, 1, 0.5, 0]
        assert list(joys[-1].buttons) == [0, 1, 0, 0, 0, 0]
    harness.wait_until(lambda: not any(joys[-1].axes) and not any(joys[-1].buttons))

    # The estimated offset is the same for every sample, and errs by half the time that the pong took.
    offset_errors_s = np.array([ros.get_stamp_seconds(message) for message in heads]) - capture_times
    assert np.ptp(offset_errors_s) < 1e-4
    assert -1e-4 < offset_errors_s[0] < (capture_times[0] + CAPTURE_DELAY_S - client.pong_time) / 2 + 1e-4
    assert len(fingers[-1].poses) == 25


def test_used_port_ends_the_driver_with_a_message():
    with socket.create_server(("127.0.0.1", 0)) as listener, start_driver(listener.getsockname()[1]) as driver:
        output = driver.stdout.read()
    assert driver.returncode == 1
    assert "omniegocap: Cannot listen" in output
