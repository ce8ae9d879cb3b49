"""What the launch files share: their arguments, their refusals and the sending of the goal."""

import atexit
import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial

from launch.action import Action
from launch.actions import DeclareLaunchArgument, ExecuteProcess, LogInfo, OpaqueFunction
from launch.launch_context import LaunchContext
from launch.launch_description import LaunchDescription

from cairn.cli.options import Option, Values, is_set
from cairn.cli.preparation import Preparation
from cairn.nodes.launching import LAUNCH_PREFIX, end_launch
from cairn.nodes.network import confine_to_loopback
from cairn.vocabulary.codes import InputError

Start = Callable[[Values, str | None, ExitStack], tuple[Preparation, list[Action]]]
"""From the options and the goal to whoever is given that goal, and the nodes to start."""


def description(options: Mapping[str, Option], start: Start) -> LaunchDescription:
    described = {"goal": "words or a !command; the launch ends with it"}
    described |= {name: option.help for name, option in options.items()}
    arguments = (
        DeclareLaunchArgument(name, default_value="", description=about)
        for name, about in described.items()
    )
    begin = OpaqueFunction(function=partial(_begin, options, start))
    return LaunchDescription([*arguments, begin])


def _begin(options: Mapping[str, Option], start: Start, context: LaunchContext) -> list[Action]:
    values = {name: context.launch_configurations[name] for name in options}
    goal = context.launch_configurations["goal"] or None
    # Not at the shutdown event: the bots have yet to log out of the simulator then.
    atexit.register((held := ExitStack()).close)
    try:
        if values["timeout"] and goal is None:
            raise InputError("In a launch, timeout needs a goal.")
        ready, nodes = start(values, goal, held)
    except InputError as error:
        print(error, file=sys.stderr)
        raise SystemExit(InputError.EXIT_STATUS) from None
    confine_to_loopback()
    sending = [] if goal is None else [_sender(goal, ready.namespace, values)]
    return [LogInfo(msg=ready.greeting), *nodes, *sending]


def _sender(goal: str, namespace: str, values: Values) -> Action:
    command = [sys.executable, "-P", "-m", "cairn.cli", "do", f"--namespace={namespace}"]
    command += [f"--timeout={values['timeout']}"] if values["timeout"] else []
    command += ["--json"] if is_set(values, "json") else []
    return ExecuteProcess(
        cmd=[*LAUNCH_PREFIX, *command, "--", goal], name="goal", output="screen", on_exit=end_launch
    )
