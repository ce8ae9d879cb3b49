"""The body on the simulator, in lockstep. Any violation that it records fails the test."""

from contextlib import contextmanager

import pytest

from cairn.codec.versions import VERSIONS
from cairn.game.geometry import Face
from cairn.vocabulary.codes import Code
from cairn.world.command import HandAction, Hands, Look, Move, Transfer, Window, WindowAction
from cairn.world.percept import ActStatus
from support.driving import Bot
from support.simulator import strict_simulator

NEARBY = (0, -60, 2)
PLANKS = ("oak_log", "", "", "")
PICKAXE = ("oak_planks",) * 3 + ("", "stick", "") * 2
ONE_OF_EACH_PROTOCOL = {version.protocol: version.name for version in VERSIONS}.values()


@contextmanager
def playing(*commands, version="1.21.11", **sim):
    with (
        strict_simulator(version, start=(0.5, -60, 0.5), **sim) as simulator,
        Bot(f"127.0.0.1:{simulator.port}") as bot,
    ):
        bot.land()
        bot.simulator = simulator
        for command in commands:
            simulator.command(command)
        simulator.command("say ready")
        bot.until(lambda percept: any("ready" in line.text for line in percept.chat))
        for _ in range(2):
            bot.step()
        yield bot
        assert bot.perception.ended is None
        assert bot.percept.inventory.totals(range(5, 46)) == simulator.inventory_of("Cairn")


def craft(grid, count, block=None):
    return Window(WindowAction.CRAFT, 0, block, grid, count)


def transfer(*transfers):
    return Window(WindowAction.TRANSFER, 0, NEARBY, transfers=transfers)


@pytest.mark.parametrize("version", ONE_OF_EACH_PROTOCOL)
def test_it_runs_digs_picks_up_crafts_and_places(version):
    with playing("setblock 0 -60 6 oak_log", version=version) as bot:
        run = Move(forward=1, sprint=True, jump=True)
        bot.until(lambda p: p.body.position[2] > 2, move=run, look=Look(0, 0))
        bot.until(lambda p: p.body.on_ground)
        bot.succeed(Hands(HandAction.DIG, block=(0, -60, 6)))
        bot.until(lambda _: bot.carried["oak_log"], move=Move(forward=1, sneak=True))
        bot.succeed(craft(PLANKS, 1))
        hotbar = bot.percept.inventory.items.index("oak_planks") - 36
        bot.succeed(Hands(HandAction.USE_BLOCK, hotbar=hotbar, block=(2, -61, 6), face=Face.UP))
        assert (bot.block(2, -60, 6), bot.carried) == ("oak_planks", {"oak_planks": 3})


@pytest.mark.parametrize(
    ("have", "count", "gestures"), [(3, 3, 3), (64, 32, 3), (5, 1, 4), (64, 35, 8), (70, 70, 6)]
)
def test_crafting_makes_exactly_the_count_in_few_gestures(have, count, gestures):
    with playing(f"give Cairn oak_log {have}") as bot:
        sent = bot.simulator.record("Cairn")
        bot.succeed(craft(PLANKS, count))
        assert (bot.carried["oak_log"], bot.carried["oak_planks"]) == (have - count, 4 * count)
        clicks = [p for p in sent if p.name == "window_click" and p.fields["stateId"] >= 0]
        assert len(clicks) == gestures


@pytest.mark.parametrize(
    "sim", [{}, {"version": "1.21.4"}, {"fast": False, "latency_ms": 200, "tick_rate": 10}]
)
def test_it_crafts_at_a_table(sim):
    given = ("give Cairn oak_planks 7", "give Cairn stick 4")
    with playing("setblock 0 -60 2 crafting_table", *given, **sim) as bot:
        bot.succeed(craft(PICKAXE, 2, NEARBY), move=Move(forward=1))
        assert bot.carried == {"wooden_pickaxe": 2, "oak_planks": 1}


def test_what_a_recipe_leaves_behind_is_taken_too():
    cake = ("milk_bucket",) * 3 + ("sugar", "egg", "sugar") + ("wheat",) * 3
    given = [f"give Cairn {item} {cake.count(item)}" for item in dict.fromkeys(cake)]
    with playing("setblock 0 -60 2 crafting_table", *given) as bot:
        bot.succeed(craft(cake, 1, NEARBY))
        assert bot.carried == {"cake": 1, "bucket": 3}


def test_preemption_at_any_tick_loses_nothing():
    given = ("give Cairn oak_planks 64", "give Cairn stick 64")
    with playing("setblock 0 -60 2 crafting_table", *given) as bot:
        for ticks in range(1, 13):
            _, channel = bot.numbered(craft(PICKAXE, 1, NEARBY))
            for _ in range(ticks):
                bot.step(**channel)
            for _ in range(4):
                bot.step(move=Move(sneak=True))
            made = bot.carried["wooden_pickaxe"]
            assert (bot.carried["oak_planks"] + 3 * made, bot.carried["stick"] + 2 * made) == (
                64,
                64,
            )
        assert made


def test_a_craft_that_cannot_work_leaves_everything_as_it_was():
    with playing("give Cairn oak_log 2", "give Cairn dirt 2240") as bot:
        assert bot.perform(craft(PLANKS, 3)).code == Code.MISSING_ITEM
        assert bot.perform(craft(("dirt", "", "", ""), 1)).code == Code.BAD_INPUT
        assert bot.perform(craft(PLANKS, 1)).code == Code.INVENTORY_FULL
        assert bot.carried == {"oak_log": 2, "dirt": 2240}


