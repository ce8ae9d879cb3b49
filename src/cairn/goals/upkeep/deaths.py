"""After a death: what killed the bot, and whether to fetch what it dropped."""

import math
from dataclasses import dataclass

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.game.inventory import INVENTORY_SLOTS
from cairn.goals.companion.landmarks import spelt
from cairn.goals.course import Course
from cairn.goals.dispatch import Surroundings
from cairn.goals.mission import Mission, Origin
from cairn.goals.queue import GoalQueue
from cairn.goals.voice import sentence
from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import RecoverDrops
from cairn.world.percept import Percept
from cairn.world.threats import hostiles
from cairn.world.view import View

_DESPAWN_SECONDS = 300
_BLOCKS_A_SECOND = 4.0
_CLIMB = 4
"""A block up or down takes as long as so many on the level."""
_SETTLING_TICKS = 5
"""For the server to say what the new body carries."""
_CROWD = 3
_CROWD_RADIUS = 16.0
_NEAR_DEATH = 5.0
_DESTROYING = ("lava", "out_of_world", "outside_border")


@dataclass(frozen=True, slots=True)
class _Death:
    before: Percept
    """The last moment alive."""
    cause: str
    monsters: int
    while_fetching: bool


class Deaths:
    def __init__(self, surroundings: Surroundings, queue: GoalQueue) -> None:
        self._surroundings = surroundings
        self._queue = queue
        self._alive: Percept | None = None
        self._cause = ""
        self._death: _Death | None = None
        self._fetching: Mission | None = None
        self._back_since = 0

    @property
    def is_settling(self) -> bool:
        """It has respawned, and has yet to decide about its drops."""
        return self._death is not None and self._surroundings.percept.in_world

    def watch(self, view: View, percept: Percept) -> None:
        """Call it for each Percept."""
        alive, body = self._alive, percept.body
        for hurt in percept.hurts:
            if hurt.victim == body.entity_id:
                attacker = percept.entities.find(hurt.attacker)
                self._cause = attacker.kind if attacker else hurt.kind
        if alive is not None and body.deaths > alive.body.deaths:
            self._die(view, alive)
            self._alive = None
        elif percept.in_world and body.health > 0:
            if alive is not None and body.health <= _NEAR_DEATH < alive.body.health:
                self._note_danger(percept)
            self._alive = percept
        if self._death is None or not percept.in_world:
            self._back_since = percept.tick
        elif percept.tick - self._back_since > _SETTLING_TICKS:
            death, self._death = self._death, None
            self._respawned(death, percept)

    def _note_danger(self, percept: Percept) -> None:
        where = percept.realm.dimension, percept.body.block
        self._surroundings.memory.sightings.add("danger", self._cause or "unknown", *where)

    def _die(self, view: View, alive: Percept) -> None:
        monsters = len(hostiles(View(view.game, alive, view.map), _CROWD_RADIUS))
        self._death = _Death(alive, self._cause, monsters, self._fetching is not None)
        self._note_danger(alive)
        self._cause = ""
        for mission in list(self._queue.missions):
            if mission.origin == Origin.UPKEEP:
                self._queue.end(mission, Code.CANCELLED, "the bot died")

    def _respawned(self, death: _Death, now: Percept) -> None:
        surroundings, block = self._surroundings, death.before.body.block
        news = f"I died at {spelt(block)}" + f" ({death.cause})" * bool(death.cause)
        surroundings.memory.notes.add("episode", f"{news}.")
        slots = range(INVENTORY_SLOTS)
        lost = death.before.inventory.totals(slots) - now.inventory.totals(slots)
        if not (lost and surroundings.config.companion.recover_drops):
            surroundings.voice.notify(f"{news}.")
        elif obstacle := _obstacle(death, now):
            surroundings.voice.notify(f"{news}. I am leaving my things: {obstacle}.")
        else:
            surroundings.voice.notify(f"{news}. I am going back for my things.")
            x, y, z = block
            self._fetching = Mission(
                "fetch my things",
                _DESPAWN_SECONDS,
                on_end=self._fetched,
                origin=Origin.UPKEEP,
                course=Course([RecoverDrops(x=x, y=y, z=z)]),
                urgent=True,
            )
            self._queue.interrupt(self._fetching)

    def _fetched(self, mission: Mission) -> None:
        self._fetching, result = None, mission.result
        if result and not result.ok and not result.was_called_off:
            self._surroundings.voice.notify(sentence(f"I could not get them: {result.reason}"))


def _obstacle(death: _Death, now: Percept) -> str:
    """Why it is not worth going back, if it is not."""
    then = death.before
    (x, y, z), (here_x, here_y, here_z) = then.body.position, now.body.position
    seconds = (math.dist((x, z), (here_x, here_z)) + _CLIMB * abs(y - here_y)) / _BLOCKS_A_SECOND
    if then.body.in_lava or death.cause in _DESTROYING or y < then.realm.min_y:
        return "they are destroyed"
    if then.realm.dimension != now.realm.dimension:
        return "they are in another dimension"
    if death.while_fetching or death.monsters >= _CROWD or death.cause in ("drown", "warden"):
        return "it is too dangerous there"
    if seconds + (now.tick - then.tick) / TICKS_PER_SECOND > _DESPAWN_SECONDS:
        return "they will be gone before I get there"
    return ""
