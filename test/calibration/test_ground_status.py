"""The messages about the floor."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from head_paths import make_calibration
from omniegocap_ros import api
from omniegocap_ros.calibration.ground_status import describe_ground, suggest_zero_floor
from support import make_head_samples


@pytest.mark.parametrize(
    ("method", "expected"),
    [("given", "below floor (-1.49)"), ("cloud", "below the floor estimated from the point cloud (z = -1.49 m)")],
)
def test_warning_names_the_source_of_the_floor(method, expected):
    calibration = replace(make_calibration(), method=method, floor=-1.49)
    assert expected in describe_ground(SimpleNamespace(z=-0.4), calibration).message


@pytest.mark.parametrize(
    ("method", "floor_z", "note_count"), [("feet", 0.31, 1), ("feet", -0.31, 1), ("feet", -0.4, 0), ("cloud", 0.1, 0)]
)
def test_zero_floor_is_suggested_only_for_a_nearby_floor_from_the_feet(method, floor_z, note_count):
    assert len(suggest_zero_floor(floor_z, replace(make_calibration(), method=method))) == note_count


@pytest.mark.parametrize("live", [False, True])
def test_reconstruction_without_a_floor_suggests_zero(live):
    head = make_head_samples((0, 0, 1.5, "walk"), (4, 4, 1.5, "walk"))
    assert any("set floor 0" in note for note in api.reconstruct(api.from_arrays(head), live=live).notes)
