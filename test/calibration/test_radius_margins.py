"""Unusual wearers and open setups get a body, with an occupied space that holds each explanation."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.calibration.radius_margins import compute_clock_margins
from omniegocap_ros.calibration.stance_detection import compute_standing_head_height
from omniegocap_ros.planning.capsules import Capsules, compute_occupied_capsules
from omniegocap_ros.tracking.devices import load_device_preset
from support import make_head_samples

HEIGHT_M = 1.75
STANDING_Z = compute_standing_head_height(HEIGHT_M)
SEATED_Z = 1.17

parametrize_modes = pytest.mark.parametrize("live", [False, True], ids=["offline", "live"])


def reconstruct_keyframes(*keyframes, **settings):
    return api.reconstruct(api.from_arrays(make_head_samples(*keyframes)), **settings)


def is_occupied(motion, frame, points):
    ends, radius = compute_occupied_capsules(motion, frame)
    return (Capsules(ends[0], radius[0]).distance(np.array(points)) < 0).all()


@parametrize_modes
@pytest.mark.parametrize("settings", [{"floor": 0}, {"height": HEIGHT_M}, {"floor": 0, "height": HEIGHT_M}])
def test_wheelchair_user_is_inside_the_occupied_space(live, settings):
    motion = reconstruct_keyframes((0, 0, SEATED_Z, "sway"), (5, 5, SEATED_Z, "sway"), live=live, **settings)
    assert len(motion.stamps) >= 120
    x = motion.head_position[-1, 0]
    assert is_occupied(motion, -1, [[x + 0.42, y, z] for y in (-0.1, 0.1) for z in (0.08, 0.5)])


@parametrize_modes
def test_wearer_who_rolls_a_chair_and_then_stands_keeps_every_frame(live):
    keyframes = [(0, 0, SEATED_Z, "sway"), (3, 3, SEATED_Z, "sway"), (4, 3, STANDING_Z, "sway")]
    assert len(reconstruct_keyframes(*keyframes, (6, 3, STANDING_Z, "sway"), floor=0, live=live).stamps) == 180


@parametrize_modes
def test_floor_is_corrected_and_reported_when_a_seated_wearer_stands_up(live):
    seated_s = 3 if live else 20
    keyframes = [(0, 0, SEATED_Z, "sway"), (seated_s, 0, SEATED_Z, "sway"), (seated_s + 1, 0, STANDING_Z, "sway")]
    motion = reconstruct_keyframes(*keyframes, (seated_s + 3, 0, STANDING_Z, "sway"), height=HEIGHT_M, live=live)
    assert motion.floor == pytest.approx(0, abs=0.02)
    assert (np.diff(motion.stamps) < 0.04).all()
    assert ("floor was corrected" if live else "as if seated") in " ".join(motion.notes)


def test_seated_margin_ends_when_the_wearer_walks_and_the_ground_follows_onto_a_platform():
    keyframes = [(0, 0, STANDING_Z, "sway"), (2, 0, STANDING_Z, "walk"), (5, 3, STANDING_Z, "sway")]
    keyframes += [(6, 3.5, STANDING_Z + 0.6, "sway"), (9, 3.5, STANDING_Z + 0.6, "sway")]
    motion = reconstruct_keyframes(*keyframes, height=HEIGHT_M, live=True)
    assert motion.radius95[0, sk.KNEES].min() > 0.44
    assert motion.radius95[110, sk.KNEES].max() < 0.3
    assert motion.floor == pytest.approx(0, abs=0.02)
    assert motion.stamps[-1] > 8.9
    assert motion.ground[-1] == pytest.approx(0.6, abs=0.15)


@parametrize_modes
def test_knee_radii_contain_a_wearer_on_a_high_stool(live):
    motion = reconstruct_keyframes((0, 0, 1.42, "sway"), (3, 0, 1.42, "sway"), floor=0, live=live, trust_setup=True)
    seated_knees = np.array([[0.5, 0.15, 0.72], [0.5, -0.15, 0.72]])
    distances = np.linalg.norm(motion.joints[:, sk.KNEES] - seated_knees, axis=-1)
    assert (distances < motion.radius95[:, sk.KNEES]).all()
    assert "floor_unconfirmed" in " ".join(motion.notes)


@parametrize_modes
def test_occupied_space_holds_a_wearer_whose_up_axis_is_open(live):
    samples = make_head_samples((0, 0, 0, "sway"), (2, 0, 0, "sway"))
    R_openxr_ros = Rotation.from_matrix(load_device_preset("openxr").world_axes)
    samples[:, 1:4] = R_openxr_ros.apply(samples[:, 1:4])
    samples[:, 4:] = (R_openxr_ros * Rotation.from_quat(samples[:, 4:]) * R_openxr_ros.inv()).as_quat()
    motion = api.reconstruct(api.from_arrays(samples), height=HEIGHT_M, live=live)
    assert "setup_unconfirmed" in " ".join(motion.notes)
    assert all(is_occupied(motion, frame, [[0, -1.45, 0], [0.2, -0.7, 0]]) for frame in (0, -1))


def test_radii_of_an_ordinary_standing_start_stay_small():
    motion = reconstruct_keyframes((0, 0, STANDING_Z, "sway"), (3, 0, STANDING_Z, "sway"), floor=0, live=True)
    assert motion.radius95[-1].max() < 0.7
    assert not is_occupied(motion, -1, [[0, 1.0, 1.0]])


def test_hand_clock_margin_also_covers_the_unseen_leg():
    margins = compute_clock_margins([0.2, 0.1, 0.0, 0.0], np.array([[True, False, True, False]]))[0]
    assert margins[sk.WRISTS].tolist() == [0.2, 0.0]
    assert margins[sk.KNEES].tolist() == margins[sk.ANKLES].tolist() == [0.0, 0.05]
