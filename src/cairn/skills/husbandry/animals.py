"""Breeding, shearing and milking."""

import math
from contextlib import closing
from dataclasses import replace

from cairn.game.geometry import Vec3, block_of
from cairn.manoeuvres.hands import block_towards, look_at, perform, slot_of, to_hotbar, wait_for
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.strike import gap_to
from cairn.manoeuvres.travel import NO_WAY_THERE, travel
from cairn.navigation.goals import Near
from cairn.skills.job import Job
from cairn.skills.pickup import Pickup, require_room
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Command, HandAction, Hands, Look
from cairn.world.percept import Entity, EntityFlag
from cairn.world.view import View

FOODS = {
    "cow": ("wheat",),
    "sheep": ("wheat",),
    "pig": ("beetroot", "potato", "carrot"),
    "chicken": ("wheat_seeds", "beetroot_seeds", "melon_seeds", "pumpkin_seeds"),
}

RADIUS = 64.0
_ARMS_LENGTH = 2.4
_HAS_MOVED = 2.5
_MOST_APPROACHES = 12
_MATE_WITHIN = 12.0
"""Animals look for a mate within 8 blocks, and held food draws them together from 10."""
_COURTING_TICKS = 600
_GOT_AWAY = (Code.OUT_OF_REACH, Code.OUT_OF_SIGHT, Code.OBSTRUCTED, Code.CROWDED)
_PASS_OVER = (Code.SERVER_REFUSED, Code.NOT_FOUND, *NO_WAY_THERE)


def herd(view: View, kind: str, *, young: bool = False) -> list[Entity]:
    """Nearest first."""
    return [
        each
        for each in view.percept.entities.within(RADIUS, view.percept.body.position)
        if each.kind == kind
        and bool(each.flags & EntityFlag.BABY) == young
        and not each.flags & EntityFlag.DYING
    ]


