"""The coordinator node's core: takes in the team's goals, and sees them through one by one."""

import logging
import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cairn.chat.understanding import understand
from cairn.codec.versions import DEFAULT_VERSION
from cairn.config.root import Config
from cairn.game.game import Game, load_game
from cairn.team.decomposing.contract import Decomposer, Team
from cairn.team.decomposing.routing import decompose
from cairn.team.dispatching import Dispatcher
from cairn.team.goal import TeamGoal
from cairn.team.graph import TaskGraph
from cairn.team.jobs import Foreman
from cairn.team.ledger import Keeper
from cairn.team.members import Member, Roster
from cairn.team.queue import TeamQueue
from cairn.team.records import write_records
from cairn.team.relaying import Relay, is_a_call
from cairn.team.reporting import Reporter
from cairn.team.scheduling.scheduler import Scheduler
from cairn.team.state import TeamState
from cairn.team.tasks import TaskState
from cairn.team.undertaking import Plan, Undertaking, has_begun
from cairn.vocabulary import intents
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.intents import Intent
from cairn.vocabulary.missions import MissionResult, Status
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Logout

_log = logging.getLogger(__name__)


class Coordinator:
    def __init__(
        self,
        config: Config,
        members: Sequence[Member],
        plan: Plan,
        store: Keeper | None = None,
        decomposer: Decomposer = decompose,
    ) -> None:
        """With a store, it goes on where the last coordinator stopped."""
        self.graph = graph = TaskGraph(store)
        self.roster = Roster(members, config.team.patience, graph.now)
        self._config, self._plan, self._decomposer = config, plan, decomposer
        self._queue = TeamQueue(graph)
        self._scheduler = Scheduler(config.team.policy)
        self._dispatcher = Dispatcher(graph, self.roster)
        self._reporter = Reporter(graph, self.roster, self._queue, config.team.policy)
        self._work: Undertaking | None = None
        self._relays: list[Relay] = []
        self._ended: list[tuple[TeamGoal, MissionResult]] = []
        """Senders are told only once the graph is stored."""
        self._resumes = any(has_begun(goal, graph) for goal in self._queue.goals[:1])

    @property
    def goals(self) -> list[TeamGoal]:
        return self._queue.goals

    def submit(self, goal: TeamGoal) -> None:
        """Its `on_end` may be called at once, if it is a question or is refused."""
        self.roster.refresh()
        try:
            if not 0 <= goal.timeout < math.inf:
                raise InputError(f"The timeout must be 0 or more, not {goal.timeout:g}.")
            self._receive(goal)
        except InputError as error:
            self._end(goal, Code.BAD_INPUT, str(error))
        self.step()

    def cancel(self, goal: TeamGoal) -> None:
        for relay in [each for each in self._relays if each.goal is goal]:
            self._relays.remove(relay)
            relay.cancel()
        if goal.result is None:
            self._end(goal, Code.CANCELLED, "cancelled")
        self.step()

    def step(self) -> None:
        """Call it whenever a status, a result or a plan has come."""
        self.roster.refresh()
        self.graph.now = self.roster.now
        with self.graph.atomic():
            while self.goals and (ending := self._pursue(self.goals[0])):
                self._end(self.goals[0], *ending)
        self._dispatcher.sync()
        for relay in list(self._relays):
            if self._is_assembled:
                relay.send()
            if ending := relay.ending():
                self._relays.remove(relay)
                self._end(relay.goal, *ending)
        while self._ended:
            goal, result = self._ended.pop(0)
            goal.end(result)

    def status(self) -> Status:
        return self._reporter.status(self._work, is_assembled=self._is_assembled)

    def state(self) -> TeamState:
        """Costly for a large graph."""
        return self._reporter.state(self.status())

    def write_records(self, folder: Path) -> None:
        write_records(folder, self.graph, self.roster.workers(), self.state())

    @property
    def _is_assembled(self) -> bool:
        return self.roster.is_assembled(were_at_work=self._resumes)

    @property
    def _game(self) -> Game:
        versions = (status.version for status in self.roster.statuses.values())
        return load_game(next(filter(None, versions), DEFAULT_VERSION))

    def _addressee(self, goal: TeamGoal) -> str:
        """Who "me" is. Outside the chat it is the first owner in view, or else the first."""
        owners = self._config.companion.owners
        seen = {name.lower() for status in self.roster.present.values() for name in status.players}
        return goal.speaker or min(owners, key=lambda name: name.lower() not in seen, default="")

    def _read(self, goal: TeamGoal) -> Intent | None:
        """A faulty goal is refused at its turn, when the game's version is known for sure."""
        with suppress(InputError):
            return understand(goal.words, self._game, self._addressee(goal))
        return None

    def _receive(self, goal: TeamGoal) -> None:
        words = goal.words
        match intent := self._read(goal):
            case intents.AddGoal():
                goal.words = intent.words
                self._queue.add(goal)
            case intents.Do() if is_a_call(intent) and self.roster.present:
                if isinstance(intent.steps[0], Logout):
                    self._end_goals(0, "told to leave")
                self._relay(goal, f"!{intent.steps[0]}")
            case intents.Do() | None:
                self._queue.add(goal)
            case intents.EndGoal(number):
                self._end(goal, Code.NONE, self._end_goals(number, "told to end it"))
            case intents.Show(intents.Topic.GOALS):
                lines = "; ".join(f"{n}. {each.words}" for n, each in enumerate(self.goals, 1))
                self._end(goal, Code.NONE, f"Our goals: {lines}." if lines else "We have no goals.")
            case intents.Stop():
                self._end_goals(0, "told to stop")
                self._relay(goal, "!stop", unheard="Stopped.")
            case intents.Pause() | intents.GoOn():
                self._queue.paused = isinstance(intent, intents.Pause) and bool(self.goals)
                self._queue.save()
                self._relay(goal, words, unheard="OK.")
            case _:
                self._relay(goal, words)

    def _relay(self, goal: TeamGoal, words: str, unheard: str = "") -> None:
        """With an answer for when it goes `unheard`, it does not wait for the bots to join."""
        if unheard and not self.roster.present:
            self._end(goal, Code.NONE, unheard)
            return
        self._relays.append(relay := Relay(goal, words, self.roster))
        if unheard:
            relay.send()

    def _end_goals(self, number: int, why: str) -> str:
        """0 is all of them."""
        if not self.goals:
            return "We have no goals."
        if number > len(self.goals):
            raise InputError(f"There is no goal {number}; we have {len(self.goals)}.")
        chosen = self.goals[number - 1 : number] if number else list(self.goals)
        for goal in chosen:
            self._end(goal, Code.CANCELLED, why)
        return f"Dropped: {'; '.join(goal.words for goal in chosen)}."

    def _pursue(self, goal: TeamGoal) -> tuple[Code, str] | None:
        if ended := self.roster.ended:
            return Code.DISCONNECTED, ended
        if not self._is_assembled:
            return None
        try:
            reason = self._advance(self._work or self._begin(goal))
        except Failure as failure:
            return failure.code, failure.reason
        except InputError as error:
            return Code.BAD_INPUT, str(error)
        except Exception as error:
            # One goal's fault must not take the queue down with it.
            _log.exception("%s failed", goal.words)
            return Code.INTERNAL, f"a fault in the coordinator: {error!r}"
        return None if reason is None else (Code.NONE, reason)

    def _begin(self, goal: TeamGoal) -> Undertaking:
        foreman = Foreman(self.graph, self.roster, self._decomposer, self._dispatcher.has_reported)
        self._work = Undertaking(goal, self.graph, self.roster, self._plan, foreman)
        self._dispatcher.goal_id = goal.id
        self._queue.save()
        return self._work

    def _advance(self, work: Undertaking) -> str | None:
        for ending in self._dispatcher.collect():
            work.note(ending)
        if self.roster.present and not self._queue.paused:
            team = Team(self._game, self._config, self.roster.present, self.graph)
            if (reason := work.step(team, self._addressee(work.goal))) is not None:
                return reason
            if self.graph.having(TaskState.READY):
                self._scheduler.round(self.graph, self.roster.workers())
        work.require_time_left()
        return None

    def _end(self, goal: TeamGoal, code: Code, reason: str) -> None:
        work = self._work if self._work and self._work.goal.id == goal.id else None
        result = self._reporter.conclude(work, code, reason)
        if work:
            work.close()
            self._work = None
        with self.graph.atomic():
            if has_begun(goal, self.graph):
                for task in list(self.graph.having(TaskState.RUNNING)):
                    self.graph.release(task.id, "the goal has ended")
            is_queued = any(each.id == goal.id for each in self.goals)
            told = self._queue.remove(goal.id, result) if is_queued else [goal]
        self._ended += [(each, result) for each in told]
