"""`cairn team`: starts several bots and their coordinator, and with a goal sees it through."""

import argparse
import time
from contextlib import ExitStack
from functools import partial

from cairn.cli.options import TEAM_OPTIONS, add_options, is_set, timeout_of, values_of
from cairn.nodes.signals import Interruption


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("goal", nargs="*", metavar="GOAL", help='such as "build the cottage"')
    add_options(parser, TEAM_OPTIONS, TEAM_OPTIONS)


def run(arguments: argparse.Namespace) -> int:
    from cairn.cli.display import Display
    from cairn.cli.fleet import Fleet
    from cairn.cli.muster import muster
    from cairn.cli.output import outlast_a_full_disk
    from cairn.cli.watching import conclude, watch
    from cairn.client.bot import Bot

    started = time.monotonic()
    values = values_of(arguments)
    goal = " ".join(arguments.goal) if arguments.goal else None
    interrupted = Interruption()
    outlast_a_full_disk()
    with ExitStack() as stack:
        ready = stack.enter_context(muster(values, goal))
        display = stack.enter_context(Display())
        fleet = stack.enter_context(Fleet(ready, display.warn))
        display.say(ready.staff.greeting)
        team = stack.enter_context(Bot(ready.namespace))
        lost = partial(fleet.lost, team, has_goal=goal is not None)
        result = watch(team, display, goal, timeout_of(values), interrupted, lost)
    return conclude(display, result, started, is_set(values, "json"))
