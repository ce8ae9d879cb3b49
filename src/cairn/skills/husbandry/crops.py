"""Planting, harvesting and tending a crop."""

from cairn.game.geometry import TICKS_PER_SECOND, BlockPos
from cairn.manoeuvres.pilot import STAND, Pilot, Ticks
from cairn.skills.husbandry.fieldwork import Fieldwork
from cairn.skills.husbandry.plots import CANE, RADIUS, Crop, Plots
from cairn.skills.husbandry.treading import leave_field
from cairn.skills.job import Job
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure

_GROWTH_PATIENCE = 60 * 60 * TICKS_PER_SECOND
"""One cane shows growth every 18 minutes on average, and one dry plant in about as long."""
_LOOK_TICKS = 40
_PLOTS_FOR_ONE = 2
"""Plants ripen very unevenly, so more of them bring the first ones sooner."""


class Grower:
    def __init__(self, pilot: Pilot, job: Job, crop: Crop, centre: BlockPos) -> None:
        self._pilot, self._job, self._crop, self._centre = pilot, job, crop, centre
        self._work = Fieldwork(pilot, job, crop, centre)
        self._plots = self._work.plots

    def plant(self, count: int) -> Ticks[str]:
        yield from self._work.replant()
        yield from self._sow(count - self._standing() if count else self._work.seeds, till=True)
        yield from leave_field(self._pilot)
        if (planted := self._standing()) < max(count, 1):
            failure = self._why_not_sown()
            so_far = f"planted {planted} of {count}: " if planted else ""
            raise Failure(failure.code, so_far + failure.reason)
        return f"planted {planted} {self._crop.produce}"

    def harvest(self, count: int) -> Ticks[str]:
        """Ends with `count` more, though it has to plant them and wait."""
        target = self._job.fix_target(self._produce(), count)
        while True:
            yield from self._reap(target, count)
            if (lack := target - self._produce()) <= 0:
                yield from leave_field(self._pilot)
                return f"harvested {count} {self._crop.produce}"
            yield from self._sow(_PLOTS_FOR_ONE * lack - len(self._growing()), till=True)
            yield from leave_field(self._pilot)
            yield from self._await_ripeness(count - lack, count)

    def tend(self, *, sow: bool) -> Ticks[str]:
        """Does what can be done now."""
        yield from self._reap(None, 0)
        if sow:
            # Where the seed is the food, a field that is there is not made larger.
            till = self._crop.seed != self._crop.produce or not self._plots.planted()
            yield from self._sow(self._work.seeds, till=till)
        yield from leave_field(self._pilot)
        if worked := self._standing():
            return f"tended {worked} plots of {self._crop.produce}"
        if self._growing():
            raise Failure(Code.NOT_NOW, f"none of the {self._crop.produce} is ripe yet")
        if sow or self._work.trouble:
            raise self._work.trouble or self._why_not_sown()
        raise Failure(Code.NOT_FOUND, f"no {self._crop.produce} grows within {RADIUS} blocks")

    def _reap(self, target: int | None, count: int) -> Ticks[None]:
        work = self._work
        while True:
            yield from work.replant()
            enough = target is not None and self._produce() + work.on_its_way() >= target
            if enough or work.is_leaving_drops():
                yield from work.gather()
            ripe = set(filter(self._plots.to_cut, self._plots.planted()))
            if target is None:
                ripe.difference_update(work.begun)
                self._job.report(len(work.begun), len(work.begun) + len(ripe), "harvesting")
            else:
                self._job.report(count - target + self._produce(), count, "harvesting")
            if (target is not None and self._produce() >= target) or not (
                plot := work.next_of(ripe)
            ):
                yield from work.gather()
                yield from work.replant()
                return
            yield from work.cut(plot)
            self._job.still_going()

    def _sow(self, count: int, *, till: bool) -> Ticks[None]:
        work, wanted = self._work, self._standing() + count
        free = set(self._plots.bare())
        while self._standing() < wanted and work.seeds:
            if plot := work.next_of(free):
                free.remove(plot)
                self._job.report(self._standing(), wanted, "planting")
                yield from work.sow(plot)
            elif till and (work.hoe or self._crop is CANE):
                survey = Plots(self._pilot.view.frozen(), self._crop, self._centre)
                free, till = set((yield from self._pilot.think(survey.wild))), False
            else:
                return

    def _await_ripeness(self, done: int, count: int) -> Ticks[None]:
        growth, grew_at = 0, self._pilot.percept.tick
        while not self._work.next_of(filter(self._plots.to_cut, growing := self._growing())):
            if not growing:
                raise self._why_not_sown()
            if (now := sum(map(self._plots.growth, growing))) != growth:
                growth, grew_at = now, self._pilot.percept.tick
            if self._pilot.percept.tick - grew_at > _GROWTH_PATIENCE:
                raise Failure(Code.TIMEOUT, f"the {self._crop.produce} does not grow here")
            self._job.report(done, count, f"waiting for {len(growing)} plants to ripen")
            self._job.still_going()
            for _ in range(_LOOK_TICKS):
                yield STAND

    def _growing(self) -> list[BlockPos]:
        return list(filter(self._work.may_work, self._plots.planted()))

    def _standing(self) -> int:
        return sum(map(self._plots.is_planted, self._work.begun))

    def _produce(self) -> int:
        return self._pilot.percept.inventory.totals()[self._crop.produce]

    def _why_not_sown(self) -> Failure:
        if not self._work.seeds:
            return Failure(Code.MISSING_ITEM, f"there is no {self._crop.seed} to plant")
        if not self._work.hoe and self._crop is not CANE:
            return Failure(Code.WRONG_TOOL, "it takes a hoe to till the ground")
        reason = f"there is no free ground near water within {RADIUS} blocks"
        return self._work.trouble or Failure(Code.NOT_FOUND, reason)
