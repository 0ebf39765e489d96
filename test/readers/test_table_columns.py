import pytest

from omniegocap_ros.readers.table_columns import parse_column_name
from omniegocap_ros.tracking.events import Role

COLUMN_BY_NAME = {
    "Time (milliseconds)": (None, "time", "ms"),
    "time (\N{MICRO SIGN}s)": (None, "time", "us"),
    "TIME (\N{GREEK CAPITAL LETTER MU}S)": (None, "time", "us"),
    "timeStampNs": (None, "time", "ns"),
    "TOTALTIME": (None, "time", None),
    "delta_time_ms": (None, "time", "ms"),
    "HeadPosX": (Role.HEAD, "x", None),
    "HEADPOSX": (Role.HEAD, "x", None),
    "headrotw": (Role.HEAD, "qw", None),
    "HMDPosX": (Role.HEAD, "x", None),
    "CenterEyeAnchor.position.y": (Role.HEAD, "y", None),
    "head_x (in)": (Role.HEAD, "x", "in"),
    "head x in cm": (Role.HEAD, "x", "cm"),
    "tz": (None, "z", None),
    "p_RS_R_x [m]": (None, "x", "m"),
    "q_RS_w []": (None, "qw", None),
    "field.pose.position.x": (None, "x", None),
    "left_y (cm)": (Role.LEFT_WRIST, "y", "cm"),
    "LHANDQZ": (Role.LEFT_WRIST, "qz", None),
    "LeftTouchPosX": (Role.LEFT_WRIST, "x", None),
    "left_rx": (Role.LEFT_WRIST, "rx", None),
    "left_r11": (Role.LEFT_WRIST, "m11", None),
    "RightHand.rotation.w": (Role.RIGHT_WRIST, "qw", None),
    "left_foot_qx": (Role.LEFT_ANKLE, "qx", None),
    "right_is_tracked": (Role.RIGHT_WRIST, "valid", None),
    "head_rot_y (\N{DEGREE SIGN})": (Role.HEAD, "ey", "deg"),
    "head_pose[0][3]": (Role.HEAD, "m3", None),
    "T_23": (None, "m23", None),
    **dict.fromkeys(
        ["head_velocity_x", "head_x (m/s)", "v_RS_R_x", "left_elbow_x", "left_camera_x", "left_time", "head_w", "dt"]
    ),
    "": None,
}


@pytest.mark.parametrize(("name", "expected"), COLUMN_BY_NAME.items(), ids=list(COLUMN_BY_NAME))
def test_column_name_is_parsed(name, expected):
    assert parse_column_name(name) == expected
