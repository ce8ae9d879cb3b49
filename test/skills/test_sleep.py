import random

from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import Sleep
from support.bot import trial

NIGHT = "time set 13000"
BED = (
    "setblock 9 -60 0 red_bed[part=foot,facing=east]",
    "setblock 10 -60 0 red_bed[part=head,facing=east]",
)


def is_morning(run):
    return run.bot.mirror.latest.realm.time_of_day < 2000


def test_it_sleeps_in_a_bed_nearby_and_leaves_it_there():
    with trial(*BED) as run:
        assert run.run("!sleep").code == Code.NOT_NOW
        run.command("time set 12500")
        run.wait(20)
        result = run.run("!sleep")
        assert result.ok and is_morning(run), result.reason
        assert not run.inventory


def test_a_carried_bed_is_taken_along_however_often_it_is_stopped():
    with trial(NIGHT, "give Cairn blue_bed", companion__upkeep=False) as run:
        run.wait(20)
        outcome, cuts = run.interrupted(Sleep(), random.Random(1), longest=10)
        assert outcome.ok and cuts > 3 and is_morning(run), outcome
        assert run.inventory == {"blue_bed": 1}


def test_without_a_bed_it_shelters_only_if_asked():
    with trial("time set 23100", "give Cairn cobblestone 16", companion__upkeep=False) as run:
        run.wait(20)
        assert run.interrupted(Sleep(), random.Random(1))[0].code == Code.NO_BED
        mission = run.bot.submit(Sleep(shelter=True))
        run.until(lambda: run.bot.mirror.latest.realm.time_of_day > 23400)
        view = run.bot.mirror.view
        x, y, z = view.percept.body.block
        assert view.game.blocks.full_cube[view.map.block_at(x, y + 2, z)]
        run.until(lambda: mission.result)
        assert mission.result.ok, mission.result.reason