def breed(pilot: Pilot, job: Job, kind: str, count: int) -> Ticks[str]:
    """The checkpoint holds the food at the start, and one more than the young at the start."""
    view, foods = pilot.view, FOODS[kind]
    young = job.fix_target(len(herd(view, kind, young=True)), 1) - 1
    stock = job.fix_baseline(count_of(view, foods))
    wanted = min(count + count % 2 or stock, stock, len(_mates(view, kind))) // 2 * 2
    tried: set[int] = set()
    while (fed := stock - count_of(view, foods)) < wanted:
        job.report(fed, wanted, f"feeding the {kind}")
        if (animal := next((e for e in _mates(view, kind) if e.id not in tried), None)) is None:
            break
        tried.add(animal.id)
        yield from _offer(pilot, next(food for food in foods if count_of(view, [food])), animal)

    def born() -> int:
        return len(herd(view, kind, young=True)) - young

    yield from wait_for(lambda: born() >= fed // 2, _COURTING_TICKS)
    if born() >= max(1, (count + 1) // 2):
        return f"bred {born()} young from {fed} {kind}"
    if len(_mates(view, kind)) < max(count, 2):
        raise Failure(Code.NOT_FOUND, f"there are not {max(count, 2)} grown {kind} together here")
    reason = f"{fed} {kind} took food and {max(0, born())} young came: they breed once in 5 minutes"
    raise Failure(Code.NOT_NOW, reason)


def shear(pilot: Pilot, job: Job, count: int) -> Ticks[str]:
    """Ends well with `count` sheep shorn, or with that much more wool if the sheep ran out."""
    view, wool = pilot.view, members(pilot.game, "wool")
    wool_before = job.fix_target(count_of(view, wool), 1) - 1
    pickup, tried = Pickup(pilot, wool), set[int]()
    yield from pickup.gather()
    while (job.state.done < count or not count) and count_of(view, ["shears"]):
        woolly = [each for each in herd(view, "sheep") if not each.flags & EntityFlag.SHEARED]
        if (sheep := next((each for each in woolly if each.id not in tried), None)) is None:
            break
        job.report(job.state.done, count or job.state.done + len(woolly), "shearing")
        require_room(pilot, frozenset([f"{sheep.label}_wool"]))
        tried.add(sheep.id)
        if (yield from _offer(pilot, "shears", sheep)):
            job.state = replace(job.state, done=job.state.done + 1)
            yield from wait_for(pickup.coming)
            yield from pickup.gather()
    gained = count_of(view, wool) - wool_before
    if gained > 0 and max(job.state.done, gained) >= count:
        return f"sheared sheep for {gained} wool"
    if not count_of(view, ["shears"]):
        raise Failure(Code.WRONG_TOOL, "the shears have worn out")
    raise Failure(Code.NOT_FOUND, f"no more woolly sheep can be reached, after {gained} wool")


def milk(pilot: Pilot, job: Job, count: int) -> Ticks[str]:
    view, full = pilot.view, ["milk_bucket"]
    target = job.fix_target(count_of(view, full), count or count_of(view, ["bucket"]))
    tried: set[int] = set()
    while (lack := target - count_of(view, full)) > 0:
        job.report(target - lack, target, "milking")
        if (
            cow := next((each for each in herd(view, "cow") if each.id not in tried), None)
        ) is None:
            raise Failure(Code.NOT_FOUND, "there is no cow that can be reached")
        if view.percept.inventory.counts[slot_of(pilot, "bucket")] > 1:
            require_room(pilot, frozenset())
        if not (yield from _offer(pilot, "bucket", cow)):
            tried.add(cow.id)
    return f"milked a cow, and has {target} milk_bucket"


def _mates(view: View, kind: str) -> list[Entity]:
    grown = herd(view, kind)
    return [
        one
        for one in grown
        if sum(math.dist(one.position, other.position) < _MATE_WITHIN for other in grown) > 1
    ]


def _offer(pilot: Pilot, item: str, animal: Entity) -> Ticks[bool]:
    """Go up to it and use `item` on it. False if it cannot be reached or takes no notice."""

    def aim() -> Look:
        return look_at(pilot, _middle(pilot, _now(pilot, animal)))

    for attempt in range(_MOST_APPROACHES):
        try:
            hotbar = yield from to_hotbar(pilot, slot_of(pilot, item))
            # After a miss it goes right up to the animal, for another may stand in between.
            if (yield from _approach(pilot, animal, hotbar, _ARMS_LENGTH / (1 + attempt % 3))):
                act = Hands(HandAction.INTERACT, hotbar=hotbar, entity=animal.id)
                yield from perform(pilot, act, aim=aim)
                return True
        except Failure as failure:
            if failure.code in _PASS_OVER:
                return False
            if failure.code not in _GOT_AWAY:
                raise
    return False


def _approach(pilot: Pilot, animal: Entity, hotbar: int, within: float) -> Ticks[bool]:
    """False if it has moved on meanwhile."""
    start = _now(pilot, animal).position
    yield Command(hands=Hands(hotbar=hotbar))
    with closing(travel(pilot, Near(block_of(start), 1))) as way:
        while not _is_at_hand(pilot, now := _now(pilot, animal), within):
            if math.dist(now.position, start) > _HAS_MOVED:
                return False
            if (command := next(way, None)) is None:
                break
            yield command
    return True


def _is_at_hand(pilot: Pilot, animal: Entity, within: float) -> bool:
    return gap_to(pilot, animal) <= within and not block_towards(pilot, _middle(pilot, animal))


def _middle(pilot: Pilot, animal: Entity) -> Vec3:
    """Of its back, which shows over fences and grass."""
    x, y, z = animal.position
    return x, y + 0.85 * pilot.game.entities[animal.kind].height, z


def _now(pilot: Pilot, animal: Entity) -> Entity:
    if now := pilot.percept.entities.find(animal.id):
        return now
    raise Failure(Code.NOT_FOUND, f"the {animal.kind} is gone")
