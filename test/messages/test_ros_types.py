import pytest

from omniegocap_ros.messages import ros_types as ros


@pytest.mark.parametrize(
    ("stamp", "expected"), [(12.25, (12, 250_000_000)), (-0.25, (-1, 750_000_000)), (1 - 1e-12, (0, 999_999_999))]
)
def test_header_nanosec_is_in_range(stamp, expected):
    header = ros.make_header(stamp, "odom")
    assert (header.stamp.sec, header.stamp.nanosec) == expected
