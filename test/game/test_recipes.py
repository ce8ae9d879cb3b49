import pytest

from cairn.game.game import load_game
from cairn.game.table import TABLE_OF_VERSION

RECIPES = load_game("1.21.11").recipes


def grid(text):
    return [name.strip(".") for name in text.split()]


@pytest.mark.parametrize("version", ["1.21", "1.21.4", "1.21.11", "26.1"])
@pytest.mark.parametrize(
    ("cells", "made"),
    [
        (". . . stripped_birch_wood", ("birch_planks", 4)),
        ("oak_planks birch_planks warped_planks bamboo_planks", ("crafting_table", 1)),
        (". oak_planks . spruce_planks", ("stick", 4)),
        (". . . . . charcoal . . stick", ("torch", 4)),
        ("cobblestone blackstone cobbled_deepslate . stick . . stick .", ("stone_pickaxe", 1)),
        ("iron_ingot iron_ingot . iron_ingot stick . . stick .", ("iron_axe", 1)),
        (". iron_ingot iron_ingot . stick iron_ingot . stick .", ("iron_axe", 1)),
        ("flint . . iron_ingot", ("flint_and_steel", 1)),
        ("red_dye . lime_wool .", ("red_wool", 1)),
        (". stick . stick charcoal stick oak_log birch_log oak_wood", ("campfire", 1)),
        ("red_wool red_wool blue_wool oak_planks oak_planks oak_planks . . .", None),
        ("oak_planks birch_planks . .", None),
        ("oak_planks . . oak_planks", None),
        ("red_dye red_wool . .", None),
        (". . . .", None),
    ],
)
def test_matching(version, cells, made):
    recipe = load_game(version).recipes.match(grid(cells))
    assert (recipe and recipe[:2]) == made


@pytest.mark.parametrize("version", sorted(set(TABLE_OF_VERSION.values())))
def test_every_recipe_laid_out_makes_its_own_result(version):
    game = load_game(version)
    for recipe in game.recipes:
        items = [max(cell, default="") for cell in recipe.ingredients]
        cells = recipe.laid_out(items, 3 if recipe.needs_table else 2)
        assert game.recipes.match(cells).result == recipe.result
        assert all(item in game.items for cell in recipe.ingredients for item in cell)


def test_what_minecraft_data_has_wrong():
    assert load_game("1.21.4").recipes.match(["resin_clump"] * 9).result == "resin_block"
    assert len(load_game("1.21").recipes.making("map")) == 1
    assert len(RECIPES.making("chest")) == 1


def test_smelting():
    inputs = (
        "raw_iron",
        "deepslate_gold_ore",
        "cobblestone",
        "oak_log",
        "beef",
        "crimson_stem",
        "dirt",
    )
    assert [RECIPES.smelted(item) for item in inputs] == [
        *("iron_ingot", "gold_ingot", "stone", "charcoal", "cooked_beef", None, None)
    ]
    assert RECIPES.smelting_into("iron_ingot") == ("deepslate_iron_ore", "iron_ore", "raw_iron")
    assert (RECIPES.smelted("beef", "blast_furnace"), RECIPES.smelted("beef", "smoker")) == (
        None,
        "cooked_beef",
    )
    assert load_game("1.21.4").recipes.smelted("oak_leaves") is None


def test_fuel():
    fuels = (
        "lava_bucket",
        "coal",
        "oak_planks",
        "wooden_axe",
        "oak_slab",
        "stick",
        "warped_planks",
    )
    assert [RECIPES.burn_ticks(item) for item in fuels] == [20000, 1600, 300, 200, 150, 100, 0]
