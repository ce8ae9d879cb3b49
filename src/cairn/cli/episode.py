"""The process of one benchmark episode. It is here because the ROS contestant needs `cli`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from action_msgs.msg import GoalStatusArray
from rclpy.qos import qos_profile_action_status_default

import cairn.msg as msg
from cairn.bench.peers.mineflayer import as_mineflayer
from cairn.bench.suites.contestant import ActionLog, Advance, Contestant
from cairn.bench.suites.episode import Episode, Player, Step
from cairn.bench.suites.one_process import in_one_process, team_in_one_process
from cairn.bench.suites.playing import play
from cairn.cli.fleet import Fleet
from cairn.cli.muster import prepare_team
from cairn.cli.preparation import written
from cairn.cli.supervisor import Supervisor
from cairn.client.bot import Bot
from cairn.config.loading import overridden
from cairn.config.root import Config
from cairn.nodes import names
from cairn.nodes.actions import action_type
from cairn.nodes.namespace import claim, member_of
from cairn.nodes.sending import SentGoal
from cairn.nodes.wire import from_message
from cairn.team.graph import TaskGraph
from cairn.team.members import worker_of
from cairn.team.overview import overview
from cairn.team.records import write_records
from cairn.team.store import GraphStore
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionRequest, MissionResult, Status
from cairn.vocabulary.outcome import Outcome
from cairn.vocabulary.skills import SKILLS, Skill


class _Captions:
    """An action's status names no arguments. The executive's does, but may come before or after."""

    def __init__(self) -> None:
        self._text = ""
        self._is_taken = False
        self._waiting: Step | None = None

    def hear(self, text: str) -> None:
        if text != self._text:
            self._text, self._is_taken = text, False
            if self._waiting is not None and self._waiting.end is None:
                self.put_on(self._waiting)

    def put_on(self, step: Step) -> None:
        """One that is taken stands in until another comes, since a step may be repeated."""
        self._waiting = step
        if self._text.partition(" ")[0] == step.step.partition(" ")[0]:
            step.step = self._text
            self._waiting = step if self._is_taken else None
            self._is_taken = True


class _SkillWatch:
    """Logs each goal of one skill's action, from the outside, as any ROS tool could."""

    def __init__(
        self, bot: Bot, skill: type[Skill], log: ActionLog, captions: _Captions, member: str = ""
    ) -> None:
        """With a `member`, `bot` is its team."""
        self._log, self._captions, self._name, self._member = log, captions, skill.name(), member
        action = f"/{member_of(bot.namespace, member)}/{self._name}" if member else self._name
        self._service = action_type(skill).Impl.GetResultService
        self._results = bot.node.create_client(self._service, f"{action}/_action/get_result")
        self._seen: set[bytes] = set()
        topic = f"{action}/_action/status"
        bot.node.create_subscription(
            GoalStatusArray, topic, self._on_goals, qos_profile_action_status_default
        )

    def _on_goals(self, message: Any) -> None:
        for goal_id in (each.goal_info.goal_id for each in message.status_list):
            if bytes(goal_id.uuid) not in self._seen:
                self._seen.add(bytes(goal_id.uuid))
                answer = self._results.call_async(self._service.Request(goal_id=goal_id))
                self._captions.put_on(step := self._log.begin(self._name, self._member))
                answer.add_done_callback(partial(self._on_result, step))

    def _on_result(self, step: Step, answer: Any) -> None:
        self._log.end(step, from_message(Outcome, answer.result().result))


@contextmanager
def across_processes(episode: Episode, config: Config, log: ActionLog) -> Iterator[Advance]:
    sent: SentGoal | None = None
    captions = _Captions()

    def advance(request: MissionRequest) -> MissionResult | None:
        nonlocal sent
        bot.spin()
        captions.hear(bot.status.step)
        log.reflex = bot.status.reflex
        if sent is None and bot.is_listening():
            sent = bot.send(request.goal, request.timeout)
        if (ending := supervisor.check()) is not None:
            reason = ending.last_words or f"the {ending.node} node ended"
            return MissionResult(False, Code.DISCONNECTED, reason)
        if sent is None or sent.result is None:
            return None
        result, sent = sent.result, None
        return result

    with ExitStack() as stack:
        memory = Path(stack.enter_context(TemporaryDirectory(prefix="cairn-"))) / "memory.sqlite"
        file = written(overridden(config, {"memory.file": str(memory)}), log.folder / "cairn.yaml")
        namespace = stack.enter_context(claim("bench"))
        bot = stack.enter_context(Bot(namespace))
        for skill in SKILLS.values():
            if skill.primitive:
                _SkillWatch(bot, skill, log, captions)
        supervisor = stack.enter_context(Supervisor(namespace, file, partial(print, flush=True)))
        yield advance


class _Onlooker:
    """Follows one bot of a team."""

    def __init__(self, team: Bot, name: str, log: ActionLog) -> None:
        self.name = name
        self.status = Status()
        self._captions = _Captions()
        topic = f"/{member_of(team.namespace, name)}/{names.STATUS}"
        team.node.create_subscription(msg.Status, topic, self._on_status, names.LATCHED)
        for skill in SKILLS.values():
            if skill.primitive:
                _SkillWatch(team, skill, log, self._captions, name)

    def _on_status(self, message: Any) -> None:
        self.status = from_message(Status, message)
        self._captions.hear(self.status.step)


@contextmanager
def team_across_processes(episode: Episode, config: Config, log: ActionLog) -> Iterator[Advance]:
    sent: SentGoal | None = None
    words, result = "", None

    def advance(request: MissionRequest) -> MissionResult | None:
        nonlocal sent, words, result
        team.spin()
        log.reflex = bots[0].status.reflex
        if (sent is None or result is not None) and team.is_listening():
            sent, words = team.send(request.goal, request.timeout), request.goal
        result = fleet.lost(team) or (sent.result if sent else None)
        return result

    with TemporaryDirectory(prefix="cairn-") as folder:
        file = Path(folder, "graph.sqlite")
        config = overridden(config, {"team.file": str(file)})
        members = [
            overridden(each, {"memory.file": str(Path(folder, f"{each.link.name}.sqlite"))})
            for each in episode.members(config)
        ]
        with prepare_team(config, members, "bench") as ready, Bot(ready.namespace) as team:
            bots = [_Onlooker(team, name, log) for name in config.team.roster]
            with Fleet(ready, partial(print, flush=True)) as fleet:
                yield advance
        workers = [worker_of(bot.name, bot.status) for bot in bots]
        with GraphStore(file) as store:
            state = replace(
                overview(graph := TaskGraph(store), workers),
                goal=words,
                policy=config.team.policy,
                note=result.reason if result else "",
                ended=True,
                ok=bool(result and result.ok),
            )
            write_records(log.folder, graph, workers, state)


if __name__ == "__main__":
    contestants: dict[Player, Contestant] = {
        "ros": across_processes,
        "local": in_one_process,
        "mineflayer": as_mineflayer,
    }
    teams: dict[Player, Contestant] = {"ros": team_across_processes, "local": team_in_one_process}
    play(Path(sys.argv[1]), contestants, teams)
