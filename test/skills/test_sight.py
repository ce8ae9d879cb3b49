"""Fair sight, and servers that lie about ores."""

import pytest

from cairn.config.root import Config
from cairn.navigation.deposits import Prospector
from cairn.navigation.exposure import ores_are_false, ores_are_hidden
from support.bot import trial
from support.quarry import TOP, gifts, hill

IRON = frozenset(("iron_ore", "deepslate_iron_ore"))


@pytest.mark.parametrize(
    ("mode", "false", "hidden"),
    [
        ("off", False, False),
        ("hide", False, True),
        ("obfuscate", True, False),
        ("layers", True, False),
    ],
)
def test_only_true_ores_are_gone_for(mode, false, hidden):
    with trial(sim__world="seed:1", sim__anti_xray=mode, link__view_distance=3) as world:
        view = world.bot.mirror.view
        x, _, z = view.percept.body.position
        where = view.game, view.map, (x, 10, z)
        assert (ores_are_false(*where), ores_are_hidden(*where)) == (false, hidden)
        found = Prospector(view, Config()).nearest(view.map, IRON, (x, 10, z), 20, 64)
        states = world.server.call(lambda truth: [truth.block_at(*each) for each in found])
        assert states
        assert {view.game.blocks.name(state) for state in states} <= IRON


def test_ores_that_turn_to_stone_prove_false():
    with trial(sim__world="seed:1", link__view_distance=3) as world:
        view = world.bot.mirror.view.frozen()
        x, _, z = view.percept.body.position
        for block in Prospector(view, Config()).nearest(view.map, IRON, (x, 10, z), 8, 64):
            view.map.set_block(*block, view.game.blocks.state("stone"))
        assert ores_are_false(view.game, view.map, (x, 10, z))


def test_fair_sight_passes_buried_ore_by_and_tunnels_for_more():
    buried = f"fill 0 {TOP - 2} -3 1 {TOP - 2} -3 iron_ore"
    # Every way out of the middle leads through this wall, which lies beyond the stairs.
    ring = (
        f"fill -12 {TOP - 9} -12 12 {TOP - 3} 12 iron_ore",
        f"fill -11 {TOP - 9} -11 11 {TOP - 3} 11 stone",
    )
    setup = (*hill(), *ring, buried, *gifts("diamond_pickaxe"))
    with trial(*setup, navigation__fair_sight=True) as world:
        assert world.run("obtain 2 raw_iron").ok
        assert world.inventory["raw_iron"] >= 2
        assert "No blocks" in world.server.command(buried)
