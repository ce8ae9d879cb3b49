"""Eating and dressing, in a moment that the skill can spare."""

import math
from contextlib import suppress

from cairn.game.inventory import ARMOUR, HOTBAR, SLOT_WORN_ON
from cairn.manoeuvres.eating import FULL, STARVING, best_food, eat
from cairn.manoeuvres.hands import perform, slot_of, to_hotbar
from cairn.manoeuvres.pilot import Ticks
from cairn.manoeuvres.steering import motion_of, while_moving
from cairn.manoeuvres.wearing import put_on, upgrades
from cairn.reflexes.foresight import brake, harm_ahead
from cairn.reflexes.reflex import Claim, Reflex, SafetyPilot
from cairn.reflexes.veto import halted
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command, HandAction, Hands, Window, WindowAction
from cairn.world.percept import ActStatus, EntityFlag
from cairn.world.threats import threats

_COUNTING = frozenset(
    ("craft", "smelt", "consume", "equip", "give", "discard", "deposit", "withdraw", "logout")
)
"""These go by what the inventory holds, and end soon."""
_HURT = 14.0
"""Only a full stomach heals fast, so at this health it tops up."""
_NO_MEAL_WITHIN = 8.0
_ARM_WITHIN, _TOO_LATE_TO_ARM = 12.0, 3.5
_LOOK_AGAIN_TICKS, _RETRY_TICKS = 20, 200
_NEW_GEAR_TICKS = 40
"""What a goal has just made is left for it to count."""
_ECHO_TICKS = 10


def _can_be_spared(pilot: SafetyPilot) -> bool:
    """No act is under way, and the body can stop where it is."""
    percept, wish = pilot.percept, pilot.request.command
    body = percept.body
    if body.sleeping or body.head_in_water or not (body.on_ground or body.in_water):
        return False
    if wish.window or (wish.hands and wish.hands.action != HandAction.DIG):
        return False
    if any(act.status < ActStatus.CONFIRMED for act in percept.acts if _holds_up(act.status, wish)):
        return False
    return not harm_ahead(pilot, motion_of(pilot), brake)


def _holds_up(status: ActStatus, wish: Command) -> bool:
    """A miner is never without a dig that awaits its answer."""
    return status == ActStatus.WORKING or wish.hands is None


class Eating(Reflex):
    name = "eat"
    claim = Claim.PAUSE
    _next_try = 0

    def cause(self) -> str:
        pilot, body = self.pilot, self.pilot.percept.body
        hungry = body.food <= pilot.config.safety.eat_food
        hurt = body.health <= _HURT and (body.food < FULL or self._is_in_peril())
        if not (hungry or hurt) or pilot.percept.tick < self._next_try:
            return ""
        if not self._meal():
            self._next_try = pilot.percept.tick + _LOOK_AGAIN_TICKS
            return ""
        if not (body.food <= STARVING or self._is_in_peril()) and self._would_spoil_the_work():
            return ""
        if not _can_be_spared(pilot) or threats(pilot.view, _NO_MEAL_WITHIN):
            return ""
        return "hungry" if hungry else "hurt"

    def respond(self) -> Ticks[None]:
        return while_moving(self._dine(), lambda _: halted(self.pilot))

    def _is_in_peril(self) -> bool:
        return self.pilot.percept.body.health <= self.pilot.config.safety.flee_health

    def _meal(self) -> str:
        return best_food(self.pilot.view, in_peril=self._is_in_peril())

    def _would_spoil_the_work(self) -> bool:
        """Putting the rod away would lose the cast."""
        is_fishing = any(flags & EntityFlag.OURS for flags in self.pilot.percept.entities.flags)
        return is_fishing or self.pilot.request.skill in _COUNTING

    def _dine(self) -> Ticks[None]:
        """The skill finds its hotbar as it left it."""
        pilot, item = self.pilot, self._meal()
        held, slot = pilot.percept.held, slot_of(pilot, item)
        self._next_try = pilot.percept.tick + _RETRY_TICKS
        hotbar = HOTBAR[(yield from to_hotbar(pilot, slot))]
        with suppress(Failure):
            yield from eat(pilot, item)
            # The new food level comes a moment after the last bite.
            self._next_try = pilot.percept.tick + 3
        if hotbar != slot and pilot.percept.inventory.counts[slot]:
            yield from perform(pilot, Window(WindowAction.SWAP, 0, slot=slot, other_slot=hotbar))
        yield Command(hands=Hands(HandAction.HOLD, pilot.new_act_id(), held))


class Dressing(Reflex):
    """It leaves alone a piece that `equip` was told to put on."""

    name = "dress"
    claim = Claim.PAUSE

    def __init__(self, pilot: SafetyPilot) -> None:
        super().__init__(pilot)
        self._items: tuple[str, ...] = pilot.percept.inventory.items
        self._chosen: dict[int, str] = {}
        self._equipping_until = self._next_try = 0
        self._wanted = self._upgrades()
        self._since = pilot.percept.tick

    def notice(self) -> None:
        items, tick = self.pilot.percept.inventory.items, self.pilot.percept.tick
        if self.pilot.request.skill == "equip":
            self._equipping_until = tick + _ECHO_TICKS
        if items == self._items:
            return
        if tick <= self._equipping_until:
            self._chosen |= {
                at: items[at] for at in ARMOUR if items[at] not in ("", self._items[at])
            }
        self._since = self._since if self._wanted else tick
        self._items, self._wanted = items, self._upgrades()

    def cause(self) -> str:
        if not self._wanted or self.pilot.percept.tick < self._next_try or not self._is_time():
            return ""
        return f"carrying a better {self._items[self._wanted[0]]}"

    def respond(self) -> Ticks[None]:
        return while_moving(self._dress(), lambda _: halted(self.pilot))

    def _is_time(self) -> bool:
        pilot = self.pilot
        settled = pilot.percept.tick - self._since >= _NEW_GEAR_TICKS
        return settled and pilot.request.skill not in _COUNTING and _can_be_spared(pilot)

    def _dress(self) -> Ticks[None]:
        self._next_try = self.pilot.percept.tick + _RETRY_TICKS
        for _ in SLOT_WORN_ON:
            if self._wanted:
                yield from put_on(self.pilot, self._wanted[0])
        self._next_try *= bool(self._wanted)

    def _upgrades(self) -> list[int]:
        items, kinds = self.pilot.percept.inventory.items, self.pilot.game.items
        worn = {
            slot: SLOT_WORN_ON[kinds[items[slot]].worn_on] for slot in upgrades(self.pilot.view)
        }
        return [slot for slot, at in worn.items() if self._chosen.get(at) != items[at]]


class Arming(Dressing):
    """Dressing that cannot wait, because a fight is about to begin."""

    name = "arm"
    claim = Claim.PREEMPT

    def _is_time(self) -> bool:
        pilot = self.pilot
        mobs = threats(pilot.view, _ARM_WITHIN)
        if not mobs or not pilot.percept.body.on_ground:
            return False
        at_hand = math.dist(mobs[0].position, pilot.percept.body.position) < _TOO_LATE_TO_ARM
        return not at_hand and all(mob.kind != "creeper" for mob in mobs)
