"""Times the team's scheduler on large graphs, with no nodes: python -m tools.scheduling

A round takes in every bot's result, gives every free bot its next task, and writes all of that to
the store. The exit status is 1 if the slowest round takes more than 50 ms of wall time.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from cairn.config.team import PolicyName
from cairn.game.geometry import Vec3
from cairn.team.graph import TaskGraph
from cairn.team.scheduling.policies import POLICIES
from cairn.team.scheduling.scheduler import Scheduler
from cairn.team.store import GraphStore
from cairn.team.tasks import Part, Task, Worker
from cairn.vocabulary.codes import Code

LIMIT_MS = 50.0
_WIDTH = 100
_ITEMS = [f"item_{number}" for number in range(40)]


def _layer_before(number: int) -> range:
    start = number // _WIDTH * _WIDTH
    return range(max(0, start - _WIDTH), start)


def _three_before(number: int, dice: random.Random) -> list[int]:
    return dice.sample(_layer_before(number), 3) if number >= _WIDTH else []


SHAPES: dict[str, Callable[[int, random.Random], list[int] | range]] = {
    "flat": lambda number, dice: [],
    "chains": lambda number, dice: [number - _WIDTH] * (number >= _WIDTH),
    "fan": lambda number, dice: [0] * (number > 0),
    "layered": _three_before,
    "dense": lambda number, dice: _layer_before(number),
    "failures": _three_before,
    "crews": lambda number, dice: [],
    "picky": lambda number, dice: [],
}
"""In failures, one attempt in ten fails. In crews, a task needs up to four bots. In picky, each
task needs an item or a named bot, and half of them have no able bot."""


def _place(dice: random.Random) -> Vec3:
    return dice.uniform(-200, 200), 64.0, dice.uniform(-200, 200)


def _part(shape: str, workers: list[Worker], dice: random.Random) -> Part:
    part = Part("!collect oak_log 4", wants={dice.choice(_ITEMS): 8}, place=_place(dice))
    if shape != "picky":
        return part
    if dice.random() < 0.2:
        return replace(part, bots=(dice.choice(workers).name,))
    return replace(part, needs={dice.choice(_ITEMS): dice.randint(1, 160)})


def _tasks(shape: str, count: int, workers: list[Worker], dice: random.Random) -> list[Task]:
    ids = [f"t{number}" for number in range(count)]
    return [
        Task(
            ids[number],
            f"Task {number}",
            tuple(
                _part(shape, workers, dice)
                for _ in range(dice.randint(1, 4) if shape == "crews" else 1)
            ),
            tuple(ids[earlier] for earlier in SHAPES[shape](number, dice)),
            dice.uniform(5, 60),
            max_attempts=5,
        )
        for number in range(count)
    ]


def measure(shape: str, policy: PolicyName, arguments: argparse.Namespace, file: Path) -> float:
    """Prints one row, and gives the slowest round's wall time."""
    dice = random.Random(arguments.seed)
    workers = [
        Worker(f"Bot{n}", _place(dice), {i: dice.randint(1, 64) for i in dice.sample(_ITEMS, 12)})
        for n in range(arguments.bots)
    ]
    tasks = _tasks(shape, arguments.tasks, workers, dice)
    failing = 0.1 if shape == "failures" else 0.0
    cpu: list[float] = []
    wall: list[float] = []
    with nullcontext() if arguments.no_store else GraphStore(file) as store:
        graph, scheduler = TaskGraph(store), Scheduler(policy)
        began = time.process_time()
        graph.insert(tasks)
        inserting = 1000 * (time.process_time() - began)
        del tasks
        given = 0
        while len(cpu) < arguments.rounds and (graph.busy or not cpu):
            graph.now += 30
            began, began_wall = time.process_time(), time.perf_counter()
            with graph.atomic():
                for bot in list(graph.busy):
                    if dice.random() < failing:
                        graph.fail(bot, Code.STUCK, "stuck")
                    else:
                        graph.succeed(bot)
                given += len(scheduler.round(graph, workers))
            cpu.append(1000 * (time.process_time() - began))
            wall.append(1000 * (time.perf_counter() - began_wall))
    times = (statistics.median(cpu), max(cpu), statistics.median(wall), max(wall), inserting)
    print(f"{shape:9}{policy:14}{len(cpu):7}{given:8}" + "".join(f"{ms:11.1f}" for ms in times))
    return max(wall)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=100)
    parser.add_argument("--tasks", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=1000, help="at most, for each graph")
    parser.add_argument("--seed", type=int, default=1001)
    parser.add_argument("--shape", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--policy", nargs="+", choices=POLICIES, default=list(POLICIES))
    parser.add_argument("--no-store", action="store_true", help="leave the disk out of it")
    arguments = parser.parse_args()
    heads = ("CPU median", "CPU worst", "wall med.", "wall worst", "insert all")
    print(f"{'shape':9}{'policy':14} rounds   parts" + "".join(f"{head:>11}" for head in heads))
    with tempfile.TemporaryDirectory() as folder:
        worst = max(
            measure(shape, policy, arguments, Path(folder, f"{shape}-{policy}"))
            for shape in dict.fromkeys(arguments.shape)
            for policy in dict.fromkeys(arguments.policy)
        )
    print(f"Slowest round: {worst:.1f} ms of wall time; the limit is {LIMIT_MS:g} ms.")
    return int(worst > LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
