"""Gathering, mining, crafting, smelting and building."""

import re

from cairn.chat.amounts import SOME
from cairn.chat.names import anything_called, item_called, material_called, mob_called
from cairn.chat.patterns import Reader, Steps, call
from cairn.chat.phrases.moving import explore_for
from cairn.chat.said import ALL, Said, Unread
from cairn.navigation.deposits import lies_in_nature
from cairn.schematics.library import WOODS
from cairn.vocabulary.materials import BUCKETS, FOOD, block_name, harvest_of, parts_of

_LOGS_IN_A_TREE = 5
_FOR = "( me| us| yourself)?"
_MINING = "((go|start|do some) mining|go on a mining trip)"
_HOUSE = (
    rf"(build|make|construct|put up){_FOR} (an? |the |another |my |our )?"
    r"((little|small|tiny|simple|quick|basic|nice|new|starter|wood(en)?) ){0,2}"
    rf"((?P<wood>{'|'.join(WOODS).replace('_', ' ')}) (wood )?)?"
    r"(?P<design>house|home|cabin|cottage|shelter|hut|shack)"
    r"( (right |over )?here| (next to|near|by) me| at {position})?"
)


def _count(said: Said, name: str, unsaid: int = 1) -> int | str:
    if said.means_all:
        raise Unread
    is_one = said["which"] in ("this", "that") or len(parts_of(name)) > 1
    if re.search(r"\btrees?$", said["thing"]):
        count = said.count(unsaid=SOME if said.is_plural else 1)
        return count * _LOGS_IN_A_TREE if isinstance(count, int) else count
    is_many = said.is_plural or name == FOOD
    return said.count(name, unsaid=1 if is_one else SOME if is_many else unsaid)


def obtain(said: Said, *, more: bool = True) -> Steps:
    more = more or bool(said["more"]) or said["amount"].startswith("another")
    return call("obtain", item=said.item, count=_count(said, said.item), more=more)


def _make(said: Said) -> Steps:
    # To make your bed is to tidy it.
    if said["which"] in ("your", "my") and said.item == "beds":
        raise Unread
    return obtain(said)


def _wild_block(said: Said) -> str:
    game = said.game
    block = block_name(game, said.words(material_called))
    # Dead bushes drop sticks, but nobody who asks for sticks means that.
    crafted = any(len(recipe.ingredients) > 1 for recipe in game.recipes.making(block))
    is_wild = block in BUCKETS or lies_in_nature(game, block)
    return block if is_wild and (block in game.blocks or not crafted) else ""


def _dig(said: Said) -> Steps:
    if block := _wild_block(said):
        is_vague = said["amount"] in ("", "some")
        count = 1 if is_vague and block in BUCKETS else _count(said, block, SOME)
        return call("collect", block=block, count=count)
    # "Mine the chest" speaks of one that stands there, and "mine a block of iron" may mean ore.
    if said["which"] or said["blocks"]:
        raise Unread
    return obtain(said)


def _get(said: Said) -> Steps:
    """Not "get my sword" or "get the door": those exist already."""
    if said["which"]:
        raise Unread
    return _dig(said)


def _find(said: Said) -> Steps:
    if said["which"] not in ("", "the"):
        raise Unread
    words = said.words(anything_called)
    is_a_sight = words in BUCKETS or re.search(r"\btrees?$", words)
    return explore_for(said) if is_a_sight or mob_called(said.game, words) else _get(said)


def _mining(said: Said) -> Steps:
    block = _wild_block(said) if said["thing"] else None
    if block is not None and not any("_ore" in it for it in harvest_of(said.game, block).blocks):
        raise Unread
    count = said.count() if said["amount"] not in ("", "some") else None
    return call("mining_with_progression", block=block, count=count, seconds=said.number("time"))


def _smelt(said: Said) -> Steps:
    if (
        said["product"]
        and not item_called(said.game, said["product"])
        and said["product"] != "ingots"
    ):
        raise Unread
    if said.item == FOOD:
        return obtain(said)
    is_all = not said["amount"] and (said["which"] or said.is_plural)
    return call("smelt", item=said.item, count=said.count(said.item, unsaid=ALL if is_all else 1))


def _build(said: Said) -> Steps:
    design = f"{said['wood']} {said['design']}".strip()
    return call("build_from_schematic", file=design, **said.axes)


MAKING: dict[str, Reader[Steps]] = {
    _HOUSE: _build,
    r"build (the )?(schematic|design|blueprint) (?P<file>[\w.-]{1,64})( at {position})?": (
        lambda said: call("build_from_schematic", file=said["file"], **said.axes)
    ),
    rf"({_MINING}|mine|mine some ores?)( for {{time}})?": _mining,
    rf"({_MINING}( for)?|(mine|dig) for) {{things}}( for {{time}})?": _mining,
    r"mine {things} for {time}": _mining,
    r"(gather( up)?|collect|mine|(chop|cut)( down| up)?|dig( up| out)?|punch"
    rf"|fell){_FOR} {{things}}"
    r"( down)?": _dig,
    r"start (gathering|collecting|chopping|digging|getting) {things}": _dig,
    rf"((get|fetch|grab|pick|harvest){_FOR}"
    r"|(i|we) (really )?(need|want|would (like|love)|could use)|need)"
    r" {things}": _get,
    r"fill (a|the|your) bucket with (?P<thing>water|lava)": _get,
    rf"find{_FOR} {{things}}": _find,
    rf"(make|craft|create|bake|forge|build){_FOR} {{things}}": _make,
    r"(obtain|acquire|make sure (that )?you have) {things}": lambda said: obtain(said, more=False),
    rf"(smelt|cook( up)?|roast|melt){_FOR} {{things}}( in (the|a) furnace"
    r"| (in)?to (?P<product>[a-z]+( [a-z]+)?))?": _smelt,
}
