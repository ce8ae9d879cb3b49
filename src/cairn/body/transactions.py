"""Work in a window, as one act: open, click, have the server say how things stand, close."""

from collections import Counter
from collections.abc import Sequence

from cairn.body.acts import Act
from cairn.body.clicking import Clicker
from cairn.body.limbs import ANSWER_TICKS, Limbs, Steps
from cairn.game.geometry import BlockPos
from cairn.game.inventory import ARMOUR, HOTBAR, OFFHAND, OWNED
from cairn.game.layouts import CRAFT_RESULT, LAYOUTS
from cairn.game.sight import Hit
from cairn.game.using import menu_of
from cairn.game.windows import OUTSIDE
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.command import Transfer, Window, WindowAction
from cairn.world.percept import ActStatus


def transact(limbs: Limbs, act: Window) -> Act:
    """If it is preempted the window is closed at once, and the server puts everything back."""
    inventory = limbs.play.inventory
    if inventory.window is not inventory.own_window:
        limbs.close_window()
    _check(limbs, act)
    yield from limbs.once_possible(lambda: limbs.legs.at_rest or None)
    if act.block is not None:
        yield from _open(limbs, act.block)
    clicker = Clicker(limbs)
    limbs.window_in_use = True
    try:
        yield from clicker.catch_up()
        if act.action == WindowAction.CRAFT:
            yield from _craft(clicker, act.grid, act.count)
        elif act.action == WindowAction.SWAP:
            yield from _swap(clicker, act.slot, act.other_slot)
        elif act.action == WindowAction.DROP:
            yield from _drop(clicker, act.slot, act.count)
        else:
            for transfer in act.transfers:
                yield from _transfer(clicker, transfer)
    except Failure as failure:
        if clicker.is_open and failure.code != Code.TIMEOUT:
            yield from clicker.tidy()
        raise
    finally:
        limbs.window_in_use = False
        if clicker.is_open:
            clicker.let_go()
            limbs.close_window()


def _check(limbs: Limbs, act: Window) -> None:
    """Refuse what cannot work before anything is opened."""
    in_place = act.action in (WindowAction.SWAP, WindowAction.DROP)
    slots = (act.slot, act.other_slot) if act.action == WindowAction.SWAP else (act.slot,)
    if in_place and (act.block is not None or not all(slot in OWNED for slot in slots)):
        raise Failure(Code.BAD_INPUT, "that is not a slot of the bot's own inventory")
    if act.action == WindowAction.TRANSFER and act.block is None:
        raise Failure(Code.BAD_INPUT, "a transfer needs a container")
    if act.action in (WindowAction.CRAFT, WindowAction.DROP) and act.count < 1:
        raise Failure(Code.BAD_INPUT, "the count must be at least 1")
    if act.action != WindowAction.CRAFT:
        return
    cells = 4 if act.block is None else 9
    if len(act.grid) != cells or limbs.play.game.recipes.match(act.grid) is None:
        raise Failure(Code.BAD_INPUT, f"no recipe for {cells} cells is laid out like that")
    carried = limbs.play.inventory.sense()[0].totals()
    for item, each in Counter(filter(None, act.grid)).items():
        if carried[item] < each * act.count:
            reason = f"it takes {each * act.count} {item} and there are {carried[item]}"
            raise Failure(Code.MISSING_ITEM, reason)


