"""Estimates the floor, the head tracker's mount and the scale, and publishes the calibration."""

import os
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.calibration.calibrator import Calibrator
from omniegocap_ros.calibration.mount.corrections import describe_corrections
from omniegocap_ros.errors import InputError
from omniegocap_ros.geometry.quaternions import to_quaternions_xyzw
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_messages import decode_calibration, encode_calibration, encode_floor_transform
from omniegocap_ros.messages.sensor_messages import decode_point_cloud
from omniegocap_ros.nodes.base import ERROR, OK, WARN, BaseNode, NodeStatus, spin_node
from omniegocap_ros.nodes.calibration_handover import (
    CalibrationHandover,
    is_consistent_with_config,
    is_same_calibration,
)
from omniegocap_ros.nodes.config import CalibrationParameters
from omniegocap_ros.nodes.subscriptions import TrackerSubscriber, match_publisher_qos
from omniegocap_ros.pipeline.live import LivePipeline, LiveResult
from omniegocap_ros.status import OK_STATUS, Status
from omniegocap_ros.tracking.events import Role
from omniegocap_ros.tracking.sample_router import SampleRouter

CALIBRATED_CLOUD_PERIOD_S = 1.0  # once calibrated, clouds are only buffered for the next recalibration
PUBLISH_CHECK_PERIOD_S = 0.25


