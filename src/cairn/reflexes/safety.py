"""The safety node's core: a deterministic function of Percepts, requests and parameters."""

from dataclasses import replace

from cairn.config.root import Config
from cairn.manoeuvres.pilot import WAIT
from cairn.reflexes.guard import Guard, Ruling
from cairn.reflexes.reflex import SafetyPilot
from cairn.world.command import Command
from cairn.world.control import CommandRequest, SafetyStatus
from cairn.world.mirror import Mirror

_LATE_TICKS = 3
_CANCEL_AGAIN_TICKS = 10
_NO_REQUEST = CommandRequest(WAIT)
_STOPPED = Ruling(WAIT, "emergency_stop", "held until it is released")


class Safety:
    def __init__(self, mirror: Mirror, config: Config) -> None:
        self.status = SafetyStatus()
        self.config = config
        """It may be replaced between two ticks."""
        self._mirror = mirror
        self._is_activated = False
        self._pilot: SafetyPilot | None = None
        self._guard: Guard | None = None
        self._is_guarding = False
        self._request = CommandRequest()
        self._cancelled = b""

    def set_active(self, active: bool) -> None:
        self._is_activated = active
        self.set_stopped(self.status.stopped)

    def set_stopped(self, stopped: bool) -> None:
        """The emergency stop holds the reflexes too, and outlasts any change of state."""
        self.status = replace(
            self.status, active=self._is_activated and not stopped, stopped=stopped
        )
        if not self.status.active:
            self._stand_down()
            self._show(_STOPPED if stopped else Ruling(WAIT))

    def forget(self) -> None:
        """Drop all that the reflexes have learnt."""
        self._stand_down()
        self._pilot = self._guard = None

    def request(self, request: CommandRequest) -> None:
        self._request = request

    def perceive(self) -> None:
        """Give the reflexes the mirror's latest Percept."""
        view = self._mirror.view
        wanted = self._is_on_duty() and self.config.safety.reflexes
        if view is None or not (wanted and view.percept.in_world):
            self._stand_down()
            return
        pilot = self._pilot = self._pilot or SafetyPilot(view, self.config)
        pilot.config, pilot.request = self.config, self._recent_request()
        if self._guard is None or not self._guard.is_for_this_life():
            self._stand_down()
            self._guard = Guard(pilot)
        self._is_guarding = True
        self._guard.perceive()

    def can_answer(self) -> bool:
        """False while this tick's request would matter and has yet to come."""
        preempting = self._guard is not None and self._guard.is_preempting()
        return not self._is_on_duty() or preempting or self._lateness() <= 0

    def answer(self) -> tuple[Command, CommandRequest | None]:
        """This tick's command, and the request whose goal is to be cancelled, if any."""
        percept, request = self._mirror.latest, self._recent_request()
        assert percept is not None
        if self._lateness() > 0:
            request = replace(request, command=replace(request.command, waiting=True))
        if not self._is_on_duty():
            ruling = _STOPPED if self.status.stopped else Ruling(WAIT)
        elif self._guard is not None and self._is_guarding:
            ruling = self._guard.rule(request)
        else:
            ruling = Ruling(request.command)
        self._show(ruling)
        if ruling.veto and request.skill:
            self.status = replace(
                self.status, veto=ruling.veto, vetoed_goal=request.goal_id, vetoed_tick=percept.tick
            )
        cancels = ruling.reflex and self._request.skill not in ruling.spares
        preempted = self._preempt(percept.tick) if cancels and self.status.active else None
        return replace(ruling.command, session=percept.session, tick=percept.tick), preempted

    def _is_on_duty(self) -> bool:
        return self.status.active and self._mirror.current

    def _stand_down(self) -> None:
        self._is_guarding = False
        if self._guard is not None:
            self._guard.release()

    def _show(self, ruling: Ruling) -> None:
        status = self.status
        if (status.reflex, status.cause, status.pause) != (
            ruling.reflex,
            ruling.cause,
            ruling.pause,
        ):
            self.status = replace(
                status, reflex=ruling.reflex, cause=ruling.cause, pause=ruling.pause
            )

    def _lateness(self) -> int:
        percept, command = self._mirror.latest, self._request.command
        if percept is None or percept.session != command.session:
            return _LATE_TICKS + 1
        return percept.tick - command.tick

    def _recent_request(self) -> CommandRequest:
        # Acts are carried out once however often they are named, so a recent wish can stand in.
        return self._request if self._lateness() <= _LATE_TICKS else _NO_REQUEST

    def _preempt(self, tick: int) -> CommandRequest | None:
        """A frozen skills node is sent one cancellation, which it finds when it thaws."""
        request = self._request
        recently = tick - self.status.preempted_tick < _CANCEL_AGAIN_TICKS
        told = request.goal_id == self._cancelled and (recently or self._lateness() > _LATE_TICKS)
        if not request.skill or told:
            return None
        self._cancelled = request.goal_id
        self.status = replace(self.status, preempted_tick=tick)
        return request
