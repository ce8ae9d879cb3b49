"""Each bot passes on what an owner says to the whole team, and that is to be done once."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from cairn.chat.addressing import hearers, member_called, without_the_call
from cairn.codec.versions import DEFAULT_VERSION
from cairn.game.game import load_game
from cairn.goals.voice import sentence
from cairn.team.goal import TeamGoal
from cairn.vocabulary.missions import Status

_ECHO_SECONDS = 3.0
"""How much later than the first another bot may report a line."""
_LONGEST_REPLY = 240


class Orders:
    def __init__(
        self, roster: Sequence[str], submit: Callable[[TeamGoal], None], say: Callable[[str], None]
    ) -> None:
        self._roster, self._submit, self._say = roster, submit, say
        self._reports: dict[tuple[str, str], tuple[float, Counter[str]]] = {}

    def hear(self, bot: Status, speaker: str, text: str, now: float) -> None:
        """`bot` has heard it. One that was started elsewhere may not know its mates' names."""
        text = without_the_call(text, self._roster)
        if member_called(text, self._roster) or not self._is_new(bot.name, (speaker, text), now):
            return
        is_answered, _ = hearers(text, load_game(bot.version or DEFAULT_VERSION), speaker)
        goal = TeamGoal(text, speaker=speaker, on_end=partial(self._tell, is_answered))
        self._submit(goal)
        if not (is_answered or goal.result):
            self._say("OK.")

    def _is_new(self, bot: str, line: tuple[str, str], now: float) -> bool:
        """A line that was said twice counts twice, whichever bots have heard it."""
        self._reports = {each: kept for each, kept in self._reports.items() if now < kept[0]}
        _, reports = self._reports.get(line, (now, Counter()))
        known = max(reports.values(), default=0)
        reports[bot] += 1
        self._reports[line] = now + _ECHO_SECONDS, reports
        return reports[bot] > known

    def _tell(self, is_answered: bool, goal: TeamGoal) -> None:
        result = goal.result
        if result and not is_answered and not result.was_called_off:
            sorry = "" if result.ok else "Sorry, we could not do that: "
            self._say(sentence(sorry + (result.reason[:_LONGEST_REPLY] or "done")))
