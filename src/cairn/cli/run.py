"""`cairn run`: starts the nodes, and with a goal sees it through."""

import argparse
import time
from contextlib import ExitStack

from cairn.cli.options import OPTIONS, add_options, is_set, timeout_of, values_of
from cairn.nodes.signals import Interruption


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("goal", nargs="*", metavar="GOAL", help='such as "gather 10 oak logs"')
    add_options(parser, OPTIONS)


def run(arguments: argparse.Namespace) -> int:
    from cairn.cli.display import Display
    from cairn.cli.output import outlast_a_full_disk
    from cairn.cli.preparation import prepare
    from cairn.cli.supervisor import Supervisor
    from cairn.cli.watching import conclude, result_of, watch
    from cairn.client.bot import Bot
    from cairn.vocabulary.missions import MissionResult

    started = time.monotonic()
    values = values_of(arguments)
    goal = " ".join(arguments.goal) if arguments.goal else None
    interrupted = Interruption()

    def lost() -> MissionResult | None:
        ending = supervisor.check()
        return ending and result_of(ending, bot.status, has_goal=goal is not None)

    outlast_a_full_disk()
    with ExitStack() as stack:
        ready = stack.enter_context(prepare(values, goal))
        display = stack.enter_context(Display())
        supervisor = stack.enter_context(
            Supervisor(ready.namespace, ready.config_file, display.warn, ready.parameters)
        )
        display.say(ready.greeting)
        bot = stack.enter_context(Bot(ready.namespace))
        result = watch(bot, display, goal, timeout_of(values), interrupted, lost)
    return conclude(display, result, started, is_set(values, "json"))
