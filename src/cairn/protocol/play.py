"""What the bot knows during one stay in the play state. Packets go in and Percepts come out.

A tracker takes the packet `name` by having a method `on_name`.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from cairn.codec.packets import Packet
from cairn.game.game import Game
from cairn.game.geometry import Vec3, block_of
from cairn.game.retagging import retagged
from cairn.game.sight import clear_line
from cairn.protocol.blocks import Blocks
from cairn.protocol.chat import Chat
from cairn.protocol.entities import EntityTracker
from cairn.protocol.faults import PACKET_FAULTS, FaultLog
from cairn.protocol.inventory import Inventory
from cairn.protocol.player import Player
from cairn.protocol.registries import tags_of
from cairn.protocol.surroundings import GAME_MODES, Surroundings
from cairn.protocol.teams import Teams
from cairn.protocol.wire import ChatChain
from cairn.world.percept import ActReport, Percept
from cairn.world.protection import Protection

CHUNKS_PER_TICK = 12.0
"""What the server is told that the bot can take."""

_TRACKERS = (Blocks, Chat, EntityTracker, Inventory, Player, Surroundings, Teams)


def _packets_of(tracker: type) -> list[str]:
    return [name.removeprefix("on_") for name in dir(tracker) if name.startswith("on_")]


class Play:
    def __init__(self, game: Game, login: dict[str, Any], chain: ChatChain, session: int) -> None:
        self.game = game
        """With this server's tags."""
        self.name: str = login["name"]
        self.session = session
        self.lives = 0
        """How often the server has made the bot a new body."""
        self.left = False
        """The session is over, or the server has gone back to the configuration state."""
        self.outbox: list[Packet] = []
        self.surroundings = Surroundings(game.version, login)
        self.blocks = Blocks(game, self.surroundings.realm, login["viewDistance"])
        self.teams = Teams()
        self.player = Player(game, login["entityId"], self.outbox)
        self.inventory = Inventory(game, login["enchantments"])
        self.chat = Chat(chain, login["chat_types"], self.outbox)
        self.entities = EntityTracker(
            game,
            login["entityId"],
            self.chat.names,
            login["damage_types"],
            self.inventory.read_stack,
        )
        self._said_goodbye = False
        self._faults = FaultLog()
        self._handlers: dict[str, list[Callable[[dict[str, Any]], None]]] = defaultdict(list)
        parts = self.blocks, self.chat, self.entities, self.inventory, self.player, self.teams
        for tracker in (self, *parts, self.surroundings):
            for name in _packets_of(type(tracker)):
                self._handlers[name].append(getattr(tracker, f"on_{name}"))
        self._tags = login["tags"]
        self.receive(Packet("tags", {"tags": []}))

    @classmethod
    def packets(cls) -> set[str]:
        """The names of those that are worth decoding."""
        return {"login"}.union(*map(_packets_of, (cls, *_TRACKERS)))

    @property
    def in_world(self) -> bool:
        x, _, z = block_of(self.player.motion.position)
        alive = self.player.placed and self.player.health > 0
        return alive and not self.left and self.blocks.map.is_loaded(x, z)

    def receive(self, packet: Packet) -> None:
        try:
            for handler in self._handlers[packet.name]:
                handler(packet.fields)
        except PACKET_FAULTS as fault:
            self._faults.note(packet.name, repr(fault))

    def send(self, name: str, /, **fields: object) -> None:
        self.outbox.append(Packet(name, fields))

    def take_outbox(self) -> list[Packet]:
        """Once the server has been told that the bot has left, it hears nothing more."""
        packets = [] if self._said_goodbye else list(self.outbox)
        self.outbox.clear()
        if self.left and not self._said_goodbye:
            self._said_goodbye = True
            packets.append(Packet("configuration_acknowledged", {}))
        return packets

    def end(self) -> None:
        self.left = self._said_goodbye = True

    def sense(self, tick: int, acts: tuple[ActReport, ...], protection: Protection) -> Percept:
        """Once a tick."""
        body = self.player.sense(self.surroundings.last_death)
        self.entities.keep_nearest(body.position)
        self.blocks.keep_nearest(body.position)
        hurts, pickups = self.entities.drain()
        inventory, container = self.inventory.sense()
        update = self.blocks.map.drain(body.position)
        return Percept(
            session=self.session,
            tick=tick,
            in_world=self.in_world,
            realm=self.surroundings.sense(self.blocks.biome_at(body.block)),
            body=body,
            inventory=inventory,
            held=self.inventory.held,
            container=container,
            entities=self.entities.sense(self._is_clear),
            map=update,
            chunks_pending=len(self.blocks.map.pending),
            acts=acts,
            chat=self.chat.drain(),
            hurts=hurts,
            pickups=pickups,
            players=self.chat.online,
            name=self.name,
            protection=protection,
        )

    def _is_clear(self, one: Vec3, other: Vec3) -> bool:
        return clear_line(self.game, self.blocks.map, one, other)

    def on_respawn(self, fields: dict[str, Any]) -> None:
        self.lives += 1
        old = self.surroundings.realm
        self.surroundings.enter(fields)
        new = self.surroundings.realm
        if (new.dimension, new.min_y, new.height) != (old.dimension, old.min_y, old.height):
            self.session += 1
            self.blocks.start_afresh(self.surroundings.realm)
            self.entities.clear()

    def on_tags(self, fields: dict[str, Any]) -> None:
        """They come again when the server reloads its data packs."""
        tags = self._tags = self._tags | tags_of(fields)
        self.game = retagged(self.game.version, tags.get("block", {}), tags.get("fluid", {}))

    def on_game_state_change(self, fields: dict[str, Any]) -> None:
        if fields["reason"] == "change_game_mode":
            self.surroundings.set_game_mode(list(GAME_MODES)[int(fields["gameMode"])])
        elif fields["reason"] == "win_game":
            self.player.ask_to_respawn()

    def on_ping(self, fields: dict[str, Any]) -> None:
        # Answered in its place among the packets: anti-cheats learn from it what the bot has seen.
        self.send("pong", id=fields["id"])

    def on_chunk_batch_finished(self, _: dict[str, Any]) -> None:
        self.send("chunk_batch_received", chunksPerTick=CHUNKS_PER_TICK)

    def on_start_configuration(self, _: dict[str, Any]) -> None:
        self.left = True
        self.chat.acknowledge()
