"""`cairn bench` for a suite or for peers: plays the episodes, and reports how they went."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path

from rich.progress import MofNCompleteColumn, Progress

from cairn.bench.peers.comparison import compare, probe_start, programme_of
from cairn.bench.peers.mineflayer import IN_CHECKOUT, installed_versions
from cairn.bench.scenarios.venues import RealServer
from cairn.bench.suites.episode import Attempt, Episode
from cairn.bench.suites.loading import load_suite, suite_file
from cairn.bench.suites.planning import Choices, plan
from cairn.bench.suites.report import Group, write_report, write_table
from cairn.bench.suites.results import Results, open_results
from cairn.bench.suites.running import run_episodes, usual_wall_limit
from cairn.bench.suites.schema import read_seeds
from cairn.cli.real_server import agreed_config
from cairn.config.documents import blaming
from cairn.nodes.signals import Interruption
from cairn.vocabulary.codes import InputError
from cairn.world.description import counted

_EPISODE_COMMAND = (sys.executable, "-P", "-m", "cairn.cli.episode")


def run_suite(arguments: argparse.Namespace) -> int:
    suite = load_suite(arguments.suite, arguments.goals)
    choices = _choices(arguments)
    with blaming(suite_file(arguments.suite)):
        episodes = plan(suite, choices)
    if arguments.dry_run:
        return _list([episode.id for episode in episodes], counted(len(episodes), "episode"))
    with _results(arguments, suite.name, episodes) as results:
        interrupted = _play(arguments, episodes, results)
        groups = write_report(results, {})
    print(*groups, sep="\n")
    if len(groups) > 1:
        won, tried = sum(it.successes for it in groups), sum(it.attempts for it in groups)
        print(f"In all, {won} of {tried} succeeded.")
    return _status(arguments, groups, interrupted)


def run_peers(arguments: argparse.Namespace) -> int:
    if arguments.bots:
        raise InputError("Peers are compared one against one: leave out --bots.")
    if arguments.server or arguments.goals or arguments.configurations:
        raise InputError("Peers are compared on the simulator, and chosen with --rows.")
    node_modules = (arguments.node_modules or IN_CHECKOUT).resolve()
    versions = installed_versions(node_modules)
    choices = replace(_choices(arguments), node_modules=str(node_modules))
    programme = programme_of(arguments.rows or (), choices)
    starts = programme.probed_starts
    probed = [f"{','.join(programme.probe_rows)}+{each.world}+{each.start}" for each in starts]
    if arguments.dry_run:
        names = [*probed, *(each.id for each in programme.episodes)]
        return _list(names, f"{len(names)} probes and episodes")
    with _results(arguments, "peers", programme.episodes) as results:
        for number, (name, start) in enumerate(zip(probed, starts, strict=True), 1):
            print(f"[{number}/{len(starts)}] {name}", flush=True)
            probe_start(programme, start, results.folder)
        interrupted = _play(arguments, programme.episodes, results)
        rows = compare(results.attempts(), results.folder)
        table = [asdict(row) for row in rows]
        groups = write_report(results, {"peers": versions, "comparison": table})
        write_table(results.folder / "comparison.csv", table)
    print(*groups, *rows, sep="\n")
    return _status(arguments, [each for each in groups if each.player != "mineflayer"], interrupted)


def _list(names: list[str], total: str) -> int:
    print(*names, f"{total}.", sep="\n")
    return 0


@contextmanager
def _results(
    arguments: argparse.Namespace, suite: str, episodes: list[Episode]
) -> Iterator[Results]:
    folder = arguments.out or Path("bench-results", f"{suite}-{datetime.now():%Y%m%d-%H%M%S}")
    with open_results(folder, suite, episodes) as results:
        print(f"Results go to {folder}; to resume, give that as --out.", flush=True)
        yield results


def _play(arguments: argparse.Namespace, episodes: list[Episode], results: Results) -> bool:
    """Returns whether it was interrupted."""
    interrupted = Interruption()
    left = [episode for episode in episodes if not results.is_done(episode)]
    attempts = run_episodes(
        left,
        results,
        _EPISODE_COMMAND,
        lambda episode: (episode.player == "mineflayer" and arguments.peer_jobs) or arguments.jobs,
        lambda episode: arguments.wall_limit or usual_wall_limit(episode),
        interrupted,
    )
    _show_progress(attempts, len(episodes) - len(left), len(episodes))
    for episode in left if interrupted else ():
        if (summary := results.summary_of(episode)) and summary.goals is not None:
            print(f"{episode.id}: after {summary.game_seconds:g} game seconds: {summary.reason}")
    return bool(interrupted)


def _status(arguments: argparse.Namespace, groups: list[Group], interrupted: bool) -> int:
    if interrupted:
        raise KeyboardInterrupt
    return int(any(group.success_rate < arguments.min_success for group in groups))


def _choices(arguments: argparse.Namespace) -> Choices:
    harm = "Episodes dig up the world, set its difficulty and empty the bot's inventory"
    config = agreed_config(arguments, harm)
    if arguments.server and arguments.jobs > 1:
        raise InputError("A real server takes one episode at a time: leave out --jobs.")
    version = "" if config.link.version == "auto" else config.link.version
    if arguments.server and not arguments.dry_run:
        version = RealServer(config, arguments.rcon).version
    return Choices(
        config=config,
        data=arguments.data,
        players=("local" if arguments.one_process else "ros",),
        real_time=arguments.real_time,
        version=version,
        worlds=arguments.worlds,
        goals=arguments.goals,
        configurations=arguments.configurations,
        seeds=None if arguments.seeds is None else read_seeds(arguments.seeds),
        starts=arguments.starts,
        start=arguments.start,
        repeats=arguments.repeats,
        sample=arguments.sample,
        bots=arguments.bots,
        rcon=arguments.rcon or "",
    )


def _show_progress(attempts: Iterable[Attempt], resumed: int, total: int) -> None:
    """A line for each attempt, and on a terminal a bar below them."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, transient=True, disable=not sys.stdout.isatty()) as progress:
        bar = progress.add_task("Episodes", total=total, completed=resumed)
        for done, (episode, summary) in enumerate(attempts, resumed + 1):
            time = "" if summary.game_seconds is None else f" at {summary.game_seconds:.1f} s"
            why = (
                ""
                if summary.state == "success" and not episode.task.rota
                else f": {summary.reason}"
            )
            print(f"[{done}/{total}] {episode.id}: {summary.state}{time}{why}", flush=True)
            progress.advance(bar)
