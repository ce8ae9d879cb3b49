import random

from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import Farm
from support.bot import trial

POND = "setblock 6 -61 0 water"
STILL = "gamerule random_tick_speed 0"


def field(crop, reach=2):
    """Round the pond."""
    west, east = 6 - reach, 6 + reach
    return (
        STILL,
        f"fill {west} -61 -{reach} {east} -61 {reach} farmland[moisture=7]",
        f"fill {west} -60 -{reach} {east} -60 {reach} {crop}",
        "setblock 6 -60 0 air",
        POND,
    )


def count(run, block):
    view = run.bot.mirror.view
    wanted = view.game.blocks[block].states
    cells = ((x, y, z) for x in range(-4, 16) for y in (-61, -60, -59) for z in range(-8, 9))
    return sum(view.map.block_at(*cell) in wanted for cell in cells)


def test_it_tills_near_water_and_plants_exactly_so_many_however_often_it_is_stopped():
    setup = (
        "give Cairn wooden_hoe",
        "give Cairn wheat_seeds 9",
        "fill 2 -60 -1 3 -60 1 short_grass",
    )
    with trial(STILL, POND, *setup) as run:
        outcome, cuts = run.interrupted(Farm(count=6, task="plant"), random.Random(1))
        assert outcome.ok and cuts > 2, outcome
        assert (count(run, "wheat"), count(run, "farmland")) == (6, 6)
        assert all(2 <= x <= 10 for x in outcome.state.placed[::3])


def test_it_harvests_only_what_is_ripe_replants_and_tramples_nothing():
    with trial(*field("wheat[age=7]"), "fill 4 -60 -2 4 -60 2 wheat[age=6]") as run:
        result = run.run("!farm wheat")
        assert result.ok, result.reason
        assert run.inventory["wheat"] == 19
        assert (count(run, "wheat"), count(run, "farmland")) == (24, 24)
        assert run.run("!farm wheat 0 harvest").code == Code.NOT_NOW


def test_it_ends_with_so_many_more_carrots_after_replanting():
    with trial(*field("carrots[age=7]", 4)) as run:
        outcome, _ = run.interrupted(Farm(target="carrots", count=12), random.Random(2))
        assert outcome.ok, outcome
        assert 12 <= run.inventory["carrot"] < 24
        assert (count(run, "carrots"), count(run, "farmland")) == (80, 80)


def test_a_journey_that_starts_in_a_field_does_not_hop_across_it():
    with trial(*field("wheat", 8), "tp Cairn -1.5 -60 3.5") as run:
        run.wait(10)
        assert run.run("!goto 30 -60 3").ok
        assert count(run, "farmland") == 17 * 17 - 1


def test_it_tills_no_pit_and_climbs_out_of_a_sunken_field():
    pits = ("fill 3 -60 -5 11 -60 5 stone", "setblock 4 -60 0 air", "setblock 8 -60 0 air")
    sunken = ("setblock 8 -61 0 farmland[moisture=7]", "tp Cairn 8.5 -60.0625 0.5")
    gear = ("give Cairn wooden_hoe", "give Cairn wheat_seeds 2")
    with trial(STILL, POND, *pits, *sunken, *gear) as run:
        assert run.run("!farm wheat 2 plant").ok
        view = run.bot.mirror.view
        names = [view.game.blocks.name(view.map.block_at(x, -61, 0)) for x in (2, 4, 8)]
        assert names == ["farmland", "grass_block", "farmland"]


def test_it_grows_what_is_not_there_yet():
    setup = ("give Cairn wooden_hoe", "give Cairn beetroot_seeds 2")
    with trial(POND, "gamerule random_tick_speed 500", *setup) as run:
        result = run.run("!farm beetroot 3 harvest")
        assert result.ok, result.reason
        assert run.inventory["beetroot"] == 3


def test_cane_is_cut_above_the_root_and_planted_on_the_bank():
    with trial(STILL, POND, "fill 5 -60 0 5 -58 0 sugar_cane") as run:
        assert run.run("!farm sugar_cane 2 harvest").ok
        assert (run.inventory["sugar_cane"], count(run, "sugar_cane")) == (2, 1)
        assert run.run("!farm sugar_cane 2 plant").ok
        assert count(run, "sugar_cane") == 3


def test_animals_are_bred_sheared_and_milked():
    herd = [f"summon {kind} {x} -60 4" for kind in ("cow", "sheep") for x in (4, 6)]
    gear = ("give Cairn wheat 3", "give Cairn shears", "give Cairn bucket 3")
    with trial(STILL, *herd, *gear) as run:
        rng = random.Random(3)
        for call in (
            Farm(target="cows"),
            Farm(target="sheep", task="shear"),
            Farm(target="cow", count=2, task="milk"),
        ):
            outcome, _ = run.interrupted(call, rng)
            assert outcome.ok, outcome
        carried = run.inventory
        assert (carried["wheat"], carried["milk_bucket"], carried["bucket"]) == (1, 2, 1)
        assert sum(count for item, count in carried.items() if item.endswith("_wool")) >= 2
        assert run.bot.mirror.latest.entities.kinds.count("cow") == 3


def test_what_cannot_be_done_is_explained():
    with trial("give Cairn potato", "give Cairn wooden_hoe") as run:
        for call, code in (
            (Farm(target="melon"), Code.BAD_INPUT),
            (Farm(target="pig", task="shear"), Code.BAD_INPUT),
            (Farm(target="cow"), Code.MISSING_ITEM),
            (Farm(target="potatoes", task="plant"), Code.NOT_FOUND),
        ):
            assert run.interrupted(call, random.Random(0), 200)[0].code == code
