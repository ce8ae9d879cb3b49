"""The safety node's core: a deterministic function of Percepts, requests and parameters."""

from dataclasses import dataclass, replace

from cairn.config.root import Config
from cairn.manoeuvres.pilot import STAND, WAIT, Pilot, Ticks
from cairn.reflexes import mobs
from cairn.reflexes.floating import Surface
from cairn.reflexes.reflex import Claim, Reflex, SafetyPilot
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command
from cairn.world.control import CommandRequest, SafetyStatus
from cairn.world.mirror import Mirror

REFLEXES = (Surface, *mobs.REFLEXES)
"""Each interrupts those after it."""

_LATE_TICKS = 3
_CANCEL_AGAIN_TICKS = 10


@dataclass(slots=True)
class _Engaged:
    reflex: Reflex
    cause: str
    ticks: Ticks[None]


class Safety:
    def __init__(self, mirror: Mirror, config: Config) -> None:
        self.status = SafetyStatus()
        self._mirror = mirror
        self._config = config
        self._pilot: Pilot | None = None
        self._request = CommandRequest()
        self._engaged: _Engaged | None = None
        self._override = STAND
        self._cancelled = b""

    def set_active(self, active: bool) -> None:
        self._engaged = None
        self.status = SafetyStatus(active, preempted_tick=self.status.preempted_tick)

    def request(self, request: CommandRequest) -> None:
        self._request = request

    def perceive(self) -> None:
        """Give the reflexes the mirror's latest Percept."""
        view = self._mirror.view
        if view is None or not self._is_on_guard() or not view.percept.in_world:
            self._engaged = None
            return
        if self._pilot is None:
            self._pilot = SafetyPilot(view, self._config)
            self._reflexes = [kind(self._pilot) for kind in REFLEXES]
        self._pilot.request = self._request
        for reflex in self._reflexes:
            reflex.notice()
        self._engage(self._pilot)
        if self._engaged is not None:
            try:
                self._override = next(self._engaged.ticks)
            except (StopIteration, Failure):
                self._engaged = None

    def can_answer(self) -> bool:
        """False while this tick's request would matter and has yet to come."""
        return not self._is_on_guard() or self._preempting() or self._lateness() <= 0

    def answer(self) -> tuple[Command, CommandRequest | None]:
        """This tick's command, and the request whose goal is to be cancelled, if any."""
        percept = self._mirror.latest
        assert percept is not None
        lateness = self._lateness()
        # Acts are carried out once however often they are named, so a recent wish can stand in.
        request = self._request if lateness <= _LATE_TICKS else CommandRequest(WAIT)
        command = replace(request.command, waiting=request.command.waiting or lateness > 0)
        preempted = None
        if not self._is_on_guard():
            command = WAIT
        elif self._preempting():
            command = replace(self._override, waiting=bool(request.skill))
            preempted = self._preempt(request, percept.tick)
        elif self._engaged is not None:
            command = _overlaid(command, self._override)
        shown = self._engaged if self._preempting() else None
        self.status = replace(
            self.status,
            reflex=shown.reflex.name if shown else "",
            cause=shown.cause if shown else "",
        )
        return replace(command, session=percept.session, tick=percept.tick), preempted

    def _is_on_guard(self) -> bool:
        return self.status.active and self._mirror.current

    def _preempting(self) -> bool:
        return self._engaged is not None and self._engaged.reflex.claim is Claim.PREEMPT

    def _lateness(self) -> int:
        percept, command = self._mirror.latest, self._request.command
        if percept is None or percept.session != command.session:
            return _LATE_TICKS + 1
        return percept.tick - command.tick

    def _engage(self, pilot: Pilot) -> None:
        for reflex in self._reflexes:
            if self._engaged is not None and self._engaged.reflex is reflex:
                return
            if cause := reflex.cause():
                self._engaged = _Engaged(reflex, cause, reflex.respond())
                return

    def _preempt(self, request: CommandRequest, tick: int) -> CommandRequest | None:
        recently = tick - self.status.preempted_tick < _CANCEL_AGAIN_TICKS
        if not request.skill or (request.goal_id == self._cancelled and recently):
            return None
        self._cancelled = request.goal_id
        self.status = replace(self.status, preempted_tick=tick)
        return request


def _overlaid(command: Command, override: Command) -> Command:
    return replace(
        command,
        move=override.move or command.move,
        look=override.look or command.look,
        hands=override.hands or command.hands,
        window=override.window or command.window,
    )
