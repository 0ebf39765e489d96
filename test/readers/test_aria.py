import shutil

import numpy as np
import pandas as pd
import pytest
from reader_support import read_input

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.tracking.events import Role
from support import get_shared_path


def write_csv_file(path, columns):
    path.parent.mkdir(exist_ok=True)
    pd.DataFrame(columns).to_csv(path, index=False)


def test_mps_directory_is_read_and_filtered(tmp_path):
    times = {"tracking_timestamp_us": [1_000_000, 1_500_000]}
    pose = {"qw": 0.8, "qx": 0.0, "qy": 0.6, "qz": 0.0, "tx": 1.0, "ty": 2.0, "tz": 3.0}
    head = {f"{prefix}_world_device": value for prefix, value in pose.items()}
    wrists = {f"t{axis}_left_wrist_device": value for axis, value in zip("xyz", (0.1, 0.2, 0.3), strict=True)}
    wrists |= {f"{prefix}_right_device_wrist": value for prefix, value in pose.items()}
    confidences = {"left_tracking_confidence": [-1, 0.9], "right_tracking_confidence": [0.9, 0]}
    points = {"px_world": [1, 4, 7], "py_world": 2, "pz_world": 3}
    deviations = {"inv_dist_std": [0.001, 0.006, 0.001], "dist_std": [0.001, 0.001, 0.02]}
    write_csv_file(tmp_path / "slam/closed_loop_trajectory.csv", times | head)
    write_csv_file(tmp_path / "slam/semidense_points.csv.gz", points | deviations)
    write_csv_file(tmp_path / "hand_tracking/hand_tracking_results.csv", times | wrists | confidences)

    recording = read_input(tmp_path)
    assert recording.device == "aria"
    assert np.allclose(recording.get_samples(Role.HEAD), [[stamp, 1, 2, 3, 0, 0.6, 0, 0.8] for stamp in (1, 1.5)])
    assert np.allclose(recording.get_samples(Role.LEFT_WRIST), [[1.5, 0.1, 0.2, 0.3, 0, 0, 0, 0]])
    assert np.allclose(recording.get_samples(Role.RIGHT_WRIST), [[1, 1, 2, 3, 0, 0.6, 0, 0.8]])
    assert recording.get_clouds()[0].points.tolist() == [[1, 2, 3]]


def test_real_recording_has_the_expected_floor_and_final_crouch():
    result = api.reconstruct(get_shared_path("recordings/aria-mps"))
    heights = result.joints[..., 2] - result.floor
    assert result.floor == pytest.approx(-1.49, abs=0.03)
    assert np.median(heights[:, sk.TOES].min(1)) < 0.05
    assert heights[-1, sk.HEAD] < heights[100, sk.HEAD] - 0.3


@pytest.mark.parametrize("file_name", ["hand_tracking_results_v2.csv", "wrist_and_palm_poses_v3.csv"])
def test_real_hand_file_version_is_read(tmp_path, file_name):
    shutil.copy(get_shared_path("recordings/aria-mps/slam/closed_loop_trajectory.csv"), tmp_path)
    shutil.copy(get_shared_path(f"recordings/aria-hand-formats/{file_name}"), tmp_path)
    recording = read_input(tmp_path)
    wrists = np.concatenate([recording.get_samples(Role.LEFT_WRIST), recording.get_samples(Role.RIGHT_WRIST)])
    assert len(wrists) > 0
    assert np.linalg.norm(wrists[:, 1:4], axis=1).max() < 0.9
