"""Explosions: what they break, whom they hurt, and how far they throw them."""

from __future__ import annotations

import math
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from cairn.game.damage import explosion_damage
from cairn.game.geometry import BlockPos, Vec3
from cairn.game.sight import clear_line
from cairn.game.stack import Stack
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Entity, widened
from cairn.sim.model.events import Exploded
from cairn.sim.model.living import ARMOUR_PLACES, Living
from cairn.sim.model.player import Player

if TYPE_CHECKING:
    from cairn.sim.model.world import World

_STRIDE = 0.3
_FADE_PER_STRIDE = 0.225
_FLUID_RESISTANCE = 100.0
_ANY_TOOL = Stack("diamond_pickaxe", 1)
"""A blast needs no right tool to make a block drop."""


def explode(source: Entity, power: float) -> None:
    """A mob's blast, at its feet."""
    world, centre = source.world, source.position
    broken = _blasted(world, centre, power) if world.rules["mobGriefing"] else []
    pushes: dict[int, Vec3] = {}
    world.emit(Exploded(centre, power, pushes))
    for entity in world.entities_in(widened((*centre, *centre), 2 * power, 2 * power)):
        distance = math.dist(entity.position, centre)
        if entity is source or distance > 2 * power:
            continue
        exposure = _exposure(entity, centre)
        entity.hurt(Damage("player_explosion", source), explosion_damage(power, distance, exposure))
        if not isinstance(entity, Player) or entity.mode != "spectator":
            pushes[entity.id] = _throw(entity, centre, (1 - distance / (2 * power)) * exposure)
    for cell in broken:
        world.break_block(cell, _ANY_TOOL, drops=world.rng.random() < 1 / power)


def _throw(entity: Entity, centre: Vec3, impact: float) -> Vec3:
    if isinstance(entity, Living):
        guard = sum(entity.enchantment_level(at, "blast_protection") for at in ARMOUR_PLACES)
        impact *= max(1 - 0.15 * guard, 0)
    scale = impact / (math.dist(entity.eye, centre) or math.inf)
    dx, dy, dz = ((to - start) * scale for to, start in zip(entity.eye, centre, strict=True))
    entity.vx, entity.vy, entity.vz = entity.vx + dx, entity.vy + dy, entity.vz + dz
    return dx, dy, dz


def _exposure(entity: Entity, centre: Vec3) -> float:
    """The share of a grid of points in its box that the blast can see."""
    world, box = entity.world, entity.box
    axes = []
    for axis in range(3):
        size = box[axis + 3] - box[axis]
        parts = 2 * size + 1
        start = box[axis] + (0 if axis == 1 else (1 - int(parts) / parts) / 2)
        axes.append([start + size * step / parts for step in range(int(parts) + 1)])
    # Lifted a hair, so that a line along the floor does not count as inside it.
    lifted = centre[0], centre[1] + 1e-6, centre[2]
    seen = [clear_line(world.game, world, (x, y + 1e-6, z), lifted) for x, y, z in product(*axes)]
    return sum(seen) / len(seen)


@cache
def _rays() -> list[Vec3]:
    """One stride towards each point on the surface of a cube of 16 by 16 by 16."""
    grid = product(range(16), repeat=3)
    ends = [(x - 7.5, y - 7.5, z - 7.5) for x, y, z in grid if {x, y, z} & {0, 15}]
    scaled = [(end, _STRIDE / math.hypot(*end)) for end in ends]
    return [(x * by, y * by, z * by) for (x, y, z), by in scaled]


def _blasted(world: World, centre: Vec3, power: float) -> list[BlockPos]:
    blocks, floor = world.game.blocks, math.floor

    @cache
    def toll(cell: BlockPos) -> float:
        state = world.block_at(*cell)
        if blocks.air[state]:
            return 0.0
        wet = blocks.water[state] or blocks.lava[state]
        return (max(blocks.type_of(state).resistance, _FLUID_RESISTANCE * wet) + 0.3) * _STRIDE

    broken = set[BlockPos]()
    for dx, dy, dz in _rays():
        (x, y, z), strength = centre, power * world.rng.uniform(0.7, 1.3)
        while strength > 0:
            if cost := toll(cell := (floor(x), floor(y), floor(z))):
                strength -= cost
                if strength > 0:
                    broken.add(cell)
            x, y, z, strength = x + dx, y + dy, z + dz, strength - _FADE_PER_STRIDE
    return sorted(broken)
