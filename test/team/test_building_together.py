import yaml

from cairn.chat.commands import read_command
from cairn.game.game import load_game
from cairn.team.tasks import TaskState
from support.team import team_trial

BLOCKS = load_game("1.21.11").blocks
GOAL = "!build_from_schematic work 3 -60 3"
CHEST = -3, -60, 0


def folder_with(tmp_path, layers):
    drawing = {"key": {"P": "oak_planks", "G": "glass"}, "layers": layers}
    (tmp_path / "work.yaml").write_text(yaml.dump(drawing))
    return str(tmp_path)


def chest_with(**items):
    slots = enumerate(items.items())
    fill = "item replace block {} {} {} container.{} with {} {}"
    return ["setblock {} {} {} chest".format(*CHEST)] + [
        fill.format(*CHEST, slot, item, count) for slot, (item, count) in slots
    ]


def standing(trial):
    """All that is above the ground at the site and round it."""
    cells = [(x, y, z) for x in range(-2, 18) for y in range(-60, -48) for z in range(-4, 14)]
    states = trial.server.call(lambda world: [world.block_at(*cell) for cell in cells])
    return {cell: BLOCKS.name(state) for cell, state in zip(cells, states, strict=True) if state}


def wall(length, height, block="oak_planks"):
    return {(3 + x, -60 + y, 3): block for x in range(length) for y in range(height)}


def builders(trial):
    spans = (span for span in trial.graph.spans() if span.title.startswith("build layers"))
    return {span.bot for span in spans if span.outcome == "done"}


def test_bots_on_one_spot_share_a_chest_that_holds_just_enough(tmp_path):
    settings = {
        "building__folder": folder_with(tmp_path, ["PPPPPPPP PPPPPPPP", "GGGGGGGG GGGGGGGG"]),
        "memory__usable_chests": [CHEST],
    }
    with team_trial(*chest_with(oak_planks=16, glass=16), **settings) as trial:
        result = trial.run(GOAL)
        assert result.ok and "32 of 32 blocks right" in result.reason, trial.story()
        assert builders(trial) == {"Ada", "Bob"}
        assert not trial.graph.having(TaskState.FAILED), trial.story()
        assert len(standing(trial)) == 32


def test_what_one_bot_carries_is_dealt_out(tmp_path):
    folder = folder_with(tmp_path, ["G" * 11] * 3)
    with team_trial("give Bob glass 33", building__folder=folder) as trial:
        assert trial.run(GOAL).ok, trial.story()
        assert builders(trial) == {"Ada", "Bob"}
        assert standing(trial) == wall(11, 3, "glass")


def test_it_outlasts_a_bot_on_its_tower_and_then_the_coordinator(tmp_path):
    settings = {
        "building__folder": folder_with(tmp_path, ["PPPP"] * 8),
        "memory__usable_chests": [CHEST],
        "team__file": str(tmp_path / "graph.sqlite"),
    }
    with team_trial(*chest_with(oak_planks=64, dirt=64), **settings) as trial:
        trial.team.submit(GOAL, 180)
        bob = trial.team.bots["Bob"]
        trial.until(lambda: any(len(it.scaffold) > 1 for it in bob.memory.sites.all("overworld")))
        trial.team.kill("Bob")
        trial.wait(10)
        trial.team.restart_coordinator()
        assert trial.run(GOAL).ok, trial.story()
        assert standing(trial) == wall(4, 8)
        calls = [read_command(part.goal) for task in trial.graph for part in task.parts]
        assert sum(call.survey for call in calls) == 1


def test_a_region_is_taken_up_again_after_its_bot_has_died(tmp_path):
    settings = {
        "building__folder": folder_with(tmp_path, ["G" * 8] * 2 + ["P" * 8] * 2),
        "memory__usable_chests": [CHEST],
    }
    with team_trial(*chest_with(oak_planks=16, glass=16, dirt=64), **settings) as trial:
        goal = trial.team.submit(GOAL, 90)
        trial.until(
            lambda: 0 < trial.inventory("Bob")["glass"] < 8 and trial.inventory("Bob")["oak_planks"]
        )
        trial.command("kill Bob")
        trial.until(lambda: goal.result)
        assert goal.result.ok, trial.story()
        spans = [span for span in trial.graph.spans() if span.title.startswith("build layers")]
        assert [span.outcome for span in spans].count("done") == 2, trial.story()
