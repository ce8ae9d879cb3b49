import pytest

from cairn.codec.potions import potion_of
from cairn.game.stack import Stack
from cairn.sim.commands.dispatch import run_command
from cairn.sim.model.eating import finish_consuming
from support.yard import Yard


@pytest.mark.parametrize("version", ["1.21", "1.21.4", "26.1"])
@pytest.mark.parametrize("contents", ['{potion:"minecraft:strong_swiftness"}', "strong_swiftness"])
def test_a_potion_works_until_milk_is_drunk(version, contents):
    yard = Yard(version)
    player = yard.player
    run_command(yard.world, f"give A potion[potion_contents={contents}]")
    assert potion_of(yard.world.game, player.equipped("mainhand")) == "strong_swiftness"
    finish_consuming(player, "mainhand", player.equipped("mainhand"))
    assert (player.effect_level("speed"), player.effects["speed"].ticks) == (2, 1800)
    player.equip("offhand", Stack("milk_bucket", 1))
    finish_consuming(player, "offhand", player.equipped("offhand"))
    assert not player.effects and player.inventory.counts() == {"glass_bottle": 1, "bucket": 1}


def test_an_unknown_potion_is_refused():
    yard = Yard()
    assert "Malformed" in run_command(yard.world, "give A potion[potion_contents=tea]")
    assert not yard.player.inventory.counts()
