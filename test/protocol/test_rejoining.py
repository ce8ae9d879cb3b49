"""Which ends of a session the bot comes back from, and how soon."""

import pytest

from cairn.config.link import LinkConfig
from cairn.protocol.kicks import Parting, sent_away
from cairn.protocol.rejoining import Rejoining


def key(name, *arguments):
    return {"translate": f"multiplayer.disconnect.{name}", "with": list(arguments)}


@pytest.mark.parametrize(
    ("reason", "parting"),
    [
        (key("banned"), Parting.FINAL),
        (key("ip_banned"), Parting.FINAL),
        (key("banned.reason", "Mining too fast"), Parting.FINAL),
        (key("banned_ip.reason", "Banned by an operator."), Parting.FINAL),
        (key("not_whitelisted"), Parting.FINAL),
        ("You are not whitelisted on this server!", Parting.FINAL),
        ("§cYou have been temporarily banned for 3 days", Parting.FINAL),
        (key("duplicate_login"), Parting.NAMESAKE),
        (key("name_taken"), Parting.NAMESAKE),
        ("You are already connected to this proxy!", Parting.NAMESAKE),
        (key("server_shutdown"), Parting.PASSING),
        (key("kicked"), Parting.PASSING),
        (key("server_full"), Parting.PASSING),
        ({"translate": "disconnect.timeout"}, Parting.PASSING),
        ("Server closed", Parting.PASSING),
        ("Server is restarting", Parting.PASSING),
        ("Connection throttled! Please wait before reconnecting.", Parting.PASSING),
        ("Out of bandwidth, so the urban map is abandoned", Parting.PASSING),
    ],
)
def test_the_servers_words_decide(reason, parting):
    assert sent_away(reason, "Cairn").parting == parting


def test_the_pause_doubles_up_to_its_limit_and_the_tries_end_in_time():
    rejoining, pauses = Rejoining(LinkConfig(rejoin_minutes=2)), []
    assert rejoining.after_leaving(Parting.PASSING, joined_at=0, now=1000)
    while not rejoining.has_run_out(now := rejoining.due):
        assert rejoining.after_refusal(Parting.PASSING, now)
        pauses.append(rejoining.due - now)
    assert pauses == [5, 10, 20, 30, 30, 30]


def test_a_short_stay_counts_as_a_failure_and_a_long_one_starts_afresh():
    rejoining, joined_at, gaps = Rejoining(LinkConfig(rejoin_minutes=0)), 0, []
    for stay in (1, 1, 1, 1, 100, 1):
        assert rejoining.after_leaving(Parting.PASSING, joined_at, joined_at + stay)
        gaps.append(rejoining.due - joined_at)
        joined_at = rejoining.due
    assert gaps == [4.5, 5, 10, 20, 100.5, 5]
    assert not rejoining.has_run_out(1e9)


def test_only_its_own_old_connection_is_waited_out():
    rejoining = Rejoining(LinkConfig())
    assert not rejoining.after_leaving(Parting.NAMESAKE, 0, 100)
    assert rejoining.after_leaving(Parting.PASSING, 0, 100)
    assert rejoining.after_refusal(Parting.NAMESAKE, 135)
    assert not rejoining.after_refusal(Parting.NAMESAKE, 200)
    assert not Rejoining(LinkConfig(rejoin=False)).after_leaving(Parting.PASSING, 0, 100)
