"""A server's reason for sending the bot away, in its own words and with the likely cause."""

import re
from enum import Enum, auto

from cairn.codec.text import one_line, plain_text

THROTTLED = "the server lets one address log in only once every few seconds"
_BANNED = "{name} or this address is banned, which only the server's operator can lift"
_UNLISTED = "the server has a whitelist, so run `whitelist add {name}` on its console"
_NAMESAKE = "another player or bot is called {name}, so choose another --name"


class Parting(Enum):
    """What the end of a session, or a refusal, means for the next login."""

    PASSING = auto()
    FINAL = auto()
    NAMESAKE = auto()
    """The name is in use: by somebody else, or by the bot's own last connection."""


class SentAway(Exception):
    """The server has ended the session. The message is a sentence for people."""

    def __init__(self, sentence: str, parting: Parting = Parting.FINAL) -> None:
        super().__init__(sentence)
        self.parting = parting


_PARTINGS = {_BANNED: Parting.FINAL, _UNLISTED: Parting.FINAL, _NAMESAKE: Parting.NAMESAKE}

# Each pattern is tried on the words and on the translation key, for servers send either.
_CAUSES = (
    # First, because its reason may say anything.
    (r"(?<![a-z])(temp)?ban(ned)?(?![a-z])", _BANNED),
    (
        r"unverified_username|verify username|not authenticated|invalid.session|online.mode"
        r"|not \w+ \w+ your minecraft account",
        "the server is in online mode, so set online-mode=false on a server of your own, "
        "or set link.account to production",
    ),
    (r"white.?list", _UNLISTED),
    (r"throttled|too fast", THROTTLED),
    (
        r"duplicate_login|name_taken|another location|already (taken|connected)",
        _NAMESAKE,
    ),
    (r"server.(is.)?full", "the server has no free place"),
    (
        r"outdated|incompatible",
        "the server runs another version, so leave --version out or, behind a proxy, give its own",
    ),
    (
        r"public.key|secure.(chat|profile)|unsigned_chat",
        "the server wants signed chat, so set enforce-secure-profile=false on a server of your "
        "own, or set link.account to production",
    ),
    (
        r"ip.forwarding|connect with velocity",
        "the server stands behind a proxy, so join the proxy's address",
    ),
    (r"\b((neo)?forge|fabric)\b", "the server needs mods that only the real game can load"),
    (
        r"disconnect.flying|flying is not enabled",
        "the server saw the bot in mid-air for too long, after lag or a fault in Cairn",
    ),
    (r"idling|idle for", "the server's player-idle-timeout ran out"),
    (r"disconnect.spam|for spamming", "the server allows less chat than vanilla does"),
    (r"timeout|timed out", "the network or this machine stalled"),
    (r"server_shutdown|server closed|is restarting", "the server was stopped"),
)


def sent_away(reason: object, name: str) -> SentAway:
    words = one_line(plain_text(reason))
    key = reason.get("translate", "") if isinstance(reason, dict) else ""
    told = f'The server sent {name} away with "{words}"'
    for pattern, cause in _CAUSES:
        if re.search(pattern, f"{key} {words}", re.IGNORECASE):
            parting = _PARTINGS.get(cause, Parting.PASSING)
            return SentAway(f"{told}: {cause.format(name=name)}.", parting)
    return SentAway(f"{told}.", Parting.PASSING)
