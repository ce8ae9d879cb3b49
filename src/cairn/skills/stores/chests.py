"""Visiting chests and barrels. It takes only what memory allows, and notes what it has seen."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack

from cairn.game.geometry import BlockPos
from cairn.game.inventory import CARRIED
from cairn.game.using import chest_partner
from cairn.manoeuvres.hands import PATIENCE, perform
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.travel import travel
from cairn.memory.chests import Chest
from cairn.navigation.finding import nearest_blocks
from cairn.navigation.goals import Near
from cairn.skills.crowding import turn_at
from cairn.skills.stations import approach
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Transfer, Window, WindowAction
from cairn.world.percept import Slots
from cairn.world.view import View

STORES = ("chest", "barrel")
"""Not trapped chests, which may be wired to anything."""
AT_HAND = 24.0
RADIUS = 256.0
"""Further than this, a chest is not worth the walk."""
_MOST_LOOKED_AT = 32
_TICKS_FOR_A_KIND = 60
_OUT_OF_ORDER = (Code.NO_CHEST, Code.SERVER_REFUSED, Code.OUT_OF_SIGHT, Code.PROTECTED)

Choice = Callable[[Chest], Mapping[str, int]]
"""How many of each item to move, given the chest as it has just been seen."""


def is_store(view: View, block: BlockPos) -> bool:
    return view.game.blocks.name(view.map.block_at(*block)) in STORES


def halves_of(view: View, block: BlockPos) -> list[BlockPos]:
    """Memory knows a double chest by the first."""
    partner = chest_partner(view.game, block, view.map.block_at(*block))
    return sorted((block, partner)) if partner else [block]


def nearest_store(pilot: Pilot, radius: float) -> BlockPos | None:
    wanted, eye = pilot.game.blocks.mask(STORES), pilot.percept.body.eye
    found = nearest_blocks(pilot.game, pilot.map, wanted, eye, _MOST_LOOKED_AT, radius)
    return next((block for block in found if not _is_barred(pilot, block)), None)


def _is_barred(pilot: Pilot, block: BlockPos) -> bool:
    dimension = pilot.percept.realm.dimension
    known = (pilot.memory.chests.get(dimension, half) for half in halves_of(pilot.view, block))
    return any(chest and chest.barred for chest in known)


def known_chests(pilot: Pilot, radius: float = RADIUS) -> list[Chest]:
    """Those that it may use or has put things in, nearest first."""
    here = pilot.percept.body.position
    chests = pilot.memory.chests.all(pilot.percept.realm.dimension)
    near = (each for each in chests if math.dist(each.block, here) <= radius)
    ours = (each for each in near if each.usable or each.entrusted)
    return sorted(ours, key=lambda each: math.dist(each.block, here))


def chests_to_fill(pilot: Pilot) -> list[BlockPos]:
    """Its own nearby; or else whichever stands at hand; or else its own further off."""
    if near := known_chests(pilot, AT_HAND):
        return [chest.block for chest in near]
    if block := nearest_store(pilot, AT_HAND):
        return [block]
    return [chest.block for chest in known_chests(pilot)]


def put_away(pilot: Pilot, wanted: Mapping[str, int]) -> Ticks[Counter[str]]:
    """Put `wanted` into chests. Returns what found no room; NO_CHEST if none opens."""
    kept = pilot.percept.inventory.totals() - Counter(wanted)

    def left() -> Counter[str]:
        return (pilot.percept.inventory.totals() - kept) & Counter(wanted)

    blocks = chests_to_fill(pilot)
    yield from go_round(pilot, blocks, lambda block: put(pilot, block, lambda _: left()), left)
    return left()


def take_out(pilot: Pilot, wanted: Mapping[str, int]) -> Ticks[Counter[str]]:
    """Take as much of `wanted` as there is and as fits. Returns what is still missing."""
    target = pilot.percept.inventory.totals() + Counter(wanted)

    def left() -> Counter[str]:
        return (target - pilot.percept.inventory.totals()) & Counter(wanted)

    def is_promising(chest: Chest) -> bool:
        return chest.contents is None or room_for(pilot, chest.available & left()).total() > 0

    blocks = (chest.block for chest in known_chests(pilot) if is_promising(chest))
    try:
        yield from go_round(pilot, blocks, lambda block: take(pilot, block, lambda _: left()), left)
    except Failure as failure:
        if failure.code != Code.NO_CHEST:
            raise
    return left()


def go_round(
    pilot: Pilot,
    blocks: Iterable[BlockPos],
    visit: Callable[[BlockPos], Ticks[object]],
    is_unfinished: Callable[[], object],
) -> Ticks[None]:
    """Visits each until the work is done. One that is gone or shut fails it only if all are."""
    trouble: Failure | None = Failure(Code.NO_CHEST, "there is no chest that the bot may use")
    visited: set[BlockPos] = set()
    for block in blocks:
        if not is_unfinished():
            return
        if block in visited:
            continue
        try:
            yield from visit(block)
            trouble = None
        except Failure as failure:
            if failure.code not in _OUT_OF_ORDER:
                raise
            trouble = trouble and Failure(Code.NO_CHEST, failure.reason)
        visited.update(halves_of(pilot.view, block))
    if trouble and is_unfinished():
        raise trouble


def put(pilot: Pilot, block: BlockPos, choose: Choice) -> Ticks[None]:
    """As much as fits."""
    with (yield from _step_up_to(pilot, block)):
        chest = yield from _open(pilot, block)
        wanted = Counter(choose(chest)) & pilot.percept.inventory.totals()
        inside = pilot.percept.container
        yield from _move(pilot, block, _fitting(pilot, wanted, inside, range(len(inside.items))))


def take(pilot: Pilot, block: BlockPos, choose: Choice) -> Ticks[None]:
    """As much as is allowed, is there and fits."""
    with (yield from _step_up_to(pilot, block)):
        chest = yield from _open(pilot, block)
        fitting = room_for(pilot, Counter(choose(chest)) & chest.available)
        yield from _move(pilot, block, {item: -count for item, count in fitting.items()})


def room_for(pilot: Pilot, wanted: Mapping[str, int]) -> Counter[str]:
    return _fitting(pilot, wanted, pilot.percept.inventory, CARRIED)


def look_into(pilot: Pilot, block: BlockPos) -> Ticks[Chest]:
    with (yield from _step_up_to(pilot, block)):
        return (yield from _open(pilot, block))


def _step_up_to(pilot: Pilot, block: BlockPos) -> Ticks[ExitStack]:
    """Mates take turns, since a stack on one's cursor would look to another as if it were gone."""
    memory, dimension = pilot.memory.chests, pilot.percept.realm.dimension
    if not pilot.map.is_loaded(block[0], block[2]):
        yield from travel(pilot, Near(block, 16))
    if not is_store(pilot.view, block):
        memory.forget(dimension, block)
        raise Failure(Code.NO_CHEST, "there is no chest or barrel at {} {} {}".format(*block))
    if _is_barred(pilot, block):
        reason = "the bot was told to leave the chest at {} {} {} alone"
        raise Failure(Code.PROTECTED, reason.format(*block))
    yield from approach(pilot, block, Code.NO_CHEST)
    return (yield from turn_at(pilot, halves_of(pilot.view, block)[0]))


