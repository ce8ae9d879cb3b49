from uuid import UUID

import pytest

from cairn.codec.slots import clicked_slot, stack_from_wire
from cairn.game.geometry import Face
from cairn.game.stack import Stack
from cairn.sim.model.player import Player
from cairn.sim.terrain.flat import FlatTerrain
from support.puppet import Puppet, fields_of, puppet_in_world
from support.sections import split_sections

SLOT_PACKETS = ("set_slot", "window_items", "set_cursor_item")


def _click(puppet, slot, changes, cursor, *, state=None, mode=0):
    game = puppet.player.world.game
    last = [packet.fields for packet in puppet.heard if "stateId" in packet.fields][-1]
    puppet.send(
        "window_click",
        windowId=last["windowId"],
        stateId=last["stateId"] if state is None else state,
        slot=slot,
        mouseButton=0,
        mode=mode,
        changedSlots=[{"location": at, "item": clicked_slot(game, s)} for at, s in changes.items()],
        cursorItem=clicked_slot(game, cursor),
    )
    return [packet for packet in puppet.tick() if packet.name in SLOT_PACKETS]


@pytest.mark.parametrize("version", ["1.21.4", "1.21.11"])
def test_only_a_wrong_prediction_is_answered(version):
    with puppet_in_world(version) as puppet:
        puppet.run("give Puppet stone_axe[damage=5]", ticks=5)
        assert _click(puppet, 36, {36: None}, Stack("stone_axe", 1, wear=5)) == []
        [answer] = _click(puppet, 9, {9: Stack("stone_axe", 1)}, None)
        assert stack_from_wire(puppet.player.world.game, answer.fields["item"]).wear == 5


@pytest.mark.parametrize(
    ("version", "name", "field"),
    [("1.21.1", "set_slot", "item"), ("1.21.11", "set_cursor_item", "contents")],
)
def test_a_wrongly_predicted_cursor_is_put_right(version, name, field):
    with puppet_in_world(version) as puppet:
        puppet.run("give Puppet stone", ticks=5)
        [answer] = _click(puppet, 36, {36: None}, None)
        assert answer.name == name
        assert stack_from_wire(puppet.player.world.game, answer.fields[field]) == Stack("stone", 1)


def test_a_stale_click_resyncs_and_is_flagged_unless_it_changes_nothing():
    with puppet_in_world() as puppet:
        puppet.run("give Puppet stone", ticks=5)
        assert [each.name for each in _click(puppet, 9, {}, None, state=-1)] == ["window_items"]
        assert puppet.take_violations() == set()
        answers = _click(puppet, 36, {36: None}, Stack("stone", 1), state=1)
        assert [each.name for each in answers] == ["window_items"]
        assert puppet.take_violations() == {"stale_state"}


def test_a_table_crafts_and_gives_its_grid_back_when_it_goes():
    with puppet_in_world() as puppet:
        puppet.run("give Puppet crafting_table", "give Puppet oak_log 2", ticks=5)
        puppet.use_on((2, -61, 0), Face.UP)
        assert fields_of(puppet.use_on((2, -60, 0), Face.WEST), "open_window")
        _click(puppet, 38, {}, None, mode=1)
        _click(puppet, 0, {}, None)
        assert fields_of(puppet.run("setblock 2 -60 0 air"), "close_window")
        assert puppet.simulator.inventory_of("Puppet") == {"oak_planks": 4, "oak_log": 1}


@pytest.mark.parametrize(
    ("version", "first"), [("1.21.1", "set_slot"), ("1.21.11", "set_player_inventory")]
)
def test_what_closing_hands_back_is_told_by_raw_slot_and_then_by_window(version, first):
    with puppet_in_world(version) as puppet:
        puppet.run("give Puppet dirt", "give Puppet stone", ticks=5)
        _click(puppet, 37, {37: None}, Stack("stone", 1))
        puppet.send("close_window", windowId=0)
        raw, usual = [each for each in puppet.tick() if each.name in (first, "set_slot")]
        assert (raw.name, raw.fields.get("slotId", raw.fields.get("slot"))) == (first, 1)
        assert (usual.fields["windowId"], usual.fields["slot"]) == (0, 37)
        assert raw.fields.get("contents", raw.fields.get("item")) == usual.fields["item"]


