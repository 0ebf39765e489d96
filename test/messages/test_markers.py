from dataclasses import replace

import numpy as np
import pytest

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.colors import INFERRED_COLOR, SEEN_COLOR
from omniegocap_ros.body.ellipsoids import ELLIPSOID_JOINTS
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.markers import serialize_body_markers


def deserialize_markers(payload, namespace):
    return [marker for marker in ros.deserialize_message(payload, ros.MARKER_ARRAY).markers if marker.ns == namespace]


def test_hand_color_depends_on_whether_the_wrist_is_seen(motion):
    frame = replace(motion.select_frames(slice(1)), observed=np.array([[True, False, False, False]]))
    markers = deserialize_markers(serialize_body_markers(frame)[0], "body")
    color_by_joint = {joint: marker.color for joint, marker in zip(ELLIPSOID_JOINTS, markers, strict=True)}
    for joint, expected in zip(sk.WRISTS, (SEEN_COLOR, INFERRED_COLOR), strict=True):
        color = color_by_joint[joint]
        assert (color.r, color.g, color.b) == pytest.approx(expected)


def test_standing_figure_has_human_proportions(motion):
    markers = deserialize_markers(serialize_body_markers(motion.select_frames(slice(1)))[0], "body")
    head = markers[0]
    stature = motion.body.compute_height(motion.betas)
    assert head.pose.position.z + head.scale.z / 2 - motion.ground[0] == pytest.approx(stature, abs=0.08)
    assert 6.5 < stature / head.scale.z < 8.5
    assert max(marker.scale.y for marker in markers) < 0.22 * stature
