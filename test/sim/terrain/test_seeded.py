import subprocess
import sys
import zlib
from collections import Counter
from random import Random

import numpy as np
import pytest

from cairn.game.game import load_game
from cairn.sim.terrain.opening import open_terrain
from cairn.vocabulary.codes import InputError
from support.paths import DATA, needs_data

GAME = load_game("1.21.11")
BLOCKS = GAME.blocks
ORES = ("coal", "copper", "iron", "gold", "redstone", "lapis", "diamond")
SOIL = ("grass_block", "dirt", "podzol", "coarse_dirt", "sand", "gravel", "mud", "clay")
ROCK = ("stone", "granite", "diorite", "andesite", "sandstone", "calcite", "coal_ore", "snow_block")
BANDS = ((-64, -32), (-32, 0), (0, 32), (32, 64))


def stitched(terrain, corner, side):
    xs, zs = (range(start, start + side) for start in corner)
    return np.block([[terrain.column(cx, cz).blocks for cx in xs] for cz in zs])


def neighbours(cells):
    """The six neighbours of the inner cells: below, above, then the four sides."""
    return [np.roll(cells, step, axis)[1:-1, 1:-1, 1:-1] for axis in range(3) for step in (1, -1)]


def ore(name):
    return BLOCKS.mask((f"{name}_ore", f"deepslate_{name}_ore"))


def per_column(columns, mask, low=-64, high=320):
    return mask[columns[:, low + 64 : high + 64]].sum() / len(columns)


@pytest.fixture(scope="module")
def seeded():
    """Short runs of columns from many worlds."""
    worlds = (open_terrain(f"seed:{seed}", GAME) for seed in range(100))
    return np.stack([world.column(cx, 0).blocks for world in worlds for cx in range(3)])


@pytest.fixture(scope="module")
def real():
    columns, random = [], Random(0)
    for folder in sorted(DATA.glob("worlds/*-1.21*")):
        world = open_terrain(str(folder), GAME)
        places = random.sample([(cx, cz) for cx in range(-18, 18) for cz in range(-15, 15)], 300)
        found = filter(None, (world.column(*place) for place in places))
        columns += [column.blocks for column, _ in zip(found, range(50), strict=False)]
    return np.stack(columns)


