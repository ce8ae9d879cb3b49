"""Calls a service without ever waiting for it."""

import time
from collections.abc import Callable
from typing import Any

from rclpy.client import Client
from rclpy.task import Future

_PATIENCE_SECONDS = 2.0


class Caller:
    """A service's client with at most one call in the air, which a newer call replaces."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._call: Future | None = None
        self._called_at = 0.0

    def is_ready(self) -> bool:
        return bool(self._client.service_is_ready())

    def is_overdue(self) -> bool:
        return self._call is not None and time.monotonic() - self._called_at > _PATIENCE_SECONDS

    def is_free(self, pause: float) -> bool:
        has_rested = self._call is None and time.monotonic() - self._called_at >= pause
        return (has_rested or self.is_overdue()) and self.is_ready()

    def call(self, request: Any, on_answer: Callable[[Any], None] = lambda _: None) -> None:
        def answered(call: Future) -> None:
            if call is self._call:
                self._call = None
                on_answer(call.result())

        self.forget()
        self._call, self._called_at = self._client.call_async(request), time.monotonic()
        self._call.add_done_callback(answered)

    def forget(self) -> None:
        if self._call is not None:
            self._client.remove_pending_request(self._call)
            self._call = None
