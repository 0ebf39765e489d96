import pytest
from reader_support import format_head_csv, read_input

from omniegocap_ros.errors import InputError
from omniegocap_ros.tracking.events import Role


@pytest.mark.parametrize(
    ("name", "expected_message"), [("missing.csv", "No such file"), ("a.npz", "expected a recording"), (".", "no bag")]
)
def test_unsupported_input_is_rejected(tmp_path, name, expected_message):
    (tmp_path / "a.npz").touch()
    with pytest.raises(InputError, match=expected_message):
        read_input(tmp_path / name)


def test_only_the_topic_value_none_applies_to_a_table(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(
        format_head_csv().replace("\n", ",1,2,3\n").replace("head_qw,1,2,3", "head_qw,left_x,left_y,left_z")
    )
    assert len(read_input(path).get_samples(Role.LEFT_WRIST)) == 60
    recording = read_input(path, left_topic="none", head_topic="/odom")
    assert len(recording.get_samples(Role.LEFT_WRIST)) == 0
    assert "head_topic (/odom)" in recording.notes[0]
