"""The bot in the game, without socket or clock: feed it packets, take a Percept, give a command."""

from collections.abc import Callable, Iterable
from itertools import islice

from cairn.body.acts import Acts
from cairn.body.body import Body
from cairn.body.speech import messages_of
from cairn.codec.packets import Packet
from cairn.config.body import BodyConfig
from cairn.game.game import Game
from cairn.protocol.play import Play
from cairn.protocol.wire import ChatChain
from cairn.vocabulary.codes import Code
from cairn.world.command import Command
from cairn.world.percept import MapUpdate, Percept
from cairn.world.protection import Protection, protected_areas

MOST_UNSAID = 32
"""Messages that may wait for their turn: about a minute's worth. Later ones are dropped."""


class Avatar:
    def __init__(
        self,
        config: BodyConfig,
        game: Game,
        login: Packet,
        new_chat_chain: Callable[[], ChatChain] = ChatChain,
        first_session: int = 1,
    ) -> None:
        self._config = config
        self._game = game
        self._new_chat_chain = new_chat_chain
        self._tick = 0
        self._acts = Acts()
        self._unsaid: list[str] = []
        self._protection = Protection()
        self._enter(login, first_session)

    def sense(self, packets: Iterable[Packet]) -> Percept:
        for packet in packets:
            if packet.name == "login":
                self._acts.abandon(Code.NOT_READY, "the bot was moved to another server")
                deaths = self._play.player.deaths
                self._enter(packet, self._play.session + 1)
                self._play.player.deaths = deaths
            else:
                self._play.receive(packet)
        self._body.check_life()
        self._tick += 1
        return self._play.sense(self._tick, self._acts.review(), self._protection)

    def act(self, command: Command | None) -> list[Packet]:
        return self._body.act(command, self._tick, self._unsaid)

    def say(self, text: str) -> None:
        self._unsaid += islice(messages_of(text), MOST_UNSAID - len(self._unsaid))

    def protect(self, protection: Protection) -> None:
        self._protection = protection
        self._body.protect(protected_areas(self._config, protection))

    def snapshot(self) -> list[MapUpdate]:
        return self._play.blocks.map.snapshot()

    def wind_up(self, reason: str, *, aloud: bool = False) -> list[Packet]:
        """Let go of everything, so that nothing is left in a window."""
        if aloud:
            self._unsaid[:0] = islice(messages_of(reason), 1)
        self._acts.abandon(Code.DISCONNECTED, reason)
        if self._unsaid and self._play.in_world:
            self._play.chat.send(self._unsaid[0])
        self._unsaid.clear()
        packets = self._play.take_outbox()
        self._play.end()
        return packets

    def _enter(self, login: Packet, session: int) -> None:
        self._play = Play(self._game, login.fields, self._new_chat_chain(), session)
        self._body = Body(self._config, self._play, self._acts)
        self.protect(self._protection)
