"""Notices what the bot's own acts cannot explain."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cairn.game.block_items import block_placed_by
from cairn.game.game import Game
from cairn.game.geometry import TICKS_PER_SECOND
from cairn.game.inventory import INVENTORY_SLOTS
from cairn.goals.companion.landmarks import spelt
from cairn.skills.rubbish import at_risk
from cairn.vocabulary import skills
from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import Skill
from cairn.world.description import listed
from cairn.world.percept import ActStatus, Percept

_TELEPORT_BLOCKS = 8.0
_REFUSALS = 3
_MEMORY_TICKS = 30 * TICKS_PER_SECOND
_COUNTING_TICKS = 2 * TICKS_PER_SECOND
_SPENDING = (
    skills.Craft,
    skills.Smelt,
    skills.Consume,
    skills.Deposit,
    skills.Withdraw,
    skills.Discard,
    skills.Give,
    skills.Farm,
    skills.FishAndDeposit,
    skills.BuildFromSchematic,
)


class Anomaly(NamedTuple):
    news: str
    risks_harm: bool = True
    """To go on digging or building might damage what is somebody's."""


class Anomalies:
    def __init__(self) -> None:
        self._last = Percept()
        self._refusals: dict[int, int] = {}
        """When each act was refused."""
        self._told_at: dict[str, int] = {}
        self._stock: Counter[str] | None = None
        self._missing: Counter[str] = Counter()
        self._rubbish: set[str] = set()
        self._acts: set[int] = set()

    def watch(self, game: Game, percept: Percept, running: Skill | None) -> Iterator[Anomaly]:
        """Call it for each Percept."""
        last, self._last = self._last, percept
        if not (last.in_world and percept.in_world) or isinstance(running, _SPENDING):
            self._stock = None
        if percept.body.teleports > last.body.teleports and last.tick:
            moved = math.dist(last.body.position, percept.body.position)
            if moved > _TELEPORT_BLOCKS or percept.realm.dimension != last.realm.dimension:
                yield Anomaly(f"I was teleported to {spelt(percept.body.block)}")
        for hurt in (each for each in percept.hurts if each.victim == percept.body.entity_id):
            # A blow may break armour or use up a totem, just as an act may wear out a tool.
            self._acts.add(-percept.tick)
            attacker = percept.entities.find(hurt.attacker)
            if attacker and attacker.kind == "player":
                yield from self._seldom("hit", Anomaly(f"{attacker.label} has hurt me"))
        if self._is_refused_often(percept):
            news = f"The server keeps undoing my work near {spelt(percept.body.block)}"
            yield from self._seldom("refused", Anomaly(news))
        if percept.tick % _COUNTING_TICKS == 0 and (gone := self._vanished(game, percept)):
            yield Anomaly(f"I have lost {listed(gone, 5)}, and do not know how", risks_harm=False)

    def _seldom(self, kind: str, anomaly: Anomaly) -> Iterator[Anomaly]:
        if self._last.tick - self._told_at.get(kind, -_MEMORY_TICKS) >= _MEMORY_TICKS:
            self._told_at[kind] = self._last.tick
            yield anomaly

    def _is_refused_often(self, percept: Percept) -> bool:
        before = len(self._refusals)
        for act in percept.acts:
            self._acts.add(act.act_id)
            if act.status == ActStatus.FAILED and act.code == Code.SERVER_REFUSED:
                self._refusals.setdefault(act.act_id, percept.tick)
        if len(self._refusals) == before:
            return False
        recent = self._refusals.items()
        self._refusals = {act: tick for act, tick in recent if percept.tick - tick <= _MEMORY_TICKS}
        return len(self._refusals) >= _REFUSALS

    def _vanished(self, game: Game, percept: Percept) -> Counter[str]:
        """What was missing at two counts running, for a stack may be on the cursor at one."""
        now = percept.inventory.totals(range(1, INVENTORY_SLOTS))
        acts, self._acts = len(self._acts), {act.act_id for act in percept.acts}
        if self._stock is None:
            self._stock, self._missing = now, Counter()
        gone = self._missing - (now - self._stock)
        lost, rubbish, self._rubbish = self._stock - now, self._rubbish, at_risk(percept.inventory)
        # One act places, eats, empties or wears out one item at most.
        self._missing = Counter(
            {
                item: count
                for item, count in lost.items()
                if not (acts and (item in rubbish or (count <= acts and _is_used(game, item))))
            }
        )
        self._stock = now
        return gone


def _is_used(game: Game, item: str) -> bool:
    kind = game.items[item]
    return bool(block_placed_by(game, item) or kind.food or kind.stack_size < 64)
