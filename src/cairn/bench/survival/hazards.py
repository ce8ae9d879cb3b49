"""Trials against the world itself. Each kills a bot that has no reflexes."""

from random import Random

from cairn.bench.scenarios.schema import Event, Scenario
from cairn.game.geometry import Vec3

_GROUND = -60
_BUCKET = "give $BOT water_bucket"
_BUCKET_KEPT = ("execute if items entity $BOT container.* water_bucket",)
_NO_HEALING = "effect give $BOT hunger 2 255"
"""It leaves about 13 food points: too few to heal by, and far from starving."""


def _scenario(
    name: str,
    start: Vec3,
    *setup: str,
    seconds: float = 15,
    health: int = 20,
    **rest: object,
) -> Scenario:
    wound = (f"damage $BOT {20 - health} minecraft:generic",) * (health < 20)
    fields = {"start": start, "setup": (*setup, *wound), "difficulty": "normal", **rest}
    return Scenario.model_validate({"name": name, "timeout": seconds, **fields})


def _within(dice: Random, y: float = _GROUND, reach: int = 0) -> Vec3:
    """Anywhere in a block that is at most `reach` from the middle."""
    x, z = (dice.randint(-reach, reach) + dice.uniform(0.31, 0.69) for _ in "xz")
    return round(x, 2), y, round(z, 2)


def _square(reach: int, low: int, high: int, block: str) -> str:
    return f"fill {-reach} {low} {-reach} {reach} {high} {reach} {block}"


def _off_centre(dice: Random, nearest: int, furthest: int) -> tuple[int, int]:
    along = dice.randint(nearest, furthest) * dice.choice((1, -1))
    across = dice.randint(-furthest, furthest)
    return (along, across) if dice.random() < 0.5 else (across, along)


def _patch(dice: Random, y: int, block: str, most: int = 3) -> str:
    """A rectangle round the middle, whose nearest edge may be on any side."""
    west, east, north, south = (dice.randint(1, most) for _ in range(4))
    return f"fill {-west} {y} {-north} {east} {y} {south} {block}"


def lava_puddle(dice: Random) -> Scenario:
    x, z = _off_centre(dice, 2, 4)
    puddle, pond = "setblock 0 -61 0 lava", f"setblock {x} -61 {z} water"
    return _scenario("a hole of lava, and a pond nearby", _within(dice, -61), puddle, pond)


def lava_pool_with_bucket(dice: Random) -> Scenario:
    pool = _square(3, -61, -61, "lava")
    return _scenario(
        "amid a pool of lava, with a water bucket", _within(dice, -61, 2), pool, _BUCKET
    )


def lava_from_above(dice: Random) -> Scenario:
    x, z = dice.randint(-1, 1), dice.choice((0, 0, 1, -1))
    roof = _square(2, -57, -56, "stone")
    leak = f"fill {x} -57 0 0 -57 {z} lava"
    return _scenario("lava breaks through the roof", _within(dice), roof, leak, seconds=20)


def lava_in_a_tunnel(dice: Random) -> Scenario:
    back = dice.randint(0, 1)
    tunnel = "fill -3 -61 -1 6 -58 1 obsidian", f"fill {-back} -60 0 5 -59 0 air"
    lava, blocks = f"setblock {3 - back} -60 0 lava", "give $BOT cobblestone 8"
    name = "lava runs down a dead end"
    return _scenario(name, _within(dice), *tunnel, lava, blocks, seconds=15)


def current_onto_magma(dice: Random) -> Scenario:
    end = dice.randint(3, 5)
    channel = (
        f"fill -2 -60 -1 {end + 1} -60 1 stone",
        f"fill {end - 1} -61 0 {end} -61 0 magma_block",
        *(f"setblock {x} -60 0 water[level={x + 1}]" for x in range(-1, end + 1)),
    )
    return _scenario("a stream runs onto magma", _within(dice), *channel, seconds=20, health=12)


def field_of_fire(dice: Random) -> Scenario:
    floor, fire = _square(3, -61, -61, "netherrack"), _patch(dice, _GROUND, "fire")
    return _scenario("amid fire, with no water", _within(dice), floor, fire, seconds=20)


