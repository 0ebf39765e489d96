"""Status codes, reported beside the message in diagnostics, errors and the API."""

from enum import Enum
from typing import NamedTuple


class StatusCode(str, Enum):
    """Why output is missing or degraded. The values are stable; docs/troubleshooting.md describes each."""

    OK = "ok"
    INVALID_INPUT = "invalid_input"

    HEAD_NOT_RECEIVED = "head_not_received"
    HEAD_TIMEOUT = "head_timeout"
    HEAD_SAMPLES_DROPPED = "head_samples_dropped"
    WEAR_UNCONFIRMED = "wear_unconfirmed"
    WEAR_UNCERTAIN = "wear_uncertain"
    HEADSET_NOT_WORN = "headset_not_worn"
    HEAD_POSITION_FROZEN = "head_position_frozen"
    CUE_SAMPLES_DROPPED = "cue_samples_dropped"
    CUE_CLOCK_OFFSET = "cue_clock_offset"
    CUE_LATE = "cue_late"
    WRONG_MESSAGE_TYPE = "wrong_message_type"
    CAMERA_TIMEOUT = "camera_timeout"

    CALIBRATION_NOT_RECEIVED = "calibration_not_received"
    CALIBRATION_MISMATCH = "calibration_mismatch"
    CALIBRATION_UNCONFIRMED = "calibration_unconfirmed"
    STANCE_REQUIRED = "stance_required"
    FLOOR_UNKNOWN = "floor_unknown"
    FLOOR_UNCONFIRMED = "floor_unconfirmed"
    WRONG_UP_AXIS = "wrong_up_axis"

    HEAD_HEIGHT_OUT_OF_RANGE = "head_height_out_of_range"
    HEAD_UNCONFIRMED = "head_unconfirmed"
    HEAD_TOO_HIGH = "head_too_high"
    HEAD_TOO_LOW = "head_too_low"
    WRONG_SETUP = "wrong_setup"
    SETUP_UNCONFIRMED = "setup_unconfirmed"
    WRONG_FORWARD_AXIS = "wrong_forward_axis"
    HANDS_SWAPPED = "hands_swapped"
    WRONG_HAND_FRAME = "wrong_hand_frame"

    BODY_NOT_RECEIVED = "body_not_received"
    ALIGNMENT_NOT_CONFIGURED = "alignment_not_configured"
    TOUCH_REQUIRED = "touch_required"
    TRANSFORM_UNAVAILABLE = "transform_unavailable"
    SPACE_STALE = "space_stale"
    SAMPLES_DELAYED = "samples_delayed"
    TRANSFORM_CLOCK_MISMATCH = "transform_clock_mismatch"
    FLOOR_CHANGED = "floor_changed"


class Status(NamedTuple):
    """A machine-readable code with a human-readable message."""

    code: StatusCode
    message: str = ""

    @property
    def is_ok(self) -> bool:
        return self.code is StatusCode.OK


OK_STATUS = Status(StatusCode.OK)
