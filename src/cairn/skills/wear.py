"""Noticing in good time that the pickaxe will not last."""

from cairn.game.inventory import CARRIED
from cairn.game.items import TIERS
from cairn.navigation.deposits import tools_to_get, wild_blocks
from cairn.navigation.geology import depth_of, is_underground
from cairn.navigation.tools import reserve_of
from cairn.skills.preconditions import humblest_tool
from cairn.skills.stores.stock import count_of
from cairn.vocabulary.codes import Code
from cairn.vocabulary.materials import members
from cairn.vocabulary.outcome import Failure
from cairn.vocabulary.skills import Collect, Skill
from cairn.world.view import View

STONES = ("cobblestone", "cobbled_deepslate", "blackstone")
PLANKS_FOR_A_PICKAXE = 9

_LAST_USES = 6
"""Enough to dig the stone for a new one, and room for a table."""


def pickaxe_uses(view: View, level: int = 0, *, sparing: bool = False) -> int:
    """How many blocks the carried pickaxes of at least a harvest level have left in them."""
    inventory, pickaxes = view.percept.inventory, members(view.game, "pickaxes")
    slots = (slot for slot in CARRIED if inventory.items[slot] in pickaxes)
    tools = ((view.game.items[inventory.items[slot]], inventory.wear[slot]) for slot in slots)
    return sum(
        max(0, tool.durability - wear - sparing * reserve_of(tool))
        for tool, wear in tools
        if TIERS[tool.tier].level >= level
    )


def level_needed(view: View, skill: Skill) -> int | None:
    """The harvest level of the tool that the skill's drop takes; None if it takes none."""
    if not isinstance(skill, Collect):
        return None
    if not any(
        tools_to_get(view.game, skill.block, it) for it in wild_blocks(view.game, skill.block)
    ):
        return None
    tier = view.game.items[humblest_tool(view, skill.block)].tier
    return TIERS[tier].level if tier else 0


def require_pickaxe(view: View) -> None:
    if not pickaxe_uses(view, sparing=True):
        raise Failure(Code.WRONG_TOOL, "digging through rock takes a pickaxe")


def prefer_pickaxe(view: View) -> None:
    """Bare hands will do, but only if no pickaxe can be made on the spot."""
    if not pickaxe_uses(view) and can_make_a_pickaxe(view):
        raise Failure(Code.WRONG_TOOL, "a pickaxe can be made from what is carried")


def planks_carried(view: View) -> int:
    """Counting logs as the planks that they make."""
    carried = view.percept.inventory.totals()
    kinds = ((members(view.game, "planks"), 1), (members(view.game, "logs"), 4))
    return sum(carried[item] * each for items, each in kinds for item in items)


def has_wood_for_a_pickaxe(view: View) -> bool:
    """For its handle and for a table."""
    carried = view.percept.inventory.totals()
    return planks_carried(view) >= 2 * (carried["stick"] < 2) + 4 * (not carried["crafting_table"])


def plain_pickaxe(view: View) -> str:
    stones = count_of(view, STONES)
    return "stone_pickaxe" if stones >= 3 or pickaxe_uses(view) >= 3 else "wooden_pickaxe"


def can_make_a_pickaxe(view: View) -> bool:
    if plain_pickaxe(view) == "wooden_pickaxe":
        return planks_carried(view) >= PLANKS_FOR_A_PICKAXE
    return has_wood_for_a_pickaxe(view)


class WearWatch:
    """Raises WRONG_TOOL once, at the dig that leaves too little of the pickaxes.

    A skill that begins with too little is left alone, since it may be the remedy.
    """

    def __init__(self, view: View, level: int, *, open_ended: bool) -> None:
        self._view = view
        self._level = level
        self._open_ended = open_ended
        self._inventory = view.percept.inventory
        self._uses = pickaxe_uses(view, level, sparing=open_ended)
        self._warned = bool(self._uses) and self._is_low()

    def check(self) -> None:
        inventory = self._view.percept.inventory
        if inventory.wear == self._inventory.wear:
            return
        before, self._uses = (
            self._uses,
            pickaxe_uses(self._view, self._level, sparing=self._open_ended),
        )
        self._inventory = inventory
        if before and not self._uses:
            raise Failure(Code.WRONG_TOOL, "the pickaxe has broken")
        if self._uses < before and not self._warned and self._is_low():
            raise Failure(Code.WRONG_TOOL, "the pickaxe is nearly worn out")

    def _is_low(self) -> bool:
        if has_wood_for_a_pickaxe(self._view):
            return self._uses <= _LAST_USES and is_underground(self._view)
        # The wood is at the surface, and a shaft up to it takes a use for each block.
        depth = depth_of(self._view) if self._open_ended else 0
        return depth > _LAST_USES and self._uses <= depth + _LAST_USES
