"""Live and offline ground tracking, on constructed head paths and soles."""

import numpy as np
import pytest

from head_paths import make_calibration, make_path
from omniegocap_ros.calibration.gait import GaitDetector, detect_locomotion
from omniegocap_ros.calibration.ground.tracker import GroundTracker
from omniegocap_ros.calibration.ground_smoothing import Soles, iterate_head_samples, track_ground
from omniegocap_ros.calibration.ground_status import describe_ground
from omniegocap_ros.status import StatusCode

STANDING_M = 1.52


def make_standing_soles(frames):
    """Return the soles of a network that always predicts an upright wearer."""
    return Soles(z=frames.head_position[:, 2] - STANDING_M + 0.015, contact=np.ones(len(frames.stamps)))


def make_level_soles(frames, z=0.0):
    return Soles(z=np.full(len(frames.stamps), z), contact=np.ones(len(frames.stamps)))


def track_live(frames, soles, floor_z=0.0, is_measured=True, standing_height=STANDING_M):
    tracker = GroundTracker(
        floor_z, is_measured=is_measured, starts_on_floor=is_measured, standing_height=standing_height
    )
    states = []
    for index, head in enumerate(iterate_head_samples(frames, detect_locomotion(frames))):
        tracker.select_level(head)
        states.append(tracker.update_ground(soles.z[index], soles.contact[index]))
    return states


def fail_on_solve():
    raise AssertionError("The soles are not needed.")


@pytest.mark.parametrize("standing_height", [None, STANDING_M])
@pytest.mark.parametrize("rise", [2.8, -2.8])
def test_ground_follows_stairs_and_returns_to_the_floor(rise, standing_height):
    top = STANDING_M + rise
    frames = make_path((3, 1, STANDING_M), (8, 0.6, top), (3, 1, top), (8, 0.6, STANDING_M), (2, 1, STANDING_M))
    soles = make_standing_soles(frames)
    states = track_live(frames, soles, standing_height=standing_height)
    assert [state.z for state in states[130:]] == pytest.approx(soles.z[130:], abs=0.11)
    assert {(state.z, state.is_on_level) for state in states[:90] + states[-60:]} == {(0.0, True)}
    code = StatusCode.HEAD_TOO_HIGH if rise > 0 else StatusCode.HEAD_TOO_LOW
    assert describe_ground(states[400], make_calibration()).code is code


@pytest.mark.parametrize("method", ["given", "standing", "feet"])
@pytest.mark.parametrize("rise", [1.4, -1.4])
def test_offline_ground_has_no_delay(rise, method):
    frames = make_path((5, 1, STANDING_M), (4, 0.6, STANDING_M + rise), (2, 1, STANDING_M + rise))
    soles = make_standing_soles(frames)
    track = track_ground(frames, make_calibration(method=method), lambda: soles)
    assert [state.z for state in track.states] == pytest.approx(soles.z, abs=0.04)
    assert track.floor_z == pytest.approx(0, abs=0.01)
    assert track.apply_levels(frames).floor_known[:120].all()


@pytest.mark.parametrize(
    "stages",
    [
        [(2, 0, STANDING_M), (0.2, 0, 1.95), (0.2, 0, STANDING_M), (1, 0, STANDING_M)],
        [(2, 0, STANDING_M), (1, 0.3, 1.1), (3, 0, 1.1), (4, 1, 1.1)],
        [(2, 0, STANDING_M), (1, 0.5, 0.9), (1, -0.5, STANDING_M)],
    ],
    ids=["jump", "rolling chair", "bend"],
)
def test_posture_on_a_measured_floor_needs_no_soles(stages):
    track = track_ground(make_path(*stages, has_gait=False), make_calibration(), fail_on_solve)
    assert {(state.z, state.is_on_level, state.floor_error_m) for state in track.states} == {(0.0, True, 0.0)}


@pytest.mark.parametrize("speed", [0.0, 1.0])
def test_low_head_that_travels_without_gait_may_be_seated(speed):
    frames = make_path((1, 0, STANDING_M), (1, 0, 0.9), (4, speed, 0.9), has_gait=False)
    assert track_live(frames, make_level_soles(frames))[-1].may_be_seated == (speed > 0)


