"""Choosing food, and eating it."""

from cairn.manoeuvres.hands import perform, slot_of, to_hotbar
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.world.command import HandAction, Hands
from cairn.world.view import View

FULL = 20
STARVING = 6
"""At this food level a player can no longer sprint."""
HEALING = ("enchanted_golden_apple", "golden_apple")

_HARMFUL = ("pufferfish", "spider_eye", "poisonous_potato", "chorus_fruit", "suspicious_stew")
_SICKENING = ("rotten_flesh", "chicken")


def best_food(view: View, *, in_peril: bool = False) -> str:
    """The most filling safe food that is carried and can be eaten now; empty if there is none.

    What gives Hunger is for the starving. Golden apples come first `in_peril`, and otherwise last.
    """
    body = view.percept.body
    foods = {
        item: food
        for item in view.percept.inventory.totals()
        if (food := view.game.items[item].food) and item not in _HARMFUL
    }
    healing = [item for item in HEALING if item in foods]
    if in_peril and healing and not any(each.name == "regeneration" for each in body.effects):
        return healing[-1]
    if body.food >= FULL:
        return ""
    if wholesome := [item for item in foods if item not in HEALING + _SICKENING]:
        return max(wholesome, key=lambda item: foods[item].points + foods[item].saturation)
    last_resorts = (*_SICKENING, *reversed(HEALING)) if body.food <= STARVING else ()
    return next((item for item in last_resorts if item in foods), "")


def eat(pilot: Pilot, item: str) -> Ticks[None]:
    """Eat or drink one `item`. It returns on the server's word, and leaves the legs alone."""
    hotbar = yield from to_hotbar(pilot, slot_of(pilot, item))
    yield from perform(pilot, Hands(HandAction.USE_ITEM, hotbar=hotbar))
