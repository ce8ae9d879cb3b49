"""Hours of goals and travel, with each process's memory written down as it goes.

python -m tools.soak SAMPLES.jsonl [--hours 8] [--resting 0.4] [--one-process]
"""

import argparse
import json
import math
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import yaml

from cairn.bench.local import LocalBot
from cairn.config.loading import load_config
from cairn.config.sim import SimConfig
from cairn.game.geometry import TICKS_PER_SECOND
from cairn.vocabulary.missions import Status
from tools.rig import CAIRN, MEGABYTE, absent_model, cpu_seconds, heap_megabytes, pss_megabytes, rig

SIM = SimConfig(world="seed:7", view_distance=10, fast=True)
JOURNEY = "!explore '' 1800"
GOAL_SECONDS = 600
SAMPLE_SECONDS = 300
HOUR = 3600
MOST_GROWTH = 0.03
_LONGEST_STRIDE = 60
"""More than this between two statuses is a respawn, and no travel."""


@dataclass(frozen=True)
class Subject:
    send: Callable[[str, float], Any]
    """What it returns has a `result`, once the goal has ended."""
    glance: Callable[[], Status]
    """Lets a moment pass."""
    processes: dict[str, psutil.Process]
    memory_file: Path


@contextmanager
def across_processes() -> Iterator[Subject]:
    from cairn.client.bot import Bot

    def glance() -> Status:
        client.spin(1)
        if client.is_silent():
            sys.exit(f"The bot has fallen silent: {''.join(bot.lines[-5:])}")
        return client.status

    with rig(SIM) as bot, Bot(bot.namespace) as client:
        yield Subject(client.send, glance, bot.processes, bot.memory_file)


@contextmanager
def in_one_process() -> Iterator[Subject]:
    def glance() -> Status:
        for _ in range(TICKS_PER_SECOND):
            bot.tick()
        return bot.executive.status()

    with TemporaryDirectory() as folder, absent_model() as model:
        file, memory = Path(folder, "sim.yaml"), Path(folder, "memory.sqlite")
        file.write_text(yaml.safe_dump({"sim": SIM.model_dump(mode="json")}))
        command = [*CAIRN, "sim", "--port", "0", "--config", str(file)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                (address,) = re.findall(r"127\.0\.0\.1:\d+", server.stdout.readline())
                settings = {"link.server": address, "link.view_distance": SIM.view_distance}
                settings |= {"memory.file": str(memory), "planner.endpoint": model}
                with LocalBot(load_config(None, settings)) as bot:
                    yield Subject(bot.submit, glance, {"bot": psutil.Process()}, memory)
            finally:
                server.terminate()


class Log:
    def __init__(self, subject: Subject, file: Path) -> None:
        self.status = Status()
        self.samples: list[dict[str, Any]] = []
        self._subject, self._file = subject, file
        self._blocks = 0.0
        self._tally = {"goals": 0, "failed": 0, "deaths": 0}
        file.write_text("")

    def glance(self) -> None:
        last = self.status
        status = self.status = self._subject.glance()
        if status.ended:
            sys.exit(f"The bot has left: {status.ended}")
        stride = math.dist(last.position[::2], status.position[::2])
        self._blocks += stride if last.in_world and stride < _LONGEST_STRIDE else 0
        if status.uptime >= SAMPLE_SECONDS * len(self.samples):
            self._sample()

    def rest_until(self, seconds: float) -> None:
        while self.status.uptime < seconds:
            self.glance()

    def do(self, goal: str) -> None:
        sent = self._subject.send(goal, GOAL_SECONDS)
        while (result := sent.result) is None:
            self.glance()
        self._tally["goals"] += 1
        self._tally["deaths"] += result.deaths
        if not result.ok:
            self._tally["failed"] += 1
            print(f"At {self.status.uptime:.0f} s, {goal}: {result.reason}", flush=True)

    def _sample(self) -> None:
        processes = self._subject.processes
        measures = {"heap": heap_megabytes, "pss": pss_megabytes, "cpu": cpu_seconds}
        sample = {
            "seconds": self.status.uptime,
            "blocks": round(self._blocks),
            "position": [round(each) for each in self.status.position],
            **self._tally,
            **{
                key: {name: round(measure(each), 1) for name, each in processes.items()}
                for key, measure in measures.items()
            },
            "threads": sum(each.num_threads() for each in processes.values()),
            "files": sum(each.num_fds() for each in processes.values()),
            "memory_file": round(self._subject.memory_file.stat().st_size / MEGABYTE, 2),
        }
        self.samples.append(sample)
        with self._file.open("a") as file:
            print(json.dumps(sample), file=file)


def rota() -> list[str]:
    suite = files("cairn.bench.suites") / "shipped" / "endurance.yaml"
    return [*yaml.safe_load(suite.read_text())["goals"][0]["rota"], JOURNEY]


def is_flat(samples: list[dict[str, Any]]) -> bool:
    """Compares the first and the last quarter of all that follows the first hour."""
    settled = [each["heap"] for each in samples if each["seconds"] >= HOUR]
    if not (quarter := len(settled) // 4):
        print("It was too short to tell whether memory is flat.")
        return False
    early, late = (
        {name: median(heap[name] for heap in part) for name in settled[0]}
        for part in (settled[:quarter], settled[-quarter:])
    )
    for name in early:
        print(f"{name}: {early[name]:.1f} MB after the first hour, {late[name]:.1f} at the end")
    return sum(late.values()) <= (1 + MOST_GROWTH) * sum(early.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("--hours", type=float, default=8)
    parser.add_argument("--resting", type=float, default=0, help="the share of time with no goal")
    parser.add_argument("--one-process", action="store_true")
    arguments = parser.parse_args()
    with (in_one_process if arguments.one_process else across_processes)() as subject:
        log, end = Log(subject, arguments.samples), arguments.hours * HOUR
        while (began := log.status.uptime) < end:
            for goal in rota():
                if log.status.uptime < end:
                    log.do(goal)
            log.rest_until(min(end, began + (log.status.uptime - began) / (1 - arguments.resting)))
    print(json.dumps(log.samples[-1]))
    return 0 if is_flat(log.samples) else 1


if __name__ == "__main__":
    sys.exit(main())
