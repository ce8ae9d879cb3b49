"""What each node's process does round its node: start-up, signals and exit status."""

import gc
import logging
import os
import sys
import traceback
from collections.abc import Callable
from typing import NoReturn, TypeVar

import rclpy
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from cairn.nodes.keepsake import own_keepsake
from cairn.nodes.lanes import Lanes
from cairn.nodes.network import confine_to_loopback
from cairn.nodes.signals import Interruption
from cairn.vocabulary.codes import InputError

NodeType = TypeVar("NodeType", bound=Node)


class PulsingLanes(Lanes):
    """Shows the launcher that no callback hangs, for each spin has to take the turn."""

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self._pulse = own_keepsake(node.get_namespace()).pulse(node.get_name())
        self._pulse.beats, self._pulse.pid = 0, os.getpid()

    def spin_once(self, seconds: float) -> None:
        super().spin_once(seconds)
        self._pulse.beats += 1


def give_way() -> None:
    """The calling thread keeps its share of the cores, but takes none from another as it wakes."""
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def spin(node: Node, lanes: Lanes, stopping: Interruption) -> int:
    while not stopping:
        lanes.spin_once(0.2)
    return 0


def run_node(
    make: Callable[[], NodeType],
    loop: Callable[[NodeType, Lanes, Interruption], int] = spin,
) -> NoReturn:
    # Loading a message type would import the code generator too, which takes 4 MB.
    sys.modules["rosidl_generator_py.generate_py_impl"] = None  # type: ignore[assignment]
    confine_to_loopback()
    logging.basicConfig(format="%(message)s")
    # A thinking thread holds the tick's thread up for no longer than this.
    sys.setswitchinterval(0.0001)
    if stopping := Interruption():
        sys.exit()
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        node = make()
        lanes = PulsingLanes(node)
        # A full collection over everything that was imported would cost a tick.
        gc.freeze()
        try:
            status = loop(node, lanes, stopping)
        finally:
            lanes.close()
            node.destroy_node()
    except InputError as error:
        print(error, file=sys.stderr)
        status = InputError.EXIT_STATUS
    except Exception:
        traceback.print_exc()
        status = 1
    rclpy.shutdown()
    sys.stderr.flush()
    # An ordinary exit would wait for a search or a model call that nobody needs any more.
    os._exit(status)
