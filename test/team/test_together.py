"""Whole bots that work together on the simulator."""

from cairn.bench.suites.loading import load_suite
from support.bot import tree
from support.team import team_trial


def test_three_bots_on_one_spot_hand_their_items_to_the_right_one():
    setup = ("give Ada iron_ingot 2", "give Bob iron_ingot 1", "give Cyd oak_planks 6")
    with team_trial(*setup, "give Ada stone 1", bots=3) as trial:
        assert trial.run("make an iron pickaxe").ok, trial.story()
        assert sum(trial.inventory(name)["iron_pickaxe"] for name in trial.team.bots) == 1
        assert trial.inventory("Ada")["stone"] == 1
        assert not any(span.outcome == "failed" for span in trial.graph.spans()), trial.story()


def test_items_change_hands_through_a_chest():
    setup = ("setblock 3 -60 0 chest", "give Ada iron_ingot 1", "give Bob iron_ingot 1")
    with team_trial(*setup, team__chest=(3, -60, 0)) as trial:
        assert trial.run("make shears").ok, trial.story()
        assert trial.inventory("Ada") + trial.inventory("Bob") == {"shears": 1}
        assert [span.title.split()[0] for span in trial.graph.spans()] == [
            "deposit",
            "withdraw",
            "obtain",
        ]


def test_two_bots_bake_a_cake_from_a_farm_and_a_pen():
    [task] = load_suite("cake").goals
    setup = [f"execute positioned 0 -60 0 run {command}" for command in task.setup]
    # This hen is about to lay, which spares the test five minutes.
    hen = "summon chicken -10 -60 0 {EggLayTime:200}"
    with team_trial(*setup, hen, "give Ada bucket 2", "give Bob bucket 1") as trial:
        assert trial.run(task.goal).ok, trial.story()
        carried = trial.inventory("Ada") + trial.inventory("Bob")
        assert (carried["cake"], carried["bucket"]) == (1, 3)
        fetchers = {span.bot for span in trial.graph.spans() if span.title.startswith("obtain")}
        assert fetchers == {"Ada", "Bob"}


def test_the_maker_is_killed_and_so_is_the_coordinator(tmp_path):
    setup = ("give Ada oak_planks 3", "give Ada crafting_table 1", "give Bob stick 2")
    settings = {"team__file": str(tmp_path / "graph"), "team__patience": 1}
    with team_trial(*setup, *tree(5, 5), "give Bob wooden_axe 1", **settings) as trial:
        trial.team.submit("make a wooden pickaxe")
        trial.until(lambda: trial.inventory("Ada")["stick"] == 2)
        trial.team.kill("Ada")
        trial.team.restart_coordinator()
        assert trial.run("make a wooden pickaxe").ok, trial.story()
        assert trial.inventory("Bob")["wooden_pickaxe"] == 1
        assert not trial.team.coordinator.goals
