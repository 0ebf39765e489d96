from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.errors import InputError
from omniegocap_ros.planning.touch_alignment import TouchAligner, fit_touch_alignment, validate_touch_points
from omniegocap_ros.status import StatusCode
from support import make_yaw_rotation

REFERENCE_POINTS = np.array([[0.5, 0, 0.8], [1.5, 0, 0.8], [0.5, 1, 1.0]])
WORLD_OFFSET = np.array([3.0, -2.0, 1.0])  # of the touched points from the reference points
LEFT, RIGHT = 0, 1


class TouchSimulator:
    """Feeds a `TouchAligner` with frames of a stationary wearer, on a simulated clock."""

    def __init__(self, template, hand="right"):
        self.aligner = TouchAligner(REFERENCE_POINTS, hand, "/planner_node/touch")
        self.frame = template.select_frames(slice(0, 1))
        self.now = 100.0

    def hold_wrist(self, position, frame_count=15, side=RIGHT):
        joints = self.frame.joints.copy()
        joints[0, sk.WRISTS[side]] = position
        observed = np.zeros((1, 4), bool)
        observed[0, side] = True
        for _ in range(frame_count):
            self.now += 1 / sk.FPS
            self.frame = replace(self.frame, stamps=self.frame.stamps + 1 / sk.FPS, joints=joints, observed=observed)
            self.aligner.add_motion(self.frame, self.now)

    def touch_points(self, indices, side=RIGHT):
        for index in indices:
            self.hold_wrist(REFERENCE_POINTS[index] + WORLD_OFFSET, side=side)
            self.aligner.record_touch(self.now)

    def assert_next_point(self, point_number):
        with pytest.raises(InputError, match=f"point {point_number} of 3") as error:
            self.aligner.get_alignment()
        assert error.value.code is StatusCode.TOUCH_REQUIRED


@pytest.fixture
def simulator(live_motion):
    return TouchSimulator(live_motion)


@given(st.floats(-3, 3), st.floats(-50, 50))
def test_fit_recovers_yaw_and_translation(yaw, translation):
    rotation = make_yaw_rotation(yaw)
    alignment = fit_touch_alignment(rotation.apply(REFERENCE_POINTS) + translation, REFERENCE_POINTS)
    assert alignment.residual < 1e-9
    assert np.allclose(alignment.transform_points(rotation.apply([5, 5, 0]) + translation), [5, 5, 0])


def test_residual_is_the_largest_point_error():
    touched_points = REFERENCE_POINTS + [[0, 0, 0.06], [0, 0, 0], [0, 0, 0]]
    assert fit_touch_alignment(touched_points, REFERENCE_POINTS).residual == pytest.approx(0.04)


@pytest.mark.parametrize("points", [REFERENCE_POINTS[:2], 0.3 * REFERENCE_POINTS])
def test_too_few_or_clustered_points_are_rejected(points):
    with pytest.raises(InputError, match="touch_points .* at least 3 points"):
        fit_touch_alignment(points, points)


@pytest.mark.parametrize(
    "xy", [[[0, 0], [0.5, 0], [1, 0]], [[0, 0], [1.2, 0], [1.2, 0.8], [0, 0.8]], [[0, 0], [1, 0], [0.5, 0.85]]]
)
def test_rotationally_symmetric_points_are_rejected(xy):
    points = np.c_[xy, np.zeros(len(xy))]
    with pytest.raises(InputError, match="rotationally symmetric"):
        validate_touch_points(points)
    points[0, 2] += 0.4
    validate_touch_points(points)


def test_alignment_is_available_only_after_the_last_point(simulator):
    for index in range(3):
        simulator.assert_next_point(index + 1)
        simulator.touch_points([index])
    assert np.allclose(simulator.aligner.get_alignment().translation, -WORLD_OFFSET)


def test_touch_after_the_last_point_starts_a_new_sequence(simulator):
    simulator.touch_points([0, 1, 2, 0])
    simulator.assert_next_point(2)


def test_wrong_order_is_rejected_and_restarts_the_sequence(simulator):
    with pytest.raises(InputError, match="residual of point"):
        simulator.touch_points([1, 0, 2])
    simulator.assert_next_point(1)


@pytest.mark.parametrize(("hand", "side", "other_side"), [("left", LEFT, RIGHT), ("right", RIGHT, LEFT)])
def test_only_the_configured_hand_is_recorded(live_motion, hand, side, other_side):
    simulator = TouchSimulator(live_motion, hand)
    with pytest.raises(InputError, match=f"{hand} wrist"):
        simulator.touch_points([0], other_side)
    simulator.touch_points([0, 1, 2], side)
    assert np.allclose(simulator.aligner.get_alignment().translation, -WORLD_OFFSET)


def test_touch_requires_half_a_second_of_frames(simulator):
    simulator.hold_wrist([0, 0, 0], frame_count=14)
    with pytest.raises(InputError):
        simulator.aligner.record_touch(simulator.now)
    simulator.hold_wrist([0, 0, 0], frame_count=1)
    simulator.aligner.record_touch(simulator.now)


def test_touch_requires_a_stationary_wrist(simulator):
    simulator.hold_wrist([0, 0, 0])
    simulator.hold_wrist([0.029, 0, 0], frame_count=1)
    simulator.aligner.record_touch(simulator.now)
    simulator.hold_wrist([0.031, 0, 0], frame_count=1)
    with pytest.raises(InputError):
        simulator.aligner.record_touch(simulator.now)


def test_touch_requires_a_recent_frame(simulator):
    simulator.hold_wrist([0, 0, 0])
    simulator.aligner.record_touch(simulator.now + 0.49)
    with pytest.raises(InputError):
        simulator.aligner.record_touch(simulator.now + 0.51)


def test_rejected_touch_preserves_the_alignment(simulator):
    simulator.touch_points([0, 1, 2])
    alignment = simulator.aligner.get_alignment()
    with pytest.raises(InputError):
        simulator.aligner.record_touch(simulator.now + 10)
    assert simulator.aligner.get_alignment() is alignment


@pytest.mark.parametrize("touched_indices", [[0], [0, 1, 2]])
def test_discontinuity_discards_touches_and_buffered_frames(simulator, touched_indices):
    simulator.touch_points(touched_indices)
    simulator.frame = replace(simulator.frame, segment=simulator.frame.segment + 1)
    simulator.hold_wrist(simulator.frame.joints[0, sk.WRISTS[RIGHT]], frame_count=1)
    simulator.assert_next_point(1)
    with pytest.raises(InputError, match="Tracking was lost"):
        simulator.aligner.get_alignment()
    with pytest.raises(InputError):
        simulator.aligner.record_touch(simulator.now)
