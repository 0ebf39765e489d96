"""Both pipelines on a headset that is put down, picked up or frozen."""

import numpy as np
import pytest

from omniegocap_ros import api
from omniegocap_ros.body.skeleton import HEAD
from omniegocap_ros.calibration.stance_detection import compute_standing_head_height
from omniegocap_ros.pipeline.live import LivePipeline
from omniegocap_ros.planning.capsules import compute_occupied_capsules
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.events import Channel, Role
from support import add_head_samples, make_head_samples, make_sample_arrays

HEIGHT_M = 1.75
STANDING_Z = compute_standing_head_height(HEIGHT_M)
WORN_THEN_RESTING = [(0, 0, STANDING_Z, "sway"), (3, 0, STANDING_Z, "sway"), (4, 0.4, 0.8, "rest")]

parametrize_modes = pytest.mark.parametrize("live", [False, True], ids=["offline", "live"])


def reconstruct_keyframes(keyframes, **settings):
    return api.reconstruct(api.from_arrays(make_head_samples(*keyframes)), **settings)


def process_head_samples(pipeline, samples):
    return [pipeline.process_event((Channel(Role.HEAD), stamp, pose)) for stamp, *pose in samples.tolist()]


@parametrize_modes
def test_rest_gives_no_body_and_does_not_define_the_floor(live):
    motion = reconstruct_keyframes([*WORN_THEN_RESTING, (60, 0.4, 0.8, "rest")], height=HEIGHT_M, live=live)
    assert motion.floor == pytest.approx(0, abs=0.02)
    assert motion.stamps[-1] < (7 if live else 3.2)
    [note] = [note for note in motion.notes if "headset_not_worn" in note]
    assert float(note.split()[3]) == pytest.approx(60 - motion.stamps[-1], abs=0.2)


@parametrize_modes
@pytest.mark.parametrize("settings", [{}, {"level_head": True}])
@pytest.mark.parametrize("rest_duration_s", [1.8, 5])
def test_headset_that_is_put_on_after_the_start_calibrates_on_the_wearer(live, settings, rest_duration_s):
    keyframes = [(0, 0, 0.8, "rest"), (rest_duration_s, 0, 0.8, "sway")]
    keyframes += [(rest_duration_s + 1, 0, STANDING_Z, "sway"), (rest_duration_s + 5, 0, STANDING_Z, "sway")]
    motion = reconstruct_keyframes(keyframes, height=HEIGHT_M, live=live, **settings)
    assert motion.floor == pytest.approx(0, abs=0.02)
    assert motion.stamps[-1] > rest_duration_s + 4.9
    if rest_duration_s > 3:
        assert motion.stamps[0] > rest_duration_s


@parametrize_modes
def test_recording_with_only_a_rest_is_refused(live):
    with pytest.raises(api.InputError) as error:
        reconstruct_keyframes([(0, 0, 1.5, "rest"), (4, 0, 1.5, "rest")], floor=0, live=live)
    assert error.value.code is StatusCode.HEADSET_NOT_WORN


def test_undetected_loss_holds_until_the_headset_is_worn_again():
    samples = make_head_samples(*WORN_THEN_RESTING, (8, 0.4, 0.8, "sway"), (9, 0, 1.5, "sway"), (10, 0, 1.5, "sway"))
    pipeline = LivePipeline.from_settings(api.Settings(floor=0))
    process_head_samples(pipeline, samples[:120])
    assert pipeline.undetected_loss_s == 0
    process_head_samples(pipeline, samples[120:210])
    assert pipeline.get_status().code is StatusCode.HEADSET_NOT_WORN
    assert pipeline.undetected_loss_s == pytest.approx(2.5, abs=0.1)
    [motion] = process_head_samples(pipeline, samples[210:])[-1].motions
    assert motion.segment[0] == 1
    assert pipeline.undetected_loss_s == 0


def test_floor_correction_from_a_hook_is_revoked():
    samples = make_head_samples(*WORN_THEN_RESTING[:2], (4, 0.3, 1.9, "rest"), (8, 0.3, 1.9, "rest"))
    pipeline = LivePipeline.from_settings(api.Settings(height=HEIGHT_M))
    results = process_head_samples(pipeline, samples)
    assert len([result for result in results if result.calibration_stamp is not None]) == 3
    assert pipeline.calibration.floor == pytest.approx(0, abs=0.02)


def test_frozen_position_stops_the_body():
    samples = make_head_samples((0, 0, 1.5, "sway"), (5, 0, 1.5, "sway"))
    samples[60:, 1:4] = samples[60, 1:4]
    live = api.Live(floor=0)
    assert add_head_samples(live, samples)[-1].stamps[0] < 4.8
    assert live.status_code is StatusCode.HEAD_POSITION_FROZEN


