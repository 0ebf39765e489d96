from types import SimpleNamespace

import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.evaluation.cases import build_pose_estimates
from omniegocap_ros.evaluation.metrics import compute_future_joints
from omniegocap_ros.model.config import FORECAST_HORIZONS_S
from omniegocap_ros.reconstruction.live.forecast_radii import ForecastRadiusAdapter
from support import compute_distance, make_head_samples

RADIUS_M = 0.1


def make_swinging_wrists(amplitudes):
    """Return joints (T, 22, 3) whose wrists swing with `amplitudes` (T,), at two incommensurate frequencies."""
    times = np.arange(len(amplitudes)) / sk.FPS
    joints = np.zeros((len(times), sk.JOINT_COUNT, 3))
    joints[:, sk.WRISTS, 0] = (amplitudes * (np.sin(7 * times) + np.sin(2.9 * times)) / 2)[:, None]
    return joints


def adapt_constant_forecast(joints, seen=True, ray=0.0, jumped=False):
    """Return the adapted radii (T, H, 22) of a forecast that predicts no motion."""
    adapter = ForecastRadiusAdapter()
    radii = []
    for index, frame_joints in enumerate(joints[:, None]):
        frame = SimpleNamespace(
            stamps=np.array([index / sk.FPS]),
            jumped=np.array([jumped]),
            head_position=frame_joints[:, sk.HEAD],
            cue_position=frame_joints[:, sk.CUE_JOINTS],
            seen=np.array([[seen, seen, False, False]]),
            ray=np.full((1, sk.CUE_COUNT, 3), ray),
        )
        poses = build_pose_estimates(np.zeros((1, sk.JOINT_COUNT, 3, 3)), frame_joints)._replace(
            forecast=frame_joints[:, None].repeat(2, axis=1),
            forecast_radius95=np.full((1, 2, sk.JOINT_COUNT), RADIUS_M),
        )
        radii.append(adapter.adapt_radii(frame, poses).forecast_radius95[0])
    return np.array(radii)


def compute_wrist_coverage(joints, forecast, radii, horizon_index):
    future_joints = compute_future_joints(joints, FORECAST_HORIZONS_S[horizon_index])
    frames = slice(len(future_joints))
    return (compute_distance(future_joints, forecast[frames]) <= radii[frames, horizon_index])[:, sk.WRISTS].mean()


def test_radii_grow_until_fast_wrists_are_covered_and_shrink_again_at_rest():
    joints = make_swinging_wrists(np.repeat([0.3, 0.0], [60 * sk.FPS, 30 * sk.FPS]))
    radii = adapt_constant_forecast(joints)
    active = slice(60 * sk.FPS)
    for horizon_index in range(len(FORECAST_HORIZONS_S)):
        assert 0.94 < compute_wrist_coverage(joints[active], joints[active], radii[active], horizon_index) < 0.98
    assert np.array_equal(radii[..., sk.ELBOWS], radii[..., sk.WRISTS])
    assert (radii[..., sk.KNEES + [sk.HEAD]] == RADIUS_M).all()
    assert (radii[-1] == RADIUS_M).all()


@pytest.mark.parametrize("options", [{"seen": False}, {"ray": 0.1}, {"jumped": True}])
def test_radii_do_not_change_without_a_comparable_measurement(options):
    assert (adapt_constant_forecast(make_swinging_wrists(np.full(60, 0.3)), **options) == RADIUS_M).all()


def test_live_api_covers_hands_that_move_unlike_the_training_data():
    head = make_head_samples((0, 0, 1.6, "sway"), (20, 0, 1.6, "sway"))
    stamps = head[:, :1]
    swing = 0.15 * (np.sin(stamps * [11, 13, 17]) + np.sin(stamps * [5, 7, 6]))
    wrists = {
        name: np.hstack([stamps, swing + [0.3, y, 1.2]]) for name, y in (("left_wrist", 0.2), ("right_wrist", -0.2))
    }
    motion = api.reconstruct(api.from_arrays(head, **wrists), live=True, floor=0).select_frames(slice(90, None))
    assert compute_wrist_coverage(motion.joints, motion.forecast[:, 0], motion.forecast_radius95, 0) > 0.93
