"""Work for each skill, at a `scale` of 1 or 10. Some have only their surroundings to scale."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import yaml

from cairn.config.body import Area
from cairn.memory.memory import Memory
from tools.rig import NAME

SCALES = (1, 10)
WILD = "seed:4242"
OWNER = "Alex"
DESIGN = "hall"
_CHEST = "3 -60 0"
_GOODS = ("cobblestone", "dirt", "sand", "gravel", "andesite")


class Case(NamedTuple):
    goal: str
    setup: tuple[str, ...] = ()
    world: str = "flat"
    owner_at: tuple[int, int, int] | None = None
    difficulty: str = "peaceful"
    recollections: int = 0
    """So many places, notes, chests and sightings are in the memory file."""


def _give(*stacks: str) -> tuple[str, ...]:
    return tuple(f"give {NAME} {stack}" for stack in stacks)


def _husks(count: int, east: int = 6, apart: int = 2) -> tuple[str, ...]:
    spots = ((east + n % 5 * apart, n // 5 * apart) for n in range(count))
    return tuple(f"summon husk {x} -60 {z} {{NoAI:1b}}" for x, z in spots)


def _tomb(height: int) -> Iterator[str]:
    """Rock all round the bot, and so high over it."""
    yield from (f"fill -15 {y} -15 15 {y + 4} 15 stone" for y in range(-60, height - 60, 5))
    yield "fill 0 -60 0 0 -59 0 air"


def _stacks(count: int) -> Iterator[str]:
    return (f"{_GOODS[n % len(_GOODS)]} 64" for n in range(count))


def _full_chest(stacks: int) -> tuple[str, ...]:
    slots = (f"item replace block {_CHEST} container.{n} with dirt 64" for n in range(stacks))
    return f"setblock {_CHEST} chest", *slots


def _field(side: int, length: int) -> tuple[str, ...]:
    soil, crop = (f"fill 2 {y} 0 {1 + side} {y} {length - 1}" for y in (-61, -60))
    return f"{soil} farmland[moisture=7]", f"{crop} wheat[age=7]"


def _litter(count: int) -> tuple[str, ...]:
    item = '{Item:{id:"minecraft:iron_sword",count:1}}'
    return tuple(f"summon item {20 + n % 5} -60 {n // 5} {item}" for n in range(count))


_PICKAXES = _give("iron_pickaxe 3")
_POND = ("fill 2 -63 -4 9 -61 4 water", "setblock -2 -60 0 chest")

CASES: dict[str, Callable[[int], Case]] = {
    "observe": lambda n: Case(f"!observe {3 * n}", world=WILD),
    "goto": lambda n: Case(f"!goto {30 * n} -60 {3 * n}"),
    "explore": lambda n: Case(f"!explore '' {60 * n}", world=WILD),
    "collect": lambda n: Case(f"!collect logs {6 * n}", _give("iron_axe"), WILD),
    "collect ore": lambda n: Case(f"!collect iron_ore {3 * n}", _PICKAXES, WILD),
    "craft": lambda n: Case(f"!craft stick {64 * n}", _give(f"oak_planks {32 * n}")),
    "smelt": lambda n: Case(
        f"!smelt raw_iron {6 * n}", _give("raw_iron 60", "coal 16", "furnace 6")
    ),
    "obtain": lambda n: Case(f"!obtain iron_pickaxe {n}", world=WILD),
    "mining_with_progression": lambda n: Case(
        f"!mining_with_progression coal_ore {4 * n}", _PICKAXES, WILD
    ),
    "equip": lambda n: Case("!equip iron_helmet", _give(*_stacks(3 * n), "iron_helmet")),
    "consume": lambda n: Case(f"!consume golden_apple {n}", _give("golden_apple 10")),
    "deposit": lambda n: Case(
        f"!deposit '' 0 {_CHEST}", (*_full_chest(0), *_give(*_stacks(2 * n)))
    ),
    "withdraw": lambda n: Case(f"!withdraw dirt {128 * n} {_CHEST}", _full_chest(2 * n)),
    "discard": lambda n: Case(f"!discard dirt {128 * n}", _give(f"dirt {128 * n}")),
    "give": lambda n: Case(
        f"!give {OWNER} dirt {64 * n}", _give(f"dirt {64 * n}"), owner_at=(4 * n, -60, 0)
    ),
    "place": lambda n: Case(f"!place stone {5 * n} -60 0", _give("stone")),
    "dig_down": lambda n: Case(f"!dig_down {10 * n}", _PICKAXES, WILD),
    "dig_up": lambda n: Case(
        "!dig_up",
        (*_PICKAXES, *_tomb(5 * n)),
    ),
    "follow": lambda n: Case(f"!follow {OWNER} 3 {10 * n}", owner_at=(4 * n, -60, 0)),
    "attack": lambda n: Case(
        f"!attack husk {2 * n} 128",
        (*_give("iron_sword"), *_husks(2 * n, 20, 14)),
        difficulty="easy",
    ),
    "flee": lambda n: Case(f"!flee {4 * n + 4}", _husks(2 * n), difficulty="easy"),
    "sleep": lambda n: Case("!sleep", ("time set 13000", *_give("red_bed", *_stacks(3 * n)))),
    "farm": lambda n: Case("!farm wheat 0 harvest", _field(9, 2 * n)),
    "fish_and_deposit": lambda n: Case(
        f"!fish_and_deposit 1200 {n}", (*_POND, *_give("fishing_rod"))
    ),
    "build_from_schematic": lambda n: Case(
        f"!build_from_schematic {DESIGN}{n} 4 -60 4", _give(f"cobblestone {100 * n}", "dirt 64")
    ),
    "recover_drops": lambda n: Case("!recover_drops 22 -60 1", _litter(3 * n)),
    "say": lambda n: Case(f"!say '{'good day ' * 10 * n}'"),
    "logout": lambda n: Case("!logout", recollections=500 * n),
    "a long plan": lambda n: Case(
        " then ".join(f"go to {4 * (k % 2)} -60 {k}" for k in range(1, 2 + 15 * n // 10))
    ),
    "a full memory": lambda n: Case("!obtain stone_pickaxe", world=WILD, recollections=500 * n),
    "a place in it": lambda n: Case("go to place 0", recollections=500 * n),
    "a question to it": lambda n: Case("what do you remember", recollections=500 * n),
}


def draw_halls(folder: Path) -> None:
    """Walls of 64 and of 640 blocks."""
    for scale, side, height in ((1, 9, 2), (10, 33, 5)):
        rows = ["C" * side, *[f"C{'.' * (side - 2)}C"] * (side - 2), "C" * side]
        drawing = {"key": {"C": "cobblestone"}, "layers": ["\n".join(rows)] * height}
        (folder / f"{DESIGN}{scale}.yaml").write_text(yaml.safe_dump(drawing))


def fill_memory(memory: Memory, count: int) -> None:
    """All but `place 0` lie out of sight."""
    dice = Random(count)
    with memory.database.transaction():
        for number in range(count):
            x, z = (dice.choice((-1, 1)) * dice.randint(300, 9000) for _ in "xz")
            memory.places.set(f"place {number}", "overworld", (x, 64, z) if number else (9, -60, 9))
            memory.chests.allow("overworld", (x, 60, z))
            memory.sightings.add("ore", "iron_ore", "overworld", (x, 10, z))
            if number % 10 == 0:
                area = Area(corner=(x, 0, z), opposite=(x + 9, 90, z + 9))
                memory.places.protect(f"area {number}", "overworld", area)
    memory.notes.add_all("fact", (f"Place {number} is for sheep." for number in range(count)))
