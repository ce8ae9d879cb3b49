"""Shields, animals, beds, and whom the body spares."""

import pytest

from cairn.game.inventory import OFFHAND
from cairn.protocol.vectors import location
from cairn.vocabulary.codes import Code
from cairn.world.command import HandAction, Hands, Look, Move
from cairn.world.percept import ActStatus
from cairn.world.protection import Protection
from support.rig import OWN_ID, Rig

AT_A_COW = Look(0, 20)


@pytest.fixture(params=["1.21.1", "26.1"])
def rig(request):
    return Rig(request.param)


def test_an_off_hand_shield_blocks_after_five_ticks_and_outlasts_a_change_of_weapon(rig):
    rig.give("shield", slot=OFFHAND)
    rig.step()
    raised = Hands(HandAction.USE_ITEM, 1, offhand=True)
    rig.step(hands=raised, look=Look(170, 0))
    assert [each["hand"] for each in rig.sent("use_item")] in ([1], ["off_hand"])
    rig.describe(OWN_ID, "player", living_entity_flags=("byte", 3))
    switched = Hands(HandAction.USE_ITEM, 1, hotbar=3, offhand=True)
    blocking = [rig.step(hands=switched, move=Move(1)).body.blocking for _ in range(6)]
    assert blocking == [False] * 4 + [True] * 2
    assert sum(speed**2 for speed in rig.percept.body.velocity[::2]) < 0.03**2
    assert not rig.step().body.blocking


def test_a_shield_that_an_axe_has_knocked_aside_stays_down(rig):
    rig.give("shield", slot=OFFHAND)
    shield = {"itemID": rig.game.items["shield"].id, "cooldownGroup": "minecraft:shield"}
    rig.tell("set_cooldown", cooldownTicks=100, **shield)
    rig.step()
    assert rig.perform(Hands(HandAction.USE_ITEM, offhand=True)).code == Code.NOT_READY


def test_feeding_is_confirmed_only_when_the_food_is_taken(rig):
    rig.give("wheat", 2)
    rig.spawn(20, "cow", 8.5, 0, 10.5)
    rig.step()
    feed = Hands(HandAction.INTERACT, entity=20)
    assert rig.perform(feed, look=AT_A_COW).code == Code.SERVER_REFUSED
    assert [each.get("mouse") for each in rig.sent("use_entity")] in ([2, 0], [None])
    report = rig.perform(feed, ActStatus.SENT, look=AT_A_COW)
    rig.give("wheat", 1)
    assert rig.step().report(report.act_id).status == ActStatus.CONFIRMED


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("player", {}),
        ("villager", {}),
        ("wolf", {"flags": ("byte", 4)}),
        ("zombie", {"custom_name": ("optional_component", "Bob")}),
    ],
)
def test_no_blow_is_struck_at_those_who_are_spared(kind, values):
    rig = Rig()
    rig.spawn(20, kind, 8.5, 0, 10.5)
    rig.describe(20, kind, **values)
    rig.step()
    assert rig.perform(Hands(HandAction.ATTACK, entity=20), look=Look(0, 30)).code == Code.PROTECTED
    assert not rig.sent("use_entity")


def test_a_sleeper_lies_still_until_something_wants_the_body(rig):
    rig.describe(OWN_ID, "player", sleeping_pos=("optional_block_pos", location((8, 0, 8))))
    rig.idle(3)
    assert rig.percept.body.sleeping
    assert not rig.sent("entity_action")
    for _ in range(5):
        rig.step(move=Move(1))
    assert [each["actionId"] for each in rig.sent("entity_action")] == ["stop_sleeping"]
    assert rig.percept.body.position == (8.5, 0, 8.5)
    report = rig.perform(Hands(HandAction.WAKE), ActStatus.SENT)
    rig.describe(OWN_ID, "player", sleeping_pos=("optional_block_pos", None))
    assert rig.step().report(report.act_id).status == ActStatus.CONFIRMED


def test_an_owners_area_is_protected_but_its_bed_may_be_used(rig):
    rig.avatar.protect(Protection((0, -5, 10, 15, 5, 15)))
    rig.give("stone_pickaxe")
    rig.set_block((8, 0, 10), "red_bed")
    assert rig.step().protection.corners
    assert rig.perform(Hands(HandAction.DIG, block=(8, 0, 10))).code == Code.PROTECTED
    click = Hands(HandAction.USE_BLOCK, block=(8, 0, 10))
    assert rig.perform(click, ActStatus.SENT).status == ActStatus.SENT


def test_the_charge_of_a_blow_is_shown(rig):
    rig.give("iron_sword")
    rig.step()
    charges = [rig.step().body.attack_charge for _ in range(12)]
    assert charges[0] == pytest.approx(1.5 / 12.5)
    assert charges[-2] < charges[-1] == 1


def test_the_reason_for_leaving_is_said_before_whatever_waits(rig):
    rig.avatar.say("Nice weather.")
    (packet,) = rig.avatar.wind_up("Logged out at 4 health.", aloud=True)
    assert packet.fields["message"] == "Logged out at 4 health."
