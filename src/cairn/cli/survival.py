"""cairn bench survival: plays the survival suite, and counts who lived."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import partial
from itertools import groupby
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from cairn.bench.suites.intervals import rate_interval
from cairn.bench.suites.schema import read_seeds
from cairn.bench.survival.kinds import trials_of
from cairn.bench.survival.playing import Entrant, Verdict, in_one_process, play
from cairn.config.loading import load_config, overridden
from cairn.config.root import Config
from cairn.vocabulary.codes import InputError
from cairn.world.description import counted

_SEEDS = "1-10"
_FOR_OTHER_SUITES = (
    *("server", "rcon", "worlds", "goals", "configurations", "starts", "start", "repeats"),
    *("wall_limit", "rows", "peer_jobs", "node_modules"),
)


class AcrossProcesses:
    """The five nodes, as `cairn run` starts them."""

    def __init__(self, config: Config, stack: ExitStack) -> None:
        from cairn.cli.preparation import written
        from cairn.cli.supervisor import Supervisor
        from cairn.client.bot import Bot
        from cairn.nodes.namespace import claim

        folder = Path(stack.enter_context(TemporaryDirectory(prefix="cairn-")))
        config = overridden(config, {"memory.file": str(folder / "memory.sqlite")})
        file = written(config, folder / "cairn.yaml")
        namespace = stack.enter_context(claim("survival"))
        self.bot = stack.enter_context(Bot(namespace))
        self.supervisor = stack.enter_context(Supervisor(namespace, file, print))

    def advance(self) -> None:
        self.bot.spin(0.01)
        self.supervisor.check()

    def is_ready(self) -> bool:
        return self.bot.status.ready and self.bot.is_listening()

    def submit(self, goal: str) -> None:
        self.bot.send(goal)

    def reflex(self) -> str:
        return self.bot.status.reflex.partition(":")[0]


@contextmanager
def across_processes(config: Config) -> Iterator[Entrant]:
    with ExitStack() as stack:
        yield AcrossProcesses(config, stack)


def run(arguments: argparse.Namespace) -> int:
    if stray := [name for name in _FOR_OTHER_SUITES if getattr(arguments, name)]:
        raise InputError(f"--{stray[0].replace('_', '-')} is not for `cairn bench survival`.")
    trials = trials_of(arguments.kinds, read_seeds(arguments.seeds or _SEEDS))
    if not trials:
        raise InputError("Give at least one seed.")
    count = min(arguments.sample or len(trials), len(trials))
    trials = [trials[each * len(trials) // count] for each in range(count)]
    config = _config(arguments)
    if arguments.dry_run:
        print(*trials, f"{counted(len(trials), 'trial')}.", sep="\n")
        return 0
    enter = in_one_process if arguments.one_process else across_processes
    playing, verdicts = partial(play, config=config, enter=enter), []
    with ExitStack() as stack:
        log = stack.enter_context(_log_in(arguments.out).open("w")) if arguments.out else None
        results: Iterator[Verdict] = map(playing, trials)
        if arguments.jobs > 1:
            pool = ProcessPoolExecutor(arguments.jobs, get_context("spawn"))
            stack.callback(pool.shutdown, cancel_futures=True)
            results = pool.map(playing, trials)
        for number, (trial, verdict) in enumerate(zip(trials, results, strict=True), 1):
            verdicts.append(verdict)
            print(f"[{number}/{len(trials)}] {trial}: {_told(verdict)}", flush=True)
            if log:
                print(json.dumps(asdict(verdict)), file=log, flush=True)
    for kind, group in groupby(verdicts, lambda verdict: verdict.kind):
        print(f"{kind}: {_tally(list(group))}")
    survived = sum(verdict.state == "survived" for verdict in verdicts)
    low, high = rate_interval(survived, len(verdicts))
    rate = survived / len(verdicts)
    print(f"In all: {_tally(verdicts)}; {rate:.1%} (95% interval {low:.1%} to {high:.1%}).")
    return int(rate < arguments.min_success)


def _config(arguments: argparse.Namespace) -> Config:
    settings: dict[str, object] = {"sim.fast": not arguments.real_time}
    if arguments.version:
        settings["link.version"] = arguments.version
    if arguments.no_reflexes:
        settings["safety.reflexes"] = False
    return load_config(arguments.config, settings)


def _log_in(folder: Path) -> Path:
    file = folder / "trials.jsonl"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file.touch(exist_ok=False)
    except OSError as error:
        raise InputError(f"Cannot make {file}: {error.strerror}.") from None
    return file


def _told(verdict: Verdict) -> str:
    facts = f"{verdict.game_seconds:.1f} s, lowest health {verdict.lowest_health:g}"
    reflexes = ", ".join(verdict.reflexes) or "no reflex took over"
    return f"{verdict.state} ({facts}; {reflexes}) {verdict.reason}".rstrip()


def _tally(verdicts: list[Verdict]) -> str:
    states = Counter(verdict.state for verdict in verdicts)
    head = f"{states.pop('survived', 0)} of {len(verdicts)} survived"
    return ", ".join([head, *(f"{count} {state}" for state, count in states.items())])
