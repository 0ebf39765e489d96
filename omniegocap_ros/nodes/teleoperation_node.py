"""Publishes 50 Hz targets for a humanoid's controller, on a topic and on ZeroMQ. This is not an emergency stop."""

import signal
from contextlib import ExitStack
from typing import Any

import numpy as np
import rclpy
from rclpy.signals import SignalHandlerOptions

from omniegocap_ros.body.body_model import load_open_body
from omniegocap_ros.files import unwind_on_termination
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_messages import decode_body_state
from omniegocap_ros.nodes.base import OK, WARN, BaseNode, NodeStatus, make_best_effort_qos, spin_node
from omniegocap_ros.nodes.config import TeleoperationParameters
from omniegocap_ros.status import StatusCode
from omniegocap_ros.teleoperation.config import OUTPUT_PERIOD_S
from omniegocap_ros.teleoperation.controls import OperatorInput
from omniegocap_ros.teleoperation.output import EXIT_SIGNALS, TeleoperationOutput
from omniegocap_ros.tracking.sample_age import AgeEstimator

FULL_BODY_TOPIC = "xr_teleop/full_body"
BYTE_MULTI_ARRAY = "std_msgs/msg/ByteMultiArray"
JOY = "sensor_msgs/msg/Joy"
BODY_QUEUE_DEPTH = 3  # an overloaded node drops the oldest bodies
JOY_QUEUE_DEPTH = 30
# Indices in webxr_node's Joy, each for the left hand and then the right.
_ENGAGE_BUTTONS = (0, 3)
_STOP_BUTTONS = (1, 4)
_TRIGGER_AXES = (2, 6)
_BUTTON_COUNT = 6
_AXIS_COUNT = 8


class TeleoperationNode(BaseNode[TeleoperationParameters]):
    """Connects a `TeleoperationOutput` to topics and services. `exit_stack` closes the output."""

    def __init__(self, exit_stack: ExitStack) -> None:
        super().__init__("teleoperation_node", TeleoperationParameters)
        self._output = TeleoperationOutput(self.config, self.config.body_timeout, on_payload=self._publish_payload)
        exit_stack.callback(self._output.close)
        self._teleoperator = self._output.teleoperator
        self._transit_estimator = AgeEstimator()  # reconstruction_node may run on another clock
        self.create_publishers({FULL_BODY_TOPIC: BYTE_MULTI_ARRAY})
        self.subscribe_topic("body/state", ros.BODY_STATE, self._on_body_state, make_best_effort_qos(BODY_QUEUE_DEPTH))
        self.subscribe_topic("body/loss", ros.TRACKING_LOSS, self._on_loss)
        self.subscribe_topic("joy", JOY, self._on_joy, make_best_effort_qos(JOY_QUEUE_DEPTH))
        self.create_trigger_service("engage", self._engage_teleoperation)
        self.create_trigger_service("stop", self._stop_teleoperation)
        self.create_steady_timer(OUTPUT_PERIOD_S, self._publish_target)

    def get_status(self) -> NodeStatus:
        message = self._teleoperator.message
        if self._teleoperator.has_current_body(self.read_clock().elapsed_time):
            return NodeStatus(level=OK, code=StatusCode.OK, message=message)
        message += " There is no current body on body/state."
        return NodeStatus(level=WARN, code=StatusCode.BODY_NOT_RECEIVED, message=message)

    def get_diagnostic_values(self) -> dict[str, object]:
        return {"engagement": self._teleoperator.engagement.value, "zmq_address": self._output.publisher.address}

    def _on_body_state(self, message: Any) -> None:
        now = self.read_clock()
        publish_time = message.publish_time or ros.get_stamp_seconds(message)
        self._transit_estimator.add_stamp(publish_time, now)
        age = message.age + self._transit_estimator.compute_age(publish_time, now)
        self._teleoperator.add_body(decode_body_state(message, load_open_body()), now.elapsed_time, age)

    def _on_loss(self, _message: Any) -> None:
        self._teleoperator.report_loss("Tracking was lost.")

    def _on_joy(self, message: Any) -> None:
        # Another joystick may have fewer controls; the missing ones are released.
        buttons = np.pad(message.buttons, (0, _BUTTON_COUNT))
        axes = np.pad(message.axes, (0, _AXIS_COUNT))
        left_trigger, right_trigger = axes.take(_TRIGGER_AXES).tolist()
        operator_input = OperatorInput(
            engage_pressed=bool(buttons.take(_ENGAGE_BUTTONS).any()),
            stop_pressed=bool(buttons.take(_STOP_BUTTONS).any()),
            triggers=(left_trigger, right_trigger),
        )
        self._output.controls.process_input(operator_input, self.read_clock().elapsed_time)

    def _engage_teleoperation(self) -> str:
        self._teleoperator.engage(self.read_clock().elapsed_time)
        return self._teleoperator.message

    def _stop_teleoperation(self) -> str:
        self._teleoperator.stop()
        return self._teleoperator.message

    def _publish_target(self) -> None:
        now = self.read_clock()
        self._output.publish_target(now.elapsed_time, stamp=now.ros_time)

    def _publish_payload(self, payload: bytes) -> None:
        types = ros.get_message_classes()
        layout = types.MultiArrayLayout(dim=[], data_offset=0)
        self.publish_message(
            FULL_BODY_TOPIC, types.ByteMultiArray(layout=layout, data=np.frombuffer(payload, np.uint8))
        )


def main() -> None:
    # rclpy's signal handlers would shut the context down, and so end the topic before the blend to the stance.
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    for number in EXIT_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    with unwind_on_termination(), ExitStack() as exit_stack:
        spin_node(lambda: TeleoperationNode(exit_stack))


if __name__ == "__main__":
    main()
