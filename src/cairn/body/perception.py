"""The perception node's whole core: the session, the clock and the body."""

import time

from cairn.body.avatar import Avatar
from cairn.body.limbs import ANSWER_TICKS
from cairn.codec.packets import load_codec
from cairn.config.root import Config
from cairn.game.game import load_game
from cairn.game.geometry import TICK_SECONDS
from cairn.protocol.account import sign_in
from cairn.protocol.address import locate
from cairn.protocol.clock import Clock
from cairn.protocol.kicks import Parting
from cairn.protocol.play import Play
from cairn.protocol.session import Session
from cairn.protocol.status import choose_version
from cairn.protocol.turns import await_turn
from cairn.vocabulary.codes import Code
from cairn.world.command import Command
from cairn.world.percept import MapUpdate, Percept
from cairn.world.protection import Protection

_QUIET_TICKS = ANSWER_TICKS - 10
"""Before most acts that go unanswered are taken to be refused."""
_DOUBTFUL_TICKS = 25
"""Others give up sooner. That is no refusal if even the time has not been told meanwhile."""


class Perception:
    """Call `connect` once, then `sense` and `act` in turn, all from one thread."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._tells_the_time = False
        self._quiet_ticks, self._patience = 0, _QUIET_TICKS
        self._session: Session
        self._clock: Clock
        self._avatar: Avatar

    @property
    def ended(self) -> str | None:
        """Why the session is over, for people."""
        return self._session.ended

    @property
    def parting(self) -> Parting:
        return self._session.parting

    @property
    def is_unheard(self) -> bool:
        """The server, which tells the time each second, has said nothing for several."""
        return self._tells_the_time and self._quiet_ticks >= self._patience

    def connect(self) -> None:
        """Raises InputError if the bot may not or cannot join."""
        link = self._config.link
        address = locate(link)
        version = choose_version(address, link.version).name
        game = load_game(version)
        self._session = Session(link, address, load_codec(version))
        wanted = {*Play.packets(), *Clock.PACKETS}
        account = sign_in(link)
        if self._config.team.namespace:
            await_turn(address, self._config.team.login_spacing)
        login = self._session.open(account, game.blocks.state_count, wanted)
        self._clock = Clock(self._session.inbox)
        # Numbered from the time, so that mirrors can tell a restarted node's map from the old one.
        first_session = int(time.time()) % 2**30
        self._avatar = Avatar(
            self._config.body, game, login, self._session.new_chat_chain, first_session
        )

    def sense(self) -> Percept:
        """Wait until the next tick is due, and read what has arrived."""
        packets = self._clock.next_tick()
        self._tells_the_time = self._tells_the_time or any(
            it.name == "update_time" for it in packets
        )
        self._quiet_ticks = 0 if packets else self._quiet_ticks + 1
        if self.ended is not None:
            self._avatar.wind_up(self.ended)
        percept = self._avatar.sense(packets)
        is_refused = any(act.code == Code.SERVER_REFUSED for act in percept.acts)
        self._patience = _DOUBTFUL_TICKS if is_refused else _QUIET_TICKS
        return percept

    def command_deadline(self) -> float:
        """Until when, by time.monotonic(), the caller may wait for this tick's command."""
        return self._clock.deadline

    def act(self, command: Command | None) -> None:
        """None if no command came in time."""
        packets = self._avatar.act(command)
        hurry = command is not None and not command.waiting
        self._session.send(packets + self._clock.sign_off(hurry))

    def snapshot(self) -> list[MapUpdate]:
        return self._avatar.snapshot()

    def say(self, text: str) -> None:
        self._avatar.say(text)

    def protect(self, protection: Protection) -> None:
        self._avatar.protect(protection)

    def logout(self, reason: str, *, aloud: bool = False) -> None:
        packets = self._avatar.wind_up(reason, aloud=aloud)
        self._session.send(packets)
        if any(packet.name == "chat_message" for packet in packets):
            # Vanilla drops a message whose sender has gone by the time that it gets to it.
            time.sleep(TICK_SECONDS)
        self._session.close(reason)
