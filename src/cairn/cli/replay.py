"""`cairn replay`: publishes a recorded run again, or checks today's reflexes against it."""

import argparse
from pathlib import Path

from cairn.vocabulary.codes import InputError

PLAY_OPTIONS = {
    "rate": ("R", "how much faster than it was recorded (default: 1)"),
    "seek": ("SECONDS", "begin this far into the bag"),
    "paused": ("", "begin paused"),
    "stay": ("", "do not exit at the end, so that it can be wound back"),
    "namespace": ("NAME", "where to publish (default: where it was recorded, if that is free)"),
}
"""They are also the arguments of the launch file."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    bag = "a rosbag2 folder, a file of one, or a team's recording"
    parser.add_argument("bag", type=Path, metavar="BAG", help=bag)
    for name, (value, about) in PLAY_OPTIONS.items():
        if value:
            kind = str if name == "namespace" else float
            parser.add_argument(f"--{name}", type=kind, metavar=value, help=about)
        else:
            parser.add_argument(f"--{name}", action="store_const", const=True, help=about)
    parser.add_argument("--bot", default="", metavar="NAME", help="whose run, if there are several")
    parser.add_argument(
        "--check", action="store_true", help="find the first tick where today's reflexes differ"
    )
    parser.add_argument("--config", metavar="FILE", help="for --check: settings to change")


def run(arguments: argparse.Namespace) -> int:
    given = [name for name in PLAY_OPTIONS if vars(arguments)[name] is not None]
    if arguments.check and given:
        raise InputError(f"--{given[0]} is for playing a bag, and cannot be used with --check.")
    if arguments.config is not None and not arguments.check:
        raise InputError("--config is for --check.")
    from cairn.recording.bag import Bag

    with Bag(arguments.bag, arguments.bot) as bag:
        if arguments.check:
            from cairn.cli.replay_check import check_and_tell

            return check_and_tell(bag, arguments.config)
        from cairn.cli.replay_play import play

        return play(bag, arguments)
