"""Items as commands name them: stacks with components, tests of stacks, and saved stacks."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cairn.codec.nbt import Nbt
from cairn.codec.packets import load_codec
from cairn.codec.potions import potion_of, with_potion
from cairn.codec.text import plain_text
from cairn.game.game import Game
from cairn.game.potions import POTIONS
from cairn.game.stack import Stack
from cairn.sim.commands import snbt
from cairn.sim.commands.reader import Bounds, Reader, qualified
from cairn.sim.commands.snbt import only_keys, shaped
from cairn.sim.commands.wording import CommandError, Unsupported, item_name

StackTest = Callable[[Stack], bool]

_COMPONENTS = ("damage", "enchantments", "custom_name", "potion_contents")


def read_stack(reader: Reader) -> Stack:
    """One of the item."""
    if reader.peek() == "#":
        raise reader.error("argument.item.tag.disallowed")
    stack, seen = Stack(_read_item(reader), 1), set()
    if reader.skip("["):
        for _ in reader.entries("]", "parsing.expected", "]"):
            if not (name := reader.identifier()):
                raise reader.error("arguments.item.component.expected")
            if name in seen:
                raise CommandError("arguments.item.component.repeated", qualified(name))
            seen.add(name)
            if not reader.symbol("="):
                raise reader.error("parsing.expected", "=")
            stack = _with_component(reader.game, stack, name, snbt.read_value(reader))
    return stack


def read_stack_test(reader: Reader) -> StackTest:
    items = reader.game.items
    if reader.skip("*"):
        names = frozenset(items.names)
    elif not reader.skip("#"):
        names = frozenset([_read_item(reader)])
    elif (tag := reader.identifier()) in items.tag_names:
        names = items.tag(tag)
    else:
        raise reader.error("arguments.item.tag.unknown", qualified(tag))
    entries = reader.entries("]", "parsing.expected", "]") if reader.skip("[") else ()
    tests = [_read_alternatives(reader) for _ in entries]
    return lambda stack: stack.item in names and all(test(stack) for test in tests)


def shown(game: Game, stack: Stack) -> str:
    return f"[{_custom_name(game, stack) or item_name(game, stack.item)}]"


def stack_to_nbt(game: Game, stack: Stack) -> dict[str, Nbt]:
    levels = {qualified(name): level for name, level in stack.enchantments}
    name, potion = _custom_name(game, stack), potion_of(game, stack)
    values = {
        "damage": stack.wear,
        "enchantments": {"levels": levels} if levels and game.release < (1, 21, 5) else levels,
        "custom_name": name and snbt.text_to_nbt(game, name),
        "potion_contents": potion and {"potion": qualified(potion)},
    }
    components = {qualified(key): value for key, value in values.items() if value}
    saved = {"count": stack.count, "id": qualified(stack.item)}
    return {"components": components, **saved} if components else saved


def stack_from_nbt(game: Game, value: Nbt) -> Stack | None:
    saved = only_keys(shaped(value, dict), "id", "count", "components", "Slot")
    if not saved:
        return None
    item = shaped(saved.get("id", ""), str).removeprefix("minecraft:")
    if item not in game.items:
        raise CommandError("argument.item.id.invalid", qualified(item))
    stack = Stack(item, 1)
    for name, component in shaped(saved.get("components", {}), dict).items():
        stack = _with_component(game, stack, name.removeprefix("minecraft:"), component)
    return stacked(game, stack, shaped(saved.get("count", 1), int))


def stacked(game: Game, stack: Stack, count: int) -> Stack | None:
    """As much as one slot can hold. Air is nothing."""
    if count > (limit := game.items[stack.item].stack_size):
        raise CommandError("arguments.item.overstacked", qualified(stack.item), limit)
    return None if stack.item == "air" else stack.with_count(count)


def _read_item(reader: Reader) -> str:
    start, name = reader.at, reader.identifier()
    if name not in reader.game.items:
        raise reader.error("argument.item.id.invalid", qualified(name), at=start)
    return name


def _with_component(game: Game, stack: Stack, name: str, value: Nbt) -> Stack:
    if name not in _COMPONENTS:
        raise Unsupported(f"the item component {name}")
    if name == "damage":
        if (wear := shaped(value, int)) < 0:
            raise _malformed(name, f"Value must be non-negative: {wear}")
        return replace(stack, wear=wear)
    if name == "enchantments":
        return replace(stack, enchantments=_enchantments(game, shaped(value, dict)))
    if name == "potion_contents":
        return with_potion(game, stack, _potion(value))
    component = {"type": name, "data": snbt.text_from_nbt(game, value)}
    packed = load_codec(game.version).pack("SlotComponent", component)
    return replace(stack, extra=((name, packed), *stack.extra))


def _potion(value: Nbt) -> str:
    given = only_keys(value, "potion").get("potion", "") if isinstance(value, dict) else value
    name = shaped(given, str).removeprefix("minecraft:")
    if name not in POTIONS:
        raise _malformed("potion_contents", f"Failed to get element {qualified(name)}")
    return name


def _enchantments(game: Game, given: dict[str, Nbt]) -> tuple[tuple[str, int], ...]:
    if game.release < (1, 21, 5):
        given = shaped(given.get("levels", given), dict)
    levels = {_enchantment(game, name): shaped(level, int) for name, level in given.items()}
    if not all(1 <= level <= 255 for level in levels.values()):
        raise _malformed("enchantments", "Value outside of range [1:255]")
    return tuple(sorted(levels.items()))


def _enchantment(game: Game, given: Nbt) -> str:
    name = shaped(given, str).removeprefix("minecraft:")
    if name not in game.enchantments:
        raise _malformed("enchantments", f"Failed to get element {qualified(name)}")
    return name


def _malformed(component: str, why: str) -> CommandError:
    return CommandError("arguments.item.component.malformed", qualified(component), why)


def _custom_name(game: Game, stack: Stack) -> str:
    extra: Any = stack.extra
    packed = dict(extra).get("custom_name")
    codec = load_codec(game.version)
    return plain_text(codec.unpack("SlotComponent", packed)["data"]) if packed else ""


def _read_alternatives(reader: Reader) -> StackTest:
    terms = [(reader.symbol("!"), _read_term(reader))]
    while reader.symbol("|"):
        terms.append((reader.symbol("!"), _read_term(reader)))
    return lambda stack: any(test(stack) != negated for negated, test in terms)


def _read_term(reader: Reader) -> StackTest:
    game, name = reader.game, reader.identifier()
    sign = reader.match(" *[=~] *").strip()
    value = snbt.read_value(reader) if sign else None

    def wears(stack: Stack) -> bool:
        return bool(game.items[stack.item].durability or stack.wear)

    match name, sign:
        case "count", "=" | "~":
            counts = _bounds(value)
            return lambda stack: counts.admits(stack.count)
        case "damage", "":
            return wears
        case "damage", "=":
            wear = shaped(value, int)
            return lambda stack: wears(stack) and stack.wear == wear
        case "damage", "~":
            limits = only_keys(shaped(value, dict), "damage", "durability")
            used, left = (_bounds(limits.get(key, {})) for key in ("damage", "durability"))
            return lambda stack: (
                wears(stack)
                and used.admits(stack.wear)
                and left.admits(game.items[stack.item].durability - stack.wear)
            )
        case "custom_name", "":
            return lambda stack: bool(_custom_name(game, stack))
        case "custom_name", "=":
            text = snbt.text_from_nbt(game, value)
            return lambda stack: _custom_name(game, stack) == text
        case "potion_contents", "=":
            potion = _potion(value)
            return lambda stack: potion_of(game, stack) == potion
        case "enchantments", "=":
            levels = _enchantments(game, shaped(value, dict))
            return lambda stack: tuple(sorted(stack.enchantments)) == levels
        case "enchantments", "~":
            tests = [_enchantment_test(game, each) for each in shaped(value, list)]
            return lambda stack: all(test(stack) for test in tests)
    raise Unsupported(f"the item test `{name}{sign}`")


def _enchantment_test(game: Game, value: Nbt) -> StackTest:
    wanted = only_keys(shaped(value, dict), "enchantments", "levels")
    given = wanted.get("enchantments", list(game.enchantments))
    names = [_enchantment(game, each) for each in (given if isinstance(given, list) else [given])]
    levels = _bounds(wanted.get("levels", {}))
    return lambda stack: any(
        name in names and levels.admits(level) for name, level in stack.enchantments
    )


def _bounds(value: Nbt) -> Bounds:
    ends = (
        only_keys(value, "min", "max") if isinstance(value, dict) else {"min": value, "max": value}
    )
    low, high = Bounds()
    return Bounds(shaped(ends.get("min", low), float), shaped(ends.get("max", high), float))
