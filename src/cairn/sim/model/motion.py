"""Moves an entity that the server steers: an item, a mob or a falling block."""

from cairn.game.collision import collide
from cairn.game.geometry import block_of
from cairn.game.surfaces import surfaces_by_state
from cairn.sim.model.entity import Entity

GRAVITY = 0.08
AIR_DRAG = 0.91
VERTICAL_DRAG = 0.98


def slipperiness(entity: Entity) -> float:
    under = entity.world.block_at(*block_of((entity.x, entity.y - 0.500001, entity.z)))
    return surfaces_by_state(entity.world.game)[under].friction


def move(entity: Entity, step_height: float = 0.0) -> None:
    """By its velocity, which it loses along each axis that is blocked."""
    world = entity.world
    wanted = entity.vx, entity.vy, entity.vz
    inside = surfaces_by_state(world.game)[world.block_at(*entity.block)]
    if (drag := inside.drag) and not (entity.climbs_walls and inside.kind == "cobweb"):
        wanted = wanted[0] * drag[0], wanted[1] * drag[1], wanted[2] * drag[2]
    dx, dy, dz = collide(
        world.game, world, entity.box, wanted, step_height=step_height, on_ground=entity.on_ground
    )
    entity.x, entity.y, entity.z = entity.x + dx, entity.y + dy, entity.z + dz
    entity.on_ground = wanted[1] < 0 and dy != wanted[1]
    entity.horizontal_collision = dx != wanted[0] or dz != wanted[2]
    entity.vx *= dx == entity.vx
    entity.vy *= dy == entity.vy
    entity.vz *= dz == entity.vz
