"""The nodes' parameters, which are also the launch files' arguments."""

from dataclasses import dataclass

from omniegocap_ros.calibration.config import CalibrationConfig
from omniegocap_ros.fusion.config import FusionConfig
from omniegocap_ros.options import Options, define_option
from omniegocap_ros.planning.config import DEFAULT_BODY_TIMEOUT_S, PlannerConfig
from omniegocap_ros.reconstruction.config import ModelConfig, OutputConfig
from omniegocap_ros.server.config import ServerConfig
from omniegocap_ros.teleoperation.config import TeleoperationConfig
from omniegocap_ros.tracking.config import DEFAULT_POSE_TOPICS, InputConfig

HEAD_TYPE_NAMES = ("Odometry", "PoseStamped", "PoseWithCovarianceStamped")
# Options of `omniegocap replay` too: they select the messages to read, and the body of its output.
REPLAY_PARAMETERS = (
    *DEFAULT_POSE_TOPICS,
    "points_topic",
    "hand_clock_offset",
    "foot_clock_offset",
    "device",
    "units",
    "trust_setup",
    "world_frame",
    "hand_frame",
    "foot_frame",
    "floor",
    "rig",
    "body_model",
)


@dataclass(frozen=True)
class NodeConfig(Options):
    """Parameters that every node has."""

    frame_prefix: str | None = define_option(
        None, "prefix of the published TF frames; if unset, NAMESPACE/, or wearer/ without a namespace"
    )
    head_type: str | None = define_option(
        None, "message type of the head topic; if unset, the publisher's type", choices=HEAD_TYPE_NAMES
    )
    head_clock: str = define_option(
        "auto",
        "whether the head's stamps are on the node's clock (shared) or have an unknown offset (separate); "
        "auto treats stamps up to 30 s in the past as delayed samples on a shared clock",
        choices=("auto", "shared", "separate"),
    )
    body_timeout: float = define_option(
        DEFAULT_BODY_TIMEOUT_S,
        "age of the last head sample, in seconds, above which the body and the occupied space are stale",
        valid_range=(0.05, 5),
    )

    def resolve_frame_prefix(self, namespace: str) -> str:
        """Return `frame_prefix`, or its default for a node in `namespace`."""
        return self.frame_prefix or f"{namespace.strip('/') or 'wearer'}/"


@dataclass(frozen=True)
class CalibrationParameters(NodeConfig, CalibrationConfig):
    """Parameters of calibration_node."""


@dataclass(frozen=True)
class ReconstructionParameters(NodeConfig, OutputConfig, ModelConfig, InputConfig):
    """Parameters of reconstruction_node."""


@dataclass(frozen=True)
class PlannerParameters(NodeConfig, PlannerConfig):
    """Parameters of planner_node."""


@dataclass(frozen=True)
class FusionParameters(NodeConfig, FusionConfig):
    """Parameters of fusion_node."""


@dataclass(frozen=True)
class WebXrParameters(NodeConfig, ServerConfig):
    """Parameters of webxr_node."""

    webxr: bool = define_option(False, "start webxr_node, the driver for a headset's browser, from the launch file")


@dataclass(frozen=True)
class TeleoperationParameters(NodeConfig, TeleoperationConfig):
    """Parameters of teleoperation_node."""


@dataclass(frozen=True)
class AllParameters(
    TeleoperationParameters,
    WebXrParameters,
    PlannerParameters,
    FusionParameters,
    ReconstructionParameters,
    CalibrationParameters,
):
    """Parameters of all the nodes."""


@dataclass(frozen=True)
class LaunchParameters(AllParameters):
    """Node parameters that are launch arguments: ours, and one that rclpy declares."""

    use_sim_time: bool | None = define_option(None, "read the time from /clock; always true in replay.launch.py")
