"""What a player does with their hands: dig, place, use, eat, drop and swap."""

import math
from enum import IntEnum

from cairn.game.geometry import Face, beside, wrap_degrees
from cairn.game.placing import placed_state
from cairn.game.sight import Hit
from cairn.game.using import reacts_to_use
from cairn.sim.model.containers import Menu
from cairn.sim.model.eating import can_consume, consuming_ticks, finish_consuming
from cairn.sim.model.living import ARMOUR_PLACES
from cairn.sim.model.player import ItemUse
from cairn.sim.play.aim import Aim
from cairn.sim.play.client import Client, Fields, Handlers, block_position
from cairn.sim.play.digging import Digging
from cairn.sim.play.streaming import send_block
from cairn.sim.play.windows import Windows


class _Action(IntEnum):
    START_DIG = 0
    ABORT_DIG = 1
    FINISH_DIG = 2
    DROP_STACK = 3
    DROP_ONE = 4
    RELEASE = 5
    SWAP_HANDS = 6


def _hand(fields: Fields) -> str:
    return "offhand" if fields["hand"] in (1, "off_hand") else "mainhand"


class Hands:
    def __init__(self, client: Client, aim: Aim, windows: Windows) -> None:
        self.handlers: Handlers = {
            "block_dig": self._act,
            "block_place": self._use_on_block,
            "use_item": self._use_item,
        }
        self._client, self._aim, self._windows = client, aim, windows
        self._player, self._world = client.player, client.world
        self._digging = Digging(client, aim)

    def take_selection(self, fields: Fields) -> None:
        player, slot = self._player, fields["slotId"]
        if not 0 <= slot < 9:
            self._client.flag("bad_packet", f"selected hotbar slot {slot}")
            return
        if slot != player.inventory.selected and player.using and player.using.hand == "mainhand":
            player.using = None
        self._windows.take_selection(slot)

    def tick(self) -> None:
        self._digging.tick()
        player = self._player
        if (use := player.using) is None:
            return
        stack = player.equipped(use.hand)
        use.ticks += 1
        if stack is None or stack.item != use.item:
            player.using = None
        elif use.ticks == consuming_ticks(self._world.game, use.item):
            player.using = None
            finish_consuming(player, use.hand, stack)

    def _act(self, fields: Fields) -> None:
        player, block, action = self._player, block_position(fields["location"]), fields["status"]
        face = Face(fields["face"] % len(Face))
        if action <= _Action.FINISH_DIG:
            self._client.acknowledge(fields["sequence"])
        match action:
            case _Action.START_DIG:
                self._digging.start(block, face)
            case _Action.ABORT_DIG:
                self._digging.abort()
            case _Action.FINISH_DIG:
                self._digging.finish(block, face)
            case _Action.DROP_STACK | _Action.DROP_ONE:
                slot = player.inventory.slot_of("mainhand")
                if stack := player.inventory.take(slot, 1 if action == _Action.DROP_ONE else 99):
                    player.throw(stack)
                    self._windows.assume_known(slot)
            case _Action.RELEASE:
                player.using = None
            case _Action.SWAP_HANDS:
                self._swap("mainhand", "offhand")
                player.using = None

    def _swap(self, place: str, other: str) -> None:
        first, second = self._player.equipped(place), self._player.equipped(other)
        self._player.equip(place, second)
        self._player.equip(other, first)

    def _use_on_block(self, fields: Fields) -> None:
        client, block = self._client, block_position(fields["location"])
        client.acknowledge(fields["sequence"])
        dx, dy, dz = cursor = fields["cursorX"], fields["cursorY"], fields["cursorZ"]
        if not (0 <= fields["direction"] < len(Face) and all(abs(c - 0.5) <= 1 for c in cursor)):
            client.flag("bad_packet", f"clicked {cursor} on face {fields['direction']} of {block}")
            return
        face, point = Face(fields["direction"]), (block[0] + dx, block[1] + dy, block[2] + dz)
        honest = self._aim.may_click_block(block, face, point)
        used = (
            honest
            and not client.awaits_teleport
            and not self._aim.is_protected(block)
            and self._click(
                _hand(fields), Hit(block, face, point, math.dist(self._player.eye, point))
            )
        )
        if self._aim.in_reach(block):
            for cell in (block, beside(block, face)):
                send_block(client, cell)
                # A client foresees the block that it places, but not what a hoe does.
                if honest and (cell == block or not used):
                    client.doubt_block(cell)

    def _click(self, hand: str, hit: Hit) -> bool:
        player, world = self._player, self._world
        if not (player.sneaking and (player.equipped("mainhand") or player.equipped("offhand"))):
            if hand == "mainhand" and world.name_at(hit.block) == "crafting_table":
                player.open_menu(Menu("crafting", "container.crafting", (hit.block,)))
                return True
            if hand == "mainhand" and any(use(player, hit) for use in world.on_block_use):
                return True
            if reacts_to_use(world.game, world.block_at(*hit.block)):
                return False
        stack = player.equipped(hand)
        if stack is None or player.mode in ("adventure", "spectator"):
            return False
        used = any(use(player, hand, hit) for use in world.on_item_use)
        return used or self._place(hand, stack.item, hit)

    def _place(self, hand: str, item: str, hit: Hit) -> bool:
        player, world = self._player, self._world
        spectators = [each for each in world.players.values() if each.mode == "spectator"]
        bodies = [
            entity.box
            for entity in world.entities.values()
            if entity.blocks_building and entity not in spectators
        ]
        changes = placed_state(
            world.game,
            world,
            item,
            hit,
            player.yaw,
            player.pitch,
            sneaking=player.sneaking,
            bodies=bodies,
        )
        if not changes or not all(map(world.holds, changes)):
            return False
        for cell, state in changes.items():
            world.set_block(cell, state)
        player.use_up(hand)
        for listener in world.on_block_placed:
            listener(player, next(iter(changes)))
        return True

    def _use_item(self, fields: Fields) -> None:
        player, hand = self._player, _hand(fields)
        self._client.acknowledge(fields["sequence"])
        stack, yaw, pitch = player.equipped(hand), fields["rotation"]["x"], fields["rotation"]["y"]
        if stack is None or player.using or player.mode == "spectator":
            return
        if math.isfinite(yaw + pitch):
            player.yaw, player.pitch = wrap_degrees(yaw), min(max(pitch, -90), 90)
        item = self._world.game.items[stack.item]
        if can_consume(player, item.name) or item.name == "shield":
            player.using = ItemUse(hand, item.name)
        elif item.worn_on in ARMOUR_PLACES and item.durability:
            self._swap(hand, item.worn_on)
        else:
            any(use(player, hand, None) for use in self._world.on_item_use)
