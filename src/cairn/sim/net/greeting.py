"""All that comes before play: handshake, status, login and configuration."""

import json
import math
import re
import secrets
import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from cairn.codec.packets import Codec, MalformedPacket, Packet
from cairn.codec.registries import registry_packets
from cairn.config.sim import SimConfig
from cairn.sim.model.entity import Text, translated
from cairn.sim.model.world import World
from cairn.sim.net.accounts import Profile, ServerKey, offline_profile, verified_profile
from cairn.sim.net.tags import tag_tables
from cairn.sim.net.wire import COMPRESSION_THRESHOLD, Wire

MAX_PLAYERS = 20
_STATUS, _LOGIN = 1, 2
_LOGIN_SECONDS = 30
_VALID_NAME = re.compile(r"[!-~]{1,16}")
_BRAND = b"\x05cairn"

Fields = dict[str, Any]
_Script = Generator[None, None, None]


class _Refusal(Exception):
    def __init__(self, reason: Text) -> None:
        self.reason = reason


class Throttle:
    """Paper's, for clients that all have one address. A refused login counts too."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._last = -math.inf

    def admits(self) -> bool:
        last, self._last = self._last, time.monotonic()
        return self._last - last >= self._seconds


class Greeting:
    """Call `advance` until the wire closes or `profile` is set, which means that play begins."""

    def __init__(
        self,
        wire: Wire,
        codec: Codec,
        config: SimConfig,
        world: World,
        key: ServerKey,
        throttle: Throttle,
    ) -> None:
        self.wire = wire
        self.profile: Profile | None = None
        self.view_distance = 2
        """Vanilla's value for a client that sends no settings."""
        self._codec, self._config, self._world, self._key = codec, config, world, key
        self._throttle = throttle
        self._state = "handshaking"
        self._deadline = time.monotonic() + _LOGIN_SECONDS
        self._script = self._greet()

    def advance(self) -> None:
        try:
            if time.monotonic() > self._deadline:
                raise _Refusal(translated("multiplayer.disconnect.slow_login"))
            next(self._script, None)
        except MalformedPacket as fault:
            self._refuse(translated("disconnect.genericReason", f"Internal Exception: {fault}"))
        except _Refusal as refusal:
            self._refuse(refusal.reason)
        self.wire.flush()

    def _refuse(self, reason: Text) -> None:
        if self._state in ("login", "configuration"):
            self._send(
                "disconnect", reason=json.dumps(reason) if self._state == "login" else reason
            )
        self.wire.closed = True

    def _send(self, name: str, /, **fields: object) -> None:
        self.wire.write(self._codec.encode(self._state, "toClient", name, fields))

    def _next(self) -> Generator[None, None, Packet]:
        while (payload := self.wire.next_payload()) is None:
            yield
        return self._codec.decode(self._state, "toServer", payload)

    def _expect(self, name: str) -> Generator[None, None, Fields]:
        while True:
            packet = yield from self._next()
            if packet.name == name:
                return packet.fields
            if packet.name == "settings":
                self.view_distance = packet.fields["viewDistance"]
            elif packet.name != "custom_payload":
                raise MalformedPacket(f"{packet.name} came where {name} was due")

    def _greet(self) -> _Script:
        hello = yield from self._expect("set_protocol")
        if hello["nextState"] == _STATUS:
            yield from self._answer_status()
            return
        self._state = "login"
        if hello["nextState"] != _LOGIN:
            raise _Refusal(translated("multiplayer.disconnect.transfers_disabled"))
        if not self._throttle.admits():
            raise _Refusal({"text": "Connection throttled! Please wait before reconnecting."})
        version = self._codec.version
        if hello["protocolVersion"] != version.protocol:
            raise _Refusal(translated("multiplayer.disconnect.incompatible", version.name))
        profile = yield from self._log_in()
        yield from self._configure()
        self.profile = profile

    def _answer_status(self) -> _Script:
        self._state = "status"
        version = self._codec.version
        status = {
            "version": {"name": version.name, "protocol": version.protocol},
            "players": {"max": MAX_PLAYERS, "online": len(self._world.players)},
            "description": "Cairn's simulator",
        }
        packet = yield from self._next()
        if packet.name == "ping_start":
            self._send("server_info", response=json.dumps(status))
            packet = yield from self._next()
        if packet.name == "ping":
            self._send("ping", **packet.fields)
        self.wire.closed = True

    def _log_in(self) -> Generator[None, None, Profile]:
        name = (yield from self._expect("login_start"))["username"]
        if not _VALID_NAME.fullmatch(name):
            raise MalformedPacket("Invalid characters in username")
        profile = offline_profile(name)
        if self._config.login != "offline":
            secret = yield from self._encrypt()
            if self._config.login == "online":
                profile = yield from self._verify(name, secret)
        if (why := self._world.bans.get(profile.name.lower())) is not None:
            raise _Refusal(translated("multiplayer.disconnect.banned.reason", why))
        allowed = self._config.whitelist
        if allowed is not None and profile.name.lower() not in map(str.lower, allowed):
            raise _Refusal(translated("multiplayer.disconnect.not_whitelisted"))
        if len(self._world.players) >= MAX_PLAYERS:
            raise _Refusal(translated("multiplayer.disconnect.server_full"))
        self._send("compress", threshold=COMPRESSION_THRESHOLD)
        self.wire.compressed = True
        self._send(
            "success",
            uuid=profile.uuid,
            username=profile.name,
            properties=[],
            strictErrorHandling=True,
        )
        yield from self._expect("login_acknowledged")
        return profile

    def _encrypt(self) -> Generator[None, None, bytes]:
        token = secrets.token_bytes(4)
        self._send(
            "encryption_begin",
            serverId="",
            publicKey=self._key.public,
            verifyToken=token,
            shouldAuthenticate=True,
        )
        answer = yield from self._expect("encryption_begin")
        try:
            if self._key.decrypt(answer["verifyToken"]) != token:
                raise ValueError("the verify token is wrong")
            secret = self._key.decrypt(answer["sharedSecret"])
            self.wire.encrypt(secret)
        except ValueError as fault:
            raise MalformedPacket("Protocol error") from fault
        return secret

    def _verify(self, name: str, secret: bytes) -> Generator[None, None, Profile]:
        service, session_hash = str(self._config.session_service), self._key.session_hash(secret)
        worker = ThreadPoolExecutor(1)
        answer = worker.submit(verified_profile, service, name, session_hash)
        worker.shutdown(wait=False)
        while not answer.done():
            yield
        if answer.exception():
            raise _Refusal(translated("multiplayer.disconnect.authservers_down"))
        if (profile := answer.result()) is None:
            raise _Refusal(translated("multiplayer.disconnect.unverified_username"))
        return profile

    def _configure(self) -> _Script:
        self._state = "configuration"
        version = self._codec.version.name
        core = {"namespace": "minecraft", "id": "core", "version": version}
        self._send("custom_payload", channel="minecraft:brand", data=_BRAND)
        self._send("feature_flags", features=["minecraft:vanilla"])
        self._send("select_known_packs", packs=[core])
        known = (yield from self._expect("select_known_packs"))["packs"] == [core]
        for registry in registry_packets(version):
            # A client that says it has the core pack is sent only the names.
            entries = [{"key": each["key"]} if known else each for each in registry["entries"]]
            self._send("registry_data", id=registry["id"], entries=entries)
        self._send("tags", tags=tag_tables(self._world.game))
        self._send("finish_configuration")
        yield from self._expect("finish_configuration")
