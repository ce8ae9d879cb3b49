"""The tick contract that manoeuvres, skills and reflexes share.

Each is a generator: it reads `pilot.percept`, yields one command, and is resumed with the next
Percept in place. It returns its result, or raises `Failure`. Closing it at any yield is safe.
"""

from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from typing import TypeVar

from cairn.config.root import Config
from cairn.game.game import Game
from cairn.memory.memory import Memory
from cairn.navigation.cells import cell_table
from cairn.vocabulary.outcome import Failure
from cairn.world.claims import Claims
from cairn.world.command import Command
from cairn.world.control import Journey
from cairn.world.percept import Percept
from cairn.world.view import View
from cairn.world.voxels import VoxelMap

T = TypeVar("T")
Ticks = Generator[Command, None, T]

STAND = Command()
WAIT = Command(waiting=True)
NO_JOURNEY = Journey()

_ACTS_PER_TICK = 64


class Pilot:
    """Whoever is at the controls: the skills node, which may think aside, or safety."""

    def __init__(
        self,
        view: View,
        config: Config,
        thinker: Executor | None = None,
        memory: Memory | None = None,
        say: Callable[[str], object] = lambda _: None,
        claims: Claims | None = None,
    ) -> None:
        self.view = view
        self.config = config
        self.say = say
        self.claims = claims or Claims()
        """Safety's pilot, like a lone bot's, has no mates."""
        self.journey = NO_JOURNEY
        """The route that is being followed, and where to."""
        self._memory = memory
        self._thinker = thinker
        self._acts = 0
        # Now, and not in the tick that first needs it.
        cell_table(view.game, False)

    @property
    def game(self) -> Game:
        return self.view.game

    @property
    def percept(self) -> Percept:
        return self.view.percept

    @property
    def map(self) -> VoxelMap:
        return self.view.map

    @property
    def is_safety(self) -> bool:
        return self._thinker is None

    @property
    def memory(self) -> Memory:
        if self._memory is None:
            raise RuntimeError("this pilot decides from Percepts alone and has no memory")
        return self._memory

    def new_act_id(self) -> int:
        """Made from the tick, so that a restarted node never reuses an id."""
        self._acts += 1
        serial = self.percept.tick * _ACTS_PER_TICK + self._acts % _ACTS_PER_TICK
        return 2 * serial + (2 if self.is_safety else 1)

    def start_thinking(self, work: Callable[[], T]) -> Future[T]:
        """Run `work` off the tick's thread. It must read only `map.frozen()` and Percepts."""
        if self._thinker is None:
            raise RuntimeError("this pilot decides within the tick and has no thread to think on")
        return self._thinker.submit(work)

    def think(self, work: Callable[[], T]) -> Ticks[T]:
        """Stand still until `work` has its answer."""
        thought = self.start_thinking(work)
        try:
            while not thought.done():
                yield WAIT
        finally:
            thought.cancel()
        return thought.result()


def adapted(work: Ticks[T], adapt: Callable[[Command], Command]) -> Ticks[T]:
    """As `yield from work`, with each command passed through `adapt`. A veto reaches `work`."""
    try:
        command = next(work)
        while True:
            command = adapt(command)
            try:
                yield command
            except Failure as veto:
                command = work.throw(veto)
            else:
                command = next(work)
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        work.close()
