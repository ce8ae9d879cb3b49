"""Whether a kind of mob may appear in a cell: its footing, its room and the light."""

import random
from collections.abc import Sequence
from functools import cache

from cairn.game.collision import is_free
from cairn.game.geometry import BlockPos, ChunkPos, Face
from cairn.sim.blocks.materials import materials_of
from cairn.sim.mobs.animals import ANIMALS
from cairn.sim.mobs.kinds import MOBS
from cairn.sim.model.world import World
from cairn.sim.nature.habitats import KIN, Pack

_NO_FOOTING = "#leaves bedrock barrier *glass #trapdoors magma_block ice frosted_ice *copper_grate"
_NO_ROOM = """#rails #buttons #pressure_plates lever redstone_{wire,torch,wall_torch} #fire cactus
    wither_rose sweet_berry_bush powder_snow"""
_TOO_BRIGHT_A_FLOOR = 14
_DARKEN_IN_A_STORM = 10


def pick(packs: Sequence[Pack], rng: random.Random) -> Pack:
    roll = rng.random() * sum([pack.weight for pack in packs])
    for pack in packs:
        if (roll := roll - pack.weight) < 0:
            break
    return pack


class Sites:
    def __init__(self, world: World) -> None:
        blocks = world.game.blocks
        self._world = world
        self._seed = f"{world.seed} {world.spawn}"
        filled = blocks.full_cube | blocks.water | blocks.lava
        self.empty: list[bool] = (~filled & ~blocks.mask(blocks.select(_NO_ROOM))).tolist()
        self._is_floor = cache(self._judge_floor)
        self.has_slimes = cache(self._judge_slimes)

    def dice(self, chunk: ChunkPos, purpose: str) -> random.Random:
        """The same for a chunk, whenever it is reached."""
        return random.Random(f"{self._seed} {chunk} {purpose}")

    def suits(self, kind: str, cell: BlockPos) -> bool:
        world, (x, y, z) = self._world, cell
        if kind == "drowned":
            return self._suits_drowned(cell)
        if not (
            kind
            and self._is_floor(world.block_at(x, y - 1, z))
            and self.empty[world.block_at(x, y, z)]
            and self.empty[world.block_at(x, y + 1, z)]
        ):
            return False
        if kind == "slime":
            return self._suits_slime(cell)
        if kind in ANIMALS:
            on_grass = world.name_at((x, y - 1, z)) == "grass_block"
            return on_grass and world.light.brightness(cell, darken=0) > 8
        return (kind not in ("husk", "stray") or world.sees_sky(cell)) and self._is_dark(cell)

    def settle(self, kind: str, cell: BlockPos, *, crowding: bool = False) -> bool:
        """Brings the mob, if its body has room."""
        world, (x, y, z) = self._world, cell
        if not (make := MOBS.get(KIN.get(kind, kind))):
            return False
        mob = make(world, (x + 0.5, y, z + 0.5))
        mob.randomise()
        if not is_free(world.game, world, mob.box):
            return False
        if not crowding and any(other.blocks_building for other in world.entities_in(mob.box)):
            return False
        mob.yaw = world.rng.uniform(-180, 180)
        world.add(mob)
        return True

    def _judge_floor(self, state: int) -> bool:
        game = self._world.game
        block = game.blocks.type_of(state)
        barred = block.name in game.blocks.select(_NO_FOOTING)
        firm = materials_of(game).sealed(state, Face.UP)
        return firm and not barred and block.light < _TOO_BRIGHT_A_FLOOR

    def _judge_slimes(self, chunk: ChunkPos) -> bool:
        return self.dice(chunk, "slimes").randrange(10) == 0

    def _is_dark(self, cell: BlockPos) -> bool:
        world, light = self._world, self._world.light
        darken = _DARKEN_IN_A_STORM if world.weather == "thunder" else world.sky_darken
        sky, chance = light.sky(cell), world.rng.random
        dim = sky <= chance() * 32 and sky - darken <= chance() * 8
        return dim and light.block(cell) == 0

    def _suits_slime(self, cell: BlockPos) -> bool:
        world, rng, (x, y, z) = self._world, self._world.rng, cell
        if 50 < y < 70 and world.biome_at(cell).endswith("swamp"):
            return rng.random() < world.moon / 2 and world.light.brightness(cell) <= rng.randrange(
                8
            )
        return y < 40 and rng.random() < 0.1 and self.has_slimes((x >> 4, z >> 4))

    def _suits_drowned(self, cell: BlockPos) -> bool:
        world, (x, y, z) = self._world, cell
        water = world.game.blocks.water
        if not (water[world.block_at(x, y, z)] and water[world.block_at(x, y - 1, z)]):
            return False
        if world.biome_at(cell).endswith("river"):
            return world.rng.randrange(15) == 0 and self._is_dark(cell)
        return (
            y < world.terrain.sea_level - 5 and world.rng.randrange(40) == 0 and self._is_dark(cell)
        )
