"""What the bot keeps of too much, without a socket."""

import math
from functools import cache
from uuid import UUID

import pytest

from cairn.codec.slots import stack_from_wire
from cairn.codec.text import one_line, printable
from cairn.game import game as games
from cairn.game.geometry import block_of
from cairn.protocol import entities, map_budget, teams
from cairn.protocol.ration import TICK_LOAD, Ration
from support.rig import OWN_ID, Conversation, Rig


@pytest.fixture
def rig():
    return Rig()


def test_a_ration_lasts_from_one_tick_to_the_next():
    ration = Ration()
    assert [ration.is_spent(load) for load in (5, TICK_LOAD, TICK_LOAD + 5)] == [False, False, True]
    ration.renew()
    assert not ration.is_spent(TICK_LOAD + 5)


def test_changed_blocks_count_once_each_and_cost_the_furthest_chunk(rig, monkeypatch):
    monkeypatch.setattr(map_budget, "MOST_MAP_BYTES", 100 * map_budget.CHANGE_BYTES)
    for x in (9, 1):
        rig.send_chunk(x, 0)
    for _ in range(200):
        rig.set_block((0, 5, 0), "stone")
    rig.step()
    assert set(rig.map.columns) == {(0, 0), (1, 0), (9, 0)}
    for y in range(110):
        rig.set_block((150, y, 0), "stone")
    rig.step()
    assert set(rig.map.columns) == {(0, 0), (1, 0)}


def test_a_creeper_is_seen_among_too_many_items(rig, monkeypatch):
    monkeypatch.setattr(entities, "MOST_ENTITIES", 3)
    for number in range(10, 15):
        rig.spawn(number, "item", 3 * number, 0, 0)
    rig.spawn(99, "creeper", 10, 0, 10)
    assert rig.step().entities.ids == (10, 11, 99)


def test_teams_are_counted_out(monkeypatch):
    monkeypatch.setattr(teams, "MOST_TEAMS", 1)
    monkeypatch.setattr(teams, "MOST_MEMBERS", 2)
    known = teams.Teams()
    for team, members in (("red", "abc"), ("blue", "d")):
        known.on_teams({"team": team, "mode": 0, "collisionRule": "never", "players": members})
    assert [known.may_push(member, "z") for member in "abcd"] == [False, False, True, True]
    known.on_teams({"team": "red", "mode": 1})
    assert known.may_push("a", "b")


def test_tags_make_only_so_many_games(rig, monkeypatch, caplog):
    monkeypatch.setattr(games, "_changed_game", cache(games._changed_game.__wrapped__))
    monkeypatch.setattr(games, "MOST_CHANGED_GAMES", 1)
    for number in (1, 2):
        climbable = {"tagName": "climbable", "entries": [number]}
        rig.tell("tags", tags=[{"tagType": "block", "tags": [climbable]}])
    rig.step()
    assert "changed in too many ways" in caplog.text


def test_a_stack_keeps_its_small_components_alone(rig):
    nested = {"a": 1}
    for _ in range(100):
        nested = {"a": nested}
    parts = {"custom_data": nested, "lore": ["x" * 40_000], "repair_cost": 3}
    parts["enchantments"] = {"enchantments": [{"id": n, "level": 2**30} for n in range(999)]}
    components = [{"type": name, "data": data} for name, data in parts.items()]
    stack = stack_from_wire(rig.game, rig.slot("stone") | {"components": components})
    assert [name for name, _ in stack.extra] == ["repair_cost"]
    assert [level for _, level in stack.enchantments] == [255] * 64


def test_values_of_any_type_fit_a_percept(rig):
    rig.spawn(10, "slime", 3, 0, 3, UUID(int=1))
    rig.describe(10, "slime", size=("long", 2**60), health=("float", math.nan))
    rig.describe(OWN_ID, "player", air_supply=("float", 3e38))
    percept = rig.step()
    assert (percept.entities.counts, percept.entities.healths) == ((127,), (0,))
    assert percept.body.air == 300


def test_relative_teleports_end_at_the_worlds_edge(rig):
    for _ in range(100):
        rig.teleport(3e7, 0, 0, flags="xyz")
    assert block_of(rig.step().body.position)[0] == 30_000_008


def test_a_world_that_changes_its_height_starts_a_new_map(rig):
    session, lower = rig.percept.session, rig.world_state("the_nether")
    rig.tell("respawn", worldState=lower | {"name": "minecraft:overworld"}, copyMetadata=0)
    percept = rig.step()
    assert (percept.session, percept.realm.height, rig.map.columns) == (session + 1, 256, {})


def test_a_respawn_before_the_login_is_passed_over():
    talk = Conversation()
    talk.log_in()
    talk.tell("finish_configuration")
    assert talk.tell("respawn", worldState=talk.world_state("overworld"), copyMetadata=0) == []


def test_a_servers_words_cannot_steer_a_terminal():
    text = "\u00a7cRed\x1b[2J\u202e\n  next"
    assert (printable(text), one_line(text, 9)) == ("Red [2J \n  next", "Red [2J n")
