"""The conversation with the server, without a socket: login, configuration and upkeep.

It runs on the network thread. What needs no tick is answered at once; the rest is decoded and
handed on, with the slow work on chunks already done.
"""

import json
import logging
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable
from typing import Any, Protocol

from cairn.codec.packets import Codec, Packet
from cairn.codec.primitives import Metered
from cairn.codec.text import MAX_LENGTH, one_line
from cairn.config.link import LinkConfig
from cairn.protocol.faults import PACKET_FAULTS, FaultLog
from cairn.protocol.kicks import SentAway, sent_away
from cairn.protocol.ration import TICK_LOAD, load_of
from cairn.protocol.registries import LONGEST_NAME, Registries
from cairn.protocol.vectors import finite
from cairn.protocol.wire import WireError
from cairn.world.percept import PackedChunk
from cairn.world.voxels import pack_column

Fields = dict[str, Any]

LOGIN_SECONDS = 60.0
"""From the start of a login, or of a return to configuration, until the bot is in a world."""
LOGIN_LOAD = 10 * TICK_LOAD
MOST_LOGINS_A_MINUTE = 30

_NEGOTIATED = ("encryption_begin", "compress", "login_plugin_request")
_PACK_LOADED, _PACK_DECLINED, _PACK_ACCEPTED, _PACK_DOWNLOADED = 0, 1, 3, 4
_MOST_CODES_OF_CONDUCT = 8
_LONGEST_SECTION = 12_000
"""Bytes. None needs more than 8,400, and vanilla pads a little."""
_OF_A_WORLD = ("map_chunk", "respawn")
_MOST_COOKIES, _LONGEST_COOKIE = 256, 5120
_LONGEST_BUNDLE = 4096
_BRAND = b"cairn"

_log = logging.getLogger(__name__)


class Line(Protocol):
    def negotiate(self, payload: bytes) -> None: ...
    def write(self, payloads: Iterable[bytes]) -> None: ...


def packed_chunk(fields: Fields, version: str, sections: int, block_states: int) -> PackedChunk:
    """All the work that a chunk takes when it arrives."""
    finite(16 * max(abs(fields["x"]), abs(fields["z"])))
    if len(fields["chunkData"]) > sections * _LONGEST_SECTION:
        raise ValueError("a chunk is longer than its sections can be")
    data = pack_column(fields["chunkData"], version, sections, block_states)
    return PackedChunk(fields["x"], fields["z"], data)


