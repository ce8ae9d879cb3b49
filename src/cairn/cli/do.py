"""`cairn do`: gives a running bot a goal and follows it."""

import argparse
import time

from cairn.cli.options import add_options, is_set, timeout_of, values_of
from cairn.nodes.signals import Interruption


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("goal", nargs="+", metavar="GOAL", help='such as "gather 10 oak logs"')
    add_options(parser, ("timeout", "json", "namespace"))


def run(arguments: argparse.Namespace) -> int:
    from cairn.cli.display import Display
    from cairn.cli.watching import conclude, watch
    from cairn.client.bot import Bot
    from cairn.nodes.namespace import DEFAULT_NAMESPACE
    from cairn.vocabulary.codes import Code, InputError
    from cairn.vocabulary.missions import MissionResult, Status

    started = time.monotonic()
    values = values_of(arguments)
    timeout = timeout_of(values)

    def lost() -> MissionResult | None:
        if not bot.is_silent():
            return None
        if bot.status == Status():
            raise InputError(f"No bot answers in /{bot.namespace}: start one with `cairn run`.")
        return bot.status.ending(Code.DISCONNECTED, "the bot is gone")

    with Bot(values.get("namespace", DEFAULT_NAMESPACE)) as bot, Display() as display:
        result = watch(bot, display, " ".join(arguments.goal), timeout, Interruption(), lost)
    return conclude(display, result, started, is_set(values, "json"))
