"""The missions, in the order of their turns at the controls."""

import logging
import math
from dataclasses import replace
from itertools import takewhile

from cairn.game.geometry import TICKS_PER_SECOND
from cairn.game.inventory import OWNED
from cairn.goals.conductor import Conductor
from cairn.goals.consulting import with_usage
from cairn.goals.crew import Waits
from cairn.goals.dispatch import Surroundings
from cairn.goals.mission import Hold, Mission, Origin, Start
from cairn.vocabulary.codes import Code, InputError
from cairn.vocabulary.missions import Status
from cairn.vocabulary.outcome import Failure

_START_UP_SECONDS = 30.0
"""However short its timeout, a goal waits this long for the bot to get ready."""

_log = logging.getLogger(__name__)

Ending = tuple[Code, str]


class GoalQueue:
    """The first mission that is not on hold has the controls. One that loses them is set aside:
    its skill is cancelled, and is resumed from its checkpoint when its turn comes again."""

    def __init__(self, surroundings: Surroundings) -> None:
        self.missions: list[Mission] = []
        self._surroundings = surroundings
        self._under_way: dict[Mission, Waits[str]] = {}
        self._at_the_controls: Mission | None = None
        self._waiting_since: dict[Mission, int] = {}

    @property
    def current(self) -> Mission | None:
        return next((each for each in self.missions if not (each.hold or each.needs_no_turn)), None)

    @property
    def goals(self) -> list[Mission]:
        """The missions that a user would call goals."""
        return [each for each in self.missions if each.origin in (Origin.USER, Origin.OWN)]

    @property
    def working(self) -> list[Mission]:
        """The goals that are known to need the body, and are not on hold."""
        return [
            each for each in self.goals if not (each.hold or each.thinking or each.needs_no_turn)
        ]

    def add(self, mission: Mission) -> None:
        """It goes before those on hold, which would otherwise cut in when they are released."""
        self._surroundings.chronicle.goal(mission)
        unheld = takewhile(lambda each: not each.hold, self.missions)
        self.missions.insert(0 if mission.urgent else len(list(unheld)), mission)
        if not mission.thinking:
            self._make_way(mission)

    def interrupt(self, mission: Mission) -> None:
        self._surroundings.chronicle.goal(mission)
        self.missions.insert(0, mission)

    def hold(self, hold: Hold) -> bool:
        """Puts it on the goals that there are now, and says whether there were any."""
        held = self.working
        for mission in held:
            mission.hold = hold
        return bool(held)

    def drop_unasked(self) -> None:
        """What it took up for want of anything else to do gives way."""
        for each in list(self.missions):
            if each.is_unasked and not each.urgent:
                self.end(each, Code.CANCELLED, "gave way")

    def step(self) -> None:
        for mission in list(self.missions):
            if mission.hold and mission.hold.is_over and mission.hold.is_over():
                mission.hold = None
            if ending := self._overdue(mission):
                self.end(mission, *ending)
        self._step_out_of_turn()
        while (current := self._hand_over()) and self._advance(current):
            pass

    def end(self, mission: Mission, code: Code, reason: str) -> None:
        if mission.result is not None:
            return
        self._surroundings.chronicle.goal(mission)
        if work := self._under_way.pop(mission, None):
            work.close()
        self._waiting_since.pop(mission, None)
        if mission in self.missions:
            self.missions.remove(mission)
        result = self._totals_since(mission.start or self._now()).ending(code, reason)
        mission.result = replace(with_usage(result, mission.replies), settled=mission.settled)
        self._surroundings.chronicle.goal_end(mission)
        mission.on_end(mission)

    def totals(self, mission: Mission | None) -> Status:
        """Time, deaths and inventory since it began, or else since the bot joined."""
        return self._totals_since(Start() if mission is None else mission.start or self._now())

    def _totals_since(self, start: Start) -> Status:
        now = self._now()
        inventory = self._surroundings.last_known.inventory.totals(OWNED)
        return Status(
            game_seconds=max(now.tick - start.tick, 0) / TICKS_PER_SECOND,
            deaths=max(now.deaths - start.deaths, 0),
            items=tuple(inventory),
            counts=tuple(inventory.values()),
        )

    def _now(self) -> Start:
        return Start(self._surroundings.tick, self._surroundings.percept.body.deaths)

    def _make_way(self, mission: Mission) -> None:
        """For a user's goal that has turned out to need the body."""
        if mission not in self.working or mission.origin != Origin.USER:
            return
        for other in [each for each in self.missions if each is not mission]:
            called_off = mission.urgent and other.urgent and other.origin == Origin.USER
            if called_off or (other.is_endless and (other.errand or other.urgent)):
                if not mission.urgent and self.missions.index(other) < self.missions.index(mission):
                    self.missions.remove(mission)
                    self.missions.insert(self.missions.index(other), mission)
                code = Code.NONE if other.is_endless else Code.CANCELLED
                self.end(other, code, "went on until the next order")
        if next(each for each in self.working if each.origin == Origin.USER) is mission:
            self.drop_unasked()

    def _step_out_of_turn(self) -> None:
        # The model takes one request at a time, and a request that waits there can time out.
        thinking = [each for each in self.missions if each.thinking][:1]
        for mission in (*thinking, *(each for each in self.missions if each.needs_no_turn)):
            if mission.result is None and mission is not self.current:
                self._advance(mission)

    def _hand_over(self) -> Mission | None:
        last, self._at_the_controls = self._at_the_controls, self.current
        if last and last is not self._at_the_controls and not (last.needs_no_turn or last.thinking):
            self._surroundings.call_back(last.errand)
            last.left_off = last.left_off or self._surroundings.last_known
        return self._at_the_controls

    def _advance(self, mission: Mission) -> bool:
        """Whether another mission, or the same one again, may have work to do at once."""
        was_thinking = mission.thinking
        if ending := self._work_on(mission):
            self.end(mission, *ending)
            return True
        if was_thinking and not mission.thinking:
            self._make_way(mission)
            if mission is not self.current:
                mission.start = None
            return True
        return False

    def _work_on(self, mission: Mission) -> Ending | None:
        surroundings = self._surroundings
        if mission not in self._under_way:
            if not 0 <= mission.timeout < math.inf:
                return Code.BAD_INPUT, f"The timeout must be 0 or more, not {mission.timeout:g}."
            if not (
                surroundings.is_ready(to_leave=mission.is_leaving) or surroundings.percept.ended
            ):
                return self._wait(mission)
            self._under_way[mission] = Conductor(mission, surroundings).conduct()
        mission.start = mission.start or self._now()
        try:
            next(self._under_way[mission])
        except StopIteration as end:
            return Code.NONE, end.value
        except Failure as failure:
            return failure.code, failure.reason
        except InputError as error:
            return Code.BAD_INPUT, str(error)
        except Exception as error:
            # One goal's fault must not take the queue down with it.
            _log.exception("%s failed", mission.goal)
            return Code.INTERNAL, f"a fault in the executive: {error!r}"
        return None

    def _overdue(self, mission: Mission) -> Ending | None:
        percept, start = self._surroundings.percept, mission.start
        if percept.ended and mission.hold:
            return Code.DISCONNECTED, percept.ended
        if not mission.timeout or start is None:
            return None
        if percept.tick - start.tick < mission.timeout * TICKS_PER_SECOND:
            return None
        hindrance = mission.hold.reason if mission.hold else self._surroundings.hindrance
        why = f": {hindrance}" if hindrance else ""
        return Code.TIMEOUT, f"gave up after {mission.timeout:g} game seconds{why}"

    def _wait(self, mission: Mission) -> Ending | None:
        surroundings = self._surroundings
        if not mission.timeout or surroundings.mirror.latest is None:
            return None
        since = self._waiting_since.setdefault(mission, surroundings.tick)
        patience = max(mission.timeout, _START_UP_SECONDS)
        if surroundings.tick - since < patience * TICKS_PER_SECOND:
            return None
        why = f": {surroundings.hindrance}" if surroundings.hindrance else ""
        return Code.TIMEOUT, f"the bot was not ready after {patience:g} game seconds{why}"
