from dataclasses import fields, replace

import numpy as np
import pytest
from message_support import get_xyz, round_trip_message
from scipy.spatial.transform import Rotation

from omniegocap_ros.body.capsules import BODY_PARTS, Capsules
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_frames import BodyMessageBuilder, serialize_body_states
from omniegocap_ros.messages.body_messages import (
    decode_body_state,
    decode_calibration,
    encode_calibration,
    encode_occupied_space,
)
from omniegocap_ros.planning.occupied_space import OccupiedSpace
from omniegocap_ros.status import OK_STATUS, Status, StatusCode

BODY_STATE_ARRAYS = (
    "stamps",
    "segment",
    "observed",
    "head_position",
    "head_rotation",
    "rotations",
    "joints",
    "radius95",
    "radius_margin",
    "open_betas",
    "forecast",
    "forecast_radius95",
)


def make_frame(motion, horizon_count=2):
    """Return a one-frame motion in which every field has distinct values."""
    rng = np.random.default_rng(0)
    return replace(
        motion.select_frames(slice(100, 101)),
        segment=np.array([3]),
        radius_margin=rng.random((1, 22)),
        observed=np.array([[True, False, True, False]]),
        forecast=rng.normal(size=(1, horizon_count, 22, 3)),
        forecast_radius95=rng.random((1, horizon_count, 22)),
    )


def round_trip_body_state(frame):
    [payload] = serialize_body_states(frame)
    return ros.deserialize_message(payload, ros.BODY_STATE)


@pytest.mark.parametrize("horizon_count", [0, 2])
def test_body_state_round_trip(motion, horizon_count):
    expected = make_frame(motion, horizon_count)
    actual = decode_body_state(round_trip_body_state(expected), expected.body)
    for name in BODY_STATE_ARRAYS:
        assert getattr(actual, name).shape == getattr(expected, name).shape, name
        assert np.allclose(getattr(actual, name), getattr(expected, name), rtol=0, atol=1e-5), name
    assert actual.frame_id == expected.frame_id
    assert actual.floor == expected.floor


def test_body_state_has_the_smpl_parameters_and_horizons(motion):
    frame = make_frame(motion)
    message = round_trip_body_state(frame)
    poses, translations = frame.compute_smpl_parameters()
    assert np.allclose(np.concatenate([message.root_orient, message.pose_body]), poses.ravel())
    assert np.allclose(message.trans, translations[0])
    assert not message.betas.any()
    assert message.body_model == frame.body.name
    assert message.forecast_horizons.tolist() == [0.25, 0.5]


def test_urdf_is_rebuilt_only_when_the_body_shape_changes(motion):
    builder = BodyMessageBuilder()

    def build_topics(frame):
        return [topic for topic, _ in builder.build_messages(frame, is_topic_enabled=lambda topic: topic == "/tf")]

    frame = make_frame(motion)
    assert build_topics(frame) == ["body/state", "body/robot_description", "/tf"]
    assert build_topics(frame) == ["body/state", "/tf"]
    assert "body/robot_description" in build_topics(replace(frame, open_betas=frame.open_betas + 0.1))


@pytest.mark.parametrize("height", [1.8, None])
def test_calibration_round_trip(height):
    T_output_input = np.eye(4)
    T_output_input[:3, :3] = 0.01 * Rotation.from_rotvec([0.3, 0.2, 0.1]).as_matrix()
    expected = Calibration(
        device="unity",
        input_frame="odom",
        T_output_input=T_output_input,
        R_device_head=Rotation.from_rotvec([0.1, -0.4, 0.2]).as_matrix(),
        head_offset=np.array([-0.1, 0.02, -0.05]),
        floor=-1.5,
        height=height,
        method="cloud",
    )
    message = round_trip_message(encode_calibration(expected, 12.5, OK_STATUS))
    assert ros.get_stamp_seconds(message) == 12.5
    assert message.header.frame_id == "odom_z_up"
    assert (message.device, message.floor, message.t_output_input[1]) == ("unity", -1.5, T_output_input[0, 1])
    actual = decode_calibration(message)
    for field in fields(Calibration):
        assert np.array_equal(getattr(actual, field.name), getattr(expected, field.name)), field.name


def test_incomplete_calibration_has_a_status_and_decodes_to_none():
    message = round_trip_message(encode_calibration(None, 0, Status(StatusCode.FLOOR_UNKNOWN, "Set floor.")))
    assert (message.valid, message.status, message.status_code) == (False, "Set floor.", "floor_unknown")
    assert decode_calibration(message) is None


def test_occupied_space_has_one_capsule_per_part_and_horizon():
    rng = np.random.default_rng(0)
    endpoints = rng.normal(size=(3, len(BODY_PARTS), 2, 3))
    radii = rng.random((3, len(BODY_PARTS)))
    space = OccupiedSpace(Capsules(endpoints, radii), age=0.5, stale=True)
    message = round_trip_message(encode_occupied_space(ros.make_header(1, "map"), space, publish_time=7.0))
    assert (message.stale, message.age) == (True, 0.5)
    assert (message.state, message.publish_time) == (message.STALE, 7.0)
    expected_labels = [(horizon, name) for horizon in (0, 0.25, 0.5) for name in BODY_PARTS]
    assert [(capsule.horizon, capsule.name) for capsule in message.capsules] == expected_labels
    actual_endpoints = [[get_xyz(capsule.start), get_xyz(capsule.end)] for capsule in message.capsules]
    assert np.array_equal(actual_endpoints, endpoints.reshape(-1, 2, 3))
    assert np.array_equal([capsule.radius for capsule in message.capsules], radii.ravel())
