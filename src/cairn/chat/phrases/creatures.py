"""Hunting, farming and fishing."""

from functools import partial

from cairn.chat.amounts import SOME
from cairn.chat.names import MONSTERS, anything_called, mob_called
from cairn.chat.patterns import Reader, Steps, call
from cairn.chat.said import ALL, Said, Unread
from cairn.skills.company.attack import kinds_called
from cairn.skills.husbandry.animals import FOODS
from cairn.skills.husbandry.plots import CROPS
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.outcome import Failure

_KILL = (
    "(kill|attack|fight( off)?|hunt( down| for)?|slay|defeat|get rid of|take out|deal with"
    "|clear out)"
)
_ANIMALS_FOR = {"tend": FOODS, "breed": FOODS, "shear": ("sheep",), "milk": ("cow",)}


def _attack(said: Said) -> Steps:
    mob = said.mob
    try:
        kinds_called(said.game, mob)
    except Failure as refusal:
        raise InputError(f"No: {refusal.reason}.") from None
    # "Hunt cows" does not ask for the whole herd.
    takes_all = said["which"] or mob == MONSTERS or said.game.entities[mob].category == "hostile"
    unsaid = ALL if said.means_all else 1 if not said.is_plural else ALL if takes_all else SOME
    count = said.count(unsaid=unsaid)
    if count == "0":
        raise Unread
    return call("attack", mob=mob, count=count)


def _farm(task: str, said: Said) -> Steps:
    words = said.words(anything_called)
    target = mob_called(said.game, words)
    if target:
        fits = target in _ANIMALS_FOR.get(task, ())
    else:
        item = said.item
        target = next((name for name, crop in CROPS.items() if item in (name, crop.seed)), "")
        fits = bool(target) and task in ("tend", "plant", "harvest")
    if not fits:
        raise Unread
    return call("farm", target=target, count=said.count(unsaid=ALL, some=ALL), task=task)


def _fish(said: Said) -> Steps:
    count = said.count(unsaid=ALL, some=ALL if said["time"] else SOME)
    return call("fish_and_deposit", seconds=said.number("time"), count=count)


def _catch(said: Said) -> Steps:
    if said["thing"] not in ("fish", "fishes"):
        raise Unread
    return _fish(said)


CREATURES: dict[str, Reader[Steps]] = {
    rf"{_KILL} {{things}}( {{nearby}}| for (food|meat|leather|wool|string))?": _attack,
    r"attack|fight|help (me|us) fight( the (monsters|mobs))?": lambda _: call("attack", count=ALL),
    r"(fish|(go|start|do some) fishing)( for {time})?": _fish,
    r"(catch|get|fish( for)?)( me| us)? {things}( for {time})?": _catch,
    r"farm|(go|start|do( some| the)?) farming|(tend( to)?|look after|take care of|work on) "
    r"(the|my|our|your) (farm|crops|fields?)": lambda _: call("farm"),
    r"harvest( (all )?(the |my |our |your )?(crops|farm|fields?))?": (
        lambda _: call("farm", task="harvest")
    ),
    r"(re)?plant (some |the )?crops": lambda _: call("farm", task="plant"),
    r"(farm|grow|tend( to)?|look after|take care of) {things}": partial(_farm, "tend"),
    r"(make|start|build) an? {thing} farm": partial(_farm, "plant"),
    r"((re)?plant|sow) {things}( here)?": partial(_farm, "plant"),
    r"(harvest|reap|(collect|gather|pick)(?= the )) {things}": partial(_farm, "harvest"),
    r"(breed|feed) {things}": partial(_farm, "breed"),
    r"(shear|sheer|shave) {things}": partial(_farm, "shear"),
    r"milk {things}": partial(_farm, "milk"),
}
