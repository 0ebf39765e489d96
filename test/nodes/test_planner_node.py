"""Tests of planner_node and examples/slow_down.py, as separate processes over DDS."""

import subprocess
import sys
import time
from importlib.util import find_spec

import numpy as np
import pytest

from support import DEMO_PATH, ROOT, compute_distance, make_sample_arrays, require_ros

require_ros()

from node_harness import SHORT_RECORDING, get_diagnostic_values, run_nodes_with_harness
from omniegocap_ros import api
from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.body.skeleton import FEET, FPS
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_frames import serialize_body_states
from omniegocap_ros.messages.sensor_messages import decode_point_cloud, encode_pose
from omniegocap_ros.nodes.base import get_topic_qos
from omniegocap_ros.nodes.processes import run_nodes
from omniegocap_ros.nodes.replay_node import MATCHING_DELAY_S
from omniegocap_ros.planning.occupied_space import FLOOR_TOLERANCE_M, WALKING_SPEED_M_PER_S
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.events import Channel, Role

EXAMPLE_PATH = ROOT / "examples" / "slow_down.py"
TWIST = "geometry_msgs/msg/Twist"


def run_planner_with_harness(namespace, recording=SHORT_RECORDING, **parameters):
    return run_nodes_with_harness(namespace, recording, ["planner"], floor=FLOOR_Z_M, **parameters)


def get_head_capsule_start(space):
    return ros.to_coordinates([capsule.start for capsule in space.capsules if capsule.name == "head"])[0]


def get_last_min_ground(harness):
    """Return the floor less its tolerance and the last body's margin, since the setup is not confirmed."""
    return FLOOR_Z_M - FLOOR_TOLERANCE_M - harness.decode_motion(load_open_body()).radius_margin[-1, FEET].max()


def receive_marker_frame(harness, topic):
    """Decode only one message, because decoding every one takes longer than their period."""
    payloads = []
    harness.subscribe_serialized(topic, ros.MARKER_ARRAY, payloads.append, get_topic_qos(topic))
    return ros.deserialize_message(harness.wait_until(lambda: payloads)[0], ros.MARKER_ARRAY).markers[0].header.frame_id


class SimulatedTracker:
    """Publishes a head and a left wrist that translate together towards `target`, a wrist position."""

    MAX_STEP_M = 0.03

    def __init__(self, harness, wrist_position):
        self._harness = harness
        self._wrist_offset = wrist_position  # from the head
        self.wrist_position = wrist_position
        self.target = wrist_position
        self.stamp = 1.0
        self._skipped_tick_count = 0
        harness.create_steady_timer(1 / FPS, self._publish_samples)

    def is_at_target(self):
        return compute_distance(self.wrist_position, self.target) < 0.001

    def _publish_samples(self):
        # A lost best-effort message leaves a node behind until the next one, so the wait is bounded.
        if self._harness.is_any_node_behind() and self._skipped_tick_count < FPS:
            self._skipped_tick_count += 1
            return
        self._skipped_tick_count = 0
        self.stamp += 1 / FPS
        self._harness.advance_clock(self.stamp)
        step = np.clip(self.target - self.wrist_position, -self.MAX_STEP_M, self.MAX_STEP_M)
        self.wrist_position = self.wrist_position + step
        for topic, role, position, message_type in (
            ("hands/left", Role.LEFT_WRIST, self.wrist_position, ros.POSE_STAMPED),
            ("head/odom", Role.HEAD, self.wrist_position - self._wrist_offset, ros.ODOMETRY),
        ):
            message = encode_pose(Channel(role, "odom"), self.stamp, [*position, 0, 0, 0, 1], message_type)
            self._harness.publish_message(topic, message)


def test_tf_alignment_rejects_equal_frame_names():
    with run_planner_with_harness("unaligned", target_frame="odom", alignment="tf") as harness:
        spaces = harness.collect_messages("body/occupied_space", ros.OCCUPIED_SPACE)
        harness.play_samples(rate=2)
        diagnostic = harness.wait_for_status("planner_node", StatusCode.ALIGNMENT_NOT_CONFIGURED)
        assert "target_frame (odom)" in diagnostic.message
        assert harness.received_states
        assert {space.state for space in spaces} == {spaces[0].UNKNOWN}


