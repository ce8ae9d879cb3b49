"""Starts a team of bots. Its arguments are those of `cairn team`, and `goal`."""

from contextlib import ExitStack
from functools import partial

from launch import Action, LaunchContext, LaunchDescription

from cairn.cli.launch_files import description
from cairn.cli.muster import STAFF, muster
from cairn.cli.options import TEAM_OPTIONS, Values
from cairn.cli.preparation import Preparation
from cairn.nodes.launching import LaunchedNodes, end_launch, guarded


def _start(values: Values, goal: str | None, held: ExitStack) -> tuple[Preparation, list[Action]]:
    ready = held.enter_context(muster(values, goal))
    playing = {*ready.bots, *ready.absentees}

    def leave(name: str, event: object, context: LaunchContext) -> list[Action]:
        playing.discard(name)
        return [] if playing else end_launch(event, context)

    staff = ready.staff
    actions = LaunchedNodes(staff.namespace, staff.config_file, staff.parameters, STAFF).actions()
    for name, bot in ready.bots.items():
        on_end = partial(leave, name)
        nodes = LaunchedNodes(bot.namespace, bot.config_file, bot.parameters, on_end=on_end)
        actions += nodes.actions()
    return staff, actions


def generate_launch_description() -> LaunchDescription:
    return guarded(description(TEAM_OPTIONS, _start))
