"""Gives each run a namespace of its own, so that two bots never command each other."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from cairn.protocol.locks import try_lock
from cairn.vocabulary.codes import InputError

DEFAULT_NAMESPACE = "cairn"
_HIGHEST_DOMAIN = 232
_WORD = r"[A-Za-z]\w{0,47}"


def domain_id() -> int:
    text = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not text.isdecimal() or int(text) > _HIGHEST_DOMAIN:
        raise InputError(f"ROS_DOMAIN_ID must be from 0 to {_HIGHEST_DOMAIN}, not {text!r}.")
    return int(text)


def checked(namespace: str) -> str:
    """That of a bot or a team, or TEAM/BOT for a member."""
    name = namespace.removeprefix("/")
    if not re.fullmatch(rf"{_WORD}(/{_WORD})?", name, re.ASCII):
        raise InputError(f"{namespace!r} is no namespace: use letters, digits and underscores.")
    return name


def member_of(team: str, player: str) -> str:
    # A ROS name begins with a letter.
    return f"{team}/{'' if player[0].isalpha() else 'bot_'}{player.lower()}"


@contextmanager
def claim(wanted: str) -> Iterator[str]:
    """Holds `wanted`, or the first of `wanted_2`, `wanted_3`... that is free."""
    if "/" in checked(wanted):
        raise InputError(f"{wanted!r} is no namespace for a run: only a team's bots have a slash.")
    for number in count(1):
        name = checked(wanted) + (f"_{number}" if number > 1 else "")
        if lock := try_lock(f"cairn/{domain_id()}/{name}"):
            with lock:
                yield name
            return


@contextmanager
def claim_member(team: str, player: str) -> Iterator[str]:
    name = checked(member_of(team, player))
    if not (lock := try_lock(f"cairn/{domain_id()}/{name}")):
        raise InputError(f"{player} is already running in the team /{team}.")
    with lock:
        yield name


def claimed() -> list[str]:
    """The namespaces that runs on this machine hold, in this ROS domain."""
    sockets = Path("/proc/net/unix").read_text(errors="replace")
    pattern = rf" @cairn/{domain_id()}/([\w/]+)$"
    return sorted(re.findall(pattern, sockets, re.ASCII | re.MULTILINE))
