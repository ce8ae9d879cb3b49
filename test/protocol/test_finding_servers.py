"""Addresses, the guard, LAN announcements and kicks. Nothing here connects beyond loopback."""

import socket
import threading
from types import SimpleNamespace

import dns.rdata
import dns.resolver
import pytest

from cairn.config.link import LinkConfig
from cairn.protocol import lan
from cairn.protocol.address import Address, check_authorised, locate, split_server
from cairn.protocol.kicks import sent_away
from cairn.vocabulary.codes import InputError

PUBLIC = Address("play.example.org", 25565, "203.0.113.9")


@pytest.fixture(autouse=True)
def zone(monkeypatch):
    """Stands in for the DNS. Set `records`; `asked` is what was looked up."""
    zone = SimpleNamespace(records=[], asked=[])

    def resolve(name, kind, **_):
        zone.asked.append(name)
        if not zone.records:
            raise dns.resolver.NXDOMAIN
        return [dns.rdata.from_text("IN", kind, record) for record in zone.records]

    monkeypatch.setattr(dns.resolver, "resolve", resolve)
    return zone


@pytest.fixture
def all_hosts_are_public(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(2, 1, 6, "", (PUBLIC.ip, 0))])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Example.org", ("example.org", 25565)),
        ("10.0.0.2:80", ("10.0.0.2", 80)),
        ("[::1]:25566", ("::1", 25566)),
    ],
)
def test_an_address_is_split(text, expected):
    assert split_server(text) == expected


@pytest.mark.parametrize(
    "text", ["", ":1", "a:b", "a:0", "a:70000", "http://a", "u@a", "a/b", "[a"]
)
def test_a_bad_address_is_refused(text):
    with pytest.raises(InputError, match="not a server address"):
        split_server(text)


@pytest.mark.parametrize(
    ("ip", "local"),
    [
        *((ip, True) for ip in ("127.0.0.1", "10.1.2.3", "172.31.0.1", "192.168.1.5", "::1")),
        *((ip, True) for ip in ("fd00::1", "::ffff:10.0.0.1")),
        *((ip, False) for ip in ("172.32.0.1", "169.254.0.1", "100.64.0.1", "0.0.0.0")),
        *((ip, False) for ip in ("203.0.113.9", "2001:db8::1", "::ffff:203.0.113.9")),
    ],
)
def test_only_loopback_and_private_ranges_are_local(ip, local):
    assert Address("localhost", 1, ip).is_local == local


def test_a_name_is_judged_by_what_it_resolves_to(all_hosts_are_public):
    with pytest.raises(InputError, match="authorised_servers"):
        locate(LinkConfig(server="localhost"))
    config = LinkConfig(server=PUBLIC.host, account="private", authorised_servers=[PUBLIC.host])
    assert locate(config) == PUBLIC


def locate_listed(server):
    return locate(LinkConfig(server=server, account="private", authorised_servers=[server]))


def test_an_srv_record_is_followed_but_not_past_the_guard(zone, all_hosts_are_public):
    zone.records = ["5 0 1 spare.example.org.", "0 5 25600 Node.example.org."]
    expected = Address("node.example.org", 25600, PUBLIC.ip, "example.org")
    assert (locate_listed("example.org"), zone.asked) == (expected, ["_minecraft._tcp.example.org"])
    with pytest.raises(InputError, match="authorised_servers"):
        locate(LinkConfig(server="example.org", account="private"))


@pytest.mark.parametrize(
    "server",
    ["localhost", "a.localhost", "attic", "pi.local", "10.0.0.1", "[::1]", "example.org:1"],
)
def test_only_a_domain_at_the_default_port_has_an_srv_record(zone, all_hosts_are_public, server):
    assert (locate_listed(server).alias, zone.asked) == ("", [])


@pytest.mark.parametrize(
    ("account", "listed", "words"),
    [
        ("production", [], "authorised_servers"),
        ("private", ["play.example.org:25566", "example.org"], "authorised_servers"),
        ("test", ["play.example.org"], "set link.account to private"),
    ],
)
def test_a_public_server_needs_both_a_listing_and_an_account(account, listed, words):
    with pytest.raises(InputError, match=words):
        check_authorised(PUBLIC, LinkConfig(account=account, authorised_servers=listed))


@pytest.fixture
def lan_port(monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    monkeypatch.setattr(lan, "GROUP", "127.0.0.1")
    monkeypatch.setattr(lan, "PORT", port)
    return port


def test_a_lan_world_is_found_among_noise(lan_port):
    found = threading.Event()

    def announce():
        with socket.socket(type=socket.SOCK_DGRAM) as mouth:
            mouth.bind(("127.0.0.1", 0))
            while not found.wait(0.01):
                for port in (b"\xff", b"99999", b"41234"):
                    message = b"[MOTD]Alex - [AD]1[/AD][/MOTD][AD]" + port + b"[/AD]"
                    mouth.sendto(message, ("127.0.0.1", lan_port))

    threading.Thread(target=announce).start()
    try:
        assert locate(LinkConfig(server="lan")) == Address("127.0.0.1", 41234, "127.0.0.1")
    finally:
        found.set()


def test_a_silent_lan_is_explained(lan_port):
    with pytest.raises(InputError, match="Open to LAN"):
        lan.find_world("127.0.0.1", lan_port, seconds=0.01)


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ({"translate": "multiplayer.disconnect.unverified_username"}, "online-mode=false"),
        ("You are not whitelisted on this server!", "whitelist add Bob"),
        ({"translate": "multiplayer.disconnect.duplicate_login"}, "another --name"),
        ({"translate": "multiplayer.disconnect.banned.reason", "with": ["spam"]}, "is banned"),
        ("You are not logged into your Minecraft account.", "online-mode=false"),
        ("No spam, no flying", '"No spam, no flying".'),
        ({"translate": "disconnect.spam"}, "less chat"),
        ("Don't forget to vote", '"Don\'t forget to vote".'),
        ("Unable to connect you to lobby: Outdated server!", "behind a proxy"),
        ({"text": "Go\n\x1b[2Jaway"}, '"Go [2Jaway".'),
    ],
)
def test_a_kick_is_quoted_with_its_likely_cause(reason, words):
    assert words in str(sent_away(reason, "Bob"))
