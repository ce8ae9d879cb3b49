"""Digging, placing, eating and attacking: the limits, the packets and the server's word."""

from dataclasses import replace

import pytest

from cairn.config.body import Area
from cairn.game.geometry import Face
from cairn.vocabulary.codes import Code
from cairn.world.command import HandAction, Hands, Look, Move
from cairn.world.percept import ActStatus
from support.rig import OWN_ID, Rig

GROUND, ABOVE = (8, -1, 10), (8, 0, 10)
DIG = Hands(HandAction.DIG, block=GROUND)
PLACE = Hands(HandAction.USE_BLOCK, block=GROUND, face=Face.UP)
SENT = ActStatus.SENT


@pytest.fixture
def rig():
    rig = Rig()
    rig.give("stone", 5)
    rig.step()
    return rig


def ending(rig, report):
    return rig.until(lambda p: p.report(report.act_id).status > SENT).report(report.act_id)


def test_a_dig_takes_vanillas_ticks_with_a_swing_in_each(rig):
    rig.perform(DIG, SENT)
    start, finish = rig.sent("block_dig")
    assert (start["status"], finish["status"], finish["tick"] - start["tick"]) == (0, 2, 15)
    assert (start["sequence"], finish["sequence"], start["face"]) == (1, 2, Face.UP)
    assert len(rig.sent("arm_animation")) == 16
    assert rig.names(start["tick"]) == ["block_dig", "arm_animation", "look", "tick_end"]


def test_a_dig_is_predicted_and_confirmed_only_by_the_server(rig):
    report = rig.perform(DIG, SENT)
    rig.idle(5)
    assert (rig.block(*GROUND), rig.percept.report(report.act_id).status) == ("air", SENT)
    rig.set_block(GROUND, "air")
    assert ending(rig, report).status == ActStatus.CONFIRMED
    assert rig.block(*GROUND) == "air"


def test_five_ticks_pass_between_blocks(rig):
    rig.perform(DIG, SENT)
    rig.perform(replace(DIG, block=(9, -1, 10)), SENT)
    _, finish, start, _ = rig.sent("block_dig")
    assert start["tick"] - finish["tick"] == 6


def test_a_block_that_breaks_at_once_needs_one_packet(rig):
    rig.set_block(ABOVE, "poppy")
    rig.step()
    rig.perform(replace(DIG, block=ABOVE), SENT)
    assert [packet["status"] for packet in rig.sent("block_dig")] == [0]


def test_a_refused_dig_is_rolled_back_and_explained(rig):
    spawn = {"dimensionName": "minecraft:overworld", "location": dict.fromkeys("xyz", 0)}
    rig.tell("spawn_position", globalPos=spawn, yaw=0, pitch=0)
    report = rig.perform(DIG, SENT)
    rig.set_block(GROUND, "dirt")
    rig.step()
    assert rig.block(*GROUND) == "air"
    rig.acknowledge()
    report = rig.step().report(report.act_id)
    assert (report.code, rig.block(*GROUND)) == (Code.SERVER_REFUSED, "dirt")
    assert "spawn protection" in report.reason


def test_a_slow_server_may_break_the_block_after_its_acknowledgement(rig):
    report = rig.perform(DIG, SENT)
    rig.acknowledge()
    rig.idle(15)
    assert rig.block(*GROUND) == "dirt"
    rig.set_block(GROUND, "air")
    assert ending(rig, report).status == ActStatus.CONFIRMED


def test_a_silent_server_is_not_awaited_for_ever(rig):
    assert rig.perform(DIG).code == Code.TIMEOUT
    assert rig.block(*GROUND) == "dirt"


def test_a_dig_that_is_no_longer_named_is_aborted_and_never_taken_up_again(rig):
    act_id, channel = rig.numbered(DIG)
    rig.step(**channel)
    rig.step()
    for _ in range(20):
        rig.step(**channel)
    assert [packet["status"] for packet in rig.sent("block_dig")] == [0, 1]
    assert rig.percept.report(act_id).code == Code.PREEMPTED


def test_a_dig_outlasts_three_missed_commands(rig):
    _, channel = rig.numbered(DIG)
    rig.step(**channel)
    for _ in range(3):
        rig._exchange(None)
    rig.until(lambda _: len(rig.sent("block_dig")) == 2, **channel)
    assert [packet["status"] for packet in rig.sent("block_dig")] == [0, 2]


def test_changing_the_tool_starts_the_dig_again(rig):
    act_id, _ = rig.numbered(DIG)
    rig.step(hands=replace(DIG, act_id=act_id))
    rig.until(
        lambda p: p.report(act_id).status == SENT, hands=replace(DIG, act_id=act_id, hotbar=1)
    )
    assert [packet["status"] for packet in rig.sent("block_dig")] == [0, 1, 0, 2]


