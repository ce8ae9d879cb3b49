"""Whether a rule's condition holds."""

from cairn.game.inventory import CARRIED
from cairn.game.sight import aim_point, clear_line
from cairn.navigation.finding import nearest_blocks
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.materials import harvest_of, members
from cairn.vocabulary.rules import Rule, When
from cairn.world.description import is_night
from cairn.world.percept import EntityFlag
from cairn.world.threats import eye_of, is_hostile
from cairn.world.view import View

SIGHT = 16.0
_BLOCKS_LOOKED_AT = 24


def holds(rule: Rule, view: View) -> bool:
    percept = view.percept
    match rule.when:
        case When.NIGHT | When.DAY:
            return is_night(view) == (rule.when == When.NIGHT)
        case When.RAIN:
            return percept.realm.raining
        case When.SEES_BLOCK:
            return _sees_block(view, rule.subject)
        case When.SEES_MOB:
            return _sees_mob(view, rule.subject)
        case When.HEALTH_BELOW:
            return percept.body.health < rule.amount
        case When.FOOD_BELOW:
            return percept.body.food < rule.amount
        case When.INVENTORY_FULL:
            return all(percept.inventory.counts[slot] for slot in CARRIED)
        case When.HAS_FEWER:
            return count_of(view, members(view.game, rule.subject)) < rule.amount
        case When.HAS_MORE:
            return count_of(view, members(view.game, rule.subject)) > rule.amount


def _sees_block(view: View, name: str) -> bool:
    game, eye = view.game, view.percept.body.eye
    wanted = game.blocks.mask(harvest_of(game, name).blocks)
    near = nearest_blocks(game, view.map, wanted, eye, _BLOCKS_LOOKED_AT, SIGHT)
    return any(aim_point(game, view.map, eye, block, SIGHT) for block in near)


def _sees_mob(view: View, kind: str) -> bool:
    game, body = view.game, view.percept.body
    return any(
        clear_line(game, view.map, body.eye, eye_of(game, mob))
        for mob in view.percept.entities.within(SIGHT, body.position)
        if EntityFlag.DYING not in mob.flags
        and (is_hostile(game, mob.kind) if kind == "monsters" else mob.kind == kind)
    )
