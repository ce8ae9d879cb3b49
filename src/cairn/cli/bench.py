"""cairn bench: runs a suite of goals many times over, and reports how it went."""

import argparse
import math
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from cairn.nodes.signals import Interruption
from cairn.vocabulary.codes import InputError

if TYPE_CHECKING:
    from cairn.bench.suites.episode import Attempt, Episode
    from cairn.bench.suites.planning import Choices
    from cairn.bench.suites.report import Group
    from cairn.bench.suites.results import Results

_PEERS = "peers"
_EPISODE_COMMAND = (sys.executable, "-P", "-m", "cairn.cli.episode")
_MOST_JOBS = 32
_SUITES = (
    "a YAML suite, a JSON file of MineCollab tasks, or iron, armour, diamond, diamond-dusk, "
    "diamond-hard, diamond-peaceful, mining, fishing, endurance, survival, logs, journeys, far, "
    "cake, peers"
)


def _number(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            value = kind(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            noun = "a whole number" if kind is int else "a number"
            raise argparse.ArgumentTypeError(f"give {noun} from {low:g} to {high:g}, not {text!r}")
        return value

    return read


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    count, jobs = _number(int, 1, 10_000), _number(int, 1, _MOST_JOBS)
    add = parser.add_argument
    add("suite", metavar="SUITE", help=_SUITES)
    add("--out", type=Path, metavar="DIR", help="where results go; give it again to resume")
    add("--jobs", type=jobs, default=1, metavar="N", help="episodes at a time (default: 1)")
    add("--dry-run", action="store_true", help="check the suite and list its episodes")
    add("--min-success", type=_number(float, 0, 1), default=0.95, metavar="RATE", help="(0.95)")
    add("--wall-limit", type=_number(float, 0.1, 1e6), metavar="SECONDS", help="kill after this")
    add("--bots", type=_number(int, 1, 8), metavar="N", help="play every goal as a team of N")
    add("--one-process", action="store_true", help="run the bot without ROS")
    add("--real-time", action="store_true", help="20 ticks a second instead of lockstep")
    add("--config", type=Path, metavar="FILE", help="the bot's configuration")
    add("--version", metavar="V", help="the game version of every world")
    add("--data", type=Path, default=Path("../shared/data"), metavar="DIR", help="(%(default)s)")

    add = parser.add_argument_group("to pick a subset").add_argument
    add("--worlds", type=_names, default=(), metavar="A,B", help="such as taiga,snow, or seed")
    add("--seeds", metavar="1-5,9|none", help="instead of the suite's seeds")
    add("--goals", type=_names, default=(), metavar="A,B", help="the suite's goals, by name")
    add("--configurations", type=_names, default=(), metavar="A,B", help="likewise")
    add("--starts", type=count, metavar="N", help="only the first N starts of each world")
    add("--start", type=count, metavar="N", help="only the Nth start of each world")
    add("--repeats", type=count, metavar="N", help="instead of the suite's repeats")
    add("--sample", type=count, metavar="N", help="only N episodes of each goal, evenly spaced")

    add = parser.add_argument_group("on a real server").add_argument
    add("--server", metavar="HOST:PORT", help="a test server; default: the simulator")
    add("--rcon", metavar="HOST:PORT", help="its RCON; the password is in CAIRN_RCON_PASSWORD")
    add("--allow-world-changes", action="store_true", help="agree that the bot digs up its world")

    add = parser.add_argument_group("for survival").add_argument
    add(
        "--kinds", type=_names, default=(), metavar="A,B", help="kinds of trial, or hazards, fights"
    )
    add("--no-reflexes", action="store_true", help="the control: the bot should die")

    add = parser.add_argument_group("for peers").add_argument
    rows = "of logs, journeys, far, search, buried, ores and chunks"
    add("--rows", type=_names, metavar="A,B", help=rows)
    add("--peer-jobs", type=jobs, metavar="N", help="mineflayers at a time (default: --jobs)")
    add("--node-modules", type=Path, metavar="DIR", help="default: test/peers/node_modules")


def run(arguments: argparse.Namespace) -> int:
    from cairn.bench.suites.loading import load_suite, suite_file
    from cairn.bench.suites.planning import plan
    from cairn.bench.suites.report import write_report
    from cairn.config.documents import blaming

    if arguments.suite == "survival":
        if arguments.bots:
            raise InputError("Survival is tried by one bot: leave out --bots.")
        from cairn.cli import survival

        return survival.run(arguments)
    if arguments.kinds or arguments.no_reflexes:
        raise InputError("--kinds and --no-reflexes are for `cairn bench survival`.")
    if arguments.suite == _PEERS:
        return _run_peers(arguments)
    if arguments.rows or arguments.peer_jobs or arguments.node_modules:
        raise InputError("--rows, --peer-jobs and --node-modules are for `cairn bench peers`.")
    suite = load_suite(arguments.suite, arguments.goals)
    choices = _choices(arguments)
    with blaming(suite_file(arguments.suite)):
        episodes = plan(suite, choices)
    if arguments.dry_run:
        return _list([episode.id for episode in episodes], "episodes")
    with _results(arguments, suite.name, episodes) as results:
        interrupted = _play(arguments, episodes, results)
        groups = write_report(results, {})
    print(*groups, sep="\n")
    if len(groups) > 1:
        won, tried = (
            sum(each) for each in zip(*((g.successes, g.attempts) for g in groups), strict=True)
        )
        print(f"In all, {won} of {tried} succeeded.")
    return _status(arguments, groups, interrupted)


def _run_peers(arguments: argparse.Namespace) -> int:
    from cairn.bench.peers.comparison import compare, probe_start, programme_of
    from cairn.bench.peers.mineflayer import IN_CHECKOUT, installed_versions
    from cairn.bench.suites.report import write_report, write_table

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
        return _list([*probed, *(each.id for each in programme.episodes)], "probes and episodes")
    with _results(arguments, _PEERS, programme.episodes) as results:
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


def _list(names: list[str], what: str) -> int:
    print(*names, f"{len(names)} {what}.", sep="\n")
    return 0


@contextmanager
def _results(
    arguments: argparse.Namespace, suite: str, episodes: list["Episode"]
) -> Iterator["Results"]:
    from cairn.bench.suites.results import open_results

    folder = arguments.out or Path("bench-results", f"{suite}-{datetime.now():%Y%m%d-%H%M%S}")
    with open_results(folder, suite, episodes) as results:
        print(f"Results go to {folder}; to resume, give that as --out.", flush=True)
        yield results


def _play(arguments: argparse.Namespace, episodes: list["Episode"], results: "Results") -> bool:
    """Returns whether it was interrupted."""
    from cairn.bench.suites.running import run_episodes, usual_wall_limit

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


def _status(arguments: argparse.Namespace, groups: list["Group"], interrupted: bool) -> int:
    if interrupted:
        raise KeyboardInterrupt
    return int(any(group.success_rate < arguments.min_success for group in groups))


def _choices(arguments: argparse.Namespace) -> "Choices":
    from cairn.bench.scenarios.venues import RealServer
    from cairn.bench.suites.planning import Choices
    from cairn.bench.suites.schema import read_seeds
    from cairn.config.loading import load_config

    _check_server_options(arguments)
    wanted = {"link.version": arguments.version} if arguments.version else {}
    config = load_config(arguments.config, {"link.server": arguments.server or "", **wanted})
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


def _check_server_options(arguments: argparse.Namespace) -> None:
    if arguments.server is None and arguments.rcon is None:
        return
    if not (arguments.server and arguments.rcon):
        raise InputError("Give both --server and --rcon, or neither to use the simulator.")
    if not arguments.allow_world_changes:
        raise InputError(
            "Episodes dig up the world, set its difficulty and empty the bot's inventory: if that "
            "server's world is one you can lose, add --allow-world-changes."
        )
    if arguments.jobs > 1:
        raise InputError("A real server takes one episode at a time: leave out --jobs.")


def _show_progress(attempts: Iterable["Attempt"], resumed: int, total: int) -> None:
    """A line for each attempt, and on a terminal a bar below them."""
    from rich.progress import MofNCompleteColumn, Progress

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
