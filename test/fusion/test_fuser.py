from dataclasses import replace

import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.fusion.fuser import KeypointFuser
from omniegocap_ros.fusion.rig import load_rig
from omniegocap_ros.geometry.vectors import normalize_vectors
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M
from omniegocap_ros.tracking.events import Detections
from support import compute_distance, make_rig_recording, write_bag

CAMERAS = load_rig("front-rear")
TOLERANCES_M = [0.005, 0.005, 0.06, 0.06]  # the short baseline constrains the ankles' depth only weakly


@pytest.fixture
def frame(motion):
    return motion.select_frames(slice(255, 256))


@pytest.fixture
def fuser(frame):
    """A fuser whose body prior is `frame`."""
    fuser = KeypointFuser(CAMERAS)
    fuser.set_body_prior(replace(frame, radius95=np.full((1, sk.JOINT_COUNT), 0.03)))
    return fuser


@pytest.fixture
def cues(frame):
    """The cue joints (4, 3) in the head frame."""
    return (frame.joints[0, sk.CUE_JOINTS] - frame.head_position) @ frame.head_rotation[0]


@pytest.fixture
def views(frame, cues):
    """Each camera's noise-free keypoints."""
    views = []
    for camera in CAMERAS:
        pixels, is_in_view = camera.project_points(cues)
        confidence = is_in_view.astype(float)
        views.append(
            Detections(
                camera=camera.name, stamp=frame.stamps[0], pixels=pixels, confidence=confidence, deviation=np.zeros(4)
            )
        )
    return views


def add_views(fuser, views, frame_index):
    """Add `views`, delayed by `frame_index` frames, and return the result of each call."""
    return [fuser.add_detections(view._replace(stamp=view.stamp + frame_index / sk.FPS)) for view in views]


def test_views_are_triangulated_once_every_camera_has_reported(fuser, views, cues):
    add_views(fuser, views, 0)
    *partial_results, fused = add_views(fuser, views, 1)
    assert partial_results == [None] * 3
    assert fused.seen.all()
    assert (compute_distance(fused.position, cues) < TOLERANCES_M).all()


def test_outlier_is_rejected_and_left_right_swap_is_corrected(fuser, views, cues):
    views[0].pixels[2] += 90
    views[1].pixels[:2] = views[1].pixels[[1, 0]]
    assert (compute_distance(fuser.fuse_views(views).position, cues) < TOLERANCES_M).all()
    assert fuser.rejected_count == 1
    assert fuser.swapped_count == 1


def test_single_camera_gives_a_ray(fuser, views, cues):
    fused = fuser.fuse_views(views[:1])
    assert fused.seen.all()
    assert (compute_distance(fused.ray, 0) > 0.3).all()
    assert compute_distance(normalize_vectors(fused.ray), normalize_vectors(cues - CAMERAS[0].position)).max() < 0.01


def test_timed_out_camera_does_not_delay_fusion(fuser, views):
    add_views(fuser, views, 0)
    for frame_index in range(1, 12):
        results = add_views(fuser, views[:3], frame_index)
    assert results[-1].stamp == pytest.approx(views[0].stamp + 11 / sk.FPS, abs=1e-6)


def test_single_view_without_a_body_prior_is_accepted_on_repetition(views):
    fuser = KeypointFuser(CAMERAS)
    assert not fuser.fuse_views(views[:1]).seen.any()
    assert fuser.fuse_views(views[:1]).seen.all()


@pytest.mark.parametrize("live", [False, True])
def test_keypoints_in_a_bag_constrain_wrists_and_ankles(tmp_path, motion, live):
    recording, expected = make_rig_recording(motion.select_frames(slice(0, 120)))
    result = api.reconstruct(write_bag(tmp_path / "rig.mcap", recording), live=live, rig="front-rear", floor=FLOOR_Z_M)
    assert result.observed.mean() > 0.9
    assert np.median(compute_distance(result.joints[:, sk.CUE_JOINTS], expected), 0).max() < 0.05


def test_constant_keypoints_remain_observed(motion):
    recording, _ = make_rig_recording(motion.select_frames(slice(0, 30)), "front-pair")
    first_view_by_camera = {view.camera: view for _, view in recording.auxiliary_events[:2]}
    recording.auxiliary_events = [
        (arrival_time, first_view_by_camera[view.camera]._replace(stamp=view.stamp))
        for arrival_time, view in recording.auxiliary_events
    ]
    assert api.reconstruct(recording, live=True, rig="front-pair", floor=FLOOR_Z_M).observed[2:, :2].all()
