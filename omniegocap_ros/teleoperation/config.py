"""Parameters of the output to humanoid controllers."""

from dataclasses import dataclass

from omniegocap_ros.options import Options, define_option

OUTPUT_PERIOD_S = 0.02  # TWIST2 and SONIC were trained at 50 Hz
DEFAULT_ZMQ_HOST = "127.0.0.1"
DEFAULT_ZMQ_PORT = 5556


@dataclass(frozen=True)
class TeleoperationConfig(Options):
    """Whether targets for a humanoid are published, and where."""

    teleoperation: bool = define_option(False, "publish 50 Hz targets for a humanoid's controller")
    zmq_host: str = define_option(
        DEFAULT_ZMQ_HOST, "IPv4 address of the unauthenticated ZeroMQ socket that publishes the humanoid's targets"
    )
    zmq_port: int = define_option(
        DEFAULT_ZMQ_PORT, "TCP port of the ZeroMQ socket; 0 selects a free port", valid_range=(0, 65535)
    )
