"""Mobs and players push the body aside. In vanilla that is the client's work, not the server's."""

import math

from cairn.game.collision import overlap
from cairn.game.contact import Contact
from cairn.game.floats import f32
from cairn.protocol.play import Play

_NEVER_PUSH = ("armor_stand", "bat", "parrot", "ender_dragon")
_STRENGTH, _SMALLEST_GAP = f32(0.05), f32(0.01)
_LARGEST_BODY = 6.0


def jostle(play: Play) -> None:
    """After the body's own move, as the others are ticked after it."""
    motion = play.player.motion
    here = motion.position
    for other in play.entities.by_id.values():
        if math.dist(here, other.position) > _LARGEST_BODY:
            continue
        dx, dz = motion.x - other.position[0], motion.z - other.position[2]
        gap = max(abs(dx), abs(dz))
        member = other.label if other.type.name == "player" else other.uuid
        if (
            gap >= _SMALLEST_GAP
            and other.is_living
            and other.type.name not in _NEVER_PUSH
            and overlap(other.box, motion.box)
            and play.teams.may_push(str(member), play.name)
            and not Contact(play.game, play.blocks.map, motion).on_climbable()
        ):
            push = _STRENGTH / math.sqrt(gap) * min(1.0, 1 / math.sqrt(gap))
            motion.vx, motion.vz = motion.vx + dx * push, motion.vz + dz * push
