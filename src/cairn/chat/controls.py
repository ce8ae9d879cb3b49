"""Direct commands that run no skill: for the queue, the rules, memory and reports."""

import re
from collections.abc import Callable
from functools import partial

from cairn.chat.commands import split_command, unquoted
from cairn.game.geometry import BlockPos
from cairn.vocabulary import intents
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.intents import Intent, Show, Topic
from cairn.vocabulary.skills import WORLD_BORDER

_NUMBERS = re.compile(r"(?:(?:^|[\s,]{1,8})-?\d+){1,7}$")
_MAX_NAME = 32
_MAX_RADIUS = 256


def _text(arguments: str, usage: str) -> str:
    if text := unquoted(arguments).strip():
        return text
    raise InputError(f"Something is missing (usage: {usage}).")


def _number(arguments: str, usage: str, default: str = "") -> int:
    word = unquoted(arguments).lower() or default
    if word == "all":
        return 0
    if not re.fullmatch(r"[1-9]\d{0,5}", word):
        raise InputError(f"That takes a number from the list, or all (usage: {usage}).")
    return int(word)


def _name_and_numbers(arguments: str, counts: tuple[int, ...], usage: str) -> tuple[str, list[int]]:
    match = _NUMBERS.search(arguments)
    numbers = [int(each) for each in re.findall(r"-?\d+", match[0])] if match else []
    name = unquoted(arguments[: match.start()] if match else arguments).strip()
    if len(numbers) not in counts or any(abs(each) > WORLD_BORDER for each in numbers):
        raise InputError(f"Those numbers do not fit (usage: {usage}).")
    if len(name) > _MAX_NAME:
        raise InputError(f"A name may have at most {_MAX_NAME} characters.")
    return name, numbers


def _block(numbers: list[int]) -> BlockPos:
    return numbers[0], numbers[1], numbers[2]


def _set_place(arguments: str, default: str = "") -> Intent:
    usage = "!sethome [X Y Z]" if default else "!setplace NAME [X Y Z]"
    name, numbers = _name_and_numbers(arguments, (0, 3), usage)
    return intents.SetPlace(default or _text(name, usage), _block(numbers) if numbers else None)


def _allow_chest(allowed: bool, arguments: str) -> Intent:
    usage = f"!{'use' if allowed else 'forget'}chest [X Y Z]"
    name, numbers = _name_and_numbers(arguments, (0, 3), usage)
    if name:
        raise InputError(f"A chest goes by its position (usage: {usage}).")
    return intents.AllowChest(allowed, _block(numbers) if numbers else None)


def _protect(arguments: str) -> Intent:
    name, numbers = _name_and_numbers(
        arguments, (0, 1, 6), "!protect [NAME] [RADIUS | X Y Z X Y Z]"
    )
    if len(numbers) > 1:
        return intents.Protect(name, (_block(numbers), _block(numbers[3:])))
    return protection_round(name, *numbers)


def protection_round(name: str, radius: int | None = None) -> Intent:
    if radius is None:
        return intents.Protect(name)
    if not 1 <= radius <= _MAX_RADIUS:
        raise InputError(f"The radius must be from 1 to {_MAX_RADIUS}.")
    return intents.Protect(name, None, radius)


def _forget(arguments: str) -> Intent:
    words = _text(arguments, "!forget WORDS, or !forget everything")
    return intents.Forget("" if words.lower() == "everything" else words)


def _show(topic: Topic, arguments: str) -> Intent:
    return Show(topic, unquoted(arguments))


_SHOWN = {
    Topic.GOALS: "goals viewgoals",
    Topic.RULES: "rules viewrules",
    Topic.STATS: "stats status",
    Topic.INVENTORY: "inventory",
    Topic.NEARBY_BLOCKS: "nearbyblocks",
    Topic.ENTITIES: "entities",
    Topic.PLACES: "places savedplaces",
    Topic.CHESTS: "chests",
    Topic.MEMORY: "memory",
    Topic.HELP: "help",
}
CONTROLS: dict[str, Callable[[str], Intent]] = {
    **{name: partial(_show, topic) for topic, names in _SHOWN.items() for name in names.split()},
    "stop": lambda _: intents.Stop(),
    "pause": lambda _: intents.Pause(),
    "resume": lambda _: intents.GoOn(),
    "goal": lambda words: intents.AddGoal(_text(words, "!goal WORDS")),
    "addgoal": lambda words: intents.AddGoal(_text(words, "!addGoal WORDS")),
    "endgoal": lambda words: intents.EndGoal(_number(words, "!endGoal [NUMBER]", "1")),
    "endrule": lambda words: intents.EndRule(_number(words, "!endRule NUMBER")),
    "sethome": partial(_set_place, default="home"),
    "setplace": _set_place,
    "rememberhere": _set_place,
    "usechest": partial(_allow_chest, True),
    "forgetchest": partial(_allow_chest, False),
    "protect": _protect,
    "unprotect": lambda words: intents.Unprotect(unquoted(words)),
    "remember": lambda words: intents.Remember(_text(words, "!remember FACT")),
    "forget": _forget,
}


def read_control(text: str) -> Intent | None:
    name, arguments = split_command(text)
    return CONTROLS[name](arguments) if name in CONTROLS else None
