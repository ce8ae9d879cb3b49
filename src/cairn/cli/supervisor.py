"""Starts each node in a process of its own, replaces what dies or freezes, and stops them."""

import json
import os
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen, TimeoutExpired
from threading import Thread
from types import MappingProxyType
from typing import IO, NamedTuple, Self

from cairn.nodes.bringup import ENVIRONMENT, WITH_PARENT, NodeSpec, nodes_for
from cairn.nodes.network import confine_to_loopback
from cairn.nodes.warden import Fate, Warden

_STOP_SECONDS = 5.0


class Ending(NamedTuple):
    node: str
    status: int
    last_words: str


class Supervisor:
    def __init__(
        self,
        namespace: str,
        config_file: Path,
        on_line: Callable[[str], None],
        parameters: Mapping[str, str] = MappingProxyType({}),
        nodes: Sequence[NodeSpec] | None = None,
    ) -> None:
        self._namespace = namespace
        self._nodes = nodes or nodes_for(parameters)
        self.processes: dict[NodeSpec, Popen[str]] = {}
        self._arguments = [
            *("--ros-args", "-r", f"__ns:=/{namespace}", "-p", f"config:={config_file}"),
            *("--log-level", "warn", "--disable-external-lib-logs"),
        ]
        for name, value in parameters.items():
            self._arguments += "-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"
        self._on_line = on_line
        self._readers: dict[NodeSpec, Thread] = {}
        self._last_words: dict[NodeSpec, str] = {}

    def __enter__(self) -> Self:
        confine_to_loopback()
        self._warden = Warden(self._namespace, self._on_line)
        for node in self._nodes:
            self._start(node)
        return self

    def __exit__(self, *_: object) -> None:
        # Perception first, so that the bot has logged out before its guards go.
        first, *rest = self.processes.values()
        _stop([first])
        _stop(rest)
        for reader in self._readers.values():
            reader.join(_STOP_SECONDS)
        self._warden.close()

    def check(self) -> Ending | None:
        """Call it at least once a second. Gives the ending of a node that the run ends with."""
        for node, process in list(self.processes.items()):
            if (status := process.poll()) is None:
                self._warden.look_at(node, process.pid)
                continue
            self._readers[node].join(_STOP_SECONDS)
            match self._warden.fate_of(node, process.pid, status):
                case Fate.RESTART:
                    self._start(node)
                case Fate.GO_ON:
                    del self.processes[node]
                case Fate.END:
                    return Ending(node.name, status, self._last_words.get(node, ""))
        return None

    def _start(self, node: NodeSpec) -> None:
        # In a session of its own, Ctrl-C reaches only the supervisor.
        process = self.processes[node] = Popen(
            [*WITH_PARENT, sys.executable, "-P", "-m", node.module, *self._arguments],
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=STDOUT,
            env=ENVIRONMENT | dict(os.environ),
            start_new_session=True,
            errors="replace",
        )
        self._readers[node] = Thread(target=self._relay, args=(node, process.stdout), daemon=True)
        self._readers[node].start()

    def _relay(self, node: NodeSpec, output: IO[str]) -> None:
        with output:
            for line in output:
                self._last_words[node] = line.rstrip()
                self._on_line(line.rstrip())


def _stop(processes: list[Popen[str]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for process in processes:
        with suppress(TimeoutExpired):
            process.wait(max(0.0, deadline - time.monotonic()))
        process.kill()
        process.wait()
