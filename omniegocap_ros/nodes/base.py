"""Base classes of the nodes: parameters, serialised messages, diagnostics and shutdown."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

import rclpy
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.clock import Clock, ClockType
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from std_srvs.srv import Trigger

from omniegocap_ros.errors import InputError
from omniegocap_ros.messages import ros_types as ros
from omniegocap_ros.messages.body_messages import LATCHED_TOPICS
from omniegocap_ros.nodes.config import AllParameters, NodeConfig
from omniegocap_ros.nodes.executor import WaitSetExecutor
from omniegocap_ros.nodes.replay_pacing import PROGRESS_TOPIC
from omniegocap_ros.status import StatusCode
from omniegocap_ros.tracking.sample_age import ClockReading, SimulatedClockMonitor

ConfigT = TypeVar("ConfigT", bound=NodeConfig)

OK = DiagnosticStatus.OK
WARN = DiagnosticStatus.WARN
ERROR = DiagnosticStatus.ERROR
DIAGNOSTICS_PERIOD_S = 0.5
DEFAULT_QUEUE_DEPTH = 100
_RCLPY_PARAMETERS = {"use_sim_time", "start_type_description_service"}


class NodeStatus(NamedTuple):
    """A node's entry on /diagnostics."""

    level: bytes  # OK, WARN or ERROR
    code: StatusCode
    message: str


def get_message_class(message_type: str) -> Any:
    """Import the rclpy class of a type such as `std_msgs/msg/String`. Raise `InputError` if it is not installed."""
    package, _, name = message_type.split("/")
    try:
        return getattr(import_module(f"{package}.msg"), name)
    except ImportError as error:
        if package == "omniegocap_ros":
            instructions = "build it with colcon, and source the workspace"
        elif package == "hri_msgs" and os.environ.get("ROS_DISTRO") == "kilted":
            instructions = "Kilted has no apt package, so build github.com/ros4hri/hri_msgs in your workspace"
        else:
            instructions = f"apt install ros-$ROS_DISTRO-{package.replace('_', '-')}"
        raise InputError(f"The ROS package {package} is not installed: {instructions}.") from error


