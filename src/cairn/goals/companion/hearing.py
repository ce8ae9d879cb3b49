"""Decides which chat lines are orders. Only the sender that the packet names counts."""

import re
from collections.abc import Iterator

from cairn.chat.addressing import hearers, member_called, without_the_call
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
        team, own_name = surroundings.config.team, surroundings.config.link.name
        self._team = [name.lower() for name in (own_name, *team.roster) if team.namespace]
        self._refused_at = -_REFUSAL_TICKS

    def orders(self, percept: Percept) -> Iterator[tuple[str, str]]:
        """The speaker and the words of each line that an owner means for the bot."""
        talk = self._surroundings.memory.talk
        own_name = (percept.name or self._surroundings.config.link.name).lower()
        for line in percept.chat:
            if line.sender.lower() in ("", own_name, *self._team):
                continue
            is_owner = line.sender.lower() in self._owners
            talk.meet(line.sender, is_owner)
            if not line.text.strip() or _calls_another(line, own_name, percept.players):
                continue
            called = own_name if line.whispered else member_called(line.text.strip(), self._team)
            if called not in ("", own_name):
                continue
            if not is_owner:
                self._refuse(line, own_name, percept.tick)
                continue
            talk.add(line.sender, line.text)
            if called or not self._team:
                yield line.sender, line.text.strip()
            else:
                yield from self._shared(line.sender, line.text.strip())

    def _shared(self, speaker: str, text: str) -> Iterator[tuple[str, str]]:
        """Every bot of the team has heard this line, and a goal is to be done once."""
        text, view = without_the_call(text, self._team), self._surroundings.mirror.view
        is_mine, is_the_teams = hearers(text, view.game, speaker) if view else (False, True)
        if is_the_teams:
            self._surroundings.chronicle.order(speaker, text)
        if is_mine:
            yield speaker, text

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
