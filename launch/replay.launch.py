"""Replays a bag. Its arguments are `bag`, and the options of `cairn replay` for playing one."""

import sys

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction

from cairn.cli.options import is_set
from cairn.cli.replay import PLAY_OPTIONS
from cairn.nodes.launching import LAUNCH_PREFIX, guarded


def _start(context: LaunchContext) -> list[Action]:
    values = context.launch_configurations
    command = [*LAUNCH_PREFIX, sys.executable, "-P", "-m", "cairn.cli", "replay"]
    for name, (takes_a_value, _) in PLAY_OPTIONS.items():
        if takes_a_value and values[name]:
            command.append(f"--{name}={values[name]}")
        elif is_set(values, name):
            command.append(f"--{name}")
    return [ExecuteProcess(cmd=[*command, "--", values["bag"]], name="replay", output="screen")]


def generate_launch_description() -> LaunchDescription:
    bag = DeclareLaunchArgument("bag", description="a rosbag2 folder, or a file of one")
    options = (
        DeclareLaunchArgument(name, default_value="", description=about)
        for name, (_, about) in PLAY_OPTIONS.items()
    )
    return guarded(LaunchDescription([bag, *options, OpaqueFunction(function=_start)]))
