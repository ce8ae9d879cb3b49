"""summon, teleport, kill, damage, effect and tag."""

import re

import numpy as np

from cairn.codec.registries import registry_names
from cairn.game.geometry import TICKS_PER_SECOND, angles_towards
from cairn.sim.commands import snbt
from cairn.sim.commands.positions import (
    Located,
    check_in_bounds,
    here,
    read_point,
    read_rotation,
)
from cairn.sim.commands.reader import Reader
from cairn.sim.commands.saved import load_entity
from cairn.sim.commands.selectors import ITSELF, Selector, read_entities, read_entity
from cairn.sim.commands.source import Action, Source, name_of
from cairn.sim.commands.stacks import stack_from_nbt
from cairn.sim.commands.wording import CommandError, Unsupported, worded
from cairn.sim.mobs.kinds import MOBS
from cairn.sim.model.damage import DAMAGE_TYPES, Damage
from cairn.sim.model.entity import Entity
from cairn.sim.model.item import ItemEntity
from cairn.sim.model.living import FOREVER, INSTANT_EFFECTS, Living
from cairn.sim.model.projectiles import Arrow

_POINT = re.compile(r"(?: [~^\d.-]+){3}(?= |$)")
_INSTANT_EFFECTS = (*INSTANT_EFFECTS, "saturation")
_EFFECT_SECONDS = 30
_SUMMONABLE = sorted([*MOBS, "arrow", "item"])


def summon(reader: Reader) -> Action:
    game = reader.game
    kind = reader.take(lambda reader: reader.resource("entity_type", game.entities))
    if kind not in _SUMMONABLE:
        raise Unsupported(f"summoning a {kind}; it has {', '.join(_SUMMONABLE)}")
    locate = reader.take(read_point) if reader.more else here
    as_given = reader.more
    saved = reader.take(snbt.read_compound) if reader.more else {}
    stack = stack_from_nbt(game, saved.pop("Item", {})) if kind == "item" else None

    def run(source: Source) -> None:
        world, position = source.world, locate(source)
        check_in_bounds(position, "commands.summon.invalidPosition")
        entity: Entity
        if stack:
            entity = ItemEntity(world, position, stack, pickup_delay=0)
        elif kind == "item":
            raise CommandError("commands.summon.failed")
        elif kind == "arrow":
            entity = Arrow(world, position)
        else:
            entity = MOBS[kind](world, position)
            if entity.hostile and world.difficulty == "peaceful" and game.release >= (1, 21, 9):
                raise CommandError("commands.summon.failed.peaceful")
            if not as_given:
                entity.randomise()
        load_entity(entity, saved)
        source.reply("commands.summon.success", name_of(world.add(entity)))

    return run


def teleport(reader: Reader) -> Action:
    if _POINT.fullmatch(reader.line, reader.at):
        return _teleport_to_point(reader, ITSELF)
    start, targets = reader.at, reader.take(read_entities)
    if _POINT.match(reader.line, reader.at) or reader.line.startswith((" ~", " ^"), reader.at):
        return _teleport_to_point(reader, targets)
    if not reader.more:
        reader.at, targets = start, ITSELF
    destination = reader.take(read_entity)

    def run(source: Source) -> None:
        entities, (goal,) = targets.entities(source), destination.entities(source)
        for entity in entities:
            entity.teleport(goal.position, goal.yaw, goal.pitch)
        source.reply(*source.tally("commands.teleport.success.entity", entities), name_of(goal))

    return run


def kill(reader: Reader) -> Action:
    targets = reader.optional(read_entities, ITSELF)

    def run(source: Source) -> None:
        entities = targets.entities(source)
        for entity in entities:
            entity.kill()
        source.reply(*source.tally("commands.kill.success", entities))

    return run


