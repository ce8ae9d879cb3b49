"""What the bot has learnt about single blocks by working on them."""

from dataclasses import dataclass, field

from cairn.game.geometry import BlockPos
from cairn.vocabulary.codes import Code
from cairn.world.percept import ActStatus, Percept

_ANSWER_TICKS = 200
_REFUSALS = (Code.SERVER_REFUSED, Code.PROTECTED)


@dataclass(slots=True)
class Marks:
    scaffolding: set[BlockPos] = field(default_factory=set)
    """Placed by the bot to get somewhere, and so its own to dig again."""
    stations: set[BlockPos] = field(default_factory=set)
    """Tables and furnaces that the bot has put down: its own to pack up, but not to dig through."""
    built: set[BlockPos] = field(default_factory=set)
    """Parts of what the bot has been asked to build. Some, such as stone, would pass for ground."""
    trees: set[BlockPos] = field(default_factory=set)
    """Logs known to be of a tree, whose stump will no longer look like one."""
    refused: set[BlockPos] = field(default_factory=set)
    """The server would not let these be changed."""
    last_refusal: str = ""
    """The reason for the latest of them."""
    _unanswered: dict[int, tuple[BlockPos, int]] = field(default_factory=dict)

    def expect_answer(self, act_id: int, block: BlockPos, tick: int) -> None:
        self._unanswered[act_id] = block, tick + _ANSWER_TICKS

    def review(self, percept: Percept) -> None:
        """Notice roll-backs, which come after the manoeuvre that caused them has returned."""
        for act_id, (block, deadline) in list(self._unanswered.items()):
            report = percept.report(act_id)
            ended = report is not None and report.status >= ActStatus.CONFIRMED
            if report is not None and report.code in _REFUSALS:
                self.refused.add(block)
                self.last_refusal = report.reason
            if ended or percept.tick > deadline:
                del self._unanswered[act_id]
