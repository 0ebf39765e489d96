"""Late samples and restarts, with the nodes as separate processes."""

import signal

import numpy as np
import pytest

from support import make_sample_arrays, require_ros

require_ros()

from node_harness import SHORT_RECORDING, get_diagnostic_values, open_harness, run_nodes_with_harness, shift_stamps
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.nodes.base import get_message_class
from omniegocap_ros.nodes.processes import run_nodes
from omniegocap_ros.nodes.replay_node import HEAD_SUBSCRIBER_COUNT, MATCHING_DELAY_S
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.recording import PoseStream, Recording

HEAD_RECORDING = Recording([stream for stream in SHORT_RECORDING.streams if stream.channel.role == Role.HEAD])
PLANNER_PARAMETERS = {"floor": FLOOR_Z_M, "target_frame": "map"}


def start_at(recording, first_stamp):
    return shift_stamps(recording, first_stamp - recording.get_samples(Role.HEAD)[0, 0])


def publish_pose_stamped(publisher, sample):
    stamp, *pose = sample
    message = ros.get_message_classes().PoseStamped(header=ros.make_header(stamp, "odom"), pose=ros.make_pose(pose))
    publisher.publish(ros.serialize_message(message))


def test_delayed_samples_give_only_stale_spaces():
    parameters = PLANNER_PARAMETERS | {"alignment": "identity", "use_sim_time": False}
    with run_nodes_with_harness("delayed", HEAD_RECORDING, ["planner"], **parameters) as harness:
        spaces = harness.collect_messages("body/occupied_space", ros.OCCUPIED_SPACE)
        unknown_space = harness.wait_until(lambda: spaces)[0]
        assert (unknown_space.state, unknown_space.stale, unknown_space.age) == (unknown_space.UNKNOWN, True, np.inf)
        assert min(capsule.radius for capsule in unknown_space.capsules) >= 1000

        harness.play_recording(start_at(HEAD_RECORDING, harness.get_clock_seconds() - 1.5))
        diagnostic = harness.wait_for_status("reconstruction_node", StatusCode.SAMPLES_DELAYED)
        assert float(get_diagnostic_values(diagnostic)["latency (ms)"]) >= 1500
        assert "head_clock (auto)" in diagnostic.message
        harness.wait_until(lambda: spaces[-1].state == spaces[-1].STALE)
        assert all(space.stale and space.age >= 1.5 for space in spaces)
        assert min(capsule.radius for space in spaces for capsule in space.capsules) > 2


def test_resting_headset_ages_the_space_from_the_start_of_the_rest():
    samples = make_sample_arrays(7)["head"]
    is_resting = samples[:, 0] > samples[0, 0] + 3
    noise = np.random.default_rng(0).normal(0, 1e-4, (is_resting.sum(), 7))
    samples[is_resting, 1:] = samples[is_resting][0, 1:] + noise
    recording = Recording([PoseStream.from_ordered_samples("", Channel(Role.HEAD, "odom"), samples)])
    parameters = PLANNER_PARAMETERS | {"alignment": "identity"}
    with run_nodes_with_harness("resting", recording, ["planner"], **parameters) as harness:
        spaces = harness.collect_messages("body/occupied_space", ros.OCCUPIED_SPACE)
        losses = harness.collect_messages("body/loss", ros.TRACKING_LOSS)
        harness.spin_for_duration(MATCHING_DELAY_S)
        harness.play_samples(rate=4)
        harness.wait_for_status("reconstruction_node", StatusCode.HEADSET_NOT_WORN)
        harness.wait_for_status("calibration_node", StatusCode.HEADSET_NOT_WORN)
        [loss] = harness.wait_until(lambda: losses)
        assert loss.undetected_duration > 1
        space = harness.wait_until(lambda: spaces[-1].age > loss.undetected_duration and spaces[-1])
        time_since_last_body = ros.get_stamp_seconds(space) - ros.get_stamp_seconds(loss)
        assert space.stale
        assert space.age == pytest.approx(time_since_last_body + loss.undetected_duration, abs=0.1)


