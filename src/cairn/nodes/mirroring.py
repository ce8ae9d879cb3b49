"""Feeds a node's mirror from the Percept topic and the snapshot service."""

import time
from collections.abc import Callable

from rclpy.node import Node
from rclpy.task import Future

import cairn.srv as srv
from cairn.nodes import names
from cairn.nodes.each_tick import tick_subscription
from cairn.nodes.lanes import EACH_TICK
from cairn.nodes.wire import from_message, to_message
from cairn.world.mirror import Mirror, SnapshotPage, SnapshotRequest
from cairn.world.percept import Percept

SILENCE_SECONDS = 1.0


class SnapshotFetcher:
    def __init__(self, node: Node, mirror: Mirror) -> None:
        self._mirror = mirror
        self._snapshots = node.create_client(srv.Snapshot, names.SNAPSHOT)
        self._fetch: Future | None = None
        self._asked_at = 0.0

    def fetch(self) -> None:
        """Asks for the next page that the mirror wants, and then for the rest."""
        request = self._mirror.wanted()
        if request is None or self._fetch is not None or not self._snapshots.service_is_ready():
            return
        if (latest := self._mirror.latest) and latest.away and not latest.realm.version:
            return  # A restarted perception node has no map until it has joined.
        self._asked_at = time.monotonic()
        self._fetch = self._snapshots.call_async(to_message(request, srv.Snapshot.Request))
        self._fetch.add_done_callback(lambda answer: self._restore(request, answer))

    def watch(self) -> None:
        """Gives up on a page that does not come."""
        if self._fetch is not None and time.monotonic() - self._asked_at > SILENCE_SECONDS:
            self._snapshots.remove_pending_request(self._fetch)
            self._fetch = None

    def _restore(self, request: SnapshotRequest, answer: Future) -> None:
        if answer is self._fetch:
            self._fetch = None
            self._mirror.restore(request, from_message(SnapshotPage, answer.result()))
            self.fetch()


class MirrorLink:
    def __init__(self, node: Node, mirror: Mirror, on_percept: Callable[[Percept], None]) -> None:
        self._node = node
        self._mirror = mirror
        self._on_percept = on_percept
        self._fetcher = SnapshotFetcher(node, mirror)
        self._subscribe()
        node.create_timer(SILENCE_SECONDS / 4, self._watch, EACH_TICK)

    def _subscribe(self) -> None:
        self._heard_at = time.monotonic()
        self._subscription = tick_subscription(
            self._node, Percept, names.PERCEPT, names.EVERY_TICK, self._receive
        )

    def _receive(self, percept: Percept) -> None:
        self._heard_at = time.monotonic()
        self._mirror.receive(percept)
        self._on_percept(percept)
        self._fetcher.fetch()

    def _watch(self) -> None:
        self._fetcher.watch()
        if time.monotonic() - self._heard_at > SILENCE_SECONDS and self._mirror.latest is not None:
            # A subscriber that was frozen under large messages can stay deaf for good.
            self._mirror.forget()
            self._node.destroy_subscription(self._subscription)
            self._subscribe()
