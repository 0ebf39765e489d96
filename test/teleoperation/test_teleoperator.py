from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.teleoperation.controls import EngagementControls, OperatorInput
from omniegocap_ros.teleoperation.teleoperator import Engagement
from teleoperation_support import (
    LYING_PITCHES_RAD,
    SEATED_PITCHES_RAD,
    SQUATTING_PITCHES_RAD,
    WALKING_SPEED_M_PER_S,
    make_frame,
    make_walking_frame,
)

NEUTRAL_JOINTS = api.Teleoperator().update_target(0).joints
LEG_JOINTS = [sk.PELVIS, *sk.KNEES, *sk.FEET]
RELEASED = OperatorInput(engage_pressed=False, stop_pressed=False, triggers=(0, 0))
ENGAGE_BUTTON = RELEASED._replace(engage_pressed=True)
PINCH = RELEASED._replace(triggers=(1, 1))


class Session:
    """Steps a teleoperator at 150 Hz, with a body on every fifth tick and a target on every third."""

    def __init__(self):
        self.teleoperator = api.Teleoperator()
        self.controls = EngagementControls(self.teleoperator)
        self.tick = 0
        self.joints = []

    @property
    def time(self):
        return self.tick / 150

    def advance_time(self, duration_s, make_body, operator_input=RELEASED):
        for _ in range(round(150 * duration_s)):
            self.tick += 1
            if self.tick % 5 == 0:
                if frame := make_body(self.time):
                    self.teleoperator.add_body(frame, self.time)
                if operator_input:
                    self.controls.process_input(operator_input, self.time)
            if self.tick % 3 == 0:
                self.joints.append(self.teleoperator.update_target(self.time).joints)
        return self.teleoperator.engagement

    def engage_with_body(self, make_body):
        self.advance_time(0.1, make_body)
        return self.advance_time(1.3, make_body, ENGAGE_BUTTON)


def test_nothing_moves_before_engaging():
    session = Session()
    assert session.advance_time(0.5, make_walking_frame) is Engagement.DISENGAGED
    assert_allclose(session.joints, np.broadcast_to(NEUTRAL_JOINTS, np.shape(session.joints)), atol=1e-9)


def test_engaging_aligns_the_heading_and_follows():
    session = Session()
    assert session.engage_with_body(make_walking_frame) is Engagement.WHOLE_BODY
    session.advance_time(1, make_walking_frame)
    displacement = session.joints[-1][sk.PELVIS] - session.joints[-51][sk.PELVIS]
    assert_allclose(displacement, [WALKING_SPEED_M_PER_S, 0, 0], atol=0.01)
    assert session.joints[-1][sk.WRISTS[0], 2] > session.joints[-1][sk.HEAD, 2]


@pytest.mark.parametrize(
    ("make_body", "operator_input", "expected_message"),
    [
        (make_walking_frame, RELEASED._replace(stop_pressed=True), "wearer stopped"),
        (lambda stamp: None, RELEASED, "older than"),
        (lambda stamp: make_walking_frame(stamp, segment=1), RELEASED, "lost"),
        (lambda stamp: make_walking_frame(stamp, extra_distance_m=1), RELEASED, "jumped"),
        (lambda stamp: make_walking_frame(stamp - 1), RELEASED, "restarted"),
        (lambda stamp: replace(make_frame(stamp), ground=np.array([np.nan])), RELEASED, "non-finite"),
    ],
)
def test_a_stop_is_smooth_ends_in_the_neutral_stance_and_is_latched(make_body, operator_input, expected_message):
    session = Session()
    session.engage_with_body(make_walking_frame)
    stop_index = len(session.joints)
    assert session.advance_time(1.6, make_body, operator_input) is Engagement.DISENGAGED
    assert expected_message in session.teleoperator.message
    assert session.advance_time(0.2, make_walking_frame) is Engagement.DISENGAGED

    joints = np.array(session.joints)
    speeds = np.linalg.norm(np.diff(joints, axis=0), axis=-1) * 50
    assert speeds.max() < 4
    assert np.abs(np.diff(speeds[:, sk.PELVIS])).max() < 0.3
    assert speeds[stop_index : stop_index + 20, sk.PELVIS].min() > 0.1
    assert speeds[-5:].max() < 1e-3
    assert_allclose(joints[-1] - joints[-1, sk.PELVIS] * [1, 1, 0], NEUTRAL_JOINTS, atol=1e-3)


