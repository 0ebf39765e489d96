"""Each preset against poses that are derived from the vendor's axis conventions, not from the preset file.

In ROS axes, the wearer faces +y with the head joint at (1, 2, 1.6). The hands are palm down with the fingers pointing
forward, and the wrists are at (0.8, 2.3, 1.2) and (1.2, 2.3, 1.2). The mount offsets are nominal values.
"""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.calibration.frame_conversion import convert_rows_to_frames
from omniegocap_ros.calibration.preset_calibration import make_preset_calibration
from omniegocap_ros.tracking.devices import list_preset_names
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.frames import stack_rows
from omniegocap_ros.tracking.sample_router import SampleRouter

X, Y, Z = np.eye(3)
EXPECTED_ROTATION = np.column_stack([Y, -X, Z])
EXPECTED_WRIST_POSITIONS = [[0.8, 2.3, 1.2], [1.2, 2.3, 1.2]]


def make_pose(position, x_axis, y_axis):
    """Return the pose of a tracker whose own x and y axes have these directions in the device's world frame."""
    rotation = Rotation.from_matrix(np.column_stack([x_axis, y_axis, np.cross(x_axis, y_axis)]))
    return [*position, *rotation.as_quat()]


def make_aria_head_pose():
    """The central pupil frame (CPF) has x left and y up. `T_cpf_device` is from the vendor's CAD model."""
    R_world_cpf = Rotation.from_matrix(np.column_stack([-X, Z, Y]))
    position = R_world_cpf.apply([0.071351, 0.002372, 0.008454]) + [1, 2.062, 1.697]
    return [*position, *(R_world_cpf * Rotation.from_quat([0.20969, -0.24474, 0.67530, -0.66340])).as_quat()]


def make_aria_2_head_pose():
    """The front left camera is upright, on optical axes, and looks 19.8 degrees left and 24.1 degrees down."""
    R_world_optical = Rotation.from_matrix(np.column_stack([X, -Z, Y]))
    return [0.929, 2.073, 1.702, *(Rotation.from_euler("xz", [-24.1, 19.8], degrees=True) * R_world_optical).as_quat()]


# In an OpenXR, ARKit or visionOS world, the wearer's forward is -x, right is -z and up is +y.
XR_HEAD = make_pose([-2.062, 1.697, -1], -Z, Y)
XR_LEFT_WRIST = [-2.3, 1.2, -0.8]
XR_RIGHT_WRIST = [-2.3, 1.2, -1.2]
ROS_CAMERA = make_pose([1, 2.12, 1.75], Y, -X)
OPTICAL_CAMERA = make_pose([-2.12, -1.75, 1], Z, Y)
# The head pose, then the left and right hand poses if the device tracks hands.
POSES_BY_PRESET = {
    "generic": [make_pose(position, Y, -X) for position in [[1, 2, 1.6], *EXPECTED_WRIST_POSITIONS]],
    "aria": [make_aria_head_pose(), make_pose([0.8, 2.3, 1.2], Y, Z), make_pose([1.2, 2.3, 1.2], -Y, Z)],
    "aria2": [make_aria_2_head_pose(), make_pose([0.8, 2.3, 1.2], Y, Z), make_pose([1.2, 2.3, 1.2], -Y, Z)],
    "hololens": [XR_HEAD, make_pose(XR_LEFT_WRIST, -Z, Y), make_pose(XR_RIGHT_WRIST, -Z, Y)],
    "openxr-aim": [XR_HEAD, make_pose([-2.43, 1.22, -0.825], -Z, Y), make_pose([-2.43, 1.22, -1.175], -Z, Y)],
    "vive-wands": [XR_HEAD, make_pose([-2.47, 1.17, -0.837], -Z, Y), make_pose([-2.47, 1.17, -1.163], -Z, Y)],
    # Unreal's world and actors have x forward, y right and z up.
    "unreal": [make_pose(position, -Y, X) for position in ([1, -2.062, 1.697], [0.8, -2.37, 1.2], [1.2, -2.37, 1.2])],
    "vision-pro-teleop": [
        make_pose([1, 2.062, 1.697], X, Y),
        make_pose([0.8, 2.3, 1.2], Y, -Z),
        make_pose([1.2, 2.3, 1.2], -Y, Z),
    ],
    "openxr": [XR_HEAD, make_pose(XR_LEFT_WRIST, -Z, Y), make_pose(XR_RIGHT_WRIST, -Z, Y)],
    "openxr-controllers": [XR_HEAD, make_pose([-2.37, 1.18, -0.8], -Y, X), make_pose([-2.37, 1.18, -1.2], Y, X)],
    "webxr-wrists": [XR_HEAD, make_pose(XR_LEFT_WRIST, -Z, Y), make_pose(XR_RIGHT_WRIST, -Z, Y)],
    "vision-pro": [XR_HEAD, make_pose(XR_LEFT_WRIST, -X, -Y), make_pose(XR_RIGHT_WRIST, X, Y)],
    "unity": [make_pose(position, Z, Y) for position in ([-2.062, 1.697, 1], [-2.37, 1.2, 0.8], [-2.37, 1.2, 1.2])],
    "arkit": [make_pose([-2.12, 1.75, -1], -Z, Y)],
    "optitrack": [make_pose([2.08, 1.72, 1], -Z, Y)],
    "openvins": [make_pose([1, 2.12, 1.75], X, -Z)],
    "optical": [OPTICAL_CAMERA],
    "monocular": [OPTICAL_CAMERA],
    "t265": [ROS_CAMERA],
    "zed": [ROS_CAMERA],
}


@pytest.mark.parametrize("name", list_preset_names())
def test_preset_converts_device_poses_to_ros_axes(name):
    head_pose, *hand_poses = POSES_BY_PRESET[name]
    settings = api.Settings(device=name, keep_repeats=True)
    router = SampleRouter(settings)
    for role, pose in zip((Role.LEFT_WRIST, Role.RIGHT_WRIST), hand_poses, strict=False):
        router.add_pose(Channel(role), 1.0, pose)
    router.add_pose(Channel(Role.HEAD), 1.0, head_pose)
    rows = router.add_pose(Channel(Role.HEAD), 1.02, head_pose)
    frames = convert_rows_to_frames(stack_rows(rows), make_preset_calibration(settings, router.device), router.device)

    assert np.allclose(frames.head_position, [1, 2, 1.6], atol=0.002)
    assert np.allclose(frames.head_rotation, EXPECTED_ROTATION, atol=0.002)
    if hand_poses:
        assert np.allclose(frames.cue_position[0, :2], EXPECTED_WRIST_POSITIONS, atol=0.002)
        assert np.allclose(frames.cue_rotation[0, :2], EXPECTED_ROTATION, atol=0.002)
        assert (frames.oriented[0, :2] == (name not in ("unity", "unreal", "openxr-aim", "vive-wands"))).all()
    assert router.device.gravity == (name not in ("optical", "monocular"))
    assert router.device.metric == (name != "monocular")
    assert router.device.level_head == (name in ("arkit", "monocular", "openvins", "optical", "t265", "zed"))