@pytest.fixture(scope="module", params=[1, 2, 3])
def area(request):
    terrain = open_terrain(f"seed:{request.param}", GAME)
    x, _, z = terrain.spawn()
    return stitched(terrain, (int(x // 16) - 3, int(z // 16) - 3), 6)


@needs_data
@pytest.mark.parametrize("name", ORES)
def test_ores_lie_at_the_real_worlds_heights_and_rates(name, seeded, real):
    for band in BANDS:
        ours, theirs = (per_column(columns, ore(name), *band) for columns in (seeded, real))
        # Real worlds also have rare, huge veins of iron and copper, which ours lack.
        least = 0.45 if (name == "iron" and band[1] <= 0) or name == "copper" else 0.75
        assert least * theirs - 0.5 <= ours <= 1.15 * theirs + 0.5, band
    assert per_column(seeded, ore(name)) <= 1.08 * per_column(real, ore(name))


@needs_data
def test_ore_is_no_easier_to_see_than_in_real_worlds(seeded, real):
    def in_the_open(columns):
        wanted, tall = (
            np.any([ore(name) for name in ORES], axis=0),
            np.concatenate(columns[:, :160]),
        )
        exposed = np.any(neighbours(BLOCKS.air[tall]), axis=0)
        return exposed[wanted[tall[1:-1, 1:-1, 1:-1]]].mean()

    assert 0.4 < in_the_open(seeded) / in_the_open(real) < 1.1


@needs_data
def test_hazards_are_as_common_as_in_real_worlds(seeded, real):
    def steep(columns):
        ground = BLOCKS.mask(SOIL + ROCK)[columns][:, ::-1].argmax(1)
        return (np.abs(np.diff(ground)) >= 2).mean()

    assert 0.8 < steep(seeded) / steep(real) < 1.6
    for mask in (BLOCKS.air, BLOCKS.water, BLOCKS.lava, BLOCKS.falls):
        assert 0.7 < per_column(seeded, mask, -64, 32) / per_column(real, mask, -64, 32) < 1.8
    logs = BLOCKS.mask(BLOCKS.tag("logs"))
    assert 0.3 < per_column(seeded, logs) / per_column(real, logs) < 1


def test_oak_is_the_commonest_of_several_woods(seeded):
    logs = seeded[BLOCKS.mask(BLOCKS.tag("logs"))[seeded]]
    woods = Counter(map(BLOCKS.name, logs.tolist()))
    assert len(woods) >= 4
    assert woods.most_common(1)[0][0] == "oak_log"
    assert (seeded[:, 0] == BLOCKS.state("bedrock")).all()


def test_leaves_know_their_distance_across_chunk_borders(area):
    distances = np.full(BLOCKS.state_count, 7)
    distances[BLOCKS.mask(BLOCKS.tag("logs"))] = 0
    leaves = BLOCKS.mask(BLOCKS.tag("leaves"))
    for state in np.unique(area[leaves[area]]).tolist():
        assert BLOCKS.properties(state)["persistent"] == "false"
        distances[state] = int(BLOCKS.properties(state)["distance"])
    inner = area[1:-1, 1:-1, 1:-1]
    nearest = np.min(neighbours(distances.astype(np.uint8)[area]), axis=0)
    assert leaves[inner].any()
    assert (distances[inner[leaves[inner]]] == nearest[leaves[inner]] + 1).all()


def test_no_fluid_would_flow(area):
    for fluid in (BLOCKS.water, BLOCKS.lava):
        below, _, *sides = neighbours((BLOCKS.no_collision & ~fluid)[area])
        assert not (fluid[area[1:-1, 1:-1, 1:-1]] & np.any([below, *sides], axis=0)).any()


def test_a_column_depends_on_its_seed_and_place_alone():
    terrain = open_terrain("seed:7", GAME)
    stitched(terrain, (-1, -1), 3)
    terrain.column(0, 0).blocks[:] = 0
    program = (
        "import zlib; from cairn.game.game import load_game;"
        "from cairn.sim.terrain.opening import open_terrain;"
        "print(zlib.crc32(open_terrain('seed:7', load_game('1.21.11')).column(0, 0).blocks))"
    )
    fresh = int(subprocess.check_output([sys.executable, "-c", program]))
    assert zlib.crc32(terrain.column(0, 0).blocks) == fresh
    assert zlib.crc32(open_terrain("seed:8", GAME).column(0, 0).blocks) != fresh
    assert terrain.column(-1_800_000, 1_800_000).blocks.any()


@pytest.mark.parametrize("version", ["1.21", "26.1"])
@pytest.mark.parametrize("spec", ["flat", "seed:0", "seed:5", "seed:-4094309115433230538"])
def test_spawn_is_on_dry_ground_under_open_sky(version, spec):
    game = load_game(version)
    terrain = open_terrain(spec, game)
    x, y, z = (int(value // 1) for value in terrain.spawn())
    pillar = terrain.column(x >> 4, z >> 4).blocks[y + 63 :, z & 15, x & 15]
    assert game.blocks.full_cube[pillar[0]]
    assert (game.blocks.no_collision & ~game.blocks.water)[pillar[1:]].all()


def test_flat_is_vanillas_classic_flat():
    flat = open_terrain("flat", GAME)
    names = [BLOCKS.name(state) for state in flat.column(9, -9).blocks[:5, 3, 3]]
    assert names == ["bedrock", "dirt", "dirt", "grass_block", "air"]
    assert flat.spawn() == (0.5, -60, 0.5)


@pytest.mark.parametrize("spec", ["seed:", "seed:abc", "seed:1.5", "seed:" + "9" * 5000])
def test_a_bad_seed_is_refused(spec):
    with pytest.raises(InputError, match="not a seed"):
        open_terrain(spec, GAME)


@needs_data
def test_sugar_cane_stands_by_water_and_is_no_commoner_than_in_real_worlds(seeded, real):
    cane = BLOCKS.mask(["sugar_cane"])
    assert 0 < per_column(seeded, cane) < 2 * per_column(real, cane)
    for column in seeded[cane[seeded].any((1, 2, 3))]:
        below, _, *sides = neighbours(column)
        roots = cane[column[1:-1, 1:-1, 1:-1]] & ~cane[below]
        assert BLOCKS.water[np.stack(sides)].any(0)[:-1][roots[1:]].all()