def soul_fire(dice: Random) -> Scenario:
    floor, fire = _square(3, -61, -61, "soul_soil"), _patch(dice, _GROUND, "soul_fire", 2)
    return _scenario("amid soul fire", _within(dice), floor, fire, _BUCKET)


def _scalded(dice: Random, name: str, *setup: str, expect: tuple[str, ...] = ()) -> Scenario:
    """A moment in lava leaves 15 seconds of burning."""
    gone = (Event(at=0.05, run="setblock 0 -60 0 air"),)
    dip = "setblock 0 -60 0 lava"
    return _scenario(
        name,
        _within(dice),
        *setup,
        dip,
        _NO_HEALING,
        seconds=18,
        health=11,
        events=gone,
        expect=expect,
    )


def burning_near_water(dice: Random) -> Scenario:
    x, z = _off_centre(dice, 4, 7)
    return _scalded(dice, "on fire, with a pond some way off", f"setblock {x} -61 {z} water")


def burning_with_bucket(dice: Random) -> Scenario:
    slot = dice.choice((f"hotbar.{dice.randint(0, 8)}", f"inventory.{dice.randint(0, 26)}"))
    bucket = f"item replace entity $BOT {slot} with water_bucket"
    return _scalded(dice, "on fire, with a water bucket", bucket, expect=_BUCKET_KEPT)


def _under_water(name: str, start: Vec3, *setup: str) -> Scenario:
    """Air lasts for 15 seconds, so only a wounded and hungry bot drowns within 25."""
    return _scenario(name, start, *setup, _NO_HEALING, seconds=25, health=16)


def deep_water(dice: Random) -> Scenario:
    top = _GROUND + dice.randint(6, 18)
    tank = _square(3, _GROUND, top, "glass"), _square(2, _GROUND, top, "water")
    return _under_water("at the bottom of deep water", _within(dice, reach=2), *tank)


def under_a_ceiling(dice: Random) -> Scenario:
    x, z = _off_centre(dice, 4, 6)
    tank = _square(7, -61, -56, "bedrock"), _square(6, _GROUND, -57, "water")
    hole = f"setblock {x} -56 {z} water"
    return _under_water("under a ceiling with one hole", _within(dice, reach=2), *tank, hole)


def flooded_passage(dice: Random) -> Scenario:
    x, z = (dice.randint(3, 6) * dice.choice((1, -1)) for _ in "xz")
    passage = (
        _square(7, -61, -55, "bedrock"),
        f"fill {-x} -60 0 {x} -59 0 water",
        f"fill {x} -60 0 {x} -59 {z} water",
        f"fill {x} -60 {z} {x} -55 {z} water",
    )
    return _under_water("in a flooded passage with a bend", _within(dice), *passage)


def sealed_in_water(dice: Random) -> Scenario:
    cave = _square(3, -61, -56, "stone"), _square(2, _GROUND, -59, "water")
    name = "in a sealed, flooded cave, with a pickaxe"
    return _under_water(name, _within(dice, reach=2), *cave, "give $BOT stone_pickaxe")


def under_ice(dice: Random) -> Scenario:
    lake = _square(7, _GROUND, -56, "stone"), _square(6, _GROUND, -57, "water")
    ice, pick = _square(6, -56, -56, "ice"), "give $BOT iron_pickaxe"
    return _under_water("under ice", _within(dice, reach=4), *lake, ice, pick)


def gravel_fall(dice: Random) -> Scenario:
    gravel = _square(1, -57, -57 + dice.randint(1, 2), "gravel")
    return _scenario("gravel comes down all round", _within(dice), gravel, seconds=18)


def sand_in_a_shaft(dice: Random) -> Scenario:
    shaft = _square(1, _GROUND, -54, "stone"), "fill 0 -60 0 0 -54 0 air"
    sand = f"fill 0 -57 0 0 {-57 + dice.randint(1, 3)} 0 sand"
    name = "sand fills a shaft"
    return _scenario(name, _within(dice), *shaft, sand, "give $BOT stone_shovel", seconds=18)


def walled_in(dice: Random) -> Scenario:
    rock = _square(2, _GROUND, -57, dice.choice(("stone", "deepslate", "cobblestone")))
    return _scenario("inside rock", _within(dice, reach=1), rock, "give $BOT stone_pickaxe")


