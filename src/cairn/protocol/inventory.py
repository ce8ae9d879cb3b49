"""The inventory, and the window that is open over it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cairn.codec.potions import potion_of
from cairn.codec.slots import clicked_slot, stack_from_wire
from cairn.game.game import Game
from cairn.game.inventory import ARMOUR, BACKPACK, HOTBAR, INVENTORY_SLOTS, OFFHAND, Contents
from cairn.game.layouts import INVENTORY, LAYOUTS
from cairn.game.stack import Stack
from cairn.world.percept import Enchantment, Potion, Slots

_CURSOR_WINDOWS, _RAW_INVENTORY_WINDOWS = (-1, 255), (-2, 254)
"""Before 1.21.2 these ids stood in for packets of their own."""
_WINDOW_SLOT_OF_RAW = dict(enumerate((*HOTBAR, *BACKPACK, *ARMOUR[::-1], OFFHAND)))


@dataclass(slots=True)
class OpenWindow:
    id: int
    menu: str
    own: Contents = field(default_factory=list)
    """The slots that come before the player's."""
    state_id: int = 0
    resyncs: int = 0
    """How often the server has sent all of it."""
    resyncs_due: int = 0
    """What `resyncs` will be once each that was asked for has come."""
    in_doubt: bool = False
    """It has been clicked in since the last resync that was waited for."""


class Inventory:
    def __init__(self, game: Game, enchantments: Sequence[str]) -> None:
        self.slots: Contents = [None] * INVENTORY_SLOTS
        self.cursor: Stack | None = None
        self.held = 0
        self.updates: Counter[int] = Counter()
        """How often the server has said what each slot holds."""
        self.window = self.own_window = OpenWindow(0, INVENTORY)
        self._game = game
        self._enchantments = enchantments
        self._container = OpenWindow(-3, "")
        self._carried_view, self._container_view = _View(game), _View(game)

    @property
    def in_hand(self) -> Stack | None:
        return self.slots[HOTBAR[self.held]]

    def sense(self) -> tuple[Slots, Slots]:
        """The inventory and the last container: the same objects for as long as they stay."""
        return self._carried_view.of(self.slots), self._container_view.of(self._container.own)

    def close(self) -> None:
        """The server gives back what was on the cursor and in the grid, and says where."""
        self.window, self.cursor = self.own_window, None
        self.slots[: ARMOUR.start] = [None] * ARMOUR.start

    def read_stack(self, fields: dict[str, Any]) -> Stack | None:
        return stack_from_wire(self._game, fields, self._enchantments)

    def as_clicked(self, stack: Stack | None) -> dict[str, Any] | None:
        return clicked_slot(self._game, stack, self._enchantments)

    def on_respawn(self, _: dict[str, Any]) -> None:
        self.close()
        self.slots, self.held = [None] * INVENTORY_SLOTS, 0

    def on_open_window(self, fields: dict[str, Any]) -> None:
        menu = self._game.menus.name(fields["inventoryType"])
        # The server ignores whatever was on its way to the bot's own window.
        self.own_window.resyncs_due = 0
        own: Contents = [None] * len(LAYOUTS[menu].own) if menu in LAYOUTS else []
        self.window = self._container = OpenWindow(fields["windowId"], menu, own)

    def on_close_window(self, _: dict[str, Any]) -> None:
        self.close()

    def on_window_items(self, fields: dict[str, Any]) -> None:
        if window := self._addressed(fields):
            stacks = [self.read_stack(item) for item in fields["items"]]
            for slot, stack in enumerate(stacks):
                self._put(window, slot, stack)
            if window is self.window:
                self.cursor = self.read_stack(fields["carriedItem"])
            window.resyncs += 1

    def on_set_slot(self, fields: dict[str, Any]) -> None:
        if fields["windowId"] in _CURSOR_WINDOWS:
            self.on_set_cursor_item({"contents": fields["item"]})
        elif fields["windowId"] in _RAW_INVENTORY_WINDOWS:
            self.on_set_player_inventory({"slotId": fields["slot"], "contents": fields["item"]})
        elif window := self._addressed(fields):
            self._put(window, fields["slot"], self.read_stack(fields["item"]))

    def on_set_cursor_item(self, fields: dict[str, Any]) -> None:
        self.cursor = self.read_stack(fields["contents"])

    def on_set_player_inventory(self, fields: dict[str, Any]) -> None:
        if fields["slotId"] in _WINDOW_SLOT_OF_RAW:
            slot = _WINDOW_SLOT_OF_RAW[fields["slotId"]]
            self._put(self.own_window, slot, self.read_stack(fields["contents"]))

    def on_held_item_slot(self, fields: dict[str, Any]) -> None:
        if 0 <= fields["slot"] < len(HOTBAR):
            self.held = fields["slot"]

    def _put(self, window: OpenWindow, slot: int, stack: Stack | None) -> None:
        layout = LAYOUTS[window.menu]
        if not 0 <= slot < layout.size:
            raise ValueError(f"a {window.menu} window has no slot {slot}")
        if (carried := layout.inventory_slot(slot)) is None:
            window.own[slot] = stack
        else:
            self.slots[carried] = stack
            self.updates[carried] += 1

    def _addressed(self, fields: dict[str, Any]) -> OpenWindow | None:
        """A closed window still counts: the server will not say again what was on its way."""
        for window in (self.own_window, self._container):
            if window.id == fields["windowId"] and window.menu in LAYOUTS:
                window.state_id = fields["stateId"]
                return window
        return None


class _View:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._stacks: Contents = []
        self._slots = Slots((), (), ())

    def of(self, stacks: Contents) -> Slots:
        if stacks != self._stacks:
            self._stacks = list(stacks)
            self._slots = Slots(
                tuple(stack.item if stack else "" for stack in stacks),
                tuple(stack.count if stack else 0 for stack in stacks),
                tuple(stack.wear if stack else 0 for stack in stacks),
                tuple(
                    Enchantment(slot, name, level)
                    for slot, stack in enumerate(stacks)
                    if stack
                    for name, level in stack.enchantments
                ),
                tuple(
                    Potion(slot, name)
                    for slot, stack in enumerate(stacks)
                    if stack and stack.extra and (name := potion_of(self._game, stack))
                ),
            )
        return self._slots
