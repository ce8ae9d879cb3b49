"""The five cores in one process, without ROS: for quick tests and large suites."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from itertools import count
from typing import ParamSpec, Self, TypeVar

from cairn.advisor.planner import Planner
from cairn.body.presence import Presence
from cairn.config.loading import overridden
from cairn.config.root import Config
from cairn.game.geometry import TICK_SECONDS
from cairn.goals.crew import Errand
from cairn.goals.dispatch import Surroundings
from cairn.goals.executive import Executive
from cairn.goals.mission import Mission
from cairn.memory.memory import open_memory
from cairn.reflexes.safety import Safety
from cairn.skills.runner import SkillRunner
from cairn.vocabulary.missions import MissionResult
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.plans import PlanReply, PlanRequest
from cairn.vocabulary.skills import Skill
from cairn.world.board import Board
from cairn.world.mirror import Mirror, Snapshots
from cairn.world.percept import Percept
from cairn.world.protection import Protection

P = ParamSpec("P")
T = TypeVar("T")


class _Thinker(ThreadPoolExecutor):
    """Knows whether it is thinking."""

    def __init__(self) -> None:
        super().__init__(1)
        self.last: Future[object] | None = None

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        thought = super().submit(fn, *args, **kwargs)
        self.last = thought  # type: ignore[assignment]
        return thought


class LocalBot:
    """Joins `config.link.server`. It is its own executive's crew."""

    def __init__(
        self, config: Config, *, board: Board | None = None, rejoins: bool = False
    ) -> None:
        self.mirror = Mirror()
        self._presence = Presence(config if rejoins else overridden(config, {"link.rejoin": False}))
        self._snapshots = Snapshots(self._presence.snapshot)
        self._thinkers = (_Thinker(), _Thinker())
        self.memory = open_memory(config, lasting=False)
        self._runner = SkillRunner(
            self.mirror, config, self._thinkers[0], self.memory, self.say, board
        )
        self._planner = Planner(config.planner, self._thinkers[1], self.memory)
        self.safety = Safety(self.mirror, config)
        self.safety.set_active(True)
        self._surroundings = Surroundings(self.mirror, config, self, self.memory)
        self.executive = Executive(self._surroundings)
        self._goal_ids = count()

    def __enter__(self) -> Self:
        self._presence.begin()
        return self

    def __exit__(self, *_: object) -> None:
        self._presence.leave("Stopped.")
        for thinker in self._thinkers:
            thinker.shutdown(wait=False, cancel_futures=True)

    def tick(self) -> Percept:
        percept = self._presence.sense()
        self.mirror.receive(percept)
        while request := self.mirror.wanted():
            self.mirror.restore(request, self._snapshots.answer(request, percept))
        self.safety.perceive()
        self.safety.request(self._runner.tick())
        command, preempted = self.safety.answer()
        self._runner.safety = self._surroundings.safety = self.safety.status
        if preempted is not None:
            self._runner.cancel(preempted.goal_id)
        self.executive.step()
        # Thinking costs the same ticks as across processes, but no wall time beyond its own.
        busy = [each.last for each in self._thinkers if each.last and not each.last.done()]
        spare = self._presence.command_deadline() - time.monotonic()
        unfinished = wait(busy, max(0.0, min(spare, TICK_SECONDS / 2))).not_done
        if not percept.ended:
            self._presence.act(replace(command, waiting=bool(unfinished)))
        return percept

    def submit(self, goal: str | Skill, timeout: float = 0.0) -> Mission:
        mission = Mission(goal, timeout)
        self.executive.submit(mission)
        return mission

    def run(self, goal: str | Skill, timeout: float = 0.0) -> MissionResult:
        mission = self.submit(goal, timeout)
        while mission.result is None:
            self.tick()
        return mission.result

    def is_ready(self) -> bool:
        return True

    def start(self, skill: Skill, resume: Checkpoint) -> Errand:
        errand, goal_id = Errand(resume), next(self._goal_ids).to_bytes(16)
        errand.cancel = partial(self._runner.cancel, goal_id)
        self._runner.start(goal_id, skill, resume, errand)
        return errand

    def say(self, text: str) -> None:
        self._presence.say(text)

    def protect(self, protection: Protection) -> None:
        self._presence.protect(protection)

    def plan(self, request: PlanRequest) -> Future[PlanReply]:
        return self._planner.plan(request)
