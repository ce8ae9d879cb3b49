"""The zombie, the husk and the drowned."""

import math
from collections.abc import Iterator
from typing import ClassVar

from cairn.game.collision import is_free
from cairn.game.geometry import BlockPos, Vec3, block_of
from cairn.game.stack import Stack
from cairn.sim.mobs.attacks import Melee, Throwing, muzzle, shoot
from cairn.sim.mobs.behaviours import BurnByDay, Stroll
from cairn.sim.mobs.gear import dress, menace
from cairn.sim.mobs.mob import Mob
from cairn.sim.mobs.targeting import Hunt
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Synced
from cairn.sim.model.living import PLACES, Living
from cairn.sim.model.motion import move
from cairn.sim.model.player import Player
from cairn.sim.model.projectiles import Trident
from cairn.sim.model.world import World

_DOOR_TICKS = 240
_SOAKING_TICKS, _CHANGING_TICKS = 600, 300
_CALL_COST = 0.05
_SWIM_PUSH, _DIVE_PUSH, _SWIM_DRAG = 0.01, 0.023, 0.9


class Zombie(Mob):
    hostile = True
    undead = True
    floats = False
    natural_armour = 2
    speed = 0.23
    follow_range = 35.0
    attack_damage = 3.0
    eye_share = 1.74 / 1.95
    drops: ClassVar = {"rotten_flesh": (0, 2)}
    saved_fields: ClassVar = {"IsBaby": ("baby", bool), "CanBreakDoors": ("passes_doors", bool)}

    def __init__(self, world: World, position: Vec3, kind: str = "zombie") -> None:
        super().__init__(world, kind, position)
        self.call_chance = 0.0
        """That a blow on Hard brings another of its kind."""
        self._soaked_ticks = 0
        self.behaviours = [Hunt(self, rallies=True), Melee(self), Stroll(self), _BreakDoors(self)]
        if kind != "husk":
            self.behaviours.append(BurnByDay(self))

    @property
    def current_speed(self) -> float:
        return super().current_speed * (1.5 if self.baby else 1)

    def randomise(self) -> None:
        super().randomise()
        rng, danger = self.world.rng, menace(self.world)
        self.baby = rng.random() < 0.05
        self.passes_doors = rng.random() < 0.1 * danger
        self.call_chance = rng.random() * 0.1
        self.knockback_resistance = rng.random() * 0.05
        if (keenness := rng.random() * 1.5 * danger) > 1:
            self.follow_range *= 1 + keenness
        if rng.random() < 0.05 * danger:
            self.call_chance += rng.uniform(0.5, 0.75)
            self.health = self.base_health = self.base_health * rng.uniform(2, 5)
            self.passes_doors = True
        self._arm()

    def synced(self) -> Synced:
        return super().synced() | {"drowned_conversion": self._soaked_ticks > _SOAKING_TICKS}

    def loot(self, damage: Damage) -> Iterator[Stack]:
        yield from super().loot(damage)
        rng, drowned = self.world.rng, self.kind == "drowned"
        if isinstance(damage.attacker, Player) and rng.random() < (0.11 if drowned else 0.025):
            rare = "copper_ingot" if drowned else rng.choice(("iron_ingot", "carrot", "potato"))
            yield Stack(rare, 1)

    def strike(self, target: Living) -> bool:
        landed, heat = super().strike(target), self.world.local_difficulty
        if landed and self.equipped("mainhand") is None:
            if self.fire_ticks and self.world.rng.random() < heat * 0.3:
                target.ignite(40 * int(heat))
            if self.kind == "husk" and heat >= 1:
                target.add_effect("hunger", 0, 140 * int(heat))
        return landed

    def hurt(self, damage: Damage, amount: float) -> bool:
        world, landed = self.world, super().hurt(damage, amount)
        foe = self.target or damage.attacker
        calls = landed and world.difficulty == "hard" and world.rules["doMobSpawning"]
        if calls and isinstance(foe, Living) and world.rng.random() < self.call_chance:
            self._call_for_help(foe)
        return landed

    def tick(self) -> None:
        super().tick()
        if self.head_in_water or self._soaked_ticks:
            self._soak()

    def _arm(self) -> None:
        rng = self.world.rng
        if rng.random() < (0.05 if self.world.difficulty == "hard" else 0.01):
            self.equip("mainhand", Stack("iron_shovel" if rng.randrange(3) else "iron_sword", 1))
        dress(self)

    def _call_for_help(self, foe: Living) -> None:
        world, rng = self.world, self.world.rng
        blocks, helper = world.game.blocks, type(self)(world, self.position)
        for _ in range(50):
            x, y, z = (part + rng.randint(7, 40) * rng.randint(-1, 1) for part in self.block)
            helper.teleport((x + 0.5, y, z + 0.5))
            if (
                blocks.full_cube[world.block_at(x, y - 1, z)]
                and blocks.air[world.block_at(x, y, z)]
                and is_free(world.game, world, helper.box)
                and world.light.brightness((x, y, z)) <= rng.randrange(8)
                and all(helper.distance_to(player) > 7 for player in world.players.values())
            ):
                world.add(helper).randomise()
                helper.target = foe
                helper.call_chance -= _CALL_COST
                self.call_chance -= _CALL_COST
                return

    def _soak(self) -> None:
        """Under water a husk becomes a zombie, and a zombie a drowned."""
        if self.kind == "drowned" or self.no_ai or not self.alive:
            return
        soaking = self.head_in_water or self._soaked_ticks > _SOAKING_TICKS
        self._soaked_ticks = self._soaked_ticks + self.ticks_passed if soaking else 0
        if self._soaked_ticks > _SOAKING_TICKS + _CHANGING_TICKS:
            heir = (Zombie if self.kind == "husk" else Drowned)(self.world, self.position)
            heir.baby, heir.persistent = self.baby, self.persistent
            heir.custom_name, heir.tags = self.custom_name, self.tags
            for place in PLACES:
                heir.equip(place, self.equipped(place))
            self.remove()
            self.world.add(heir)


