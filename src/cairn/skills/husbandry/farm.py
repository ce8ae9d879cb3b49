"""The farm skill: reads what is asked, and hands it to the crops or the animals."""

from dataclasses import replace

from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.skills.husbandry import animals
from cairn.skills.husbandry.animals import FOODS
from cairn.skills.husbandry.crops import Grower
from cairn.skills.husbandry.eggs import gather_eggs
from cairn.skills.husbandry.fieldwork import PLOT
from cairn.skills.husbandry.land import await_land
from cairn.skills.husbandry.plots import CROPS, RADIUS
from cairn.skills.job import Job
from cairn.skills.stores.stock import count_of, settle
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint, Failure, triples
from cairn.vocabulary.skills import Farm
from cairn.world.view import View

_OTHER_NAMES = {
    "seed": "wheat",
    "sugarcane": "sugar_cane",
    "cane": "sugar_cane",
    "beet": "beetroot",
}
_ONLY_FOR = {"shear": "sheep", "milk": "cow"}


def farm(pilot: Pilot, call: Farm, job: Job) -> Ticks[str]:
    target = _target_of(call)
    if job.state.anchor:
        yield from settle(pilot)
    else:
        job.state = replace(job.state, anchor=pilot.percept.body.block)
    if call.task == "shear":
        return (yield from animals.shear(pilot, job, call.count))
    if call.task == "milk":
        return (yield from animals.milk(pilot, job, call.count))
    if _is_for_eggs(call, target):
        return (yield from gather_eggs(pilot, job, call.count))
    if target in FOODS:
        return (yield from animals.breed(pilot, job, target, call.count))
    yield from await_land(pilot, RADIUS)
    with pilot.claims.holding(PLOT):
        return (yield from _work_the_field(pilot, call, job, target))


def _work_the_field(pilot: Pilot, call: Farm, job: Job, target: str) -> Ticks[str]:
    grower = Grower(pilot, job, CROPS[target], *triples(job.state.anchor))
    if call.task == "plant":
        return (yield from grower.plant(call.count))
    if call.count:
        return (yield from grower.harvest(call.count))
    return (yield from grower.tend(sow=call.task == "tend"))


def require_farmable(view: View, call: Farm, resume: Checkpoint) -> None:
    target = _target_of(call)
    if resume.anchor or _is_for_eggs(call, target):
        return
    if call.task == "shear":
        _require(view, ("shears",), 1, Code.WRONG_TOOL)
    elif call.task == "milk":
        _require(view, ("bucket",), call.count or 1)
    elif target in FOODS:
        _require(view, FOODS[target], call.count + call.count % 2 or 2)
    elif call.task == "plant":
        _require(view, (CROPS[target].seed,), call.count or 1)


def _require(
    view: View, items: tuple[str, ...], count: int, code: Code = Code.MISSING_ITEM
) -> None:
    if (have := count_of(view, items)) < count:
        raise Failure(code, f"it takes {count} {' or '.join(items)}, and there are {have}")


def _is_for_eggs(call: Farm, target: str) -> bool:
    return (target, call.task) == ("chicken", "harvest")


def _target_of(call: Farm) -> str:
    name = "_".join(call.target.lower().removeprefix("minecraft:").split()).removesuffix("_seeds")
    spellings = (name, name.removesuffix("s"), name.removesuffix("es"))
    known = (_OTHER_NAMES.get(each, each) for each in spellings)
    target = next((each for each in known if each in CROPS or each in FOODS), None)
    if target is None:
        reason = f"{call.target!r} cannot be farmed: name {', '.join((*CROPS, *FOODS))}"
        raise Failure(Code.BAD_INPUT, reason)
    if call.task in _ONLY_FOR:
        fits = target == _ONLY_FOR[call.task]
    elif _is_for_eggs(call, target):
        fits = True
    else:
        fits = call.task == "tend" or (call.task == "breed") == (target in FOODS)
    if not fits:
        raise Failure(Code.BAD_INPUT, f"the bot cannot {call.task} {target}")
    return target
