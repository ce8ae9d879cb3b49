"""Refuses a skill's step that would walk or dig into harm."""

import math
from collections import deque
from dataclasses import replace

from cairn.game.geometry import BlockPos, Face, beside
from cairn.game.physics import Keys
from cairn.manoeuvres.evade import columns_under
from cairn.manoeuvres.hands import describe
from cairn.manoeuvres.pilot import Pilot
from cairn.manoeuvres.steering import motion_of, yaw_after
from cairn.navigation.cells import TOP, cell_table
from cairn.reflexes.foresight import brake, harm_ahead, keys_of, then_brake
from cairn.reflexes.harms import landing, spoken, stings_by_state, touched
from cairn.world.command import Command, HandAction, Move

_HOLDS = (1, 14, 10, 7, 4)
"""A step is safe if the body can stop unharmed after keeping on for one of these many ticks."""
_JUMP_HEIGHT, _JUMP_LENGTH = 1.25, 5
_STOPPING_TICKS = 4
_BODY_MARGIN = 0.45
_INSISTENCE, _MEMORY_TICKS = 6, 60


class Veto:
    """It stops the body at once, but tells the skill only if that keeps pressing."""

    def __init__(self, pilot: Pilot) -> None:
        self._pilot = pilot
        self._refused: deque[int] = deque(maxlen=_INSISTENCE)

    def review(self, command: Command) -> tuple[Command, str]:
        """What may pass, and the reason if the skill is to hear of it now."""
        pilot, tick = self._pilot, self._pilot.percept.tick
        if harm := dig_harm(pilot, command):
            return replace(command, hands=None, urgent=True), harm
        if not (harm := step_harm(pilot, command)):
            return command, ""
        self._refused.append(tick)
        insists = len(self._refused) == _INSISTENCE and tick - self._refused[0] < _MEMORY_TICKS
        if insists:
            self._refused.clear()
        stopped = Command(move=halted(pilot), hands=command.hands, urgent=True)
        return stopped, f"that way leads to {harm}" if insists else ""


def step_harm(pilot: Pilot, command: Command) -> str:
    """The harm that this step commits the body to, and that stopping now would spare it."""
    body, keys = pilot.percept.body, keys_of(None if command.window else command.move)
    moving = keys.forward or keys.left or body.velocity[0] or body.velocity[2]
    if not (moving and _is_near_harm(pilot, command, keys)):
        return ""
    motion = motion_of(pilot)
    if touched(pilot.view, motion.box, motion.on_ground):
        return ""
    stepping = replace(motion, yaw=yaw_after(pilot, command.look))
    for ticks in _HOLDS:
        if not (harm := harm_ahead(pilot, stepping, then_brake(keys, ticks))):
            return ""
    return "" if harm_ahead(pilot, motion, brake) else harm


def halted(pilot: Pilot) -> Move:
    return Move(*brake(motion_of(pilot)))


def dig_harm(pilot: Pilot, command: Command) -> str:
    if command.hands is None or command.hands.action != HandAction.DIG:
        return ""
    block, blocks, block_at = command.hands.block, pilot.game.blocks, pilot.map.block_at
    if blocks.no_collision[block_at(*block)]:
        return ""
    if holds_back_lava(pilot, block):
        return f"{describe(pilot, block)} holds back lava"
    x, y, z = pilot.percept.body.position
    columns = columns_under(x, z)
    if block[::2] not in columns:
        return ""
    if block[1] > y and blocks.falls[block_at(*beside(block, Face.UP))]:
        return f"{describe(pilot, beside(block, Face.UP))} would fall on the bot"
    if block[1] != math.ceil(y) - 1:
        return ""
    others = (landing(pilot.view, east, y, south) for east, south in columns - {block[::2]})
    below = landing(pilot.view, block[0], block[1] - 0.001, block[2], y - block[1] + 0.001)
    if not below.damage or any(other.y >= y - 0.01 for other in others):
        return ""
    peril = spoken(below.name) or f"a drop of {y - below.y:.0f} blocks"
    return f"{describe(pilot, block)} is all that keeps the bot from {peril}"


def holds_back_lava(pilot: Pilot, block: BlockPos) -> bool:
    lava, block_at = pilot.game.blocks.lava, pilot.map.block_at
    return any(lava[block_at(*beside(block, face))] for face in Face if face != Face.DOWN)


def _is_near_harm(pilot: Pilot, command: Command, keys: Keys) -> bool:
    """A glance at the ground ahead, which spares nearly every tick the physics."""
    body, view = pilot.percept.body, pilot.view
    (x, y, z), (vx, vy, vz) = body.position, body.velocity
    yaw = math.radians(yaw_after(pilot, command.look))
    push_x = keys.left * math.cos(yaw) - keys.forward * math.sin(yaw)
    push_z = keys.forward * math.cos(yaw) + keys.left * math.sin(yaw)
    dx, dz = _STOPPING_TICKS * vx + 0.3 * push_x, _STOPPING_TICKS * vz + 0.3 * push_z
    columns = columns_under(x + dx, z + dz, _BODY_MARGIN) | columns_under(x, z, _BODY_MARGIN)
    leaps = keys.jump and body.on_ground and not body.in_water
    flies = not (body.on_ground or body.in_water)
    fallen = _JUMP_HEIGHT if leaps else body.fall_distance + _JUMP_HEIGHT * (vy > 0) / 2
    for along in range(1, _JUMP_LENGTH if leaps else _JUMP_LENGTH // 2 * flies):
        columns |= columns_under(x + dx + along * push_x, z + dz + along * push_z)
    stings, cells, head = (
        stings_by_state(view.game),
        cell_table(view.game, False),
        math.floor(y) + 1,
    )
    for east, south in columns:
        state = view.map.block_at(east, head, south)
        if stings[state]:
            return True
        walled = cells.item(state) & TOP
        if not walled and landing(view, east, y, south, fallen).damage:
            return True
    return False
