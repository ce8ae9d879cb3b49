"""The executive node's core: takes in goals and chat, minds rules and needs, and runs the queue."""

import secrets
from collections.abc import Callable
from functools import partial

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.goals.alarms import Alarms
from cairn.goals.companion.anomalies import Anomalies, Anomaly
from cairn.goals.companion.desk import Desk
from cairn.goals.companion.hearing import Hearing
from cairn.goals.companion.landmarks import protection
from cairn.goals.companion.outcomes import remember, remember_ore, tell
from cairn.goals.companion.rulebook import Rulebook
from cairn.goals.crew import Errand
from cairn.goals.dispatch import Surroundings
from cairn.goals.mission import Hold, Mission, Origin
from cairn.goals.queue import GoalQueue
from cairn.goals.receipts import Receipts
from cairn.goals.saved import SavedGoals
from cairn.goals.status import status_of
from cairn.goals.upkeep.deaths import Deaths
from cairn.goals.upkeep.keeper import Keeper
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import Status
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.skills import Flee, Follow, Give, Goto, Logout, Observe, Say
from cairn.world.control import EMERGENCY_LOGOUT
from cairn.world.percept import Percept
from cairn.world.protection import Protection
from cairn.world.view import View

_HARMLESS = (Flee, Follow, Give, Goto, Logout, Observe, Say)
"""A goal that has only these left is not paused by an anomaly."""
_UNCLAIMED = Hold("my team has yet to ask for it again", lambda: False)
"""The coordinator may have given it to another bot meanwhile."""