class Dialogue:
    def __init__(
        self,
        line: Line,
        codec: Codec,
        *,
        name: str,
        config: LinkConfig,
        block_states: int,
        wanted: Collection[str],
    ) -> None:
        self.state = "login"
        self.load = 0
        """Of all that it has received."""
        self._line = line
        self._codec = codec
        self._name = name
        self._config = config
        self._block_states = block_states
        self._wanted = frozenset(wanted)
        self._faults = FaultLog()
        self._registries = Registries()
        self._cookies: dict[str, bytes] = {}
        self._sections = 0
        self._in_bundle = False
        self._held: list[Packet] = []
        self._held_from = 0
        self._arriving_since: tuple[float, int] | None = time.monotonic(), 0
        """The time and the load, while the bot is on its way into a world."""
        self._logins: deque[float] = deque(maxlen=MOST_LOGINS_A_MINUTE)
        self._codes_shown: set[str] = set()
        always: dict[str, Callable[[Fields], None]] = {
            "keep_alive": lambda fields: self._send("keep_alive", **fields),
            "cookie_request": self._give_cookie,
            "store_cookie": self._store_cookie,
            "add_resource_pack": self._answer_resource_pack,
            "transfer": self._decline_transfer,
            "tags": self._registries.take_tags,
        }
        self._handlers: dict[str, dict[str, Callable[[Fields], None]]] = {
            "login": {**always, "success": self._configure, "disconnect": self._refused},
            "configuration": {
                **always,
                "disconnect": self._kicked,
                "ping": lambda fields: self._send("pong", **fields),
                # Knowing no pack makes the server spell out every registry.
                "select_known_packs": lambda _: self._send("select_known_packs", packs=[]),
                "registry_data": self._registries.take,
                "code_of_conduct": self._accept_code_of_conduct,
                "finish_configuration": self._play,
            },
            "play": {
                **always,
                "kick_disconnect": self._kicked,
                "start_configuration": self._reconfigure,
                "login": self._arrive,
                "respawn": self._enter_world,
                "map_chunk": self._pack_chunk,
            },
        }

    def receive(self, payload: bytes) -> list[Packet]:
        """The play packets that the tick should now see. Those of a bundle come together."""
        name = self._codec.name_of(self.state, "toClient", payload)
        payload = Metered(payload)
        if name == "bundle_delimiter":
            self._in_bundle = not self._in_bundle
        elif packet := self._handle(name, payload):
            self._held.append(packet)
        self.load += load_of(name, len(payload), min(payload.values, payload.most_values))
        self._require_progress()
        has_room = len(self._held) <= _LONGEST_BUNDLE and self.load - self._held_from < TICK_LOAD
        if self._in_bundle and has_room and self.state == "play":
            return []
        packets, self._held, self._in_bundle, self._held_from = self._held, [], False, self.load
        return packets

    def _require_progress(self) -> None:
        if self._arriving_since is not None:
            began, load = self._arriving_since
            if time.monotonic() - began > LOGIN_SECONDS:
                raise WireError("the login did not finish in time")
            if self.load - load > LOGIN_LOAD:
                raise WireError("the server sent too much without letting the bot into a world")

    def _handle(self, name: str | None, payload: bytes) -> Packet | None:
        state = self.state
        if name is None:
            self._faults.note(None, f"one in the {state} state begins with {payload[:2].hex()!r}")
            return None
        handler = self._handlers[state].get(name)
        wanted = state == "play" and name in self._wanted
        negotiated = state == "login" and name in _NEGOTIATED
        too_early = self._arriving_since is not None and name in _OF_A_WORLD
        if too_early or not (handler or wanted or negotiated):
            return None
        try:
            packet = self._codec.decode(state, "toClient", payload)
            if negotiated:
                self._line.negotiate(payload)
            elif handler:
                handler(packet.fields)
        except PACKET_FAULTS as fault:
            self._faults.note(name, repr(fault))
            return None
        return packet if wanted else None

    def _send(self, name: str, /, **fields: object) -> None:
        self._line.write([self._codec.encode(self.state, "toServer", name, fields)])

    def _configure(self, fields: Fields) -> None:
        self._name = one_line(fields["username"], LONGEST_NAME)
        self._send("login_acknowledged")
        self.state = "configuration"
        self._send("custom_payload", channel="minecraft:brand", data=bytes([len(_BRAND)]) + _BRAND)
        self._send(
            "settings",
            locale="en_us",
            viewDistance=self._config.view_distance,
            chatFlags=0,
            chatColors=True,
            skinParts=0x7F,
            mainHand=1,
            enableTextFiltering=False,
            enableServerListing=True,
            particleStatus="minimal",
        )

    def _play(self, _: Fields) -> None:
        self._send("finish_configuration")
        self.state = "play"

    def _reconfigure(self, _: Fields) -> None:
        # The tick acknowledges this, so that none of its own packets can follow the answer.
        self.state = "configuration"
        self._arriving_since = self._arriving_since or (time.monotonic(), self.load)

    def _arrive(self, fields: Fields) -> None:
        now = time.monotonic()
        if len(self._logins) == MOST_LOGINS_A_MINUTE and now - self._logins[0] < 60:
            raise WireError("the server logs the bot in again and again")
        self._logins.append(now)
        self._arriving_since = None
        self._enter_world(fields)

    def _enter_world(self, fields: Fields) -> None:
        try:
            min_y, height = self._registries.world_bounds(fields["worldState"]["dimension"])
        except PACKET_FAULTS:
            raise SentAway("The server did not say how high its world is.") from None
        self._sections = height >> 4
        fields.update(
            name=self._name,
            tags=self._registries.tags,
            min_y=min_y,
            height=height,
            enchantments=self._registries.names("enchantment"),
            damage_types=self._registries.names("damage_type"),
            chat_types=self._registries.names("chat_type"),
            biomes=self._registries.names("worldgen/biome"),
            clocks=self._registries.names("world_clock"),
        )

    def _pack_chunk(self, fields: Fields) -> None:
        chunk = packed_chunk(fields, self._codec.version.name, self._sections, self._block_states)
        size = len(fields["chunkData"])
        fields.clear()
        fields.update(chunk=chunk, size=size)

    def _store_cookie(self, fields: Fields) -> None:
        full = len(self._cookies) >= _MOST_COOKIES and fields["key"] not in self._cookies
        if full or max(len(fields["key"]), len(fields["value"])) > _LONGEST_COOKIE:
            raise ValueError("too many cookies, or too long a one")
        self._cookies[fields["key"]] = fields["value"]

    def _give_cookie(self, fields: Fields) -> None:
        key = fields["cookie"]
        self._send("cookie_response", key=key, value=self._cookies.get(key))

    def _answer_resource_pack(self, fields: Fields) -> None:
        # A pack changes only looks and sounds, so it is never fetched.
        claimed = fields["forced"] and self._config.claim_required_packs
        for result in (
            (_PACK_ACCEPTED, _PACK_DOWNLOADED, _PACK_LOADED) if claimed else (_PACK_DECLINED,)
        ):
            self._send("resource_pack_receive", uuid=fields["uuid"], result=result)
        if fields["forced"] and not claimed:
            raise SentAway(
                "The server requires a resource pack, which Cairn cannot load: if its operator "
                "lets the bot do without, set link.claim_required_packs to true."
            )

    def _accept_code_of_conduct(self, fields: Fields) -> None:
        # The guard has let the bot reach only a server that is local, or that the user has listed.
        words = one_line(fields["contents"], MAX_LENGTH)
        if words not in self._codes_shown:
            if len(self._codes_shown) == _MOST_CODES_OF_CONDUCT:
                raise SentAway("The server sends one code of conduct after another.")
            self._codes_shown.add(words)
            _log.warning("Accepting the server's code of conduct for you: %s", words)
        self._send("accept_code_of_conduct")

    def _decline_transfer(self, fields: Fields) -> None:
        raise SentAway(
            f"The server sent {self._name} on to {one_line(fields['host'])}:{fields['port']}: "
            "name that one as the server if the bot should go there."
        )

    def _refused(self, fields: Fields) -> None:
        try:
            reason = json.loads(fields["reason"])
        except (ValueError, RecursionError):
            reason = fields["reason"]
        self._kicked({"reason": reason})

    def _kicked(self, fields: Fields) -> None:
        raise sent_away(fields["reason"], self._name)
