import numpy as np
import pytest

from omniegocap_ros.errors import InputError
from omniegocap_ros.planning.alignment import RobotAlignment
from omniegocap_ros.planning.occupancy_tracker import OccupancyTracker, TrackingLoss

ALIGNMENT = RobotAlignment.from_pose([10, 0, 0, 0, 0, 0, 1])
START_TIME = 100.0


@pytest.fixture
def frame(live_motion):
    return live_motion.select_frames(slice(100, 101))


@pytest.fixture
def tracker():
    return OccupancyTracker("map", max_growth_m=2.0)


def test_initial_state_is_unknown_until_it_is_cleared(tracker):
    assert tracker.is_unknown
    assert tracker.compute_occupancy(START_TIME) is None
    assert tracker.clear(START_TIME) is None
    assert tracker.is_cleared
    assert not tracker.is_unknown
    with pytest.raises(InputError, match="no occupied space"):
        tracker.clear(START_TIME)


def test_occupancy_is_in_the_target_frame(tracker, frame):
    tracker.add_motion(frame, ALIGNMENT, START_TIME)
    motion, space, *_ = tracker.compute_occupancy(START_TIME)
    assert motion.frame_id == "map"
    assert np.allclose(motion.joints, frame.joints + [10, 0, 0])
    assert (space.capsules.distance(motion.joints[0]) < 0).all()
    assert not space.stale


@pytest.mark.parametrize("timeout_s", [0.16, 0.5])
def test_occupancy_becomes_stale_after_the_timeout(frame, timeout_s):
    tracker = OccupancyTracker("map", max_growth_m=2.0, timeout_s=timeout_s)
    tracker.add_motion(frame, ALIGNMENT, START_TIME)
    fresh_occupancy = tracker.compute_occupancy(START_TIME + timeout_s - 0.001)
    assert not fresh_occupancy.space.stale
    assert fresh_occupancy.stamp == frame.stamps[0]
    assert tracker.compute_occupancy(START_TIME + timeout_s + 0.001).space.stale


def test_radii_grow_at_walking_speed_up_to_the_limit(tracker, frame):
    tracker.add_motion(frame, ALIGNMENT, START_TIME)
    initial_capsules = tracker.compute_occupancy(START_TIME).space.capsules
    for age, expected_growth in [(0.125, 0.2), (0.5, 0.8), (1.0, 1.6), (3600, 2.0)]:
        space = tracker.compute_occupancy(START_TIME + age).space
        assert space.age == age
        assert np.allclose(space.capsules.radius - initial_capsules.radius, expected_growth)
        assert np.array_equal(space.capsules.ends, initial_capsules.ends)


def test_undetected_loss_adds_to_the_age_even_if_it_precedes_the_last_body(tracker, frame, live_motion):
    tracker.add_loss(TrackingLoss(stamp=frame.stamps[0], duration_s=2.5))
    tracker.add_motion(frame, ALIGNMENT, START_TIME)
    assert tracker.is_stale(START_TIME)
    assert tracker.compute_occupancy(START_TIME + 0.1).space.age == pytest.approx(2.6)
    tracker.add_motion(live_motion.select_frames(slice(101, 102)), ALIGNMENT, START_TIME + 1)
    assert not tracker.is_stale(START_TIME + 1)


def test_new_motion_resets_the_age(tracker, frame):
    tracker.add_motion(frame, ALIGNMENT, START_TIME)
    assert tracker.is_stale(START_TIME + 5)
    tracker.add_motion(frame, ALIGNMENT, START_TIME + 5)
    assert not tracker.is_stale(START_TIME + 5.1)


def test_only_a_stale_occupancy_can_be_cleared(tracker, frame):
    tracker.add_motion(frame, ALIGNMENT, START_TIME)
    occupancy = tracker.compute_occupancy(START_TIME)
    with pytest.raises(InputError, match="being tracked"):
        tracker.clear(START_TIME + 0.1)
    assert tracker.clear(START_TIME + 1) is occupancy.motion
    assert tracker.is_cleared
    assert tracker.compute_occupancy(START_TIME + 2) is None