@pytest.mark.parametrize("standing_height", [None, STANDING_M])
def test_low_start_may_be_standing_until_the_head_reaches_standing_height(standing_height):
    frames = make_path((3, 0, 1.17), (1, 0, STANDING_M), (1, 0, 1.17), (2, 0, 1.17))
    states = track_live(frames, make_level_soles(frames), standing_height=standing_height)
    assert all(state.may_be_standing for state in states[:90])
    assert "stand up once" in describe_ground(states[0], make_calibration()).message
    assert not any(state.is_floor_uncertain or state.floor_spread_m for state in states[120:])
    offline_states = track_ground(frames, make_calibration(), fail_on_solve).states
    assert not any(state.is_floor_uncertain for state in offline_states)


def test_rolling_at_a_low_height_excludes_standing():
    frames = make_path((4, 1, 1.17), has_gait=False)
    state = track_live(frames, make_level_soles(frames))[-1]
    assert (state.may_be_seated, state.may_be_standing) == (True, False)


@pytest.mark.parametrize(
    ("head_z", "standing_height", "spread"),
    [(1.52, None, 0), (1.38, None, 0.14), (1.38, 1.38, 0), (1.48, STANDING_M, 0), (1.38, STANDING_M, 0.14)],
)
def test_floor_spread_is_zero_if_the_walking_height_confirms_the_floor(head_z, standing_height, spread):
    frames = make_path((4, 1, head_z))
    state = track_live(frames, make_level_soles(frames), standing_height=standing_height)[-1]
    assert state.floor_spread_m == pytest.approx(spread, abs=0.01)
    assert not state.is_floor_uncertain


@pytest.mark.parametrize(
    ("reach", "speed", "standing_height", "spread"),
    [(0.75, 0, None, 0), (0.81, 0, None, 0.28), (1.2, 0, None, 0.4), (0.81, 1, None, 0), (0.81, 0, STANDING_M, 0)],
)
def test_arms_that_are_too_long_for_the_head_height_give_a_floor_spread(reach, speed, standing_height, spread):
    frames = make_path((4, speed, STANDING_M))
    frames.seen[:, 0] = True
    frames.cue_position[:, 0, 2] -= reach
    state = track_live(frames, make_level_soles(frames), standing_height=standing_height)[-1]
    assert state.floor_spread_m == pytest.approx(spread, abs=0.01)


@pytest.mark.parametrize(
    ("head_z", "standing_height", "expected"), [(1.4, None, True), (1.4, 1.4, False), (STANDING_M, None, False)]
)
def test_low_standing_head_may_be_on_a_stool_until_the_wearer_walks(head_z, standing_height, expected):
    frames = make_path((3, 0, head_z), (3, 1, head_z), (1, 0, head_z))
    states = track_live(frames, make_level_soles(frames), standing_height=standing_height)
    assert states[80].may_be_seated == expected
    assert not states[-1].may_be_seated
    assert not track_ground(frames, make_calibration(None), fail_on_solve).states[80].may_be_seated


@pytest.mark.parametrize(("descent_speed", "expected"), [(0.3, True), (1.2, False)], ids=["sitting", "stairs"])
def test_drop_on_the_spot_from_a_platform_may_be_sitting_down(descent_speed, expected):
    top = STANDING_M + 0.4
    stages = [(3, 1, STANDING_M), (2, 1, top), (2, 1, top), (2, 0, top), (1, descent_speed, STANDING_M)]
    frames = make_path(*stages, (5, 0, STANDING_M), (3, 1, STANDING_M))
    states = track_live(frames, make_standing_soles(frames))
    assert states[440].may_be_seated == expected
    assert not states[-1].may_be_seated


def test_shorter_second_wearer_has_a_floor_spread_even_without_gait():
    frames = make_path((2, 0, 1.8), (1, 0, 1.5), (1, 0, 1.5), (6, 1, 1.5), has_gait=False)
    state = track_live(frames, make_level_soles(frames), standing_height=1.8)[-1]
    assert state.floor_spread_m == pytest.approx(0.3, abs=0.01)


