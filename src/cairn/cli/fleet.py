"""The processes of a team on this machine: a supervisor for each bot, and one for its staff."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Self

import cairn.msg as msg
from cairn.cli.muster import STAFF, Muster
from cairn.cli.supervisor import Ending, Supervisor
from cairn.cli.watching import result_of
from cairn.client.listener import Listener
from cairn.nodes import names
from cairn.nodes.wire import to_message
from cairn.vocabulary.missions import MissionResult, Status


class Fleet:
    """Call `lost` at least once a second, from the thread that entered it."""

    def __init__(self, ready: Muster, on_line: Callable[[str], None]) -> None:
        self._ready, self._on_line = ready, on_line
        staff = ready.staff
        self.staff = Supervisor(
            staff.namespace, staff.config_file, on_line, staff.parameters, STAFF
        )
        self.bots = {
            name: Supervisor(
                bot.namespace, bot.config_file, partial(self._tell, name), bot.parameters
            )
            for name, bot in ready.bots.items()
        }
        """Those whose stacks run."""
        self._said_by_all: set[str] | None = set()
        """Until a bot has joined: a server that is down is down for each."""
        self._last: Ending | None = None
        self._stack = ExitStack()
        self._closing = ThreadPoolExecutor(len(self.bots))

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(self._closing)
            for bot in self.bots.values():
                bot.__enter__()
            stack.callback(self._close_all)
            # It goes first, or it would take the bots' leaving for the failure of their tasks.
            stack.enter_context(self.staff)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def lost(self, team: Listener, *, has_goal: bool = True) -> MissionResult | None:
        """Restarts what has died. Gives the result to end with once the team cannot go on."""
        if team.status.in_world:
            self._said_by_all = None
        if ending := self.staff.check():
            return result_of(ending, team.status, has_goal=has_goal)
        for name, bot in list(self.bots.items()):
            if ending := bot.check():
                self._last = ending
                self._close(name)
                self._bury(name, ending, team)
        if self._last is None or self.bots or (self._ready.absentees and not team.status.ended):
            return None
        return result_of(self._last, team.status, has_goal=has_goal)

    def _bury(self, name: str, ending: Ending, team: Listener) -> None:
        """A stack that has ended says nothing more, and a coordinator would wait for its bot."""
        if not ending.status:
            why = "The bot has logged out."
        else:
            why = ending.last_words or f"The {ending.node} node ended with status {ending.status}."
        topic = f"/{self._ready.bots[name].namespace}/{names.STATUS}"
        epitaph = team.node.create_publisher(msg.Status, topic, names.LATCHED)
        epitaph.publish(to_message(Status(name=name, ended=why)))
        if self.bots and self._said_by_all is None and ending.status:
            self._on_line(f"The team goes on without {name}.")

    def _close(self, name: str) -> None:
        self._closing.submit(self.bots.pop(name).__exit__)

    def _close_all(self) -> None:
        for name in list(self.bots):
            self._close(name)

    def _tell(self, name: str, line: str) -> None:
        if (said := self._said_by_all) is not None:
            if line in said:
                return
            said.add(line)
        self._on_line(f"{name}: {line}")
