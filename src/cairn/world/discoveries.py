"""All that a team has found, as one of its members has heard it."""

from collections import deque
from dataclasses import replace

from cairn.game.geometry import BlockPos
from cairn.world.board import Discovery, Find

MOST_KEPT = 4096
"""Of each kind. The oldest go first."""
_NEWS_AT_ONCE = 16
_RETOLD_AT_ONCE = 8

Key = tuple[str, str, BlockPos]


class Discoveries:
    def __init__(self, name: str = "") -> None:
        self._name = name
        self._known: dict[Find, dict[Key, Discovery]] = {kind: {} for kind in Find}
        self._untold: deque[Discovery] = deque(maxlen=MOST_KEPT)
        self._to_retell: list[tuple[Find, Key]] = []

    @property
    def has_news(self) -> bool:
        return bool(self._untold)

    def of(self, kind: Find, dimension: str) -> list[Discovery]:
        known = self._known[kind].values()
        return [each for each in known if each.dimension == dimension and not each.gone]

    def tell(self, found: Discovery) -> None:
        """Pass it on, unless the team knows just that already."""
        old = self._known[found.kind].get(_key(found))
        if old is None or replace(found, edition=old.edition, finder=old.finder) != old:
            found = replace(found, edition=old.edition + 1 if old else 0, finder=self._name)
            self._keep(found)
            self._untold.append(found)

    def hear(self, found: Discovery) -> bool:
        """Returns whether it is news."""
        old = self._known[found.kind].get(_key(found))
        if old is not None and (old.edition, old.finder) >= (found.edition, found.finder):
            return False
        self._keep(found)
        return True

    def to_send(self, *, retell: bool) -> tuple[Discovery, ...]:
        news = [self._untold.popleft() for _ in range(min(len(self._untold), _NEWS_AT_ONCE))]
        if retell:
            due = self._to_retell or [(kind, key) for kind in Find for key in self._known[kind]]
            now, self._to_retell = due[-_RETOLD_AT_ONCE:], due[:-_RETOLD_AT_ONCE]
            news += (old for kind, key in now if (old := self._known[kind].get(key)))
        return tuple(news)

    def _keep(self, found: Discovery) -> None:
        known = self._known[found.kind]
        known[_key(found)] = found
        if len(known) > MOST_KEPT:
            del known[next(iter(known))]


def _key(found: Discovery) -> Key:
    return found.what, found.dimension, found.block