def test_stale_space_is_published_until_cleared():
    parameters = {"target_frame": "map", "alignment": "tf", "alignment_error": 0.05, "nav2": True, "most_growth": 1}
    translation = [10, 0, -FLOOR_Z_M]
    with run_planner_with_harness("stale", **parameters) as harness:
        spaces = harness.collect_messages("body/occupied_space", ros.OCCUPIED_SPACE)
        obstacle_clouds = harness.collect_messages("body/obstacles", ros.POINT_CLOUD)
        clearing_clouds = harness.collect_messages("body/clearing", ros.POINT_CLOUD)
        harness.create_publishers({"/tf_static": ros.TF_MESSAGE})
        harness.publish_transforms([ros.make_transform(0, "map", "odom", [*translation, 0, 0, 0, 1])], "/tf_static")
        harness.spin_for_duration(MATCHING_DELAY_S)
        harness.play_samples()
        harness.wait_until(lambda: spaces and spaces[-1].state == spaces[-1].STALE and spaces[-1].age > 1)

        fresh_space = [space for space in spaces if space.state == space.TRACKED][-1]
        stale_space = spaces[-1]
        assert stale_space.stale
        assert stale_space.header.frame_id == "map"
        last_head_position = make_sample_arrays(3)["head"][-1, 1:4] + translation
        assert compute_distance(get_head_capsule_start(stale_space), last_head_position) < 0.2
        assert {capsule.horizon for capsule in fresh_space.capsules} == {0, 0.25, 0.5}
        assert not fresh_space.stale
        initial_radius = fresh_space.capsules[0].radius - WALKING_SPEED_M_PER_S * fresh_space.age
        assert stale_space.capsules[0].radius == pytest.approx(initial_radius + 1)
        diagnostic = harness.wait_for_status("planner_node", StatusCode.SPACE_STALE)
        assert get_diagnostic_values(diagnostic)["alignment residual (m)"] == "0.05"

        obstacles = decode_point_cloud(obstacle_clouds[-1])
        clearing = decode_point_cloud(clearing_clouds[-1])
        assert len(obstacles.points) > 1000
        assert obstacles.frame_id == clearing.frame_id == "stale/footprint"
        assert np.allclose(obstacles.points[:, 2], 0.3)
        assert (clearing.points.min(0) < obstacles.points.min(0))[:2].all()
        assert (clearing.points.max(0) > obstacles.points.max(0))[:2].all()
        assert fresh_space.min_z == pytest.approx(get_last_min_ground(harness) - FLOOR_Z_M - 0.05, abs=0.02)
        assert receive_marker_frame(harness, "body/occupied_markers") == "map"
        assert receive_marker_frame(harness, "body/occupied_markers_in_wearer_world") == "odom"

        assert harness.call_service("planner_node/clear").success
        harness.wait_until(lambda: not spaces[-1].capsules and not obstacle_clouds[-1].width)
        assert spaces[-1].state == spaces[-1].CLEARED
        assert clearing_clouds[-1].width > 1000


def test_touch_service_aligns_with_the_left_wrist():
    wrist_positions = np.array([[0.35, 0.3, -0.4], [1.35, 0.3, -0.4], [0.35, 1.3, -0.4]])
    touch_points = "; ".join(f"{5 - y},{x},{z + 2}" for x, y, z in wrist_positions)  # a yaw of 90 degrees
    parameters = {"target_frame": "map", "alignment": "touch", "touch_points": touch_points, "touch_hand": "left"}
    with run_planner_with_harness("touch", keep_repeats=True, **parameters) as harness:
        spaces = harness.collect_messages("body/occupied_space", ros.OCCUPIED_SPACE)
        body_states = harness.collect_messages("body/state", ros.BODY_STATE)
        tracker = SimulatedTracker(harness, wrist_positions[0])
        harness.wait_for_status("planner_node", StatusCode.TOUCH_REQUIRED)
        harness.wait_until(lambda: body_states)

        def try_touch():
            response = harness.call_service("planner_node/touch")
            return response if response.success else None

        for wrist_position in wrist_positions:
            assert all(space.state == space.UNKNOWN for space in spaces)
            tracker.target = wrist_position
            harness.wait_until(tracker.is_at_target)
            # Under load the reconstruction lags, and could still show the wrist at the previous point.
            harness.wait_until(lambda stamp=tracker.stamp: ros.get_stamp_seconds(body_states[-1]) > stamp)
            response = harness.wait_until(try_touch)
        assert "Aligned, with a residual" in response.message
        harness.wait_until(lambda: spaces[-1].state != spaces[-1].UNKNOWN)
        assert compute_distance(get_head_capsule_start(spaces[-1]), [4, 0, 2]) < 0.2
        tracker.stamp += 1  # a tracking gap, which discards the alignment
        harness.wait_until(lambda: spaces[-1].stale and spaces[-1].age > 1)


