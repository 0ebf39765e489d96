import shutil

import numpy as np
import pytest
from reader_support import assert_samples_match, read_input

from omniegocap_ros import api
from omniegocap_ros.fusion.rig import load_rig
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.sensor_messages import encode_pose
from omniegocap_ros.readers.bag import read_bag
from omniegocap_ros.readers.setup_detection import rank_setups
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording
from omniegocap_ros.tracking.config import InputConfig
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.recording import PoseStream, Recording
from omniegocap_ros.writers.mcap_bag import write_messages
from support import DEMO_PATH, compute_distance, get_shared_path, make_sample_arrays, write_bag

POSE = (0.1, 0.2, 1.6, 0.0, 0.0, 0.0, 1.0)


def make_pose_message(role, stamp, frame_id="odom", child_frame_id=""):
    return encode_pose(Channel(role, frame_id, child_frame_id), stamp, POSE, ros.POSE_STAMPED)


def test_demo_bag_matches_the_synthetic_recording():
    assert_samples_match(read_input(DEMO_PATH), make_synthetic_recording())


@pytest.mark.parametrize("has_stamps", [True, False])
@pytest.mark.parametrize("message_type", ros.HEAD_TYPES)
def test_header_stamp_is_used_with_log_time_as_fallback(tmp_path, message_type, has_stamps):
    types = ros.get_message_classes()
    messages = []
    for stamp, *pose in make_sample_arrays(1)["head"].tolist():
        header_stamp = stamp if has_stamps else 0
        log_time = stamp + 1e9 if has_stamps else stamp
        odometry = encode_pose(Channel(Role.HEAD, "odom"), header_stamp, pose, ros.ODOMETRY)
        message = {
            ros.ODOMETRY: odometry,
            ros.POSE_STAMPED: types.PoseStamped(header=odometry.header, pose=odometry.pose.pose),
            ros.TRANSFORM_STAMPED: ros.make_transform(header_stamp, "odom", "head", pose),
            ros.POSE_WITH_COVARIANCE: types.PoseWithCovarianceStamped(header=odometry.header, pose=odometry.pose),
        }[message_type]
        messages.append(("/head", log_time, message))
    write_messages(messages, tmp_path / "a.mcap")
    assert_samples_match(read_input(tmp_path / "a.mcap"), make_synthetic_recording(1), [Role.HEAD])


def test_missing_stamp_is_converted_to_a_head_clock_that_starts_at_zero(tmp_path):
    messages = [("/head", 500 + stamp, make_pose_message(Role.HEAD, stamp)) for stamp in (0, 0.1, 0.2)]
    messages[0] = ("/head", 499, messages[0][2])  # the log time would give a stamp of -1 s
    messages.append(("/left_hand", 500.25, make_pose_message(Role.LEFT_WRIST, 0)))
    write_messages(messages, tmp_path / "a.mcap")
    recording = read_input(tmp_path / "a.mcap")
    assert recording.get_samples(Role.HEAD)[:, 0] == pytest.approx([0, 0.1, 0.2])
    assert recording.get_samples(Role.LEFT_WRIST)[:, 0] == pytest.approx([0.25])


def test_messages_with_equal_log_times_keep_their_file_order(tmp_path):
    topic_by_role = {Role.HEAD: "/head", Role.LEFT_WRIST: "/left_hand"}
    roles = [Role(value) for value in np.random.default_rng(0).choice(list(topic_by_role), 300)]
    # The first 299 messages have one log time, and the last is 1 ns later.
    log_times = [5.0] * 299 + [5.000000001]
    messages = [
        (topic_by_role[role], log_time, make_pose_message(role, 1 + index))
        for index, (role, log_time) in enumerate(zip(roles, log_times, strict=True))
    ]
    write_messages(messages, tmp_path / "a.mcap")
    assert [stamp for _, stamp, _ in read_input(tmp_path / "a.mcap").iterate_events()] == list(range(1, 301))


@pytest.mark.parametrize(("hand_frame_id", "expected_tf_count"), [("odom", 0), ("headset", 0), ("lens", 1)])
def test_tf_is_decoded_only_for_a_frame_other_than_the_head_frames(tmp_path, hand_frame_id, expected_tf_count):
    messages = [
        ("/tf", 1, make_pose_message(Role.TF, 1, "headset", "lens")),
        ("/head", 1, make_pose_message(Role.HEAD, 1, "odom", "headset")),
        ("/left_hand", 1, make_pose_message(Role.LEFT_WRIST, 1, hand_frame_id)),
    ]
    write_messages(messages, tmp_path / "a.mcap")
    assert len(read_input(tmp_path / "a.mcap").get_samples(Role.TF)) == expected_tf_count


def test_bag_with_only_tf_is_reconstructed(tmp_path, motion):
    streams = [
        PoseStream.from_ordered_samples("", Channel(Role.TF, "odom", frame_id), samples)
        for frame_id, samples in make_sample_arrays().items()
    ]
    result = api.reconstruct(write_bag(tmp_path / "tf.mcap", Recording(streams)), floor=FLOOR_Z_M)
    assert compute_distance(result.joints[30:], motion.joints[30:]).max() < 0.005


def test_directory_with_several_bags_is_rejected(tmp_path):
    shutil.copy(DEMO_PATH, tmp_path / "first.mcap")
    shutil.copy(DEMO_PATH, tmp_path / "second.mcap")
    with pytest.raises(api.InputError, match="first.mcap, second.mcap"):
        read_input(tmp_path)


def test_rig_without_camera_topics_is_rejected():
    with pytest.raises(api.InputError, match="rig.*cameras/.*/keypoints"):
        read_bag(DEMO_PATH, InputConfig(), with_cloud=False, cameras=load_rig("front"))


def test_real_y_up_bag_names_its_preset():
    settings = api.Settings()
    recording = api.read_source(get_shared_path("recordings/head-only/vr-player-head.bag"), settings)
    assert recording.device is None  # without hands, unity and optitrack are mirror images
    assert {candidate.device for candidate in rank_setups(recording, settings).candidates[:2]} == {"unity", "optitrack"}
    with pytest.raises(api.InputError, match="fits .*device (unity|optitrack)"):
        api.reconstruct(recording)
