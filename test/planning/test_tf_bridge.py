import numpy as np
import pytest

from omniegocap_ros.geometry.rigid_transforms import IDENTITY_POSE
from omniegocap_ros.planning.tf_bridge import TfBridge

ALIGNMENT_POSE = (5.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0)


def make_bridge(target_frame, *edges):
    """Each edge is `parent>child` if static, or `parent~child` if dynamic."""
    bridge = TfBridge(target_frame, "wearer/")
    for edge in edges:
        bridge.add_transform(*edge.replace("~", ">").split(">"), 0.0, IDENTITY_POSE, static=">" in edge)
    return bridge


@pytest.mark.parametrize(
    ("target_frame", "world_frame", "edges"),
    [
        ("base", "odom", ["base~gripper", "odom>wearer/floor", "wearer/pelvis~wearer/spine1"]),
        ("map", "vr", ["map~odom", "vr>wearer/floor", "vr~headset"]),
    ],
)
def test_separate_tree_is_joined_once_for_each_alignment(target_frame, world_frame, edges):
    bridge = make_bridge(target_frame, *edges)
    root_frame, pose = bridge.update_bridge(world_frame, ALIGNMENT_POSE)
    assert root_frame == world_frame
    assert np.allclose(pose, ALIGNMENT_POSE)
    bridge.add_transform(target_frame, root_frame, 0.0, pose, static=True)  # as received from /tf_static
    assert bridge.update_bridge(world_frame, ALIGNMENT_POSE) is None
    assert np.allclose(bridge.update_bridge(world_frame, IDENTITY_POSE).T_target_root, IDENTITY_POSE)


def test_world_with_a_parent_is_joined_at_its_root():
    bridge = make_bridge("base", "base~gripper")
    bridge.add_transform("xr", "xr_z_up", 0.0, (1, 0, 0, 0, 0, 0, 1), static=True)
    root_frame, pose = bridge.update_bridge("xr_z_up", ALIGNMENT_POSE)
    assert root_frame == "xr"
    assert np.allclose(pose[:3], [4, 0, 0])


@pytest.mark.parametrize(
    ("target_frame", "edges", "is_refused"),
    [
        ("map", ["map~odom", "odom>wearer/floor"], False),  # already in the robot's tree
        ("base", ["odom~base", "odom>wearer/floor"], False),  # a bridge would close a cycle
        ("base", ["odom>wearer/floor"], False),  # the robot's transforms have not arrived
        ("map", ["map>dock", "odom>wearer/floor"], True),  # the robot's localisation may start later
        ("table", ["table>cup", "odom>wearer/floor", "odom~base_link"], True),
        ("base", ["base~gripper", "slam~odom", "odom>wearer/floor"], True),  # a static bridge would drift
    ],
)
def test_no_frame_of_the_robot_gets_a_parent(target_frame, edges, is_refused):
    bridge = make_bridge(target_frame, *edges)
    assert bridge.update_bridge("odom", ALIGNMENT_POSE) is None
    assert ("world_frame" in bridge.refusal) == is_refused