@pytest.mark.parametrize(("parameter", "package"), [("moveit", "moveit_msgs"), ("hri", "hri_msgs")])
def test_missing_message_package_is_named(parameter, package):
    script = (
        f"import runpy, sys; sys.modules['{package}'] = None; "
        "runpy.run_module('omniegocap_ros.nodes.planner_node', run_name='__main__')"
    )
    command = [sys.executable, "-c", script, "--ros-args", "-p", f"{parameter}:=true"]
    assert f"{package} is not installed" in subprocess.run(command, capture_output=True, text=True, timeout=60).stderr


@pytest.mark.skipif(not find_spec("moveit_msgs"), reason="requires moveit_msgs")
def test_invalid_moveit_topic_is_named():
    parameters = ["-p", "moveit:=true", "-p", "moveit_topic:=/arm/1st"]
    command = [sys.executable, "-m", "omniegocap_ros.nodes.planner_node", "--ros-args", *parameters]
    assert "moveit_topic (/arm/1st)" in subprocess.run(command, capture_output=True, text=True, timeout=60).stderr


@pytest.mark.skipif(not find_spec("moveit_msgs"), reason="requires moveit_msgs")
def test_moveit_object_is_added_and_removed_and_the_tf_trees_are_joined():
    parameters = {"moveit": True, "moveit_topic": "/arm/collision_object", "body_parts": "head, legs"}
    with run_planner_with_harness("arm", target_frame="base", alignment="identity", **parameters) as harness:
        messages = harness.collect_messages("/arm/collision_object", "moveit_msgs/msg/CollisionObject")
        spaces = harness.collect_messages("body/occupied_space", ros.OCCUPIED_SPACE)
        static_messages = harness.collect_messages("/tf_static", ros.TF_MESSAGE)
        harness.create_publishers({"/tf_static": ros.TF_MESSAGE})
        harness.publish_transforms([ros.make_transform(0, "base", "gripper", [0, 0, 1, 0, 0, 0, 1])], "/tf_static")
        [sphere] = harness.wait_until(lambda: messages)[0].primitives
        assert sphere.dimensions[0] >= 1000
        harness.spin_for_duration(3)
        assert len(messages) <= 4  # not one for each of the node's 2 Hz checks
        harness.play_samples()
        harness.wait_until(lambda: spaces[-1].state == spaces[-1].STALE and spaces[-1].age > 1)
        message = messages[-1]
        assert (message.id, message.header.frame_id, message.operation) == ("arm/body", "base", message.ADD)
        assert 7 * 3 <= len(message.primitives) == len(message.primitive_poses) <= 7 * 6
        assert len(spaces[-1].capsules) == 7 * 3
        box_bottoms = [
            pose.position.z - primitive.dimensions[2] / 2
            for message in messages
            for primitive, pose in zip(message.primitives, message.primitive_poses, strict=True)
            if primitive.type == primitive.BOX
        ]
        assert get_last_min_ground(harness) - 0.02 < max(box_bottoms) < FLOOR_Z_M + 0.001

        # MoveIt logs a warning for each frame that has another root than its own.
        transforms = [transform for message in static_messages for transform in message.transforms]
        parents = {transform.child_frame_id: transform.header.frame_id for transform in transforms}
        assert (parents["arm/floor"], parents["odom"]) == ("odom", "base")
        assert harness.call_service("planner_node/clear").success
        harness.wait_until(lambda: messages[-1].operation == message.REMOVE)


