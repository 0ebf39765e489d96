from dataclasses import replace

import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.pipeline.run_summary import attach_summary
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_synthetic_recording
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.recording import PoseStream, Recording
from support import make_sample_arrays, reconstruct_arrays

HEAD_RATE_HZ = 60


def select_seconds(start_s, end_s):
    return slice(start_s * HEAD_RATE_HZ, end_s * HEAD_RATE_HZ)


def test_summary_of_a_complete_run(motion):
    summary = motion.summary
    assert summary.body_fraction > 0.99
    assert summary.missing_durations_s == {}
    assert summary.sources.keys() >= {"head", "left_wrist", "right_wrist"}
    assert summary.seen_fractions["right_wrist"] == motion.observed[:, 1].mean() > 0
    assert (summary.floor, summary.floor_source) == (FLOOR_Z_M, "given")
    assert summary.height == pytest.approx(1.7, abs=0.1)
    assert summary.height_source == "estimated"


@pytest.mark.parametrize("live", [False, True])
def test_each_gap_is_reported_with_its_cause(live):
    head = make_sample_arrays(11)["head"]
    head[select_seconds(1, 2), 1:] = head[HEAD_RATE_HZ, 1:]
    head[select_seconds(8, 11), 1:] = np.nan
    head = np.delete(head, select_seconds(4, 6), axis=0)
    summary = reconstruct_arrays({"head": np.r_[np.zeros((2, 8)), head]}, live=live).summary
    assert summary.input_duration_s == pytest.approx(11, abs=0.05)
    assert summary.body_duration_s == pytest.approx(5, abs=0.15)
    expected = {"frozen_head_samples": 1, "no_head_samples": 2, "invalid_head_samples": 3}
    assert summary.missing_durations_s == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("head_topic", [None, "tf:head"])
def test_tracked_time_without_a_body_is_reported(motion, head_topic):
    recording = make_synthetic_recording()
    if head_topic:
        edge = PoseStream.from_ordered_samples("/tf", Channel(Role.TF, "odom", "imu"), recording.get_samples(Role.HEAD))
        mount = PoseStream.from_ordered_samples("/tf_static", Channel(Role.TF_STATIC, "imu", "head"), edge.samples[:1])
        recording = Recording([edge, mount])
    settings = api.Settings(height=1.7, head_topic=head_topic)
    summary = attach_summary(motion.select_frames(slice(90, 150)), recording, settings).summary
    assert summary.missing_durations_s == pytest.approx({"before_first_body": 3, "rejected": 9}, abs=0.05)
    assert "2.0 s of 14.0 s of input (14%)" in str(summary)
    assert (summary.floor_source, summary.height_source) == ("estimated", "given")


@pytest.mark.parametrize("has_hand", [True, False])
def test_input_continues_while_only_a_hand_or_the_time_column_has_values(motion, has_hand):
    head = make_sample_arrays()["head"]
    if has_hand:
        recording = api.from_arrays(head[select_seconds(0, 2)], left_wrist=head)
    else:
        recording = replace(api.from_arrays(head[select_seconds(0, 2)]), row_stamps=head[:, 0])
    summary = attach_summary(motion.select_frames(slice(0, 60)), recording, api.Settings()).summary
    assert summary.missing_durations_s == pytest.approx({"no_head_samples": 12}, abs=0.05)


def test_clock_reset_and_stamp_outlier_add_no_duration(motion):
    head = make_sample_arrays()["head"]
    head[select_seconds(7, 14), 0] -= 500
    head[100, 0] += 900
    reset_motion = replace(motion, stamps=head[::2, 0])
    summary = attach_summary(reset_motion, api.from_arrays(head), api.Settings()).summary
    assert summary.input_duration_s == pytest.approx(14, abs=0.05)
    assert summary.missing_durations_s == {}


def test_table_rows_with_only_a_time_count_as_input(tmp_path):
    head = make_sample_arrays(4)["head"]
    lines = [",".join(map(str, row)) for row in head[select_seconds(0, 2)]]
    lines += [f"{stamp},,,,,,," for stamp in head[select_seconds(2, 4), 0]]
    (tmp_path / "head.csv").write_text("\n".join(["time,x,y,z,qx,qy,qz,qw", *lines]))
    summary = api.reconstruct(tmp_path / "head.csv", floor=FLOOR_Z_M).summary
    assert summary.missing_durations_s == pytest.approx({"no_head_samples": 2}, abs=0.05)
