"""One blow or one right click at an entity."""

from cairn.body.acts import Act
from cairn.body.limbs import Limbs
from cairn.game.geometry import Vec3
from cairn.game.inventory import HOTBAR
from cairn.protocol.entities import Tracked
from cairn.vocabulary.codes import Code
from cairn.vocabulary.outcome import Failure
from cairn.world.percept import ActStatus, is_spared

_INTERACT, _ATTACK, _INTERACT_AT = range(3)
_HURT_TICKS = 20


def attack(limbs: Limbs, number: int) -> Act:
    play = limbs.play

    def ready() -> Tracked | None:
        entity = _in_view(limbs, number)
        if is_spared(entity.type.name, entity.flags):
            raise Failure(Code.PROTECTED, "the bot spares players, villagers, pets and named mobs")
        if not entity.is_living:
            # Vanilla kicks a player who attacks an item, an orb or an arrow.
            raise Failure(Code.BAD_INPUT, f"the {entity.type.name} is not something to attack")
        if limbs.held_item and play.game.items[limbs.held_item].tool == "spear":
            # A spear stabs by a packet of its own, and the server ignores a blow with one.
            raise Failure(Code.BAD_INPUT, f"the bot cannot fight with a {limbs.held_item}")
        limbs.limits.crosshair_on_entity(entity)
        return entity if limbs.limits.may_attack() else None

    entity = yield from limbs.once_possible(ready)
    if play.game.release >= (26, 1):
        play.send("attack", entityId=number)
    else:
        play.send("use_entity", target=number, mouse=_ATTACK, sneaking=limbs.legs.keys.sneak)
    limbs.swing()
    hits = entity.hits_taken
    for _ in range(_HURT_TICKS):
        yield ActStatus.SENT
        if entity.hits_taken > hits:
            return
    raise Failure(Code.SERVER_REFUSED, f"the blow did not hurt the {entity.type.name}")


def interact(limbs: Limbs, number: int) -> Act:
    """It is confirmed by a change to the held item or to the entity, for there is no other word."""
    play = limbs.play

    def ready() -> tuple[Tracked, Vec3] | None:
        entity = _in_view(limbs, number)
        if not limbs.held_item:
            # An empty hand mounts a horse, and the body cannot ride.
            raise Failure(Code.MISSING_ITEM, f"the hand holds nothing for the {entity.type.name}")
        point = limbs.limits.crosshair_on_entity(entity)
        return (entity, point) if limbs.limits.take_use() else None

    entity, point = yield from limbs.once_possible(ready)
    offset = {axis: point[i] - entity.position[i] for i, axis in enumerate("xyz")}
    fields = {"target": number, "hand": limbs.hand(), "sneaking": limbs.legs.keys.sneak}
    if play.game.release >= (26, 1):
        play.send("use_entity", location=offset, **fields)
    else:
        play.send("use_entity", mouse=_INTERACT_AT, **offset, **fields)
        play.send("use_entity", mouse=_INTERACT, **fields)
    limbs.swing()
    slot = HOTBAR[play.inventory.held]
    before = play.inventory.slots[slot], entity.flags
    for _ in range(_HURT_TICKS):
        yield ActStatus.SENT
        if (play.inventory.slots[slot], entity.flags) != before:
            return
    raise Failure(Code.SERVER_REFUSED, f"the {entity.type.name} took no notice")


def _in_view(limbs: Limbs, number: int) -> Tracked:
    if entity := limbs.play.entities.by_id.get(number):
        return entity
    raise Failure(Code.NOT_FOUND, "the target is no longer in view")
