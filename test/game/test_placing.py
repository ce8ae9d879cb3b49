import pytest

from cairn.game.collision import box_around
from cairn.game.geometry import Face
from cairn.game.placing import placed_state
from cairn.game.sight import Hit
from cairn.game.support import has_support
from cairn.game.using import menu_of, reacts_to_use, toggled
from support.scene import Scene

HERE, ABOVE, BEYOND = (0, 0, 0), (0, 1, 0), (0, 0, 1)
FLOOR = Hit((0, -1, 0), Face.UP, (0.7, 0.0, 0.5), 2)
WALL = Hit(BEYOND, Face.NORTH, (0.5, 0.7, 1.0), 2)
ON_IT = Hit(HERE, Face.UP, (0.5, 0.5, 0.5), 2)


def place(scene, item, hit=FLOOR, **options):
    """By a player who looks south and a little down."""
    return placed_state(scene.game, scene, item, hit, 0, 30, **options)


def states(scene, texts):
    return {cell: scene.game.blocks.parse(text) for cell, text in texts.items()}


@pytest.mark.parametrize(
    ("item", "hit", "result"),
    [
        ("oak_log", FLOOR, "oak_log[axis=y]"),
        ("oak_log", WALL, "oak_log[axis=z]"),
        ("furnace", FLOOR, "furnace[facing=north]"),
        ("oak_stairs", FLOOR, "oak_stairs[facing=south,half=bottom]"),
        ("oak_stairs", WALL, "oak_stairs[facing=south,half=top]"),
        ("oak_slab", WALL, "oak_slab[type=top]"),
        ("oak_trapdoor", WALL, "oak_trapdoor[facing=north,half=top]"),
        ("torch", FLOOR, "torch"),
        ("torch", WALL, "wall_torch[facing=north]"),
        ("ladder", FLOOR, "ladder[facing=north]"),
        ("lever", FLOOR, "lever[face=floor,facing=south]"),
        ("oak_sign", FLOOR, "oak_sign[rotation=8]"),
        ("hopper", WALL, "hopper[facing=south]"),
        ("oak_leaves", FLOOR, "oak_leaves[persistent=true]"),
        ("oak_fence", FLOOR, "oak_fence[south=true]"),
        ("cobblestone_wall", FLOOR, "cobblestone_wall[south=low,up=true]"),
        ("vine", WALL, "vine[south=true]"),
        ("bell", WALL, "bell[facing=south,attachment=single_wall]"),
        ("anvil", FLOOR, "anvil[facing=west]"),
        ("campfire", FLOOR, "campfire[facing=south]"),
        ("grindstone", WALL, "grindstone[face=wall,facing=north]"),
        ("oak_sapling", FLOOR, None),
        ("wheat", FLOOR, None),
        ("stick", FLOOR, None),
        ("red_bed", FLOOR, None),
    ],
)
def test_between_a_stone_floor_and_a_wall(item, hit, result):
    scene = Scene().put("stone", BEYOND)
    assert place(scene, item, hit) == states(scene, {HERE: result} if result else {})


@pytest.mark.parametrize(
    ("there", "item", "hit", "result"),
    [
        ("short_grass", "dirt", ON_IT, {HERE: "dirt"}),
        ("poppy", "dirt", ON_IT, {ABOVE: "dirt"}),
        ("poppy", "dirt", FLOOR, {}),
        ("oak_slab", "oak_slab", ON_IT, {HERE: "oak_slab[type=double]"}),
        ("oak_slab[type=top]", "oak_slab", ON_IT, {ABOVE: "oak_slab"}),
        ("oak_slab[type=top]", "oak_slab", FLOOR, {HERE: "oak_slab[type=double]"}),
        ("oak_slab", "birch_slab", ON_IT, {ABOVE: "birch_slab"}),
        ("oak_slab", "torch", ON_IT, {}),
        ("oak_fence", "torch", ON_IT, {ABOVE: "torch"}),
        ("oak_leaves", "torch", ON_IT, {}),
        ("snow", "snow", ON_IT, {HERE: "snow[layers=2]"}),
        ("water", "oak_slab", FLOOR, {HERE: "oak_slab[waterlogged=true]"}),
        ("water[level=2]", "oak_slab", FLOOR, {HERE: "oak_slab"}),
        ("farmland", "wheat_seeds", ON_IT, {ABOVE: "wheat"}),
        ("hay_block", "campfire", ON_IT, {ABOVE: "campfire[facing=south,signal_fire=true]"}),
        ("water", "campfire", FLOOR, {HERE: "campfire[facing=south,lit=false,waterlogged=true]"}),
        ("torch", "oak_sign", ON_IT, {}),
        ("oak_sign", "oak_sign", ON_IT, {ABOVE: "oak_sign[rotation=8]"}),
        ("dirt", "wheat_seeds", ON_IT, {}),
        ("sand", "sugar_cane", ON_IT, {}),
        (
            "air",
            "red_bed",
            FLOOR,
            {HERE: "red_bed[facing=south]", BEYOND: "red_bed[facing=south,part=head]"},
        ),
        (
            "air",
            "oak_door",
            FLOOR,
            {HERE: "oak_door[facing=south]", ABOVE: "oak_door[facing=south,half=upper]"},
        ),
    ],
)
def test_with_something_there(there, item, hit, result):
    scene = Scene().put(there, HERE)
    assert place(scene, item, hit) == states(scene, result)


