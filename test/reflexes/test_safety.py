import pytest

from cairn.config.loading import overridden
from cairn.config.root import Config
from cairn.reflexes import guard
from cairn.reflexes.heat import InLava
from cairn.reflexes.reflex import Reflex
from cairn.reflexes.safety import Safety
from cairn.world.command import Command, Move
from cairn.world.control import CommandRequest
from cairn.world.mirror import Mirror, SnapshotPage
from cairn.world.percept import BodyState, Percept, Realm

WALK = Move(forward=1)
IN_LAVA = BodyState(in_lava=True)


class Feed:
    """Safety alone: hand it a Percept and a request, and read its answer."""

    def __init__(self, active=True, **settings):
        self.mirror, self.tick = Mirror(), 0
        self.safety = Safety(self.mirror, overridden(Config(), {"safety": settings}))
        self.safety.set_active(active)
        self.step()
        self.mirror.restore(self.mirror.wanted(), SnapshotPage(1, 1, 1))

    def step(self, goal=None, **percept):
        self.tick += 1
        percept.setdefault("body", BodyState(on_ground=True))
        self.mirror.receive(Percept(1, self.tick, in_world=True, realm=Realm("1.21.4"), **percept))
        self.safety.perceive()
        if goal:
            self.safety.request(CommandRequest(Command(1, self.tick, WALK), "goto", goal))
        return self.safety.answer()


def test_passes_a_request_on():
    assert Feed().step(b"a") == (Command(1, 2, WALK), None)


def test_nothing_moves_while_it_is_inactive():
    assert Feed(active=False).step(b"a")[0].move is None


def test_a_silent_skill_stands_still_after_three_ticks():
    feed = Feed()
    feed.step(b"a")
    assert [feed.step()[0].move for _ in range(5)] == [WALK, WALK, WALK, None, None]


def test_a_threat_is_answered_in_the_tick_that_shows_it_and_the_goal_is_cancelled_once():
    feed = Feed()
    feed.step(b"a")
    command, cancelled = feed.step(body=IN_LAVA)
    assert (command.move.jump, command.urgent, cancelled.goal_id) == (True, True, b"a")
    assert (feed.safety.status.reflex, feed.safety.status.cause) == ("escape_lava", "in lava")
    assert feed.step(b"a", body=IN_LAVA)[1] is None
    assert feed.step(b"b", body=IN_LAVA)[1].goal_id == b"b"
    feed.step()
    assert feed.safety.status.reflex == ""


def test_the_goal_of_a_frozen_skills_node_is_cancelled_once():
    feed = Feed()
    feed.step(b"a")
    for _ in range(9):
        feed.step()
    cancelled = [feed.step(body=IN_LAVA)[1] for _ in range(30)]
    assert (cancelled[0].goal_id, set(cancelled[1:])) == (b"a", {None})


def test_with_reflexes_off_every_request_passes():
    dying = BodyState(in_lava=True, health=2)
    assert Feed(reflexes=False).step(b"a", body=dying) == (Command(1, 2, WALK), None)


@pytest.mark.parametrize(("health", "leaves"), [(5, False), (4, True)])
def test_it_logs_out_only_at_the_threshold(health, leaves):
    command, _ = Feed().step(body=BodyState(in_lava=True, health=health))
    assert command.logout == "Emergency logout: in lava, with no way out, at 4 health." * leaves


def test_low_health_alone_is_no_reason_to_log_out():
    assert Feed().step(body=BodyState(on_ground=True, health=1))[0].logout == ""


def test_the_emergency_stop_holds_everything_until_it_is_released():
    feed = Feed()
    feed.safety.set_stopped(True)
    feed.safety.set_active(False)
    feed.safety.set_active(True)
    assert feed.step(b"a", body=IN_LAVA)[0].move is None
    assert (feed.safety.status.active, feed.safety.status.reflex) == (False, "emergency_stop")
    feed.safety.set_stopped(False)
    assert (feed.step(b"a")[0].move, feed.safety.status.reflex) == (WALK, "")


@pytest.mark.parametrize("faulty", ["notice", "cause", "respond", "amend"])
def test_a_fault_in_one_reflex_leaves_the_others_at_work(monkeypatch, caplog, faulty):
    class Broken(Reflex):
        name = "broken"

        def cause(self):
            return "always"

        def respond(self):
            yield from ()

    monkeypatch.setattr(Broken, faulty, lambda *_: 1 / 0)
    monkeypatch.setattr(guard, "PREEMPTING", (Broken, InLava))
    feed = Feed()
    assert all(feed.step(body=IN_LAVA)[0].move.jump for _ in range(50))
    assert [each.getMessage() for each in caplog.records] == ["A fault in the reflex broken"]
