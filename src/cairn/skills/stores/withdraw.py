"""Taking items out of the chests that the bot may use."""

from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.memory.chests import Chest
from cairn.skills.job import Job
from cairn.skills.pickup import require_room
from cairn.skills.stores.chests import AT_HAND, go_round, known_chests, nearest_store, take
from cairn.skills.stores.stock import count_of, settle, shares
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import MAX_COUNT, Withdraw


def withdraw(pilot: Pilot, call: Withdraw, job: Job) -> Ticks[str]:
    items, dimension = members(pilot.game, call.item), pilot.percept.realm.dimension
    yield from settle(pilot)
    baseline, count = job.fix_baseline(count_of(pilot.view, items)), call.count or MAX_COUNT

    def taken() -> int:
        return count_of(pilot.view, items) - baseline

    def offered(chest: Chest) -> dict[str, int]:
        return {item: there for item, there in chest.available.items() if item in items}

    def choose(chest: Chest) -> dict[str, int]:
        job.report(taken(), call.count, f"taking {call.item}")
        return dict(shares(count - taken(), offered(chest)))

    if call.position:
        pilot.memory.chests.allow(dimension, call.position)
    # Someone may have filled a chest since it was last opened, so those nearby come last.
    known, near = known_chests(pilot), known_chests(pilot, AT_HAND)
    promising = [each for each in known if each.contents is None or offered(each)]
    blocks = [call.position] if call.position else [each.block for each in promising + near]
    if not known and not call.position and nearest_store(pilot, AT_HAND):
        reason = 'the bot has not been told that it may take from that chest: say "use this chest"'
        raise Failure(Code.NOT_ALLOWED, reason)
    if blocks or not known:
        visits = go_round(
            pilot, blocks, lambda block: take(pilot, block, choose), lambda: taken() < count
        )
        yield from visits
    if taken() < count and any(map(offered, known_chests(pilot))):
        require_room(pilot, items)
    if taken() < max(call.count, 1):
        found = f"only {taken()} of {count}" if taken() > 0 else "no"
        raise Failure(Code.NOT_FOUND, f"the chests held {found} {call.item}")
    return f"withdrew {taken()} {call.item}"
