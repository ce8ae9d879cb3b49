"""Names of worlds, versions and blocks in a file, however they are spelt."""

import re
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator

from cairn.codec.versions import VERSIONS, version_named
from cairn.vocabulary.calls import plain_name

if TYPE_CHECKING:
    from cairn.game.blocks import Blocks


def _world(text: str) -> str:
    """Any other is a folder, whose case matters."""
    word = "".join(text.lower().split())
    return word if re.fullmatch(r"flat|seed:-?[0-9]+", word) else text


def _version(text: str) -> str:
    word = text.strip().lower()
    return word if word in ("", "auto") else version_named(word).name


WorldName = Annotated[str, AfterValidator(_world)]
VersionName = Annotated[str, AfterValidator(_version)]


def blocks_with(name: str) -> "Blocks":
    """Those of a version that has this block, or else the newest. No server is known yet."""
    from cairn.game.game import load_game  # It brings numpy, which few files need.

    for version in (VERSIONS[-1], VERSIONS[0]):
        if name in (blocks := load_game(version.name).blocks):
            return blocks
    return load_game(VERSIONS[-1].name).blocks


def known_block(text: str) -> str:
    name = plain_name(text)
    return blocks_with(name)[name].name
