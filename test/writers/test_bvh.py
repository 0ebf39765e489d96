import bvhio
from writer_support import convert_to_z_up, subsample_motion

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from support import compute_distance


def test_bvh_forward_kinematics_reproduces_the_joints(tmp_path, motion):
    expected = subsample_motion(motion)
    (path,) = api.save(expected, tmp_path / "a.bvh")
    root = bvhio.readAsHierarchy(str(path))
    for frame_index, expected_joints in enumerate(expected.joints):
        root.loadPose(frame_index)
        positions_cm = {joint.Name: list(joint.PositionWorld) for joint, _, _ in root.layout()}
        joints = convert_to_z_up([positions_cm[name] for name in sk.JOINT_NAMES]) / 100
        assert compute_distance(joints, expected_joints).max() < 1e-3
