"""`cairn replay` without `--check`: the node, and the keys that control it."""

import argparse
from contextlib import ExitStack

import rclpy
from rclpy.signals import SignalHandlerOptions

from cairn.cli.keys import DOWN, LEFT, RIGHT, UP, has_keyboard, keys
from cairn.nodes.lanes import Lanes
from cairn.nodes.namespace import DEFAULT_NAMESPACE, claim, domain_id
from cairn.nodes.network import confine_to_loopback
from cairn.nodes.replaying import ReplayNode, require_controls
from cairn.nodes.signals import Interruption
from cairn.recording.bag import Bag
from cairn.recording.playback import Playback
from cairn.vocabulary.codes import InputError

_STRIDE_SECONDS = 10.0


def play(bag: Bag, arguments: argparse.Namespace) -> int:
    controls = {
        "rate": 1.0 if arguments.rate is None else arguments.rate,
        "position": arguments.seek or 0.0,
        "paused": bool(arguments.paused),
    }
    require_controls(controls)
    if controls["position"] > bag.duration:
        raise InputError(f"--seek is past the end: the bag lasts {bag.duration:.1f} seconds.")
    recorded = bag.namespace.rpartition("/")[2] or DEFAULT_NAMESPACE
    playback, stopping = Playback(bag), Interruption()
    with ExitStack() as stack:
        wanted = recorded if arguments.namespace is None else arguments.namespace
        namespace = stack.enter_context(claim(wanted))
        confine_to_loopback()
        rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
        stack.callback(rclpy.shutdown)
        node = ReplayNode(playback, namespace, controls, bool(arguments.stay))
        stack.callback(node.destroy_node)
        lanes = Lanes(node)
        stack.callback(lanes.close)
        print(f"Replaying {bag.duration:.0f} s under /{namespace}.")
        attach = f"ROS_DOMAIN_ID={domain_id()} cairn dashboard --namespace {namespace}"
        print(f"To watch it: {attach}", flush=True)
        if has_keyboard():
            print("Space pauses, left and right seek, up and down change the rate.")
        pressed = stack.enter_context(keys())
        return node.play(lanes, stopping, lambda: _obey(node, pressed()))


def _obey(node: ReplayNode, pressed: list[str]) -> None:
    for key in pressed:
        if key == " ":
            node.set_control("paused", not node.control("paused"))
        elif key in (LEFT, RIGHT):
            stride = _STRIDE_SECONDS if key == RIGHT else -_STRIDE_SECONDS
            node.set_control("position", max(0.0, node.position + stride))
        elif key in (UP, DOWN):
            node.set_control("rate", node.control("rate") * (2.0 if key == UP else 0.5))
        else:
            continue
        pace = "paused" if node.control("paused") else f"rate {node.control('rate'):g}"
        print(f"{node.control('position'):.0f} s, {pace}")
