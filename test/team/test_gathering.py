"""Teams that gather, on the simulator."""

from collections import Counter

import pytest

from cairn.game.game import load_game
from cairn.team.decomposing.gathering import takes
from cairn.vocabulary.skills import Obtain
from cairn.world.command import HandAction
from support.bot import tree
from support.team import team_trial

AXES = "give @a diamond_axe"


def grove(*places):
    return [line for x, z in places for line in tree(x, z, height=4)]


def held(world, item):
    return {name: world.inventory(name).get(item, 0) for name in world.team.bots}


def digs_of(world):
    """Fills with the blocks that each bot swings at, and for how many ticks."""
    digs = {name: Counter() for name in world.team.bots}
    for name, bot in world.team.bots.items():

        def request(wish, counter=digs[name], pass_on=bot.safety.request):
            if (hands := wish.command.hands) and hands.action == HandAction.DIG:
                counter[hands.block] += 1
            pass_on(wish)

        bot.safety.request = request
    return digs


@pytest.mark.parametrize(
    ("item", "is_gathered"),
    [("logs", True), ("cobblestone", True), ("raw_iron", True), ("stick", False), ("chest", False)],
)
def test_only_what_is_dug_as_it_is_counts_as_gathering(item, is_gathered):
    assert takes(load_game("1.21.11"), Obtain(item=item)) == is_gathered


def test_bots_that_start_on_one_spot_fell_different_trees():
    with team_trial(AXES, *grove((6, 0), (9, 5), (9, -6)), bots=3) as world:
        digs = digs_of(world)
        result = world.run("!collect oak_log 12", 40)
        assert result.ok, world.story()
        assert held(world, "oak_log") == {"Ada": 4, "Bob": 4, "Cyd": 4}
        columns = [
            {block[::2] for block in each} & {(6, 0), (9, 5), (9, -6)} for each in digs.values()
        ]
        assert sorted(map(tuple, columns)) == [((6, 0),), ((9, -6),), ((9, 5),)]


def test_no_more_bots_set_out_than_items_are_wanted():
    with team_trial(AXES, *grove((6, 0), (-6, 0), (0, 6)), bots=3) as world:
        assert world.run("!collect oak_log 1", 40).reason == "gathered 1 oak_log"
        assert sum(task.origin == "gathering" for task in world.team.coordinator.graph) == 1


def test_a_quick_bot_takes_over_from_a_slow_one_and_what_was_carried_does_not_count():
    trees = grove((5, 0), (5, 5), (5, -5), (-5, 0))
    with team_trial("give Ada diamond_axe", "give Bob oak_log 30", *trees) as world:
        assert world.run("!collect oak_log 12", 60).ok, world.story()
        logs = held(world, "oak_log")
        assert logs["Ada"] >= 8
        assert 42 <= sum(logs.values()) <= 43
        world.until(lambda: not world.team.bots["Bob"].executive.status().goal, 20)


def test_the_rest_make_up_for_a_bot_that_drops_out_and_for_what_it_carried():
    with team_trial(AXES, *grove((5, 0), (-5, 0), (0, 6))) as world:
        goal = world.team.submit("!obtain oak_log 8", 90)
        world.until(lambda: held(world, "oak_log")["Bob"])
        world.team.kill("Bob")
        world.until(lambda: goal.result)
        assert goal.result.ok, world.story()
        assert held(world, "oak_log")["Ada"] >= 8


def test_it_says_how_far_it_got_when_there_is_no_more():
    with team_trial("give Ada oak_log 3", companion__forbidden_skills=["explore"]) as world:
        result = world.run("!obtain oak_log 8", 200)
        assert not result.ok
        assert "the team has 3 of 8 oak_log" in result.reason