@pytest.mark.parametrize(
    ("block", "code"),
    [
        ((8, -1, 15), Code.OUT_OF_REACH),
        ((8, -2, 10), Code.OUT_OF_SIGHT),
        ((8, 1, 10), Code.NOT_FOUND),
        ((7, -1, 8), Code.UNBREAKABLE),
        ((8, -1, 6), Code.PROTECTED),
    ],
)
def test_a_dig_that_cannot_start_fails_soon_and_sends_nothing(block, code):
    rig = Rig(protected_areas=[Area(corner=(0, -5, 0), opposite=(15, 5, 6))])
    rig.set_block((7, -1, 8), "bedrock")
    rig.step()
    assert rig.perform(replace(DIG, block=block)).code == code
    assert len(rig.ticks) < 15
    assert not rig.sent("block_dig")


def test_the_commands_own_look_must_put_the_crosshair_on_the_block(rig):
    assert rig.perform(DIG, look=Look(90, 30)).code == Code.OUT_OF_SIGHT


def test_a_mob_before_the_block_shields_it(rig):
    rig.spawn(20, "zombie", 8.5, 0, 9.5)
    rig.step()
    assert rig.perform(DIG).code == Code.CROWDED


@pytest.mark.parametrize(("number", "mode"), [(1, "creative"), (2, "adventure")])
def test_another_game_mode_is_explained(rig, caplog, number, mode):
    rig.tell("game_state_change", reason="change_game_mode", gameMode=number)
    assert rig.step().realm.game_mode == mode
    for act in (DIG, PLACE):
        report = rig.perform(act)
        assert report.code == Code.WRONG_GAME_MODE
        assert f"{mode} mode" in report.reason
    assert "gamemode survival" in caplog.text


def test_a_placed_block_is_predicted_and_needs_no_acknowledgement(rig):
    report = rig.perform(PLACE, SENT)
    assert rig.names()[:2] == ["block_place", "arm_animation"]
    (click,) = rig.sent("block_place")
    assert (click["direction"], click["cursorY"], click["sequence"]) == (Face.UP, 1, 1)
    assert (rig.block(*ABOVE), rig.carried["stone"]) == ("stone", 4)
    rig.set_block(ABOVE, "stone")
    assert ending(rig, report).status == ActStatus.CONFIRMED


def test_a_refused_block_is_taken_off_the_map_and_goes_back_into_the_hand(rig):
    report = rig.perform(PLACE, SENT)
    rig.acknowledge()
    assert ending(rig, report).code == Code.SERVER_REFUSED
    assert (rig.block(*ABOVE), rig.carried["stone"]) == ("air", 5)


def test_an_earlier_answer_does_not_undo_a_later_prediction(rig):
    dug = rig.perform(replace(DIG, block=(8, -1, 9)), SENT)
    rig.perform(replace(PLACE, block=(8, -1, 10), face=Face.NORTH), SENT)
    rig.set_block((8, -1, 9), "air")
    rig.tell("acknowledge_player_digging", sequenceId=2)
    assert ending(rig, dug).status == ActStatus.CONFIRMED
    assert rig.block(8, -1, 9) == "stone"


def test_uses_are_four_ticks_apart_and_each_act_happens_once(rig):
    for x in (7, 8, 9):
        _, channel = rig.numbered(replace(PLACE, block=(x, -1, 11)))
        for _ in range(4):
            rig.step(**channel)
    assert [click["tick"] for click in rig.sent("block_place")] == [1, 5, 9]


def test_no_block_goes_into_a_body_but_one_goes_under_a_jump(rig):
    underfoot = replace(PLACE, block=(8, -1, 8))
    assert rig.perform(underfoot).code == Code.OBSTRUCTED
    rig.spawn(20, "pig", 9.3, 0, 10.9)
    rig.step()
    assert rig.perform(PLACE).code == Code.CROWDED
    assert rig.perform(underfoot, SENT, move=Move(jump=True)).status == SENT


def test_no_block_or_bucket_goes_into_a_protected_area():
    rig = Rig(protected_areas=[Area(corner=ABOVE, opposite=ABOVE)])
    rig.give("stone")
    rig.give("lava_bucket", slot=37)
    rig.step()
    assert rig.perform(PLACE).code == Code.PROTECTED
    assert rig.perform(replace(PLACE, hotbar=1)).code == Code.PROTECTED
    assert rig.perform(Hands(HandAction.USE_ITEM)).code == Code.PROTECTED
    assert not rig.sent("block_place") + rig.sent("use_item")


