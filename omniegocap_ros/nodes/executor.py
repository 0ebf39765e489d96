"""A single-threaded executor for high message rates.

rclpy's executor builds a wait set of every entity, and a task, for each message. At 320 messages per second, that
takes more CPU time than the reconstruction. Its EventsExecutor is experimental, and is not in Humble.
"""

import inspect
import time
from contextlib import suppress
from typing import Any

from rclpy.executors import SingleThreadedExecutor, TimeoutException
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.node import Node

POLL_PERIOD_S = 0.5  # for the entities that are not in the wait set: QoS events, clients and guard conditions


class WaitSetExecutor:
    """Calls the timer and subscription callbacks of `node` directly, and delegates the others to rclpy's executor.

    Callbacks must not be coroutines. After construction, only subscriptions may be created or destroyed.
    """

    def __init__(self, node: Node) -> None:
        self._node = node
        self._context_handle: Any = node.context.handle
        self._timers: list[Any] = list(node.timers)
        self._services = list(node.services)
        self._rclpy_executor = SingleThreadedExecutor(context=node.context)
        self._rclpy_executor.add_node(node)
        self._next_poll_time = 0.0
        self._create_wait_set()

    def spin(self) -> None:
        """Run callbacks until the context is shut down."""
        while self._node.context.ok():
            self._wait_for_entities()
            self._run_ready_callbacks()

    def _create_wait_set(self) -> None:
        self._subscriptions = list(self._node.subscriptions)
        # A callback takes the message, and optionally its metadata.
        self._argument_counts = [len(inspect.signature(item.callback).parameters) for item in self._subscriptions]
        # The capacities are those of subscriptions, guard conditions, timers, clients, services and events.
        capacities = len(self._subscriptions), 0, len(self._timers), 0, len(self._services), 0
        self._wait_set = rclpy_implementation.WaitSet(*capacities, self._context_handle)

    def _wait_for_entities(self) -> None:
        if list(self._node.subscriptions) != self._subscriptions:
            self._create_wait_set()
        wait_set = self._wait_set
        wait_set.clear_entities()
        for subscription in self._subscriptions:
            wait_set.add_subscription(subscription.handle)
        for timer in self._timers:
            wait_set.add_timer(timer.handle)
        for service in self._services:
            wait_set.add_service(service.handle)
        wait_set.wait(int(POLL_PERIOD_S * 1e9))

    def _run_ready_callbacks(self) -> None:
        """Run each ready entity once, in rclpy's order: timers, subscriptions, services."""
        wait_set = self._wait_set
        if wait_set.get_ready_entities("timer"):
            for timer in self._timers:
                if timer.handle.is_timer_ready():
                    timer.handle.call_timer()
                    timer.callback()
        for index, subscription in enumerate(self._subscriptions):
            # An earlier callback may have destroyed the subscription, or taken its messages.
            is_ready = wait_set.is_ready("subscription", index) and subscription in self._node.subscriptions
            if is_ready and (taken := subscription.handle.take_message(subscription.msg_type, subscription.raw)):
                subscription.callback(*taken[: self._argument_counts[index]])
        if wait_set.get_ready_entities("service") or time.monotonic() >= self._next_poll_time:
            self._poll_rclpy_executor()

    def _poll_rclpy_executor(self) -> None:
        """Run all of its ready callbacks. After `spin_once`, it could retain a destroyed subscription's handle."""
        self._next_poll_time = time.monotonic() + POLL_PERIOD_S
        with suppress(TimeoutException):
            while True:
                task, _, _ = self._rclpy_executor.wait_for_ready_callbacks(timeout_sec=0)
                task()
                task.result()  # raises the callback's exception
