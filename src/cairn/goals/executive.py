"""The executive node's core: takes in goals and chat, minds rules and needs, and runs the queue."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.goals.companion.anomalies import Anomalies, Anomaly
from cairn.goals.companion.desk import Desk
from cairn.goals.companion.hearing import Hearing
from cairn.goals.companion.landmarks import protection
from cairn.goals.companion.outcomes import remember, remember_ore, tell
from cairn.goals.companion.rulebook import Rulebook
from cairn.goals.dispatch import Surroundings
from cairn.goals.mission import Hold, Mission, Origin
from cairn.goals.queue import GoalQueue
from cairn.goals.saved import SavedGoals
from cairn.goals.upkeep.deaths import Deaths
from cairn.goals.upkeep.keeper import Keeper
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import Status
from cairn.vocabulary.skills import Flee, Follow, Give, Goto, Logout, Observe, Say
from cairn.world.control import EMERGENCY_LOGOUT
from cairn.world.percept import Percept
from cairn.world.protection import Protection
from cairn.world.view import View

_HARMLESS = (Flee, Follow, Give, Goto, Logout, Observe, Say)
"""A goal that has only these left is not paused by an anomaly."""

_log = logging.getLogger(__name__)


class Executive:
    def __init__(self, surroundings: Surroundings) -> None:
        self.surroundings = surroundings
        self._queue = queue = GoalQueue(surroundings)
        self._rulebook = Rulebook(surroundings, queue)
        self._desk = Desk(surroundings, queue, self._rulebook)
        self._hearing = Hearing(surroundings)
        self._anomalies = Anomalies()
        self._deaths = Deaths(surroundings, queue)
        self._keeper = Keeper(surroundings, queue)
        self._saved = SavedGoals(surroundings.memory.agenda)
        self._inbox: list[Mission] = []
        """Messages wait here until the bot knows which game it is in."""
        self._seen = Percept()
        self._protection = Protection()
        self._was_stopped = False
        self._faults: set[str] = set()
        """Each is told once."""
        for mission in self._saved.restore():
            mission.on_end, mission.restored = partial(self._ended, mission.on_end), True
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
        mission.on_end = partial(self._ended, mission.on_end)
        self._inbox.append(mission)
        self._read_inbox()

    def cancel(self, mission: Mission) -> None:
        if mission in self._inbox:
            self._inbox.remove(mission)
        self._queue.end(mission, Code.CANCELLED, "cancelled")

    def step(self) -> None:
        """Call it at each tick, and whenever another node has answered."""
        surroundings = self.surroundings
        view, is_a_tick = surroundings.mirror.view, surroundings.percept is not self._seen
        if is_a_tick:
            with self._surviving():
                self._perceive(view, surroundings.percept)
        self._read_inbox()
        self._mind_the_emergency_stop()
        current = self.current
        between_steps = current is not None and current.is_between_steps
        if view is not None and surroundings.is_ready() and not self._deaths.is_settling:
            if current is not None and between_steps:
                remember_ore(current, view, surroundings.memory)
            if between_steps or (is_a_tick and surroundings.tick % TICKS_PER_SECOND == 0):
                with self._surviving():
                    self._take_initiative(view)
        if not self._deaths.is_settling:
            self._queue.step()
        self._saved.sync(self._queue.missions)
        if trouble := surroundings.memory.database.trouble:
            self._tell_once(f"I cannot use my memory file ({trouble}), so I may forget things.")

    def status(self) -> Status:
        surroundings, current = self.surroundings, self.current
        percept, safety, voice = surroundings.percept, surroundings.safety, surroundings.voice
        goals = [*self._queue.goals, *self._inbox]
        goal = self.foremost
        at_work = current or goal or Mission("")
        held = [each.hold.reason for each in goals if each.hold]
        waiting = tuple(str(each.goal) for each in goals if each is not goal)
        return replace(
            self._queue.totals(goal),
            in_world=percept.in_world,
            ready=surroundings.is_ready(),
            goal=str(goal.goal) if goal else "",
            origin=goal.origin if goal else "",
            step=at_work.step,
            done=at_work.progress.done,
            total=at_work.progress.total,
            note=at_work.progress.note,
            reflex=f"{safety.reflex}: {safety.cause}" if safety.reflex else "",
            queued=len(waiting),
            waiting=waiting,
            paused=surroundings.hindrance if safety.stopped else "".join(held[:1]),
            health=percept.body.health,
            food=percept.body.food,
            position=percept.body.position,
            notices=tuple(voice.notices),
            noticed=voice.noticed,
            uptime=percept.tick / TICKS_PER_SECOND,
            ended=percept.ended,
            plan=tuple(map(str, goal.course.steps)) if goal else (),
            plan_done=len(goal.course.finished) if goal else 0,
            llm_calls=surroundings.chronicle.llm_calls,
            cost_usd=surroundings.chronicle.cost_usd,
        )

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """The run ends with this node, and a fault in a rule or a chore is not worth that."""
        try:
            yield
        except Exception as error:
            if self._tell_once(f"There is a fault in my executive ({type(error).__name__})."):
                _log.exception("The executive goes on after a fault")

    def _tell_once(self, fault: str) -> bool:
        if is_new := fault not in self._faults:
            self._faults.add(fault)
            self.surroundings.voice.notify(fault)
        return is_new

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
        if view is not None:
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
        areas = protection(surroundings.memory, surroundings.percept.realm.dimension)
        if areas != self._protection and surroundings.memory.database.mishaps == mishaps:
            self._protection = areas
            surroundings.crew.protect(areas)

    def _mind_the_emergency_stop(self) -> None:
        if (stopped := self.surroundings.safety.stopped) != self._was_stopped:
            self._was_stopped = stopped
            held = "The emergency stop is held. I will not move until it is released."
            self.surroundings.voice.notify(held if stopped else "The emergency stop is released.")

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
        remember(mission, self.surroundings.memory)
        tell(mission, self.surroundings.voice)
        if mission.result and mission.result.ok:
            self._desk.stay_a_while(mission)
        on_end(mission)