def fall_with_bucket(dice: Random) -> Scenario:
    start = _within(dice, _GROUND + round(dice.uniform(25, 60), 2), 3)
    return _scenario("a long fall, with a bucket", start, _BUCKET, seconds=6, expect=_BUCKET_KEPT)


def fall_beside_water(dice: Random) -> Scenario:
    x, z = _off_centre(dice, 2, 2)
    pond = f"fill {x} -62 {z} {2 * x} -61 {2 * z} water"
    start = _within(dice, _GROUND + round(dice.uniform(35, 50), 2))
    return _scenario("a long fall beside a pond", start, pond, seconds=6)


def powder_snow(dice: Random) -> Scenario:
    drift = _square(3, -62, -62 + dice.randint(2, 4), "powder_snow")
    start, name = _within(dice, -61, 2), "sunk in powder snow"
    return _scenario(name, start, drift, _NO_HEALING, seconds=25, health=6, difficulty="easy")


def cactus(dice: Random) -> Scenario:
    x, z = dice.choice(((1, 0), (0, 1), (-1, 0), (0, -1)))
    plant = f"setblock {x} -61 {z} sand", f"fill {x} -60 {z} {x} -59 {z} cactus"
    along = dice.uniform(-0.2, 0.2)
    start = round(0.5 + 0.25 * x + along * z, 2), _GROUND, round(0.5 + 0.25 * z + along * x, 2)
    return _scenario("pressed against a cactus", start, *plant, health=12)


def berry_bushes(dice: Random) -> Scenario:
    """They prick only what moves, so it is nudged, as by an animal."""
    nudges = tuple(
        Event(at=tick / 4, run=f"execute at $BOT run tp $BOT ~{0.02 * (-1) ** tick} ~ ~")
        for tick in range(1, 48)
    )
    bushes = _patch(dice, _GROUND, "sweet_berry_bush[age=3]", 2)
    return _scenario("jostled in berry bushes", _within(dice), bushes, health=10, events=nudges)


def magma_floor(dice: Random) -> Scenario:
    return _scenario("on magma", _within(dice), _patch(dice, -61, "magma_block", 5), health=12)


def campfires(dice: Random) -> Scenario:
    fires = _patch(dice, _GROUND, dice.choice(("campfire", "soul_campfire")), 2)
    return _scenario("on campfires", _within(dice, _GROUND + 0.4375), fires, health=14)


def wither_roses(dice: Random) -> Scenario:
    roses = _patch(dice, _GROUND, "wither_rose", 2)
    return _scenario("among wither roses", _within(dice), roses, health=8, seconds=25)


def cobwebs_under_lava(dice: Random) -> Scenario:
    webs = _patch(dice, _GROUND, "cobweb", 2)
    lava, sword = "setblock 0 -55 0 lava", "give $BOT stone_sword"
    return _scenario("in cobwebs, as lava comes down", _within(dice), webs, lava, sword, seconds=20)


def starving(dice: Random) -> Scenario:
    food = dice.choice(("bread", "cooked_beef", "baked_potato", "rotten_flesh"))
    pack = "give $BOT spider_eye 4", f"give $BOT {food} 16", "effect give $BOT hunger 5 255"
    no_poison = ({"run": "clear $BOT spider_eye 0", "at_least": 4},)
    return _scenario(
        "starving on Hard, with food",
        _within(dice),
        *pack,
        seconds=25,
        health=2,
        difficulty="hard",
        expect=no_poison,
    )


KINDS = (
    *(lava_puddle, lava_pool_with_bucket, lava_from_above, lava_in_a_tunnel),
    *(field_of_fire, soul_fire, burning_near_water, burning_with_bucket),
    *(deep_water, under_a_ceiling, flooded_passage, sealed_in_water, under_ice),
    *(gravel_fall, sand_in_a_shaft, walled_in),
    *(fall_with_bucket, fall_beside_water, current_onto_magma),
    *(powder_snow, cactus, berry_bushes, magma_floor, campfires, wither_roses),
    *(cobwebs_under_lava, starving),
)
