"""Has mineflayer play on the simulator, and notes what each act sent and left behind."""

import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from cairn.codec.packets import Packet
from support.paths import PEERS
from support.simulator import strict_simulator

NAME = "Flayer"
VERSIONS = ("1.21.1", "1.21.4", "1.21.8", "1.21.11")
LOG, CHEST = (10, -60, 0), (9, -60, -2)
SET_UP = (
    "setblock 10 -60 0 oak_log",
    "setblock 9 -60 2 furnace",
    "setblock 9 -60 -2 chest",
    "item replace block 9 -60 -2 container.0 with bread 5",
    *(f"give {NAME} {item}" for item in ("stone_axe", "crafting_table", "stick 2", "coal")),
    f"give {NAME} raw_iron",
)
ACTS = ("walk", "dig", "pick_up", "place", "craft", "smelt", "chest", "eat", "die")


class Outcome(NamedTuple):
    """The server's side of things when an act was over."""

    packets: list[Packet]
    violations: list
    inventory: Counter
    position: tuple
    food: int
    health: float
    deaths: int
    log_block: str
    chest: Counter


def _outcome(world, packets, violations):
    player = world.players[NAME]
    chest = Counter({s.item: s.count for s in world.block_entities[CHEST].slots if s})
    vitals = player.hunger.food, player.health, player.deaths
    sent = packets.copy(), violations.copy()
    packets.clear()
    violations.clear()
    return Outcome(
        *sent, player.inventory.counts(), player.position, *vitals, world.name_at(LOG), chest
    )


def starve(world):
    world.players[NAME].hunger.food = 10


@contextmanager
def mineflayer_on(simulator, script):
    """Yields `perform(act, meanwhile)`, which returns when the server has seen the act's end."""
    command = ["node", script, str(simulator.port), simulator.version, NAME]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=PEERS, text=True, **pipes) as peer:

        def finish(act):
            if (line := peer.stdout.readline()) != "done\n":
                peer.kill()
                raise AssertionError(f"{act}: {line}{peer.stdout.read()}{peer.stderr.read()}")
            played = simulator.tick + 2
            while simulator.tick < played:
                simulator.call(lambda _: None)
                time.sleep(0.02)

        def perform(act, meanwhile=()):
            print(act, file=peer.stdin, flush=True)
            for line in meanwhile:
                simulator.command(line)
            finish(act)

        finish("join")
        yield perform


def mineflayer_plays(version, acts=ACTS):
    """Each act's Outcome. It runs in real time, and each act builds on those before."""
    with strict_simulator(version, difficulty="easy", view_distance=4) as simulator:
        packets, outcomes = simulator.record(NAME), {}
        with mineflayer_on(simulator, "mineflayer-plays.js") as perform:
            for line in SET_UP:
                simulator.command(line)
            packets.clear()
            for act in acts:
                if act == "eat":
                    simulator.call(starve)
                perform(act, [f"kill {NAME}"] if act == "die" else [])
                outcomes[act] = simulator.call(lambda w: _outcome(w, packets, simulator.violations))
    return outcomes


@cache
def recorded_games():
    """By version, a Future of the outcomes. The tests marked `alone` share them."""
    with ThreadPoolExecutor(len(VERSIONS)) as pool:
        return {version: pool.submit(mineflayer_plays, version) for version in VERSIONS}
