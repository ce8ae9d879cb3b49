"""When a bot in lockstep counts as idle, and so lets the rest of its team hurry."""

from unittest.mock import Mock

from cairn.codec.packets import load_codec
from cairn.codec.versions import DEFAULT_VERSION
from cairn.config.sim import SimConfig
from cairn.sim.net.channel import LOCKSTEP, Channel


def test_it_is_idle_after_twenty_unhurried_ticks_and_still_waited_for():
    codec, wire = load_codec(DEFAULT_VERSION), Mock(closed=False)
    channel = Channel(wire, codec, SimConfig(fast=True))

    def send(name, data):
        payload = codec.encode(
            "play", "toServer", "custom_payload", {"channel": name, "data": data}
        )
        wire.next_payload.side_effect = [payload, None]
        channel.read(0)

    def is_idle_after(beat, hurry):
        channel.end_beat(beat)
        assert not channel.is_idle
        send(LOCKSTEP, beat.to_bytes(8) + bytes([hurry]))
        return channel.is_idle

    send("minecraft:register", LOCKSTEP.encode())
    assert [is_idle_after(beat, False) for beat in range(21)] == [False] * 19 + [True] * 2
    assert [is_idle_after(21, True), is_idle_after(22, False)] == [False, False]
