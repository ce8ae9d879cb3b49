"""The bot's whole stay on a server: one session after another, seen as one run of ticks."""

import logging
import math
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from cairn.body.avatar import MOST_UNSAID
from cairn.body.perception import Perception
from cairn.body.tally import Tally
from cairn.body.watch import Watch
from cairn.config.root import Config
from cairn.game.geometry import TICK_SECONDS
from cairn.protocol.clock import COMMAND_SECONDS
from cairn.protocol.kicks import Parting
from cairn.protocol.rejoining import Rejoining
from cairn.protocol.session import Refused
from cairn.vocabulary.codes import InputError
from cairn.world.command import Command
from cairn.world.percept import BodyState, MapUpdate, Percept
from cairn.world.protection import Protection

_GUARDED_TICKS = 10
"""Safety must have answered this recently for the bot to log in."""

_log = logging.getLogger(__name__)


class Presence:
    """Call `begin` once, then `sense` and `act` in turn. Ticks go on while the bot is away."""

    def __init__(self, config: Config, tally: Tally | None = None) -> None:
        self.asked_to_leave = False
        self.may_join = True
        self._config = config
        self._tally = tally or Tally()
        self._rejoining = Rejoining(config.link)
        self._dialler = ThreadPoolExecutor(1)
        self._joining: Future[Perception] | None = None
        self._watch: Watch | None = None
        """None while the bot is off the server."""
        self._at_login = Tally()
        self._last = Percept()
        self._away = self._ended = ""
        self._guarded_tick = -math.inf
        self._sensed_at = 0.0
        self._protection = Protection()
        self._unsaid: deque[str] = deque(maxlen=MOST_UNSAID)

    def begin(self) -> None:
        """Raises InputError if the first login of a run fails."""
        tally = self._tally
        if not tally.logins:
            self._enter(self._dial())
            return
        # No real session has this number, so every mirror knows that its map is out of date.
        body = BodyState(deaths=tally.deaths, teleports=tally.teleports)
        self._last = Percept(session=2**30 + tally.tick % 2**30, body=body, logins=tally.logins)
        self._part("The perception node was restarted.", Parting.PASSING)

    def sense(self) -> Percept:
        if self._watch is None:
            time.sleep(max(0.0, self._sensed_at + TICK_SECONDS - time.monotonic()))
            if not self._ended:
                self._mind_the_login()
        self._tally.tick += 1
        percept = self._sense_world(self._watch) if self._watch else self._sense_nothing()
        self._sensed_at = time.monotonic()
        if self._watch is None:
            away = "" if self._ended else self._away
            percept = replace(percept, in_world=False, away=away, ended=self._ended)
        self._last = percept
        return percept

    def command_deadline(self) -> float:
        if self._watch is None:
            return self._sensed_at + COMMAND_SECONDS
        return self._watch.perception.command_deadline()

    def act(self, command: Command | None) -> None:
        if command is not None:
            self._guarded_tick = command.tick
        if self._watch is not None:
            self._watch.act(command and replace(command, tick=command.tick - self._at_login.tick))
        elif command is not None and command.logout:
            self.leave(command.logout)

    def leave(self, reason: str) -> None:
        """For good. The next Percept says so."""
        if self._ended:
            return
        self.asked_to_leave = True
        if self._watch is not None:
            self._watch.leave(reason)
        else:
            self._end(reason)

    def snapshot(self) -> list[MapUpdate]:
        """Empty until this process has joined."""
        return self._perception.snapshot() if self._last.realm.version else []

    def say(self, text: str) -> None:
        if self._watch is None:
            self._unsaid.append(text)
        else:
            self._watch.perception.say(text)

    def protect(self, protection: Protection) -> None:
        self._protection = protection
        if self._watch is not None:
            self._watch.perception.protect(protection)

    def _dial(self) -> Perception:
        # Also before, in case the process is killed in the middle of it.
        self._tally.tried_at = time.monotonic()
        try:
            (perception := Perception(self._config)).connect()
        finally:
            self._tally.tried_at = time.monotonic()
        return perception

    def _enter(self, perception: Perception) -> None:
        self._tally.logins += 1
        self._perception, self._watch = perception, Watch(perception)
        self._at_login = Tally.from_buffer_copy(self._tally)
        perception.protect(self._protection)
        while self._unsaid:
            perception.say(self._unsaid.popleft())

    def _sense_world(self, watch: Watch) -> Percept:
        percept, tally, at_login = watch.sense(), self._tally, self._at_login
        body = percept.body
        if at_login.is_alive and body.health <= 0 and not body.deaths:
            # It was killed while the server held a connection that had gone dead.
            at_login.deaths, at_login.is_alive = at_login.deaths + 1, False
        tally.is_alive = body.health > 0 and (tally.is_alive or percept.in_world)
        tally.deaths = at_login.deaths + body.deaths
        tally.teleports = at_login.teleports + body.teleports
        if (body.deaths, body.teleports) != (tally.deaths, tally.teleports):
            body = replace(body, deaths=tally.deaths, teleports=tally.teleports)
        if percept.ended:
            self._watch = None
            self.asked_to_leave |= watch.asked_to_leave
            parting = Parting.FINAL if watch.asked_to_leave else watch.perception.parting
            self._part(percept.ended, parting)
        # Skills stand down, but reflexes go on: the server may only be stalling.
        away = "The server does not answer." * watch.perception.is_unheard
        return replace(percept, tick=tally.tick, body=body, logins=tally.logins, away=away)

    def _sense_nothing(self) -> Percept:
        tick = self._tally.tick
        return replace(self._last, tick=tick, map=MapUpdate(), chat=(), hurts=(), pickups=())

    def _part(self, reason: str, parting: Parting) -> None:
        if self._rejoining.after_leaving(parting, self._tally.tried_at, time.monotonic()):
            self._stay_away(reason)
        else:
            self._end(reason)

    def _stay_away(self, reason: str) -> None:
        if reason != self._away:
            self._away = reason
            _log.warning("%s Trying to rejoin.", reason)

    def _end(self, reason: str) -> None:
        self._ended = reason
        if self._joining is not None:
            self._joining.add_done_callback(self._turn_back)

    def _turn_back(self, joined: Future[Perception]) -> None:
        if joined.exception() is None:
            joined.result().logout(self._ended)

    def _mind_the_login(self) -> None:
        now = time.monotonic()
        if self._joining is not None:
            if self._joining.done():
                joined, self._joining = self._joining, None
                self._take(joined, now)
        elif self._rejoining.has_run_out(now):
            minutes = self._config.link.rejoin_minutes
            self._end(f"Gave up rejoining after {minutes:g} minutes. {self._away}")
        elif now >= self._rejoining.due and self.may_join and self._is_guarded():
            self._joining = self._dialler.submit(self._dial)

    def _is_guarded(self) -> bool:
        return self._tally.tick - self._guarded_tick <= _GUARDED_TICKS

    def _take(self, joined: Future[Perception], now: float) -> None:
        try:
            self._enter(joined.result())
        except InputError as error:
            parting = error.parting if isinstance(error, Refused) else Parting.PASSING
            goes_on = self._rejoining.after_refusal(parting, now)
            (self._stay_away if goes_on else self._end)(str(error))
        else:
            self._away = ""
            _log.warning("Rejoined the server.")
