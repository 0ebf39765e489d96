import layout_writers as layouts
import pytest
from reader_support import read_input

from omniegocap_ros.errors import InputError
from omniegocap_ros.tracking.events import Role
from support import DEMO_PATH


def test_range_is_relative_to_the_first_head_sample_and_keeps_the_cloud():
    first_stamp = read_input(DEMO_PATH).get_samples(Role.HEAD)[0, 0]
    recording = read_input(DEMO_PATH, start=8, end=10)
    stamps = recording.get_samples(Role.HEAD)[:, 0] - first_stamp
    assert (len(stamps), stamps[0]) == (120, pytest.approx(8))
    hand_stamps = recording.get_samples(Role.RIGHT_WRIST)[:, 0] - first_stamp
    assert 7.9 < hand_stamps.min() < hand_stamps.max() < 10.1
    assert len(recording.get_clouds()) == 1


def test_range_applies_to_tf_sources(tmp_path):
    recording = read_input(layouts.write_wrists_on_tf(tmp_path / "a.mcap"), end=2)
    assert len(recording.get_samples(Role.HEAD)) == 60
    assert recording.get_samples(Role.TF)[:, 0].max() < layouts.UNIX_START_S + 2.01


@pytest.mark.parametrize(
    ("parameters", "expected_message"), [({"start": 20}, "from 0 to 13.98 s"), ({"start": 2, "end": 1}, "after start")]
)
def test_empty_range_is_rejected(parameters, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_input(DEMO_PATH, **parameters)