def test_restarted_driver_is_received_with_another_type_and_its_backlog_is_skipped():
    with run_nodes_with_harness("retyped", HEAD_RECORDING, floor=FLOOR_Z_M) as harness:
        harness.play_samples(rate=4)
        harness.wait_for_motion()
        harness.destroy_publisher(harness.topic_publishers.pop("head/odom"))
        publisher = harness.create_publisher(get_message_class(ros.POSE_STAMPED), "head/odom", 250)
        harness.wait_until(lambda: publisher.get_subscription_count() == HEAD_SUBSCRIBER_COUNT)
        harness.spin_for_duration(MATCHING_DELAY_S)
        harness.received_states.clear()
        samples = (make_sample_arrays(10)["head"] + [100, 0, 0, 0, 0, 0, 0, 0]).tolist()
        for sample in samples[:200]:  # unpaced, so that a backlog builds up
            publish_pose_stamped(publisher, sample)
        for sample in samples[200:400]:
            harness.advance_clock(sample[0])
            publish_pose_stamped(publisher, sample)
        assert harness.wait_for_motion().stamps[-1] == pytest.approx(samples[399][0], abs=0.04)
        harness.diagnostics.clear()
        diagnostic = harness.wait_for_status("reconstruction_node", StatusCode.HEAD_TIMEOUT)
        assert int(get_diagnostic_values(diagnostic)["skipped head samples"]) > 0


def test_transform_on_another_clock_is_rejected_with_both_clocks():
    parameters = PLANNER_PARAMETERS | {"alignment": "tf"}
    with run_nodes_with_harness("tf_clock", start_at(HEAD_RECORDING, 500), ["planner"], **parameters) as harness:
        spaces = harness.collect_messages("body/occupied_space", ros.OCCUPIED_SPACE)
        harness.create_publishers({"/tf": ros.TF_MESSAGE})
        transform = ros.make_transform(9000, "map", "odom", [2, 0, 0, 0, 0, 0, 1])
        harness.create_steady_timer(0.1, lambda: harness.publish_transforms([transform]))
        harness.play_samples()
        diagnostic = harness.wait_for_status("planner_node", StatusCode.TRANSFORM_CLOCK_MISMATCH)
        assert "9000.00" in diagnostic.message
        assert "head's clock" in diagnostic.message
        assert {space.state for space in spaces} == {spaces[0].UNKNOWN}


def test_restarted_calibration_node_keeps_the_floor_or_the_change_is_reported():
    parameters = {"namespace": "restarted", "use_sim_time": True}
    seated_samples = HEAD_RECORDING.streams[0].samples - [0, 0, 0, 0.3, 0, 0, 0, 0]
    seated_recording = Recording([HEAD_RECORDING.streams[0]._replace(samples=seated_samples)])
    with (
        run_nodes(["reconstruction"], **parameters),
        run_nodes(["calibration"], height=1.75, **parameters) as [first_process],
        open_harness("restarted", HEAD_RECORDING) as harness,
    ):
        calibrations = harness.collect_messages("body/calibration", ros.CALIBRATION)

        def replay_and_get_floor(recording):
            harness.wait_for_nodes()
            harness.play_recording(recording)
            harness.wait_for_motion()
            harness.received_states.clear()
            return harness.wait_until(lambda: calibrations)[-1].floor

        floor = replay_and_get_floor(HEAD_RECORDING)
        first_process.send_signal(signal.SIGINT)
        first_process.wait()
        harness.wait_until(lambda: harness.topic_publishers["head/odom"].get_subscription_count() == 1)
        with run_nodes(["calibration"], height=1.75, **parameters):
            assert replay_and_get_floor(shift_stamps(seated_recording, 100)) == floor
            assert harness.call_service("calibration_node/recalibrate").success
            assert replay_and_get_floor(shift_stamps(seated_recording, 200)) == pytest.approx(floor - 0.3, abs=0.02)
            harness.wait_for_status("reconstruction_node", StatusCode.FLOOR_CHANGED)
