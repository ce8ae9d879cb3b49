"""Which of the entities in view mean harm, and which must come to none."""

from cairn.game.collision import box_around
from cairn.game.game import Game
from cairn.game.geometry import Box, Vec3
from cairn.game.sight import clear_line
from cairn.world.menaces import (
    BABY_LANDS,
    BABY_SPEED,
    HARMLESS,
    MENACES,
    RANGED_WEAPONS,
    UNKNOWN,
    Menace,
    Style,
)
from cairn.world.percept import Entity, EntityFlag, is_spared
from cairn.world.view import View

_CUBES = ("slime", "magma_cube")
_MAY_SHOOT = ("drowned", "piglin", "wither_skeleton")
_FRIENDS = frozenset(
    {"player", "villager", "wandering_trader", "trader_llama", "allay", "happy_ghast"}
    | {"iron_golem", "snow_golem", "copper_golem", "armor_stand", "mannequin"}
)


def is_hostile(game: Game, kind: str) -> bool:
    return game.entities[kind].category == "hostile" and kind not in HARMLESS


def is_friend(game: Game, kind: str) -> bool:
    """No mob of this kind is ever attacked."""
    return kind in _FRIENDS or game.entities[kind].category not in ("hostile", "neutral", "passive")


def is_protected(game: Game, entity: Entity) -> bool:
    return is_spared(entity.kind, entity.flags) or is_friend(game, entity.kind)


def menace_of(game: Game, mob: Entity) -> Menace:
    """Its kind's, changed by its age, its size and what it holds."""
    menace = MENACES.get(mob.kind, UNKNOWN)
    if mob.kind in _CUBES:
        size = max(mob.count, 1)
        harmless = size == 1 and mob.kind == "slime"
        return menace._replace(
            health=size * size, damage=0 if harmless else menace.damage * size / 4
        )
    if EntityFlag.BABY in mob.flags and menace.style is Style.WALKS:
        menace = menace._replace(speed=BABY_SPEED, lands=BABY_LANDS)
    if menace.style is Style.WALKS and mob.label in RANGED_WEAPONS and mob.kind in _MAY_SHOOT:
        return menace._replace(style=Style.SHOOTS, lands=0.4, range=RANGED_WEAPONS[mob.label])
    if menace.style is Style.WALKS and mob.label in game.items:
        return menace._replace(damage=max(menace.damage, 2 + game.items[mob.label].attack_damage))
    return menace


def box_of(game: Game, entity: Entity) -> Box:
    kind = game.entities[entity.kind]
    scale = max(entity.count, 1) if entity.kind in _CUBES else 1.0
    if EntityFlag.BABY in entity.flags:
        scale /= 2
    return box_around(entity.position, kind.width * scale, kind.height * scale)


def eye_of(game: Game, entity: Entity) -> Vec3:
    x, y, z = entity.position
    return x, y + 0.87 * (box_of(game, entity)[4] - y), z


def hostiles(view: View, radius: float) -> list[Entity]:
    """Nearest first."""
    return [
        entity
        for entity in view.percept.entities.within(radius, view.percept.body.position)
        if is_hostile(view.game, entity.kind) and EntityFlag.DYING not in entity.flags
    ]


def threats(view: View, radius: float) -> list[Entity]:
    """The hostile mobs that no wall hides, nearest first."""
    return [mob for mob in hostiles(view, radius) if sees(view, mob, view.percept.body.eye)]


def sees(view: View, mob: Entity, eye: Vec3) -> bool:
    """From eye to eye, as vanilla asks before a mob strikes, shoots or swells."""
    return clear_line(view.game, view.map, eye, eye_of(view.game, mob))
