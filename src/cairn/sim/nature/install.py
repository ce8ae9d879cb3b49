"""Brings a world to life."""

from cairn.sim.model.world import World
from cairn.sim.nature.fishing import use_rod
from cairn.sim.nature.herds import Herds
from cairn.sim.nature.phantoms import Phantoms
from cairn.sim.nature.sites import Sites
from cairn.sim.nature.spawning import Spawning
from cairn.sim.nature.weather import Skies


def enliven(world: World) -> None:
    sites = Sites(world)
    parts = Skies(world), Herds(world, sites), Spawning(world, sites), Phantoms(world, sites)
    world.systems += [part.tick for part in parts]
    world.on_item_use.append(use_rod)
