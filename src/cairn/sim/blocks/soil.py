"""Farmland is tilled, watered and trampled, and grass grows back over dirt."""

from itertools import product

from cairn.game.geometry import BlockPos, Face, beside, block_of
from cairn.game.sight import Hit
from cairn.game.stack import Stack
from cairn.sim.blocks.random_ticks import RandomTicks
from cairn.sim.model.entity import Entity
from cairn.sim.model.player import Player
from cairn.sim.model.world import World

_TILLED = {
    **dict.fromkeys(("grass_block", "dirt", "dirt_path"), "farmland"),
    **dict.fromkeys(("coarse_dirt", "rooted_dirt"), "dirt"),
}
_WET = 7
_WATER_REACH = range(-4, 5)
_TRAMPLING_BULK = 0.512
GROWING_LIGHT = 9


def flatten(world: World, position: BlockPos) -> None:
    """Farmland or a path becomes dirt, which is higher, and lifts whoever stands on it."""
    x, y, z = position
    world.set_block(position, world.game.blocks.state("dirt"))
    for entity in world.entities_in((x, y + 15 / 16, z, x + 1, y + 1, z + 1)):
        entity.teleport((entity.x, y + 1.0, entity.z))


class Soil:
    def __init__(self, world: World, random_ticks: RandomTicks) -> None:
        self._world, self._blocks, self._random_ticks = world, world.game.blocks, random_ticks
        random_ticks.answer(self._blocks.mask(["farmland"]), self._moisten)
        random_ticks.answer(self._blocks.mask(["dirt"]), self._grass_over, everywhere=False)
        world.on_block_change.append(self._note_bared)
        world.on_item_use.append(self._till)
        world.on_landing.append(self._trample)

    def _till(self, player: Player, hand: str, hit: Hit | None) -> bool:
        world, held = self._world, player.equipped(hand)
        if not (hit and held and world.game.items[held.item].tool == "hoe"):
            return False
        name, above = world.name_at(hit.block), beside(hit.block, Face.UP)
        bare = hit.face is not Face.DOWN and self._blocks.air[world.block_at(*above)]
        if name == "rooted_dirt":
            world.drop_from_block(beside(hit.block, hit.face), Stack("hanging_roots", 1))
        elif not (bare and name in _TILLED):
            return False
        world.set_block(hit.block, self._blocks.state(_TILLED[name]))
        player.wear_out(hand, 1)
        return True

    def _moisten(self, position: BlockPos) -> None:
        world, blocks, (x, y, z) = self._world, self._blocks, position
        moisture = int(blocks.properties(world.block_at(x, y, z))["moisture"])
        if world.rains_on((x, y + 1, z)) or any(
            blocks.water[world.block_at(x + dx, y + dy, z + dz)]
            for dy, dx, dz in product((0, 1), _WATER_REACH, _WATER_REACH)
        ):
            world.set_block(position, blocks.state("farmland", moisture=str(_WET)))
        elif moisture:
            world.set_block(position, blocks.state("farmland", moisture=str(moisture - 1)))
        elif world.name_at((x, y + 1, z)) not in blocks.select("#crops attached_*"):
            flatten(world, position)

    def _trample(self, entity: Entity, distance: float) -> None:
        world, under = self._world, block_of((entity.x, entity.y - 0.2, entity.z))
        heavy = entity.width**2 * entity.height > _TRAMPLING_BULK
        allowed = isinstance(entity, Player) or world.rules["mobGriefing"]
        on_farmland = world.name_at(under) == "farmland"
        if on_farmland and heavy and allowed and world.rng.random() < distance - 0.5:
            flatten(world, under)

    def _note_bared(self, position: BlockPos, old: int, new: int) -> None:
        if self._blocks.name(new) == "dirt" and self._blocks.name(old) == "grass_block":
            self._random_ticks.watch(position)

    def _grass_over(self, position: BlockPos) -> None:
        """Vanilla's grass tries four cells near it. The odds are the same from the dirt's side."""
        world, rng, (x, y, z) = self._world, self._world.rng, position
        if not world.sees_sky((x, y + 1, z)):
            return
        for _ in range(4):
            near = x + rng.randint(-1, 1), y + rng.randint(-1, 3), z + rng.randint(-1, 1)
            grassy = world.name_at(near) == "grass_block"
            if grassy and world.light.brightness(beside(near, Face.UP)) >= GROWING_LIGHT:
                world.set_block(position, self._blocks.state("grass_block"))
