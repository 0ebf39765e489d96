"""The public data sets' files, written from their documented schemas."""

import json

import h5py
import layout_writers as layouts
import numpy as np
import pytest
from reader_support import calibrate_input, read_input
from scipy.spatial.transform import Rotation

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.recording_files import find_recordings

JOINT_POSES = layouts.make_joint_poses()
R_YUP_ROS = np.array([[0, -1, 0], [0, 0, 1], [-1, 0, 0]])
HOT3D_FIELDS = ["t_wo_x[m]", "t_wo_y[m]", "t_wo_z[m]", "q_wo_x", "q_wo_y", "q_wo_z", "q_wo_w"]


def assert_frames_have_the_joint_poses(frames, sides=("left", "right"), max_head_error_m=1e-4):
    assert np.abs(frames.head_position - JOINT_POSES["head"][:, :3]).max() < max_head_error_m
    assert np.allclose(frames.head_rotation, layouts.to_matrices(JOINT_POSES["head"])[:, :3, :3], atol=1e-3)
    for index, side in enumerate(sides):
        is_seen = np.isfinite(JOINT_POSES[side][:, 0])
        expected = layouts.to_matrices(JOINT_POSES[side][is_seen])
        assert np.allclose(frames.cue_position[is_seen, index], expected[:, :3, 3], atol=1e-4)
        assert np.allclose(frames.cue_rotation[is_seen, index], expected[:, :3, :3], atol=1e-3)
        assert frames.seen[:, index].sum() <= is_seen.sum() + 6


def test_omniegocap_input_is_read_with_its_floor(tmp_path):
    layouts.write_omniegocap_input(tmp_path / "input.npz")
    for path in (tmp_path, tmp_path / "input.npz"):
        assert_frames_have_the_joint_poses(calibrate_input(path)[1])


def test_omniegocap_input_is_not_unpickled(tmp_path):
    np.savez(tmp_path / "a.npz", head=np.array([{}]), wrist=0, visible=0)
    with pytest.raises(InputError, match="allow_pickle"):
        read_input(tmp_path / "a.npz")


def test_egodex_episode_is_read_with_its_floor(tmp_path):
    # The rows are the tracker's axes, in the joint's forward, left and up.
    axes = {"head": [[0, -1, 0], [0, 0, -1], [1, 0, 0]], "left": [[1, 0, 0], [0, 0, -1], [0, 1, 0]]}
    axes["right"] = [[-1, 0, 0], [0, 0, 1], [0, 1, 0]]
    with h5py.File(tmp_path / "0.hdf5", "w") as file:
        for name, joint in (("head", "camera"), ("left", "leftHand"), ("right", "rightHand")):
            matrices = layouts.convert_frames(
                JOINT_POSES[name], axes[name], R_YUP_ROS, [0.1, 0, 0.09] if name == "head" else 0
            )
            file[f"transforms/{joint}"] = matrices.astype(np.float32)
            file[f"confidences/{joint}"] = np.isfinite(JOINT_POSES[name][:, 0]) * 0.9
    assert_frames_have_the_joint_poses(calibrate_input(tmp_path / "0.hdf5")[1], max_head_error_m=0.02)


def test_other_hdf5_file_is_rejected(tmp_path):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file["actions"] = [1]
    with pytest.raises(InputError, match="no transforms/camera.*actions"):
        read_input(tmp_path / "a.h5")


def test_digital_twin_trajectory_is_preferred_and_y_up(tmp_path):
    poses = layouts.make_poses("aria")["head"]
    R_yup_ros = Rotation.from_matrix(R_YUP_ROS)
    poses = np.c_[R_yup_ros.apply(poses[:, :3]), (R_yup_ros * Rotation.from_quat(poses[:, 3:])).as_quat()]
    table = layouts.make_aria_table(poses, "world_device").assign(gravity_y_world=-9.81, gravity_z_world=0)
    layouts.write_csv(tmp_path / "aria_trajectory.csv", table)
    layouts.write_aria_trajectory(tmp_path / "mps/slam/closed_loop_trajectory.csv")
    recording, frames = calibrate_input(tmp_path, floor=0)
    assert recording.streams[-1].topic == "aria_trajectory.csv"
    assert_frames_have_the_joint_poses(frames, sides=())


