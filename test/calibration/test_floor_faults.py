"""With a wrong floor, mount or stature, the published space contains the body that the correct settings give."""

import numpy as np
import pytest

from head_paths import make_calibration
from omniegocap_ros import api
from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.calibration.stance_detection import compute_standing_head_height
from omniegocap_ros.planning.capsules import Capsules, compute_occupied_capsules
from omniegocap_ros.planning.occupied_space import compute_min_ground
from omniegocap_ros.simulation.synthetic_recording import FLOOR_Z_M
from support import make_head_samples, make_sample_arrays, reconstruct_arrays

LEG_JOINTS = sk.KNEES + sk.ANKLES
MIN_CONTAINED_FRACTION = 0.95

parametrize_modes = pytest.mark.parametrize("live", [False, True], ids=["offline", "live"])


@pytest.fixture(scope="module")
def samples():
    return make_sample_arrays(6)


@pytest.fixture(scope="module")
def expected(samples):
    return reconstruct_arrays(samples)


def compute_contained_fraction(motion, expected):
    """Return the fraction of the frames whose clipped space contains every leg joint of `expected`."""
    is_contained = []
    for frame in range(0, len(motion.stamps), 3):
        joints = expected.joints[np.abs(expected.stamps - motion.stamps[frame]).argmin(), LEG_JOINTS]
        ends, radius = compute_occupied_capsules(motion, frame)
        is_inside = Capsules(ends[0], radius[0]).distance(joints) <= 0
        is_contained.append((is_inside & (joints[:, 2] >= compute_min_ground(motion, frame))).all())
    return np.mean(is_contained)


@parametrize_modes
@pytest.mark.parametrize("error_m", [0.15, 0.4])
def test_floor_that_is_too_high(samples, expected, error_m, live):
    motion = reconstruct_arrays(samples, floor=FLOOR_Z_M + error_m, live=live)
    assert compute_contained_fraction(motion, expected) >= MIN_CONTAINED_FRACTION


@parametrize_modes
def test_helmet_tracker_without_a_head_offset_or_a_floor(samples, expected, live):
    head = samples["head"] + [0, 0, 0, 0.2, 0, 0, 0, 0]
    motion = reconstruct_arrays(samples | {"head": head}, floor=None, height=1.75, live=live)
    assert compute_contained_fraction(motion, expected) >= MIN_CONTAINED_FRACTION


@parametrize_modes
def test_wearer_who_is_shorter_than_the_height_parameter(samples, expected, live):
    motion = reconstruct_arrays(samples, height=2.05, live=live)
    assert compute_contained_fraction(motion, expected) >= MIN_CONTAINED_FRACTION


@parametrize_modes
def test_saved_calibration_after_the_origin_has_moved(tmp_path, live):
    path = tmp_path / "calibration.yaml"
    make_calibration(height=1.75).save(path)
    standing_z = compute_standing_head_height(1.75) - 0.5
    heights = (standing_z, standing_z, standing_z - 0.35, standing_z - 0.35, standing_z)
    recording = api.from_arrays(make_head_samples(*((time, 0, z, "sway") for time, z in enumerate(heights))))
    settings = {"world_frame": "odom", "live": live}
    motion = api.reconstruct(recording, calibration=path, **settings)
    expected = api.reconstruct(recording, floor=-0.5, height=1.75, **settings)
    assert compute_contained_fraction(motion, expected) >= MIN_CONTAINED_FRACTION
