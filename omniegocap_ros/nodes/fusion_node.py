"""Fuses several cameras' keypoints or heatmaps into wrist and ankle cues."""

import time
from functools import partial
from typing import Any

from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.errors import InputError
from omniegocap_ros.fusion.fuser import KeypointFuser
from omniegocap_ros.fusion.rig import Camera, load_rig
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_messages import decode_body_state
from omniegocap_ros.messages.sensor_messages import decode_detections, encode_cues
from omniegocap_ros.nodes.base import OK, WARN, BaseNode, NodeStatus, make_best_effort_qos, spin_node
from omniegocap_ros.nodes.config import FusionParameters
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.status import StatusCode

CAMERA_TIMEOUT_S = 0.5
CAMERA_QUEUE_DEPTH = 5


class FusionNode(BaseNode[FusionParameters]):
    """Runs the fusion stage, with the latest published body as its prior."""

    def __init__(self) -> None:
        super().__init__("fusion_node", FusionParameters)
        if not self.config.rig:
            raise InputError(f"{format_parameter_value('rig', None)} must be an example rig's name or a file's path.")
        cameras = load_rig(self.config.rig)
        self._fuser = KeypointFuser(cameras)
        self._last_detection_times = {camera.name: 0.0 for camera in cameras}  # on the steady clock
        self._last_error = ""

        self.create_publishers({"cues": ros.CUES})
        self.subscribe_topic("body/state", ros.BODY_STATE, self._on_body_state, make_best_effort_qos(1))
        qos = make_best_effort_qos(CAMERA_QUEUE_DEPTH)
        for camera in cameras:
            callback = partial(self._on_detections, camera)
            self.subscribe_topic(f"cameras/{camera.name}/keypoints", ros.KEYPOINTS, callback, qos)
            self.subscribe_topic(f"cameras/{camera.name}/heatmaps", ros.IMAGE, callback, qos)

    def get_status(self) -> NodeStatus:
        oldest_valid_time = time.monotonic() - CAMERA_TIMEOUT_S
        timed_out = [name for name, last_time in self._last_detection_times.items() if last_time < oldest_valid_time]
        if timed_out:
            message = f"No valid detections from {', '.join(timed_out)} for over {CAMERA_TIMEOUT_S} s."
            return NodeStatus(
                level=WARN, code=StatusCode.CAMERA_TIMEOUT, message=f"{message} {self._last_error}".strip()
            )
        return NodeStatus(level=OK, code=StatusCode.OK, message="Receiving detections from every camera.")

    def get_diagnostic_values(self) -> dict[str, object]:
        return {"keypoints rejected": self._fuser.rejected_count, "sides swapped back": self._fuser.swapped_count}

    def _on_body_state(self, message: Any) -> None:
        self._fuser.set_body_prior(decode_body_state(message, load_open_body()))

    def _on_detections(self, camera: Camera, message: Any) -> None:
        try:
            cues = self._fuser.add_detections(decode_detections(camera, message))
        except InputError as error:
            self._last_error = str(error)
            return
        self._last_detection_times[camera.name] = time.monotonic()
        if cues:
            self.publish_message("cues", encode_cues(cues, self.frame_prefix + "tracked_head"))


if __name__ == "__main__":
    spin_node(FusionNode)
