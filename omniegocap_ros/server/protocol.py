"""The JSON messages that the page sends on the socket. static/types.d.ts declares those of both directions."""

import math
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from omniegocap_ros.tracking.finger_joints import FINGER_JOINT_COUNT

MAX_MESSAGE_LENGTH = 16_384  # characters; a frame with two tracked hands has about 4,000
_QUATERNION_NORM_TOLERANCE = 0.01

_Coordinate = Annotated[float, Meta(ge=-1e4, le=1e4)]
_Seconds = Annotated[float, Meta(ge=0, le=1e11)]
_Pose = Annotated[list[_Coordinate], Meta(min_length=7, max_length=7)]  # x y z qx qy qz qw in local-floor space
LossReason = Literal["hidden", "blurred", "emulated", "recentered"]


def _validate_poses(poses: list[list[float]]) -> None:
    if any(abs(math.hypot(*pose[3:]) - 1) > _QUATERNION_NORM_TOLERANCE for pose in poses):
        raise ValueError("a quaternion's norm is not 1")


class HandInput(Struct):
    """A tracked hand's joints, or a controller's grip pose and `xr-standard` gamepad."""

    joints: Annotated[list[_Pose], Meta(min_length=FINGER_JOINT_COUNT, max_length=FINGER_JOINT_COUNT)] | None = None
    grip: _Pose | None = None
    buttons: list[Annotated[float, Meta(ge=0, le=1)]] = []
    axes: list[Annotated[float, Meta(ge=-1, le=1)]] = []

    def __post_init__(self) -> None:
        _validate_poses(self.joints or [])
        _validate_poses([self.grip] if self.grip else [])


class Frame(Struct, tag="frame"):
    """The poses of one display frame."""

    time: _Seconds  # of the capture, on the page's clock
    head: _Pose
    left: HandInput = msgspec.field(default_factory=HandInput)
    right: HandInput = msgspec.field(default_factory=HandInput)

    def __post_init__(self) -> None:
        _validate_poses([self.head])


class Start(Struct, tag="start"):
    """Requests the wearer's role. `page_id` identifies the page across reconnections."""

    page_id: Annotated[str, Meta(min_length=1, max_length=64)]


class Stop(Struct, tag="stop"):
    """Releases the wearer's role, at the end of the XR session."""


class Loss(Struct, tag="loss"):
    """Reports that the poses have become unavailable, or discontinuous."""

    reason: LossReason


class Pong(Struct, tag="pong"):
    """Answers a ping with the page's time."""

    server_time: _Seconds
    page_time: _Seconds


PageMessage = Frame | Start | Stop | Loss | Pong
_DECODER = msgspec.json.Decoder(PageMessage)


def decode_page_message(text: str) -> PageMessage | None:
    """Return the message in `text`, or None if it is malformed or has a value out of range."""
    try:
        return _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None
