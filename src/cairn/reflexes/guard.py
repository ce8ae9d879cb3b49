"""One life's reflexes, veto and last resort, and how they make one command of a request."""

import logging
from dataclasses import replace
from typing import NamedTuple

from cairn.game.damage import fall_damage
from cairn.manoeuvres.steering import motion_of
from cairn.navigation.rules import natural_states
from cairn.navigation.tools import Tool, kit_of
from cairn.reflexes.arbiter import Arbiter, Engaged
from cairn.reflexes.foresight import brake, harm_ahead
from cairn.reflexes.harms import Openness
from cairn.reflexes.ranks import ASSISTING, PREEMPTING
from cairn.reflexes.reflex import Claim, SafetyPilot
from cairn.reflexes.veto import Veto
from cairn.world.command import Command
from cairn.world.control import EMERGENCY_LOGOUT, CommandRequest

_log = logging.getLogger(__name__)


class Ruling(NamedTuple):
    command: Command
    reflex: str = ""
    """The one that has preempted the skill."""
    cause: str = ""
    spares: frozenset[str] = frozenset()
    pause: str = ""
    veto: str = ""


class Guard:
    def __init__(self, pilot: SafetyPilot) -> None:
        self._pilot = pilot
        self._life = self._present_life()
        self._preempting = Arbiter(pilot, PREEMPTING)
        self._assisting = Arbiter(pilot, ASSISTING)
        self._veto = Veto(pilot)
        self._openness = Openness()
        _load_tables(pilot)

    def is_for_this_life(self) -> bool:
        return self._life == self._present_life()

    def perceive(self) -> None:
        self._pilot.is_in_the_open = self._openness(self._pilot.view)
        self._preempting.notice()
        self._assisting.notice()
        if self._preempting.step():
            self._assisting.release()

    def is_preempting(self) -> bool:
        return self._preempting.engaged is not None

    def release(self) -> None:
        self._preempting.release()
        self._assisting.release()

    def rule(self, request: CommandRequest) -> Ruling:
        self._pilot.request = request
        engaged = self._preempting.engaged
        ruling = self._take_over(engaged, request) if engaged else self._assist(request.command)
        command = self._pilot.issued = self._preempting.amend(ruling.command)
        return ruling if command is ruling.command else ruling._replace(command=command)

    def _present_life(self) -> tuple[int, int]:
        return self._pilot.percept.session, self._pilot.percept.body.deaths

    def _take_over(self, engaged: Engaged, request: CommandRequest) -> Ruling:
        health, reflex = self._pilot.percept.body.health, engaged.reflex
        if health <= self._pilot.config.safety.logout_health and (doom := self._preempting.doom()):
            cause = f"{doom}, at {health:.0f} health"
            return Ruling(Command(logout=f"{EMERGENCY_LOGOUT}: {cause}."), "logout", cause)
        # A cancellation is a handshake, which takes wall time.
        waiting = bool(request.skill) and request.skill not in reflex.spares
        # Whoever asks to leave the server may do so in the midst of any danger.
        logout = request.command.logout
        command = replace(engaged.command, waiting=waiting, logout=logout, urgent=True)
        return Ruling(command, reflex.name, engaged.cause, reflex.spares)

    def _assist(self, wish: Command) -> Ruling:
        engaged = self._assisting.step()
        if engaged and engaged.reflex.claim is Claim.PAUSE:
            return Ruling(replace(engaged.command, urgent=True), pause=engaged.reflex.name)
        try:
            wish, veto = self._veto.review(wish)
        except Exception as error:
            _log.exception("A fault in the veto")
            return Ruling(Command(), veto=f"the step could not be checked: {error!r}")
        return Ruling(_overlaid(wish, engaged.command) if engaged else wish, veto=veto)


def _load_tables(pilot: SafetyPilot) -> None:
    """Now, and not in the tick of the first threat."""
    game = pilot.game
    harm_ahead(pilot, motion_of(pilot), brake, 1)
    fall_damage(game, 0)
    natural_states(game)
    kit_of(game, pilot.percept).ticks(game, game.blocks.state("stone"), Tool("wooden_pickaxe"))
    game.blocks.outline(0)
    game.entities["player"]


def _overlaid(command: Command, override: Command) -> Command:
    return replace(
        command,
        move=override.move or command.move,
        look=override.look or command.look,
        hands=override.hands or command.hands,
        window=override.window or command.window,
        urgent=True,
    )
