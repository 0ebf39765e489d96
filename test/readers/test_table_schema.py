import pytest
from reader_support import HEAD_COLUMNS

from omniegocap_ros.errors import InputError
from omniegocap_ros.readers.table_schema import build_schema
from omniegocap_ros.tracking.events import Role


@pytest.mark.parametrize(
    ("header", "expected_message"),
    [
        (HEAD_COLUMNS.replace("head_qw", "other"), "no column head_qw"),
        (HEAD_COLUMNS.replace("time", "other"), "no time column"),
        (HEAD_COLUMNS + ",left_x,left_y", "no column left_z"),
        (HEAD_COLUMNS + ",HeadPosX", "'head_x' and 'HeadPosX'"),
    ],
)
def test_missing_or_duplicate_column_is_named(header, expected_message):
    with pytest.raises(InputError, match=expected_message):
        build_schema(header.split(","))


@pytest.mark.parametrize("other_columns", ["head_rot_x,head_rot_y,head_rot_z", "roll,pitch,yaw", "x,y,z,qx,qy,qz,qw"])
def test_named_head_quaternion_is_preferred(other_columns):
    schema = build_schema(f"{other_columns},{HEAD_COLUMNS}".split(","))
    assert [column.name for column in schema.poses[Role.HEAD].list_columns()] == HEAD_COLUMNS.split(",")[1:]
