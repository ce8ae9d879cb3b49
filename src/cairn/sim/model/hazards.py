"""What the surroundings do to an entity: fluids, fire, harmful blocks, lack of air and falls."""

from __future__ import annotations

import math
from functools import cache
from typing import TYPE_CHECKING

from cairn.game.collision import cells_in
from cairn.game.damage import fall_damage
from cairn.game.fluids import immersions, surface_at
from cairn.game.game import Game
from cairn.game.geometry import Vec3, block_of
from cairn.sim.model.damage import Damage
from cairn.sim.model.entity import Entity, widened

if TYPE_CHECKING:
    from cairn.sim.model.living import Living

MAX_AIR = 300
_VOID_Y = -128
FROZEN_TICKS = 140
_CURRENT_STRENGTHS = {"water": 0.014, "lava": 0.0023333}
_FIRE_DAMAGE = {"fire": 1, "soul_fire": 2, "campfire": 1, "soul_campfire": 2}
_BREATHABLE = "*glass #leaves *copper_grate mangrove_roots"
_HARMFUL = "*fire cactus sweet_berry_bush powder_snow wither_rose magma_block"
_SNARES = ("cobweb", "powder_snow", "sweet_berry_bush")
_LAST_STEP_COUNTS_SINCE = (1, 21, 5)


def feel_fluids(entity: Entity) -> Vec3:
    """Notes what it stands in, and returns the push of the current."""
    found = immersions(entity.world.game, entity.world, entity.box)
    entity.in_water, entity.in_lava = "water" in found, "lava" in found
    for kind, (depth, (x, y, z)) in found.items():
        entity.fluid_depth = depth
        strength = _CURRENT_STRENGTHS[kind] / (math.hypot(x, y, z) or 1)
        return x * strength, y * strength, z * strength
    entity.fluid_depth = 0.0
    return 0.0, 0.0, 0.0


def endure_elements(entity: Entity) -> set[str]:
    """Fire, lava, cactus and the void, which harm items too. Returns the blocks that it touches."""
    world = entity.world
    if entity.y < _VOID_Y:
        entity.hurt(Damage("out_of_world"), 4)
    if entity.fire_ticks:
        if entity.fire_ticks % 20 == 0 and not entity.in_lava:
            entity.hurt(Damage("on_fire"), 1)
        wet = entity.in_water or world.rains_on(entity.block)
        entity.fire_ticks = 0 if wet else entity.fire_ticks - 1
    if entity.in_lava:
        entity.ignite(300)
        entity.hurt(Damage("lava"), 4)
        entity.fall_distance /= 2
    blocks = world.game.blocks
    states = {world.block_at(*cell) for cell in entity.touched_cells()}
    names = {blocks.name(state) for state in states}
    for name in names.intersection(("fire", "soul_fire")):
        entity.ignite(160)
        entity.hurt(Damage("in_fire"), _FIRE_DAMAGE[name])
    if "cactus" in names:
        entity.hurt(Damage("cactus"), 1)
    return names


@cache
def _troublesome(game: Game) -> list[bool]:
    blocks = game.blocks
    states: list[bool] = (
        blocks.water | blocks.lava | blocks.mask(blocks.select(_HARMFUL))
    ).tolist()
    return states


def _out_of_harm(living: Living) -> bool:
    """A quick test that spares most bodies, in most ticks, all the others."""
    world, floor, half, y = living.world, math.floor, living.width / 2, living.y
    west, east = floor(living.x - half), floor(living.x + half)
    north, south = floor(living.z - half), floor(living.z + half)
    bottom, top, eyes = floor(y - 0.2), floor(y + living.height), floor(y + living.eye_height)
    span = west, east, north, south, bottom, top, eyes, world.revision
    if span == living.harmless_span:
        return True
    troublesome, cube = _troublesome(world.game), world.game.blocks.full_cube
    for cell in cells_in((west, bottom, north, east, top, south)):
        if troublesome[state := world.block_at(*cell)] or (cell[1] == eyes and cube[state]):
            return False
    living.harmless_span = span
    return True


