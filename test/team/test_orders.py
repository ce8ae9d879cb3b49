"""An owner's line reaches the coordinator from every bot that hears it."""

from cairn.team.orders import Orders
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionResult, Status


def heard(*reports):
    goals, said = [], []
    orders = Orders(("Ada", "Bob"), goals.append, said.append)
    for bot, text, now in reports:
        orders.hear(Status(name=bot), "Owner", text, now)
    return goals, said


def test_a_goal_is_taken_and_answered_once():
    (goal,), said = heard(("Ada", "get 3 dirt", 0), ("Bob", "get 3 dirt", 0.4))
    goal.end(MissionResult(False, Code.TIMEOUT, "it took too long"))
    assert (goal.words, goal.speaker) == ("get 3 dirt", "Owner")
    assert said == ["OK.", "Sorry, we could not do that: it took too long."]


def test_a_line_that_is_said_again_is_taken_again():
    soon = [(bot, "get 3 dirt", now) for now in (0, 1) for bot in ("Ada", "Bob")]
    assert len(heard(*soon, ("Bob", "get 3 dirt", 60))[0]) == 3


def test_what_the_bots_answer_themselves_gets_no_further_answer():
    (goal,), said = heard(("Ada", "stop", 0))
    goal.end(MissionResult(True, reason="Stopped."))
    assert said == []


def test_a_line_for_one_bot_is_not_the_teams():
    assert heard(("Ada", "Bob get 3 dirt", 0)) == ([], [])
