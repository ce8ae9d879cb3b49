"""Fire: lit by lava or by hand, it spreads through what burns, and dies down."""

from itertools import product
from typing import NamedTuple, get_args

from cairn.config.sim import Difficulty
from cairn.game.geometry import BlockPos, Face, beside
from cairn.game.sides import side_of
from cairn.game.sight import Hit
from cairn.game.tags import WOOD
from cairn.sim.blocks.materials import materials_of
from cairn.sim.blocks.random_ticks import RandomTicks
from cairn.sim.blocks.updates import Causes, Updates
from cairn.sim.model.player import Player
from cairn.sim.model.world import World


class _Odds(NamedTuple):
    catches: int
    burns: int


_FUELS = {
    "*crimson_* *warped_*": _Odds(0, 0),
    f"#planks {WOOD}_{{slab,stairs,fence,fence_gate}} bamboo_mosaic* mangrove_roots": _Odds(5, 20),
    "#logs #bamboo_blocks coal_block": _Odds(5, 5),
    "#leaves #wool azalea flowering_azalea dried_kelp_block hanging_roots": _Odds(30, 60),
    "bookshelf lectern bee_nest": _Odds(30, 20),
    "#wool_carpets hay_block": _Odds(60, 20),
    "bamboo scaffolding": _Odds(60, 60),
    "vine glow_lichen #cave_vines": _Odds(15, 100),
    """#small_flowers short_grass tall_grass fern large_fern dead_bush bush *_dry_grass sunflower
    lilac rose_bush peony sweet_berry_bush pink_petals wildflowers leaf_litter""": _Odds(60, 100),
}
_OLDEST = 15
_BURNS_FOR_EVER = ("netherrack", "magma_block")
_SPARKS = [offset for offset in product((-1, 0, 1), range(-1, 5), (-1, 0, 1)) if any(offset)]


class Fire:
    def __init__(self, world: World, updates: Updates, random_ticks: RandomTicks) -> None:
        blocks = world.game.blocks
        self._world, self._blocks, self._updates = world, blocks, updates
        self._materials = materials_of(world.game)
        self._fuel = blocks.by_state(_FUELS, _Odds(0, 0))
        updates.react(blocks.mask(["fire"]), self._react)
        random_ticks.answer(blocks.lava, self._spit)
        world.on_item_use.append(self._strike)

    def _odds(self, cell: BlockPos) -> _Odds:
        state = self._world.block_at(*cell)
        odds = self._fuel[state]
        return _Odds(0, 0) if odds.catches and self._blocks.water[state] else odds

    def _fuel_round(self, cell: BlockPos) -> int:
        return max(self._odds(beside(cell, face)).catches for face in Face)

    def _on_floor(self, cell: BlockPos) -> bool:
        return self._materials.sealed(self._world.block_at(*beside(cell, Face.DOWN)), Face.UP)

    def _is_air(self, cell: BlockPos) -> bool:
        return bool(self._blocks.air[self._world.block_at(*cell)])

    def _light(self, cell: BlockPos, age: int = 0) -> None:
        clings = not (self._on_floor(cell) or self._odds(beside(cell, Face.DOWN)).catches)
        faces = (face for face in Face if clings and self._odds(beside(cell, face)).catches)
        sides = {side_of(face): "true" for face in faces}
        self._world.set_block(cell, self._blocks.state("fire", age=str(min(age, _OLDEST)), **sides))

    def _put_out(self, cell: BlockPos) -> None:
        self._world.set_block(cell, self._blocks.state("air"))

    def _strike(self, player: Player, hand: str, hit: Hit | None) -> bool:
        held = player.equipped(hand)
        if not (hit and held and held.item == "flint_and_steel"):
            return False
        cell = beside(hit.block, hit.face)
        if lit := self._is_air(cell) and bool(self._on_floor(cell) or self._fuel_round(cell)):
            self._light(cell)
            player.wear_out(hand, 1)
        return lit

    def _spit(self, lava: BlockPos) -> None:
        world, rng, (x, y, z) = self._world, self._world.rng, lava
        if not world.rules["doFireTick"]:
            return
        rise = rng.randrange(3)
        for _ in range(rise):
            cell = x, y, z = x + rng.randint(-1, 1), y + 1, z + rng.randint(-1, 1)
            if self._materials.solid[world.block_at(*cell)]:
                return
            if self._is_air(cell) and self._fuel_round(cell):
                self._light(cell)
                return
        for _ in range(0 if rise else 3):
            cell = x + rng.randint(-1, 1), y, z + rng.randint(-1, 1)
            if self._odds(cell).catches and self._is_air(above := beside(cell, Face.UP)):
                self._light(above)

    def _react(self, position: BlockPos, state: int, causes: Causes) -> None:
        if any(side is not None for side in causes) and not self._is_held(position):
            self._put_out(position)
        elif None in causes:
            self._schedule(position)

    def _is_held(self, position: BlockPos) -> bool:
        return self._on_floor(position) or self._fuel_round(position) > 0

    def _schedule(self, position: BlockPos) -> None:
        self._updates.schedule(position, self._burn, 30 + self._world.rng.randrange(10))

    def _burn(self, position: BlockPos) -> None:
        world, rng, (x, _, z) = self._world, self._world.rng, position
        if world.name_at(position) != "fire":
            return
        self._schedule(position)
        if not world.rules["doFireTick"] or (x >> 4, z >> 4) not in world.simulated:
            return
        age = int(self._blocks.properties(world.block_at(*position))["age"])
        if self._dies(position, age):
            self._put_out(position)
            return
        self._light(position, age + (rng.randrange(3) == 0))
        if self._fuel_round(position):
            self._consume(position, age)
            self._spread(position, age)

    def _dies(self, position: BlockPos, age: int) -> bool:
        world, rng, below = self._world, self._world.rng, beside(position, Face.DOWN)
        if world.name_at(below) in _BURNS_FOR_EVER:
            return False
        if world.rains_on(position) and rng.random() < 0.2 + 0.03 * age:
            return True
        if not self._fuel_round(position):
            return age > 3 or not self._on_floor(position)
        return age == _OLDEST and rng.randrange(4) == 0 and not self._odds(below).catches

    def _consume(self, position: BlockPos, age: int) -> None:
        world, rng = self._world, self._world.rng
        for face in Face:
            cell = beside(position, face)
            if rng.randrange(250 if face.offset[1] else 300) >= self._odds(cell).burns:
                continue
            if rng.randrange(age + 10) < 5 and not world.rains_on(cell):
                self._light(cell, age + (rng.randrange(5) == 0))
            else:
                self._put_out(cell)

    def _spread(self, position: BlockPos, age: int) -> None:
        world, rng, (x, y, z) = self._world, self._world.rng, position
        heat = 40 + 7 * get_args(Difficulty).index(world.difficulty)
        for dx, dy, dz in _SPARKS:
            cell, roll = (x + dx, y + dy, z + dz), int(rng.random() * 100 * max(dy, 1))
            # No fuel catches on a higher roll, so most cells need no look.
            if roll > 4 or not self._is_air(cell) or not (fuel := self._fuel_round(cell)):
                continue
            odds = (fuel + heat) // (age + 30)
            if odds and roll <= odds and not world.rains_on(cell):
                self._light(cell, age + (rng.randrange(5) == 0))
