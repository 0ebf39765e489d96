"""Reconstructs the body from head poses and wrist and ankle cues, and publishes it at `output_rate`."""

import statistics
import time
from collections import deque
from typing import Any, NamedTuple

from omniegocap_ros.body.motion import Motion
from omniegocap_ros.body.skeleton import FPS
from omniegocap_ros.calibration.calibration import Calibration
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_frames import BodyMessageBuilder
from omniegocap_ros.messages.body_messages import (
    BODY_TOPICS,
    decode_calibration,
    encode_calibration,
)
from omniegocap_ros.messages.markers import encode_delete_markers
from omniegocap_ros.messages.sensor_messages import decode_cues
from omniegocap_ros.nodes.base import ERROR, OK, WARN, BaseNode, NodeStatus, make_best_effort_qos, spin_node
from omniegocap_ros.nodes.calibration_handover import describe_floor_change, is_same_calibration
from omniegocap_ros.nodes.config import ReconstructionParameters
from omniegocap_ros.nodes.replay_pacing import BODY_STAGE
from omniegocap_ros.nodes.subscriptions import TrackerSubscriber
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.pipeline.live import LivePipeline, LiveResult
from omniegocap_ros.pipeline.output_rate import make_live_upsampler
from omniegocap_ros.reconstruction.live.reconstructor import LiveReconstructor
from omniegocap_ros.status import OK_STATUS, Status, StatusCode
from omniegocap_ros.tracking.events import POSE_ROLES
from omniegocap_ros.tracking.sample_router import SampleRouter

WATCHDOG_PERIOD_S = 0.02
RATE_WINDOW_S = 1  # for the output rate and latency in diagnostics
FLOOR_CHANGE_WARNING_S = 30.0
CALIBRATION_PUBLISH_PERIOD_S = 0.25  # DDS can take seconds to deliver a latched message to a new subscriber


class _LatencySample(NamedTuple):
    publish_time: float  # on the steady clock
    latency_ms: float  # from taking the head sample
    is_latest: bool  # of the bodies published together; the others were buffered for calibration or wear detection


