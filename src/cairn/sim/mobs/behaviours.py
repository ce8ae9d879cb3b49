"""Peaceable conduct that kinds of mob are put together from. Each piece ticks with its mob."""

from dataclasses import replace

from cairn.game.geometry import BlockPos, block_of
from cairn.sim.mobs.mob import Mob

_STROLL_TICKS = 120
_PANIC_TICKS = 40
_SUN_TICKS = 25
"""In full sun, the mean time until it catches fire."""
BRIGHT = 12
"""The light in which spiders are calm and the undead may burn."""


def somewhere_near(mob: Mob, reach: int) -> BlockPos:
    rng, (x, y, z) = mob.world.rng, mob.block
    return x + rng.randint(-reach, reach), y, z + rng.randint(-reach, reach)


def in_sunlight(mob: Mob) -> bool:
    world, eye = mob.world, block_of(mob.eye)
    return world.is_day and world.sees_sky(eye) and world.light.brightness(eye) > BRIGHT


class Stroll:
    """With nothing to chase and a player near, walks somewhere now and then."""

    def __init__(self, mob: Mob, pace: float = 1.0) -> None:
        self._mob, self._pace = mob, pace

    def tick(self) -> None:
        mob = self._mob
        if mob.world.rng.random() < 1 / _STROLL_TICKS and not (
            mob.lonely or mob.target or mob.path
        ):
            mob.head_for(somewhere_near(mob, 10), self._pace)


class Panic:
    """Runs about after a blow, and while it burns."""

    def __init__(self, mob: Mob, pace: float) -> None:
        self._mob, self._pace = mob, pace
        self._calm_at = 0

    def tick(self) -> None:
        mob = self._mob
        if mob.last_attacker or mob.fire_ticks:
            if mob.last_attacker:
                mob.last_attacker, mob.legs.path = None, []
            self._calm_at = mob.age + _PANIC_TICKS
        if mob.age < self._calm_at and not mob.path and mob.age % 2:
            mob.head_for(somewhere_near(mob, 5), self._pace)


class BurnByDay:
    """A helmet takes the harm until it breaks."""

    def __init__(self, mob: Mob) -> None:
        self._mob = mob

    def tick(self) -> None:
        mob, world = self._mob, self._mob.world
        if world.rng.random() * _SUN_TICKS >= mob.ticks_passed or not in_sunlight(mob):
            return
        if mob.in_water or world.rains_on(mob.block):
            return
        if (helmet := mob.equipped("head")) is None:
            mob.ignite(160)
        elif durability := world.game.items[helmet.item].durability:
            wear = helmet.wear + world.rng.randrange(2)
            mob.equip("head", replace(helmet, wear=wear) if wear < durability else None)


class SeekShade:
    def __init__(self, mob: Mob) -> None:
        self._mob = mob

    def tick(self) -> None:
        mob = self._mob
        if (
            mob.fire_ticks
            and mob.age % 4 == 0
            and not (mob.target or mob.path)
            and in_sunlight(mob)
        ):
            world = mob.world
            for cell in (somewhere_near(mob, 10) for _ in range(10)):
                empty = world.game.blocks.no_collision[world.block_at(*cell)]
                if empty and not world.sees_sky(cell):
                    mob.head_for(cell)
                    return
