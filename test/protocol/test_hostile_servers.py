"""A bot in a capped process meets servers that try to hang or exhaust it. `-s` shows figures."""

import json
import math
import os
import select
import subprocess
import sys
import time
from itertools import chain, count, repeat
from uuid import UUID

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from cairn.codec.versions import DEFAULT_VERSION
from support.paths import ROOT
from support.rig import OWN_ID
from support.rogue import CODEC, framed, packet, plain, rogue, scribe, up_to, varint
from support.victim import DONE

MEGABYTE = 1 << 20
LONG = "x" * 60_000


class Victim:
    """One process serves every case, unless a case kills it."""

    process = None

    def meets(self, script, ticks=-1, patience=60, version=DEFAULT_VERSION, stall=0):
        if self.process is None:
            path = os.pathsep.join((str(ROOT / "test"), os.environ.get("PYTHONPATH", "")))
            self.process = subprocess.Popen(
                [sys.executable, "-m", "support.victim"],
                env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        with rogue(script) as port:
            order = json.dumps([port, ticks, patience, version, stall])
            print(order, file=self.process.stdin, flush=True)
            answered = select.select([self.process.stdout], [], [], 120)[0]
            if not (line := answered and self.process.stdout.readline()):
                self.end()
                pytest.fail("the bot hung, crashed or broke a cap")
        print(line)
        return json.loads(line)

    def outlasts(self, *frames):
        done = packet("system_chat", content=DONE, isActionBar=False)
        pause = packet("custom_payload", channel="a:b", data=bytes(7 * MEGABYTE))
        # The pause is a whole tick's load, so that the last word has a tick to itself.
        report = self.meets(chain([up_to("world")], *frames, [pause, pause, done]))
        assert report["in_world"] and not report["ended"]
        return report

    def end(self):
        if self.process is not None:
            self.process.kill()
            self.process.communicate()
            self.process = None


@pytest.fixture(scope="module")
def victim():
    yield (made := Victim())
    made.end()


def slowly(data):
    while True:
        time.sleep(0.05)
        yield data


def head_of(name, **fields):
    """The packet without its last byte, which is an empty value."""
    return CODEC.encode("play", "toClient", name, fields)[:-1]


def status(text):
    return [plain(CODEC.encode("status", "toClient", "server_info", {"response": text}))]


def strange_key():
    key = Ed25519PrivateKey.generate().public_key()
    der = key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    fields = {"serverId": "", "publicKey": der, "verifyToken": b"1234", "shouldAuthenticate": False}
    return [up_to("login"), packet("encryption_begin", "login", **fields)]


def registries():
    entries = [{"key": LONG, "value": None}] * 100
    return (packet("registry_data", "configuration", id=f"a:{n}", entries=entries) for n in count())


def codes_of_conduct():
    return (packet("code_of_conduct", "configuration", contents=str(n)) for n in count())


def too_high():
    entries = [{"key": "a:b", "value": {"min_y": 0, "height": 1 << 30}}] * 9
    registry = packet("registry_data", "configuration", id="dimension_type", entries=entries)
    done = packet("finish_configuration", "configuration")
    return [up_to("configuration"), registry, done, up_to("world")[len(up_to("play")) :]]


def stalling():
    return slowly(packet("keep_alive", "configuration", keepAliveId=1))


def deaf():
    store = packet("store_cookie", key="a:b", value=os.urandom(5000))
    return chain([up_to("world"), store], repeat(packet("cookie_request", cookie="a:b") * 100))


ENDINGS = {
    "status trickles": (lambda: chain([varint(30_000)], slowly(b"x")), "gave no Minecraft"),
    "status is nested": (lambda: status("[" * 100_000), "gave no Minecraft"),
    "status is infinite": (
        lambda: status('{"version": {"name": "", "protocol": 1e999}}'),
        "gave no Minecraft",
    ),
    "login trickles": (lambda: chain([varint(30_000)], slowly(b"x")), "not answer in time"),
    "key is not RSA": (strange_key, "not an RSA key"),
    "registries": (lambda: chain([up_to("configuration")], registries()), "sent too much"),
    "codes of conduct": (lambda: chain([up_to("configuration")], codes_of_conduct()), "another"),
    "configuration stalls": (lambda: chain([up_to("configuration")], stalling()), "not finish"),
    "world is too high": (too_high, "how high its world is"),
    "second configuration stalls": (
        lambda: chain([up_to("world"), packet("start_configuration")], stalling()),
        "not finish",
    ),
    "logins": (
        lambda: chain([up_to("play")], repeat(up_to("world")[len(up_to("play")) :])),
        "again and again",
    ),
    "packet unpacks too far": (
        lambda: [up_to("world"), plain(varint(1 << 30) + b"x")],
        "unpacks to more",
    ),
    "answers are never read": (deaf, "stopped reading"),
}


@pytest.mark.parametrize("case", ENDINGS)
def test_the_session_ends_with_a_sentence(victim, case):
    script, words = ENDINGS[case]
    patience = 1 if case.endswith(("trickles", "stalls")) else 60
    version = "auto" if case.startswith("status") else DEFAULT_VERSION
    assert words in victim.meets(script(), patience=patience, version=version)["ended"]


FLOODS = {
    "pings": lambda: packet("ping", id=1) * 10_000,
    "large packets": lambda: packet("custom_payload", channel="a:b", data=bytes(7 * MEGABYTE)) * 99,
    "a bundle": lambda: packet("bundle_delimiter") + FLOODS["large packets"](),
    "lockstep": lambda: (
        packet("custom_payload", channel="cairn:lockstep", data=bytes(8))
        + FLOODS["large packets"]()
    ),
}


@pytest.mark.parametrize("case", FLOODS)
def test_an_endless_flood_waits_in_the_socket_for_a_late_tick(victim, case):
    report = victim.meets(chain([up_to("world")], repeat(FLOODS[case]())), ticks=3, stall=1.5)
    assert report["in_world"] and not report["ended"] and report["peak_mb"] < 200


def test_packets_that_would_unfold_are_dropped(victim):
    many = 8_000_000
    window = head_of("window_items", windowId=0, stateId=0, items=[], carriedItem={"itemCount": 0})
    chat = head_of("system_chat", content=None, isActionBar=False)[:-1]
    victim.outlasts(
        [
            framed(window[:-1] + varint(many) + bytes(many + 1)),
            framed(chat + b"\x09\x0a" + many.to_bytes(4) + bytes(many + 1)),
            framed(chat + b"\x09" + b"\x09\0\0\0\x01" * 100_000),
            packet("system_chat", content={"translate": "a", "with": bytes(many)}, isActionBar=0),
        ]
    )


def test_chat_is_cut(victim):
    line = packet("system_chat", content=LONG, isActionBar=False)
    assert 1024 <= victim.outlasts([line * 300])["chat"] <= 64 * 1024


def test_the_nearest_entities_are_kept(victim):
    for number in range(100, 5100):
        scribe().spawn(number, "zombie", number, 0, 0, UUID(int=number))
    assert victim.outlasts([scribe().frames()])["entities"] == 4096


def test_entities_keep_none_of_their_texts(victim):
    name = {"custom_name": ("optional_component", [LONG] * 130)}
    scribe().spawn(0, "zombie", 30, 0, 0)
    scribe().describe(0, "zombie", **name)
    # Each is spawned and named alike, but for the byte that holds its id.
    payloads = scribe().take()
    frames = (framed(it[:1] + bytes([n]) + it[2:]) for n in range(10, 80) for it in payloads)
    assert victim.outlasts(frames)["entities"] == 70


def test_players_are_counted_out(victim):
    players = [
        {"uuid": UUID(int=n), "player": {"name": "A", "properties": []}} for n in range(9999)
    ]
    frame = packet("player_info", action={"add_player": True}, data=players)
    assert victim.outlasts([frame])["players"] == 4096


def test_the_nearest_chunks_are_kept(victim):
    scribe().send_chunk(0, 0)
    (payload,) = scribe().take()
    chunks = (framed(payload[:1] + x.to_bytes(4) + payload[5:]) for x in range(1, 5200))
    assert victim.outlasts([b"".join(chunks)])["chunks"] == 71 * 71


def attribute(key, value):
    properties = [{"key": f"generic.{key}", "value": value, "modifiers": []}]
    return packet("entity_update_attributes", entityId=OWN_ID, properties=properties)


def effect(name):
    number = scribe().game.effects.id(name)
    fields = {"effectId": number, "amplifier": 2**30, "duration": 99, "flags": 0}
    return packet("entity_effect", entityId=OWN_ID, **fields)


def teleport(speed):
    scribe().teleport(8.5, 0, 8.5, dx=speed, dy=speed, dz=speed)
    return scribe().frames()


EXTREMES = {
    "gravity": lambda: attribute("gravity", -3e7),
    "speed": lambda: attribute("movement_speed", 3e7) + attribute("jump_strength", 3e7),
    "no number": lambda: attribute("gravity", math.nan) + teleport(math.nan),
    "levitation": lambda: effect("levitation"),
    "flung": lambda: teleport(3e7) + teleport(1e300),
}


@pytest.mark.parametrize("case", EXTREMES)
def test_no_number_makes_physics_spin(victim, case):
    assert not victim.meets([up_to("world") + EXTREMES[case]()], ticks=6)["ended"]