def test_a_world_jump_that_is_too_small_to_detect_is_attenuated():
    session = Session()
    session.engage_with_body(make_frame)
    assert session.advance_time(0.6, lambda stamp: make_frame(stamp, distance_m=0.1)) is Engagement.WHOLE_BODY
    speeds = np.linalg.norm(np.diff(np.array(session.joints)[:, sk.PELVIS], axis=0), axis=-1) * 50
    assert speeds.max() < 1


@pytest.mark.parametrize("pitches_rad", [SEATED_PITCHES_RAD, LYING_PITCHES_RAD])
def test_a_seated_or_lying_wearer_engages_only_the_upper_body(pitches_rad):
    session = Session()
    assert session.engage_with_body(lambda stamp: make_frame(stamp, pitches_rad, 0.2 * stamp)) is Engagement.UPPER_BODY
    assert_allclose(session.joints[-1][LEG_JOINTS], NEUTRAL_JOINTS[LEG_JOINTS], atol=1e-9)
    assert session.joints[-1][sk.WRISTS[0], 2] > session.joints[-1][sk.HEAD, 2]


@pytest.mark.parametrize(
    ("pitches_rad", "expected"),
    [(SEATED_PITCHES_RAD, Engagement.UPPER_BODY), (SQUATTING_PITCHES_RAD, Engagement.WHOLE_BODY)],
)
def test_sitting_down_stops_the_legs_but_squatting_does_not(pitches_rad, expected):
    def make_body(stamp):
        fraction = np.interp(stamp, [1.4, 2.2, 3], [0, 1, 0])
        return make_frame(stamp, {joint: fraction * pitch_rad for joint, pitch_rad in pitches_rad.items()})

    session = Session()
    session.engage_with_body(make_body)
    assert session.advance_time(1.8, make_body) is expected


def test_engaging_requires_a_current_body_and_a_finished_stop():
    session = Session()
    session.teleoperator.add_body(make_frame(0), 0, age=1)
    with pytest.raises(api.InputError, match="no body"):
        session.teleoperator.engage(0)
    session.engage_with_body(make_frame)
    session.teleoperator.stop()
    with pytest.raises(api.InputError, match="blend"):
        session.teleoperator.engage(session.time)


@pytest.mark.parametrize("input_during_loss", [RELEASED, ENGAGE_BUTTON, None])
def test_a_button_that_is_held_through_a_loss_does_not_engage(input_during_loss):
    session = Session()
    session.engage_with_body(make_frame)
    session.advance_time(0.1, make_frame)
    session.advance_time(1.3, lambda stamp: None, input_during_loss)
    assert session.advance_time(0.3, make_frame, ENGAGE_BUTTON) is Engagement.DISENGAGED
    assert session.engage_with_body(make_frame) is Engagement.WHOLE_BODY


def test_a_long_pinch_toggles_once():
    session = Session()
    session.advance_time(0.1, make_frame)
    assert session.advance_time(0.9, make_frame, PINCH) is Engagement.DISENGAGED
    assert session.advance_time(1.4, make_frame, PINCH) is Engagement.WHOLE_BODY
    session.advance_time(0.1, make_frame)
    assert session.advance_time(2.3, make_frame, PINCH) is Engagement.DISENGAGED


def test_the_pelvis_pitch_follows_the_trunk():
    frames = [make_frame(index / sk.FPS, {sk.PELVIS: 0.2, sk.SPINE1: -0.2}) for index in range(45)]
    target = list(api.replay_targets(api.Motion.concatenate(frames)))[70]
    assert target.rotations[sk.PELVIS, 0, 2] == pytest.approx(0.03, abs=0.02)


@pytest.mark.parametrize("teleoperator", [None, api.Teleoperator(body_timeout=5)])
def test_replay_is_at_50_hz_and_ends_in_the_neutral_stance(teleoperator):
    motion = api.Motion.concatenate([make_walking_frame(index / sk.FPS) for index in range(45)])
    targets = list(api.replay_targets(motion, teleoperator))
    assert_allclose(np.diff([target.stamp for target in targets]), 0.02)
    assert targets[-1].joints[sk.PELVIS, 0] > 1
    assert_allclose(targets[-1].joints[:, 1:], NEUTRAL_JOINTS[:, 1:], atol=1e-3)


