"""The state machine: which reflex has the controls."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from cairn.manoeuvres.pilot import STAND, Ticks
from cairn.reflexes.reflex import Reflex, SafetyPilot
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command

T = TypeVar("T")

FAULT_REST_TICKS = 20

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class Engaged:
    reflex: Reflex
    cause: str
    ticks: Ticks[None]
    command: Command = STAND


class Arbiter:
    """Each reflex interrupts those after it, and keeps the controls until it ends by itself."""

    def __init__(self, pilot: SafetyPilot, kinds: Sequence[type[Reflex]]) -> None:
        self.engaged: Engaged | None = None
        self._pilot = pilot
        self._resting_until: dict[type[Reflex], int] = {}
        self._told: set[tuple[type[Reflex], type[Exception]]] = set()
        self._reflexes = [kind(pilot) for kind in kinds]
        self._noticing = [it for it in self._reflexes if type(it).notice is not Reflex.notice]
        self._amending = [it for it in self._reflexes if type(it).amend is not Reflex.amend]

    def notice(self) -> None:
        for reflex in self._noticing:
            self._guarded(reflex, reflex.notice, None)

    def step(self) -> Engaged | None:
        """One that ends hands over within the tick. One that has nothing to do disturbs none."""
        for reflex in self._reflexes:
            if self.engaged is not None and self.engaged.reflex is reflex:
                if self._advance(self.engaged):
                    break
                self.engaged = None
            elif cause := self._guarded(reflex, reflex.cause, ""):
                newcomer = Engaged(reflex, cause, _responding(reflex))
                if self._advance(newcomer):
                    self.release()
                    self.engaged = newcomer
                    break
        return self.engaged

    def release(self) -> None:
        engaged, self.engaged = self.engaged, None
        if engaged is not None:
            self._guarded(engaged.reflex, engaged.ticks.close, None)

    def doom(self) -> str:
        engaged = self.engaged
        return self._guarded(engaged.reflex, engaged.reflex.doom, "") if engaged else ""

    def amend(self, command: Command) -> Command:
        for reflex in self._amending:
            command = self._guarded(reflex, partial(reflex.amend, command), command)
        return command

    def _advance(self, engaged: Engaged) -> bool:
        command = self._guarded(engaged.reflex, partial(next, engaged.ticks, None), None)
        engaged.command = command or STAND
        return command is not None

    def _guarded(self, reflex: Reflex, call: Callable[[], T], otherwise: T) -> T:
        """A reflex with a fault in it rests a while, so that the others get their turn."""
        kind = type(reflex)
        if kind in self._resting_until and self._pilot.percept.tick < self._resting_until[kind]:
            return otherwise
        try:
            return call()
        except Failure:
            return otherwise
        except Exception as error:
            self._resting_until[kind] = self._pilot.percept.tick + FAULT_REST_TICKS
            if (kind, type(error)) not in self._told:
                self._told.add((kind, type(error)))
                _log.exception("A fault in the reflex %s", reflex.name)
            return otherwise


def _responding(reflex: Reflex) -> Ticks[None]:
    """So that a fault in `respond` itself, too, comes at the first step."""
    yield from reflex.respond()