@pytest.mark.parametrize(
    ("below", "floats"),
    [("water", True), ("tall_seagrass", True), ("ice", True), ("water[level=1]", False)],
)
def test_a_lily_pad_needs_still_water_or_ice(below, floats):
    scene = Scene(floor=below)
    assert has_support(scene.game, scene, HERE, scene.game.blocks.state("lily_pad")) == floats


def test_no_lantern_hangs_from_a_gate_and_no_ladder_goes_on_a_ladder():
    scene = Scene().put("oak_fence_gate", ABOVE).put("ladder", BEYOND).put("stone", (1, 0, 0))
    hanging = scene.game.blocks.parse("lantern[hanging=true]")
    assert not has_support(scene.game, scene, HERE, hanging)
    assert place(scene, "ladder", WALL) == {}


def test_a_torch_that_cannot_go_on_the_side_clicked_takes_any_wall_before_the_floor():
    scene = Scene().put("oak_fence", BEYOND).put("stone", (0, 0, -1))
    assert place(scene, "torch", WALL) == states(scene, {HERE: "wall_torch[facing=south]"})


def test_a_second_door_hinges_on_the_far_side():
    scene = Scene().put("oak_door[facing=south]", (1, 0, 0))
    assert scene.game.blocks.properties(place(scene, "oak_door")[HERE])["hinge"] == "right"


def test_stairs_turn_a_corner():
    scene = Scene().put("oak_stairs[facing=east]", BEYOND)
    assert place(scene, "oak_stairs") == states(
        scene, {HERE: "oak_stairs[facing=south,shape=outer_left]"}
    )


def test_chests_pair_unless_sneaking():
    scene = Scene().put("chest[facing=north]", (1, 0, 0))
    changes = place(scene, "chest")
    assert changes == states(scene, {HERE: "chest[type=left]", (1, 0, 0): "chest[type=right]"})
    assert menu_of(scene.game, changes[HERE]) == "generic_9x6"
    assert place(scene, "chest", sneaking=True) == states(scene, {HERE: "chest"})


def test_a_body_is_in_the_way_of_solid_blocks_only():
    scene, bodies = Scene(), [box_around((0.5, 0.9, 0.5), 0.6, 1.8)]
    assert not place(scene, "dirt", bodies=iter(bodies))
    assert place(scene, "torch", bodies=bodies)
    assert place(scene, "dirt", bodies=[box_around((0.5, 1.0, 0.5), 0.6, 1.8)])


@pytest.mark.parametrize("version", ["1.21", "26.1"])
def test_every_item_can_be_tried_against_a_floor_and_a_wall(version):
    scene = Scene(version, "grass_block").put("stone", (0, 0, 1), (0, 1, 1))
    placed = [item for item in scene.game.items for hit in (FLOOR, WALL) if place(scene, item, hit)]
    assert len(placed) > 1700


def test_which_blocks_take_a_click():
    game = Scene().game
    names = ["chest", "crafting_table", "oak_door", "red_bed", "iron_door", "stone", "bookshelf"]
    assert [name for name in names if reacts_to_use(game, game.blocks.state(name))] == names[:4]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            {HERE: "oak_door[half=upper]", (0, -1, 0): "oak_door"},
            {HERE: "oak_door[half=upper,open=true]", (0, -1, 0): "oak_door[open=true]"},
        ),
        ({HERE: "oak_fence_gate[facing=north]"}, {HERE: "oak_fence_gate[facing=south,open=true]"}),
        ({HERE: "oak_trapdoor[open=true]"}, {HERE: "oak_trapdoor"}),
        ({HERE: "iron_trapdoor"}, {}),
    ],
)
def test_toggling(before, after):
    scene = Scene()
    scene.cells = states(scene, before)
    assert toggled(scene.game, scene, HERE, yaw=0) == states(scene, after)
