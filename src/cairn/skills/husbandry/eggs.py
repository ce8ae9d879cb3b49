"""Gathering eggs, which a hen lays where she stands, every 5 to 10 minutes."""

from cairn.game.geometry import TICKS_PER_SECOND, block_of
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.manoeuvres.travel import NO_WAY_THERE, travel
from cairn.navigation.goals import Near
from cairn.skills.husbandry.animals import RADIUS, herd
from cairn.skills.job import Job
from cairn.skills.pickup import Pickup
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.percept import Entity

_PATIENCE_TICKS = 11 * 60 * TICKS_PER_SECOND
_NEAR = 8


def gather_eggs(pilot: Pilot, job: Job, count: int) -> Ticks[str]:
    """Waits for `count` more; with 0 it takes those that lie about."""
    view, eggs = pilot.view, pilot.game.items.select("egg blue_egg brown_egg")
    before = job.fix_target(count_of(view, eggs), 1) - 1
    passed_over: set[int] = set()
    deadline = pilot.percept.tick + _PATIENCE_TICKS

    def lying() -> Entity | None:
        near = pilot.percept.entities.within(RADIUS, pilot.percept.body.position)
        drops = (each for each in near if each.kind == "item" and each.label in eggs)
        return next((each for each in drops if each.id not in passed_over), None)

    while (gained := count_of(view, eggs) - before) < count or (not count and lying()):
        job.report(gained, count, "waiting for eggs")
        job.still_going()
        if egg := lying():
            passed_over.add(egg.id)
            yield from _fetch(pilot, egg, eggs)
            if count_of(view, eggs) - before > gained:
                deadline = pilot.percept.tick + _PATIENCE_TICKS
        elif not herd(view, "chicken"):
            raise Failure(Code.NOT_FOUND, "there is no grown chicken here")
        elif pilot.percept.tick > deadline:
            raise Failure(Code.NOT_NOW, "no egg that can be reached has been laid in 11 minutes")
        else:
            for _ in range(TICKS_PER_SECOND):
                yield STAND
    if gained <= 0:
        raise Failure(Code.NOT_NOW, "no egg lies about")
    return f"gathered {gained} egg"


def _fetch(pilot: Pilot, egg: Entity, eggs: frozenset[str]) -> Ticks[None]:
    try:
        yield from travel(pilot, Near(block_of(egg.position), _NEAR))
    except Failure as failure:
        if failure.code not in NO_WAY_THERE:
            raise
    else:
        yield from Pickup(pilot, eggs).gather()
