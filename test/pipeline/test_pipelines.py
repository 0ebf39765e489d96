"""The stages and status codes of both pipelines."""

import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.calibration.calibrator import Calibrator
from omniegocap_ros.pipeline.live import LivePipeline
from omniegocap_ros.pipeline.offline import OfflinePipeline
from omniegocap_ros.reconstruction.live.reconstructor import LiveReconstructor
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M, make_room_points, make_synthetic_recording
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.events import PointCloud, Role
from omniegocap_ros.tracking.sample_router import SampleRouter
from support import make_head_samples, make_sample_arrays

SETTINGS = api.Settings(floor=FLOOR_Z_M)


def process_events(pipeline, events):
    return [motion for event in events for motion in pipeline.process_event(event).motions]


def test_tracking_result_summarises_gaps_and_is_reused():
    head = make_sample_arrays(4)["head"]
    recording = api.from_arrays(
        np.delete(head, slice(61, 120), 0), left_wrist=head[:61] + [0, 0.3, 0, -0.4, 0, 0, 0, 0]
    )
    pipeline = OfflinePipeline(recording, SETTINGS)
    tracking = pipeline.track_recording()
    assert tracking.get_duration_s() == pytest.approx(91 / 30)
    assert tracking.get_gap_durations_s() == pytest.approx([1.0])
    assert tracking.get_seen_fraction(Role.LEFT_WRIST) == pytest.approx(31 / 91)
    assert tracking.get_seen_fraction(Role.RIGHT_WRIST) == 0
    assert pipeline.calibrate_recording(tracking).tracking is tracking


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize(
    ("head", "code"),
    [
        (make_sample_arrays(1)["head"][:1], StatusCode.HEAD_NOT_RECEIVED),
        (np.zeros((9, 8)), StatusCode.HEAD_SAMPLES_DROPPED),
    ],
)
def test_unusable_head_has_a_status_code(head, code, live):
    with pytest.raises(api.InputError) as error:
        api.reconstruct(api.from_arrays(head), floor=0, live=live)
    assert error.value.code is code


def test_late_calibration_gives_the_same_motions_from_buffered_rows():
    events = list(make_synthetic_recording(2).iterate_events())
    combined = LivePipeline.from_settings(SETTINGS)
    expected = api.Motion.concatenate(process_events(combined, events))
    router = SampleRouter(SETTINGS)
    pipeline = LivePipeline(router, reconstructor=LiveReconstructor(SETTINGS, router))
    assert process_events(pipeline, events) == []
    assert pipeline.get_status().code is StatusCode.CALIBRATION_NOT_RECEIVED
    actual = api.Motion.concatenate(pipeline.set_calibration(combined.calibration, expected.stamps[0]))
    assert np.allclose(actual.joints, expected.joints, atol=1e-6)
    assert pipeline.get_status().is_ok


def test_recalibration_starts_a_new_segment():
    events = list(make_synthetic_recording(2).iterate_events())
    pipeline = LivePipeline.from_settings(SETTINGS)
    process_events(pipeline, events[:80])
    pipeline.restart_calibration()
    assert not pipeline.get_status().is_ok
    assert {int(motion.segment[0]) for motion in process_events(pipeline, events[80:])} == {1}


@pytest.mark.parametrize("allow_recalibration", [False, True])
def test_clouds_are_buffered_after_calibration_only_for_recalibration(allow_recalibration):
    router = SampleRouter(SETTINGS)
    pipeline = LivePipeline(router, calibrator=Calibrator(SETTINGS, router), allow_recalibration=allow_recalibration)
    process_events(pipeline, api.from_arrays(**make_sample_arrays(1)).iterate_events())
    pipeline.process_event((None, 0.0, PointCloud(0.0, "", make_room_points())))
    assert (len(pipeline.calibrator.get_points()) > 0) == allow_recalibration


def test_swapped_hands_are_refused_offline_and_stop_the_live_body():
    head = make_head_samples((0, 0, 0, "sway"), (2, 0, 0, "walk"), (10, 8, 0, "walk"))
    actual_left = head[:, :4] + [0, 0.5, 0.25, -0.4]
    actual_right = head[:, :4] + [0, 0.5, -0.25, -0.4]
    recording = api.from_arrays(head, left_wrist=actual_right, right_wrist=actual_left)
    with pytest.raises(api.InputError, match="swapping the left and right") as error:
        api.reconstruct(recording, floor=FLOOR_Z_M)
    assert error.value.code is StatusCode.HANDS_SWAPPED
    motion = api.reconstruct(recording, floor=FLOOR_Z_M, live=True)
    assert motion.stamps[-1] < 9
    assert "(hands_swapped)" in " ".join(motion.notes)


def test_recording_that_is_mostly_on_another_storey_has_a_body_on_both():
    keyframes = [(0, 0, 1.5, "walk"), (4, 4, 1.5, "walk"), (10, 8, 4.5, "walk"), (20, 18, 4.5, "walk")]
    motion = api.reconstruct(api.from_arrays(make_head_samples(*keyframes)), floor=0)
    assert len(motion.stamps) == 600
    assert motion.floor == 0
    assert not motion.ground[:90].any()
    assert motion.ground[330:] == pytest.approx(3, abs=0.15)
    assert "(head_too_high)" in " ".join(motion.notes)
