from itertools import pairwise

import pytest

from cairn.config.loading import load_config
from cairn.game.geometry import Face
from cairn.vocabulary.codes import InputError
from cairn.world.command import HandAction, Hands, Look, Move
from cairn.world.percept import ActStatus
from support.rig import Rig

BEHIND = Look(170, 0)


@pytest.mark.parametrize("account", ["test", "production"])
def test_it_loads_only_for_a_private_account(account):
    assert load_config(None, {"body.shaping": True, "link.account": "private"}).body.shaping
    with pytest.raises(InputError, match="private"):
        load_config(None, {"body.shaping": True, "link.account": account})


def test_the_head_gathers_speed_and_slows_down():
    rig = Rig(shaping=True)
    yaws = [0] + [rig.step(look=BEHIND).body.yaw for _ in range(20)]
    turns = [after - before for before, after in pairwise(yaws) if after > before]
    assert yaws[-1] == pytest.approx(170)
    assert max(turns[0], turns[-1]) <= 6 < max(turns) <= 25


@pytest.mark.parametrize("why", ["reflex", "walk", "zombie", "hurt"])
def test_nothing_is_slowed_when_it_matters(why):
    rig = Rig(shaping=True)
    if why == "zombie":
        rig.spawn(20, "zombie", 1, 0, 1)
    if why == "hurt":
        rig.tell("update_health", health=19, food=20, foodSaturation=5)
    rig.step()
    move = Move(1) if why == "walk" else None
    assert rig.step(look=BEHIND, move=move, urgent=why == "reflex").body.yaw == pytest.approx(60)


@pytest.mark.parametrize(("urgent", "gaps"), [(False, {5, 6, 7}), (True, {4})])
def test_clicks_are_slower_unless_a_reflex_makes_them(urgent, gaps):
    rig = Rig(shaping=True)
    rig.give("stone_hoe")
    rig.step()
    for _ in range(6):
        act = Hands(HandAction.USE_BLOCK, block=(8, -1, 10), face=Face.UP)
        rig.perform(act, ActStatus.SENT, urgent=urgent)
    ticks = [packet["tick"] for packet in rig.sent("block_place")]
    assert {after - before for before, after in pairwise(ticks)} <= gaps


@pytest.mark.parametrize(("shaping", "enderman"), [(True, False), (True, True), (False, False)])
def test_an_idle_head_wanders_a_little_but_never_near_an_enderman(shaping, enderman):
    rig = Rig(shaping=shaping)
    if enderman:
        rig.spawn(20, "enderman", 8, 0, 50)
    yaws = {rig.step().body.yaw for _ in range(400)}
    assert (len(yaws) > 1) == (shaping and not enderman)
    assert max(map(abs, yaws)) <= 25
