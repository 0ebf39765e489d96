"""The check that the input is a head, on constructed frames."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from head_paths import make_calibration, make_path
from omniegocap_ros.calibration.plausibility import PlausibilityMonitor, validate_head
from omniegocap_ros.status import StatusCode


@pytest.mark.parametrize(
    ("head_z", "code"),
    [(0.3, StatusCode.HEAD_UNCONFIRMED), (2.5, StatusCode.HEAD_UNCONFIRMED), (3, StatusCode.HEAD_HEIGHT_OUT_OF_RANGE)],
)
def test_head_that_is_never_at_a_wearers_height_is_refused(head_z, code):
    assert validate_head(make_path((2, 1, head_z)), make_calibration(), "m").code is code


def test_any_height_is_accepted_after_the_head_is_confirmed():
    frames = make_path((1, 0, 0.3), (1, 0, 1.5), (9, 0.6, 5))
    monitor = PlausibilityMonitor(make_calibration())
    has_fault = np.array([monitor.check_frame(frames, index, "m") is not None for index in range(len(frames.stamps))])
    assert has_fault[:40].all()
    assert not has_fault[41:].any()
    assert validate_head(frames, make_calibration(), "m") is None


def test_child_without_height_is_accepted():
    assert validate_head(make_path((5, 0.8, 0.9)), make_calibration(None), "m") is None


@pytest.mark.parametrize("method", ["feet", "standing"])
def test_planar_travel_is_refused_without_a_measured_floor(method):
    status = validate_head(make_path((3, 0.5, 1.5), has_gait=False), make_calibration(method=method), "m")
    assert status.code is StatusCode.HEAD_UNCONFIRMED
    assert "robot's odometry" in status.message


@pytest.mark.parametrize("evidence", ["gait", "tilt", "hand"])
def test_travelling_wearer_is_accepted_without_a_measured_floor(evidence):
    frames = make_path((3, 0.5, 1.5), has_gait=evidence == "gait")
    if evidence == "tilt":
        frames.head_rotation[60:] = Rotation.from_euler("y", 5, degrees=True).as_matrix()
    frames.seen[60:, 0] = evidence == "hand"
    assert validate_head(frames, make_calibration(None, "feet"), "m") is None
