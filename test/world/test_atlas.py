import numpy as np
import pytest

from cairn.game.colours import block_colours
from cairn.game.game import load_game
from cairn.game.table import TABLE_OF_VERSION
from cairn.world import atlas
from cairn.world.atlas import Area, Atlas, is_underground
from cairn.world.percept import BodyState, Percept
from cairn.world.vicinity import AWKWARD, BLOCKED, FREE, UNKNOWN, exposed_blocks, occupancy
from cairn.world.view import View
from support.arena import Arena

AREA = Area(-5, -7, 20, 12)


@pytest.fixture
def arena():
    return Arena(chunks=1)


def put(arena, name, x, ys, z):
    for y in ys:
        arena.map.set_block(x, y, z, arena.game.blocks.parse(name))


def colour(arena, name):
    return block_colours(arena.game.blocks)[arena.game.blocks.state(name)].tolist()


def pixel(picture, x, z):
    return picture[z - AREA.z, x - AREA.x].tolist()


def view_of(arena, position=(0.5, -60, 0.5)):
    return View(arena.game, Percept(body=BodyState(position=position)), arena.map)


@pytest.mark.parametrize("version", [min(TABLE_OF_VERSION), max(TABLE_OF_VERSION)])
def test_blocks_have_the_hue_that_players_know(version):
    blocks = load_game(version).blocks
    colours = block_colours(blocks)
    for channel, names in enumerate(
        ("lava red_wool netherrack", "grass_block oak_leaves", "water blue_concrete lapis_ore")
    ):
        for name in names.split():
            assert colours[blocks.state(name), :3].argmax() == channel, name
    assert not colours[blocks.air, 3].any()
    assert colours[blocks.water, 3].all()


def test_a_picture_follows_changes_and_draws_only_what_changed(arena, monkeypatch):
    pictures, drawn, draw = Atlas(), [], atlas._drawn
    monkeypatch.setattr(atlas, "_drawn", lambda *given: drawn.append(1) or draw(*given))
    assert pixel(pictures.picture(arena.map, AREA), -3, 2) == colour(arena, "grass_block")
    for name in ("sand", "red_wool"):
        put(arena, name, -3, [-61], 2)
        put(arena, "glass", -3, [-50], 2)
        assert pixel(pictures.picture(arena.map, AREA), -3, 2) == colour(arena, name)
    assert len(drawn) == 4 + 2


def test_it_remembers_the_surface_of_what_is_unloaded(arena):
    pictures = Atlas()
    before = pictures.picture(arena.map, AREA)
    arena.map.unload(0, 0)
    assert np.array_equal(pictures.picture(arena.map, AREA), before)
    assert pixel(Atlas().picture(arena.map, AREA), 3, 3)[3] == 0


def test_hills_cast_shade_and_deep_water_is_darker(arena):
    put(arena, "grass_block", 0, [-58], 0)
    put(arena, "water", 5, [-61], 0)
    put(arena, "water", 8, range(-63, -60), 0)
    picture = Atlas().picture(arena.map, AREA)
    assert pixel(picture, 0, 0)[1] > pixel(picture, 0, -3)[1] > pixel(picture, 0, 1)[1]
    assert sum(pixel(picture, 8, 0)) < sum(pixel(picture, 5, 0))


def test_a_slice_shows_tunnels_and_ore_in_dark_rock(arena):
    put(arena, "air", 0, [-63, -62], 0)
    put(arena, "diamond_ore", 2, [-63], 0)
    put(arena, "dirt", 4, [-63], 0)
    put(arena, "air", 4, [-62], 0)
    picture = Atlas().picture(arena.map, AREA, depth=-63)
    assert pixel(picture, 2, 0)[2] > 150
    assert sum(pixel(picture, 4, 0)[:3]) > 2 * sum(pixel(picture, 6, 0)[:3])
    assert pixel(picture, 0, 0) != pixel(picture, 6, 0)


def test_rock_overhead_is_underground_but_not_a_tree_or_a_roof(arena):
    put(arena, "stone", 0, range(-50, -47), 0)
    put(arena, "oak_leaves", 1, range(-56, -48), 0)
    put(arena, "oak_planks", 2, [-57], 0)
    assert [is_underground(arena.map, (x, -60, 0)) for x in (0, 1, 2, 99)] == [True] + [False] * 3


def test_occupancy_tells_walls_from_steps(arena):
    put(arena, "stone", 1, [-60], 0)
    put(arena, "stone", 2, [-60, -59], 0)
    put(arena, "lava", 3, [-61], 0)
    put(arena, "water", 4, [-61], 0)
    put(arena, "air", 5, range(-64, -60), 0)
    put(arena, "air", 6, range(-63, -60), 0)
    put(arena, "lava", 7, [-62], 0)
    row = occupancy(view_of(arena), Area(0, 0, 17, 1))[0].tolist()
    assert row[:8] == [FREE, FREE, BLOCKED, BLOCKED, AWKWARD, AWKWARD, FREE, FREE]
    assert row[15:] == [FREE, UNKNOWN]


def test_only_blocks_with_an_open_face_are_exposed(arena):
    put(arena, "gold_block", -2, [-57], 1)
    positions, colours = exposed_blocks(view_of(arena), 3, 3)
    found = dict(zip(map(tuple, positions.tolist()), colours.tolist(), strict=True))
    assert found.pop((-2, -57, 1)) == colour(arena, "gold_block")
    assert set(found) == {(x, -61, z) for x in range(-3, 4) for z in range(-3, 4)}


def test_the_oldest_ground_is_forgotten_on_a_long_journey(arena, monkeypatch):
    monkeypatch.setattr(atlas, "MOST_TILES", 1)
    drawn = Atlas()
    drawn.chart(arena.map, [(-1, -1), (0, 0)])
    arena.map.columns.clear()
    picture = drawn.picture(arena.map, AREA)
    assert (pixel(picture, -1, -1)[3], pixel(picture, 1, 1)[3]) == (0, 255)
