"""Trials against mobs. Each kills a bot that does nothing, and a good player would live."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from cairn.bench.scenarios.schema import Event, Scenario
from cairn.config.sim import Difficulty

_SWORD, _PICKAXE, _SHIELD = "stone_sword", "stone_pickaxe", "shield"
_MINER = (_PICKAXE, "cobblestone 24")
_SOLDIER = (_SWORD, *_MINER)


def _fight(
    name: str,
    kit: Sequence[str],
    *setup: str,
    health: int = 20,
    difficulty: Difficulty = "normal",
    seconds: int = 40,
    events: Sequence[Event] = (),
) -> Scenario:
    """At midnight."""
    wound = (f"damage $BOT {20 - health} out_of_world",)
    gifts = (f"give $BOT {item}" for item in kit if item != _SHIELD)
    shield = ("item replace entity $BOT weapon.offhand with shield",) * (_SHIELD in kit)
    return Scenario(
        name=name,
        difficulty=difficulty,
        setup=("time set midnight", *gifts, *shield, *wound * (health < 20), *setup),
        events=tuple(events),
        timeout=seconds,
        config={"companion": {"upkeep": False}},
    )


def _summon(mob: str, x: float, z: float, y: float = -60) -> str:
    """With data, vanilla hands out no weapon, so a mob that needs one is summoned plainly."""
    kind, _, data = mob.partition(" ")
    return f"summon {kind} {x:.2f} {y:.2f} {z:.2f} {data}".strip()


def _around(
    dice: Random, mobs: Sequence[str], near: float, far: float, y: float = -60
) -> list[str]:
    """Spread all the way round the start."""
    first, step = dice.uniform(0, math.tau), math.tau / len(mobs)
    spots = [
        (first + step * (index + dice.uniform(-0.25, 0.25)), dice.uniform(near, far))
        for index in range(len(mobs))
    ]
    return [
        _summon(mob, math.floor(out * math.cos(a)) + 0.5, math.floor(out * math.sin(a)) + 0.5, y)
        for mob, (a, out) in zip(mobs, spots, strict=True)
    ]


def _plots(dice: Random, summons: Sequence[str], reach: int, share: float) -> list[tuple[int, int]]:
    """The middles of some three-by-three plots, none where a mob or the bot stands."""
    taken = [(0.0, 0.0), *((float(s.split()[2]), float(s.split()[4])) for s in summons)]
    return [
        (x, z)
        for x, z in product(range(-reach, reach + 1, 3), repeat=2)
        if dice.random() < share and all(max(abs(x - a), abs(z - b)) > 2.5 for a, b in taken)
    ]


def _forest(dice: Random, summons: Sequence[str]) -> Iterator[str]:
    for x, z in _plots(dice, summons, 21, 0.6):
        tx, tz = x + dice.randint(-1, 1), z + dice.randint(-1, 1)
        plot = f"fill {x - 1} -60 {z - 1} {x + 1} -60 {z + 1}"
        trunk = f"fill {tx} -60 {tz} {tx} -56 {tz} oak_log"
        yield dice.choice((trunk, trunk, f"{plot} grass_block", f"{plot} short_grass"))
    yield from summons


def _tunnel(west: int, east: int) -> tuple[str, str]:
    return (
        f"fill {west - 3} -63 -3 {east + 3} -55 3 stone",
        f"fill {west} -60 0 {east} -59 0 air",
    )


def _cave(dice: Random, summons: Sequence[str]) -> Iterator[str]:
    yield "fill -13 -61 -13 13 -56 13 stone"
    yield "fill -10 -60 -10 10 -58 10 air"
    for x, z in _plots(dice, summons, 9, 0.45):
        yield f"fill {x} -60 {z} {x + 1} {dice.choice((-60, -58))} {z + 1} stone"
    yield from summons


def zombies_unarmed(dice: Random) -> Scenario:
    mobs = _around(dice, ["zombie"] * 3, 5, 9)
    return _fight("three zombies in a wood, with bare hands", (), *_forest(dice, mobs))


def zombie_horde(dice: Random) -> Scenario:
    mobs = _around(dice, ["zombie", "husk"] * 4, 6, 10)
    return _fight("ringed by eight zombies and husks on Hard", _SOLDIER, *mobs, difficulty="hard")


def zombies_in_a_tunnel(dice: Random) -> Scenario:
    mobs = (_summon("zombie", side * dice.uniform(5, 11), 0.5) for side in (1, -1, 1, -1))
    return _fight("zombies from both ends of a tunnel", _MINER, *_tunnel(-12, 12), *mobs)


def zombies_on_a_ledge(dice: Random) -> Scenario:
    lava = ("fill -12 -61 -6 12 -61 6 lava", "fill -9 -61 -1 9 -61 2 stone")
    mobs = (_summon("zombie", side * dice.uniform(5, 8), dice.uniform(0, 1)) for side in (1, -1, 1))
    return _fight("zombies on a strip of rock in lava", _SOLDIER, *lava, *mobs, seconds=30)


def baby_zombies(dice: Random) -> Scenario:
    mobs = _around(dice, ["zombie {IsBaby:1b}"] * 2, 8, 12)
    return _fight("two baby zombies", _MINER, *_forest(dice, mobs))


def wounded(dice: Random) -> Scenario:
    mobs = _around(dice, ["zombie", "spider", "zombie", "skeleton"], 9, 13)
    kit = (*_SOLDIER, "bread 6")
    return _fight("four mobs at 7 health", kit, *_forest(dice, mobs), health=7)


def skeleton_unarmed(dice: Random) -> Scenario:
    mobs = _around(dice, ["skeleton"], 7, 13)
    return _fight("a skeleton, with bare hands", (), *_forest(dice, mobs), health=14)


def skeletons_in_the_open(dice: Random) -> Scenario:
    mobs = _around(dice, ["skeleton"] * 2, 8, 14)
    return _fight("two skeletons on Hard", _SOLDIER, *mobs, difficulty="hard")


def skeletons_with_shield(dice: Random) -> Scenario:
    mobs = _around(dice, ["skeleton"] * 2, 6, 9)
    return _fight("two skeletons in a cave, with a shield", (_SWORD, _SHIELD), *_cave(dice, mobs))


def skeleton_in_a_tunnel(dice: Random) -> Scenario:
    mob = _summon("skeleton", dice.uniform(7, 13), 0.5)
    return _fight("a skeleton down a blind tunnel", _MINER, *_tunnel(-1, 14), mob, health=8)


def skeleton_on_a_tower(dice: Random) -> Scenario:
    x, z = dice.choice((-9, 9)), dice.randint(-6, 6)
    tower = f"fill {x - 2} -60 {z - 2} {x + 2} -57 {z + 2} stone"
    mob = _summon("skeleton", x + 0.5 - math.copysign(2, x), z + 0.5, -56)
    return _fight("a skeleton out of reach", _MINER, tower, mob, health=8)


def creeper_at_its_back(dice: Random) -> Scenario:
    mobs = _around(dice, ["creeper"], 1.5, 2.5)
    return _fight("a creeper at arm's length", (), *_forest(dice, mobs), health=8, seconds=30)


def creepers(dice: Random) -> Scenario:
    mobs = _around(dice, ["creeper"] * 3, 5, 9)
    return _fight("three creepers in a cave", _SOLDIER, *_cave(dice, mobs), difficulty="hard")


def creeper_in_a_dead_end(dice: Random) -> Scenario:
    mob = _summon("creeper", dice.uniform(4, 9), 0.5)
    tunnel = _tunnel(0, 12)
    return _fight("a creeper in a blind tunnel", _MINER, *tunnel, mob, health=8, seconds=25)


def falling_creeper(dice: Random) -> Scenario:
    """As from the rim of a ravine. It lands with most of its fuse burnt."""
    (mob,) = _around(dice, ["creeper"], 0.5, 2, -60 + dice.uniform(14, 20))
    kit = (*_SOLDIER, *dice.choice(((), (_SHIELD,))))
    return _fight("a creeper from above", kit, seconds=15, events=[Event(at=1, run=mob)])


def spiders(dice: Random) -> Scenario:
    mobs = _around(dice, ["spider"] * 3, 6, 11)
    return _fight("three spiders in a wood", _SOLDIER, *_forest(dice, mobs))


def witch(dice: Random) -> Scenario:
    mobs = _around(dice, ["witch"], 6, 11)
    return _fight("a witch", _SOLDIER, *_forest(dice, mobs))


def slimes(dice: Random) -> Scenario:
    mobs = _around(dice, ["slime {Size:3}"] * 2, 6, 8)
    return _fight("two big slimes", _SOLDIER, *mobs)


def drowned(dice: Random) -> Scenario:
    lake = "fill -7 -63 -7 7 -61 7 water"
    mobs = _around(dice, ["drowned"] * 2, 4, 6, -63)
    return _fight("two drowned in a lake", _SOLDIER, lake, *mobs)


def phantoms(dice: Random) -> Scenario:
    mobs = _around(dice, ["phantom"] * 3, 4, 10, -45)
    return _fight("three phantoms", _SOLDIER, *mobs, health=10, seconds=60)


def enderman(dice: Random) -> Scenario:
    mobs = _around(dice, ["enderman"], 12, 16)
    provoke = Event(at=1, run="damage @e[type=enderman,limit=1] 1 player_attack by $BOT")
    return _fight("a provoked enderman", _SOLDIER, *mobs, events=[provoke])


def night_in_a_wood(dice: Random) -> Scenario:
    mobs = _around(dice, dice.sample(["zombie", "skeleton", "creeper", "spider"], 4), 8, 14)
    return _fight("one of each in a wood", _SOLDIER, *_forest(dice, mobs))


def cave_ambush(dice: Random) -> Scenario:
    mobs = _around(dice, dice.sample(["zombie", "skeleton", "creeper"], 3), 5, 9)
    return _fight("a zombie, a skeleton and a creeper in a cave", _MINER, *_cave(dice, mobs))


KINDS = (
    zombies_unarmed,
    zombie_horde,
    zombies_in_a_tunnel,
    zombies_on_a_ledge,
    baby_zombies,
    wounded,
    skeleton_unarmed,
    skeletons_in_the_open,
    skeletons_with_shield,
    skeleton_in_a_tunnel,
    skeleton_on_a_tower,
    creeper_at_its_back,
    creepers,
    creeper_in_a_dead_end,
    falling_creeper,
    spiders,
    witch,
    slimes,
    drowned,
    phantoms,
    enderman,
    night_in_a_wood,
    cave_ambush,
)
