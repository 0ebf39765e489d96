import pytest

from omniegocap_ros.readers.role_inference import infer_role
from omniegocap_ros.tracking.events import Role


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("/xr/LeftHand/pose", Role.LEFT_WRIST),
        ("r_x", Role.RIGHT_WRIST),
        ("/camera/right_hand", Role.RIGHT_WRIST),
        ("feet/left", Role.LEFT_ANKLE),
        ("RightAnkle", Role.RIGHT_ANKLE),
        ("hmd", Role.HEAD),
        ("/head/left_camera", Role.HEAD),
        ("/left_camera/pose", None),
        ("left_to_right", None),
    ],
)
def test_role_is_inferred_from_the_name(name, expected):
    assert infer_role(name) is expected
