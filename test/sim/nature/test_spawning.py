import math
from collections import Counter

import pytest

from cairn.sim.mobs.kinds import spawn_mob
from cairn.sim.mobs.mob import Mob
from cairn.sim.nature.phantoms import Phantoms
from cairn.sim.nature.sites import Sites
from cairn.sim.nature.weather import Skies
from cairn.sim.terrain.source import around, biome_id
from support.yard import Y, Yard


def wilds(time, terrain="flat", difficulty="normal"):
    yard = Yard(terrain=terrain, alive=True)
    yard.world.difficulty, yard.world.day_time = difficulty, time
    cx, cz = yard.player.chunk
    for dx, dz in around(8):
        yard.world.column((cx + dx, cz + dz))
    return yard


def mobs(yard, hostile=True):
    everyone = yard.world.entities.values()
    return [mob for mob in everyone if isinstance(mob, Mob) and mob.hostile == hostile]


def test_night_fills_the_cap_at_once_and_at_a_distance():
    yard = wilds(18000)
    assert yard.ticks_until(lambda: len(mobs(yard)) >= 70, 10)
    distances = [math.dist(mob.position, yard.player.position) for mob in mobs(yard)]
    assert min(distances) > 23 and max(distances) < 129
    assert {mob.kind for mob in mobs(yard)} >= {"zombie", "skeleton", "creeper", "spider"}
    yard.run(20)
    assert 70 <= len(mobs(yard)) < 74


def test_a_flat_world_by_day_has_only_slimes_in_their_chunks():
    yard = wilds(6000)
    yard.run(20)
    assert {mob.kind for mob in mobs(yard)} == {"slime"}
    has_slimes = Sites(yard.world).has_slimes
    assert sum(has_slimes(mob.chunk) for mob in mobs(yard)) > 0.9 * len(mobs(yard))
    assert sum(map(has_slimes, around(15))) == pytest.approx(31**2 / 10, rel=0.3)


@pytest.mark.parametrize(("difficulty", "rule"), [("peaceful", True), ("hard", False)])
def test_no_monsters_on_peaceful_or_without_the_rule(difficulty, rule):
    yard = wilds(18000, difficulty=difficulty)
    yard.world.rules["doMobSpawning"] = rule
    yard.run(20)
    assert not mobs(yard)


def test_caves_fill_by_day_and_the_land_comes_with_animals():
    yard = wilds(6000, "seed:1")
    assert yard.ticks_until(lambda: len(mobs(yard)) >= 70, 200)
    in_the_dark = [
        yard.world.light.brightness(m.block) < 8 for m in mobs(yard) if m.kind != "slime"
    ]
    assert sum(in_the_dark) > 0.95 * len(in_the_dark)
    herds = Counter(mob.kind for mob in mobs(yard, hostile=False))
    assert herds.keys() == {"cow", "pig", "sheep", "chicken"} and 30 < herds.total() < 200


def test_where_each_kind_may_appear():
    yard = Yard()
    sites, yard.world.day_time = Sites(yard.world), 18000

    def ever(kind, cell):
        return any(sites.suits(kind, cell) for _ in range(300))

    yard.put((0, Y, 0), "torch")
    assert not ever("zombie", (13, Y, 0)) and ever("zombie", (14, Y, 0))
    for floor, allowed in (("glass", 0), ("oak_slab", 0), ("oak_slab[type=top]", 1), ("sand", 1)):
        yard.put((20, Y - 1, 0), floor)
        assert ever("zombie", (20, Y, 0)) == allowed
    yard.put((20, Y + 3, 0), "stone")
    assert ever("zombie", (20, Y, 0)) and not ever("husk", (20, Y, 0))
    yard.fill((40, Y - 2, 0), (40, Y - 1, 0), "water")
    assert not ever("drowned", (40, Y - 1, 0))
    yard.world.column((2, 0)).biomes[:] = biome_id("1.21.11", "river")
    assert ever("drowned", (40, Y - 1, 0)) and not ever("zombie", (40, Y - 1, 0))


@pytest.mark.parametrize(("sleepless", "haunted"), [(60_000, False), (10**7, True)])
def test_phantoms_come_after_three_sleepless_days(sleepless, haunted):
    yard = Yard()
    world, yard.player.ticks_since_rest = yard.world, sleepless
    world.difficulty, world.day_time = "hard", 18000
    phantoms = Phantoms(world, Sites(world))
    for world.age in range(0, 12000, 20):
        phantoms.tick()
    assert {mob.kind for mob in mobs(yard)} == ({"phantom"} if haunted else set())


def test_animals_wait_where_they_were_left_and_monsters_do_not():
    yard = Yard(alive=True)
    yard.world.difficulty, yard.world.rules["doMobSpawning"] = "easy", False
    cow, creeper = (spawn_mob(yard.world, kind, (5, Y, 5)) for kind in ("cow", "creeper"))
    for x, present in ((500, set()), (0, {cow})):
        yard.player.teleport((x, Y, 0))
        yard.run(1)
        assert {cow, creeper}.intersection(yard.world.entities.values()) == present


def test_rain_comes_and_goes():
    yard = Yard()
    yard.player.remove()
    yard.world.systems = [Skies(yard.world).tick]
    assert yard.ticks_until(lambda: yard.world.raining, 180_000) >= 12_000
    assert yard.ticks_until(lambda: not yard.world.raining, 24_000) >= 12_000
