"""The rows of `cairn bench peers`: what each runs, and how the two sides compare."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from pydantic import TypeAdapter

from cairn.bench.peers.probing import PROBE_ROWS, Probe, probe
from cairn.bench.suites.episode import Attempt, Episode, write_whole
from cairn.bench.suites.loading import load_suite
from cairn.bench.suites.planning import Choices, plan
from cairn.vocabulary.codes import InputError

PLAYED_ROWS = {"logs": 6, "journeys": 12, "far": 2}
"""Shipped suites, with the number of episodes that are sampled unless the user says."""
ROWS = (*PLAYED_ROWS, *PROBE_ROWS)

_PROBED_STARTS = 9
_PROBES = TypeAdapter(list[Probe])


@dataclass(frozen=True)
class Programme:
    episodes: list[Episode]
    """Cairn's first: lockstep takes all the CPU that there is, and would starve the peer."""
    probed_starts: list[Episode]
    probe_rows: list[str]
    node_modules: str


def programme_of(rows: Collection[str], choices: Choices) -> Programme:
    for row in set(rows) - set(ROWS):
        raise InputError(f"There is no row {row!r}, only {', '.join(ROWS)}.")
    rows = rows or ROWS
    both = replace(choices, players=(*choices.players, "mineflayer"))
    episodes = [
        episode
        for row, sample in PLAYED_ROWS.items()
        if row in rows
        for episode in plan(load_suite(row), replace(both, sample=choices.sample or sample))
    ]
    episodes.sort(key=lambda each: (each.player == "mineflayer", -each.task.timeout))
    probe_rows = [row for row in PROBE_ROWS if row in rows]
    seeds = choices.seeds or (None if choices.worlds else ())
    once = replace(choices, sample=choices.sample or _PROBED_STARTS, seeds=seeds, repeats=1)
    starts = plan(load_suite("logs"), once) if probe_rows else []
    return Programme(episodes, starts, probe_rows, choices.node_modules)


def probe_start(programme: Programme, start: Episode, folder: Path) -> None:
    """Rows that the folder has for this start are not measured again."""
    (folder / "probes").mkdir(exist_ok=True)
    name = f"{start.world}+{start.start}+{start.config.link.version}"
    files = {row: folder / "probes" / f"{row}+{name}.json" for row in programme.probe_rows}
    rows = [row for row, file in files.items() if not file.exists()]
    probes = list(probe(start.config, rows, programme.node_modules)) if rows else []
    for row in rows:
        own = [each for each in probes if each.row.startswith(row)]
        write_whole(files[row], _PROBES.dump_json(own, indent=1).decode())


@dataclass(frozen=True)
class Row:
    row: str
    unit: str
    asked: int
    cairn_ok: int
    peer_ok: int
    cairn_median: float | None
    peer_median: float | None
    cairn_worst: float | None
    share_of_peer: float | None
    """The median, over the pairs, of Cairn's time divided by the peer's."""
    cairn_again_median: float | None = None

    def __str__(self) -> str:
        head = f"{self.row}: of {self.asked}, Cairn {self.cairn_ok} and the peer {self.peer_ok}"
        if self.share_of_peer is None:
            return f"{head}; no pair to compare"
        again = f", {self.cairn_again_median:.4g} asked again" if self.cairn_again_median else ""
        return (
            f"{head}; median {self.unit} {self.cairn_median:.4g} (worst {self.cairn_worst:.4g}"
            f"{again}) against {self.peer_median:.4g}: {self.share_of_peer:.3g} of the peer's time"
        )


def compare(attempts: Sequence[Attempt], folder: Path) -> list[Row]:
    return [*_played_rows(attempts), *_probed_rows(folder)]


def _played_rows(attempts: Sequence[Attempt]) -> Iterator[Row]:
    """Times are compared where both met the goal. The peer may have been hurt on the way."""
    finished = [each for each in attempts if each.summary.state != "cancelled"]
    peers = {each.pairing: summary for each, summary in finished if each.player == "mineflayer"}
    goals = defaultdict[str, list[tuple[float | None, float | None]]](list)
    for episode, ours in finished:
        if episode.player != "mineflayer" and (theirs := peers.get(episode.pairing)):
            pair = (
                ours.game_seconds if ours.state == "success" else None,
                theirs.game_seconds if theirs.met else None,
            )
            goals[episode.task.name].append(pair)
    for name, pairs in goals.items():
        ok = [sum(time is not None for time in side) for side in zip(*pairs, strict=True)]
        both = [(a, b) for a, b in pairs if a is not None and b is not None]
        yield Row(name, "game seconds", len(pairs), ok[0], ok[1], *_figures(both))


def _probed_rows(folder: Path) -> Iterator[Row]:
    """Every question counts: a search that gave up has still used its time."""
    rows = defaultdict[str, list[Probe]](list)
    for file in sorted(folder.glob("probes/*.json")):
        for each in _PROBES.validate_json(file.read_bytes()):
            rows[each.row].append(each)
    for name, probes in rows.items():
        ours, theirs = sum(each.cairn_ok for each in probes), sum(each.peer_ok for each in probes)
        figures = _figures([(each.cairn_ms, each.peer_ms) for each in probes])
        again = [each.cairn_again_ms for each in probes if each.cairn_again_ms is not None]
        row = Row(name, "CPU ms", len(probes), ours, theirs, *figures)
        yield replace(row, cairn_again_median=median(again)) if again else row


def _figures(
    pairs: Sequence[tuple[float, float]],
) -> tuple[float | None, float | None, float | None, float | None]:
    if not (shares := [ours / theirs for ours, theirs in pairs if theirs]):
        return None, None, None, None
    ours, theirs = zip(*pairs, strict=True)
    return median(ours), median(theirs), max(ours), median(shares)
