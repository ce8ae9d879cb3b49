"""Claims and discoveries between bots, with no server."""

from contextlib import suppress
from dataclasses import replace
from itertools import permutations

import pytest

from cairn.memory.memory import Memory
from cairn.skills.sharing import Sharing
from cairn.world.board import Discovery, Find, Hold, LocalBoard
from cairn.world.claims import HEARTBEAT_TICKS, SILENCE_TICKS, Claims
from cairn.world.percept import BodyState, Percept, Realm

HERE = Percept(in_world=True)
LOG, ORE, COW = (1, 64, 1), (5, 10, -5), 77


def team(*names):
    board = LocalBoard()
    bots = [Claims(name, board.join()) for name in names]
    tick(*bots)
    return bots


def tick(*bots, times=2):
    for _ in range(times):
        for bot in bots:
            bot.tick(HERE)


def test_a_lone_bot_gets_all_that_it_asks_for():
    alone = Claims()
    assert alone.take("work", [LOG, COW])
    assert alone.mine("work") == {LOG, COW}
    assert not alone.theirs()


def test_the_first_to_claim_keeps_it_whatever_its_name():
    ann, zed = team("Ann", "Zed")
    zed.take("work", [LOG, COW])
    tick(ann, zed)
    assert not ann.take("other", [LOG, ORE, COW])
    tick(ann, zed)
    assert (ann.mine("other"), zed.mine("work")) == ({ORE}, {LOG, COW})
    assert (ann.holder(COW), zed.holder(ORE), zed.holder(LOG)) == ("Zed", "Ann", "")


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_of_claims_made_in_one_moment_all_agree_on_one(order):
    bots = team("Ann", "Bob", "Cy")
    for index, bot in enumerate(bots):
        assert bot.take("work", [LOG, index])
    tick(*(bots[index] for index in order), times=3)
    assert [bot.mine("work") for bot in bots] == [{LOG, 0}, {1}, {2}]
    assert [bot.holder(LOG) for bot in bots] == ["", "Ann", "Ann"]


def test_two_may_rely_on_one_block_and_each_must_spare_it_for_the_other():
    ann, bob = team("Ann", "Bob")
    for bot in (ann, bob):
        assert bot.take("floor", [LOG], Hold.KEEP)
        tick(ann, bob)
    assert (ann.holder(LOG, Hold.KEEP), bob.holder(LOG, Hold.KEEP)) == ("Bob", "Ann")
    assert not ann.holder(LOG)


@pytest.mark.parametrize(
    "fate",
    [
        replace(HERE, body=BodyState(deaths=1)),
        replace(HERE, in_world=False),
        replace(HERE, ended="Kicked"),
        replace(HERE, realm=Realm(dimension="the_nether")),
    ],
)
def test_claims_end_with_a_death_or_a_departure(fate):
    ann, bob = team("Ann", "Bob")
    ann.take("work", [LOG])
    tick(ann, bob)
    assert bob.holder(LOG)
    ann.tick(fate)
    tick(bob)
    assert not bob.holder(LOG)


def test_claims_last_while_a_bot_speaks_and_lapse_in_silence_or_with_their_span():
    ann, bob = team("Ann", "Bob")
    ann.take("long", [LOG])
    ann.take("short", [ORE], ticks=30)
    tick(ann, bob, times=3 * SILENCE_TICKS)
    assert bob.theirs() == {LOG}
    tick(bob, times=SILENCE_TICKS + HEARTBEAT_TICKS)
    assert not bob.theirs()
    assert not bob.mates


def test_a_claim_is_released_when_its_work_fails():
    ann, bob = team("Ann", "Bob")
    with suppress(LookupError), ann.holding("work", [LOG]):
        tick(ann, bob)
        assert bob.holder(LOG)
        raise LookupError
    tick(ann, bob)
    assert bob.take("work", [LOG])


def test_a_latecomer_hears_of_all_that_was_found_before():
    board = LocalBoard()
    ann = Claims("Ann", board)
    for x in range(40):
        ann.discoveries.tell(Discovery(Find.SOURCE, "cow", block=(x, 0, 0)))
    tick(ann, times=5)
    bob = Claims("Bob", board.join())
    tick(ann, bob, times=6 * HEARTBEAT_TICKS)
    assert len(bob.discoveries.of(Find.SOURCE, "overworld")) == 40


def remembering(*names):
    bots, memories = team(*names), [Memory() for _ in names]
    sharings = [Sharing(it, bot.discoveries) for it, bot in zip(memories, bots, strict=True)]

    def confer():
        for _ in range(3 * HEARTBEAT_TICKS):
            for bot, sharing in zip(bots, sharings, strict=True):
                sharing.exchange("overworld", ())
                sharing.exchange("overworld", bot.tick(HERE))

    return *memories, confer


def test_what_one_puts_into_a_chest_another_may_take_and_old_news_never_comes_back():
    ann, bob, confer = remembering("Ann", "Bob")
    ann.chests.note("overworld", LOG, {"stick": 9, "diamond": 1}, {"stick": 4})
    confer()
    assert bob.chests.stock("overworld") == {"stick": 4}
    bob.chests.note("overworld", LOG, {"stick": 6, "diamond": 1}, {"stick": -3})
    confer()
    assert ann.chests.stock("overworld") == bob.chests.stock("overworld") == {"stick": 1}
    ann.chests.forget("overworld", LOG)
    confer()
    assert ann.chests.all("overworld") == bob.chests.all("overworld") == []


def test_a_chest_that_one_bot_was_told_to_leave_alone_is_left_alone_by_all():
    ann, bob, confer = remembering("Ann", "Bob")
    ann.chests.bar("overworld", LOG)
    bob.chests.allow("overworld", LOG)
    bob.chests.note("overworld", LOG, {"diamond": 1}, {})
    confer()
    assert ann.chests.get("overworld", LOG).barred
    assert bob.chests.get("overworld", LOG).barred


def test_a_sighting_is_shared_and_does_not_grow_in_the_telling():
    ann, bob, confer = remembering("Ann", "Bob")
    ann.sightings.add("ore", "iron_ore", "overworld", ORE)
    confer()
    for memory in (ann, bob):
        assert memory.sightings.all("ore", "overworld") == [("iron_ore", (8, 8, -8), 1)]
