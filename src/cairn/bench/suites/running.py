"""Runs episodes side by side, each in a process that is killed at its time limit."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from subprocess import DEVNULL, STDOUT, Popen

import psutil

from cairn.bench.suites.episode import OUTPUT, Attempt, Episode, Summary
from cairn.bench.suites.results import Results
from cairn.nodes.bringup import ENVIRONMENT, WITH_PARENT
from cairn.nodes.signals import Interruption

_POLL_SECONDS = 0.05


def usual_wall_limit(episode: Episode) -> float:
    """Enough for real time on a busy machine, and for the search to be compiled."""
    return 60 + 30 * episode.task.bots + 1.5 * episode.task.timeout


class _Child:
    def __init__(
        self, episode: Episode, results: Results, command: Sequence[str], limit: float
    ) -> None:
        self.episode = episode
        self._results, self._limit = results, limit
        self._began = time.monotonic()
        self._folder = results.prepare(episode)
        with (self._folder / OUTPUT).open("wb") as output:
            # In a session of its own, Ctrl-C reaches only the runner.
            self._process = Popen(
                [*WITH_PARENT, *command, str(self._folder)],
                stdin=DEVNULL,
                stdout=output,
                stderr=STDOUT,
                env=ENVIRONMENT | dict(os.environ),
                start_new_session=True,
            )

    def poll(self) -> Attempt | None:
        if (status := self._process.poll()) is not None:
            said = (self._folder / OUTPUT).read_text(errors="replace").strip().rpartition("\n")[2]
            return self.end(Summary(state="error", reason=said or f"it ended with status {status}"))
        if time.monotonic() > self._began + self._limit:
            reason = f"killed after {self._limit:g} wall seconds"
            return self.end(Summary(state="timeout", reason=reason))
        return None

    def end(self, unless_judged: Summary) -> Attempt:
        if self._process.poll() is None:
            _kill_family(psutil.Process(self._process.pid))
            self._process.wait()
        results, episode = self._results, self.episode
        summary = results.summary_of(episode) or results.cut_short(episode, unless_judged)
        summary.wall_seconds = round(time.monotonic() - self._began, 1)
        self._results.record(self.episode, summary)
        return Attempt(self.episode, summary)


def _kill_family(head: psutil.Process) -> None:
    """Nodes have sessions of their own, so no process group holds them all."""
    head.suspend()  # Or it would restart them.
    for process in (*head.children(recursive=True), head):
        with suppress(psutil.NoSuchProcess):
            process.kill()


def run_episodes(
    episodes: Sequence[Episode],
    results: Results,
    command: Sequence[str],
    jobs: Callable[[Episode], int],
    wall_limit: Callable[[Episode], float],
    interrupted: Interruption,
) -> Iterator[Attempt]:
    """`command` plays the episode in the folder that is put after it. An episode runs only
    beside those of the same player, and among at most `jobs(episode)`, itself included."""
    waiting, children = deque(episodes), list[_Child]()

    def has_room(episode: Episode) -> bool:
        alike = all(child.episode.player == episode.player for child in children)
        return alike and len(children) < jobs(episode)

    try:
        while (waiting or children) and not interrupted:
            while waiting and has_room(waiting[0]):
                episode = waiting.popleft()
                children.append(_Child(episode, results, command, wall_limit(episode)))
            time.sleep(_POLL_SECONDS)
            for child in list(children):
                if attempt := child.poll():
                    children.remove(child)
                    yield attempt
    finally:
        for child in children:
            child.end(Summary(state="cancelled", reason="interrupted"))
