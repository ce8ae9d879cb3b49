import shutil
from dataclasses import replace

import numpy as np
import pytest

from cairn.chat.commands import read_command
from cairn.chat.understanding import understand
from cairn.config.building import BuildingConfig
from cairn.game.game import load_game
from cairn.schematics.blueprint import draw_up
from cairn.schematics.library import SHIPPED, find_design
from cairn.schematics.parts import Share, bands
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.skills import BuildFromSchematic

GAME = load_game("1.21.11")
HOUSE = draw_up(GAME, find_design(BuildingConfig(), "house").schematic).at((10, 64, -20))


@pytest.mark.parametrize("count", [2, 3, 4, 7])
def test_regions_hold_each_block_once_and_like_numbers_of_them(count):
    shares = [Share(HOUSE, which + 1, count) for which in range(count)]
    assert (sum(share.blueprint.solid for share in shares) == HOUSE.solid).all()
    sizes = [share.blueprint.solid.sum() for share in shares]
    assert max(sizes) - min(sizes) <= 2 * HOUSE.size[1]
    for beside in ((0, 64, -40), (12, 90, 0)):
        assert sum(share.is_in_region(beside) for share in shares) == 1


@pytest.mark.parametrize("turned", [False, True])
def test_a_design_is_cut_where_its_sides_are_alike(turned):
    states = np.full((10, 8, 8), GAME.blocks.state("stone"), np.int32)
    states[:4, 2:] = GAME.blocks.state("air")
    porched = replace(HOUSE, states=states.transpose(2, 1, 0) if turned else states)
    halves = (Share(porched, which, 2).blueprint.solid.sum(axis=(0, 2)) for which in (1, 2))
    assert [half.tolist() for half in halves] == [[40] * 2 + [24] * 6] * 2


def test_a_band_is_at_least_three_layers_and_the_last_ends_at_the_top():
    assert bands(HOUSE, 1) == [6]
    assert bands(HOUSE, 2) == [3, 6]
    assert bands(HOUSE, 50) == [3, 6]


def test_layers_alone_are_a_limit_but_a_region_is_supplied_to_its_top():
    assert Share(HOUSE, layers=1).supplied.solid.sum() == HOUSE.solid[:, 0].sum()
    assert Share(HOUSE, 1, 2, layers=1).supplied.bill() == Share(HOUSE, 1, 2).blueprint.bill()


def test_a_part_survives_being_written_as_a_command():
    call = BuildFromSchematic(file="a b", rotation=90, part="2/4", layers=3, gather=False)
    assert str(call) == "build_from_schematic 'a b' 90 part=2/4 layers=3 gather=false"
    assert read_command(f"!{call}") == call


@pytest.mark.parametrize("part", ["0/2", "3/2", "1/101", "2", "a/b", "1/2/3"])
def test_a_part_that_is_none_is_refused(part):
    with pytest.raises(InputError, match="takes a part such as 2/4"):
        read_command(f"!build_from_schematic house part={part}")


@pytest.mark.parametrize(
    ("words", "files", "found"),
    [
        ("build the cottage", [], "house"),
        (
            "build the cottage",
            ["tower", "green-cottage-v3", "green-cottage-v2"],
            "green-cottage-v2",
        ),
        ("build the cottage", ["MyCottage"], "MyCottage"),
        ("build a house", ["run-down-house"], "house"),
        ("build a birch hut", [], "shelter in birch"),
    ],
)
def test_a_design_is_found_by_a_word_of_its_name(tmp_path, words, files, found):
    for name in files:
        shutil.copy(SHIPPED / "shelter.yaml", tmp_path / f"{name}.yaml")
    (step,) = understand(words, GAME, "").steps
    design = find_design(BuildingConfig(folder=str(tmp_path)), step.file)
    assert design.name_in(design.wood) == found
