"""Cairn without ROS as a contestant."""

from collections.abc import Iterator
from contextlib import contextmanager

from cairn.bench.local import LocalBot
from cairn.bench.suites.contestant import ActionLog, Advance
from cairn.bench.suites.episode import Episode, Step
from cairn.config.root import Config
from cairn.goals.crew import Errand
from cairn.goals.mission import Mission
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionRequest, MissionResult
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.skills import Skill


@contextmanager
def in_one_process(episode: Episode, config: Config, log: ActionLog) -> Iterator[Advance]:
    running: dict[Errand, Step] = {}
    mission: Mission | None = None

    def note_endings() -> None:
        for errand in list(running):
            if errand.outcome is not None:
                log.end(running.pop(errand), errand.outcome)

    class LoggedBot(LocalBot):
        def start(self, skill: Skill, resume: Checkpoint) -> Errand:
            note_endings()
            errand = super().start(skill, resume)
            running[errand] = log.begin(str(skill))
            return errand

    def advance(request: MissionRequest) -> MissionResult | None:
        nonlocal mission
        if mission is None or mission.result is not None:
            mission = bot.submit(request.goal, request.timeout)
        percept = bot.tick()
        note_endings()
        safety = bot.safety.status
        log.reflex = safety.reflex and f"{safety.reflex}: {safety.cause}"
        if percept.ended:
            return MissionResult(False, Code.DISCONNECTED, percept.ended)
        return mission.result

    with LoggedBot(config) as bot:
        yield advance
