"""Picks the subcommand. Each imports what is slow to import only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from cairn.cli import (
    bench,
    dashboard,
    do,
    doctor,
    replay,
    report,
    run,
    scenario,
    sim,
    status,
    stop,
    team,
)
from cairn.vocabulary.codes import InputError

_INTERRUPTED = 130

COMMANDS = {
    "run": (run, "start the bot, on a server or on the simulator"),
    "team": (team, "start several bots that share one goal"),
    "do": (do, "give a running bot or team a goal"),
    "status": (status, "show what a running bot or team is doing"),
    "stop": (stop, "make a running bot or team drop its goals"),
    "sim": (sim, "start the simulator alone"),
    "scenario": (scenario, "run scenario files and judge them"),
    "bench": (bench, "run a suite of goals many times and report the figures"),
    "dashboard": (dashboard, "open the dashboard on a running bot or a replay"),
    "replay": (replay, "publish a recorded run again, or check the reflexes against it"),
    "report": (report, "write one HTML page about recorded runs or benchmark results"),
    "doctor": (doctor, "check ROS, the server, the account and the model"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]} (see `{self.prog} --help`).")


class _Release(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import distributions

        print("Cairn", next((each.version for each in distributions(name="cairn")), "unknown"))
        parser.exit()


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="cairn", description="A Minecraft bot built as a ROS 2 robot.")
    parser.add_argument("--version", action=_Release, nargs=0, help="show Cairn's release and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module, summary) in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run, refuse=command.error)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        words = with_negatives_attached(arguments or sys.argv[1:] or ["help"])
        if words[0] == "help":
            words = [*words[1:2], "--help"]
        parsed, unknown = parser.parse_known_args(words)
        if unknown:
            parsed.refuse(f"unrecognized arguments: {' '.join(unknown)}")
        exit_status: int = parsed.run(parsed)
        sys.stdout.flush()
    except InputError as error:
        print(error, file=sys.stderr)
        return InputError.EXIT_STATUS
    except BrokenPipeError:
        # Python would report it again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return exit_status


def with_negatives_attached(arguments: Sequence[str]) -> list[str]:
    """argparse would take the value in `--start -7,72,3` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] == "--start":
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