def test_swapping_and_dropping():
    with playing("give Cairn iron_helmet", "give Cairn dirt 40", "give Cairn shield") as bot:
        for one, other in ((36, 9), (9, 5), (37, 20), (20, 21), (45, 38)):
            bot.succeed(Window(WindowAction.SWAP, 0, slot=one, other_slot=other))
        items = bot.percept.inventory.items
        assert (items[5], items[21], items[45]) == ("iron_helmet", "dirt", "shield")
        assert bot.perform(Window(WindowAction.SWAP, 0, slot=21, other_slot=6)).code
        assert bot.percept.inventory.items == items
        bot.succeed(Window(WindowAction.DROP, 0, slot=21, count=23))
        assert bot.carried == {"dirt": 17}


def test_a_chest_takes_and_gives_exact_counts():
    with playing("setblock 0 -60 2 chest", "give Cairn cobblestone 100") as bot:
        bot.succeed(transfer(Transfer("cobblestone", 70)))
        assert bot.percept.container.totals(range(27)) == {"cobblestone": 70}
        bot.succeed(transfer(Transfer("cobblestone", -9)))
        assert bot.carried == {"cobblestone": 39}
        assert bot.perform(transfer(Transfer("cobblestone", -62))).code == Code.MISSING_ITEM


@pytest.mark.parametrize(
    ("blocks", "size"),
    [
        (["0 -60 2 barrel"], 27),
        (["0 -60 2 chest[facing=north,type=left]", "1 -60 2 chest[facing=north,type=right]"], 54),
    ],
)
def test_opening_a_store_shows_what_it_holds(blocks, size):
    stock = "item replace block 0 -60 2 container.3 with coal 5"
    with playing(*(f"setblock {block}" for block in blocks), stock) as bot:
        bot.succeed(transfer())
        assert len(bot.percept.container.items) == size
        assert bot.percept.container.totals(range(size)) == {"coal": 5}
        bot.succeed(transfer(Transfer("coal", -2)))
        assert bot.carried == {"coal": 2}


@pytest.mark.parametrize("version", ["1.21.1", "1.21.6", "26.1"])
def test_it_milks_blocks_and_sleeps(version):
    gear = ("give Cairn bucket", "item replace entity Cairn weapon.offhand with shield")
    bed = ("setblock 0 -60 -2 red_bed[part=foot]", "setblock 0 -60 -3 red_bed[part=head]")
    cow = "summon cow 0.5 -60 2.5 {NoAI:1b}"
    with playing(*gear, *bed, cow, "time set 14000", version=version) as bot:
        bot.succeed(
            Hands(HandAction.INTERACT, entity=bot.percept.entities.ids[0]), look=Look(0, 20)
        )
        assert bot.carried == {"milk_bucket": 1}
        _, raised = bot.numbered(Hands(HandAction.USE_ITEM, offhand=True))
        bot.until(lambda percept: percept.body.blocking, **raised)
        bot.succeed(Hands(HandAction.USE_BLOCK, block=(0, -60, -2)))
        bot.until(lambda percept: percept.body.sleeping)
        bot.succeed(Hands(HandAction.WAKE))
        assert not bot.percept.body.sleeping


def test_a_furnace_is_loaded_and_emptied():
    with playing("setblock 0 -60 2 furnace", "give Cairn raw_iron 3", "give Cairn coal 2") as bot:
        bot.succeed(transfer(Transfer("raw_iron", 1, 0), Transfer("coal", 1, 1)))
        for _ in range(205):
            bot.step()
        bot.succeed(transfer(Transfer("iron_ingot", -1, 2)))
        assert bot.carried == {"raw_iron": 2, "coal": 1, "iron_ingot": 1}


def test_it_works_a_door_eats_and_strikes():
    door = [
        f"setblock 2 {y} 0 oak_door[half={half}]" for y, half in ((-60, "lower"), (-59, "upper"))
    ]
    with playing(*door, "give Cairn golden_apple", difficulty="easy") as bot:
        closed = bot.map.block_at(2, -59, 0)
        bot.succeed(Hands(HandAction.USE_BLOCK, block=(2, -60, 0), face=Face.NORTH))
        assert bot.map.block_at(2, -59, 0) != closed
        bot.succeed(Hands(HandAction.USE_ITEM))
        bot.simulator.command("summon zombie 0.5 -60 4")
        (zombie,) = bot.until(lambda p: p.entities.ids).entities.ids
        bot.until(lambda p: list(p.entities.within(3, p.body.position)), look=Look(0, 0))
        bot.succeed(Hands(HandAction.ATTACK, entity=zombie))
        bot.until(lambda p: p.body.position[2] < 0)


def test_it_respawns_and_plays_on():
    with playing("give Cairn dirt") as bot:
        bot.simulator.command("kill Cairn")
        bot.until(lambda p: p.body.deaths == 1 and p.in_world and p.body.on_ground)
        x, y, z = bot.percept.body.block
        bot.succeed(Hands(HandAction.DIG, block=(x + 1, y - 1, z)))


def test_spawn_protection_is_recognised_through_a_lan_worlds_encryption():
    with playing("give Cairn dirt", login="lan", spawn_protection=16) as bot:
        for action in (HandAction.DIG, HandAction.USE_BLOCK):
            report = bot.perform(Hands(action, block=(0, -61, 2)))
            assert (report.status, report.code) == (ActStatus.FAILED, Code.SERVER_REFUSED)
            assert "spawn protection" in report.reason
        assert (bot.block(0, -61, 2), bot.block(0, -60, 2)) == ("grass_block", "air")
