"""The kind of potion in a stack, which rides among its opaque components."""

from dataclasses import replace
from functools import lru_cache
from typing import cast

from cairn.codec.packets import load_codec
from cairn.game.game import Game
from cairn.game.potions import POTIONS
from cairn.game.stack import Stack

_COMPONENT = "potion_contents"
_NAMES = dict(enumerate(POTIONS))


def _components(stack: Stack) -> dict[str, bytes | None]:
    return dict(cast(tuple[tuple[str, bytes | None], ...], stack.extra))


def potion_of(game: Game, stack: Stack) -> str:
    """A key of `POTIONS`, or "" if it holds none of them."""
    packed = _components(stack).get(_COMPONENT)
    return "" if packed is None else _potion_in(game.version, packed)


@lru_cache(maxsize=256)
def _potion_in(version: str, packed: bytes) -> str:
    contents = load_codec(version).unpack("SlotComponent", packed)["data"]
    return _NAMES.get(contents["potionId"], "")


def with_potion(game: Game, stack: Stack, potion: str) -> Stack:
    contents: dict[str, object] = {
        "potionId": list(POTIONS).index(potion),
        "customColor": None,
        "customEffects": [],
        "customName": None,
    }
    packed = load_codec(game.version).pack("SlotComponent", {"type": _COMPONENT, "data": contents})
    return replace(stack, extra=tuple(sorted((_components(stack) | {_COMPONENT: packed}).items())))