@pytest.mark.parametrize("directory", ["", "mps_take_vrs/", "recording_head/mps/"])
def test_aria_output_is_found_in_nested_directories(tmp_path, directory):
    layouts.write_aria_directory(tmp_path / directory, "aria2")
    recording, frames = calibrate_input(tmp_path, floor=0)
    assert recording.device == "aria2"
    assert_frames_have_the_joint_poses(frames)


def test_aria_hands_are_found_in_any_sibling_of_the_trajectory(tmp_path):
    layouts.write_aria_directory(tmp_path, trajectory="poses/closed_loop_trajectory.csv", hands="wrists")
    assert find_recordings(tmp_path) == [tmp_path]
    assert len(read_input(tmp_path).streams) == 3


def test_hand_file_of_another_recording_is_not_used(tmp_path):
    layouts.write_aria_directory(tmp_path / "first", trajectory="closed_loop_trajectory.csv", hands="")
    layouts.write_aria_trajectory(tmp_path / "second/closed_loop_trajectory.csv")
    assert len(read_input(tmp_path / "second").streams) == 1
    with pytest.raises(InputError, match="2 recordings.*first, second"):
        read_input(tmp_path)


def write_hot3d_sequence(directory, headset, poses):
    table = layouts.make_table(
        {"": poses}, HOT3D_FIELDS, object_uid=7, **{"timestamp[ns]": layouts.make_unix_nanoseconds()}
    )
    layouts.write_csv(directory / "headset_trajectory.csv", table.loc[table.index.repeat(2)])
    (directory / "metadata.json").write_text(json.dumps({"headset": headset}))
    (directory / "mano_hand_pose_trajectory.jsonl").touch()


def test_hot3d_aria_sequence_is_read(tmp_path):
    write_hot3d_sequence(tmp_path, "Aria", layouts.make_poses("aria")["head"])
    recording, frames = calibrate_input(tmp_path, floor=0)
    assert_frames_have_the_joint_poses(frames, sides=())
    assert "not used: mano_hand_pose_trajectory.jsonl" in recording.notes[0]


def test_hot3d_quest_sequence_is_read_through_its_cameras(tmp_path):
    camera_axes = [[0, 0, -1], [0, 1, 0], [1, 0, 0]]
    T_world_camera = layouts.convert_frames(JOINT_POSES["head"], camera_axes, R_YUP_ROS, [0.12, 0, 0.07])
    R_device_camera = Rotation.from_rotvec([0.3, -1.2, 2.0])
    R_world_device = Rotation.from_matrix(T_world_camera[:, :3, :3]) * R_device_camera.inv()
    midpoint = np.array([0.02, -0.13, 0])
    write_hot3d_sequence(
        tmp_path, "Quest3", np.c_[T_world_camera[:, :3, 3] - R_world_device.apply(midpoint), R_world_device.as_quat()]
    )
    with pytest.raises(InputError, match="camera_models.json"):
        read_input(tmp_path)
    models = [
        {
            "label": f"camera-slam-{side}",
            "T_Device_Camera": {
                "quaternion_wxyz": list(np.roll(R_device_camera.as_quat(), 1)),
                "translation_xyz": list(midpoint + R_device_camera.apply([0, y, 0])),
            },
        }
        for side, y in (("left", 0.032), ("right", -0.032))
    ]
    (tmp_path / "camera_models.json").write_text(json.dumps(models))
    assert_frames_have_the_joint_poses(calibrate_input(tmp_path, floor=0)[1], sides=())