def _open(limbs: Limbs, block: BlockPos) -> Steps[None]:
    play, limits = limbs.play, limbs.limits

    def ready() -> Hit | None:
        if menu_of(play.game, play.blocks.map.block_at(*block)) not in LAYOUTS:
            raise Failure(Code.NOT_FOUND, f"{limits.describe(block)} has no window to work in")
        hit = limits.crosshair_on_block(block)
        return hit if limits.take_use() else None

    hit = yield from limbs.once_possible(ready)
    limbs.right_click(hit, play.blocks.next_sequence())
    for _ in range(ANSWER_TICKS // 2):
        yield ActStatus.WORKING
        if play.inventory.window.id and play.inventory.window.resyncs:
            return
    raise limbs.refusal(f"{limits.describe(block)} did not open", block)


def _craft(clicker: Clicker, grid: Sequence[str], count: int) -> Steps[None]:
    recipe = clicker.game.recipes.match(grid)
    if recipe is None or len(clicker.layout.grid) != len(grid):
        raise Failure(Code.NO_TABLE, "that is not a crafting table")
    ingredients = dict.fromkeys(filter(None, grid))
    most = min(clicker.game.items[item].stack_size for item in ingredients)
    yield from clicker.tidy()
    for done in range(0, count, most):
        batch = min(most, count - done)
        for item in ingredients:
            cells = [
                cell for cell, name in zip(clicker.layout.grid, grid, strict=True) if name == item
            ]
            yield from clicker.spread(item, clicker.layout.player, dict.fromkeys(cells, batch))
        yield from _take_result(clicker, recipe.result, batch * recipe.count)
        yield from clicker.tidy()


def _take_result(clicker: Clicker, item: str, count: int) -> Steps[None]:
    yield from clicker.ready()
    if not clicker.total(item, [CRAFT_RESULT]):
        yield from clicker.confirm(
            lambda: clicker.total(item, [CRAFT_RESULT]) > 0, f"to make {item} from that"
        )
    made = clicker.holding(item, [CRAFT_RESULT])[CRAFT_RESULT]
    # Vanilla throws what does not fit on the ground.
    if sum(clicker.room(slot, made) for slot in clicker.layout.player) < count:
        raise Failure(Code.INVENTORY_FULL, f"there is no room for {count} {item}")
    before = clicker.total(item, clicker.layout.player)
    clicker.shift_click(CRAFT_RESULT)
    yield from clicker.confirm(
        lambda: clicker.total(item, clicker.layout.player) >= before + count,
        f"to give {count} {item}",
    )


def _swap(clicker: Clicker, one: int, other: int) -> Steps[None]:
    """By number keys alone, which never touch the cursor and never merge two stacks."""
    one, other = sorted((one, other), key=lambda slot: (slot not in HOTBAR, slot in ARMOUR))
    wanted = {one: clicker.stack(other), other: clicker.stack(one)}
    if OFFHAND in (one, other) and one not in HOTBAR:
        presses = [(one + other - OFFHAND, OFFHAND)]
    elif one in HOTBAR:
        presses = [(other, one)]
    else:
        presses = [(one, HOTBAR[-1]), (other, HOTBAR[-1]), (one, HOTBAR[-1])]
    for slot, key in presses if one != other else ():
        yield from clicker.ready()
        clicker.press_key(slot, key)
    # A slot that was emptied may have been filled again by a pick-up.
    yield from clicker.confirm(
        lambda: all(clicker.total(stack.item, [at]) for at, stack in wanted.items() if stack),
        f"to exchange slots {one} and {other}",
    )


def _drop(clicker: Clicker, slot: int, count: int) -> Steps[None]:
    stack = clicker.stack(slot)
    if stack is None or stack.count < count:
        raise Failure(Code.MISSING_ITEM, f"slot {slot} holds fewer than {count}")
    held, keep = stack.count, stack.count - count
    while held > keep:
        yield from clicker.ready()
        if keep == 0:
            clicker.throw(slot, whole=True)
            held = 0
        elif held // 2 >= keep and held > 4:
            clicker.click(slot, right=True)
            yield from clicker.ready()
            clicker.click(OUTSIDE)
            held //= 2
        else:
            clicker.throw(slot, whole=False)
            held -= 1
    yield from clicker.confirm(
        lambda: clicker.total(stack.item, [slot]) <= keep, f"to drop {count} {stack.item}"
    )


def _transfer(clicker: Clicker, transfer: Transfer) -> Steps[None]:
    item, count = transfer.item, abs(transfer.count)
    layout = clicker.layout
    inside, is_furnace = layout.own, layout.result is not None
    if layout.grid or transfer.slot >= len(inside):
        raise Failure(Code.BAD_INPUT, f"a {layout.kind} window has no such place for items")
    if transfer.slot >= 0:
        inside = inside[transfer.slot : transfer.slot + 1]
    taking = transfer.count < 0
    sources, targets = (inside, layout.player) if taking else (layout.player, inside)
    there, here = clicker.total(item, sources), clicker.total(item, targets)
    if there < count:
        raise Failure(Code.MISSING_ITEM, f"there are only {there} of {count} {item} to move")
    left = count
    while left > 0:
        yield from clicker.ready()
        stacks = clicker.holding(item, sources)
        if not stacks:
            raise Failure(Code.MISSING_ITEM, f"the {item} ran out with {left} still to move")
        fitting = [slot for slot in stacks if stacks[slot].count <= left]
        source = max(fitting or stacks, key=lambda slot: stacks[slot].count)
        target = clicker.place_for(stacks[source], targets)
        if target is None:
            raise Failure(Code.INVENTORY_FULL, f"there is no room for {left} more {item}")
        # Nothing can be put back into a furnace's output, so it is taken whole.
        is_output = taking and source == layout.result
        if is_output or (fitting and (taking or (transfer.slot < 0 and not is_furnace))):
            clicker.shift_click(source)
            left -= stacks[source].count - clicker.total(item, [source])
        else:
            share = min(left, stacks[source].count, clicker.room(target, stacks[source]))
            yield from clicker.spread(item, [source], {target: share})
            left -= share
    # A furnace burns what it is given and refills its output, so either end may vouch for it.
    yield from clicker.confirm(
        lambda: (
            clicker.total(item, sources) <= there - count
            or clicker.total(item, targets) >= here + count
        ),
        f"to move {count} {item}",
    )
