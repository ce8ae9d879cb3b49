"""What every act works with, and the steps that several acts share."""

from collections.abc import Callable, Generator
from typing import TypeVar

from cairn.body.acts import Act
from cairn.body.legs import Legs
from cairn.body.limits import Limits
from cairn.config.body import BodyConfig
from cairn.game.geometry import BlockPos, Face
from cairn.game.sight import Hit
from cairn.protocol.blocks import Prediction
from cairn.protocol.play import Play
from cairn.protocol.vectors import location
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.percept import ActStatus

T = TypeVar("T")
Steps = Generator[ActStatus, None, T]

MAIN_HAND = 0
ARRIVAL_TICKS = 10
"""How long an act waits for the bot to arrive, once the head has turned."""
ANSWER_TICKS = 80
"""How long an act waits for a word from the server."""

_LONGEST_WAIT = 60
_MAY_PASS = (Code.OUT_OF_REACH, Code.OUT_OF_SIGHT, Code.OBSTRUCTED, Code.CROWDED)


class Limbs:
    def __init__(self, config: BodyConfig, play: Play) -> None:
        self.play = play
        self.limits = Limits(config, play)
        self.legs = Legs(play)
        self.turning = False
        self.wants_to_sneak = False
        self.window_in_use = False

    @property
    def held_item(self) -> str:
        stack = self.play.inventory.in_hand
        return stack.item if stack else ""

    def hand(self, offhand: bool = False) -> int | str:
        """As use_item and use_entity name it."""
        if self.play.game.release >= (26, 1):
            return "off_hand" if offhand else "main_hand"
        return int(offhand)

    def once_possible(self, attempt: Callable[[], T | None]) -> Steps[T]:
        """Try in each tick until there is an answer. None stands for a cooldown."""
        misses = 0
        for waited in range(_LONGEST_WAIT + 1):
            try:
                if (answer := attempt()) is not None:
                    return answer
            except Failure as failure:
                misses += not self.turning
                if failure.code not in _MAY_PASS or misses > ARRIVAL_TICKS:
                    raise
                if waited == _LONGEST_WAIT:
                    raise
            yield ActStatus.WORKING
        raise Failure(Code.BUSY, "the hands did not come free")

    def swing(self, offhand: bool = False) -> None:
        self.play.send("arm_animation", hand=int(offhand))
        self.limits.note_swing()

    def player_action(
        self, status: int, block: BlockPos = (0, 0, 0), face: Face = Face.DOWN, sequence: int = 0
    ) -> None:
        fields = {"location": location(block), "face": int(face), "sequence": sequence}
        self.play.send("block_dig", status=status, **fields)

    def right_click(self, hit: Hit, sequence: int) -> None:
        x, y, z = (min(max(at - low, 0), 1) for at, low in zip(hit.point, hit.block, strict=True))
        self.play.send(
            "block_place",
            hand=MAIN_HAND,
            location=location(hit.block),
            direction=int(hit.face),
            cursorX=x,
            cursorY=y,
            cursorZ=z,
            insideBlock=hit.distance == 0,
            worldBorderHit=False,
            sequence=sequence,
        )
        self.swing()

    def close_window(self) -> None:
        self.play.send("close_window", windowId=self.play.inventory.window.id)
        self.play.inventory.close()

    def refusal(self, what: str, block: BlockPos) -> Failure:
        return Failure(Code.SERVER_REFUSED, self.play.surroundings.explain_refusal(what, block))

    def verdict(self, prediction: Prediction, deed: str, grace: int = 0) -> Act:
        """Await the server's word. It may come up to `grace` ticks after the acknowledgement."""
        try:
            for _ in range(ANSWER_TICKS + grace):
                yield ActStatus.SENT
                if prediction.confirmed:
                    return
                if self.play.blocks.acknowledged >= prediction.sequence:
                    grace -= 1
                    if prediction.contradicted or grace < 0:
                        raise self.refusal(f"the server refused {deed}", prediction.block)
            raise Failure(Code.TIMEOUT, f"the server did not answer the attempt {deed}")
        finally:
            self.play.blocks.settle(prediction)
