"""mineflayer works against vanilla, so what it can do here is not just our two halves agreeing."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.mineflayer import NAME, mineflayer_on
from support.paths import needs_peers
from support.simulator import strict_simulator

pytestmark = pytest.mark.alone

VERSIONS = ("1.21.4", "1.21.11")
"""mineflayer cannot read a potion before 1.21.2: it expects a field that came only then."""
STORES = {"chest": (2, -60, -2), "double_chest": (-1, -60, -2), "barrel": (-2, -60, 0)}
ITEMS = ("cobblestone 3", "iron_hoe", "wheat_seeds", "bone_meal", "shears", "bucket", "carrot 2")
SET_UP = (
    "setblock 2 -60 -2 chest",
    "setblock 0 -60 -2 chest[facing=south,type=left]",
    "setblock -1 -60 -2 chest[facing=south,type=right]",
    "setblock -2 -60 0 barrel",
    *(f"item replace block {x} {y} {z} container.5 with bread" for x, y, z in STORES.values()),
    "setblock -2 -60 2 red_bed[facing=south,part=foot]",
    "setblock -2 -60 3 red_bed[facing=south,part=head]",
    "fill -1 -62 2 4 -61 14 water",
    *(f"give {NAME} {item}" for item in ITEMS),
    f'give {NAME} potion[potion_contents={{potion:"fire_resistance"}}]',
)


def homestead(version):
    with (
        strict_simulator(version, view_distance=2) as server,
        mineflayer_on(server, "mineflayer-homesteads.js") as perform,
    ):

        def with_animals(act, *summons):
            for each in summons:
                server.command(f"summon {each}")
            perform(act)
            animals = server.call(lambda w: [e for e in w.entities.values() if e.kind != "player"])
            server.call(lambda _: [animal.remove() for animal in animals])
            return animals

        def stored(cell):
            slots = server.call(lambda world: world.block_entities[cell].slots)
            return Counter(stack.item for stack in slots if stack)

        lure = "{lure:5}" if version != "1.21.4" else "{levels:{lure:5}}"
        for line in (*SET_UP, f"give {NAME} fishing_rod[enchantments={lure}]"):
            server.command(line)
        player = server.call(lambda world: world.players[NAME])
        for act, cell in STORES.items():
            perform(act)
            assert stored(cell) == {"cobblestone": 1}
        perform("potion")
        assert "fire_resistance" in player.effects
        perform("till")
        perform("plant")
        assert "passed" in server.command("execute if block 2 -60 0 wheat")
        assert "passed" in server.command("execute unless block 2 -60 0 wheat[age=0]")
        assert with_animals("shear", "sheep 2.5 -60 0.5 {NoAI:1b}")[0].sheared
        with_animals("milk", "cow 2.5 -60 0.5 {NoAI:1b}")
        pigs = with_animals("breed", "pig 2 -60 -0.3 {Age:0}", "pig 2 -60 1.3 {Age:0}")
        assert [pig.baby for pig in pigs] == [False, False, True]
        before = server.inventory_of(NAME)
        assert [before[item] for item in ("bread", "milk_bucket", "glass_bottle")] == [3, 1, 1]
        perform("fish", [f"tp {NAME} 0.5 -60 0.5 0 0"])
        assert server.inventory_of(NAME) - before and player.equipped("mainhand").wear == 1
        perform("sleep", ["time set midnight"])
        assert player.spawn_bed == (-2, -60, 3) and player.world.is_day and not player.bed
        # mineflayer keeps one state id for all windows.
        server.violations[:] = [each for each in server.violations if each.kind != "stale_state"]


@needs_peers
def test_mineflayer_stores_farms_fishes_and_sleeps():
    with ThreadPoolExecutor(len(VERSIONS)) as pool:
        list(pool.map(homestead, VERSIONS))
