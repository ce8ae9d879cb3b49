"""Scoreboard teams, by which a server says who pushes whom. Paper turns pushing off with one."""

from typing import Any

from cairn.protocol.registries import LONGEST_NAME

MOST_TEAMS = 16_384
MOST_MEMBERS = 65_536
"""In all teams together."""

_ADD, _REMOVE, _CHANGE, _JOIN, _LEAVE = _MODES = ("add", "remove", "change", "join", "leave")
_ALWAYS, _NEVER, _OWN_TEAM_ONLY, _OTHER_TEAMS_ONLY = range(4)
_RULES = ("always", "never", "pushotherteams", "pushownteam")
"""The last two name who is *not* pushed."""


class Teams:
    def __init__(self) -> None:
        self._rules: dict[str, int] = {}
        self._members: dict[str, set[str]] = {}
        self._team_of: dict[str, str] = {}

    def may_push(self, one: str, other: str) -> bool:
        """A player goes by name, and a mob by its UUID."""
        teams = [self._team_of.get(member) for member in (one, other)]
        rules = {_ALWAYS if team is None else self._rules[team] for team in teams}
        allied = teams[0] is not None and teams[0] == teams[1]
        return rules.isdisjoint((_NEVER, _OTHER_TEAMS_ONLY if allied else _OWN_TEAM_ONLY))

    def on_teams(self, fields: dict[str, Any]) -> None:
        team, mode = fields["team"][:LONGEST_NAME], fields["mode"]
        mode = _MODES[mode] if isinstance(mode, int) else mode
        if team not in self._rules and (mode != _ADD or len(self._rules) >= MOST_TEAMS):
            return
        if mode in (_ADD, _CHANGE):
            rule = fields["collisionRule"]
            is_word = isinstance(rule, str)
            self._rules[team] = _RULES.index(rule.replace("_", "").lower()) if is_word else rule
        if mode in (_ADD, _JOIN, _LEAVE):
            for member in fields["players"]:
                self._move(member[:LONGEST_NAME], None if mode == _LEAVE else team)
        elif mode == _REMOVE:
            del self._rules[team]
            for member in self._members.pop(team, ()):
                del self._team_of[member]

    def _move(self, member: str, team: str | None) -> None:
        if (old := self._team_of.pop(member, None)) is not None:
            self._members[old].remove(member)
            if not self._members[old]:
                del self._members[old]
        if team is not None and len(self._team_of) < MOST_MEMBERS:
            self._team_of[member] = team
            self._members.setdefault(team, set()).add(member)
