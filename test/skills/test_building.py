import random

import pytest
import yaml

from cairn.config.building import BuildingConfig
from cairn.game.game import load_game
from cairn.schematics.blueprint import draw_up
from cairn.schematics.library import find_design
from cairn.skills.building.inspection import inspect
from cairn.skills.building.ways import Foothold
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Checkpoint
from cairn.vocabulary.skills import BuildFromSchematic
from support.arena import Arena
from support.bot import NAME, trial
from support.rehearsal import Rehearsal

GAME = load_game("1.21.11")
ANCHOR = (3, -60, 3)
KEY = {
    "P": "oak_planks",
    "S": "stone",
    "G": "glass",
    "x": "oak_log[axis=x]",
    "t": "oak_stairs[facing=west,half=top]",
    "=": "oak_slab[type=double]",
    "-": "oak_slab[type=top]",
    "r": "oak_trapdoor[facing=south,half=top,open=true]",
    "d": "oak_door[facing=south,half=lower,hinge=right]",
    "D": "oak_door[facing=south,half=upper,hinge=right]",
    "b": "red_bed[facing=east,part=foot]",
    "B": "red_bed[facing=east,part=head]",
    "i": "wall_torch[facing=south]",
    "c": "chest[facing=south,type=right]",
    "C": "chest[facing=south,type=left]",
    "1": "chest[facing=south]",
    "l": "lantern[hanging=true]",
    "u": "barrel[facing=up]",
    "3": "candle[candles=3]",
    "v": "vine[north=true]",
}
FITTINGS = ["PdP=u ..... bB.cC", "PDPt3 r.i.. ...-.", "..x.. ..... ....."]
TOWER = ["P"] * 8


def design(tmp_path, layers):
    (tmp_path / "work.yaml").write_text(yaml.dump({"key": KEY, "layers": layers}))
    return BuildingConfig(folder=str(tmp_path))


def blueprint_of(config, name="work", rotation=0, wood="oak"):
    return draw_up(GAME, find_design(config, name).schematic, rotation, wood).at(ANCHOR)


def call(name="work", **fields):
    return BuildFromSchematic(file=name, **dict(zip("xyz", ANCHOR, strict=True)), **fields)


def gifts(items):
    return [f"give {NAME} {item} {count}" for item, count in items.items()]


def wrong_on_the_server(run, blueprint):
    """Also whatever stands round it."""
    (x, y, z), (width, height, length) = blueprint.anchor, blueprint.size
    cells = [
        (x + dx, y + dy, z + dz)
        for dx in range(-6, width + 6)
        for dy in range(height + 3)
        for dz in range(-6, length + 6)
    ]
    states = run.server.call(lambda world: [world.block_at(*cell) for cell in cells])
    return {
        cell: GAME.blocks.name(state)
        for cell, state in zip(cells, states, strict=True)
        if state != (blueprint.state_at(cell) or 0)
    }


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize(
    "layers",
    [
        pytest.param(FITTINGS, id="fittings"),
        pytest.param(["SSSS " * 4, *["SSSS S..S S..S SSSS"] * 4, "SSSS " * 4], id="sealed box"),
        pytest.param(["...", "...", "...", ".x."], id="afloat"),
        pytest.param(["111 ... PPP .v.", "... ... PPP ...", "... ... PPP ...", "_"], id="singles"),
        pytest.param(["P.", "P.", "Pl", "PP"], id="hanging"),
    ],
)
def test_the_planner_finishes_and_leaves_nothing_behind(tmp_path, layers, rotation):
    blueprint, arena = blueprint_of(design(tmp_path, layers), rotation=rotation), Arena()
    inside = Foothold(ANCHOR[0] + 1, 16 * ANCHOR[1], ANCHOR[2] + 1)
    done = Rehearsal(arena.map, blueprint, inside).run()
    found = inspect(blueprint, arena.map, done.scaffold)
    assert (found.faults, found.blemishes) == ([], [])
    assert done.planner.way_out(done.situation()).legs or not blueprint.covers(*done.here[::2])


def test_fittings_come_out_right_though_it_is_cancelled_at_random(tmp_path):
    config = design(tmp_path, FITTINGS)
    blueprint = blueprint_of(config, rotation=180)
    setup = gifts(blueprint.bill() | {"dirt": 12})
    with trial(*setup, "fill 3 -60 3 7 -60 5 short_grass", building__folder=config.folder) as run:
        outcome, cuts = run.interrupted(call(rotation=180), random.Random(1))
        assert outcome.ok and cuts > 3, outcome.reason
        assert wrong_on_the_server(run, blueprint) == {}
        assert run.inventory.keys() <= {"dirt", "wheat_seeds"}


