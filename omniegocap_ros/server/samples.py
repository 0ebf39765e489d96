"""A headset's poses and buttons at one instant, converted from the page's frame message."""

import math
from functools import cache
from typing import NamedTuple

from scipy.spatial.transform import Rotation

from omniegocap_ros.geometry.rigid_transforms import Pose, compose_poses
from omniegocap_ros.server.config import HAND_PRESET
from omniegocap_ros.server.protocol import Frame, HandInput
from omniegocap_ros.tracking.devices import load_device_preset
from omniegocap_ros.tracking.events import Channel, Role
from omniegocap_ros.tracking.finger_joints import FINGER_JOINT_NAMES

CONTROLLER_PRESET = "openxr-controllers"
WORLD_FRAME = "local_floor"
HEAD_CHANNEL = Channel(role=Role.HEAD, frame_id=WORLD_FRAME, child_frame_id="headset")
WRIST_CHANNELS = (
    Channel(role=Role.LEFT_WRIST, frame_id=WORLD_FRAME),
    Channel(role=Role.RIGHT_WRIST, frame_id=WORLD_FRAME),
)
MAX_PINCH_DISTANCE_M = 0.02  # between the tips of the thumb and the index finger

_THUMB_TIP = FINGER_JOINT_NAMES.index("thumb-tip")
_INDEX_TIP = FINGER_JOINT_NAMES.index("index-finger-tip")
# Indices of the xr-standard gamepad mapping.
_TRIGGER_BUTTON = 0
_SQUEEZE_BUTTON = 1
_STICK_BUTTON = 3
_PRIMARY_BUTTON = 4
_SECONDARY_BUTTON = 5
_STICK_RIGHT_AXIS = 2
_STICK_BACKWARD_AXIS = 3
_MIN_PRESSED_VALUE = 0.5


class HandControls(NamedTuple):
    """One controller's inputs. The defaults are the released state."""

    trigger: float = 0.0  # 0 to 1; for a tracked hand, 1 while it pinches
    squeeze: float = 0.0  # 0 to 1
    stick_left: float = 0.0  # -1 to 1
    stick_forward: float = 0.0  # -1 to 1
    stick_pressed: bool = False
    primary: bool = False  # X on the left controller, A on the right
    secondary: bool = False  # Y on the left controller, B on the right


class Controls(NamedTuple):
    left: HandControls = HandControls()
    right: HandControls = HandControls()


class HandSample(NamedTuple):
    wrist: Pose  # OpenXR's wrist joint, also if it is derived from a controller
    joints: list[list[float]] | None  # 25 poses, or None for a controller


class HeadsetSample(NamedTuple):
    """Poses `x y z qx qy qz qw` in WebXR's local-floor space: metres, y up, the floor at 0."""

    stamp: float  # the capture time on the server's clock, in seconds
    head: Pose
    hands: tuple[HandSample | None, HandSample | None]  # left, right; None while not tracked
    controls: Controls


def convert_frame(frame: Frame, stamp: float) -> HeadsetSample:
    """Convert a validated frame message that was captured at `stamp`."""
    return HeadsetSample(
        stamp=stamp,
        head=frame.head,
        hands=(_convert_hand(frame.left, Role.LEFT_WRIST), _convert_hand(frame.right, Role.RIGHT_WRIST)),
        controls=Controls(left=_read_controls(frame.left), right=_read_controls(frame.right)),
    )


@cache
def compute_grip_to_wrist(role: Role) -> Pose:
    """Return `T_grip_wrist`, the pose of OpenXR's wrist joint in a controller's grip frame."""
    controller = load_device_preset(CONTROLLER_PRESET)
    R_grip_cue = controller.cue_axes[role]
    R_wrist_cue = load_device_preset(HAND_PRESET).cue_axes[role]
    translation = R_grip_cue @ controller.cue_offsets[role]
    return *translation.tolist(), *Rotation.from_matrix(R_grip_cue @ R_wrist_cue.T).as_quat().tolist()


def _convert_hand(hand: HandInput, role: Role) -> HandSample | None:
    if hand.joints:
        return HandSample(wrist=hand.joints[0], joints=hand.joints)
    if hand.grip:
        return HandSample(wrist=compose_poses(hand.grip, compute_grip_to_wrist(role)), joints=None)
    return None


def _read_controls(hand: HandInput) -> HandControls:
    if hand.joints and not hand.buttons:
        pinch_distance_m = math.dist(hand.joints[_THUMB_TIP][:3], hand.joints[_INDEX_TIP][:3])
        return HandControls(trigger=float(pinch_distance_m < MAX_PINCH_DISTANCE_M))
    buttons = hand.buttons + [0.0] * (_SECONDARY_BUTTON + 1)
    axes = hand.axes + [0.0] * (_STICK_BACKWARD_AXIS + 1)
    return HandControls(
        trigger=buttons[_TRIGGER_BUTTON],
        squeeze=buttons[_SQUEEZE_BUTTON],
        stick_left=-axes[_STICK_RIGHT_AXIS],
        stick_forward=-axes[_STICK_BACKWARD_AXIS],
        stick_pressed=buttons[_STICK_BUTTON] > _MIN_PRESSED_VALUE,
        primary=buttons[_PRIMARY_BUTTON] > _MIN_PRESSED_VALUE,
        secondary=buttons[_SECONDARY_BUTTON] > _MIN_PRESSED_VALUE,
    )