class Executive:
    def __init__(
        self, surroundings: Surroundings, run: int = 0, left_running: Errand | None = None
    ) -> None:
        """A restarted one is given the last one's `run`, and the skill that it had sent."""
        run = run or secrets.randbits(63)
        self._left_running = left_running
        self.surroundings = surroundings
        self._queue = queue = GoalQueue(surroundings)
        self._rulebook = Rulebook(surroundings, queue)
        self._desk = Desk(surroundings, queue, self._rulebook)
        self._hearing = Hearing(surroundings)
        self._anomalies = Anomalies()
        self._alarms = Alarms(surroundings)
        self._deaths = Deaths(surroundings, queue)
        self._keeper = Keeper(surroundings, queue)
        self._saved = SavedGoals(surroundings.memory.agenda, run)
        self._receipts = Receipts(surroundings.memory.agenda, run)
        self._inbox: list[Mission] = []
        """Messages wait here until the bot knows which game it is in."""
        self._seen = Percept()
        self._protection: Protection | None = None
        for mission in self._saved.restore(left_running):
            mission.on_end = partial(self._ended, mission.on_end)
            if mission.key and surroundings.config.team.namespace:
                mission.hold = mission.hold or _UNCLAIMED
            queue.missions.append(mission)
            surroundings.chronicle.goal(mission)
            surroundings.voice.post(f"I still have a goal: {mission.goal}")

    @property
    def current(self) -> Mission | None:
        """The mission at the controls."""
        return self._queue.current

    @property
    def foremost(self) -> Mission | None:
        """What the status is about. A chore or a rule that interrupts it is shown as its step."""
        goals = (*self._queue.goals, *self._inbox)
        return next((each for each in goals if not each.hold), self.current)

    @property
    def missions(self) -> list[Mission]:
        return [*self._queue.missions, *self._inbox]

    def submit(self, mission: Mission) -> None:
        """Its `on_end` may be called at once, if it is a question or is refused."""
        if self._receipts.answers(mission, self.missions):
            if (original := self.original(mission)).hold is _UNCLAIMED:
                original.hold = None
            return
        mission.on_end = partial(self._ended, mission.on_end)
        self._inbox.append(mission)
        self._read_inbox()

    def original(self, mission: Mission) -> Mission:
        """The mission that does its work: itself, unless its key had been sent before."""
        return self._receipts.original(mission)

    def cancel(self, mission: Mission) -> None:
        mission = self.original(mission)
        if mission in self._inbox:
            self._inbox.remove(mission)
        self._queue.end(mission, Code.CANCELLED, "cancelled")

    def step(self) -> None:
        """Call it at each tick, and whenever another node has answered."""
        surroundings = self.surroundings
        if self._left_running is not None:
            self._take_over(self._left_running)
        view, is_a_tick = surroundings.mirror.view, surroundings.percept is not self._seen
        if is_a_tick:
            with self._alarms.surviving():
                self._perceive(view, surroundings.percept)
        self._read_inbox()
        self._alarms.mind_the_emergency_stop()
        current = self.current
        between_steps = current is not None and current.is_between_steps
        if view is not None and surroundings.is_ready() and not self._deaths.is_settling:
            if current is not None and between_steps:
                remember_ore(current, view, surroundings.memory)
            if between_steps or (is_a_tick and surroundings.tick % TICKS_PER_SECOND == 0):
                with self._alarms.surviving():
                    self._take_initiative(view)
        if not self._deaths.is_settling:
            self._queue.step()
        self._saved.sync(self._queue.missions)
        self._alarms.mind_the_memory()

    def status(self) -> Status:
        return status_of(self.surroundings, self._queue, self._inbox, self.foremost)

    def _take_over(self, errand: Errand) -> None:
        """The crew is not ready until that skill has ended, so nothing has gone on without it."""
        if (outcome := errand.outcome) is None:
            return
        self._left_running, self.surroundings.not_before = None, outcome.tick
        for mission in (each for each in self._queue.missions if each.errand is errand):
            mission.errand = None
            if outcome.ok:
                mission.course.reasons.append(outcome.reason)
                mission.resume = Checkpoint()
            elif outcome.state != Checkpoint():
                mission.resume = outcome.state

    def _perceive(self, view: View | None, percept: Percept) -> None:
        last, self._seen = self._seen, percept
        for speaker, words in self._hearing.orders(percept):
            self.submit(Mission(words, speaker=speaker))
        if percept.session != last.session or percept.realm.dimension != last.realm.dimension:
            self._protect()
        if view and percept.session != last.session and self.surroundings.config.companion.owners:
            self._desk.warm_up(view)
        if percept.ended and not last.ended:
            # The model reads episodes, and the words of a kick are somebody else's.
            why = f" {percept.ended}" * percept.ended.startswith(EMERGENCY_LOGOUT)
            self.surroundings.memory.notes.add("episode", f"I left the server.{why}")
        if view is not None and not percept.away:
            self._deaths.watch(view, percept)
            running = self.current.running if self.current else None
            for anomaly in self._anomalies.watch(view.game, percept, running):
                self._take_seriously(anomaly)

    def _read_inbox(self) -> None:
        view, ended = self.surroundings.mirror.view, self.surroundings.percept.ended
        while self._inbox and (view or ended):
            mission = self._inbox.pop(0)
            if view is None:
                self._queue.end(mission, Code.DISCONNECTED, ended)
            else:
                self._desk.receive(mission, view)
                self._protect()

    def _protect(self) -> None:
        surroundings = self.surroundings
        mishaps = surroundings.memory.database.mishaps
        areas = protection(surroundings.memory, surroundings.last_known.realm.dimension)
        if areas != self._protection and surroundings.memory.database.mishaps == mishaps:
            self._protection = areas
            surroundings.crew.protect(areas)

    def _take_initiative(self, view: View) -> None:
        self._keeper.observe(view)
        surroundings, current = self.surroundings, self.current
        if surroundings.safety.reflex or surroundings.tick < self._desk.quiet_until:
            return
        is_called = current is not None and current.urgent and not current.is_endless
        is_paused = any(each.hold and each.hold.is_wary for each in self._queue.missions)
        if not (is_called or is_paused):
            self._rulebook.check(view)
        if not is_called:
            self._keeper.act(view, only_needs=is_paused)

    def _take_seriously(self, anomaly: Anomaly) -> None:
        """It pauses only if there is an owner, who can tell it to go on."""
        steps = [
            step for each in self._queue.missions if not each.hold for step in each.course.left
        ]
        at_risk = anomaly.risks_harm and not all(isinstance(step, _HARMLESS) for step in steps)
        news = f"{anomaly.news}."
        if at_risk and self.surroundings.config.companion.owners:
            for each in [each for each in self._queue.missions if each.origin != Origin.USER]:
                self._queue.end(each, Code.CANCELLED, anomaly.news)
            self._desk.keep_quiet()
            if self._queue.hold(Hold(anomaly.news, is_wary=True)):
                news += ' I have paused, so as to do no harm; say "go on" or "stop".'
        self.surroundings.voice.notify(news)

    def _ended(self, on_end: Callable[[Mission], None], mission: Mission) -> None:
        self._receipts.settle(mission)
        remember(mission, self.surroundings.memory)
        tell(mission, self.surroundings.voice)
        if mission.result and mission.result.ok:
            self._desk.stay_a_while(mission)
        on_end(mission)