def test_a_bot_that_has_lost_its_checkpoint_still_takes_its_tower_down(tmp_path):
    config = design(tmp_path, TOWER)
    with trial(*gifts({"oak_planks": 8, "dirt": 20}), building__folder=config.folder) as run:
        errand = run.bot.start(call(), Checkpoint())
        run.until(lambda: len(errand.progress.state.scaffold) >= 6)
        errand.cancel()
        run.bot._runner._pilot = None  # As in a new process, it knows only what is in memory.
        run.command(f"tp {NAME} -2.5 -60 -2.5")
        result = run.run(BuildFromSchematic(file="work"))
        assert result.ok, result.reason
        assert wrong_on_the_server(run, blueprint_of(config)) == {}
        assert run.bot.memory.sites.all("overworld") == []


def test_it_digs_ground_but_what_people_built_only_when_told(tmp_path):
    config = design(tmp_path, ["PPP P.P"])
    setup = ("setblock 3 -60 3 white_wool", "fill 4 -60 3 4 -60 4 dirt")
    with trial(*setup, *gifts({"oak_planks": 5}), building__folder=config.folder) as run:
        result = run.run(call())
        assert result.code == Code.INCOMPLETE
        assert "4 of 5 blocks right; 3 -60 3 has white_wool, not oak_planks" in result.reason
        assert wrong_on_the_server(run, blueprint_of(config)) == {(3, -60, 3): "white_wool"}
        assert run.run(call(clear=True)).ok
        assert wrong_on_the_server(run, blueprint_of(config)) == {}


def test_it_fetches_in_loads_and_only_from_allowed_chests(tmp_path):
    config = design(tmp_path, ["PPP", "GGG"])
    setup = [
        *(f"setblock {x} -60 -7 chest" for x in (-7, -9)),
        "item replace block -7 -60 -7 container.0 with oak_planks 64",
        "item replace block -7 -60 -7 container.1 with glass 2",
        "item replace block -9 -60 -7 container.0 with glass 64",
        f"give {NAME} bread {35 * 64}",
    ]
    settings = {"building__folder": config.folder, "memory__usable_chests": [[-7, -60, -7]]}
    with trial(*setup, **settings) as run:
        errand = run.bot.start(call(), Checkpoint())
        run.until(lambda: errand.outcome)
        assert errand.outcome.code == Code.MISSING_ITEM
        assert "lacks 1 glass; 5 of 6 blocks right" in errand.outcome.reason
        assert run.inventory == {"bread": 35 * 64}


def test_a_shelter_is_made_of_the_wood_at_hand_on_free_ground():
    chest = "setblock 0 -60 2 chest", "item replace block 0 -60 2 container.0 with spruce_log 12"
    fence = "fill -3 -60 -3 3 -60 -3 oak_fence"
    with trial(*chest, fence, memory__usable_chests=[[0, -60, 2]]) as run:
        result = run.run("!build_from_schematic shelter")
        assert result.ok, result.reason
        assert result.reason.startswith("built shelter in spruce at")
        anchor = tuple(map(int, result.reason.split(":")[0].split()[-3:]))
        blueprint = blueprint_of(BuildingConfig(), "shelter", wood="spruce").at(anchor)
        others = set(wrong_on_the_server(run, blueprint).values())
        assert others <= {"oak_fence", "crafting_table", "chest"}
        assert "7" in run.server.command("fill -3 -60 -3 3 -60 -3 air replace oak_fence")


def test_what_cannot_be_had_is_reported_and_the_rest_is_built(tmp_path):
    (tmp_path / "work.yaml").write_text("key: {P: oak_planks, s: spawner}\nlayers: [sP, PP]")
    with trial(*gifts({"oak_log": 1, "dirt": 8}), building__folder=str(tmp_path)) as run:
        result = run.run(call())
        assert result.code == Code.MISSING_ITEM
        assert "lacks 1 spawner; 3 of 4 blocks right" in result.reason
        refusal = run.run(call("../work"))
        assert refusal.code == Code.BAD_INPUT and "no design called" in refusal.reason
        assert run.run(BuildFromSchematic(file="work", x=0, y=319, z=0)).code == Code.BAD_INPUT
