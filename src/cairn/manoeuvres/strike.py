"""Hitting a mob with the best weapon, fully charged, from as far away as the arm reaches."""

import math
from typing import NamedTuple

from cairn.game.collision import grown
from cairn.game.game import Game
from cairn.game.geometry import TICKS_PER_SECOND, Vec3
from cairn.game.inventory import BACKPACK, HOTBAR
from cairn.game.items import BARE_HAND
from cairn.game.sight import Hit, clear_line, distance_to_box
from cairn.manoeuvres.digging import may_dig
from cairn.manoeuvres.hands import block_towards, look_at, to_hotbar
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.world.command import Command, HandAction, Hands, Look, Move
from cairn.world.percept import ActStatus, Entity, EntityFlag
from cairn.world.threats import box_of, is_hostile, is_protected

ARM = 2.95
"""Vanilla's reach is 3."""
IMMUNE_TICKS = 10

_LAST_USES = 6
_SWEEP_CAUTION = 4.0
"""A sweep reaches a block past the target's sides, and bystanders move."""


def damage_rate(game: Game, item: str) -> float:
    """Health points a second. A mob can be hurt only twice in one."""
    damage, speed = BARE_HAND
    if item:
        kind = game.items[item]
        if kind.tool == "spear":
            return 0.0  # It stabs, and the server ignores an ordinary blow with it.
        damage, speed = kind.attack_damage, kind.attack_speed
    return damage * min(speed, TICKS_PER_SECOND / IMMUNE_TICKS)


def weapon_slot(pilot: Pilot, *, sweeping: bool = True, among: range = BACKPACK) -> int:
    """The inventory slot to fight with, of the hotbar and `among`. It breaks no pickaxe."""
    game, inventory = pilot.game, pilot.percept.inventory

    def merit(slot: int) -> float:
        if not (name := inventory.items[slot]):
            return damage_rate(game, "")
        item = game.items[name]
        if item.tool == "sword" and not sweeping:
            return -1.0
        if item.tool == "pickaxe" and item.durability - inventory.wear[slot] <= _LAST_USES:
            return 0.5
        return damage_rate(game, name)

    return max((HOTBAR[pilot.percept.held], *HOTBAR, *among), key=merit)


class Blow(NamedTuple):
    look: Look
    hands: Hands
    in_reach: bool

    def with_move(self, move: Move | None) -> Command:
        return Command(move=move, look=self.look, hands=self.hands)


class Striker:
    def __init__(self, pilot: Pilot) -> None:
        self._pilot = pilot
        self._act = Hands()
        self._struck = (0, -IMMUNE_TICKS)
        """The last mob that was struck, and when."""

    def arm(self, mob: Entity) -> Ticks[None]:
        """Fetch a better weapon from the backpack, if there is one. The legs rest meanwhile."""
        yield from to_hotbar(self._pilot, weapon_slot(self._pilot, sweeping=self._may_sweep(mob)))

    def is_ready(self, mob: Entity, early: int = 0) -> bool:
        """A blow now, or in `early` ticks, would have its full strength."""
        percept = self._pilot.percept
        immune = self._struck[0] == mob.id and percept.tick + early < self._struck[1] + IMMUNE_TICKS
        return not immune and percept.body.attack_charge >= 1 - early / 16

    def blow(self, mob: Entity, *, withheld: bool = False) -> Blow:
        """Face the mob, and strike in this tick if that can be done at full strength."""
        pilot = self._pilot
        self._review()
        slot = weapon_slot(pilot, sweeping=self._may_sweep(mob), among=range(0))
        hotbar, points = slot - HOTBAR.start, self._points(mob)
        sightings = [
            (point, block_towards(pilot, point)) for point in points if self._is_near(point)
        ]
        point = next((point for point, hit in sightings if hit is None), None)
        if point is None:
            return self._mow(sightings, hotbar) or Blow(
                look_at(pilot, points[0]), Hands(hotbar=hotbar), False
            )
        if withheld or not self.is_ready(mob) or is_protected(pilot.game, mob):
            return Blow(look_at(pilot, point), Hands(hotbar=hotbar), True)
        hands = self._begin(Hands(HandAction.ATTACK, 0, hotbar, entity=mob.id))
        return Blow(look_at(pilot, point), hands, True)

    def _review(self) -> None:
        report = self._pilot.percept.report(self._act.act_id)
        if report is not None and report.status != ActStatus.WORKING:
            if report.status != ActStatus.FAILED:
                self._struck = self._act.entity, self._pilot.percept.tick - 1
            self._act = Hands()

    def _begin(self, act: Hands) -> Hands:
        """The same act for as long as it is under way."""
        last = self._act
        same = (last.action, last.hotbar, last.block, last.entity)
        if same != (act.action, act.hotbar, act.block, act.entity):
            number = self._pilot.new_act_id()
            self._act = Hands(act.action, number, act.hotbar, act.block, act.face, act.entity)
        return self._act

    def _points(self, mob: Entity) -> list[Vec3]:
        """On its near side: at the height of the eye, then lower down. Then across its top."""
        west, bottom, north, east, top, south = grown(box_of(self._pilot.game, mob), -0.08)
        ex, ey, ez = self._pilot.percept.body.eye
        x, z = min(max(ex, west), east), min(max(ez, north), south)
        shares = (1, 0.5, 0.3, 0.15, 0.07, 0)
        heights = (min(max(ey, bottom), top), *(bottom + (top - bottom) * part for part in shares))
        points = [(x, y, z) for y in heights]
        across = west + east - 2 * x, north + south - 2 * z
        return points + [(x + across[0] * part, top, z + across[1] * part) for part in shares[:3]]

    def _is_near(self, point: Vec3) -> bool:
        return math.dist(self._pilot.percept.body.eye, point) <= ARM + 0.08

    def _mow(self, sightings: list[tuple[Vec3, Hit | None]], hotbar: int) -> Blow | None:
        """Grass and vines catch the crosshair, though nothing else."""
        pilot = self._pilot
        for point, hit in sightings:
            through = hit and clear_line(pilot.game, pilot.map, pilot.percept.body.eye, point)
            if hit and through and may_dig(pilot, hit.block):
                hands = self._begin(Hands(HandAction.DIG, 0, hotbar, hit.block, hit.face))
                return Blow(look_at(pilot, point), hands, False)
        return None

    def _may_sweep(self, mob: Entity) -> bool:
        """A sword also cuts whatever stands by its target."""
        game = self._pilot.game
        return not any(
            other.id != mob.id
            and "health" in game.entities[other.kind].metadata
            and EntityFlag.DYING not in other.flags
            and (is_protected(game, other) or not is_hostile(game, other.kind))
            and (is_protected(game, other) or other.kind != mob.kind)
            for other in self._pilot.percept.entities.within(_SWEEP_CAUTION, mob.position)
        )


def gap_to(pilot: Pilot, mob: Entity) -> float:
    """From the eye to its body, as reach is measured."""
    return distance_to_box(pilot.percept.body.eye, box_of(pilot.game, mob))
