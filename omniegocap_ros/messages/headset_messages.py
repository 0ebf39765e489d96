"""The messages that a WebXR headset has besides poses: finger joints, and a recording's metadata."""

import json
from collections.abc import Sequence
from typing import Any

from omniegocap_ros.geometry.rigid_transforms import Pose
from omniegocap_ros.messages import ros_types as ros

POSE_ARRAY = "geometry_msgs/msg/PoseArray"
FINGER_TOPICS = ("fingers/left", "fingers/right")
METADATA_TOPIC = "omniegocap/metadata"


def encode_finger_poses(stamp: float, frame_id: str, poses: Sequence[Pose]) -> Any:
    """Encode the 25 poses `x y z qx qy qz qw` of one hand as a PoseArray."""
    header = ros.make_header(stamp, frame_id)
    return ros.get_message_classes().PoseArray(header=header, poses=[ros.make_pose(pose) for pose in poses])


def encode_metadata(device: str, floor: float) -> Any:
    """Encode a recording's device preset and floor height as JSON in a String."""
    return ros.get_message_classes().String(data=json.dumps({"device": device, "floor": floor}))
