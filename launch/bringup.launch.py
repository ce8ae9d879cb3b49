"""Starts the bot. Its arguments are the options of `cairn run`, and `goal`."""

import atexit
import shlex
import sys
from contextlib import ExitStack

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    ExecuteProcess,
    LogInfo,
    OpaqueFunction,
    Shutdown,
)
from launch_ros.actions import LifecycleNode, Node
from launch_ros.parameter_descriptions import ParameterValue

from cairn.cli.options import OPTIONS, is_set
from cairn.cli.preparation import prepare
from cairn.nodes.bringup import ENVIRONMENT, WITH_PARENT, nodes_for
from cairn.nodes.network import confine_to_loopback
from cairn.vocabulary.codes import InputError


def _end_launch(_: object, context: LaunchContext) -> list[Action]:
    return [] if context.is_shutdown else [Shutdown()]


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
    texts = {name: ParameterValue(text, value_type=str) for name, text in ready.parameters.items()}
    for node in nodes_for(ready.parameters):
        actions.append(
            (LifecycleNode if node.lifecycle else Node)(
                package="cairn",
                executable=node.name,
                name=node.name,
                exec_name=node.name,
                namespace=ready.namespace,
                parameters=[{"config": str(ready.config_file), **texts}],
                prefix=shlex.join([*WITH_PARENT, sys.executable]),
                additional_env=ENVIRONMENT,
                output="screen",
                respawn=node.restarts,
                on_exit=None if node.restarts or node.optional else _end_launch,
            )
        )
    if goal is not None:
        command = [sys.executable, "-P", "-m", "cairn.cli", "do", f"--namespace={ready.namespace}"]
        command += [f"--timeout={values['timeout']}"] if values["timeout"] else []
        command += ["--json"] if is_set(values, "json") else []
        actions.append(
            ExecuteProcess(
                cmd=[*WITH_PARENT, *command, "--", goal],
                name="goal",
                output="screen",
                on_exit=_end_launch,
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