class ReconstructionNode(BaseNode[ReconstructionParameters]):
    """Runs the resampling and reconstruction stages of the live pipeline."""

    def __init__(self) -> None:
        super().__init__("reconstruction_node", ReconstructionParameters)
        router = SampleRouter(self.config)
        self._pipeline = LivePipeline(
            router,
            reconstructor=LiveReconstructor(self.config, router),
            upsampler=make_live_upsampler(self.config, self.config.output_rate, router),
        )
        self._message_builder = BodyMessageBuilder(self.frame_prefix)
        self._calibration_status: Status | None = None  # from the latest Calibration message
        self._is_publishing = False
        self._latency_samples: deque[_LatencySample] = deque(maxlen=2 * RATE_WINDOW_S * self.config.output_rate)
        self._last_body_stamp: float | None = None
        self._reported_loss_stamp: float | None = None
        self._last_valid_calibration: Calibration | None = None
        self._calibration_stamp = 0.0
        self._floor_change_text = ""
        self._floor_change_time = 0.0  # on the steady clock

        self.create_publishers(BODY_TOPICS | {"body/calibration": ros.CALIBRATION, "body/loss": ros.TRACKING_LOSS})
        self.subscribe_topic("calibration", ros.CALIBRATION, self._on_calibration)
        self.subscribe_topic("cues", ros.CUES, self._on_cues, make_best_effort_qos(FPS))
        self._trackers = TrackerSubscriber(self, self._pipeline, POSE_ROLES, self._on_result)
        self.create_trigger_service("reset_clock", self._reset_clock)
        self.create_steady_timer(WATCHDOG_PERIOD_S, self._delete_stale_markers)
        self.create_steady_timer(CALIBRATION_PUBLISH_PERIOD_S, self._publish_calibration_in_use)

    def get_status(self) -> NodeStatus:
        head_status = self._trackers.get_head_status()
        if not head_status.is_ok:
            return _make_no_body_status(ERROR, head_status)
        pipeline_status = self._pipeline.get_status()
        if self._pipeline.calibration is None:
            is_not_received = pipeline_status.code is StatusCode.CALIBRATION_NOT_RECEIVED
            cause = self._calibration_status if is_not_received else None
            return _make_no_body_status(WARN, cause or pipeline_status)
        if not pipeline_status.is_ok:
            is_transient = pipeline_status.code is StatusCode.WEAR_UNCONFIRMED
            return _make_no_body_status(WARN if is_transient else ERROR, pipeline_status)
        statuses = [
            self._get_delay_status(),
            self._get_floor_status(),
            self._pipeline.get_warning(),
            self._trackers.get_cue_status(),
        ]
        problems = [status for status in statuses if not status.is_ok]
        return NodeStatus(
            level=WARN if problems else OK,
            code=problems[0].code if problems else StatusCode.OK,
            message=" ".join(["Publishing the body.", *(problem.message for problem in problems)]),
        )

    def get_diagnostic_values(self) -> dict[str, object]:
        latencies_ms = [sample.latency_ms for sample in self._get_recent_latency_samples()]
        values: dict[str, object] = {"output rate (Hz)": len(latencies_ms) // RATE_WINDOW_S}
        if latencies_ms:
            values["latency (ms)"] = round(statistics.median(latencies_ms), 1)
            values["worst latency (ms)"] = round(max(latencies_ms), 1)
        return values | self._trackers.get_diagnostic_values()

    def _get_recent_latency_samples(self) -> list[_LatencySample]:
        window_start = time.monotonic() - RATE_WINDOW_S
        return [sample for sample in self._latency_samples if sample.publish_time > window_start]

    def _get_delay_status(self) -> Status:
        latencies_ms = [sample.latency_ms for sample in self._get_recent_latency_samples() if sample.is_latest]
        age = statistics.median(latencies_ms or [0]) / 1000
        if age <= self.config.body_timeout or self._last_body_stamp is None:
            return OK_STATUS
        now = self.read_clock()
        head_clock = format_parameter_value("head_clock", self.config.head_clock)
        if self._trackers.age_estimator.is_clock_shared(self._last_body_stamp, now):
            remedy = f"If the head's clock is offset instead, synchronise it, or set {head_clock} to separate."
        else:
            remedy = (
                f"If the head's clock was paused instead, call {self.get_fully_qualified_name()}/reset_clock. "
                "For a recording, set use_sim_time."
            )
        timeout = format_parameter_value("body_timeout", self.config.body_timeout)
        return Status(
            StatusCode.SAMPLES_DELAYED,
            f"It is stale: its age, {age:.2f} s, exceeds {timeout}. "
            f"The head's stamp is {self._last_body_stamp:.2f} s, and the node's clock reads {now.ros_time:.2f} s. "
            f"Check the driver's latency, the network and the CPU load. {remedy}",
        )

    def _get_floor_status(self) -> Status:
        if self._floor_change_text and time.monotonic() - self._floor_change_time < FLOOR_CHANGE_WARNING_S:
            return Status(StatusCode.FLOOR_CHANGED, self._floor_change_text)
        return OK_STATUS

    def _reset_clock(self) -> str:
        self._trackers.age_estimator.reset()
        return "The offset of the head's clock will be estimated again from the next samples."

    def _on_calibration(self, message: Any) -> None:
        try:
            code = StatusCode(message.status_code)
        except ValueError:  # another publisher may leave the field empty
            code = StatusCode.CALIBRATION_NOT_RECEIVED
        calibration = decode_calibration(message)
        self._calibration_status = None if calibration else Status(code, message.status)
        if is_same_calibration(calibration, self._pipeline.calibration):  # it was refined, or adopted after a restart
            self._pipeline.calibration = calibration
            return
        if calibration:
            if text := describe_floor_change(self._last_valid_calibration, calibration):
                self._floor_change_text = text
                self._floor_change_time = time.monotonic()
                self.get_logger().warning(text)
            self._last_valid_calibration = calibration
        self._calibration_stamp = ros.get_stamp_seconds(message)
        self._publish_motions(self._pipeline.set_calibration(calibration, self._calibration_stamp))

    def _publish_calibration_in_use(self) -> None:
        """Publish the calibration for a calibration_node that restarts, whose own latched message is lost."""
        calibration = self._pipeline.get_refined_calibration()
        status = OK_STATUS if calibration else self._calibration_status or self._pipeline.get_status()
        self.publish_message("body/calibration", encode_calibration(calibration, self._calibration_stamp, status))

    def _on_result(self, result: LiveResult) -> None:
        self._publish_motions(result.motions)
        undetected_s = self._pipeline.undetected_loss_s
        if undetected_s and self._last_body_stamp not in (None, self._reported_loss_stamp):
            self._reported_loss_stamp = self._last_body_stamp
            header = ros.make_header(self._last_body_stamp or 0.0, "")
            loss = ros.get_message_classes().TrackingLoss(header=header, undetected_duration=float(undetected_s))
            self.publish_message("body/loss", loss)

    def _on_cues(self, message: Any) -> None:
        cues = decode_cues(message)
        self._trackers.process_event((None, cues.stamp, cues))

    def _publish_motions(self, motions: list[Motion]) -> None:
        for motion in motions:
            stamp = float(motion.stamps[0])
            now = self.read_clock()
            age = self._trackers.age_estimator.compute_age(stamp, now)
            publish_time = now.ros_time + max(0.0, -age)  # simulated time is at least the stamp
            age = max(0.0, age)
            self._record_latency(age, is_latest=motion is motions[-1])
            messages = self._message_builder.build_messages(motion, self.has_subscribers, age, publish_time)
            for topic, [payload] in messages:
                self.publish_message(topic, payload)
            self._last_body_stamp = stamp
            self._is_publishing = True
            self.report_progress(BODY_STAGE, stamp)

    def _record_latency(self, age: float, is_latest: bool) -> None:
        sample = _LatencySample(publish_time=time.monotonic(), latency_ms=1000 * age, is_latest=is_latest)
        self._latency_samples.append(sample)

    def _delete_stale_markers(self) -> None:
        """When the output stops, delete the markers and publish the cause immediately."""
        if self._is_publishing and (self._trackers.is_head_timed_out or not self._pipeline.get_status().is_ok):
            self._is_publishing = False
            self.publish_message("body/markers", encode_delete_markers())
            self.publish_diagnostics()


def _make_no_body_status(level: bytes, cause: Status) -> NodeStatus:
    return NodeStatus(level=level, code=cause.code, message=f"No body. {cause.message}")


if __name__ == "__main__":
    spin_node(ReconstructionNode)