def test_placing_against_a_table_waits_until_the_server_knows_of_the_sneak(rig):
    rig.set_block(GROUND, "crafting_table")
    rig.step()
    rig.perform(PLACE, SENT, move=Move(sneak=True))
    assert rig.sent("player_input")[0]["tick"] < rig.sent("block_place")[0]["tick"]
    assert rig.block(*ABOVE) == "stone"


def test_a_window_that_nobody_asked_for_is_closed(rig):
    rig.tell("open_window", windowId=3, inventoryType=0, windowTitle="Shop")
    rig.idle(2)
    assert [packet["windowId"] for packet in rig.sent("close_window")] == [3]


def test_eating_slows_the_bot_and_ends_on_the_servers_word(rig):
    rig.give("bread")
    rig.step()
    assert rig.perform(Hands(HandAction.USE_ITEM)).code == Code.NOT_READY
    rig.tell("update_health", health=20, food=10, foodSaturation=0)
    rig.step()
    act_id, channel = rig.numbered(Hands(HandAction.USE_ITEM))
    for _ in range(32):
        rig.step(move=Move(forward=1), **channel)
    assert rig.percept.body.position[2] - 8.5 == pytest.approx(32 * 0.2158 / 5, abs=0.1)
    rig.tell("entity_status", entityId=OWN_ID, entityStatus=9)
    rig.until(lambda p: p.report(act_id).status == ActStatus.CONFIRMED, 2, **channel)
    assert (len(rig.sent("use_item")), rig.sent("block_dig")) == (1, [])


def test_a_shield_is_lowered_when_commands_stop_naming_it(rig):
    rig.give("shield")
    rig.step()
    rig.perform(Hands(HandAction.USE_ITEM), ActStatus.WORKING)
    rig.step()
    assert [packet["status"] for packet in rig.sent("block_dig")] == [5]


@pytest.mark.parametrize(("version", "name"), [("1.21.4", "use_entity"), ("26.1", "attack")])
def test_blows_wait_for_the_swords_cooldown(version, name):
    rig = Rig(version)
    rig.give("iron_sword")
    rig.spawn(20, "zombie", 8.5, 0, 11)
    rig.step()
    for _ in range(2):
        report = rig.perform(Hands(HandAction.ATTACK, entity=20), SENT)
    first, second = rig.sent(name)
    assert second["tick"] - first["tick"] == 12
    assert rig.names()[:2] == [name, "arm_animation"]
    rig.tell("damage_event", entityId=20, sourceTypeId=0, sourceCauseId=8, sourceDirectId=8)
    assert ending(rig, report).status == ActStatus.CONFIRMED


@pytest.mark.parametrize(
    ("kind", "at", "code"),
    [
        ("zombie", (8.5, 0, 12), Code.OUT_OF_REACH),
        ("zombie", (10.5, 0, 8.5), Code.OUT_OF_SIGHT),
        ("item", (8.5, 1.5, 10), Code.BAD_INPUT),
    ],
)
def test_a_blow_that_vanilla_could_not_strike_is_refused(rig, kind, at, code):
    rig.spawn(20, kind, *at)
    rig.step()
    assert rig.perform(Hands(HandAction.ATTACK, entity=20)).code == code


def test_no_blow_is_struck_with_a_spear_for_the_server_would_ignore_it(rig):
    rig.give("iron_spear")
    rig.spawn(20, "zombie", 8.5, 0, 10.5)
    rig.step()
    assert rig.perform(Hands(HandAction.ATTACK, entity=20)).code == Code.BAD_INPUT
    assert not rig.sent("use_entity")


@pytest.mark.parametrize(
    ("first", "then", "name"),
    [
        (Hands(HandAction.USE_ITEM), Hands(HandAction.ATTACK, entity=20), "use_entity"),
        (Hands(HandAction.USE_ITEM), DIG, "block_dig"),
        (DIG, Hands(HandAction.USE_ITEM), "use_item"),
    ],
)
def test_the_hands_begin_nothing_in_the_tick_in_which_they_let_go(rig, first, then, name):
    look = Look(0, 39)
    rig.give("shield")
    if then.action == HandAction.ATTACK:
        rig.spawn(20, "zombie", 8.5, 0, 9.7)
    rig.until(lambda p: p.body.pitch == 39, look=look)
    for act, ticks in ((first, 8), (then, 3)):
        _, channel = rig.numbered(act)
        for _ in range(ticks):
            rig.step(look=look, **channel)
    (let_go,) = (each for each in rig.sent("block_dig") if each["status"] in (1, 5))
    assert rig.sent(name)[-1]["tick"] == let_go["tick"] + 1
