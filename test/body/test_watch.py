from cairn.body.watch import Watch
from cairn.world.command import Command


class Session:
    ended = None

    def act(self, command):
        pass

    def logout(self, reason, aloud):
        self.ended = reason


def ended_after(*steps):
    """Each step is a time and the command that came then."""
    session, clock = Session(), [0.0]
    watch = Watch(session, lambda: clock[0])
    for clock[0], command in steps:
        watch.act(command)
    return session.ended


def test_it_logs_out_when_safety_is_silent_for_three_seconds():
    assert ended_after((1, Command()), (3.9, None)) is None
    assert "safety was silent" in ended_after((1, Command()), (4.1, None))


def test_the_first_command_may_take_ten_seconds():
    assert ended_after((9.9, None)) is None
    assert ended_after((10.1, None))
