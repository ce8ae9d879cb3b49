"""Hunting mobs of a kind, and picking up what they drop."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from cairn.game.game import Game
from cairn.game.geometry import BlockPos, block_of, centre_of
from cairn.manoeuvres.ending import until
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks, adapted
from cairn.manoeuvres.travel import NO_WAY_THERE, travel
from cairn.navigation.goals import Near
from cairn.navigation.livestock import is_livestock
from cairn.skills.company.chasing import alive, bring_down
from cairn.skills.job import Job
from cairn.skills.pickup import Pickup
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint, Failure, triples
from cairn.vocabulary.skills import Attack
from cairn.world.command import Command, HandAction
from cairn.world.menaces import MENACES
from cairn.world.percept import Entity, EntityFlag
from cairn.world.threats import hostiles, is_friend, is_hostile, is_protected
from cairn.world.view import View

MONSTERS = "monsters"

_DROP_TICKS = 8
_SCATTER = 3.5
_AT_HAND = 10.0
_TRIES, _MOST_ESCAPES = 2, 6

_struck: WeakKeyDictionary[Pilot, dict[int, BlockPos]] = WeakKeyDictionary()
"""Where each mob that has been struck was last seen. A blow may kill just after a cancellation."""


def kinds_called(game: Game, name: str) -> frozenset[str]:
    word = name.lower().removeprefix("minecraft:").replace(" ", "_")
    if word in (MONSTERS, MONSTERS[:-1]):
        hostile = (kind for kind in MENACES if kind in game.entities and is_hostile(game, kind))
        return frozenset(kind for kind in hostile if not MENACES[kind].shunned)
    spellings = (word, word.removesuffix("s"), word.removesuffix("es"), word.replace("men", "man"))
    kind = next((each for each in spellings if each in game.entities), None)
    if kind is None:
        raise Failure(Code.BAD_INPUT, f"no kind of mob is called {name!r}")
    if is_friend(game, kind):
        raise Failure(Code.NOT_ALLOWED, f"the bot never attacks a {kind}")
    if kind in MENACES and MENACES[kind].shunned:
        raise Failure(Code.UNSAFE, f"a {kind} is too dangerous to attack")
    return frozenset((kind,))


def require_quarry(view: View, call: Attack, _: Checkpoint) -> None:
    kinds_called(view.game, call.mob)


def attack(pilot: Pilot, call: Attack, job: Job) -> Ticks[str]:
    """The checkpoint counts the kills, and lists as `placed` those whose drops still lie."""
    if not job.state.anchor:
        job.state = replace(job.state, anchor=pilot.percept.body.block)
        _struck.pop(pilot, None)
    hunt = _Hunt(pilot, call, job)
    hunt.tally()
    yield from until(hunt.tally, adapted(hunt.run(), hunt.note_blow))
    kills, escaped = job.state.done, len(hunt.escaped)
    killed = f"killed {kills} {call.mob}"
    if escaped and (kills < call.count or not call.count):
        raise Failure(Code.NO_PATH, f"{killed}, and could not get at {escaped} more")
    if kills < call.count:
        wild = "" if kinds_called(pilot.game, call.mob) & MENACES.keys() else "wild "
        none = f"there is no {wild}{call.mob} to hunt within {call.radius} blocks"
        raise Failure(Code.NOT_FOUND, f"{killed}, and now {none}" if kills else none)
    return killed


class _Hunt:
    def __init__(self, pilot: Pilot, call: Attack, job: Job) -> None:
        self._pilot, self._call, self._job = pilot, call, job
        self._kinds = kinds_called(pilot.game, call.mob)
        self._struck = _struck.setdefault(pilot, {})
        self._present = set(pilot.percept.entities.ids)
        self._failures: list[int] = []

    @property
    def escaped(self) -> list[Entity]:
        return [mob for mob in self._quarry() if self._failures.count(mob.id) >= _TRIES]

    def run(self) -> Ticks[None]:
        pilot, call = self._pilot, self._call
        # A blow from before a cancellation may be on its way.
        for _ in range(_DROP_TICKS if self._struck else 0):
            yield STAND
        while True:
            if not (self._kinds & MENACES.keys() and hostiles(pilot.view, _AT_HAND)):
                yield from self._gather()
            enough = 0 < call.count <= self._job.state.done or len(self.escaped) >= _MOST_ESCAPES
            left = (mob for mob in self._quarry() if self._failures.count(mob.id) < _TRIES)
            if enough or (mob := min(left, key=self._effort, default=None)) is None:
                return (yield from self._gather())
            try:
                with pilot.claims.holding("hunt", [mob.id] * (mob.kind not in MENACES)):
                    yield from until(partial(self._is_a_mates, mob), bring_down(pilot, mob))
            except Failure as failure:
                if failure.code not in NO_WAY_THERE:
                    raise
                self._failures.append(mob.id)
                yield STAND

    def note_blow(self, command: Command) -> Command:
        if command.hands and command.hands.action == HandAction.ATTACK:
            mob = alive(self._pilot, command.hands.entity)
            if mob and mob.kind in self._kinds:
                self._struck[mob.id] = block_of(mob.position)
        return command

    def tally(self) -> bool:
        """Safety's blows count too. It never ends the hunt, since drops may be left."""
        percept, job = self._pilot.percept, self._job
        struck = {hurt.victim for hurt in percept.hurts if hurt.attacker == percept.body.entity_id}
        for mob in map(percept.entities.find, sorted(struck | self._struck.keys())):
            if mob is None or mob.kind not in self._kinds:
                continue
            self._struck[mob.id] = block_of(mob.position)
            if EntityFlag.DYING in mob.flags:
                placed = (*job.state.placed, *self._struck.pop(mob.id))
                job.state = replace(job.state, done=job.state.done + 1, placed=placed)
        total = self._call.count or job.state.done + 1
        job.report(job.state.done, total, f"hunting {self._call.mob}")
        return False

    def _quarry(self) -> Iterator[Entity]:
        """Clearing ends although more keep spawning. Young animals drop nothing."""
        game, percept, (x, y, z) = self._pilot.game, self._pilot.percept, self._job.state.anchor
        for mob in percept.entities.within(self._call.radius, (x + 0.5, y, z + 0.5)):
            if mob.kind not in self._kinds or EntityFlag.DYING in mob.flags:
                continue
            young = EntityFlag.BABY in mob.flags and not is_hostile(game, mob.kind)
            near = math.dist(mob.position, percept.body.position) < _AT_HAND
            wanted = self._call.count or near or mob.id in self._present
            spared = young or is_protected(game, mob) or self._is_a_mates(mob)
            if (
                wanted
                and not spared
                and not is_livestock(self._pilot.view, self._pilot.config, mob)
            ):
                yield mob

    def _is_a_mates(self, mob: Entity) -> bool:
        """Monsters are never claimed: any help against them is welcome."""
        return bool(self._pilot.claims.holder(mob.id))

    def _effort(self, mob: Entity) -> float:
        """One that has been hurt comes first, and one in the caves below last."""
        here = self._pilot.percept.body.position
        climb = abs(mob.position[1] - here[1])
        return math.dist(mob.position, here) + 3 * climb - _AT_HAND * (mob.id in self._struck)

    def _gather(self) -> Ticks[None]:
        pilot, job = self._pilot, self._job
        for _ in range(_DROP_TICKS if job.state.placed else 0):
            yield STAND
        while spots := triples(job.state.placed):
            around = pilot.percept.entities.within(_SCATTER, centre_of(spots[0]))
            if items := frozenset(each.label for each in around if each.kind == "item"):
                if math.dist(spots[0], pilot.percept.body.position) > _AT_HAND:
                    with suppress(Failure):
                        yield from travel(pilot, Near(spots[0], _SCATTER))
                yield from Pickup(pilot, items).gather()
            job.state = replace(job.state, placed=job.state.placed[3:])
