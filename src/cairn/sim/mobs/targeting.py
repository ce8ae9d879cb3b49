"""Whom a mob goes for, and when it gives up."""

from collections.abc import Callable

from cairn.sim.mobs.mob import Mob
from cairn.sim.model.entity import widened
from cairn.sim.model.living import Living
from cairn.sim.model.player import Player

_MEMORY_TICKS, _GRUDGE_TICKS = 60, 300
_LOOK_TICKS = 10
_CHECK_TICKS = 4


def is_prey(other: Living) -> bool:
    return other.alive and (other.mortal if isinstance(other, Player) else True)


def notices(mob: Mob, player: Player) -> bool:
    visibility = 0.8 if player.sneaking else 1.0
    if "invisibility" in player.effects:
        visibility *= 0.7 * max(len(player.worn_armour()) / 4, 0.1)
    near = mob.distance_to(player) <= max(mob.follow_range * visibility, 2)
    return near and is_prey(player) and mob.sees(player)


class Hunt:
    """Targets whoever hit it, or else the nearest player in sight whom it `wants`.

    One that `rallies` sets the others of its kind on its attacker too.
    """

    def __init__(
        self, mob: Mob, wants: Callable[[Player], bool] = lambda _: True, *, rallies: bool = False
    ) -> None:
        self._mob, self._wants, self._rallies = mob, wants, rallies
        self._memory, self._seen_at = _MEMORY_TICKS, 0
        self._quarry: Living | None = None

    def tick(self) -> None:
        mob = self._mob
        if mob.last_attacker:
            self._answer_blow()
        if target := mob.target:
            if mob.age % _CHECK_TICKS == 0 and not self._keeps(target):
                mob.target = self._quarry = None
                mob.legs.path = []
        elif mob.world.rng.random() < 1 / _LOOK_TICKS:
            seen = (p for p in mob.world.players.values() if notices(mob, p) and self._wants(p))
            if nearest := min(seen, key=mob.distance_to, default=None):
                self._take(nearest, _MEMORY_TICKS)

    def _take(self, target: Living, memory: int) -> None:
        self._mob.target = self._quarry = target
        self._memory, self._seen_at = memory, self._mob.age

    def _keeps(self, target: Living) -> bool:
        mob = self._mob
        near = mob.distance_to(target) <= mob.follow_range
        if near and mob.sees(target):
            self._take(target, self._memory if target is self._quarry else _MEMORY_TICKS)
        # One that it was set on, and has yet to see, it follows however far.
        remembered = near and mob.age - self._seen_at <= self._memory
        return is_prey(target) and (remembered or target is not self._quarry)

    def _answer_blow(self) -> None:
        mob = self._mob
        attacker, mob.last_attacker = mob.last_attacker, None
        if not isinstance(attacker, Living) or attacker is mob or not is_prey(attacker):
            return
        self._take(attacker, _GRUDGE_TICKS)
        if self._rallies:
            for other in mob.world.entities_in(widened(mob.box, mob.follow_range, 10)):
                if isinstance(other, type(mob)) and other is not attacker and not other.target:
                    other.target, other.wakes_at = attacker, 0
