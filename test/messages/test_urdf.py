import io

import numpy as np
import yourdfpy

from omniegocap_ros.messages.urdf import HINGE_NAMES, build_body_urdf


def load_body_urdf(prefix):
    return yourdfpy.URDF.load(io.StringIO(build_body_urdf(np.ones((22, 3)), prefix)), load_meshes=False)


def test_prefix_is_xml_escaped():
    assert load_body_urdf('"/><x &').base_link == '"/><x &pelvis'


def test_revolute_joints_match_the_joint_state_names():
    assert load_body_urdf("wearer/").actuated_joint_names == HINGE_NAMES
