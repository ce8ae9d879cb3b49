import random

import numpy as np
import pytest

from cairn.sim.model.daylight import sky_darken
from support.yard import Y, Yard


def test_night_falls_when_vanillas_beds_allow_sleep():
    for weather, first, last in (("clear", 12542, 23459), ("rain", 12010, 23991)):
        night = [tick for tick in range(24000) if sky_darken(tick, weather) >= 4]
        assert (night[0], night[-1]) == (pytest.approx(first, abs=2), pytest.approx(last, abs=2))
    assert [sky_darken(tick, "clear") for tick in (6000, 18000)] == [0, 11]
    assert sky_darken(6000, "thunder") == 5


def test_a_torch_fades_by_steps_and_goes_round_a_wall():
    yard = Yard()
    light = yard.world.light
    yard.put((15, Y, 0), "torch")
    assert [light.block((x, Y, 0)) for x in (15, 17, 28, 29)] == [14, 12, 1, 0]
    yard.put((16, Y, 0), "stone")
    assert light.block((17, Y, 0)) == 10
    yard.put((15, Y, 0), "furnace")
    assert light.block((15, Y + 1, 0)) == 0
    yard.put((15, Y, 0), "furnace[lit=true]")
    assert light.block((15, Y + 1, 0)) == 12


@pytest.mark.parametrize(
    ("roof", "level"), [("stone", 9), ("oak_slab", 9), ("glass", 15), ("oak_leaves", 12)]
)
def test_sky_light_under_a_roof(roof, level):
    yard = Yard()
    yard.fill((-5, Y + 2, -5), (5, Y + 2, 5), roof, quiet=True)
    assert yard.world.light.sky((0, Y, 0)) == level
    yard.world.day_time = 18000
    assert yard.world.light.brightness((0, Y, 0)) == max(level - 11, 0)


def test_light_in_a_maze_agrees_with_a_plain_flood():
    yard, rng = Yard(), random.Random(1)
    walls = np.ones((20, 8, 20), bool)
    walls[1:-1, 1:-1, 1:-1] = np.random.default_rng(1).random((18, 6, 18)) < 0.4
    for x, y, z in np.argwhere(walls).tolist():
        yard.put((x - 9, Y + y, z - 9), "stone", quiet=True)
    open_cells = {(x - 9, Y + y, z - 9) for x, y, z in np.argwhere(~walls).tolist()}
    front, levels = set(rng.sample(sorted(open_cells), 2)), {}
    for cell in front:
        yard.put(cell, "glowstone", quiet=True)
    steps = [step for sign in (1, -1) for step in (sign * np.eye(3, dtype=int))]
    for level in range(15, 0, -1):
        levels |= dict.fromkeys(front, level)
        front = {tuple(cell + step) for cell in front for step in steps} & open_cells - set(levels)
    sample = rng.sample(sorted(open_cells), 200)
    assert [yard.world.light.block(cell) for cell in sample] == [levels.get(c, 0) for c in sample]
