"""Tests of the launch files with the real `launch`. test_launch_actions.py and test_nodes.py do not require it."""

import signal
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest

from support import DEMO_PATH, ROOT, compute_distance

launch_pytest = pytest.importorskip("launch_pytest")

from launch.actions import IncludeLaunchDescription
from launch.launch_description_sources import PythonLaunchDescriptionSource

from launch import LaunchDescription
from node_harness import (
    assert_nodes_match_live_api,
    assert_recovery_from_timeouts_and_clock_resets,
    get_diagnostic_values,
    open_harness,
)
from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.server.sample_messages import encode_joy
from omniegocap_ros.server.samples import Controls, HandControls
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, START_STAMP_S, make_synthetic_recording
from omniegocap_ros.teleoperation.pico import decode_pico_body
from omniegocap_ros.tracking.recording import PoseStream, Recording

NEUTRAL_JOINTS = api.Teleoperator().update_target(0).joints
NEUTRAL_DISTANCES_M = compute_distance(NEUTRAL_JOINTS, NEUTRAL_JOINTS[:, None])  # independent of position and heading
PLAYBACK_STEP_S = 0.1


@launch_pytest.fixture
def live_launch_description(tmp_path):
    config_path = tmp_path / "config.yaml"
    config_path.write_text(f"/**:\n  ros__parameters:\n    floor: {FLOOR_Z_M}\n")
    arguments = {"namespace": "launched", "use_sim_time": "true", "rviz": "false", "calibration": "none"}
    arguments["config"] = str(config_path)
    source = PythonLaunchDescriptionSource(str(ROOT / "launch" / "omniegocap.launch.py"))
    include = IncludeLaunchDescription(source, launch_arguments=arguments.items())
    return LaunchDescription([include, launch_pytest.actions.ReadyToTest()])


@pytest.mark.launch(fixture=live_launch_description)
def test_live_launch_matches_live_api():
    with open_harness("launched") as harness:
        assert_nodes_match_live_api(harness)
        assert_recovery_from_timeouts_and_clock_resets(harness)


def test_replay_launch_matches_live_api(tmp_path):
    output_path = tmp_path / "motion.npz"
    arguments = [f"bag:={DEMO_PATH}", f"output:={output_path}", "rviz:=false", "namespace:=replayed"]
    subprocess.run(["ros2", "launch", "omniegocap_ros", "replay.launch.py", *arguments], check=True, timeout=120)
    expected_joints = api.reconstruct(DEMO_PATH, live=True).joints
    assert compute_distance(api.load(output_path).joints[-300:], expected_joints[-300:]).mean() < 0.01


class SimulatedWearer:
    """Plays the synthetic recording in steps, with the buttons, and collects teleoperation_node's output."""

    def __init__(self, harness):
        self.world_offset_m = 0.0
        self.step_index = 0
        self._harness = harness
        self._recording = make_synthetic_recording(60)
        self._messages = harness.collect_messages("xr_teleop/full_body", "std_msgs/msg/ByteMultiArray")
        harness.create_publishers({"joy": "sensor_msgs/msg/Joy"})

    def play_step(self, **buttons):
        start_stamp = START_STAMP_S + self.step_index * PLAYBACK_STEP_S - 1e-3
        self.step_index += 1
        streams = []
        for stream in self._recording.streams:
            start, stop = np.searchsorted(stream.samples[:, 0], [start_stamp, start_stamp + PLAYBACK_STEP_S])
            if stop > start:
                samples = stream.samples[start:stop] + [0, self.world_offset_m, 0, 0, 0, 0, 0, 0]
                streams.append(PoseStream.from_ordered_samples(stream.topic, stream.channel, samples))
        assert streams, f"The recording ended with the status {self.get_status_message()!r}."
        self._harness.play_recording(Recording(streams))
        self._harness.publish_message("joy", encode_joy(start_stamp, Controls(right=HandControls(**buttons))))

    def play_until(self, predicate, **buttons):
        """Hold `buttons` in every second step."""
        while not predicate():
            self.play_step()
            self.play_step(**buttons)
        self.play_step()

    def get_joints(self, index=-1):
        return decode_pico_body(b"".join(self._messages[index].data)).joints

    def get_all_joints(self):
        return np.array([self.get_joints(index) for index in range(len(self._messages))])

    def get_stance_distance(self):
        joints = self.get_joints()
        return np.abs(compute_distance(joints, joints[:, None]) - NEUTRAL_DISTANCES_M).max()

    def get_status_message(self):
        statuses = [array.status[0] for array in self._harness.diagnostics]
        messages = [status.message for status in statuses if "engagement" in get_diagnostic_values(status)]
        return messages[-1] if messages else ""

    def engage_robot(self):
        self.play_until(lambda: self.get_status_message().startswith("Engaged"), primary=True)
        self.play_until(lambda: self.get_stance_distance() > 0.05)

    def assert_stop(self, expected_message, **buttons):
        self.play_until(lambda: self.get_status_message().startswith("Disengaged"), **buttons)
        self.play_until(lambda: self.get_stance_distance() < 1e-3)
        assert self.get_status_message() == f"Disengaged. {expected_message}"


@contextmanager
def run_launch_process(*arguments):
    with subprocess.Popen(["ros2", "launch", "omniegocap_ros", "omniegocap.launch.py", *arguments]) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)


def test_teleoperation_blends_to_the_stance_after_each_stop():
    # The long body_timeout makes the test independent of the machine's load.
    arguments = ["teleoperation:=true", "zmq_port:=0", "body_timeout:=5", f"floor:={FLOOR_Z_M}", "calibration:=none"]
    arguments += ["namespace:=teleoperated", "use_sim_time:=true", "rviz:=false"]
    with run_launch_process(*arguments) as process, open_harness("teleoperated") as harness:
        wearer = SimulatedWearer(harness)
        harness.wait_until(wearer.get_status_message)
        wearer.play_until(lambda: wearer.get_status_message() == "Disengaged." and wearer.step_index > 20)
        assert np.abs(wearer.get_all_joints() - NEUTRAL_JOINTS).max() < 1e-6

        wearer.engage_robot()
        wearer.assert_stop("The wearer stopped.", secondary=True)
        assert wearer.get_joints()[sk.PELVIS, 0] > 0.1

        wearer.engage_robot()
        wearer.world_offset_m = 1.0
        wearer.assert_stop("The tracker's world frame jumped.")

        wearer.engage_robot()
        wearer.step_index += 10
        wearer.assert_stop("Tracking was lost.")

        wearer.engage_robot()
        process.send_signal(signal.SIGINT)
        harness.wait_until(lambda: wearer.get_stance_distance() < 1e-3)
        assert compute_distance(wearer.get_all_joints()[1:], wearer.get_all_joints()[:-1]).max() < 0.2
        assert process.wait(60) == 0


@pytest.mark.parametrize(
    ("argument", "expected_text"),
    [("hieght:=1.7", "mean height"), ("height:=175", "from 1.2 to 2.2"), ("nav2:=maybe", "of type bool")],
)
def test_invalid_argument_fails_launch(argument, expected_text):
    command = ["ros2", "launch", "omniegocap_ros", "omniegocap.launch.py", "rviz:=false", argument]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    assert expected_text in result.stdout + result.stderr
