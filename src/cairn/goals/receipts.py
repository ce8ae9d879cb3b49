"""Makes it safe to send a goal twice: a key that is known starts nothing new."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from cairn.goals.mission import Mission
from cairn.memory.agenda import Agenda
from cairn.vocabulary.codes import Code
from cairn.vocabulary.missions import MissionResult

_KEPT_RESULTS = 64


@dataclass(frozen=True, slots=True)
class _Receipt:
    run: int
    key: str
    result: MissionResult


_JSON = TypeAdapter(_Receipt)


class Receipts:
    """The last results of this run, and the senders who wait for another's mission."""

    def __init__(self, agenda: Agenda, run: int) -> None:
        self._agenda = agenda
        self._run = run
        self._kept: dict[str, tuple[int, MissionResult]] = {}
        self._originals: dict[Mission, Mission] = {}
        for entry, body in agenda.all("result").items():
            try:
                receipt = _JSON.validate_json(body)
            except ValueError:
                receipt = None
            if receipt is not None and receipt.run == run:
                self._kept[receipt.key] = entry, receipt.result
            else:
                agenda.remove(entry)

    def answers(self, mission: Mission, unfinished: list[Mission]) -> bool:
        """Whether it repeats an earlier one. It then ends with that, at once if that has ended."""
        if mission.key in self._kept:
            _end_like(mission, self._kept[mission.key][1])
            return True
        for each in unfinished:
            if mission.key and each.key == mission.key:
                self._originals[mission] = each
                return True
        return False

    def original(self, mission: Mission) -> Mission:
        return self._originals.get(mission, mission)

    def settle(self, mission: Mission) -> None:
        """Call it when a mission has ended."""
        result = mission.result
        assert result is not None
        if mission.key and result.code != Code.DISCONNECTED:
            body = _JSON.dump_json(_Receipt(self._run, mission.key, result)).decode()
            self._kept[mission.key] = self._agenda.add("result", body), result
            if len(self._kept) > _KEPT_RESULTS:
                self._agenda.remove(self._kept.pop(next(iter(self._kept)))[0])
        for repeat in [each for each, first in self._originals.items() if first is mission]:
            del self._originals[repeat]
            _end_like(repeat, result)


def _end_like(repeat: Mission, result: MissionResult) -> None:
    repeat.result = result
    repeat.on_end(repeat)