def get_topic_qos(topic: str) -> QoSProfile:
    """Return the reliable QoS profile of `topic`, with transient-local durability if the topic is latched."""
    if topic not in LATCHED_TOPICS and not topic.endswith("/urdf"):
        return QoSProfile(depth=DEFAULT_QUEUE_DEPTH)
    depth = DEFAULT_QUEUE_DEPTH if topic == "/tf_static" else 1
    return QoSProfile(depth=depth, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def make_best_effort_qos(depth: int) -> QoSProfile:
    """Return a profile that matches both reliable and best-effort publishers. `depth` bounds the backlog."""
    return QoSProfile(depth=depth, reliability=ReliabilityPolicy.BEST_EFFORT)


class SerializedMessageNode(Node):
    """Publishes and receives serialised messages, so that bags and nodes share the codecs in `messages`."""

    def __init__(self, name: str, namespace: str = "") -> None:
        super().__init__(name, namespace=namespace)
        self.topic_publishers: dict[str, Any] = {}

    def create_publishers(self, message_types: dict[str, str]) -> None:
        """Create a publisher for each entry of `{topic: message type}`."""
        for topic, message_type in message_types.items():
            message_class = get_message_class(message_type)
            self.topic_publishers[topic] = self.create_publisher(message_class, topic, get_topic_qos(topic))

    def publish_message(self, topic: str, message: Any) -> None:
        """Serialise and publish a rosbags message."""
        self.topic_publishers[topic].publish(ros.serialize_message(message))

    def publish_transforms(self, transforms: list[Any], topic: str = "/tf") -> None:
        """Publish TransformStamped messages as one TFMessage."""
        self.publish_message(topic, ros.get_message_classes().TFMessage(transforms=transforms))

    def has_subscribers(self, topic: str) -> bool:
        return self.topic_publishers[topic].get_subscription_count() > 0

    def subscribe_topic(
        self, topic: str, message_type: str, callback: Callable[[Any], None], qos: QoSProfile | None = None
    ) -> None:
        """Pass each message to `callback` as a rosbags message."""

        def on_serialized(serialized: bytes) -> None:
            callback(ros.deserialize_message(serialized, message_type))

        self.subscribe_serialized(topic, message_type, on_serialized, qos or get_topic_qos(topic))

    def subscribe_serialized(
        self, topic: str, message_type: str, callback: Callable[[bytes], None], qos: QoSProfile
    ) -> None:
        """Pass each message to `callback` as CDR bytes."""
        self.create_subscription(get_message_class(message_type), topic, callback, qos, raw=True)

    def create_steady_timer(self, period_s: float, callback: Callable[[], None]) -> None:
        """Create a timer on the steady clock, which runs even while simulated time is paused."""
        self.create_timer(period_s, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def get_clock_seconds(self) -> float:
        """Return the time of the node's ROS clock, which may be simulated."""
        clock: Any = self.get_clock()  # a ROSClock, which rclpy annotates as its base class
        return clock.now().nanoseconds * 1e-9 if clock.ros_time_is_active else time.time()  # time.time is faster


class BaseNode(SerializedMessageNode, Generic[ConfigT]):
    """A node that reads its parameters into `config`, and publishes its status on /diagnostics."""

    def __init__(self, name: str, config_class: type[ConfigT]) -> None:
        super().__init__(name)
        self.stage_name = name  # unlike the node's name, it cannot be remapped
        self._validate_parameter_overrides()
        self.config = self._declare_config(config_class)
        self.frame_prefix = self.config.resolve_frame_prefix(self.get_namespace())
        self._diagnostics_publisher = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._last_log_key = ""
        self.uses_simulated_time = bool(self.get_parameter("use_sim_time").value)
        self._clock_monitor = SimulatedClockMonitor()
        self.create_publishers({PROGRESS_TOPIC: ros.HEADER})
        self.create_steady_timer(DIAGNOSTICS_PERIOD_S, self.publish_diagnostics)

    def read_clock(self) -> ClockReading:
        """Return the ROS time, and the monotonic time on which ages and timeouts are measured."""
        # Reading the ROS clock last makes an interruption between the two reads overestimate a delay.
        steady_time = time.monotonic()
        ros_time = self.get_clock_seconds()
        if self.uses_simulated_time:
            return self._clock_monitor.read_clock(ros_time, steady_time)
        return ClockReading(ros_time=ros_time, elapsed_time=steady_time)

    def report_progress(self, stage: str, stamp: float) -> None:
        """Publish on `PROGRESS_TOPIC` that `stage` has processed its input up to `stamp`."""
        if self.has_subscribers(PROGRESS_TOPIC):
            self.publish_message(PROGRESS_TOPIC, ros.make_header(stamp, stage))

    def get_status(self) -> NodeStatus:
        """Return the node's current diagnostic level, code and message."""
        raise NotImplementedError

    def get_diagnostic_values(self) -> dict[str, object]:
        """Return the key-value pairs to publish with the status."""
        return {}

    def publish_diagnostics(self) -> None:
        """Publish the status, and log its message if more than its numbers changed."""
        status = self.get_status()
        values = {**self.get_diagnostic_values(), "status_code": status.code.value}
        diagnostic = DiagnosticStatus(
            level=status.level,
            name=self.get_fully_qualified_name(),
            message=status.message,
            hardware_id=self.frame_prefix.rstrip("/_"),
            values=[KeyValue(key=key, value=str(value)) for key, value in values.items()],
        )
        diagnostics = DiagnosticArray(status=[diagnostic])
        diagnostics.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics_publisher.publish(diagnostics)

        log_key = "".join(filter(str.isalpha, status.message))
        if log_key != self._last_log_key:
            self._last_log_key = log_key
            self.get_logger().info(status.message)

    def create_trigger_service(self, name: str, action: Callable[[], str]) -> None:
        """Serve `~/name`. The response holds the text that `action` returns, or the error that it raises."""

        def handle_request(_request: Any, response: Any) -> Any:
            try:
                response.message = action()
                response.success = True
            except (InputError, OSError) as error:
                response.message = str(error)
            return response

        self.create_service(Trigger, f"~/{name}", handle_request)

    def _validate_parameter_overrides(self) -> None:
        """Reject unknown names. The other nodes' parameters are valid, since all the nodes share one parameter file."""
        # The only public way to list overrides, automatic declaration, raises on a valid one: the empty list.
        # Dotted names, such as qos_overrides.*, belong to ROS.
        override_names = {name for name in self._parameter_overrides if "." not in name}
        unknown_names = override_names - _RCLPY_PARAMETERS - set(AllParameters.get_value_types())
        if unknown_names:
            raise InputError(f"There is no parameter {', '.join(sorted(unknown_names))}.")

    def _declare_config(self, config_class: type[ConfigT]) -> ConfigT:
        values = {}
        for option in fields(config_class):
            descriptor = ParameterDescriptor(description=option.metadata["help"], read_only=True, dynamic_typing=True)
            value = self.declare_parameter(option.name, option.default, descriptor).value
            if value != "":  # an empty string selects the default
                values[option.name] = value
        return config_class.from_values(values)


class _Interrupt(KeyboardInterrupt):
    """Python 3.10 exits by SIGINT if exactly a `KeyboardInterrupt` has left an `exec`, even if it is then caught."""


def _raise_interrupt(*_: object) -> None:
    raise _Interrupt


@contextmanager
def run_until_interrupted() -> Iterator[None]:
    """Initialise rclpy, and treat SIGINT within the block as a normal exit."""
    try:
        if not rclpy.ok():
            signal.signal(signal.SIGINT, _raise_interrupt)  # the handler of rclpy.init calls it
            rclpy.init()
        yield
    except (KeyboardInterrupt, ExternalShutdownException):
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # launch forwards the SIGINT that the terminal already sent
    except Exception:
        if rclpy.ok():  # otherwise SIGINT shut the context down during a callback
            raise


def spin_node(create_node: Callable[[], Node]) -> None:
    """Run a node until SIGINT. On `InputError`, exit with status 1 and no traceback."""
    try:
        with run_until_interrupted():
            WaitSetExecutor(create_node()).spin()
    except InputError as error:
        sys.exit(f"omniegocap: {error}")
