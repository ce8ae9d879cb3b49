"""A player in a flat world at midnight, with no client and no socket."""

from uuid import uuid4

from cairn.config.sim import SimConfig
from cairn.sim.commands.dispatch import run_command
from cairn.sim.model.events import Hurt
from cairn.sim.model.player import Player
from cairn.sim.simulator import build_world


def player_in(*commands, difficulty="normal", version="1.21.11"):
    world = build_world(SimConfig(world="flat", difficulty=difficulty, spawning=False), version)
    player = world.add(Player(world, "Alex", uuid4()))
    player.on_ground, world.day_time = True, 18000
    world.rules["naturalRegeneration"] = False
    for command in commands:
        run_command(world, command)
    return player


def wait(player, ticks):
    for _ in range(ticks):
        player.world.tick()


def until(player, condition, limit):
    """Returns how many ticks it took."""
    for ticks in range(1, limit + 1):
        player.world.tick()
        if condition():
            return ticks
    raise AssertionError(f"it did not happen in {limit} ticks")


def summon(player, arguments):
    run_command(player.world, f"summon {arguments}")
    return list(player.world.entities.values())[-1]


def all_of(player, kind):
    return [each for each in player.world.entities.values() if each.kind == kind]


def blows_on(victim):
    """The kind of each."""
    hurts = (each for each in victim.world.events if isinstance(each, Hurt))
    return [each.damage.kind for each in hurts if each.entity is victim]
