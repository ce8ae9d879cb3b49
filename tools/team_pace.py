"""Whether a team holds 20 ticks a second while it works: python -m tools.team_pace

The simulator runs in real time in this process, on the same cores. Percepts wait in ROS's queues
until the end, so that reading them costs nothing meanwhile.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil
from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.qos import QoSProfile

from cairn.client.bot import Bot
from cairn.config.sim import SimConfig
from cairn.game.geometry import TICKS_PER_SECOND
from cairn.nodes import names
from cairn.nodes.namespace import member_of
from cairn.nodes.wire import message_type
from cairn.sim.simulator import Simulator
from cairn.world.percept import Percept
from tools.rig import CAIRN, cpu_seconds, pss_megabytes

_LEAST_RATE = 19.8
_MOST_MISSED = 0.01
_JOIN_SECONDS = 180.0


class _Unread(MutuallyExclusiveCallbackGroup):
    def can_execute(self, entity: object) -> bool:
        return False


def _await(team: Bot, is_over: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not is_over() and time.monotonic() < deadline:
        team.spin(0.25)
    return bool(is_over())


def _taken(subscription: Any, since: float, until: float) -> list[tuple[float, Any]]:
    percepts = []
    while taken := subscription.handle.take_message(subscription.msg_type, False):
        if since <= (at := taken[1]["source_timestamp"] / 1e9) <= until:
            percepts.append((at, taken[0]))
    return percepts


def _by_namespace(run: psutil.Process) -> dict[str, list[psutil.Process]]:
    groups = {"cairn team": [run], "simulator": [psutil.Process()]}
    for child in run.children():
        for word in child.cmdline():
            if word.startswith("__ns:=/"):
                groups.setdefault(word.removeprefix("__ns:=/"), []).append(child)
    return groups


def _pace(percepts: list[tuple[float, Any]]) -> tuple[bool, str]:
    (began, first), (ended, last) = percepts[0], percepts[-1]
    rate = (last.tick - first.tick) / (ended - began)
    answers = np.array([percept.answered_in for _, percept in percepts])
    missed, p99 = int(np.isinf(answers).sum()), np.percentile(answers[np.isfinite(answers)], 99)
    words = f"{rate:5.2f} ticks/s, {missed} of {len(answers)} without a command"
    holds = rate >= _LEAST_RATE and missed <= _MOST_MISSED * len(answers)
    return holds, f"{words}, the rest answered in {1000 * p99:.1f} ms (p99)"


def measure(bots: int, goal: str, world: str, seconds: float) -> bool:
    namespace, roster = f"pace{os.getpid()}", [f"Cairn{place + 1}" for place in range(bots)]
    with ExitStack() as stack:
        server = stack.enter_context(Simulator(SimConfig(world=world)))
        command = [*CAIRN, "team", "--bots", str(bots), "--namespace", namespace]
        command += ["--server", f"127.0.0.1:{server.port}"]
        home = {"HOME": stack.enter_context(TemporaryDirectory())}
        run = psutil.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | home)
        stack.callback(run.wait)
        stack.callback(run.terminate)
        team = stack.enter_context(Bot(namespace))
        if not _await(team, lambda: team.status.ready, _JOIN_SECONDS):
            raise SystemExit("The team did not assemble.")
        depth = QoSProfile(depth=round(2 * seconds * TICKS_PER_SECOND))
        topics = {
            (own := member_of(namespace, name)): team.node.create_subscription(
                message_type(Percept),
                f"/{own}/{names.PERCEPT}",
                print,
                depth,
                callback_group=_Unread(),
            )
            for name in roster
        }
        groups = _by_namespace(run)
        before = {name: sum(map(cpu_seconds, group)) for name, group in groups.items()}
        since, first_tick, sent = time.time(), server.tick, team.send(goal)
        _await(team, lambda: sent.result, seconds)
        until, verdicts = time.time(), []
        print(f"The simulator made {(server.tick - first_tick) / (until - since):.2f} ticks/s.")
        after = {name: sum(map(cpu_seconds, group)) for name, group in groups.items()}
        print(f"{goal!r} for {until - since:.0f} s on {os.cpu_count()} cores:", end=" ")
        print(sent.result.reason if sent.result else dict(team.status.inventory))
        for name, group in groups.items():
            load = (after[name] - before[name]) / (until - since)
            holds, pace = (
                _pace(_taken(topics[name], since, until)) if name in topics else (True, "")
            )
            megabytes = sum(map(pss_megabytes, group))
            label = name.replace(namespace, "team")
            print(f"{label:12} {load:4.0%} of a core, {megabytes:4.0f} MB PSS  {pace}")
            verdicts.append(holds)
        for violation in server.violations:
            print("Flagged:", *violation)
        return all(verdicts) and not server.violations and (sent.result is None or sent.result.ok)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goal", nargs="?", default="gather 128 logs")
    parser.add_argument("--bots", type=int, default=4)
    parser.add_argument("--world", default="seed:1")
    parser.add_argument("--seconds", type=float, default=60.0)
    given = parser.parse_args()
    sys.exit(not measure(given.bots, given.goal, given.world, given.seconds))


if __name__ == "__main__":
    main()
