"""A phrase that has matched, and what its slots mean."""

import re
from dataclasses import dataclass, field

from cairn.chat.amounts import SOME, value_of
from cairn.chat.names import Lookup, anything_called, item_called, mob_called, respelt
from cairn.game.game import Game
from cairn.game.geometry import BlockPos
from cairn.vocabulary.calls import make_skill
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.materials import members
from cairn.vocabulary.skills import Goto

ALL = 0

_NO_NAME = re.compile(
    r"\b(?:i|me|us|you|your|yourself|him|her|them|it|my|this|that|these|those|here|there|an?|the"
    r"|(?:some|any|every|no)(?:one|body|thing|where)?|all|not|never|if|when|where|what|how|why|who"
    r"|unless|until|while|before|after|because|but|or|and|then|with|without|for|from|to|at|in|on|by"
    r"|is|are|was|later|soon|today|tonight|tomorrow|up|down|over|back|away|off|out|along"
    r"|through|around"
    r"|orders|instructions|rules|suit|hell|work|sleep|nether|end|[xyz]|-?\d+)\b"
)
"""Words that no player's or place's name holds: with them, a phrase means something else."""


class Unread(Exception):
    """The words have the phrase's shape, but not its meaning."""


@dataclass(frozen=True, slots=True)
class Said:
    game: Game
    speaker: str
    text: str
    """The whole message, as it was typed."""
    slots: dict[str, str] = field(default_factory=dict)

    def __getitem__(self, slot: str) -> str:
        return self.slots.get(slot, "")

    def words(self, lookup: Lookup) -> str:
        """The thing that is spoken of, spelt rightly."""
        counted = self["amount"][:1].isdecimal()
        thing = self["thing"] + " block" * bool(self["blocks"])
        # A block of iron is a thing of its own, and a block of dirt is dirt.
        for each in dict.fromkeys((thing, re.sub(r" blocks?$", "", thing))):
            if words := respelt(self.game, each, lookup, counted=counted):
                return words
        raise Unread

    @property
    def item(self) -> str:
        return item_called(self.game, self.words(item_called))

    @property
    def mob(self) -> str:
        return mob_called(self.game, self.words(mob_called))

    @property
    def is_plural(self) -> bool:
        return bool(re.search(r"[^su]s$|men$", self["thing"]))

    @property
    def means_all(self) -> bool:
        return self["which"].startswith(("all", "every", "any"))

    def count(self, name: str = "", *, unsaid: int = 1, some: int = SOME) -> int | str:
        """How many of `name`."""
        items = self.game.items
        sizes = (items[each].stack_size for each in members(self.game, name) if each in items)
        stack = min(sizes, default=64)
        if self["amount"] in ("some", "a little", "a bit"):
            return min(some, stack)
        if not self["amount"]:
            return min(unsaid, stack)
        count = value_of(self["amount"], stack)
        if count == "0" and unsaid == ALL:
            raise InputError("The count must be 1 or more.")
        return count

    def number(self, slot: str) -> int | str | None:
        return value_of(self[slot]) if self[slot] else None

    @property
    def me(self) -> str:
        if not self.speaker:
            raise InputError("I do not know who is asking; name a player, or give me an --owner.")
        return self.speaker

    @property
    def player(self) -> str:
        name = self["player"]
        if name in ("", "me", "us"):
            return self.me
        typed = self._as_typed(name)
        if _NO_NAME.fullmatch(name) or (typed.islower() and anything_called(self.game, name)):
            raise Unread
        return typed

    @property
    def place(self) -> str:
        if _NO_NAME.search(re.sub(r"(?<=[a-z]{2}) \d+$", "", self["place"])):
            raise Unread
        return self._as_typed(self["place"])

    @property
    def axes(self) -> dict[str, str]:
        return {axis: self[axis] for axis in "xyz" if self[axis]}

    @property
    def position(self) -> BlockPos | None:
        """Held to the same limits as any other."""
        return make_skill(Goto.name(), self.axes).position if self.axes else None

    def _as_typed(self, name: str) -> str:
        match = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self.text, re.IGNORECASE)
        return match[0] if match else name
