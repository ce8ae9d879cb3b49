"""What owners have the bot keep in mind: places, chests, protected areas and facts."""

from itertools import chain, count

from cairn.config.body import Area
from cairn.game.geometry import BlockPos, Vec3, block_of
from cairn.memory.memory import Memory
from cairn.memory.places import place_name
from cairn.navigation.finding import nearest_blocks
from cairn.skills.players import player_named
from cairn.skills.stores.chests import STORES, halves_of
from cairn.vocabulary import intents
from cairn.vocabulary.codes import InputError
from cairn.vocabulary.intents import Intent
from cairn.world.protection import Protection
from cairn.world.view import View

_CHEST_RADIUS = 6.0
_DIMENSIONS = ("overworld", "the_nether", "the_end")


def note(intent: Intent, view: View, memory: Memory, speaker: str) -> str:
    """Changes the memory, and says how."""
    dimension = view.percept.realm.dimension
    player = player_named(view.percept, speaker)
    here = player.position if player else view.percept.body.position
    match intent:
        case intents.SetPlace(name, block):
            block = block or block_of(here)
            memory.places.set(name, dimension, block)
            return f"I will remember {place_name(name)} at {spelt(block)}."
        case intents.AllowChest(allowed, block):
            first, *others = halves_of(view, block or _chest_near(view, here))
            for other in others:
                memory.chests.forget(dimension, other)
            if allowed:
                memory.chests.allow(dimension, first)
                return f"I will use the chest at {spelt(first)}."
            memory.chests.bar(dimension, first)
            return f"I will leave the chest at {spelt(first)} alone."
        case intents.Protect():
            return _protect(intent, view, memory, block_of(here))
        case intents.Unprotect(name):
            return _unprotect(name, memory, dimension, block_of(here))
        case intents.Remember(fact):
            # "My" and "I" mean nothing without their speaker.
            memory.notes.add("fact", f"{speaker} said: {fact}" if speaker else fact)
            return "I will remember that."
        case intents.Forget(words):
            return _forget(words, memory)
    raise AssertionError(intent)


def protection(memory: Memory, dimension: str) -> Protection:
    areas = memory.places.areas(dimension).values()
    return Protection(tuple(chain.from_iterable((*each.corner, *each.opposite) for each in areas)))


def spelt(block: BlockPos) -> str:
    return " ".join(map(str, block))


def _chest_near(view: View, point: Vec3) -> BlockPos:
    chests = view.game.blocks.mask(STORES)
    for block in nearest_blocks(view.game, view.map, chests, point, 1, _CHEST_RADIUS):
        return block
    raise InputError("I see no chest there. Stand next to it, where I can see you.")


def _protect(intent: intents.Protect, view: View, memory: Memory, here: BlockPos) -> str:
    dimension, (x, y, z), reach = view.percept.realm.dimension, here, intent.radius
    around = (x - reach, y - reach, z - reach), (x + reach, y + reach, z + reach)
    corner, opposite = intent.corners or around
    # A name is used once in all dimensions.
    taken = {name for each in {dimension, *_DIMENSIONS} for name in memory.places.areas(each)}
    free = (name for number in count(1) if (name := f"area {number}") not in taken)
    name = place_name(intent.name) or next(free)
    memory.places.protect(name, dimension, Area(corner=corner, opposite=opposite))
    return f"I will not dig or build in {name}, from {spelt(corner)} to {spelt(opposite)}."


def _unprotect(name: str, memory: Memory, dimension: str, here: BlockPos) -> str:
    areas = memory.places.areas(dimension)
    names = [name] if name else [each for each, area in areas.items() if area.contains(here)]
    if not [each for each in names if memory.places.unprotect(each)]:
        raise InputError(f"I protect no area {f'called {name}' if name else 'here'}.")
    return f"I no longer protect {', '.join(names)}."


def _forget(words: str, memory: Memory) -> str:
    if not words:
        memory.forget_all()
        return "I have forgotten all that I had learnt. Goals, rules and protected areas stay."
    return "I have forgotten that." if memory.forget(words) else "I remember nothing about that."
