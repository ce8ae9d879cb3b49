"""Gestures in the open window: paced, predicted, and checked against the server's word."""

from collections.abc import Callable, Iterable, Mapping

from cairn.body.limbs import ANSWER_TICKS, Limbs, Steps
from cairn.game.inventory import HOTBAR, OFFHAND
from cairn.game.layouts import LAYOUTS
from cairn.game.stack import Stack
from cairn.game.windows import OFFHAND_BUTTON, OUTSIDE, Menu, Mode
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.percept import ActStatus

_STALE_STATE = -1
_DRAG_START, _DRAG_OVER, _DRAG_END, _ONE_EACH = 0, 1, 2, 4
_ECHO_TICKS = 20
_JITTER_TICKS = 4
_MOST_TICKS = 2400


class Clicker:
    """Each gesture must follow `ready`, and be decided after it, for the window may change."""

    def __init__(self, limbs: Limbs) -> None:
        self.game = limbs.play.game
        self._limbs = limbs
        self._inventory = inventory = limbs.play.inventory
        self._window = window = inventory.window
        self._menu = Menu(self.game, window.menu, inventory.slots, window.own, crafts=False)
        self.layout = LAYOUTS[window.menu]
        self._resyncs = window.resyncs
        self._echo_of: int | None = None
        self._ticks = 0
        self._origin: int | None = None

    @property
    def is_open(self) -> bool:
        return self._inventory.window is self._window

    def stack(self, slot: int) -> Stack | None:
        return self._menu[slot]

    def holding(self, item: str, slots: Iterable[int]) -> dict[int, Stack]:
        stacks = ((slot, self._menu[slot]) for slot in slots)
        return {slot: stack for slot, stack in stacks if stack and stack.item == item}

    def total(self, item: str, slots: Iterable[int]) -> int:
        return sum(stack.count for stack in self.holding(item, slots).values())

    def room(self, slot: int, stack: Stack) -> int:
        there = self._menu[slot]
        if there and not there.stacks_with(stack):
            return 0
        return max(0, self.layout.room(self.game, slot, stack) - (there.count if there else 0))

    def place_for(self, stack: Stack, slots: Iterable[int]) -> int | None:
        """A stack to top up, or else an empty slot."""
        free = [slot for slot in slots if self.room(slot, stack)]
        return min(free, key=lambda slot: self._menu[slot] is None, default=None)

    def ready(self) -> Steps[None]:
        # Vanilla answers each change to a crafting grid under a new state id, which the next
        # click must quote.
        for _ in range(_ECHO_TICKS):
            if self._echo_of != self._window.state_id:
                break
            yield from self._wait()
        self._echo_of = None
        if self._resyncs != self._window.resyncs:
            yield from self._await_quiet()
        while not self._limbs.limits.may_click():
            yield from self._wait()

    def click(self, slot: int, *, right: bool = False) -> None:
        self._gesture(Mode.PICKUP, (slot, int(right)))

    def shift_click(self, slot: int) -> None:
        self._gesture(Mode.QUICK_MOVE, (slot, 0))

    def press_key(self, slot: int, other: int) -> None:
        """Exchange `slot` with `other`, which is in the hotbar or is the off hand."""
        self._gesture(
            Mode.SWAP, (slot, OFFHAND_BUTTON if other == OFFHAND else HOTBAR.index(other))
        )

    def throw(self, slot: int, *, whole: bool) -> None:
        self._gesture(Mode.THROW, (slot, int(whole)))

    def drag(self, slots: list[int], *, one_each: bool) -> None:
        """The client sends a drag all at once, when the button is let go."""
        if len(slots) == 1:
            self.click(slots[0], right=one_each)
            return
        stages = [(OUTSIDE, _DRAG_START), *((slot, _DRAG_OVER) for slot in slots)]
        stages.append((OUTSIDE, _DRAG_END))
        self._gesture(Mode.QUICK_CRAFT, *((at, b + _ONE_EACH * one_each) for at, b in stages))

    def spread(self, item: str, sources: Iterable[int], wanted: Mapping[int, int]) -> Steps[None]:
        """Add exactly so many of `item` to each wanted slot, and put the rest back."""
        lack, sources, origin = dict(wanted), list(sources), None
        while lack:
            yield from self.ready()
            cursor = self._inventory.cursor
            if cursor is None:
                origin = self._origin = self._pick_up(item, sources, lack)
                continue
            cells = [cell for cell in lack if cursor.item == item and self.room(cell, cursor)]
            if not cells:
                yield from self._put_back(origin)
                continue
            cells = cells[: cursor.count]
            share = cursor.count // len(cells)
            one_each = share > min(lack[cell] for cell in cells)
            self.drag(cells, one_each=one_each)
            for cell in cells:
                lack[cell] -= 1 if one_each else share
            lack = {cell: count for cell, count in lack.items() if count > 0}
        yield from self._put_back(origin)

    def tidy(self) -> Steps[None]:
        """Empty the cursor and the crafting grid into the inventory."""
        yield from self._put_back(None)
        for cell in self.layout.grid:
            if self._menu[cell]:
                yield from self.ready()
                self.shift_click(cell)
        if self._window.in_doubt:
            yield from self.resync()

    def let_go(self) -> None:
        """Closing would hand the bot all that it has lifted from a container, wanted or not."""
        cursor, origin = self._inventory.cursor, self._origin
        if (
            cursor
            and origin is not None
            and origin in self.layout.own
            and self.room(origin, cursor)
        ):
            self.click(origin)

    def resync(self) -> Steps[None]:
        """Vanilla says nothing of a rightly predicted click, but it answers a stale state id
        with the whole window. The end of a drag that never began changes nothing."""
        self._send(_STALE_STATE, OUTSIDE, _DRAG_END, Mode.QUICK_CRAFT, {})
        window = self._window
        window.resyncs_due = max(window.resyncs_due, window.resyncs) + 1
        for _ in range(ANSWER_TICKS):
            yield from self._wait()
            if window.resyncs >= window.resyncs_due:
                self._resyncs, self._echo_of, window.in_doubt = window.resyncs, None, False
                return
        window.resyncs_due = 0
        raise Failure(Code.TIMEOUT, "the server did not answer the clicks in the window")

    def catch_up(self) -> Steps[None]:
        """The answers to a preempted transaction may still be on their way."""
        if self._window.in_doubt:
            yield from self.resync()
            yield from self._await_quiet()

    def confirm(self, holds: Callable[[], bool], deed: str) -> Steps[None]:
        """Fail unless it holds by the server's word."""
        yield from self.resync()
        if not holds():
            yield from self._await_quiet()
        if not holds():
            raise Failure(Code.SERVER_REFUSED, f"the server refused {deed}")

    def _await_quiet(self) -> Steps[None]:
        """A pick-up makes the clicks on their way stale. Each of them then brings a resync, and
        only the last shows the window as it is."""
        while True:
            self._resyncs = self._window.resyncs
            for _ in range(self._limbs.limits.click_interval + _JITTER_TICKS):
                yield from self._wait()
            if self._resyncs == self._window.resyncs:
                return

    def _pick_up(self, item: str, sources: list[int], lack: dict[int, int]) -> int:
        """The most that can all be used, which one drag shares out; else the smallest stack."""
        stacks = self.holding(item, sources)
        usable = [slot for slot in stacks if any(self.room(cell, stacks[slot]) for cell in lack)]
        if not usable:
            raise Failure(Code.MISSING_ITEM, f"the {item} ran out")
        need = sum(lack.values())
        grabs = [(stacks[slot].count, True, slot) for slot in usable]
        grabs += [((count + 1) // 2, False, slot) for count, _, slot in grabs]
        fitting = [grab for grab in grabs if grab[0] <= need]
        _, whole, slot = max(fitting) if fitting else min(grabs[: len(usable)])
        self.click(slot, right=not whole)
        return slot

    def _put_back(self, origin: int | None) -> Steps[None]:
        while self._inventory.cursor:
            yield from self.ready()
            if (cursor := self._inventory.cursor) is None:
                return
            if origin is None or not self.room(origin, cursor):
                origin = self.place_for(cursor, self.layout.player)
            if origin is None:
                raise Failure(Code.INVENTORY_FULL, f"there is no room for the {cursor.item}")
            self.click(origin)

    def _gesture(self, mode: Mode, *clicks: tuple[int, int]) -> None:
        menu, inventory = self._menu, self._inventory
        self._limbs.limits.note_click()
        self._window.in_doubt = True
        menu.cursor = inventory.cursor
        for slot, button in clicks:
            before = menu.slots
            menu.click(slot, button, mode)
            inventory.cursor = menu.cursor
            changed = {at: new for at, new in enumerate(menu.slots) if new != before[at]}
            self._send(self._window.state_id, slot, button, mode, changed)
            if any(cell in changed for cell in self.layout.grid):
                self._echo_of = self._window.state_id

    def _send(
        self, state_id: int, slot: int, button: int, mode: Mode, changed: dict[int, Stack | None]
    ) -> None:
        as_clicked = self._inventory.as_clicked
        self._limbs.play.send(
            "window_click",
            windowId=self._window.id,
            stateId=state_id,
            slot=slot,
            mouseButton=button,
            mode=int(mode),
            changedSlots=[{"location": at, "item": as_clicked(new)} for at, new in changed.items()],
            cursorItem=as_clicked(self._inventory.cursor),
        )

    def _wait(self) -> Steps[None]:
        yield ActStatus.WORKING
        self._ticks += 1
        if not self.is_open:
            raise Failure(Code.SERVER_REFUSED, "the server closed the window")
        if self._ticks > _MOST_TICKS:
            raise Failure(Code.TIMEOUT, "the work in the window did not come to an end")
