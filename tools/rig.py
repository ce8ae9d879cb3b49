"""`cairn run` on a simulator in the caller's process, and what each of its processes uses."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import psutil
import yaml

from cairn.config.sim import SimConfig
from cairn.nodes.bringup import NODES
from cairn.sim.simulator import Simulator

CAIRN = (sys.executable, "-m", "cairn.cli")
NAME = "Cairn"
MEGABYTE = 1e6


@dataclass(frozen=True)
class Rig:
    simulator: Simulator
    namespace: str
    processes: dict[str, psutil.Process]
    """By node, and `run`."""
    memory_file: Path
    lines: list[str]
    """What `cairn run` has printed since the bot joined."""

    def pass_ticks(self, ticks: int) -> None:
        end = self.simulator.tick + ticks
        while self.simulator.tick < end:
            time.sleep(0.05)


@contextmanager
def absent_model() -> Iterator[str]:
    """An endpoint that refuses, so that a goal that fails reaches no model on this machine."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{closed.getsockname()[1]}/v1"


@contextmanager
def rig(sim: SimConfig, sections: Mapping[str, object] | None = None) -> Iterator[Rig]:
    """`sections` are added to the bot's configuration."""
    namespace = f"rig{os.getpid()}"
    with TemporaryDirectory() as folder, Simulator(sim) as simulator, absent_model() as model:
        file, memory = Path(folder, "cairn.yaml"), Path(folder, "memory.sqlite")
        link = {"server": f"127.0.0.1:{simulator.port}", "view_distance": sim.view_distance}
        settings = {"link": link, "memory": {"file": str(memory)}, **(sections or {})}
        file.write_text(yaml.safe_dump(settings))
        command = [*CAIRN, "run", "--config", str(file), "--namespace", namespace]
        command += "--endpoint", model
        with psutil.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as run:
            try:
                lines: list[str] = []
                while not (line := run.stdout.readline()).startswith("In the world"):
                    lines.append(line)
                    if not line:
                        raise RuntimeError(f"The bot did not join: {''.join(lines)}")
                lines.clear()
                Thread(target=lines.extend, args=(run.stdout,), daemon=True).start()
                yield Rig(simulator, namespace, _processes_of(run), memory, lines)
            finally:
                run.terminate()
                run.wait()


def _processes_of(run: psutil.Process) -> dict[str, psutil.Process]:
    children = run.children()
    nodes = {
        node.name: child for node in NODES for child in children if node.module in child.cmdline()
    }
    return {**nodes, "run": run}


def cpu_seconds(process: psutil.Process) -> float:
    """Of all its threads, to the nanosecond. This is Linux's `clock_getcpuclockid`."""
    return time.clock_gettime(~process.pid << 3 | 2)


def main_thread_seconds(process: psutil.Process) -> float:
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9


def heap_megabytes(process: psutil.Process) -> float:
    """What is not a file's. Unlike PSS, it does not move with what else runs on the machine."""
    return float(sum(each.anonymous + each.swap for each in process.memory_maps()) / MEGABYTE)


def pss_megabytes(process: psutil.Process) -> float:
    return float(process.memory_full_info().pss / MEGABYTE)


def unshared_megabytes(processes: Mapping[str, psutil.Process]) -> float:
    """Their PSS if no other program shared a library with them."""
    files: dict[str, int] = {}
    for process in processes.values():
        for each in process.memory_maps():
            files[each.path] = max(files.get(each.path, 0), each.rss - each.anonymous)
    return sum(map(heap_megabytes, processes.values())) + sum(files.values()) / MEGABYTE
