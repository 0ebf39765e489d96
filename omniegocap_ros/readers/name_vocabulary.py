"""The words and units that have a meaning in the name of a column, topic, TF frame or file."""

import math

from omniegocap_ros.tracking.config import METRES_PER_UNIT

SECONDS_PER_UNIT = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9, "ticks": 1e-7, "days": 86400, "h": 3600, "min": 60}
METRES_PER_TABLE_UNIT = METRES_PER_UNIT | {"in": 0.0254, "ft": 0.3048}
RADIANS_PER_UNIT = {"rad": 1.0, "deg": math.pi / 180}
UNITS = SECONDS_PER_UNIT.keys() | METRES_PER_TABLE_UNIT.keys() | RADIANS_PER_UNIT.keys()
UNIT_ALIASES = {
    alias: unit
    for unit, aliases in {
        "s": "sec secs second seconds",
        "ms": "msec millis milliseconds",
        "us": "usec micros microseconds",
        "ns": "nsec nsecs nanos nanosec nanoseconds",
        "ticks": "tick",
        "days": "day",
        "h": "hour hours",
        "min": "mins minute minutes",
        "m": "meter meters metre metres",
        "cm": "centimeters centimetres",
        "mm": "millimeters millimetres",
        "in": "inch inches",
        "rad": "radian radians",
        "deg": "degree degrees",
    }.items()
    for alias in aliases.split()
}

LEFT_WORDS = {"left", "l"}
RIGHT_WORDS = {"right", "r"}
HEAD_WORDS = {"head", "hmd", "headset"}
HAND_WORDS = {"hand", "hands", "wrist", "wrists", "controller", "controllers"}
FOOT_WORDS = {"foot", "feet", "ankle", "ankles"}
BODY_PART_WORDS = HEAD_WORDS | HAND_WORDS | FOOT_WORDS
CUE_WORDS = LEFT_WORDS | RIGHT_WORDS | HAND_WORDS | FOOT_WORDS | {"touch", "grip"}
# In a name without a side, these denote the head's tracker. `left_camera` and `left_device_wrist` are not cues.
HEAD_TRACKER_WORDS = {"device", "camera", "cam", "main", "viewer"}

TIME_WORDS = {"time", "times", "timestamp", "timestamps", "stamp", "clock", "date", "elapsed"}
QUATERNION_WORDS = {"q", "quat", "quaternion"}
ROTATION_WORDS = {"rot", "rotation", "orientation", "orient", "ori"}
EULER_WORDS = {"euler", "angle", "angles"}
MATRIX_WORDS = {"mat", "matrix"}
FIELD_BY_WORD = {
    **{word: word for word in ("roll", "pitch", "yaw")},
    **dict.fromkeys(("valid", "tracked", "visible"), "valid"),
    **dict.fromkeys(("confidence", "conf"), "confidence"),
}
_NEUTRAL_WORDS = {
    "pos", "position", "p", "t", "translation", "trans", "loc", "location", "pose", "transform", "world", "global",
    "field", "anchor", "tracker", "tracking", "is",
}  # fmt: skip
QUALIFIER_WORDS = QUATERNION_WORDS | ROTATION_WORDS | EULER_WORDS | MATRIX_WORDS | _NEUTRAL_WORDS
VOCABULARY = {
    *TIME_WORDS, *QUALIFIER_WORDS, *FIELD_BY_WORD, *HEAD_WORDS, *CUE_WORDS, *HEAD_TRACKER_WORDS, *UNITS,
    *UNIT_ALIASES, "total", "delta", "unix", "system",
}  # fmt: skip
