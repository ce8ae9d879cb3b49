"""From a server's packets to Percepts."""

import uuid

import pytest

from cairn.codec.registries import registry_names
from cairn.vocabulary.codes import Code
from cairn.world.command import HandAction, Hands, Move
from cairn.world.percept import ChatLine, Effect, EntityFlag
from support.rig import OWN_ID, START, Rig

both_ends = pytest.mark.parametrize("version", ["1.21.1", "26.1"])


@pytest.fixture
def rig():
    return Rig()


@both_ends
def test_a_relative_teleport_is_confirmed_and_echoed(version):
    rig = Rig(version)
    rig.teleport(1, 5, 2, ("x", "z", "yaw"), yaw=30, teleportId=9)
    assert rig.step().body.position == (9.5, 5, 10.5)
    rig.step()
    confirm, echo = rig.ticks[-1][:2]
    assert confirm == ("teleport_confirm", {"teleportId": 9})
    assert (echo.name, echo.fields["y"], echo.fields["yaw"]) == ("position_look", 5, 30)


def test_a_teleport_may_turn_the_speed_with_the_body(rig):
    rig.tell("entity_velocity", entityId=OWN_ID, velocity={"x": 0, "y": 0, "z": 1})
    rig.teleport(*START, ("dx", "dy", "dz", "yawDelta"), yaw=90)
    assert rig.step().body.velocity == pytest.approx((-1, 0, 0), abs=1e-4)


@pytest.mark.parametrize(("version", "unit"), [("1.21.8", 8000), ("1.21.9", 1)])
def test_knockback_sets_the_speed(version, unit):
    rig = Rig(version)
    rig.tell("entity_velocity", entityId=OWN_ID, velocity={"x": unit, "y": 0, "z": -unit})
    assert rig.step().body.velocity == pytest.approx((1, 0, -1), abs=1e-4)


@both_ends
def test_an_explosion_adds_to_the_speed(version):
    rig = Rig(version)
    here, smoke = dict.fromkeys("xyz", 0), {"type": "explosion"}
    particles = ("explosionParticle", "small_explosion_particle", "large_explosion_particle")
    for _ in range(2):
        rig.tell(
            "explosion",
            **here,
            **dict.fromkeys(particles, smoke),
            **dict.fromkeys(("playerMotionY", "playerMotionZ", "radius", "blockCount"), 0),
            center=here,
            playerMotionX=0.25,
            playerKnockback={**here, "x": 0.25},
            affectedBlockOffsets=[],
            blockParticles=[],
            block_interaction_type=0,
            sound={"soundId": 1},
        )
    assert rig.step().body.velocity[0] == 0.5


def test_speed_counts_the_servers_modifiers_but_not_its_copy_of_sprinting(rig):
    modifiers = [
        {"uuid": "minecraft:effect.speed", "amount": 0.2, "operation": 2},
        {"uuid": "minecraft:sprinting", "amount": 0.3, "operation": 2},
    ]
    speed = {"key": "generic.movement_speed", "value": 0.1, "modifiers": modifiers}
    rig.tell("entity_update_attributes", entityId=OWN_ID, properties=[speed])
    rig.step()
    moved = rig.step(move=Move(forward=1)).body.position[2] - START[2]
    assert moved == pytest.approx(0.098 * 1.2)


def test_effects_count_down_until_the_server_ends_them(rig):
    haste = {"entityId": OWN_ID, "effectId": rig.game.effects.id("haste")}
    rig.tell("entity_effect", **haste, amplifier=1, duration=100, flags=0)
    rig.idle(10)
    assert rig.percept.body.effects == (Effect("haste", 2, 90),)
    rig.tell("remove_entity_effect", **haste)
    assert rig.step().body.effects == ()


@both_ends
def test_time_runs_on_between_updates(version):
    rig = Rig(version)
    clocks = [{"id": 0, "totalTicks": 37000, "partialTick": 0, "rate": 1}]
    rig.tell("update_time", age=0, time=37000, tickDayTime=True, clockUpdates=clocks)
    rig.idle(6)
    assert rig.percept.realm.time_of_day == 13005


