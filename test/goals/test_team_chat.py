"""What a member of a team makes of its owner's chat."""

import pytest

from cairn.chat.addressing import hearers, member_called, without_the_call
from cairn.codec.versions import DEFAULT_VERSION
from cairn.game.game import load_game
from cairn.vocabulary.events import EventKind
from support.bot import NAME
from support.talking import OWNER, talking

ROSTER = ("Cairn1", "Cairn2")


@pytest.mark.parametrize(
    ("line", "called"),
    [
        ("Cairn2, stop", "cairn2"),
        ("hey cairn1 get wood", "cairn1"),
        ("@Cairn1 !goto 1 2 3", "cairn1"),
        ("come here, Cairn2!", "cairn2"),
        ("follow Cairn2", ""),
        ("Cairn12 stop", ""),
        ("!give Cairn2 bread 1", ""),
    ],
)
def test_a_bot_is_called_by_its_name(line, called):
    assert member_called(line, ROSTER) == called


@pytest.mark.parametrize(
    ("line", "each_bot", "the_team"),
    [
        ("Cairn, gather 10 logs", False, True),
        ("team: !obtain bread 3", False, True),
        ("surprise me somehow", False, True),
        ("!collect", False, True),
        ("everyone, stop", True, True),
        ("come here", True, False),
        ("!inventory", True, False),
    ],
)
def test_a_goal_for_all_goes_to_the_coordinator_alone(line, each_bot, the_team):
    words = without_the_call(line, ROSTER)
    assert hearers(words, load_game(DEFAULT_VERSION), OWNER) == (each_bot, the_team)


def test_a_member_does_only_the_goals_that_name_it():
    with talking(team__namespace="crew", team__roster=[NAME, "Ada"], team__login_spacing=0) as (
        world,
        talk,
    ):
        events, executive = [], world.bot.executive
        executive.surroundings.chronicle.listener = events.append
        assert talk.say("gather 3 dirt") == talk.say("Ada gather 4 dirt") == ""
        assert not executive.missions
        assert talk.say(f"{NAME}, gather 5 dirt") == "OK."
        orders = [(each.subject, each.text) for each in events if each.kind == EventKind.ORDER]
        assert orders == [(OWNER, "gather 3 dirt")]