def endure_surroundings(living: Living) -> None:
    affected = (
        living.fire_ticks or living.frozen_ticks or living.fluid_depth or living.head_in_water
    )
    if not affected and living.air >= MAX_AIR and living.y > _VOID_Y and _out_of_harm(living):
        return
    feel_fluids(living)
    touched = endure_elements(living)
    _breathe(living)
    _freeze(living, "powder_snow" in touched)
    if touched != {"air"}:
        _brush_against_blocks(living)
    under = living.world.game.blocks.name(_underfoot(living))
    if under == "magma_block" and living.on_ground and not living.sneaking:
        living.hurt(Damage("hot_floor"), 1)


def track_fall(living: Living, rise: float) -> None:
    """Call after each move."""
    world, game = living.world, living.world.game
    inside = world.block_at(*living.block)
    caught = game.blocks.climbable[inside] or game.blocks.name(inside) in _SNARES
    if caught or living.in_water or "slow_falling" in living.effects:
        living.fall_distance = 0.0
        return
    exact = game.release >= _LAST_STEP_COUNTS_SINCE
    if rise < 0 and (exact or not living.on_ground):
        living.fall_distance -= rise
    if not living.on_ground:
        return
    distance, living.fall_distance = living.fall_distance, 0.0
    if distance:
        living.land(distance)


def hit_the_ground(living: Living, distance: float) -> None:
    world, under = living.world, _underfoot(living)
    for listener in world.on_landing if distance > 0.5 else ():
        listener(living, distance)
    boost = living.effect_level("jump_boost")
    if amount := fall_damage(world.game, distance, under, jump_boost=boost):
        spiked = world.game.blocks.name(under) == "pointed_dripstone"
        living.hurt(Damage("stalagmite" if spiked else "fall"), amount)


def _underfoot(living: Living) -> int:
    return living.world.block_at(*block_of((living.x, living.y - 0.2, living.z)))


def _breathe(living: Living) -> None:
    world, blocks, eye = living.world, living.world.game.blocks, living.eye
    cell = block_of(eye)
    state = world.block_at(*cell)
    living.head_in_water = eye[1] < surface_at(world.game, world, "water", *cell)
    round_eyes = cells_in(widened((*eye, *eye), 0.4 * living.width, 5e-7))
    walls = (each for at in round_eyes if blocks.full_cube[each := world.block_at(*at)])
    if any(blocks.name(wall) not in blocks.select(_BREATHABLE) for wall in walls):
        living.hurt(Damage("in_wall"), 1)
    breathes = living.undead or "water_breathing" in living.effects
    if not living.head_in_water or blocks.name(state) == "bubble_column":
        living.air = min(living.air + 4, MAX_AIR)
    elif not breathes:
        respiration = living.enchantment_level("head", "respiration")
        living.air -= world.rng.random() < 1 / (respiration + 1)
        if living.air <= -20:
            living.air = 0
            living.hurt(Damage("drown"), 2)


def _freeze(living: Living, in_powder_snow: bool) -> None:
    living.fire_ticks *= not in_powder_snow
    if in_powder_snow and not any("leather" in piece.name for piece in living.worn_armour()):
        living.frozen_ticks = min(living.frozen_ticks + 1, FROZEN_TICKS)
    else:
        living.frozen_ticks = max(living.frozen_ticks - 2, 0)
    if living.frozen_ticks == FROZEN_TICKS and living.age % 40 == 0:
        living.hurt(Damage("freeze"), 1)


def _brush_against_blocks(living: Living) -> None:
    world, blocks = living.world, living.world.game.blocks
    for cell in living.touched_cells():
        state = world.block_at(*cell)
        name = blocks.name(state)
        if name == "sweet_berry_bush" and blocks.properties(state)["age"] != "0":
            x, _, z = living.last_position
            if max(abs(living.x - x), abs(living.z - z)) >= 0.003:
                living.hurt(Damage("sweet_berry_bush"), 1)
        elif name.endswith("campfire") and blocks.properties(state)["lit"] == "true":
            living.hurt(Damage("campfire"), _FIRE_DAMAGE[name])
        elif name == "wither_rose" and world.difficulty != "peaceful":
            living.add_effect("wither", 0, 40)
