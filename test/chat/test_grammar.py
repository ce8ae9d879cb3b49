import pytest

from cairn.chat.grammar import read_goal
from cairn.game.game import load_game
from cairn.vocabulary.codes import InputError


def read(text, version="1.21.4"):
    steps = read_goal(load_game(version), text)
    return steps and [str(step) for step in steps]


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("gather 10 oak logs", ["collect oak_log 10"]),
        ("gather 10 logs", ["collect logs 10"]),
        ("Please chop three Birch Logs!", ["collect birch_log 3"]),
        ("get some wood", ["collect logs 4"]),
        ("collect 5 oak wood", ["collect oak_log 5"]),
        ("mine a stack of cobblestone", ["collect cobblestone 64"]),
        ("mine 3 iron", ["collect iron_ore 3"]),
        ("mine 2 diamonds", ["collect diamond 2"]),
        ("dig 4 blocks of minecraft:dirt", ["collect dirt 4"]),
        ("make a stone pickaxe", ["obtain stone_pickaxe 1 true"]),
        ("could you craft me a wood pick, please?", ["obtain wooden_pickaxe 1 true"]),
        ("make 4 torches", ["obtain torch 4 true"]),
        ("make a bookshelf", ["obtain bookshelf 1 true"]),
        ("make a flint and steel", ["obtain flint_and_steel 1 true"]),
        ("get 8 sticks", ["obtain stick 8 true"]),
        ("obtain 12 planks", ["obtain planks 12"]),
        ("dig down 20 blocks and dig up", ["dig_down 20", "dig_up"]),
        ("dig up 4 dirt", ["collect dirt 4"]),
        ("go mining for iron ore", ["mining_with_progression iron_ore 64"]),
        ("put down a chest at 1, 2, -3", ["place chest 1 2 -3"]),
        ("go to 10, -60, -3", ["goto 10 -60 -3"]),
        ("gather 3 logs and 2 dirt", ["collect logs 3", "collect dirt 2"]),
        ("gather 3 logs, then make a table", ["collect logs 3", "obtain crafting_table 1 true"]),
        ("obtain 3 more logs", ["obtain logs 3 true"]),
        ("obtain another bed", ["obtain beds 1 true"]),
        ("cut down 2 birch trees", ["collect birch_log 10"]),
        ("make half a stack of snowballs", ["obtain snowball 8 true"]),
        ("make an iron axe and sword", ["obtain iron_axe 1 true", "obtain iron_sword 1 true"]),
        ("make an iron axe and a sword", ["obtain iron_axe 1 true", "obtain swords 1 true"]),
        ("make stone bricks and bricks", ["obtain stone_bricks 4 true", "obtain bricks 4 true"]),
        ("make a stone pikaxe", ["obtain stone_pickaxe 1 true"]),
        ("gather 10 oak lgos", ["collect oak_log 10"]),
        ("run away", ["flee"]),
        ("!collect oak_log 10", ["collect oak_log 10"]),
        ('!COLLECT "Oak Log"', ["collect oak_log 1"]),
        ("!goto 10 -60 0", ["goto 10 -60 0"]),
        ("!craft minecraft:stick 4", ["craft stick 4"]),
        ("  !logout ", ["logout"]),
    ],
)
def test_reads(text, steps):
    assert read(text) == steps


@pytest.mark.parametrize(
    "text",
    [
        "don't gather 10 logs",
        "how do I make a stone pickaxe?",
        "make a cosy home",
        "gather 10 logs unless it is dark",
        "gather 3 logs and sing",
        "get ready for the night",
        "get ready",
        "get in line",
        "get some air",
        "hold position",
        "cut grass",
    ],
)
def test_leaves_the_rest_to_the_model(text):
    assert read(text) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("get 3 boal", "did you mean boats or bowl"),
        ("drop 0 dirt", "1 or more"),
        ("kill the villager", "never attacks"),
        ("come here", "who is asking"),
        ("get 1 log" + " and 1 log" * 16, "at most 16 steps"),
        ("!obtain dimond", "did you mean diamond"),
        ("!colect oak_log", "did you mean collect"),
        ("gather 0 logs", "count of collect should be greater than or equal to 1"),
        ("gather -3 logs", "count of collect should be greater than or equal to 1"),
        ("gather 2.5 logs", "count of collect should be a valid integer"),
        ("gather 1.000 logs", "count"),
        ("gather 99999 logs", "less than or equal to 2304"),
        ("!collect oak_log many", "should be a valid integer, not 'many'"),
        ("!goto 1 2", "goto takes all of x, y and z"),
        ("!logout now", "Too many arguments"),
        ('!collect "oak', "never closed"),
        ("!", "no skill called"),
        ("   ", "empty"),
        ("x" * 1001, "at most 1000 characters"),
    ],
)
def test_refuses_in_one_sentence(text, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(text)
    assert "\n" not in str(refusal.value)


def test_knows_each_versions_items():
    assert read("!obtain copper_pickaxe", "1.21.11") == ["obtain copper_pickaxe 1"]
    with pytest.raises(InputError):
        read("!obtain copper_pickaxe", "1.21.4")
