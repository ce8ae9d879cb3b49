"""Water from a carried bucket at the bot's own feet, and taking it back."""

from collections.abc import Callable
from contextlib import suppress

from cairn.game.geometry import BlockPos
from cairn.manoeuvres.buckets import scoop, source_at
from cairn.manoeuvres.hands import perform, slot_of, to_hotbar, wait_for
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command, HandAction, Hands, Look

_BUCKET = "water_bucket"
_PATIENCE = 20


def can_splash(pilot: Pilot) -> bool:
    percept = pilot.percept
    return percept.realm.dimension != "the_nether" and _BUCKET in percept.inventory.totals()


def splash(pilot: Pilot, is_time: Callable[[], bool] = lambda: True) -> Ticks[None]:
    """Look straight down, and pour as soon as it `is_time`."""
    down = Look(pilot.percept.body.yaw, 90)
    hotbar = yield from to_hotbar(pilot, slot_of(pilot, _BUCKET))
    while not is_time():
        yield Command(look=down, hands=Hands(HandAction.HOLD, pilot.new_act_id(), hotbar))
    yield from perform(pilot, Hands(HandAction.CLICK_ITEM, hotbar=hotbar), aim=lambda: down)


def mop_up(pilot: Pilot) -> Ticks[None]:
    """Take the water back once it has done its work, unless it stands between the bot and lava."""

    def has_worked() -> bool:
        body = pilot.percept.body
        return body.on_ground and not body.on_fire and _puddle(pilot) is not None

    if (yield from wait_for(has_worked, _PATIENCE)) and (puddle := _puddle(pilot)):
        with suppress(Failure):
            yield from scoop(pilot, puddle)


def _puddle(pilot: Pilot) -> BlockPos | None:
    x, y, z = pilot.percept.body.block
    around = [
        (x + dx, y + dy, z + dz) for dy in (0, 1, -1) for dx in (0, 1, -1) for dz in (0, 1, -1)
    ]
    if any(pilot.game.blocks.lava[pilot.map.block_at(*cell)] for cell in around):
        return None
    return next((cell for cell in around if source_at(pilot, cell) == "water"), None)
