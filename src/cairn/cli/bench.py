"""cairn bench: runs a suite of goals many times over, and reports how it went."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path

from cairn.cli.options import MOST_BOTS
from cairn.cli.real_server import add_server_options
from cairn.vocabulary.codes import InputError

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
    bots = _number(int, 1, MOST_BOTS)
    add = parser.add_argument
    add("suite", metavar="SUITE", help=_SUITES)
    add("--out", type=Path, metavar="DIR", help="where results go; give it again to resume")
    add("--jobs", type=jobs, default=1, metavar="N", help="episodes at a time (default: 1)")
    add("--dry-run", action="store_true", help="check the suite and list its episodes")
    add("--min-success", type=_number(float, 0, 1), default=0.95, metavar="RATE", help="(0.95)")
    add("--wall-limit", type=_number(float, 0.1, 1e6), metavar="SECONDS", help="kill after this")
    add("--bots", type=bots, metavar="N", help="play every goal as a team of N")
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
    add_server_options(add, "the bot digs up its world")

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
    if arguments.suite == "survival":
        if arguments.bots:
            raise InputError("Survival is tried by one bot: leave out --bots.")
        from cairn.cli import survival

        return survival.run(arguments)
    if arguments.kinds or arguments.no_reflexes:
        raise InputError("--kinds and --no-reflexes are for `cairn bench survival`.")
    from cairn.cli import suites

    if arguments.suite == "peers":
        return suites.run_peers(arguments)
    if arguments.rows or arguments.peer_jobs or arguments.node_modules:
        raise InputError("--rows, --peer-jobs and --node-modules are for `cairn bench peers`.")
    return suites.run_suite(arguments)
