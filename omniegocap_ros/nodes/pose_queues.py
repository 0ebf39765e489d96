"""Subscriptions whose queues are drained together, so that a node can measure its backlog before processing it."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from rclpy.subscription import Subscription

from omniegocap_ros.geometry.rigid_transforms import Pose
from omniegocap_ros.nodes.base import SerializedMessageNode, get_message_class, make_best_effort_qos
from omniegocap_ros.tracking.events import Channel

POSE_QUEUE_DEPTH = 250
_HAS_MESSAGE_INFO = hasattr(Subscription, "CallbackType")  # Humble passes only the message to a callback

PoseSample = tuple[Channel, float, Pose]
SampleDecoder = Callable[[bytes], Iterable[PoseSample]]


class QueuedSample(NamedTuple):
    """A decoded sample. Its times are seconds of system time, or 0 if the middleware does not report them."""

    channel: Channel
    stamp: float
    pose: Pose
    send_time: float
    receive_time: float


class PoseQueues:
    """Buffers the samples of its topics until one `is_due`, and passes them to `on_samples` in arrival order."""

    def __init__(
        self,
        node: SerializedMessageNode,
        is_due: Callable[[QueuedSample], bool],
        on_samples: Callable[[list[QueuedSample]], None],
    ) -> None:
        self._node = node
        self._is_due = is_due
        self._on_samples = on_samples
        self._decoders: dict[Any, SampleDecoder] = {}  # by subscription
        self._buffered_samples: list[QueuedSample] = []

    def subscribe_topic(self, topic: str, message_type: str, decode: SampleDecoder) -> Any:
        """Subscribe best effort, and return the subscription."""

        def on_message(serialized: bytes, info: dict[str, Any]) -> None:
            samples = _decode_message(decode, serialized, info)
            self._buffered_samples += samples
            if any(map(self._is_due, samples)):
                self.flush()

        callback: Callable[..., None] = (
            on_message if _HAS_MESSAGE_INFO else lambda serialized: on_message(serialized, {})
        )
        subscription = self._node.create_subscription(
            get_message_class(message_type), topic, callback, make_best_effort_qos(POSE_QUEUE_DEPTH), raw=True
        )
        self._decoders[subscription] = decode
        return subscription

    def remove_subscription(self, subscription: Any) -> None:
        """Destroy a subscription that `subscribe_topic` returned."""
        del self._decoders[subscription]
        self._node.destroy_subscription(subscription)

    def flush(self) -> None:
        """Pass on the buffered samples, and those that are still in the middleware's queues."""
        samples = self._buffered_samples + self._take_queued_samples()
        self._buffered_samples = []
        self._on_samples(sorted(samples, key=attrgetter("receive_time")))

    def _take_queued_samples(self) -> list[QueuedSample]:
        # The executor delivers one message per subscription and wait, and does not expose the queue length.
        samples = []
        for subscription, decode in self._decoders.items():
            with subscription.handle:
                for _ in range(2 * POSE_QUEUE_DEPTH):  # bounds the loop if messages arrive faster than it runs
                    taken = subscription.handle.take_message(subscription.msg_type, True)
                    if taken is None:
                        break
                    samples += _decode_message(decode, *taken)
        return samples


def _decode_message(decode: SampleDecoder, serialized: bytes, info: dict[str, Any]) -> list[QueuedSample]:
    send_time = info.get("source_timestamp", 0) * 1e-9
    receive_time = info.get("received_timestamp", 0) * 1e-9
    return [
        QueuedSample(channel=channel, stamp=stamp, pose=pose, send_time=send_time, receive_time=receive_time)
        for channel, stamp, pose in decode(serialized)
    ]
