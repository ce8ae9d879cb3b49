"""Fetching what a death has scattered."""

from cairn.game.geometry import BlockPos, centre_of
from cairn.game.inventory import OWNED
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks, adapted
from cairn.navigation.goals import Near
from cairn.skills.goto import journey
from cairn.skills.job import Job
from cairn.skills.pickup import Pickup
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint, Failure
from cairn.vocabulary.skills import RecoverDrops
from cairn.world.command import Command
from cairn.world.view import View

_NEAR = 4
_SCATTER = 12.0
_APPEAR_TICKS = 10


def recover_drops(pilot: Pilot, call: RecoverDrops, job: Job) -> Ticks[str]:
    def belongings() -> int:
        return pilot.percept.inventory.totals(OWNED).total()

    def watch(command: Command) -> Command:
        # The site's chunk may only now have come into view.
        require_site(pilot.view, call, job.state)
        return command

    site = require_site(pilot.view, call, job.state)
    baseline = job.fix_baseline(belongings())
    yield from adapted(journey(pilot, Near(site, _NEAR), job), watch)
    for _ in range(_APPEAR_TICKS):
        yield STAND
    near = pilot.percept.entities.within(_SCATTER, centre_of(site))
    pickup = Pickup(pilot, frozenset(each.label for each in near if each.kind == "item"))
    while lying := pickup.coming():
        found = belongings() - baseline
        job.report(found, found + lying, f"{lying} items to pick up")
        yield from pickup.fetch_one()
    if (found := belongings() - baseline) <= 0:
        raise Failure(Code.NOT_FOUND, "nothing is left at {} {} {}".format(*site))
    return f"recovered {found} items"


def require_site(view: View, call: RecoverDrops, _: Checkpoint) -> BlockPos:
    site = call.position or view.percept.body.last_death
    if site is None:
        raise Failure(Code.NOT_FOUND, "the bot has not died in this dimension")
    if site[1] < view.percept.realm.min_y:
        raise Failure(Code.NOT_FOUND, "the drops fell out of the world")
    if view.game.blocks.lava[view.map.block_at(*site)]:
        raise Failure(Code.UNSAFE, "the drops fell into lava")
    return site
