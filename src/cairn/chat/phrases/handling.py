"""What is done with items that the bot has: giving, storing, dropping, using and placing."""

from cairn.chat.patterns import Reader, Steps, call
from cairn.chat.phrases.making import obtain
from cairn.chat.said import ALL, Said, Unread
from cairn.vocabulary.materials import FOOD, members, parts_of

_GIVE = "(give|hand|pass|toss|throw|lend|drop)"
_STORE = "(put|store|deposit|stash|dump|place|drop( off)?|unload|empty|stick|throw|move)"
_INTO = "(away |back )?(in|into|inside|to) {chest}( at {position})?"
_DROP = "(drop|discard|dump|toss|trash|bin|ditch|(throw|toss|chuck) (away|out)|get rid of)"
_RUBBISH = "(all )?(of )?(your |the |that |any |some )?(junk|rubbish|trash|garbage|useless stuff)"
_DRINKS = ("potion", "milk_bucket", "honey_bottle")


def _carried(said: Said) -> int | str:
    """With no number, it is all of them; but "your sword" is one."""
    items = said.game.items
    stacks = any(items[each].stack_size > 1 for each in members(said.game, said.item))
    count = said.count(said.item, unsaid=ALL)
    return count or (ALL if stacks or said.is_plural or said.means_all else 1)


def _give(said: Said) -> Steps:
    parts = parts_of(said.item)
    is_vague = not (said["amount"] or said["which"] or said.is_plural)
    count = 1 if is_vague or len(parts) > 1 else _carried(said)
    return [step for it in parts for step in call("give", player=said.player, item=it, count=count)]


def _bring(said: Said) -> Steps:
    if said["which"]:
        return _give(said)
    steps, player = obtain(said, more=False), said.player
    count = dict(steps[0])["count"]
    for part in parts_of(said.item):
        steps += call("give", player=player, item=part, count=count)
    return steps


def _deposit(said: Said) -> Steps:
    return call("deposit", item=said.item, count=_carried(said), **said.axes)


def _withdraw(said: Said) -> Steps:
    return call("withdraw", item=said.item, count=_carried(said), **said.axes)


def _discard(said: Said) -> Steps:
    if "tree" in said["thing"]:
        raise Unread
    return call("discard", item=said.item, count=_carried(said))


def _eat(said: Said) -> Steps:
    item, items = said.item, said.game.items
    if (
        item not in (FOOD, *_DRINKS) and not (item in items and items[item].food)
    ) or said.means_all:
        raise Unread
    return call("consume", food="" if item == FOOD else item, count=said.count(item, some=1))


def _only_one(said: Said) -> str:
    if said.count(said.item, some=1) != 1:
        raise Unread
    return said.item


def _equip(said: Said) -> Steps:
    # Nobody who says "hold the door" means that.
    if said.item.endswith(("door", "doors")):
        raise Unread
    return call("equip", item=_only_one(said))


def _place(said: Said) -> Steps:
    several = said.is_plural and not (said["amount"].isdecimal() or said.position)
    if several or said.means_all:
        raise Unread
    return call("place", item=_only_one(said), **said.axes)


HANDLING: dict[str, Reader[Steps]] = {
    r"((get|fetch|grab|collect|recover|retrieve|pick up|find)( back)? (all )?(of )?your (lost "
    r"|dropped )?"
    r"(stuff|things|items|loot|drops|gear)( back)?"
    r"|go( back)? to where you died)( at {position})?": (
        lambda said: call("recover_drops", **said.axes)
    ),
    rf"({_STORE} ({{stuff}}|everything|it all) ({_INTO}|away))": (
        lambda said: call("deposit", **said.axes)
    ),
    r"(put away|store|deposit|stash|unload|drop off) ({stuff}|everything|all)|unload|deposit"
    r"|empty your (inventory|pockets|bags?)": lambda _: call("deposit"),
    rf"{_STORE}( away)? {{things}} {_INTO}": _deposit,
    r"(put away|store|deposit|stash) {things}": _deposit,
    r"(put|store|stash) {things} away": _deposit,
    r"(take|get|grab|fetch|withdraw|pull|collect|retrieve)( out| me)? {things} (back )?"
    r"(from|out of|out from) {chest}( at {position})?": _withdraw,
    r"withdraw {things}": _withdraw,
    rf"({_DROP}|clear out) {_RUBBISH}|(throw|toss) {_RUBBISH} (away|out)"
    r"|(clean|tidy)( up| out)? your inventory": lambda _: call("discard"),
    rf"{_GIVE}( over| back)? {{things}} (back |over )?(to {{player}}|here)": _give,
    rf"{_GIVE} {{player}}( back)? {{things}}( back)?": _give,
    r"(hand over|give back|share|(can|could|may) (i|we) (please )?(have|get|borrow)|let me have)"
    r" {things}( with me)?": _give,
    r"hand {things} over": _give,
    r"(bring|deliver)( back)? {things}( back| over)?( to {player}| here)?": _bring,
    r"bring {player}( back)? {things}": _bring,
    rf"{_DROP} {{things}}( on the (ground|floor))?": _discard,
    r"(throw|toss|chuck) {things} (away|out)": _discard,
    r"eat( something| up| (your |some )?(breakfast|lunch|dinner))?|(eat|have) (a (snack|bite)"
    r"|something to eat|some food)|feed yourself": lambda _: call("consume"),
    r"(drink|use) (an? |the |your )?(?P<potion>potion of [a-z ]{4,20}|[a-z][a-z ]{3,20} potion)": (
        lambda said: call("consume", food=said["potion"].replace("health", "healing"))
    ),
    r"(eat|drink|consume) {things}": _eat,
    r"(equip|wear|hold|wield|put on|switch to|(take|get|pull) out) {things}": _equip,
    r"use (?=your (\w+ )?(sword|shield|pick|axe|shovel)){things}": _equip,
    r"(put|get) {things} on": _equip,
    r"(take|get|pull) (?=your ){things} out": _equip,
    r"(place( down)?|(put|set) down|set up) {things}( down)?( (right |over )?here| on the "
    r"(ground|floor)| at {position})?": _place,
    r"(put|set) {things} (down( here)?|(right )?here|on the (ground|floor)|at {position})": _place,
}
