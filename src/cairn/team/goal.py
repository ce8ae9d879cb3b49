"""One goal in the team's queue."""

from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import uuid4

from cairn.vocabulary.missions import MissionResult


@dataclass(eq=False)
class TeamGoal:
    words: str
    """Or a !command."""
    timeout: float = 0.0
    """In game seconds from its turn; 0 is no limit."""
    key: str = ""
    on_end: Callable[["TeamGoal"], None] = lambda _: None
    speaker: str = ""
    """The owner who said it in chat, if that is where it came from."""
    result: MissionResult | None = None
    id: str = field(default_factory=lambda: uuid4().hex[:12])
    """Goals that were sent more than once have the same."""
    restored: bool = False
    """It is left over from an earlier coordinator, and its sender has not come back for it."""

    def end(self, result: MissionResult) -> None:
        if self.result is None:
            self.result = result
            self.on_end(self)

    def is_repeated_by(self, other: "TeamGoal") -> bool:
        """After a crash, the same words mean that goal and not a second one."""
        if self.key and self.key == other.key:
            return True
        return self.restored and (self.words, self.speaker) == (other.words, other.speaker)