def make_ambiguous_frame(stamp, joints, margin_m):
    frame = make_frame(stamp)
    frame.radius_margin[0, joints] = margin_m
    frame.radius95[0, joints] += margin_m
    return frame


@pytest.mark.parametrize(
    ("joints", "margin_m", "expected"),
    [
        (sk.WRISTS, 0.15, Engagement.WHOLE_BODY),
        (sk.WRISTS, 0.4, Engagement.DISENGAGED),
        (sk.KNEES, 0.4, Engagement.UPPER_BODY),
    ],
    ids=["controller offset", "unconfirmed setup", "seated or standing"],
)
def test_ambiguous_parts_cannot_engage(joints, margin_m, expected):
    assert Session().engage_with_body(lambda stamp: make_ambiguous_frame(stamp, joints, margin_m)) is expected


@pytest.mark.parametrize(("margin_m", "expected"), [(0.4, Engagement.WHOLE_BODY), (0.7, Engagement.DISENGAGED)])
def test_later_ambiguity_of_the_arms_stops(margin_m, expected):
    session = Session()
    session.engage_with_body(make_frame)
    assert session.advance_time(0.1, lambda stamp: make_ambiguous_frame(stamp, sk.WRISTS, margin_m)) is expected


def test_replay_engages_after_the_last_early_ambiguity():
    margins_m = [0.0] * 5 + [0.7] * 5 + [0.4] * 5 + [0.0] * 30
    frames = [make_ambiguous_frame(index / sk.FPS, sk.WRISTS, margin) for index, margin in enumerate(margins_m)]
    teleoperator = api.Teleoperator()
    assert next(api.replay_targets(api.Motion.concatenate(frames), teleoperator)).stamp == 15 / sk.FPS
    assert teleoperator.engagement is Engagement.WHOLE_BODY


def test_replay_engages_once_a_seated_wearer_stands():
    frames = [make_frame(index / sk.FPS, SEATED_PITCHES_RAD if index < 10 else None) for index in range(20)]
    teleoperator = api.Teleoperator()
    targets = list(api.replay_targets(api.Motion.concatenate(frames), teleoperator))
    assert targets[0].stamp == 10 / sk.FPS
    assert teleoperator.message == "Disengaged. The motion ended."


def test_replay_of_an_ambiguous_motion_is_refused():
    motion = api.Motion.concatenate([make_ambiguous_frame(index / sk.FPS, sk.WRISTS, 1.0) for index in range(5)])
    with pytest.raises(api.InputError, match="setup is not confirmed"):
        next(api.replay_targets(motion))


def test_large_knee_radius_with_no_margin_keeps_the_legs_disengaged():
    def make_uncertain_frame(stamp):
        frame = make_frame(stamp)
        frame.radius95[0, sk.KNEES] = 0.5
        return frame

    assert Session().engage_with_body(make_uncertain_frame) is Engagement.UPPER_BODY


def test_straight_knees_are_flexed_without_moving_the_feet():
    session = Session()
    straight_legs = dict.fromkeys(sk.HIPS + sk.KNEES + sk.ANKLES, 0.0)
    session.engage_with_body(lambda stamp: make_frame(stamp, straight_legs))
    joints = session.joints[-1]
    input_joints = make_frame(0, straight_legs).joints[0]
    rotations = session.teleoperator.update_target(session.time).rotations
    knee_rotvecs = Rotation.from_matrix(sk.to_local(rotations)[sk.KNEES]).as_rotvec()
    assert_allclose(knee_rotvecs, [[0, 0.3, 0]] * 2, atol=0.005)
    foot_offsets = joints[sk.FEET] - joints[sk.PELVIS]
    input_foot_offsets = input_joints[sk.FEET] - input_joints[sk.PELVIS]
    assert_allclose(
        np.linalg.norm(foot_offsets[:, :2], axis=1), np.linalg.norm(input_foot_offsets[:, :2], axis=1), atol=0.005
    )
    assert_allclose(foot_offsets[:, 2] - input_foot_offsets[:, 2], 0.01, atol=0.005)
