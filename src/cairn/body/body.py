"""One command a tick becomes physics and packets, in the order of vanilla's client."""

from cairn.body.acts import Act, Acts
from cairn.body.attacking import attack, interact
from cairn.body.digging import dig
from cairn.body.legs import NO_KEYS, Legs
from cairn.body.limbs import Limbs
from cairn.body.transactions import transact
from cairn.body.using import use_block, use_item, wake
from cairn.codec.packets import Packet
from cairn.config.body import Area, BodyConfig
from cairn.game.geometry import angles_towards
from cairn.game.inventory import HOTBAR
from cairn.game.motion import Keys
from cairn.protocol.play import Play
from cairn.vocabulary.codes import Code
from cairn.world.command import Command, HandAction, Hands, Look, Move, Window

STALE_TICKS = 3
"""How long a command holds when no newer one comes."""

_RISING_TICKS = 20


class Body:
    def __init__(self, config: BodyConfig, play: Play, acts: Acts) -> None:
        self._play = play
        self._acts = acts
        self._limbs = Limbs(config, play)
        self._latest = Command(tick=-STALE_TICKS - 1)
        self._lives = play.lives
        self._loaded = False
        self._held_as_sent = 0
        self._rose_at = -_RISING_TICKS

    def protect(self, areas: tuple[Area, ...]) -> None:
        self._limbs.limits.protected_areas = areas

    def check_life(self) -> None:
        """After the server's packets: no act outlives the body that began it."""
        play = self._play
        if play.player.health <= 0:
            self._acts.abandon(Code.DIED, "the bot died")
        elif play.left or play.lives != self._lives:
            self._acts.abandon(Code.NOT_READY, "the server moved the bot to another world")
        if play.lives != self._lives:
            self._lives, self._loaded = play.lives, False
            if not play.player.carried_over:
                self._limbs.legs = Legs(play)

    def act(self, command: Command | None, tick: int, unsaid: list[str]) -> list[Packet]:
        play = self._play
        command = self._in_force(command, tick)
        self._limbs.limits.next_tick()
        if not play.left:
            if unsaid and play.player.health > 0 and self._limbs.limits.take_chat():
                play.chat.send(unsaid.pop(0))
            if play.in_world:
                self._live(self._in_bed(command, tick) if play.player.sleeping else command)
            else:
                self._acts.keep_only(None)
                if act := self._chosen_act(command):
                    self._acts.refuse(act.act_id, Code.NOT_READY, "the bot is not in the world")
            if play.game.release >= (1, 21, 2):
                play.send("tick_end")
        play.player.attack_charge = self._limbs.limits.attack_charge(ticks_ahead=1)
        return play.take_outbox()

    def _in_force(self, command: Command | None, tick: int) -> Command:
        if command is not None and self._latest.tick <= command.tick <= tick:
            self._latest = command
        fresh = tick - self._latest.tick <= STALE_TICKS
        return self._latest if fresh and self._latest.session == self._play.session else Command()

    def _in_bed(self, command: Command, tick: int) -> Command:
        """A sleeper can do nothing, so whatever asks for the legs or the hands wakes it first."""
        act = self._chosen_act(command)
        working = act is not None and act.action is not HandAction.HOLD
        if (working or _keys_of(command.move) != NO_KEYS) and tick >= self._rose_at + _RISING_TICKS:
            self._rose_at = tick
            self._limbs.legs.leave_bed()
        return Command(hands=command.hands if act and act.action is HandAction.WAKE else None)

    def _live(self, command: Command) -> None:
        play, limbs = self._play, self._limbs
        if not self._loaded and play.game.release >= (1, 21, 4):
            play.send("player_loaded")
        self._loaded = True
        act = self._chosen_act(command)
        self._acts.keep_only(act.act_id if act else None)
        in_window = isinstance(act, Window)
        if not in_window and play.inventory.window is not play.inventory.own_window:
            limbs.close_window()
        keys = NO_KEYS if in_window else _keys_of(command.move)
        limbs.wants_to_sneak = keys.sneak
        look = None if limbs.window_in_use else command.look or self._look_at(act)
        if shaping := limbs.limits.shaping:
            shaping.review(urgent=command.urgent, moving=keys != NO_KEYS)
            look = shaping.glance(idle=not (look or act or play.player.sleeping)) or look
        limbs.turning = look is not None and limbs.limits.turn(look)
        self._hold(-1 if in_window or not command.hands else command.hands.hotbar)
        limbs.limits.note_held(limbs.held_item)
        if act:
            self._acts.work(act.act_id, lambda: self._begin(act))
        limbs.legs.step(keys)

    def _chosen_act(self, command: Command) -> Hands | Window | None:
        """The one that still needs the body. A window comes before the hands."""
        waiting = [
            act
            for act in (command.window, command.hands)
            if act and (self._acts.is_new(act.act_id) or self._acts.working == act.act_id)
        ]
        for other in waiting[1:]:
            self._acts.refuse(other.act_id, Code.BUSY, "a window is in use")
        return waiting[0] if waiting else None

    def _look_at(self, act: Hands | Window | None) -> Look | None:
        """Where to look when the command leaves that open."""
        if isinstance(act, Window) and act.block:
            hit = self._limbs.limits.visible_point(act.block, None)
        elif isinstance(act, Hands) and act.action in (HandAction.DIG, HandAction.USE_BLOCK):
            face = act.face if act.action == HandAction.USE_BLOCK else None
            hit = self._limbs.limits.visible_point(act.block, face)
        else:
            return None
        return Look(*angles_towards(self._play.player.motion.eye, hit.point)) if hit else None

    def _hold(self, hotbar: int) -> None:
        inventory = self._play.inventory
        if 0 <= hotbar < len(HOTBAR):
            inventory.held = hotbar
        if inventory.held != self._held_as_sent:
            self._held_as_sent = inventory.held
            self._play.send("held_item_slot", slotId=inventory.held)

    def _begin(self, act: Hands | Window) -> Act:
        if isinstance(act, Window):
            yield from transact(self._limbs, act)
        elif act.action == HandAction.DIG:
            yield from dig(self._limbs, act.block)
        elif act.action == HandAction.USE_BLOCK:
            yield from use_block(self._limbs, act.block, act.face)
        elif act.action in (HandAction.USE_ITEM, HandAction.CLICK_ITEM):
            click_only = act.action == HandAction.CLICK_ITEM
            yield from use_item(self._limbs, offhand=act.offhand, click_only=click_only)
        elif act.action == HandAction.ATTACK:
            yield from attack(self._limbs, act.entity)
        elif act.action == HandAction.INTERACT:
            yield from interact(self._limbs, act.entity)
        elif act.action == HandAction.WAKE:
            yield from wake(self._limbs)


def _keys_of(move: Move | None) -> Keys:
    if move is None:
        return NO_KEYS
    forward, left = (max(-1, min(1, int(axis))) for axis in (move.forward, move.left))
    return Keys(forward, left, move.jump, move.sprint, move.sneak)