def test_death_is_counted_once_ends_the_act_and_leads_to_a_respawn(rig):
    act_id, channel = rig.numbered(Hands(HandAction.DIG, block=(8, -1, 10)))
    for _ in range(2):
        rig.tell("update_health", health=0, food=20, foodSaturation=0)
    percept = rig.step(**channel)
    assert (percept.in_world, percept.report(act_id).code) == (False, Code.DIED)
    rig.idle(25)
    assert [each["actionId"] for each in rig.sent("client_command")] == ["perform_respawn"]
    rig.tell("respawn", worldState=rig.world_state("overworld"), copyMetadata=0)
    rig.teleport(*START)
    rig.idle(2)
    assert (rig.percept.in_world, rig.percept.body.deaths) == (True, 1)
    assert (rig.percept.session, len(rig.sent("player_loaded"))) == (percept.session, 1)
    rig.tell("start_configuration")
    rig.idle(2)
    rig.join()
    assert rig.step().body.deaths == 1


def test_another_dimension_starts_a_new_map_of_its_own_height(rig):
    rig.spawn(20, "pig", 3, 0, 3)
    before = rig.step()
    rig.tell("respawn", worldState=rig.world_state("the_nether"), copyMetadata=3)
    rig.send_chunk(1, 1, height=256)
    after = rig.step()
    assert (after.session, after.tick) == (before.session + 1, before.tick + 1)
    assert (after.realm.dimension, after.realm.min_y, after.realm.height) == ("the_nether", 0, 256)
    assert (list(rig.map.columns), after.entities.ids) == ([(1, 1)], ())
    assert (rig.block(16, 63, 16), rig.block(16, 64, 16)) == ("dirt", "air")


def test_nothing_follows_the_answer_to_a_return_to_configuration(rig):
    session = rig.percept.session
    rig.tell("start_configuration")
    for _ in range(3):
        rig.step(move=Move(forward=1))
    assert (rig.names(-2), rig.names(-1)) == (["configuration_acknowledged"], [])
    rig.join()
    assert rig.step().session == session + 1


def test_a_section_of_changes_lands_where_it_should(rig):
    record = rig.game.blocks.state("stone") << 12 | 1 << 8 | 2 << 4 | 3
    rig.tell("multi_block_change", chunkCoordinates={"x": 0, "y": -1, "z": 0}, records=[record])
    rig.step()
    assert rig.block(1, -13, 2) == "stone"


def test_pings_and_chunk_batches_are_answered_in_their_order(rig):
    rig.tell("ping", id=1)
    rig.teleport(*START)
    rig.tell("chunk_batch_finished", batchSize=3)
    rig.idle(2)
    assert rig.names()[:4] == ["pong", "teleport_confirm", "position_look", "chunk_batch_received"]


def test_a_bad_packet_costs_itself_and_is_logged_once(rig, caplog):
    for _ in range(3):
        rig.hear(b"\xff\x7f")
        rig.hear(rig.codec.encode("play", "toClient", "ping", {"id": 1})[:-1])
        rig.tell("block_change", location={"x": 8, "y": -1, "z": 8}, type=65000)
        rig.send_chunk(0, 0, state=65000)
        rig.teleport(float("nan"), 0, 0)
    rig.give("stone", 3)
    rig.idle(2)
    assert (rig.percept.body.position, rig.block(8, -1, 8)) == (START, "dirt")
    assert (rig.carried, len(caplog.records)) == ({"stone": 3}, 5)


@both_ends
def test_entities_are_described(version):
    rig = Rig(version)
    friend = uuid.uuid4()
    entry = {"uuid": friend, "player": {"name": "Alex", "properties": []}}
    rig.tell("player_info", action={"add_player": True}, data=[entry])
    rig.spawn(20, "player", 9, 0, 9, friend)
    rig.spawn(21, "item", 10, 0, 10)
    rig.spawn(22, "wolf", 11, 0, 11)
    stack = {"key": 8, "type": "item_stack", "value": rig.slot("oak_log", 3)}
    rig.tell("entity_metadata", entityId=21, metadata=[stack])
    index = rig.game.entities["wolf"].metadata
    wolf = [
        {"key": 0, "type": "byte", "value": 1},
        {"key": index["baby"], "type": "boolean", "value": True},
        {"key": index["flags"], "type": "byte", "value": 4},
    ]
    rig.tell("entity_metadata", entityId=22, metadata=wolf)
    player, item, pet = rig.step().entities.within(10, START)
    assert (player.label, item.label, item.count) == ("Alex", "oak_log", 3)
    assert pet.flags == EntityFlag.ON_FIRE | EntityFlag.BABY | EntityFlag.TAMED
    rig.tell("entity_destroy", entityIds=[20, 22])
    assert rig.step().entities.ids == (21,)


