"""Input topics whose poses are fields of another message, with the nodes as separate processes."""

import itertools

from support import require_ros

require_ros()

from node_harness import SHORT_RECORDING, run_nodes_with_harness
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.nodes.base import get_message_class
from omniegocap_ros.nodes.replay_node import HEAD_SUBSCRIBER_COUNT, MATCHING_DELAY_S
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.tracking.recording import Recording


def test_head_and_hands_are_read_from_fields_and_pose_arrays():
    parameters = {
        "floor": FLOOR_Z_M,
        "use_sim_time": False,
        "keep_repeats": True,
        "head_topic": "xr:poses[1]",
        "left_topic": "xr:poses[0].missing",
        "right_topic": "joints",
    }
    with run_nodes_with_harness("fields", Recording([]), **parameters) as harness:
        array_class = get_message_class(ros.POSE_ARRAY)
        head_publisher = harness.create_publisher(array_class, "xr", 100)
        hand_publisher = harness.create_publisher(array_class, "joints", 100)
        states = harness.collect_messages("body/state", ros.BODY_STATE)
        harness.wait_until(lambda: head_publisher.get_subscription_count() > HEAD_SUBSCRIBER_COUNT)
        harness.wait_until(hand_publisher.get_subscription_count)
        harness.spin_for_duration(MATCHING_DELAY_S)
        head_pose = SHORT_RECORDING.get_samples(Role.HEAD)[0, 1:]
        frame_indices = itertools.count()

        def publish_frame():
            header = ros.make_header(100 + next(frame_indices) / 30, "odom")
            wrist = ros.make_pose(head_pose + [0.1, -0.1, -0.5, 0, 0, 0, 0])
            for publisher, poses in (
                (hand_publisher, [wrist] * 25),
                (head_publisher, [wrist, ros.make_pose(head_pose)]),
            ):
                publisher.publish(ros.serialize_message(ros.get_message_classes().PoseArray(header, poses)))
            harness.spin_for_duration(1 / 30)
            return bool(states) and states[-1].observed[Role.RIGHT_WRIST]

        harness.wait_until(publish_frame)
        assert not states[-1].observed[Role.LEFT_WRIST]
        harness.wait_until(
            lambda: (
                publish_frame() and any("poses[0].missing" in array.status[0].message for array in harness.diagnostics)
            )
        )
