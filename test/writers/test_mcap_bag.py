import io
from collections import defaultdict
from dataclasses import replace

import numpy as np
import yourdfpy
from rosbags.highlevel import AnyReader
from scipy.spatial.transform import Rotation
from writer_support import FRAME_COUNT, subsample_motion

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.ellipsoids import ELLIPSOID_JOINTS, compute_figure_ellipsoids
from omniegocap_ros.messages.body_messages import BODY_TOPICS
from support import compute_distance


def save_and_read_messages(motion, directory):
    messages_by_topic = defaultdict(list)
    with AnyReader(api.save(motion, directory / "a.mcap")) as reader:
        for connection, _, payload in reader.messages():
            messages_by_topic[connection.topic].append(reader.deserialize(payload, connection.msgtype))
    return messages_by_topic


def get_xyz(point):
    return point.x, point.y, point.z


def test_body_state_and_urdf_kinematics_reproduce_the_joints(tmp_path, motion):
    expected = subsample_motion(motion)
    messages = save_and_read_messages(expected, tmp_path)
    assert {"/" + topic.lstrip("/") for topic in BODY_TOPICS} <= set(messages)
    robot = yourdfpy.URDF.load(io.StringIO(messages["/body/robot_description"][0].data), load_meshes=False)
    frames = zip(expected.joints, messages["/body/state"], messages["/body/joint_states"], messages["/tf"], strict=True)
    for expected_joints, body_state, joint_state, tf_message in frames:
        assert compute_distance(np.array([get_xyz(point) for point in body_state.joints]), expected_joints).max() < 1e-6
        robot.update_cfg(dict(zip(joint_state.name, joint_state.position, strict=True)))
        link_positions = np.array([robot.get_transform(f"wearer/{name}")[:3, 3] for name in sk.JOINT_NAMES])
        pelvis = tf_message.transforms[0].transform
        pelvis_rotation = Rotation.from_quat([*get_xyz(pelvis.rotation), pelvis.rotation.w])
        joints = pelvis_rotation.apply(link_positions) + get_xyz(pelvis.translation)
        assert compute_distance(joints, expected_joints).max() < 1e-3


def test_markers_have_the_stamp_and_ellipsoid_centres_of_each_frame(tmp_path, motion):
    expected = replace(subsample_motion(motion), frame_id="wörld")
    marker_arrays = save_and_read_messages(expected, tmp_path)["/body/markers"]
    for frame_index, (marker_array, stamp) in enumerate(zip(marker_arrays, expected.stamps, strict=True)):
        markers = marker_array.markers
        assert len({(marker.ns, marker.id) for marker in markers}) == len(ELLIPSOID_JOINTS) + 2
        for marker in markers:
            assert marker.header.frame_id == "wörld"
            assert abs(marker.header.stamp.sec + 1e-9 * marker.header.stamp.nanosec - stamp) < 1e-6
        spheres = [marker for marker in markers if marker.ns == "body" and marker.type == marker.SPHERE]
        centres = [get_xyz(sphere.pose.position) for sphere in spheres]
        assert np.allclose(centres, compute_figure_ellipsoids(expected)[0][frame_index])
        assert all(
            sphere.color.a == 1 and 0.02 < sphere.scale.z < 0.3 * expected.body.compute_height(expected.betas)
            for sphere in spheres
        )


def test_markers_are_deleted_between_segments(tmp_path, motion):
    two_segments = replace(subsample_motion(motion), segment=np.arange(FRAME_COUNT) // 6)
    first_markers = [array.markers[0] for array in save_and_read_messages(two_segments, tmp_path)["/body/markers"]]
    assert [index for index, marker in enumerate(first_markers) if marker.action == marker.DELETEALL] == [6]