def test_streaming_gait_detection_equals_that_of_a_whole_recording():
    frames = make_path((3, 1, STANDING_M), (2, 0, STANDING_M), (2, 1, 1.2), (9.1, 1, 1.2))
    frames.jumped[250] = True
    frames.segment[333:] = 1
    frames.head_rotation[401, 2, 2] = 0.5
    windows = detect_locomotion(frames)
    detector = GaitDetector()
    assert [detector.add_frame(*head[:4]) for head in iterate_head_samples(frames, windows)] == windows
    assert 100 < sum(window is not None for window in windows) < 300


def test_crouched_gait_returns_to_the_floor_when_the_feet_agree():
    frames = make_path((3, 1, STANDING_M), (1, 1, 1.1), (6, 1, 1.1))
    assert all(state.is_on_level for state in track_live(frames, make_level_soles(frames))[160:])
    track = track_ground(frames, make_calibration(), lambda: make_level_soles(frames))
    assert all(state.is_on_level for state in track.states)


@pytest.mark.parametrize("standing_height", [None, STANDING_M])
def test_lower_ground_has_a_floor_error_until_the_gait_is_too_long_for_a_crouch(standing_height):
    frames = make_path((3, 1, STANDING_M), (1, 1, 1.2), (14, 1, 1.2))
    states = track_live(frames, make_standing_soles(frames), standing_height=standing_height)
    assert not any(state.is_floor_uncertain for state in states[:90])
    assert states[200].floor_error_m == pytest.approx(0.33, abs=0.03)
    assert states[-1].floor_error_m == 0
    assert states[-1].z == pytest.approx(-0.32, abs=0.03)


@pytest.mark.parametrize(("head_z", "error"), [(1.28, 0.3), (1.45, 0), (1.72, 0), (1.88, 0.3)])
def test_unusual_walking_height_may_be_a_wrong_floor(head_z, error):
    frames = make_path((4, 1, head_z))
    assert track_live(frames, make_level_soles(frames), standing_height=None)[-1].floor_error_m == pytest.approx(
        error, abs=0.01
    )


@pytest.mark.parametrize(("rise", "error"), [(0.3, 0.3), (0.8, 0)])
def test_low_platform_may_be_a_taller_wearer(rise, error):
    frames = make_path((3, 1, STANDING_M), (1, 1, STANDING_M + rise), (3, 1, STANDING_M + rise))
    assert track_live(frames, make_standing_soles(frames))[-1].floor_error_m == pytest.approx(error, abs=0.03)


@pytest.mark.parametrize(("head_z", "error"), [(1.17, 0), (0.95, 0.57), (0.75, 0)], ids=["chair", "lower", "floor"])
def test_upright_head_below_a_chairs_height_may_be_on_a_lower_ground(head_z, error):
    frames = make_path((2, 0, STANDING_M), (1, 0, head_z), (2, 0, head_z))
    assert track_live(frames, make_level_soles(frames))[-1].floor_error_m == pytest.approx(error)


def test_wearer_who_sits_down_stays_on_the_estimated_ground():
    frames = make_path((3, 1, 5.52), (1, 0, 5.52), (1, 0, 5.1), (20, 0, 5.1), (1, 0, 5.52), (1, 0, 5.52))
    soles = make_level_soles(frames, 4.0)
    soles.z[240:750] = 3.6  # with no recent descent in its window, the network predicts standing
    states = track_live(frames, soles, floor_z=None, is_measured=False, standing_height=None)
    assert [state.z for state in states] == pytest.approx([4.0] * len(states))
    assert all(state.is_on_level for state in states[150:750])
    assert not states[-1].is_on_level


