"""The body's topics, and the codecs of the calibration and occupied-space messages. See also body_frames.py."""

import math
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from omniegocap_ros.body import skeleton as sk
from omniegocap_ros.body.body_model import BodyModel
from omniegocap_ros.body.motion import Motion
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.mount.corrections import Correction
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.model.config import FORECAST_HORIZONS_S
from omniegocap_ros.planning.occupied_space import UNKNOWN_SPACE_RADIUS_M, OccupiedSpace
from omniegocap_ros.status import Status

DEFAULT_PREFIX = "wearer/"
BODY_TOPICS = {
    "body/state": ros.BODY_STATE,
    "body/robot_description": ros.STRING,
    "body/joint_states": ros.JOINT_STATE,
    "/tf": ros.TF_MESSAGE,
    "body/markers": ros.MARKER_ARRAY,
}
LATCHED_TOPICS = ("body/robot_description", "body/occupied_space", "/tf_static", "calibration", "body/calibration")

# The field values of a Calibration message whose `valid` is false.
_PLACEHOLDER_CALIBRATION = Calibration(
    device="",
    input_frame="",
    T_output_input=np.eye(4),
    R_device_head=np.eye(3),
    head_offset=np.zeros(3),
    floor=0.0,
    height=None,
    method="",
)


def decode_body_state(message: Any, body: BodyModel) -> Motion:
    """Decode a BodyState as a one-frame motion. `T_output_input` is not in the message, and is set to the identity."""
    quaternions = [(q.x, q.y, q.z, q.w) for q in [*message.orientations, message.head.orientation]]
    rotations = Rotation.from_quat(quaternions).as_matrix()
    return Motion(
        stamps=np.array([ros.get_stamp_seconds(message)]),
        segment=np.array([message.segment]),
        observed=np.array([message.observed]),
        head_position=ros.to_coordinates([message.head.position]),
        head_rotation=rotations[sk.JOINT_COUNT :],
        rotations=rotations[None, : sk.JOINT_COUNT],
        joints=ros.to_coordinates(message.joints)[None],
        radius95=np.array([message.radius95]),
        radius_margin=np.array([message.radius_margin]),
        contacts=np.array([message.contacts]),
        ground=np.array([message.floor]),
        open_betas=np.array([message.open_betas]),
        forecast=ros.to_coordinates(message.forecast_joints).reshape(1, -1, sk.JOINT_COUNT, 3),
        forecast_radius95=np.array(message.forecast_radius95).reshape(1, -1, sk.JOINT_COUNT),
        frame_id=message.header.frame_id,
        floor=message.floor,
        T_output_input=np.eye(4),
        body=body,
    )


def encode_calibration(calibration: Calibration | None, start_stamp: float, status: Status) -> Any:
    """Encode a calibration that applies from `start_stamp`, in seconds. For None, `valid` is false."""
    is_valid = calibration is not None
    if calibration is None:
        calibration = _PLACEHOLDER_CALIBRATION
    return ros.get_message_classes().Calibration(
        header=ros.make_header(start_stamp, calibration.frame_id),
        valid=is_valid,
        status=status.message,
        status_code=status.code.value,
        device=calibration.device,
        input_frame=calibration.input_frame,
        t_output_input=calibration.T_output_input.ravel(),
        r_device_head=calibration.R_device_head.ravel(),
        head_offset=calibration.head_offset,
        floor=calibration.floor,
        height=calibration.height or 0.0,
        method=calibration.method,
        standing_head_height=calibration.standing_head_height or 0.0,
        estimated_height=calibration.estimated_height or 0.0,
        preset_digest=calibration.preset_digest or "",
        correction_names=list(calibration.corrections),
        correction_values=np.array([item.value for item in calibration.corrections.values()], float).ravel(),
        correction_radii=np.array([item.radius95 for item in calibration.corrections.values()], float),
    )


def decode_calibration(message: Any) -> Calibration | None:
    """Decode a Calibration message, or return None if its `valid` is false."""
    if not message.valid:
        return None
    values = message.correction_values
    entries = zip(
        message.correction_names, values.reshape(-1, 3).tolist(), message.correction_radii.tolist(), strict=True
    )
    return Calibration(
        device=message.device,
        input_frame=message.input_frame,
        T_output_input=message.t_output_input.reshape(4, 4),
        R_device_head=message.r_device_head.reshape(3, 3),
        head_offset=message.head_offset,
        floor=message.floor,
        height=message.height or None,
        method=message.method,
        standing_head_height=message.standing_head_height or None,
        estimated_height=message.estimated_height or None,
        preset_digest=message.preset_digest or None,
        corrections={name: Correction(tuple(value), radius95) for name, value, radius95 in entries},
    )


def encode_floor_transform(stamp: float, frame_id: str, floor: float, prefix: str = DEFAULT_PREFIX) -> Any:
    """Encode the transform from `frame_id` to the floor frame, which is at z = `floor` metres."""
    return ros.make_transform(stamp, frame_id, prefix + "floor", (0.0, 0.0, floor, 0.0, 0.0, 0.0, 1.0))


def encode_occupied_space(header: Any, space: OccupiedSpace, publish_time: float) -> Any:
    """Encode one capsule per body part and horizon. `publish_time` is in seconds, on the ROS clock."""
    types = ros.get_message_classes()
    by_horizon = zip(space.horizons, space.capsules.ends.tolist(), space.capsules.radius.tolist(), strict=True)
    capsules = [
        types.Capsule(name=name, horizon=horizon, start=types.Point(*start), end=types.Point(*end), radius=radius)
        for horizon, endpoints, radii in by_horizon
        for name, (start, end), radius in zip(space.part_names, endpoints, radii, strict=True)
    ]
    state = types.OccupiedSpace.STALE if space.stale else types.OccupiedSpace.TRACKED
    return types.OccupiedSpace(
        header=header,
        stale=space.stale,
        age=space.age,
        capsules=capsules,
        state=state,
        publish_time=publish_time,
        min_z=space.min_z,
    )


def encode_unknown_space(frame_id: str, publish_time: float) -> Any:
    """Encode a space that covers the whole workspace, which also stops a consumer that reads only the capsules."""
    types = ros.get_message_classes()
    origin = types.Point(0.0, 0.0, 0.0)
    capsules = [
        types.Capsule(name="unknown", horizon=horizon, start=origin, end=origin, radius=UNKNOWN_SPACE_RADIUS_M)
        for horizon in (0.0, *FORECAST_HORIZONS_S)
    ]
    return types.OccupiedSpace(
        header=ros.make_header(publish_time, frame_id),
        stale=True,
        age=math.inf,
        capsules=capsules,
        state=types.OccupiedSpace.UNKNOWN,
        publish_time=publish_time,
        min_z=-math.inf,
    )


def encode_cleared_space(header: Any, publish_time: float) -> Any:
    """Encode the stale message without capsules that follows a request to clear."""
    space_class = ros.get_message_classes().OccupiedSpace
    return space_class(
        header=header,
        stale=True,
        age=0.0,
        capsules=[],
        state=space_class.CLEARED,
        publish_time=publish_time,
        min_z=-math.inf,
    )