def _open(pilot: Pilot, block: BlockPos) -> Ticks[Chest]:
    memory, dimension = pilot.memory.chests, pilot.percept.realm.dimension
    yield from perform(pilot, Window(WindowAction.TRANSFER, 0, block))
    first, *others = halves_of(pilot.view, block)
    for other in others:
        if (known := memory.get(dimension, other)) and known.usable:
            memory.allow(dimension, first)
        memory.forget(dimension, other)
    return _note(pilot, block, {})


def _move(pilot: Pilot, block: BlockPos, counts: Mapping[str, int]) -> Ticks[None]:
    if not counts:
        return
    before = pilot.percept.inventory.totals()
    transfers = tuple(Transfer(item, count) for item, count in counts.items())
    stacks = sum(abs(count) // pilot.game.items[item].stack_size for item, count in counts.items())
    patience = (PATIENCE + _TICKS_FOR_A_KIND * len(counts) + 4 * stacks) * (
        pilot.config.body.click_interval
    )
    try:
        act = Window(WindowAction.TRANSFER, 0, block, transfers=transfers)
        yield from perform(pilot, act, patience=patience)
    except Failure as failure:
        # Stacks that look alike may differ in name or enchantment, and then do not merge.
        if failure.code != Code.INVENTORY_FULL:
            raise
    finally:
        after = pilot.percept.inventory.totals()
        _note(pilot, block, {item: before[item] - after[item] for item in counts})


def _note(pilot: Pilot, block: BlockPos, put_in: Mapping[str, int]) -> Chest:
    inside, first = pilot.percept.container, halves_of(pilot.view, block)[0]
    contents = inside.totals(range(len(inside.items)))
    return pilot.memory.chests.note(pilot.percept.realm.dimension, first, contents, put_in)


def _fitting(pilot: Pilot, wanted: Mapping[str, int], slots: Slots, among: range) -> Counter[str]:
    free = sum(not slots.counts[slot] for slot in among)
    fitting: Counter[str] = Counter()
    for item, count in wanted.items():
        size = pilot.game.items[item].stack_size
        gaps = sum(size - slots.counts[slot] for slot in among if slots.items[slot] == item)
        fitting[item] = min(count, gaps + free * size)
        free -= math.ceil(max(0, fitting[item] - gaps) / size)
    return +fitting