@pytest.mark.parametrize("initial_speed", [0, 1])
def test_descent_to_an_earlier_standing_height_is_not_a_crouch(initial_speed):
    frames = make_path((3, initial_speed, STANDING_M), (2, 0, 2.1), (1, 0, 2.1), (2, 0, STANDING_M), (3, 0, STANDING_M))
    soles = make_standing_soles(frames)
    soles.z[180:250] = soles.z[179]  # the network reads the descent from a ladder as a crouch, at first
    states = track_live(frames, soles, floor_z=None, is_measured=False, standing_height=None)
    assert states[-1].z == pytest.approx(0, abs=0.03)


def test_offline_seated_start_is_on_the_level_of_the_later_walk():
    frames = make_path((10, 0, 1.1), (1, 0, STANDING_M), (4, 1, STANDING_M))
    track = track_ground(frames, make_calibration(None, "feet"), lambda: make_standing_soles(frames))
    assert [state.z for state in track.states] == pytest.approx([0] * len(frames.stamps), abs=0.02)


@pytest.mark.parametrize("step_height", [0.11, -0.15, -0.35])
def test_offline_ground_follows_a_step_without_travel(step_height):
    step_z = STANDING_M + step_height
    frames = make_path((4, 1, STANDING_M), (2, 0, STANDING_M), (1, 0, step_z), (3, 0, step_z), (1, 0, STANDING_M))
    track = track_ground(frames, make_calibration(None, "feet"), lambda: make_standing_soles(frames))
    on_step = track.states[260]
    assert on_step.z == pytest.approx(step_height, abs=0.02)
    assert on_step.floor_error_m == pytest.approx(max(0, -step_height), abs=0.02)
    assert track.states[60].is_on_level and not on_step.is_on_level


def test_offline_ground_ignores_feet_that_descend_after_sitting_down():
    frames = make_path((4, 1, STANDING_M), (2, 0, STANDING_M), (1, 0, 1.1), (12, 0, 1.1))
    soles = make_standing_soles(frames)
    soles.z[180:270] = soles.z[179]  # the network predicts sitting while the descent is in its window
    track = track_ground(frames, make_calibration(None, "feet"), lambda: soles)
    assert [state.z for state in track.states] == pytest.approx([0] * len(frames.stamps), abs=0.02)


def test_offline_ground_ignores_a_jump():
    frames = make_path((4, 1, STANDING_M), (1, 0, STANDING_M), (0.2, 0, 1.9), (0.2, 0, STANDING_M), (2, 0, STANDING_M))
    soles = make_standing_soles(frames)
    soles.contact[150:162] = 0
    track = track_ground(frames, make_calibration(None, "feet"), lambda: soles)
    assert all(state.is_on_level for state in track.states)


@pytest.mark.parametrize("has_gait", [False, True])
def test_posture_is_ambiguous_until_gait_confirms_a_floor_from_stance(has_gait):
    frames = make_path((3, 1, STANDING_M), has_gait=has_gait)
    states = track_live(frames, make_standing_soles(frames), is_measured=False)
    assert states[0].may_be_seated and states[0].may_be_standing
    assert states[-1].may_be_seated != has_gait
    assert states[-1].is_on_level == has_gait


@pytest.mark.parametrize("standing_height", [None, STANDING_M])
def test_downward_world_jump_is_a_floor_error_until_it_is_reversed(standing_height):
    frames = make_path((10, 0, STANDING_M))
    frames.head_position[100:200, 2] -= 0.5
    frames.jumped[[100, 200]] = True
    states = track_live(frames, make_standing_soles(frames), standing_height=standing_height)
    assert [state.floor_error_m for state in states] == pytest.approx([0] * 100 + [0.5] * 100 + [0] * 100)


def test_sitting_down_while_moving_returns_to_the_floor_and_covers_a_descent():
    frames = make_path((4, 1, STANDING_M), (1.4, 0.5, STANDING_M - 0.45), (2, 0, STANDING_M - 0.45), has_gait=False)
    states = track_live(frames, make_standing_soles(frames))
    assert not all(state.is_on_level for state in states)
    assert (states[-1].z, states[-1].is_on_level) == (0.0, True)
    assert states[-1].floor_error_m == pytest.approx(0.45, abs=0.03)
