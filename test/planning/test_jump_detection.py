from dataclasses import replace

import numpy as np
import pytest

from omniegocap_ros.planning.jump_detection import Discontinuity, detect_world_jump
from support import make_sample_arrays, make_yaw_rotation, reconstruct_arrays, transform_samples


def find_discontinuities(samples):
    motion = reconstruct_arrays(samples, live=True)
    frames = [motion.select_frames(slice(index, index + 1)) for index in range(len(motion.stamps))]
    return {detect_world_jump(frames[:index], frame) for index, frame in enumerate(frames)} - {None}


@pytest.mark.parametrize(("yaw", "y_offset"), [(np.radians(31), 0), (0, 0.25)])
def test_jump_between_resampled_frames_is_detected(yaw, y_offset):
    head = make_sample_arrays(5)["head"]
    head[1:, 0] += 1 / 60
    rotation = make_yaw_rotation(yaw)
    pivot = head[100, 1:4]
    translation = pivot - rotation.apply(pivot) + [0, y_offset, 0]
    head[100:] = transform_samples({"head": head[100:]}, rotation, translation)["head"]
    assert find_discontinuities({"head": head}) == {Discontinuity.JUMP}


def test_continuous_motion_has_no_discontinuity():
    assert not find_discontinuities(make_sample_arrays())


def test_tracking_gap_is_a_discontinuity():
    head = np.delete(make_sample_arrays(2)["head"], np.s_[20:35], axis=0)
    assert find_discontinuities({"head": head}) == {Discontinuity.TRACKING_LOSS}


def test_decreasing_stamp_or_new_frame_id_is_a_restart(live_motion):
    first = live_motion.select_frames(slice(0, 1))
    second = live_motion.select_frames(slice(1, 2))
    assert detect_world_jump([second], first) is Discontinuity.RESTART
    assert detect_world_jump([first], replace(second, frame_id="other")) is Discontinuity.RESTART
