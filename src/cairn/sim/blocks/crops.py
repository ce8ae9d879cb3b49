"""Crops and sugar cane grow by random ticks, or by bone meal."""

from itertools import product

from cairn.game.geometry import BlockPos, Face, beside
from cairn.game.sight import Hit
from cairn.sim.blocks.random_ticks import RandomTicks
from cairn.sim.blocks.soil import GROWING_LIGHT
from cairn.sim.blocks.updates import Causes, Updates
from cairn.sim.model.player import Player
from cairn.sim.model.world import World

_RIPE_AT = {"wheat": 7, "carrots": 7, "potatoes": 7, "beetroots": 3}
_CANE_AGES = 16
_TALLER = {"short_grass": "tall_grass", "fern": "large_fern"}
_MEADOW_TRIES = 128


class Crops:
    def __init__(self, world: World, updates: Updates, random_ticks: RandomTicks) -> None:
        self._world, self._blocks = world, world.game.blocks
        crops = self._blocks.mask(_RIPE_AT)
        growing = crops.copy()
        for name, age in _RIPE_AT.items():
            growing[self._blocks.state(name, age=str(age))] = False
        random_ticks.answer(growing, self._grow_crop)
        random_ticks.answer(self._blocks.mask(["sugar_cane"]), self._grow_cane)
        updates.react(crops, self._react)
        world.on_block_placed.append(lambda _, position: self._wilt_in_the_dark(position))
        world.on_item_use.append(self._fertilise)

    def _react(self, position: BlockPos, state: int, causes: Causes) -> None:
        if any(side is not None for side in causes):
            self._wilt_in_the_dark(position)

    def _wilt_in_the_dark(self, position: BlockPos) -> None:
        world = self._world
        is_crop = world.name_at(position) in _RIPE_AT
        if is_crop and world.light.brightness(position, darken=0) < GROWING_LIGHT - 1:
            world.break_block(position)

    def _age(self, position: BlockPos) -> int:
        return int(self._blocks.properties(self._world.block_at(*position))["age"])

    def _advance(self, position: BlockPos, stages: int) -> None:
        name = self._world.name_at(position)
        age = min(self._age(position) + stages, _RIPE_AT[name])
        self._world.set_block(position, self._blocks.state(name, age=str(age)))

    def _grow_crop(self, position: BlockPos) -> None:
        world, rng = self._world, self._world.rng
        if world.name_at(position) == "beetroots" and rng.randrange(3) == 0:
            return
        lit = world.light.brightness(position, darken=0) >= GROWING_LIGHT
        if lit and rng.randrange(int(25 / self._vigour(position)) + 1) == 0:
            self._advance(position, 1)

    def _vigour(self, position: BlockPos) -> float:
        """Wet farmland round it helps. Its own kind beside it halves that, except in a row."""
        world, (x, y, z), vigour = self._world, position, 1.0
        name, kin = world.name_at(position), set()
        for dx, dz in product((-1, 0, 1), repeat=2):
            soil = world.block_at(x + dx, y - 1, z + dz)
            if self._blocks.name(soil) == "farmland":
                wet = self._blocks.properties(soil)["moisture"] != "0"
                vigour += (3 if wet else 1) / (4 if dx or dz else 1)
            if world.name_at((x + dx, y, z + dz)) == name:
                kin.add((abs(dx), abs(dz)))
        return vigour / 2 if (1, 1) in kin or {(1, 0), (0, 1)} <= kin else vigour

    def _grow_cane(self, position: BlockPos) -> None:
        world, blocks, (x, y, z) = self._world, self._blocks, position
        tallest = all(world.name_at((x, y - down, z)) == "sugar_cane" for down in (1, 2))
        if blocks.air[world.block_at(x, y + 1, z)] and not tallest:
            age = (self._age(position) + 1) % _CANE_AGES
            world.set_block(position, blocks.state("sugar_cane", age=str(age)))
            if age == 0:
                world.set_block((x, y + 1, z), blocks.state("sugar_cane"))

    def _fertilise(self, player: Player, hand: str, hit: Hit | None) -> bool:
        world, held = self._world, player.equipped(hand)
        if not (hit and held and held.item == "bone_meal"):
            return False
        name, above = world.name_at(hit.block), beside(hit.block, Face.UP)
        has_room = self._blocks.air[world.block_at(*above)]
        if name in _RIPE_AT and self._age(hit.block) < _RIPE_AT[name]:
            self._advance(hit.block, world.rng.randint(2, 5) // (3 if name == "beetroots" else 1))
        elif name in _TALLER and has_room:
            for cell, half in ((hit.block, "lower"), (above, "upper")):
                world.set_block(cell, self._blocks.state(_TALLER[name], half=half))
        elif name == "grass_block" and has_room:
            for attempt in range(_MEADOW_TRIES):
                self._sow_near(above, steps=attempt // 16)
        else:
            return False
        player.use_up(hand)
        return True

    def _sow_near(self, start: BlockPos, steps: int) -> None:
        world, rng, (x, y, z) = self._world, self._world.rng, start
        for _ in range(steps):
            x, z = x + rng.randint(-1, 1), z + rng.randint(-1, 1)
            y += int(rng.randint(-1, 1) * rng.randrange(3) / 2)
            if world.name_at((x, y - 1, z)) != "grass_block":
                return
        if self._blocks.air[world.block_at(x, y, z)]:
            plant = "short_grass" if rng.randrange(8) else rng.choice(("dandelion", "poppy"))
            world.set_block((x, y, z), self._blocks.state(plant))
