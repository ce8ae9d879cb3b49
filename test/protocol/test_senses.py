"""What the bot makes of mobs, harm, weather and its own state."""

import pytest

from cairn.codec.potions import with_potion
from cairn.codec.registries import registry_names
from cairn.codec.slots import stack_to_wire
from cairn.game.stack import Stack
from cairn.protocol.vectors import location
from cairn.world.percept import EntityFlag, Hurt, Pickup, Potion
from support.rig import OWN_ID, START, Rig

YES = ("boolean", True)


@pytest.fixture(params=["1.21.1", "26.1"])
def rig(request):
    return Rig(request.param)


def test_mobs_show_what_they_are_about(rig):
    signs = [
        ("creeper", {"swell_dir": ("int", 1), "is_powered": YES}, "SWELLING CHARGED"),
        ("creeper", {"swell_dir": ("int", -1)}, ""),
        ("skeleton", {"living_entity_flags": ("byte", 1)}, "USING"),
        ("witch", {"using_item": YES}, "USING"),
        ("enderman", {"creepy": YES}, "ANGRY"),
        ("iron_golem", {"mob_flags": ("byte", 4)}, "AGGRESSIVE ANGRY"),
        ("sheep", {"wool": ("byte", 16)}, "SHEARED"),
        ("horse", {"flags": ("byte", 2)}, "TAMED"),
        ("bee", {"flags": ("byte", 6)}, ""),
        ("fishing_bobber", {"biting": YES}, "BITING"),
    ]
    for number, (kind, values, _) in enumerate(signs, 20):
        rig.spawn(number, kind, 2, 0, 2)
        rig.describe(number, kind, **values)
    wanted = tuple(sum(EntityFlag[name] for name in names.split()) for *_, names in signs)
    assert rig.step().entities.flags == wanted


def test_values_that_the_server_leaves_out_are_vanillas_defaults(rig):
    rig.spawn(20, "sheep", 2, 0, 2)
    rig.spawn(21, "slime", 2, 0, 2)
    entities = rig.step().entities
    assert (entities.labels, entities.counts, entities.healths) == (("white", ""), (0, 1), (1, 1))
    rig.describe(20, "sheep", wool=("byte", 14), health=("float", 8.0))
    rig.describe(21, "slime", size=("int", 4))
    entities = rig.step().entities
    assert (entities.labels, entities.counts, entities.healths) == (("red", ""), (0, 4), (8, 1))


def test_a_mob_is_labelled_with_its_main_hand_and_a_bobber_by_its_owner(rig):
    rig.spawn(20, "skeleton", 2, 0, 2)
    worn = [{"slot": 0, "item": rig.slot("bow")}, {"slot": 5, "item": rig.slot("iron_helmet")}]
    rig.tell("entity_equipment", entityId=20, equipments=worn)
    rig.spawn(21, "fishing_bobber", 2, 0, 2, data=OWN_ID)
    rig.spawn(22, "fishing_bobber", 2, 0, 2, data=99)
    entities = rig.step().entities
    assert (entities.labels[0], entities.flags[1:]) == ("bow", (EntityFlag.OURS, 0))


def test_an_arrow_flies_on_between_the_servers_words_until_it_lands(rig):
    rig.spawn(20, "arrow", 1.0, 2.0, 2.0)
    unit = 1 if rig.game.release >= (1, 21, 9) else 8000
    rig.tell("entity_velocity", entityId=20, velocity={"x": unit, "y": 0, "z": 0})
    rig.idle(3)
    assert rig.percept.entities.find(20).position == pytest.approx((2.99, 1.95, 2), abs=1e-3)
    rig.tell("rel_entity_move", entityId=20, dX=3 * 4096, dY=0, dZ=0, onGround=False)
    assert rig.step().entities.find(20).position == pytest.approx((4.98, 1.9, 2), abs=0.01)
    rig.idle(12)
    arrow = rig.percept.entities.find(20)
    assert (arrow.flags, arrow.velocity) == (EntityFlag.IN_GROUND, (0, 0, 0))


def test_hurts_and_pickups_last_one_tick(rig):
    kind = registry_names(rig.version, "damage_type").index("arrow")
    rig.tell("damage_event", entityId=OWN_ID, sourceTypeId=kind, sourceCauseId=21, sourceDirectId=0)
    rig.tell("collect", collectedEntityId=30, collectorEntityId=OWN_ID, pickupItemCount=5)
    percept = rig.step()
    assert percept.hurts == (Hurt(OWN_ID, "arrow", 20),)
    assert percept.pickups == (Pickup(OWN_ID, 30, 5),)
    assert rig.step().hurts == rig.percept.pickups == ()


def test_the_weather_follows_its_levels_and_the_biome_is_named(rig):
    def weather(reason, level):
        rig.tell("game_state_change", reason=reason, gameMode=level)
        return rig.step().realm.raining, rig.percept.realm.thundering

    assert weather("thunder_level_change", 1.0) == (False, False)
    assert weather("rain_level_change", 0.5) == (True, False)
    assert weather("rain_level_change", 1.0) == (True, True)
    assert rig.percept.realm.biome == registry_names(rig.version, "worldgen/biome")[0]


def test_the_bots_own_values_and_potions(rig):
    rig.describe(OWN_ID, "player", ticks_frozen=("int", 50), player_absorption=("float", 4.0))
    potion = with_potion(rig.game, Stack("potion", 1), "strong_healing")
    rig.tell("set_slot", windowId=0, stateId=1, slot=9, item=stack_to_wire(rig.game, potion))
    percept = rig.step()
    assert (percept.body.frozen, percept.body.absorption) == (50, 4)
    assert percept.inventory.potions == (Potion(9, "strong_healing"),)


def test_neither_a_correction_nor_a_respawn_is_a_teleport(rig):
    rig.teleport(9.5, 0, 9.5)
    assert rig.step().body.teleports == 0
    rig.teleport(1.5, 0, 1.5)
    assert rig.step().body.teleports == 1
    death = {"dimensionName": "minecraft:overworld", "location": location((1, 0, 1))}
    rig.tell("respawn", worldState=rig.world_state("overworld") | {"death": death}, copyMetadata=0)
    rig.teleport(*START)
    assert (rig.step().body.teleports, rig.percept.body.last_death) == (1, (1, 0, 1))
    rig.tell("respawn", worldState=rig.world_state("the_end") | {"death": death}, copyMetadata=3)
    assert rig.step().body.last_death is None
