"""Every attempt of a run, and the figures of each group: as JSON, as CSV and for people."""

import csv
import io
import json
import math
import os
import platform
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median

from cairn.bench.suites.episode import STATES, USAGE, Attempt, Summary, write_whole
from cairn.bench.suites.intervals import median_interval, rate_interval
from cairn.bench.suites.results import Results

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_USAGE_WORDS = (
    "; {llm_calls} model calls ({invalid_answers} invalid), {prompt_tokens} + {answer_tokens} "
    "tokens, {model_seconds:.1f} s, ${cost_usd:.4f}"
)


@dataclass(frozen=True)
class Group:
    """The attempts at one goal, in one configuration, by one player."""

    goal: str
    configuration: str
    player: str
    attempts: int
    successes: int
    success_rate: float
    success_rate_low: float
    success_rate_high: float
    median_seconds: float
    median_seconds_low: float
    median_seconds_high: float
    states: dict[str, int]
    usage: dict[str, float]
    """Of the model, in all."""

    def __str__(self) -> str:
        low, high = self.median_seconds_low, self.median_seconds_high
        others = [f"{n} {state}" for state, n in self.states.items() if n and state != "success"]
        return (
            f"{self.goal} ({self.configuration}, {self.player}): "
            f"{self.successes} of {self.attempts} succeeded "
            f"({self.success_rate_low:.0%} to {self.success_rate_high:.0%})"
            + f", median {self.median_seconds:.1f} game seconds" * (self.median_seconds < math.inf)
            + f" ({low:.1f} to {high:.1f})" * (high < math.inf)
            + (f"; {', '.join(others)}" if others else "")
            + (_USAGE_WORDS.format_map(self.usage) if self.usage["llm_calls"] else "")
        )


def counted_seconds(summary: Summary) -> float:
    if summary.state != "success" or summary.game_seconds is None:
        return math.inf
    return summary.game_seconds


def groups_of(attempts: Sequence[Attempt]) -> list[Group]:
    """A cancelled episode was no attempt, and is only counted under its state."""
    summaries = defaultdict[tuple[str, str, str], list[Summary]](list)
    for episode, summary in attempts:
        summaries[episode.group].append(summary)
    groups = []
    for names, all_of_them in summaries.items():
        states = Counter(each.state for each in all_of_them)
        seconds = [counted_seconds(each) for each in all_of_them if each.state != "cancelled"]
        won, count = states["success"], len(seconds)
        rates = (won / count, *rate_interval(won, count)) if count else (0.0, 0.0, 1.0)
        times = (median(seconds or [math.inf]), *median_interval(seconds))
        by_state = {str(state): states[state] for state in STATES}
        usage = {name: sum(getattr(each, name) for each in all_of_them) for name in USAGE}
        groups.append(Group(*names, count, won, *rates, *times, by_state, usage))
    return groups


def write_report(results: Results, more: Mapping[str, object]) -> list[Group]:
    attempts = results.attempts()
    groups, rows = groups_of(attempts), list(_rows(attempts))
    varying = {"sim": {"world", "start"}, "link": {"version"}}
    seeds = {_seed_of(each.config.sim.world) for each, _ in attempts}
    report = {
        "suite": results.suite,
        "commits": sorted({summary.commit for _, summary in attempts} - {""}) or [results.commit],
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        "python": platform.python_version(),
        "seeds": sorted(seed for seed in seeds if seed is not None),
        "groups": [asdict(group) for group in groups],
        **more,
        "goals": {each.task.name: each.task.model_dump() for each, _ in attempts},
        "configurations": {
            each.configuration: each.config.model_dump(mode="json", exclude=varying)
            for each, _ in reversed(attempts)
            if each.player != "mineflayer"
        },
        "episodes": rows,
    }
    flat = [asdict(group) | group.states | group.usage for group in groups]
    write_whole(results.folder / "report.json", json.dumps(_finite(report), indent=1))
    write_table(results.folder / "episodes.csv", rows)
    write_table(results.folder / "report.csv", flat)
    return groups


def _rows(attempts: Sequence[Attempt]) -> Iterator[dict[str, object]]:
    for episode, summary in attempts:
        sim = episode.config.sim
        yield {
            "id": episode.id,
            "goal": episode.task.name,
            "configuration": episode.configuration,
            "player": episode.player,
            "world": episode.world,
            "seed": _seed_of(sim.world),
            "start": episode.start,
            "repeat": episode.repeat,
            "version": episode.config.link.version,
            "server": "real" if episode.rcon else "simulator",
            "lockstep": sim.fast and not episode.rcon and episode.player != "mineflayer",
            **summary.model_dump(exclude={"held", "position", "incidents"}),
            "violations": len(summary.violations),
        }


def _seed_of(world: str) -> int | None:
    return int(world.removeprefix("seed:")) if world.startswith("seed:") else None


def _finite(value: object) -> object:
    """JSON has no infinity, so it becomes null."""
    if isinstance(value, Mapping):
        return {key: _finite(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(each) for each in value]
    if isinstance(value, float):
        return round(value, 6) if math.isfinite(value) else None
    return value


def write_table(path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    text = io.StringIO()
    columns = [key for row in rows[:1] for key in row if key not in ("states", "usage")]
    csv.writer(text).writerows([columns, *([_cell(row[key]) for key in columns] for row in rows)])
    write_whole(path, text.getvalue())


def _cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{value}"
    return round(value, 4) if isinstance(value, float) else value
