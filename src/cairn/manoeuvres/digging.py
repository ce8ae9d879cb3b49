"""Breaking blocks."""

import math

from cairn.game.digging import NEVER
from cairn.game.drops import KEPT_BY_SHEARS
from cairn.game.geometry import BlockPos, Vec3, centre_of
from cairn.game.loot import expected_drops
from cairn.manoeuvres import ending
from cairn.manoeuvres.courtesy import require_spare, who_relies_on
from cairn.manoeuvres.hands import (
    PATIENCE,
    block_towards,
    describe,
    marks_of,
    perform,
    require_sight,
    sight_of,
    to_hotbar,
    wait_for,
)
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.navigation.goals import REACH
from cairn.navigation.rules import is_natural, is_safe_to_dig
from cairn.navigation.tools import kit_of, tool_slots
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import HandAction, Hands
from cairn.world.percept import ActStatus
from cairn.world.protection import protected_areas

_SLOWEST = 25
"""How many times longer a dig takes when afloat under water."""
_MOST_IN_THE_WAY = 12


def dig(
    pilot: Pilot,
    block: BlockPos,
    *,
    until: ActStatus = ActStatus.SENT,
    yielding: frozenset[str] = frozenset(),
) -> Ticks[None]:
    """Break a block that is in sight, with the best tool. It does not ask whose block that is.

    It waits a moment for a player who stands on it, and breaks off if one steps on it: CROWDED.
    By default it returns before the server has answered. A later roll-back puts the block into
    `marks_of(pilot).refused`, and it is not tried again. Shears are used or left alone so that the
    block drops one of `yielding`, if that is given.
    """
    game, marks = pilot.game, marks_of(pilot)
    state = pilot.map.block_at(*block)
    if not game.blocks.outline(state):
        return
    require_changeable(pilot, block)
    yield from wait_for(lambda: not who_relies_on(pilot, block))
    require_spare(pilot, block)
    kit = kit_of(game, pilot.percept)
    if yielding and (name := game.blocks.name(state)) in game.blocks.select(KEPT_BY_SHEARS):
        able = (it for it in kit.tools if yielding & expected_drops(game, name, it.item).keys())
        kit = kit._replace(tools=tuple(able) or kit.tools)
    tool = kit.best_for(game, state)
    ticks = kit.ticks(game, state, tool)
    if ticks == NEVER:
        raise Failure(Code.UNBREAKABLE, f"{describe(pilot, block)} cannot be broken")
    hit = require_sight(pilot, block)
    hotbar = yield from to_hotbar(pilot, tool_slots(game, pilot.percept)[tool])
    act = Hands(HandAction.DIG, pilot.new_act_id(), hotbar, block, hit.face)
    patience = PATIENCE + _SLOWEST * ticks
    marks.expect_answer(act.act_id, block, pilot.percept.tick + patience)
    digging = perform(pilot, act, until=until, patience=patience)

    def is_needed() -> bool:
        return pilot.map.block_at(*block) == state and bool(who_relies_on(pilot, block))

    if (yield from ending.until(is_needed, digging)):
        require_spare(pilot, block)


def require_changeable(pilot: Pilot, block: BlockPos) -> None:
    if _is_protected(pilot, block):
        raise Failure(Code.PROTECTED, f"{describe(pilot, block)} is in a protected area")
    if block in marks_of(pilot).refused:
        raise Failure(Code.SERVER_REFUSED, f"the server protects {describe(pilot, block)}")


def may_change(pilot: Pilot, block: BlockPos) -> bool:
    """Neither the user nor the server objects."""
    return block not in marks_of(pilot).refused and not _is_protected(pilot, block)


def _is_protected(pilot: Pilot, block: BlockPos) -> bool:
    areas = protected_areas(pilot.config.body, pilot.percept.protection)
    return any(area.contains(block) for area in areas)


def may_dig(pilot: Pilot, block: BlockPos) -> bool:
    """It may be changed, and is natural or the bot's own scaffolding."""
    marks = marks_of(pilot)
    if block in marks.built or not may_change(pilot, block):
        return False
    return block in marks.scaffolding or is_natural(pilot.game, pilot.map, block)


def clear_away(pilot: Pilot, block: BlockPos) -> Ticks[None]:
    """Dig a block that is only in the way, if that is allowed and safe."""
    game = pilot.game
    state = pilot.map.block_at(*block)
    if not game.blocks.outline(state):
        return
    harmless = game.blocks.no_collision[state] or is_safe_to_dig(game, pilot.map, block)
    if not (harmless and may_dig(pilot, block)):
        raise Failure(Code.OBSTRUCTED, f"{describe(pilot, block)} is in the way and must stay")
    yield from dig(pilot, block)


def uncover(pilot: Pilot, block: BlockPos, point: Vec3 | None = None) -> Ticks[None]:
    """Clear away what hides `block`, along the line to `point` on it."""
    for _ in range(_MOST_IN_THE_WAY):
        if sight_of(pilot, block) or not pilot.game.blocks.outline(pilot.map.block_at(*block)):
            return
        aim = point or centre_of(block)
        hit = block_towards(pilot, aim, min(math.dist(pilot.percept.body.eye, aim), REACH))
        if hit is None or _is_underfoot(pilot, hit.block):
            break
        yield from clear_away(pilot, hit.block)
    require_sight(pilot, block)


def _is_underfoot(pilot: Pilot, block: BlockPos) -> bool:
    x, y, z = pilot.percept.body.block
    return block == (x, y - 1, z)
