"""Deaths that come slowly, and against which nothing is left to do."""

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.manoeuvres.eating import best_food
from cairn.manoeuvres.pilot import STAND, Ticks
from cairn.reflexes.harms import has_effect
from cairn.reflexes.reflex import Reflex

_LAVA_BURNS_TICKS = 300
_LAST_HEALTH = 1.0


class Wasting(Reflex):
    """It waits for the last health point, since healing may yet win."""

    name = "succumb"
    _burns_until = 0

    def notice(self) -> None:
        if self.pilot.percept.body.in_lava:
            self._burns_until = self.pilot.percept.tick + _LAVA_BURNS_TICKS

    def cause(self) -> str:
        percept = self.pilot.percept
        body = percept.body
        if body.health > min(_LAST_HEALTH, self.pilot.config.safety.logout_health):
            return ""
        burns_on = self._burns_until - percept.tick > 2 * TICKS_PER_SECOND
        if body.on_fire and burns_on and not has_effect(body, "fire_resistance", "regeneration"):
            return "burning, with no water in reach"
        starves = body.food == 0 and percept.realm.difficulty == "hard"
        return "starving, with no food" if starves and not best_food(self.pilot.view) else ""

    def respond(self) -> Ticks[None]:
        yield STAND

    def doom(self) -> str:
        return self.cause()
