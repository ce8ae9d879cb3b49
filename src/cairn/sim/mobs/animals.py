"""Cows, pigs, sheep and chickens."""

from collections.abc import Iterator
from typing import ClassVar

from cairn.codec.nbt import Byte
from cairn.game.geometry import Face, Vec3, beside
from cairn.game.stack import Stack
from cairn.game.tags import COLOURS
from cairn.sim.mobs.husbandry import Animal
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Synced
from cairn.sim.model.events import Status, StatusShown
from cairn.sim.model.player import Player
from cairn.sim.model.world import World

_SHEARED_BIT = 0x10
_FLEECE_SHARES = (5, 5, 5, 3, 81.836, 0.164)
_FLEECES = {
    "temperate": ("black", "gray", "light_gray", "brown", "white", "pink"),
    "warm": ("gray", "light_gray", "white", "black", "brown", "pink"),
    "cold": ("light_gray", "gray", "white", "brown", "black", "pink"),
}
_CLIMATES = {
    "warm": ("desert", "jungle", "savanna", "badlands", "mangrove"),
    "cold": ("snowy", "taiga", "windswept", "frozen", "peaks", "ice"),
}
"""Words in the names of their biomes."""
_FLEECE_BY_CLIMATE_SINCE = (1, 21, 5)
_GRAZED = ("short_grass", "fern", "short_dry_grass", "tall_dry_grass")
_EGG_TICKS = (6000, 12000)


class Cow(Animal):
    species = "cow"
    base_health = 10.0
    speed = 0.2
    foods = ("wheat",)
    meat = "beef", 3
    drops: ClassVar = {"leather": (0, 2)}
    panic_pace, tempted_pace = 2.0, 1.25

    def interact(self, player: Player, hand: str) -> None:
        held = player.equipped(hand)
        if held and held.item == "bucket" and not self.baby:
            player.use_up(hand, leaving=Stack("milk_bucket", 1))
        else:
            super().interact(player, hand)


class Pig(Animal):
    species = "pig"
    base_health = 10.0
    foods = ("carrot", "potato", "beetroot")
    meat = "porkchop", 3
    tempted_pace = 1.2


class Chicken(Animal):
    species = "chicken"
    base_health = 4.0
    foods = (
        *(f"{plant}_seeds" for plant in ("wheat", "melon", "pumpkin", "beetroot", "torchflower")),
        "pitcher_pod",
    )
    meat = "chicken", 1
    drops: ClassVar = {"feather": (0, 2)}
    panic_pace = 1.4
    takes_fall_damage = False
    fall_drag = 0.6
    saved_fields: ClassVar = {**Animal.saved_fields, "EggLayTime": ("egg_ticks", int)}

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, position)
        self.egg_ticks = world.rng.randrange(*_EGG_TICKS)

    @property
    def egg_ticks(self) -> int:
        return self._lays_at - self.world.age

    @egg_ticks.setter
    def egg_ticks(self, ticks: int) -> None:
        self._lays_at = self.world.age + ticks

    def tick(self) -> None:
        super().tick()
        if self.egg_ticks <= 0:
            self.egg_ticks = self.world.rng.randrange(*_EGG_TICKS)
            if self.alive and not self.baby:
                self.world.drop(self.position, Stack("egg", 1))


class Sheep(Animal):
    species = "sheep"
    base_health = 8.0
    speed = 0.23
    foods = ("wheat",)
    meat = "mutton", 2
    tempted_pace = 1.1
    saved_fields: ClassVar = {
        **Animal.saved_fields,
        "Sheared": ("sheared", bool),
        "Color": ("colour", int),
    }

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, position)
        self.colour: int = Byte(0)
        self.sheared = False

    @property
    def wool(self) -> str:
        return f"{COLOURS[self.colour % len(COLOURS)]}_wool"

    def synced(self) -> Synced:
        return super().synced() | {"wool": Byte(self.colour & 15 | _SHEARED_BIT * self.sheared)}

    def randomise(self) -> None:
        super().randomise()
        world = self.world
        biome = world.biome_at(self.block) * (world.game.release >= _FLEECE_BY_CLIMATE_SINCE)
        fitting = (name for name, words in _CLIMATES.items() if any(w in biome for w in words))
        [colour] = world.rng.choices(_FLEECES[next(fitting, "temperate")], _FLEECE_SHARES)
        self.colour = Byte(COLOURS.index(colour))

    def offspring(self, mate: Animal) -> Animal:
        lamb = Sheep(self.world, self.position)
        parents = [parent.colour for parent in (self, mate) if isinstance(parent, Sheep)]
        lamb.colour = self.world.rng.choice(parents)
        return lamb

    def interact(self, player: Player, hand: str) -> None:
        held = player.equipped(hand)
        if not (held and held.item == "shears"):
            super().interact(player, hand)
        elif not (self.sheared or self.baby):
            self._shear()
            player.wear_out(hand, 1)

    def _shear(self) -> None:
        world = self.world
        self.sheared = True
        for _ in range(world.rng.randint(1, 3)):
            tuft = world.drop((self.x, self.y + 1, self.z), Stack(self.wool, 1))
            tuft.vx += world.rng.triangular(-0.1, 0.1)
            tuft.vy += world.rng.uniform(0, 0.05)
            tuft.vz += world.rng.triangular(-0.1, 0.1)

    def loot(self, damage: Damage) -> Iterator[Stack]:
        yield from super().loot(damage)
        if not (self.sheared or self.baby):
            yield Stack(self.wool, 1)

    def tick(self) -> None:
        super().tick()
        world = self.world
        # A lamb tries every 50 ticks, and then chews for 40.
        peckish = world.rng.random() < min(self.ticks_passed, 20) / (90 if self.baby else 1040)
        if peckish and self.alive and not self.no_ai:
            self._graze()

    def _graze(self) -> None:
        world, cell = self.world, self.block
        rest = "air"
        if world.name_at(cell) not in _GRAZED:
            cell, rest = beside(cell, Face.DOWN), "dirt"
            if world.name_at(cell) != "grass_block":
                return
        if world.rules["mobGriefing"]:
            world.set_block(cell, world.game.blocks.state(rest))
        world.emit(StatusShown(self, Status.SHEEP_EATS))
        self.sheared = False
        self.grow(1200)


ANIMALS = {kind.species: kind for kind in (Cow, Pig, Sheep, Chicken)}
