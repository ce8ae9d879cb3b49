"""The clicks are mineflayer's, and the states are those that vanilla's rules give for them."""

import pytest

from support.mineflayer import NAME, mineflayer_on
from support.paths import needs_peers
from support.simulator import strict_simulator

pytestmark = pytest.mark.alone

WALL = "fill -2 -60 3 2 -58 3 stone"
CLICKS = {
    "torch 0.5 -57.5 3": {(0, -58, 2): "wall_torch[facing=north]"},
    "oak_stairs -0.5 -58.2 3": {(-1, -59, 2): "oak_stairs[facing=south,half=top]"},
    "oak_trapdoor 1.5 -58.8 3": {(1, -59, 2): "oak_trapdoor[facing=north,half=bottom]"},
    "oak_log 0.5 -59.5 3": {(0, -60, 2): "oak_log[axis=z]"},
    "red_bed 2.5 -60 0.5": {(3, -60, 0): "red_bed[facing=east,part=head]"},
    "oak_door -1.5 -60 0.2": {(-2, -59, 0): "oak_door[facing=west,half=upper,hinge=right]"},
    "furnace 0.5 -60 -1.5": {(0, -60, -2): "furnace[facing=south]"},
}


@needs_peers
def test_mineflayer_places_blocks_that_face_a_way():
    with strict_simulator("1.21.11", view_distance=2) as simulator:
        with mineflayer_on(simulator, "mineflayer-builds.js") as perform:
            simulator.command(WALL)
            for click in CLICKS:
                simulator.command(f"give {NAME} {click.split()[0]}")
                perform(click)
        for cells in CLICKS.values():
            for cell, state in cells.items():
                test = "execute if block {} {} {} {}".format(*cell, state)
                assert "passed" in simulator.command(test), test
        assert simulator.violations == []
