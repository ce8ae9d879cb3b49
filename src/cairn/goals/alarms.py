"""Tells the owners of trouble in the bot itself, without repeating it at every tick."""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.goals.dispatch import Surroundings

_SAME_TROUBLE_TICKS = 60 * TICKS_PER_SECOND
_log = logging.getLogger(__name__)


class Alarms:
    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self._was_stopped = False
        self._behind_at = -math.inf
        self._faults: set[str] = set()

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """A fault in a rule or a chore is not worth a restart, which would only meet it again."""
        try:
            yield
        except Exception as error:
            if self._tell_once(f"There is a fault in my executive ({type(error).__name__})."):
                _log.exception("The executive goes on after a fault")

    def mind_the_memory(self) -> None:
        database, tick = self._surroundings.memory.database, self._surroundings.tick
        if database.mishaps:
            self._tell_once("I cannot use my memory file, so I may forget things.")
        elif database.is_behind:
            # A disk that is nearly full takes one write and refuses the next.
            if tick - self._behind_at > _SAME_TROUBLE_TICKS:
                self._surroundings.voice.notify(
                    f"I cannot write my memory file ({database.trouble}). "
                    "I will keep what is new in mind, and write it when I can."
                )
            self._behind_at = tick

    def mind_the_emergency_stop(self) -> None:
        if (stopped := self._surroundings.safety.stopped) != self._was_stopped:
            self._was_stopped = stopped
            held = "The emergency stop is held. I will not move until it is released."
            self._surroundings.voice.notify(held if stopped else "The emergency stop is released.")

    def _tell_once(self, fault: str) -> bool:
        if is_new := fault not in self._faults:
            self._faults.add(fault)
            self._surroundings.voice.notify(fault)
        return is_new
