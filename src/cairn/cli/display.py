"""The live view of a run: a few calm lines on a terminal, plain lines in a pipe."""

import json
import sys
from dataclasses import replace
from typing import Self

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from cairn.cli.wording import hindrance_of, whereabouts
from cairn.codec.text import printable
from cairn.vocabulary.missions import MissionResult, Status
from cairn.world.description import counted, listed


def _panel(status: Status) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim")
    table.add_column(overflow="ellipsis", no_wrap=True)
    queued = f"  (+{status.queued} queued)" if status.queued else ""
    table.add_row("Goal", Text(printable(status.goal or "none") + queued, "bold"))
    hindrance = printable(hindrance_of(status))
    table.add_row("Step", Text(hindrance, "yellow") if hindrance else Text(printable(status.step)))
    progress = Table.grid(padding=(0, 1))
    if status.total:
        bar = ProgressBar(status.total, status.done, width=24, complete_style="green")
        progress.add_row(bar, Text(f"{status.done}/{status.total}  {status.note}"))
    table.add_row("Progress", progress)
    table.add_row("Body", Text(whereabouts(status)))
    table.add_row("Time", Text(f"{status.game_seconds:.0f} game seconds"))
    return Group(Text(), table)


class Display:
    def __init__(self, *, is_late: bool = False) -> None:
        """One that is late leaves out what the bot reported before it looked."""
        self._is_late = is_late
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._live = Live(Text("Starting..."), console=self._console, refresh_per_second=4)
        self._live.transient = True
        self._shown = Status()
        self._has_joined = False

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def say(self, text: str) -> None:
        self._console.print(printable(text))

    def warn(self, text: str) -> None:
        print(printable(text), file=sys.stderr, flush=True)

    def show(self, status: Status) -> None:
        last = self._shown
        if status is last or not (status.in_world or self._has_joined):
            return
        if not self._has_joined:
            self._has_joined = True
            self.say(f"In the world: {whereabouts(status)}.")
            if self._is_late:
                last = replace(last, executive=status.executive, noticed=status.noticed)
        self._shown = status
        clock = f"{status.game_seconds:6.1f} s"
        seen = last.noticed if status.executive == last.executive else 0
        unseen = min(status.noticed - seen, len(status.notices))
        for notice in status.notices[len(status.notices) - unseen :]:
            self.say(f"{clock}  {notice}")
        if status.reflex and status.reflex != last.reflex:
            self.say(f"{clock}  safety took over to {status.reflex}")
        elif status.step and not status.reflex and (status.step != last.step or last.reflex):
            self.say(f"{clock}  {status.step}")
        elif status.step and not self._live.is_started and _tenth(status) > _tenth(last):
            self.say(f"{clock}    {status.done}/{status.total}, {whereabouts(status)}")
        if self._live.is_started:
            self._live.update(_panel(status))

    def summarise(self, result: MissionResult, wall_seconds: float, as_json: bool) -> None:
        self._live.stop()
        calls = counted(result.llm_calls, "model call")
        cost = f", {calls} (${result.cost_usd:.4f})" * bool(result.llm_calls)
        self.say(f"{'Done' if result.ok else 'Not done'}: {result.reason.rstrip('.')}.")
        self.say(
            f"{result.game_seconds:.1f} game seconds ({wall_seconds:.1f} s of wall time), "
            f"{counted(result.deaths, 'death')}{cost}. Inventory: {listed(result.inventory)}."
        )
        if as_json:
            print(as_json_line(result, wall_seconds), flush=True)


def _tenth(status: Status) -> int:
    return 10 * status.done // max(status.total, 1)


def as_json_line(result: MissionResult, wall_seconds: float) -> str:
    return json.dumps(
        {
            "ok": result.ok,
            "reason": result.reason,
            "game_seconds": round(result.game_seconds, 2),
            "wall_seconds": round(wall_seconds, 2),
            "deaths": result.deaths,
            "inventory": result.inventory,
            "llm_calls": result.llm_calls,
            "cost_usd": result.cost_usd,
        }
    )