def assert_second_wearer_shares_the_list(harness, tracked_messages):
    """Start a second planner_node, and send it the last body of the first wearer."""
    with run_nodes(["planner"], "bob", target_frame="map", alignment="identity", hri=True, body_timeout=5):
        harness.create_publishers({"/bob/body/state": ros.BODY_STATE})
        frame = harness.decode_motion(load_open_body()).select_frames(slice(-1, None))

        def is_second_wearer_listed():
            harness.publish_message("/bob/body/state", serialize_body_states(frame, publish_time=time.time())[0])
            harness.spin_for_duration(0.1)
            return "bob" in tracked_messages[-1].ids

        harness.wait_until(is_second_wearer_listed)
        harness.wait_until(lambda: [message.ids for message in tracked_messages[-10:]] == [["ada", "bob"]] * 10)
        assert harness.call_service("planner_node/clear").success
        harness.wait_until(lambda: [message.ids for message in tracked_messages[-4:]] == [["bob"]] * 4)


@pytest.mark.skipif(not find_spec("hri_msgs"), reason="requires hri_msgs")
def test_rep155_topics_are_published():
    message_types = {
        "tracked": "hri_msgs/msg/IdsList",
        "ada/posture": "hri_msgs/msg/BodyPosture",
        "ada/urdf": ros.STRING,
        "ada/joint_states": ros.JOINT_STATE,
        "ada/position": ros.POINT_STAMPED,
        "ada/velocity": "geometry_msgs/msg/TwistStamped",
    }
    with run_planner_with_harness("ada", target_frame="map", alignment="identity", hri=True) as harness:
        messages = {
            topic: harness.collect_messages(f"/humans/bodies/{topic}", message_type)
            for topic, message_type in message_types.items()
        }
        harness.play_samples()
        harness.wait_until(lambda: all(messages.values()) and messages["tracked"][-1].ids)
        latest = {topic: topic_messages[-1] for topic, topic_messages in messages.items()}
        assert_second_wearer_shares_the_list(harness, messages["tracked"])
    assert latest["tracked"].ids == ["ada"]
    assert latest["ada/posture"].posture == latest["ada/posture"].STANDING
    joint_names = latest["ada/joint_states"].name
    assert len(joint_names) == 20
    assert all(f'"{name}"' in latest["ada/urdf"].data for name in joint_names)
    assert 0.7 < latest["ada/position"].point.z - FLOOR_Z_M < 1
    assert latest["ada/velocity"].twist.linear.x > 0.5


def test_example_slows_the_robot_as_the_wearer_approaches():
    classes = ros.get_message_classes()
    odometry = encode_pose(Channel(Role.HEAD, "map"), 0, [4.0, 3.0, 0, 0, 0, 0, 1], ros.ODOMETRY)
    unit_velocity = classes.Vector3(x=1.0, y=0.0, z=0.0)
    input_twist = classes.Twist(linear=unit_velocity, angular=unit_velocity)
    recording = api.read_source(DEMO_PATH, api.Settings())
    with run_planner_with_harness("example", recording, target_frame="map", alignment="identity") as harness:
        process = subprocess.Popen(
            [sys.executable, EXAMPLE_PATH, "--ros-args", "-r", "__ns:=/example", "-p", "use_sim_time:=true"]
        )
        try:
            output_twists = harness.collect_messages("cmd_vel", TWIST)
            harness.create_publishers({"odom": ros.ODOMETRY, "cmd_vel_in": TWIST})
            harness.create_steady_timer(0.1, lambda: harness.publish_message("odom", odometry))
            harness.create_steady_timer(0.1, lambda: harness.publish_message("cmd_vel_in", input_twist))
            assert harness.wait_until(lambda: output_twists)[0].linear.x == 0
            harness.play_samples()
        finally:
            process.terminate()
    speeds = [twist.linear.x for twist in output_twists]
    assert max(speeds) == 1
    assert speeds[-1] < 0.1
    assert any(0.3 < speed < 0.7 for speed in speeds)
