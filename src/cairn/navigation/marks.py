"""What the bot has learnt about single blocks by working on them."""

import math
from dataclasses import dataclass, field
from functools import partial

from cairn.game.geometry import BlockPos
from cairn.vocabulary.codes import Code
from cairn.world.percept import ActStatus, Percept

_ANSWER_TICKS = 200
_MANY, _FEW = 4096, 256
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
        self._forget_farthest(percept)
        for act_id, (block, deadline) in list(self._unanswered.items()):
            report = percept.report(act_id)
            ended = report is not None and report.status >= ActStatus.CONFIRMED
            if report is not None and report.code in _REFUSALS:
                self.refused.add(block)
                self.last_refusal = report.reason
            if ended or percept.tick > deadline:
                del self._unanswered[act_id]

    def _forget_farthest(self, percept: Percept) -> None:
        """So that a long run neither grows nor slows."""
        limits = (
            (self.scaffolding, _MANY),
            (self.trees, _MANY),
            (self.stations, _FEW),
            (self.refused, _FEW),
        )
        for marked, most in limits:
            if len(marked) > most:
                by_distance = sorted(marked.copy(), key=partial(math.dist, percept.body.block))
                marked.difference_update(by_distance[most * 3 // 4 :])
