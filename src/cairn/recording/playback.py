"""A bag as a stream of messages that can be wound to any moment."""

from collections.abc import Iterator

from cairn.recording.bag import Bag
from cairn.recording.replica import Replica
from cairn.recording.topics import STATES, TOPICS, Entry
from cairn.vocabulary.events import Event
from cairn.vocabulary.plans import Exchange
from cairn.world.percept import Percept
from cairn.world.view import View


class Playback:
    def __init__(self, bag: Bag) -> None:
        self.bag = bag
        self._starts = [each.time for each in bag.keyframes]
        self._past = list(bag.entries(Event, Exchange))
        self.seek(bag.start - 1)

    @property
    def has_ended(self) -> bool:
        return self._next is None

    def view(self) -> View | None:
        with self.bag.faults_explained():
            return self.replica.view()

    def seek(self, time: int) -> list[Entry]:
        """Returns what a listener needs in order to go on from there, ending with a Percept."""
        start = max((each for each in self._starts if each <= time), default=None)
        self.replica = Replica()
        self._entries = self.bag.entries(*TOPICS, start=start)
        self._next = next(self._entries, None)
        last = {each.kind: each for each in self.until(time)}
        past = [each for each in self._past if each.time <= time]
        events = [each for each in past if each.kind is Event][-TOPICS[Event].kept :]
        last |= {each.kind: each for each in past}
        return [*events, *(last[kind] for kind in (Exchange, *STATES, Percept) if kind in last)]

    def until(self, time: int) -> Iterator[Entry]:
        """The messages that are due by then. The replica has taken each that is given."""
        while (entry := self._next) is not None and entry.time <= time:
            self._next = next(self._entries, None)
            with self.bag.faults_explained():
                self.replica.take(entry)
            yield entry
