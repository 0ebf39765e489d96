"""The streaming API and its argument validation."""

import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_room_points, make_synthetic_recording
from support import add_head_samples, make_rig_recording, make_sample_arrays


def test_live_detects_the_floor_from_points_that_arrive_late():
    head = make_sample_arrays(2.5)["head"]
    live = api.Live(world_frame="map")
    assert live.status_code is api.StatusCode.HEAD_NOT_RECEIVED
    assert add_head_samples(live, head[:20]) == []
    assert live.status_code is api.StatusCode.FLOOR_UNKNOWN
    assert add_head_samples(live, head[20:100])[-1].floor != pytest.approx(FLOOR_Z_M, abs=0.01)
    live.points(make_room_points())
    motion = add_head_samples(live, head[100:])[-1]
    assert motion.floor == pytest.approx(FLOOR_Z_M, abs=0.01)
    assert motion.frame_id == "map"
    assert live.status_code is api.StatusCode.OK and live.status == ""


def test_live_reports_a_plausibility_fault_with_parameter_values():
    live = api.Live(floor=-3)
    assert add_head_samples(live, make_sample_arrays(0.2)["head"]) == []
    assert live.status_code is api.StatusCode.HEAD_HEIGHT_OUT_OF_RANGE
    assert "floor (-3), units (m) and device (generic)" in live.status


def test_live_keypoints_match_a_rig_recording():
    recording, _ = make_rig_recording(api.reconstruct(make_synthetic_recording(2), live=True, floor=FLOOR_Z_M))
    expected = api.reconstruct(recording, live=True, floor=FLOOR_Z_M, rig="front-rear")
    live = api.Live(floor=FLOOR_Z_M, rig="front-rear")
    motions = []
    for channel, stamp, payload in recording.iterate_events():
        if channel:
            motions += live.head(stamp, payload)
        else:
            live.add_keypoints(payload.camera, stamp, payload.pixels, payload.confidence, payload.deviation)
    actual = api.Motion.concatenate(motions)
    assert actual.observed[-1].any()
    assert np.allclose(actual.joints, expected.joints, atol=1e-6)


def test_invalid_keypoints_are_rejected():
    with pytest.raises(api.InputError, match="rig is not set"):
        api.Live().add_keypoints("front", 0.0, np.zeros((4, 2)), np.ones(4))
    live = api.Live(rig="front")
    with pytest.raises(api.InputError, match="camera is 'unknown'") as error:
        live.add_keypoints("unknown", 0.0, np.zeros((4, 2)), np.ones(4))
    camera = str(error.value).split()[-1].rstrip(".")
    with pytest.raises(api.InputError, match=r"pixels has the shape \(3, 2\), but must have \(4, 2\)"):
        live.add_keypoints(camera, 0.0, np.zeros((3, 2)), np.ones(4))
    live.add_keypoints(camera, 0.0, np.zeros((4, 2)), np.ones(4))


def test_settings_accept_a_path_and_an_array(tmp_path):
    (tmp_path / "custom.yaml").write_text("head: {forward: x, up: z}")
    recording = make_synthetic_recording(1)
    expected = api.reconstruct(recording, floor=FLOOR_Z_M, head_offset=(-0.1, 0, -0.08))
    actual = api.reconstruct(
        recording, floor=np.float64(FLOOR_Z_M), device=tmp_path / "custom.yaml", head_offset=np.array([-0.1, 0, -0.08])
    )
    assert np.array_equal(actual.joints, expected.joints)


def test_text_is_rejected_for_a_numeric_setting():
    with pytest.raises(api.InputError, match=r"height \('1.75'\) must be a number"):
        api.reconstruct(make_synthetic_recording(1), height="1.75")


def test_duration_limit_applies_only_to_valid_head_samples():
    head = make_sample_arrays(1)["head"]
    head[:, 0] += 1.7e9
    api.from_arrays(np.r_[np.zeros((1, 8)), head])
    head[0, 0] = 0
    with pytest.raises(api.InputError, match="hours"):
        api.from_arrays(head)


def test_live_warning_lasts_until_the_setup_is_confirmed():
    live = api.Live(floor=FLOOR_Z_M)
    warnings = [live.warning for stamp, *pose in make_sample_arrays(7)["head"] if live.head(stamp, pose)]
    assert "setup is not confirmed" in warnings[0]
    assert warnings[-1] == ""


def test_live_warning_names_a_hand_on_another_clock():
    live = api.Live(floor=FLOOR_Z_M)
    for stamp, *pose in make_sample_arrays(3)["head"]:
        live.cue("left_wrist", stamp + 2, np.add(pose[:3], [0.3, 0.2, -0.3]))
        live.head(stamp, pose)
    assert "left_wrist" in live.warning
    assert "hand_clock_offset" in live.warning
