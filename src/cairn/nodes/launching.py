"""The nodes as actions of a ROS launch, restarted and replaced as under `cairn run`."""

import asyncio
import atexit
import shlex
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from launch.action import Action
from launch.actions import DeclareLaunchArgument, OpaqueCoroutine, OpaqueFunction, Shutdown
from launch.events import Shutdown as ShutdownEvent
from launch.launch_context import LaunchContext
from launch.launch_description import LaunchDescription
from launch.logging import get_logger
from launch.utilities import AsyncSafeSignalManager
from launch_ros.actions import LifecycleNode, Node
from launch_ros.parameter_descriptions import ParameterValue

from cairn.nodes.bringup import ENVIRONMENT, WITH_PARENT, NodeSpec, nodes_for
from cairn.nodes.launch_arguments import complaints
from cairn.nodes.signals import HOLDING_CTRL_C, ending_signals
from cairn.nodes.warden import Fate, Warden

LAUNCH_PREFIX = (*HOLDING_CTRL_C, *WITH_PARENT)
_LOOK_SECONDS = 0.3


def guarded(description: LaunchDescription) -> LaunchDescription:
    """It also names the arguments that it ignores, and ends on SIGTERM as on Ctrl-C."""
    entities = description.entities
    declared = [each.name for each in entities if isinstance(each, DeclareLaunchArgument)]

    def guard(context: LaunchContext) -> None:
        for complaint in complaints(context.argv, declared):
            get_logger("cairn").warning(complaint)
        _shut_down_on_signals(context)

    return LaunchDescription([OpaqueFunction(function=guard), *entities])


def _shut_down_on_signals(context: LaunchContext) -> None:
    def shut_down(number: int) -> None:
        if not context.is_shutdown:
            context.emit_event_sync(ShutdownEvent(reason=signal.Signals(number).name))

    # Launch's own handler abandons the processes, and there is no public way to replace it.
    if manager := getattr(AsyncSafeSignalManager, "_AsyncSafeSignalManager__current", None):
        for number in ending_signals():
            manager.handle(number, shut_down)
            # The manager hears only of signals that Python catches.
            signal.signal(number, lambda *_: None)


def end_launch(_: object, context: LaunchContext) -> list[Action]:
    return [] if context.is_shutdown else [Shutdown()]


class LaunchedNodes:
    """`on_end` answers the exit of a node that the others cannot go on without."""

    def __init__(
        self,
        namespace: str,
        config_file: Path,
        parameters: Mapping[str, str],
        nodes: Sequence[NodeSpec] | None = None,
        on_end: Any = end_launch,
    ) -> None:
        self._namespace = namespace
        texts = {name: ParameterValue(text, value_type=str) for name, text in parameters.items()}
        self._parameters = {"config": str(config_file), **texts}
        self._nodes = nodes or nodes_for(parameters)
        self._on_end = on_end
        self._warden = Warden(namespace, get_logger(namespace).warning)
        self._running: dict[NodeSpec, Any] = {}
        atexit.register(self._warden.close)

    def actions(self) -> list[Action]:
        return [*map(self._start, self._nodes), OpaqueCoroutine(coroutine=self._watch)]

    def _start(self, node: NodeSpec) -> Action:
        self._running[node] = (LifecycleNode if node.lifecycle else Node)(
            package="cairn",
            executable=node.name,
            name=node.name,
            exec_name=node.name,
            namespace=self._namespace,
            parameters=[self._parameters],
            prefix=shlex.join([*LAUNCH_PREFIX, sys.executable]),
            additional_env=ENVIRONMENT,
            output="screen",
            on_exit=partial(self._ended, node),
        )
        return self._running[node]

    def _ended(self, node: NodeSpec, event: Any, context: LaunchContext) -> list[Action]:
        name = self._running.pop(node).node_name
        # Or launch_ros would warn that its successor is a second node of that name.
        getattr(context.locals, "unique_ros_node_names", {}).pop(name, None)
        if context.is_shutdown:
            return []
        fate = self._warden.fate_of(node, event.pid, event.returncode)
        if fate == Fate.RESTART:
            return [self._start(node)]
        return list(self._on_end(event, context)) if fate == Fate.END else []

    async def _watch(self, context: LaunchContext) -> None:
        # The shutdown cancels this, and a cancelled task would end the launch before its nodes.
        with suppress(asyncio.CancelledError):
            while not context.is_shutdown:
                for node, action in self._running.items():
                    pid = (action.process_details or {}).get("pid")
                    if pid and action.return_code is None:
                        self._warden.look_at(node, pid)
                await asyncio.sleep(_LOOK_SECONDS)