class CalibrationNode(BaseNode[CalibrationParameters]):
    """Runs the resampling and calibration stages of the live pipeline."""

    def __init__(self) -> None:
        super().__init__("calibration_node", CalibrationParameters)
        self._calibration_path = self._resolve_calibration_path()
        should_load = self.config.calibration != "none" and self._calibration_path.exists()
        config = replace(self.config, calibration=str(self._calibration_path) if should_load else None)
        router = SampleRouter(config)
        # A file at the default path may predate a change of the tracker's origin, so it needs confirmation.
        self._calibrator = Calibrator(config, router, confirm_saved=not self.config.calibration)
        self._pipeline = LivePipeline(router, calibrator=self._calibrator)
        self._handover = CalibrationHandover(start_time=time.monotonic())
        self._has_calibration_publisher = False
        self._is_adopted = False
        self._calibration_in_use: Calibration | None = None  # with reconstruction_node's latest estimates
        self._is_file_selected = should_load and bool(self.config.calibration)
        self._calibration_stamp = 0.0  # from which the pipeline's calibration applies
        self._published_calibration: Calibration | None = None
        self._published_status: Status | None = None
        self._points_topic = config.points_topic or "points"
        self._cloud_error = ""
        self._last_cloud_time = 0.0

        self.create_publishers({"calibration": ros.CALIBRATION, "/tf": ros.TF_MESSAGE, "/tf_static": ros.TF_MESSAGE})
        self._trackers = TrackerSubscriber(self, self._pipeline, [Role.HEAD], self._on_result)
        if self._points_topic != "none" and config.floor is None:
            self._trackers.add_discovery_callback(self._points_topic, self._subscribe_to_clouds)
        self.create_trigger_service("recalibrate", self._restart_calibration)
        self.create_trigger_service("save", self._save_calibration)
        self.subscribe_topic("body/calibration", ros.CALIBRATION, self._on_calibration_in_use)
        self._trackers.add_discovery_callback("body/calibration", self._on_calibration_publisher)
        self.create_steady_timer(PUBLISH_CHECK_PERIOD_S, self._publish_if_changed)

    def get_status(self) -> NodeStatus:
        status = self._pipeline.get_status()
        if calibration := self._pipeline.calibration:
            source = self._describe_source(calibration)
            message = f"The floor is at z = {calibration.floor:.3f} in {calibration.frame_id} ({source})."
            if calibration.method == "feet":
                message = f"No floor is given, so the ground is {calibration.describe_floor()}."
            problem = self._pipeline.get_warning() if status.is_ok else status
            level = OK if problem.is_ok else WARN
            return NodeStatus(level=level, code=problem.code, message=f"{message} {problem.message}".strip())
        head_status = self._trackers.get_head_status()
        if not head_status.is_ok:
            return NodeStatus(level=ERROR, code=head_status.code, message=head_status.message)
        messages = [status.message, self._cloud_error, self._trackers.get_cue_status().message]
        return NodeStatus(level=WARN, code=status.code, message=" ".join(filter(None, messages)))

    def get_diagnostic_values(self) -> dict[str, object]:
        return self._trackers.get_diagnostic_values()

    def _describe_source(self, calibration: Calibration) -> str:
        if self._is_adopted:
            return f"{calibration.method}; adopted from reconstruction_node"
        return f"from {self._calibration_path}" if self._calibrator.saved_calibration else calibration.method

    def _resolve_calibration_path(self) -> Path:
        if self.config.calibration and self.config.calibration != "none":
            return Path(self.config.calibration).expanduser()
        ros_home = Path(os.environ.get("ROS_HOME", "~/.ros")).expanduser()
        return ros_home / "omniegocap" / self.get_namespace().strip("/") / "calibration.yaml"

    def _subscribe_to_clouds(self, publishers: list[Any]) -> bool:
        self.subscribe_serialized(self._points_topic, ros.POINT_CLOUD, self._on_cloud, match_publisher_qos(publishers))
        return True

    def _on_cloud(self, serialized: bytes) -> None:
        now = time.monotonic()
        if self._pipeline.calibration and now - self._last_cloud_time < CALIBRATED_CLOUD_PERIOD_S:
            return
        self._last_cloud_time = now
        self._cloud_error = ""
        try:
            cloud = decode_point_cloud(ros.deserialize_message(serialized, ros.POINT_CLOUD))
            self._trackers.process_event((None, cloud.stamp, cloud))
        except InputError as error:
            self._cloud_error = str(error)

    def _on_calibration_publisher(self, _publishers: list[Any]) -> bool:
        self._has_calibration_publisher = True
        return True

    def _on_calibration_in_use(self, message: Any) -> None:
        calibration = decode_calibration(message)
        self._calibration_in_use = calibration
        device = self._pipeline.router.device
        if self._is_file_selected or (calibration and not is_consistent_with_config(calibration, self.config, device)):
            calibration = None
        self._handover.offer_calibration(calibration)
        self._publish_if_changed()

    def _on_result(self, result: LiveResult) -> None:
        if result.calibration_stamp is not None:
            self._calibration_stamp = result.calibration_stamp
        router = self._pipeline.router
        if adopted := self._handover.take_calibration(router.device.name, router.world_frame):
            self._is_adopted = True
            self._calibrator.adopt_calibration(adopted)
            self._calibration_stamp = result.rows[-1].stamp
            self._pipeline.set_calibration(adopted, self._calibration_stamp)
        self._publish_if_changed()
        if self._published_calibration is None or self._pipeline.calibration is None or not self.has_subscribers("/tf"):
            return
        frame = self._pipeline.convert_rows(result.rows[-1:])
        head_pose = frame.head_position[0].tolist() + to_quaternions_xyzw(frame.head_rotation[0]).tolist()
        prefix = self.frame_prefix
        self.publish_transforms(
            [ros.make_transform(frame.stamps[0], prefix + "floor", prefix + "tracked_head", head_pose)]
        )

    def _publish_if_changed(self) -> None:
        """Publish the pipeline's calibration or, if it has none, an invalid message whose status gives the cause."""
        if self._handover.is_pending(time.monotonic(), self._has_calibration_publisher):
            return
        calibration = self._pipeline.calibration
        status = OK_STATUS if calibration else self._pipeline.get_status()
        if calibration is self._published_calibration and status == self._published_status:
            return
        self._published_calibration = calibration
        self._published_status = status
        if calibration:
            self._publish_calibration(calibration, self._calibration_stamp)
        else:
            self.publish_message("calibration", encode_calibration(None, 0, status))

    def _publish_calibration(self, calibration: Calibration, stamp: float) -> None:
        self.publish_message("calibration", encode_calibration(calibration, stamp, OK_STATUS))
        # Only add children to the driver's frames. TF cannot scale or mirror, so such an output frame has no parent.
        transforms = [encode_floor_transform(stamp, calibration.frame_id, calibration.floor, self.frame_prefix)]
        is_rotation = np.isclose(np.linalg.det(calibration.T_output_input), 1)
        if calibration.frame_id != calibration.input_frame and is_rotation:
            pose = [0.0, 0.0, 0.0, *to_quaternions_xyzw(calibration.R_output_input.T).tolist()]
            transforms.append(ros.make_transform(stamp, calibration.input_frame, calibration.frame_id, pose))
        self.publish_transforms(transforms, "/tf_static")

    def _restart_calibration(self) -> str:
        self._handover.cancel_handover()
        self._is_adopted = False
        self._pipeline.restart_calibration()
        self._publish_if_changed()
        return "Calibrating. Stand straight and look ahead."

    def _save_calibration(self) -> str:
        calibration = self._pipeline.calibration
        if calibration is None:
            raise InputError(f"There is no calibration yet. {self._pipeline.get_status().message}")
        in_use = self._calibration_in_use
        if in_use and is_same_calibration(calibration, in_use):
            calibration = replace(calibration, corrections=in_use.corrections, estimated_height=in_use.estimated_height)
        calibration.save(self._calibration_path)
        return "\n".join([f"Saved {self._calibration_path}", *describe_corrections(calibration.corrections)])


if __name__ == "__main__":
    spin_node(CalibrationNode)