def test_bodies_are_held_until_wear_is_confirmed_and_none_is_lost():
    samples = make_sample_arrays(2)["head"]
    live = api.Live(floor=-1.52)
    assert add_head_samples(live, samples[:30]) == []
    assert live.status_code is StatusCode.WEAR_UNCONFIRMED
    assert len(add_head_samples(live, samples[30:])) == 60


def test_held_bodies_of_a_vibrating_headset_are_bounded():
    samples = make_head_samples((0, 0, 1.5, "rest"), (7, 0, 1.5, "rest"))
    samples[:, 1] += 0.03 * np.sin(2 * np.pi * 7.5 * samples[:, 0] + 0.8) * (1 + 0.2 * np.sin(samples[:, 0]))
    samples[:, 6] += np.resize([0.01, 0, -0.01, 0, 0], len(samples))
    pipeline = LivePipeline.from_settings(api.Settings(floor=0))
    assert not any(result.motions for result in process_head_samples(pipeline, samples))
    assert pipeline.get_status().code is StatusCode.WEAR_UNCONFIRMED
    assert len(pipeline.flush()) == 150


def test_status_reports_a_calibrated_head_that_turns_to_nan():
    samples = make_sample_arrays(3)["head"]
    samples[120:135, 1:] = np.nan
    live = api.Live(floor=-1.52)
    add_head_samples(live, samples[:135])
    assert live.status_code is StatusCode.HEAD_SAMPLES_DROPPED
    assert "NaN" in live.status
    add_head_samples(live, samples[135:])
    assert live.status == ""


def test_live_notes_give_the_duration_before_calibration_and_of_gaps():
    samples = np.delete(make_head_samples((0, 0, 1.5, "sway"), (4, 0, 1.5, "sway")), slice(60, 75), axis=0)
    notes = " ".join(api.reconstruct(api.from_arrays(samples), height=HEIGHT_M, live=True).notes)
    assert "1.0 s (stance_required)" in notes
    assert "0.5 s (head_timeout)" in notes


@pytest.mark.parametrize(("rest_z", "max_delay_s"), [(0.8, 0.1), (1.15, 0.4), (1.5, 0.4)])
def test_space_contains_a_wearer_who_walks_away_before_the_rest_is_detected(rest_z, max_delay_s):
    samples = make_head_samples(*WORN_THEN_RESTING[:2], (4, 0.4, rest_z, "rest"), (7, 0.4, rest_z, "rest"))
    live = api.Live(floor=0)
    add_head_samples(live, samples[: round(30 * (4 + max_delay_s))])
    motions = add_head_samples(live, samples[round(30 * (4 + max_delay_s)) : 180])
    assert "may not be worn" in live.warning
    for motion in motions:
        x = -1.3 * (motion.stamps[0] - 4)
        ends, radius = compute_occupied_capsules(motion)
        assert (api.Capsules(ends[0], radius[0]).distance(np.array([[x, 0, STANDING_Z], [x, 0, 0.1]])) < 0).all()


def test_radii_are_enlarged_only_while_the_headset_may_be_in_a_hand():
    keyframes = [(0, 0, 0.8, "rest"), (3, 0, 0.8, "sway"), (4, 0, STANDING_Z, "sway"), (8, 0, STANDING_Z, "sway")]
    motion = reconstruct_keyframes(keyframes, floor=0, live=True)
    head_radii = motion.radius95[:, HEAD]
    assert head_radii[motion.stamps < 5].min() > 0.8
    assert head_radii[motion.stamps > 6].max() < 0.5


@parametrize_modes
@pytest.mark.parametrize(
    "path",
    [
        [(0, 0, 0.8), (3, 0, 0.8), (4, 0, STANDING_Z)],
        [(0, 0, 1.17), (1, 0, 1.17), (3, 2, 1.17), (4, 2, STANDING_Z)],
        [(0, 0, STANDING_Z), (1, 0, STANDING_Z), (4, -3, STANDING_Z)],
    ],
    ids=["put on", "stands up", "moves backwards"],
)
def test_still_wearer_who_did_not_take_the_headset_off_keeps_the_body(path, live):
    keyframes = [(*keyframe, "rest") for keyframe in [*path, (8, *path[-1][1:])]]
    motion = reconstruct_keyframes(keyframes, height=HEIGHT_M, live=live)
    assert motion.stamps[-1] > 7.9
    assert motion.floor == pytest.approx(0, abs=0.02)
