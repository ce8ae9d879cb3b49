"""Lockstep, as the clock agrees it with a simulator."""

from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from cairn.codec.packets import Packet
from cairn.protocol.clock import Clock

PING = Packet("ping", {"id": 1})


def marker(tick, suffix=b""):
    return Packet(
        "custom_payload", {"channel": "cairn:lockstep", "data": tick.to_bytes(8) + suffix}
    )


@pytest.fixture
def inbox():
    return SimpleQueue()


@pytest.fixture
def clock(inbox):
    clock = Clock(inbox)
    clock.next_tick()
    assert [packet.fields["channel"] for packet in clock.sign_off(True)] == ["minecraft:register"]
    return clock


def test_a_real_server_hears_no_more_of_it(inbox, clock):
    inbox.put([PING])
    assert (clock.next_tick(), clock.sign_off(True)) == ([PING], [])


def test_each_marker_is_answered_with_whether_to_hurry(inbox, clock):
    for tick, hurry in ((1, True), (2, False)):
        inbox.put([PING])
        inbox.put([marker(tick)])
        assert clock.next_tick() == [PING]
        assert clock.sign_off(hurry) == [marker(tick, bytes([hurry]))]


def test_only_the_latest_of_a_backlog_is_answered(inbox, clock):
    for packet in (marker(1), PING, marker(2)):
        inbox.put([packet])
    assert (clock.next_tick(), clock.sign_off(True)) == ([PING], [marker(2, b"\x01")])


def test_news_brings_one_tick_forward_and_never_quickens_the_pace(inbox, monkeypatch):
    now = [100.0]
    fake = SimpleNamespace(monotonic=lambda: now[0], sleep=lambda s: now.append(now.pop() + s))
    monkeypatch.setattr("cairn.protocol.clock.time", fake)
    clock, moments = Clock(inbox), []
    for name in ("ping", "spawn_entity", "ping", "block_change", "block_change", "ping"):
        inbox.put([Packet(name, {})])
        clock.next_tick()
        moments.append(round(1000 * (now[0] - 100)))
    assert moments == [0, 34, 100, 134, 184, 250]
