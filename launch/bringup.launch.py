"""Starts the bot. Its arguments are the options of `cairn run`, and `goal`."""

import atexit
import sys
from contextlib import ExitStack

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    ExecuteProcess,
    LogInfo,
    OpaqueFunction,
)

from cairn.cli.options import OPTIONS, is_set
from cairn.cli.preparation import prepare
from cairn.nodes.bringup import WITH_PARENT
from cairn.nodes.launching import LaunchedNodes, end_launch
from cairn.nodes.network import confine_to_loopback
from cairn.vocabulary.codes import InputError


def _start(context: LaunchContext) -> list[Action]:
    values = {name: context.launch_configurations[name] for name in OPTIONS}
    goal = context.launch_configurations["goal"] or None
    held = ExitStack()
    try:
        if values["timeout"] and goal is None:
            raise InputError("In a launch, timeout needs a goal.")
        ready = held.enter_context(prepare(values, goal))
    except InputError as error:
        print(error, file=sys.stderr)
        raise SystemExit(InputError.EXIT_STATUS) from None
    # Not at the shutdown event: the bot has yet to log out of the simulator then.
    atexit.register(held.close)
    confine_to_loopback()
    actions: list[Action] = [LogInfo(msg=ready.greeting)]
    actions += LaunchedNodes(ready.namespace, ready.config_file, ready.parameters).actions()
    if goal is not None:
        command = [sys.executable, "-P", "-m", "cairn.cli", "do", f"--namespace={ready.namespace}"]
        command += [f"--timeout={values['timeout']}"] if values["timeout"] else []
        command += ["--json"] if is_set(values, "json") else []
        actions.append(
            ExecuteProcess(
                cmd=[*WITH_PARENT, *command, "--", goal],
                name="goal",
                output="screen",
                on_exit=end_launch,
            )
        )
    return actions


def generate_launch_description() -> LaunchDescription:
    described = {"goal": "words or a !command; the launch ends with it"}
    described |= {name: option.help for name, option in OPTIONS.items()}
    arguments = (
        DeclareLaunchArgument(name, default_value="", description=description)
        for name, description in described.items()
    )
    return LaunchDescription([*arguments, OpaqueFunction(function=_start)])
