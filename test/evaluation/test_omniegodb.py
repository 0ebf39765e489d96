import json

import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.body.skeleton import JOINT_NAMES
from omniegocap_ros.cli.main import main
from omniegocap_ros.evaluation.omniegodb import score_capture
from readers.layout_writers import write_omniegocap_input

SEGMENT_BY_JOINT_INDEX = {
    0: "Pelvis", 1: "LeftUpperLeg", 2: "RightUpperLeg", 4: "LeftLowerLeg", 5: "RightLowerLeg", 7: "LeftFoot",
    8: "RightFoot", 12: "Neck", 15: "Head", 16: "LeftUpperArm", 17: "RightUpperArm", 18: "LeftForeArm",
    19: "RightForeArm", 20: "LeftHand", 21: "RightHand",
}  # fmt: skip


def test_captures_are_unaligned_and_weighted_by_their_valid_frames(tmp_path):
    joints = api.reconstruct(write_omniegocap_input(tmp_path / "quest/a/input.npz")).joints
    write_omniegocap_input(tmp_path / "quest/b/input.npz")
    names = [SEGMENT_BY_JOINT_INDEX.get(index, name) for index, name in enumerate(JOINT_NAMES)]
    for capture, offset_m, valid_count in (("a", 0.01, 150), ("b", 0.05, 50)):
        segments = np.tile(np.eye(4), (150, 22, 1, 1))
        segments[..., :3, 3] = joints + [offset_m, 0, 0]
        segments[valid_count:] = 9
        is_valid = np.arange(150) < valid_count
        np.savez(
            tmp_path / f"quest/{capture}/gt.npz", segments=segments[:, ::-1], segment_names=names[::-1], valid=is_valid
        )
    assert main(["evaluate", str(tmp_path), "--json", str(tmp_path / "scores.json")]) == 0
    table = json.loads((tmp_path / "scores.json").read_text())["OmniEgoDB quest"]
    assert table["offline"]["MPJPE, mm"] == pytest.approx(20, abs=0.01)
    assert table["offline"]["MPJVE, cm/s"] == pytest.approx(0, abs=0.01)
    assert table["offline"]["Frames scored, %"] == 100
    assert table["live"]["MPJPE, mm"] < 150


def test_metrics_have_their_units_and_skip_missing_frames():
    times_s = np.arange(20) / 30
    true_joints = np.zeros((20, 15, 3))
    true_joints[..., 0] = 1000 * times_s[:, None] ** 3 / 6
    joints = true_joints.copy()
    joints[:, -2, 1] = 0.15 * times_s  # the left wrist
    joints[10:] = np.nan
    metrics, frame_count = score_capture(joints, true_joints, np.tile([False, True], (20, 1)))
    assert frame_count == 10
    assert metrics == pytest.approx(
        {"MPJPE, mm": 1.5, "MPJVE, cm/s": 1, "Jerk, km/s³": 1, "Hands, mm": 11.25, "Seen hands, mm": 0}
    )


def test_directory_without_captures_is_rejected(tmp_path, capsys):
    assert main(["evaluate", str(tmp_path)]) == 1
    assert "DEVICE/NAME/input.npz" in capsys.readouterr().err