def test_a_bundle_is_seen_in_one_tick(rig):
    rig.tell("bundle_delimiter")
    rig.spawn(20, "pig", 1, 0, 1)
    assert rig.step().entities.ids == ()
    rig.spawn(21, "pig", 1, 0, 1)
    rig.tell("bundle_delimiter")
    assert rig.step().entities.ids == (20, 21)


def test_a_key_let_go_between_dimensions_is_reported(rig):
    rig.step(move=Move(sneak=True))
    rig.tell("respawn", worldState=rig.world_state("the_nether"), copyMetadata=3)
    rig.teleport(8.5, 64, 8.5)
    rig.send_chunk(0, 0, height=256)
    rig.step(move=Move(sneak=True))
    rig.step()
    assert [keys["inputs"]["shift"] for keys in rig.sent("player_input")] == [True, False]


def test_a_mobs_speed_comes_from_its_moves_and_ends_with_them(rig):
    rig.spawn(20, "zombie", 1, 0, 1)
    rig.idle(3)
    rig.tell("rel_entity_move", entityId=20, dX=3072, dY=0, dZ=0, onGround=True)
    (zombie,) = rig.step().entities.within(20, START)
    assert (zombie.position, zombie.velocity) == ((1.75, 0, 1), (0.25, 0, 0))
    rig.idle(6)
    assert not rig.percept.entities.velocities.any()


def test_what_has_not_changed_is_the_same_object(rig):
    rig.give("stone")
    one, two = rig.step(), rig.step()
    assert one.inventory is two.inventory
    assert one.entities is two.entities


def test_slots_are_taken_in_each_numbering():
    old, new = Rig("1.21.1"), Rig("1.21.4")
    old.tell("set_slot", windowId=254, stateId=0, slot=39, item=old.slot("iron_helmet"))
    new.tell("set_player_inventory", slotId=39, contents=new.slot("iron_helmet"))
    assert old.step().inventory.items[5] == new.step().inventory.items[5] == "iron_helmet"


def test_a_pick_up_that_crosses_the_closing_of_a_window_is_kept(rig):
    rig.tell("open_window", windowId=3, inventoryType=0, windowTitle="")
    rig.idle(2)
    rig.tell("set_slot", windowId=3, stateId=2, slot=9, item=rig.slot("stone"))
    assert rig.step().inventory.items[9] == "stone"


def tell_chat(rig, sender, signature=None, kind=0):
    numbers = dict.fromkeys(("globalIndex", "index", "timestamp", "salt", "filterType"), 0)
    rig.tell(
        "player_chat",
        senderUuid=sender,
        signature=signature,
        plainMessage="come",
        previousMessages=[],
        type={"chatType": kind},
        networkName="Owner",
        **numbers,
    )


def test_a_speaker_is_known_by_uuid_and_not_by_the_name_shown(rig):
    sender = uuid.uuid4()
    entry = {"uuid": sender, "player": {"name": "Mallory", "properties": []}}
    rig.tell("player_info", action={"add_player": True}, data=[entry])
    tell_chat(rig, sender)
    rig.tell("system_chat", content="<Owner> come", isActionBar=False)
    assert rig.step().chat == (ChatLine("Mallory", "come"), ChatLine("", "<Owner> come"))


def test_a_whisper_is_private_and_the_list_of_players_is_kept(rig):
    sender = uuid.uuid4()
    entry = {"uuid": sender, "player": {"name": "Alex", "properties": []}}
    rig.tell("player_info", action={"add_player": True}, data=[entry])
    whisper = registry_names(rig.version, "chat_type").index("msg_command_incoming")
    tell_chat(rig, sender, kind=whisper)
    percept = rig.step()
    assert percept.chat == (ChatLine("Alex", "come", whispered=True),)
    assert (percept.players, percept.name) == (("Alex",), "Cairn")
    rig.tell("player_remove", players=[sender])
    assert rig.step().players == ()


def test_signed_chat_is_acknowledged_even_without_an_account(rig):
    for number in range(67):
        tell_chat(rig, uuid.uuid4(), bytes([number]) * 256)
    rig.step()
    rig.avatar.say("hello")
    rig.step()
    (message,) = rig.sent("chat_message")
    assert [each["count"] for each in rig.sent("message_acknowledgement")] == [65]
    assert (message["offset"], message["acknowledged"]) == (2, b"\xff\xff\x0f")
