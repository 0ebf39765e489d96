"""Tests of the calibration, reconstruction and fusion nodes, as separate processes over DDS."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from support import DEMO_PATH, compute_distance, make_rig_recording, make_sample_arrays, require_ros

require_ros()

from node_harness import (
    SHORT_RECORDING,
    assert_nodes_match_live_api,
    assert_recovery_from_timeouts_and_clock_resets,
    open_harness,
    run_nodes_with_harness,
)
from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.nodes.base import get_message_class, make_best_effort_qos
from omniegocap_ros.nodes.processes import run_nodes
from omniegocap_ros.nodes.replay_node import MATCHING_DELAY_S
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.recording import PoseStream, Recording

NODE_NAMES = ["calibration", "reconstruction"]


def test_nodes_match_live_api_and_recover_from_timeouts():
    with run_nodes_with_harness("main", floor=FLOOR_Z_M) as harness:
        assert_nodes_match_live_api(harness)
        assert_recovery_from_timeouts_and_clock_resets(harness)


def test_output_rate_publishes_a_body_for_each_head_sample():
    with run_nodes_with_harness("fast", floor=FLOOR_Z_M, output_rate=60) as harness:
        harness.play_in_lockstep(floor=FLOOR_Z_M, output_rate=60)
        motion = harness.wait_for_motion()
    expected = api.reconstruct(SHORT_RECORDING, live=True, floor=FLOOR_Z_M, output_rate=60)
    assert motion.frame_rate == 60
    assert compute_distance(motion.joints, expected.joints).max() < 1e-3


def test_demo_runs_through_nodes(tmp_path):
    stdout = subprocess.check_output([sys.executable, "-m", "omniegocap_ros", "demo", "-o", tmp_path], text=True)
    assert "through calibration_node and reconstruction_node" in stdout
    result = api.load(tmp_path / "demo.npz")
    assert len(result.stamps) > 380
    assert compute_distance(result.joints[-300:], api.reconstruct(DEMO_PATH, live=True).joints[-300:]).mean() < 0.01
    assert (tmp_path / "demo.gif").stat().st_size > 100_000


def test_calibration_uses_the_feet_then_a_cloud_and_saves_and_loads(tmp_path):
    recording_without_cloud = Recording(SHORT_RECORDING.streams)
    calibration_path = str(tmp_path / "saved.yaml")
    with run_nodes_with_harness("saving", calibration=calibration_path) as harness:
        harness.play_recording(recording_without_cloud)
        assert harness.wait_for_motion().floor == pytest.approx(FLOOR_Z_M, abs=0.25)
        assert harness.call_service("calibration_node/recalibrate").success
        assert not harness.call_service("calibration_node/save").success
        harness.play_recording(SHORT_RECORDING)
        assert harness.wait_for_motion().floor == pytest.approx(FLOOR_Z_M, abs=0.01)
        assert harness.call_service("calibration_node/save").success
    with run_nodes_with_harness("loading", recording_without_cloud, calibration=calibration_path) as harness:
        harness.play_samples()
        assert harness.wait_for_motion().floor == pytest.approx(FLOOR_Z_M, abs=0.01)


def test_wrong_floor_reports_head_height_and_publishes_no_body():
    with run_nodes_with_harness("wrong_floor", floor=-4) as harness:
        harness.play_samples(rate=2)
        harness.wait_for_status("reconstruction_node", StatusCode.HEAD_HEIGHT_OUT_OF_RANGE)
        assert not harness.received_states


def test_two_namespaces_with_tf_and_best_effort_heads():
    head_samples = make_sample_arrays(2)["head"]
    tf_recording = Recording([PoseStream.from_ordered_samples("", Channel(Role.TF, "odom", "visor"), head_samples)])
    with (
        run_nodes(NODE_NAMES, "first", floor=FLOOR_Z_M, head_topic="tf:visor"),
        run_nodes(NODE_NAMES, "second", floor=FLOOR_Z_M, head_topic="/pose", head_type="PoseStamped"),
        open_harness("first", tf_recording) as first,
        open_harness("second", Recording([])) as second,
    ):
        # With head_type, the nodes subscribe before the topic has a publisher.
        second.wait_until(lambda: second.count_subscribers("/pose") == 2)
        publisher = second.create_publisher(get_message_class(ros.POSE_STAMPED), "/pose", make_best_effort_qos(100))
        second.wait_until(lambda: publisher.get_subscription_count() == first.count_subscribers("/tf") == 2)
        first.spin_for_duration(MATCHING_DELAY_S)
        first.discover_stages()
        second.discover_stages()
        first.play_samples()
        for stamp, x, *pose in head_samples.tolist():
            message = ros.get_message_classes().PoseStamped(
                header=ros.make_header(stamp, "odom"), pose=ros.make_pose([x + 5, *pose])
            )
            second.advance_clock(stamp)
            publisher.publish(ros.serialize_message(message))
        first_joints = first.wait_for_motion().joints[-1]
        second_joints = second.wait_for_motion().joints[-1]
    assert compute_distance(first_joints + [5, 0, 0], second_joints).max() < 0.01


def test_frame_prefix_and_world_frame_name_the_tf_tree_of_a_y_up_device():
    # OpenXR has x right, y up and z backward, both in the world and on the head.
    R_openxr_ros = Rotation.from_matrix([[0, -1, 0], [0, 0, 1], [-1, 0, 0]])
    samples = make_sample_arrays(2)["head"]
    orientations = R_openxr_ros * Rotation.from_quat(samples[:, 4:]) * R_openxr_ros.inv()
    openxr_samples = np.c_[samples[:, 0], R_openxr_ros.apply(samples[:, 1:4]), orientations.as_quat()]
    recording = Recording([PoseStream.from_ordered_samples("", Channel(Role.HEAD, "odom"), openxr_samples)])
    parameters = {"device": "openxr", "floor": FLOOR_Z_M, "world_frame": "stage", "frame_prefix": "ada_"}
    with run_nodes_with_harness("renamed", recording, **parameters) as harness:
        tf_messages = harness.collect_messages("/tf", ros.TF_MESSAGE)
        static_messages = harness.collect_messages("/tf_static", ros.TF_MESSAGE)
        harness.spin_for_duration(MATCHING_DELAY_S)
        harness.play_samples()
        result = harness.wait_for_motion()
    transforms = {
        transform.child_frame_id: transform
        for message in tf_messages + static_messages
        for transform in message.transforms
    }
    parents = {child: transform.header.frame_id for child, transform in transforms.items()}
    assert set(parents) == {
        "stage_z_up",
        *(f"ada_{name}" for name in ("floor", "ground", "tracked_head", *sk.JOINT_NAMES)),
    }
    assert parents["stage_z_up"] == "stage"
    assert parents["ada_floor"] == parents["ada_pelvis"] == result.frame_id == "stage_z_up"
    assert parents["ada_tracked_head"] == "ada_floor"
    quaternion = transforms["stage_z_up"].transform.rotation
    rotation = Rotation.from_quat([quaternion.x, quaternion.y, quaternion.z, quaternion.w])
    assert np.allclose(rotation.as_matrix(), R_openxr_ros.as_matrix())


def test_four_cameras_constrain_wrists_and_ankles(motion):
    recording, expected_positions = make_rig_recording(motion.select_frames(slice(0, 120)))
    parameters = {"floor": FLOOR_Z_M, "rig": "front-rear"}
    with run_nodes_with_harness("cameras", recording, ["fusion"], **parameters) as harness:
        harness.play_in_lockstep(**parameters)
        harness.wait_for_status("fusion_node", StatusCode.OK)
        result = harness.wait_for_motion()
        harness.wait_for_status("fusion_node", StatusCode.CAMERA_TIMEOUT)
    assert result.observed.mean() > 0.9
    errors = compute_distance(result.joints[:, sk.CUE_JOINTS], expected_positions)
    assert np.median(errors, axis=0).max() < 0.05


@pytest.mark.parametrize(
    ("parameter", "expected_text"),
    [("height:=175", "from 1.2 to 2.2"), ("hieght:=1.7", "no parameter hieght"), ("floor:=low", "of type float")],
)
def test_invalid_parameter_exits_without_traceback(parameter, expected_text):
    command = [sys.executable, "-m", "omniegocap_ros.nodes.calibration_node", "--ros-args", "-p", parameter]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert expected_text in result.stderr
    assert "Traceback" not in result.stderr
