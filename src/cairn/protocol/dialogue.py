"""The conversation with the server, without a socket: login, configuration and upkeep.

It runs on the network thread. What needs no tick is answered at once; the rest is decoded and
handed on, with the slow work on chunks already done.
"""

import json
import logging
from collections.abc import Callable, Collection, Iterable
from typing import Any, Protocol

from cairn.codec.packets import Codec, Packet
from cairn.config.link import LinkConfig
from cairn.protocol.faults import PACKET_FAULTS, FaultLog
from cairn.protocol.kicks import explain_kick, printable
from cairn.protocol.registries import Registries
from cairn.world.percept import PackedChunk
from cairn.world.voxels import pack_column

Fields = dict[str, Any]

_NEGOTIATED = ("encryption_begin", "compress", "login_plugin_request")
_PACK_LOADED, _PACK_DECLINED, _PACK_ACCEPTED, _PACK_DOWNLOADED = 0, 1, 3, 4
_LONGEST_CODE_OF_CONDUCT = 32_767
_MOST_COOKIES, _LONGEST_COOKIE = 256, 5120
_LONGEST_BUNDLE = 4096
_BRAND = b"cairn"

_log = logging.getLogger(__name__)


class Line(Protocol):
    def negotiate(self, payload: bytes) -> None: ...
    def write(self, payloads: Iterable[bytes]) -> None: ...


class SentAway(Exception):
    """The server has ended the session. The message is a sentence for people."""


def packed_chunk(fields: Fields, version: str, sections: int, block_states: int) -> PackedChunk:
    """All the work that a chunk takes when it arrives."""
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
                "login": self._enter_world,
                "respawn": self._enter_world,
                "map_chunk": self._pack_chunk,
            },
        }

    def receive(self, payload: bytes) -> list[Packet]:
        """The play packets that the tick should now see. Those of a bundle come together."""
        name = self._codec.name_of(self.state, "toClient", payload)
        if name == "bundle_delimiter":
            self._in_bundle = not self._in_bundle
        elif packet := self._handle(name, payload):
            self._held.append(packet)
        if self._in_bundle and len(self._held) <= _LONGEST_BUNDLE and self.state == "play":
            return []
        packets, self._held, self._in_bundle = self._held, [], False
        return packets

    def _handle(self, name: str | None, payload: bytes) -> Packet | None:
        state = self.state
        if name is None:
            self._faults.note(None, f"one in the {state} state begins with {payload[:2].hex()!r}")
            return None
        handler = self._handlers[state].get(name)
        wanted = state == "play" and name in self._wanted
        negotiated = state == "login" and name in _NEGOTIATED
        if not (handler or wanted or negotiated):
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
        self._name = printable(fields["username"])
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
        fields.clear()
        fields["chunk"] = chunk

    def _store_cookie(self, fields: Fields) -> None:
        full = len(self._cookies) >= _MOST_COOKIES and fields["key"] not in self._cookies
        if full or len(fields["value"]) > _LONGEST_COOKIE:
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
        words = printable(fields["contents"], _LONGEST_CODE_OF_CONDUCT)
        _log.warning("Accepting the server's code of conduct for you: %s", words)
        self._send("accept_code_of_conduct")

    def _decline_transfer(self, fields: Fields) -> None:
        raise SentAway(
            f"The server sent {self._name} on to {printable(fields['host'])}:{fields['port']}: "
            "name that one as the server if the bot should go there."
        )

    def _refused(self, fields: Fields) -> None:
        try:
            reason = json.loads(fields["reason"])
        except (ValueError, RecursionError):
            reason = fields["reason"]
        self._kicked({"reason": reason})

    def _kicked(self, fields: Fields) -> None:
        raise SentAway(explain_kick(fields["reason"], self._name))
