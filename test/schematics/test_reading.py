import gzip

import pytest

from cairn.codec import nbt
from cairn.config.building import BuildingConfig
from cairn.game.game import load_game
from cairn.game.joining import joined
from cairn.game.support import has_support, other_half
from cairn.schematics.blueprint import draw_up
from cairn.schematics.fitting import fitted_state
from cairn.schematics.formats import MAX_BYTES
from cairn.schematics.library import WOODS, files_named_in, find_design, read_schematic
from cairn.schematics.schematic import Entry
from cairn.vocabulary.codes import InputError
from support.paths import DATA, needs_data

GAME = load_game("1.21.11")
FILES = DATA / "schematics"
PUBLISHED = {
    "smallhouse1.schem": ((21, 28, 20), 3201),
    "green-cottage-v2.schem": ((17, 12, 12), 627),
    "green-cottage-v3.schem": ((17, 12, 12), 627),
    "cube-v3.schem": ((3, 3, 3), 20),
    "crafting-nook-v3.schem": ((5, 4, 5), 56),
    "hut.litematic": ((5, 5, 5), 101),
    "coordinates.litematic": ((12, 10, 13), 34),
    "round-trip-v7.litematic": ((4, 2, 4), 19),
    # Its top layer is all structure void.
    "run-down-house.nbt": ((11, 8, 11), 367),
    "redstone-sample.nbt": ((3, 2, 3), 12),
}


class AsBuilt:
    def __init__(self, blueprint):
        self.block_at = lambda *cell: blueprint.state_at(cell) or 0


def sponge(**changes):
    sides = dict.fromkeys(("Width", "Height", "Length"), nbt.Short(1))
    return {"Version": 2, **sides, "Palette": {"minecraft:stone": 0}, "BlockData": b"\0"} | changes


def region(x, size, *names, cells=0):
    return {
        "Position": {"x": x, "y": 0, "z": 0},
        "Size": dict(zip("xyz", size, strict=True)),
        "BlockStatePalette": [{"Name": f"minecraft:{name}"} for name in names],
        "BlockStates": nbt.LongArray([cells]),
    }


def written(tmp_path, content):
    path = tmp_path / "design.schem"
    path.write_bytes(gzip.compress(nbt.dumps(content)) if isinstance(content, dict) else content)
    return path


@needs_data
@pytest.mark.parametrize("name", PUBLISHED)
def test_published_files_load_on_the_oldest_and_newest_versions(name):
    for version in ("1.21", "26.1"):
        blueprint = draw_up(load_game(version), read_schematic(FILES / name))
        assert (blueprint.size, blueprint.solid.sum()) == PUBLISHED[name]
        assert not blueprint.unknown


@needs_data
@pytest.mark.parametrize("rotation", [0, 90, 270])
@pytest.mark.parametrize("name", ["smallhouse1.schem", "green-cottage-v2.schem", "hut.litematic"])
def test_what_vanilla_shaped_and_held_up_follows_our_rules_however_it_is_turned(name, rotation):
    blueprint = draw_up(GAME, read_schematic(FILES / name), rotation)
    world = AsBuilt(blueprint)
    for cell, state in blueprint.cells(blueprint.solid):
        assert joined(GAME, world, cell, state) == state
        assert cell[1] == 0 or has_support(GAME, world, cell, state)
        rest = other_half(GAME, cell, state) or cell
        assert GAME.blocks.name(world.block_at(*rest)) == GAME.blocks.name(state)


@needs_data
def test_the_bill_counts_a_door_once_and_offers_a_twin_for_infested_blocks():
    hut = read_schematic(FILES / "hut.litematic")
    rest = {"oak_planks": 52, "glass": 3, "chest": 2, "oak_door": 1, "furnace": 1}
    assert draw_up(GAME, hut).bill() == {"stone_bricks": 41, **rest}
    exact = draw_up(GAME, hut, at_hand={"infested_stone_bricks"})
    assert exact.bill() == {"infested_stone_bricks": 36, "stone_bricks": 5, **rest}


