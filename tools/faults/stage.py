"""One `cairn run`, its server and its model, and a user who keeps it at work."""

import os
import signal
import sqlite3
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psutil
import yaml

from cairn.client.bot import Bot
from cairn.config.sim import SimConfig
from cairn.nodes.keepsake import keepsake_file, open_keepsake
from cairn.nodes.sending import SentGoal
from cairn.sim.simulator import Simulator
from tools.faults import chores
from tools.faults.relay import Relay
from tools.rig import CAIRN

_PATIENCE_SECONDS = 120.0
_SETTLING_SECONDS = 0.3


class Stuck(Exception):
    pass


class Stage:
    def __init__(
        self, stack: ExitStack, folder: Path, silence: float, launcher: Sequence[str]
    ) -> None:
        self.complaints: list[str] = []
        self.rounds = 0
        """How often the chores have been done."""
        self.folder = folder
        sim = SimConfig(world="flat", spawning=False, view_distance=2)
        self.server = stack.enter_context(Simulator(sim))
        self.packets = self.server.record(chores.NAME)
        self.network = stack.enter_context(Relay(self.server.port))
        self.endpoint = stack.enter_context(Relay(stack.enter_context(chores.scripted_model())))
        namespace = f"faults{os.getpid()}"
        options = {"config": self._configure(silence), "namespace": namespace, "record": self.bag}
        words = (
            f"{name}:={value}" if launcher else f"--{name}={value}"
            for name, value in options.items()
        )
        log = stack.enter_context((folder / "log").open("w"))
        command = [*(launcher or (*CAIRN, "run")), *words]
        self.launcher = psutil.Popen(command, stdout=log, stderr=subprocess.STDOUT)
        stack.callback(self.stop)
        self.bot = stack.enter_context(Bot(namespace))
        self._goals: list[SentGoal] = []
        self._uptime = 0.0
        self.until(lambda: self.bot.status.ready and self.bot.is_listening())
        self.keepsake = open_keepsake(keepsake_file(self.launcher.pid, namespace))

    @property
    def bag(self) -> Path:
        return self.folder / "bag"

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def stop(self) -> None:
        if self.launcher.poll() is None:
            self.launcher.send_signal(signal.SIGINT)
            self.launcher.wait(30)

    def node(self, name: str) -> psutil.Process:
        return psutil.Process(self.until(lambda: self.keepsake.pulse(name).pid))

    def until(self, condition: Callable[[], int | bool]) -> int:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (value := condition()):
            if time.monotonic() > deadline or self.launcher.poll() is not None:
                raise Stuck(f"The bot is stuck or gone: {self.bot.status}")
            self.bot.spin(0.05)
            if self.bot.status.uptime < self._uptime and self.bot.status.uptime:
                self.complaints.append("game time ran backwards")
            self._uptime = self.bot.status.uptime or self._uptime
        return value

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() >= end)

    def order(self, words: str) -> str:
        sent = self.bot.send(words)
        self.until(lambda: sent.result is not None)
        assert sent.result is not None
        if not sent.result.ok:
            self.complaints.append(f"{words}: {sent.result.reason}")
        return sent.result.reason

    def remembered(self, query: str) -> list[str]:
        with closing(sqlite3.connect(self.folder / "memory.sqlite")) as file:
            return [text for (text,) in file.execute(query)]

    def is_at_work(self) -> bool:
        """It is given the chores again when it has finished them."""
        if self.has_finished() and self.bot.status.ready:
            self.judge()
            chores.lay_out(self.server)
            self.wait(_SETTLING_SECONDS)
            self._goals = [self.bot.send(chores.GOALS[0])]
            self.until(lambda: self.bot.status.goal == chores.GOALS[0])
            self._goals.append(self.bot.send(chores.GOALS[1]))
        return self.bot.status.ready and bool(self.bot.status.step)

    def has_finished(self) -> bool:
        return all(each.result for each in self._goals)

    def judge(self) -> None:
        results = [each.result for each in self._goals if each.result]
        if results:
            self.rounds += 1
            failures = [each.reason for each in results if not each.ok or each.deaths]
            found = [*failures, *chores.complaints(self.server)]
            self.complaints += (f"round {self.rounds}: {each}" for each in found)
        self._goals = []

    def _configure(self, silence: float) -> Path:
        settings = {
            "link": {
                "server": f"127.0.0.1:{self.network.port}",
                "version": self.server.version,
                "silence_seconds": silence,
                "rejoin_pause_seconds": 5,
            },
            "memory": {"file": str(self.folder / "memory.sqlite")},
            "planner": {
                "endpoint": f"http://127.0.0.1:{self.endpoint.port}/v1",
                "ledger": str(self.folder / "ledger"),
                "input_price": 0.1,
                "output_price": 0.1,
                "cache": False,
            },
            "companion": {"upkeep": False},
        }
        (file := self.folder / "cairn.yaml").write_text(yaml.safe_dump(settings))
        return file


@contextmanager
def staged(folder: Path, silence: float, launcher: Sequence[str] = ()) -> Iterator[Stage]:
    """`launcher` is a `ros2 launch` command to use in place of `cairn run`."""
    with ExitStack() as stack:
        yield Stage(stack, folder, silence, launcher)
