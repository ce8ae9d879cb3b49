"""Words that need no task graph, such as questions and calls, go to every bot as they are."""

from cairn.team.goal import TeamGoal
from cairn.team.members import Roster, Sent
from cairn.vocabulary.codes import Code
from cairn.vocabulary.intents import Do, Intent
from cairn.vocabulary.missions import MissionRequest
from cairn.vocabulary.skills import Follow, Logout


def is_a_call(intent: Intent | None) -> bool:
    """Each bot's executive knows best what a call sets aside, and when following is over."""
    if not isinstance(intent, Do) or len(intent.steps) > 1:
        return False
    return intent.urgent or (isinstance(step := intent.steps[0], Follow) and not step.seconds)


class Relay:
    def __init__(self, goal: TeamGoal, words: str, roster: Roster) -> None:
        self.goal = goal
        self._roster = roster
        self._is_to_leave = words == f"!{Logout()}"
        self._request = MissionRequest(words, goal.timeout)
        self._sent: dict[str, Sent] = {}

    def send(self) -> None:
        """Once, to the bots that are there by then."""
        members, present = self._roster.members, self._roster.present
        self._sent = self._sent or {name: members[name].send(self._request) for name in present}

    def cancel(self) -> None:
        for sent in self._sent.values():
            if sent.result is None:
                sent.cancel()

    def ending(self) -> tuple[Code, str] | None:
        """None until every bot that is still there has answered."""
        if not (self._sent or self._roster.ended):
            return None
        results = {name: sent.result for name, sent in self._sent.items() if sent.result}
        if (self._sent.keys() - results.keys()) & self._roster.present.keys():
            return None
        if self._is_to_leave and self._sent and self._sent.keys().isdisjoint(self._roster.present):
            # A bot's last status may overtake its result.
            return Code.NONE, "logged out"
        if not results:
            return Code.DISCONNECTED, self._roster.ended or "no bot is in the world"
        code = next((each.code for each in results.values() if not each.ok), Code.NONE)
        if len(reasons := {each.reason for each in results.values()}) == 1:
            return code, reasons.pop()
        return code, "; ".join(f"{name}: {it.reason.rstrip('.')}" for name, it in results.items())
