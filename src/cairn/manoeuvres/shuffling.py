"""Walking while digging, which a player may do as long as the crosshair stays on the block."""

from collections.abc import Callable

from cairn.game.geometry import BlockPos, Vec3, angles_towards, block_of, wrap_degrees
from cairn.game.physics import Keys, step_player
from cairn.game.sight import aim_point
from cairn.manoeuvres.digging import dig
from cairn.manoeuvres.pilot import Pilot, Ticks
from cairn.manoeuvres.steering import motion_of, move_to_rest_at, turned, while_moving
from cairn.navigation.cells import HARM, WATER, cell_table
from cairn.navigation.goals import REACH
from cairn.world.command import Command, Look, Move

_COASTING_TICKS = 4
_SPARE_REACH = 0.2


def dig_on_the_move(
    pilot: Pilot,
    block: BlockPos,
    whither: Callable[[], Vec3],
    yielding: frozenset[str] = frozenset(),
) -> Ticks[None]:
    """Dig `block`, and meanwhile get as near to `whither()` as level ground and the view allow."""

    def legs(command: Command) -> Move:
        body = pilot.percept.body
        if command.look is None or not body.on_ground:
            return Move()
        x, _, z = whither()
        move = move_to_rest_at(pilot, (x, body.position[1], z), command)
        moves = move.forward or move.left
        return move if moves and _is_harmless(pilot, block, move, command.look) else Move()

    return while_moving(dig(pilot, block, yielding=yielding), legs)


def _is_harmless(pilot: Pilot, block: BlockPos, move: Move, look: Look) -> bool:
    game, world, body = pilot.game, pilot.map, pilot.percept.body
    motion = motion_of(pilot)
    motion.yaw = turned(pilot, motion.yaw, look.yaw)
    for keys in (Keys(move.forward, move.left), *[Keys()] * _COASTING_TICKS):
        step_player(game, world, motion, keys)
        # Digging in mid-air takes five times as long.
        if not motion.on_ground:
            return False
    x, y, z = block_of((motion.x, motion.y + 0.01, motion.z))
    cells = cell_table(game, False)
    if any(cells.item(world.block_at(x, y + up, z)) & (HARM | WATER) for up in (-1, 0, 1)):
        return False
    if game.blocks.no_collision[world.block_at(x, y - 1, z)]:
        return False
    eye = motion.x, motion.y + body.eye_height, motion.z
    hit = aim_point(game, world, eye, block, REACH - _SPARE_REACH)
    if hit is None:
        return False
    yaw, pitch = angles_towards(eye, hit.point)
    turn = max(abs(wrap_degrees(yaw - look.yaw)), abs(pitch - look.pitch))
    return turn < pilot.config.body.turn_rate
