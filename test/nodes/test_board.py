"""Claims and discoveries across ROS."""

import subprocess
import sys

TWO_BOTS = """
import os, time, rclpy
from cairn.nodes.board import RosBoard
from cairn.nodes.lanes import Lanes
from cairn.nodes.network import confine_to_loopback
from cairn.world.board import Discovery, Find
from cairn.world.claims import Claims
from cairn.world.percept import Percept

confine_to_loopback()
rclpy.init()
nodes = [rclpy.create_node(name) for name in ("ann", "bob")]
ann, bob = bots = [Claims(it.get_name(), RosBoard(it, f"t{os.getpid()}")) for it in nodes]
lanes, deadline = [Lanes(node) for node in nodes], time.monotonic() + 60
ann.discoveries.tell(Discovery(Find.CHEST, block=(4, -5, 6), items=("stick",), counts=(3,)))
while not (bob.theirs() and bob.discoveries.of(Find.CHEST, "overworld")):
    assert time.monotonic() < deadline
    for bot, lane in zip(bots, lanes):
        lane.spin_once(0.01)
        bot.tick(Percept(in_world=True))
    ann.take("work", [(-30_000_000, -64, 7), 99])
(chest,) = bob.discoveries.of(Find.CHEST, "overworld")
print(bob.holder((-30_000_000, -64, 7)), bob.holder(99), chest.block, chest.items, flush=True)
os._exit(0)
"""


def test_a_bulletin_arrives_whole():
    heard = subprocess.run(
        [sys.executable, "-c", TWO_BOTS], capture_output=True, text=True, check=False
    )
    assert heard.stdout == "ann ann (4, -5, 6) ('stick',)\n", heard.stderr
