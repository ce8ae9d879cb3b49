"""Starts the bot. Its arguments are the options of `cairn run`, and `goal`."""

from contextlib import ExitStack

from launch import Action, LaunchDescription

from cairn.cli.launch_files import description
from cairn.cli.options import OPTIONS, Values
from cairn.cli.preparation import Preparation, prepare
from cairn.nodes.launching import LaunchedNodes, guarded


def _start(values: Values, goal: str | None, held: ExitStack) -> tuple[Preparation, list[Action]]:
    ready = held.enter_context(prepare(values, goal))
    return ready, LaunchedNodes(ready.namespace, ready.config_file, ready.parameters).actions()


def generate_launch_description() -> LaunchDescription:
    return guarded(description(OPTIONS, _start))
