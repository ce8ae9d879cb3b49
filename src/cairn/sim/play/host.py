"""The world and everyone in it, one tick at a time."""

from uuid import UUID

from cairn.codec.packets import Codec, Packet
from cairn.config.sim import SimConfig
from cairn.sim.model.entity import Text, translated
from cairn.sim.model.events import Announced
from cairn.sim.model.player import Player
from cairn.sim.model.world import World
from cairn.sim.net.accounts import Profile
from cairn.sim.net.channel import Channel
from cairn.sim.play.client import Client, Violation
from cairn.sim.play.columns import ColumnFrames
from cairn.sim.play.session import Session
from cairn.sim.play.telling import list_players
from cairn.sim.play.xray import AntiXray

_FORGETTING_TICKS = 600


class Host:
    def __init__(self, world: World, codec: Codec, config: SimConfig) -> None:
        self.world = world
        self.ticks = 0
        self.violations: list[Violation] = []
        self.records: dict[str, list[Packet]] = {}
        """The packets of the players named here are kept."""
        self.known_players: dict[UUID, Player] = {}
        """Whoever has joined, for when they come back."""
        self._config = config
        self._xray = AntiXray(world, config)
        self._frames = ColumnFrames(world, codec, self._xray)
        self._sessions: dict[Channel, Session] = {}

    def join(self, channel: Channel, profile: Profile, view_distance: int, clock: float) -> None:
        if profile.uuid not in self.known_players:
            self.known_players[profile.uuid] = Player(self.world, *profile, self._config.game_mode)
        player = self.known_players[profile.uuid]
        for session in list(self._sessions.values()):
            if session.player is player:
                self._kick(session, translated("multiplayer.disconnect.duplicate_login"))
        player.kick_reason = None
        self.world.add(player)
        for session in self._sessions.values():
            list_players(session.client, [player])
        client = Client(channel, player, self._config, self.violations, clock)
        self._sessions[channel] = Session(client, self._frames, view_distance)
        list_players(client, self.world.players.values())
        self.world.emit(Announced(translated("multiplayer.player.joined", player.display_name)))

    def leave(self, channel: Channel) -> None:
        if channel in self._sessions:
            player = self._sessions.pop(channel).player
            player.close_menu()
            player.get_up()
            player.using, player.sneaking, player.sprinting = None, False, False
            player.remove()
            del self.world.players[player.name]
            for session in self._sessions.values():
                session.client.send("player_remove", players=[player.uuid])
            self.world.emit(Announced(translated("multiplayer.player.left", player.display_name)))

    def tick(self) -> None:
        world, sessions = self.world, list(self._sessions.values())
        self.ticks += 1
        for session in sessions:
            session.receive(self.records.get(session.player.name))
        for session in sessions:
            session.show_slots()
        world.tick()
        for session in sessions:
            session.act()
        changed, world.changed_blocks = world.changed_blocks, set()
        changed.update([near for block in changed for near in self._xray.revealed_by(block)])
        for block in changed:
            self._frames.outdate(block)
        for session in sessions:
            session.report(changed)
        world.events.clear()
        for entity in world.entities.values():
            entity.jolted = False
        for session in sessions:
            if reason := session.player.kick_reason:
                self._kick(session, reason)
        if self.ticks % _FORGETTING_TICKS == 0:
            views = (each.streaming.view for each in sessions)
            self._frames.forget_all_but(world.simulated.union(*views))

    def shut_down(self) -> None:
        for session in list(self._sessions.values()):
            self._kick(session, translated("multiplayer.disconnect.server_shutdown"))

    def _kick(self, session: Session, reason: Text) -> None:
        session.client.send("kick_disconnect", reason=reason)
        session.client.channel.hang_up()
        self.leave(session.client.channel)