@pytest.mark.parametrize(
    ("name", "properties", "quarters", "state"),
    [
        ("grass", {}, 0, "short_grass"),
        ("chain", {"axis": "x"}, 1, "iron_chain[axis=z]"),
        ("cauldron", {"level": "2"}, 0, "water_cauldron[level=2]"),
        ("cobblestone_wall", {"north": "true"}, 1, "cobblestone_wall[east=low]"),
        ("oak_fence", {"north_east": "true", "west": "true"}, 2, "oak_fence[east=true]"),
        ("oak_sign", {"rotation": "13"}, 1, "oak_sign[rotation=1]"),
        ("rail", {"shape": "south_west"}, 1, "rail[shape=north_west]"),
        ("rail", {"shape": "north_south"}, 1, "rail[shape=east_west]"),
        ("oak_stairs", {"facing": "north"}, 3, "oak_stairs[facing=west]"),
    ],
)
def test_old_names_are_brought_up_to_date_and_turned(name, properties, quarters, state):
    fitted = fitted_state(GAME.blocks, Entry.of(name, properties), quarters)
    assert fitted == GAME.blocks.parse(state)


def test_every_state_of_the_game_can_be_turned():
    for name in GAME.blocks.select("* !#air"):
        for state in GAME.blocks[name].states[::7]:
            entry = Entry.of(name, GAME.blocks.properties(state))
            there = fitted_state(GAME.blocks, entry, 1)
            back = Entry.of(name, GAME.blocks.properties(there))
            assert fitted_state(GAME.blocks, back, 3) == state


def test_regions_keep_their_places_and_unknown_blocks_are_counted(tmp_path):
    regions = {
        "a": region(0, (-2, 1, 1), "air", "stone", "dirt", cells=0b1001),
        "b": region(2, (1, 1, 1), "mod_block"),
    }
    blueprint = draw_up(GAME, read_schematic(written(tmp_path, {"Regions": regions})))
    stone, dirt = map(GAME.blocks.state, ("stone", "dirt"))
    assert [blueprint.state_at((x, 0, 0)) for x in range(4)] == [stone, dirt, None, None]
    assert blueprint.unknown == {"mod_block": 1}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is not a schematic"),
        (b"<html>", "is not a schematic"),
        (gzip.compress(nbt.dumps(sponge()))[:-9], "cut short"),
        (gzip.compress(bytes(4 * MAX_BYTES), 1), "larger than 4 MB"),
        (b"\x0a\0\0" * 5000, "is not a schematic"),
        ({"Level": 1}, "is not a Sponge schematic"),
        ({"Blocks": b"\1", "Width": 1}, "MCEdit's old format"),
        (sponge(Version=1), "other than 2 and 3"),
        (sponge(Width=nbt.Short(-1)), "measures 65535 by 1 by 1; the limits are 96"),
        (sponge(BlockData=b"\7"), "is damaged"),
        (sponge(BlockData=b"\0\0"), "is damaged"),
        (sponge(Palette={"minecraft:stone": 2**31 - 1}), "more than 4,096 kinds"),
        (sponge(Palette={"minecraft:air": 0}), "holds no blocks"),
        ({"Regions": {"a": region(0, (2**30, 1, 1), "stone")}}, "the limits are"),
        ({"Regions": {"a": region(0, (1, 1, 1), "stone", cells=3)}}, "is damaged"),
        ({"Regions": {"a": region(0, (9, 9, 9), "stone")}}, "is damaged"),
        ({"Regions": {str(x): region(x, (1, 1, 1), "stone") for x in (0, 2**30)}}, "the limits"),
        ({"size": [1, 1, 1], "palette": [{}], "blocks": []}, "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_in_one_sentence(tmp_path, capfd, content, words):
    with pytest.raises(InputError, match=rf"^design\.schem .*{words}.*\.$"):
        read_schematic(written(tmp_path, content))
    assert capfd.readouterr().err == ""


def test_a_goal_names_only_what_is_in_the_folder_or_was_given_at_the_command_line(tmp_path):
    outside = written(tmp_path, sponge())
    folder = tmp_path / "designs"
    folder.mkdir()
    (folder / "Guard Tower.schem").write_bytes(outside.read_bytes())
    config = BuildingConfig(folder=str(folder))
    assert find_design(config, "guard_tower").name == "Guard Tower"
    for name in (str(outside), "../design.schem", "design", "*", "birch guard tower"):
        with pytest.raises(InputError, match="There is no design called"):
            find_design(config, name)
    given = BuildingConfig(files=files_named_in(f"!build_from_schematic {outside} 0 64 0"))
    assert find_design(given, str(outside)).name == "design"


@pytest.mark.parametrize("name", ["house", "shelter"])
def test_shipped_designs_come_in_every_wood(name):
    for wood in WOODS:
        design = find_design(BuildingConfig(), f"{wood} {name}")
        assert find_design(BuildingConfig(), design.name_in(wood)) == design
        blueprint = draw_up(GAME, design.schematic, wood=design.wood)
        assert {f"{wood}_planks", f"{wood}_door"} <= blueprint.bill().keys()
        assert not blueprint.unknown