def test_a_stack_that_fits_only_in_part_is_not_announced_as_collected():
    with puppet_in_world() as puppet:
        puppet.run(f"give Puppet dirt {36 * 64 - 2}", ticks=5)
        item = puppet.player.world.drop((0.5, -60, 0.5), Stack("dirt", 5))
        assert not fields_of(puppet.tick(15), "collect")
        assert (item.removed, item.stack) == (False, Stack("dirt", 3))
        assert puppet.simulator.inventory_of("Puppet") == {"dirt": 36 * 64}


@pytest.mark.parametrize(("mode", "block"), [("survival", "air"), ("spectator", "stone")])
def test_only_a_spectator_is_not_in_the_way_of_a_block(mode, block):
    with puppet_in_world() as puppet:
        world = puppet.player.world
        world.add(Player(world, "Other", UUID(int=1), mode)).teleport((2.5, -60, 0.5))
        puppet.run("give Puppet stone")
        puppet.use_on((2, -61, 0), Face.UP)
        assert world.name_at((2, -60, 0)) == block


def test_no_block_is_placed_inside_a_player():
    with puppet_in_world() as puppet:
        puppet.run("give Puppet stone")
        heard = puppet.use_on((0, -61, 0), Face.UP)
        assert fields_of(heard, "block_change")[1] == {
            "location": {"x": 0, "y": -60, "z": 0},
            "type": 0,
        }
        assert puppet.simulator.inventory_of("Puppet") == {"stone": 1}


@pytest.mark.parametrize(("tool", "ticks", "gained"), [("stone", 23, 1), ("wooden", 150, 0)])
def test_iron_ore_needs_stone_and_wears_the_tool(tool, ticks, gained):
    with puppet_in_world() as puppet:
        puppet.run(f"give Puppet {tool}_pickaxe", "setblock 0 -58 0 iron_ore", ticks=5)
        puppet.dig((0, -58, 0), ticks, Face.DOWN)
        puppet.tick(15)
        assert puppet.simulator.inventory_of("Puppet")["raw_iron"] == gained
        assert puppet.player.equipped("mainhand").wear == 1


def test_eating_takes_32_ticks():
    with puppet_in_world(difficulty="normal") as puppet:
        puppet.player.hunger.food = 10
        puppet.run("give Puppet mushroom_stew")
        puppet.send("use_item", hand=0, sequence=1, rotation={"x": 0, "y": 0})
        assert not fields_of(puppet.tick(31), "update_health")
        assert fields_of(puppet.tick(), "update_health")[0]["food"] == 16
        assert puppet.simulator.inventory_of("Puppet") == {"bowl": 1}


@pytest.mark.parametrize(
    "settings", [{"unbreakable": ["dirt"]}, {"spawn_protection": 2}, {"game_mode": "adventure"}]
)
def test_a_refused_block_is_put_back(settings):
    with puppet_in_world(**settings) as puppet:
        puppet.run("setblock 2 -60 0 dirt", ticks=5)
        dirt = puppet.player.world.game.blocks.state("dirt")
        assert fields_of(puppet.dig((2, -60, 0), 15), "block_change")[-1]["type"] == dirt
        assert puppet.player.world.name_at((2, -60, 0)) == "dirt"


@pytest.mark.parametrize(("latency", "ticks"), [(0, 1), (200, 5)])
def test_latency_is_counted_in_game_time(latency, ticks):
    with puppet_in_world(latency_ms=latency) as puppet:
        puppet.send("ping_request", id=1)
        assert not fields_of(puppet.tick(ticks - 1), "ping_response")
        assert fields_of(puppet.tick(), "ping_response")


