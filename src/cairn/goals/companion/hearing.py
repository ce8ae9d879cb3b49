"""Decides which chat lines are orders. Only the sender that the packet names counts."""

import re
from collections.abc import Iterator

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.goals.dispatch import Surroundings
from cairn.world.percept import ChatLine, Percept

NO_OWNER = "I have no owner yet, so I take no orders here. Start me with --owner and your name."
_NOT_YOURS = "Sorry, I only take orders from my owner."
_REFUSAL_TICKS = 120 * TICKS_PER_SECOND
_CALLED = re.compile(r"@([.*]?\w+)|([.*]?\w+)[,:]")


class Hearing:
    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self._owners = {name.lower() for name in surroundings.config.companion.owners}
        self._refused_at = -_REFUSAL_TICKS

    def orders(self, percept: Percept) -> Iterator[tuple[str, str]]:
        """The speaker and the words of each line that an owner means for the bot."""
        talk = self._surroundings.memory.talk
        own_name = (percept.name or self._surroundings.config.link.name).lower()
        for line in percept.chat:
            if line.sender.lower() in ("", own_name):
                continue
            is_owner = line.sender.lower() in self._owners
            talk.meet(line.sender, is_owner)
            if not line.text.strip() or _calls_another(line, own_name, percept.players):
                continue
            if is_owner:
                talk.add(line.sender, line.text)
                yield line.sender, line.text.strip()
            else:
                self._refuse(line, own_name, percept.tick)

    def _refuse(self, line: ChatLine, own_name: str, tick: int) -> None:
        """Seldom, so that nobody can make it flood the chat or talk on with another bot."""
        addressed = line.whispered or line.text.startswith("!") or own_name in line.text.lower()
        is_news = not self._owners and self._refused_at < 0
        if (addressed or is_news) and tick - self._refused_at >= _REFUSAL_TICKS:
            self._refused_at = tick
            self._surroundings.crew.say(_NOT_YOURS if self._owners else NO_OWNER)


def _calls_another(line: ChatLine, own_name: str, players: tuple[str, ...]) -> bool:
    """As in "Alex, stop" or "@Alex stop". A player may be called Mine, so a bare name is none."""
    called = _CALLED.match(line.text.strip().lower())
    name = called[1] or called[2] if called else ""
    return not line.whispered and name != own_name and name in map(str.lower, players)
