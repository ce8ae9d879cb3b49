import math
import random

from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import FishAndDeposit
from support.bot import trial

CHEST = (-2, -60, 0)
SHORE = ("setblock -2 -60 0 chest", "setblock 2 -61 2 water", "fill 10 -63 -4 18 -61 4 water")
QUICK = "enchantments={lure:3,luck_of_the_sea:5}"
"""With this much luck no junk is caught, and in a puddle no treasure either."""


def stored(run):
    return run.bot.memory.chests.get("overworld", CHEST).contents


def test_it_fishes_open_water_and_is_home_in_time_with_only_the_haul_in_the_chest():
    with trial(*SHORE, f"give Cairn fishing_rod[{QUICK}]", "give Cairn cod 2") as run:
        start, mission = run.server.tick, run.bot.submit(FishAndDeposit(seconds=70))
        run.until(lambda: "fishing_bobber" in run.bot.mirror.latest.entities.kinds)
        run.wait(40)
        entities = run.bot.mirror.latest.entities
        x, _, z = entities.find(entities.ids[entities.kinds.index("fishing_bobber")]).position
        assert 12 <= x < 17 and -2 <= z < 3
        run.until(lambda: mission.result)
        assert mission.result.ok, mission.result.reason
        assert 40 * 20 < run.server.tick - start < 70 * 20
        assert math.dist(run.bot.mirror.latest.body.position, (0.5, -60, 0.5)) < 2
        assert set(run.inventory) == {"fishing_rod", "cod"} and run.inventory["cod"] == 2
        assert stored(run).total() > 0


def test_it_changes_a_worn_rod_and_unloads_when_full_however_often_it_is_stopped():
    supplies = (
        f"item replace block -2 -60 0 container.0 with fishing_rod[{QUICK}]",
        f"give Cairn fishing_rod[damage=61,{QUICK}]",
        f"give Cairn bread {33 * 64}",
    )
    with trial(
        SHORE[0], "fill 3 -61 -1 5 -61 1 water", *supplies, memory__usable_chests=[CHEST]
    ) as run:
        outcome, cuts = run.interrupted(FishAndDeposit(count=3), random.Random(1))
        assert outcome.ok and cuts > 5, outcome
        assert run.inventory == {"fishing_rod": 2, "bread": 33 * 64}
        assert outcome.state.done == 3 <= stored(run).total()
        assert sorted(filter(None, run.bot.mirror.latest.inventory.wear)) == [2, 62]


def test_it_says_what_is_missing():
    with trial("give Cairn fishing_rod") as run:
        assert run.interrupted(FishAndDeposit(), random.Random(1))[0].code == Code.NO_CHEST
        run.command(SHORE[0])
        assert run.interrupted(FishAndDeposit(), random.Random(1))[0].code == Code.NOT_FOUND