def damage(reader: Reader) -> Action:
    target = reader.take(read_entity)
    amount = reader.take(lambda reader: reader.decimal("float", 0.0))
    kinds = registry_names(reader.game.version, "damage_type")
    kind = reader.optional(lambda reader: reader.resource("damage_type", kinds), "generic")
    if kind not in DAMAGE_TYPES:
        raise Unsupported(f"the damage type {kind}")
    by = reader.more and reader.literal("by", unsupported=("at",))
    dealer = reader.take(read_entity) if by else None

    def run(source: Source) -> None:
        (entity,) = target.entities(source)
        if not entity.hurt(Damage(kind, dealer.entities(source)[0] if dealer else None), amount):
            raise CommandError("commands.damage.invulnerable")
        source.reply("commands.damage.success", np.float32(amount), name_of(entity))

    return run


def effect(reader: Reader) -> Action:
    return _give_effect(reader) if reader.literal("give", "clear") == "give" else _cure(reader)


def tag(reader: Reader) -> Action:
    targets = reader.take(read_entities)
    verb, name = reader.literal("add", "remove", unsupported=("list",)), reader.take(Reader.word)

    def run(source: Source) -> None:
        changed = [it for it in targets.entities(source) if (name in it.tags) != (verb == "add")]
        if not changed:
            raise CommandError(f"commands.tag.{verb}.failed")
        for entity in changed:
            entity.tags ^= {name}
        key, whom = source.tally(f"commands.tag.{verb}.success", changed)
        source.reply(key, name, whom)

    return run


def _teleport_to_point(reader: Reader, targets: Selector) -> Action:
    locate = reader.take(read_point)
    focus = _read_focus(reader) if reader.accept("facing") else None
    turn = None if focus else reader.optional(read_rotation, None)

    def run(source: Source) -> None:
        entities, point = targets.entities(source), locate(source)
        check_in_bounds(point, "commands.teleport.invalidPosition")
        angles = angles_towards(point, focus(source)) if focus else turn(source) if turn else ()
        for entity in entities:
            entity.teleport(point, *angles)
        key, whom = source.tally("commands.teleport.success.location", entities)
        source.reply(key, whom, *(f"{each:f}" for each in point))

    return run


def _read_focus(reader: Reader) -> Located:
    if not reader.accept("entity"):
        return reader.take(read_point)
    target = reader.take(read_entity)
    if reader.accept("eyes", "feet") == "eyes":
        return lambda source: target.entities(source)[0].eye
    return lambda source: target.entities(source)[0].position


def _read_effect(reader: Reader) -> str:
    return reader.resource("mob_effect", reader.game.effects)


def _give_effect(reader: Reader) -> Action:
    targets, name = reader.take(read_entities), reader.take(_read_effect)
    instant = name in _INSTANT_EFFECTS
    if reader.accept("infinite"):
        ticks = FOREVER
    else:
        usual = 1 if instant else _EFFECT_SECONDS
        seconds = reader.optional(lambda reader: reader.integer(1, 1_000_000), usual)
        ticks = seconds if instant else seconds * TICKS_PER_SECOND
    amplifier = reader.optional(lambda reader: reader.integer(0, 255), 0)
    reader.optional(Reader.boolean, False)
    title = worded(reader.game, f"effect.minecraft.{name}")

    def run(source: Source) -> None:
        entities = targets.entities(source)
        taken = [it.add_effect(name, amplifier, ticks) for it in entities if isinstance(it, Living)]
        if not any(taken):
            raise CommandError("commands.effect.give.failed")
        key, whom = source.tally("commands.effect.give.success", entities)
        source.reply(key, title, whom)

    return run


def _cure(reader: Reader) -> Action:
    targets, name = reader.optional(read_entities, ITSELF), reader.optional(_read_effect, "")
    stem = f"commands.effect.clear.{'specific' if name else 'everything'}"
    titles = [worded(reader.game, f"effect.minecraft.{name}")] if name else []

    def run(source: Source) -> None:
        entities = targets.entities(source)
        removed = [
            entity.remove_effect(each)
            for entity in entities
            if isinstance(entity, Living)
            for each in ([name] if name else list(entity.effects))
        ]
        if not any(removed):
            raise CommandError(f"{stem}.failed")
        key, whom = source.tally(f"{stem}.success", entities)
        source.reply(key, *titles, whom)

    return run
