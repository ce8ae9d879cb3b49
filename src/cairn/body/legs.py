"""Steps the physics, and tells the server of it as vanilla's client does."""

import math
from dataclasses import replace

from cairn.body.jostling import jostle
from cairn.game.inventory import ARMOUR
from cairn.game.motion import Keys
from cairn.game.physics import step_player
from cairn.protocol.play import Play
from cairn.protocol.player import move_packet

NO_KEYS = Keys()

_SMALLEST_MOVE = 2e-4
_REMINDER_TICKS = 20


class Legs:
    """Remembers what the server was last told about one body."""

    def __init__(self, play: Play) -> None:
        self.keys = NO_KEYS
        self._play = play
        self._sprinting = False
        self._position = (0.0, 0.0, 0.0)
        self._rotation = (0.0, 0.0)
        self._contact = (False, False)
        self._ticks_unsaid = 0
        self._standstill: tuple[object, ...] = ()
        """All that went into the last step that changed nothing."""

    @property
    def at_rest(self) -> bool:
        """As far as the server knows, no key is down."""
        return self.keys == NO_KEYS and not self._sprinting

    def step(self, keys: Keys) -> None:
        play, motion = self._play, self._play.player.motion
        boots = play.inventory.slots[ARMOUR[-1]]
        motion.leather_boots = boots is not None and boots.item == "leather_boots"
        motion.in_nether = play.surroundings.realm.dimension == "the_nether"
        self._move(keys)
        if play.game.release < (1, 21, 2):
            self._report_sprint()
            self._report_sneak(keys)
        else:
            if play.game.release < (1, 21, 6):
                self._report_sneak(keys)
            self._report_keys(keys)
            self._report_sprint()
        self.keys = keys
        self._report_move()
        jostle(play)

    def leave_bed(self) -> None:
        self._command("stop_sleeping")

    def _move(self, keys: Keys) -> None:
        game, blocks, motion = self._play.game, self._play.blocks.map, self._play.player.motion
        setting = keys, game, blocks, blocks.revision
        if motion.vx or motion.vz:
            step_player(game, blocks, motion, keys)
        elif self._standstill != (setting, motion):
            before = replace(motion, attributes={**motion.attributes}, effects={**motion.effects})
            step_player(game, blocks, motion, keys)
            self._standstill = (setting, before) if motion == before else ()

    def _report_sneak(self, keys: Keys) -> None:
        if keys.sneak != self.keys.sneak:
            self._command("start_sneaking" if keys.sneak else "stop_sneaking")

    def _report_sprint(self) -> None:
        if self._play.player.motion.sprinting != self._sprinting:
            self._sprinting = not self._sprinting
            self._command("start_sprinting" if self._sprinting else "stop_sprinting")

    def _command(self, action: str) -> None:
        own_id = self._play.player.entity_id
        self._play.send("entity_action", entityId=own_id, actionId=action, jumpBoost=0)

    def _report_keys(self, keys: Keys) -> None:
        if keys != self.keys:
            inputs = {
                "forward": keys.forward > 0,
                "backward": keys.forward < 0,
                "left": keys.left > 0,
                "right": keys.left < 0,
                "jump": keys.jump,
                "shift": keys.sneak,
                "sprint": keys.sprint,
            }
            self._play.send("player_input", inputs=inputs)

    def _report_move(self) -> None:
        motion = self._play.player.motion
        self._ticks_unsaid += 1
        moved = math.dist(motion.position, self._position) > _SMALLEST_MOVE
        moved |= self._ticks_unsaid >= _REMINDER_TICKS
        turned = (motion.yaw, motion.pitch) != self._rotation
        against_wall = motion.horizontal_collision and self._play.game.release >= (1, 21, 2)
        if moved:
            name = "position_look" if turned else "position"
            self._position, self._ticks_unsaid = motion.position, 0
        elif turned:
            name = "look"
        elif (motion.on_ground, against_wall) != self._contact:
            name = "flying"
        else:
            return
        self._rotation, self._contact = (motion.yaw, motion.pitch), (motion.on_ground, against_wall)
        packet = move_packet(name, motion, on_ground=motion.on_ground, against_wall=against_wall)
        self._play.outbox.append(packet)
