"""Every kind of mob that the simulator has."""

from collections.abc import Callable

from cairn.game.geometry import Vec3
from cairn.sim.mobs.animals import ANIMALS
from cairn.sim.mobs.bystanders import Villager, Wolf
from cairn.sim.mobs.creeper import Creeper
from cairn.sim.mobs.enderman import Enderman
from cairn.sim.mobs.mob import Mob
from cairn.sim.mobs.phantom import Phantom
from cairn.sim.mobs.skeleton import Skeleton
from cairn.sim.mobs.slime import Slime
from cairn.sim.mobs.spider import Spider
from cairn.sim.mobs.witch import Witch
from cairn.sim.mobs.zombie import Drowned, Husk, Zombie
from cairn.sim.model.world import World

MOBS: dict[str, Callable[[World, Vec3], Mob]] = {
    **ANIMALS,
    "creeper": Creeper,
    "drowned": Drowned,
    "enderman": Enderman,
    "husk": Husk,
    "phantom": Phantom,
    "skeleton": Skeleton,
    "slime": Slime,
    "spider": Spider,
    "villager": Villager,
    "witch": Witch,
    "wolf": Wolf,
    "zombie": Zombie,
}


def spawn_mob(world: World, kind: str, position: Vec3) -> Mob:
    mob = MOBS[kind](world, position)
    mob.randomise()
    return world.add(mob)
