"""Who in a team is going for what. A lone bot gets all that it asks for.

Nobody arbitrates, so a claim holds at once. Two bots may take one thing in the same moment: a tick
or two later both know, and the loser's claim shrinks. So look at `mine` again while at work.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain

from cairn.game.geometry import BlockPos, Vec3
from cairn.vocabulary.outcome import triples
from cairn.world.board import Board, Bulletin, Claim, Discovery, Hold
from cairn.world.discoveries import Discoveries
from cairn.world.percept import Percept

HEARTBEAT_TICKS = 20
SILENCE_TICKS = 100
"""A mate that has said nothing for so long is gone, and its claims with it."""

Thing = BlockPos | int
"""A block, or an entity's id."""


@dataclass(frozen=True, slots=True)
class _Held:
    claim: Claim
    things: frozenset[Thing]
    until: float = math.inf


@dataclass(slots=True)
class Mate:
    name: str
    position: Vec3
    """Up to a second old. The Percept has it better, if the mate is in view."""
    heard: int
    held: dict[str, _Held] = field(default_factory=dict)


class Claims:
    def __init__(self, name: str = "", board: Board | None = None) -> None:
        self.name = name
        self.mates: dict[str, Mate] = {}
        """Those who are alive in this dimension."""
        self.discoveries = Discoveries(name)
        self._board = board
        self._own: dict[str, _Held] = {}
        self._rank = 0
        self._now = 0
        self._deaths = 0
        self._dimension = ""
        self._has_changed = True

    @property
    def in_a_team(self) -> bool:
        return self._board is not None

    def take(
        self, topic: str, things: Iterable[Thing], hold: Hold = Hold.WORK, ticks: float = math.inf
    ) -> bool:
        """Claim those of `things` that are free, in place of the last claim on `topic`.

        Returns whether that was all of them. Only work is exclusive. The claim lasts until it is
        released, `ticks` have passed, or the bot dies, leaves or goes silent.
        """
        wanted, old = frozenset(things), self._own.get(topic)
        free = wanted - self.theirs() if hold == Hold.WORK else wanted
        if not free:
            self.release(topic)
        elif old and old.claim.hold == hold and free <= old.things:
            self._hold(topic, hold, old.claim.rank, free, self._now + ticks)
        else:
            self._rank += 1
            self._hold(topic, hold, self._rank, free, self._now + ticks)
        return len(free) == len(wanted)

    def release(self, topic: str) -> None:
        self._has_changed |= self._own.pop(topic, None) is not None

    @contextmanager
    def holding(
        self, topic: str, things: Iterable[Thing] = (), hold: Hold = Hold.WORK
    ) -> Iterator[bool]:
        """`take`, and release whatever is then held on `topic`, however the work ends."""
        try:
            yield self.take(topic, things, hold)
        finally:
            self.release(topic)

    def mine(self, topic: str) -> frozenset[Thing]:
        return self._own[topic].things if topic in self._own else frozenset()

    def holder(self, thing: Thing, hold: Hold = Hold.WORK) -> str:
        """The mate who holds it, or ""."""
        for mate in self.mates.values():
            for held in mate.held.values():
                if thing in held.things and held.claim.hold == hold:
                    won = hold == Hold.WORK and any(thing in it.things for it in self._work())
                    return "" if won else mate.name
        return ""

    def theirs(self, hold: Hold = Hold.WORK, topic: str = "") -> frozenset[Thing]:
        """All that mates hold, or all on one topic. Another thread may read it."""
        claims = (held for mate in self.mates.values() for held in mate.held.values())
        alike = (it for it in claims if it.claim.hold == hold and topic in ("", it.claim.topic))
        things = frozenset[Thing]().union(*(held.things for held in alike))
        won = (held.things for held in self._work() if hold == Hold.WORK)
        return things.difference(*won)

    def their_cells(self, hold: Hold = Hold.WORK, topic: str = "") -> frozenset[BlockPos]:
        return frozenset(it for it in self.theirs(hold, topic) if not isinstance(it, int))

    def tick(self, percept: Percept) -> list[Discovery]:
        """Hear and be heard. Returns what mates have newly found."""
        if self._board is None:
            return []
        self._now += 1
        dimension, deaths = percept.realm.dimension, percept.body.deaths
        is_present = percept.in_world and not percept.ended
        if not is_present or (dimension, deaths) != (self._dimension, self._deaths):
            self._has_changed |= bool(self._own)
            self._own.clear()
            self._dimension, self._deaths = dimension, deaths
        news = [found for bulletin in self._board.read() for found in self._hear(bulletin)]
        is_due = self._now % HEARTBEAT_TICKS == 0
        if is_due:
            self._let_lapse()
        if is_due or self._has_changed or self.discoveries.has_news:
            self._has_changed = False
            claims = tuple(held.claim for held in self._own.values())
            found = self.discoveries.to_send(retell=is_due)
            here = dimension, percept.body.position
            self._board.post(Bulletin(self.name, is_present, *here, claims, found))
        return news

    def _work(self) -> list[_Held]:
        return [held for held in self._own.values() if held.claim.hold == Hold.WORK]

    def _hold(
        self, topic: str, hold: Hold, rank: int, things: frozenset[Thing], until: float
    ) -> None:
        old = self._own.get(topic)
        if old and (old.claim.rank, old.things) == (rank, things):
            claim = old.claim
        else:
            cells = tuple(chain.from_iterable(it for it in things if not isinstance(it, int)))
            entities = tuple(it for it in things if isinstance(it, int))
            claim, self._has_changed = Claim(topic, hold, rank, cells, entities), True
        self._own[topic] = _Held(claim, things, until)

    def _hear(self, bulletin: Bulletin) -> Iterable[Discovery]:
        if bulletin.bot == self.name:
            return ()
        before = self.mates.pop(bulletin.bot, None)
        if bulletin.in_world and bulletin.dimension == self._dimension:
            mate = self.mates[bulletin.bot] = Mate(bulletin.bot, bulletin.position, self._now)
            for claim in bulletin.claims:
                held = before.held.get(claim.topic) if before else None
                if held is None or held.claim != claim:
                    held = _Held(claim, frozenset((*triples(claim.cells), *claim.entities)))
                    self._rank = max(self._rank, claim.rank)
                    self._yield_to(mate.name, held)
                mate.held[claim.topic] = held
        return filter(self.discoveries.hear, bulletin.discoveries)

    def _yield_to(self, name: str, other: _Held) -> None:
        for held in self._work() if other.claim.hold == Hold.WORK else ():
            topic, rank = held.claim.topic, held.claim.rank
            if (other.claim.rank, name) < (rank, self.name):
                self._hold(topic, Hold.WORK, rank, held.things - other.things, held.until)

    def _let_lapse(self) -> None:
        self._own = {topic: held for topic, held in self._own.items() if held.until > self._now}
        oldest = self._now - SILENCE_TICKS
        self.mates = {name: mate for name, mate in self.mates.items() if mate.heard > oldest}
