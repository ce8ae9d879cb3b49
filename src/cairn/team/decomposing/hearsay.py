"""The goal engine's bill for a team, drawn up without a map: from what the bots carry."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat

from cairn.config.loading import overridden
from cairn.game.game import Game
from cairn.game.geometry import TICKS_PER_SECOND, BlockPos
from cairn.game.inventory import CARRIED, INVENTORY_SLOTS
from cairn.goals.bill import Want, plan_tasks
from cairn.goals.sources import ancestry, sources_of
from cairn.goals.survey import Survey
from cairn.goals.tasks import Task as Entry
from cairn.goals.trips import Digging, Trip
from cairn.navigation.deposits import wild_blocks
from cairn.navigation.geology import occurs_in
from cairn.team.decomposing.contract import Team
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.percept import Percept, Realm, Slots
from cairn.world.view import View
from cairn.world.voxels import VoxelMap

_ENTRY_SECONDS = 3.0


class _Hearsay(Survey):
    """Takes it that there are ripe fields. A bot that finds none sows one."""

    def __init__(self, team: Team, stock: Counter[str]) -> None:
        for_all = set.intersection(*(set(status.forbidden) for status in team.bots.values()))
        super().__init__(overridden(team.config, {"companion.forbidden_skills": sorted(for_all)}))
        self._stock = stock

    def stock(self, view: View) -> Counter[str]:
        return self._stock.copy()

    def ripe(self, view: View, crop: str) -> list[BlockPos]:
        return [view.percept.body.block]


def bill_for(team: Team, stock: Counter[str], wants: Sequence[Want]) -> list[Entry]:
    """Raises `Failure` if it sees no way."""
    first = next(iter(team.bots.values()))
    realm = Realm(team.game.version, first.dimension, difficulty=first.difficulty)
    survey = _Hearsay(team, stock)
    for trip in _abroad(team.game, realm.dimension, wants):
        survey.ruled_out[trip] = Failure(Code.NOT_FOUND, f"{trip.item} is dug in another dimension")
    wanted = Counter(
        {item: n for item, n in stock.items() if any(item in it.items for it in wants)}
    )
    view = View(team.game, Percept(realm=realm, inventory=_slots(wanted)), VoxelMap(realm))
    return plan_tasks(view, survey, wants)


def seconds_for(entry: Entry) -> float:
    """Roughly, and without the way there."""
    work = entry.source.ticks * entry.count if isinstance(entry.source, Trip) else 0.0
    return _ENTRY_SECONDS + work / TICKS_PER_SECOND


def _abroad(game: Game, dimension: str, wants: Sequence[Want]) -> Iterator[Digging]:
    for item in ancestry(game, frozenset().union(*(want.items for want in wants))):
        blocks = wild_blocks(game, item)
        if blocks and not any(occurs_in(dimension, block) for block in blocks):
            yield from (each for each in sources_of(game, item) if isinstance(each, Digging))


def _slots(items: Counter[str]) -> Slots:
    stacks = chain(repeat(("", 0), CARRIED.start), items.most_common(len(CARRIED)), repeat(("", 0)))
    names, counts = zip(*islice(stacks, INVENTORY_SLOTS), strict=True)
    return Slots(names, counts)
