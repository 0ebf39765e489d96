import json
from dataclasses import replace

import msgspec
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BETA_COUNT, load_open_body
from omniegocap_ros.teleoperation.config import TeleoperationConfig
from omniegocap_ros.teleoperation.pico import decode_pico_body, encode_pico_body
from omniegocap_ros.teleoperation.sockets import TargetPublisher
from omniegocap_ros.teleoperation.sonic import SonicEncoder
from omniegocap_ros.teleoperation.target import build_target
from teleoperation_support import GROUND_Z_M, make_frame, make_random_target, make_walking_frame


def decode_sonic_message(message):
    assert message.startswith(b"pose")
    header = json.loads(message[4:1284].rstrip(b"\0"))
    assert (header["v"], header["endian"]) == (3, "le")
    offset = 1284
    arrays = {}
    for field in header["fields"]:
        array = np.frombuffer(message, {"f32": "<f4", "i64": "<i8"}[field["dtype"]], np.prod(field["shape"]), offset)
        arrays[field["name"]] = array.reshape(field["shape"])
        offset += array.nbytes
    assert offset == len(message)
    return arrays


def test_gmr_frames_have_smpl_rotations_and_the_ground_at_zero():
    motion = make_frame(0)
    (frame,) = api.to_gmr_frames(motion)
    assert tuple(frame) == api.JOINT_NAMES
    assert_allclose([position for position, _ in frame.values()], motion.joints[0] - [0, 0, GROUND_Z_M], atol=1e-9)
    R_world_smpl = Rotation.from_quat(np.roll(frame["pelvis"][1], -1)).as_matrix()
    assert_allclose(R_world_smpl[:, 1], [0, 0, 1], atol=1e-9)
    assert_allclose(R_world_smpl[:, 2], motion.rotations[0, sk.PELVIS, :, 0], atol=1e-9)


def test_scaled_gmr_frames_are_continuous_while_the_shape_changes():
    body = load_open_body()
    frame = make_frame(0, distance_m=100)
    heights_m = (1.5, 1.9)
    frames = [replace(frame, open_betas=body.fit_betas_to_height(np.zeros((1, BETA_COUNT)), h)) for h in heights_m]
    first, second = api.to_gmr_frames(iter(frames), pelvis_height=0.7)
    assert_allclose(first["pelvis"][0][:2], second["pelvis"][0][:2])


def test_gmr_scale_applies_to_the_height_and_the_steps():
    targets = [build_target(0, Rotation.identity(sk.JOINT_COUNT), np.array([x, 0, 0])) for x in (5, 6)]
    first, second = api.to_gmr_frames(targets, pelvis_height=0.7)
    assert first["pelvis"][0][2] == pytest.approx(0.7)
    assert second["pelvis"][0][0] - first["pelvis"][0][0] == pytest.approx(0.7 / targets[0].joints[sk.PELVIS, 2])
    with pytest.raises(api.InputError, match="pelvis_height"):
        api.to_gmr_frames(make_walking_frame(0), pelvis_height=79)


def test_pico_body_is_y_up_with_joint_axes_right_up_and_backward():
    t_pose = build_target(1.5, Rotation.identity(sk.JOINT_COUNT), np.array([0, 0, np.pi / 2]))
    body = msgspec.msgpack.decode(encode_pico_body(t_pose))
    assert body["timestamp"] == 1_500_000_000
    assert_allclose(np.abs(body["joint_orientations"]), [[0, 0, 0, 1]] * 24, atol=1e-9)
    positions = dict(zip(body["joint_names"], body["joint_positions"], strict=True))
    assert positions["HEAD"][1] > 1.4
    assert positions["RIGHT_HAND"][0] > positions["RIGHT_WRIST"][0] > 0.5
    assert positions["LEFT_FOOT"][2] < -0.1


def test_pico_body_round_trip_and_truncation():
    target = make_random_target()
    for actual, expected in zip(decode_pico_body(encode_pico_body(target)), target, strict=True):
        assert_allclose(actual, expected, atol=1e-9)
    with pytest.raises(api.InputError, match="24-joint"):
        decode_pico_body(encode_pico_body(target)[:-9])


def test_sonic_message_has_a_sliding_window_in_pelvis_axes():
    encoder = SonicEncoder()
    target = make_random_target()
    encoder.encode_target(make_random_target(seed=1))
    arrays = decode_sonic_message(encoder.encode_target(target))
    assert arrays["frame_index"].tolist() == [1, 2, 3, 4, 5]
    assert arrays["smpl_pose"].shape == (5, 21, 3)
    assert arrays["smpl_joints"].shape == (5, 24, 3)
    pelvis_rotation = Rotation.from_quat(np.roll(arrays["body_quat_w"][-1], -1))
    joints = pelvis_rotation.apply(arrays["smpl_joints"][-1, :22].copy()) + target.joints[sk.PELVIS]
    assert_allclose(joints, target.joints, atol=1e-5)


def test_sonic_wrist_angles_ignore_elbow_flexion():
    rotvecs = np.zeros((sk.JOINT_COUNT, 3))
    rotvecs[sk.ELBOWS] = 1.2 * sk.HINGE_AXES[:2]
    rotvecs[sk.WRISTS] = [[0, 0.3, 0], [0, 0, 0.2]]  # SMPL's x and y axes
    target = build_target(0, Rotation.from_rotvec(rotvecs), np.zeros(3))
    angles = decode_sonic_message(SonicEncoder().encode_target(target))["joint_pos"][-1]
    assert_allclose(angles, [0] * 23 + [0.3, 0, 0, -0.2, 0, 0], atol=1e-6)


def test_publisher_binds_loopback_and_reports_a_used_port():
    publisher = TargetPublisher(TeleoperationConfig(zmq_port=0))
    host, port = publisher.address.rsplit(":", 1)
    assert host == "tcp://127.0.0.1"
    with pytest.raises(api.InputError, match="Cannot listen"):
        TargetPublisher(TeleoperationConfig(zmq_port=port))
    publisher.close()
