"""The ZeroMQ stream of targets. Each is sent twice: as SONIC's message, and as the PICO-shaped body."""

from collections.abc import Iterator

import zmq

from omniegocap_ros.errors import InputError
from omniegocap_ros.parameter_names import format_parameter_value
from omniegocap_ros.teleoperation.config import DEFAULT_ZMQ_HOST, DEFAULT_ZMQ_PORT, TeleoperationConfig
from omniegocap_ros.teleoperation.pico import decode_pico_body, encode_pico_body
from omniegocap_ros.teleoperation.sonic import SonicEncoder
from omniegocap_ros.teleoperation.target import BodyTarget

BODY_TOPIC = b"full_body"
FIRST_TARGET_TIMEOUT_S = 10.0
TARGET_TIMEOUT_S = 0.25
_MAX_QUEUED_MESSAGE_COUNT = 10  # for each subscriber


class TargetPublisher:
    """A bound PUB socket. Sending never blocks."""

    def __init__(self, config: TeleoperationConfig) -> None:
        self._sonic_encoder = SonicEncoder()
        self._socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.PUB)
        self._socket.setsockopt(zmq.SNDHWM, _MAX_QUEUED_MESSAGE_COUNT)
        try:
            self._socket.bind(f"tcp://{config.zmq_host}:{config.zmq_port}")
        except zmq.ZMQError as error:
            self.close()
            raise InputError(
                f"Cannot listen with {format_parameter_value('zmq_host', config.zmq_host)} and "
                f"{format_parameter_value('zmq_port', config.zmq_port)}: {error}."
            ) from error
        self.address: str = self._socket.getsockopt_string(zmq.LAST_ENDPOINT)

    def publish_target(self, target: BodyTarget) -> bytes:
        """Send `target`, and return the payload of its PICO-shaped body."""
        payload = encode_pico_body(target)
        self._socket.send(self._sonic_encoder.encode_target(target))
        self._socket.send(BODY_TOPIC + payload)
        return payload

    def close(self) -> None:
        self._socket.close(linger=0)


def receive_targets(address: str = f"tcp://{DEFAULT_ZMQ_HOST}:{DEFAULT_ZMQ_PORT}") -> Iterator[BodyTarget]:
    """Yield the newest target from `serve` or teleoperation_node, until none arrives for 0.25 s.

    Raise `InputError` if the first does not arrive within 10 s. Use the stamps for velocities: a slow reader skips.
    """
    socket: zmq.Socket[bytes]
    with zmq.Context.instance().socket(zmq.SUB) as socket:
        socket.setsockopt(zmq.LINGER, 0)
        socket.setsockopt(zmq.CONFLATE, 1)
        socket.subscribe(BODY_TOPIC)
        try:
            socket.connect(address)
        except zmq.ZMQError as error:
            raise InputError(f"address ({address!r}) must have the form tcp://HOST:PORT: {error}.") from error
        if not socket.poll(round(1000 * FIRST_TARGET_TIMEOUT_S)):
            raise InputError(
                f"No target came from {address} in {FIRST_TARGET_TIMEOUT_S:g} s. "
                "Start `omniegocap serve --teleoperation`, or teleoperation_node."
            )
        while socket.poll(round(1000 * TARGET_TIMEOUT_S)):
            yield decode_pico_body(socket.recv().removeprefix(BODY_TOPIC))
