"""Faults one after another in one run, each at a seeded moment of the work."""

import argparse
import shlex
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cairn.recording.bag import Bag
from tools.faults import chores
from tools.faults.kinds import KINDS
from tools.faults.stage import Stage, Stuck, staged
from tools.recording import read_independently

_LONGEST_CALM_SECONDS = 3.0
_PAPERS_THROTTLE_SECONDS = 4.0


@dataclass
class Finding:
    steps: list[str] = field(default_factory=list)
    """What the bot was doing at each fault that it has got over."""
    seconds: list[float] = field(default_factory=list)
    """From each fault until it was fit for work again."""
    rounds: int = 0
    complaints: list[str] = field(default_factory=list)


def measure(arguments: argparse.Namespace, kind: str) -> Finding:
    with TemporaryDirectory(prefix="cairn-") as scratch:
        (folder := Path(arguments.keep or scratch, kind).absolute()).mkdir(parents=True)
        with staged(folder, arguments.silence, shlex.split(arguments.launcher)) as stage:
            finding = try_faults(
                stage, [kind] * arguments.times, Random(f"{arguments.seed} {kind}")
            )
    seconds = finding.seconds or [0.0]
    steps = ", ".join(f"{step} {count}" for step, count in Counter(finding.steps).most_common())
    lines = [
        f"{kind}: {len(finding.seconds)} of {arguments.times} got over, in {finding.rounds} rounds "
        f"of chores; {len(finding.complaints)} complaints; back at work after "
        f"{statistics.median(seconds):.1f} s (median), {max(seconds):.1f} s (most); during {steps}",
        *finding.complaints,
    ]
    print("\n    ".join(lines), flush=True)
    return finding


def try_faults(stage: Stage, kinds: Iterable[str], dice: Random) -> Finding:
    finding = Finding(complaints=stage.complaints)
    try:
        for order in chores.ORDERS:
            stage.order(order)
        rules = stage.order("!viewRules")
        # An endpoint that has never answered counts as bad set-up, which ends a goal at once.
        stage.until(lambda: stage.is_at_work() and stage.bot.status.llm_calls)
        for kind in kinds:
            _work_for(stage, dice.uniform(0, _LONGEST_CALM_SECONDS))
            step, began = stage.bot.status.step.split()[0], time.monotonic()
            KINDS[kind](stage, dice)
            finding.steps.append(step)
            finding.seconds.append(time.monotonic() - began)
        stage.until(stage.has_finished)
        stage.judge()
        if (left := stage.order("!viewRules")) != rules:
            finding.complaints.append(f"{rules} became {left}")
        stage.stop()
        finding.complaints += _aftermath(stage)
    except Stuck as error:
        finding.complaints.append(str(error))
    finding.rounds = stage.rounds
    return finding


def _work_for(stage: Stage, seconds: float) -> None:
    stage.until(stage.is_at_work)
    end = time.monotonic() + seconds
    stage.until(lambda: stage.is_at_work() and time.monotonic() >= end)


def _aftermath(stage: Stage) -> Iterator[str]:
    yield from (f"anti-cheat: {each}" for each in stage.server.violations)
    gaps = [later - earlier for earlier, later in pairwise(stage.network.connected_at)]
    if gaps and min(gaps) < _PAPERS_THROTTLE_SECONDS:
        yield f"two logins came {min(gaps):.1f} s apart"
    if not any("well is deep" in each for each in stage.remembered("SELECT text FROM notes")):
        yield "a fact is not in the memory file"
    if "well" not in stage.remembered("SELECT name FROM places"):
        yield "a place is not in the memory file"
    if left := stage.remembered("SELECT body FROM agenda WHERE kind = 'goal'"):
        yield f"finished goals are still in the memory file: {left}"
    if "Traceback" in stage.log:
        yield "the log has a traceback"
    if len(set(counts := read_independently(stage.bag))) > 1:
        yield f"the bag's metadata and two readers count {counts} messages"
    with Bag(stage.bag) as bag:
        if len(bag.keyframes) != len(list(stage.bag.glob("*.mcap"))):
            yield "a file of the bag does not begin with the map"
        view = bag.view_at(bag.last_tick)
        if view is None or view.percept.tick != stage.keepsake.tally.tick:
            yield "the bag does not reach the end of the run"