def test_a_slow_server_breaks_an_honest_dig_late():
    with puppet_in_world(tick_rate=10) as puppet:
        puppet.run("setblock 2 -60 0 dirt", ticks=10)
        before = puppet.simulator.tick
        assert not fields_of(puppet.dig((2, -60, 0), 15), "block_change")
        assert fields_of(puppet.tick(15), "block_change")[0]["type"] == 0
        assert puppet.simulator.tick - before == 15


@pytest.mark.parametrize("mode", ["hide", "obfuscate", "layers"])
def test_anti_xray_lies_about_buried_blocks_until_they_are_laid_open(mode):
    with puppet_in_world(anti_xray=mode) as puppet:
        blocks = puppet.player.world.game.blocks
        puppet.run(
            "fill 0 -60 0 6 -54 6 stone", "setblock 3 -57 3 diamond_ore", "tp Puppet 500 -60 0"
        )
        heard = puppet.run("tp Puppet 10 -60 10", ticks=2)
        [column] = [each for each in fields_of(heard, "map_chunk") if each["x"] == each["z"] == 0]
        shown = split_sections(column["chunkData"], puppet.simulator.version, 24)[0].unpack()
        inside = {blocks.name(state) for state in shown[5:10, 1:6, 1:6].flat}
        assert {blocks.name(state) for state in shown[10, :7, :7].flat} == {"stone"}
        assert inside == {"stone", "deepslate"} if mode == "hide" else "stone" not in inside
        [change] = fields_of(puppet.run("setblock 3 -56 3 air"), "multi_block_change")
        assert blocks.state("diamond_ore") in {record >> 12 for record in change["records"]}


def test_players_see_and_hear_each_other():
    with puppet_in_world() as first:
        second = Puppet(first.simulator, "Second")
        second.say("hello")
        second.wire.flush()
        for _ in range(10):
            first.tick()
            second.tick()
        uuid = second.player.uuid
        second.close()
        assert fields_of(first.heard, "spawn_entity")[0]["objectUUID"] == uuid
        assert fields_of(first.heard, "player_chat")[0]["senderUuid"] == uuid
        assert first.until("player_remove") == {"players": [uuid]}


def test_each_cell_that_a_craft_empties_brings_a_result():
    with puppet_in_world() as puppet:
        puppet.run("give Puppet oak_planks", ticks=5)
        puppet.player.inventory.slots[2:5] = [Stack("oak_planks", 1)] * 3
        puppet.tick(5)
        _click(puppet, 36, {}, None)
        _click(puppet, 1, {}, None)
        game = puppet.player.world.game
        answers = [each.fields for each in _click(puppet, 0, {}, None) if each.name == "set_slot"]
        shown = [stack_from_wire(game, each["item"]) for each in answers if each["slot"] == 0]
        assert [stack and stack.item for stack in shown[:4]] == [
            None,
            "oak_pressure_plate",
            "oak_button",
            None,
        ]


def test_the_edge_of_a_saved_world_is_a_wall_with_no_chunks_behind_it(monkeypatch):
    column = FlatTerrain.column
    monkeypatch.setattr(FlatTerrain, "column", lambda *at: column(*at) if at[1] >= 0 else None)
    with puppet_in_world() as puppet:
        assert min(each["x"] for each in fields_of(puppet.heard, "map_chunk")) == 0
        for x in (0.42, 0.34, 0.26):
            puppet.move((x, -60, 0.5))
        assert fields_of(puppet.tick(), "position")
        assert puppet.take_violations() == {"through_blocks"}


def test_the_day_passes_and_is_told_each_second():
    with puppet_in_world() as puppet:
        puppet.run("time set 12500")
        assert puppet.player.world.is_day
        times = [each["time"] for each in fields_of(puppet.tick(60), "update_time")]
        assert times == [times[0], times[0] + 20, times[0] + 40]
        assert not puppet.player.world.is_day
