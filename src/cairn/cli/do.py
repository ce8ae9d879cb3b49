"""`cairn do`: gives a running bot a goal and follows it."""

import argparse
import time

from cairn.cli.options import add_options, is_set, timeout_of, values_of
from cairn.nodes.signals import Interruption


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("goal", nargs="+", metavar="GOAL", help='such as "gather 10 oak logs"')
    add_options(parser, ("timeout", "json", "namespace"))


def run(arguments: argparse.Namespace) -> int:
    from cairn.cli.attaching import no_bot
    from cairn.cli.display import Display
    from cairn.cli.watching import conclude, watch
    from cairn.client.bot import Bot
    from cairn.nodes.namespace import DEFAULT_NAMESPACE, claimed
    from cairn.vocabulary.codes import Code
    from cairn.vocabulary.missions import MissionResult, Status

    started = time.monotonic()
    values = values_of(arguments)
    timeout = timeout_of(values)

    def lost() -> MissionResult | None:
        if not bot.is_silent():
            return None
        if bot.status == Status():
            raise no_bot(bot.namespace)
        return bot.status.ending(Code.DISCONNECTED, "the bot is gone")

    with Bot(values.get("namespace", DEFAULT_NAMESPACE)) as bot, Display(is_late=True) as display:
        if bot.namespace not in claimed():
            # It may be about to start, or on another machine.
            display.say(f"Looking for a bot in /{bot.namespace}...")
        result = watch(bot, display, " ".join(arguments.goal), timeout, Interruption(), lost)
    return conclude(display, result, started, is_set(values, "json"))
