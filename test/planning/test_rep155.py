import io

import numpy as np
import yourdfpy

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.messages.urdf import build_urdf
from omniegocap_ros.planning import rep155
from support import compute_distance


def test_urdf_forward_kinematics_match_the_joints(motion):
    links = rep155.build_links(motion.body.compute_rest_joints(motion.betas), "a")
    robot = yourdfpy.URDF.load(io.StringIO(build_urdf("human", links)), load_meshes=False)
    assert robot.base_link == "body_a"
    assert robot.num_actuated_joints == 20
    errors = []
    for joints, rotations in zip(motion.joints[::10], motion.rotations[::10], strict=True):
        root_position, root_rotation, angles = rep155.fit_joint_angles(joints, rotations)
        robot.update_cfg({f"{name}_a": angle for name, angle in angles.items()})
        link_positions = np.array([robot.get_transform(f"{name}_a")[:3, 3] for name in rep155.LINK_JOINTS])
        expected_positions = joints[list(rep155.LINK_JOINTS.values())]
        errors.append(compute_distance(link_positions @ root_rotation.T + root_position, expected_positions))
    print(f"REP 155: mean {1000 * np.mean(errors):.0f} mm, worst {1000 * np.max(errors):.0f} mm")
    assert np.mean(errors) < 0.03
    assert np.max(errors) < 0.1


def test_head_frame_is_above_and_ahead_of_its_pivot(motion):
    links = rep155.build_links(motion.body.compute_rest_joints(motion.betas), "a")
    [head] = [link for link in links if link.name == "head_a"]
    assert (head.parent, head.origin) == ("p_head_a", (0.05, 0, 0.1))


def test_classify_posture(motion):
    standing_joints = motion.joints[20]
    assert rep155.classify_posture(standing_joints, motion.floor) == "standing"

    sitting_joints = standing_joints.copy()
    sitting_joints[sk.KNEES] = sitting_joints[sk.HIPS] + [0.4, 0, 0]
    assert rep155.classify_posture(sitting_joints, motion.floor) == "sitting"

    lying_joints = (standing_joints - standing_joints[sk.PELVIS])[:, ::-1]  # swaps x and z
    assert rep155.classify_posture(lying_joints, floor=-0.1) == "lying"
