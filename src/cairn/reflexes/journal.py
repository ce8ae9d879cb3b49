"""Safety, noting the order of all that is done to it, so that a replay can do the same."""

import json
from collections.abc import Callable
from dataclasses import replace
from zlib import crc32

from cairn.config.root import Config
from cairn.reflexes.safety import Safety
from cairn.world.command import Command
from cairn.world.control import Call, CommandRequest, SafetyJournal, SafetyStatus
from cairn.world.mirror import Mirror

_PAGE_TICKS = 10


def settings_of(config: Config) -> str:
    """What the reflexes read, where it is not the default. It names no server and no person."""
    sections = {"safety", "combat", "body", "navigation"}
    values = config.model_dump(mode="json", include=sections, exclude_defaults=True)
    if config.body.shaping:
        values["link"] = {"account": config.link.account}
    return json.dumps(values)


def reflex_of(status: SafetyStatus) -> str:
    return status.reflex or status.pause


def number_of(reflex: str) -> int:
    """0 for none."""
    return crc32(reflex.encode()) >> 1


class JournalledSafety(Safety):
    def __init__(
        self, mirror: Mirror, config: Config, publish: Callable[[SafetyJournal], object]
    ) -> None:
        super().__init__(mirror, config)
        self._publish = publish
        self._page = SafetyJournal(0, settings_of(config))
        self._calls: list[int] = []
        self._was_current = False
        self._reflex = ""

    def configure(self, config: Config) -> None:
        self.turn_page()
        self.config, self._page = config, replace(self._page, settings=settings_of(config))

    def set_active(self, active: bool) -> None:
        self._calls += Call.ACTIVATE, active
        super().set_active(active)

    def set_stopped(self, stopped: bool) -> None:
        self._calls += Call.STOP, stopped
        super().set_stopped(stopped)

    def forget(self) -> None:
        self._calls += Call.FORGET, 0
        super().forget()

    def request(self, request: CommandRequest) -> None:
        self._calls += Call.REQUEST, request.command.tick
        super().request(request)

    def perceive(self) -> None:
        self._note_tick(Call.PERCEIVE)
        super().perceive()

    def answer(self) -> tuple[Command, CommandRequest | None]:
        answer = super().answer()
        if (reflex := reflex_of(self.status)) != self._reflex:
            self._reflex = reflex
            self._calls += Call.REFLEX, number_of(reflex)
        self._note_tick(Call.ANSWER)
        return answer

    def turn_page_if_due(self) -> None:
        percept = self._mirror.latest
        if percept is not None and (percept.tick % _PAGE_TICKS == 0 or percept.ended):
            self.turn_page()

    def turn_page(self) -> None:
        if self._calls:
            self._publish(replace(self._page, calls=tuple(self._calls)))
            state = self._was_current, self._is_activated, self.status.stopped
            self._page = SafetyJournal(self._page.page + 1, self._page.settings, *state)
            self._calls = []

    def _note_tick(self, call: Call) -> None:
        assert self._mirror.latest is not None
        if self._mirror.current != self._was_current:
            self._was_current = self._mirror.current
            self._calls += Call.MIRROR, self._was_current
        self._calls += call, self._mirror.latest.tick
