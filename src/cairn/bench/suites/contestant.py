"""Whoever plays an episode, and the log of its steps."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from cairn.bench.suites.episode import STEPS, Episode, Step, write_whole
from cairn.config.root import Config
from cairn.game.geometry import block_of
from cairn.vocabulary.missions import MissionRequest, MissionResult
from cairn.vocabulary.outcome import Outcome

_SAVED_AT_ONCE = 100


class ActionLog:
    """Saved as it changes, so that a killed episode leaves its steps."""

    def __init__(self, path: Path, clock: Callable[[], float]) -> None:
        self.steps: list[Step] = []
        self.reflex = ""
        """The one at the controls, with its cause."""
        self._path, self._clock = path, clock
        self._unsaved = 0

    @property
    def folder(self) -> Path:
        """The episode's."""
        return self._path.parent

    @property
    def step(self) -> str:
        return self.steps[-1].step if self.steps else ""

    @property
    def doing(self) -> str:
        return self.reflex or self.step

    def begin(self, text: str, bot: str = "") -> Step:
        self.steps.append(Step(step=text, bot=bot, start=self._clock()))
        self._save()
        return self.steps[-1]

    def end(self, step: Step, outcome: Outcome) -> None:
        step.end, step.reason = self._clock(), outcome.reason
        step.outcome = "ok" if outcome.ok else outcome.code.name.lower()
        self._save()

    def _save(self) -> None:
        """A long log is saved less often, or hours of play would be spent on rewriting it."""
        self._unsaved += 1
        if self._unsaved * _SAVED_AT_ONCE >= len(self.steps):
            self.flush()

    def flush(self) -> None:
        self._unsaved = 0
        write_whole(self._path, STEPS.dump_json(self.steps, indent=1).decode())


Advance = Callable[[MissionRequest], MissionResult | None]
"""Sends the goal unless one is under way, and lets about a tick pass. Gives each result once."""
Contestant = Callable[[Episode, Config, ActionLog], AbstractContextManager[Advance]]
"""Joins `config.link.server`, and stays in the world until it is closed."""


def goal_of(episode: Episode) -> str:
    if episode.destination is None:
        return episode.task.goal
    return "!goto {} {} {}".format(*block_of(episode.destination))
