"""What a fight would cost."""

from collections.abc import Sequence

from cairn.game.damage import after_armour, armour_of, scaled_by_difficulty
from cairn.game.inventory import ARMOUR, OFFHAND
from cairn.manoeuvres.pilot import Pilot
from cairn.manoeuvres.running import SPRINT_FOOD
from cairn.manoeuvres.strike import damage_rate, weapon_slot
from cairn.reflexes.combat.foes import Foe
from cairn.world.menaces import Style
from cairn.world.threats import is_protected

_BLOWS_THAT_LAND = 0.7
"""Of those that the weapon's speed allows: the rest of the time goes on footwork."""
_CROWDING = 0.25
"""Each further mob makes footwork this much less of a defence."""
_PAST_A_SHIELD = 0.3
_TYPICAL_BLOW = 4.0
_POISON_TICKS = 25
_SPRINT, _WALK = 0.24, 0.18
"""The speeds that the bot keeps up over rough ground."""


def has_shield(pilot: Pilot) -> bool:
    return pilot.percept.inventory.items[OFFHAND] == "shield"


def is_outpaced(pilot: Pilot, foe: Foe) -> bool:
    speed = _SPRINT if pilot.percept.body.food >= SPRINT_FOOD else _WALK
    return foe.menace.speed > speed and not foe.is_ranged


def may_strike(pilot: Pilot, foe: Foe) -> bool:
    return not (foe.menace.shunned or is_protected(pilot.game, foe.mob))


def share_felt(pilot: Pilot) -> float:
    """Of a blow's damage on Normal, after difficulty and armour."""
    percept = pilot.percept
    worn = [pilot.game.items[item] for slot in ARMOUR if (item := percept.inventory.items[slot])]
    blow = scaled_by_difficulty(_TYPICAL_BLOW, percept.realm.difficulty)
    return after_armour(blow, *armour_of(worn)) / _TYPICAL_BLOW


def cost_of_fight(pilot: Pilot, foes: Sequence[Foe]) -> float:
    """The health that killing them all is expected to take, the most harmful first."""
    if not all(may_strike(pilot, foe) for foe in foes):
        return float("inf")
    weapon = pilot.percept.inventory.items[weapon_slot(pilot)]
    rate = max(damage_rate(pilot.game, weapon), 1.0) * _BLOWS_THAT_LAND
    crowding = 1 + _CROWDING * (len(foes) - 1) + pilot.percept.body.in_water

    def harm(foe: Foe) -> float:
        shielded = has_shield(pilot) and foe.menace.style is Style.SHOOTS
        lands = min(1.0, foe.menace.lands * crowding) * (_PAST_A_SHIELD if shielded else 1)
        return foe.menace.damage * lands

    seconds = cost = 0.0
    for foe in sorted(foes, key=harm, reverse=True):
        seconds += min(foe.mob.health or foe.menace.health, foe.menace.health) / rate
        cost += seconds * harm(foe)
    return cost * share_felt(pilot)


def can_afford(pilot: Pilot, foes: Sequence[Foe], leeway: float = 1.0) -> bool:
    """A mob that running has not shaken off is worth a higher stake, even when the bot is weak."""
    body, config = pilot.percept.body, pilot.config
    poison = sum(each.ticks_left / _POISON_TICKS for each in body.effects if each.name == "poison")
    health = max(body.health + body.absorption - poison, 1.0)
    flights = max(foe.flights for foe in foes)
    weak = health <= config.safety.flee_health
    stake = config.combat.boldness * (0.4 * flights if weak else 1 + 0.3 * flights)
    return cost_of_fight(pilot, foes) < min(stake * leeway, 0.9) * health