class Husk(Zombie):
    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, position, "husk")


class Drowned(Zombie):
    step_height = 1.0

    def __init__(self, world: World, position: Vec3) -> None:
        super().__init__(world, position, "drowned")
        hunt = Hunt(self, lambda player: player.in_water or not world.is_day, rallies=True)
        throwing = Throwing(
            self, 40, lambda target: shoot(self, Trident(world, muzzle(self)), target)
        )
        self.behaviours = [hunt, _TridentOrFists(self, throwing), Stroll(self), BurnByDay(self)]

    def travel(self) -> None:
        target = self.target
        if not (target and self.in_water and (target.in_water or target.y > self.y + 2)):
            super().travel()
            return
        gap = math.dist(self.position, target.position) or 1
        if not (self.using_item and gap <= 10 and self.sees(target)):
            boost = self.current_speed / self.speed / gap
            self.vx += (target.x - self.x) * _SWIM_PUSH * boost
            self.vy += (
                target.y - self.y
            ) * _DIVE_PUSH * boost + _DIVE_PUSH * self.horizontal_collision
            self.vz += (target.z - self.z) * _SWIM_PUSH * boost
        move(self, self.step_height)
        self.fall_distance = 0.0
        self.vx, self.vy, self.vz = (part * _SWIM_DRAG for part in (self.vx, self.vy, self.vz))

    def _arm(self) -> None:
        rng = self.world.rng
        if rng.random() < 0.1:
            self.equip("mainhand", Stack("trident" if rng.randrange(16) < 10 else "fishing_rod", 1))


class _TridentOrFists:
    """Its blows land while it throws, since in vanilla either may have begun first."""

    def __init__(self, mob: Mob, throwing: Throwing) -> None:
        self._mob, self._throwing, self._melee = mob, throwing, Melee(mob)

    def tick(self) -> None:
        mob, held = self._mob, self._mob.equipped("mainhand")
        mob.using_item = bool(mob.target and held and held.item == "trident")
        self._melee.tick()
        if mob.using_item:
            self._throwing.tick()


class _BreakDoors:
    def __init__(self, mob: Mob) -> None:
        self._mob = mob
        self._door: BlockPos | None = None
        self._ticks = 0

    def tick(self) -> None:
        mob, world = self._mob, self._mob.world
        if not (mob.passes_doors and world.difficulty == "hard" and world.rules["mobGriefing"]):
            return
        door = self._door
        if door is None or math.dist(door, mob.block) >= 2 or not self._is_shut(door):
            ahead = [block_of(point) for point in (mob.position, *mob.path[-2:])]
            near = (cell for cell in ahead if math.dist(cell, mob.block) < 2)
            self._door, self._ticks = next(filter(self._is_shut, near), None), 0
        elif (ticks := self._ticks + 1) < _DOOR_TICKS:
            self._ticks = ticks
        else:
            world.break_block(door, drops=False)

    def _is_shut(self, cell: BlockPos) -> bool:
        world = self._mob.world
        blocks, state = world.game.blocks, world.block_at(*cell)
        wooden = blocks.name(state) in blocks.select("#doors !iron_door")
        return wooden and blocks.properties(state)["open"] == "false"
