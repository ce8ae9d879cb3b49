"""What a server may decide for itself: tags, teams, packs, and which chunks are kept."""

import uuid

import pytest

from cairn.game.digging import can_harvest
from cairn.game.game import load_game
from cairn.game.retagging import retagged
from cairn.protocol.kicks import SentAway
from cairn.world.command import HandAction, Hands, Move
from cairn.world.percept import ActStatus
from support.rig import START, Conversation, Rig

GROUND, FEET = (8, -1, 10), (8, 0, 8)
WATER, LAVA = [1, 2], [3, 4]


def tags(registry, **entries):
    listed = [{"tagName": f"minecraft:{tag}", "entries": ids} for tag, ids in entries.items()]
    return [{"tagType": f"minecraft:{registry}", "tags": listed}]


def ids(game, names):
    return [game.blocks.id(name) for name in names]


def ticks_to_dig(rig):
    rig.give("iron_pickaxe")
    rig.step()
    rig.perform(Hands(HandAction.DIG, block=GROUND), ActStatus.SENT)
    start, finish = rig.sent("block_dig")
    return finish["tick"] - start["tick"]


def test_dig_times_follow_the_tags_from_configuration_and_the_shared_game_does_not():
    class Modded(Rig):
        def join(self):
            self.tell("tags", tags=tags("block", **{"mineable/pickaxe": ids(self.game, ["dirt"])}))
            return super().join()

    assert (ticks_to_dig(Modded()), ticks_to_dig(Rig())) == (3, 15)


def test_what_is_climbed_follows_a_reload():
    rig = Rig()
    for y in range(4):
        rig.set_block((8, y, 8), "sugar_cane")
    rig.tell("tags", tags=tags("block", climbable=ids(rig.game, ["sugar_cane"])))
    rig.until(lambda p: p.body.position[1] > 3, move=Move(jump=True))
    assert not rig.game.blocks.climbable[rig.game.blocks.state("sugar_cane")]


@pytest.mark.parametrize(
    ("fluid", "water", "felt"),
    [("lava", WATER + LAVA, (True, True)), ("water", [], (False, False))],
)
def test_a_fluid_acts_as_its_tags_say(fluid, water, felt):
    rig = Rig()
    rig.tell("tags", tags=tags("fluid", water=water, lava=LAVA))
    rig.set_block(FEET, fluid)
    rig.idle(2)
    assert (rig.percept.body.in_water, rig.percept.body.in_lava) == felt


@pytest.mark.parametrize("version", ["1.21.1", "26.1"])
def test_vanillas_tags_need_no_other_game_but_a_tier_may_be_changed(version):
    game = load_game(version)
    mineable = game.blocks.tag("mineable/pickaxe")
    tools = {name: game.blocks[name].harvest_tools for name in mineable}
    too_hard = {name for name, each in tools.items() if each and "stone_pickaxe" not in each}

    def served(names):
        sent = {"mineable/pickaxe": mineable, "incorrect_for_stone_tool": names}
        block_tags = {tag: ids(game, each) for tag, each in sent.items()}
        return retagged(version, block_tags, {"water": WATER, "lava": LAVA})

    assert served(too_hard) is game
    changed = served(too_hard - {"gold_ore"} | {"coal_ore"})
    ores = [game.blocks.state(name) for name in ("gold_ore", "coal_ore")]
    assert [can_harvest(changed, ore, "stone_pickaxe") for ore in ores] == [True, False]
    assert [can_harvest(game, ore, "stone_pickaxe") for ore in ores] == [False, True]


def test_a_tag_with_no_such_block_costs_that_packet(caplog):
    rig = Rig()
    rig.tell("tags", tags=tags("block", **{"mineable/pickaxe": [99999]}))
    assert ticks_to_dig(rig) == 15
    assert "bad tags packets" in caplog.text


def speed_beside(rig, kind, identity=None):
    rig.spawn(20, kind, START[0] - 0.25, 0, START[2], identity)
    rig.idle(2)
    return rig.percept.body.velocity[0]


@pytest.mark.parametrize(("kind", "speed"), [("cow", 0.025), ("armor_stand", 0), ("item", 0)])
def test_a_mob_pushes_the_body_aside(kind, speed):
    assert speed_beside(Rig(), kind) == pytest.approx(speed)


def test_nothing_pushes_a_body_off_a_ladder():
    rig = Rig()
    rig.set_block(FEET, "ladder")
    assert speed_beside(rig, "cow") == 0


@pytest.mark.parametrize(
    ("version", "add", "leave", "rule", "allied", "pushed"),
    [
        ("1.21.4", 0, 4, "never", False, False),
        ("1.21.4", 0, 4, "pushOwnTeam", True, False),
        ("1.21.5", 0, 4, 2, False, False),
        ("1.21.11", "add", "leave", "push_own_team", False, True),
        ("1.21.11", "add", "leave", "push_other_teams", True, True),
    ],
)
def test_a_team_says_who_pushes(version, add, leave, rule, allied, pushed):
    rig, cow = Rig(version), uuid.uuid4()
    looks = dict.fromkeys(("name", "prefix", "suffix"), "") | {"formatting": 0, "flags": {}}
    looks |= {"friendlyFire": 0, "nameTagVisibility": 0 if version == "1.21.5" else "always"}
    members = ["Cairn", *[str(cow)] * allied]
    rig.tell("teams", team="t", mode=add, collisionRule=rule, players=members, **looks)
    assert (speed_beside(rig, "cow", cow) > 0) == pushed
    rig.tell("teams", team="t", mode=leave, players=members)
    rig.idle(2)
    assert rig.percept.body.velocity[0] > 0


def test_a_hologram_does_not_stop_the_crosshair():
    rig = Rig()
    rig.spawn(20, "armor_stand", 8.5, 0, 9.5)
    key = rig.game.entities["armor_stand"].metadata["client_flags"]
    rig.tell("entity_metadata", entityId=20, metadata=[{"key": key, "type": "byte", "value": 16}])
    assert ticks_to_dig(rig) == 15


def test_chunks_left_behind_are_forgotten_without_being_unloaded():
    rig = Rig()
    rig.send_chunk(1, 0)
    rig.step()
    rig.tell("update_view_position", chunkX=8, chunkZ=0)
    rig.step()
    assert list(rig.map.columns) == [(1, 0)]


def offer_pack(talk, forced):
    talk.log_in()
    talk.answers.clear()
    talk.tell("add_resource_pack", uuid=uuid.uuid4(), url="", hash="", forced=forced)


@pytest.mark.parametrize(
    ("forced", "claim", "results"),
    [(False, False, [1]), (False, True, [1]), (True, True, [3, 4, 0])],
)
def test_a_pack_is_declined_unless_it_is_required_and_the_user_says_otherwise(
    forced, claim, results
):
    talk = Conversation(claim_required_packs=claim)
    offer_pack(talk, forced)
    assert [answer.fields["result"] for answer in talk.answers] == results


def test_a_required_pack_ends_the_session_with_the_way_out():
    with pytest.raises(SentAway, match="claim_required_packs"):
        offer_pack(Conversation(), forced=True)


def test_a_code_of_conduct_is_shown_whole(caplog):
    talk = Conversation()
    talk.log_in()
    talk.tell("code_of_conduct", contents="Be kind.\n" * 100 + "\x1bNo griefing.")
    assert caplog.messages[0].endswith("Be kind. " * 100 + "No griefing.")
    assert talk.answers[-1].name == "accept_code_of_conduct"
