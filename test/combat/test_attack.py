from random import Random

from cairn.vocabulary.codes import Code
from cairn.vocabulary.skills import Attack
from support.bot import NAME, trial

SWORD = f"give {NAME} stone_sword"


def count(world, selector):
    answer = world.server.command(f"execute if entity @e[{selector}]")
    return 0 if "failed" in answer else int(answer.split()[-1])


def health(world, selector):
    answer = world.server.command(f"data get entity @e[{selector},limit=1] Health")
    return float(answer.split()[-1].rstrip("f"))


def test_it_kills_as_many_as_asked_and_takes_the_drops_however_it_is_interrupted():
    herd = (f"summon cow {x} -60 {z}" for x, z in ((14, 3), (-9, 6), (2, -20), (30, 0)))
    with trial(SWORD, *herd) as world:
        outcome, cuts = world.interrupted(Attack(mob="cows", count=2), Random(1))
        world.wait(25)
        assert (outcome.ok, count(world, "type=cow"), count(world, "type=item")) == (True, 2, 0)
        assert world.inventory["beef"] >= 2
        assert cuts > 3


def test_a_named_animal_is_neither_hunted_nor_swept():
    named = "summon pig 6.5 -60 0.5 {CustomName:'\"Babe\"',Tags:[dear],NoAI:1b}"
    with trial(SWORD, named, "summon pig 7.5 -60 0.5 {NoAI:1b}") as world:
        result, _ = world.interrupted(Attack(mob="pig", count=2), Random(1), longest=400)
        assert (result.ok, health(world, "tag=dear"), count(world, "type=pig")) == (False, 10, 1)
        assert "killed 1 pig" in result.reason


def test_safety_fights_for_it_without_cancelling_it():
    mobs = ("summon zombie 14 -60 0", "summon zombie -20 -60 9", "summon cow 3 -60 9")
    with trial("time set midnight", SWORD, *mobs, sim__difficulty="normal") as world:
        result = world.run("!attack monsters 0")
        assert (result.ok, world.bot.safety.status.preempted_tick) == (True, 0)
        assert "killed 2" in result.reason
        assert health(world, "type=cow") == 10


def test_what_it_refuses():
    with trial() as world:
        for mob, code in (
            ("villager", Code.NOT_ALLOWED),
            ("player", Code.NOT_ALLOWED),
            ("item", Code.NOT_ALLOWED),
            ("warden", Code.UNSAFE),
            ("unicorn", Code.BAD_INPUT),
            ("cow", Code.NOT_FOUND),
        ):
            assert world.interrupted(Attack(mob=mob), Random(1))[0].code == code
