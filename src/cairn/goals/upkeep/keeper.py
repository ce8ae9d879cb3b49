"""Starts chores and the bot's own goals, and keeps them from getting in the user's way."""

import math
from collections import defaultdict
from functools import partial

from cairn.game.geometry import TICKS_PER_SECOND, BlockPos
from cairn.goals.backoff import Backoff
from cairn.goals.course import Course
from cairn.goals.dispatch import Surroundings
from cairn.goals.mission import Mission, Origin
from cairn.goals.queue import GoalQueue
from cairn.goals.upkeep.belongings import Belongings
from cairn.goals.upkeep.chores import CHORES, Situation
from cairn.navigation.geology import is_underground
from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import Goto, Place, Skill
from cairn.world.view import View

OWN_GOAL = "Nobody has asked for anything. Choose one small, useful thing to do nearby, and do it."

_GRACE_TICKS = 10 * TICKS_PER_SECOND
"""No chore starts so soon after an order, or after the bot has fallen idle."""
_BOREDOM_TICKS = 60 * TICKS_PER_SECOND
_OWN_GOAL_SECONDS = 600
_RETURN_SECONDS = 120
_STRAYED = 6.0
_BREATHER_SECONDS = 2
_LOOKING_SECONDS = 4
_IN_NEED = 3
"""So many times further, where a goal cannot go on without the chore."""


class Keeper:
    def __init__(self, surroundings: Surroundings, queue: GoalQueue) -> None:
        self._surroundings = surroundings
        self._config = surroundings.config.companion
        self._queue = queue
        self._belongings = Belongings(surroundings.memory.agenda)
        self._backoffs: dict[str, Backoff] = defaultdict(Backoff)
        self._looking = Backoff()
        self._chore: Mission | None = None
        self._post: BlockPos | None = None
        """Where an idle bot was when it set about its chores."""
        self._tether: tuple[BlockPos, float] = (0, 0, 0), math.inf
        """From where the chore may lead it how far."""
        self._last_light: BlockPos | None = None
        self._served: Mission | None = None
        self._since = 0
        """When it took up the goal that it is serving, or fell idle."""

    def observe(self, view: View) -> None:
        """Call it between steps and about once a second, before `act`."""
        asked = [each for each in self._queue.missions if each.origin in (Origin.USER, Origin.RULE)]
        self._belongings.note(view.game, (step for each in asked for step in each.course.steps))
        if not asked:
            self._belongings.settle(view)
        served = next(iter(self._queue.working), None)
        if served is not self._served or not self._since:
            self._served, self._since, self._post = served, view.percept.tick, None
        here = view.percept.body.block
        if self._last_light is None or (
            math.dist(here, self._last_light) > _STRAYED and not is_underground(view)
        ):
            self._last_light = here
        if self._chore and math.dist(here[::2], self._tether[0][::2]) > self._tether[1]:
            self._queue.end(self._chore, Code.NOT_FOUND, "there is nothing near enough")

    def act(self, view: View, *, only_needs: bool) -> None:
        current, waited = self._queue.current, view.percept.tick - self._since
        if self._chore or current is not self._served or waited < _GRACE_TICKS:
            return
        if current is None and not self._looking.allows(view.percept.tick):
            return
        # An idle bot's chores take a search of the map to decide on.
        self._looking.rest(view.percept.tick, _LOOKING_SECONDS)
        realm = view.percept.realm
        has_needs = realm.difficulty != "peaceful" and realm.game_mode == "survival"
        if has_needs and self._config.upkeep and self._start_a_chore(view, only_needs):
            return
        if current is None and self._post is not None:
            (x, y, z), self._post = self._post, None
            if math.dist(view.percept.body.block, (x, y, z)) > _STRAYED:
                self._tether = (x, y, z), math.inf
                self._start("go back", Goto(x=x, y=y, z=z), _RETURN_SECONDS, view)
        elif self._config.own_goals and not self._queue.missions and waited >= _BOREDOM_TICKS:
            self._start_own_goal(view)

    def _start_a_chore(self, view: View, only_needs: bool) -> bool:
        served = self._served
        if served is not None and not served.course.left:
            return False
        situation = Situation(
            view,
            self._surroundings.config,
            self._belongings.spare(view),
            busy_with=served.course.left[0] if served else None,
            between_steps=served is not None and served.is_between_steps,
            last_light=self._last_light or view.percept.body.block,
        )
        for chore in filter(lambda each: each.is_vital or not only_needs, CHORES):
            rested = self._backoffs[chore.name].allows(view.percept.tick)
            if rested and getattr(self._config, chore.setting) and (step := chore.step(situation)):
                here, reach = view.percept.body.block, self._config.upkeep_range
                self._post = None if served else self._post or here
                self._tether = (self._post, reach) if self._post else (here, _IN_NEED * reach)
                self._start(chore.name, step, chore.seconds, view)
                return True
        return False

    def _start(self, name: str, step: Skill, seconds: int, view: View) -> None:
        self._chore = Mission(
            name,
            seconds,
            on_end=partial(self._ended, name),
            origin=Origin.UPKEEP,
            course=Course([step]),
            kept=self._belongings.kept(view),
        )
        self._queue.interrupt(self._chore)

    def _start_own_goal(self, view: View) -> None:
        if self._backoffs[OWN_GOAL].allows(view.percept.tick):
            on_end, kept = partial(self._rest, OWN_GOAL), self._belongings.kept(view)
            self._queue.add(
                Mission(OWN_GOAL, _OWN_GOAL_SECONDS, on_end=on_end, origin=Origin.OWN, kept=kept)
            )

    def _ended(self, name: str, chore: Mission) -> None:
        self._chore = None
        if isinstance(chore.course.steps[0], Place):
            self._last_light = self._surroundings.percept.body.block
        self._rest(name, chore)

    def _rest(self, name: str, mission: Mission) -> None:
        backoff, tick = self._backoffs[name], self._surroundings.tick
        assert mission.result is not None
        if mission.result.ok and (mission.course.steps or mission.course.earlier):
            backoff.succeeded()
            backoff.rest(tick, _BREATHER_SECONDS)
        elif mission.result.code != Code.CANCELLED:
            backoff.failed(tick)
