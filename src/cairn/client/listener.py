"""The part of a handle on a running bot that is quick to import: a node, and the bot's status."""

import os
import time
from typing import Any, Self

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

import cairn.msg as msg
from cairn.nodes import names
from cairn.nodes.namespace import DEFAULT_NAMESPACE, checked, claimed, domain_id
from cairn.nodes.network import confine_to_loopback
from cairn.nodes.wire import from_message
from cairn.vocabulary.missions import Status

SILENCE_SECONDS = 10.0
_RESTART_SECONDS = 60.0
"""While a run on this machine holds the namespace, its executive is being replaced."""
_START_SECONDS = 300.0


def own_context() -> rclpy.Context:
    """On this machine only, and with no claim on the process's signals."""
    confine_to_loopback()
    context = rclpy.Context()
    rclpy.init(
        args=["--ros-args", "--disable-external-lib-logs"],
        context=context,
        domain_id=domain_id(),
        signal_handler_options=SignalHandlerOptions.NO,
    )
    return context


class Listener:
    def __init__(self, namespace: str = DEFAULT_NAMESPACE) -> None:
        self.namespace = checked(namespace)
        self.status = Status()
        self.heard_at = time.monotonic()
        self._context = own_context()
        self.node = rclpy.create_node(
            f"client_{os.getpid()}",
            namespace=self.namespace,
            context=self._context,
            start_parameter_services=False,
        )
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self.node.create_subscription(msg.Status, names.STATUS, self._on_status, names.LATCHED)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._executor.shutdown()
        self.node.destroy_node()
        self._context.shutdown()

    def _on_status(self, message: Any) -> None:
        self.status, self.heard_at = from_message(Status, message), time.monotonic()

    def is_silent(self) -> bool:
        silence = time.monotonic() - self.heard_at
        patience = _START_SECONDS if self.status == Status() else _RESTART_SECONDS
        return silence > SILENCE_SECONDS and (silence > patience or self.namespace not in claimed())

    def spin(self, seconds: float = 0.05) -> None:
        """Handle one piece of news, waiting at most `seconds` for it."""
        self._executor.spin_once(timeout_sec=seconds)
