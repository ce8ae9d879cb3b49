import pytest

from cairn.chat.understanding import understand
from cairn.game.game import load_game
from cairn.vocabulary import intents
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.intents import Show, Topic
from cairn.vocabulary.rules import When


def read(text):
    return understand(text, load_game("1.21.11"), "Alex", "Cairn")


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ('!collectBlocks("oak_log", 10)', "collect oak_log 10"),
        ("!collectBlocks(\u201coak log\u201d,3)", "collect oak_log 3"),
        ("!digDown(5)", "dig_down 5"),
        ("!digUp", "dig_up"),
        ("!goToCoordinates(1, 64, -3, 2)", "goto 1 64 -3 2"),
        ('!goToPlayer("Sam", 3)', "goto Sam 3"),
        ('!followPlayer("me", 4)', "follow Alex 4"),
        ('!givePlayer("Sam", "bread", 3)', "give Sam bread 3"),
        ('!putInChest("dirt", 8)', "deposit dirt 8"),
        ('!takeFromChest("coal", 2)', "withdraw coal 2"),
        ('!smeltItem("raw_iron", 3)', "smelt raw_iron 3"),
        ("!goToBed()", "sleep"),
        ("!collect count=3 block=sand", "collect sand 3"),
        ("!say it's me, Cairn", "say 'it'\"'\"'s me, Cairn'"),
        ("Cairn, !give me bread", "give Alex bread 1"),
    ],
)
def test_skills(text, step):
    assert [str(each) for each in read(text).steps] == [step]


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("!stop", intents.Stop()),
        ("!resume", intents.GoOn()),
        ('!addGoal("Build a hut, then rest")', intents.AddGoal("Build a hut, then rest")),
        ("!goal get wood", intents.AddGoal("get wood")),
        ("!endGoal", intents.EndGoal(1)),
        ("!endGoal all", intents.EndGoal(0)),
        ("!endRule(2)", intents.EndRule(2)),
        ("!viewGoals", Show(Topic.GOALS)),
        ("!viewRules()", Show(Topic.RULES)),
        ("!stats", Show(Topic.STATS)),
        ("!inventory", Show(Topic.INVENTORY)),
        ("!nearbyBlocks", Show(Topic.NEARBY_BLOCKS)),
        ("!help collect", Show(Topic.HELP, "collect")),
        ("!sethome 1, 2, -3", intents.SetPlace("home", (1, 2, -3))),
        ('!rememberHere("old mine")', intents.SetPlace("old mine")),
        ("!forgetchest 1 2 3", intents.AllowChest(False, (1, 2, 3))),
        ("!protect garden 20", intents.Protect("garden", None, 20)),
        ("!protect 0 0 0 5 6 7", intents.Protect("", ((0, 0, 0), (5, 6, 7)))),
        ("!remember Sam is 7", intents.Remember("Sam is 7")),
        ("!forget everything", intents.Forget()),
    ],
)
def test_controls(text, intent):
    assert read(text) == intent


def test_adds_a_rule():
    rule = read('!addRule("Collect any diamond ore you see")').rule
    assert (rule.when, rule.subject) == (When.SEES_BLOCK, "diamond_ore")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('!addRule("be nice")', "cannot read that rule"),
        ("!addRule", "cannot read that rule"),
        ("!goal", "missing"),
        ("!forget", "missing"),
        ("!endRule", "takes a number"),
        ("!endGoal 0", "takes a number"),
        ("!sethome 1 2", "do not fit"),
        ("!protect garden 999", "radius"),
        ("!protect " + "1 " * 400, "do not fit"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
