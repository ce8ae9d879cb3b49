import pytest

from cairn.manoeuvres.buckets import pour, scoop, source_at
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from support.rambler import rambling

WELL, HOLE, FAR = (2, -61, 0), (0, -61, 2), (9, -61, 0)


def test_water_is_carried_from_one_hole_to_another():
    with rambling(start=(0.5, -60, 0.5), view_distance=2) as bot:
        holes = ("setblock 2 -61 0 water", "setblock 0 -61 2 air", "setblock 9 -61 0 water")
        bot.command(*holes, "give Cairn bucket 2")
        with pytest.raises(Failure) as refusal:
            bot.run(scoop(bot.pilot, FAR))
        assert refusal.value.code == Code.OUT_OF_SIGHT
        assert bot.run(scoop(bot.pilot, WELL)) == "water_bucket"
        bot.run(pour(bot.pilot, HOLE))
        bot.step()
        assert [source_at(bot.pilot, cell) for cell in (WELL, HOLE)] == ["", "water"]
        assert bot.server.inventory_of("Cairn") == {"bucket": 2}
        assert bot.server.violations == []
