"""One player's time in the game: hands each packet to its part, and ticks the parts in order."""

import time
from collections.abc import Collection

from cairn.codec.packets import MalformedPacket, Packet
from cairn.game.geometry import BlockPos
from cairn.sim.model.entity import translated
from cairn.sim.model.events import Collected
from cairn.sim.model.world import SIMULATION_DISTANCE
from cairn.sim.net.greeting import MAX_PLAYERS
from cairn.sim.play.aim import Aim
from cairn.sim.play.chat import Chat
from cairn.sim.play.client import Client, Fields, Handlers
from cairn.sim.play.columns import ColumnFrames
from cairn.sim.play.combat import Combat
from cairn.sim.play.hands import Hands
from cairn.sim.play.movement import Movement
from cairn.sim.play.streaming import Streaming
from cairn.sim.play.telling import tell
from cairn.sim.play.tracking import Tracking
from cairn.sim.play.vitals import OVERWORLD, Vitals, world_state
from cairn.sim.play.windows import Windows

_KEEP_ALIVE_TICKS = 300
_KEEP_ALIVE_SECONDS = 15
_LOADING_TICKS = 60
_CLIENTS_SAY_LOADED_SINCE = 769


class Session:
    def __init__(self, client: Client, frames: ColumnFrames, view_distance: int) -> None:
        self.client, self.player = client, client.player
        self.streaming = Streaming(client, frames, view_distance)
        self._aim = Aim(client)
        self._movement = Movement(client, self._aim.settle)
        self._tracking = Tracking(client, self.streaming, self._movement.allow_jolt)
        self._vitals = Vitals(client, self._movement.envelope)
        self._windows = Windows(client)
        self._hands = Hands(client, self._aim, self._windows)
        self._combat = Combat(client, self._aim, self._tracking)
        self._chat = Chat(client)
        self._always: Handlers = {
            **self.streaming.handlers,
            **self._chat.handlers,
            **self._windows.handlers,
            "teleport_confirm": self._movement.take_confirmation,
            "arm_animation": self._combat.take_swing,
            "held_item_slot": self._hands.take_selection,
            "pong": client.take_pong,
            "keep_alive": self._take_keep_alive,
            "player_loaded": self._take_loaded,
            "client_command": self._take_command,
            "ping_request": lambda fields: client.send("ping_response", **fields),
        }
        self._once_loaded = self._movement.handlers | self._hands.handlers | self._combat.handlers
        self._ticks = self._loading_ticks = 0
        self._keep_alive: tuple[int, float] | None = None
        self._send_login()

    def receive(self, record: list[Packet] | None) -> None:
        client = self.client
        for packet, clock, tick in client.channel.arrivals():
            if self.player.kick_reason:
                break
            client.advance(clock, tick)
            if isinstance(packet, MalformedPacket):
                client.reject("bad_packet", str(packet), "disconnect.packetError")
                break
            if record is not None:
                record.append(packet)
            handler = self._always.get(packet.name)
            if handler is None and not self._loading_ticks and self.player.alive:
                handler = self._once_loaded.get(packet.name)
            if handler:
                handler(packet.fields)

    def show_slots(self) -> None:
        """Before the world's tick, as in vanilla: what a furnace makes is heard of a tick later."""
        self._windows.tick()

    def act(self) -> None:
        """What takes time: digging, eating and cooldowns."""
        self._ticks += 1
        self._loading_ticks = max(self._loading_ticks - 1, 0)
        self.player.invulnerable = self._loading_ticks > 0
        for part in (self._aim, self._hands, self._combat, self._chat):
            part.tick()

    def report(self, changed_blocks: Collection[BlockPos]) -> None:
        client = self.client
        self._movement.tick()
        self.streaming.send_changes(changed_blocks)
        for event in client.world.events:
            tell(client, event, self._tracking, self._chat)
            if isinstance(event, Collected):
                self.show_slots()
        for part in (self.streaming, self._tracking, self._vitals):
            part.tick()
        self._keep_in_touch()
        client.end_tick()

    def _send_login(self) -> None:
        client = self.client
        client.send(
            "login",
            entityId=self.player.id,
            isHardcore=False,
            worldNames=[OVERWORLD],
            maxPlayers=MAX_PLAYERS,
            viewDistance=client.config.view_distance,
            simulationDistance=SIMULATION_DISTANCE,
            reducedDebugInfo=False,
            enableRespawnScreen=not client.world.rules["doImmediateRespawn"],
            doLimitedCrafting=False,
            worldState=world_state(client),
            enforcesSecureChat=False,
        )
        self._vitals.send_rules()
        self._enter_world()

    def _enter_world(self) -> None:
        self.player.teleported = True
        self._movement.tick()
        self._vitals.send_settings()
        self.client.send_game_event("level_chunks_load_start")
        self.client.send("experience", experienceBar=0, level=0, totalExperience=0)
        self._windows.restart()
        self._loading_ticks = _LOADING_TICKS * (self.client.protocol >= _CLIENTS_SAY_LOADED_SINCE)

    def _take_loaded(self, fields: Fields) -> None:
        self._loading_ticks, self.player.invulnerable = 0, False

    def _take_command(self, fields: Fields) -> None:
        if fields["actionId"] == "perform_respawn" and not self.player.alive:
            had_bed = self.player.spawn_bed
            self.player.respawn()
            if had_bed and not self.player.spawn_bed:
                self.client.send_game_event("no_respawn_block_available")
            self._tracking.forget_all()
            self.streaming.restart()
            self.client.send("respawn", worldState=world_state(self.client), copyMetadata=0)
            self._vitals.restart()
            self._enter_world()

    def _keep_in_touch(self) -> None:
        if self._keep_alive is None and self._ticks % _KEEP_ALIVE_TICKS == 0:
            self._keep_alive = self._ticks, time.monotonic() + _KEEP_ALIVE_SECONDS
            self.client.send("keep_alive", keepAliveId=self._ticks)
        elif self._keep_alive and time.monotonic() > self._keep_alive[1]:
            self.player.kick(translated("disconnect.timeout"))
            self.client.flag("missing_ack", "a keep-alive was never answered")

    def _take_keep_alive(self, fields: Fields) -> None:
        if self._keep_alive is None or fields["keepAliveId"] != self._keep_alive[0]:
            self.client.reject("bad_packet", "a keep-alive was not asked for", "disconnect.timeout")
        self._keep_alive = None
