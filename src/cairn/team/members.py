"""The bots as the coordinator knows them: by their statuses alone."""

from collections.abc import Sequence
from typing import Protocol

from cairn.team.tasks import Worker
from cairn.vocabulary.missions import MissionRequest, MissionResult, Status
from cairn.vocabulary.skills import RecoverDrops

_AWAITED_SECONDS = 60.0
"""For a bot to join after the one before it, or to come back."""
_LAG_SECONDS = 2.0


class Sent(Protocol):
    @property
    def result(self) -> MissionResult | None: ...
    def cancel(self) -> object: ...


class Member(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def status(self) -> Status | None:
        """The latest; None while the bot is silent."""

    def send(self, request: MissionRequest) -> Sent: ...


class Roster:
    """Who is there, and the team's clock, which runs with the uptime of any bot."""

    def __init__(self, members: Sequence[Member], patience: float, now: float = 0.0) -> None:
        self.members = {member.name: member for member in members}
        self.now = now
        self.statuses: dict[str, Status] = {}
        """The last that each bot has sent, however old."""
        self.present: dict[str, Status] = {}
        """The bots that are fit for work, or were until a moment ago."""
        self._patience = patience
        self._absences = dict.fromkeys(self.members, "has not joined")
        self._offsets: dict[str, float] = {}
        self._fit_at: dict[str, float] = {}
        self._last_join = now
        self._has_assembled = False

    def refresh(self) -> None:
        heard = {name: status for name, it in self.members.items() if (status := it.status)}
        self.statuses |= heard
        self._keep_time(heard)
        for name in self.members:
            self._absences[name] = _absence(heard.get(name))
            if not self._absences[name]:
                self._last_join = self._last_join if name in self._fit_at else self.now
                self._fit_at[name] = self.now
        self.present = {
            name: self.statuses[name]
            for name in self.members
            if not self._absences[name] or self._was_fit_within(name, self._patience)
        }

    def is_assembled(self, *, were_at_work: bool) -> bool:
        """Every bot has joined, or has had its time to. Those at work need only be heard."""
        wait = 2 * self._patience if were_at_work else _AWAITED_SECONDS
        missing = any(not self._has_left(name) for name in self.members.keys() - self._fit_at)
        overdue = self.now - self._last_join > wait
        self._has_assembled |= bool(self._fit_at) and (overdue or not missing)
        return self._has_assembled

    @property
    def expects_someone(self) -> bool:
        """A bot is missing that may well come back, and bring what it carried."""
        return any(
            self._was_fit_within(name, _AWAITED_SECONDS)
            for name, absence in self._absences.items()
            if absence
        )

    @property
    def ended(self) -> str:
        """Why the team has left the server, once every bot has."""
        if not all(map(self._has_left, self.members)):
            return ""
        return " ".join(dict.fromkeys(status.ended for status in self.statuses.values()))

    def absence(self, name: str) -> str:
        """In words that follow the bot's name; empty if it is fit for work."""
        return self._absences.get(name, "is no longer in the team")

    def workers(self) -> list[Worker]:
        return [
            worker_of(name, self.statuses.get(name, Status()), absence)
            for name, absence in self._absences.items()
        ]

    def _has_left(self, name: str) -> bool:
        return name in self.statuses and bool(self.statuses[name].ended)

    def _was_fit_within(self, name: str, seconds: float) -> bool:
        is_recent = name in self._fit_at and self.now - self._fit_at[name] <= seconds
        return is_recent and not self._has_left(name)

    def _keep_time(self, heard: dict[str, Status]) -> None:
        """A bot's uptime starts when it joins, and again when it is restarted."""
        offsets = {name: self._offsets[name] for name in heard if name in self._offsets}
        self.now = max([self.now, *(heard[name].uptime + at for name, at in offsets.items())])
        for name, status in heard.items():
            if name not in offsets or status.uptime + offsets[name] < self.now - _LAG_SECONDS:
                offsets[name] = self.now - status.uptime
        self._offsets = offsets


def worker_of(name: str, status: Status, absence: str = "") -> Worker:
    return Worker(name, status.position, status.inventory, absence, frozenset(status.forbidden))


def _absence(status: Status | None) -> str:
    if status is None:
        return "is silent"
    if status.ended:
        return "has left the server"
    if status.away or not status.ready:
        return "is not ready" if status.in_world else "is not in the world"
    if status.step.startswith(RecoverDrops.name()) and not status.keys:
        return "is fetching what it dropped"
    return ""
